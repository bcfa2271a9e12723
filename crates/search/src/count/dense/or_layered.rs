//! One job that is either count. Its state says which, so a stored count goes on as it began.

use hiptrix_exec::{Capacity, Context, Error, Job, Outlook, Result, Share, Stage};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

/// The two must have the same identity.
pub struct DenseOrLayered<D, L> {
    pub dense: D,
    pub layered: L,
    /// Is asked only as the job begins.
    pub prefers_dense: Box<dyn Fn() -> bool + Send + Sync>,
}

/// In JSON, the dense form is wrapped in `{"dense": …}`, and the layered form stands bare.
#[derive(Serialize)]
pub enum Either<D, L> {
    #[serde(rename = "dense")]
    Dense(D),
    #[serde(untagged)]
    Layered(L),
}

/// The derived form would pass through a buffer that cannot hold 128-bit numbers.
impl<'de, D: DeserializeOwned, L: DeserializeOwned> Deserialize<'de> for Either<D, L> {
    fn deserialize<T: Deserializer<'de>>(deserializer: T) -> Result<Self, T::Error> {
        #[derive(Deserialize)]
        struct Wrapper<D> {
            dense: Option<D>,
        }
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let either = serde_json::from_str(json.get()).and_then(|Wrapper { dense }| match dense {
            Some(dense) => Ok(Self::Dense(dense)),
            None => serde_json::from_str(json.get()).map(Self::Layered),
        });
        either.map_err(T::Error::custom)
    }
}

impl<D: Job, L: Job<Output = D::Output>> Job for DenseOrLayered<D, L> {
    type State = Either<D::State, L::State>;
    type Task = Either<D::Task, L::Task>;
    type Report = Either<D::Report, L::Report>;
    type Output = D::Output;

    fn identity(&self) -> String {
        self.layered.identity()
    }

    fn runs_unstored(&mut self) {
        self.dense.runs_unstored();
        self.layered.runs_unstored();
    }

    fn begin(&self) -> Self::State {
        if (self.prefers_dense)() {
            Either::Dense(self.dense.begin())
        } else {
            Either::Layered(self.layered.begin())
        }
    }

    fn stage(&self, state: &Self::State, capacity: Capacity) -> Option<Stage> {
        match state {
            Either::Dense(state) => self.dense.stage(state, capacity),
            Either::Layered(state) => self.layered.stage(state, capacity),
        }
    }

    fn outlook(&self, state: &Self::State) -> Outlook {
        match state {
            Either::Dense(state) => self.dense.outlook(state),
            Either::Layered(state) => self.layered.outlook(state),
        }
    }

    fn task(&self, state: &Self::State, share: Share) -> Self::Task {
        match state {
            Either::Dense(state) => Either::Dense(self.dense.task(state, share)),
            Either::Layered(state) => Either::Layered(self.layered.task(state, share)),
        }
    }

    fn execute(&self, task: &Self::Task, context: &mut Context) -> Result<Self::Report> {
        match task {
            Either::Dense(task) => self.dense.execute(task, context).map(Either::Dense),
            Either::Layered(task) => self.layered.execute(task, context).map(Either::Layered),
        }
    }

    fn advance(&self, state: &mut Self::State, reports: Vec<Self::Report>) -> Result<()> {
        let mut dense = Vec::new();
        let mut layered = Vec::new();
        for report in reports {
            match report {
                Either::Dense(report) => dense.push(report),
                Either::Layered(report) => layered.push(report),
            }
        }
        match state {
            Either::Dense(state) if layered.is_empty() => self.dense.advance(state, dense),
            Either::Layered(state) if dense.is_empty() => self.layered.advance(state, layered),
            _ => Err(Error::Untrustworthy("a task reported on another kind of count".into())),
        }
    }

    fn needed_objects(&self, state: &Self::State) -> Vec<String> {
        match state {
            Either::Dense(state) => self.dense.needed_objects(state),
            Either::Layered(state) => self.layered.needed_objects(state),
        }
    }

    fn finish(&self, state: &Self::State, context: &mut Context) -> Result<D::Output> {
        match state {
            Either::Dense(state) => self.dense.finish(state, context),
            Either::Layered(state) => self.layered.finish(state, context),
        }
    }
}
