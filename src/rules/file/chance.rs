//! Reading `[[lots]]`, `[[outcomes]]`, `[[counts]]` and `[[rulings]]`.

use std::collections::BTreeMap;

use super::drawing::{read_figure, read_small_figure};
use super::env::Env;
use super::fields::{Fields, Several};
use crate::rules::chance::{Claims, Clause, Count, Effect, Face, Line, LotGroup, Lots, Matches};
use crate::rules::chance::{MOST_FALLS, MOST_LOTS, MOST_POINTS, Outcome, Stage};
use crate::rules::ruleset::LotSet;
use crate::rules::{Condition, EventKind, Setting, Value};

const MOST_LINES: usize = 48;
const MOST_PATTERNS: usize = 8;
const MOST_LOT_SETS: usize = 4;

/// A `fall` as it is written: how many lots show each side.
type Pattern = BTreeMap<String, Several<usize>>;

/// The outcomes, and the lots with their table: once, or once for each answer to the setting that
/// `[[lots]]` and `[[counts]]` depend on.
pub fn read(file: &mut Fields<'_>, env: &mut Env) -> (Vec<Outcome>, Vec<LotSet>) {
    let (mut outcomes, mut sets) = (Vec::new(), Vec::new());
    for answer in answers_read_for(file, env) {
        env.answer = answer;
        let (lots, lines);
        lots = read_lots(file, env);
        (outcomes, lines) = read_counts(file, env, &lots);
        let when =
            Condition(env.answer.take().map(|(name, it)| (name, vec![it])).into_iter().collect());
        sets.push(LotSet { when, claims: Claims::new(&lots, outcomes.len(), &lines), lots, lines });
    }
    (outcomes, sets)
}

fn answers_read_for(file: &Fields<'_>, env: &Env) -> Vec<Option<(String, Value)>> {
    let names = [file.named_in_when("lots"), file.named_in_when("counts")].concat();
    let Some(name) = names.first() else { return vec![None] };
    let setting = env.settings.iter().find(|setting| setting.name == *name);
    let answers = setting.map_or(&[][..], Setting::answers);
    if !(2..=MOST_LOT_SETS).contains(&answers.len()) || names.iter().any(|other| other != name) {
        let wanted =
            format!("one and the same setting, which has from 2 to {MOST_LOT_SETS} answers");
        file.fault("lots", format!("the “when” of [[lots]] and [[counts]] must name {wanted}"));
        return vec![None];
    }
    answers.iter().map(|it| Some((name.clone(), Value::Word(it.value.clone())))).collect()
}

/// Those tables of a list that apply to the answer being read for, each with its condition.
fn each_applying<T>(
    file: &mut Fields<'_>,
    env: &Env,
    (key, most): (&'static str, usize),
    mut read: impl FnMut(&mut Fields<'_>, Condition) -> T,
) -> Vec<T> {
    let all = file.each(key, most, |fields| {
        let when = env.condition(fields);
        if env.excludes(&when) {
            fields.skip();
            return None;
        }
        Some(read(fields, when))
    });
    all.into_iter().flatten().collect()
}

fn read_lots(file: &mut Fields<'_>, env: &Env) -> Lots {
    let groups = each_applying(file, env, ("lots", MOST_LOTS), |group, _| read_group(group, env));
    file.fault_if(
        groups.is_empty() && env.answer.is_some(),
        "lots",
        "every answer needs some lots",
    );
    file.refuse_repeats("lots", groups.iter().map(|group| &group.name));
    let lots = Lots { groups: groups.into_iter().filter(|group| group.faces.len() >= 2).collect() };
    if lots.len() > MOST_LOTS || lots.falls() > MOST_FALLS {
        let message = format!("a throw can have at most {MOST_LOTS} lots and {MOST_FALLS} falls");
        file.fault("lots", message);
        return Lots::default();
    }
    lots
}

fn read_group(group: &mut Fields<'_>, env: &Env) -> LotGroup {
    let name = group.name("name");
    let mut place = 0;
    let faces = group.each("sides", 8, |face| {
        let name = face.name("name");
        let per_thousand = env.amount(face, "per_thousand");
        place += 1;
        if face.has("per_thousand") != (place > 2) {
            face.fault("per_thousand", "a lot's third and later sides need “per_thousand”; “up” shares the rest between its first two");
        }
        Face {
            label: face.optional("label").unwrap_or_else(|| name.clone()),
            draw: read_small_figure(face, "draw", env),
            value: env.amount(face, "value"),
            per_thousand,
            name,
        }
    });
    group.refuse_repeats("sides", faces.iter().map(|face| &face.name));
    group.fault_if(faces.len() < 2, "sides", "a lot needs at least two sides");
    let count = group.optional("count").unwrap_or(1_u8);
    group.fault_if(count == 0, "count", "“count” must be at least 1");
    let label = group.optional("label").unwrap_or_else(|| name.clone());
    LotGroup { name, label, count: count.max(1).into(), long: group.or_default("long"), faces }
}

/// The outcomes, and the lines: first the source's table or one for each outcome, then the rulings.
fn read_counts(file: &mut Fields<'_>, env: &Env, lots: &Lots) -> (Vec<Outcome>, Vec<Line>) {
    let (has_lots, has_outcomes) = (file.has("lots"), file.has("outcomes"));
    if env.mechanism.map_or(has_lots || has_outcomes, |mechanism| mechanism.throws) {
        let message = "a ruleset needs either [[lots]] or [[outcomes]]";
        file.fault_if(has_lots == has_outcomes, "outcomes", message);
    } else if has_lots || has_outcomes {
        file.fault("mechanism", "this mechanism has no use for [[lots]] or [[outcomes]]");
    }
    let mut lines = Vec::new();
    let outcomes = file.each("outcomes", MOST_LINES, |fields| {
        lines.push(read_line(fields, env, Matches::Outcome(lines.len())));
        Outcome {
            name: fields.name("name"),
            stage: fields.or_default("stage"),
            weight: fields.required("weight").unwrap_or(1),
            when: env.condition(fields),
            draw: read_figure(fields, "draw", env),
        }
    });
    file.refuse_repeats("outcomes", outcomes.iter().map(|outcome| &outcome.name));
    lines.extend(each_applying(file, env, ("counts", MOST_LINES), |fields, _| {
        let matches = read_patterns(fields, lots);
        read_line(fields, env, matches)
    }));
    lines.extend(each_applying(file, env, ("rulings", MOST_LINES), |fields, when| {
        let matches = if fields.or_default("unlisted") {
            Matches::Unlisted
        } else if let Some(name) = fields.optional::<String>("outcome") {
            let found = outcomes.iter().position(|outcome| outcome.name == name);
            fields.fault_if(found.is_none(), "outcome", format!("there is no outcome “{name}”"));
            found.map_or(Matches::Patterns(Vec::new()), Matches::Outcome)
        } else {
            read_patterns(fields, lots)
        };
        let line = read_line(fields, env, matches);
        Line { ruling: true, when, ..line }
    }));
    check_stages(file, &outcomes, &lines, env);
    (outcomes, lines)
}

fn read_line(fields: &mut Fields<'_>, env: &Env, matches: Matches) -> Line {
    let effect: Effect = fields.or_default("effect");
    if env.mechanism.is_some_and(|mechanism| !mechanism.takes(effect)) {
        fields.fault("effect", "this mechanism has no use for that effect");
    }
    let sum = fields.or_default("sum");
    let stated = sum || fields.has("effect");
    let points: u32 =
        if stated { fields.optional("points") } else { fields.required("points") }.unwrap_or(0);
    if points > MOST_POINTS {
        fields.fault("points", format!("a count can be at most {MOST_POINTS}"));
    }
    let again = fields.or_default("again");
    if again && env.mechanism.is_some_and(|mechanism| !mechanism.extra_throws) {
        fields.fault("again", "this mechanism has no turns, and so no extra throws");
    }
    Line {
        text: fields.text("text"),
        ruling: false,
        matches,
        when: Condition::default(),
        count: Count { points: points.min(MOST_POINTS) as u16, again, effect, by: 0 },
        sum,
        tell: fields.has("tell").then(|| env.wording(fields, "tell", &EventKind::PLACEHOLDERS)),
        basis: env.basis(fields),
        line: fields.line,
    }
}

fn read_patterns(fields: &mut Fields<'_>, lots: &Lots) -> Matches {
    let mut patterns =
        fields.required("fall").map(Several::<Pattern>::into_vec).unwrap_or_default();
    if lots.is_empty() {
        fields.fault("fall", "“fall” needs the ruleset to have lots");
        patterns.clear();
    } else if patterns.len() > MOST_PATTERNS || patterns.iter().any(|it| it.len() > MOST_LOTS) {
        let limit = format!("{MOST_PATTERNS} patterns of {MOST_LOTS} parts");
        fields.fault("fall", format!("a line can have at most {limit}"));
        patterns.clear();
    }
    let clause = |(key, numbers): (String, Several<usize>)| {
        let (groups, side) =
            key.split_once('.').map_or((None, &*key), |(groups, side)| (Some(groups), side));
        let named = || groups.into_iter().flat_map(|groups| groups.split('+'));
        for group in named().filter(|name| !lots.groups.iter().any(|group| group.name == *name)) {
            fields.fault("fall", format!("there are no lots called “{group}”"));
        }
        let counted = |lot: &LotGroup| groups.is_none() || named().any(|name| name == lot.name);
        let face = |lot: &LotGroup| lot.faces.iter().position(|face| face.name == side);
        let counting = lots.each().enumerate().filter(|(_, lot)| counted(lot));
        let showing: Vec<_> = counting.filter_map(|(n, lot)| Some((n, face(lot)?))).collect();
        let mut numbers = numbers.into_vec();
        numbers.sort_unstable();
        numbers.dedup();
        if showing.is_empty() {
            fields.fault("fall", format!("no lot has the side “{key}”"));
        } else if numbers.last().is_some_and(|number| *number > showing.len()) {
            fields.fault("fall", format!("only {} lots can show “{key}”", showing.len()));
        }
        numbers.truncate(MOST_LOTS + 1);
        Clause { showing, numbers }
    };
    let clauses = |pattern: Pattern| pattern.into_iter().map(clause).collect();
    Matches::Patterns(patterns.into_iter().map(clauses).collect())
}

/// Attempts and the openings that lead to them must come together, and only in that order.
fn check_stages(file: &Fields<'_>, outcomes: &[Outcome], lines: &[Line], env: &Env) {
    let staged = |stage| outcomes.iter().any(|outcome| outcome.stage == stage);
    let leading = || lines.iter().filter(|line| line.count.effect.leads_to_attempt());
    let from_opening = |line: &Line| matches!(line.matches, Matches::Outcome(n) if outcomes[n].stage == Stage::Opening);
    if staged(Stage::Attempt) != leading().next().is_some() || !leading().all(from_opening) {
        file.fault("outcomes", "outcomes of the stage “attempt” need an opening outcome whose effect leads to them, and only an opening outcome can");
    }
    if let Some((key, fault)) = env.mechanism.and_then(|it| (it.check_outcomes)(outcomes, lines)) {
        file.fault(key, fault);
    } else if file.has("outcomes") && !staged(Stage::Opening) {
        file.fault("outcomes", "at least one outcome must be of the stage “opening”");
    }
}
