//! How a player who plans from the end wins a deal: routine equations put coins back for as long as
//! they can, and a discovery ends each stall.

mod search;

use hiptrix_core::{Game, ones};
use hiptrix_equation::table::{Difficulty, Effort};
use hiptrix_notation::Removal;

use crate::{CoinString, Mathrix, Take};
pub(crate) use search::Planner;
use search::Routes;

/// A discovery that takes more effort is a freak, which a plan uses only if it must.
pub const FAIR: Effort = 75;

/// A win, told from its last coin back to the full board.
pub struct Plan<'a> {
    game: &'a Mathrix,
    /// The last coin, as a bitboard.
    pub finish: u64,
    pub steps: Vec<Step<'a>>,
}

/// One coin put back.
pub struct Step<'a> {
    /// The coins that are back already.
    pub coins: u64,
    pub string: &'a CoinString,
    /// At a stall, the effort of each discovery that leads on with none to spare.
    pub ways: Vec<Effort>,
}

impl Step<'_> {
    /// The coin that it puts back.
    pub fn coin(&self) -> u64 {
        self.string.cells & !self.coins
    }
}

impl<'a> Plan<'a> {
    fn from(game: &'a Mathrix, finish: u64, routes: &Routes<'a>) -> Self {
        let mut steps = Vec::new();
        let mut coins = finish;
        while let Some(simplest) = game.next_to_restore(coins) {
            let (string, ways) = match simplest.difficulty {
                Difficulty::Routine(_) => (simplest, Vec::new()),
                Difficulty::Discovery(_) => routes.out_of(coins),
            };
            steps.push(Step { coins, string, ways });
            coins |= string.cells;
        }
        Self { game, finish, steps }
    }

    /// The steps that end a stall, the nearest to the last coin first.
    pub fn discoveries(&self) -> impl Iterator<Item = &Step<'a>> {
        self.steps.iter().filter(|step| step.string.discovery().is_some())
    }

    /// Writes a step as the move that it undoes.
    pub fn removal(&self, step: &Step) -> Removal {
        self.game.removal(step.string, self.game.take_of(step.coin()))
    }

    /// The moves, in the order of play.
    pub fn line(&self) -> Vec<Take> {
        self.steps.iter().rev().map(|step| self.game.take_of(step.coin())).collect()
    }

    /// The hardest step, and then all the steps together.
    fn burden(&self) -> (Option<Difficulty>, u32) {
        let difficulties = self.steps.iter().map(|step| step.string.difficulty);
        let size = |(Difficulty::Routine(size) | Difficulty::Discovery(size))| u32::from(size);
        (difficulties.clone().max(), difficulties.map(size).sum())
    }
}

impl Mathrix {
    /// The win with the fewest discoveries and no needless freak; of those, the one whose hardest
    /// step is easiest. `None` if the deal cannot be won.
    pub fn plan(&self) -> Option<Plan<'_>> {
        self.plan_by(&self.planner()?)
    }

    pub(crate) fn plan_by<'a>(&'a self, planner: &Planner<'a>) -> Option<Plan<'a>> {
        let routes = planner.routes()?;
        let finishes = ones(self.goal).map(|index| 1 << index);
        finishes
            .filter(|&finish| routes.has(planner.by_routine(finish)))
            .map(|finish| Plan::from(self, finish, &routes))
            .min_by_key(Plan::burden)
    }

    /// A player who knows every fair discovery, and no more freaks than the deal demands.
    pub(crate) fn planner(&self) -> Option<Planner<'_>> {
        let freaks = self.equations.iter().filter_map(CoinString::discovery);
        let mut planner = Planner::new(self);
        for most in [FAIR].into_iter().chain(freaks.filter(|&effort| effort > FAIR)) {
            planner.learn_up_to(most);
            if ones(self.goal).any(|index| planner.by_all(1 << index) == self.start()) {
                return Some(planner);
            }
        }
        None
    }

    /// The fewest discoveries that win, freaks included. `None` if the deal cannot be won, or has
    /// too many stalls to search.
    pub fn fewest_discoveries(&self) -> Option<u8> {
        let mut planner = Planner::new(self);
        planner.learn_up_to(Effort::MAX);
        planner.fewest()
    }
}
