//! The earlier revisions of a record whose restriction or coarsening has been lifted.

use super::GAME_FORM;
use crate::archive::Server;
use crate::editing::{FORM, RECORD};

#[test]
fn lifting_asks_which_revisions_return_and_the_desk_lists_the_rest() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let release = format!("{FORM}/release");
    let statuses = || [1, 2, 3].map(|it| server.get(&format!("{RECORD}?revision={it}")).status);
    let on_desk = || keeper.get("/curate").page().attributes("#unreleased small a", "href");
    keeper.change(FORM, &[("content", "Zqxpassage")]);
    keeper.change(FORM, &[("coarsened.degrees", "2"), ("content", "Cut")]);
    keeper.post(&release, &[("release", "1")]);
    assert_eq!((statuses(), on_desk().len()), ([404, 404, 200], 0));

    assert_eq!(keeper.change(FORM, &[("coarsened.degrees", "")]), release);
    assert_eq!((statuses(), on_desk()), ([404; 3], vec![release.clone()]));
    assert!(keeper.get(&release).page().text("ins").contains("Zqxpassage"));
    let restore = keeper.get(&format!("{FORM}/restore?revision=2")).page();
    assert!(restore.text("#publishes").contains("cannot read revision 2"));
    assert_eq!(keeper.change(FORM, &[("type", "Survey")]), RECORD, "it asks once");

    keeper.send(&keeper.open(&release).and("release", "1"));
    assert_eq!(statuses(), [200, 404, 404]);
    assert!(!server.json(&format!("{RECORD}/history")).to_string().contains("Zqx"));
    keeper.send(&keeper.open(&release).and("do", "all"));
    assert_eq!((statuses(), on_desk().len()), ([200; 3], 0));
    assert!(!server.page(&format!("{RECORD}?revision=3")).text("main").contains("is withheld"));

    keeper.change(FORM, &[("restricted", "on")]);
    assert_eq!(keeper.change(FORM, &[("restricted", "")]), release);
    assert_eq!(statuses(), [404; 3], "a release ends with the next restriction");
}

#[test]
fn releasing_a_games_revision_does_not_show_the_restricted_games_that_it_names() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let related = server.json("/games/tanpan")["related"][0].as_str().unwrap().to_owned();
    keeper.change(&format!("/curate/games/{related}"), &[("restricted", "on")]);
    keeper.change(GAME_FORM, &[("restricted", "on")]);
    let release = keeper.change(GAME_FORM, &[("restricted", ""), ("summary", "Reworded")]);
    server.refusal("/games/tanpan/history/1", 404);
    keeper.send(&keeper.open(&release).and("do", "all"));
    let old = server.json("/games/tanpan/history/1");
    assert!(!old["related"].to_string().contains(&related));
}
