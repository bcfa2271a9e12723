//! The Mathrix's positions and moves as text.

use hiptrix_core::solver::{Finding, Solver};
use hiptrix_core::{Effect, Playable, Ply};
use hiptrix_equation::{Equation, HIGHEST_COIN, RuleSet, simplest_written};
use hiptrix_notation::{Grid, Removal, coin_symbol, read_removals};

use crate::{CoinString, FULL_BOARD, IllegalRemoval, Mathrix, Take, VALUES, solve};

impl Mathrix {
    /// The string with the simplest equation of those that allow a move.
    fn string_of(&self, ply: &Ply<Self>) -> &CoinString {
        self.simplest(ply.before, ply.played).expect("the move is legal")
    }

    /// Writes a move with the simplest equation of a string.
    pub fn removal(&self, string: &CoinString, Take(cell): Take) -> Removal {
        let equation = simplest_written(&string.coins, self.deal().rules);
        Removal { equation: Some(equation.expect("the table comes from the finder")), cell }
    }
}

impl Playable for Mathrix {
    type WrittenMove = Removal;
    type IllegalMove = IllegalRemoval;

    fn piece_name(&self) -> &'static str {
        "coin"
    }

    fn legend(&self) -> &'static str {
        "* removed"
    }

    fn goal_text(&self) -> String {
        let place = self.deal().finish.map_or_else(String::new, |cell| format!(" on {cell}"));
        format!("1 coin{place}, under the {} rules", self.deal().rules)
    }

    fn symbols(&self, coins: u64) -> Grid<char> {
        let is_left = |cell| coins & self.bit(cell) != 0;
        self.deal().coins.map(|cell, coin| coin_symbol(coin.filter(|_| is_left(cell))))
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Removal>, hiptrix_notation::Error> {
        read_removals(text)
    }

    /// In a list, `4: 2 = 2` is the fourth move. Alone, it is a division.
    fn read_lone_move(&self, text: &str) -> Option<Removal> {
        let (equation, cell) = text.trim().strip_suffix(']')?.rsplit_once('[')?;
        equation.parse::<Equation>().ok()?;
        Some(Removal { equation: Some(equation.trim().to_owned()), cell: cell.parse().ok()? })
    }

    /// An equation is judged as it is written. A bare cell is legal if any equation allows it.
    fn judge(&self, before: u64, removal: &Removal) -> Result<Ply<Self>, IllegalRemoval> {
        if let Some(text) = &removal.equation {
            let equation: Equation = text.parse()?;
            self.find_string(before, removal.cell, &equation.coins())?;
            equation.judge_as_written(text, self.deal().rules)?;
        }
        let played = Take(removal.cell);
        self.strings_through(before, removal.cell)?;
        self.simplest(before, played).ok_or(IllegalRemoval::NoEquation(removal.cell))?;
        Ok(Ply { before, played, after: before ^ self.bit(removal.cell) })
    }

    fn effect(&self, ply: &Ply<Self>) -> Effect {
        let Take(cell) = ply.played;
        let focus = self.board().cells_in(self.string_of(ply).cells).collect();
        Effect { focus, removed: vec![cell], ..Effect::default() }
    }

    fn notation(&self, ply: &Ply<Self>) -> String {
        self.removal(self.string_of(ply), ply.played).to_string()
    }

    /// The string is the one that the equation spells, in the order of its coins.
    fn as_written(&self, ply: &Ply<Self>, removal: &Removal) -> (String, Effect) {
        let simplest = || self.removal(self.string_of(ply), ply.played);
        let removal = if removal.equation.is_some() { removal } else { &simplest() };
        let equation = removal.equation.as_ref().and_then(|text| text.parse::<Equation>().ok());
        let coins = equation.expect("the move is legal").coins();
        let focus = self.find_string(ply.before, removal.cell, &coins).expect("the move is legal");
        (removal.to_string(), Effect { focus, removed: vec![removal.cell], ..Effect::default() })
    }

    fn explain(&self, Effect { focus, .. }: &Effect) -> String {
        format!("the string {} to {}", focus[0], focus[focus.len() - 1])
    }

    fn remark(&self) -> Option<String> {
        let coins = &self.deal().coins;
        let count = |value| coins.cells().filter(|&(_, coin)| coin == Some(value)).count();
        let counts: Vec<usize> = (0..=HIGHEST_COIN).map(count).collect();
        let is_from_one_pack = counts.iter().all(|&count| count <= FULL_BOARD.cells() / VALUES);
        // Puzzles under `sums` are built from any coins.
        if is_from_one_pack || self.deal().rules == RuleSet::Sums {
            return None;
        }
        let counts = counts.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        Some(format!("a full deal has four of each coin, and of 0 to 5 this has {counts}"))
    }

    fn solve(&self, solver: &Solver) -> Finding<Take> {
        solve::by_regrowth(self, solver)
    }
}
