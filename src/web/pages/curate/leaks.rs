//! The warning on a restricted or coarsened record's form: where the public can still read of it.

use askama::Template;

use crate::catalogue::{Evidence, Game, Kind, Source};
use crate::leaks::{Leak, MOST_LEAKS, Secret};
use crate::web::http::{Parameters, Site};
use crate::web::widgets::difference::field_label;
use crate::web::widgets::record_form::Editable;

#[derive(Template)]
#[template(path = "curate/leaks.html")]
pub struct LeakWarning<'a> {
    pub site: &'a Site,
    pub leaks: &'a [Leak],
}

impl LeakWarning<'_> {
    /// Where a leak can be mended.
    fn link(&self, Leak { record: (kind, id), ruleset, .. }: &Leak) -> String {
        let Some(ruleset) = ruleset else { return self.site.edit(*kind, id) };
        let draft =
            Parameters::default().and("from", id).and("ruleset", ruleset).and("view", "toml");
        draft.link(&self.site.game_page(id, "workbench"))
    }

    fn location(leak: &Leak) -> String {
        if leak.fields.is_empty() {
            return "Only in its history".to_owned();
        }
        let form = match leak.record.0 {
            Kind::Evidence => Evidence::FORM,
            Kind::Source => Source::FORM,
            Kind::Game | Kind::Ruleset => Game::FORM,
        };
        leak.fields.iter().map(|key| field_label(form, key)).collect::<Vec<_>>().join(", ")
    }
}
