use hiptrix_core::{Game, Kernel};
use hiptrix_exec::Error;
use hiptrix_exec::local::{self, Resources};
use hiptrix_search::count::{LayeredCount, Outcome, Wanted};

/// Runs both sweeps of the layered count.
pub fn count(game: &impl Game, resources: Resources, kernel: Kernel) -> Result<Outcome, Error> {
    let job = LayeredCount::new(
        game,
        "test".into(),
        Wanted { backward_sweep: true, endings: true },
        kernel,
    );
    local::run(&job, resources, None, &())
}
