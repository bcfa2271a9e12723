//! The code generated from `proto/`. It is committed, so building needs no `protoc`.
//! To rewrite it, run `UPDATE_WIRE=1 cargo test -p hiptrix-wire`.
//!
//! Internal to Hiptrix, with no promise of stability: use the `.proto` files.

include!("generated/hiptrix.v1.rs");

/// The server answers gRPC reflection from these.
pub const DESCRIPTORS: &[u8] = include_bytes!("generated/descriptors.bin");
