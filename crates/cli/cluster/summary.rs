//! A job's state in words.

use hiptrix_jobs::duration;
use hiptrix_wire::{Job, JobState, Stage};

/// Such as "running: 12.3% done, 0.8% a minute on 1.9 cores, about 2 hours left".
pub fn outlook(job: &Job) -> String {
    let state = job.state();
    let done = (state == JobState::Running).then(|| format!("{} done", percent(job.progress)));
    let remark = match state {
        JobState::Failed => Some(job.error.clone()),
        _ if job.has_ended() => None,
        _ if job.paused => Some("paused".to_owned()),
        _ if !job.waiting_for.is_empty() => Some(format!("waiting for {}", job.waiting_for)),
        JobState::Queued => Some("waiting for its turn".to_owned()),
        _ => job.eta_seconds.map(|seconds| {
            let rate = rate(job.progress_per_second);
            format!("{rate} on {:.1} cores, about {} left", job.cores, duration(seconds.ceil()))
        }),
    };
    match Vec::from_iter(done.into_iter().chain(remark)).join(", ") {
        details if details.is_empty() => state.to_string(),
        details => format!("{state}: {details}"),
    }
}

/// Adds the stage under way, such as "layer 10, 3 of 40 tasks done".
pub fn summary(job: &Job) -> String {
    let outlook = outlook(job);
    let stage = job.stages.last().filter(|_| job.state() == JobState::Running);
    let Some(Stage { label, tasks, tasks_done, .. }) = stage else { return outlook };
    format!("{outlook}; {label}, {tasks_done} of {tasks} tasks done")
}

/// What a list says in its column for the time left.
pub fn time_left(job: &Job) -> String {
    match job.eta_seconds {
        Some(seconds) => duration(seconds.ceil()),
        None if job.paused => "paused".to_owned(),
        None if !job.waiting_for.is_empty() => "waiting".to_owned(),
        None => String::new(),
    }
}

/// Rounds down, so that only a whole job shows 100%.
pub fn percent(share: f64) -> String {
    let decimals = if share > 0.0 && share < 0.01 { 3 } else { 1 };
    let scale = 10f64.powi(decimals);
    format!("{:.*}%", decimals as usize, (share * 100.0 * scale).floor() / scale)
}

/// Uses the shortest unit of time in which a tenth of a percent is done.
fn rate(per_second: f64) -> String {
    let units = [("a second", 1.0), ("a minute", 60.0), ("an hour", 3600.0)];
    let fitting = units.into_iter().find(|&(_, seconds)| per_second * seconds >= 0.001);
    let (unit, seconds) = fitting.unwrap_or(("a day", 86_400.0));
    format!("{} {unit}", percent(per_second * seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_job_gives_its_progress_its_rate_and_its_time_left() {
        let job = Job {
            state: JobState::Running.into(),
            progress: 0.123_9,
            progress_per_second: 1.0 / (7.0 * 86_400.0),
            cores: 15.96,
            eta_seconds: Some(530_000.0),
            ..Job::default()
        };
        assert_eq!(
            summary(&job),
            "running: 12.3% done, 0.595% an hour on 16.0 cores, about 6 days left"
        );
        let paused = Job { paused: true, eta_seconds: None, ..job };
        assert_eq!(summary(&paused), "running: 12.3% done, paused");
    }
}
