//! A command that runs in the background, so that Python's thread is free to show progress and take Ctrl-C.

use std::ffi::OsString;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hiptrix_cli::{Error, Exit, Host};
use hiptrix_exec::{Event, Monitor, Progress};
use pyo3::prelude::*;

use crate::{RunError, raise};

/// The same as a main thread's on Linux, where the command is tested most.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
struct Heard {
    progress: Option<Progress>,
    notes: Vec<String>,
}

#[pyclass(frozen, module = "hiptrix._native")]
pub struct Question {
    host: Arc<Host>,
    heard: Arc<Mutex<Heard>>,
    outcome: Mutex<Receiver<Result<Exit, Error>>>,
}

#[pymethods]
impl Question {
    #[new]
    fn new(arguments: Vec<OsString>, input: Vec<u8>) -> PyResult<Self> {
        let heard = Arc::<Mutex<Heard>>::default();
        let listener = heard.clone();
        let monitor = Monitor::of_all_events(move |event| {
            let mut heard = listener.lock().expect("not poisoned");
            match event {
                Event::Progress(now) => heard.progress = Some(now),
                Event::Notice(note) => heard.notes.push(note),
                Event::DiskSpace(_) | Event::DiskForecast(_) => {}
            }
        });
        let host = Arc::new(Host::new(input, monitor));
        let (lent, (sender, outcome)) = (host.clone(), mpsc::channel());
        let ask = move || sender.send(hiptrix_cli::ask(&arguments, lent));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(ask)?;
        Ok(Self { host, heard, outcome: Mutex::new(outcome) })
    }

    fn wait(&self, python: Python, milliseconds: u64) -> PyResult<Option<u8>> {
        let longest = Duration::from_millis(milliseconds);
        match python.detach(|| self.outcome.lock().expect("not poisoned").recv_timeout(longest)) {
            Ok(outcome) => outcome.map(|exit| Some(exit as u8)).map_err(raise),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(RunError::new_err("Hiptrix has met a bug")),
        }
    }

    fn cancel(&self) {
        self.host.monitor.cancel();
    }

    fn take_output(&self) -> Vec<u8> {
        self.host.take_output()
    }

    fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.heard.lock().expect("not poisoned").notes)
    }

    fn take_progress(&self) -> Option<(String, u64, u64, String, Option<f64>)> {
        let Progress { stage, done, total, unit, time_left } =
            self.heard.lock().expect("not poisoned").progress.take()?;
        Some((stage, done, total, unit, time_left.map(|left| left.as_secs_f64())))
    }
}
