//! The Mathrix planned from the end. The player places the last coin, and then puts the others back,
//! until the board is full. A coin may go back exactly if the same move would then remove it.

use std::sync::Arc;

use hiptrix_core::{Game, Playable};
use hiptrix_mathrix::{Mathrix, Take};
use hiptrix_notation::{Cell, Removal};

use crate::{Error, GameKind, Hint, HintLevel, IllegalMove, Played, Puzzle};

/// A deal, of which some coins have been put back.
#[derive(Clone)]
pub struct Backward {
    game: Arc<Mathrix>,
    coins: u64,
}

impl Backward {
    /// `position` has the deal's shape, and a dot for each coin that is not back yet.
    pub fn new(deal: &Puzzle, position: &str) -> Result<Self, Error> {
        let Puzzle::Mathrix(game) = deal else {
            return Err(Error::OnlyFor("plans from the end", &[GameKind::Mathrix]));
        };
        let mut coins = 0;
        for (rank, row) in (0..=u8::MAX).zip(position.rsplit('/')) {
            for (file, _) in (0..=u8::MAX).zip(row.chars()).filter(|&(_, symbol)| symbol != '.') {
                coins |= game.bit(Cell { file, rank });
            }
        }
        if game.text(coins) != position {
            return Err(Error::NotPartOfTheDeal);
        }
        Ok(Self { game: game.clone(), coins })
    }

    /// The first move is the last coin alone, as in `[c3]`. Each later one is written as its removal is.
    pub fn play(&self, text: &str) -> Result<Played, IllegalMove> {
        let removal = self.read(text).ok_or(IllegalMove::NotInPlan)?;
        let coin = self.game.bit(removal.cell) & !self.coins;
        if coin == 0 {
            return Err(IllegalMove::NotMissing(removal.cell));
        }
        if self.coins != 0 {
            self.game.judge(self.coins | coin, &removal)?;
        }
        Ok(self.with(coin).played(text.to_owned()))
    }

    /// Once no coin can go back, these are the ones that are still missing.
    pub fn stranded(&self) -> Vec<Cell> {
        let missing = if self.can_go_on() { 0 } else { self.game.start() & !self.coins };
        self.game.board().cells_in(missing).collect()
    }

    /// Putting a coin back never forbids another, so any moves win if some do.
    pub fn hint(&self, level: HintLevel) -> Hint {
        let is_winnable = match self.coins {
            0 => self.game.finishes() != 0,
            coins => self.game.is_reachable(coins),
        };
        if !is_winnable {
            return Hint { winnable: Some(false), ..Hint::default() };
        }
        let graded = (level > HintLevel::Winnable).then(|| self.game.deal().graded_line());
        let graded = graded.flatten().unwrap_or_default();
        let mut here = self.clone();
        let line = std::iter::from_fn(|| {
            let (cells, removal) = here.next(&graded)?;
            here = here.with(cells);
            Some(here.played(removal.to_string()))
        });
        let cells_of = |(cells, _)| self.game.board().cells_in(cells).collect();
        Hint::of_win(level, self.next(&graded).map(cells_of), line)
    }

    fn read(&self, text: &str) -> Option<Removal> {
        let cell = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        match self.coins {
            0 => cell.map(|cell| Removal { equation: None, cell }),
            _ => self.game.read_lone_move(text),
        }
    }

    /// The next move of the graded line if that is legal, or else the simplest, with the cells that it involves.
    fn next(&self, graded: &[Removal]) -> Option<(u64, Removal)> {
        let bit = |cell: &Cell| self.game.bit(*cell);
        if self.coins == 0 {
            let last = graded.iter().fold(self.game.start(), |left, step| left ^ bit(&step.cell));
            let Take(cell) = self.game.take_of(last);
            return Some((last, Removal { equation: None, cell }));
        }
        if let Some(step) = graded.iter().rfind(|step| self.coins & bit(&step.cell) == 0)
            && let Ok(ply) = self.game.judge(self.coins | bit(&step.cell), step)
        {
            let (_, effect) = self.game.as_written(&ply, step);
            return Some((effect.focus.iter().map(bit).sum(), step.clone()));
        }
        let string = self.game.next_to_restore(self.coins)?;
        let take = self.game.take_of(string.cells & !self.coins);
        Some((string.cells, self.game.removal(string, take)))
    }

    fn can_go_on(&self) -> bool {
        self.coins == 0 || self.game.next_to_restore(self.coins).is_some()
    }

    fn with(&self, coins: u64) -> Self {
        Self { game: self.game.clone(), coins: self.coins | coins }
    }

    /// Describes the move that has led here.
    fn played(&self, notation: String) -> Played {
        let solved = self.coins == self.game.start();
        Played {
            step: None,
            notation,
            position: self.game.text(self.coins),
            remaining: self.game.pieces(self.game.start() & !self.coins),
            solved,
            stuck: !solved && !self.can_go_on(),
            removed: Vec::new(),
            squares: Vec::new(),
        }
    }
}
