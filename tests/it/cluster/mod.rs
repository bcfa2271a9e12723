//! Real coordinator and worker processes.

mod damage;
mod faults;
pub mod harness;
mod launcher;
mod operating;
mod partition;
mod privacy;
mod process;
mod proxy;
mod s3_faults;
mod s3_lease;
mod s3_refusals;
mod seaweed;
mod services;
mod steering;
mod system;
