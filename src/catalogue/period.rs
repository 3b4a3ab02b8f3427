//! A stretch of years, divided for a timeline.

use time::OffsetDateTime;

use super::Years;

/// The years from `first` to `last`, both included, numbered as in EDTF.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub first: i32,
    pub last: i32,
}

impl Period {
    /// No period reaches further than this from year 0, so that sums of years cannot overflow.
    const FURTHEST: i32 = 1_000_000;

    pub fn new(first: i32, last: i32) -> Self {
        let [first, last] = [first, last].map(|year| year.clamp(-Self::FURTHEST, Self::FURTHEST));
        Self { first: first.min(last), last: first.max(last) }
    }

    /// From 3500 BCE to this year.
    pub fn history() -> Self {
        Self::new(-3499, OffsetDateTime::now_utc().year())
    }

    /// The years that a date is known to touch. An open end adds none.
    pub fn known(years: Years) -> Option<Self> {
        Some(Self::new(years.earliest()?, years.last.or(years.first)?))
    }

    /// The least period that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// The period with some years to spare on each side, but no more of the future.
    pub fn with_margin(self) -> Self {
        let margin = (self.length() / 25).max(4);
        let last = (self.last + margin).min(Self::history().last).max(self.last);
        Self::new(self.first - margin, last)
    }

    pub fn years(self) -> Years {
        Years { first: Some(self.first), last: Some(self.last) }
    }

    pub fn length(self) -> i32 {
        self.last - self.first + 1
    }

    /// How far along the period a year begins, from 0 to 100.
    pub fn percent(self, year: i32) -> f64 {
        let along = (f64::from(year) - f64::from(self.first)) / f64::from(self.length());
        100.0 * along.clamp(0.0, 1.0)
    }

    /// The years that a reader would call round, as many as there is room for.
    pub fn round_years(self, most: i32) -> Vec<i32> {
        let mut steps = (0..8).flat_map(|power| [1, 2, 5].map(|n| n * 10_i32.pow(power)));
        let step = steps.find(|step| step * most >= self.length()).unwrap_or(self.length());
        // 500 BCE is year -499, and the era begins with year 1.
        let round = |n: i32| if n > 0 { n * step } else { n * step + 1 };
        let mut years: Vec<_> = (self.first / step - 1..=self.last / step + 1).map(round).collect();
        years.dedup();
        years.retain(|year| (self.first..=self.last).contains(year));
        years
    }

    /// The period cut at round years into about this many parts, or fewer.
    pub fn parts(self, most: i32) -> Vec<Self> {
        let mut starts = [vec![self.first], self.round_years(most), vec![self.last + 1]].concat();
        starts.dedup();
        starts.windows(2).map(|pair| Self { first: pair[0], last: pair[1] - 1 }).collect()
    }
}
