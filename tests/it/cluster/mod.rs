//! Real coordinator and worker processes.

mod faults;
mod harness;
mod launcher;
mod operating;
mod services;
