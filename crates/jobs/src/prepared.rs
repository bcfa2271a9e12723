//! A job that has been checked and set up, and can now be estimated, run here, or given to a cluster.

use hiptrix_exec::{AnyJob, Job, Needs, Watcher, erase};
use hiptrix_play::Error;
use serde::Serialize;

use crate::Engine;

/// A job whose result is a `T`. The [`Job`] inside keeps its own types, so it runs at full speed.
pub struct Prepared<T> {
    engine: Engine,
    job: Box<dyn Runnable<T>>,
    shortcut: Option<Shortcut<T>>,
    advice: Option<&'static str>,
}

/// A quicker way to the same result. Only this process takes it; a cluster always runs the job.
enum Shortcut<T> {
    /// It always gives the result, so the job's needs do not apply.
    Certain(Box<dyn FnOnce() -> Result<T, Error>>),
    /// It gives `None` as soon as it finds the work too large.
    Tentative(Box<dyn FnOnce() -> Result<Option<T>, Error>>),
}

impl<T> Prepared<T> {
    /// `needs` foresees the job's size, and `present` turns its output into the result.
    pub(crate) fn new<J: Job + Send + 'static>(
        engine: &Engine,
        job: J,
        needs: impl Fn(&J) -> Needs + 'static,
        present: impl Fn(J::Output) -> T + Send + Sync + 'static,
    ) -> Self
    where
        T: Serialize,
    {
        let job = Box::new(Parts { job, needs, present });
        Self { engine: engine.clone(), job, shortcut: None, advice: None }
    }

    /// In this process, `work` takes the place of the job.
    pub(crate) fn done_directly(self, work: impl FnOnce() -> Result<T, Error> + 'static) -> Self {
        Self { shortcut: Some(Shortcut::Certain(Box::new(work))), ..self }
    }

    /// In this process, the job runs only if `work` gives up.
    pub(crate) fn trying_first(
        self,
        work: impl FnOnce() -> Result<Option<T>, Error> + 'static,
    ) -> Self {
        Self { shortcut: Some(Shortcut::Tentative(Box::new(work))), ..self }
    }

    pub(crate) fn with_advice(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// What to tell a user for whom the job is too large, such as "--max-pieces N needs less".
    pub fn advice(&self) -> Option<&'static str> {
        self.advice
    }

    pub fn needs(&self) -> Needs {
        match self.shortcut {
            Some(Shortcut::Certain(_)) => Needs::default(),
            Some(Shortcut::Tentative(_)) | None => self.job.needs(),
        }
    }

    /// Runs in this process.
    pub fn run(self, watcher: &dyn Watcher) -> Result<T, Error> {
        let quick_result = match self.shortcut {
            Some(Shortcut::Certain(work)) => Some(work()?),
            Some(Shortcut::Tentative(work)) => work()?,
            None => None,
        };
        quick_result.map_or_else(|| self.job.run(&self.engine, watcher), Ok)
    }

    /// Gives the job in the form that a coordinator and its workers run.
    pub(crate) fn for_cluster(self) -> Box<dyn AnyJob> {
        self.job.for_cluster()
    }
}

/// Hides the types of [`Parts`].
trait Runnable<T> {
    fn needs(&self) -> Needs;
    fn run(self: Box<Self>, engine: &Engine, watcher: &dyn Watcher) -> Result<T, Error>;
    fn for_cluster(self: Box<Self>) -> Box<dyn AnyJob>;
}

struct Parts<J, N, P> {
    job: J,
    needs: N,
    present: P,
}

impl<T, J, N, P> Runnable<T> for Parts<J, N, P>
where
    T: Serialize,
    J: Job + Send + 'static,
    N: Fn(&J) -> Needs,
    P: Fn(J::Output) -> T + Send + Sync + 'static,
{
    fn needs(&self) -> Needs {
        (self.needs)(&self.job)
    }

    fn run(self: Box<Self>, engine: &Engine, watcher: &dyn Watcher) -> Result<T, Error> {
        engine.run(self.job, watcher).map(&self.present)
    }

    fn for_cluster(self: Box<Self>) -> Box<dyn AnyJob> {
        let Self { job, present, .. } = *self;
        erase(job, move |output| {
            serde_json::to_string(&present(output)).expect("a result is plain data")
        })
    }
}
