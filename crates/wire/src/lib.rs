//! The messages and services of the gRPC API, generated from `proto/`.
//!
//! A client calls [`jobs_client::JobsClient`] with a [`JobSpec`], and follows the [`Job`] that it gets
//! back. A worker calls [`workers_client::WorkersClient`] for an [`Assignment`], which is one
//! [`Attempt`] at one task. The coordinator implements both services.
//!
//! The generated code is committed, so building needs no `protoc`. To rewrite it, run
//! `UPDATE_WIRE=1 cargo test -p hiptrix-wire`.
//!
//! Internal to Hiptrix, with no promise of stability: use the `.proto` files.

include!("generated/hiptrix.v1.rs");

/// The server answers gRPC reflection from these.
pub const DESCRIPTORS: &[u8] = include_bytes!("generated/descriptors.bin");

impl Job {
    pub fn has_ended(&self) -> bool {
        self.state() == JobState::Done || self.is_lost()
    }

    /// Whether the job has ended without a result.
    pub fn is_lost(&self) -> bool {
        matches!(self.state(), JobState::Failed | JobState::Cancelled)
    }
}

impl std::fmt::Display for JobState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.as_str_name().trim_start_matches("JOB_STATE_").to_lowercase())
    }
}
