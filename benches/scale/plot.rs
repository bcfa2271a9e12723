//! The plot of what a move costs, against the size of its count.

use hiptrix_play::GameKind;

pub struct Point {
    pub name: &'static str,
    pub game: GameKind,
    pub moves: f64,
    pub nanoseconds: f64,
}

const POWERS_OF_TEN: [(f64, &str); 4] =
    [(8.0, "100 million"), (9.0, "1 billion"), (10.0, "10 billion"), (11.0, "100 billion")];

fn text(x: f64, y: f64, anchor: &str, colour: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#)
}

fn grid_line([x1, y1, x2, y2]: [f64; 4]) -> String {
    format!(r#"<path d="M{x1:.0},{y1:.0} L{x2:.0},{y2:.0}" stroke="gainsboro"/>"#)
}

pub fn svg(points: &[Point]) -> String {
    let top = points.iter().map(|point| point.nanoseconds as usize / 5 * 5 + 5).max().unwrap_or(5);
    let x = |power: f64| 50.0 + (power - 8.0) * 220.0;
    let y = |nanoseconds: f64| 350.0 - nanoseconds / top as f64 * 300.0;
    let colour = |game| if game == GameKind::Hip { "#0072b2" } else { "#d55e00" };
    let mut shapes = vec![
        text(20.0, 30.0, "start", "black", "processor time for each move, in nanoseconds"),
        text(380.0, 392.0, "middle", "black", "moves in the count"),
        text(660.0, 30.0, "end", colour(GameKind::Hip), "● Hip"),
        text(710.0, 30.0, "end", colour(GameKind::Peg), "● peg"),
    ];
    for tick in (0..=top).step_by(5) {
        let height = y(tick as f64);
        shapes.push(grid_line([x(8.0), height, x(11.0), height]));
        shapes.push(text(x(8.0) - 8.0, height + 4.0, "end", "black", &tick.to_string()));
    }
    for (power, name) in POWERS_OF_TEN {
        shapes.push(grid_line([x(power), y(0.0), x(power), y(top as f64)]));
        shapes.push(text(x(power), y(0.0) + 18.0, "middle", "black", name));
    }
    for point in points {
        let (x, y, colour) = (x(point.moves.log10()), y(point.nanoseconds), colour(point.game));
        shapes.push(format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="4" fill="{colour}"/>"#));
        // A move of Hip costs more, so the two games' names go on opposite sides.
        let above = if point.game == GameKind::Hip { 9.0 } else { -17.0 };
        shapes.push(text(x, y - above, "middle", colour, point.name));
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 405" font-family="sans-serif" font-size="12">
<title>Processor time for each move, against the size of the count</title>
<rect width="760" height="405" fill="white"/>
{}
</svg>
"#,
        shapes.join("\n")
    )
}
