//! Hip's rules, kernels and grader.

mod grading;
mod kernels;
mod rules;
