//! Prometheus metrics.

use std::sync::atomic::AtomicU64;

use hiptrix_wire::{Job, JobState};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use tonic::Status;

use super::Shared;
use super::want::{Want, shown};
use crate::client::state_name;
use crate::ledger::Standing;

pub(super) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// What can happen to an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OutcomeLabel {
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

#[derive(Default)]
pub(super) struct Metrics {
    attempts: Family<Label, Counter>,
    store_failures: Family<Label, Counter>,
    pub bytes_written: Counter,
}

fn label(name: &'static str, value: impl std::fmt::Debug) -> Label {
    [(name, format!("{value:?}").to_lowercase())]
}

impl Metrics {
    pub fn count(&self, outcome: OutcomeLabel, attempts: usize) {
        self.attempts.get_or_create(&label("event", outcome)).inc_by(attempts as u64);
    }

    pub fn count_store_failure(&self, witness: Witness) {
        self.store_failures.get_or_create(&label("by", witness)).inc();
    }
}

/// An unfinished job, as the gauges see it.
struct Gauged {
    job: Job,
    leases: u32,
    idle_seconds: f64,
    lacks_memory: bool,
}

struct JobGauge {
    name: &'static str,
    help: &'static str,
    value: fn(&Gauged) -> Option<f64>,
}

#[rustfmt::skip]
const JOB_GAUGES: [JobGauge; 10] = [
    JobGauge { name: "progress_ratio", help: "The share that is done", value: |it| Some(it.job.progress) },
    JobGauge { name: "progress_per_second", help: "How fast that rises", value: |it| Some(it.job.progress_per_second) },
    JobGauge { name: "eta_seconds", help: "The time left, if known", value: |it| it.job.eta_seconds },
    JobGauge { name: "cores", help: "Processors in use lately", value: |it| Some(it.job.cores) },
    JobGauge { name: "processor_seconds", help: "Processor time so far", value: |it| Some(it.job.processor_seconds) },
    JobGauge { name: "idle_seconds", help: "Since it last moved on", value: |it| Some(it.idle_seconds) },
    JobGauge { name: "leases", help: "Attempts under way", value: |it| Some(it.leases.into()) },
    JobGauge { name: "priority", help: "Higher runs first", value: |it| Some(it.job.priority.into()) },
    JobGauge { name: "paused", help: "1 if paused", value: |it| Some(it.job.paused.into()) },
    JobGauge { name: "lacks_memory", help: "1 if every worker is too small", value: |it| Some(it.lacks_memory.into()) },
];

fn register_jobs(registry: &mut Registry, unfinished: Vec<Standing>, shared: &Shared) {
    let gauged = |standing: Standing| Gauged {
        leases: standing.leases,
        idle_seconds: standing.idle_milliseconds as f64 / 1000.0,
        lacks_memory: matches!(
            Want::of(&standing, shared),
            Some(Want::Memory { most: Some(_), .. })
        ),
        job: shown(standing, shared),
    };
    let jobs: Vec<Gauged> = unfinished.into_iter().map(gauged).collect();
    for JobGauge { name, help, value } in JOB_GAUGES {
        let family = Family::<Label, Gauge<f64, AtomicU64>>::default();
        for gauged in &jobs {
            if let Some(value) = value(gauged) {
                // Prometheus keeps the label `job` for itself.
                family.get_or_create(&[("id", gauged.job.id.clone())]).set(value);
            }
        }
        registry.register(name, help, family);
    }
}

pub(super) async fn render(shared: &Shared) -> Result<String, Status> {
    let (by_state, unfinished) = shared
        .ledger
        .call(|ledger, now| Ok((ledger.jobs_by_state()?, ledger.unfinished_jobs(now)?)))
        .await?;
    let leases: i64 = unfinished.iter().map(|standing| i64::from(standing.leases)).sum();
    let jobs = Family::<Label, Gauge>::default();
    for state in (1..).map_while(|number| JobState::try_from(number).ok()) {
        let count = by_state
            .iter()
            .find(|&&(number, _)| number == state as i32)
            .map_or(0, |&(_, count)| count);
        jobs.get_or_create(&[("state", state_name(state))]).set(count);
    }
    let mut registry = Registry::with_prefix("hiptrix");
    registry.register("jobs", "Jobs by state", jobs);
    registry.register(
        "workers",
        "Workers heard from lately",
        ConstGauge::new(shared.roster.statuses().len() as i64),
    );
    registry.register("leases", "Attempts under way", ConstGauge::new(leases));
    registry.register("attempts", "What has happened to attempts", shared.metrics.attempts.clone());
    registry.register(
        "written_bytes",
        "Written to the store by committed attempts",
        shared.metrics.bytes_written.clone(),
    );
    // An alert can see a counter rise only if it was there at zero.
    for witness in [Witness::Coordinator, Witness::Worker] {
        shared.metrics.store_failures.get_or_create(&label("by", witness)).inc_by(0);
    }
    registry.register(
        "store_failures",
        "Times that the store could not be used",
        shared.metrics.store_failures.clone(),
    );
    register_jobs(registry.sub_registry_with_prefix("job"), unfinished, shared);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry)
        .map_err(|cause| Status::internal(cause.to_string()))?;
    Ok(text)
}
