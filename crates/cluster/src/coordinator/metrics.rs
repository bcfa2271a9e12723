//! Prometheus metrics.

use std::sync::atomic::AtomicU64;

use hiptrix_wire::JobState;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use tonic::Status;

use super::Shared;
use super::want::explain_wait;
use crate::ledger::Standing;

pub(super) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// What can happen to an attempt.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Leased,
    Committed,
    /// Its completion arrived again.
    Repeated,
    /// It completed without a lease.
    Fenced,
    Failed,
    Released,
    Expired,
    /// It was slow enough for a second attempt to be offered.
    Straggled,
}

/// Who found that the store had failed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Witness {
    Coordinator,
    Worker,
}

type Label = [(&'static str, String); 1];

#[derive(Clone, Default)]
pub(super) struct Metrics {
    attempts: Family<Label, Counter>,
    store_failures: Family<Label, Counter>,
    pub bytes_written: Counter,
}

fn label(name: &'static str, value: impl std::fmt::Debug) -> Label {
    [(name, format!("{value:?}").to_lowercase())]
}

impl Metrics {
    pub fn count(&self, event: Event, attempts: usize) {
        self.attempts.get_or_create(&label("event", event)).inc_by(attempts as u64);
    }

    pub fn count_store_failure(&self, witness: Witness) {
        self.store_failures.get_or_create(&label("by", witness)).inc();
    }
}

fn register_jobs(registry: &mut Registry, jobs: &[Standing]) {
    let mut gauge = |name: &str, help: &str, value: fn(&Standing) -> Option<f64>| {
        let family = Family::<Label, Gauge<f64, AtomicU64>>::default();
        for (id, value) in jobs.iter().filter_map(|it| Some((it.job.id.clone(), value(it)?))) {
            // Prometheus keeps the label `job` for itself.
            family.get_or_create(&[("id", id)]).set(value);
        }
        registry.register(name, help, family);
    };
    gauge("progress_ratio", "The share that is done", |it| Some(it.job.progress));
    gauge("progress_per_second", "How fast that rises", |it| Some(it.job.progress_per_second));
    gauge("eta_seconds", "The time left, if known", |it| it.job.eta_seconds);
    gauge("cores", "Processors in use lately", |it| Some(it.job.cores));
    gauge("processor_seconds", "Processor time so far", |it| Some(it.job.processor_seconds));
    gauge("idle_seconds", "Since it last moved on", |it| Some(it.idle_milliseconds as f64 / 1e3));
    gauge("leases", "Attempts under way", |it| Some(it.leases.into()));
    gauge("priority", "Higher runs first", |it| Some(it.job.priority.into()));
    gauge("paused", "1 if paused", |it| Some(it.job.paused.into()));
    gauge("lacks_memory", "1 if every worker is too small", |it| Some(it.lacks_memory.into()));
}

pub(super) async fn render(shared: &Shared) -> Result<String, Status> {
    let by_state = shared.ledger.call(|ledger, _| ledger.jobs_by_state()).await?;
    let unfinished = shared.ledger.call(|ledger, now| ledger.unfinished_jobs(now)).await?;
    let unfinished = Vec::from_iter(unfinished.into_iter().map(|job| explain_wait(job, shared)));
    let leases: i64 = unfinished.iter().map(|standing| i64::from(standing.leases)).sum();
    let workers = shared.roster.statuses().len() as i64;
    let jobs = Family::<Label, Gauge>::default();
    for state in (1..).map_while(|number| JobState::try_from(number).ok()) {
        let count = by_state.iter().find(|&&(number, _)| number == state as i32);
        jobs.get_or_create(&label("state", state)).set(count.map_or(0, |&(_, count)| count));
    }
    let Metrics { attempts, store_failures, bytes_written } = shared.metrics.clone();
    // An alert can see a counter rise only if it was there at zero.
    for witness in [Witness::Coordinator, Witness::Worker] {
        store_failures.get_or_create(&label("by", witness)).inc_by(0);
    }
    let mut registry = Registry::with_prefix("hiptrix");
    registry.register("jobs", "Jobs by state", jobs);
    registry.register("workers", "Workers heard from lately", ConstGauge::new(workers));
    registry.register("leases", "Attempts under way", ConstGauge::new(leases));
    registry.register("attempts", "What has happened to attempts", attempts);
    registry.register("written_bytes", "Written to the store by committed attempts", bytes_written);
    registry.register("store_failures", "Times that the store could not be used", store_failures);
    register_jobs(registry.sub_registry_with_prefix("job"), &unfinished);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry)
        .expect("a string takes any text");
    Ok(text)
}
