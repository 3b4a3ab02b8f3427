//! Saving what a file says of a record, around what curators have made of it.

use serde_json::to_value;

use super::mends::{Disagreement, History};
use super::report::CuratorEdit;
use super::{Merge, Revision};
use crate::catalogue::{Record, from_json_value};
use crate::store::{Saved, StoreError};

/// A held record that a curator has changed.
pub(super) struct Edited<T> {
    held: T,
    history: History,
    /// The record as imports alone would have left it, and then with the file's values too.
    pub unedited: T,
}

impl Merge<'_> {
    pub(super) async fn edited<T: Record>(
        &mut self,
        id: &str,
    ) -> Result<Option<Edited<T>>, StoreError> {
        let versions = self.edit.versions_if_edited::<T>(id).await?;
        let Some(last) = versions.last() else { return Ok(None) };
        let history = History::of(&versions);
        let unedited = from_json_value(&history.unedited(&last.record))?;
        Ok(Some(Edited { held: from_json_value(&last.record)?, history, unedited }))
    }

    /// Saves a record that has a file's values in it, and gives what was saved.
    pub(super) async fn save<T: Record + PartialEq>(&mut self, record: T) -> Result<T, StoreError> {
        let record = match self.edited(record.id()).await? {
            Some(Edited { held, history, .. }) => {
                self.keep_edits(record, &held, &history, None).await?
            }
            None => record,
        };
        self.write(record).await
    }

    /// As [`Self::save`], where the file's values have been put into `edited.unedited` too.
    pub(super) async fn save_over<T: Record + PartialEq>(
        &mut self,
        mut record: T,
        edited: Option<Edited<T>>,
    ) -> Result<T, StoreError> {
        if let Some(Edited { held, history, unedited }) = edited {
            record = self.keep_edits(record, &held, &history, Some(&unedited)).await?;
        }
        self.write(record).await
    }

    async fn keep_edits<T: Record + PartialEq>(
        &mut self,
        record: T,
        held: &T,
        history: &History,
        on_unedited: Option<&T>,
    ) -> Result<T, StoreError> {
        if record == *held {
            return Ok(record);
        }
        // What a public copy leaves out is no disagreement with a curator.
        let mut given = to_value(self.edit.with_restrictions_kept(&record, held).await?)?;
        // Evidence that is moved gains a restriction, but the move may yet be undone here.
        if let Some(restricted) = given.get_mut("restricted") {
            *restricted = to_value(&record)?["restricted"].take();
        }
        let on_unedited = on_unedited.map(to_value).transpose()?;
        let keep_all = self.options.keep_edits;
        let found =
            history.keep_edits(&to_value(held)?, &mut given, on_unedited.as_ref(), keep_all);
        for Disagreement { field, curators, files, is_replaced } in found {
            let edit =
                CuratorEdit { kind: T::KIND, id: held.id().to_owned(), field, curators, files };
            let outcome = &mut self.outcome;
            if is_replaced { &mut outcome.replaced_edits } else { &mut outcome.kept_edits }
                .push(edit);
        }
        Ok(from_json_value(&given)?)
    }

    async fn write<T: Record + PartialEq>(&mut self, record: T) -> Result<T, StoreError> {
        let saved = self.edit.save(&record).await?;
        self.outcome.report.count(T::KIND, saved);
        if saved == Saved::Changed {
            let fields = self.edit.last_changed::<T>(record.id()).await?;
            let revision = Revision { kind: T::KIND, id: record.id().to_owned(), fields };
            self.outcome.report.changed.push(revision);
        }
        (self.step)();
        Ok(record)
    }
}
