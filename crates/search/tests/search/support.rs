use hiptrix_core::{Game, Kernel};
use hiptrix_exec::Error;
use hiptrix_exec::local::{self, Resources};
use hiptrix_search::count::{LayeredCount, Outcome, Wanted};
use proptest::prelude::*;

/// Runs the forward and the backward sweep of the layered count.
pub fn count(game: &impl Game, resources: Resources, kernel: Kernel) -> Result<Outcome, Error> {
    let job = LayeredCount::new(
        game,
        "test".into(),
        Wanted { backward_sweep: true, length_sweep: false, endings: true },
        kernel,
    );
    local::run(&job, resources, None, &Default::default())
}

/// From so little that every table splits and every run spills, with one shard or one per bucket.
pub fn resources() -> impl Strategy<Value = Resources> {
    (1..=3usize, 0..22u32, 0..24u32, 0..16u32).prop_map(|(threads, workspace, store, task)| {
        Resources {
            threads,
            workspace_bytes: 1 << workspace,
            store_bytes: 1 << store,
            task_bytes: 16 << task,
        }
    })
}

/// Any that this processor can run.
pub fn kernels() -> impl Strategy<Value = Kernel> {
    proptest::sample::select(Kernel::available())
}
