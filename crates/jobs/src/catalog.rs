//! Jobs as a cluster sees them: a spec goes in, and JSON comes out.

use hiptrix_exec::{AnyJob, Catalog, Spec};
use hiptrix_play::{GENERATOR_METHOD, GenerateRequest};
use hiptrix_search::STORE_FORMAT;

use crate::census::CensusRequest;
use crate::count::CountRequest;
use crate::find::FindRequest;
use crate::{Error, Request, RunOptions};

/// Raise it whenever any game's legal moves or goal change, so that old workers are turned away.
const RULES_VERSION: u32 = 1;
/// Raise it whenever a plan or a report gains something that an older process would lose or misread.
const PLANS_VERSION: u32 = 4;

/// Opens jobs to run with these options.
pub struct Jobs(pub RunOptions);

impl Jobs {
    /// A coordinator runs no task, and needs memory only to put a result together.
    pub fn for_coordinator() -> Self {
        Self(RunOptions { memory: u64::MAX, ..RunOptions::default() })
    }

    fn open_as<R: Request<Answer: 'static>>(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, Error> {
        Ok(R::from_spec(spec)?.prepare(&self.0)?)
    }
}

impl Catalog for Jobs {
    fn compatibility(&self) -> String {
        format!(
            "rules {RULES_VERSION}, store format {STORE_FORMAT}, plans {PLANS_VERSION}, generator {GENERATOR_METHOD}"
        )
    }

    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String> {
        let job = match spec.kind.as_str() {
            CountRequest::KIND => self.open_as::<CountRequest>(spec),
            CensusRequest::KIND => self.open_as::<CensusRequest>(spec),
            FindRequest::KIND => self.open_as::<FindRequest>(spec),
            GenerateRequest::KIND => self.open_as::<GenerateRequest>(spec),
            other => Err(Error::UnknownJob(other.to_owned())),
        };
        job.map_err(|error| error.to_string())
    }
}
