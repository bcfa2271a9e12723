//! Finding the coins for equations that were written with no cells, as on a worksheet.

use std::collections::HashSet;

use hiptrix_core::{Game, ones};
use hiptrix_equation::Equation;
use hiptrix_notation::Removal;

use crate::{IllegalRemoval, Mathrix};

/// A deal of mixed coins has a few hundred ways to place a list. One of all alike has billions.
const MOST_POSITIONS: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("these equations fit the coins in too many ways: give each its cell, as in 5-4=1 [e4]")]
pub struct TooManyWays;

/// The best that can be made of a list of equations.
pub struct Placing {
    pub line: Vec<Removal>,
    /// The index of an equation that is illegal whichever coins are removed, and why. One that would
    /// be so in any order is named first.
    pub obstacle: Option<(usize, IllegalRemoval)>,
}

struct Search<'a> {
    game: &'a Mathrix,
    /// For each equation, the cells of every string that spells it.
    strings: Vec<Vec<u64>>,
    seen: HashSet<u64>,
    path: Vec<u64>,
    /// The positions after each move of the longest line so far, and whether it can still be won.
    best: (Vec<u64>, bool),
}

impl Mathrix {
    /// Chooses the coins so that as many equations as possible are legal, and so that the game is won
    /// or can still be won, if any choice does that.
    pub fn place(&self, equations: &[String]) -> Result<Placing, TooManyWays> {
        let strings = equations.iter().map_while(|text| self.strings_of(text).ok()).collect();
        let (seen, path) = (HashSet::new(), Vec::new());
        let mut search = Search { game: self, strings, seen, path, best: (Vec::new(), true) };
        search.go_on_from(self.start())?;
        let mut before = self.start();
        let removal = |(&after, equation): (&u64, &String)| {
            let coin = std::mem::replace(&mut before, after) ^ after;
            Removal { equation: Some(equation.clone()), cell: self.take_of(coin).0 }
        };
        let line = Vec::from_iter(search.best.0.iter().zip(equations).map(removal));
        let mut wrong = equations
            .iter()
            .enumerate()
            .filter_map(|(index, text)| Some((index, self.strings_of(text).err()?)));
        let stuck =
            (line.len() < equations.len()).then_some((line.len(), IllegalRemoval::NoStringLeft));
        Ok(Placing { obstacle: wrong.next().or(stuck), line })
    }

    fn strings_of(&self, text: &str) -> Result<Vec<u64>, IllegalRemoval> {
        let equation: Equation = text.parse()?;
        equation.judge_as_written(text, self.deal().rules)?;
        let written = equation.coins();
        let spelling = self
            .equations
            .iter()
            .filter(|string| string.coins == written || string.coins.iter().rev().eq(&written));
        let strings = Vec::from_iter(spelling.map(|string| string.cells));
        if strings.is_empty() { Err(IllegalRemoval::NotInTheDeal(written)) } else { Ok(strings) }
    }
}

impl Search<'_> {
    fn go_on_from(&mut self, coins: u64) -> Result<(), TooManyWays> {
        let is_hopeful = !self.game.is_hopeless(coins);
        if (self.path.len(), is_hopeful) > (self.best.0.len(), self.best.1) {
            self.best = (self.path.clone(), is_hopeful);
        }
        let strings = self.strings.get(self.path.len()).into_iter().flatten();
        let removable =
            strings.filter(|&string| string & !coins == 0).fold(0, |all, one| all | one);
        let mut next = Vec::from_iter(ones(removable).map(|index| coins ^ 1 << index));
        next.sort_by_cached_key(|&after| self.game.is_hopeless(after));
        for after in next {
            if self.best.0.len() == self.strings.len() && self.best.1 {
                break;
            } else if self.seen.len() > MOST_POSITIONS {
                return Err(TooManyWays);
            } else if self.seen.insert(after) {
                self.path.push(after);
                self.go_on_from(after)?;
                self.path.pop();
            }
        }
        Ok(())
    }
}
