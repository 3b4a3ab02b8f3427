//! What the person importing has decided.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::CuratorEdit;
use crate::formats::import::{ColumnChoices, ColumnUse, TableColumn};
use crate::formats::row::Column;
use crate::store::{Edit, Store, StoreError};

#[derive(Debug, Default)]
pub(crate) struct ImportOptions {
    pub dry_run: bool,
    /// For a new game's name, the slug of a held one to use in its place, or "" to add it.
    pub games: BTreeMap<String, String>,
    /// The same for a new source's reference.
    pub sources: BTreeMap<String, String>,
    /// Whether a curator's value stays even where the file has a new one.
    pub keep_edits: bool,
    /// The edits that the person has been shown. To replace any other makes the import a dry run.
    pub may_replace: Option<Vec<CuratorEdit>>,
    pub choices: ColumnChoices,
    /// The columns of the tables, as those choices have had them read.
    pub columns: Vec<TableColumn>,
}

impl ImportOptions {
    /// The options that an import into this archive starts with.
    pub async fn of(store: &Store) -> Result<Self, StoreError> {
        let withheld = store.withheld_columns().await?.into_iter();
        let mut options = Self::default();
        options.choices.withheld =
            withheld.filter_map(|(heading, used)| Some((heading, used.parse().ok()?))).collect();
        Ok(options)
    }

    /// The headings of columns of ids that an earlier import may have kept as text.
    pub(super) fn id_headings(&self) -> Vec<String> {
        let ids = self.columns.iter().filter(|it| it.used_as == ColumnUse::Field(Column::Id));
        let headings = ids.map(|column| column.heading.clone());
        headings.filter(|it| Column::headed(it) != Some(Column::Id)).collect()
    }

    /// Has the next import start by keeping from the public the columns that this one does.
    pub(super) async fn remember(&self, edit: &mut Edit) -> Result<(), StoreError> {
        for column in &self.columns {
            let is_withheld = matches!(column.used_as, ColumnUse::Private | ColumnUse::Skip);
            if is_withheld || self.choices.of(&column.heading).is_some() {
                for (former, _) in
                    self.choices.withheld.iter().filter(|(it, _)| column.is_headed(it))
                {
                    edit.withhold_column(former, None).await?;
                }
                edit.withhold_column(&column.heading, is_withheld.then(|| column.used_as.name()))
                    .await?;
            }
        }
        Ok(())
    }

    pub(super) fn agrees_to(&self, replaced: &[CuratorEdit]) -> bool {
        let Some(shown) = &self.may_replace else { return true };
        let shown: FxHashSet<_> = shown.iter().collect();
        replaced.iter().all(|edit| shown.contains(edit))
    }
}
