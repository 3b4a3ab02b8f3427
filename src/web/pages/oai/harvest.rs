//! A harvest's place in its list. The resumption token holds all of it, so tokens never expire.

use edtf_core::Edtf;

use super::identifier;
use super::request::Refusal;
use crate::catalogue::Kind;
use crate::store::Changed;

#[derive(Debug)]
pub struct Harvest {
    pub changed: Changed,
    /// The number of the last record sent.
    pub after: i64,
    /// How many records have been sent.
    pub cursor: u32,
    /// How long the list was when it was counted. Counting it for each reply would be quadratic.
    pub size: Option<u32>,
}

impl Harvest {
    pub fn begin(
        set: Option<&str>,
        from: Option<&str>,
        until: Option<&str>,
    ) -> Result<Self, Refusal> {
        let bad = |cause: &str| Refusal::BadArgument(cause.to_owned());
        let misshapen = || bad("Give from and until as YYYY-MM-DD or as YYYY-MM-DDThh:mm:ssZ.");
        let first = from.map(|it| time(it, "T00:00:00Z").ok_or_else(misshapen)).transpose()?;
        let last = until.map(|it| time(it, "T23:59:59Z").ok_or_else(misshapen)).transpose()?;
        if from.zip(until).is_some_and(|(from, until)| from.len() != until.len()) {
            return Err(bad("Give from and until with the same granularity."));
        }
        if until.is_some() && from > until {
            return Err(bad("From is later than until."));
        }
        let kind = set.map(|it| identifier::set(it).ok_or(Refusal::NoRecordsMatch)).transpose()?;
        let changed = Changed { kind, from: first, until: last, standing_only: false };
        Ok(Self { changed, after: 0, cursor: 0, size: None })
    }

    pub fn resume(token: &str) -> Option<Self> {
        let parts = token.split('_').map(|part| (!part.is_empty()).then_some(part));
        let parts = Vec::from_iter(parts);
        let (&[after, cursor, set, from, until], rest) = parts.split_first_chunk()?;
        let size = match rest {
            // The tokens of release 0.1.0 end here.
            [] => None,
            [size] => Some((*size)?.parse().ok()?),
            _ => return None,
        };
        let begun = Self::begin(set, from, until).ok()?;
        Some(Self { after: after?.parse().ok()?, cursor: cursor?.parse().ok()?, size, ..begun })
    }

    pub fn token(&self) -> String {
        let Self { changed: Changed { kind, from, until, .. }, after, cursor, size } = self;
        let [from, until] = [from, until].map(|time| time.as_deref().unwrap_or_default());
        let size = size.map(|size| format!("_{size}")).unwrap_or_default();
        format!("{after}_{cursor}_{}_{from}_{until}{size}", kind.map_or("", Kind::plural))
    }
}

/// A day or a second that exists, as a second.
fn time(text: &str, time_of_day: &str) -> Option<String> {
    let shape: String = text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    let time = match shape.as_str() {
        "0000-00-00" => format!("{text}{time_of_day}"),
        "0000-00-00T00:00:00Z" => text.to_owned(),
        _ => return None,
    };
    Edtf::parse(&time).is_ok().then_some(time)
}
