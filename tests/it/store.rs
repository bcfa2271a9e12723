//! `--store`: resuming, and refusing what is not this job's or not whole.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{Ran, assert_includes, binary, copy_directory, data, run};

/// The job of the fixture.
const JOB: &str = "count hip xxxxx/x..x./...../xxxx./....x --winning --endings";

/// The two ways of running a job on a store.
const WAYS: [&str; 2] = ["", "--workers 1"];

fn copy_of(fixtures: &[&str]) -> TempDir {
    let store = tempdir().unwrap();
    fixtures.iter().for_each(|name| copy_directory(&data(name), store.path()));
    store
}

fn fixture() -> TempDir {
    copy_of(&["store-v1"])
}

fn resume(store: &Path, options: &str) -> Ran {
    run(&format!("{JOB} --store {} {options}", store.display()))
}

fn files(store: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(store).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[track_caller]
fn assert_exact(ran: &Ran) {
    let expected =
        json!({ "positions": "25958", "games": "306563", "solutions": "45227", "winning": "5017" });
    assert_includes(&ran.json(0), &expected, "");
}

#[test]
fn a_stored_mathrix_count_resumes_in_the_way_that_it_began() {
    for (fixture, deal, stage, positions, games) in [
        ("mathrix-store-v1", "1014/0432/2252", "layer 6", "4079", "3743570"),
        ("dense-store-v2", "53553/15351/50305/03050 --rules sums", "subsets, 2/2", "522", "6144"),
    ] {
        let store = copy_of(&[fixture]);
        let job = format!("count mathrix {deal} --winning --json");
        let ran = run(&format!("{job} -v --store {}", store.path().display()));
        assert!(ran.err.contains("resuming") && ran.err.contains(stage), "{ran:?}");
        assert_includes(&ran.json(0), &json!({ "positions": positions, "games": games }), "");
        assert_eq!(ran.json(0), run(&job).json(0));
    }
}

/// Resumes a fixture in both ways, and gives the result, which must be that of a fresh run. The job must
/// go on with the stage `next`, and must not repeat the stage `done`.
#[track_caller]
fn resumed_at(fixture: &str, job: &str, done: &str, next: &str) -> Value {
    let has_stage = |ran: &Ran, label: &str| ran.err.contains(&format!("{label:?}"));
    let fresh = run(&format!("{job} --json"));
    for way in WAYS {
        let store = copy_of(&[fixture]);
        let ran = run(&format!("{job} --json -v --store {} {way}", store.path().display()));
        assert!(ran.err.contains("resuming") && !ran.err.contains("going back"), "{ran:?}");
        assert!(has_stage(&ran, next) && !has_stage(&ran, done), "{ran:?}");
        assert_eq!(ran.json(0), fresh.json(0));
    }
    fresh.json(0)
}

#[test]
fn a_stored_meeting_in_the_middle_resumes_before_and_after_its_sweeps_meet() {
    let job = "count peg xxxx/xxxx/xxxx/x.xx --finish c1 --solutions-only";
    for (fixture, done, next) in [
        ("meeting-store-v1", "layer 11", "layer 11 back"),
        ("middle-store-v1", "middle, 1/2", "middle, 2/2"),
    ] {
        assert_eq!(resumed_at(fixture, job, done, next)["solutions"], "102998");
    }
}

#[test]
fn a_stored_search_resumes_in_each_of_its_parts() {
    let job = "find hip --board 4x4 --pieces 8 --solutions 2 --limit 3";
    assert_eq!(resumed_at("find-solving-store-v1", job, "layer 6", "layer 7")["matches"], "40");

    let job = "find hip --board 4x5 --pieces 9 --square-free --limit 3";
    assert_eq!(resumed_at("find-listing-store-v1", job, "search", "solutions")["matches"], "17687");

    let job = "find hip --board 5x5 --pieces 15 --limit 1";
    let found = resumed_at("find-counting-store-v1", job, "match 1, layer 14", "match 1, layer 13");
    assert_eq!(found["positions"][0]["solutions"], "240623362");
}

/// `ran` must have logged its stages.
#[track_caller]
fn assert_kept_its_progress(ran: &Ran) {
    let repeats = ["\"start\"", "\"layer 11\"", "going back"];
    assert!(!repeats.iter().any(|words| ran.err.contains(words)), "{ran:?}");
}

#[test]
fn an_unfinished_store_of_each_format_resumes_with_or_without_workers() {
    let expected = run(&format!("{JOB} --json")).json(0);
    for name in ["store-v1", "workers-store-v2", "store-v3", "runs-v2"] {
        for [way, other_way] in [WAYS, [WAYS[1], WAYS[0]]] {
            let store = copy_of(&[name]);
            let ran = resume(store.path(), &format!("--json -v {way}"));
            assert_kept_its_progress(&ran);
            assert!(ran.json(0) == expected && ran.err.contains("resuming"), "{ran:?}");
            let again = resume(store.path(), &format!("--json -v {other_way}"));
            assert!(again.json(0) == expected && !again.err.contains("layer"), "{again:?}");
        }
    }
}

#[test]
fn a_finished_store_keeps_only_what_its_result_needs() {
    for way in WAYS {
        let store = fixture();
        assert_exact(&resume(store.path(), &format!("--json {way}")));
        // The checkpoint, the lock, and the endings.
        assert_eq!(files(store.path()).len(), 3);
    }
}

#[test]
fn finished_stores_of_earlier_releases_give_their_result_at_once() {
    for way in WAYS {
        for dropped in [&[][..], &["ledger.sqlite"], &["hiptrix-checkpoint", "s10t0-0.hiptrix"]] {
            let store = copy_of(&["finished-stores-v2"]);
            dropped.iter().for_each(|name| fs::remove_file(store.path().join(name)).unwrap());
            let ran = resume(store.path(), &format!("--json -v {way}"));
            assert_exact(&ran);
            assert!(!ran.err.contains("layer"), "{ran:?}");
        }
    }
}

/// Earlier releases refused such a store both with `--workers` and without.
#[test]
fn a_store_with_a_ledger_and_a_checkpoint_opens_for_each_of_its_jobs() {
    for way in WAYS {
        let store = copy_of(&["ledger-v1", "store-v1"]);
        for (job, solutions) in [
            ("count hip x.x./xxx./x..x/...x", "128"),
            ("count hip xxxxx/x..x./...../xxxx./....x", "45227"),
            (JOB, "45227"),
        ] {
            let ran = run(&format!("{job} --json -v --store {} {way}", store.path().display()));
            assert_eq!(ran.json(0)["solutions"], solutions);
            assert_kept_its_progress(&ran);
        }
    }
    let store = copy_of(&["workers-store-v2", "store-v1"]);
    let ran = resume(store.path(), "--json -v");
    assert_exact(&ran);
    assert!(!ran.err.contains("\"layer 6\""), "the checkpoint was further on: {ran:?}");
}

#[test]
fn an_earlier_ledger_of_another_job_is_refused() {
    let store = copy_of(&["workers-store-v2"]);
    run(&format!("count peg xx. --store {}", store.path().display()))
        .assert_error(2, "belongs to `count hip xxxxx/");
}

#[test]
fn an_earlier_ledger_serves_the_same_job_under_another_spec() {
    let store = copy_of(&["workers-store-v2"]);
    let ran = resume(store.path(), "--by-move --json -v");
    assert_exact(&ran);
    assert_kept_its_progress(&ran);
}

#[test]
fn a_half_written_checkpoint_is_ignored() {
    let store = fixture();
    fs::write(store.path().join("hiptrix-checkpoint.new"), "hiptrix store 1 00").unwrap();
    assert_exact(&resume(store.path(), "--json"));
}

#[test]
fn the_users_own_files_are_left_alone() {
    let store = fixture();
    fs::write(store.path().join("notes.hiptrix"), "mine").unwrap();
    assert_exact(&resume(store.path(), "--json"));
    assert_eq!(fs::read(store.path().join("notes.hiptrix")).unwrap(), b"mine");
}

#[test]
fn another_jobs_store_is_refused_and_left_untouched() {
    let store = fixture();
    let before = files(store.path());
    for job in [
        format!("{JOB} --goal 4"),
        JOB.replace("hip", "peg"),
        JOB.replace("....x", "...x."),
        JOB.replace("--winning", ""),
    ] {
        run(&format!("{job} --store {}", store.path().display()))
            .assert_error(2, "belongs to `count hip xxxxx/");
    }
    assert!(files(store.path()) == before);
}

#[test]
fn a_newer_format_is_refused_and_left_untouched() {
    let store = fixture();
    fs::write(store.path().join("hiptrix-checkpoint"), "hiptrix store 99 whatever\n…").unwrap();
    let before = files(store.path());
    resume(store.path(), "").assert_error(2, "has format 99");
    assert!(files(store.path()) == before);
}

#[test]
fn a_store_in_use_is_refused() {
    let store = fixture();
    let lock = fs::File::create(store.path().join("hiptrix-lock")).unwrap();
    lock.lock().unwrap();
    WAYS.iter().for_each(|way| resume(store.path(), way).assert_error(2, "in use"));
}

#[test]
fn damaged_data_is_made_again_and_a_damaged_checkpoint_is_reported() {
    let damages: [fn(&Path, Vec<u8>); 4] = [
        |path, bytes| fs::write(path, &bytes[..bytes.len() - 9]).unwrap(),
        |path, bytes| fs::write(path, vec![0; bytes.len()]).unwrap(),
        |path, bytes| {
            fs::write(path, [&bytes[..40], &[bytes[40] ^ 1], &bytes[41..]].concat()).unwrap()
        },
        |path, _| fs::remove_file(path).unwrap(),
    ];
    for damage in damages {
        let store = fixture();
        let path = store.path().join("s26t0-1.hiptrix");
        damage(&path, fs::read(&path).unwrap());
        let ran = resume(store.path(), "--json");
        assert_exact(&ran);
        assert!(ran.err.contains("s26t0-1 is damaged"), "{ran:?}");
    }
    for damage in &damages[..3] {
        let store = fixture();
        let path = store.path().join("hiptrix-checkpoint");
        damage(&path, fs::read(&path).unwrap());
        resume(store.path(), "").assert_error(3, "hiptrix-checkpoint is damaged");
    }
}

#[test]
fn only_the_stage_whose_output_is_lost_is_repeated() {
    for way in WAYS {
        let store = copy_of(&["store-v3"]);
        fs::remove_file(store.path().join("s7t0a1122194080-1.hiptrix")).unwrap();
        let ran = resume(store.path(), &format!("--json -v {way}"));
        assert_exact(&ran);
        assert!(ran.err.contains("going back") && !ran.err.contains("\"layer 11\""), "{ran:?}");
    }
}

/// In earlier releases, a second run on S3 deleted layers that the checkpoint names.
#[test]
fn a_census_whose_early_layers_are_lost_begins_again() {
    let census = "census hip --board 4x5 --json";
    for way in WAYS {
        let store = copy_of(&["census-store-v1"]);
        fs::remove_file(store.path().join("s1t0-0.hiptrix")).unwrap();
        let ran = run(&format!("{census} --store {} {way}", store.path().display()));
        assert!(ran.json(0) == run(census).json(0) && ran.err.contains("going back"), "{ran:?}");
    }
}

/// Runs `script` with a small private file system on `$DISK`, and the binary as `$HIPTRIX`.
fn on_small_disk(script: &str) -> Ran {
    let disk = tempdir().unwrap();
    let script = format!("mount -t tmpfs -o size=64k tmpfs $DISK && {script}");
    let mut shell = Command::new("unshare");
    shell.args(["--map-root-user", "--mount", "sh", "-c", &script]);
    shell.env("DISK", disk.path()).env("HIPTRIX", binary()).output().unwrap().into()
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_count_stops_before_its_disk_is_full_and_the_store_still_resumes() {
    let count = format!("$HIPTRIX {JOB} --no-estimate --store $DISK/store");
    let ran = on_small_disk(&format!(
        "{{ {count}; test $? = 3; }} && mount -o remount,size=8m $DISK && {count} --json"
    ));
    assert!(
        ran.err.contains("of disk, and may use only") && ran.err.contains("resuming"),
        "{ran:?}"
    );
    assert_exact(&ran);
}

#[test]
#[ignore = "needs a mount namespace"]
fn so_do_workers_and_the_store_still_resumes() {
    let count = "$HIPTRIX count peg --finish d4 --solutions-only --no-estimate --workers 2 --store $DISK/store --csv";
    let resize = |size| format!("mount -o remount,size={size} $DISK");
    let ran = on_small_disk(&format!(
        "{} && {{ {count}; test $? = 3; }} && {} && {count}",
        resize("8m"),
        resize("4g")
    ));
    assert!(
        ran.err.contains("of disk, and may use only") && ran.err.contains("resuming"),
        "{ran:?}"
    );
    assert_eq!(ran.out, "solutions\n40861647040079968\n");
}

/// A census cannot trade time for room, so it does meet the end of the disk.
#[test]
#[ignore = "needs a mount namespace"]
fn a_full_disk_is_a_clear_error_and_the_store_still_resumes() {
    let census = "census hip --board 4x6 --json";
    for way in WAYS {
        let stored = format!("$HIPTRIX {census} --no-estimate --store $DISK/store {way}");
        let ran = on_small_disk(&format!(
            "{{ {stored} >&2; test $? = 3; }} && mount -o remount,size=64m $DISK && {stored}"
        ));
        assert!(ran.err.contains("No space left") && ran.err.contains("resuming"), "{ran:?}");
        assert_eq!(ran.json(0), run(census).json(0));
    }
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_full_temporary_disk_is_a_clear_error() {
    on_small_disk("TMPDIR=$DISK $HIPTRIX count hip --no-estimate --memory 32MiB")
        .assert_error(3, "point TMPDIR or --store at a larger disk");
}

#[test]
fn a_store_resumes_with_any_kernel_that_the_processor_has() {
    for kernel in hiptrix_core::Kernel::available() {
        assert_exact(&resume(fixture().path(), &format!("--json --kernel {}", kernel.name())));
    }
    resume(fixture().path(), "--kernel mmx").assert_error(2, "this processor can run portable");
}
