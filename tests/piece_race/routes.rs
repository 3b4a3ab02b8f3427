//! Sides, pieces, routes and the finish.

use super::{from, leads};

const BRANCH: &str =
    "\nroutes = [{ along = '1..8' }, { name = 'side', along = 'a1..c1', then = 'main 7' }]";

#[test]
fn three_or_four_play_alone_or_as_partners() {
    leads("players = 3", "1 2", "hand 1 / hand 2 / hand hand: 3 to throw");
    leads("sides = 'two'\nplayers = 4", "1 2", "hand 1 / hand 2: 3 to throw");
    let own = "partners = 'own-pieces'\nsides = 'two'\nplayers = 4\npieces = 1";
    leads(own, "1 2 1", "1 / 2 / 1 / hand: 4 to throw");
    // The first partner is home and loses his turns, and the side wins only with the second.
    leads(own, "7 2 0 7 0 0 0", "home / hand / 7 / hand: 3 to throw");
    leads(own, "7 2 0 7 0 0 0 2", "home / hand / home / hand: Won(0)");
}

#[test]
fn a_route_is_written_once_and_seen_from_each_seat() {
    leads("seats = [0, 'mirrored']", "2 2", "hand 2 / hand 7: 1 to throw");
    leads("seats = [0, 180]", "3 1", "hand 3 / hand 8: 1 to throw");
    let own =
        "routes = [{ sides = [1], along = '1..8' }, { sides = [2], along = '*2..a2 a1..*1' }]";
    leads(own, "1 4", "hand 1 / hand a1: 1 to throw");
}

#[test]
fn pieces_begin_in_the_hand_or_waiting_on_the_board() {
    leads("pieces = 3", "", "hand hand hand / hand hand hand: 1 to throw");
    leads("start = { at = '2' }", "1", "hand 2 / hand 2: hand-1 2-3");
    leads("entry_order = 'front-first'\nstart = { at = '1 2' }", "1", "3 1 / 1 2: 2 to throw");
}

#[test]
fn a_piece_enters_only_with_an_entry_throw_and_may_have_to() {
    leads("entry = [1, 5]", "2 5 1 3", "hand 1 / hand 8: 1 to throw");
    leads("must_enter = true", "2 0 3", "2 3 / hand hand: 2 to throw");
}

#[test]
fn a_fork_is_open_to_a_piece_that_starts_or_passes_there() {
    let fork =
        |more: &str| format!("forks = {{ at = '3', to = 'side'{more} }}\npieces = 1{BRANCH}");
    leads(&fork(""), "5", "hand / hand: hand-5 hand-b1");
    leads(&fork(""), "3 0 4", "3 / hand: 3-7-way1 3-7-way2");
    leads(&fork(", must = true"), "5", "b1 / hand: 2 to throw");
    leads(&fork(", must = true, if = 'starting'"), "3 4 1", "a1 / 4: 2 to throw");
    leads(&fork(", must = true, if = 'passing'"), "3 5 1", "4 / b1: 2 to throw");
}

#[test]
fn a_fork_may_be_open_only_while_an_opponent_is_beyond_it() {
    let sets = format!(
        "forks = {{ at = '3', to = 'side', while = 'opponent-there' }}{BRANCH}\npieces = 1"
    );
    leads(&(sets.clone() + &from("3", "c1")), "1", "3 / c1: 3-4 3-a1");
    leads(&format!("{}\n{sets}", from("3", "8")), "1", "4 / 8: 2 to throw");
}

#[test]
fn a_place_sends_a_piece_on_or_back_and_it_captures_there() {
    leads("sends = { at = '2', to = 'main 5' }", "5 2", "hand hand / hand 5: 1 to throw");
    leads("sends = { at = '2', to = '5' }", "2", "hand 5 / hand hand: 2 to throw");
    leads("sends = { at = '2', to = 'hand' }", "2", "hand hand / hand hand: 2 to throw");
}

#[test]
fn a_trap_holds_a_piece_until_its_throw() {
    let sets = "traps = { at = '2', throws = [4] }\npieces = 1";
    leads(sets, "2 0 3 0 4", "6 / hand: 2 to throw");
}

#[test]
fn a_piece_waits_while_its_side_has_another_on_a_route() {
    let waits = |more: &str| {
        format!("waits = {{ on = 'side', while_on = 'main'{more} }}\npieces = 3{BRANCH}")
    };
    leads(&(waits("") + &from("1 a1 home", "8")), "1", "home 2 a1 / hand hand 8: 2 to throw");
    let joined = waits(", unless = 'joined'") + "\nstacks = 'joined'\ndivide = [1]";
    leads(&(joined.clone() + &from("1 1 a1", "8")), "1", "1 1 a1 / hand hand 8: 1-2 1-2-x2");
    leads(&format!("{}\n{joined}", from("1 1 a1", "8")), "2", "1 1 a1 / hand hand 8: 1-3-x2 a1-c1");
}

#[test]
fn a_route_may_loop_or_lead_back_to_the_hand() {
    let rest = "\npieces = 1\nwin = 'capture'\ncaptured = 'out'";
    leads(
        &format!("routes = {{ along = '1..8', then = 'main 3' }}{rest}"),
        "5 0 5",
        "4 / hand: 2 to throw",
    );
    leads(
        &format!("routes = {{ along = '1..8', then = 'hand' }}{rest}"),
        "5 0 5",
        "hand / hand: 2 to throw",
    );
}

#[test]
fn a_larger_throw_is_lost_will_do_or_bounces() {
    let near = from("7 home", "1");
    leads(&near, "4", "home 7 / hand 1: 2 to throw");
    leads(&format!("finish = 'pass'{near}"), "4", "home home / hand 1: Won(0)");
    leads(&format!("finish = 'bounce'{near}"), "5", "home 6 / hand 1: 2 to throw");
    leads(
        &format!("finish = 'bounce'\nstacks = 'forbidden'{}", from("8 home", "1")),
        "3",
        "home 7 / hand 1: 2 to throw",
    );
}

#[test]
fn a_side_wins_with_its_first_piece_home_or_only_by_capture() {
    leads(
        &format!("win = 'first-home'{}", from("8 1", "2")),
        "1 8-home",
        "home 1 / hand 2: Won(0)",
    );
    let sets = format!("win = 'capture'\ncaptured = 'out'\npieces = 1{}", from("8", "7"));
    leads(&sets, "1", "home / 7: 2 to throw");
    leads(&sets, "1 2", "home / home: Drawn");
}
