//! The fields for dates and confidence, and the mistakes that are shown beside them.

use actix_web::http::StatusCode;

use super::Refine;
use crate::catalogue::{Filter, FilterError, Kind, year_label};
use crate::web::http::{FIGURE, Parameters, RequestContext, WebError, WebResult};

const DATES: [&str; 2] = ["from", "to"];
const PUBLISHED: [&str; 2] = ["published_from", "published_to"];
const CONFIDENCE: [&str; 1] = ["confidence"];
const FIELDS: [&[&str]; 3] = [&PUBLISHED, &DATES, &CONFIDENCE];

#[derive(Debug)]
pub struct Fieldset {
    pub legend: &'static str,
    pub hint: Option<&'static str>,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub value: String,
    pub is_date: bool,
    pub mistake: Option<String>,
    /// Whether it has the form's first mistake, which the reader is taken to.
    pub is_first_mistake: bool,
}

struct Mistake {
    /// The fields that cannot be used. The message stands beside the first.
    fields: Vec<&'static str>,
    message: String,
}

/// A request's filter, and the status of its page. A mistake in one of the form's fields leaves that
/// field out, so that the page can show it there with every other filter in force. JSON and files
/// have no form, and are refused.
pub fn read_filter(context: &RequestContext) -> WebResult<(Filter, StatusCode)> {
    let asked = &context.parameters;
    let Some(mistake) = mistakes(asked).into_iter().next() else {
        return Ok((Filter::parse(asked.pairs())?, StatusCode::OK));
    };
    if context.wants_json || ["table", FIGURE].iter().any(|file| asked.get(file).is_some()) {
        return Err(WebError::BadRequest(mistake.message));
    }
    Ok((Filter::parse(without_mistakes(asked).pairs())?, StatusCode::BAD_REQUEST))
}

pub(super) fn without_mistakes(asked: &Parameters) -> Parameters {
    let fields: Vec<_> = mistakes(asked).into_iter().flat_map(|it| it.fields).collect();
    asked.without(&fields)
}

fn mistakes(asked: &Parameters) -> Vec<Mistake> {
    let fault = |names: &[&str]| {
        Filter::parse(asked.pairs().filter(|(name, _)| names.contains(name))).err()
    };
    let mut found = Vec::new();
    for names in FIELDS.into_iter().filter(|names| fault(names).is_some()) {
        let alone = names.iter().filter_map(|name| {
            Some(Mistake { fields: vec![*name], message: fault(&[*name])?.to_string() })
        });
        let alone: Vec<_> = alone.collect();
        if let ([], [from, to]) = (&alone[..], names) {
            let message = backwards(asked.typed(from), asked.typed(to));
            found.push(Mistake { fields: names.to_vec(), message });
        }
        found.extend(alone);
    }
    found
}

/// In "2000 to 1000 BCE" the era is meant for both years, but each field is read by itself.
fn backwards(from: &str, to: &str) -> String {
    let (from, to) = (as_written(from), as_written(to));
    let before_era = format!("{from} BCE");
    match Filter::parse([("from", before_era.as_str()), ("to", to.as_str())]) {
        Ok(_) if Filter::parse([("from", "1"), ("to", to.as_str())]).is_err() => {
            format!("{from} is later than {to}. If you mean {before_era}, write that.")
        }
        _ => FilterError::Backwards.to_string(),
    }
}

/// A plain number counts as EDTF does, where -2000 is 2001 BCE. The field says what was understood.
fn as_written(date: &str) -> String {
    date.parse().map_or_else(|_| date.to_owned(), year_label)
}

pub(super) fn fieldsets(kind: Kind, asked: &Parameters) -> Vec<Fieldset> {
    let mistakes = mistakes(asked);
    let field = |(name, label): (&'static str, &'static str)| {
        let (is_date, typed) = (!CONFIDENCE.contains(&name), asked.typed(name));
        let at = mistakes.iter().position(|mistake| mistake.fields[0] == name);
        Field {
            name,
            label,
            value: if is_date { as_written(typed) } else { typed.to_owned() },
            is_date,
            mistake: at.map(|at| mistakes[at].message.clone()),
            is_first_mistake: at == Some(0),
        }
    };
    let range = |legend, [from, to]: [&'static str; 2], hint| {
        let fields = [(from, "From"), (to, "To")].map(field).into();
        Fieldset { legend, hint, fields }
    };
    let mut sets = Vec::new();
    if kind == Kind::Source || PUBLISHED.iter().any(|name| asked.get(name).is_some()) {
        sets.push(range("Year of publication", PUBLISHED, None));
    }
    let legend = if kind == Kind::Evidence { "Date" } else { "Date of the evidence" };
    sets.push(range(legend, DATES, Some("Such as 1850, 500 BCE or 3rd century BCE.")));
    let fields = vec![field(("confidence", "At least, out of 100"))];
    sets.push(Fieldset { legend: "Confidence", hint: None, fields });
    sets
}

impl Refine {
    pub fn has_mistake(&self) -> bool {
        self.fieldsets.iter().flat_map(|set| &set.fields).any(|field| field.mistake.is_some())
    }

    /// What the form of dates and confidence must carry along unseen.
    pub fn beside_fields(&self) -> Parameters {
        self.hidden(&FIELDS.concat())
    }
}
