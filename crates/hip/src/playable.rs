//! Hip's positions and moves as text.

use hiptrix_core::{Effect, Game, Playable, Ply};
use hiptrix_notation::{Grid, Step, read_steps};

use crate::squares::Square;
use crate::{FEWEST_PIECES, Hip, IllegalStep};

impl Playable for Hip {
    type WrittenMove = Step;
    type IllegalMove = IllegalStep;

    fn piece_name(&self) -> &'static str {
        "piece"
    }

    fn goal_text(&self) -> String {
        match self.goal() {
            FEWEST_PIECES if self.fewest_conceivable() == FEWEST_PIECES => "3 pieces".to_owned(),
            goal => format!("{goal} or fewer pieces"),
        }
    }

    fn symbols(&self, pieces: u64) -> Grid<char> {
        self.board().grid(pieces).map(|_, mark| mark.symbol())
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Step>, hiptrix_notation::Error> {
        read_steps(text)
    }

    fn judge(&self, before: u64, &step: &Step) -> Result<Ply<Self>, IllegalStep> {
        Ok(Ply { before, played: step, after: self.play(before, step)? })
    }

    fn effect(&self, &Ply { before, played: step, .. }: &Ply<Self>) -> Effect {
        let cells = |square: &Square| square.corners.map(|corner| self.board().cell(corner));
        let squares = Vec::from_iter(self.squares_of(before, step).map(cells));
        let removed = squares.iter().map(|&[_, _, opposite, _]| opposite).collect();
        Effect { step: Some(step), focus: vec![step.from], removed, squares }
    }

    fn explain(&self, Effect { squares, .. }: &Effect) -> String {
        let captures = squares.iter().map(|[a, b, c, d]| format!("{c} (square {a} {b} {c} {d})"));
        format!("captures {}", Vec::from_iter(captures).join(", "))
    }

    fn impossibility(&self) -> Option<String> {
        let reason = "a capture needs four pieces and leaves three of them";
        self.is_hopeless(self.start()).then(|| reason.to_owned())
    }
}
