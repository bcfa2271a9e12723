//! What a machine's other users can see and do.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use nix::sys::signal::Signal;
use serde_json::json;

use super::harness::{Cluster, Process, SMALL_JOB, eventually, files_under};
use crate::support::{Ran, command, copy_directory, data, run};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

/// Runs a command as another user would: with a state home of their own.
fn as_a_stranger(cluster: &Cluster, arguments: &str) -> Ran {
    let home = tempfile::tempdir().unwrap();
    cluster.command(arguments).env("XDG_STATE_HOME", home.path()).output().unwrap().into()
}

#[test]
fn with_no_token_given_only_the_same_user_gets_in() {
    let cluster = Cluster::start("");
    let _worker = cluster.worker("");
    let id = cluster.submit(SMALL_JOB);
    let by_name = cluster.url.replace("127.0.0.1", "localhost");
    cluster.run(&format!("job watch {id} --json --coordinator {by_name}")).json(0);
    for arguments in [format!("job result {id}"), format!("job delete {id}"), "worker".to_owned()] {
        as_a_stranger(&cluster, &arguments).assert_error(2, "the token is missing or wrong");
    }
    assert!(cluster.get_metrics_with("").starts_with("HTTP/1.1 401"));
    let file = cluster.state.path().join("hiptrix-token");
    as_a_stranger(&cluster, &format!("job result {id} --json --token-file {}", file.display()))
        .json(0);
}

#[test]
fn without_xdg_state_home_the_token_is_kept_under_the_home() {
    let home = tempfile::tempdir().unwrap();
    let mut start = command("coordinator --listen 127.0.0.1:0 --state state");
    start.current_dir(&home).env_remove("XDG_STATE_HOME").env("HOME", home.path());
    let mut coordinator = Process(start.spawn().unwrap());
    assert!(coordinator.first_line().is_some());
    assert_eq!(files_under(&home.path().join(".local/state/hiptrix/tokens")).len(), 1);
}

#[test]
fn a_worker_finds_the_new_token_of_a_restarted_coordinator() {
    let mut cluster = Cluster::start("");
    let _worker = cluster.worker("");
    eventually("it is ready", || cluster.logs().contains("ready for work"));
    let old_token = cluster.token();
    cluster.restart();
    assert_ne!(cluster.token(), old_token);
    assert_eq!(cluster.run(&format!("{SMALL_JOB} --json")).json(0)["solutions"], "128");
}

/// The port's next owner is a coordinator that would admit the token, and so shows whether it is sent.
#[test]
fn a_found_token_is_sent_neither_to_another_address_nor_to_the_ports_next_owner() {
    let mut cluster = Cluster::start("");
    let token = format!("--token {}", cluster.token());
    Cluster::start(&token).run("job list").assert_error(2, "the token is missing");
    cluster.options = token;
    cluster.restart();
    cluster.run("job list").assert_error(2, "the token is missing");
}

#[test]
fn a_coordinators_state_is_private_even_if_an_earlier_release_left_it_readable() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, shared] = ["old", "new", "shared"].map(|name| folder.path().join(name));
    copy_directory(&data("ledger-v1"), &old);
    fs::set_permissions(&old, Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(old.join("ledger.sqlite"), Permissions::from_mode(0o644)).unwrap();
    let start = |state: &Path, options: &str| {
        let line =
            format!("coordinator --listen 127.0.0.1:0 --state {} {options}", state.display());
        let mut coordinator = Process(command(&line).spawn().unwrap());
        assert!(coordinator.first_line().is_some());
        coordinator
    };
    for state in [&old, &new] {
        let _coordinator = start(state, "");
        let entries = fs::read_dir(state).unwrap().map(|entry| entry.unwrap().path());
        for path in entries.chain([state.clone()]) {
            assert_eq!(mode(&path) & 0o077, 0, "{path:?}");
        }
    }
    let _coordinator = start(&new, &format!("--store {}", shared.display()));
    let own_folder = fs::read_dir(&shared).unwrap().next().unwrap().unwrap().path();
    assert!([0o700, 0o770].contains(&mode(&own_folder)), "only those who may write may read");
}

#[test]
fn a_state_directory_with_other_uses_keeps_its_mode() {
    let state = tempfile::tempdir().unwrap();
    fs::set_permissions(&state, Permissions::from_mode(0o755)).unwrap();
    fs::write(state.path().join("index.html"), "").unwrap();
    let cluster = Cluster::start_with(state, "", Vec::new());
    let state = cluster.state.path();
    assert_eq!((mode(state), mode(&state.join("ledger.sqlite"))), (0o755, 0o600));
}

#[test]
fn the_store_of_a_run_is_private() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("store");
    run(&format!("{SMALL_JOB} --json --workers 1 --store {}", store.display())).json(0);
    assert_eq!(mode(&store), 0o700);
    assert!(files_under(&store).iter().all(|file| mode(file) == 0o600));
}

fn publish(folder: &Path) -> String {
    let archive = folder.join("archive.sqlite");
    format!("publish --archive {} --from 2027-01-04 --days 1 --pattern easy", archive.display())
}

#[test]
fn publish_and_veto_ignore_a_coordinator_that_only_the_environment_names() {
    let mut cluster = Cluster::start("");
    cluster.stop();
    let folder = tempfile::tempdir().unwrap();
    cluster.run(&format!("{} --json", publish(folder.path()))).json(0);
    let archive = folder.path().join("archive.sqlite");
    cluster
        .run(&format!("veto hip --date 2027-01-04 --json --archive {}", archive.display()))
        .json(0);
}

#[test]
fn publish_leaves_no_trace_of_its_puzzles_on_a_coordinator() {
    let cluster = Cluster::start("");
    let _worker = cluster.worker("");
    let folder = tempfile::tempdir().unwrap();
    let line = format!("{} --json --coordinator {}", publish(folder.path()), cluster.url);
    let published = cluster.run(&line).json(0);
    assert!(cluster.attempts("committed") > 0);
    assert_eq!(cluster.run("job list --json").json(0)["jobs"], json!([]));
    eventually("the store is empty", || cluster.objects().is_empty());
    let ids = [0, 1].map(|index| published["puzzles"][index]["id"].as_str().unwrap());
    for file in files_under(cluster.state.path()) {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        assert!(!ids.iter().chain([&"\"seed\""]).any(|secret| text.contains(secret)), "{file:?}");
    }
}

#[test]
fn publish_deletes_its_job_when_it_is_interrupted_or_the_job_fails_and_after_a_kill() {
    let cluster = Cluster::start("");
    let folder = tempfile::tempdir().unwrap();
    let line = format!("{} --coordinator {}", publish(folder.path()), cluster.url);
    let jobs = || cluster.run("job list --json").json(0)["jobs"].as_array().unwrap().clone();
    let start = |jobs_then| {
        let publisher = Process(cluster.command(&line).spawn().unwrap());
        eventually("its job is submitted", || jobs().len() == jobs_then);
        publisher
    };
    drop(start(1));
    let mut interrupted = start(2);
    interrupted.signal(Signal::SIGINT);
    assert_eq!((interrupted.exit_code(), jobs().len()), (Some(130), 0));
    let mut failed = start(1);
    cluster.run(&format!("job cancel {}", jobs()[0]["id"].as_str().unwrap()));
    assert_eq!((failed.exit_code(), jobs().len()), (Some(3), 0));
}
