//! Child processes, and waiting for them.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

/// The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Killed when dropped.
pub struct Process(pub Child);

impl Process {
    fn pid(&self) -> Pid {
        Pid::from_raw(self.0.id() as i32)
    }

    /// Waits for a service to announce itself. Gives `None` if it exits instead.
    pub fn first_line(&mut self) -> Option<String> {
        BufReader::new(self.0.stdout.take().unwrap()).lines().next().map(Result::unwrap)
    }

    pub fn signal(&self, signal: Signal) {
        kill(self.pid(), signal).unwrap();
    }

    /// Returns once every thread of the process has stopped.
    pub fn freeze(&self) {
        self.signal(Signal::SIGSTOP);
        let status = waitpid(self.pid(), Some(WaitPidFlag::WUNTRACED)).unwrap();
        assert_eq!(status, WaitStatus::Stopped(self.pid(), Signal::SIGSTOP));
    }

    /// Leaves the process stopped at a moment when `holds`.
    pub fn freeze_when(&self, holds: impl Fn() -> bool) {
        eventually("the process is caught at the right moment", || {
            self.freeze();
            let caught = holds();
            if !caught {
                self.signal(Signal::SIGCONT);
            }
            caught
        });
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the process exits", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
