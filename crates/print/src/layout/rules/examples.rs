//! The pictures that go with the rules. The real game plays them, so they cannot show an illegal move.

use hiptrix_notation::Cell;
use hiptrix_play::{Frame, GameKind, GameOptions, Puzzle, Start, Symbol};

fn frames(game: GameKind, start: &str, moves: &str) -> Vec<Frame> {
    let puzzle = Puzzle::new(game, Some(start), &GameOptions::default());
    puzzle.and_then(|puzzle| puzzle.frames(moves)).expect("the example is valid")
}

fn captioned(frame: &Frame, caption: &str) -> Frame {
    Frame { caption: caption.to_owned(), ..frame.clone() }
}

fn tilted_square() -> Vec<Frame> {
    frames(GameKind::Hip, "...x/x.../...x/.x..", "d4-c4")
}

/// The caption is empty if the picture needs none.
pub fn one_move(start: &Start) -> Frame {
    match start {
        Start::Hip(_) => captioned(&tilted_square()[0], ""),
        Start::Mathrix(..) => {
            captioned(&frames(GameKind::Mathrix, "541/203", "5-4=1 [a2]")[0], "5 − 4 = 1")
        }
    }
}

/// A very small puzzle is played to its end. The catalogue has a caption for each of the four pictures.
pub fn whole_game(start: &Start) -> Vec<Frame> {
    match start {
        Start::Hip(_) => {
            let frames = tilted_square();
            let still = Frame { effect: Default::default(), ..frames[0].clone() };
            let mut stepping = still.clone();
            stepping.effect.step = frames[0].effect.step;
            [vec![still, stepping], frames].concat()
        }
        Start::Mathrix(..) => {
            frames(GameKind::Mathrix, "224/..4", "4=4 [c1]\n2+2=4 [c2]\n2=2 [a2]")
        }
    }
}

/// The small deal is planned from its end. Each picture has all the coins, and names those that are ticked.
pub fn planned_game(start: &Start) -> Vec<(Frame, Vec<Cell>)> {
    let frames = whole_game(start);
    let picture = |frame: &Frame| {
        let mut still = Frame { effect: Default::default(), ..frames[0].clone() };
        still.effect.focus.clone_from(&frame.effect.focus);
        let coins = frame.cells.cells().filter(|&(_, symbol)| symbol != Symbol::Empty);
        (still, coins.map(|(cell, _)| cell).collect())
    };
    frames.iter().rev().map(picture).collect()
}
