//! Command lines. The lines of one file share a folder, so a command can read what another wrote.
//!
//! A request has `run`, the arguments, and may have `input` for standard input, `read` for files to
//! look at afterwards, and `remember` for a word that stands for the printed `id` from then on.
//! The answer has the `exit` code, what is `printed` with `--json`, and those `files`.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};

use super::recording::{json_or_text, replay};
use super::service::{Service, folder_with_archive, worker};
use crate::support::command;

fn replay_commands(file: &str, folder: &Path, coordinator: Option<&Service>) {
    let mut remembered = HashMap::new();
    if let Some(coordinator) = coordinator {
        remembered.insert("$URL".to_owned(), coordinator.url.clone());
    }
    replay(file, |request| {
        let words = request["run"].as_str().unwrap().split(' ');
        let words = words.map(|word| remembered.get(word).map_or(word, String::as_str));
        let mut child = command("").args(words).arg("--json").current_dir(folder).spawn().unwrap();
        let input = request["input"].as_str().unwrap_or_default();
        // The command may refuse its input before reading it all.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();

        let mut answer =
            json!({ "exit": output.status.code(), "printed": json_or_text(&output.stdout) });
        for name in request["read"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            let contents = std::fs::read(folder.join(name));
            answer["files"][name] = contents.map_or(Value::Null, |bytes| json_or_text(&bytes));
        }
        if let Some(word) = request["remember"].as_str()
            && let Some(id) = answer["printed"]["id"].as_str()
        {
            remembered.insert(word.to_owned(), id.to_owned());
        }
        answer
    });
}

fn replay_without_coordinator(file: &str) {
    replay_commands(file, folder_with_archive().path(), None);
}

#[test]
fn counts_and_censuses_print_what_is_documented() {
    replay_without_coordinator("counting.jsonl");
}

#[test]
fn solve_check_and_equation_print_what_is_documented() {
    replay_without_coordinator("playing.jsonl");
}

#[test]
fn grade_and_generate_print_what_is_documented() {
    replay_without_coordinator("grading.jsonl");
}

#[test]
fn archive_commands_print_and_write_what_is_documented() {
    replay_without_coordinator("publishing.jsonl");
}

#[test]
fn commands_with_their_own_workers_print_what_is_documented() {
    replay_without_coordinator("workers.jsonl");
}

/// With no worker, a job stays queued for as long as the test needs.
#[test]
fn commands_about_queued_jobs_print_what_is_documented() {
    let folder = tempfile::tempdir().unwrap();
    let coordinator = Service::coordinator(folder.path());
    replay_commands("queued-jobs.jsonl", folder.path(), Some(&coordinator));
}

#[test]
fn commands_about_finished_jobs_print_what_is_documented() {
    let folder = tempfile::tempdir().unwrap();
    let coordinator = Service::coordinator(folder.path());
    let _worker = worker(&coordinator, folder.path());
    replay_commands("finished-jobs.jsonl", folder.path(), Some(&coordinator));
}
