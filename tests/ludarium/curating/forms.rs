//! Two curators at once, going Back, and records that the archive may have already.

use serde_json::json;

use super::import;
use crate::archive::{Reply, Server};
use crate::curator::Form;
use crate::editing::{FORM, RECORD};

#[test]
fn two_curators_changes_to_different_fields_of_one_group_are_both_kept() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let ours = keeper.open(FORM).with(&[
        ("players.genders", "Anyone"),
        ("locations.0.place", "Our place"),
        ("coarsened.place", "The Plains"),
        ("reason", "Ours"),
    ]);
    let theirs =
        [("players.ages", "Elders"), ("locations.0.point", "43, -102"), ("coarsened.degrees", "2")];
    keeper.change(FORM, &theirs);
    let reply = keeper.send(&ours);
    assert!(reply.status == 409 && !reply.page().text(".conflict").contains("both changed"));
    assert_eq!(keeper.send(&Form::on(&reply)).status, 303);
    let record = keeper.json(RECORD);
    let (players, location) = (&record["players"], &record["locations"][0]);
    assert_eq!([&players["ages"][0], &players["genders"][0]], ["Elders", "Anyone"]);
    assert_eq!((&location["place"], &location["latitude"]), (&json!("Our place"), &json!(43.0)));
    assert_eq!(record["coarsened"], json!({ "place": "The Plains", "degrees": 2 }));

    let ours = keeper.open(FORM).with(&[("players.ages", "Children"), ("reason", "Ours")]);
    keeper.change(FORM, &[("players.ages", "Adults"), ("players.spaces", "Indoors")]);
    let reply = keeper.send(&ours);
    assert!(reply.page().text(".conflict").contains("both changed"));
    let form = Form::on(&reply);
    assert_eq!([form.value("players.ages"), form.value("players.spaces")], ["Children", "Indoors"]);
}

#[test]
fn a_change_to_a_row_is_not_given_to_another_that_has_taken_its_place() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let names = |names: [&str; 2]| {
        let names = names.map(|name| json!({ "spelling": name, "people": "Tewa" }));
        import(&server.archive, json!({ "games": [{ "slug": "two", "names": names }] }));
    };
    names(["First", "Second"]);
    let ours = keeper.open("/curate/games/two").with(&[("names.0.gloss", "One"), ("reason", "A")]);
    names(["Second", "First"]);
    let reply = keeper.send(&ours);
    assert!(reply.page().text(".conflict").contains("both changed"));
    let form = Form::on(&reply);
    assert_eq!([form.value("names.0.spelling"), form.value("names.0.gloss")], ["First", "One"]);
}

#[test]
fn a_browser_may_keep_a_form_that_answers_a_post_for_that_sign_in_alone() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let reply = keeper.send(&keeper.open(FORM).and("do", "add notes"));
    assert_eq!(reply.header("cache-control"), "private, no-cache");
    assert_eq!(reply.header("vary"), "Cookie");
    assert_eq!(keeper.get(FORM).header("cache-control"), "private, no-store");
}

fn duplicates(reply: &Reply) -> Vec<String> {
    reply.page().attributes("#duplicates a", "href")
}

#[test]
fn saving_a_game_like_another_warns_once() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let game = |slug, name| json!({ "slug": slug, "names": [{ "spelling": name }] });
    let games =
        [game("hoop", "Zoop and pole"), game("near", "Zoop and poles"), game("n1", "Game 12")];
    import(&server.archive, json!({ "games": games }));
    let named = |name| keeper.open("/curate/new/game").with(&[("names.0.spelling", name)]);
    let total = server.json("/games")["total"].clone();
    let reply = keeper.send(&named("Zoop and poel"));
    assert_eq!((reply.status, &duplicates(&reply)[0]), (409, &"/games/hoop".to_owned()));
    assert_eq!(duplicates(&keeper.send(&named("zoop-and-pólés"))), ["/games/near", "/games/hoop"]);
    assert_eq!(server.json("/games")["total"], total);
    let added = keeper.send(&Form::on(&reply)).header("location").to_owned();
    keeper.change(&format!("/curate{added}"), &[("summary", "No warning for this.")]);

    for name in ["Game 13", "Zoop and ball", "Zoop"] {
        assert_eq!(keeper.send(&named(name)).status, 303, "{name}");
    }
    let renamed = keeper.open("/curate/games/n1").with(&[("names.0.spelling", "Tanpaan")]);
    assert_eq!(duplicates(&keeper.send(&renamed.with(&[("reason", "A")]))), ["/games/tanpan"]);
}

#[test]
fn saving_a_source_like_another_warns() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let warned = |typed: &[(&str, &str)]| {
        duplicates(&keeper.send(&keeper.open("/curate/new/source").with(typed)))
    };
    let editions = ["/sources/culin-1907", "/sources/culin-1907-reprint"];
    for typed in [
        "Culin, S. 1907. Games of the N. American Indians",
        "Stewart Culin, Games of the North American Indains (Washington, 1907)",
        "Culin 1907",
    ] {
        let found = warned(&[("as_recorded", typed)]);
        assert!(found.iter().all(|it| editions.contains(&&**it)), "{typed}: {found:?}");
        assert!(found.iter().any(|it| it == editions[0]), "{typed}: {found:?}");
    }
    let title = ("title", "Games of the North American Indians");
    assert_eq!(warned(&[title, ("year", "1907")])[0], editions[0]);
    assert!(warned(&[title, ("year", "1907"), ("authors.0.family", "Other")]).is_empty());
    for typed in ["Culin, S. 1899. Hawaiian Games", "Culin, S. 1907. A Trip to the Zuni Pueblo"] {
        assert!(warned(&[("as_recorded", typed)]).is_empty(), "{typed}");
    }
}
