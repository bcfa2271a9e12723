//! Hip's positions and moves as text.

use hiptrix_core::{Effect, Game, Narration, Playable, Ply, steps};
use hiptrix_notation::{Step, read_steps};

use crate::{FEWEST_PIECES, Hip, IllegalStep};

impl Playable for Hip {
    type WrittenMove = Step;
    type IllegalMove = IllegalStep;

    fn piece_name(&self) -> &'static str {
        "piece"
    }

    fn legend(&self) -> &'static str {
        steps::LEGEND
    }

    fn goal_text(&self) -> String {
        match self.goal() {
            FEWEST_PIECES if self.fewest_conceivable() == FEWEST_PIECES => "3 pieces".to_owned(),
            goal => format!("{goal} or fewer pieces"),
        }
    }

    fn text(&self, pieces: u64) -> String {
        self.board().grid(pieces).to_string()
    }

    fn diagram(&self, pieces: u64) -> String {
        steps::diagram(self.board(), pieces, |_| None)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Step>, hiptrix_notation::Error> {
        read_steps(text)
    }

    fn judge(&self, before: u64, &step: &Step) -> Result<Ply<Self>, IllegalStep> {
        Ok(Ply { before, played: step, after: self.play(before, step)? })
    }

    fn effect(&self, ply: &Ply<Self>) -> Effect {
        let squares = self.squares_of(ply.before, ply.played);
        let removed = squares.iter().map(|&[_, _, opposite, _]| opposite).collect();
        Effect { focus: vec![ply.played.from], removed, squares }
    }

    fn narrate(&self, ply: &Ply<Self>) -> Narration {
        let Effect { removed, squares, .. } = self.effect(ply);
        let captures: Vec<String> =
            squares.iter().map(|[a, b, c, d]| format!("{c} (square {a} {b} {c} {d})")).collect();
        Narration {
            explanation: format!("captures {}", captures.join(", ")),
            diagram: steps::diagram_after(self.board(), ply.after, ply.played, &removed),
        }
    }

    fn impossibility(&self) -> Option<String> {
        let reason = "a capture needs four pieces and leaves three of them";
        self.is_hopeless(self.start()).then(|| reason.to_owned())
    }
}
