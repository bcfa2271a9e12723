use hiptrix_cluster::ledger::{OpaqueCheckpoint, Past};
use hiptrix_wire::{CompleteRequest, SubmitRequest};

use crate::support::{commits, completion, lease, ledger, stage, submit};

#[test]
fn a_stage_that_is_partly_done_runs_only_its_other_tasks() {
    let saved = r#"{"stage_number":7,"state":[2],"fallback":[1],"reports":[10,null,30]}"#;
    let checkpoint: OpaqueCheckpoint = serde_json::from_str(saved).unwrap();
    let ledger = ledger();
    let id = submit(&ledger, &SubmitRequest::default());
    ledger.adopt(&id, &checkpoint, stage(1).offer, 0).unwrap();
    assert_eq!(serde_json::to_string(&ledger.checkpoint(&id).unwrap()).unwrap(), saved);

    let attempt = lease(&ledger, "worker", 0).unwrap();
    assert_eq!((attempt.stage, attempt.task, lease(&ledger, "other", 0)), (7, 1, None));
    assert!(commits(&ledger, &CompleteRequest { report: "20".into(), ..completion(&attempt) }, 0));
    let past = ledger.waiting(&id, 0).unwrap().unwrap().past;
    assert!(matches!(past, Past::Done { reports, .. } if reports == ["10", "20", "30"]));
}
