//! Another program, such as Python, that runs a command in one of its own threads.
//!
//! While it does, that thread's standard streams, progress and Ctrl-C are the host's, and nothing may
//! end the process. The few functions that touch those ask [`current`] first, so no command needs to know.
//! Only that one thread has a host: any other reaches it through a monitor.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use hiptrix_exec::Monitor;

const CANCEL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static CURRENT: RefCell<Option<Arc<Host>>> = const { RefCell::new(None) };
}
static OWN_COMMAND: OnceLock<(OsString, Vec<OsString>)> = OnceLock::new();

pub struct Host {
    /// It stands for standard input.
    pub(crate) input: Vec<u8>,
    output: Mutex<Vec<u8>>,
    /// It hears of progress and of notes, and cancelling it stands for Ctrl-C.
    pub monitor: Monitor,
}

impl Host {
    pub fn new(input: Vec<u8>, monitor: Monitor) -> Self {
        Self { input, output: Mutex::default(), monitor }
    }

    /// Gives what the command has printed since the last call.
    pub fn take_output(&self) -> Vec<u8> {
        std::mem::take(&mut self.output.lock().expect("not poisoned"))
    }

    pub(crate) fn lend_to<T>(self: Arc<Self>, command: impl FnOnce() -> T) -> T {
        CURRENT.set(Some(self));
        let outcome = command();
        CURRENT.take();
        outcome
    }
}

/// A host that has cancelled is a reader that has gone.
impl Write for &Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.monitor.is_cancelled() {
            return Err(ErrorKind::BrokenPipe.into());
        }
        self.output.lock().expect("not poisoned").write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn current() -> Option<Arc<Host>> {
    CURRENT.with_borrow(Clone::clone)
}

/// Waits until the host cancels, which without one is never.
pub(crate) async fn cancelled() {
    let Some(host) = current() else { return std::future::pending().await };
    while !host.monitor.is_cancelled() {
        tokio::time::sleep(CANCEL_INTERVAL).await;
    }
}

/// Says how to start another Hiptrix, if this process's program is some other, such as Python.
pub fn set_own_command(program: OsString, arguments: Vec<OsString>) {
    OWN_COMMAND.get_or_init(|| (program, arguments));
}

pub(crate) fn own_command() -> io::Result<Command> {
    let Some((program, arguments)) = OWN_COMMAND.get() else {
        return std::env::current_exe().map(Command::new);
    };
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}
