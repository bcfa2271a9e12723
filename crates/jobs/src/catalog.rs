//! Jobs as a cluster sees them: a spec goes in, and a JSON document comes out.

use hiptrix_search::{AnyJob, Catalog, Needs, STORE_FORMAT, Spec};

use crate::error::bad_input;
use crate::parameters::Parameters;
use crate::{CensusRequest, CountRequest, Engine, Error, GenerateRequest, generate};

/// Raise it whenever any game's legal moves or goal change, so that old workers are turned away.
const RULES_VERSION: u32 = 1;
const KINDS: [&str; 3] = [CountRequest::KIND, CensusRequest::KIND, GenerateRequest::KIND];

/// Any of Hiptrix's jobs.
pub enum Request {
    Count(CountRequest),
    Census(CensusRequest),
    Generate(GenerateRequest),
}

impl Request {
    pub fn from_spec(spec: &Spec) -> Result<Self, Error> {
        let rest = &mut Parameters(spec.parameters.clone());
        let request = match spec.kind.as_str() {
            CountRequest::KIND => Self::Count(CountRequest::read(rest)?),
            CensusRequest::KIND => Self::Census(CensusRequest::read(rest)?),
            GenerateRequest::KIND => Self::Generate(GenerateRequest::read(rest)?),
            other => {
                let kinds = KINDS.join(" or ");
                return Err(bad_input(format!("the kind of job must be {kinds}, not {other:?}")));
            }
        };
        rest.refuse_the_rest(&spec.kind).map(|()| request)
    }

    pub fn needs(&self, engine: &Engine) -> Result<Needs, Error> {
        match self {
            Self::Count(count) => Ok(count.needs(engine)),
            Self::Census(census) => census.needs(engine),
            Self::Generate(batch) => batch.needs(),
        }
    }

    fn job(self, engine: &Engine) -> Result<Box<dyn AnyJob>, Error> {
        match self {
            Self::Count(count) => Ok(count.job(engine)),
            Self::Census(census) => census.job(engine),
            Self::Generate(batch) => batch.job(),
        }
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
            "rules {RULES_VERSION}, store format {STORE_FORMAT}, generator {}",
            generate::METHOD
        )
    }

    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String> {
        let job = Request::from_spec(spec).and_then(|request| request.job(&self.0));
        job.map_err(|error| error.to_string())
    }

    fn estimate(&self, spec: &Spec) -> Option<u64> {
        Some(Request::from_spec(spec).ok()?.needs(&self.0.clone().on_disk()).ok()?.stored)
    }
}
