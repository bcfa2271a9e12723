//! One job that is either count. Its plan says which, so a stored count goes on as it began.

use hiptrix_exec::{Capacity, Context, Error, Fallback, Job, Needs, Outlook, Result, Share, Stage};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::{DenseCount, DensePlan, Report};
use crate::count::{self, LayeredPlan, Outcome};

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

impl Job for DenseCount<'_> {
    type State = Either<DensePlan, LayeredPlan>;
    type Report = Either<Report, count::Report>;
    type Output = Outcome;

    fn identity(&self) -> String {
        self.layered.identity()
    }

    fn begin(&self) -> Self::State {
        if (self.prefers_dense)() {
            Either::Dense(Self::dense_plan())
        } else {
            Either::Layered(self.layered.begin())
        }
    }

    fn fit(&self, plan: &mut Self::State, capacity: Capacity) -> Result<Fallback> {
        match plan {
            Either::Dense(plan) => self.fit_dense(plan, capacity),
            Either::Layered(plan) => self.layered.fit(plan, capacity),
        }
    }

    fn stage(&self, plan: &Self::State, capacity: Capacity) -> Option<Stage> {
        match plan {
            Either::Dense(plan) => self.dense_stage(plan, capacity),
            Either::Layered(plan) => self.layered.stage(plan, capacity),
        }
    }

    fn outlook(&self, plan: &Self::State) -> Outlook {
        match plan {
            Either::Dense(plan) => self.dense_outlook(plan),
            Either::Layered(plan) => self.layered.outlook(plan),
        }
    }

    fn revised_needs(&self, plan: &Self::State) -> Option<Needs> {
        let Either::Layered(plan) = plan else { return None };
        self.layered.revised_needs(plan)
    }

    fn execute(
        &self,
        plan: &Self::State,
        share: Share,
        context: &mut Context,
    ) -> Result<Self::Report> {
        Ok(match plan {
            Either::Dense(plan) => {
                Either::Dense(self.fill_slabs(plan, share.of_list(&self.waiting(plan)), context)?)
            }
            Either::Layered(plan) => Either::Layered(self.layered.execute(plan, share, context)?),
        })
    }

    fn advance(&self, plan: &mut Self::State, reports: Vec<Self::Report>) -> Result<()> {
        let mut dense = Vec::new();
        let mut layered = Vec::new();
        for report in reports {
            match report {
                Either::Dense(report) => dense.push(report),
                Either::Layered(report) => layered.push(report),
            }
        }
        match plan {
            Either::Dense(plan) if layered.is_empty() => self.advance_dense(plan, dense),
            Either::Layered(plan) if dense.is_empty() => self.layered.advance(plan, layered),
            _ => Err(Error::Untrustworthy("a task reported on another kind of count".into())),
        }
    }

    fn needed_objects(&self, plan: &Self::State) -> Vec<String> {
        match plan {
            Either::Dense(plan) => plan.slabs.iter().map(|slab| slab.run.name.clone()).collect(),
            Either::Layered(plan) => self.layered.needed_objects(plan),
        }
    }

    fn finish(&self, plan: &Self::State, context: &mut Context) -> Result<Outcome> {
        match plan {
            Either::Dense(plan) => self.dense_outcome(plan),
            Either::Layered(plan) => self.layered.finish(plan, context),
        }
    }
}
