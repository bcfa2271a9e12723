//! The ledger by itself, told the time.

mod checkpoints;
mod damage;
mod file;
mod leases;
mod progress;
mod schedules;
mod steering;
mod support;
