//! A request's query parameters, and links that vary them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::mangled::is_tracking;
use super::{WebError, WebResult};

/// Names and values, in order. Those left blank in a form are not kept.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Parameters(Vec<(String, String)>);

impl Parameters {
    /// The most bytes that a query string may have.
    pub const LONGEST: usize = 32 * 1024;

    pub fn parse(query: &str) -> WebResult<Self> {
        if query.len() > Self::LONGEST {
            let most = Self::LONGEST;
            let why = format!("The address is too long: its query can have at most {most} bytes.");
            return Err(WebError::BadRequest(why));
        }
        // A ruleset could have a setting called `ref`, so a game's page judges names such as that.
        let tracking =
            |name: &str| name.ends_with("clid") || name.contains('_') && is_tracking(name);
        let pairs = form_urlencoded::parse(query.as_bytes())
            .filter(|(name, value)| !value.trim().is_empty() && !tracking(name));
        Ok(Self(pairs.map(|(name, value)| (name.into_owned(), value.trim().to_owned())).collect()))
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The last value given for a name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(found, _)| found == name).map(|(_, value)| value.as_str())
    }

    /// Every value given for a name.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.pairs().filter(move |(found, _)| *found == name).map(|(_, value)| value)
    }

    /// A value for a form field, which is blank if none was given.
    pub fn typed(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// A whole number, which must be in range if it is given.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> WebResult<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.get(name) else { return Ok(None) };
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.map(Some).ok_or_else(|| {
            let wanted = format!("a whole number from {} to {}", range.start(), range.end());
            WebError::bad_parameter(name, text, &wanted)
        })
    }

    /// These parameters with one more.
    pub fn and(mut self, name: &str, value: impl Display) -> Self {
        self.0.push((name.to_owned(), value.to_string()));
        self
    }

    /// These parameters, and then some others.
    pub fn followed_by(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// These parameters with a name's value replaced.
    pub fn with(&self, name: &str, value: impl Display) -> Self {
        self.without(&[name]).and(name, value)
    }

    pub fn without(&self, names: &[&str]) -> Self {
        self.keeping(|name, _| !names.contains(&name))
    }

    pub fn keeping(&self, keep: impl Fn(&str, &str) -> bool) -> Self {
        Self(self.0.iter().filter(|(name, value)| keep(name, value)).cloned().collect())
    }

    /// A link to a path with these parameters.
    pub fn link(&self, path: &str) -> String {
        if self.0.is_empty() {
            return path.to_owned();
        }
        let mut link = String::with_capacity(path.len() + 32 * self.0.len());
        link.extend([path, "?"]);
        let start = link.len();
        form_urlencoded::Serializer::for_suffix(&mut link, start).extend_pairs(&self.0);
        if link[start..].contains("%2C") {
            return format!("{path}?{}", link[start..].replace("%2C", ","));
        }
        link
    }
}

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Parameters {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}
