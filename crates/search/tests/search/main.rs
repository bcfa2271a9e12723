//! The layered count and its shortcuts.

mod arithmetic;
mod lines;
mod resuming;
mod support;
mod twins;
