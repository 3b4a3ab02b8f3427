//! A program written against release 0.1.0: it plays, solves and samples games, matches in full on
//! the enums, and implements the public traits. Globs show up any new name that would clash.

use ludarium::analysis::*;
use ludarium::catalogue::{self, Record};
use ludarium::rules::chance::*;
use ludarium::rules::mechanism::*;
use ludarium::rules::play::*;
use ludarium::rules::*;

use crate::rulesets::game;

/// One game of each mechanism, with the steps that seed 1907 gives it and how it ends.
const GAMES: [(&str, Kind, usize, Ending); 4] = [
    ("awl-game", Kind::Race, 226, Ending::Won(0)),
    ("tanpan", Kind::Tally, 34, Ending::Won(1)),
    ("canwiyusna", Kind::Guess, 32, Ending::Won(0)),
    ("shinny", Kind::Field, 14, Ending::Won(0)),
];

fn finished(game: &Game) -> Play<'_> {
    let mut play = Play::new(game, 1907).unwrap();
    loop {
        match play.next() {
            Next::Throw { side: _, stage: Stage::Opening | Stage::Attempt } => {
                play.apply(Move::Throw).unwrap()
            }
            Next::Choose { side: _, options } => play.apply(Move::Choose(options - 1)).unwrap(),
            Next::Over(Ending::Won(_) | Ending::Drawn | Ending::CalledOff) => return play,
        }
    }
}

/// Whether a position is the engine's own, and has a side at its goal.
fn is_decided(engine: &Engine, position: Position) -> bool {
    match (engine, position) {
        (Engine::Race(race), Position::Race(state)) => {
            (0..race.sides()).any(|side| state.rounds(side) == race.rounds)
        }
        (Engine::Tally(tally), Position::Tally(state)) => match tally.goal {
            Goal::Target(points) | Goal::WholePile(points) => {
                state.score(0).max(state.score(1)) >= points
            }
            Goal::Pile(_) | Goal::Turns(_) => state.left() == 0,
        },
        (Engine::Guess(guess), Position::Guess(state)) => state.counts(1).contains(&guess.target),
        (Engine::Field(field), Position::Field(state)) => state.ball.abs() == field.reach,
        (
            Engine::Race(_) | Engine::Tally(_) | Engine::Guess(_) | Engine::Field(_),
            Position::Race(_) | Position::Tally(_) | Position::Guess(_) | Position::Field(_),
        ) => false,
    }
}

#[test]
fn a_game_of_each_mechanism_is_played_as_it_was() {
    for (name, kind, steps, ending) in GAMES {
        let game = game(name, "");
        let effect = match game.ruleset().mechanism.unwrap() {
            Kind::Race => Effect::Game,
            Kind::Tally => Effect::BothAttempt,
            Kind::Guess => Effect::None,
            Kind::Field => Effect::Retire,
        };
        assert!(game.ruleset().mechanism == Some(kind) && kind.takes(effect), "{name}");

        let play = finished(&game);
        assert_eq!((name, play.steps().len(), play.ending()), (name, steps, Some(ending)));
        assert!(is_decided(play.engine(), play.position()), "{name}");
        assert!(!is_decided(play.engine(), play.position_at(0)), "{name}");
        let won = play.tell(&play.steps()[steps - 1]).pop().unwrap().ground.unwrap();
        assert_eq!(won.title, game.rule_for(EventKind::Won).unwrap().title, "{name}");
    }
}

/// Counts the events that end a game.
struct Endings(usize);

impl Observer for Endings {
    fn see(&mut self, event: Event) {
        use EventKind::*;
        let Event { kind, side: _, other: _, amount: _, total: _, place: _ } = event;
        self.0 += match kind {
            Won | Drawn | CalledOff => 1,
            ChoseCourse | Moved | Lost | Wrapped | Round | Carried | Fell | Forfeited
            | SentBack | LandedAgain | Scored | Short | Robbed | Outright | Guessed
            | GuessedRight | GuessedWrong | Drove | Retired | Nothing | Again | Passed => 0,
        };
    }
}

/// A caller's own mechanism.
struct Borrowed<'a>(&'a Engine);

impl Mechanism for Borrowed<'_> {
    type State = Position;

    fn sides(&self) -> u8 {
        self.0.sides()
    }

    fn start(&self) -> Position {
        self.0.start()
    }

    fn next(&self, state: &Position) -> Next {
        self.0.next(state)
    }

    fn throw(&self, state: &mut Position, count: Count, observer: &mut impl Observer) {
        self.0.throw(state, count, observer);
    }

    fn choose(&self, state: &mut Position, option: u8, observer: &mut impl Observer) {
        self.0.choose(state, option, observer);
    }
}

/// Steps a bare mechanism through a played game.
fn retraced<M: Mechanism>(mechanism: &M, play: &Play<'_>) -> (Position, usize) {
    let (mut state, mut endings) = (mechanism.start(), Endings(0));
    for step in play.steps() {
        match (step.made, step.action) {
            (Move::Throw | Move::Enter(_), Action::Threw { fall, stage: _, first: _ }) => {
                mechanism.throw(&mut state, play.game().count(fall).0, &mut endings)
            }
            (Move::Choose(_), Action::Chose(option)) => {
                mechanism.choose(&mut state, option, &mut endings)
            }
            (Move::Throw | Move::Enter(_), Action::Chose(_))
            | (Move::Choose(_), Action::Threw { .. }) => panic!("{step:?}"),
        }
    }
    (state.into(), endings.0)
}

#[test]
fn a_mechanism_is_stepped_by_hand_to_the_same_end() {
    for (name, ..) in GAMES {
        let game = game(name, "");
        let play = finished(&game);
        let own = match play.engine() {
            Engine::Race(race) => retraced(race, &play),
            Engine::Tally(tally) => retraced(tally, &play),
            Engine::Guess(guess) => retraced(guess, &play),
            Engine::Field(field) => retraced(field, &play),
        };
        assert_eq!(own, (play.position(), 1), "{name}");
        assert_eq!(retraced(&Borrowed(play.engine()), &play), own, "{name}");
    }
}

#[test]
fn a_game_is_solved_and_sampled_under_each_policy() {
    let game = game("canwiyusna", "");
    let play = Play::new(&game, 1907).unwrap();
    for policy in [Policy::Best, Policy::Random] {
        let solution: Solution = Solution::new(&game, policy, &mut { Limits::REQUEST }).unwrap();
        let chosen = match policy {
            Policy::Best => Some(0),
            Policy::Random => None,
        };
        assert_eq!(solution.choice(&play.position()), chosen);
        assert_eq!(solution.best_options(&play.position()), [0, 1]);
        assert!((solution.at(&play.position()).unwrap().wins[0] - 0.5).abs() < 1e-12);
        assert!(matches!(computer_move(&play, Some(&solution)), Move::Choose(0 | 1)));

        let sampling = Sampling { policy, detail: true, ..Sampling::new(50, 1) };
        let Simulation { throws, detail, .. } = sampling.run(&game).unwrap();
        let events = detail.unwrap().events;
        let kinds: Vec<_> = events.iter().map(|rate| rate.event).collect();
        assert_eq!(kinds, [EventKind::GuessedRight, EventKind::GuessedWrong]);
        assert_eq!(events[0].count + events[1].count, throws);
    }
}

#[test]
fn a_kind_of_event_has_its_label_sentence_and_provisions() {
    let telling = EventKind::Round.telling();
    assert_eq!(telling.label, "A round is completed");
    assert_eq!(telling.sentence, "{side} moves {amount} and completes a round.");
    assert_eq!(telling.provisions, ["rounds", "finish"]);
    let won = ["empty_pile", "target", "turns_each", "rounds", "finish", "length"];
    assert_eq!(EventKind::Won.telling().provisions, won);
}

#[test]
fn a_callers_own_record_needs_only_a_kind_and_an_id() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Slug(String);

    impl Record for Slug {
        const KIND: catalogue::Kind = catalogue::Kind::Game;

        fn id(&self) -> &str {
            &self.0
        }
    }

    let mut record = Slug("kept".to_owned());
    record.unlink(&|_, _| true);
    record.restrict();
    assert_eq!((record.id(), record.links()), ("kept", Vec::new()));
}
