//! Real coordinator and worker processes.

mod faults;
pub mod harness;
mod launcher;
mod operating;
mod partition;
mod process;
mod seaweed;
mod services;
