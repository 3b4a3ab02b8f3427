-- Who stands behind the archive, as JSON. There is one row at most.
CREATE TABLE identity (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    body TEXT NOT NULL
) STRICT;

-- Each curator's word that a revision of a ruleset agrees with its source.
CREATE TABLE ruleset_checks (
    ruleset  TEXT NOT NULL,
    revision INTEGER NOT NULL,
    curator  TEXT NOT NULL,
    made_on  TEXT NOT NULL DEFAULT (date('now')),
    PRIMARY KEY (ruleset, revision, curator)
) STRICT;
