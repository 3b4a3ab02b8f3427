//! The games and sources that a form can pick from, by name.

use std::collections::HashMap;

use super::{Control, Group};
use crate::catalogue::search::name_key;
use crate::catalogue::{Facet, Kind};
use crate::formats::row::one_line;
use crate::store::{Store, StoreError};

/// Browsers slow down with longer lists. A name that is not offered can still be typed.
const MOST_OFFERED: usize = 5000;

#[derive(Debug, Default)]
pub struct Names {
    standing: Vec<(Kind, Vec<Named>)>,
    /// These are not offered, but a record that names one shows it and keeps it.
    withdrawn: Vec<(Kind, Named)>,
}

#[derive(Debug)]
pub struct Named {
    id: String,
    /// Its heading, with its id if another record has the same heading.
    pub label: String,
    names: Vec<String>,
}

impl Named {
    pub fn other_names(&self) -> String {
        self.names.get(1..).unwrap_or_default().join(", ")
    }
}

impl Names {
    pub async fn for_form(form: &[Group], store: &Store) -> Result<Self, StoreError> {
        let mut all = Vec::new();
        for field in form.iter().flat_map(|group| group.fields) {
            let Control::Pick(kind) = field.control else { continue };
            let records = store.names(kind).await?;
            let mut uses = HashMap::<_, usize>::new();
            for (_, names) in &records {
                *uses.entry(names.first().cloned()).or_default() += 1;
            }
            let named = records.into_iter().map(|(id, names)| {
                let label = match names.first() {
                    Some(name) if uses[&Some(name.clone())] == 1 => name.clone(),
                    Some(name) => format!("{name} [{id}]"),
                    None => id.clone(),
                };
                Named { id, label: one_line(&label), names }
            });
            all.push((kind, named.collect()));
        }
        let (index, mut withdrawn) = (store.index().await?, Vec::new());
        for (kind, id) in store.withdrawn().await? {
            let facet = match kind {
                Kind::Game => Facet::Game,
                Kind::Source => Facet::Source,
                Kind::Evidence | Kind::Ruleset => continue,
            };
            let label = format!("{} [{id}]", one_line(index.label(facet, &id)));
            withdrawn.push((kind, Named { id, label, names: Vec::new() }));
        }
        Ok(Self { standing: all, withdrawn })
    }

    fn of(&self, kind: Kind) -> &[Named] {
        self.standing.iter().find(|(own, _)| *own == kind).map_or(&[], |(_, named)| named)
    }

    fn even_withdrawn(&self, kind: Kind) -> impl Iterator<Item = &Named> {
        let withdrawn = self.withdrawn.iter().filter(move |(own, _)| *own == kind);
        self.of(kind).iter().chain(withdrawn.map(|(_, named)| named))
    }

    /// What to offer as a name is typed.
    pub fn offered(&self) -> impl Iterator<Item = (Kind, &[Named])> {
        self.standing.iter().map(|(kind, named)| (*kind, &named[..named.len().min(MOST_OFFERED)]))
    }

    pub(super) fn label<'a>(&'a self, kind: Kind, id: &'a str) -> &'a str {
        self.even_withdrawn(kind).find(|named| named.id == id).map_or(id, |named| &named.label)
    }

    /// The id of the one record that has this label or id, or else this among its names.
    pub(super) fn find(&self, kind: Kind, typed: &str) -> Result<&str, String> {
        let all = self.of(kind);
        let exact = self.even_withdrawn(kind).find(|named| named.label == typed);
        if let Some(named) = exact.or_else(|| all.iter().find(|named| named.id == typed)) {
            return Ok(&named.id);
        }
        let key = name_key(typed);
        let has_name = |named: &&Named| named.names.iter().any(|name| name_key(name) == key);
        match &all.iter().filter(has_name).collect::<Vec<_>>()[..] {
            [one] => Ok(&one.id),
            [] => Err(format!(
                "No {} has this name. Pick one from the list, or add it first in another tab.",
                kind.name()
            )),
            several => {
                let labels: Vec<_> = several.iter().take(8).map(|it| it.label.as_str()).collect();
                Err(format!("More than one has this name. Pick one of: {}.", labels.join("; ")))
            }
        }
    }
}
