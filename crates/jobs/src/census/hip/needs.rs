//! Foresees a census's time and memory from small samples of each layer.

use std::collections::HashSet;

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
/// An entry of such a census takes about this long.
const TRIVIAL_SECONDS_PER_ENTRY: f64 = 50e-9;

impl HipCensusJob {
    pub fn needs(&self) -> Needs {
        let layers = self.needs_by_layer();
        let stored = layers.iter().map(|layer| layer.stored).fold(0, u64::saturating_add);
        Needs {
            seconds: layers.iter().map(|layer| layer.seconds).sum(),
            memory: stored.saturating_add(OVERHEAD),
            moves: layers.iter().map(|layer| layer.moves).sum(),
            stored,
            ..Needs::default()
        }
    }

    pub(super) fn needs_by_layer(&self) -> &[Needs] {
        self.foreseen.get_or_init(|| {
            let layers = FEWEST_PIECES..=self.most_pieces;
            let entries = layers.map(|pieces| self.space.index.entries(pieces));
            if entries.clone().sum::<u64>() >= TRIVIAL {
                return self.sample_layers();
            }
            let needs = |moves| Needs {
                seconds: moves * TRIVIAL_SECONDS_PER_ENTRY,
                moves,
                ..Needs::default()
            };
            entries.map(|entries| needs(entries as f64)).collect()
        })
    }

    fn sample_layers(&self) -> Vec<Needs> {
        let space = &self.space;
        let mut layers = Vec::new();
        let mut stored_so_far = 0u64;
        let mut stored_share = 1.0;
        for pieces in FEWEST_PIECES..=self.most_pieces {
            let entries = space.index.entries(pieces);
            let is_settled = stored_share < 1.0 || stored_so_far > VAST;
            if is_settled || (pieces > FEWEST_PIECES && !has_a_loser(space, pieces)) {
                stored_share *= THINNING;
            }
            let blocks = (entries.div_ceil(BLOCK_ENTRIES) as f64 * stored_share) as u64;
            let stored = layer::bytes(layer::groups(entries), blocks);
            stored_so_far = stored_so_far.saturating_add(stored);
            let slowdown = 1.0 + (SLOWDOWN_WITH_LOSERS - 1.0) * stored_share;
            let seconds = self.seconds_per_winner(pieces) * slowdown * entries as f64;
            layers.push(Needs { seconds, moves: entries as f64, stored, ..Needs::default() });
        }
        layers
    }

    /// Times real work against layers in which everything wins.
    fn seconds_per_winner(&self, pieces: u8) -> f64 {
        let mut dice = Dice::new(0, pieces.into());
        let groups = layer::groups(self.space.index.entries(pieces));
        let mut solver = GroupSolver::new(&self.space, pieces, |_, entry| {
            std::hint::black_box(entry == u64::MAX).into()
        });
        let stopwatch = cpu_time::ThreadTime::now();
        let trials = 8;
        for _ in 0..trials {
            solver.solve(dice.below(groups), self.kernel);
        }
        stopwatch.elapsed().as_secs_f64() / (trials * GROUP_ENTRIES) as f64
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
