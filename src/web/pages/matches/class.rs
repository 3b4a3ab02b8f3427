//! A teacher's page: each table's code and standing, and the pooled results.

use std::collections::BTreeMap;

use actix_web::web::Path;
use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use super::events::class_version;
use super::pooled::Pooled;
use super::qr::Qr;
use super::show::{WATCH, result_of, stage_of};
use super::{find_class, set_up};
use crate::matches::{DAYS_KEPT, Match, Outcome, Seat, code};
use crate::rules::play::side_name;
use crate::sorting::Arrange;
use crate::web::http::{RequestContext, Site, WebResult, page};
use crate::web::widgets::figures::{Cell, Sheet, percent};
use crate::web::widgets::game::{SettingsFields, Setup};

/// What the page calls the two halves of a class that is split.
const GROUPS: [&str; 2] = ["A", "B"];

#[derive(Serialize, ToSchema)]
pub struct ClassJson<'a> {
    game: &'a str,
    version: u32,
    /// By table, and at each table the first game first.
    matches: &'a [ClassMatch<'a>],
    /// One for each set of rules.
    groups: &'a [Pooled],
}

#[derive(Serialize, ToSchema)]
struct ClassMatch<'a> {
    /// From 1.
    table: u8,
    /// Which game at that table, from 1.
    game: u8,
    /// Its place in `groups`, from 0.
    group: usize,
    code: &'a str,
    /// `waiting`, `playing` or `over`.
    state: &'static str,
    /// `won`, `drawn` or `called-off`.
    result: Option<&'static str>,
    winner: Option<u8>,
    standings: &'a [String],
    #[serde(skip)]
    whole: &'a Match,
}

#[derive(Template)]
#[template(path = "matches/class.html")]
struct ClassPage<'a> {
    site: &'a Site,
    class: &'a Class,
    /// The latest match at each table, and those before it.
    tables: Vec<(&'a ClassMatch<'a>, &'a [ClassMatch<'a>])>,
    groups: &'a [Pooled],
}

#[derive(Template)]
#[template(path = "matches/cards.html")]
struct CardsPage<'a> {
    site: &'a Site,
    class: &'a Class,
    cards: Vec<(&'a ClassMatch<'a>, Option<Qr>)>,
}

struct Class {
    path: String,
    matches: Vec<Match>,
    /// Each set of rules, in the order of the tables.
    setups: Vec<Setup>,
    /// For each match, its place in `setups`.
    groups: Vec<usize>,
}

impl Class {
    async fn find(context: &RequestContext, typed: &str) -> WebResult<Self> {
        let matches = find_class(context, typed).await?;
        let (mut setups, mut groups, mut seen) = (Vec::new(), Vec::new(), BTreeMap::new());
        for state in &matches {
            if !seen.contains_key(&state.rules) {
                seen.insert(&state.rules, setups.len());
                setups.push(set_up(context, state).await?);
            }
            groups.push(seen[&state.rules]);
        }
        Ok(Self { path: context.site.class_page(&code::read(typed)), matches, setups, groups })
    }

    fn listed(&self) -> Vec<ClassMatch<'_>> {
        let listed = self.matches.iter().zip(&self.groups).filter_map(|(whole, group)| {
            let (table, (result, winner)) = (whole.table.as_ref()?, result_of(whole));
            Some(ClassMatch {
                table: table.number,
                game: table.game,
                group: *group,
                code: &whole.code,
                state: stage_of(whole),
                standings: &whole.standing.scores,
                result,
                winner,
                whole,
            })
        });
        let mut listed: Vec<_> = listed.collect();
        listed.arrange_by_key(|it| (it.table, it.game));
        listed
    }

    fn version(&self) -> u32 {
        class_version(&self.matches)
    }

    /// Nothing, unless the class is split.
    fn group_name(&self, group: &usize) -> &'static str {
        GROUPS.get(*group).filter(|_| self.setups.len() > 1).copied().unwrap_or_default()
    }
}

impl ClassMatch<'_> {
    fn in_words(&self) -> String {
        let state = self.whole;
        match state.standing.outcome {
            Some(Outcome::Won(side)) if state.resigned.is_some() => {
                format!("{} won, by resignation", side_name(side))
            }
            Some(Outcome::Won(side)) => format!("{} won", side_name(side)),
            Some(Outcome::Drawn) => "Drawn".to_owned(),
            Some(Outcome::CalledOff) => "Called off".to_owned(),
            None if state.is_waiting() => {
                let open = state.seats.iter().filter(|seat| seat.is_open()).count();
                format!("Waiting for {open} {}", if open == 1 { "player" } else { "players" })
            }
            None => "Playing".to_owned(),
        }
    }

    fn has_computer(&self) -> bool {
        self.whole.seats.contains(&Seat::Computer)
    }

    fn watch_link(&self, site: &Site) -> String {
        format!("{}?{WATCH}=yes", site.match_page(self.code))
    }
}

fn sheets(class: &Class, listed: &[ClassMatch<'_>], groups: &[Pooled]) -> [Sheet; 2] {
    let game = |it: &ClassMatch<'_>| {
        let words = [&groups[it.group].label, it.code, &it.in_words(), &it.standings.join("; ")];
        Cell::row(it.table, [Cell::count(it.game.into())].into_iter().chain(words.map(Cell::text)))
    };
    let headings = ["Table", "Game", "Rules", "Code", "State", "Score"];
    let games = Sheet::new("matches", "The matches", &headings, listed.iter().map(game));
    let results = groups.iter().flat_map(|group| {
        group.results.iter().map(|it| {
            let share = [
                it.share.map(|it| it.value),
                it.share.map(|it| it.low),
                it.share.map(|it| it.high),
            ];
            let chances =
                share.into_iter().chain([it.exact]).map(|it| Cell::or_blank(it.map(Cell::percent)));
            let counts =
                [Cell::text(&it.result), Cell::count(it.games), Cell::count(group.finished)];
            Cell::row(&group.label, counts.into_iter().chain(chances))
        })
    });
    let headings =
        ["Rules", "Result", "Games", "Finished", "Share", "95% low", "95% high", "Exact"];
    [games, Sheet::new("results", "The pooled results", &headings, results)]
        .map(|it| it.offered_at(&class.path))
}

/// A class's matches, and their pooled results beside the exact odds
#[utoipa::path(get, path = "/classes/{id}", responses((status = OK, body = ClassJson)))]
pub async fn show(context: RequestContext, code: Path<String>) -> WebResult {
    let class = Class::find(&context, &code).await?;
    let (listed, mut groups) = (class.listed(), Vec::new());
    for (group, setup) in class.setups.iter().enumerate() {
        let own: Vec<_> = listed.iter().filter(|it| it.group == group).map(|it| it.whole).collect();
        let other = class.setups.get(usize::from(group == 0));
        groups.push(Pooled::new(&context, (setup, other), &own).await?);
    }
    let (game, version) = (class.setups[0].entry.slug.as_str(), class.version());
    let reply =
        context.reply().json(|| ClassJson { game, version, matches: &listed, groups: &groups });
    let tables = listed.chunk_by(|a, b| a.table == b.table).filter_map(<[_]>::split_last).collect();
    reply
        .tables(&class.setups[0].file_stem("class"), &sheets(&class, &listed, &groups))
        .page(&ClassPage { site: &context.site, class: &class, tables, groups: &groups })
}

/// A card for each table, to print and cut out.
pub async fn cards(context: RequestContext, code: Path<String>) -> WebResult {
    let (class, site) = (Class::find(&context, &code).await?, &context.site);
    let listed = class.listed();
    let latest = listed.chunk_by(|a, b| a.table == b.table).filter_map(<[_]>::last);
    let cards = latest.map(|it| (it, Qr::new(&site.absolute(&site.match_page(it.code)))));
    page(&CardsPage { site, class: &class, cards: cards.collect() })
}
