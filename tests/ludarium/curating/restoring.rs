//! Restoring a revision lifts nothing and silences nobody.

use serde_json::json;

use super::GAME_FORM;
use crate::archive::Server;
use crate::editing::{FORM, RECORD};

#[test]
fn evidence_that_was_moved_to_a_restricted_game_or_source_stays_restricted() {
    for (field, moved_to, form) in [
        ("games.0", "hubbub", "/curate/games/hubbub"),
        ("sources.0.source", "wood-1634", "/curate/sources/wood-1634"),
    ] {
        let server = Server::start();
        let keeper = server.curator("keeper");
        keeper.change(FORM, &[(field, moved_to)]);
        keeper.change(form, &[("restricted", "on")]);
        let restore = format!("{FORM}/restore?revision=1");
        assert!(keeper.get(&restore).page().text(".changes dt").contains("Restricted"));
        keeper.change(&restore, &[]);
        server.refusal(RECORD, 404);
        assert_eq!(keeper.json(RECORD)["games"], json!(["tanpan"]));
    }
}

#[test]
fn evidence_that_keeps_its_restricted_game_comes_back_with_the_game() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    keeper.change(FORM, &[("type", "Mistyped")]);
    keeper.change(GAME_FORM, &[("restricted", "on")]);
    keeper.change(&format!("{FORM}/restore?revision=1"), &[]);
    keeper.change(GAME_FORM, &[("restricted", "")]);
    assert_eq!(server.json(RECORD)["revision"], 3);
}

#[test]
fn accounts_and_notices_stay_and_removed_ones_return_only_if_that_is_asked_for() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    for (path, form, old) in [
        (RECORD, FORM, format!("{RECORD}?revision=1")),
        ("/games/tanpan", GAME_FORM, "/games/tanpan/history/1".to_owned()),
    ] {
        keeper.add_statement(form, "accounts.0", "Our telling.", "A council");
        keeper.add_statement(form, "notices.0", "Ask first.", "A council");
        assert_eq!(server.page(&old).text(".cultural p"), "Ask first.");
        keeper.change(&format!("{form}/restore?revision=1"), &[]);
        let record = server.json(path);
        assert_eq!(record["accounts"][0]["text"], "Our telling.");
        assert_eq!(record["notices"][0]["text"], "Ask first.");

        keeper.change(form, &[("accounts.0.text", ""), ("accounts.0.by", "")]);
        let restore = format!("{form}/restore?revision=3");
        assert_eq!(keeper.get(&restore).page().texts("#statements").len(), 1);
        keeper.change(&restore, &[]);
        assert_eq!(server.json(path)["accounts"], json!([]));
        keeper.change(&restore, &[("statements", "true")]);
        assert_eq!(server.json(path)["accounts"], record["accounts"]);
        assert_eq!(server.json(path)["notices"], record["notices"]);
    }
}

#[test]
fn an_old_entry_does_not_publish_the_rules_that_a_restricted_game_has_since_taken() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let rules =
        "title = 'Zqx'\nlots = [{ name = 'dice', sides = [{ name = 'a' }, { name = 'b' }] }]";
    super::import(
        &server.archive,
        json!({
            "rulesets": [{ "name": "shared", "text": rules }],
            "games": [
                { "slug": "open", "english": "Open", "rulesets": ["shared"] },
                { "slug": "shut", "english": "Shut", "rulesets": ["shared"], "restricted": true },
            ],
        }),
    );
    super::import(&server.archive, json!({ "games": [{ "slug": "open", "rulesets": [] }] }));
    keeper.change("/curate/games/open/restore?revision=1", &[]);
    assert!(!server.get("/export/games?format=json").body.contains("Zqx"));
}
