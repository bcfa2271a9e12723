-- The site's title, logo, colour, links and languages, as JSON. There is one row, or none.
-- The repair that the manual describes leaves the table in place.
CREATE TABLE IF NOT EXISTS identity (json TEXT NOT NULL) STRICT;
