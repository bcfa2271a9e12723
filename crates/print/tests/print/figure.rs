use hiptrix_play::{GameKind, GameOptions, Puzzle, Solver};
use hiptrix_print::line_svg;
use roxmltree::Document;

use crate::common::named;

#[test]
fn a_figure_captions_every_move_and_marks_what_it_does() {
    for (game, start) in [
        (GameKind::Hip, "x.x./xxx./x..x/...x"),
        (GameKind::Mathrix, "224/103"),
        (GameKind::Peg, "#xx.x/xx..#"),
    ] {
        let puzzle = Puzzle::new(game, Some(start), &GameOptions::default()).unwrap();
        let solution = puzzle.solve(&Solver::default());
        let moves: Vec<&str> = solution.line.iter().map(|turn| turn.notation.as_str()).collect();
        let svg = line_svg(&puzzle, &moves.join("\n")).unwrap();
        let document = Document::parse(&svg).unwrap();
        let root = document.root_element();
        assert!(solution.line.len() > 1);
        for (number, turn) in (1..).zip(&solution.line) {
            let caption = format!("{number}. {}", turn.notation);
            assert!(named(root, "text").any(|text| text.text() == Some(&caption)), "{caption}");
        }

        let painted = |name, paint, colour| {
            named(root, name).filter(|shape| shape.attribute(paint) == Some(colour)).count()
        };
        let removed: usize = solution.line.iter().map(|turn| turn.removed.len()).sum();
        assert_eq!(painted("circle", "stroke", "#d55e00"), removed);
        assert_eq!(
            painted("path", "stroke", "#0072b2"),
            if game == GameKind::Hip { removed } else { 0 }
        );
        let steps = if game == GameKind::Mathrix { 0 } else { solution.line.len() };
        assert_eq!(painted("circle", "stroke", "#009e73"), steps);
        assert_eq!(painted("rect", "fill", "#bfe1f6") >= 2 * removed, game == GameKind::Mathrix);
    }
}
