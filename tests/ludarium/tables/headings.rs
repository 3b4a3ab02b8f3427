//! A heading's brackets are honoured, or make a problem.

use super::{applied, date, point, read, record, records};

#[test]
fn a_heading_gives_dates_their_era_and_order() {
    for (heading, cell, edtf) in [
        ("Date (BC)", "1550-1069", "-1549/-1068"),
        ("Date (cal BC)", "c. 1500", "-1499~"),
        ("Year [B.C.E.]", "500", "-0499"),
        ("Date (BC)", "AD 50", "0050"),
        ("Date (century BC)", "3rd", "-0299/-0200"),
        ("Date (BC/AD)", "1850s AD", "185X"),
        ("Date (AD)", "437", "0437"),
        ("Year (negative for BC)", "-500", "-0499"),
        ("Date (dd/mm/yyyy)", "03/04/1901", "1901-04-03"),
        ("Date (MM/DD/YYYY)", "3/4/1901", "1901-03-04"),
        ("Date (yyyy-mm)", "1904-07", "1904-07"),
        ("Date (approx.)", "1850", "1850~"),
        ("Year (earliest)", "1850", "1850/.."),
        ("Date (as recorded)", "1850", "1850"),
        ("Date (e.g. 500 BC)", "1850", "1850"),
        ("Year (BC)", "500.0", "-0499"),
        ("Date(s)", "1850", "1850"),
    ] {
        assert_eq!(date(&record(heading, cell)), Ok(edtf), "{heading}");
    }
}

#[test]
fn another_era_is_a_problem_and_stays_with_the_value() {
    for era in ["years BP", "cal. B.P.", "AH", "Saka", "uncal bc", "acquired"] {
        let found = record(&format!("Date ({era})"), "c. 1500");
        assert!(date(&found).unwrap_err().contains("its heading"), "{era}");
        assert!(date(&record("date", &found.date.as_recorded)).is_err(), "{era}");
    }
    assert!(date(&record("Date (BC/AD)", "500")).is_err());
    assert!(record("Date (BP)", "n.d.").problems.is_empty());
}

#[test]
fn a_chosen_column_is_held_to_its_heading_too() {
    let rows = read(
        "game,Made BC,Longitude west,lat\nHoop,1500,106,35",
        &["Made BC=date", "Longitude west=longitude"],
    )
    .batch
    .rows;
    let found = applied(&rows[0], Default::default());
    assert_eq!((date(&found), point(&found)), (Ok("-1499"), Ok((35.0, -106.0))));
}

#[test]
fn a_heading_gives_angles_their_hemisphere_and_order() {
    for (headings, cells, expected) in [
        ("Latitude (deg N)\tLongitude (deg W)", "35.97\t106.09", (35.97, -106.09)),
        ("Lat (°S)\tLong (ºW)", "13°30′\t72", (-13.5, -72.0)),
        ("Lat (N/S)\tLong (+E/-W)", "-13.5\t72", (-13.5, 72.0)),
        ("Lat (WGS 84)\tLong (west negative)", "13.5\t72", (13.5, 72.0)),
        ("Coordinates (lon, lat)", "46.10, 30.96", (30.96, 46.1)),
        ("Location (x y)", "46,1 30,96", (30.96, 46.1)),
        ("Location (long/lat)", "Ur (46.10, 30.96)", (30.96, 46.1)),
        ("Coordinates (lat, lon)", "46.10, 30.96", (46.1, 30.96)),
    ] {
        assert_eq!(point(&record(headings, cells)), Ok(expected), "{headings}");
    }
    for (headings, cells) in [
        ("lat\tLongitude (W)", "35\t-106"),
        ("lat\tLongitude (from Paris)", "35\t10"),
        ("Lat (min)\tlong", "35\t10"),
        ("Coordinates (grid)", "46.1, 30.9"),
    ] {
        assert!(point(&record(headings, cells)).unwrap_err().contains("its heading"), "{headings}");
    }
}

#[test]
fn a_confidence_is_scaled_only_from_zero() {
    for (scale, cell, expected) in [
        ("%", "5", Some(5)),
        ("0–100", "5", Some(5)),
        ("0-1", "1", Some(100)),
        ("out of 10", "7,5", Some(75)),
        ("0-10", "11", None),
        ("1-5", "5", None),
        ("stars", "3", None),
    ] {
        let found = record(&format!("Confidence ({scale})"), cell);
        assert_eq!(
            (found.confidence, found.problems.is_empty()),
            (expected, expected.is_some()),
            "{scale}"
        );
    }
}

#[test]
fn a_row_of_units_counts_as_brackets() {
    let found = records("game,date,lat,long\n,(BC),-,°W\nHoop,500,35,106");
    assert_eq!(
        (found.len(), date(&found[0]), point(&found[0])),
        (1, Ok("-0499"), Ok((35.0, -106.0)))
    );
}

#[test]
fn brackets_on_a_column_of_words_are_remarked_on() {
    let remarks = read("game,Place (storage),Source(s)\nHoop,Cellar,Notes", &[]).batch.remarks;
    assert!(matches!(&remarks[..], [only] if only.contains("Place (storage)")), "{remarks:?}");
}
