-- Earlier revisions that a curator has made public again after a restriction or coarsening was lifted.
CREATE TABLE releases (
    sequence INTEGER NOT NULL REFERENCES revisions,
    -- The record's last restricted or coarsened revision at the time. A later one ends the release.
    guard    INTEGER NOT NULL REFERENCES revisions,
    author   TEXT NOT NULL,
    made_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    PRIMARY KEY (sequence, guard)
) STRICT;

-- Derived: the revisions that hold curators-only values, without them. An import can bring as many
-- of these as records, so they are kept apart from `veils`, which every change works out afresh.
CREATE TABLE public_bodies (
    sequence INTEGER PRIMARY KEY REFERENCES revisions,
    body     TEXT NOT NULL
) STRICT;

-- The columns that imports have kept from the public, which the next import starts by keeping too.
CREATE TABLE withheld_columns (
    heading TEXT PRIMARY KEY,
    used_as TEXT NOT NULL CHECK (used_as IN ('private', 'skip'))
) STRICT;

-- The last revision that was made before an upgrade changed how files are read.
CREATE TABLE reader_upgrade (sequence INTEGER NOT NULL) STRICT;
INSERT INTO reader_upgrade SELECT coalesce(max(sequence), 0) FROM revisions;
