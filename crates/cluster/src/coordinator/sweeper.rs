//! Deletes what no job will read again. A failure only delays that, so it is merely logged.

use std::collections::HashSet;

use hiptrix_exec::Result;
use hiptrix_exec::store::Store;
use hiptrix_storage::Folder;

use super::Shared;
use crate::names;

/// Keeps only `needed` from the stages before `current`. That also drops failed attempts' output.
pub(super) fn remove_unneeded(job: &Folder, current: u64, needed: Vec<String>) {
    let needed = HashSet::<String>::from_iter(needed);
    remove_where(job, |name| {
        names::stage_of(name).is_some_and(|stage| stage < current) && !needed.contains(name)
    });
}

pub(super) fn remove_job(job: &Folder) {
    log(job.impatient().remove());
}

pub(super) fn remove_litter(shared: &Shared) {
    remove_ended_jobs(shared);
    // A killed worker cannot delete its probe. A live one that loses it at worst tries again.
    remove_where(&shared.folder, |name| name.starts_with(names::PROBE));
}

fn remove_where(folder: &Folder, is_spent: impl Fn(&str) -> bool) {
    let folder = folder.impatient();
    log(folder.list().and_then(|mut names| {
        names.retain(|name| is_spent(name));
        folder.delete_all(&names)
    }));
}

fn remove_ended_jobs(shared: &Shared) {
    log(shared.folder.impatient().folders().map(|ids| {
        for id in ids {
            let asked = id.clone();
            if shared
                .ledger
                .blocking_call(move |ledger, _| ledger.has_ended(&asked))
                .is_ok_and(|ended| ended)
            {
                log(shared.folder.folder(&id).map(|job| remove_job(&job)));
            }
        }
    }));
}

fn log(result: Result<()>) {
    if let Err(cause) = result {
        tracing::warn!("cannot tidy the store for now: {cause}");
    }
}
