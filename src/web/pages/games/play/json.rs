//! A played game as JSON.

use serde::Serialize;
use utoipa::ToSchema;

use crate::analysis::Odds;
use crate::rules::Basis;
use crate::rules::chance::Fall;
use crate::rules::mechanism::{Ending, Next};
use crate::rules::play::{AnyPlay, Sentence};
use crate::web::widgets::play::{Address, Chances};

/// Sides and players are numbered from 0.
#[derive(Serialize, ToSchema)]
pub struct PlayJson<'a> {
    seed: u64,
    moves: String,
    seats: String,
    /// The page of this game.
    link: String,
    /// The player who is to act.
    player: Option<u8>,
    /// What `do` may be given now. The fall of real lots, `f` and its number, may stand for `t`.
    open: Vec<MoveJson>,
    /// `won`, `drawn` or `called-off`, once the game is over.
    result: Option<&'static str>,
    winner: Option<u8>,
    standings: Vec<String>,
    odds: Option<Odds>,
    steps: Vec<StepJson<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = OpenMove)]
struct MoveJson {
    r#do: String,
    label: String,
    odds: Option<Odds>,
}

#[derive(Serialize, ToSchema)]
struct StepJson<'a> {
    r#move: String,
    side: u8,
    player: u8,
    fall: Option<Fall>,
    points: Option<u16>,
    sentences: Vec<SentenceJson<'a>>,
}

#[derive(Serialize, ToSchema)]
struct SentenceJson<'a> {
    text: String,
    /// The anchor of its rule or count line on the game's page.
    rule: Option<String>,
    #[serde(flatten)]
    basis: Option<&'a Basis>,
}

impl<'a> PlayJson<'a> {
    pub fn new(play: &'a dyn AnyPlay, address: &Address, chances: &Chances, link: String) -> Self {
        let sentence = |Sentence { text, ground, .. }: Sentence<'a>| SentenceJson {
            text,
            basis: ground.as_ref().map(|ground| ground.basis),
            rule: ground.map(|ground| ground.anchor),
        };
        let step = |number: usize| {
            let step = play.step(number);
            StepJson {
                r#move: play.move_name(number, step.made),
                side: step.side,
                player: step.player,
                fall: step.fall(),
                points: step.fall().map(|fall| play.game().count(fall).0.points),
                sentences: play.tell(number).into_iter().map(sentence).collect(),
            }
        };
        let open = play.open_moves().into_iter().enumerate().map(|(option, open)| MoveJson {
            r#do: open.name,
            label: open.label,
            odds: chances.options.get(option).copied(),
        });
        let (result, winner) = match play.next() {
            Next::Over(Ending::Won(side)) => (Some("won"), Some(side)),
            Next::Over(Ending::Drawn) => (Some("drawn"), None),
            Next::Over(Ending::CalledOff) => (Some("called-off"), None),
            Next::Throw { .. } | Next::Choose { .. } => (None, None),
        };
        let steps = play.step_count();
        let scores = play.view(steps, None).scores;
        let standings = scores.iter().map(|score| format!("{}: {}", score.name, score.words));
        Self {
            seed: address.seed,
            moves: play.written(steps),
            seats: address.seats.to_string(),
            link,
            player: play.player(),
            open: open.collect(),
            result,
            winner,
            standings: standings.collect(),
            odds: chances.now,
            steps: (0..steps).map(step).collect(),
        }
    }
}
