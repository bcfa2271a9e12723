//! The Mathrix's rules, kernels and grader.

mod census;
mod grading;
mod kernels;
mod rules;
