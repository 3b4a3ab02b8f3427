//! Captures, safe places, blocks and stacks.

use super::{from, leads};

#[test]
fn a_piece_captures_by_landing_by_passing_or_not_at_all() {
    leads("pieces = 1", "3 3", "hand / 3: 1 to throw");
    leads("capture = 'none'", "3 3", "hand 3 / hand 3: 1 to throw");
    leads(
        &format!("capture = 'passing'{}", from("1 home", "2 4")),
        "3",
        "home 4 / hand hand: 2 to throw",
    );
}

#[test]
fn captured_pieces_may_leave_the_game_and_the_last_side_wins() {
    leads("captured = 'out'", "3 3", "hand lost / hand 3: 1 to throw");
    leads("captured = 'out'\npieces = 1", "3 3", "lost / 3: Won(1)");
    leads("captured = 'out'\npieces = 1\nplayers = 3", "3 3 1", "lost / 3 / 1: 2 to throw");
}

#[test]
fn a_captive_is_carried_off_unless_the_pile_is_retaken() {
    let sets = "captured = { carried = 'back' }\nwin = 'capture'\nseats = [0, 'mirrored']\n\
                routes = [{ along = '1..8', then = 'hand' }, { name = 'back', along = '8..1', then = 'hand' }]";
    leads(sets, "5 4", "hand (5) / hand 5: 1 to throw");
    leads(sets, "5 4 0 2 5-7", "hand (7) / hand 7: 1 to throw");
    leads(sets, "5 4 0 5 5-hand", "hand lost / hand hand: 1 to throw");
    leads(sets, "5 4 5", "5 5 / hand (5): 2 to throw");
    leads(sets, "5 4 5 0 5", "hand hand / hand lost: 2 to throw");
}

#[test]
fn a_capture_may_earn_a_throw_but_one_move_earns_only_one() {
    leads("capture_again = true", "3 3", "hand hand / hand 3: 2 to throw");
    let both = "again_at = '3'\ncapture_again = true\npieces = 1";
    leads(both, "3 0 3 0", "hand / 3: 1 to throw");
}

#[test]
fn an_opponent_on_a_safe_place_bars_it_or_shares_it() {
    leads("safe = '3'\non_safe = 'barred'", "3 3", "hand 3 / hand hand: 1 to throw");
    leads("on_safe = 'share'\nsafe = '3'", "3 3", "hand 3 / hand 3: 1 to throw");
    let passed = "safe = '3'\non_safe = 'share'\ncapture = 'passing'";
    leads(passed, "3 4", "hand 3 / hand 4: 1 to throw");
}

#[test]
fn a_block_stops_landing_or_passing() {
    let blocked =
        |stop: &str| format!("blocks = {{ of = 2, stop = '{stop}' }}{}", from("1 home", "3 3"));
    leads(&blocked("landing"), "2 0 3", "home 4 / 3 3: 2 to throw");
    leads(&blocked("passing"), "3 0 1", "home 2 / 3 3: 2 to throw");
}

#[test]
fn a_sides_own_pieces_keep_apart_or_move_together() {
    leads("stacks = 'forbidden'", "2 0 2", "hand 4 / hand hand: 2 to throw");
    let together = from("2 2", "8");
    leads(&together, "3", "2 5 / hand 8: 2 to throw");
    leads(&format!("stacks = 'any'{together}"), "3", "2 2 / hand 8: 2-5 2-5-x2");
    leads(&format!("stacks = 'joined'{together}"), "3", "5 5 / hand 8: 2 to throw");
    leads(
        &format!("divide = [1]\nstacks = 'joined'{together}"),
        "1 2-3",
        "2 3 / hand 8: 2 to throw",
    );
}

#[test]
fn pieces_that_go_different_ways_do_not_join() {
    let sets = "routes = { along = '1..4 3..1' }\nstacks = 'joined'";
    leads(sets, "5 0 3 hand-3 0 1", "3 3 / hand hand: 3-4 3-2");
}

#[test]
fn a_stack_is_reduced_to_one_piece_and_may_decline_that() {
    let sets = format!("reduce = {{ at = '4' }}\nstacks = 'joined'{}", from("2 2", "8"));
    leads(&sets, "3", "2 2 / hand 8: 2-5-x2 pass");
    leads(&sets, "3 2-5-x2", "lost 5 / hand 8: 2 to throw");
}
