//! The sources that may be duplicates, and those that have been merged.

use askama::Template;

use super::standing;
use crate::catalogue::{Kind, Source};
use crate::exchange::merging::likely_pairs;
use crate::formats::row::reference;
use crate::web::http::{Curator, Parameters, RequestContext, Site, WebResult, page};

const ON_A_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "curate/references/pairs.html")]
struct PairsPage<'a> {
    site: &'a Site,
    pairs: Vec<[&'a Source; 2]>,
    total: usize,
    number: usize,
    pages: usize,
    /// The sources that others have been merged into.
    kept: Vec<&'a Source>,
}

impl PairsPage<'_> {
    fn link(&self, [a, b]: &[&Source; 2]) -> String {
        let form = format!("{}/merge", self.site.edit(Kind::Source, &a.slug));
        Parameters::default().and("with", &b.slug).link(&form)
    }

    fn cited(&self, source: &Source) -> String {
        reference(source)
    }
}

pub async fn show(context: RequestContext, _: Curator) -> WebResult {
    let sources = standing(&context).await?;
    let pairs = likely_pairs(&sources);
    let (total, pages) = (pairs.len(), pairs.len().div_ceil(ON_A_PAGE).max(1));
    let number = context.parameters.number("page", 1..=usize::MAX)?.unwrap_or(1).min(pages);
    page(&PairsPage {
        site: &context.site,
        pairs: pairs.into_iter().skip((number - 1) * ON_A_PAGE).take(ON_A_PAGE).collect(),
        total,
        number,
        pages,
        kept: sources.iter().filter(|source| !source.merged.is_empty()).collect(),
    })
}
