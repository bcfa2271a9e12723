//! How a count divides its work, and what that asks of a store.

use hiptrix_core::Kernel;
use hiptrix_exec::local::Resources;
use hiptrix_exec::{Capacity, Job, Monitor, Room};
use hiptrix_hip::Hip;
use hiptrix_search::count::{LayeredCount, LayeredPlan, Wanted};
use serde_json::json;

use crate::support::{Watched, count, hearing_stages};

const S3_READ: usize = 8 << 20;
/// It has some millions of moves.
const MEDIUM: &str = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x....";

fn forward(game: &Hip) -> LayeredCount<'_> {
    LayeredCount::new(game, "test".into(), Wanted::default(), Kernel::fastest())
}

fn assert_nothing_was_read_twice(store: &Watched) {
    let mut requested = store.requested.lock().unwrap();
    requested.sort_by_key(|(name, range)| (name.clone(), range.start));
    for of_one_run in requested.chunk_by(|a, b| a.0 == b.0) {
        assert!(of_one_run.is_sorted_by(|a, b| a.1.end <= b.1.start), "{of_one_run:?}");
    }
}

/// Many of this count's runs are sparse, and so are first needed out of their order.
#[test]
fn no_byte_is_requested_twice_and_a_shard_of_a_run_takes_two_requests() {
    let game = Hip::read(Some("xxxxx/x..x./...../xxxx./....x"), None, None).unwrap();
    let store = Watched::new(S3_READ);
    let resources = Resources::for_shared_store(1 << 30, 1).unwrap();
    assert_eq!(
        store.run(&forward(&game), resources, &Monitor::default()).unwrap().solutions,
        45_227
    );
    assert_nothing_was_read_twice(&store);
    let requested = store.requested.lock().unwrap();
    // So small a stage has one task.
    assert!(requested.chunk_by(|a, b| a.0 == b.0).all(|of_one_run| of_one_run.len() <= 2));
}

#[test]
fn a_bucket_that_outgrows_a_task_is_split_and_never_read_twice() {
    let game = Hip::read(Some(MEDIUM), None, None).unwrap();
    let roomy = count(&game, Resources::within(1 << 30, 2).unwrap(), Kernel::fastest()).unwrap();
    // The first splits its buckets in memory, and the second needs stages for that.
    for (workspace_bytes, needs_stages) in [(16 << 20, false), (6 << 20, true)] {
        let task_bytes = workspace_bytes / 5;
        let resources =
            Resources { threads: 2, workspace_bytes, store_bytes: 0, task_bytes, disk: u64::MAX };
        let (store, (monitor, stages)) = (Watched::new(512 << 10), hearing_stages());
        let outcome = store.run(&forward(&game), resources, &monitor).unwrap();
        assert_eq!((outcome.games, outcome.solutions), (roomy.games, roomy.solutions));
        assert_nothing_was_read_twice(&store);
        let stages = stages.lock().unwrap();
        assert_eq!(
            stages.iter().any(|label| label.ends_with("splitting")),
            needs_stages,
            "{stages:?}"
        );
    }
}

#[test]
fn more_threads_do_not_multiply_the_requests_to_a_distant_store() {
    let game = Hip::read(Some(MEDIUM), None, None).unwrap();
    let [few, many] = [4, 32].map(|threads| {
        let store = Watched::new(S3_READ);
        let resources = Resources::for_shared_store(4 << 30, threads).unwrap();
        store.run(&forward(&game), resources, &Monitor::default()).unwrap();
        store.requested.into_inner().unwrap().len()
    });
    assert!(many <= few * 3 / 2, "{few} requests became {many}");
}

/// Makes a plan whose next layer has 4 TB of records, in runs with these buckets.
fn vast_plan(bucket_bits: u32, buckets_of: impl Fn(usize) -> [usize; 2]) -> LayeredPlan {
    let run = |number| {
        let [start, end] = buckets_of(number);
        let run = json!({
            "name": format!("s1t{number}a0-0"), "buckets": { "start": start, "end": end }, "records": 25_000_000,
            "value_bits": 30, "index_offset": 200_000_000, "bucket_bits": bucket_bits,
        });
        json!([{ "Ways": 12 }, run])
    };
    let runs = Vec::from_iter((0..20_480).map(run));
    let plan = json!({
        "backward_sweep": false, "phase": { "Expand": 12 }, "runs": runs, "layers": [], "near_start": [],
    });
    serde_json::from_str(&plan.to_string()).unwrap()
}

#[test]
fn a_vast_layer_keeps_ten_thousand_threads_busy() {
    let game =
        Hip::read(Some("x.x.x../..xxxx./x..x.../..x..x./xxxx.../......."), None, None).unwrap();
    let capacity = Capacity {
        parallel_tasks: 10_000,
        task_bytes: 100 << 20,
        efficient_read: S3_READ as u64,
        room: Room::UNLIMITED,
    };
    let as_written = vast_plan(10, |_| [0, 1024]);
    let as_split = vast_plan(20, |number| [number / 20 * 1024, (number / 20 + 1) * 1024]);
    for (mut plan, label) in [(as_written, "layer 12, splitting"), (as_split, "layer 12")] {
        forward(&game).fit(&mut plan, capacity).unwrap();
        let stage = forward(&game).stage(&plan, capacity).unwrap();
        assert!(stage.label == label && stage.tasks >= 10_000, "{stage:?}");
    }
}
