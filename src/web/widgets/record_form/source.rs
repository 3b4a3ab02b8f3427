//! The form for a source.

use super::Control::{Choice, Number, Text};
use super::{
    Editable, FieldFault, FormField, Group, GroupRows, NOTES, codec, community, field, line, sign,
};
use crate::catalogue::near_match::near_sources;
use crate::catalogue::{Index, ParseStatus, Source};

const TYPES: &[(&str, &str)] = &[
    ("", "Not stated"),
    ("article", "Article"),
    ("book", "Book"),
    ("chapter", "Chapter"),
    ("dataset", "Dataset"),
    ("manuscript", "Manuscript"),
    ("report", "Report"),
    ("thesis", "Thesis"),
    ("webpage", "Web page"),
];

const WORK: &[FormField] = &[
    field("title", "Title", Text),
    field("type", "Kind of work", Choice(TYPES)),
    field("year", "Year", Number(-9999, 9999)),
];

const AUTHOR: &[FormField] = &[
    line("family", "Family name"),
    line("given", "Given names"),
    line("organisation", "Or an organisation"),
];

const PUBLICATION: &[FormField] = &[
    line("container", "Journal or book that it is in"),
    line("series", "Series"),
    line("volume", "Volume"),
    line("issue", "Issue"),
    line("pages", "Pages"),
    line("publisher", "Publisher"),
    line("place", "Place of publication"),
    line("url", "Web address"),
    line("page_url", "Web address of any one page").hint(
        "Write {page} for the page’s number, as in https://example.org/book.html#Page_{page}. \
         If a scan counts its pages otherwise, write {page+12} or {page-4}.",
    ),
    field("as_recorded", "The reference as you have it", Text)
        .hint("If you cannot split it into the fields above, this alone will do."),
    field("description", "Description", Text).hint("What it is, and how far to trust it."),
];

impl Editable for Source {
    const FORM: &'static [Group] = &[
        Group::one("", "The work", WORK),
        Group::list("authors", "Authors", GroupRows::Many("author"), AUTHOR).codec(codec::AUTHOR),
        Group::list("editors", "Editors", GroupRows::Many("editor"), AUTHOR).codec(codec::AUTHOR),
        Group::one("", "Publication", PUBLICATION),
        NOTES,
        community::SOURCE_ACCESS,
    ];

    fn heading(&self, _: &Index) -> String {
        self.label()
    }

    fn near<'a>(&self, held: &'a [Self]) -> Vec<&'a Self> {
        near_sources(self, held)
    }

    fn restored_over(self, held: &Self) -> Self {
        Self { merged: held.merged.clone(), ..self }
    }

    fn identify(&mut self, generate_id: impl FnOnce(&str) -> String) {
        self.slug = generate_id(&self.label());
    }

    fn finish(&mut self, before: &Self, curator: &str) -> Result<(), FieldFault> {
        sign(&mut self.notes, &before.notes, curator);
        // Whoever corrects a parse, or the text that it came from, has checked it.
        let is_corrected = !self.has_facts_of(before) || self.as_recorded != before.as_recorded;
        if before.is_unchecked() && is_corrected {
            self.parse = Some(ParseStatus::Checked);
        }
        if self.title.is_none() && self.as_recorded.is_none() {
            return Err(FieldFault(
                "title",
                "Give a title, or the reference as you have it.".into(),
            ));
        }
        if self.url != before.url && self.url.is_some() && self.link().is_none() {
            return Err(FieldFault("url", "A web address starts with https:// or http://.".into()));
        }
        if self.page_url != before.page_url && self.page_url.is_some() && !self.has_page_links() {
            let why = "Give a web address with {page} where the page’s number goes.";
            return Err(FieldFault("page_url", why.into()));
        }
        Ok(())
    }
}
