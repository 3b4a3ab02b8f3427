//! Any sequence of ordinary acts keeps what a community has asked for and what a curator has done.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::import;
use super::model::{Model, Target};
use crate::archive::Server;
use crate::curator::Curator;

#[derive(Debug, Clone, Copy)]
enum Act {
    Restrict(Target),
    Coarsen,
    AddStatement(Target, &'static str),
    /// Changes a field of the evidence that the table also gives.
    Mend(&'static str),
    MoveToOtherGame,
    KeepValueForCurators,
    /// Restores the revision that this number picks among the record's.
    Restore(Target, usize),
    Withdraw(Target),
    Reinstate(Target),
    UploadAgain,
    RoundTrip {
        format: &'static str,
        for_curators: bool,
    },
}

fn act() -> impl Strategy<Value = Act> {
    use Target::{Evidence, Game, OtherGame, Source};
    let any_record = || select(&[Evidence, Game, OtherGame, Source][..]);
    let spoken_of = || select(&[Evidence, Evidence, Game, OtherGame][..]);
    prop_oneof![
        2 => any_record().prop_map(Act::Restrict),
        2 => Just(Act::Coarsen),
        3 => (spoken_of(), select(&["accounts", "notices"][..]))
            .prop_map(|(target, list)| Act::AddStatement(target, list)),
        2 => select(&["type", "sources.0.pages"][..]).prop_map(Act::Mend),
        2 => Just(Act::MoveToOtherGame),
        1 => Just(Act::KeepValueForCurators),
        4 => (spoken_of(), 0..4usize).prop_map(|(target, pick)| Act::Restore(target, pick)),
        2 => any_record().prop_map(Act::Withdraw),
        1 => any_record().prop_map(Act::Reinstate),
        2 => Just(Act::UploadAgain),
        4 => (select(&["json", "csv"][..]), any::<bool>())
            .prop_map(|(format, for_curators)| Act::RoundTrip { format, for_curators }),
    ]
}

/// Does an act through the site or the command, and notes in the model what it is meant to do.
fn perform(act: Act, step: usize, model: &mut Model, keeper: &Curator) {
    let (server, evidence) = (keeper.server, model.form(Target::Evidence));
    match act {
        Act::Restrict(target) => {
            keeper.change(&model.form(target), &[("restricted", "on")]);
            model.restricted.insert(target);
        }
        Act::Coarsen => {
            keeper.change(&evidence, &[("coarsened.place", "Upland"), ("coarsened.degrees", "1")]);
            model.coarsened = true;
        }
        Act::AddStatement(target, list) => {
            let (form, text) = (model.form(target), format!("Statement {step}."));
            let said = model.statements.entry((target, list)).or_default();
            keeper.add_statement(&form, &format!("{list}.{}", said.len()), &text, "A council");
            said.push(text);
        }
        Act::Mend(field) => {
            let text = format!("{}", 100 + step);
            keeper.change(&evidence, &[(field, &text)]);
            *if field == "type" { &mut model.mends.kind } else { &mut model.mends.pages } = text;
        }
        // Taking evidence out of a restricted game is how a curator means to publish it.
        Act::MoveToOtherGame if model.hidden || model.withdrawn.contains(&Target::OtherGame) => {}
        Act::MoveToOtherGame => {
            keeper.change(&evidence, &[("games.0", &model.id(Target::OtherGame))]);
            model.mends.game = Target::OtherGame;
        }
        Act::KeepValueForCurators => {
            keeper.change(&evidence, &[("values.1.private", "true")]);
            model.valuation_is_private = true;
        }
        Act::Restore(target, pick) => {
            let history = keeper.json(&format!("{}/history", model.path(target)));
            let at = pick % history["total"].as_u64().unwrap() as usize;
            keeper.change(&format!("{}/restore?revision={}", model.form(target), at + 1), &[]);
            if target == Target::Evidence {
                model.mends = model.history[at].clone();
            }
        }
        Act::Withdraw(target) => {
            keeper.change(&format!("{}/withdraw", model.form(target)), &[]);
            model.withdrawn.insert(target);
        }
        Act::Reinstate(target) => {
            keeper.change(&format!("{}/reinstate", model.form(target)), &[]);
            model.withdrawn.remove(&target);
        }
        Act::UploadAgain => {
            assert_eq!(import(&server.archive, model.table())["changed"], json!([]));
        }
        Act::RoundTrip { format, for_curators } => {
            let path = model.export(format);
            let file = if for_curators { keeper.get(&path) } else { server.get(&path) }.body;
            if file.contains(&model.id(Target::Evidence)) {
                assert_eq!(import(&server.archive, file)["changed"], json!([]));
            }
        }
    }
}

#[test]
fn no_sequence_of_ordinary_acts_undoes_a_wish_or_a_mend() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let config = Config {
        cases: 20,
        rng_seed: RngSeed::Fixed(1907),
        max_shrink_iters: 40,
        failure_persistence: None,
        ..Config::default()
    };
    // Each sequence has records of its own, so that one server does for all.
    let cases = Cell::new(100);
    let sequences = proptest::collection::vec(act(), 6..14);
    let outcome = TestRunner::new(config).run(&sequences, |acts| {
        let mut model = Model::new(cases.replace(cases.get() + 1));
        import(&server.archive, model.games_and_source());
        import(&server.archive, model.table());
        model.check(&server);
        for (step, act) in acts.into_iter().enumerate() {
            perform(act, step, &mut model, &keeper);
            model.check(&server);
        }
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
