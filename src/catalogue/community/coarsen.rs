//! Showing the public roughly where evidence comes from, and no more.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::scrub::Scrubber;
use crate::catalogue::{Evidence, Location, Precision};

/// The widest square that a point can be moved within, in degrees.
pub const COARSEST: u8 = 30;

/// What the public sees in place of all of a record's locations.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Coarsening {
    /// The wider region to name, if any.
    pub place: Option<String>,
    /// Each point is shown at the middle of the square of this many degrees that it is in.
    /// Without it, no point is shown.
    pub degrees: Option<u8>,
}

impl Coarsening {
    /// The middle is the same for every point of a square, so nothing can be worked back from it.
    fn location(&self, precise: &Location) -> Location {
        let side = self.degrees.filter(|side| *side > 0).map(|side| f64::from(side.min(COARSEST)));
        let middle = |angle: f64, limit: f64, side: f64| {
            (((angle / side).floor() + 0.5) * side).clamp(-limit, limit)
        };
        let point = precise.point().zip(side);
        let (latitude, longitude) = point
            .map(|((north, east), side)| (middle(north, 90.0, side), middle(east, 180.0, side)))
            .unzip();
        let place = Some(self.place.clone().unwrap_or_else(|| "Place withheld".to_owned()));
        Location {
            place,
            latitude,
            longitude,
            precision: Some(Precision::Region),
            ..Location::default()
        }
    }

    fn could_give(&self, location: &Location) -> bool {
        let coarse = self.location(location);
        location.is_region()
            && (location.label(), location.point()) == (coarse.label(), coarse.point())
    }
}

impl Evidence {
    /// Whether any of some texts gives away a place that this record's coarsening withholds.
    pub fn is_given_away_by<'a>(&self, mut texts: impl Iterator<Item = &'a str>) -> bool {
        self.withheld_places(&[]).is_some_and(|places| texts.any(|text| places.finds(text)))
    }

    /// What finds the places that this record's coarsening withholds, its `former` ones included.
    pub(crate) fn withheld_places(&self, former: &[Location]) -> Option<Scrubber> {
        let region = self.coarsened.as_ref()?.place.as_deref().unwrap_or_default();
        let precise: Vec<_> = self.locations.iter().chain(former).collect();
        Some(Scrubber::new(&precise, region).except_words_of(region))
    }

    /// Puts back what coarsening takes out whole, if this is a copy of `held` that one of these
    /// coarsenings has made.
    pub(crate) fn undo_coarsening(&mut self, held: &Self, coarsenings: &[Coarsening]) {
        let is_coarse = |at: &Location| {
            coarsenings.iter().any(|it| it.could_give(at)) && !held.locations.contains(at)
        };
        if !self.locations.iter().any(is_coarse) {
            return;
        }
        self.locations.clone_from(&held.locations);
        self.problems.clone_from(&held.problems);
        if self.reproductions.is_empty() {
            self.reproductions.clone_from(&held.reproductions);
        }
        for (heading, value) in &held.extra {
            self.extra.entry(heading.clone()).or_insert_with(|| value.clone());
        }
    }

    /// Takes the precise place out of a record that is marked as coarsened. `former` are the
    /// locations of its earlier revisions, which its text may still name.
    pub fn coarsen(&mut self, former: &[Location]) {
        let Some(coarsening) = self.coarsened.clone() else { return };
        let precise: Vec<_> = self.locations.iter().chain(former).collect();
        let scrubber = Scrubber::new(&precise, coarsening.place.as_deref().unwrap_or_default());
        let mut coarse = Vec::new();
        for location in self.current_locations().map(|precise| coarsening.location(precise)) {
            if !coarse.contains(&location) {
                coarse.push(location);
            }
        }
        self.locations = coarse;
        // These can give the place in forms that cannot be recognised, such as a grid reference.
        self.notes.retain(|note| note.about.as_deref() != Some("location"));
        self.problems.clear();
        self.extra.clear();
        self.private.clear();
        self.reproductions.clear();

        let remarks = [
            &mut self.confidence_by,
            &mut self.confidence_reason,
            &mut self.recorded_by,
            &mut self.credit,
        ];
        let statements = self.accounts.iter_mut().chain(&mut self.notices);
        let texts = [&mut self.rules, &mut self.content, &mut self.date.as_recorded]
            .into_iter()
            .chain(remarks.into_iter().flatten())
            .chain(self.uncertainty.iter_mut().chain(&mut self.players.spaces))
            .chain(self.sources.iter_mut().filter_map(|cited| cited.pages.as_mut()))
            .chain(self.notes.iter_mut().flat_map(|note| [&mut note.text, &mut note.by]))
            .chain(statements.map(|statement| &mut statement.text));
        texts.for_each(|text| *text = scrubber.scrub(text));
    }
}
