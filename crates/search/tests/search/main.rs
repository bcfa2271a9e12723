//! The layered count and its shortcuts.

mod arithmetic;
mod resuming;
mod support;
mod twins;
