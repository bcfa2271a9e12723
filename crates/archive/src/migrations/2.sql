-- The Mathrix's boards: seven from Monday, joined by commas, or one for every day.
ALTER TABLE settings ADD COLUMN boards TEXT NOT NULL DEFAULT '4x6';
