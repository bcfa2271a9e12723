-- Format 1. Times are milliseconds since 1970.

CREATE TABLE cluster (name TEXT NOT NULL) STRICT;

CREATE TABLE jobs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    idempotency_key TEXT UNIQUE,
    spec TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    -- A JobState of the gRPC API: 1 and 2 are the unfinished ones.
    state INTEGER NOT NULL DEFAULT 1,
    error TEXT NOT NULL DEFAULT '',
    -- The current stage: 0 before the first. It rises even when the job goes back.
    stage INTEGER NOT NULL DEFAULT 0,
    -- Its uncommitted tasks. With none, the job waits for the planner.
    tasks_left INTEGER NOT NULL DEFAULT 0,
    plan_checksum INTEGER NOT NULL DEFAULT 0,
    -- An object that must be made again before the job can go on.
    damaged TEXT,
    rewinds INTEGER NOT NULL DEFAULT 0,
    -- Its latest attempt's number, for taking turns.
    last_served INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX unfinished_jobs ON jobs (number) WHERE state <= 2;

-- Large values stand apart from the rows that change with every task.
CREATE TABLE plans (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    plan TEXT NOT NULL,
    -- The previous stage's plan, whose inputs are still kept.
    fallback TEXT
) STRICT;
CREATE TABLE results (job INTEGER PRIMARY KEY REFERENCES jobs, json TEXT NOT NULL) STRICT;

CREATE TABLE stages (
    job INTEGER NOT NULL REFERENCES jobs,
    number INTEGER NOT NULL,
    label TEXT NOT NULL,
    unit TEXT NOT NULL,
    work INTEGER NOT NULL,
    tasks INTEGER NOT NULL,
    tasks_done INTEGER NOT NULL DEFAULT 0,
    -- Summed over the committed attempts.
    milliseconds INTEGER NOT NULL DEFAULT 0,
    bytes_written INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, number)
) STRICT, WITHOUT ROWID;

-- Of each job's current stage only.
CREATE TABLE tasks (
    job INTEGER NOT NULL REFERENCES jobs,
    task INTEGER NOT NULL,
    -- When it may next be leased; NULL while it needs no further attempt.
    ready_at INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    expiries INTEGER NOT NULL DEFAULT 0,
    committed_attempt INTEGER,
    report TEXT,
    PRIMARY KEY (job, task)
) STRICT;
CREATE INDEX ready_tasks ON tasks (job, ready_at, task) WHERE ready_at IS NOT NULL;

-- Only those that hold a lease. AUTOINCREMENT never reuses a number.
CREATE TABLE attempts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    job INTEGER NOT NULL REFERENCES jobs,
    task INTEGER NOT NULL,
    worker TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX attempts_by_task ON attempts (job, task);
