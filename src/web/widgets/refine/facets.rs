//! A facet's values as links: the commonest beside a list, and all of them on request.

use super::Refine;
use crate::catalogue::search::search_words;
use crate::catalogue::{Facet, FacetCount, Kind};
use crate::sorting::Arrange;
use crate::web::http::Parameters;

/// How many of a facet's values are offered: some at once, more unfolded, and a page of the whole.
const SHOWN: usize = 8;
const OFFERED: usize = 40;
const IN_A_PAGE: usize = 120;

#[derive(Debug)]
pub struct Choice {
    pub label: String,
    pub link: String,
    pub count: usize,
    pub chosen: bool,
}

impl Choice {
    /// The link that adds a value to the filters, or drops it if it is among them.
    pub(super) fn new(refine: &Refine, facet: Facet, counted: FacetCount<'_>) -> Self {
        let FacetCount { value, label, count } = counted;
        let same = |name: &str, other: &str| {
            name == facet.parameter() && facet.key(other) == facet.key(value)
        };
        let chosen = refine.kept.pairs().any(|(name, other)| same(name, other));
        let others = refine.kept.keeping(|name, other| !same(name, other));
        let target = if chosen { others } else { others.and(facet.parameter(), value) };
        Self { label: label.to_owned(), link: target.link(&refine.path), count, chosen }
    }
}

#[derive(Debug)]
pub struct FacetGroup {
    pub heading: &'static str,
    pub shown: Vec<Choice>,
    pub more: Vec<Choice>,
    /// How many values there are and the link to them all, unless all are here.
    pub rest: Option<(usize, String)>,
}

impl FacetGroup {
    pub(super) fn new(refine: &Refine, kind: Kind, facet: Facet, all: &[FacetCount<'_>]) -> Self {
        let mut shown: Vec<_> =
            all.iter().take(OFFERED).map(|it| Choice::new(refine, facet, *it)).collect();
        let more = shown.split_off(if shown.len() > SHOWN + 2 { SHOWN } else { shown.len() });
        let whole = || WholeFacet::link(refine, &refine.kept.with("facet", facet.parameter()));
        let heading = match facet {
            Facet::Century if kind != Kind::Evidence => "Century of the evidence",
            _ => facet.heading(),
        };
        Self { heading, shown, more, rest: (all.len() > OFFERED).then(|| (all.len(), whole())) }
    }
}

/// A page of all a facet's values, in the order of their labels.
#[derive(Debug)]
pub struct WholeFacet {
    pub facet: Facet,
    /// Words that a label must have.
    pub sought: String,
    pub choices: Vec<Choice>,
    pub total: usize,
    pub number: usize,
    pub pages: usize,
    pub previous: Option<String>,
    pub next: Option<String>,
    pub close: String,
}

impl WholeFacet {
    pub(super) const PARAMETERS: [&str; 3] = ["facet", "facet_q", "facet_page"];

    pub(super) fn asked_for(
        refine: &Refine,
        asked: &Parameters,
        facets: &[(Facet, Vec<FacetCount<'_>>)],
    ) -> Option<Self> {
        let name = asked.get("facet")?;
        let (facet, all) = facets.iter().find(|(facet, _)| facet.parameter() == name)?;
        let sought = search_words(asked.typed("facet_q"));
        let mut found: Vec<_> = all.iter().map(|it| (search_words(it.label), *it)).collect();
        found.retain(|(label, _)| sought.split(' ').all(|word| label.contains(word)));
        if *facet != Facet::Century {
            found.arrange_by(|a, b| a.0.cmp(&b.0));
        }
        let pages = found.len().div_ceil(IN_A_PAGE).max(1);
        let number = asked.typed("facet_page").parse().unwrap_or(1_usize).clamp(1, pages);
        let own = asked.keeping(|name, _| Self::PARAMETERS.contains(&name));
        let here = refine.kept.clone().followed_by(own);
        let page = |number: usize| Self::link(refine, &here.with("facet_page", number));
        let shown = found.iter().skip((number - 1) * IN_A_PAGE).take(IN_A_PAGE);
        Some(Self {
            facet: *facet,
            sought: asked.typed("facet_q").to_owned(),
            choices: shown.map(|(_, counted)| Choice::new(refine, *facet, *counted)).collect(),
            total: found.len(),
            number,
            pages,
            previous: (number > 1).then(|| page(number - 1)),
            next: (number < pages).then(|| page(number + 1)),
            close: refine.kept.link(&refine.path),
        })
    }

    fn link(refine: &Refine, parameters: &Parameters) -> String {
        format!("{}#facet", parameters.link(&refine.path))
    }
}
