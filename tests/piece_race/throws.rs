//! How throws are earned, saved and spent.

use super::{from, leads, played, race};

#[test]
fn a_count_or_a_place_earns_another_throw() {
    leads("pieces = 1", "6", "6 / hand: 1 to throw");
    leads("again_at = '2'", "2", "hand 2 / hand hand: 1 to throw");
}

#[test]
fn a_turn_may_have_several_throws() {
    leads("throws = 2\npieces = 1", "1 2", "3 / hand: 2 to throw");
    leads("throws = 2\npieces = 1", "6 1 1", "8 / hand: 2 to throw");
}

#[test]
fn saved_throws_are_moved_in_any_order() {
    leads("spend = 'saved'", "6", "hand hand / hand hand: 1 to throw");
    leads("spend = 'saved'", "6 2", "hand hand / hand hand: hand-6 hand-2");
    // The 6 cannot enter a piece, but can be moved once the 2 has.
    leads("spend = 'saved'\nentry = [2]", "6 2", "hand 8 / hand hand: 2 to throw");
    let both = format!("spend = 'saved'\nfinish = 'pass'{}", from("8 8", "1"));
    leads(&both, "6 2", "8 8 / hand 1: 8-home-by6 8-home-by2");
}

#[test]
fn a_side_that_has_saved_all_that_it_can_moves_one_and_loses_none() {
    let game = race(
        &"spend = 'saved'\nroutes = { along = '1..8', then = 'main' }\npieces = 1\nwin = 'capture'\ncaptured = 'out'"
            .parse()
            .unwrap(),
    );
    let game = game.unwrap();
    let play = played(&game, &("6 ".repeat(20) + "0")).unwrap();
    assert_eq!(play.step_count(), 21 + 20);
}

#[test]
fn a_move_may_be_declined() {
    leads("moving = 'optional'", "2", "hand hand / hand hand: hand-2 pass");
    leads("moving = 'optional'", "2 pass", "hand hand / hand hand: 2 to throw");
}

#[test]
fn a_throw_may_bring_a_further_move() {
    leads("bonus = { after = [5], points = 1 }", "5", "hand hand / hand hand: hand-5 hand-1");
}

#[test]
fn a_third_throw_cancels_itself_or_all_three() {
    let rest = "\npieces = 1\nwin = 'capture'\ncaptured = 'out'\nroutes = { along = '1..8', then = 'main' }";
    let like = format!("third_throw = {{ cancels = 'itself' }}{rest}");
    leads(&like, "7 7 7 0", "6 / hand: 2 to throw");
    leads(&like, "6 7 7 7 0", "4 / hand: 2 to throw");
    let all = "third_throw = { of = [6, 7], cancels = 'all' }\nspend = 'saved'";
    let all = format!("{all}\nbonus = {{ after = [6], points = 1 }}{rest}");
    leads(&all, "6 7 6 2", "2 / hand: 2 to throw");
}

#[test]
fn a_throw_stands_in_for_another_only_for_its_purpose() {
    let to = |purpose: &str| {
        format!("stand_ins = {{ throw = 2, as = 1, to = '{purpose}' }}\npieces = 1")
    };
    leads(&(to("finish") + &from("8", "1")), "2", "home / 1: Won(0)");
    leads(&(to("capture") + &from("3", "4")), "2", "3 / 4: 3-5 3-4");
    leads(&format!("{}\n{}", from("3", "8"), to("capture")), "2", "5 / 8: 2 to throw");
}

#[test]
fn a_move_s_label_says_which_throw_it_spends_when_several_are_held() {
    let game = super::race(&"spend = 'saved'\nfinish = 'bounce'".parse().unwrap()).unwrap();
    let labels = |script| {
        let moves = super::played(&game, script).unwrap().open_moves();
        moves.into_iter().map(|it| it.label.to_lowercase()).collect::<Vec<_>>()
    };
    assert_eq!(labels("6 2"), ["enter at 6, with the 6", "enter at 2, with the 2"]);
    assert_eq!(labels("6 5 hand-6"), ["enter at 5", "move 6 to 7, turning back"]);
}
