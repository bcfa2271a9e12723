//! Opens what a run with its own workers left in its store in the first two releases: a coordinator's
//! ledger, and the job's objects in a folder of their own.
//!
//! That folder is given a checkpoint, and is from then on the job's store. The ledger stays, to say
//! where the folder is, or to give the result of a job that was done.

use std::path::PathBuf;

use hiptrix_exec::store::LastingStore;
use hiptrix_exec::{CHECKPOINT, Catalog, Monitor, Record, Spec};
use hiptrix_storage::{Durability, Folder, Location};
use hiptrix_wire::{Job, JobState};

use crate::client::spec_of;
use crate::ledger::{Ledger, OpaqueCheckpoint, Policy};
use crate::{Error, Result, state};

/// What a store's ledger knows of a job.
pub enum EarlierRun {
    /// The JSON of its result.
    Done(String),
    /// The store to carry on in.
    In(Location),
    /// The store belongs to another job.
    Of(Spec),
}

/// A ledger needs a disk, so for S3 it was kept by URL in the user's state home.
fn state_directory(store: &Location) -> Option<PathBuf> {
    match store {
        Location::Directory(path) => Some(path.clone()),
        Location::S3 { .. } => {
            let name =
                store.to_string().replace('%', "%25").replace("://", "%").replace('/', "%2F");
            Some(state::home()?.join(name))
        }
    }
}

/// Gives `None` if there is no ledger, or if the store's own checkpoint is the better record. A store
/// can have both, and they may even be of different jobs.
pub fn look_up(
    store: &Location,
    spec: &Spec,
    catalog: &dyn Catalog,
    monitor: &Monitor,
) -> Result<Option<EarlierRun>> {
    let Some(state) = state_directory(store).filter(|state| state.join(state::LEDGER).exists())
    else {
        return Ok(None);
    };
    let _lock = state::hold(&state)?;
    let ledger = Ledger::open(&state.join(state::LEDGER), Policy::default(), 0)?;
    let top = Folder::open(store, Durability::Lasting)?;
    let jobs = ledger.jobs(i64::MAX, 0)?.into_iter().map(|standing| standing.job);
    let identity_of = |spec: &Spec| catalog.open(spec).map(|job| job.identity());
    let identity = identity_of(spec).map_err(Error::BadSpec)?;
    let is_own = |job: &Job| identity_of(&spec_of(job.spec.clone())).as_ref() == Ok(&identity);
    let (own, others): (Vec<_>, Vec<_>) = jobs.filter(|job| !job.is_lost()).partition(is_own);
    let Some(job) = own.first() else {
        // A prefix on S3 may have been emptied since, which its ledger on this machine cannot know.
        let is_claimed = matches!(store, Location::Directory(_)) && top.get(CHECKPOINT)?.is_none();
        let other = others.into_iter().next().filter(|_| is_claimed);
        return Ok(other.map(|other| EarlierRun::Of(spec_of(other.spec))));
    };
    if job.state() == JobState::Done {
        // The same job gives another result if it is asked for more, such as its table.
        let is_same_question = spec_of(job.spec.clone()).matches(spec);
        return Ok(ledger.result(&job.id, 0)?.filter(|_| is_same_question).map(EarlierRun::Done));
    }
    let Some(checkpoint) = ledger.checkpoint(&job.id)? else { return Ok(None) };
    let at_top = top.get(CHECKPOINT)?.map(|bytes| OpaqueCheckpoint::decode(&bytes, &identity, ""));
    if matches!(at_top, Some(Ok(at_top)) if at_top.stage_number >= checkpoint.stage_number) {
        return Ok(None);
    }
    let clusters = match store {
        Location::Directory(_) => top.folder(state::STORE)?,
        Location::S3 { .. } => top,
    };
    let folder = clusters.folder(&ledger.cluster()?)?.folder(&job.id)?.into_store()?;
    if folder.get(CHECKPOINT)?.is_none() {
        let checkpoints = folder.hold(monitor)?;
        Record { job: identity, store: &folder, checkpoints: Some(&*checkpoints) }
            .save(&checkpoint)?;
    }
    Ok(Some(EarlierRun::In(folder.location())))
}
