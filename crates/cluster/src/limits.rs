//! Every limit that a client or a worker can meet. `docs/cluster.md` lists them.

pub use hiptrix_exec::REWINDS_PER_JOB;

pub const MESSAGE_BYTES: usize = 4 << 20;
/// An error's text is cut to this length. gRPC carries it in a header, where a long one breaks the
/// call.
pub const TEXT_BYTES: usize = 1000;
pub const SPEC_BYTES: usize = 8 << 10;
/// An idempotency key or a worker's name may be this long.
pub const NAME_BYTES: usize = 200;
pub const RESULT_BYTES: usize = 256 << 20;
pub const UNFINISHED_JOBS: u32 = 256;
/// Further jobs wait, so that their data does not all fill the store at once.
pub const ACTIVE_JOBS: u32 = 8;
pub const JOBS_PER_PAGE: usize = 100;
pub const FAILURES_PER_TASK: u32 = 5;
/// Higher, as losing a worker is seldom the task's fault. But a task can kill its workers.
pub const EXPIRIES_PER_TASK: u32 = 12;

pub(crate) fn shorten(text: &str) -> String {
    let end =
        (0..=TEXT_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    if end == text.len() { text.to_owned() } else { format!("{}…", &text[..end]) }
}
