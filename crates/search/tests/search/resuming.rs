//! A count that is stopped in the middle of a stage.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use hiptrix_core::Kernel;
use hiptrix_exec::local::{self, Resources};
use hiptrix_exec::{Checkpoints, Error, Job, Result};
use hiptrix_hip::Hip;
use hiptrix_mathrix::{Deal, Mathrix, Regrowth};
use hiptrix_play::RuleSet;
use hiptrix_search::count::dense::DenseCount;
use hiptrix_search::count::{LayeredCount, Wanted};
use hiptrix_storage::{Durability, Folder, Location};

use crate::support::count;

/// Takes a checkpoint after every task, and stops the count at each new one, as a kill would.
#[derive(Default)]
struct StopsAtEachSave(Mutex<Option<Vec<u8>>>);

impl Checkpoints for StopsAtEachSave {
    fn place(&self) -> String {
        "memory".to_owned()
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.0.lock().unwrap().clone())
    }

    fn replace(&self, bytes: &[u8]) -> Result<()> {
        let earlier = self.0.lock().unwrap().replace(bytes.to_vec());
        if earlier.as_deref() == Some(bytes) { Ok(()) } else { Err(Error::Stopped) }
    }

    fn interval(&self) -> Duration {
        Duration::ZERO
    }
}

/// Runs a job to its end, a stop at a time, with other threads, shards and kernels after each.
/// Gives also the number of stops within a stage.
fn with_every_stop<J: Job>(job: impl Fn(Kernel) -> J) -> (J::Output, usize) {
    let roomy = Resources::within(32 << 20, 1).unwrap();
    let settings = [
        (Resources { threads: 1, task_bytes: 64, ..roomy }, Kernel::Portable),
        (Resources { threads: 3, task_bytes: 150, ..roomy }, Kernel::fastest()),
    ];
    let folder = tempfile::tempdir().unwrap();
    let store = Folder::open(&Location::new(&folder).unwrap(), Durability::Temporary).unwrap();
    let checkpoints = StopsAtEachSave::default();
    let mut stops_within_a_stage = 0;
    for (resources, kernel) in settings.into_iter().cycle().take(1000) {
        match local::run(&job(kernel), resources, Some((&store, &checkpoints)), &Default::default())
        {
            Ok(output) => return (output, stops_within_a_stage),
            Err(Error::Stopped) => {
                // A task that is not yet done has null for its report.
                let saved = String::from_utf8(checkpoints.read().unwrap().unwrap()).unwrap();
                let (_, reports) = saved.rsplit_once(r#""reports":"#).unwrap();
                stops_within_a_stage += usize::from(reports.contains("null"));
            }
            Err(other) => panic!("{other}"),
        }
    }
    panic!("the count makes no progress");
}

#[test]
fn a_partly_saved_stage_resumes_with_other_threads_shards_and_kernels() {
    let game = Hip::read(Some("x.x./xxx./x..x/...x"), None, None).unwrap();
    let expected = count(&game, Resources::within(32 << 20, 1).unwrap(), Kernel::Portable).unwrap();
    let wanted = Wanted { backward_sweep: true, length_sweep: true, endings: true, chance: false };
    let (outcome, stops) =
        with_every_stop(|kernel| LayeredCount::new(&game, "test".into(), wanted, kernel));
    assert_eq!(outcome.layers, expected.layers);
    assert_eq!(outcome.by_length.iter().sum::<u128>(), expected.solutions);
    assert!(stops > 10, "{stops}");
}

/// The later runs would rather begin the other way, and the counts are past 64 bits.
#[test]
fn a_dense_or_layered_count_goes_on_as_it_began() {
    let deal = Deal::read(Some("111111/111111/111111/11111."), Some(RuleSet::Classic), None);
    let game = Mathrix::new(deal.unwrap()).unwrap();
    let wanted = Wanted { backward_sweep: true, ..Wanted::default() };
    let dense = |kernel| {
        let layered = LayeredCount::new(&game, "test".into(), wanted, kernel);
        DenseCount::in_place_of(&layered, game.equations_in_keys().unwrap()).unwrap()
    };
    let runs = AtomicUsize::new(0);
    let (outcome, _) = with_every_stop(|kernel| {
        let is_first = runs.fetch_add(1, Ordering::Relaxed) == 0;
        let mut job = dense(kernel);
        job.prefers_dense = Box::new(move || is_first);
        job
    });
    let resources = Resources::within(256 << 20, 2).unwrap();
    assert_eq!(
        outcome.layers,
        local::run(&dense(Kernel::fastest()), resources, None, &Default::default()).unwrap().layers
    );
    let backward = Regrowth::new(&game);
    let regrown = LayeredCount::new(&backward, "test".into(), Wanted::default(), Kernel::fastest());
    assert_eq!(
        outcome.solutions,
        local::run(&regrown, resources, None, &Default::default()).unwrap().solutions
    );
    assert!(outcome.games > u64::MAX.into() && runs.into_inner() > 10);
}
