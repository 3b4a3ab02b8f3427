//! Linking a row's record to the games and sources that it names in words.

use super::Merge;
use super::additions::Arrival;
use super::games::without_doubt;
use super::ids::is_generated;
use crate::catalogue::{Evidence, Kind, Reference, Source};
use crate::formats::row::{Column, Row, one_line};
use crate::store::{Saved, StoreError};

impl Merge<'_> {
    /// Gives the names that the row writes with a doubt, such as `Senet (?)`. `linked` are the
    /// games that the record names, or did when it was imported.
    pub(super) async fn link_games(
        &mut self,
        row: &mut Row,
        evidence: &mut Evidence,
        linked: &[String],
    ) -> Result<Vec<String>, StoreError> {
        let mut peoples = row.values(Column::People);
        peoples
            .extend(evidence.peoples.iter().filter(|_| row.get(Column::People).is_none()).cloned());
        let (mut slugs, mut doubted) = (Vec::new(), Vec::new());
        for typed in row.values(Column::Game) {
            let name = without_doubt(&typed).filter(|_| !self.games.has_title(&typed));
            doubted.extend(name.map(|_| typed.clone()));
            let name = name.unwrap_or(&typed);
            let found = self.games.named(name, &peoples, linked);
            let slug = match &found[..] {
                [] => self.game_for(name, linked).await?,
                [slug] => slug.clone(),
                [first, ..] => {
                    let cause = format!(
                        "several games have this name, and the first is used: write one of {}",
                        found.join(", ")
                    );
                    row.problems.push(row.problem(Column::Game, name, cause));
                    first.clone()
                }
            };
            if !slugs.contains(&slug) {
                slugs.push(slug);
            }
        }
        if !slugs.is_empty() && slugs != evidence.games {
            evidence.games = slugs;
            evidence.problems.retain(|problem| problem.column != Column::Game.name());
        }
        Ok(doubted)
    }

    /// The slug for a name that no game has.
    async fn game_for(&mut self, name: &str, linked: &[String]) -> Result<String, StoreError> {
        let game = self.games.blank(name);
        let held = |slug: &str| self.games.held.get(slug);
        if let Some(slug) = self.new_games.instead_of(&game, linked, held) {
            return Ok(slug);
        }
        self.games.hold(game.clone());
        self.new_games.note(game.clone(), Arrival::Typed);
        Ok(self.save(game).await?.slug)
    }

    /// The slug of the source that this one is merged into, or added as.
    pub(super) async fn source_for(
        &mut self,
        given: Source,
        arrival: Arrival,
        linked: &[String],
    ) -> Result<String, StoreError> {
        let source = self.sources.merged(given);
        if let Some(kept) = self.sources.keeper_of(&source.slug) {
            self.outcome.report.count(Kind::Source, Saved::Unchanged);
            return Ok(kept.clone());
        }
        let held = |slug: &str| self.sources.held.get(slug);
        if held(&source.slug).is_none() {
            if let Some(slug) = self.new_sources.instead_of(&source, linked, held) {
                return Ok(self.sources.keeper_of(&slug).cloned().unwrap_or(slug));
            }
            self.new_sources.note(source.clone(), arrival);
        }
        self.sources.hold(source.clone());
        Ok(self.save(source).await?.slug)
    }

    /// The row's references replace those that an import made from references as typed. Any other
    /// link stays, with its pages. `imported` are the sources that imports have linked it to.
    pub(super) async fn link_sources(
        &mut self,
        row: &mut Row,
        evidence: &mut Evidence,
        imported: &[String],
    ) -> Result<(), StoreError> {
        self.sources.keepers.redirect(&mut evidence.sources);
        let mut slugs = Vec::new();
        let mut cited_pages = Vec::new();
        for text in row.places(Column::Source).into_iter().filter(|text| !text.is_empty()) {
            let cited = self.sources.cited_with_pages(&text);
            cited_pages.push(cited.and_then(|(_, pages)| pages).map(str::to_owned));
            slugs.push(match cited {
                Some((slug, _)) => slug.clone(),
                None => {
                    let typed = Source { as_recorded: Some(text), ..Source::default() };
                    self.source_for(typed, Arrival::Typed, imported).await?
                }
            });
        }
        if slugs.is_empty() {
            slugs.extend(evidence.sources.iter().map(|cited| cited.source.clone()));
        }
        let mut pages = row.places(Column::Pages);
        if let Some(all) =
            row.get(Column::Pages).map(one_line).filter(|_| pages.len() != slugs.len())
        {
            pages = if slugs.len() == 1 { vec![all.clone()] } else { Vec::new() };
            if pages.is_empty() {
                let cause =
                    "it is not clear which source the pages are in; give one value a source";
                row.problems.push(row.problem(Column::Pages, &all, cause));
            }
        }
        if !pages.is_empty() {
            evidence.problems.retain(|problem| problem.column != Column::Pages.name());
        }
        let is_from_typed = |slug: &String| {
            let source = self.sources.held.get(slug).filter(|_| is_generated(slug));
            source.is_some_and(|it| {
                it.as_recorded.is_some() && (it.title.is_none() || it.parse.is_some())
            })
        };
        evidence.sources.retain(|Reference { source, .. }| {
            slugs.contains(source) || !imported.contains(source) || !is_from_typed(source)
        });
        for (at, slug) in slugs.iter().enumerate() {
            let pages = pages.get(at).filter(|pages| !pages.is_empty()).cloned();
            let pages = pages.or_else(|| cited_pages.get(at)?.clone());
            // A source may be cited twice, for two places in it.
            let nth = slugs[..at].iter().filter(|earlier| *earlier == slug).count();
            match evidence.sources.iter_mut().filter(|cited| cited.source == *slug).nth(nth) {
                Some(cited) => cited.pages = pages.or(cited.pages.take()),
                None if nth > 0 && pages.is_none() => {}
                None => evidence.sources.push(Reference { source: slug.clone(), pages }),
            }
        }
        Ok(())
    }
}
