CREATE TABLE settings (
    -- Every seed is derived from it.
    secret BLOB NOT NULL,
    time_zone TEXT NOT NULL,
    -- Seven grades from Monday, joined by commas.
    pattern TEXT NOT NULL,
    rules TEXT NOT NULL,
    -- The last day that an earlier time zone released.
    released_through TEXT
) STRICT;

CREATE TABLE puzzles (
    date TEXT NOT NULL,
    game TEXT NOT NULL,
    id TEXT NOT NULL UNIQUE,
    -- The position, turned to the one image that its rotations and reflections share.
    class TEXT NOT NULL UNIQUE,
    grade TEXT NOT NULL,
    score INTEGER NOT NULL,
    -- A move on each line.
    line TEXT NOT NULL,
    PRIMARY KEY (date, game)
) STRICT;

-- Taken off the calendar, and never to be generated again.
CREATE TABLE vetoed (class TEXT PRIMARY KEY) STRICT;
