//! The rules that a page's puzzles need, and no others.

use std::collections::BTreeSet;

use hiptrix_notation::{Cell, Grid, Mark};
use hiptrix_play::{DailyGame, RuleSet, Start};

use crate::Item;
use crate::board::{BoardFigure, PRINT};
use crate::font::Font;
use crate::shape::{Area, BLACK, Paint, Shape, WHITE};
use crate::text::Style;

const TITLE: Style = Style::new(Font::Bold, 9.5);
const BODY: Style = Style::new(Font::Regular, 9.0);
const SMALL: Style = Style::new(Font::Regular, 8.0);
const GAP: f32 = 6.0;

const HIP: &str = "Step any piece to an empty neighbouring cell, straight or diagonally, so that it \
    and three other pieces stand at the corners of a perfect square. The square may be any size and \
    may be tilted, as in the picture. Remove the piece at the corner opposite the one you moved. If \
    the step makes several squares, they all capture. Every step must capture. Write down the cells \
    that each step goes from and to.";

const MATHRIX: &str = "Choose two or more coins next to each other in one row or column, with no gap. \
    Reading either way, make them a true equation: use each coin once, in order, with exactly one \
    equals sign and no other numbers. Do not join coins into longer numbers. Write down your \
    equation, then cross out any one of its coins, which leaves a gap. \
    The coins 5 4 1, for example, give 5 − 4 = 1.";

/// What each rule set adds to the one before.
const OPERATIONS: [(RuleSet, &str); RuleSet::ALL.len()] = [
    (RuleSet::Sums, "+ and − between coins"),
    (RuleSet::Arithmetic, "× ÷, brackets, a minus sign in front, absolute value"),
    (RuleSet::Powers, "powers (but not 0^0), √, factorial (!)"),
    (
        RuleSet::Classic,
        "log and alog (base 10), C(n,k), P(n,k), logs and roots whose base or degree is made of coins \
        and comes first; ln, exp, trigonometric and hyperbolic functions and their inverses (in \
        radians) where input and result are both rational, such as cos(0)",
    ),
    (RuleSet::Open, "floor, ceil, sgn, every function on any value, and functions of functions"),
];

const LIMITS: &str = "keep to whole numbers, fractions and their square roots, and never stack \
    one-input functions: (3!)! and √√4 are not allowed";

/// Draws at the top of `area`, and returns what is left of it.
pub fn draw(shapes: &mut Vec<Shape>, items: &[Item], area: Area) -> Area {
    let is_on_the_page = |&&game: &&DailyGame| items.iter().any(|item| item.start.game() == game);
    DailyGame::ALL.iter().filter(is_on_the_page).fold(area, |area, game| match game {
        DailyGame::Hip => draw_hip(shapes, area),
        DailyGame::Mathrix => draw_mathrix(shapes, items, area),
    })
}

fn draw_hip(shapes: &mut Vec<Shape>, area: Area) -> Area {
    const PICTURE: f32 = 68.0;
    let words = Area { width: area.width - PICTURE - GAP, ..area };
    let words = TITLE.paragraph(shapes, "Hip Solitaire: leave only three pieces", words);
    let words = BODY.paragraph(shapes, HIP, words);
    let picture_ends = draw_capture(shapes, area.right_of(area.right() - PICTURE));
    area.below(picture_ends.max(words.top + GAP))
}

fn draw_mathrix(shapes: &mut Vec<Shape>, items: &[Item], mut area: Area) -> Area {
    let sets: BTreeSet<RuleSet> = items.iter().filter_map(|item| item.start.rules()).collect();
    area = TITLE.paragraph(shapes, "The Mathrix: leave only one coin", area);
    area = BODY.paragraph(shapes, MATHRIX, area);
    for sentence in operations(&sets) {
        area = SMALL.paragraph(shapes, &sentence, area.below(area.top + 2.0));
    }
    area.below(area.top + GAP)
}

/// The first set is spelt out in full, and each later one builds on the last.
fn operations(sets: &BTreeSet<RuleSet>) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut previous = None;
    for &set in sets {
        let added = OPERATIONS.iter().filter(|row| previous < Some(row.0) && row.0 <= set);
        let added = added.map(|row| row.1).collect::<Vec<_>>().join("; ");
        let also = if previous.is_some() { "all of the above, and " } else { "" };
        sentences.push(format!("The {set} rules allow {also}{added}."));
        previous = Some(set);
    }
    if sets.contains(&RuleSet::Powers) || sets.contains(&RuleSet::Classic) {
        let scope =
            if sets.contains(&RuleSet::Open) { "Except under the open rules," } else { "Always" };
        sentences.push(format!("{scope} {LIMITS}."));
    }
    sentences
}

/// A step that completes a tilted square. Returns where the picture ends.
fn draw_capture(shapes: &mut Vec<Shape>, area: Area) -> f32 {
    let cell = |file, rank| Cell { file, rank };
    let from = cell(3, 3);
    let to = cell(2, 3);
    let captured = cell(1, 0);
    let corners = [to, cell(3, 1), captured, cell(0, 2)];
    let mark =
        |cell| if corners.contains(&cell) && cell != captured { Mark::Piece } else { Mark::Empty };
    let start = Start::Hip(Grid::from_fn(4, 4, mark));

    let board = BoardFigure::fit(&start, area, area.width);
    let pen = Paint::stroke(BLACK, 0.9);
    board.draw_grid(shapes, &PRINT);
    for (side, &corner) in corners.iter().enumerate() {
        shapes.push(Shape::Line(board.centre(corner), board.centre(corners[(side + 1) % 4]), pen));
    }
    board.draw_pieces(shapes, &start, &PRINT);

    let (x, y) = board.centre(from);
    let tip = (x - 9.0, y);
    let tails = [(x + 3.0, y), (x - 5.0, y - 2.5), (x - 5.0, y + 2.5)];
    shapes.extend(tails.map(|tail| Shape::Line(tail, tip, pen)));

    let (x, y) = board.centre(captured);
    shapes.push(board.disc(captured, 0.31, Paint::fill(WHITE).outlined(BLACK, 0.6)));
    shapes
        .extend([-4.5, 4.5].map(|rise| Shape::Line((x - 4.5, y - rise), (x + 4.5, y + rise), pen)));
    board.bottom()
}
