//! The text of evidence pages of the Ludii portal, as a reader copies it.

use super::{Batch, DLP, ReadError, limits};
use crate::formats::row::{Column, Row};

/// The labels in the order of the page. The archive has no column for the DLP's rulesets.
const LABELS: [(&str, Option<Column>); 15] = [
    ("Id", Some(Column::Id)),
    ("Type", Some(Column::Type)),
    ("Game", Some(Column::Game)),
    ("Location", Some(Column::Location)),
    ("Date", Some(Column::Date)),
    ("Rules", Some(Column::Rules)),
    ("Ruleset", None),
    ("Content", Some(Column::Content)),
    ("Confidence", Some(Column::Confidence)),
    ("Ages", Some(Column::Ages)),
    ("Social status", Some(Column::Status)),
    ("Spaces", Some(Column::Spaces)),
    ("Genders", Some(Column::Genders)),
    ("Source", Some(Column::Source)),
    ("Sources", Some(Column::Source)),
];

/// What the ids of the DLP's evidence begin with.
pub(super) const ID_PREFIX: &str = "DLP.Evidence.";

/// Whether a line is one that only the portal's text has.
pub(super) fn is_own_line(line: &str) -> bool {
    id_on(line).is_some() || count(line).is_some()
}

/// How many records a page says that it has.
fn count(line: &str) -> Option<usize> {
    let (count, rest) = line.trim().split_once(char::is_whitespace)?;
    count.parse().ok().filter(|_| rest.contains("of evidence found"))
}

/// The id that opens a record, with its label or on the line after it.
fn id_on(line: &str) -> Option<&str> {
    let id = after("Id", line).unwrap_or(line.trim());
    id.strip_prefix(ID_PREFIX)?.parse::<u64>().ok().map(|_| id)
}

fn after<'a>(label: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.trim().split_at_checked(label.len())?;
    let is_label = start.eq_ignore_ascii_case(label) && start.starts_with(char::is_uppercase);
    let parted = rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || c == ':');
    (is_label && parted).then(|| rest.trim_start_matches(':').trim())
}

pub(super) fn read(text: &str) -> Result<Batch, ReadError> {
    limits::RECORDS.check(text.lines().filter_map(id_on).count())?;
    let lines: Vec<&str> = text.lines().collect();
    let heading = |line| after("Evidence for", line).filter(|game| !game.is_empty());
    // Prose can begin "Evidence for" too, but only a heading has a count or an id under it.
    let opens_page = |at: usize| {
        let next = || lines[at + 1..].iter().find(|line| !line.trim().is_empty());
        heading(lines[at]).is_some()
            && next().is_some_and(|next| count(next).is_some() || after("Id", next).is_some())
    };
    let (mut batch, mut game, mut announced) = (Batch::default(), None, 0);
    for (at, line) in lines.iter().enumerate() {
        if opens_page(at) {
            game = heading(line);
        }
        announced = count(line).unwrap_or(0).saturating_add(announced);
        let Some(id) = id_on(line) else { continue };
        let ends = |next: &usize| id_on(lines[*next]).is_some() || opens_page(*next);
        let end = (at + 1..lines.len()).find(ends).unwrap_or(lines.len());
        let mut row = Row::new(at as u64 + 1);
        row.set(Column::Id, id);
        row.set_each(Column::Game, game);
        for (label, lines) in fields(&lines[at + 1..end]) {
            fill(&mut row, label, &lines, &mut batch.remarks);
        }
        if row.get(Column::Game).is_none() {
            let cause = format!("{id} has no Game line; copy the heading \"Evidence for …\" too");
            return Err(ReadError::on_line(row.number, cause));
        }
        batch.rows.push(row);
    }
    if batch.rows.is_empty() {
        let cause =
            format!("it is a portal page, but no record in it opens with \"Id {ID_PREFIX}…\"");
        return Err(ReadError::new(cause));
    }
    if announced > batch.rows.len() {
        let found = batch.rows.len();
        batch.remarks.push(format!("It announces {announced} records but holds only {found}."));
    }
    Ok(batch)
}

/// A record's lines under their labels. A line of prose that begins with a label's word is prose.
fn fields<'a>(lines: &[&'a str]) -> Vec<(usize, Vec<&'a str>)> {
    let is_figure = |text: &str| text.len() <= 5;
    let confidence =
        lines.iter().rposition(|line| after("Confidence", line).is_some_and(is_figure));
    let mut fields: Vec<(usize, Vec<&str>)> = vec![(0, Vec::new())];
    for (at, line) in lines.iter().enumerate() {
        if matches!(line.trim(), "|" | "Id") {
            fields.push((0, Vec::new()));
            continue;
        }
        let open = fields.last().map_or(0, |(label, _)| *label);
        let in_prose = matches!(LABELS[open].1, Some(Column::Rules | Column::Content));
        let may_open = |label: usize| {
            let is_due = match LABELS[label].1 {
                None | Some(Column::Content) => true,
                Some(Column::Confidence) => confidence.is_none_or(|line| at == line),
                Some(_) => confidence.is_none_or(|line| at > line),
            };
            fields.iter().all(|(seen, _)| *seen != label) && (!in_prose || (label > open && is_due))
        };
        let labelled = (LABELS.iter().enumerate())
            .find_map(|(label, (name, _))| Some((label, after(name, line)?)))
            .filter(|(label, _)| may_open(*label));
        match (labelled, fields.last_mut()) {
            (Some((label, value)), _) => fields.push((label, vec![value])),
            (None, Some((_, value))) => value.push(line.trim()),
            (None, None) => {}
        }
    }
    fields.retain(|(label, _)| *label > 0);
    fields
}

fn fill(row: &mut Row, label: usize, lines: &[&str], remarks: &mut Vec<String>) {
    let text = lines.join("\n");
    match LABELS[label] {
        (name, None) => row.set_extra(name, &text),
        (_, Some(Column::Game)) => row.set_each(Column::Game, [text]),
        (_, Some(Column::Source)) => {
            let (references, unread) = references(lines);
            row.set_each(Column::Source, references);
            remarks.extend(unread.map(|line| {
                format!("The record on line {} was taken to end before {line:?}.", row.number)
            }));
        }
        (_, Some(column @ (Column::Ages | Column::Status | Column::Spaces | Column::Genders))) => {
            row.set_each(column, text.split([',', ';', '\n']).filter(|it| !it.trim().is_empty()));
        }
        (_, Some(Column::Confidence)) => {
            row.set(Column::Confidence, &text);
            row.set(Column::ConfidenceBy, DLP);
        }
        (_, Some(column)) => row.set(column, &text),
    }
}

/// The references under the label, and the first line of whatever else the page ends with.
fn references<'a>(lines: &[&'a str]) -> (Vec<String>, Option<&'a str>) {
    let mut references: Vec<String> = Vec::new();
    let mut parted = false;
    for line in lines {
        let is_dated = super::year_in(line).is_some();
        match references.last_mut() {
            _ if line.is_empty() => {}
            Some(_) if parted && !is_dated => return (references, Some(line)),
            Some(last) if !(parted || (is_dated && last.ends_with('.'))) => {
                *last += &format!(" {line}")
            }
            _ => references.push((*line).to_owned()),
        }
        parted = line.is_empty();
    }
    (references, None)
}
