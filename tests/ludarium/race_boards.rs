//! What the picture of a race with several pieces shows.

use std::collections::BTreeSet;

use crate::archive::Server;

/// What is written in white, as it is on a piece.
const ON_PIECES: &str = "svg.board text[fill='#fdfaf2']";

#[test]
fn a_piece_shows_its_circuit_only_when_it_has_been_round() {
    let server = Server::start();
    // Fall 7 counts 10 and earns another throw, on a circuit of forty.
    let after = |throws| {
        let moves = "f7".repeat(throws);
        server
            .page(&format!("/games/set-dilth/play?seed=1&seats=pp&moves={moves}"))
            .texts(ON_PIECES)
    };
    assert_eq!(after(3), [""; 0]);
    assert_eq!(after(5), ["II"]);
    assert_eq!(after(9), ["III"]);
    assert_eq!(server.page("/games/tab/play?seed=1&seats=pp").texts(ON_PIECES), [""; 0]);
}

#[test]
fn four_sides_have_pieces_of_four_shapes() {
    let page = Server::start().page("/games/nyout/play?seed=1&players=4&pieces=1&seats=pppp");
    let piece = "svg.board g[fill=currentColor]";
    let outlines = BTreeSet::from_iter(page.attributes(&format!("{piece} path"), "d"));
    assert_eq!((page.attributes(&format!("{piece} circle"), "r").len(), outlines.len()), (1, 3));
}

#[test]
fn a_kit_speaks_of_a_community_only_where_its_evidence_names_one() {
    let server = Server::start();
    let speaks = |slug| {
        server.page(&format!("/games/{slug}/kit")).text(".kit-sources").contains("community")
    };
    assert_eq!([speaks("tab"), speaks("royal-game-of-ur")], [true, false]);
}

#[test]
fn a_move_s_button_names_its_place_as_the_board_does() {
    let page = Server::start().page("/games/nyout/play?seed=7&seats=pp&moves=t2");
    assert!(page.texts("svg.board text").contains(&"B".to_owned()));
    assert_eq!(page.texts(".moves button"), ["Enter at B, with the 5", "Enter at 3, with the 3"]);
}
