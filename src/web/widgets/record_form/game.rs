//! The form for a game's entry.

use super::Control::{Fixed, Lines, Pick, Text};
use super::{
    Editable, FieldFault, FormField, Group, GroupRows, NOTES, community, field, line, sign,
};
use crate::catalogue::near_match::near_games;
use crate::catalogue::{Game, Index, Kind};

const NAME: &[FormField] = &[
    line("spelling", "Name").required(),
    line("people", "Whose name it is"),
    line("gloss", "Meaning, or source of the spelling"),
];

const ABOUT: &[FormField] = &[
    line("english", "English name"),
    field("summary", "Summary", Text).hint("One sentence, for lists."),
    field("description", "Description", Text)
        .hint("In your own words. Leave a blank line between paragraphs."),
    field("peoples", "Peoples", Lines).hint("One to a line, by their own names."),
    field("classes", "Class", Lines).hint("One to a line, such as Race or Dice."),
    field("regions", "Regions", Lines).hint("One to a line, such as Eastern Asia."),
    field("periods", "Periods", Lines).hint("One to a line, such as Medieval."),
];

const RELATED: &[FormField] = &[field("", "Game", Pick(Kind::Game))];
const RULESET: &[FormField] = &[field("", "Ruleset", Fixed)];

impl Editable for Game {
    const FORM: &'static [Group] = &[
        Group::list("names", "Names", GroupRows::Many("name"), NAME)
            .hint("The first heads the page: let it be the people’s own."),
        Group::one("", "About the game", ABOUT),
        Group::list("related", "Related games", GroupRows::Many("related game"), RELATED)
            .hint("Start typing a name, and pick it from the list."),
        Group::list("rulesets", "Rulesets", GroupRows::Held("ruleset"), RULESET)
            .hint("The first is played by default. Removing one breaks the links to its games."),
        NOTES,
        community::ACCOUNTS,
        community::NOTICES,
        community::GAME_ACCESS,
    ];

    fn heading(&self, _: &Index) -> String {
        self.title().to_owned()
    }

    fn near<'a>(&self, held: &'a [Self]) -> Vec<&'a Self> {
        let others = || held.iter().filter(|game| game.slug != self.slug);
        self.own_names().into_iter().flat_map(|name| near_games(name, others())).collect()
    }

    fn identify(&mut self, generate_id: impl FnOnce(&str) -> String) {
        self.slug = generate_id(self.title());
    }

    fn finish(&mut self, before: &Self, curator: &str) -> Result<(), FieldFault> {
        sign(&mut self.notes, &before.notes, curator);
        self.related.retain(|slug| *slug != before.slug);
        match self.spellings().next() {
            Some(_) => Ok(()),
            None => Err(FieldFault("names.0.spelling", "Give the game a name.".into())),
        }
    }
}
