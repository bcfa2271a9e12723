//! Foresees a search's time and memory, from a scan of small slices of its layer.

use hiptrix_core::Dice;
use hiptrix_exec::Needs;

use super::counter::Counter;
use super::job::FindJob;
use super::request::Asked;
use super::scan::{Matches, Oracle, Scan};
use crate::census::hip::OVERHEAD;

const SLICES: u64 = 512;
const SLICE_LENGTH: u64 = 512;
/// Finding one more winning move or solution takes about this long, with its misses of the cache.
const SECONDS_TO_FOLLOW: f64 = 80e-9;
/// Looking up all the moves of a position takes about this long.
const SECONDS_TO_COUNT: f64 = 1.5e-6;

impl FindJob {
    pub fn needs(&self) -> Needs {
        self.foreseen().into_iter().fold(Needs::default(), |whole, part| Needs {
            seconds: whole.seconds + part.seconds,
            memory: whole.memory.max(part.memory),
            moves: whole.moves + part.moves,
            ..if part.stored > whole.stored { part } else { whole }
        })
    }

    /// What the three parts of the search need: solving, scanning and listing, in that order.
    pub(super) fn foreseen(&self) -> [Needs; 3] {
        *self.foreseen.get_or_init(|| self.foresee())
    }

    fn foresee(&self) -> [Needs; 3] {
        let pieces = self.request.pieces;
        let entries = self.space().index.entries(pieces) as f64;
        let stopwatch = cpu_time::ThreadTime::now();
        let sample = self.sample();
        let scale = entries / sample.examined.max(1) as f64;
        let passing = sample.classes as f64 * scale;
        let [mut solving, mut scanning] = [Needs::default(); 2];
        scanning.seconds = stopwatch.elapsed().as_secs_f64() * scale;
        scanning.moves = entries;
        match self.request.options.asked() {
            Asked::Nothing => {}
            Asked::UpTo(enough) => {
                solving = self.census.needs();
                scanning.seconds += passing * enough as f64 * SECONDS_TO_FOLLOW;
            }
            Asked::HowMany => {
                let counted = passing + Counter::entries(self.space(), pieces) as f64;
                scanning.seconds += counted * SECONDS_TO_COUNT;
                scanning.memory = self.memory_to_count();
            }
        }
        [solving, scanning, self.listing_needs(&sample, passing)]
    }

    /// The least cap under which the solutions of every position can be counted.
    pub(super) fn memory_to_count(&self) -> u64 {
        Counter::bytes(self.space(), self.request.pieces).saturating_add(OVERHEAD)
    }

    /// Tries every filter that needs no solutions.
    fn sample(&self) -> Matches {
        let entries = self.space().index.entries(self.request.pieces);
        let mut scan = Scan::new(&self.request, self.space(), Oracle::Unasked, 1);
        let mut dice = Dice::new(0, 0);
        for _ in 0..SLICES.min(entries.div_ceil(SLICE_LENGTH)) {
            let first = dice.below(entries);
            scan.run(first..entries.min(first + SLICE_LENGTH), self.kernel);
        }
        scan.finish().expect("nothing was counted")
    }

    /// Takes the first match of the sample to be like those that will be listed.
    fn listing_needs(&self, sample: &Matches, matches: f64) -> Needs {
        let options = &self.request.options;
        let is_bounded = options.range().is_some_and(|range| range.most < u128::MAX);
        let scan_counts = is_bounded || options.asked() == Asked::HowMany;
        let needs_counts = !(scan_counts || options.list || options.limit == 0);
        let Some(listed) = sample.listed.first().filter(|_| needs_counts) else {
            return Needs::default();
        };
        let one = self.layered(listed.position).needs();
        Needs {
            seconds: one.seconds * matches.min(self.request.options.limit.into()),
            moves: 0.0,
            ..one
        }
    }
}
