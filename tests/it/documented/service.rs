//! The processes that recorded requests are sent to. Each is killed when dropped.

use std::path::Path;
use std::process::Stdio;

use serde_json::Value;
use tempfile::TempDir;

use crate::cluster::harness::Process;
use crate::support::{command, data};

/// A fresh folder with a copy of the stored archive, under the name that commands use by default.
pub fn folder_with_archive() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(data("archive-v1.sqlite"), folder.path().join("hiptrix-archive.sqlite")).unwrap();
    folder
}

pub struct Service {
    pub url: String,
    _process: Process,
}

impl Service {
    /// Starts `serve` or `coordinator` on a free port, which its first line of JSON must name.
    pub fn start(arguments: &str, folder: &Path) -> Self {
        let mut process = spawn(&format!("{arguments} --listen 127.0.0.1:0 --json"), folder);
        let line = process.first_line().expect(arguments);
        let announcement: Value = serde_json::from_str(&line).expect(arguments);
        let url = announcement["url"].as_str().unwrap().to_owned();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self { url, _process: process }
    }

    pub fn coordinator(folder: &Path) -> Self {
        Self::start("coordinator --state state", folder)
    }
}

pub fn worker(coordinator: &Service, folder: &Path) -> Process {
    spawn(&format!("worker --coordinator {} --threads 1 --memory 64MiB", coordinator.url), folder)
}

fn spawn(arguments: &str, folder: &Path) -> Process {
    Process(command(arguments).current_dir(folder).stderr(Stdio::inherit()).spawn().unwrap())
}
