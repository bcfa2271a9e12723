//! One module for each command: its arguments, and what it does with them.

pub mod catalogue;
pub mod census;
pub mod check;
pub mod coordinator;
pub mod count;
pub mod edit;
pub mod equation;
pub mod export;
pub mod find;
pub mod generate;
pub mod grade;
pub mod job;
pub mod preview;
pub mod publish;
pub mod serve;
pub mod solve;
pub mod worker;
