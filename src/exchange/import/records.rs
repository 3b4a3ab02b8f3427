//! Merging whole records, from our own JSON and TOML.

use std::collections::{BTreeMap, BTreeSet};

use super::additions::Arrival;
use super::{ImportError, Merge};
use crate::catalogue::{Evidence, Game, Kind, Record, RulesetFile, Source};
use crate::formats::import::{Document, ReadError, Supplied};

use crate::store::StoreError;

/// Records that are named, each with one record that names it.
type Links = BTreeMap<(Kind, String), String>;

impl Merge<'_> {
    pub(super) async fn document(&mut self, document: Document) -> Result<(), ImportError> {
        let mut links = Links::new();
        let games = document.games.iter().map(|it| (Kind::Game, it.record.slug.clone()));
        let sources = document.sources.iter().map(|it| (Kind::Source, it.record.slug.clone()));
        let rulesets = document.rulesets.iter().map(|it| (Kind::Ruleset, it.name.clone()));
        let in_file = games.chain(sources).chain(rulesets).collect();
        for ruleset in document.rulesets {
            self.ruleset(ruleset).await?;
        }
        for source in document.sources {
            if let (source, true) = self.supplied(source, |_, _| {}, &in_file, &mut links).await? {
                self.new_sources.note(source, Arrival::Whole);
            }
        }
        for game in document.games {
            if let (game, true) = self.supplied(game, |_, _| {}, &in_file, &mut links).await? {
                self.new_games.note(game, Arrival::Whole);
            }
        }
        for evidence in document.evidence {
            let (Evidence { id, problems, .. }, _) = self
                .supplied(evidence, Evidence::keep_private_values, &in_file, &mut links)
                .await?;
            self.outcome.report.list(&self.file, Some(&id), problems);
        }
        for ((kind, id), by) in links {
            let exists = match kind {
                Kind::Game => self.edit.get::<Game>(&id).await?.is_some(),
                Kind::Evidence => self.edit.get::<Evidence>(&id).await?.is_some(),
                Kind::Source => self.edit.get::<Source>(&id).await?.is_some(),
                Kind::Ruleset => self.edit.get::<RulesetFile>(&id).await?.is_some(),
            };
            if !exists {
                let kind = kind.name();
                return Err(self.refusal(ReadError::new(format!(
                    "{by:?} names the {kind} {id:?}, which is in neither this file nor the archive; \
                     add it, or name its file first"
                ))));
            }
        }
        Ok(())
    }

    /// Gives the record as it was saved, and whether it is new.
    async fn supplied<T: Record + PartialEq>(
        &mut self,
        given: Supplied<T>,
        keep_private: fn(&mut T, &T),
        in_file: &BTreeSet<(Kind, String)>,
        links: &mut Links,
    ) -> Result<(T, bool), StoreError> {
        for (kind, id) in given.record.links() {
            links.entry((kind, id.to_owned())).or_insert_with(|| given.record.id().to_owned());
        }
        let Some(held) = self.edit.get::<T>(given.record.id()).await? else {
            return Ok((self.save_over(given.record, None).await?, true));
        };
        let mut record = given.over(&held)?;
        keep_private(&mut record, &held);
        let record = self.with_omitted_links(record, &held, in_file).await?;
        Ok((self.save(record).await?, false))
    }
}
