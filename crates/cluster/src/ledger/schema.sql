-- Format 2. Times are milliseconds since 1970.
--
-- Whatever an answer rests on has a checksum, which also covers where it belongs: see checksum.rs.
-- A ledger is refused unless its schema is this text, so a change inside a statement is a new format.

CREATE TABLE cluster (name TEXT NOT NULL) STRICT;

CREATE TABLE jobs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    idempotency_key TEXT UNIQUE,
    spec TEXT NOT NULL,
    spec_checksum INTEGER NOT NULL,
    submitted_at INTEGER NOT NULL,
    ended_at INTEGER,
    -- A JobState of the gRPC API: 1 and 2 are the unfinished ones.
    state INTEGER NOT NULL DEFAULT 1 CHECK (state BETWEEN 1 AND 5),
    error TEXT NOT NULL DEFAULT '',
    priority INTEGER NOT NULL DEFAULT 0,
    paused INTEGER NOT NULL DEFAULT 0,

    -- The current stage: 0 before the first. It rises even when the job goes back.
    stage INTEGER NOT NULL DEFAULT 0,
    -- Its uncommitted tasks. With none, the job waits for the planner.
    tasks_left INTEGER NOT NULL DEFAULT 0,
    -- The bytes that a worker must hold to run them.
    task_memory INTEGER NOT NULL DEFAULT 0,
    -- That of the plan in the store.
    plan_checksum INTEGER NOT NULL DEFAULT 0,
    -- An object that must be made again before the job can go on.
    damaged TEXT,
    rewinds INTEGER NOT NULL DEFAULT 0 CHECK (rewinds >= 0),
    -- Its milliseconds on workers, for taking turns. Only the differences between jobs matter.
    served INTEGER NOT NULL DEFAULT 0,

    -- The share of the job that is done by the latest estimate, and what each task adds to that.
    share_done REAL NOT NULL DEFAULT 0,
    task_share REAL NOT NULL DEFAULT 0,
    -- The highest share so far, so that a better estimate does not look like lost work.
    progress REAL NOT NULL DEFAULT 0,
    processor_seconds REAL NOT NULL DEFAULT 0,
    -- Its processor time and the time that has passed, both fading with age.
    recent_processor_seconds REAL NOT NULL DEFAULT 0,
    recent_seconds REAL NOT NULL DEFAULT 0,
    -- When a task was last committed, or the job was first served or resumed.
    paced_at INTEGER NOT NULL DEFAULT 0,
    -- When it was submitted or resumed, began a stage, or had a task committed.
    moved_at INTEGER NOT NULL
) STRICT;
CREATE INDEX unfinished_jobs ON jobs (number) WHERE state <= 2;
CREATE INDEX ended_jobs ON jobs (ended_at) WHERE state > 2;

-- Large values stand apart from the rows that change with every task.
CREATE TABLE plans (
    job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    plan TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    -- The previous stage's plan, whose inputs are still kept.
    fallback TEXT,
    fallback_checksum INTEGER NOT NULL
) STRICT;
CREATE TABLE results (
    job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    json TEXT NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;

CREATE TABLE stages (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    label TEXT NOT NULL,
    unit TEXT NOT NULL,
    work INTEGER NOT NULL,
    tasks INTEGER NOT NULL CHECK (tasks >= 0),
    tasks_done INTEGER NOT NULL DEFAULT 0 CHECK (tasks_done >= 0),
    -- Summed over the committed attempts.
    milliseconds INTEGER NOT NULL DEFAULT 0,
    bytes_written INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, number)
) STRICT, WITHOUT ROWID;

-- Of each job's current stage only.
CREATE TABLE tasks (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    task INTEGER NOT NULL CHECK (task >= 0),
    -- When it may next be leased; NULL while it needs no further attempt.
    ready_at INTEGER,
    failures INTEGER NOT NULL DEFAULT 0 CHECK (failures >= 0),
    expiries INTEGER NOT NULL DEFAULT 0 CHECK (expiries >= 0),
    committed_attempt INTEGER,
    report TEXT,
    checksum INTEGER,
    PRIMARY KEY (job, task)
) STRICT;
CREATE INDEX ready_tasks ON tasks (job, ready_at, task) WHERE ready_at IS NOT NULL;

-- Only those that hold a lease. AUTOINCREMENT never reuses a number.
CREATE TABLE attempts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    task INTEGER NOT NULL,
    worker TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX attempts_by_task ON attempts (job, task);
CREATE INDEX attempts_by_worker ON attempts (worker);
