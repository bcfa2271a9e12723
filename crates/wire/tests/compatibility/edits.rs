//! The check itself, tried on edited copies of the released file.

use std::fs;

use crate::{FILE, compile, promises, released_folder};

/// The promises that break when each text is replaced, wherever it stands.
fn broken_by(replacements: &[(&str, &str)]) -> Vec<String> {
    let mut text = fs::read_to_string(released_folder().join(FILE)).unwrap();
    for (old, new) in replacements {
        assert!(text.contains(old), "the file lacks {old:?}");
        text = text.replace(old, new);
    }
    let edited = tempfile::tempdir().unwrap();
    fs::create_dir_all(edited.path().join("hiptrix/v1")).unwrap();
    fs::write(edited.path().join(FILE), text).unwrap();
    promises::broken(&compile(&released_folder()), &compile(edited.path()))
}

#[track_caller]
fn assert_breaks(old: &str, new: &str, promise: &str) {
    let broken = broken_by(&[(old, new)]);
    let prefix = format!("{promise} ");
    assert!(broken.iter().any(|line| line.starts_with(&prefix)), "{new:?} breaks {broken:#?}");
}

#[test]
fn additions_and_new_comments_break_nothing() {
    let broken = broken_by(&[
        ("service Jobs {", "service Jobs { rpc Pause(JobRequest) returns (Job);"),
        ("message Stage {", "service Audit {} message Entry {} message Stage {"),
        ("message Job {", "message Job { optional uint32 priority = 7;"),
        ("JOB_STATE_DONE = 3;", "JOB_STATE_DONE = 3; JOB_STATE_HELD = 6;"),
        ("// Why it failed.", "// The cause of its failure."),
    ]);
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_renamed_package_or_service_is_a_break() {
    assert_breaks("package hiptrix.v1;", "package hiptrix.v2;", "service hiptrix.v1.Jobs");
    assert_breaks("service Jobs", "service Chores", "service hiptrix.v1.Jobs");
}

#[test]
fn a_removed_or_retyped_rpc_is_a_break() {
    let cancel = "rpc Cancel(JobRequest) returns (Job);";
    for new in [
        "",
        "rpc Stop(JobRequest) returns (Job);",
        "rpc Cancel(Job) returns (Job);",
        "rpc Cancel(JobRequest) returns (Stage);",
    ] {
        assert_breaks(cancel, new, "rpc hiptrix.v1.Jobs.Cancel");
    }
}

#[test]
fn a_change_of_streaming_is_a_break() {
    assert_breaks("returns (stream Job)", "returns (Job)", "rpc hiptrix.v1.Jobs.Watch");
    assert_breaks("(ListResponse)", "(stream ListResponse)", "rpc hiptrix.v1.Jobs.List");
    assert_breaks("(ListRequest)", "(stream ListRequest)", "rpc hiptrix.v1.Jobs.List");
}

#[test]
fn a_renamed_message_is_a_break() {
    assert_breaks("ResultPiece", "ResultPart", "message hiptrix.v1.ResultPiece");
}

#[test]
fn any_change_to_a_field_is_a_break() {
    for new in [
        "",
        "uint64 created_at = 5;",
        "uint64 submitted_at = 15;",
        "int64 submitted_at = 5;",
        "repeated uint64 submitted_at = 5;",
        "optional uint64 submitted_at = 5;",
        "oneof time { uint64 submitted_at = 5; }",
        "uint64 submitted_at = 5 [json_name = \"time\"];",
    ] {
        assert_breaks("uint64 submitted_at = 5;", new, "field hiptrix.v1.Job.submitted_at");
    }
}

#[test]
fn another_message_in_a_field_or_another_value_in_a_map_is_a_break() {
    assert_breaks("repeated Stage stages", "repeated Job stages", "field hiptrix.v1.Job.stages");
    let value = "field hiptrix.v1.JobSpec.ParametersEntry.value";
    assert_breaks("map<string, string>", "map<string, bytes>", value);
}

#[test]
fn any_change_to_an_enum_is_a_break() {
    for new in ["", "JOB_STATE_FINISHED = 3;", "JOB_STATE_DONE = 13;"] {
        assert_breaks("JOB_STATE_DONE = 3;", new, "value hiptrix.v1.JobState.JOB_STATE_DONE");
    }
    assert_breaks("JobState", "JobPhase", "enum hiptrix.v1.JobState");
}
