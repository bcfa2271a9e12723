//! Foresees a census's time and memory from small samples of each layer.

use std::collections::HashSet;
use std::time::Instant;

use hiptrix_core::{Dice, Game};
use hiptrix_exec::Needs;
use hiptrix_hip::{FEWEST_PIECES, KillerMove};

use super::group_solver::GroupSolver;
use super::job::{HipCensusJob, OVERHEAD};
use super::layer::{self, BLOCK_ENTRIES, GROUP_ENTRIES};
use super::space::Space;

const SAMPLES_PER_LAYER: u64 = 100;
/// Above the last layer in which a sample loses, each keeps about this share of the losers' blocks.
const THINNING: f64 = 0.25;
/// A layer with many losers must try all their moves, and misses the cache.
const SLOWDOWN_WITH_LOSERS: f64 = 8.0;
/// Past this many bytes the census will be refused, so slow samples would add nothing.
const VAST: u64 = 1 << 39;
/// Below this many entries in all, a census is over before an estimate would be.
const TRIVIAL: u64 = 1 << 23;

impl HipCensusJob {
    pub fn needs(&self) -> Needs {
        let space = &self.space;
        let layers = FEWEST_PIECES..=self.most_pieces;
        if layers.clone().map(|pieces| space.index.entries(pieces)).sum::<u64>() < TRIVIAL {
            return Needs::default();
        }
        let mut needs = Needs::default();
        let mut stored_share = 1.0;
        for pieces in layers {
            let entries = space.index.entries(pieces);
            let is_settled = stored_share < 1.0 || needs.stored > VAST;
            if is_settled || (pieces > FEWEST_PIECES && !has_a_loser(space, pieces)) {
                stored_share *= THINNING;
            }
            let blocks = (entries.div_ceil(BLOCK_ENTRIES) as f64 * stored_share) as u64;
            let bytes = layer::bytes(layer::groups(entries), blocks);
            needs.stored = needs.stored.saturating_add(bytes);
            let slowdown = 1.0 + (SLOWDOWN_WITH_LOSERS - 1.0) * stored_share;
            needs.seconds += self.seconds_per_winner(pieces) * slowdown * entries as f64;
        }
        Needs { memory: needs.stored.saturating_add(OVERHEAD), ..needs }
    }

    /// Times real work against layers in which everything wins.
    fn seconds_per_winner(&self, pieces: u8) -> f64 {
        let mut dice = Dice::new(0, pieces.into());
        let groups = layer::groups(self.space.index.entries(pieces));
        let mut solver = GroupSolver::new(&self.space, pieces, |_, entry| {
            std::hint::black_box(entry == u64::MAX).into()
        });
        let began = Instant::now();
        let trials = 8;
        for _ in 0..trials {
            solver.solve(dice.below(groups), self.kernel);
        }
        began.elapsed().as_secs_f64() / (trials * GROUP_ENTRIES) as f64
    }
}

fn has_a_loser(space: &Space, pieces: u8) -> bool {
    let mut dice = Dice::new(0, pieces.into());
    let mut sample = || space.index.position(pieces, dice.below(space.index.entries(pieces)));
    let losers = &mut HashSet::new();
    (0..SAMPLES_PER_LAYER).any(|_| !wins(space, sample(), losers))
}

fn wins(space: &Space, position: u64, losers: &mut HashSet<u64>) -> bool {
    if losers.contains(&position) {
        return false;
    }
    let won = space.game.meets_goal(position)
        || space
            .game
            .any_move(position, &mut KillerMove::default(), |after| wins(space, after, losers));
    losers.extend((!won).then_some(position));
    won
}
