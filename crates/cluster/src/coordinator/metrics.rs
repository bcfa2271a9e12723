//! Prometheus metrics.

use hiptrix_wire::JobState;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use tonic::Status;

use super::Shared;
use crate::client::state_name;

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

type Label = [(&'static str, String); 1];

#[derive(Default)]
pub(super) struct Metrics {
    attempts: Family<Label, Counter>,
    pub bytes_written: Counter,
}

impl Metrics {
    pub fn count(&self, outcome: OutcomeLabel, attempts: usize) {
        self.attempts
            .get_or_create(&[("event", format!("{outcome:?}").to_lowercase())])
            .inc_by(attempts as u64);
    }
}

pub(super) async fn render(shared: &Shared) -> Result<String, Status> {
    let (by_state, leases) =
        shared.ledger.call(|ledger, _| Ok((ledger.jobs_by_state()?, ledger.leases()?))).await?;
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
        ConstGauge::new(shared.roster.refresh() as i64),
    );
    registry.register("leases", "Attempts under way", ConstGauge::new(leases));
    registry.register("attempts", "What has happened to attempts", shared.metrics.attempts.clone());
    registry.register(
        "written_bytes",
        "Written to the store by committed attempts",
        shared.metrics.bytes_written.clone(),
    );
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry)
        .map_err(|cause| Status::internal(cause.to_string()))?;
    Ok(text)
}
