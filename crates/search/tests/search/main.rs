//! The layered count and its shortcuts.

mod arithmetic;
mod support;
mod twins;
