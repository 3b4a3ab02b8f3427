//! Finding the archive's source for a reference.

use rustc_hash::FxHashMap;

use super::games::key;
use super::ids::generate_id;
use super::overlay::overlay;
use crate::catalogue::Source;
use crate::catalogue::search::without_vowel_signs;
use crate::exchange::merging::Keepers;
use crate::formats::citation::citation_key;
use crate::formats::import::year_in;
use crate::formats::reference::with_parse;
use crate::formats::row::reference;

/// The archive's sources, by slug and by the ways in which they are cited.
#[derive(Debug, Default)]
pub struct Sources {
    pub held: FxHashMap<String, Source>,
    by_reference: FxHashMap<String, String>,
    /// By the key that an exported bibliography gives them.
    by_citation_key: FxHashMap<String, String>,
    /// By author and year. `None` where several works share them.
    by_label: FxHashMap<String, Option<String>>,
    /// The same for typed references, which never put a catalogued source's label in doubt.
    by_parsed_label: FxHashMap<String, Option<String>>,
    pub keepers: Keepers,
    /// The kept source, by each way in which one that was merged into it is cited.
    by_merged: FxHashMap<String, String>,
}

impl Sources {
    pub fn of(held: Vec<Source>) -> Self {
        let mut sources = Self { keepers: Keepers::of(&held), ..Self::default() };
        for merged in held.iter().flat_map(|source| &source.merged) {
            if let Some(kept) = sources.keepers.get(&merged.slug) {
                let ways = [key(&merged.reference), citation_key(&merged.slug)];
                sources.by_merged.extend(ways.map(|way| (way, kept.clone())));
            }
        }
        held.into_iter().for_each(|source| sources.hold(source));
        sources
    }

    pub fn hold(&mut self, source: Source) {
        self.by_reference.entry(key(&reference(&source))).or_insert_with(|| source.slug.clone());
        self.by_citation_key.insert(citation_key(&source.slug), source.slug.clone());
        if !source.creators().is_empty() {
            let own = self.keepers.get(&source.slug).unwrap_or(&source.slug);
            let is_parsed = source.parse.is_some();
            let labels = if is_parsed { &mut self.by_parsed_label } else { &mut self.by_label };
            let slug = labels.entry(key(&source.label())).or_insert(Some(own.clone()));
            slug.take_if(|slug| slug != own);
        }
        self.held.insert(source.slug.clone(), source);
    }

    /// The slug for a slug, a whole reference, or an author and year that only one work has.
    fn cited(&self, text: &str) -> Option<&String> {
        let by_slug = self.held.get(text).map(|source| &source.slug);
        let slug = by_slug.or(self.keepers.get(text)).or_else(|| {
            let key = key(text);
            let by_label = self.by_label.get(&key).or(self.by_parsed_label.get(&key));
            self.by_reference.get(&key).or(self.by_merged.get(&key)).or_else(|| by_label?.as_ref())
        })?;
        self.keepers.get(slug).or(Some(slug))
    }

    /// The source that stands for this one, if it has been merged into another.
    pub fn keeper_of(&self, slug: &str) -> Option<&String> {
        let exported = || self.by_merged.get(slug).filter(|_| !self.held.contains_key(slug));
        self.keepers.get(slug).or_else(exported)
    }

    /// The slug for a citation, and its pages if it ends with them: `Smith 1900: 4`.
    pub fn cited_with_pages<'a>(&self, text: &'a str) -> Option<(&String, Option<&'a str>)> {
        let paged = |mark| {
            let (work, pages) = text.rsplit_once(mark)?;
            let pages =
                Some(pages.trim()).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
            Some((self.cited(work)?, Some(pages?)))
        };
        let whole = self.cited(text).map(|slug| (slug, None));
        whole.or_else(|| [":", " pp.", " p."].into_iter().find_map(paged))
    }

    /// The archive's source as it is with this one merged in.
    pub fn merged(&self, mut given: Source) -> Source {
        let typed = reference(&given);
        // Two volumes of one work, or two chapters of one title, are cited alike.
        let same_work =
            self.by_reference.get(&key(&typed)).map(|slug| &self.held[slug]).filter(|held| {
                let agree =
                    |a: &Option<String>, b: &Option<String>| a.is_none() || b.is_none() || a == b;
                agree(&held.volume, &given.volume)
                    && agree(&held.pages, &given.pages)
                    && (!given.authors.is_empty() || agree(&held.container, &given.container))
            });
        let exported = self.by_citation_key.get(&given.slug).map(|slug| &self.held[slug]);
        let mut held = self.held.get(&given.slug).or(exported).or(same_work);
        if held.is_none() && given.slug.is_empty() {
            given.year = given.year.or_else(|| year_in(given.as_recorded.as_ref()?));
            given.slug = self.generated_slug(&given, &typed);
            held = self.held.get(&given.slug);
        }
        match held {
            Some(held) => overlay(held.clone(), given),
            None => with_parse(given),
        }
    }

    /// The slug for a source that comes without one, and is cited as `typed`.
    fn generated_slug(&self, source: &Source, typed: &str) -> String {
        if source.as_recorded.is_none() {
            let place = [&source.container, &source.volume, &source.pages];
            let place = place.map(|part| key(part.as_deref().unwrap_or_default())).join("\n");
            return generate_id(&source.label(), &format!("{}\n{place}", key(typed)));
        }
        let author = typed.split([',', '.']).next().unwrap_or_default();
        let year = source.year.map(|year| year.to_string()).unwrap_or_default();
        let (name, bare) =
            (format!("{author} {year}"), |text: &str| key(&without_vowel_signs(text)));
        let slug = generate_id(&name, &bare(typed));
        // Vowel signs count only where they alone tell two references apart.
        let is_taken = self.held.get(&slug).is_some_and(|it| bare(&reference(it)) == bare(typed));
        if is_taken { generate_id(&name, &format!("{}\n", key(typed))) } else { slug }
    }
}
