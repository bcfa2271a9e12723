//! Peg solitaire's rules and kernels.

mod kernels;
mod rules;
