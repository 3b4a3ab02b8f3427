//! A draft as the fields of a form. Each field is named for its place in the file: `counts.2.points`.

use toml_edit::{Item, Table};

use super::mechanism::definition;
use super::question::RuleQuestion;
use super::{Draft, GROUNDED, fall, mechanisms};
use crate::sorting::Arrange;

const SETS: &str = "Sets";

/// How a field is typed in, and what its text becomes in the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Words,
    Sentences,
    Number,
    Flag,
    Fall,
    /// Each value with its label.
    Choice(Vec<(String, String)>),
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub label: String,
    pub input: Input,
    pub value: String,
}

/// One table of a list.
#[derive(Debug)]
pub struct Row {
    pub name: String,
    pub fields: Vec<Field>,
    /// The fields of its basis.
    pub ground: Vec<Field>,
    /// The settings under which it holds, and the provisions that it sets, as the file has them.
    pub terms: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Form {
    pub head: Vec<Field>,
    /// The fields of each question about the mechanism.
    pub questions: Vec<Vec<Field>>,
    pub lots: Vec<Row>,
    pub counts: Vec<Row>,
    pub outcomes: Vec<Row>,
    pub rulings: Vec<Row>,
    /// The rules, and after them the worked examples.
    pub rules: Vec<Row>,
}

fn choice(options: &[(&str, &str)]) -> Input {
    Input::Choice(options.iter().map(|&(value, label)| (value.into(), label.into())).collect())
}

impl Field {
    fn new(name: String, label: &str, mut input: Input, item: Option<&Item>) -> Self {
        let value = match (item, &input) {
            (None, _) => String::new(),
            (Some(item), Input::Fall) => fall::write(item),
            (Some(item), Input::Flag) if item.as_bool() != Some(true) => String::new(),
            (Some(item), _) => item.as_str().map_or_else(|| bare(item), str::to_owned),
        };
        // A value that the form does not offer is kept, and not lost to the first option.
        if let Input::Choice(options) = &mut input
            && options.iter().all(|(offered, _)| *offered != value)
        {
            options.push((value.clone(), value.clone()));
        }
        Self { name, label: label.to_owned(), input, value }
    }

    /// Shows what the file means by leaving the key out.
    fn or(self, usual: &str) -> Self {
        if self.value.is_empty() { Self { value: usual.to_owned(), ..self } } else { self }
    }

    /// Whether it is a fall that is not in the notation of the form.
    pub fn is_misread(&self) -> bool {
        self.input == Input::Fall && !self.value.is_empty() && fall::read(&self.value).is_none()
    }
}

/// A value as the file has it, without the space and comment around it.
fn bare(item: &Item) -> String {
    item.clone().into_value().map(|value| value.decorated("", "").to_string()).unwrap_or_default()
}

impl Row {
    fn new(list: &str, number: usize, table: &Table) -> Self {
        let name = format!("{list}.{number}");
        let path = |key: &str| format!("{name}.{key}");
        let field = |key: &str, label, input| Field::new(path(key), label, input, table.get(key));
        let mut fields = match list {
            "lots" => vec![
                field("label", "Called", Input::Words),
                field("name", "Name in falls", Input::Words),
                field("count", "How many", Input::Number).or("1"),
                field("long", "A stick", Input::Flag),
            ],
            "rules" => vec![
                field("title", "Title", Input::Words),
                field("text", "The rule", Input::Sentences),
            ],
            "examples" => vec![
                field("title", "Title", Input::Words),
                field("text", "What happens", Input::Sentences),
            ],
            _ => vec![field("text", "In words", Input::Words)],
        };
        let sides = (0..).map_while(|side| Some((side, table.get("sides")?.get(side)?)));
        fields.extend(sides.map(|(side, item)| {
            let label = format!("Side {}", side + 1);
            Field::new(format!("{name}.sides.{side}.name"), &label, Input::Words, item.get("name"))
        }));
        if list == "counts" || table.contains_key("fall") {
            fields.push(field("fall", "Fall", Input::Fall));
        }
        if list == "outcomes" {
            fields.push(field("weight", "Weight", Input::Number));
        }
        if !matches!(list, "lots" | "rules" | "examples") {
            fields.push(field("points", "Points", Input::Number));
            let effects = choice(&[("", "None"), ("game", "Wins the game")]);
            fields.push(field("effect", "Effect", effects));
            fields.push(field("again", "Throw again", Input::Flag));
        }
        let bases = [("assumed", "Assumed"), ("inferred", "Inferred"), ("attested", "Attested")];
        let mut ground = vec![
            field("basis", "Basis", choice(&bases)),
            field("evidence", "Evidence, if another record", Input::Words),
            field("pages", "Pages", Input::Words),
            field("section", "Or section", Input::Words),
            field("why", "Reason", Input::Sentences),
        ];
        ground.retain(|_| list != "lots");
        let terms = [
            ("when", "Only when"),
            ("sets", SETS),
            ("moves", "Moves"),
            ("sum", "Adds the sides’ values:"),
        ];
        let terms =
            terms.into_iter().filter_map(|(key, label)| Some((label, bare(table.get(key)?))));
        Self { terms: terms.collect(), name, fields, ground }
    }

    /// Whether it is a rule that sets nothing.
    pub(crate) fn is_words_only(&self) -> bool {
        self.name.starts_with("rules.") && self.terms.iter().all(|(label, _)| *label != SETS)
    }

    /// What its basis is now.
    pub fn standing(&self) -> &str {
        self.ground.first().map_or("", |basis| &basis.value)
    }
}

impl Form {
    pub fn of(draft: &Draft) -> Self {
        let head = |key: &str, label, input| Field::new(key.into(), label, input, draft.0.get(key));
        let rows = |list| -> Vec<Row> {
            (0..).zip(draft.rows(list)).map(|(n, it)| Row::new(list, n, it)).collect()
        };
        let questions = RuleQuestion::of(draft.mechanism());
        Self {
            head: vec![
                head("title", "Title", Input::Words),
                head("evidence", "The evidence record that it cites", Input::Words),
                head("mechanism", "Mechanism", Input::Choice(mechanisms())),
                head("description", "A description, in words only", Input::Sentences),
                head("credit", "Whose work it is", Input::Words),
            ],
            questions: questions.map(|question| question_fields(draft, question)).collect(),
            lots: rows("lots"),
            counts: rows("counts"),
            outcomes: rows("outcomes"),
            rulings: rows("rulings"),
            rules: rows("rules").into_iter().chain(rows("examples")).collect(),
        }
    }

    /// The lists to show: each one's name, its heading, what can be added to it, and its rows.
    pub fn lists(&self) -> Vec<(&'static str, &'static str, &'static str, &[Row])> {
        let mechanism = self.head.iter().find(|field| field.name == "mechanism");
        let throws = mechanism.is_none_or(|field| definition(&field.value).throws);
        let of_lots = throws && (!self.lots.is_empty() || self.outcomes.is_empty());
        let rules = self.rules.partition_point(|row| row.name.starts_with("rules"));
        let lists = [
            (of_lots, ("lots", "Lots", "lots of another kind", &self.lots[..])),
            (of_lots, ("counts", "Counts", "a count", &self.counts)),
            (throws && !of_lots, ("outcomes", "Outcomes", "an outcome", &self.outcomes)),
            (false, ("rulings", "Rulings on the counts", "", &self.rulings)),
            (true, ("rules", "Rules", "a rule", &self.rules[..rules])),
            (false, ("examples", "Worked examples", "", &self.rules[rules..])),
        ];
        let shown = lists.into_iter().filter(|(usual, list)| *usual || !list.3.is_empty());
        shown.map(|(_, list)| list).collect()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        [&self.lots, &self.counts, &self.outcomes, &self.rulings, &self.rules].into_iter().flatten()
    }
}

fn question_fields(draft: &Draft, question: &RuleQuestion) -> Vec<Field> {
    let (answer, number) = draft.answered(question).unzip();
    let field = |part, label: &str, input, value: Option<String>| Field {
        name: format!("{part}.{}", question.id),
        label: label.to_owned(),
        input,
        value: value.unwrap_or_default(),
    };
    let mut fields = Vec::new();
    if question.answers.len() > 1 {
        let labels = question.answers.iter().map(|answer| answer.label.clone());
        let unanswered =
            answer.is_none().then(|| (String::new(), "As the rules below have it".into()));
        let options = unanswered.into_iter().chain((0..).map(|n: u8| n.to_string()).zip(labels));
        let input = Input::Choice(options.collect());
        fields.push(field("answer", &question.title, input, answer.map(|it| it.to_string())));
    }
    if let Some(asked) = &question.number {
        let number = number.flatten().map(|it| it.to_string());
        fields.push(field("number", &asked.label, Input::Number, number));
    }
    fields
}

/// The line at which each table of a file begins, in order, with the name of its row if it is one.
pub fn rows_by_line(text: &str) -> Vec<(usize, Option<String>)> {
    let Ok(file) = toml_edit::Document::parse(text) else { return Vec::new() };
    let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line =
        |table: &Table| table.span().map(|span| ends.partition_point(|end| *end < span.start) + 1);
    let mut rows = Vec::new();
    for (list, item) in file.iter() {
        rows.extend(item.as_table().and_then(line).map(|line| (line, None)));
        let shown = list == "lots" || (GROUNDED.contains(&list) && list != "making");
        for (number, table) in item.as_array_of_tables().into_iter().flatten().enumerate() {
            rows.extend(line(table).map(|line| (line, shown.then(|| format!("{list}.{number}")))));
        }
    }
    rows.arrange_by(Ord::cmp);
    rows
}
