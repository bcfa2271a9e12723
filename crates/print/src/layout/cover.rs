//! A booklet's first page.

use super::sheet::{Sheet, credit};
use super::{first_starts, game_names};
use crate::diagram::board::{BoardFigure, COLOURED, CREAM, size_of};
use crate::drawing::{Anchor, Area, DARK_GREY, Drawing, Paint, Shape, Style, WHITE};
use crate::{Item, Paper};

const PADDING: f32 = 30.0;
const TITLE: Style = Style::bold(44.0).coloured(WHITE);
const SUBTITLE: Style = Style::regular(14.0).coloured(COLOURED.coin);
const MOST_TITLE_LINES: usize = 3;

/// `contents` has the name and the first page of each section.
pub fn drawing(title: &str, items: &[Item], contents: &[(&str, usize)], paper: Paper) -> Drawing {
    let sheet = Sheet::new(paper, None);
    let inside = sheet.inside();
    let band = Area { height: 255.0, ..inside };
    let panel = Area { height: inside.height - band.height - 105.0, ..inside.below(band.bottom()) };
    let mut shapes = vec![
        Shape::Rectangle(band, Paint::fill(COLOURED.piece)),
        Shape::Rectangle(panel, Paint::fill(CREAM)),
    ];
    draw_title(&mut shapes, title, items, band);
    draw_boards(&mut shapes, items, panel);

    let pitch = (inside.width - 2.0 * PADDING) / contents.len() as f32;
    for (place, (name, number)) in contents.iter().enumerate() {
        let x = inside.left + PADDING + (place as f32 + 0.5) * pitch;
        let y = panel.bottom() + 34.0;
        shapes.push(Style::bold(13.0).coloured(COLOURED.piece).centre(name, (x, y)));
        shapes.push(Style::regular(11.0).centre(&format!("page {number}"), (x, y + 18.0)));
    }
    let small = Style::regular(9.0).coloured(DARK_GREY).anchored(Anchor::Middle);
    let middle = inside.left + inside.width / 2.0;
    shapes.push(small.write(&credit(items), (middle, inside.bottom() - 3.0)));
    sheet.with(shapes)
}

/// The lines are set from the bottom of the band upwards.
fn draw_title(shapes: &mut Vec<Shape>, title: &str, items: &[Item], band: Area) {
    let left = band.left + PADDING;
    let width = band.width - 2.0 * PADDING;
    let mut style = title.split(' ').fold(TITLE, |style, word| style.fitted(word, width));
    while style.wrap(title, width).len() > MOST_TITLE_LINES {
        style.size *= 0.95;
    }
    let subtitle_baseline = band.bottom() - PADDING;
    let lines = style.wrap(title, width);
    let leading = 1.18 * style.size;
    let first_baseline = subtitle_baseline - 38.0 - (lines.len() - 1) as f32 * leading;
    for (index, line) in lines.iter().enumerate() {
        shapes.push(style.write(line, (left, first_baseline + index as f32 * leading)));
    }
    shapes.push(SUBTITLE.write_within(&subtitle(title, items), (left, subtitle_baseline), width));
}

fn subtitle(title: &str, items: &[Item]) -> String {
    let count = match items.len() {
        1 => "1 puzzle".to_owned(),
        count => format!("{count} puzzles"),
    };
    let games = Some(game_names(items)).filter(|names| names != title);
    let dates = || items.iter().filter_map(|item| item.date);
    let days = dates().min().zip(dates().max()).map(|(first, last)| {
        if first == last { first.to_string() } else { format!("{first} to {last}") }
    });
    [Some(count), games, days].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Shows the first puzzle of each game, side by side and with cells of one size.
fn draw_boards(shapes: &mut Vec<Shape>, items: &[Item], panel: Area) {
    let starts = first_starts(items);
    let sizes = || starts.iter().map(|start| size_of(start));
    let columns: f32 = sizes().map(|size| f32::from(size.columns)).sum();
    let rows = f32::from(sizes().map(|size| size.rows).max().unwrap_or(1));
    let gaps = (starts.len() - 1) as f32 * PADDING;
    let widest = (panel.width - 2.0 * PADDING - gaps) / columns;
    let cell = widest.min((panel.height - 3.0 * PADDING) / rows).min(70.0);
    let mut left = panel.left + (panel.width - columns * cell - gaps) / 2.0;
    for (start, size) in starts.iter().zip(sizes()) {
        let top = panel.top + (panel.height - f32::from(size.rows) * cell) / 2.0;
        let board = BoardFigure::bare(size, (left, top), cell);
        board.draw_cells(shapes, &COLOURED);
        board.draw_grid(shapes, &COLOURED);
        board.draw_pieces(shapes, start, &COLOURED);
        left = board.grid.right() + PADDING;
    }
}
