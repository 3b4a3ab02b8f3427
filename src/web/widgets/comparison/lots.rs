//! The part of a comparison that comes from the lots and the count table, and not from provisions.

use super::ComparedGame;
use super::rules::{RuleCell, RuleGround};
use crate::analysis::{CountChance, decimal};
use crate::rules::Basis;
use crate::rules::topics::either;
use crate::web::widgets::game::{CountCard, Setup};
use crate::words::counted;

/// The topics that it has a part in.
pub const CHANCE: [&str; 3] = ["lots", "counts", "again"];

/// The most counts that a cell lists, or draws unfolded.
pub const MOST_LISTED: usize = 14;

pub fn of_chance(topic: &str, setup: &Setup, game: &ComparedGame) -> RuleCell {
    match topic {
        "lots" => lots(setup),
        "counts" => counts(setup, game),
        _ => extra_throws(setup, game),
    }
}

fn lots(setup: &Setup) -> RuleCell {
    let ruleset = setup.game().ruleset();
    let groups = &ruleset.lots.groups;
    if groups.is_empty() {
        let does = ruleset.has_weights().then(|| "None: a throw is a feat of skill".to_owned());
        return RuleCell { does: does.into_iter().collect(), ..RuleCell::default() };
    }
    let mut numbers = Vec::new();
    for (long, [one, several]) in [(true, ["stick", "sticks"]), (false, ["die", "dice"])] {
        let count: usize = groups.iter().filter(|it| it.long == long).map(|it| it.count).sum();
        numbers.extend(
            (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { several })),
        );
    }
    let kinds =
        if groups.len() > 1 { format!(" of {} kinds", groups.len()) } else { String::new() };
    let mut does = vec![numbers.join(" and ") + &kinds];
    let most_sides = groups.iter().map(|group| group.faces.len()).max().unwrap_or(2);
    does.extend((most_sides > 2).then(|| format!("Landing in up to {most_sides} ways")));
    let details = groups.iter().map(|group| {
        let sides: Vec<_> = group.faces.iter().map(|face| face.label.as_str()).collect();
        let times = if group.count > 1 { format!(" × {}", group.count) } else { String::new() };
        format!("{}{times}: {}", group.label, sides.join(" / "))
    });
    // Lots have no basis of their own. The source's count table is what names them.
    let named_by = ruleset.lines.iter().find(|line| !line.ruling).map(|line| RuleGround {
        title: "The count table".to_owned(),
        text: "These are the lots whose falls it counts.".to_owned(),
        basis: Basis { why: None, ..line.basis.clone() },
    });
    let (details, grounds) = (details.collect(), named_by.into_iter().collect());
    RuleCell { does, details, grounds, ..RuleCell::default() }
}

/// A count in few characters, without its extra throw.
fn bare(count: &CountChance) -> String {
    match count.brief().trim_end_matches('+') {
        "–" | "win" => count.label.clone(),
        points => points.to_owned(),
    }
}

fn counts(setup: &Setup, game: &ComparedGame) -> RuleCell {
    if game.counts.is_empty() || setup.game().ruleset().definition().fixed_outcomes.is_some() {
        return RuleCell::default();
    }
    // Which counts earn another throw is a topic of its own.
    let mut chances = Vec::<(String, f64)>::new();
    for count in &game.counts {
        let (name, chance) = (bare(count), count.probability.decimal());
        match chances.iter_mut().find(|(known, _)| *known == name) {
            Some((_, sum)) => *sum += chance,
            None => chances.push((name, chance)),
        }
    }
    let each: Vec<_> = chances.iter().map(|(name, _)| name.clone()).collect();
    let listed = match &each[..] {
        [first, .., last] if each.len() > MOST_LISTED => {
            format!("{} counts, from {first} to {last}", each.len())
        }
        _ => either(&each),
    };
    let mean = game.figures.mean_count().map(|mean| format!("Mean {}", decimal(mean, 2)));
    let chance = |count: &CountChance| {
        format!("{}: {}", count.label, count.probability.to_string().replace('/', " in "))
    };
    RuleCell {
        does: [listed].into_iter().chain(mean).collect(),
        details: game.counts.iter().map(chance).collect(),
        exactly: chances.iter().map(|(name, chance)| format!("{name} {chance:.12}")).collect(),
        grounds: lines(setup, false),
        ..RuleCell::default()
    }
}

fn extra_throws(setup: &Setup, game: &ComparedGame) -> RuleCell {
    let earning = game.counts.iter().filter(|count| count.again).map(bare);
    let (some, always): (Vec<_>, Vec<_>) =
        earning.partition(|name| game.counts.iter().any(|it| !it.again && bare(it) == *name));
    let parts = [("a count of", always), ("some falls that count", some)];
    let parts = parts.iter().filter(|(_, counts)| !counts.is_empty());
    let parts: Vec<_> = parts.map(|(lead, counts)| format!("{lead} {}", either(counts))).collect();
    let does = (!parts.is_empty()).then(|| format!("For {}", parts.join(", and ")));
    RuleCell {
        does: does.into_iter().collect(),
        grounds: lines(setup, true),
        ..RuleCell::default()
    }
}

/// The count lines in force, or only those that earn another throw, gathered by basis and page.
fn lines(setup: &Setup, only_again: bool) -> Vec<RuleGround> {
    let mut gathered = Vec::<(Basis, Vec<String>)>::new();
    for row in CountCard::new(setup).rows.iter().filter(|row| row.again || !only_again) {
        let (basis, line) = (row.ground.basis, format!("{}: {}.", row.ground.title, row.count));
        let is_like = |it: &Basis| it.standing == basis.standing && it.citation == basis.citation;
        match gathered.iter_mut().find(|(known, _)| is_like(known)) {
            Some((known, lines)) => {
                known.why.take_if(|why| Some(&*why) != basis.why.as_ref());
                lines.push(line);
            }
            None => gathered.push((basis.clone(), vec![line])),
        }
    }
    let ground = |(basis, lines): (Basis, Vec<String>)| RuleGround {
        title: counted(lines.len(), "count line"),
        text: lines.join(" "),
        basis,
    };
    gathered.into_iter().map(ground).collect()
}
