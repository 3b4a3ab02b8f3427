//! The form of a mechanism's table: what a ruleset may say to it, and what it reports.

use heck::ToKebabCase;

use crate::rules::EventKind;
use crate::rules::chance::{Effect, Line, Outcome};

/// What is known of a mechanism before any ruleset is compiled for it.
#[derive(Debug)]
pub struct Definition {
    /// What the workbench calls it.
    pub summary: &'static str,
    /// The board, and any outcomes, that the workbench starts a draft with.
    pub starter: &'static str,
    /// Every event that it reports.
    pub events: &'static [EventRow],
    /// What its counts may do, beyond giving points.
    pub effects: &'static [Effect],
    /// Whether it has lots or outcomes at all.
    pub throws: bool,
    /// Whether it is played in rounds, each a choice that the other side is not told of, and then
    /// that side's choices until the secret is out. Events alone tell of a choice, and a link leaves
    /// out an unfinished round.
    pub has_secrets: bool,
    /// Whether a count may earn another throw.
    pub extra_throws: bool,
    /// Whether a count may be below zero, or end in a half.
    pub signed_counts: bool,
    /// Whether both sides contest each throw, so that only its outcome says which of them acted.
    pub contested: bool,
    /// What every line is said to count, if the outcomes are the mechanism's own fixed cases. Their
    /// points are then not shown, and their weights cannot be changed.
    pub fixed_outcomes: Option<&'static str>,
    /// Whether its board is printed bare, to be played on.
    pub played_on_board: bool,
    /// Whether its pieces move between named places. A forced move is then made at once, and a link
    /// leaves it out; a throw is keyed by its own number; and events alone tell of a move.
    pub has_diagram: bool,
    /// The provisions that serve only to follow it on a screen. A kit leaves out their rules.
    pub for_screen: &'static [Provision],
    /// What its sentences may have in braces, besides what any mechanism's may.
    pub placeholders: &'static [&'static str],
    /// Without chance, how a solve treats play that would not end, as a sentence.
    pub endless_play: &'static str,
    /// The player whom a lone person plays.
    pub usual_seat: u8,
    pub check_outcomes: fn(&[Outcome], &[Line]) -> Option<Complaint>,
}

/// The key of the file that is at fault, and what is wrong.
type Complaint = (&'static str, &'static str);

impl Definition {
    /// What a table leaves unsaid.
    pub const USUAL: Self = Self {
        summary: "",
        starter: include_str!("../../../data/starters/plain.toml"),
        events: &[],
        effects: &[],
        throws: true,
        has_secrets: false,
        extra_throws: false,
        signed_counts: false,
        contested: false,
        fixed_outcomes: None,
        played_on_board: false,
        has_diagram: false,
        for_screen: &[],
        placeholders: &[],
        endless_play: "Endless play counts as a draw, and no limit on quiet turns applies.",
        usual_seat: 0,
        check_outcomes: |_, _| None,
    };

    /// Whether it has neither throws nor secrets.
    pub const fn lacks_chance(&self) -> bool {
        !self.throws && !self.has_secrets
    }

    pub const fn keeps_secrets(&self) -> bool {
        self.has_secrets
    }

    pub fn takes(&self, effect: Effect) -> bool {
        effect == Effect::None || self.effects.contains(&effect)
    }

    pub fn event(&self, number: u8) -> &'static EventRow {
        let row = self.events.iter().find(|row| row.number == number);
        row.expect("a mechanism's table has every event that it reports")
    }
}

/// A name in a rule's `sets`. Each is one constant, which the mechanism reads and its events cite,
/// so the two cannot be spelt differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Provision(pub &'static str);

/// How one kind of event is told, and which rule it is put down to.
#[derive(Debug, Clone, Copy)]
pub struct EventRow {
    pub number: u8,
    pub variant: &'static str,
    /// What a table of frequencies calls it. Empty to leave it out.
    pub label: &'static str,
    /// The sentence, unless a rule has its own. Empty to leave it untold.
    pub sentence: &'static str,
    /// The likeliest first. With none, it is put down to the count line.
    pub provisions: &'static [Provision],
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Its `{side}` is the player who acted, and not the whole side.
    ByPlayer,
    /// The side's next turn goes to the next of its partners.
    EndsTurn,
}

/// A row for a variant of a mechanism's enum of events: its label, sentence and provisions.
macro_rules! event {
    ($kind:ident::$variant:ident, $label:literal, $sentence:literal, $provisions:expr) => {
        $crate::rules::mechanism::EventRow {
            number: $kind::$variant as u8,
            variant: stringify!($variant),
            label: $label,
            sentence: $sentence,
            provisions: &$provisions,
            role: $crate::rules::mechanism::Role::Plain,
        }
    };
}
pub(super) use event;

impl EventRow {
    pub const OUTRIGHT: Self = event! { EventKind::Outright, "The game is counted outright",
    "That counts the game for {side}.", [] };
    pub const NOTHING: Self = event!(EventKind::Nothing, "Nothing is counted", "", []);
    pub const AGAIN: Self = Self {
        role: Role::ByPlayer,
        ..event!(EventKind::Again, "A count earns another throw", "{side} throws again.", [])
    };
    pub const PASSED: Self =
        Self { role: Role::EndsTurn, ..event!(EventKind::Passed, "The turn passes", "", []) };
    pub const WON: Self = event!(EventKind::Won, "", "{side} wins.", []);
    pub const DRAWN: Self = event!(EventKind::Drawn, "", "The game is a draw.", []);
    pub const CALLED_OFF: Self = event!(EventKind::CalledOff, "", "The game is called off.", []);

    pub const fn citing(self, provisions: &'static [Provision]) -> Self {
        Self { provisions, ..self }
    }

    /// Its name in a rule's `tell`, and in JSON.
    pub fn name(&self) -> String {
        self.variant.to_kebab_case()
    }
}
