//! Merging rows, which name their games and sources in words.

use super::row_ids::RowIds;
use super::{ImportError, Merge};
use crate::catalogue::{Evidence, Kind};
use crate::formats::import::{DLP_CREDIT, Format, limits};
use crate::formats::row::{Column, Row, Titles, reference};
use crate::store::StoreError;

/// What begins the uncertainty of a record whose row names its game with a doubt.
const DOUBT: &str = "The game is in doubt: ";

/// What has been made of a record before.
struct Earlier {
    /// Whether it is just as an earlier release read it.
    may_be_misread: bool,
    /// The games that it names, or was imported with.
    games: Vec<String>,
    /// The sources that imports gave it.
    sources: Vec<String>,
}

impl Merge<'_> {
    pub(super) async fn rows(&mut self, rows: Vec<Row>, format: Format) -> Result<(), ImportError> {
        if rows.is_empty() {
            return Ok(());
        }
        let mut ids =
            RowIds::new(self.edit.evidence_under_headings(&self.options.id_headings()).await?);
        ids.before_upgrade.extend(self.edit.imported_before_upgrade().await?);
        for mut row in rows {
            limits::check_values(&row).map_err(|cause| self.refusal(cause))?;
            let (id, number) = (ids.assign(&mut row), row.number);
            let may_be_misread = ids.before_upgrade.get(&id) == Some(&true);
            let held = self.edit.get::<Evidence>(&id).await?;
            let is_public = held.is_some() && !self.edit.is_hidden(Kind::Evidence, &id);
            let (mut evidence, mut edited) = match held {
                Some(held) => (held.record, self.edited::<Evidence>(&id).await?),
                None => (Evidence { id, ..Evidence::default() }, None),
            };
            let imported = edited.as_ref().map_or(&evidence, |edited| &edited.unedited);
            let earlier = Earlier {
                may_be_misread,
                games: [&imported.games[..], &evidence.games].concat(),
                sources: imported.sources.iter().map(|cited| cited.source.clone()).collect(),
            };
            if let Some(edited) = &mut edited {
                self.fill(&mut row.clone(), &mut edited.unedited, &earlier, format).await?;
            }
            self.fill(&mut row, &mut evidence, &earlier, format).await?;
            let saved = self.save_over(evidence, edited).await?;
            let shown = is_public.then(|| Row::of(&saved, &self.titles(&saved)));
            let Evidence { id, mut problems, .. } = saved;
            problems.extend(shown.iter().flat_map(|shown| row.still_public(shown)));
            problems.iter_mut().for_each(|problem| problem.row = Some(number));
            self.outcome.report.list(&self.file, Some(&id), problems);
        }
        Ok(())
    }

    /// Puts a row's values into its record.
    async fn fill(
        &mut self,
        row: &mut Row,
        evidence: &mut Evidence,
        earlier: &Earlier,
        format: Format,
    ) -> Result<(), StoreError> {
        let (mut held, mut doubted) = (Row::of(evidence, &self.titles(evidence)), Vec::new());
        let mut games = &earlier.games[..];
        // Cells that repeat the record's are read again, unless an export gives their meanings too.
        if earlier.may_be_misread
            && [Column::Edtf, Column::Precision].iter().all(|it| row.get(*it).is_none())
        {
            [Column::Date, Column::Location, Column::Latitude]
                .iter()
                .for_each(|it| held.set(*it, ""));
            games = if row.get(Column::People).is_some() { &[] } else { games };
        }
        if !self.games.keyed.is_empty() || row.differs(&held, &[Column::Game]) {
            doubted = self.link_games(row, evidence, games).await?;
        }
        if evidence.games.is_empty() {
            row.problems.push(row.problem(Column::Game, "", "the record names no game"));
        }
        if row.differs(&held, &[Column::Source, Column::Pages]) {
            self.link_sources(row, evidence, &earlier.sources).await?;
        }
        row.apply(&held, evidence);
        note_doubts(row, &doubted, &mut evidence.uncertainty);
        if matches!(format, Format::DlpDump | Format::PortalText) {
            credit_dlp(evidence);
        }
        Ok(())
    }

    fn titles(&self, evidence: &Evidence) -> Titles {
        let games = evidence.games.iter().filter_map(|slug| self.games.held.get(slug));
        let sources = evidence.sources.iter().filter_map(|it| self.sources.held.get(&it.source));
        Titles {
            games: games.map(|game| (game.slug.clone(), game.title().to_owned())).collect(),
            sources: sources.map(|source| (source.slug.clone(), reference(source))).collect(),
        }
    }
}

fn note_doubts(row: &Row, doubted: &[String], uncertainty: &mut Vec<String>) {
    let doubts: Vec<_> = doubted.iter().map(|typed| format!("{DOUBT}{typed}")).collect();
    // An export names the game plainly, and has the doubt in a column of its own.
    if row.get(Column::Game).is_some() && row.get(Column::Uncertainty).is_none() {
        uncertainty.retain(|it| !it.starts_with(DOUBT) || doubts.contains(it));
    }
    for doubt in doubts {
        uncertainty.extend((!uncertainty.contains(&doubt)).then_some(doubt));
    }
}

fn credit_dlp(evidence: &mut Evidence) {
    match &mut evidence.credit {
        Some(held) if held.contains(DLP_CREDIT) => {}
        Some(held) => *held += &format!(" {DLP_CREDIT}"),
        None => evidence.credit = Some(DLP_CREDIT.to_owned()),
    }
}
