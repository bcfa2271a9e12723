//! A job that is ready to run, here or on a cluster, with all its types hidden but that of its answer.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::local::{self, Lasting, Resources};
use crate::{
    AnyJob, Capacity, Context, Error, Fallback, Job, Monitor, Needs, Result, Share, StageOffer,
};

/// A job whose answer is a `T`. A cluster takes the same value as an [`AnyJob`].
pub trait Prepared<T>: AnyJob {
    /// Runs in this process. Nothing passes through JSON on the way, so this is at full speed.
    fn run(
        self: Box<Self>,
        resources: Resources,
        lasting: Option<Lasting>,
        monitor: &Monitor,
    ) -> Result<T>;
}

/// `needs` foresees the job's size, and `present` turns its output into the answer.
pub fn prepare<J: Job + Send + 'static, T: Serialize + 'static>(
    job: J,
    needs: impl Fn(&J) -> Needs + Send + Sync + 'static,
    present: impl Fn(J::Output) -> T + Send + Sync + 'static,
) -> Box<dyn Prepared<T>> {
    Box::new(Presented { job, needs: Box::new(needs), present: Box::new(present) })
}

struct Presented<J: Job, T> {
    job: J,
    needs: Box<dyn Fn(&J) -> Needs + Send + Sync>,
    present: Box<dyn Fn(J::Output) -> T + Send + Sync>,
}

impl<J: Job + Send, T: Serialize> Prepared<T> for Presented<J, T> {
    fn run(
        self: Box<Self>,
        resources: Resources,
        lasting: Option<Lasting>,
        monitor: &Monitor,
    ) -> Result<T> {
        local::run(&self.job, resources, lasting, monitor).map(self.present)
    }
}

impl<J: Job + Send, T: Serialize> AnyJob for Presented<J, T> {
    fn needs(&self) -> Needs {
        (self.needs)(&self.job)
    }

    fn identity(&self) -> String {
        self.job.identity()
    }

    fn begin(&self) -> Result<String> {
        write(&self.job.begin())
    }

    fn fit(&self, state: &str, capacity: Capacity) -> Result<(String, Fallback)> {
        fit_written(&self.job, state, capacity)
    }

    fn stage(&self, state: &str, capacity: Capacity) -> Result<Option<StageOffer>> {
        let state = read(state)?;
        Ok(self.job.stage(&state, capacity).map(|stage| StageOffer {
            stage,
            outlook: self.job.outlook(&state),
            task_memory: self.job.task_memory(&state),
        }))
    }

    fn execute(&self, state: &str, share: Share, context: &mut Context) -> Result<String> {
        write(&self.job.execute(&read(state)?, share, context)?)
    }

    fn advance(&self, state: &str, reports: &[String]) -> Result<String> {
        let mut state = read(state)?;
        let reports = reports.iter().map(|report| read(report)).collect::<Result<_>>()?;
        self.job.advance(&mut state, reports)?;
        write(&state)
    }

    fn needed_objects(&self, state: &str) -> Result<Vec<String>> {
        Ok(self.job.needed_objects(&read(state)?))
    }

    fn finish(&self, state: &str, context: &mut Context) -> Result<String> {
        write(&self.job.finish(&read(state)?, context).map(&self.present)?)
    }
}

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

/// Does what [`Job::fit`] does, to a state that is written as JSON.
pub(crate) fn fit_written(
    job: &impl Job,
    state: &str,
    capacity: Capacity,
) -> Result<(String, Fallback)> {
    let mut state = read(state)?;
    let fallback = job.fit(&mut state, capacity)?;
    Ok((write(&state)?, fallback))
}
