//! Peg solitaire's positions and moves as text.

use hiptrix_core::{Effect, Game, Playable, Ply};
use hiptrix_notation::{Grid, Step, listed, read_steps};

use crate::{Goal, IllegalJump, Peg, Position, parity};

impl Playable for Peg {
    type WrittenMove = Step;
    type IllegalMove = IllegalJump;

    fn piece_name(&self) -> &'static str {
        "peg"
    }

    /// To its players, all the successive jumps of one peg are one move.
    fn move_name(&self) -> &'static str {
        "jump"
    }

    fn goal_text(&self) -> String {
        let Goal { finish, marked } = self.goal();
        let which = marked.map_or_else(String::new, |cell| format!(", the one from {cell}"));
        let place = finish.map_or_else(String::new, |cell| format!(", on {cell}"));
        format!("1 peg{which}{place}")
    }

    fn symbols(&self, position: Position) -> Grid<char> {
        self.board().grid(position.pegs).map(|_, mark| mark.symbol())
    }

    fn diagram(&self, position: Position) -> String {
        let marked = self.board().cells_in(position.marked).next();
        self.symbols(position).diagram(|cell, usual| if Some(cell) == marked { 'X' } else { usual })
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
        Effect { step: Some(ply.played), focus: vec![from], removed, squares: Vec::new() }
    }

    fn explain(&self, effect: &Effect) -> String {
        format!("jumps {}", listed(&effect.removed, "and"))
    }

    fn impossibility(&self) -> Option<String> {
        if !self.is_hopeless(self.start()) {
            return None;
        }
        let peg = if self.goal().marked.is_some() { "the marked peg" } else { "one peg" };
        let cells = self.board().cells_in(parity::last_peg_cells(self.board(), self.start));
        Some(match &Vec::from_iter(cells)[..] {
            _ if self.start().pegs == 0 => "there are no pegs".to_owned(),
            [] => format!("by the position-class parity test, no game ends with {peg}"),
            cells => format!(
                "by the position-class parity test, {peg} could only end on {}",
                listed(cells, "or")
            ),
        })
    }
}
