//! Jobs, safety and sight, as an operator meets them.

use serde_json::{Value, json};
use tonic_health::pb::health_client::HealthClient;

use super::harness::{Cluster, JOB, SMALL_JOB, eventually};
use crate::support::{assert_includes, copy_directory, data, run};

#[test]
fn a_job_is_submitted_listed_watched_and_read() {
    let mut cluster = Cluster::start("");
    let id = cluster.submit(&format!("{SMALL_JOB} --idempotency-key k"));
    assert_eq!(cluster.submit(&format!("{SMALL_JOB} --idempotency-key k")), id);
    cluster.run("job submit count hip --idempotency-key k").assert_error(2, "different job");
    assert_includes(
        &cluster.run("job list --json").json(0),
        &json!({ "jobs": [{ "id": id, "state": "queued", "job": SMALL_JOB }] }),
        "",
    );
    cluster.run(&format!("job result {id}")).assert_error(2, "is queued");
    cluster.run("job status nonsense").assert_error(2, "there is no job");

    let _worker = cluster.worker("");
    assert_eq!(cluster.run(&format!("job watch {id} --json")).json(0)["state"], "done");
    assert_eq!(cluster.run(&format!("job result {id}")).out, run(SMALL_JOB).out);
    assert_eq!((cluster.metric("jobs{state=\"done\"}"), cluster.metric("workers")), (1, 1));
    assert!(cluster.metric("written_bytes_total") > 0);

    cluster.stop();
    cluster.run("job list").assert_error(3, "cannot reach the coordinator");
}

#[test]
fn a_cancelled_jobs_data_is_deleted_and_other_jobs_go_on() {
    let cluster = Cluster::start("");
    let long = cluster.submit("count hip");
    let short = cluster.submit(JOB);
    let _worker = cluster.worker("");
    eventually("both run", || {
        [&long, &short].iter().all(|id| cluster.status(id)["stages"][5].is_object())
    });
    assert_eq!(cluster.run(&format!("job cancel {long} --json")).json(0)["state"], "cancelled");
    cluster.run(&format!("job watch {long}")).assert_error(3, "cancelled");
    cluster.assert_exact(&short);
}

#[test]
fn a_ledger_of_each_format_resumes() {
    for fixture in ["ledger-v1", "ledger-v2"] {
        let state = tempfile::tempdir().unwrap();
        copy_directory(&data(fixture), state.path());
        let mut cluster = Cluster::start_with(state, "--lease 1", Vec::new());
        // What a migration has written must open too.
        cluster.restart();
        let jobs = cluster.run("job list --json").json(0);
        assert_includes(
            &jobs,
            &json!({ "jobs": [{ "state": "running" }, { "state": "done" }] }),
            "",
        );
        let _worker = cluster.worker("");
        for (job, solutions) in jobs["jobs"].as_array().unwrap().iter().zip(["45227", "128"]) {
            let id = job["id"].as_str().unwrap();
            if job["paused"] == true {
                assert_eq!(cluster.run(&format!("job resume {id} --json")).json(0)["priority"], 3);
            }
            cluster.run(&format!("job watch {id} --json")).json(0);
            assert_eq!(
                cluster.run(&format!("job result {id} --json")).json(0)["solutions"],
                solutions
            );
        }
        assert!(!["going back", "damaged"].iter().any(|words| cluster.logs().contains(words)));
    }
}

#[test]
fn unsafe_or_senseless_settings_are_refused() {
    let cluster = Cluster::start("--max-stage-size 100MiB");
    let state = format!("--state {}", cluster.state.path().display());
    for (arguments, cause) in [
        (format!("coordinator {state} --listen 127.0.0.1:0"), "is in use by another process"),
        (format!("coordinator {state} --listen 0.0.0.0:0"), "needs a token: set HIPTRIX"),
        (format!("coordinator {state} --listen 0.0.0.0:0 --insecure-no-tls"), "needs a token"),
        (format!("coordinator {state} --listen 0.0.0.0:0 --token t"), "needs TLS: give --tls-cert"),
        (format!("{SMALL_JOB} --store elsewhere"), "--store cannot be used with a coordinator"),
        ("job submit count peg french".to_owned(), "the store has room for"),
        ("job list --coordinator localhost:1".to_owned(), "must be http://HOST:PORT"),
    ] {
        cluster.run(&arguments).assert_error(2, cause);
    }
}

#[test]
fn a_spec_cannot_name_a_path() {
    use hiptrix_exec::Catalog;
    for (name, value) in [("store", "/tmp"), ("file", "/etc/passwd"), ("position", "/etc/passwd")] {
        let parameters = [("game", "hip"), (name, value)]
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .into();
        assert!(
            hiptrix_jobs::Jobs::for_coordinator()
                .open(&hiptrix_exec::Spec { kind: "count".into(), parameters })
                .is_err()
        );
    }
}

#[test]
fn a_worker_that_cannot_see_the_store_says_so_and_takes_no_work() {
    let cluster = Cluster::start("");
    let elsewhere = tempfile::tempdir().unwrap();
    let id = cluster.submit(SMALL_JOB);
    for store in [elsewhere.path().to_owned(), elsewhere.path().join("missing")] {
        let ran = cluster.run(&format!("worker --store {}", store.display()));
        ran.assert_error(3, "cannot use the coordinator's store");
        ran.assert_error(3, "marker: share the store, or say where it is with --store");
    }
    assert_eq!(cluster.status(&id)["state"], "queued");
}

#[test]
fn tls_and_a_token_work_and_the_token_is_never_logged() {
    const TOKEN: &str = "swordfish-5f3a";
    let state = tempfile::tempdir().unwrap();
    let certificate = state.path().join("cert.pem");
    let key = state.path().join("key.pem");
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    std::fs::write(&certificate, identity.cert.pem()).unwrap();
    std::fs::write(&key, identity.signing_key.serialize_pem()).unwrap();
    let options =
        format!("--tls-cert {} --tls-key {} --log-json", certificate.display(), key.display());
    let environment = vec![
        ("HIPTRIX_TOKEN", TOKEN.to_owned()),
        ("HIPTRIX_TLS_CA", certificate.display().to_string()),
        ("RUST_LOG", "trace".to_owned()),
    ];
    let cluster = Cluster::start_with(state, &options, environment);
    let worker = cluster.worker("--log-json");
    let counted = cluster.run("count hip xx./x.x --json");
    assert_eq!(counted.json(0), run("count hip xx./x.x --json").json(0));
    cluster.run("job list --token wrong").assert_error(2, "the token is missing or wrong");
    cluster.run("worker --token wrong").assert_error(2, "the token is missing or wrong");
    let stranger = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    std::fs::write(&certificate, stranger.cert.pem()).unwrap();
    cluster.run("worker").assert_error(2, "certificate is not trusted");
    drop(worker);

    let logs = cluster.logs();
    assert!(
        ![&logs, &counted.err, &cluster.run("worker --help").out]
            .iter()
            .any(|text| text.contains(TOKEN))
    );
    let entries = logs.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let done = entries.into_iter().find(|entry| entry["fields"]["message"] == "task done").unwrap();
    assert!(
        ["job", "task", "attempt"].iter().all(|field| !done["span"][field].is_null()),
        "{done}"
    );
}

#[test]
fn health_needs_no_token_but_metrics_do() {
    let cluster = Cluster::start("--token secret");
    assert!(cluster.get_metrics_with("").starts_with("HTTP/1.1 401"));
    let health = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let channel =
            tonic::transport::Endpoint::new(cluster.url.clone()).unwrap().connect().await.unwrap();
        HealthClient::new(channel)
            .check(tonic_health::pb::HealthCheckRequest::default())
            .await
            .unwrap()
    });
    assert_eq!(health.get_ref().status().as_str_name(), "SERVING");
}
