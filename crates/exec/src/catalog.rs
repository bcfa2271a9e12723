//! Jobs with their types hidden, for a scheduler that receives them over the network.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Capacity, Context, Error, Job, Outlook, Result, Share, Stage};

/// A job as a client asks for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spec {
    pub kind: String,
    pub parameters: BTreeMap<String, String>,
}

/// The jobs that this program can run.
pub trait Catalog: Send + Sync {
    /// Two processes can share a job only if this is equal.
    fn compatibility(&self) -> String;

    /// The error tells the client what is wrong with the spec.
    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String>;

    /// About how many bytes the job's widest stage would write, if that can be foreseen.
    fn estimate(&self, _spec: &Spec) -> Option<u64> {
        None
    }
}

/// A stage, with all that a scheduler of several jobs and machines needs to know of it.
#[derive(Clone, Debug, Default)]
pub struct StageOffer {
    pub stage: Stage,
    pub outlook: Outlook,
    /// See [`Job::task_memory`].
    pub task_memory: u64,
}

/// A [`Job`] whose state, reports and output are JSON text.
pub trait AnyJob: Send + Sync {
    fn identity(&self) -> String;
    fn begin(&self) -> Result<String>;
    fn stage(&self, state: &str, capacity: Capacity) -> Result<Option<StageOffer>>;
    fn execute(&self, state: &str, share: Share, context: &mut Context) -> Result<String>;
    fn advance(&self, state: &str, reports: &[String]) -> Result<String>;
    fn needed_objects(&self, state: &str) -> Result<Vec<String>>;
    fn finish(&self, state: &str, context: &mut Context) -> Result<String>;
}

/// `present` turns the job's output into the document that its client gets.
pub fn erase<J: Job + Send + 'static>(
    job: J,
    present: impl Fn(J::Output) -> String + Send + Sync + 'static,
) -> Box<dyn AnyJob> {
    Box::new(Erased(job, present))
}

struct Erased<J, F>(J, F);

pub(crate) fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        Error::Untrustworthy(format!("cannot read a job's progress: {cause}").into())
    })
}

pub(crate) fn write(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| {
        Error::Untrustworthy(format!("cannot write a job's progress: {cause}").into())
    })
}

impl<J: Job + Send, F: Fn(J::Output) -> String + Send + Sync> AnyJob for Erased<J, F> {
    fn identity(&self) -> String {
        self.0.identity()
    }

    fn begin(&self) -> Result<String> {
        write(&self.0.begin())
    }

    fn stage(&self, state: &str, capacity: Capacity) -> Result<Option<StageOffer>> {
        let state = read(state)?;
        Ok(self.0.stage(&state, capacity).map(|stage| StageOffer {
            stage,
            outlook: self.0.outlook(&state),
            task_memory: self.0.task_memory(&state),
        }))
    }

    fn execute(&self, state: &str, share: Share, context: &mut Context) -> Result<String> {
        let task = self.0.task(&read(state)?, share);
        write(&self.0.execute(&task, context)?)
    }

    fn advance(&self, state: &str, reports: &[String]) -> Result<String> {
        let mut state = read(state)?;
        self.0.advance(
            &mut state,
            reports.iter().map(|report| read(report)).collect::<Result<_>>()?,
        )?;
        write(&state)
    }

    fn needed_objects(&self, state: &str) -> Result<Vec<String>> {
        Ok(self.0.needed_objects(&read(state)?))
    }

    fn finish(&self, state: &str, context: &mut Context) -> Result<String> {
        self.0.finish(&read(state)?, context).map(&self.1)
    }
}
