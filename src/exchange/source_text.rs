//! Giving evidence the words of the pages that it cites.

use super::import::{FileReport, ImportError, Listed, Outcome, Revision};
use crate::catalogue::{Evidence, Kind, Note, PageRange, Problem, Source};
use crate::formats::import::{Format, Page, ReadError, SourceText, excerpt};
use crate::sorting::Arrange;
use crate::store::{Change, Edit, Origin, Store, StoreError};

/// How many records' new words a report quotes.
const MOST_QUOTED: usize = 10;

/// Files of one source's text, each with its name.
pub(crate) struct SourceFiles<'a> {
    pub slug: &'a str,
    pub files: Vec<(String, SourceText)>,
}

impl SourceFiles<'_> {
    /// Fills the `content` of each record that cites pages of the source and has none.
    pub async fn import(
        self,
        store: &Store,
        author: &str,
        dry_run: bool,
    ) -> Result<Outcome, ImportError> {
        let names: Vec<_> = self.files.iter().map(|(name, _)| name.as_str()).collect();
        let names = names.join(", ");
        let reason = format!("The cited pages of {}, from {names}", self.slug);
        let change = Change { origin: Origin::Import, author: author.to_owned(), reason };
        let mut edit = store.edit(change).await?;
        let Some(source) = edit.standing::<Source>(self.slug).await? else {
            let cause = format!(
                "the archive has no source “{}”; a source's slug is the last part of its address",
                self.slug
            );
            return Err(ImportError::File { file: names, cause: ReadError::new(cause) });
        };
        let (citing, guarded) = citing(&mut edit, self.slug).await?;

        let mut outcome = Outcome::default();
        let report = &mut outcome.report;
        let (mut with_words, mut without_pages, mut quoted) = (0, 0, Vec::new());
        for mut record in citing {
            let cited = cited_pages(&record, self.slug);
            if !record.content.trim().is_empty() || cited.is_empty() {
                *(if cited.is_empty() { &mut without_pages } else { &mut with_words }) += 1;
                report.evidence.unchanged += 1;
                continue;
            }
            let mut problem = |cause| {
                let problem =
                    Problem { row: None, column: "pages".into(), value: cited.clone(), cause };
                report.problems.push(Listed {
                    file: names.clone(),
                    id: Some(record.id.clone()),
                    problem,
                });
            };
            match self.words_for(&mut edit, &record, &cited, &guarded).await? {
                Ok((content, doubt)) => {
                    doubt.into_iter().for_each(problem);
                    quoted.push(format!("{} gets: “{}”", record.id, excerpt(&content)));
                    let mut fields = vec!["content".to_owned()];
                    record.content = content;
                    // Page marks alone would be taken for those of the record's first source.
                    if record.sources[0].source != self.slug {
                        let text = format!("The content is from {}.", source.label());
                        let (about, by) = (Some("source".to_owned()), author.to_owned());
                        record.notes.push(Note { about, text, by });
                        fields.push("notes".to_owned());
                    }
                    edit.save(&record).await?;
                    report.evidence.changed += 1;
                    report.changed.push(Revision { kind: Kind::Evidence, id: record.id, fields });
                }
                Err(cause) => {
                    problem(format!("It was given no words, because {cause}."));
                    report.evidence.unchanged += 1;
                }
            }
        }

        let mut remarks = vec![format!("It is read as the text of {}.", source.label())];
        if report.evidence.changed + report.evidence.unchanged == 0 {
            remarks.push("No evidence cites that source.".to_owned());
        }
        let left = [("already have words", with_words), ("cite no pages", without_pages)];
        for (why, count) in left.into_iter().filter(|(_, count)| *count > 0) {
            remarks.push(format!("Records left as they are because they {why}: {count}."));
        }
        remarks.extend(quoted.into_iter().take(MOST_QUOTED));
        for (name, mut text) in self.files {
            text.remarks.append(&mut remarks);
            report.files.push(FileReport {
                name,
                format: Format::SourceText,
                remarks: text.remarks,
            });
        }
        report.dry_run = dry_run;
        if !dry_run {
            edit.commit().await?;
        }
        Ok(outcome)
    }

    /// A record's pages, each under its mark, with any doubt of them; or why it is to have none.
    async fn words_for(
        &self,
        edit: &mut Edit,
        record: &Evidence,
        cited: &str,
        guarded: &[(String, Vec<PageRange>)],
    ) -> Result<Result<(String, Option<String>), String>, StoreError> {
        if edit.ever_had_content(&record.id).await? {
            let why = "it once had some, and they were taken out. Its history can restore them";
            return Ok(Err(why.to_owned()));
        }
        let mut found: Vec<_> = self.files.iter().map(|(_, text)| text.cited_by(cited)).collect();
        found.arrange_by_key(Result::is_err);
        let pages = match found.into_iter().next() {
            Some(Ok(pages)) => pages,
            Some(Err(cause)) => return Ok(Err(cause.to_string())),
            None => return Ok(Err("no file was given".to_owned())),
        };
        let is_public = !edit.is_hidden(Kind::Evidence, &record.id);
        for (id, ranges) in guarded.iter().filter(|_| is_public) {
            let is_shared = |page: &&&Page| ranges.iter().any(|range| range.has(&page.label));
            if let Some(Page { label, .. }) = pages.iter().find(is_shared) {
                return Ok(Err(format!(
                    "page {label} may show what is restricted, coarsened or withdrawn in {id}; \
                     copy in by hand the words that may be public"
                )));
            }
        }
        let marked = pages.iter().map(|page| format!("[Page {}]\n\n{}", page.label, page.words));
        let gap = self.files.iter().find_map(|(_, text)| text.gap_after(&pages));
        let doubt = gap.map(|[own, next]| {
            format!("Page {own} is followed by page {next}, so it may hold other pages' words too. Check them.")
        });
        Ok(Ok((marked.collect::<Vec<_>>().join("\n\n").trim_end().to_owned(), doubt)))
    }
}

/// The standing evidence that cites a source, and the pages cited by each record that the public
/// does not see whole. A printed page knows nothing of restrictions.
async fn citing(
    edit: &mut Edit,
    slug: &str,
) -> Result<(Vec<Evidence>, Vec<(String, Vec<PageRange>)>), StoreError> {
    let (mut standing, mut guarded) = (Vec::new(), Vec::new());
    for id in edit.ids_citing(slug).await? {
        let Some(held) = edit.get::<Evidence>(&id).await? else { continue };
        let stands = edit.standing::<Evidence>(&id).await?.is_some();
        if !stands || held.coarsened.is_some() || edit.is_hidden(Kind::Evidence, &id) {
            guarded.push((id, PageRange::all_in(&cited_pages(&held, slug))));
        }
        standing.extend(stands.then_some(held.record));
    }
    Ok((standing, guarded))
}

fn cited_pages(record: &Evidence, slug: &str) -> String {
    let references = record.sources.iter().filter(|cited| cited.source == slug);
    references.filter_map(|cited| cited.pages.as_deref()).collect::<Vec<_>>().join(", ")
}
