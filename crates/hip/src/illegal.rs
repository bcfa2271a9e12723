//! Why a step is illegal, in words that help a player find the slip.

use hiptrix_core::{displacement, ones};
use hiptrix_notation::{Cell, Step};

use crate::Hip;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalStep {
    #[error("{0} is not on the board")]
    OffBoard(Cell),
    #[error("there is no piece on {0}")]
    NoPiece(Cell),
    #[error("{0} is occupied")]
    Occupied(Cell),
    #[error("{} is not next to {}: a piece steps one cell, straight or diagonally", .0.to, .0.from)]
    NotNeighbours(Step),
    #[error("it captures nothing: the square {} needs {left}, which the piece has just left", list(.corners))]
    NeedsCellLeft { corners: [Cell; 4], left: Cell },
    #[error("it captures nothing: {} is not a square but a {shape}", list(.corners))]
    NotASquare { corners: [Cell; 4], shape: &'static str },
    #[error("it captures nothing: the square {} has no piece on {missing}", list(.corners))]
    MissingCorner { corners: [Cell; 4], missing: Cell },
    #[error("it captures nothing: {0} forms no square with three other pieces")]
    NoSquare(Cell),
}

fn list([a, b, c, d]: &[Cell; 4]) -> String {
    format!("{a} {b} {c} {d}")
}

/// Names the figure that the player most likely took for a square.
pub(crate) fn no_capture(hip: &Hip, pieces: u64, from: usize, to: usize) -> IllegalStep {
    let cell = |index| hip.board().cell(index);
    let others = pieces ^ 1 << from;
    if let Some(square) = hip.squares_formed(pieces, to).next() {
        return IllegalStep::NeedsCellLeft { corners: square.corners.map(cell), left: cell(from) };
    }
    if let Some((corners, shape)) = most_deceptive(hip, others, to) {
        return IllegalStep::NotASquare { corners: corners.map(cell), shape };
    }
    let gaps = hip.squares.by_corner[to].iter().map(|square| (square, square.others & !others));
    match gaps.into_iter().find(|(_, gap)| gap.is_power_of_two()) {
        Some((square, gap)) => IllegalStep::MissingCorner {
            corners: square.corners.map(cell),
            missing: cell(gap.trailing_zeros() as usize),
        },
        None => IllegalStep::NoSquare(cell(to)),
    }
}

/// The rectangle or rhombus with a corner on `to` that is nearest to a square, if any is near.
fn most_deceptive(hip: &Hip, others: u64, to: usize) -> Option<([usize; 4], &'static str)> {
    let pairs = ones(others).flat_map(|a| ones(others).map(move |b| (a, b)));
    let figures = pairs.filter_map(|(a, b)| {
        let (ax, ay) = displacement(to, a);
        let (bx, by) = displacement(to, b);
        let far = hip.board().offset(a, bx, by).filter(|far| others >> far & 1 == 1)?;
        let side_a = ax * ax + ay * ay;
        let side_b = bx * bx + by * by;
        let shape = match (ax * bx + ay * by == 0, side_a == side_b) {
            (true, _) => "rectangle",
            (_, true) => "rhombus",
            _ => return None,
        };
        // Area over mean squared side: 100 for a square, and negative when going anticlockwise.
        let likeness = 200 * (ay * bx - ax * by) / (side_a + side_b);
        (likeness >= 75).then_some((likeness, [to, a, far, b], shape))
    });
    figures.max().map(|(_, corners, shape)| (corners, shape))
}
