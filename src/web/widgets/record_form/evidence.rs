//! The form for an evidence record.

use serde_json::Value;

use super::Control::{Check, Choice, Fixed, Lines, Number, Pick, Text};
use super::{
    Editable, FieldFault, FormField, Group, GroupRows, NOTE_BY, NOTE_TEXT, NOTES, codec, community,
    field, imported, line, sign,
};
use crate::catalogue::{Evidence, Facet, Index, Kind, Location, Reference};
use crate::web::http::Parameters;

const GAME: &[FormField] = &[field("", "Game", Pick(Kind::Game))];

const REFERENCE: &[FormField] =
    &[field("source", "Source", Pick(Kind::Source)).required(), line("pages", "Pages")];

const ACCOUNT: &[FormField] = &[
    line("type", "Type").hint("Such as Ethnography, Artifact or Oral history."),
    line("recorded_by", "Recorded by").hint("Who wrote the account down."),
    field("peoples", "Peoples", Lines).hint("One to a line, by their own names."),
    field("rules", "Rules", Text).hint("Your summary of the rules that it gives."),
    field("content", "Content", Text).hint("The source’s own words."),
    line("credit", "Credit").hint("Who is to be credited for this record."),
];

const DATE: &[FormField] = &[
    line("as_recorded", "Date as recorded")
        .hint("Such as 1907, c. 1850, 1904–07 or 3rd century BC."),
    line("edtf", "What it means")
        .hint("Only if the words are not a plain date. “Unknown” will do."),
    field("inferred", "The source does not state the date: it is worked out", Check),
];

const PRECISIONS: &[(&str, &str)] = &[
    ("", "A point, if it has coordinates"),
    ("point", "The place itself"),
    ("region", "Somewhere in a region"),
];

const LOCATION: &[FormField] = &[
    line("as_recorded", "Place as recorded").hint("In the source’s words."),
    line("place", "Its name today").hint("If that is different."),
    line("point", "Coordinates").hint("Such as 35.97, -106.09 or 35°58′N 106°05′W."),
    field("precision", "Precision", Choice(PRECISIONS)).hint("What the coordinates mark."),
    field("inferred", "The source does not state the place: it is worked out", Check),
    field("superseded", "Another location corrects this one, so do not map it", Check),
];

const CONFIDENCE: &[FormField] = &[
    field("confidence", "Confidence", Number(0, 100)).hint("From 0 to 100."),
    line("confidence_by", "Assessed by").hint("A new figure is yours, unless you say."),
    field("confidence_reason", "Reason for the confidence", Text),
    field("uncertainty", "Uncertainty", Lines).hint("What is in doubt, one thing to a line."),
];

const PLAYERS: &[FormField] = &[
    field("ages", "Ages", Lines),
    field("genders", "Genders", Lines),
    field("status", "Social status", Lines),
    field("spaces", "Spaces", Lines),
];

const REPRODUCTION: &[FormField] = &[
    field("caption", "Caption", Text).required(),
    line("credit", "Credit"),
    line("rights", "Rights"),
];

const TOPICS: &[(&str, &str)] = &[
    ("", "The whole record"),
    ("location", "The location"),
    ("date", "The date"),
    ("rules", "The rules"),
    ("confidence", "The confidence"),
    ("source", "The source"),
];

const NOTE: &[FormField] =
    &[NOTE_TEXT, field("about", "About", Choice(TOPICS)).hint("Where it is shown."), NOTE_BY];

const PROBLEM: &[FormField] = &[
    field("column", "Column", Fixed),
    field("value", "Value", Fixed),
    field("cause", "Cause", Fixed),
];

impl Editable for Evidence {
    const FORM: &'static [Group] = &[
        Group::list("problems", "Problems", GroupRows::Held("problem"), PROBLEM).hint(
            "An import could not understand these. Mend the field below, or remove the problem.",
        ),
        Group::list("games", "Games", GroupRows::Many("game"), GAME)
            .hint("Start typing a name, and pick it from the list."),
        Group::list("sources", "Sources", GroupRows::Many("source"), REFERENCE)
            .hint("Start typing the author’s family name, and pick the work from the list."),
        Group::one("", "The account", ACCOUNT),
        Group::one("date", "Date", DATE)
            .hint("When the game was seen, and not when the source was published.")
            .codec(codec::DATE),
        Group::list("locations", "Locations", GroupRows::Many("location"), LOCATION)
            .codec(codec::LOCATION),
        Group::one("", "How far to trust it", CONFIDENCE),
        Group::one("players", "Who played", PLAYERS).hint("One to a line."),
        Group::list(
            "reproductions",
            "Reproductions",
            GroupRows::Held("reproduction"),
            REPRODUCTION,
        ),
        imported::GROUP,
        Group { fields: NOTE, ..NOTES },
        community::ACCOUNTS,
        community::NOTICES,
        community::COARSENED,
        community::EVIDENCE_ACCESS,
    ];

    fn heading(&self, index: &Index) -> String {
        match self.games.first() {
            Some(slug) => format!("Evidence for {} ({})", index.label(Facet::Game, slug), self.id),
            None => self.id.clone(),
        }
    }

    fn begin(parameters: &Parameters) -> Self {
        let given = |kind: Kind| parameters.get(kind.name()).map(str::to_owned).into_iter();
        Self {
            games: given(Kind::Game).collect(),
            sources: given(Kind::Source).map(|source| Reference { source, pages: None }).collect(),
            ..Self::default()
        }
    }

    fn to_form(&self) -> serde_json::Result<Value> {
        imported::to_form(self)
    }

    fn from_form(form: Value) -> serde_json::Result<Self> {
        imported::from_form(form)
    }

    fn identify(&mut self, generate_id: impl FnOnce(&str) -> String) {
        let game = self.games.first().and_then(|slug| slug.split("--").next());
        self.id = generate_id(game.unwrap_or_default());
    }

    fn finish(&mut self, before: &Self, curator: &str) -> Result<(), FieldFault> {
        // An import can leave a record without a game, and its other faults can still be mended.
        if self.games.is_empty() && (self.id.is_empty() || !before.games.is_empty()) {
            return Err(FieldFault("games.0", "Say which game this is evidence for.".into()));
        }
        sign(&mut self.notes, &before.notes, curator);
        // Whoever assessed the former figure did not assess this one.
        if self.confidence != before.confidence && self.confidence_by == before.confidence_by {
            self.confidence_by = self.confidence.map(|_| curator.to_owned());
        }
        let problems = std::mem::take(&mut self.problems).into_iter();
        self.problems =
            problems.filter(|it| !mended(&it.column, &it.value, before, self)).collect();
        Ok(())
    }
}

/// Whether an edit has replaced the value that an import could not understand.
fn mended(column: &str, value: &str, before: &Evidence, after: &Evidence) -> bool {
    let unread = |at: &Location| at.point().is_none() && at.as_recorded.contains(value);
    match column {
        "game" => after.games != before.games,
        "date" | "edtf" => {
            (&after.date.as_recorded, &after.date.edtf)
                != (&before.date.as_recorded, &before.date.edtf)
        }
        "confidence" => after.confidence != before.confidence,
        "location" | "latitude" | "longitude" => {
            after.locations != before.locations && !after.current_locations().any(unread)
        }
        heading => {
            let value = |of: &Evidence| of.private.get(heading).or(of.extra.get(heading)).cloned();
            value(before) != value(after)
        }
    }
}
