//! The record of which job a store belongs to, and how far it has got.
//!
//! Three lines: `hiptrix store FORMAT CHECKSUM`, the job, and its progress as JSON. The checksum
//! covers the last two.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::{Error, Result};

pub(super) const NAME: &str = "hiptrix-checkpoint";
/// Format 2 is format 1 with the state of a dense count.
const NEWEST_FORMAT: u32 = 2;
const MAGIC: &str = "hiptrix store ";

/// Where a checkpoint is kept.
pub trait Checkpoints: Sync {
    /// Names the place in a message to the user.
    fn place(&self) -> String;

    fn read(&self) -> Result<Option<Vec<u8>>>;

    /// A kill must leave either the old checkpoint or the new.
    fn replace(&self, bytes: &[u8]) -> Result<()>;

    /// Whether other processes are kept out.
    fn is_exclusive(&self) -> bool;

    /// Saving is slow beside a small task, so within a stage it happens at most this often.
    fn interval(&self) -> Duration {
        Duration::from_secs(1)
    }
}

#[derive(Deserialize)]
pub(super) struct Checkpoint<State, Report> {
    pub stage_number: u64,
    pub state: State,
    /// One for each task of the stage under way; empty between stages.
    pub reports: Vec<Option<Report>>,
}

#[derive(Serialize)]
pub(super) struct Borrowed<'a, State, Report> {
    pub stage_number: u64,
    pub state: &'a State,
    pub reports: &'a [Option<Report>],
}

impl<State: DeserializeOwned, Report: DeserializeOwned> Checkpoint<State, Report> {
    pub fn new(state: State) -> Self {
        Self { stage_number: 0, state, reports: Vec::new() }
    }

    pub fn decode(bytes: &[u8], expected_job: &str, place: &str) -> Result<Self> {
        let refused = |reason| Error::StoreRefused { path: place.into(), reason };
        let text = String::from_utf8_lossy(bytes);
        let unreadable = || Error::damaged(NAME, "it is not a checkpoint");
        let (header, body) = text.split_once('\n').ok_or_else(unreadable)?;
        let mut fields = header.strip_prefix(MAGIC).ok_or_else(unreadable)?.split(' ');
        let format: u32 =
            fields.next().and_then(|field| field.parse().ok()).ok_or_else(unreadable)?;
        if format > NEWEST_FORMAT {
            return Err(refused(format!(
                "has format {format}, and this Hiptrix reads up to {NEWEST_FORMAT}: upgrade to use it"
            )));
        }
        if fields.next() != Some(&checksum(body)) {
            return Err(Error::damaged(NAME, "its checksum does not match"));
        }
        let (job, progress) = body.split_once('\n').ok_or_else(unreadable)?;
        if job != expected_job {
            return Err(refused(format!(
                "belongs to `{job}`, not to `{expected_job}`: choose another directory"
            )));
        }
        serde_json::from_str(progress).map_err(|cause| Error::damaged(NAME, cause.to_string()))
    }
}

impl<State: Serialize, Report: Serialize> Borrowed<'_, State, Report> {
    pub fn encode(&self, format: u32, job: &str) -> Result<Vec<u8>> {
        let progress = serde_json::to_string(self)
            .map_err(|cause| Error::io("write a checkpoint", cause.into()))?;
        let body = format!("{job}\n{progress}\n");
        Ok(format!("{MAGIC}{format} {}\n{body}", checksum(&body)).into_bytes())
    }
}

fn checksum(body: &str) -> String {
    format!("{:016x}", XxHash3_64::oneshot(body.as_bytes()))
}
