//! The pictures that go with the rules. The real game plays them, so they cannot show an illegal move.

use hiptrix_play::{Frame, GameKind, GameOptions, Puzzle, Start};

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
