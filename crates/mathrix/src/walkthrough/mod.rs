//! How a player who plans from the end wins a deal: routine equations put coins back for as long as
//! they can, and a discovery ends each stall.

mod player;

use hiptrix_core::{Game, ones};
use hiptrix_equation::table::{Difficulty, Effort};
use hiptrix_notation::Cell;

use crate::{CoinString, Mathrix, Take};
pub(crate) use player::Player;
use player::Routes;

/// A discovery that takes more effort is a freak, which a walkthrough uses only if it must.
pub const FAIR: Effort = 75;

/// A win, told from its last coin back to the full board.
pub struct Walkthrough<'a> {
    /// The cell of the last coin.
    pub finish: Cell,
    pub steps: Vec<PutBack<'a>>,
}

/// One coin put back.
pub struct PutBack<'a> {
    /// The coins that are back already.
    pub coins: u64,
    pub string: &'a CoinString,
    /// The move that this undoes.
    pub take: Take,
    /// At a stall, the effort of each discovery that leads on with none to spare.
    pub ways: Vec<Effort>,
}

impl<'a> Walkthrough<'a> {
    fn from(game: &'a Mathrix, finish: u64, routes: &Routes<'a>) -> Self {
        let mut steps = Vec::new();
        let mut coins = finish;
        while let Some(simplest) = game.next_to_restore(coins) {
            let (string, ways) = match simplest.difficulty {
                Difficulty::Routine(_) => (simplest, Vec::new()),
                Difficulty::Discovery(_) => {
                    let ways = routes[&coins].iter().filter_map(|(string, _)| string.discovery());
                    (routes[&coins][0].0, ways.collect())
                }
            };
            steps.push(PutBack { coins, string, take: game.take_of(string.cells & !coins), ways });
            coins |= string.cells;
        }
        Self { finish: game.take_of(finish).0, steps }
    }

    /// The steps that end a stall, the nearest to the last coin first.
    pub fn discoveries(&self) -> impl Iterator<Item = &PutBack<'a>> {
        self.steps.iter().filter(|step| step.string.discovery().is_some())
    }

    /// Counts the discoveries that have the same coins as an earlier one, in any order.
    pub fn repeats(&self) -> usize {
        let tally = |step: &PutBack| step.string.coins.iter().map(|coin| 1 << (3 * coin)).sum();
        let tallies: Vec<u64> = self.discoveries().map(tally).collect();
        (0..tallies.len()).filter(|&place| tallies[..place].contains(&tallies[place])).count()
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
    pub(crate) fn walkthrough(&self) -> Option<Walkthrough<'_>> {
        self.walkthrough_by(&self.player()?)
    }

    pub(crate) fn walkthrough_by<'a>(&'a self, player: &Player<'a>) -> Option<Walkthrough<'a>> {
        let routes = player.routes()?;
        let finishes = ones(self.goal).map(|index| 1 << index);
        finishes
            .filter(|&finish| routes.contains_key(&player.by_routine(finish)))
            .map(|finish| Walkthrough::from(self, finish, &routes))
            .min_by_key(Walkthrough::burden)
    }

    /// A player who knows every fair discovery, and no more freaks than the deal demands.
    pub(crate) fn player(&self) -> Option<Player<'_>> {
        let freaks = self.equations.iter().filter_map(CoinString::discovery);
        let mut player = Player::new(self);
        for most in [FAIR].into_iter().chain(freaks.filter(|&effort| effort > FAIR)) {
            player.learn_up_to(most);
            if ones(self.goal).any(|index| player.by_all(1 << index) == self.start()) {
                return Some(player);
            }
        }
        None
    }

    /// The fewest discoveries that win, freaks included. `None` if the deal cannot be won, or has
    /// too many stalls to search.
    pub fn fewest_discoveries(&self) -> Option<u8> {
        let mut player = Player::new(self);
        player.learn_up_to(Effort::MAX);
        let (stalls, is_exact) = player.depths()?;
        is_exact.then_some(stalls.len() as u8)
    }
}
