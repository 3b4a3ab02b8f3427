//! Which records a list shows, and in what order.

use super::atlas::Area;
use super::search::{Query, QueryTooLong};
use super::{Facet, Years};

/// The order of a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Relevance,
    Playable,
    Name,
    Oldest,
    Newest,
    Confidence,
}

impl Sort {
    pub const ALL: [Self; 6] =
        [Self::Relevance, Self::Playable, Self::Name, Self::Oldest, Self::Newest, Self::Confidence];

    /// The value of the `sort` parameter.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Relevance => ("relevance", "Best match"),
            Self::Playable => ("playable", "Playable first"),
            Self::Name => ("name", "Name"),
            Self::Oldest => ("oldest", "Oldest first"),
            Self::Newest => ("newest", "Newest first"),
            Self::Confidence => ("confidence", "Highest confidence"),
        }
    }
}

/// What a record lacks that the map or the timeline needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    Place,
    Date,
}

/// Conditions that a record must all meet. Games and sources meet them through their evidence,
/// of which one record must meet them together.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub query: Query,
    pub values: Vec<(Facet, String)>,
    /// Years that the date must overlap.
    pub years: Option<Years>,
    /// The least confidence.
    pub confidence: Option<u8>,
    /// An area that one of its places must be in.
    pub area: Option<Area>,
    pub missing: Option<Missing>,
    pub sort: Option<Sort>,
}

/// A filter's parameter has a value that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FilterError {
    #[error(transparent)]
    Query(#[from] QueryTooLong),
    #[error("“{value}” will not do for {name}: give {wanted}.")]
    Value { name: String, value: String, wanted: String },
    #[error("The date in “from” is later than the date in “to”. Swap them.")]
    Backwards,
}

impl Filter {
    /// Reads a filter from query parameters, passing over those that are blank or not its own.
    pub fn parse<'a>(
        parameters: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, FilterError> {
        let (mut filter, mut published) = (Self::default(), Years::default());
        for (name, value) in parameters.into_iter().map(|(name, value)| (name, value.trim())) {
            let refuse = |wanted: &str| FilterError::Value {
                name: name.to_owned(),
                value: value.to_owned(),
                wanted: wanted.to_owned(),
            };
            let years = || {
                read_years(value).ok_or_else(|| refuse("a year or a date, such as 1890 or 500 BCE"))
            };
            match name {
                _ if value.is_empty() => {}
                "q" => filter.query = Query::parse(value)?,
                "from" => filter.years.get_or_insert_default().first = years()?.first,
                "to" => filter.years.get_or_insert_default().last = years()?.last,
                "published" => published = years()?,
                "published_from" => published.first = years()?.first,
                "published_to" => published.last = years()?.last,
                "confidence" => {
                    let least = value.parse().ok().filter(|least| *least <= 100);
                    let least = least.ok_or_else(|| refuse("a number from 0 to 100"))?;
                    filter.confidence = Some(least);
                }
                "bbox" => {
                    let wanted = "west,south,east,north in degrees, such as 25,22,35,32";
                    filter.area = Some(Area::parse(value).ok_or_else(|| refuse(wanted))?);
                }
                "missing" if value == "place" => filter.missing = Some(Missing::Place),
                "missing" if value == "date" => filter.missing = Some(Missing::Date),
                "missing" => return Err(refuse("place or date")),
                "sort" => {
                    let sort = Sort::ALL.into_iter().find(|sort| sort.name() == value);
                    let names = Sort::ALL.map(Sort::name).join(", ");
                    filter.sort = Some(sort.ok_or_else(|| refuse(&format!("one of {names}")))?);
                }
                "playable" | "open_ends" if !["yes", "no", "true", "false"].contains(&value) => {
                    return Err(refuse("yes or no"));
                }
                "open_ends" => filter.values.push((Facet::OpenEnds, value.to_owned())),
                _ => {
                    let facet = Facet::all().find(|facet| facet.parameter() == name);
                    filter.values.extend(facet.map(|facet| (facet, value.to_owned())));
                }
            }
        }
        if filter.years.into_iter().chain([published]).any(|years| !years.overlaps(years)) {
            return Err(FilterError::Backwards);
        }
        if published != Years::default() {
            let end = |year: Option<i32>| year.map(|year| year.to_string()).unwrap_or_default();
            let span = format!("{}/{}", end(published.first), end(published.last));
            filter.values.push((Facet::Published, span));
        }
        Ok(filter)
    }

    /// Everything that has this value.
    pub fn by(facet: Facet, value: &str) -> Self {
        Self { values: vec![(facet, value.to_owned())], ..Self::default() }
    }

    /// Whether it has no conditions, so that every record meets it.
    pub fn is_blank(&self) -> bool {
        let Self { query, values, years, confidence, area, missing, sort: _ } = self;
        let limits = [years.is_some(), confidence.is_some(), area.is_some(), missing.is_some()];
        query.is_blank() && values.is_empty() && !limits.contains(&true)
    }

    /// The order asked for, or else the natural one.
    pub fn order(&self) -> Sort {
        self.sort.unwrap_or(if self.query.is_blank() { Sort::Playable } else { Sort::Relevance })
    }
}

/// The years that a value of [`Facet::Published`] stands for.
pub(super) fn published_years(value: &str) -> Option<Years> {
    let Some((first, last)) = value.split_once('/') else { return read_years(value) };
    Some(Years { first: first.parse().ok(), last: last.parse().ok() })
}

fn read_years(text: &str) -> Option<Years> {
    match text.parse() {
        Ok(year) => Some(Years { first: Some(year), last: Some(year) }),
        Err(_) => {
            Years::of_edtf(&super::read_date(text).or_else(|_| super::read_edtf(text)).ok()??)
        }
    }
}
