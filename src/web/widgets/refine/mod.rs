//! The controls that narrow a list: facets, dates, confidence and what is already chosen.

mod facets;
mod form;
mod notes;

pub use form::read_filter;

use self::facets::{Choice, FacetGroup, WholeFacet};
use self::form::{Fieldset, fieldsets, without_mistakes};
use self::notes::DateNote;
use crate::catalogue::atlas::{Area, View};
use crate::catalogue::{
    Facet, FacetCount, Filter, Index, Kind, Selection, century_label, year_label,
};
use crate::web::http::{FIGURE, Parameters};

/// The parameters that say where the map is looking.
const VIEW: [&str; 3] = ["lat", "lon", "zoom"];

/// The filter form of a page.
#[derive(Debug)]
pub struct Refine {
    /// The page that the form is sent to.
    pub path: String,
    /// The page's filters and order, without its page number, its view or any mistake.
    pub parameters: Parameters,
    /// Those and the map's view, which a change of filter keeps.
    kept: Parameters,
    /// The part of the world that the reader has zoomed the map to.
    pub in_view: Option<Area>,
    pub groups: Vec<FacetGroup>,
    /// The facet of which the reader has asked for every value.
    pub whole_facet: Option<WholeFacet>,
    pub fieldsets: Vec<Fieldset>,
    /// The conditions in force, each with the link that drops it.
    pub chosen: Vec<Choice>,
    pub notes: Vec<DateNote>,
}

impl Refine {
    /// The controls for a selection, and what its dates leave out or let in.
    pub fn of(
        path: String,
        parameters: &Parameters,
        filter: &Filter,
        selection: &Selection<'_>,
    ) -> Self {
        let (kind, mut facets) = (selection.kind(), selection.facets());
        facets.retain(|(facet, _)| facet.divides(kind));
        let refine = Self::of_kind(kind, path, parameters, filter, selection.index(), &facets);
        Self { notes: DateNote::all(&refine, selection), ..refine }
    }

    fn of_kind(
        kind: Kind,
        path: String,
        asked: &Parameters,
        filter: &Filter,
        index: &Index,
        facets: &[(Facet, Vec<FacetCount<'_>>)],
    ) -> Self {
        let kept = lasting(asked);
        let mut refine = Self {
            path,
            parameters: kept.without(&VIEW),
            kept,
            in_view: area_in_view(asked, filter.area),
            groups: Vec::new(),
            whole_facet: None,
            fieldsets: fieldsets(kind, asked),
            chosen: Vec::new(),
            notes: Vec::new(),
        };
        let group = |(facet, counts): &(_, Vec<_>)| FacetGroup::new(&refine, kind, *facet, counts);
        refine.groups = facets.iter().map(group).collect();
        refine.whole_facet = WholeFacet::asked_for(&refine, asked, facets);
        refine.chosen = refine.in_force(kind, filter, index);
        refine
    }

    fn in_force(&self, kind: Kind, filter: &Filter, index: &Index) -> Vec<Choice> {
        // A source has a year of its own, which these are not.
        let dated = if kind == Kind::Evidence { "Dated" } else { "Evidence dated" };
        let counted = filter.values.iter().filter(|(facet, _)| Facet::all().any(|it| it == *facet));
        let value = |(facet, value): &(Facet, String)| {
            let label = match (facet, value.parse()) {
                (Facet::Century, Ok(century)) => format!("{dated} {}", century_label(century)),
                _ => index.distinct_label(*facet, value).to_owned(),
            };
            Choice::new(self, *facet, FacetCount { value, label: &label, count: 0 })
        };
        let limit = |(name, value): (&str, &str)| {
            // The timeline's links number years as EDTF does, which no reader should have to.
            let date = || value.parse().map_or_else(|_| value.to_owned(), year_label);
            let label = match name {
                "from" | "to" => format!("{dated} {name} {}", date()),
                "published" => format!("Published {}", date()),
                "published_from" => format!("Published from {}", date()),
                "published_to" => format!("Published to {}", date()),
                "open_ends" if Facet::OpenEnds.key(value) == "no" => "Not by an open end".into(),
                "confidence" => format!("Confidence at least {value}"),
                "bbox" => "In part of the map".to_owned(),
                "missing" => format!("With no {value} to draw"),
                _ => return None,
            };
            let link = self.kept.without(&[name]).link(&self.path);
            Some(Choice { label, link, count: 0, chosen: true })
        };
        counted.map(value).chain(self.parameters.pairs().filter_map(limit)).collect()
    }

    /// The parameters that a form with these fields must carry along unseen.
    pub fn hidden(&self, fields: &[&str]) -> Parameters {
        self.kept.without(fields)
    }

    /// The same search and filters, on the list of another kind.
    pub fn across(&self, base: &str, kind: Kind) -> String {
        self.parameters.link(&format!("{base}/{}", kind.plural()))
    }

    /// The filters that give another view the records which this one shows.
    pub fn for_other_views(&self) -> Parameters {
        let within = |area| self.parameters.with("bbox", area);
        self.in_view.map_or_else(|| self.parameters.clone(), within)
    }
}

/// The parameters that a page's links carry on: not its mistakes, nor what asks for a part of it.
pub fn lasting(asked: &Parameters) -> Parameters {
    without_mistakes(asked).without(&["page", "table", FIGURE]).without(&WholeFacet::PARAMETERS)
}

/// What a view that was asked for shows of the filter's area. The whole world is no condition,
/// and as one would leave out the records that have no place.
fn area_in_view(asked: &Parameters, within: Option<Area>) -> Option<Area> {
    let number = |name| asked.get(name)?.parse().ok().filter(|it: &f64| it.is_finite());
    let [latitude, longitude, zoom] = VIEW.map(number);
    let view = View::centred(latitude?, longitude?, zoom?);
    let seen = (view.zoom > 0.0).then(|| view.extent())?;
    within.map_or(Some(seen), |area| area.overlaps(&seen).then(|| area.cut_to(&seen)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_map(query: &str) -> Refine {
        let asked = Parameters::parse(query).unwrap();
        let filter = Filter::parse(asked.pairs()).unwrap();
        let counts = vec![FacetCount { value: "Race", label: "Race", count: 1 }];
        let facets = [(Facet::Class, counts)];
        Refine::of_kind(Kind::Evidence, "/map".into(), &asked, &filter, &Index::default(), &facets)
    }

    #[test]
    fn a_change_of_filter_keeps_the_maps_view() {
        let refine = on_map("to=1900&lat=0&lon=20&zoom=4");
        assert_eq!(refine.groups[0].shown[0].link, "/map?to=1900&lat=0&lon=20&zoom=4&class=Race");
        assert_eq!(refine.chosen[0].link, "/map?lat=0&lon=20&zoom=4");
        assert_eq!(refine.hidden(&["to"]).link(""), "?lat=0&lon=20&zoom=4");
        assert_eq!(refine.parameters.link(""), "?to=1900", "fitting the map drops the view");
    }

    #[test]
    fn other_views_get_the_area_in_view() {
        let others = |query| on_map(query).for_other_views().link("");
        assert_eq!(others("lat=0&lon=20&zoom=4"), "?bbox=8.75,-7.03125,31.25,7.03125");
        assert_eq!(others("bbox=0,0,10,50&lat=0&lon=20&zoom=4"), "?bbox=8.75,0,10,7.03125");
        assert_eq!(others("bbox=170,0,10,5&lat=0&lon=20&zoom=4"), "?bbox=8.75,0,10,5");
        assert_eq!(others("lat=0&lon=180&zoom=4"), "?bbox=168.75,-7.03125,-168.75,7.03125");
        assert_eq!(others("to=1900&lat=0&lon=0&zoom=0"), "?to=1900");
    }
}
