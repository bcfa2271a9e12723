//! A ledger that was damaged while its coordinator was stopped.

use std::fs;

use super::harness::{Cluster, SMALL_JOB};

/// Stops the coordinator, and changes its ledger.
fn damage(cluster: &mut Cluster, change: impl FnOnce(&mut [u8])) {
    cluster.stop();
    let path = cluster.state.path().join("ledger.sqlite");
    let mut bytes = fs::read(&path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

/// Flips the lowest bit of the byte after `text`, in the record and in any stale copy of it.
fn flip_after(text: &str) -> impl FnOnce(&mut [u8]) {
    move |bytes| {
        let ends = text.len()..bytes.len();
        let places = Vec::from_iter(ends.filter(|&end| bytes[..end].ends_with(text.as_bytes())));
        assert!(!places.is_empty(), "the ledger has no {text}");
        places.into_iter().for_each(|place| bytes[place] ^= 1);
    }
}

#[test]
fn a_flipped_bit_in_a_result_fails_the_job() {
    let mut cluster = Cluster::start("");
    let _worker = cluster.worker("");
    let id = cluster.submit(SMALL_JOB);
    cluster.run(&format!("job watch {id} --json")).json(0);
    damage(&mut cluster, flip_after(r#""games":""#));
    cluster.restart();
    cluster.run(&format!("job result {id}")).assert_error(3, "its result in the ledger is damaged");
    assert_eq!(cluster.status(&id)["state"], "failed");
}

#[test]
fn a_damaged_spec_fails_only_its_own_job() {
    let mut cluster = Cluster::start("");
    let [damaged, sound] = ["count hip xx./x.x", SMALL_JOB].map(|job| cluster.submit(job));
    damage(&mut cluster, flip_after(r#""xx./x.x"#));
    cluster.restart();
    let _worker = cluster.worker("");
    cluster
        .run(&format!("job watch {damaged}"))
        .assert_error(3, "its spec in the ledger is damaged");
    cluster.run(&format!("job watch {sound} --json")).json(0);
    assert_eq!(cluster.run("job list --json").json(0)["jobs"].as_array().unwrap().len(), 2);
}

#[test]
fn a_zeroed_page_keeps_the_coordinator_from_starting() {
    let mut cluster = Cluster::start("");
    let id = cluster.submit(SMALL_JOB);
    damage(&mut cluster, |bytes| {
        let holds_the_job =
            |page: &&mut [u8]| page.windows(id.len()).any(|text| text == id.as_bytes());
        bytes.chunks_mut(4096).find(holds_the_job).unwrap().fill(0);
    });
    let start =
        format!("coordinator --listen 127.0.0.1:0 --state {}", cluster.state.path().display());
    cluster.run(&start).assert_error(2, "ledger.sqlite is damaged");
}
