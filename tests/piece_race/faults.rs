//! What an author is told of a faulty race, and drafts that are sound but make no sense.

use std::sync::Arc;

use super::{ASSUMED, race, text};
use crate::rules::chance::Streams;
use crate::rules::mechanism::conformance::play_and_check;
use crate::rules::{Game, Ruleset};

#[test]
fn a_fault_names_its_cause() {
    for (sets, cause) in [
        ("routes = { along = '1..9' }", "the place “9”, which the board does not have"),
        ("routes = { along = 'a1..c2' }", "no row, column or diagonal"),
        ("routes = { along = '' }", "a list with no places"),
        (
            "routes = { along = '1..8', then = 'far' }",
            "the route “far”, which side 1 does not have",
        ),
        ("routes = { along = '1..8', then = 'main' }", "needs a route of side 1 to lead home"),
        ("routes = { sides = [1], along = '1..8' }", "has none for side 2"),
        ("routes = [{ along = '1' }, { along = '2' }]", "the route “main” twice"),
        ("routes = { along = '1..8', via = 'a1' }", "via"),
        ("forks = { at = 'a1', to = 'home' }", "“a1”, which is not on any route"),
        ("seats = [0, 90]", "no place like it for each seat"),
        ("seats = [0]", "an item for each of the 2"),
        ("players = 5", "two to four sets"),
        ("players = 3\npieces = 11", "at most 32 pieces"),
        ("places = [{ place = '1' }, { place = '1' }]", "the place “1” twice"),
        ("places = { place = 'home' }", "another use"),
        ("places = { place = 'a-b' }", "letters and then digits"),
        ("places = { grid = [26, 26] }", "grids of 1 to 256"),
        ("places = { ring = 'r', count = 3 }", "“radius”"),
        ("places = { place = 'a', at = [nan, 0] }", "between -10000 and 10000"),
        ("marks = { at = '1', figure = 'unicorn' }", "“unicorn”"),
        ("safe = '3'", "“on_safe” must be set"),
        ("entry = [0]", "from 1 to 63"),
        ("divide = [1]", "“joined”"),
        ("third_throw = { cancels = 'all' }", "only if throws are saved"),
        ("start = { at = 'home home' }", "no piece to move"),
        ("captured = { carried = 'main' }\ncapture = 'passing'", "by landing"),
        ("win = 'capture'", "only if captured pieces leave the game"),
        ("waits = { while_on = 'main' }", "no throws bring side 1’s"),
        ("traps = { at = '1..8', throws = [] }", "no throws bring side 1’s"),
        ("traps = { at = '2', throws = [9] }", "“traps” lists only throws that the lots cannot"),
        ("bonus = { after = [9], points = 1 }", "“bonus” lists only throws that the lots cannot"),
        ("start = { at = '1..3' }", "is 2, but “start” gives a side 3"),
        ("start = { at = '1', sides = [5] }", "sides 1 to 4"),
        ("pieces = '$many'", "no setting “many”"),
    ] {
        let faults = race(&sets.parse().unwrap()).unwrap_err();
        assert!(faults.contains(cause), "{sets}: {faults}");
    }
}

#[test]
fn one_mistake_is_one_fault() {
    for sets in [
        "players = 4\nforks = { at = 'a1', to = 'home' }",
        "players = 4\nroutes = { along = '1..8', then = 'main' }",
        "places = { grid = [26, 26] }\nagain_at = '2'\nmarks = { at = '1', text = 'A' }",
    ] {
        let faults = Ruleset::parse(&text(&sets.parse().unwrap())).unwrap_err().to_string();
        assert_eq!(faults.matches("line ").count(), 1, "{faults}");
    }
}

#[test]
fn an_example_that_does_not_come_out_as_its_source_has_it_is_a_fault() {
    let with = |example: &str| {
        let head = format!("[[examples]]\nname = 'one'\ntitle = 'So'\ntext = 'So.'\n{ASSUMED}");
        Ruleset::parse(&(text(&toml::Table::new()) + &head + example)).map_err(|it| it.to_string())
    };
    let sound = "sets.start = { at = '1 2', started = true }\nmoves = [1, '1-2']\nevents = { sent-back = 1 }";
    assert_eq!(with(sound).unwrap().examples()[0].written, "f1.1-2");
    assert_eq!(with("moves = [3, 'hand-3', 2]").unwrap().examples()[0].written, "f3f2");
    for (example, cause) in [
        ("moves = [3, 'hand-4']", "its move 2 cannot be made; those open are: t"),
        ("moves = [9]", "no fall counts 9"),
        ("moves = [3, 2]\nevents = { sent-back = 1 }", "“sent-back” is 0, and not 1"),
        ("moves = []\nsettings = { size = 3 }", "no setting “size”"),
        ("moves = []\nsets.start = { at = '9' }", "the place “9”"),
    ] {
        assert!(with(example).unwrap_err().contains(cause), "{example}");
    }
}

#[test]
fn the_lots_and_their_counts_may_depend_on_a_setting() {
    let answers = "[{ value = 'three', label = '3' }, { value = 'four', label = '4' }]";
    let more = format!(
        "[[settings]]\nname = 'lots'\nkind = 'agreement'\nquestion = 'So?'\nanswers = {answers}\n\
         [[lots]]\nname = 'd'\nwhen = {{ lots = 'four' }}\nsides = [{{ name = 'off' }}, {{ name = 'on' }}]\n\
         [[rulings]]\ntext = 'So'\nwhen = {{ lots = 'four' }}\nfall = {{ 'd.on' = 1 }}\npoints = 8\n{ASSUMED}"
    );
    let ruleset = Arc::new(Ruleset::parse(&(text(&toml::Table::new()) + &more)).unwrap());
    let size = |game: &Game| (game.ruleset().lots.len(), game.chance().tables()[0].counts.len());
    let four = Game::new(&ruleset, [("lots", "four"), ("up", "0.1,0.2,0.3,0.4")]).unwrap();
    assert_eq!([size(&four), size(&four.varied("lots", "three").unwrap())], [(4, 9), (3, 8)]);
}

/// Each provision, with values that make loops, dead ends and clashes when they are mixed.
const CHOICES: &[&[&str]] = &[
    &[
        "players = 3",
        "players = 4\nsides = 'two'",
        "players = 4\nsides = 'two'\npartners = 'own-pieces'",
    ],
    &["pieces = 1", "pieces = 4"],
    &["start = { at = '1 1 2' }", "start = { sides = [2], at = '8 home', started = true }"],
    &[
        "routes = [{ along = '1..8 7..1' }, { name = 'b', along = '8..1', then = 'hand' }]",
        "routes = [{ along = '1..8', then = 'b' }, { name = 'b', along = '1..8 8', then = 'b' }]",
        "routes = [{ along = '1..8' }, { name = 'b', along = '1..8', then = 'main' }]",
    ],
    &[
        "forks = { at = '1..8', to = 'b' }",
        "forks = { at = 'hand', to = 'home' }",
        "forks = { at = '2', to = 'b 2', must = true, while = 'opponent-there' }",
    ],
    &[
        "sends = { at = '1..4', to = 'main 4' }",
        "sends = { at = '3', to = 'home' }",
        "sends = { at = 'hand', to = 'b' }",
    ],
    &["traps = { at = '2', throws = [] }", "waits = { while_on = 'b', unless = 'joined' }"],
    &["finish = 'pass'", "finish = 'bounce'"],
    &["win = 'capture'", "win = 'first-home'"],
    &["capture = 'passing'", "capture = 'none'"],
    &["captured = 'out'", "captured = { carried = 'b' }"],
    &["stacks = 'forbidden'", "stacks = 'any'", "stacks = 'joined'\ndivide = [1, 2]"],
    &["reduce = { at = '2 5' }"],
    &["safe = '1..4'\non_safe = 'share'", "safe = '2'\non_safe = 'barred'"],
    &["blocks = { of = 1, stop = 'passing' }", "blocks = { of = 2, stop = 'landing' }"],
    &["again_at = '1..8'", "capture_again = true"],
    &["spend = 'saved'"],
    &["throws = 4", "bonus = { after = [1, 6, 7], points = 6 }"],
    &["third_throw = { cancels = 'itself' }", "moving = 'optional'"],
    &["stand_ins = [{ throw = 1, as = 63, to = 'capture' }, { throw = 2, as = 2, to = 'finish' }]"],
    &["entry = [6]", "must_enter = true", "entry_order = 'front-first'"],
];

#[test]
fn any_mixture_of_provisions_is_refused_or_can_be_played() {
    let mut sound = 0;
    for number in 0..400 {
        let mut random = Streams::new(13).stream(number);
        let mut pick = |values: &&[&'static str]| {
            values
                .get(Streams::below(&mut random, 3 * values.len() as u64 / 2 + 1) as usize)
                .copied()
        };
        let sets = CHOICES.iter().filter_map(&mut pick).collect::<Vec<_>>().join("\n");
        if let Ok(game) = race(&sets.parse().unwrap()) {
            play_and_check(&sets, &game, 120);
            sound += 1;
        }
    }
    assert!(sound > 100, "{sound}");
}
