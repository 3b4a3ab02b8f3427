//! Playing through the pages, as a browser without scripts does.

use crate::archive::{Page, Server, encoded};

/// The address that a page's first form for moves sends, with this order.
fn order(page: &Page, order: &str) -> String {
    let form = ".controls > form";
    let fields = format!("{form} input[type=hidden]");
    let pairs = page.attributes(&fields, "name").into_iter().zip(page.attributes(&fields, "value"));
    let query: String = pairs.map(|(name, value)| format!("{name}={}&", encoded(&value))).collect();
    format!("{}?{query}do={order}", page.attributes(form, "action")[0])
}

fn told(page: &Page) -> Vec<String> {
    page.texts(".log li")
}

#[test]
fn the_home_page_a_game_and_its_evidence_each_start_a_game_in_one_click() {
    let server = Server::start();
    for path in ["/", "/games/tugi-epfe", "/evidence/DLP.Evidence.1442"] {
        let page = server.page(path);
        assert_eq!(page.texts(".moves button"), ["Throw"], "{path}");
        assert!(!told(&server.page(&order(&page, "t"))).is_empty(), "{path}");
    }
    assert!(server.page("/games/icasluhe").texts(".moves").is_empty());
}

#[test]
fn the_computer_answers_and_undo_takes_back_both_moves() {
    let server = Server::start();
    let first = server.page("/games/tugi-epfe/play?seed=1&do=t");
    let second = server.page(&order(&first, "t"));
    assert_eq!((told(&first).len(), told(&second).len()), (2, 4));
    assert_eq!(told(&server.page(&second.attributes("#undo", "href")[0])), told(&first));
}

#[test]
fn a_shared_link_pins_the_revision_and_replays_on_another_server() {
    let finished = Server::start().page("/games/tugi-epfe/play?play=horses&seed=3&seats=cc&do=go");
    let link = &finished.attributes("#share-link", "href")[0];
    assert!(link.contains("ruleset=tugi-epfe&revision=1&play=horses"), "{link}");
    assert!(finished.text("#status").ends_with("wins"));

    let other = Server::start();
    assert_eq!(told(&other.page(link)), told(&finished));
    assert_eq!(told(&other.page(&format!("{link}&at=3"))).len(), 3);
}

#[test]
fn each_sentence_links_to_a_rule_on_the_page_and_to_its_evidence() {
    let server = Server::start();
    let page = server.page("/games/awl-game/play?tallies=1&seed=4&seats=cc&do=go");
    let anchors = page.attributes(".log .told", "href");
    assert!(anchors.contains(&"#rule-tally".to_owned()));
    for anchor in anchors {
        assert_eq!(page.texts(&anchor).len(), 1, "{anchor}");
    }
    assert!(page.attributes(".log a.ground", "href")[0].ends_with("74335-images.html#Page_1004"));
}

#[test]
fn the_fall_of_real_sticks_can_be_entered() {
    let page =
        Server::start().page("/games/tugi-epfe/play?mode=count&do=enter&lot.1=1&lot.2=0&lot.3=0");
    assert!(
        told(&page)[0].contains("Blue throws two flat sides and the notches, which counts 15.")
    );
    assert_eq!(page.text("#status"), "Amber to play");
}

#[test]
fn a_real_game_of_skill_is_counted_and_keeps_its_odds() {
    let server = Server::start();
    let start = server.page("/games/takapsice/play?mode=count");
    let labels = start.texts(".outcomes button");
    let stops = labels.iter().position(|label| label == "Amber: A player stops playing").unwrap();
    let made = &start.attributes(".outcomes button", "value")[stops];
    let game = server.json(&format!("/games/takapsice/play?mode=count&do={made}"));
    assert!(game["standings"][0].as_str().unwrap().contains("5 playing"));
    assert!((game["odds"]["wins"][0].as_f64().unwrap() - 0.5).abs() < 1e-9);
}

#[test]
fn a_choice_shows_its_value_and_a_finished_game_its_turning_points() {
    let server = Server::start();
    let choice = server.json("/games/tugi-epfe/play?play=horses&seats=pp&moves=f0f0");
    let values = [0, 1].map(|option| choice["open"][option]["odds"]["wins"][0].as_f64().unwrap());
    assert!(values[0] != values[1] && choice["odds"]["wins"][0] == values[0].max(values[1]));
    let page = server.page("/games/tugi-epfe/play?play=horses&seats=pp&moves=f0f0");
    assert!(page.texts(".moves button")[0].ends_with(&format!("wins {:.1}%", 100.0 * values[0])));

    let finished = server.page("/games/tanpan/play?seed=1&seats=cc&do=go");
    assert_eq!(finished.texts(".turning li").len(), 3);
    assert_eq!(finished.texts("#table-chances tbody tr").len(), told(&finished).len() + 1);
}

#[test]
fn the_odd_heap_is_not_given_away_and_the_heaps_shown_are_the_ones_counted() {
    let server = Server::start();
    for seed in 1..=6 {
        let before = server.page(&format!("/games/canwiyusna/play?seed={seed}"));
        assert_eq!(before.texts(".moves button"), ["The left heap", "The right heap"]);
        assert!(!before.text(".scene").contains(|letter: char| letter.is_ascii_digit()));
        let left = before.texts(".scene .board > g:nth-of-type(2) > .thrown > g").len();
        let after = server.page(&order(&before, "c0"));
        let verdict = if left % 2 == 1 { "odd" } else { "even" };
        assert!(after.text(".scene").contains(&format!("{left}: {verdict}")), "{seed}: {left}");
        assert_eq!(told(&after)[0].contains("guessed right"), left % 2 == 1);
    }
}

#[test]
fn mangled_links_and_bad_settings_are_refused_with_the_cause() {
    let server = Server::start();
    for (query, status, cause) in [
        ("seed=1&moves=t3x", 400, "cannot be read at “x”"),
        ("seed=1&moves=t3000", 400, "already over"),
        ("seed=1&moves=t9999", 400, "at most 4000"),
        ("moves=t3", 400, "no seed"),
        ("moves=f8", 400, "no such fall"),
        ("moves=c0", 400, "a throw was due"),
        ("play=horses&moves=f0f0c2", 400, "open choices"),
        ("seed=-1", 400, "seed"),
        ("seats=px", 400, "p for a person"),
        ("do=enter&lot.1=0", 400, "every lot"),
        ("do=cheat", 400, "cheat"),
        ("at=1", 400, "from 0 to 0"),
        ("finish=never", 400, "one of exact, wrap, pass"),
        ("finnish=pass", 400, "no setting “finnish”"),
        ("up=0.5,0.5", 400, "or 3 of them"),
        ("a.finish=pass", 400, "no setting “a.finish”"),
        ("revision=2", 404, "no revision 2"),
        ("ruleset=tanpan", 404, "no ruleset"),
    ] {
        let message = server.refusal(&format!("/games/tugi-epfe/play?{query}"), status);
        assert!(message.contains(cause), "{query}: {message}");
    }
    assert!(server.refusal("/games/icasluhe/play", 404).contains("No rules"));
    assert!(server.refusal("/games/six-dice-basket-game/play", 404).contains("no way to play"));
    assert!(server.refusal("/games/takapsice/play?weight.stroke.3=1", 400).contains("has 2 sides"));
    let weightless = "weight.stroke=0&weight.long-drive=0&weight.blocked=0";
    assert!(
        server
            .refusal(&format!("/games/takapsice/play?{weightless}"), 400)
            .contains("weight above 0")
    );
}

#[test]
fn a_game_on_screen_can_go_on_with_real_sticks() {
    let server = Server::start();
    let on_screen = server.page("/games/tugi-epfe/play?seed=1&moves=t2");
    let counted = server.page(&on_screen.attributes("a[href*='mode=count']", "href")[0]);
    assert_eq!((told(&counted), counted.texts("#entry[open]").len()), (told(&on_screen), 1));
}
