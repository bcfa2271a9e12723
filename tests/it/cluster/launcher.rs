//! `--workers N`.

use std::path::Path;

use nix::sys::signal::Signal;

use super::harness::{EXPECTED, JOB, Process, SMALL_JOB, eventually, files_under};
use crate::cases::run_cases;
use crate::support::{command, run};

#[test]
fn small_cases_match_on_two_workers() {
    run_cases("small-cases.json", "--workers 2");
}

#[test]
fn every_kind_of_report_is_the_local_one() {
    for job in [
        format!("{SMALL_JOB} --by-move --endings"),
        format!("{SMALL_JOB} --csv"),
        "count mathrix --solutions-only --finish a4".to_owned(),
    ] {
        let local = run(&job);
        let cluster = run(&format!("{job} --workers 2"));
        assert_eq!((cluster.code, cluster.out, cluster.err), (Some(0), local.out, local.err));
    }
}

/// The live processes that were started with this as `TMPDIR`.
fn processes(temporary: &Path) -> usize {
    let mark = format!("TMPDIR={}\0", temporary.display());
    let environments = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| std::fs::read(entry.path().join("environ")).ok());
    environments.filter(|bytes| String::from_utf8_lossy(bytes).contains(&mark)).count()
}

#[test]
fn nothing_is_left_after_ctrl_c_or_kill_9() {
    for (signal, code) in [(Signal::SIGINT, Some(130)), (Signal::SIGKILL, None)] {
        let temporary = tempfile::tempdir().unwrap();
        let mut launcher = Process(
            command("count hip --workers 2").env("TMPDIR", temporary.path()).spawn().unwrap(),
        );
        eventually("the workers are busy", || {
            processes(temporary.path()) == 3 && files_under(temporary.path()).len() > 12
        });
        launcher.signal(signal);
        assert_eq!(launcher.exit_code(), code);
        let is_clean = || files_under(temporary.path()).is_empty();
        assert!(signal == Signal::SIGKILL || is_clean(), "the launcher left files behind");
        // Files first: an orphaned worker shows no environment while it turns into `rm`.
        eventually("no file is left", is_clean);
        eventually("no process is left", || processes(temporary.path()) == 0);
    }
}

#[test]
fn a_killed_run_resumes_with_or_without_workers_and_only_for_the_same_job() {
    let store = tempfile::tempdir().unwrap();
    let options = format!("--store {} --json -v", store.path().display());
    let saved_stage = || {
        let checkpoint = std::fs::read_to_string(store.path().join("hiptrix-checkpoint")).ok()?;
        checkpoint.split_once(r#""stage_number":"#)?.1.split_once(',')?.0.parse::<u64>().ok()
    };
    for (workers, stage) in [("--workers 2", 5), ("", 10), ("--workers 1", 15)] {
        let _run = Process(command(&format!("{JOB} {options} {workers}")).spawn().unwrap());
        eventually("the job has moved on", || saved_stage() >= Some(stage));
    }
    run(&format!("{SMALL_JOB} {options} --workers 2")).assert_error(2, "belongs to `count peg");
    let resumed = run(&format!("{JOB} {options}"));
    assert_eq!(resumed.json(0), *EXPECTED);
    assert!(
        !resumed.err.contains("layer 20\"") && !resumed.err.contains("going back"),
        "{resumed:?}"
    );
}
