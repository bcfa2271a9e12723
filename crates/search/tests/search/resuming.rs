//! A count that is stopped in the middle of a stage.

use std::sync::Mutex;
use std::time::Duration;

use hiptrix_core::Kernel;
use hiptrix_exec::local::{self, Checkpoints, Resources};
use hiptrix_exec::store::Directory;
use hiptrix_exec::{Error, Result};
use hiptrix_hip::Hip;
use hiptrix_search::count::{LayeredCount, Wanted};

use crate::support::count;

/// Takes a checkpoint after every task, and stops the count each time, as a kill would.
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
        *self.0.lock().unwrap() = Some(bytes.to_vec());
        Err(Error::Stopped)
    }

    fn is_exclusive(&self) -> bool {
        true
    }

    fn interval(&self) -> Duration {
        Duration::ZERO
    }
}

#[test]
fn a_partly_saved_stage_resumes_with_other_threads_shards_and_kernels() {
    let game = Hip::read(Some("x.x./xxx./x..x/...x"), None).unwrap();
    let roomy = Resources::within(32 << 20, 1).unwrap();
    let expected = count(&game, roomy, Kernel::Portable).unwrap();
    let settings = [
        (Resources { threads: 1, task_bytes: 64, ..roomy }, Kernel::Portable),
        (Resources { threads: 3, task_bytes: 150, ..roomy }, Kernel::fastest()),
    ];
    let folder = tempfile::tempdir().unwrap();
    let store = Directory::new(folder.path());
    let checkpoints = StopsAtEachSave::default();
    let mut stops_within_a_stage = 0;
    for (resources, kernel) in settings.into_iter().cycle().take(1000) {
        let job = LayeredCount::new(
            &game,
            "test".into(),
            Wanted { backward_sweep: true, length_sweep: true, endings: true },
            kernel,
        );
        match local::resume(&job, resources, &store, &checkpoints, &()) {
            Ok(outcome) => {
                assert_eq!(outcome.layers, expected.layers);
                assert_eq!(outcome.by_length.iter().sum::<u128>(), expected.solutions);
                assert!(stops_within_a_stage > 10, "{stops_within_a_stage}");
                return;
            }
            Err(Error::Stopped) => {
                // A task that is not yet done has null for its report.
                let saved = String::from_utf8(checkpoints.read().unwrap().unwrap()).unwrap();
                stops_within_a_stage += usize::from(saved.contains("null"));
            }
            Err(other) => panic!("{other}"),
        }
    }
    panic!("the count makes no progress");
}
