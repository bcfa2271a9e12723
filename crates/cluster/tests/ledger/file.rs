use std::fs;

use hiptrix_cluster::ledger::Ledger;

use crate::support::{POLICY, job};

#[test]
fn a_newer_or_foreign_ledger_is_refused_and_left_untouched() {
    for (change, reason) in
        [("user_version = 3", "has format 3"), ("application_id = 7", "not Hiptrix's")]
    {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("ledger.sqlite");
        drop(Ledger::open(&path, POLICY, 0).unwrap());
        rusqlite::Connection::open(&path)
            .unwrap()
            .execute_batch(&format!("PRAGMA {change}"))
            .unwrap();
        let before = fs::read(&path).unwrap();
        assert!(
            Ledger::open(&path, POLICY, 0).is_err_and(|error| error.to_string().contains(reason))
        );
        assert!(fs::read(&path).unwrap() == before);
    }
}

#[test]
fn a_restart_needs_no_shared_memory() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("ledger.sqlite");
    for _ in 0..2 {
        let ledger = Ledger::open(&path, POLICY, 0).unwrap();
        job(&ledger, 1);
        let exists = |extension| path.with_extension(extension).exists();
        assert!(exists("sqlite-wal") && !exists("sqlite-shm"));
    }
}

#[test]
fn deleting_a_job_gives_its_room_back() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("ledger.sqlite");
    let open = || Ledger::open(&path, POLICY, 0).unwrap();
    let id = job(&open(), 1);
    open().finish(&id, &"r".repeat(4 << 20), 0).unwrap();
    assert!(fs::metadata(&path).unwrap().len() > 4 << 20);
    assert!(open().delete(&id).unwrap());
    assert!(fs::metadata(&path).unwrap().len() < 1 << 20);
}

#[test]
fn a_deleted_result_is_in_none_of_the_ledgers_files() {
    let directory = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(&directory.path().join("ledger.sqlite"), POLICY, 0).unwrap();
    let is_stored = || {
        let mut files = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
        files.any(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains("tomorrow"))
    };
    let [secret, other] = [(); 2].map(|()| job(&ledger, 1));
    ledger.finish(&secret, "tomorrow's puzzle", 0).unwrap();
    ledger.finish(&other, "a count", 0).unwrap();
    assert!(is_stored());
    assert!(ledger.atomically(|| ledger.delete(&secret)).unwrap());
    assert!(!is_stored());
}
