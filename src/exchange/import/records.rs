//! Merging whole records, from our own JSON and TOML.

use std::collections::{BTreeMap, BTreeSet};

use super::additions::Arrival;
use super::typed::over_parsed;
use super::{ImportError, Merge};
use crate::catalogue::{Evidence, Game, Kind, Record, RulesetFile, Source};
use crate::exchange::merging::Keepers;
use crate::formats::import::{Document, ReadError, Supplied};
use crate::formats::reference::with_parse;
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
        let may_name_merged = !document.sources.is_empty() || !document.evidence.is_empty();
        for mut source in document.sources {
            if self.edit.get::<Source>(&source.record.slug).await?.is_none() {
                source.record = with_parse(source.record);
            }
            // The sources that it lists as merged need not be anywhere.
            let unchecked = &mut Links::new();
            if let (source, true) =
                self.supplied(source, keep_provenance, &in_file, unchecked).await?
            {
                self.new_sources.note(source, Arrival::Whole);
            }
        }
        let keepers =
            if may_name_merged { self.settle_merges().await? } else { Keepers::default() };
        for game in document.games {
            if let (game, true) = self.supplied(game, |_, _| {}, &in_file, &mut links).await? {
                self.new_games.note(game, Arrival::Whole);
            }
        }
        for mut evidence in document.evidence {
            keepers.redirect(&mut evidence.record.sources);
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
        keep_held: fn(&mut T, &T),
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
        keep_held(&mut record, &held);
        let record = self.with_omitted_links(record, &held, in_file).await?;
        Ok((self.save(record).await?, false))
    }
}

/// A file undoes neither a parse nor a merge.
fn keep_provenance(given: &mut Source, held: &Source) {
    *given = over_parsed(std::mem::take(given), held);
    let listed = std::mem::replace(&mut given.merged, held.merged.clone());
    given.add_merged(listed);
}
