//! Turning and mirroring a track, so that races which differ only in that are solved once.

use super::Track;

/// For each course, what every course becomes when the track is moved to make that one the first.
#[derive(Debug, Clone, Default)]
pub(super) struct Symmetry(Vec<Vec<Option<u8>>>);

impl Symmetry {
    pub fn of(track: &Track) -> Self {
        // Where a course starts and which way it runs, as a marker on another course sees it.
        let seen_from = |own: u8, other: u8| {
            let places = i16::from(track.places);
            let ahead = i16::from(track.gate(other)) - i16::from(track.gate(own));
            let ahead = if own.is_multiple_of(2) { ahead } else { -ahead };
            (ahead.rem_euclid(places), own % 2 == other % 2)
        };
        let courses = || 0..track.courses();
        let image = |own, other| courses().find(|to| seen_from(0, *to) == seen_from(own, other));
        Self(courses().map(|own| courses().map(|other| image(own, other)).collect()).collect())
    }

    /// None if either is no course, or no gate is where the other's would come to be.
    pub fn image(&self, own: u8, other: u8) -> Option<u8> {
        *self.0.get(usize::from(own))?.get(usize::from(other))?
    }
}
