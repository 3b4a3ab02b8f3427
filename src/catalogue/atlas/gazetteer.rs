//! Finding a region by its name. A name that could mean two regions finds neither.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::{Country, Region};
use crate::catalogue::search::fold;

static FILE: LazyLock<GazetteerFile> = LazyLock::new(|| {
    let text = include_str!("../../../data/gazetteer.toml");
    toml::from_str(text).expect("the tests read the gazetteer")
});
static ADDED: LazyLock<Vec<Region>> =
    LazyLock::new(|| FILE.regions.iter().map(AddedRegion::region).collect());
static COUNTRIES: LazyLock<Vec<Region>> =
    LazyLock::new(|| Country::all().iter().map(Region::of_country).collect());
static GAZETTEER: LazyLock<Gazetteer> = LazyLock::new(Gazetteer::build);

/// `data/gazetteer.toml`, which says what each of these is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GazetteerFile {
    ambiguous: Vec<String>,
    times: Vec<String>,
    centuries: Vec<String>,
    parts: BTreeMap<String, (f64, f64)>,
    same: BTreeMap<String, String>,
    regions: Vec<AddedRegion>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AddedRegion {
    names: Vec<String>,
    at: (f64, f64),
    within: Option<String>,
    #[serde(default)]
    shaded: Vec<String>,
}

impl AddedRegion {
    fn region(&self) -> Region {
        Region {
            names: self.names.clone(),
            within: self.within.clone(),
            latitude: self.at.0,
            longitude: self.at.1,
            shaded: self.shaded.iter().filter_map(|name| Country::named(name)).collect(),
            ..Region::default()
        }
    }
}

/// What a name stands for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Located {
    pub point: (f64, f64),
    /// The region, unless the name is of only a part of one.
    pub whole: Option<&'static Region>,
}

/// Regions by their folded names.
#[derive(Default)]
struct Gazetteer {
    /// What a name means when it stands alone. It is `None` for one listed as ambiguous.
    alone: FxHashMap<String, Option<&'static Region>>,
    /// Every region that has a name, for when its country follows it.
    namesakes: FxHashMap<String, Vec<&'static Region>>,
}

impl Gazetteer {
    fn build() -> Self {
        let mut gazetteer = Self::default();
        // An outlying territory follows its country in the file, and may share its name.
        for country in COUNTRIES.iter() {
            for name in &country.names {
                gazetteer.alone.entry(fold(name)).or_insert(Some(country));
            }
        }
        let (provinces, physical): (Vec<_>, Vec<_>) =
            Region::of_natural_earth().iter().partition(|region| region.within.is_some());
        for rank in [ADDED.iter().collect(), provinces, physical] {
            gazetteer.add(rank);
        }
        gazetteer.alone.extend(FILE.ambiguous.iter().map(|name| (fold(name), None)));
        // A name may lead by way of another, such as that of a country.
        for _ in 0..2 {
            for (name, meaning) in &FILE.same {
                let region = gazetteer.whole(meaning);
                gazetteer.alone.insert(fold(name), region);
            }
        }
        gazetteer
    }

    /// Adds regions of one rank. A name keeps the meaning that a higher rank has given it.
    fn add(&mut self, regions: Vec<&'static Region>) {
        let mut by_name: FxHashMap<String, Vec<&'static Region>> = FxHashMap::default();
        for region in regions {
            let mut names: Vec<_> = region.names.iter().map(|name| fold(name)).collect();
            names.dedup();
            names.into_iter().for_each(|name| by_name.entry(name).or_default().push(region));
        }
        for (name, regions) in by_name {
            let meaning = only(regions.iter().copied().filter(|region| !region.minor));
            if meaning.is_some() {
                self.alone.entry(name.clone()).or_insert(meaning);
            }
            self.namesakes.entry(name).or_default().extend(regions);
        }
    }

    fn named(&self, name: &str) -> Option<&'static Region> {
        *self.alone.get(&fold(name))?
    }

    /// The region whose whole name this is, with or without its country after a comma.
    fn whole(&self, name: &str) -> Option<&'static Region> {
        let Some((own, wider)) = name.rsplit_once(',') else { return self.named(name) };
        let country = self.named(wider).filter(|wider| wider.is_country())?;
        let is_within = |region: &&'static Region| {
            let within = region.within.as_deref().and_then(|within| self.named(within));
            within.is_some_and(|within| std::ptr::eq(within, country))
        };
        let namesakes = self.namesakes.get(&fold(own)).into_iter().flatten().copied();
        namesakes.chain(self.named(own)).find(is_within)
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Whether a point is the middle of a region, which is quicker to ask than [`locate`].
pub(crate) fn is_middle(point: (f64, f64)) -> bool {
    static MIDDLES: LazyLock<FxHashSet<(u64, u64)>> = LazyLock::new(|| {
        let all = COUNTRIES.iter().chain(ADDED.iter()).chain(Region::of_natural_earth());
        all.map(|region| (region.latitude.to_bits(), region.longitude.to_bits())).collect()
    });
    MIDDLES.contains(&(point.0.to_bits(), point.1.to_bits()))
}

/// Where a name such as "England", "Sonora, Mexico", "Northern Iran" or "15 c France" is.
pub(crate) fn locate(name: &str) -> Option<Located> {
    let whole = |region: &'static Region| Located { point: region.point(), whole: Some(region) };
    if let Some(region) = GAZETTEER.whole(name) {
        return Some(whole(region));
    }
    if GAZETTEER.alone.contains_key(&fold(name)) {
        return None;
    }
    let name = without_time(name.trim());
    GAZETTEER.whole(name).map(whole).or_else(|| {
        let (part, rest) = name.split_once(' ')?;
        let steps = FILE.parts.get(&part.to_lowercase().replace('-', ""))?;
        Some(Located { point: GAZETTEER.whole(rest)?.part(*steps)?, whole: None })
    })
}

/// A name less the words before it that say when.
fn without_time(name: &str) -> &str {
    let is_time = |words: &str| {
        let words = fold(words);
        let is_century = words.split_once(' ').is_some_and(|(number, unit)| {
            number.starts_with(|c: char| c.is_ascii_digit())
                && FILE.centuries.iter().any(|century| century == unit)
        });
        is_century || FILE.times.contains(&words)
    };
    let mut splits = name.match_indices(' ').take(2).map(|(at, _)| name.split_at(at));
    splits.find(|(words, _)| is_time(words)).map_or(name, |(_, rest)| rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_file_leads_to_a_region() {
        for (name, meaning) in &FILE.same {
            assert!(GAZETTEER.named(name).is_some(), "{name} = {meaning}");
        }
        for (added, region) in FILE.regions.iter().zip(ADDED.iter()) {
            assert_eq!(added.shaded.len(), region.shaded.len(), "{:?}", added.names);
            for name in &added.names {
                assert_eq!(locate(name).map(|found| found.point), Some(added.at), "{name}");
            }
        }
    }

    #[test]
    fn each_added_region_is_in_the_country_that_it_names() {
        for region in ADDED.iter() {
            let Some(within) = &region.within else { continue };
            let outside = Country::named(within).map(|it| it.degrees_from(region.point()));
            assert!(outside.is_some_and(|degrees| degrees < 0.3), "{:?}", region.names);
        }
    }
}
