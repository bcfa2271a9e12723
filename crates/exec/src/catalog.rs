//! Jobs with their types hidden, for a scheduler that receives them over the network.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Capacity, Context, Fallback, Needs, Outlook, Result, Share, Stage};

/// A job as a client asks for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spec {
    pub kind: String,
    pub parameters: BTreeMap<String, String>,
}

impl Spec {
    /// Ignores case, because earlier releases stored a cell as it was typed, such as `A1`.
    pub fn matches(&self, other: &Self) -> bool {
        let mut values = self.parameters.values().zip(other.parameters.values());
        self.kind == other.kind
            && self.parameters.keys().eq(other.parameters.keys())
            && values.all(|(own, others)| own.eq_ignore_ascii_case(others))
    }
}

/// The jobs that this program can run.
pub trait Catalog: Send + Sync {
    /// Two processes can share a job only if this is equal.
    fn compatibility(&self) -> String;

    /// The error tells the client what is wrong with the spec.
    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String>;
}

/// A stage, with all that a scheduler of several jobs and machines needs to know of it.
#[derive(Clone, Debug, Default)]
pub struct StageOffer {
    pub stage: Stage,
    pub outlook: Outlook,
    /// See [`crate::Job::task_memory`].
    pub task_memory: u64,
}

/// A [`crate::Job`] whose state, reports and output are JSON text.
pub trait AnyJob: Send + Sync {
    /// Foresees the job's time, memory and disk, which may take a moment.
    fn needs(&self) -> Needs;

    fn identity(&self) -> String;
    fn begin(&self) -> Result<String>;
    fn fit(&self, state: &str, capacity: Capacity) -> Result<(String, Fallback)>;
    fn stage(&self, state: &str, capacity: Capacity) -> Result<Option<StageOffer>>;
    fn execute(&self, state: &str, share: Share, context: &mut Context) -> Result<String>;
    fn advance(&self, state: &str, reports: &[String]) -> Result<String>;
    fn needed_objects(&self, state: &str) -> Result<Vec<String>>;
    fn finish(&self, state: &str, context: &mut Context) -> Result<String>;
}
