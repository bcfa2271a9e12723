use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use hiptrix_cluster::client::Client;
use hiptrix_cluster::{Address, TOKEN_FILE, Token};
use hiptrix_wire::Job;
use nix::sys::signal::Signal;
use serde_json::Value;
use tempfile::TempDir;

pub use super::process::{Process, eventually};
use crate::support::{Ran, command, run};

/// Long enough to be interrupted, with layers that split into several tasks.
pub const JOB: &str = "count peg xxxxx/xxxxx/xxxxx/xx.xx/xxxxx --winning --by-move --endings";
pub const SMALL_JOB: &str = "count hip x.x./xxx./x..x/...x --winning";

/// What one process gives.
pub static EXPECTED: LazyLock<Value> = LazyLock::new(|| run(&format!("{JOB} --json")).json(0));

/// Whether the one worker that writes `log`, with one thread and `-vv`, is running a task.
///
/// It logs a task's end before it reports it, so no word of that task can be on its way.
pub fn is_mid_task(log: &str) -> bool {
    log.rfind("task begins") > log.rfind("task ends")
}

pub fn files_under(directory: &Path) -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub struct Cluster {
    pub coordinator: Option<Process>,
    pub state: TempDir,
    pub url: String,
    pub options: String,
    environment: Vec<(&'static str, String)>,
}

impl Cluster {
    pub fn start(options: &str) -> Self {
        Self::start_with(tempfile::tempdir().unwrap(), options, Vec::new())
    }

    /// Every process gets `environment`.
    pub fn start_with(
        state: TempDir,
        options: &str,
        environment: Vec<(&'static str, String)>,
    ) -> Self {
        let mut cluster = Self {
            coordinator: None,
            state,
            url: "http://127.0.0.1:0".to_owned(),
            options: options.to_owned(),
            environment,
        };
        cluster.restart();
        cluster
    }

    /// Kills the coordinator, and starts another on the same port.
    pub fn restart(&mut self) {
        self.coordinator = None;
        // The port may be on loan to some other test's connection for a moment.
        eventually("the coordinator starts", || {
            let arguments = format!(
                "coordinator --listen {} --state {} {}",
                self.address(),
                self.state.path().display(),
                self.options
            );
            let mut process = Process(self.command(&arguments).stderr(self.log()).spawn().unwrap());
            let line = process.first_line();
            self.coordinator = Some(process);
            line.map(|line| self.url = line.replace("listening on ", "")).is_some()
        });
    }

    /// Stops the coordinator as an operator would, and waits until it has exited.
    pub fn stop(&mut self) {
        let mut coordinator = self.coordinator.take().unwrap();
        coordinator.signal(Signal::SIGTERM);
        assert_eq!(coordinator.exit_code(), Some(0));
    }

    pub fn address(&self) -> &str {
        self.url.split_once("://").unwrap().1
    }

    /// The one that the coordinator made.
    pub fn token(&self) -> String {
        std::fs::read_to_string(self.state.path().join(TOKEN_FILE)).unwrap().trim().to_owned()
    }

    pub fn access(&self) -> Address {
        let token = Some(Token::new(&self.token()).unwrap());
        Address { url: self.url.clone(), token, authority: None }
    }

    fn log(&self) -> Stdio {
        std::fs::File::options()
            .create(true)
            .append(true)
            .open(self.state.path().join("log"))
            .unwrap()
            .into()
    }

    /// Of the coordinator and all workers.
    pub fn logs(&self) -> String {
        std::fs::read_to_string(self.state.path().join("log")).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.env("HIPTRIX_COORDINATOR", &self.url).envs(self.environment.clone());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn worker(&self, options: &str) -> Process {
        self.worker_with("32MiB", options)
    }

    pub fn worker_with(&self, memory: &str, options: &str) -> Process {
        Process(
            self.command(&format!("worker -vv --threads 1 --memory {memory} {options}"))
                .stderr(self.log())
                .spawn()
                .unwrap(),
        )
    }

    pub fn submit(&self, job: &str) -> String {
        self.run(&format!("job submit {job} --json")).json(0)["id"].as_str().unwrap().to_owned()
    }

    pub fn status(&self, id: &str) -> Value {
        self.run(&format!("job status {id} --json")).json(0)
    }

    /// Every change of a job, until it ends.
    pub fn watch(&self, id: &str) -> Vec<Job> {
        let mut changes = Vec::new();
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            Client::new(&self.access())
                .unwrap()
                .watch(id, |job| changes.push(job.clone()))
                .await
                .unwrap()
        });
        changes
    }

    pub fn get_metrics(&self) -> String {
        self.get_metrics_with(&format!("Authorization: Bearer {}\r\n", self.token()))
    }

    pub fn get_metrics_with(&self, headers: &str) -> String {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        let mut reply = String::new();
        let request =
            format!("GET /metrics HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    pub fn metric(&self, name: &str) -> u64 {
        let prefix = format!("hiptrix_{name} ");
        self.get_metrics()
            .lines()
            .find_map(|line| line.strip_prefix(&prefix)?.parse().ok())
            .unwrap_or(0)
    }

    pub fn attempts(&self, event: &str) -> u64 {
        self.metric(&format!("attempts_total{{event=\"{event}\"}}"))
    }

    /// Leaves the only worker stopped while it holds a task, some way into the job.
    pub fn freeze_mid_task(&self, worker: &Process) {
        eventually("the job is under way", || self.attempts("committed") >= 10);
        worker.freeze_when(|| is_mid_task(&self.logs()));
    }

    pub fn objects(&self) -> Vec<PathBuf> {
        let mut files = files_under(&self.state.path().join("store"));
        files.retain(|path| !path.ends_with("marker"));
        files
    }

    #[track_caller]
    pub fn assert_exact(&self, id: &str) {
        eventually("the job ends", || {
            !["queued", "running"].contains(&self.status(id)["state"].as_str().unwrap())
        });
        assert_eq!(self.run(&format!("job result {id} --json")).json(0), *EXPECTED);
        eventually("the store is empty", || self.objects().is_empty());
    }
}
