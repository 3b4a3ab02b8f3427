//! The "Cite" block.

use askama::Template;

use crate::formats::citation::{Format, Formatted, Style, Work};
use crate::web::http::{Parameters, Site};

/// A work's references, ready to copy. A page shows it with `{{ cite|safe }}`.
#[derive(Debug, Template)]
#[template(path = "cite/block.html")]
pub struct Cite {
    heading: &'static str,
    pub work: Work,
    /// What the reader should know before citing.
    pub advice: Option<&'static str>,
    /// The address that gives the work as a file, lacking only the format's name.
    pub(super) download: Option<String>,
    /// For a game, the site and the filter that lists its evidence.
    pub(super) evidence: Option<(Site, Parameters)>,
    /// The terms on which the archive's own work may be reused.
    pub(super) terms: Option<String>,
    /// Whether every form is shown at once.
    pub unfolded: bool,
}

impl Cite {
    pub fn new(heading: &'static str, work: Work) -> Self {
        let (advice, download, evidence, terms) = Default::default();
        Self { heading, work, advice, download, evidence, terms, unfolded: false }
    }

    /// For one of the archive's own pages.
    pub fn with_terms(self, site: &Site) -> Self {
        Self { terms: site.identity.terms.clone(), ..self }
    }

    /// The reference in each style, under its name. One that was only typed has no styles.
    fn references(&self) -> Vec<(&'static str, &'static str, Formatted)> {
        let styled = |style: Style| (style.name(), style.label(), style.reference(&self.work));
        if self.work.as_typed {
            return vec![("as-typed", "As typed", Style::Chicago.reference(&self.work))];
        }
        Style::ALL.map(styled).into()
    }
}
