//! What is found about a game without chance, in words, with the links that play it.

use std::sync::Arc;

use askama::Template;

use super::Setup;
use crate::analysis::{BestPlay, SelfPlay, percent};
use crate::reconstruction::finding::{Finding, stored};
use crate::rules::Game;
use crate::web::http::{RequestContext, WebResult};
use crate::words::capitalised;

/// How many findings that are not stored one request works out.
const MOST_WORKED_OUT: usize = 16;

#[derive(Debug, Template)]
#[template(path = "games/finding.html")]
pub struct Found {
    pub game: Arc<Game>,
    /// None past the most that one request works out.
    pub finding: Option<Finding>,
    pub play: String,
    pub odds: String,
    pub replay: Option<String>,
    /// Under a claim, which has one caveat for all its cases: the side that is said to win.
    pub claimed: Option<u8>,
}

impl Found {
    /// For some games of a setup's ruleset. Only those that are not stored go to the pool.
    pub async fn all(
        context: &RequestContext,
        setup: &Setup,
        games: Vec<Arc<Game>>,
    ) -> WebResult<Vec<Self>> {
        let mut findings: Vec<_> = games.iter().map(|game| stored::find(game).cloned()).collect();
        if findings.contains(&None) {
            let games = games.clone();
            let worked_out = context.calculate(move |cache| {
                let open = findings.iter_mut().zip(&games).filter(|(found, _)| found.is_none());
                for (found, game) in open.take(MOST_WORKED_OUT) {
                    *found = Some(Finding::quickly(cache, game));
                }
                findings
            });
            findings = worked_out.await?;
        }
        Ok(games.into_iter().zip(findings).map(|(game, it)| Self::new(setup, game, it)).collect())
    }

    /// For the setup's own game.
    pub async fn of(context: &RequestContext, setup: &Setup) -> WebResult<Self> {
        Ok(Self::all(context, setup, vec![setup.game().clone()]).await?.swap_remove(0))
    }

    pub fn new(setup: &Setup, game: Arc<Game>, finding: Option<Finding>) -> Self {
        let changed = || game.settings().changed(game.ruleset()).into_iter().collect();
        let link = |page| setup.naming().followed_by(changed()).link(&setup.path(page));
        let moves = finding.as_ref().and_then(|finding| finding.moves.as_ref());
        let replay = moves.map(|moves| setup.replay_link(changed(), moves, Some(0)));
        Self { play: link("play"), odds: link("odds"), replay, game, finding, claimed: None }
    }

    pub fn result(&self) -> BestPlay {
        self.finding.as_ref().map_or(BestPlay::OutOfReach, |finding| finding.verdict.result)
    }

    /// "A win for the second player in 4 turns".
    pub fn headline(&self) -> String {
        let words = self.finding.as_ref().map(|finding| finding.verdict.in_words(&self.game));
        capitalised(words.as_deref().unwrap_or("not worked out"))
    }

    pub fn is_estimate(&self) -> bool {
        self.finding.as_ref().is_some_and(|finding| finding.estimate.is_some())
    }

    /// A game without choices has no best play to speak of, and only one score.
    fn grounds(&self, finding: &Finding) -> String {
        let only_game = finding.moves.as_ref().filter(|_| !self.game.has_choices());
        let score = only_game.and_then(|moves| {
            let mut play = self.game.start(0)?;
            play.replay(moves).ok()?;
            let scores = play.view(play.step_count(), None).scores;
            let told = |side: u8| {
                Some(format!("{} has {}", self.player(side), scores.get(usize::from(side))?.words))
            };
            Some(format!(
                "Nobody has a choice, so it is always the same game. At its end {}, and {}.",
                told(0)?,
                told(1)?
            ))
        });
        score.unwrap_or_else(|| finding.verdict.grounds())
    }

    fn scored_side(&self) -> u8 {
        self.claimed.unwrap_or(0)
    }

    /// "the geese won 3, the fox won 1, and 6 were drawn".
    fn tally(&self, estimate: &SelfPlay) -> String {
        let ([first, second], draws) = (estimate.wins, estimate.draws);
        let verb = if draws == 1 { "was" } else { "were" };
        let [one, other] = [0, 1].map(|side| self.player(side));
        format!("{one} won {first}, {other} won {second}, and {draws} {verb} drawn")
    }

    pub fn player(&self, side: u8) -> String {
        let seat = if side == 0 { "first player" } else { "second player" };
        format!("the {}", self.game.party(side).unwrap_or(seat))
    }

    /// The scored side's share of the points, and the ends of its interval.
    fn score(&self, estimate: &SelfPlay) -> [String; 3] {
        let score = estimate.first_score;
        let shares = match self.scored_side() {
            0 => [score.value, score.low, score.high],
            _ => [score.value, score.high, score.low].map(|share| 1.0 - share),
        };
        shares.map(|share| percent(share, 0))
    }
}
