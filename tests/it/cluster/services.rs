//! With other people's programs: SeaweedFS (`weed`) and `grpcurl`, which must be on the path.

use std::io::Read;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hiptrix_exec::store::Store;
use hiptrix_storage::{Durability, Folder, Location};
use serde_json::Value;

use super::harness::{Cluster, EXPECTED, JOB, Process, eventually};
use super::seaweed::S3;
use crate::support::{Ran, command, data};

/// Full size, so that there are runs of over 12 MiB, and reads under way when the server dies.
#[test]
#[ignore = "needs SeaweedFS"]
fn the_standard_count_is_exact_through_s3_and_a_restart_of_it() {
    let mut s3 = S3::start();
    let cluster = Cluster::start_with(
        tempfile::tempdir().unwrap(),
        "--store s3://test/cluster",
        s3.environment(),
    );
    let _workers = [0, 1].map(|_| {
        Process(cluster.command("worker --threads 1").stderr(Stdio::null()).spawn().unwrap())
    });
    let id = cluster.submit("count hip");
    let last_stage =
        || cluster.status(&id)["stages"].as_array().unwrap().last().cloned().unwrap_or_default();
    eventually("the widest layer is under way", || last_stage()["stage"] == "layer 10");
    s3.restart();
    let job = cluster.run(&format!("job watch {id} --json")).json(0);
    let bytes_a_task = |stage: &Value| {
        stage["bytes_written"].as_str().unwrap().parse::<u64>().unwrap()
            / stage["tasks"].as_u64().unwrap()
    };
    assert!(job["stages"].as_array().unwrap().iter().any(|stage| bytes_a_task(stage) > 16 << 20));

    let expected = std::fs::read_to_string(data("hip-standard.csv")).unwrap();
    let without_winning: String =
        expected.lines().map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0)).collect();
    assert_eq!(cluster.run(&format!("job result {id} --csv")).out, without_winning);
}

/// Passes connections on to `port`, but cuts each after `bytes` of replies. Counts the cuts.
fn cutting_proxy(port: u16, bytes: u64) -> (SocketAddr, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let cuts = Arc::new(AtomicUsize::new(0));
    let address = listener.local_addr().unwrap();
    let counter = cuts.clone();
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let counter = counter.clone();
            [&client, &server].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
            let mut requests = client.try_clone().unwrap();
            let mut upstream = server.try_clone().unwrap();
            std::thread::spawn(move || std::io::copy(&mut requests, &mut upstream));
            std::thread::spawn(move || {
                if std::io::copy(&mut server.take(bytes), &mut client)
                    .is_ok_and(|sent| sent == bytes)
                {
                    counter.fetch_add(1, Relaxed);
                }
                client.shutdown(Shutdown::Both)
            });
        }
    });
    (address, cuts)
}

#[test]
#[ignore = "needs SeaweedFS"]
fn downloads_that_are_cut_short_are_tried_again() {
    let s3 = S3::start();
    let (proxy, cuts) = cutting_proxy(s3.port(), 2 << 20);
    let mut count = command(&format!("{JOB} --store s3://test/cut --json"));
    count.envs(s3.environment()).env("AWS_ENDPOINT", format!("http://{proxy}"));
    assert_eq!(Ran::from(count.output().unwrap()).json(0), *EXPECTED);
    assert!(cuts.load(Relaxed) > 3);
}

#[test]
fn a_name_cannot_lead_out_of_the_store() {
    let directory = tempfile::tempdir().unwrap();
    let folder =
        Folder::open(&Location::new(directory.path()).unwrap(), Durability::Lasting).unwrap();
    for name in ["../outside", "a/b", "", "../a#1"] {
        assert!(
            folder.put(name, b"").is_err()
                && folder.folder(name).is_err()
                && folder.delete(&[name.to_owned()]).is_err(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs grpcurl"]
fn grpcurl_lists_the_services_and_submits_a_job() {
    let cluster = Cluster::start("--token secret");
    let grpcurl = |request: &str, method: &str| {
        let mut grpcurl = Command::new("grpcurl");
        grpcurl.args([
            "-plaintext",
            "-H",
            "authorization: Bearer secret",
            "-d",
            request,
            cluster.address(),
            method,
        ]);
        Ran::from(grpcurl.output().expect("grpcurl is on the path"))
    };
    let services = grpcurl("", "list").out;
    assert!(
        ["hiptrix.v1.Jobs", "hiptrix.v1.Workers", "grpc.health.v1.Health"]
            .iter()
            .all(|name| services.contains(name)),
        "{services}"
    );

    let _worker = cluster.worker("--token secret");
    let spec = r#"{"spec": {"kind": "count", "parameters": {"game": "hip", "position": "x.x./xxx./x..x/...x"}}}"#;
    let about = format!(r#"{{"id": {}}}"#, grpcurl(spec, "hiptrix.v1.Jobs/Submit").json(0)["id"]);
    assert!(grpcurl(&about, "hiptrix.v1.Jobs/Watch").out.contains("JOB_STATE_DONE"));
    let piece = grpcurl(&about, "hiptrix.v1.Jobs/GetResult").json(0);
    assert_eq!(
        serde_json::from_str::<Value>(piece["json"].as_str().unwrap()).unwrap()["solutions"],
        "128"
    );
}
