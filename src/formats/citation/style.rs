//! References in the styles of the Citation Style Language. Only this file knows hayagriva.

use std::fmt;
use std::panic::catch_unwind;
use std::sync::LazyLock;

use hayagriva::archive::{self, ArchivedStyle};
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::{self, FontStyle, IndependentStyle, Locale, LocaleCode};
use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemChild, ElemChildren,
};

use super::{Work, cache, csl_json};
use crate::catalogue::Author;

static LOCALES: LazyLock<Vec<Locale>> = LazyLock::new(|| {
    let mut locales = archive::locales();
    locales.retain(|locale| locale.lang.as_ref().is_some_and(LocaleCode::is_english));
    locales
});

/// In the order of [`Style::ALL`].
static STYLES: LazyLock<[Option<IndependentStyle>; 4]> = LazyLock::new(|| {
    let archived = [
        ArchivedStyle::ChicagoNotes,
        ArchivedStyle::AmericanPsychologicalAssociation,
        ArchivedStyle::ModernLanguageAssociation,
        ArchivedStyle::HarvardCiteThemRight,
    ];
    archived.map(|style| match style.get() {
        citationberg::Style::Independent(style) => Some(style),
        citationberg::Style::Dependent(_) => None,
    })
});

/// A way to write a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Chicago,
    Apa,
    Mla,
    Harvard,
}

/// A reference as runs of plain text, which whoever shows it must escape.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Formatted {
    pub runs: Vec<Run>,
}

/// Text in one face.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub italic: bool,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Chicago, Self::Apa, Self::Mla, Self::Harvard];

    /// The style's key in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chicago => "chicago",
            Self::Apa => "apa",
            Self::Mla => "mla",
            Self::Harvard => "harvard",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Chicago => "Chicago",
            Self::Apa => "APA",
            Self::Mla => "MLA",
            Self::Harvard => "Harvard",
        }
    }

    /// The work as an entry of a bibliography.
    pub fn reference(self, work: &Work) -> Formatted {
        if work.as_typed {
            return Formatted::plain(work.title.clone());
        }
        // Hayagriva panics on some input, and an odd source must not take its page down.
        let run = |work: &Work| catch_unwind(|| self.process(work)).ok().flatten();
        let styled = cache::reference(self, work, run).or_else(|| run(work));
        let mut reference = styled.unwrap_or_else(|| unstyled(work));
        if let Some(credit) = work.unprinted_credit() {
            reference.push(&format!(" {credit}"), false);
        }
        reference
    }

    fn process(self, work: &Work) -> Option<Formatted> {
        let style = STYLES[self as usize].as_ref()?;
        let mut item = csl_json::item(work);
        // Styles change the case of English titles only, and titles here hold names in many
        // languages. "mul" is the code for that.
        item["language"] = "mul".into();
        // The styles' patterns for a work of no known type have gaps, which show as stray commas.
        if work.r#type.is_none() && work.container.is_none() {
            item["type"] = "book".into();
        }
        if self == Self::Chicago && work.authors.is_empty() && work.container.is_none() {
            file_under_editors(&mut item);
        }
        for role in ["author", "editor"] {
            let people = item.get_mut(role).and_then(|it| it.as_array_mut()).into_iter().flatten();
            for family in people.filter_map(|person| person.get_mut("family")) {
                *family = held_together(family.as_str().unwrap_or_default()).into();
            }
        }
        let item: Item = serde_json::from_value(item).ok()?;
        let mut driver = BibliographyDriver::new();
        let cited = vec![CitationItem::with_entry(&item)];
        driver.citation(CitationRequest::from_items(cited, style, &LOCALES));
        let request = BibliographyRequest { style, locale: None, locale_files: &LOCALES };
        let mut formatted = Formatted::default();
        formatted.append(&driver.finish(request).bibliography?.items.first()?.content);
        // Told that the work is not in English, it leaves its own words in lower case too.
        for run in
            formatted.runs.iter_mut().filter(|_| self == Self::Apa && !work.editors.is_empty())
        {
            run.text = run.text.replace(" (ed.)", " (Ed.)").replace(" (eds.)", " (Eds.)");
        }
        (!formatted.runs.is_empty()).then_some(formatted)
    }
}

/// Hayagriva neither inverts nor labels the editors that Chicago puts in an author's place.
fn file_under_editors(item: &mut serde_json::Value) {
    let Some(mut editors) = item.as_object_mut().and_then(|it| it.remove("editor")) else { return };
    let role = if editors.get(1).is_some() { "eds." } else { "ed." };
    if let Some(last) = editors.as_array_mut().and_then(|all| all.last_mut()) {
        let key = if last.get("literal").is_some() { "literal" } else { "suffix" };
        last[key] = last[key].as_str().map_or(role.to_owned(), |it| format!("{it}, {role}")).into();
        last["comma-suffix"] = true.into();
    }
    item["author"] = editors;
}

/// What stands for a space at which a style must not split a name.
const JOINT: &str = "\u{e002}";

/// Hayagriva would file La Flesche under F, and López de Gómara under G.
fn held_together(family: &str) -> String {
    if family.starts_with(char::is_uppercase) {
        family.replace(' ', JOINT)
    } else {
        family.to_owned()
    }
}

fn unstyled(work: &Work) -> Formatted {
    let mut parts: Vec<_> = work.authors.iter().map(Author::inverted).collect();
    parts.extend(work.editors.iter().map(|editor| format!("{} (ed.)", editor.inverted())));
    parts.extend(work.issued.map(|issued| issued.to_string()));
    parts.push(work.title.clone());
    parts.extend([&work.container, &work.publisher, &work.url].into_iter().flatten().cloned());
    Formatted::plain(parts.join(". "))
}

impl Formatted {
    fn plain(text: String) -> Self {
        Self { runs: vec![Run { text, italic: false }] }
    }

    fn append(&mut self, children: &ElemChildren) {
        for child in &children.0 {
            match child {
                ElemChild::Elem(element) => self.append(&element.children),
                ElemChild::Text(run) | ElemChild::Link { text: run, .. } => {
                    let is_italic = run.formatting.font_style == FontStyle::Italic;
                    self.push(&run.text.replace(JOINT, " "), is_italic);
                }
                ElemChild::Markup(text) => self.push(text, false),
                ElemChild::Transparent { .. } => {}
            }
        }
    }

    fn push(&mut self, text: &str, italic: bool) {
        match self.runs.last_mut() {
            Some(last) if last.italic == italic => last.text.push_str(text),
            _ => self.runs.push(Run { text: text.to_owned(), italic }),
        }
    }
}

impl fmt::Display for Formatted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|run| f.write_str(&run.text))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::catalogue::{Source, SourceType};

    fn article(title: &str, author: Author, pages: &str) -> Work {
        Work::source(&Source {
            r#type: Some(SourceType::Article),
            authors: vec![author],
            title: Some(title.to_owned()),
            container: Some("Notes and Queries".to_owned()),
            pages: Some(pages.to_owned()),
            year: Some(1901),
            ..Source::default()
        })
    }

    #[test]
    fn every_style_keeps_spelling_case_and_organisations() {
        let organisation = "Bureau of Games and Dice, Field Office";
        for title in ["The game tsoñä & <its> $5 {kin}", "tsoñä: nĕ′bäku′thana"] {
            let author = Author::Organisation { organisation: organisation.to_owned() };
            let work = article(title, author, "1-9");
            for style in Style::ALL {
                let text = style.process(&work).unwrap().to_string();
                assert!(text.contains(title) && text.starts_with(organisation), "{text}");
            }
        }
    }

    #[test]
    fn a_family_name_that_begins_with_a_capital_is_never_split() {
        for family in ["La Flesche", "López de Gómara", "Santo Tomás"] {
            let author = Author::Person { family: family.to_owned(), given: "Francis".to_owned() };
            for style in Style::ALL {
                let text = style.reference(&article("Dice", author.clone(), "1")).to_string();
                assert!(text.starts_with(&format!("{family}, F")), "{text}");
            }
        }
    }

    #[test]
    fn a_work_of_no_known_type_is_styled_as_a_book() {
        let editors = vec![Author::Person { family: "Roe".to_owned(), given: "A.".to_owned() }];
        let (title, year) = (Some("Dice".to_owned()), Some(1534));
        let work = Work::source(&Source { editors, title, year, ..Source::default() });
        assert_eq!(Style::Apa.reference(&work).to_string(), "Roe, A. (Ed.). (1534). Dice.");
        assert_eq!(Style::Chicago.reference(&work).to_string(), "Roe, A., ed. Dice. 1534.");
        let two = Work { editors: [&work.editors[..], &work.editors].concat(), ..work };
        let text = Style::Chicago.reference(&two).to_string();
        assert_eq!(text, "Roe, A., and A. Roe, eds. Dice. 1534.");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_cache_gives_what_the_style_itself_would(
            title in "[A-Z]([a-zÉñ中0-9 .,:;–=/′_()-]{0,30}|\\PC{0,9})",
            address in "https?://[a-z:/.,_~%?=&+-]{0,20}[a-z1]",
        ) {
            let work = Work::web(&title, &address, Some("revision 2"), "2026-03-01");
            for style in Style::ALL {
                prop_assert_eq!(style.reference(&work), style.process(&work).unwrap());
            }
        }

        #[test]
        fn odd_names_and_pages_are_styled(
            family in "[a-zé'ŋ中A-Z -]{1,12}",
            given in "\\PC{0,8}",
            pages in "[0-9ivx–, -]{0,24}",
        ) {
            let work = article("Dice", Author::Person { family, given }, &pages);
            for style in Style::ALL {
                prop_assert!(style.process(&work).unwrap().to_string().contains("Dice"));
            }
        }
    }
}
