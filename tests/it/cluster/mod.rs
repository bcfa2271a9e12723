//! Real coordinator and worker processes.

mod damage;
mod faults;
pub mod harness;
mod launcher;
mod operating;
mod partition;
mod process;
mod proxy;
mod s3_faults;
mod seaweed;
mod services;
mod steering;
mod system;
