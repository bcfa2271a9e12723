//! What the cluster asks of the operating system.

use std::fs;
use std::net::TcpStream;
use std::process::{Command, Stdio};

use nix::sys::signal::Signal;

use super::harness::{Cluster, Process, SMALL_JOB, eventually};
use crate::support::{STATE_HOME, binary};

const CONNECTIONS: usize = 60;

/// Starts a coordinator in place of the cluster's own, after `ulimit` with these options.
fn restart_with_limit(cluster: &mut Cluster, options: &str) {
    cluster.stop();
    let script = format!(
        r#"ulimit {options} && exec "$0" coordinator --listen 127.0.0.1:0 --state . 2>>log"#
    );
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).arg(binary()).current_dir(cluster.state.path());
    let mut process = Process(
        shell
            .env("XDG_STATE_HOME", STATE_HOME)
            .env_remove("HIPTRIX_TOKEN")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    cluster.url = process.first_line().unwrap().replace("listening on ", "");
    cluster.coordinator = Some(process);
}

fn crowd(cluster: &Cluster) -> Vec<TcpStream> {
    (0..CONNECTIONS).map(|_| TcpStream::connect(cluster.address()).unwrap()).collect()
}

#[test]
fn a_low_soft_limit_on_files_is_raised() {
    let mut cluster = Cluster::start("");
    restart_with_limit(&mut cluster, "-Sn 40");
    let _crowd = crowd(&cluster);
    let _worker = cluster.worker("");
    assert_eq!(cluster.run(&format!("{SMALL_JOB} --json")).json(0)["solutions"], "128");
    assert!(!cluster.logs().contains("cannot accept"));
}

#[test]
fn at_the_hard_limit_the_coordinator_says_so_and_its_jobs_go_on() {
    let mut cluster = Cluster::start("");
    restart_with_limit(&mut cluster, "-n 48");
    let worker = cluster.worker("");
    eventually("the worker is connected", || cluster.metric("workers") == 1);
    worker.freeze();
    let id = cluster.submit(SMALL_JOB);
    let crowd = crowd(&cluster);
    eventually("it says so", || cluster.logs().contains("limit of 48 files"));
    worker.signal(Signal::SIGCONT);
    eventually("the job goes on", || cluster.logs().contains("stage=5"));
    drop(crowd);
    eventually("it answers again", || cluster.run(&format!("job watch {id}")).code == Some(0));
}

/// The calls by which a command's processes sync and rename files.
fn traced(options: &str) -> Vec<Vec<String>> {
    let directory = tempfile::tempdir().unwrap();
    let mut strace = Command::new("strace");
    strace.args("-ff -y -o trace -e trace=fsync,fdatasync,rename,renameat,renameat2".split(' '));
    strace.arg(binary()).args(SMALL_JOB.split(' ')).args(options.split(' '));
    let ran = strace.current_dir(&directory).env_remove("HIPTRIX_COORDINATOR").output();
    assert!(ran.expect("strace is on the path").status.success());
    let files = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
    let calls = |trace: String| trace.lines().map(str::to_owned).collect();
    files
        .filter(|path| path.is_file())
        .map(|path| calls(fs::read_to_string(path).unwrap()))
        .collect()
}

/// The names of a store's objects are synced with its checkpoint's, as they are in one directory.
#[test]
#[ignore = "needs strace"]
fn objects_and_checkpoints_are_synced_unless_the_store_is_temporary() {
    let is_rename = |call: &String| call.starts_with("rename");
    let is_sync = |call: &String| call.contains("sync(");
    let mut files = 0;
    for thread in traced("--workers 1 --store lasting") {
        for index in (0..thread.len()).filter(|&index| is_rename(&thread[index])) {
            let draft = thread[index].split('"').nth(1).unwrap();
            let (folder, name) = draft.rsplit_once('/').unwrap();
            let syncs = |call: &String, path| is_sync(call) && call.contains(&format!("{path}>"));
            assert!(syncs(&thread[index - 1], name), "{thread:?}");
            assert!(name.contains('#') || syncs(&thread[index + 1], folder), "{thread:?}");
            files += 1;
        }
    }
    assert!(files > 20);
    let temporary = traced("--workers 1").concat();
    assert!(temporary.iter().any(is_rename) && !temporary.iter().any(is_sync));
}
