-- When each change reached the public: OAI-PMH's datestamps, and the sitemap's.
CREATE TABLE datestamps (
    datestamp  INTEGER PRIMARY KEY,
    changed_at TEXT NOT NULL,
    -- A transaction cannot know when it will commit. Until the time has been read again after
    -- that, `changed_at` is only the earliest that it can have been.
    settled    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX unsettled_datestamps ON datestamps (datestamp) WHERE NOT settled;

-- The records that are here already count as changed now. Harvesters then get any that they
-- missed while a datestamp was the time of a revision.
INSERT INTO datestamps VALUES (1, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), 0);
ALTER TABLE records ADD COLUMN datestamp INTEGER NOT NULL DEFAULT 1;

-- Whose history a revision was imported from: the `public` one or the `curators` one.
-- It is null for a revision that was made here.
ALTER TABLE revisions ADD COLUMN copied_from TEXT;

-- This has a row only inside the transaction that imports a history. That may put revisions in
-- another order, and replace those that are only copies: a release's, and the public's.
CREATE TABLE replaying (is_on INTEGER NOT NULL) STRICT;

DROP TRIGGER revisions_are_never_changed;
CREATE TRIGGER revisions_are_never_changed BEFORE UPDATE ON revisions
WHEN NOT EXISTS (SELECT 1 FROM replaying)
  OR (NEW.kind, NEW.id, NEW.revision, NEW.origin, NEW.author, NEW.reason, NEW.made_at, NEW.withdrawn, NEW.body)
  != (OLD.kind, OLD.id, OLD.revision, OLD.origin, OLD.author, OLD.reason, OLD.made_at, OLD.withdrawn, OLD.body)
BEGIN SELECT RAISE(ABORT, 'a revision is never changed'); END;

DROP TRIGGER revisions_are_never_deleted;
CREATE TRIGGER revisions_are_never_deleted BEFORE DELETE ON revisions
WHEN NOT EXISTS (SELECT 1 FROM replaying)
  OR (OLD.origin != 'built-in' AND OLD.copied_from IS NOT 'public')
BEGIN SELECT RAISE(ABORT, 'a revision is never deleted'); END;
