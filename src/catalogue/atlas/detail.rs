//! What a closer map adds, from Natural Earth (public domain). `scripts/regions.sh` makes the file.

use std::sync::LazyLock;

use serde::Deserialize;

use super::packed::Packed;

static DETAILS: LazyLock<Vec<Detail>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("details.json")).expect("the tests read the details")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DetailKind {
    /// The borders between one country's states or provinces.
    Border,
    River,
    Lake,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Detail {
    pub kind: DetailKind,
    pub name: Option<String>,
    /// The least zoom at which it is drawn.
    zoom: f64,
    pub lines: Vec<Packed>,
}

impl Detail {
    /// No detail shows before this zoom.
    pub const FIRST_ZOOM: f64 = 2.5;
    /// The lines are good to a few kilometres. Any closer, they would put sites on the wrong bank.
    const LAST_ZOOM: f64 = 9.0;

    pub fn at(zoom: f64) -> impl Iterator<Item = &'static Self> {
        let shown = (Self::FIRST_ZOOM..=Self::LAST_ZOOM).contains(&zoom).then(|| DETAILS.iter());
        shown.into_iter().flatten().filter(move |detail| detail.zoom <= zoom)
    }
}
