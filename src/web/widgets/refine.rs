//! The controls that narrow a list: facets, dates, confidence and what is already chosen.

use crate::catalogue::{Facet, FacetCount, Filter, Index, Kind, year_label};
use crate::web::http::Parameters;

/// How many of a facet's values are offered: some at once, and more on request.
const SHOWN: usize = 8;
const OFFERED: usize = 60;

/// The filter form of a page.
#[derive(Debug)]
pub struct Refine {
    /// The page that the form is sent to.
    pub path: String,
    /// The page's parameters, without its page number.
    pub parameters: Parameters,
    pub groups: Vec<FacetGroup>,
    /// The conditions in force, each with the link that drops it.
    pub chosen: Vec<Choice>,
}

#[derive(Debug)]
pub struct FacetGroup {
    pub heading: &'static str,
    pub shown: Vec<Choice>,
    pub more: Vec<Choice>,
}

#[derive(Debug)]
pub struct Choice {
    pub label: String,
    pub link: String,
    pub count: usize,
    pub chosen: bool,
}

impl Refine {
    pub fn new(
        path: String,
        parameters: &Parameters,
        filter: &Filter,
        index: &Index,
        facets: &[(Facet, Vec<FacetCount<'_>>)],
    ) -> Self {
        let parameters = parameters.without(&["page"]);
        let choice = |facet: Facet, value: &str, label: &str, count| {
            let same = |name: &str, other: &str| {
                name == facet.parameter() && facet.key(other) == facet.key(value)
            };
            let chosen = parameters.pairs().any(|(name, other)| same(name, other));
            let others = parameters.keeping(|name, other| !same(name, other));
            let target = if chosen { others } else { others.and(facet.parameter(), value) };
            Choice { label: label.to_owned(), link: target.link(&path), count, chosen }
        };
        let group = |(facet, counts): &(Facet, Vec<FacetCount<'_>>)| {
            let offered = counts.iter().take(OFFERED);
            let mut shown: Vec<_> =
                offered.map(|c| choice(*facet, c.value, c.label, c.count)).collect();
            let more = shown.split_off(if shown.len() > SHOWN + 2 { SHOWN } else { shown.len() });
            FacetGroup { heading: facet.heading(), shown, more }
        };
        let in_force =
            |(facet, value): &(_, String)| choice(*facet, value, index.label(*facet, value), 0);
        let mut chosen: Vec<_> = filter.values.iter().map(in_force).collect();
        for name in ["from", "to", "confidence", "bbox", "missing"] {
            let Some(value) = parameters.get(name) else { continue };
            let link = parameters.without(&[name]).link(&path);
            chosen.push(Choice { label: condition(name, value), link, count: 0, chosen: true });
        }
        let groups = facets.iter().map(group).collect();
        Self { path, parameters, groups, chosen }
    }

    /// The parameters that a form with these fields must carry along unseen.
    pub fn hidden(&self, fields: &[&str]) -> Parameters {
        self.parameters.without(fields)
    }

    /// The same search and filters, on the list of another kind.
    pub fn across(&self, base: &str, kind: Kind) -> String {
        self.parameters.link(&format!("{base}/{}", kind.plural()))
    }
}

/// A filter that is not a facet, in words.
fn condition(name: &str, value: &str) -> String {
    // The timeline's links number years as EDTF does, which no reader should have to.
    let date = value.parse().map_or_else(|_| value.to_owned(), year_label);
    match name {
        "from" => format!("From {date}"),
        "to" => format!("To {date}"),
        "confidence" => format!("Confidence at least {value}"),
        "bbox" => "In part of the map".to_owned(),
        _ => format!("With no {value} to draw"),
    }
}
