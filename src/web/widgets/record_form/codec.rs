//! Groups whose fields are read together: a date, a location, an author.

use serde_json::Value;

use super::FieldFault;
use crate::catalogue::atlas::Country;
use crate::catalogue::{
    Date, DateError, Location, looks_like_coordinates, read_date, read_edtf, read_point,
};

#[derive(Debug, Clone, Copy)]
pub struct Codec {
    /// Turns what is stored into what the fields show.
    pub show: fn(&mut Value),
    /// Turns changed fields back, given what they showed before.
    pub read: fn(&mut Value, &Value) -> Result<(), FieldFault>,
    /// How what is stored has been understood.
    pub understood: Option<fn(&Value) -> Option<String>>,
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

/// Sets a key, or with null removes it, so that the record takes its default.
pub(super) fn set(object: &mut Value, key: &str, value: Value) {
    match (object.as_object_mut(), value) {
        (Some(object), Value::Null) => drop(object.shift_remove(key)),
        (Some(object), value) => drop(object.insert(key.to_owned(), value)),
        (None, _) => {}
    }
}

/// The field `edtf` is blank unless the date means something else than its text says.
pub const DATE: Codec = Codec {
    show: |date| {
        if read_date(text(date, "as_recorded")).ok().flatten().as_deref() == date["edtf"].as_str() {
            set(date, "edtf", Value::Null);
        }
    },
    read: |date, before| {
        let changed = |key| text(date, key) != text(before, key);
        let recorded = read_date(text(date, "as_recorded"));
        // What the former text meant says nothing of a new text that can be read.
        let outworn = changed("as_recorded") && !changed("edtf") && matches!(recorded, Ok(Some(_)));
        let edtf = match text(date, "edtf") {
            _ if !changed("as_recorded") && !changed("edtf") && recorded.is_err() => return Ok(()),
            meant if meant.is_empty() || outworn => recorded.map_err(|cause| {
                let advice = "To keep these words, say under “What it means” when that was.";
                FieldFault("as_recorded", format!("This cannot be read: {cause}. {advice}"))
            }),
            // The field shows EDTF, in which a year before the common era has a minus sign.
            meant => read_date(meant)
                .or_else(
                    |cause| if cause == DateError::Era { read_edtf(meant) } else { Err(cause) },
                )
                .map_err(|cause| FieldFault("edtf", format!("This cannot be read: {cause}."))),
        };
        set(date, "edtf", edtf?.into());
        Ok(())
    },
    understood: Some(|date| {
        let date: Date = serde_json::from_value(date.clone()).ok()?;
        let Some(edtf) = &date.edtf else {
            return (!date.as_recorded.is_empty())
                .then(|| "no date; it is off the timeline".into());
        };
        Some(format!("{} (EDTF {edtf})", date.label()))
    }),
};

/// The field `point` stands for the latitude and the longitude.
pub const LOCATION: Codec = Codec {
    show: |location| {
        if let (Some(north), Some(east)) =
            (location["latitude"].as_f64(), location["longitude"].as_f64())
        {
            set(location, "point", format!("{north}, {east}").into());
        }
    },
    read: |location, before| {
        let changed = |key| text(location, key) != text(before, key);
        let (recorded, typed) = (text(location, "as_recorded"), text(location, "point"));
        // Coordinates that the source itself gives need not be typed twice.
        let in_source =
            changed("as_recorded") && !changed("point") && looks_like_coordinates(recorded);
        let from =
            if in_source { Some("as_recorded") } else { changed("point").then_some("point") };
        let name = [recorded, text(location, "place"), typed].into_iter().find(|it| !it.is_empty());
        let name =
            name.ok_or_else(|| FieldFault("as_recorded", "Give a place or coordinates.".into()));
        let name = name?.to_owned();
        if let Some(key) = from {
            let point = Some(text(location, key)).filter(|text| !text.is_empty()).map(read_point);
            let point = point.transpose();
            let point =
                point.map_err(|cause| FieldFault(key, format!("This cannot be read: {cause}.")))?;
            set(location, "latitude", point.map(|(north, _)| north).into());
            set(location, "longitude", point.map(|(_, east)| east).into());
        }
        if location["precision"].is_null() {
            let precision = if location["latitude"].is_null() { "region" } else { "point" };
            set(location, "precision", precision.into());
        }
        set(location, "as_recorded", name.into());
        set(location, "point", Value::Null);
        Ok(())
    },
    understood: Some(|location| {
        let location: Location = serde_json::from_value(location.clone()).ok()?;
        // Naming the country shows up a lost minus sign at once.
        let country = location.point().and_then(Country::at);
        let country = country.map_or("at sea or on a coast", Country::name);
        Some(match location.coordinates() {
            Some(point) if location.is_region() => format!("a region around {point} ({country})"),
            Some(point) => format!("{point} ({country})"),
            None if location.label().is_empty() => return None,
            None => "a name without coordinates; it is off the map".to_owned(),
        })
    }),
};

/// An author is a person or an organisation, never both.
pub const AUTHOR: Codec = Codec {
    show: |_| {},
    read: |author, _| {
        let has = |key| !text(author, key).is_empty();
        match (has("organisation"), has("family"), has("given")) {
            (false, true, _) => Ok(()),
            (false, false, _) => {
                Err(FieldFault("family", "Give a family name, or the only name.".into()))
            }
            (true, false, false) => {
                ["family", "given"].into_iter().for_each(|key| set(author, key, Value::Null));
                Ok(())
            }
            (true, ..) => Err(FieldFault(
                "organisation",
                "Give a person or an organisation, not both.".into(),
            )),
        }
    },
    understood: None,
};
