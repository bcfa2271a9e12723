//! The layered count and its shortcuts.

mod arithmetic;
mod forecasts;
mod lines;
mod resuming;
mod room;
mod shards;
mod support;
mod twins;
