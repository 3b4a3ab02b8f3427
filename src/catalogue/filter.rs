//! Which records a list shows, and in what order.

use super::atlas::Area;
use super::search::{Query, QueryTooLong, fold};
use super::{Kind, Years};

/// A way to divide records, with a count for each value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facet {
    Playable,
    People,
    Class,
    Type,
    Century,
    Source,
    Game,
    Region,
    Period,
}

impl Facet {
    #[deprecated = "it lacks the later facets; use `Facet::all`"]
    pub const ALL: [Self; 7] = {
        use Facet::*;
        [Playable, People, Class, Type, Century, Source, Game]
    };

    /// Every facet, in the order that lists offer them in.
    pub fn all() -> impl Iterator<Item = Self> {
        use Facet::*;
        [Playable, People, Region, Class, Type, Period, Century, Source, Game].into_iter()
    }

    /// The query parameter that filters by the facet.
    pub fn parameter(self) -> &'static str {
        self.words().0
    }

    pub fn heading(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Playable => ("playable", "Playable"),
            Self::People => ("people", "People"),
            Self::Class => ("class", "Class"),
            Self::Type => ("type", "Type of evidence"),
            Self::Century => ("century", "Century"),
            Self::Source => ("source", "Source"),
            Self::Game => ("game", "Game"),
            Self::Region => ("region", "Region"),
            Self::Period => ("period", "Period"),
        }
    }

    /// The form in which two spellings of one value are equal.
    pub fn key(self, value: &str) -> String {
        match (self, value) {
            (Self::People | Self::Class | Self::Type | Self::Region | Self::Period, _) => {
                fold(value)
            }
            (Self::Playable, "true") => "yes".to_owned(),
            (Self::Playable, "false") => "no".to_owned(),
            _ => value.to_owned(),
        }
    }

    /// Whether the facet says something about a list of this kind.
    pub fn divides(self, kind: Kind) -> bool {
        !matches!((self, kind), (Self::Game, Kind::Game) | (Self::Source, Kind::Source))
    }
}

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

/// Conditions that a record must all meet. Games and sources meet them through their evidence.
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
        let mut filter = Self::default();
        for (name, value) in parameters.into_iter().map(|(name, value)| (name, value.trim())) {
            let refuse = |wanted: &str| FilterError::Value {
                name: name.to_owned(),
                value: value.to_owned(),
                wanted: wanted.to_owned(),
            };
            let years =
                || read_years(value).ok_or_else(|| refuse("a year or a date, such as 1890"));
            match name {
                _ if value.is_empty() => {}
                "q" => filter.query = Query::parse(value)?,
                "from" => filter.years.get_or_insert_default().first = years()?.first,
                "to" => filter.years.get_or_insert_default().last = years()?.last,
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
                "playable" if !["yes", "no", "true", "false"].contains(&value) => {
                    return Err(refuse("yes or no"));
                }
                _ => {
                    let facet = Facet::all().find(|facet| facet.parameter() == name);
                    filter.values.extend(facet.map(|facet| (facet, value.to_owned())));
                }
            }
        }
        match filter.years {
            Some(years) if !years.overlaps(years) => Err(FilterError::Backwards),
            _ => Ok(filter),
        }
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

fn read_years(text: &str) -> Option<Years> {
    match text.parse() {
        Ok(year) => Some(Years { first: Some(year), last: Some(year) }),
        Err(_) => {
            Years::of_edtf(&super::read_date(text).or_else(|_| super::read_edtf(text)).ok()??)
        }
    }
}
