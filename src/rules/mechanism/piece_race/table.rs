//! The provisions of a race with several pieces, and its events.

use super::PieceRace;
use crate::rules::mechanism::{Definition, EventRow, Provision, Role, event};

pub const PARTNERS: Provision = Provision("partners");
pub const SEATS: Provision = Provision("seats");
pub const ROUTES: Provision = Provision("routes");
pub const FORKS: Provision = Provision("forks");
pub const PIECES: Provision = Provision("pieces");
pub const START: Provision = Provision("start");
pub const ENTRY: Provision = Provision("entry");
pub const ENTRY_ORDER: Provision = Provision("entry_order");
pub const MUST_ENTER: Provision = Provision("must_enter");
pub const MOVING: Provision = Provision("moving");
pub const FINISH: Provision = Provision("finish");
pub const WIN: Provision = Provision("win");
pub const SAFE: Provision = Provision("safe");
pub const ON_SAFE: Provision = Provision("on_safe");
pub const AGAIN_AT: Provision = Provision("again_at");
pub const SENDS: Provision = Provision("sends");
pub const TRAPS: Provision = Provision("traps");
pub const WAITS: Provision = Provision("waits");
pub const BLOCKS: Provision = Provision("blocks");
pub const CAPTURE: Provision = Provision("capture");
pub const CAPTURED: Provision = Provision("captured");
pub const CAPTURE_AGAIN: Provision = Provision("capture_again");
pub const STACKS: Provision = Provision("stacks");
pub const DIVIDE: Provision = Provision("divide");
pub const REDUCE: Provision = Provision("reduce");
pub const SPEND: Provision = Provision("spend");
pub const THROWS: Provision = Provision("throws");
pub const BONUS: Provision = Provision("bonus");
pub const THIRD_THROW: Provision = Provision("third_throw");
pub const STAND_INS: Provision = Provision("stand_ins");

/// An event's `amount` is the throw, and its `total` the number of pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RaceEvent {
    Entered,
    Moved,
    CameHome,
    Returned,
    Forked,
    Bounced,
    StoodIn,
    Sent,
    Sheltered,
    Joined,
    Divided,
    Reduced,
    SentBack,
    Taken,
    Seized,
    CarriedOff,
    LandedAgain,
    CapturedAgain,
    Again,
    Bonus,
    Cancelled,
    Nothing,
    NoMove,
    Declined,
    Passed,
    Won,
    Drawn,
}

impl From<RaceEvent> for u8 {
    fn from(kind: RaceEvent) -> u8 {
        kind as u8
    }
}

const fn by_player(row: EventRow) -> EventRow {
    EventRow { role: Role::ByPlayer, ..row }
}

#[rustfmt::skip]
const EVENTS: &[EventRow] = &[
    by_player(event!(RaceEvent::Entered, "A piece enters play",
        "{side} brings {piece} into play, to {to}.", [ENTRY, START, ROUTES])),
    by_player(event!(RaceEvent::Moved, "A piece moves",
        "{side} moves {piece} from {from} to {to} with the {amount}.", [ROUTES])),
    by_player(event!(RaceEvent::CameHome, "A piece comes home",
        "{side} brings {piece} home from {from} with the {amount}.", [FINISH, ROUTES])),
    by_player(event!(RaceEvent::Returned, "A piece leaves the board, to enter again",
        "{side} moves {piece} off the board from {from}, to enter again.", [ROUTES])),
    event!(RaceEvent::Forked, "A piece takes a fork", "It takes the other way.", [FORKS]),
    event!(RaceEvent::Bounced, "A piece bounces back from home",
        "The throw is too large, so it turns back.", [FINISH]),
    event!(RaceEvent::StoodIn, "A throw serves as another",
        "The {amount} serves as {total}.", [STAND_INS]),
    event!(RaceEvent::Sent, "A place sends a piece elsewhere", "That place sends it to {to}.", [SENDS]),
    event!(RaceEvent::Sheltered, "A piece stops on a safe place", "It is safe there.", [SAFE]),
    event!(RaceEvent::Joined, "Pieces come together", "That makes {piece} together.", [STACKS]),
    event!(RaceEvent::Divided, "A stack is divided", "That divides the stack.", [DIVIDE]),
    event!(RaceEvent::Reduced, "A stack is reduced to one piece",
        "The stack is reduced to one, and {side} loses {piece}.", [REDUCE]),
    event!(RaceEvent::SentBack, "A piece is sent back",
        "{other} has {piece} sent back to start again.", [CAPTURE]),
    event!(RaceEvent::Taken, "A piece is taken", "{side} takes {piece} from {other}.", [CAPTURE]),
    event!(RaceEvent::Seized, "A piece is seized",
        "{side} seizes {piece} of {other}’s, and turns for home.", [CAPTURED]),
    event!(RaceEvent::CarriedOff, "A captive is carried off",
        "{other} loses {piece}, carried off the board.", [CAPTURED]),
    by_player(event!(RaceEvent::LandedAgain, "A place earns another throw",
        "That place earns {side} another throw.", [AGAIN_AT])),
    by_player(event!(RaceEvent::CapturedAgain, "A capture earns another throw",
        "That earns {side} another throw.", [CAPTURE_AGAIN])),
    by_player(event!(RaceEvent::Again, "A count earns another throw", "That earns another throw.", [])),
    event!(RaceEvent::Bonus, "A count brings a further move", "It brings a further {amount} to move.", [BONUS]),
    event!(RaceEvent::Cancelled, "A third throw does not count",
        "It is the third in a row, and does not count.", [THIRD_THROW]),
    event!(RaceEvent::Nothing, "Nothing is counted", "", []),
    by_player(event!(RaceEvent::NoMove, "A throw cannot be moved",
        "{side} has no move with the {amount}.", [MOVING, ROUTES])),
    by_player(event!(RaceEvent::Declined, "A move is declined", "{side} does not move.", [REDUCE, MOVING])),
    EventRow { role: Role::EndsTurn, ..event!(RaceEvent::Passed, "The turn passes", "", []) },
    event!(RaceEvent::Won, "", "{side} wins.", [WIN]),
    event!(RaceEvent::Drawn, "", "No side has a piece left to move, so the game is a draw.", [WIN]),
];

impl PieceRace {
    pub(in crate::rules::mechanism) const DEFINITION: Definition = Definition {
        summary: "A race with several pieces",
        starter: include_str!("../../../../data/starters/piece-race.toml"),
        events: EVENTS,
        extra_throws: true,
        played_on_board: true,
        has_diagram: true,
        placeholders: &["piece", "from", "to"],
        check_outcomes: |outcomes, _| {
            (!outcomes.is_empty()).then_some(("mechanism", "a race needs [[lots]]"))
        },
        ..Definition::USUAL
    };
}
