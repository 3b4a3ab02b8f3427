//! The list of where the public can still read a restricted name or a coarsened place.

use serde_json::json;

use super::{GAME_FORM, import};
use crate::archive::Server;
use crate::curator::Curator;

fn listed(keeper: &Curator, form: &str) -> Vec<String> {
    keeper.get(form).page().texts("#telltales li")
}

#[test]
fn restricting_a_game_lists_the_public_records_that_name_it_until_they_do_not() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let ruleset = "title = 'As ZQX-GÁME'\n\
                   lots = [{ name = 'dice', sides = [{ name = 'a' }, { name = 'b' }] }]";
    let records = json!({
        "rulesets": [{ "name": "alike", "text": ruleset }],
        "sources": [{ "slug": "notes", "title": "Notes", "description": "On zqxgame." }],
        "games": [
            { "slug": "shut", "names": [{ "spelling": "Zqxgame" }], "english": "Dice" },
            { "slug": "open", "english": "Open", "related": ["shut"], "rulesets": ["alike"] },
            { "slug": "other", "english": "Other", "summary": "The zqxgameboard is different." },
        ],
        "evidence": [
            { "id": "own", "games": ["shut"], "rules": "Zqxgame" },
            { "id": "told", "games": ["open"], "rules": "Like Zqxgame." },
        ],
    });
    import(&server.archive, records);
    let form = "/curate/games/shut";
    assert_eq!(keeper.change(form, &[("restricted", "on")]), form);
    let others = ["The ruleset alike Text", "The source Notes Description"];
    assert_eq!(listed(&keeper, form), [others[0], others[1], "The evidence record told Rules"]);

    keeper.change("/curate/evidence/told", &[("rules", "Like another.")]);
    assert_eq!(listed(&keeper, form)[2], "The evidence record told Only in its history");
    keeper.change("/curate/evidence/told", &[("restricted", "on"), ("rules", "Cut.")]);
    keeper.change("/curate/evidence/told", &[("restricted", "")]);
    assert_eq!(listed(&keeper, form), others);
}

#[test]
fn the_built_in_records_that_name_a_restricted_game_or_source_are_listed() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    keeper.change(GAME_FORM, &[("restricted", "on")]);
    let links = keeper.get(GAME_FORM).page().attributes("#telltales a", "href");
    let found = |list| server.json(&format!("/{list}?q=tanpan"))["total"].as_u64().unwrap();
    assert_eq!(links.len() as u64, found("games") + found("evidence") + found("sources"));
    assert!(links.contains(&"/curate/games/six-dice-basket-game".to_owned()));

    keeper.change("/curate/games/patol", &[("summary", "Compare Wood (1634).")]);
    keeper.change("/curate/sources/wood-1634", &[("restricted", "on")]);
    let links = keeper.get("/curate/sources/wood-1634").page().attributes("#telltales a", "href");
    assert!(links.contains(&"/curate/games/patol".to_owned()), "{links:?}");
}

#[test]
fn a_coarsened_place_is_found_in_a_speakers_name_and_a_history_but_not_in_its_region() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let records = json!({
        "games": [{ "slug": "open", "english": "Open", "summary": "A game of the High Valley." }],
        "evidence": [{
            "id": "coarse", "games": ["open"],
            "locations": [{ "as_recorded": "Zqxspring, High Valley" }],
        }],
    });
    import(&server.archive, records);
    let (form, game) = ("/curate/evidence/coarse", "/curate/games/open");
    let region = [("coarsened.place", "Northern High Valley")];
    assert_eq!(keeper.change(form, &region), "/evidence/coarse");

    keeper.change(game, &[("description", "Played at Zqxspring.")]);
    keeper.change(game, &[("description", "Played.")]);
    keeper.change(form, &[("locations.0.as_recorded", "Elsewhere")]);
    assert_eq!(listed(&keeper, form), ["The entry for Open Only in its history"]);

    assert_eq!(keeper.add_statement(form, "accounts.0", "Ours.", "Elders of Zqxspring"), form);
    assert_eq!(listed(&keeper, form)[0], "The evidence record coarse A community’s own accounts");
}
