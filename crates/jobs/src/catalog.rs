//! Jobs as a cluster sees them: a spec goes in, and JSON comes out.

use hiptrix_exec::{AnyJob, Catalog, Needs, STORE_FORMAT, Spec};
use hiptrix_play::{Error, GENERATOR_METHOD, GenerateRequest, bad_input};

use crate::census::CensusRequest;
use crate::count::CountRequest;
use crate::find::FindRequest;
use crate::{Engine, Request};

/// Raise it whenever any game's legal moves or goal change, so that old workers are turned away.
const RULES_VERSION: u32 = 1;
/// Raise it whenever a plan or a report gains something that an older process would lose or misread.
const PLANS_VERSION: u32 = 3;

/// A request whose kind is known only from its spec.
pub enum AnyRequest {
    Count(CountRequest),
    Census(CensusRequest),
    Find(FindRequest),
    Generate(GenerateRequest),
}

impl AnyRequest {
    pub fn from_spec(spec: &Spec) -> Result<Self, Error> {
        match spec.kind.as_str() {
            CountRequest::KIND => Request::from_spec(spec).map(Self::Count),
            CensusRequest::KIND => Request::from_spec(spec).map(Self::Census),
            FindRequest::KIND => Request::from_spec(spec).map(Self::Find),
            GenerateRequest::KIND => Request::from_spec(spec).map(Self::Generate),
            other => {
                let kinds = [
                    CountRequest::KIND,
                    CensusRequest::KIND,
                    FindRequest::KIND,
                    GenerateRequest::KIND,
                ];
                let kinds = kinds.join(" or ");
                Err(bad_input(format!("the kind of job must be {kinds}, not {other:?}")))
            }
        }
    }

    fn needs(&self, engine: &Engine) -> Result<Needs, Error> {
        Ok(match self {
            Self::Count(request) => request.prepare(engine)?.needs(),
            Self::Census(request) => request.prepare(engine)?.needs(),
            Self::Find(request) => request.prepare(engine)?.needs(),
            Self::Generate(request) => request.prepare(engine)?.needs(),
        })
    }

    fn for_cluster(&self, engine: &Engine) -> Result<Box<dyn AnyJob>, Error> {
        Ok(match self {
            Self::Count(request) => request.prepare(engine)?.for_cluster(),
            Self::Census(request) => request.prepare(engine)?.for_cluster(),
            Self::Find(request) => request.prepare(engine)?.for_cluster(),
            Self::Generate(request) => request.prepare(engine)?.for_cluster(),
        })
    }
}

/// Opens jobs to run within an engine's memory, and with its choice of vector instructions.
pub struct Jobs(pub Engine);

impl Jobs {
    /// A coordinator runs no task, and needs memory only to put a result together.
    pub fn for_coordinator() -> Self {
        Self(Engine { memory: u64::MAX, ..Engine::default() })
    }
}

impl Catalog for Jobs {
    fn compatibility(&self) -> String {
        format!(
            "rules {RULES_VERSION}, store format {STORE_FORMAT}, plans {PLANS_VERSION}, generator {GENERATOR_METHOD}"
        )
    }

    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String> {
        let job = AnyRequest::from_spec(spec).and_then(|request| request.for_cluster(&self.0));
        job.map_err(|error| error.to_string())
    }

    fn estimate(&self, spec: &Spec) -> Option<u64> {
        let request = AnyRequest::from_spec(spec).ok()?;
        let needs = request.needs(&self.0.clone().on_disk()).ok()?;
        Some(needs.stored)
    }
}
