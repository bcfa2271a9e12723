-- Checksums have a table of their own, so a row that is lost can still be named.
CREATE TABLE checksums (
    -- 'settings', 'vetoes', 'count', or a date and a game.
    part TEXT PRIMARY KEY,
    checksum BLOB NOT NULL
) STRICT, WITHOUT ROWID;

-- A server of an earlier release may still have the file open, and would add a day with no checksum.
-- Later releases empty the checksums while they write.
CREATE TRIGGER keep_checksums BEFORE INSERT ON puzzles WHEN EXISTS (SELECT 1 FROM checksums)
BEGIN
    SELECT raise(ABORT, 'a newer Hiptrix has migrated it: upgrade to add days');
END;
