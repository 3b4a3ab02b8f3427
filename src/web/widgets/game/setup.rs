//! The game, ruleset and settings that an address names.

use std::sync::Arc;

use super::provenance::{PageLink, Provenance};
use super::{Kept, pins};
use crate::analysis::{AnalysisError, BestPlay, Limits, Mixes, Policy, Solution, Solved};
use crate::catalogue::search::slug;
use crate::catalogue::{self, Revised};
use crate::draft::publish::DRAFT;
use crate::draft::unpack;
use crate::formats::citation::Work;
use crate::reconstruction::finding::stored;
use crate::reconstruction::{
    NoRuleset, Reconstruction, SolutionFile, SolveResult, Stamped, find_ruleset,
};
use crate::rules::mechanism::MOST_SIDES;
use crate::rules::play::AnyPlay;
use crate::rules::{Citation, Game, RESERVED_NAMES, Ruleset};
use crate::web::http::mangled::is_tracking;
use crate::web::http::{FIGURE, Parameters, Queue, RequestContext, Site, WebError, WebResult};
use crate::web::widgets::cite::{Cite, Cited};
use crate::words::capitalised;

/// The parameters that name a ruleset, or carry one.
const NAMING: [&str; 3] = ["ruleset", "revision", DRAFT];

type GameEntry = Revised<catalogue::Game>;

/// A game's entry with one of its reconstructions.
#[derive(Debug)]
pub struct Setup {
    pub site: Site,
    pub entry: GameEntry,
    pub reconstruction: Reconstruction,
    /// The ruleset as its author wrote it.
    pub text: String,
    /// When the ruleset's revision was made.
    revised_at: String,
    /// What links between the game's pages carry: all that the address chose.
    pub chosen: Parameters,
    /// The game in play that its reader came from.
    pub kept: Kept,
    /// Empty in one of [`Setup::defaults`], whose rules no page shows.
    pub provenance: Provenance,
}

/// Whether a parameter is a setting, and not one of a page's own.
fn is_setting(name: &str) -> bool {
    let own = RESERVED_NAMES.contains(&name)
        || ["board.pick", "computer.hint", "computer.level", "computer.levels"].contains(&name)
        || ["b.", "kept.", "lot.", "match.", "round.", "set.", "was.", "with."]
            .iter()
            .any(|it| name.starts_with(it));
    !(own || pins::is_pin(name) || name == FIGURE) || name == "up"
}

/// Some settings, less those parameters that another site has added to the link.
fn meant_for(ruleset: &Ruleset, given: &Parameters) -> Parameters {
    let has = |name: &str| ruleset.settings.iter().any(|setting| setting.name == name);
    given.keeping(|name, _| has(name) || !is_tracking(name))
}

impl Setup {
    /// For a page that plays or calculates.
    pub async fn load(context: &RequestContext, id: &str) -> WebResult<Self> {
        let setup =
            Self::of(context, context.find_for_play(id).await?, &context.parameters).await?;
        setup.reconstruction.prose_refusal().map_or(Ok(setup), |why| Err(WebError::NotFound(why)))
    }

    /// The default reconstruction of each of some games, unless that is prose alone.
    pub async fn defaults(
        context: &RequestContext,
        entries: impl IntoIterator<Item = GameEntry>,
        most: usize,
    ) -> WebResult<Vec<Self>> {
        let mut setups = Vec::new();
        for entry in entries.into_iter().filter(|entry| entry.offers_rules()) {
            if setups.len() == most {
                break;
            }
            let setup = Self::bare(context, entry, &Parameters::default()).await?;
            setups.extend((!setup.is_prose()).then_some(setup));
        }
        Ok(setups)
    }

    /// The default reconstruction of the first of some games that has one.
    pub async fn first(
        context: &RequestContext,
        entries: impl IntoIterator<Item = &GameEntry>,
    ) -> WebResult<Option<Self>> {
        let offering = entries.into_iter().filter(|entry| entry.offers_rules());
        Ok(Self::defaults(context, offering.cloned(), 1).await?.pop())
    }

    pub fn is_prose(&self) -> bool {
        self.game().ruleset().is_prose()
    }

    /// Whether it can be played as a match. The server keeps no draft, so a draft cannot.
    pub fn offers_matches(&self) -> bool {
        self.site.has_matches && self.game().is_playable() && !self.reconstruction.is_draft()
    }

    /// Whether the game has lots or outcomes.
    pub fn has_throws(&self) -> bool {
        self.game().ruleset().definition().throws
    }

    /// Whether the game has throws or secrets, and is not one of pure strategy.
    pub fn has_chance(&self) -> bool {
        crate::analysis::has_chance(self.game())
    }

    pub async fn of(
        context: &RequestContext,
        entry: GameEntry,
        parameters: &Parameters,
    ) -> WebResult<Self> {
        let setup = Self::bare(context, entry, parameters).await?;
        Ok(Self {
            provenance: Provenance::of(&context.store, &setup.reconstruction).await?,
            ..setup
        })
    }

    /// Without its provenance.
    pub async fn bare(
        context: &RequestContext,
        entry: GameEntry,
        parameters: &Parameters,
    ) -> WebResult<Self> {
        let entry = pins::named_as_cited(context, parameters, entry).await?;
        let given = parameters.keeping(|name, _| is_setting(name));
        let (game, name, revision, revised_at, text) = if let Some(packed) = parameters.get(DRAFT) {
            let text = unpack(packed)?;
            let game = compile_draft(context, &text, given).await?;
            (game, DRAFT.to_owned(), None, context.store.now().await?, text)
        } else {
            let revision = parameters.number("revision", 1..=u32::MAX)?;
            let found =
                find_ruleset(&context.store, &entry, parameters.get("ruleset"), revision).await;
            match &found {
                Ok(file) => {
                    pins::check_rules(context, parameters, &file.name, Some(&file.text)).await?
                }
                Err(NoRuleset::Revision(name, _)) => {
                    pins::check_rules(context, parameters, name, None).await?;
                }
                Err(_) => {}
            }
            let Revised { record, revision, revised_at } = found?;
            let ruleset = context.state.cache.ruleset(&record.text).map_err(WebError::internal)?;
            let game = context.state.cache.game(&ruleset, meant_for(&ruleset, &given).pairs())?;
            (game, record.name, Some(revision), revised_at, record.text)
        };
        let named = parameters.keeping(|name, _| NAMING.contains(&name));
        let changed = game.settings().changed(game.ruleset());
        let slug = Some(entry.slug.clone());
        Ok(Self {
            site: context.site.clone(),
            chosen: named.followed_by(changed.into_iter().collect()),
            reconstruction: Reconstruction { slug, ruleset: name, revision, game },
            kept: Kept::read(parameters),
            provenance: Provenance::default(),
            revised_at,
            text,
            entry,
        })
    }

    /// The parameters that say which rules these are, without the settings.
    pub fn naming(&self) -> Parameters {
        self.chosen.keeping(|name, _| NAMING.contains(&name))
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.reconstruction.game
    }

    /// The path of one of the game's pages, or with "" of the game itself.
    pub fn path(&self, page: &str) -> String {
        self.site.game_page(&self.entry.slug, page)
    }

    /// The link to another of the game's pages under the same settings.
    pub fn link(&self, page: &str) -> String {
        self.chosen.link(&self.path(page))
    }

    /// The same, keeping a game in play.
    pub fn link_keeping(&self, page: &str, kept: &Kept) -> String {
        let parameters = if page == "play" {
            kept.resumed(self.naming(), &self.chosen)
        } else {
            kept.carried_by(self.chosen.clone())
        };
        parameters.link(&self.path(page))
    }

    /// The link to one of the game's pages with one setting changed.
    pub fn link_with(&self, page: &str, setting: &str, value: &str) -> String {
        self.chosen.with(setting, value).link(&self.path(page))
    }

    /// The link to one of the game's files, which will always give the same file.
    pub fn pinned_link(&self, page: &str) -> String {
        self.pinned().link(&self.path(page))
    }

    /// The parameters that will always mean this reconstruction.
    pub fn pinned(&self) -> Parameters {
        let Reconstruction { ruleset, revision, .. } = &self.reconstruction;
        let Some(revision) = revision else { return self.chosen.clone() };
        let named = Parameters::default().and("ruleset", ruleset).and("revision", revision);
        let settings = self.chosen.without(&["ruleset", "revision"]);
        named.followed_by(settings).followed_by(pins::written(&self.entry, *revision, &self.text))
    }

    /// The link to a game of these moves, under these rules and other settings. It opens after so
    /// many steps, or at the end.
    pub fn replay_link(&self, settings: Parameters, moves: &str, at: Option<usize>) -> String {
        let pins = self.pinned().keeping(|name, _| NAMING.contains(&name) || pins::is_pin(name));
        let played = pins.followed_by(settings).and("seats", "p".repeat(MOST_SIDES));
        let at = at.map(|steps| ("at", steps.to_string())).into_iter().collect();
        played.and("seed", 1).and("moves", moves).followed_by(at).link(&self.path("play"))
    }

    /// Where a player's choice is drawn for them, the game's other rulesets, in which it may not be:
    /// each in words, and its name.
    pub fn rules_with_a_choice(&self) -> Vec<(String, &str)> {
        let is_drawn = self.game().ruleset().definition().fixed_outcomes.is_some();
        let names = self.entry.rulesets.iter().map(String::as_str);
        let others = names.filter(|name| is_drawn && *name != self.reconstruction.ruleset);
        let words = |name: &str| {
            capitalised(name.trim_start_matches(&self.entry.slug).replace('-', " ").trim())
        };
        others.map(|name| (words(name), name)).filter(|(words, _)| !words.is_empty()).collect()
    }

    /// Where a rule's page reference leads.
    pub fn page_link(&self, citation: &Citation) -> PageLink {
        self.provenance.link(&self.site, citation)
    }

    /// A result as a work to cite. `particulars` are what it depends on besides the reconstruction.
    pub fn work(&self, what: &str, link: &str, particulars: &[String]) -> Work {
        let version = [&[self.reconstruction.version()], particulars].concat().join("; ");
        let (mut title, mut link) = (format!("{}: {what}", self.entry.title()), link.to_owned());
        if self.reconstruction.is_draft() {
            title += ", under a visitor’s own draft rules";
            // The whole address would fill a page of references.
            link = self.path("workbench");
        }
        let work = Work::web(&title, &self.site.absolute(&link), Some(&version), &self.revised_at)
            .crediting(self.provenance.credit.clone())
            .published_by(&self.site.identity);
        // A key made from the whole title would be too long to type.
        let digest =
            version.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        let last_word = what.rsplit(' ').next().unwrap_or_default();
        Work { key: format!("ludarium-{}-{last_word}-{digest:x}", slug(&self.entry.slug)), ..work }
    }

    /// The citation of the rules themselves, under these settings.
    pub fn cite_rules(&self) -> Cited {
        let block = self.cite("its rules", &format!("{}#rules", self.pinned_link("")), &[]);
        Cited::rules(&self.site, &self.entry, &self.pinned(), block)
    }

    pub fn cite(&self, what: &str, link: &str, particulars: &[String]) -> Cite {
        let advice = "The archive does not hold this draft. Download it, and deposit the file with your work.";
        let mut cite =
            Cite::new("Cite this", self.work(what, link, particulars)).with_terms(&self.site);
        let pinned = "The address pins the rules, the settings and the game’s names. \
                      Evidence, sources and maps are shown as they are now.";
        cite.advice = Some(if self.reconstruction.is_draft() { advice } else { pinned });
        cite
    }

    /// A result with what it was worked out from, for a page's JSON.
    pub fn stamp<T>(&self, result: T) -> Stamped<'_, T> {
        self.reconstruction.stamp(result)
    }

    /// The start of the names of files that its pages offer.
    pub fn file_stem(&self, page: &str) -> String {
        let draft = if self.reconstruction.is_draft() { "-draft" } else { "" };
        format!("{}{draft}-{page}", self.entry.slug)
    }

    /// The game's solution, or why it has none. It may be a saved one, which has no lengths.
    pub async fn solve(&self, context: &RequestContext, policy: Policy) -> WebResult<SolveResult> {
        match self.saved(context, policy).await? {
            Some(saved) => Ok(Ok(saved)),
            None => self.solve_in(Queue::Solutions, context, policy).await,
        }
    }

    /// The solution that `ludarium solve --save` has kept for the game, if there is a sound one.
    pub async fn saved(
        &self,
        context: &RequestContext,
        policy: Policy,
    ) -> WebResult<Option<Arc<Solution>>> {
        let game = self.game().clone();
        let file = SolutionFile::of(&context.state.store.path(), &game);
        let file = file.filter(|_| policy == Policy::Best);
        let Some((stamp, file)) = file.and_then(|file| Some((file.stamp()?, file))) else {
            return Ok(None);
        };
        match context.state.cache.known_saved(&stamp) {
            Some(saved) => Ok(saved),
            None => {
                context.calculate_in(Queue::Solutions, move |cache| cache.saved(&file, &game)).await
            }
        }
    }

    /// The game's solution with its lengths, and so never a saved one.
    pub async fn solve_in(
        &self,
        queue: Queue,
        context: &RequestContext,
        policy: Policy,
    ) -> WebResult<SolveResult> {
        let game = self.game().clone();
        let verdict = stored::find(&game).filter(|_| policy == Policy::Best).map(|it| it.verdict);
        if verdict.is_some_and(|verdict| verdict.result == BestPlay::OutOfReach) {
            return Ok(Err(AnalysisError::TooLarge(Limits::REQUEST.positions)));
        }
        match context.state.cache.known_solution(&game, policy) {
            Some(solved) => Ok(solved),
            None => {
                let solved =
                    context.calculate_in(queue, move |cache| cache.solution(&game, policy));
                let asked = format!("{queue:?} {policy:?}");
                context.state.shared.after_others(self.game(), asked, solved).await
            }
        }
    }

    /// The full odds from the start, or after the moves of a played game.
    pub async fn report(
        &self,
        context: &RequestContext,
        policy: Policy,
        play: Option<&dyn AnyPlay>,
    ) -> WebResult<Result<(Solved, Option<Mixes>), AnalysisError>> {
        let game = self.game().clone();
        let play = play.filter(|play| play.step_count() > 0);
        let from = play.map(|play| (play.seed(), play.written(play.step_count())));
        let state = play.map(|play| play.state(play.step_count()));
        let asked = format!("odds {policy:?} {from:?}");
        let report = context.calculate_once(self.game(), asked, move |cache| {
            let mut limits = Limits::REQUEST;
            let (solution, state) = match state {
                Some(state) => {
                    let solved =
                        Solution::from_states(&game, Some(&[&*state]), policy, &mut limits);
                    (Arc::new(solved?), state)
                }
                None => {
                    let start = game.start(0).ok_or(AnalysisError::NoMechanism)?;
                    (cache.solution(&game, policy)?, start.state(start.step_count()))
                }
            };
            Ok((solution.report(&mut limits), Mixes::new(&game, &solution, &*state)))
        });
        Ok(Arc::unwrap_or_clone(report.await?))
    }
}

/// Unlike the archive's own rulesets, a visitor's draft may be slow to check.
async fn compile_draft(
    context: &RequestContext,
    text: &str,
    given: Parameters,
) -> WebResult<Arc<Game>> {
    // Each move is a request, and should not wait behind a simulation for what is already known.
    if let Some(game) = context.state.cache.known_game(text, given.pairs()) {
        return Ok(game);
    }
    let text = text.to_owned();
    let compiled = context.calculate_in(Queue::Solutions, move |cache| {
        let ruleset = cache.ruleset(&text).map_err(|mut faults| {
            faults.0.truncate(1);
            WebError::Unworkable(format!(
                "This draft has faults, which the game’s workbench lists. The first is at {faults}."
            ))
        })?;
        Ok(cache.game(&ruleset, meant_for(&ruleset, &given).pairs())?)
    });
    compiled.await?
}
