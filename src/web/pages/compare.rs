//! Any games side by side, picked by hand or by the lists' filters.

use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use crate::accounts::checksum;
use crate::catalogue::{Facet, FacetCount, Filter, Game, Index, Kind, Revised};
use crate::formats::citation::Work;
use crate::sorting::Arrange;
use crate::web::http::query::{Filters, Picked};
use crate::web::http::{Parameters, RequestContext, Site, WebError, WebResult, page};
use crate::web::widgets::cite::Cite;
use crate::web::widgets::comparison::{Picker, SideBySide, pinned, prefix, set_up, version};
use crate::web::widgets::game::{SettingsFields, Setup};

const MOST_GAMES: usize = 12;

#[derive(Serialize, ToSchema)]
struct SideBySideJson<'a> {
    #[serde(flatten)]
    comparison: &'a SideBySide<'a>,
    /// How many games meet the filters, if the games were found by filters.
    matching: Option<usize>,
    /// The permanent link, which pins each game's ruleset and settings.
    link: String,
}

#[derive(Template)]
#[template(path = "comparison/page.html")]
struct ComparePage<'a> {
    site: &'a Site,
    asked: &'a Parameters,
    /// What the form of filters offers.
    facets: Vec<(Facet, Vec<FacetCount<'a>>)>,
    matching: Option<usize>,
    picker: Picker<'a>,
    setups: &'a [Setup],
    comparison: &'a SideBySide<'a>,
    /// What will always give this comparison.
    lasting: &'a Parameters,
    link: &'a str,
    cite: Cite,
}

/// Games side by side: a row for each rule with its basis, and their figures and places
#[utoipa::path(get, path = "/compare", params(Picked, Filters), responses((status = OK, body = SideBySideJson)))]
pub async fn show(context: RequestContext) -> WebResult {
    let (site, index) = (&context.site, context.store.index().await?);
    let (entries, matching) = picked(&context, &index).await?;
    let (mut setups, mut without_rules) = (Vec::new(), Vec::new());
    for entry in entries {
        match set_up(&context, entry.clone()).await? {
            Some(setup) => setups.push(setup),
            None => without_rules.push(entry),
        }
    }
    let unruled: Parameters = without_rules.iter().map(|it| ("with", &it.slug)).collect();
    let lasting = &pinned(&setups).followed_by(unruled);
    let link = &site.page("/compare", lasting);
    let comparison = &SideBySide::new(&context, &index, &setups, &without_rules, link).await?;
    let json = || SideBySideJson { comparison, matching, link: site.absolute(link) };
    let reply = comparison.offer_files(context.reply().json(json), "compare");
    let is_of_a_game = |name: &str, _: &str| name.starts_with("with.") || name.starts_with("set.");
    let html = async {
        page(&ComparePage {
            site,
            asked: &context.parameters,
            facets: index.select(Kind::Game, &Filter::default(), None).facets(),
            matching,
            picker: Picker {
                action: format!("{}/compare", site.base),
                hidden: lasting.keeping(is_of_a_game),
                most: MOST_GAMES,
                index: &index,
                picked: lasting.all("with").collect(),
                own: None,
            },
            setups: &setups,
            comparison,
            lasting,
            link,
            cite: cite(site, &setups, &without_rules, link),
        })
    };
    reply.or_else(html).await
}

/// The games that `with` names; or else the first that meet the filters, with how many do.
async fn picked(
    context: &RequestContext,
    index: &Index,
) -> WebResult<(Vec<Revised<Game>>, Option<usize>)> {
    let mut named = Vec::new();
    for slug in context.parameters.all("with").flat_map(|slugs| slugs.split(',')).map(str::trim) {
        named.extend((!slug.is_empty() && !named.contains(&slug)).then_some(slug));
        if named.len() > MOST_GAMES {
            let why = format!("At most {MOST_GAMES} games can be compared at once. Pick fewer.");
            return Err(WebError::BadRequest(why));
        }
    }
    let filter = Filter::parse(context.parameters.pairs())?;
    if named.is_empty() && !filter.is_blank() {
        let mut found = context.store.select(index, Kind::Game, &filter).await?.entries;
        found.arrange_by_key(|entry| !entry.playable);
        let first = context.store.fetch(&found[..found.len().min(MOST_GAMES)]).await?;
        return Ok((first, Some(found.len())));
    }
    let mut entries = Vec::new();
    for slug in named {
        entries.push(context.find(slug, None).await?);
    }
    Ok((entries, None))
}

/// It is dated by the latest of its rulesets, and credits the makers of each.
fn cite(site: &Site, setups: &[Setup], without_rules: &[Revised<Game>], link: &str) -> Cite {
    let entries = setups.iter().map(|setup| &setup.entry).chain(without_rules);
    let names = entries.map(|entry| entry.title()).collect::<Vec<_>>().join(", ");
    let versions = setups.iter().map(version).collect::<Vec<_>>().join("; ");
    let versions = (!setups.is_empty()).then(|| format!("Rulesets {versions}"));
    let parts: Vec<_> = setups.iter().map(|setup| setup.work("", link, &[])).collect();
    let mut credits = Vec::new();
    for credit in parts.iter().filter_map(|part| part.note.as_deref()) {
        credits.extend((!credits.contains(&credit)).then_some(credit));
    }
    let title = format!("{names}: compared by rule");
    let work = Work {
        key: format!("ludarium-compare-{}", &checksum(link)[..8]),
        issued: parts.iter().filter_map(|part| part.issued).max_by_key(|it| (it.year, it.day)),
        note: (!credits.is_empty()).then(|| credits.join(" ")),
        ..Work::web(&title, &site.absolute(link), versions.as_deref(), "")
    };
    let mut cite = Cite::new("Cite this", work.published_by(&site.identity)).with_terms(site);
    cite.advice = Some(
        "The address pins the games, and each one’s rules and settings. \
         Evidence, sources and maps are shown as they are now.",
    );
    cite
}

impl<'a> ComparePage<'a> {
    fn count(&self) -> usize {
        self.picker.picked.len()
    }

    /// The names of the playable games that these are related to and that there is room for, and the
    /// link that adds them.
    fn related(&self) -> Option<(String, String)> {
        let (index, mut missed) = (self.picker.index, Vec::new());
        let is_playable =
            |slug| index.entries(Kind::Game).iter().any(|it| it.playable && it.id == slug);
        for slug in self.setups.iter().flat_map(|setup| &setup.entry.related).map(String::as_str) {
            let is_new = !missed.contains(&slug) && !self.picker.picked.contains(&slug);
            missed.extend((is_new && is_playable(slug)).then_some(slug));
        }
        missed.truncate(MOST_GAMES.saturating_sub(self.count()));
        let names: Vec<_> = missed.iter().map(|slug| index.label(Facet::Game, slug)).collect();
        let all: Parameters =
            self.picker.picked.iter().chain(&missed).map(|slug| ("with", *slug)).collect();
        (!names.is_empty()).then(|| (names.join(", "), self.site.page("/compare", &all)))
    }

    /// A facet's values in the order of their labels, each with whether it is asked for.
    fn choices(&self, facet: Facet) -> Vec<(FacetCount<'a>, bool)> {
        let all = self.facets.iter().filter(|(found, _)| *found == facet).flat_map(|(_, all)| all);
        let is_asked =
            |value| self.asked.all(facet.parameter()).any(|it| facet.key(it) == facet.key(value));
        let mut choices: Vec<_> = all.map(|choice| (*choice, is_asked(choice.value))).collect();
        choices.arrange_by_key(|(choice, _)| choice.label);
        choices
    }

    /// The filters in force that the form has no field for.
    fn other_filters(&self) -> Parameters {
        let is_filter =
            |name: &str, value: &str| Filter::parse([(name, value)]).is_ok_and(|it| !it.is_blank());
        let others = self.asked.without(&["q", "rule", "country"]);
        others.keeping(|name, value| self.matching.is_some() && is_filter(name, value))
    }

    /// What the form of settings carries along: the games and their pins.
    fn games(&self) -> Parameters {
        self.lasting.keeping(|name, _| !name.starts_with("set."))
    }

    fn settings(&self, setup: &'a Setup) -> SettingsFields<'a> {
        SettingsFields::second(setup.game(), &prefix(&setup.entry.slug))
    }

    /// A game's other rulesets, each with the link to this comparison under it.
    fn other_rulesets(&self, setup: &'a Setup) -> Vec<(&'a str, String)> {
        let (pins, prefix) = (format!("with.{}", setup.entry.slug), prefix(&setup.entry.slug));
        let rest = self.lasting.keeping(|name, _| name != pins && !name.starts_with(&prefix));
        let link = |name| self.site.page("/compare", &rest.with(&format!("{prefix}ruleset"), name));
        let others = setup.entry.rulesets.iter().filter(|it| **it != setup.reconstruction.ruleset);
        others.map(|name| (name.as_str(), link(name))).collect()
    }
}
