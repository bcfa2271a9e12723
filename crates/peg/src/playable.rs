//! Peg solitaire's positions and moves as text.

use hiptrix_core::{Effect, Game, Narration, Playable, Ply, steps};
use hiptrix_notation::{Step, listed, read_steps};

use crate::{Goal, IllegalJump, Peg, Position};

impl Playable for Peg {
    type WrittenMove = Step;
    type IllegalMove = IllegalJump;

    fn piece_name(&self) -> &'static str {
        "peg"
    }

    fn legend(&self) -> &'static str {
        steps::LEGEND
    }

    fn goal_text(&self) -> String {
        let Goal { finish, marked } = self.goal();
        let which = marked.map_or_else(String::new, |cell| format!(", the one from {cell}"));
        let place = finish.map_or_else(String::new, |cell| format!(", on {cell}"));
        format!("1 peg{which}{place}")
    }

    fn text(&self, position: Position) -> String {
        self.board().grid(position.pegs).to_string()
    }

    fn diagram(&self, position: Position) -> String {
        let marked = self.board().cells_in(position.marked).next();
        steps::diagram(self.board(), position.pegs, |cell| (Some(cell) == marked).then_some('X'))
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Step>, hiptrix_notation::Error> {
        read_steps(text)
    }

    fn judge(&self, before: Position, &jump: &Step) -> Result<Ply<Self>, IllegalJump> {
        Ok(Ply { before, played: jump, after: self.play(before, jump)? })
    }

    fn effect(&self, ply: &Ply<Self>) -> Effect {
        let from = ply.played.from;
        let emptied = self.board().cells_in(ply.before.pegs & !ply.after.pegs);
        let removed = emptied.filter(|&cell| cell != from).collect();
        Effect { focus: vec![from], removed, squares: Vec::new() }
    }

    fn narrate(&self, ply: &Ply<Self>) -> Narration {
        let removed = self.effect(ply).removed;
        Narration {
            explanation: format!("jumps {}", listed(&removed, "and")),
            diagram: steps::diagram_after(self.board(), ply.after.pegs, ply.played, &removed),
        }
    }

    fn impossibility(&self) -> Option<String> {
        if !self.is_hopeless(self.start()) {
            return None;
        }
        let peg = if self.goal().marked.is_some() { "the marked peg" } else { "one peg" };
        Some(match &self.last_peg_cells()[..] {
            _ if self.start().pegs == 0 => "there are no pegs".to_owned(),
            [] => format!("by the position-class parity test, no game ends with {peg}"),
            cells => format!(
                "by the position-class parity test, {peg} could only end on {}",
                listed(cells, "or")
            ),
        })
    }
}
