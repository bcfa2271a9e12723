//! Carrying on after a restart, and after damage that concerns one job.

use hiptrix_wire::JobState;
use rusqlite::Result;

use super::checksum::SOUND_SPEC;
use super::{Ledger, Time};

impl Ledger {
    /// Works out afresh whatever follows from other records, so that no wrong counter can stall a job.
    pub(super) fn recover(&self, now: Time) -> Result<()> {
        let unsound = format!("SELECT id FROM jobs WHERE {SOUND_SPEC} IS NULL");
        for (id,) in self.all::<(String,)>(&unsound, [])? {
            self.fail_for_damage(&id, "spec", now)?;
        }
        self.database.execute_batch(
            "DELETE FROM tasks WHERE job NOT IN (SELECT jobs.number FROM jobs
                JOIN stages ON job = jobs.number AND stages.number = stage WHERE state <= 2);
            DELETE FROM attempts WHERE (job, task) NOT IN (SELECT job, task FROM tasks WHERE report IS NULL);
            UPDATE tasks SET ready_at = iif(report IS NULL AND (job, task) NOT IN (SELECT job, task FROM attempts), 0, NULL);
            UPDATE jobs SET tasks_left = (SELECT count(*) FROM tasks WHERE job = number AND report IS NULL) WHERE state <= 2",
        )?;
        self.execute(
            "UPDATE jobs SET moved_at = min(moved_at, ?1), paced_at = ?1 WHERE state <= 2",
            [now],
        )?;
        self.renew_all_leases(now)
    }

    /// Even a job that was done fails, as its answer can no longer be trusted.
    pub(super) fn fail_for_damage(&self, id: &str, what: &str, now: Time) -> Result<()> {
        let error = format!("its {what} in the ledger is damaged; submit the job again");
        self.fail_job(id, &error, now)?;
        let fail = "UPDATE jobs SET state = ?1, error = ?2 WHERE id = ?3 AND state = ?4";
        self.execute(fail, (JobState::Failed as i32, &error, id, JobState::Done as i32))
    }
}
