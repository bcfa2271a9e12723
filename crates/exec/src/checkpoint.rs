//! The record of which job a store belongs to, and how far it has got, whoever schedules the job.
//!
//! Three lines: `hiptrix store FORMAT CHECKSUM`, the job, and its progress as JSON. The checksum
//! covers the last two.

use std::collections::HashSet;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::store::{Origin, Store};
use crate::{Error, Event, Monitor, Result};

pub const CHECKPOINT: &str = "hiptrix-checkpoint";
/// Raise it whenever a checkpoint may hold something that an older release would misread. That
/// release then refuses the store, and says to upgrade.
const FORMAT: u32 = 3;
const MAGIC: &str = "hiptrix store ";

/// Where a checkpoint is kept. Only one process at a time has this for a store.
pub trait Checkpoints: Send + Sync {
    /// Names the place in a message to the user.
    fn place(&self) -> String;

    fn read(&self) -> Result<Option<Vec<u8>>>;

    /// A kill must leave either the old checkpoint or the new. Fails if another process has taken
    /// the store over.
    fn replace(&self, bytes: &[u8]) -> Result<()>;

    /// Saving is slow beside a small task, so within a stage it happens at most this often.
    fn interval(&self) -> Duration {
        Duration::from_secs(1)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint<State, Report> {
    /// It rises even when the job goes back, so that no object's name is used twice.
    pub stage_number: u64,
    pub state: State,
    /// The state before that, whose inputs are kept in case its stage must be repeated.
    pub fallback: Option<State>,
    /// One for each task of the stage under way; empty between stages.
    pub reports: Vec<Option<Report>>,
}

impl<State, Report> Checkpoint<State, Report> {
    pub fn new(state: State) -> Self {
        Self { stage_number: 0, state, fallback: None, reports: Vec::new() }
    }

    /// The states whose objects must be kept.
    pub fn states(&self) -> impl Iterator<Item = &State> {
        [&self.state].into_iter().chain(&self.fallback)
    }

    fn has_report_of(&self, Origin { stage, task }: Origin) -> bool {
        stage == self.stage_number
            && task.and_then(|task| self.reports.get(task)).is_some_and(Option::is_some)
    }
}

impl<State: DeserializeOwned, Report: DeserializeOwned> Checkpoint<State, Report> {
    pub fn decode(bytes: &[u8], expected_job: &str, place: &str) -> Result<Self> {
        let refused = |reason| Error::StoreRefused { path: place.into(), reason };
        let text = String::from_utf8_lossy(bytes);
        let unreadable = || Error::damaged(CHECKPOINT, "it is not a checkpoint");
        let (header, body) = text.split_once('\n').ok_or_else(unreadable)?;
        let mut fields = header.strip_prefix(MAGIC).ok_or_else(unreadable)?.split(' ');
        let format: u32 =
            fields.next().and_then(|field| field.parse().ok()).ok_or_else(unreadable)?;
        if format > FORMAT {
            return Err(refused(format!(
                "has format {format}, and this Hiptrix reads up to {FORMAT}: upgrade to use it"
            )));
        }
        if fields.next() != Some(&checksum(body)) {
            return Err(Error::damaged(CHECKPOINT, "its checksum does not match"));
        }
        let (job, progress) = body.split_once('\n').ok_or_else(unreadable)?;
        if job != expected_job {
            return Err(refused(format!(
                "belongs to `{job}`, not to `{expected_job}`: choose another directory"
            )));
        }
        serde_json::from_str(progress)
            .map_err(|cause| Error::damaged(CHECKPOINT, cause.to_string()))
    }
}

fn checksum(body: &str) -> String {
    format!("{:016x}", XxHash3_64::oneshot(body.as_bytes()))
}

/// One job's store, and its checkpoint there.
pub struct Record<'a> {
    /// The job's identity.
    pub job: String,
    pub store: &'a dyn Store,
    /// A store that ends with this process has none.
    pub checkpoints: Option<&'a dyn Checkpoints>,
}

impl Record<'_> {
    /// Gives `None` if the job has not begun. Refuses a store that is some other job's.
    pub fn load<State: DeserializeOwned, Report: DeserializeOwned>(
        &self,
        monitor: &Monitor,
    ) -> Result<Option<Checkpoint<State, Report>>> {
        let Some(checkpoints) = self.checkpoints else { return Ok(None) };
        let place = checkpoints.place();
        if let Some(bytes) = checkpoints.read()? {
            let checkpoint = Checkpoint::decode(&bytes, &self.job, &place)?;
            monitor.tell(Event::Notice(format!("resuming from {place}")));
            return Ok(Some(checkpoint));
        }
        // Earlier releases saved nothing until their first stage was over.
        if self.store.list()?.iter().filter_map(|name| Origin::of(name)).any(|by| by.stage > 0) {
            let reason =
                "holds a job's files but not its checkpoint: if another run has just begun there, let it end, and otherwise choose another store".to_owned();
            return Err(Error::StoreRefused { path: place.into(), reason });
        }
        Ok(None)
    }

    pub fn save(&self, checkpoint: &Checkpoint<impl Serialize, impl Serialize>) -> Result<()> {
        let Some(checkpoints) = self.checkpoints else { return Ok(()) };
        let progress = serde_json::to_string(checkpoint)
            .map_err(|cause| Error::io("write a checkpoint", cause.into()))?;
        let body = format!("{}\n{progress}\n", self.job);
        checkpoints.replace(format!("{MAGIC}{FORMAT} {}\n{body}", checksum(&body)).as_bytes())
    }

    /// Saves a checkpoint, and deletes what earlier stages used up and interrupted tasks left behind.
    /// It spares what its states need, and all from `running_stage` on, which tasks may be writing.
    ///
    /// The listing comes before the saving. A process that has lost the store fails to save, and one
    /// that loses it later has listed nothing of its successor's.
    pub fn commit(
        &self,
        checkpoint: &Checkpoint<impl Serialize, impl Serialize>,
        needed: &HashSet<String>,
        running_stage: Option<u64>,
    ) -> Result<()> {
        let is_spent = |origin: Origin| {
            running_stage.is_none_or(|running| origin.stage < running)
                && !checkpoint.has_report_of(origin)
        };
        let mut names = self.store.list()?;
        names.retain(|name| !needed.contains(name) && Origin::of(name).is_some_and(is_spent));
        self.save(checkpoint)?;
        self.store.delete(&names)
    }
}
