//! S3 that is set up wrongly, stalls, or lacks a feature.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use nix::sys::signal::Signal;

use super::harness::{Cluster, SMALL_JOB, eventually};
use super::proxy::{self, Treatment};
use super::seaweed::S3;
use crate::support::{Ran, command};

/// No request times out within a test.
const ENDLESS: (&str, &str) = ("HIPTRIX_S3_TIMEOUT", "3600");

fn cluster_behind(
    s3: &S3,
    variables: &[(&'static str, &str)],
    treat: impl Fn(&str) -> Treatment + Send + Sync + 'static,
) -> Cluster {
    let mut environment = s3.environment();
    environment.push(("AWS_ENDPOINT", proxy::start(s3.port(), treat)));
    environment.extend(variables.iter().map(|&(name, value)| (name, value.to_owned())));
    Cluster::start_with(
        tempfile::tempdir().unwrap(),
        "--store s3://test/cluster --lease 600",
        environment,
    )
}

#[test]
fn unsound_settings_are_named_before_any_request() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let endpoint = format!("http://{address}");
    for (bucket, name, value, cause) in [
        ("test", "AWS_ENDPOINT", "", "AWS_ENDPOINT is not of the form"),
        ("test", "AWS_ENDPOINT", &address, "AWS_ENDPOINT is not of the form"),
        ("test", "AWS_ENDPOINT_URL_S3", "localhost:1", "AWS_ENDPOINT_URL_S3 is not of the form"),
        ("test", "AWS_ACCESS_KEY_ID", "two\nlines", "AWS_ACCESS_KEY_ID holds a line break"),
        ("test", "AWS_SESSION_TOKEN", "two\nlines", "AWS_SESSION_TOKEN holds a line break"),
        ("test", "AWS_REGION", "US East", "AWS_REGION is not the name of a region"),
        ("test", "HIPTRIX_S3_TIMEOUT", "soon", "HIPTRIX_S3_TIMEOUT is not a number"),
        ("my bucket", "AWS_REGION", "us-east-1", "has a bucket whose name"),
    ] {
        let mut count = command(SMALL_JOB);
        count.args(["--store", &format!("s3://{bucket}/count")]);
        count.envs([
            ("AWS_ACCESS_KEY_ID", "test"),
            ("AWS_SECRET_ACCESS_KEY", "test"),
            ("AWS_ENDPOINT", &endpoint),
        ]);
        let ran = Ran::from(count.env(name, value).output().unwrap());
        ran.assert_error(2, cause);
        assert!(!ran.err.contains("two"), "a secret was repeated");
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
#[ignore = "needs SeaweedFS"]
fn keys_may_end_in_a_newline_and_the_endpoint_may_be_for_s3_alone() {
    let s3 = S3::start();
    let mut count = command(&format!("{SMALL_JOB} --store s3://test/count --json"));
    for (name, value) in s3.environment() {
        count.env(name.replace("ENDPOINT", "ENDPOINT_URL_S3"), value + "\n");
    }
    assert_eq!(Ran::from(count.output().unwrap()).json(0)["solutions"], "128");
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_stalled_request_of_any_kind_is_tried_again() {
    let s3 = S3::start();
    let stalled = Arc::new(Mutex::new(HashSet::new()));
    let kinds = stalled.clone();
    let cluster = cluster_behind(&s3, &[("HIPTRIX_S3_TIMEOUT", "2")], move |request| {
        let method = request.split(' ').next().unwrap().to_owned();
        let is_first = kinds.lock().unwrap().insert((method, request.contains('?')));
        if is_first { Treatment::Stall } else { Treatment::Pass }
    });
    let _worker = cluster.worker("");
    assert_eq!(cluster.run(&format!("{SMALL_JOB} --json")).json(0)["solutions"], "128");
    // A download, an upload, a listing and a deletion.
    assert!(stalled.lock().unwrap().len() >= 4);
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_stalled_plan_or_deletion_holds_up_no_other_job() {
    let s3 = S3::start();
    let has_stalled = Arc::new(Mutex::new(false));
    let stall = has_stalled.clone();
    let cluster = cluster_behind(&s3, &[ENDLESS], move |request| {
        let is_first_plan =
            request.contains("s1plan") && !std::mem::replace(&mut *stall.lock().unwrap(), true);
        if is_first_plan || request.contains("list-type") {
            Treatment::Stall
        } else {
            Treatment::Pass
        }
    });
    let stuck = cluster.submit(SMALL_JOB);
    eventually("its plan is on its way", || *has_stalled.lock().unwrap());
    let _worker = cluster.worker("");
    assert_eq!(cluster.run(&format!("{SMALL_JOB} --json")).json(0)["solutions"], "128");
    assert_eq!(cluster.status(&stuck)["state"], "queued");
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_second_signal_ends_a_worker_that_is_stuck_in_the_store() {
    let s3 = S3::start();
    let is_read = |request: &str| request.starts_with("GET") && request.contains("plan");
    let cluster = cluster_behind(&s3, &[ENDLESS], move |request| {
        if is_read(request) { Treatment::Stall } else { Treatment::Pass }
    });
    cluster.submit(SMALL_JOB);
    let mut worker = cluster.worker("");
    eventually("it has the task", || cluster.logs().contains("task begins"));
    worker.signal(Signal::SIGTERM);
    eventually("it drains", || cluster.logs().contains("draining"));
    worker.signal(Signal::SIGTERM);
    assert_eq!(worker.exit_code(), Some(0));
    eventually("the task is handed back", || cluster.attempts("released") == 1);
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_provider_without_bulk_delete_gets_advice_that_works() {
    let s3 = S3::start();
    let lacking = |request: &str| {
        if request.contains("?delete") { Treatment::NotImplemented } else { Treatment::Pass }
    };
    let cluster = cluster_behind(&s3, &[], lacking);
    let refused = cluster.run("worker");
    refused.assert_error(2, "set AWS_DISABLE_BULK_DELETE=true");
    assert!(!refused.err.contains("share the store"));
    eventually("the failures are counted", || {
        cluster.metric("store_failures_total{by=\"worker\"}") > 0
    });

    let cluster = cluster_behind(&s3, &[("AWS_DISABLE_BULK_DELETE", "true")], lacking);
    let _worker = cluster.worker("");
    assert_eq!(cluster.run(&format!("{SMALL_JOB} --json")).json(0)["solutions"], "128");
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_coordinator_that_stops_deletes_a_cancelled_jobs_data_or_says_that_it_could_not() {
    let s3 = S3::start();
    let is_refusing = Arc::new(Mutex::new(true));
    let refuses = is_refusing.clone();
    let mut cluster = cluster_behind(&s3, &[], move |request| {
        if request.contains("?delete") && *refuses.lock().unwrap() {
            Treatment::NotImplemented
        } else {
            Treatment::Pass
        }
    });
    let cancel_and_stop = |cluster: &mut Cluster| {
        let id = cluster.submit(SMALL_JOB);
        eventually("it is planned", || cluster.status(&id)["stages"][0].is_object());
        let folder = format!("cluster/{}/{id}", s3.names_in("cluster")[0]);
        (0..1000).for_each(|object| s3.put(&format!("{folder}/s1t{object}a1")));
        cluster.run(&format!("job cancel {id} --json")).json(0);
        cluster.stop();
        folder
    };
    let refused = cancel_and_stop(&mut cluster);
    assert!(cluster.logs().contains("until the next start") && !s3.names_in(&refused).is_empty());
    *is_refusing.lock().unwrap() = false;
    cluster.restart();
    let deleted = cancel_and_stop(&mut cluster);
    assert!(s3.names_in(&refused).is_empty() && s3.names_in(&deleted).is_empty());
}
