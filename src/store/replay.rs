//! Writing another archive's revisions under their own numbers and times, and in their own order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::search::first_row;
use super::{Audience, Edit, Provenance, StoreError};
use crate::catalogue::history::{Release, WholeRevision};
use crate::catalogue::{Check, Evidence, Game, Kind, RulesetFile, Source};

/// One revision of the archive as it is to be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step<'a> {
    pub revision: &'a WholeRevision,
    /// The sequence of the stored revision with this number, if there is one.
    pub held_at: Option<i64>,
    /// Whether it comes from the history, and takes the place of any that is stored.
    pub is_copied: bool,
    /// Whether it was made before an upgrade changed how files are read.
    pub is_early: bool,
}

impl Step<'_> {
    /// How many of the first steps are stored already, and in this order.
    pub fn in_place(steps: &[Self]) -> usize {
        let mut last = None;
        let is_in_place = |step: &&Self| {
            !step.is_copied && std::mem::replace(&mut last, step.held_at) < step.held_at
        };
        steps.iter().take_while(is_in_place).count()
    }
}

/// Rows that name a revision are mended after it has moved. Without the index, each move would
/// look through all the records.
const BEGIN: &str = "INSERT INTO replaying VALUES (1); PRAGMA defer_foreign_keys = ON;
                     CREATE INDEX replayed_records ON records (sequence)";
const END: &str = "DELETE FROM replaying; DROP INDEX replayed_records";

impl Edit {
    /// Makes `steps` the archive's revisions. `dropped` are the sequences of those that it has
    /// besides. All from the first that is out of place get sequences above any that it has had,
    /// so every process sees that the archive has changed.
    pub(crate) async fn replay(
        &mut self,
        steps: &[Step<'_>],
        dropped: &[i64],
        provenance: Provenance,
        progress: &(dyn Fn() + Sync),
    ) -> Result<(), StoreError> {
        let latest = sqlx::query_scalar("SELECT coalesce(max(sequence), 0) FROM revisions");
        let latest: i64 = latest.fetch_one(&mut *self.transaction).await?;
        self.is_plain = false;
        sqlx::raw_sql(BEGIN).execute(&mut *self.transaction).await?;
        for sequence in dropped {
            self.forget_redaction(*sequence).await?;
            self.delete(*sequence).await?;
        }
        let (kept, rest) = steps.split_at(Step::in_place(steps));
        let mut begun: FxHashSet<_> = kept.iter().map(|step| step.revision.key()).collect();
        let lasts: FxHashMap<_, _> =
            rest.iter().map(|it| (it.revision.key(), it.revision.revision)).collect();
        for (step, sequence) in rest.iter().zip(latest + 1..) {
            self.place(step, sequence, provenance).await?;
            let revision = step.revision;
            if begun.insert(revision.key()) {
                self.list_last(revision, sequence).await?;
            }
            if lasts.get(&revision.key()) == Some(&revision.revision) {
                self.make_any_current(revision, sequence).await?;
            }
            progress();
        }

        let sequences = kept.iter().filter_map(|step| step.held_at).chain(latest + 1..);
        let is_late_import = |step: &Step| !step.is_early && step.revision.origin == "import";
        let before = steps.iter().zip(sequences).take_while(|(step, _)| !is_late_import(step));
        let early = before.filter(|(it, _)| it.is_early && it.revision.origin != "built-in").last();
        let mark = sqlx::query("UPDATE reader_upgrade SET sequence = ?");
        mark.bind(early.map_or(0, |(_, sequence)| sequence))
            .execute(&mut *self.transaction)
            .await?;
        sqlx::raw_sql(END).execute(&mut *self.transaction).await?;
        Ok(())
    }

    async fn place(
        &mut self,
        step: &Step<'_>,
        sequence: i64,
        provenance: Provenance,
    ) -> Result<(), StoreError> {
        if let Some(former) = step.held_at {
            self.forget_redaction(former).await?;
            if step.is_copied {
                self.delete(former).await?;
            }
            // Each table that keeps a revision's sequence, and is not derived, must be here.
            for statement in [
                "UPDATE revisions SET sequence = ?2 WHERE sequence = ?1",
                "UPDATE releases SET sequence = ?2 WHERE sequence = ?1",
                "UPDATE releases SET guard = ?2 WHERE guard = ?1",
            ] {
                let statement = sqlx::query(statement).bind(former).bind(sequence);
                statement.execute(&mut *self.transaction).await?;
            }
        }
        if step.is_copied {
            let revision = step.revision;
            sqlx::query(
                "INSERT INTO revisions (sequence, kind, id, revision, made_at, origin, author, reason,
                                        withdrawn, body, copied_from)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )
            .bind(sequence)
            .bind(revision.kind.name())
            .bind(&revision.id)
            .bind(revision.revision)
            .bind(&revision.revised_at)
            .bind(&revision.origin)
            .bind(&revision.author)
            .bind(&revision.reason)
            .bind(revision.withdrawn)
            .bind(&revision.record)
            .bind(provenance.name())
            .execute(&mut *self.transaction)
            .await?;
        }
        Ok(())
    }

    async fn delete(&mut self, sequence: i64) -> Result<(), StoreError> {
        let delete = sqlx::query("DELETE FROM revisions WHERE sequence = ?").bind(sequence);
        delete.execute(&mut *self.transaction).await?;
        Ok(())
    }

    /// The commit works out again what the public sees.
    async fn forget_redaction(&mut self, sequence: i64) -> Result<(), StoreError> {
        for statement in
            ["DELETE FROM veils WHERE sequence = ?", "DELETE FROM public_bodies WHERE sequence = ?"]
        {
            sqlx::query(statement).bind(sequence).execute(&mut *self.transaction).await?;
        }
        Ok(())
    }

    /// Gives a record the next number. Pages list a game's evidence by number, which must therefore
    /// follow the order of first revisions.
    async fn list_last(&mut self, first: &WholeRevision, sequence: i64) -> Result<(), StoreError> {
        let database = &mut *self.transaction;
        let former = sqlx::query_scalar("SELECT number FROM records WHERE kind = +? AND id = +?");
        let former = former.bind(first.kind.name()).bind(&first.id);
        let former: Option<i64> = former.fetch_optional(&mut *database).await?;
        let number = sqlx::query_scalar(
            "INSERT INTO records (kind, id, sequence) VALUES (?, ?, ?) ON CONFLICT (kind, id)
             DO UPDATE SET number = (SELECT max(number) + 1 FROM records) RETURNING number",
        );
        let number = number.bind(first.kind.name()).bind(&first.id).bind(sequence);
        let number: i64 = number.fetch_one(&mut *database).await?;
        let Some(former) = former else { return Ok(()) };
        let links = sqlx::query("UPDATE links SET number = ? WHERE number = ?");
        links.bind(number).bind(former).execute(&mut *database).await?;
        for audience in [Audience::Public, Audience::Curators] {
            let search = sqlx::query("DELETE FROM search WHERE rowid = ?");
            search.bind(first_row(first.kind, audience) + former).execute(&mut *database).await?;
        }
        Ok(())
    }

    async fn make_any_current(
        &mut self,
        last: &WholeRevision,
        sequence: i64,
    ) -> Result<(), StoreError> {
        macro_rules! as_a {
            ($type:ty) => {{
                let record: $type = serde_json::from_str(&last.record)?;
                self.make_current(&record, sequence, last.withdrawn).await
            }};
        }
        match last.kind {
            Kind::Game => as_a!(Game),
            Kind::Evidence => as_a!(Evidence),
            Kind::Source => as_a!(Source),
            Kind::Ruleset => as_a!(RulesetFile),
        }
    }

    /// Keeps a check that another archive's curator made, and says whether it is new here.
    pub(crate) async fn copy_check(&mut self, check: &Check) -> Result<bool, StoreError> {
        let copy = sqlx::query(
            "INSERT OR IGNORE INTO ruleset_checks (ruleset, revision, curator, made_on) VALUES (?, ?, ?, ?)",
        );
        let copy = copy.bind(&check.ruleset).bind(check.revision).bind(&check.by).bind(&check.on);
        Ok(copy.execute(&mut *self.transaction).await?.rows_affected() > 0)
    }

    /// Keeps a release that another archive's curator made, and says whether it is new here.
    pub(crate) async fn copy_release(&mut self, release: &Release) -> Result<bool, StoreError> {
        self.is_plain = false;
        let copy = sqlx::query(
            "INSERT OR IGNORE INTO releases (sequence, guard, author, made_at)
             SELECT released.sequence, guarding.sequence, ?, ?
             FROM revisions AS released JOIN revisions AS guarding USING (kind, id)
             WHERE kind = ? AND id = ? AND released.revision = ? AND guarding.revision = ?",
        );
        let copy = copy.bind(&release.author).bind(&release.released_at).bind(release.kind.name());
        let copy = copy.bind(&release.id).bind(release.revision).bind(release.guard);
        Ok(copy.execute(&mut *self.transaction).await?.rows_affected() > 0)
    }
}
