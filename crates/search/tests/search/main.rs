//! The layered count and its shortcuts.

mod arithmetic;
mod lines;
mod requests;
mod resuming;
mod support;
mod twins;
