//! Two runs on one S3 store.

use std::io::Read;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use nix::sys::signal::Signal;

use super::harness::{Process, SMALL_JOB, eventually};
use super::proxy::{self, Treatment};
use super::seaweed::S3;
use crate::support::{Ran, command, run};

fn count(s3: &S3, options: &str) -> Command {
    let mut command = command(&format!("{SMALL_JOB} --json --store s3://test/count {options}"));
    command.envs(s3.environment());
    command
}

/// A run that is held up as a stage writes its output. Its lease is still renewed.
struct HeldRun {
    process: Process,
    is_held: Arc<AtomicBool>,
}

impl HeldRun {
    fn at_stage(stage: u32, s3: &S3, mut count: Command) -> Self {
        let [has_arrived, is_held] = [false, true].map(|flag| Arc::new(AtomicBool::new(flag)));
        let (arrives, holds) = (has_arrived.clone(), is_held.clone());
        let proxy = proxy::start(s3.port(), move |request| {
            if request.starts_with(&format!("PUT /test/count/s{stage}t")) {
                arrives.store(true, SeqCst);
                eventually("the run may go on", || !holds.load(SeqCst));
            }
            Treatment::Pass
        });
        let process = Process(count.env("AWS_ENDPOINT", proxy).spawn().unwrap());
        eventually("the run reaches the stage", || has_arrived.load(SeqCst));
        Self { process, is_held }
    }

    fn let_go(mut self) -> Ran {
        self.is_held.store(false, SeqCst);
        self.process.signal(Signal::SIGCONT);
        let code = self.process.exit_code();
        let [mut out, mut err] = [String::new(), String::new()];
        self.process.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        self.process.0.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        Ran { code, out, err }
    }
}

#[track_caller]
fn assert_exact_with_nothing_lost(ran: &Ran) {
    assert_eq!(ran.json(0), run(&format!("{SMALL_JOB} --json")).json(0));
    assert!(!ran.err.contains("going back"), "{ran:?}");
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_second_run_is_refused_and_the_first_finishes_and_frees_the_store() {
    let s3 = S3::start();
    let first = HeldRun::at_stage(3, &s3, count(&s3, ""));
    Ran::from(count(&s3, "--workers 1").output().unwrap()).assert_error(2, "is in use");
    assert_exact_with_nothing_lost(&first.let_go());
    let third = Ran::from(count(&s3, "").output().unwrap());
    assert_exact_with_nothing_lost(&third);
    assert!(!third.err.contains("waiting"), "{third:?}");
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_silent_run_is_taken_over_and_can_then_neither_commit_nor_delete() {
    let s3 = S3::start();
    let with_short_lease = |options| {
        let mut count = count(&s3, options);
        count.env("HIPTRIX_S3_TIMEOUT", "1");
        count
    };
    let first = HeldRun::at_stage(2, &s3, with_short_lease(""));
    first.process.freeze();
    let second = HeldRun::at_stage(5, &s3, with_short_lease("--workers 1"));
    second.process.freeze();
    let third = HeldRun::at_stage(8, &s3, count(&s3, ""));
    for ousted in [first, second] {
        ousted.let_go().assert_error(3, "another run has taken over");
    }
    let third = third.let_go();
    assert_exact_with_nothing_lost(&third);
    assert!(third.err.contains("resuming"), "{third:?}");
}
