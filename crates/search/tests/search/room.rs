//! Counts within a cap on disk.

use std::sync::{Arc, OnceLock};

use hiptrix_core::Kernel;
use hiptrix_exec::local::{self, Resources};
use hiptrix_exec::{Error, Job, Monitor};
use hiptrix_hip::Hip;
use hiptrix_notation::read_pieces;
use hiptrix_peg::{Goal, Peg};
use hiptrix_search::count::meet::MeetInTheMiddle;
use hiptrix_search::count::{LayeredCount, Outcome, Wanted};
use hiptrix_search::lines::{Extreme, sweep};

use crate::support::{Watched, hearing_stages};

const DISK_READ: usize = 512 << 10;
/// Its widest layers have some tens of megabytes of records.
const MEDIUM: &str = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x....";

fn within(disk: u64) -> Resources {
    let workspace_bytes = 32 << 20;
    Resources { threads: 2, workspace_bytes, store_bytes: 0, task_bytes: workspace_bytes / 5, disk }
}

/// Runs a job with plenty of room, and then with a share of what it took: in a lasting store, and in
/// one that refuses to pass its cap. It must merge early, and give the same result.
fn assert_fits_in<J: Job, T: PartialEq + std::fmt::Debug>(
    job: &J,
    [lasting_percent, scratch_percent]: [u64; 2],
    result: impl Fn(J::Output) -> T,
) {
    let roomy = Watched::new(DISK_READ);
    let expected = result(roomy.run(job, within(u64::MAX), &Monitor::default()).unwrap());
    let percent = *roomy.peak.lock().unwrap() / 100;
    for lasting in [Some(Watched::new(DISK_READ)), None] {
        let (monitor, stages) = hearing_stages();
        let outcome = match &lasting {
            Some(store) => store.run(job, within(lasting_percent * percent), &monitor),
            None => local::run(job, within(scratch_percent * percent), None, &monitor),
        };
        let stages = stages.lock().unwrap();
        assert_eq!(result(outcome.unwrap_or_else(|error| panic!("{error}: {stages:?}"))), expected);
        assert!(stages.iter().any(|label| label.contains("merging")), "{stages:?}");
        let peak = lasting.map_or(0, |store| *store.peak.lock().unwrap());
        assert!(peak <= lasting_percent * percent, "{peak} is over {lasting_percent} × {percent}");
    }
}

fn all_figures(mut outcome: Outcome) -> impl PartialEq + std::fmt::Debug {
    outcome.after_first_move.sort_unstable();
    let endings = Vec::from_iter(outcome.endings.sorted().map(Result::unwrap));
    (outcome.layers, outcome.after_first_move, outcome.by_length, endings)
}

#[test]
fn a_forward_sweep_trades_time_for_room() {
    let game = Hip::read(Some(MEDIUM), None, None).unwrap();
    let job = LayeredCount::new(&game, "test".into(), Wanted::default(), Kernel::fastest());
    assert_fits_in(&job, [30, 30], all_figures);
}

#[test]
fn the_backward_sweep_and_the_sweep_by_length_do_too() {
    let game = Hip::read(Some(MEDIUM), None, None).unwrap();
    let wanted = Wanted { backward_sweep: true, length_sweep: true, endings: true, chance: false };
    let job = LayeredCount::new(&game, "test".into(), wanted, Kernel::fastest());
    assert_fits_in(&job, [35, 45], all_figures);
}

#[test]
fn merging_early_changes_no_bit_of_a_chance() {
    let game = Hip::read(Some("x.x.x./..xxxx/x..x../..x..x/xxxx../......"), None, None).unwrap();
    let wanted = Wanted { chance: true, ..Wanted::default() };
    let job = LayeredCount::new(&game, "test".into(), wanted, Kernel::fastest());
    assert_fits_in(&job, [40, 50], all_figures);
}

#[test]
fn meeting_in_the_middle_trades_time_for_room() {
    let board = read_pieces(hiptrix_peg::ENGLISH).unwrap();
    let game =
        Peg::new(&board, Goal { finish: Some("d1".parse().unwrap()), marked: None }).unwrap();
    let job = MeetInTheMiddle::new(&game, "test".into(), Kernel::fastest());
    assert_fits_in(&job, [50, 45], |solutions| solutions);
}

/// Here the answers are sets of lengths, which must be merged by their union and not by their sum.
/// So easy a goal makes many answers.
#[test]
fn the_shortest_solutions_are_the_same_in_little_room() {
    let game = Hip::read(Some(MEDIUM), None, Some(7)).unwrap();
    let [roomy, tight] = [u64::MAX, 110 << 20].map(|disk| {
        let (monitor, stages) = hearing_stages();
        let run = |job: LayeredCount| Watched::new(DISK_READ).run(&job, within(disk), &monitor);
        let (lines, _) = sweep(&game, Some(Extreme::Shortest), 20, Kernel::fastest(), run).unwrap();
        let stages = stages.lock().unwrap();
        (lines, stages.iter().any(|label| label.contains("back") && label.ends_with("merging")))
    });
    assert!(!roomy.0.is_empty() && !roomy.1);
    assert_eq!(tight, (roomy.0, true));
}

#[test]
fn a_count_that_cannot_fit_says_what_it_needs_and_resumes_with_more() {
    let game = Hip::read(Some(MEDIUM), None, None).unwrap();
    let job = LayeredCount::new(&game, "test".into(), Wanted::default(), Kernel::fastest());
    let (store, cap) = (Watched::new(DISK_READ), 8 << 20);
    let Err(Error::OutOfRoom { needed, room }) = store.run(&job, within(cap), &Monitor::default())
    else {
        panic!("it has fitted, or failed for another reason")
    };
    assert!(room == cap && needed > cap && *store.peak.lock().unwrap() <= cap);

    let (monitor, stages) = hearing_stages();
    let resumed = store.run(&job, within(needed), &monitor).unwrap();
    assert!(!stages.lock().unwrap().contains(&"layer 14".to_owned()), "it began again");
    let whole = local::run(&job, within(u64::MAX), None, &Monitor::default()).unwrap();
    assert_eq!(resumed.layers, whole.layers);
}

#[test]
fn a_stage_that_was_under_way_begins_again_if_it_no_longer_fits() {
    let game = Hip::read(Some(MEDIUM), None, None).unwrap();
    let job = LayeredCount::new(&game, "test".into(), Wanted::default(), Kernel::fastest());
    let store = Watched::new(DISK_READ);
    let canceller = Arc::new(OnceLock::<Monitor>::new());
    let heard = canceller.clone();
    let monitor = canceller.get_or_init(|| {
        Monitor::new(move |now| {
            heard.get().filter(|_| now.stage == "layer 10" && now.done > 0).map(Monitor::cancel);
        })
    });
    let one_thread = Resources { threads: 1, ..within(u64::MAX) };
    assert!(matches!(store.run(&job, one_thread, monitor), Err(Error::Stopped)));

    let cap = *store.peak.lock().unwrap() + (1 << 20);
    let resumed = store.run(&job, within(cap), &Monitor::default()).unwrap();
    assert!(*store.peak.lock().unwrap() <= cap);
    let whole = local::run(&job, within(u64::MAX), None, &Monitor::default()).unwrap();
    assert_eq!(resumed.layers, whole.layers);
}
