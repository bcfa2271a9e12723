-- Fills an empty ledger from one of format 1, which is attached as `old`. The table `temp.now` has the time.

INSERT INTO cluster SELECT name FROM old.cluster;

-- Format 1 did not record when a job ended, so its retention counts from now.
INSERT INTO jobs (
    number, id, idempotency_key, spec, spec_checksum, submitted_at, ended_at, state, error,
    stage, tasks_left, plan_checksum, damaged, rewinds, processor_seconds, moved_at
)
SELECT
    number, id, idempotency_key, spec, checksum('spec', id, spec), submitted_at, iif(state > 2, now.time, NULL), state, error,
    stage, tasks_left, plan_checksum, damaged, rewinds,
    (SELECT total(milliseconds) / 1000 FROM old.stages WHERE job = jobs.number), now.time
FROM old.jobs, temp.now;

INSERT INTO plans
SELECT job, plan, checksum('plan', id, stage, plan), fallback, checksum('fallback', id, stage, fallback)
FROM old.plans JOIN old.jobs ON number = job;

INSERT INTO results
SELECT job, json, checksum('result', id, json) FROM old.results JOIN old.jobs ON number = job;

INSERT INTO stages SELECT * FROM old.stages;

INSERT INTO tasks
SELECT job, task, ready_at, failures, expiries, committed_attempt, report, checksum('report', id, stage, task, report)
FROM old.tasks JOIN old.jobs ON number = job;

INSERT INTO attempts SELECT * FROM old.attempts;
DELETE FROM main.sqlite_sequence;
INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence;
