//! Dates and coordinates as catalogues write them.

use ludarium::catalogue::{DateError, read_date};

use super::{date, point, record};

#[test]
fn the_dates_of_museums_and_libraries_are_read() {
    for (text, edtf) in [
        ("[189-]", "189X"),
        ("190-", "190X"),
        ("[ca. 189-]", "189X~"),
        ("[18--?]", "18XX?"),
        ("19uu", "19XX"),
        ("850-", "0850/.."),
        ("17thC", "1601/1700"),
        ("C19th", "1801/1900"),
        ("6thC BC", "-0599/-0500"),
        ("1stC BC-2ndC", "-0099/0200"),
        ("17thC(late)", "1601/1700"),
        ("19thC (early-mid)", "1801/1900"),
        ("mid-late 19th century", "1801/1900"),
        ("18thC(late)-19thC(early)", "1701/1900"),
        ("2ndC(late) BC-(early)3rdC AD", "-0199/0300"),
        ("1820-1840 (circa)", "1820~/1840~"),
        ("2600BC (circa)", "-2599~"),
        ("1850 c.", "1850~"),
        ("1850 (probably)", "1850?"),
        ("1702 (after)", "1702/.."),
        ("1702 (not after)", "../1702"),
        ("1702 (before, circa)", "../1702~"),
        ("550 / 600 (Byzantine)", "0550/0600"),
        ("Edo period (1615–1868)", "1615/1868"),
        ("May 2-4, 1931", "1931-05-02/1931-05-04"),
        ("May 30 – June 2, 1931", "1931-05-30/1931-06-02"),
        ("second half of the 18th century", "1751/1800"),
        ("5thC BC (first quarter)", "-0499/-0475"),
        ("1850 or 1851", "[1850,1851]"),
        ("1910-35", "1910/1935"),
    ] {
        assert_eq!(read_date(text), Ok(Some(edtf.to_owned())), "{text}");
    }
    for text in ["Not dated", "Date unknown", "[s.d.]"] {
        assert_eq!(read_date(text), Ok(None), "{text}");
    }
    for text in [
        "1200 (AH)",
        "1300 (New Kingdom)",
        "1931 (acquired)",
        "Meiji 30",
        "189?",
        "Edo period",
        "late",
    ] {
        assert!(read_date(text).is_err(), "{text}");
    }
}

#[test]
fn a_negative_year_is_read_only_in_the_edtf_column() {
    for text in ["-1635", "-500", "−500", "-0499", "-1550/-1069", "c. -500", "-500 BC"] {
        assert_eq!(read_date(text), Err(DateError::Era), "{text}");
    }
    for edtf in ["-1635", "-0499", "-1550/-1069", "1923-24", "1905-25"] {
        assert_eq!(date(&record("edtf", edtf)), Ok(edtf));
        assert_eq!(date(&record("date\tedtf", &format!("{edtf}\t{edtf}"))), Ok(edtf));
    }
    assert_eq!(date(&record("date", "1923-24")), Ok("1923/1924"));
}

#[test]
fn a_point_is_read_in_the_order_of_its_notation() {
    for text in [
        "POINT (46.1 30.96)",
        "Point(46.1 30.96)",
        "SRID=4326;POINT Z (46.1 30.96 12)",
        "geo:30.96,46.1",
        "Long: 46.1, Lat: 30.96",
        "30.96ºN 46.1ºE",
        "Ur (30.96, 46.1)",
        "Point Hope (30.96, 46.1)",
    ] {
        assert_eq!(point(&record("location", text)), Ok((30.96, 46.1)), "{text}");
    }
    for text in [
        "POLYGON ((1 2, 3 4))",
        "POINT (1, 2)",
        "SRID=3857;POINT (1 2)",
        "near 30.96, 46.10",
        "12-14",
        "0, 0",
    ] {
        assert!(point(&record("location", text)).is_err(), "{text}");
    }
}

#[test]
fn numbers_in_a_name_are_not_a_point() {
    for name in [
        "Tomb (12, 14)",
        "Grave (3/4)",
        "Thebes (55-56)",
        "Pit (N 12, E 14)",
        "Tombe n° 5",
        "1º de Mayo",
    ] {
        let found = record("location", name);
        assert!(found.problems.is_empty() && found.locations[0].is_region(), "{name}");
        assert_eq!((found.locations[0].label(), found.locations[0].point()), (name, None));
    }
}

#[test]
fn a_point_far_outside_its_country_is_a_problem() {
    for (cells, cause) in [
        ("Taos\t0\t0", "0, 0"),
        ("Iraq\t46.10\t30.96", "changed places"),
        ("Taos, United States\t36.4\t105.5", "longitude may have the wrong sign"),
        ("Peru\t48.8\t2.3", "far outside Peru"),
    ] {
        let found = record("place\tlat\tlon", cells);
        assert!(point(&found).unwrap_err().contains(cause), "{cells}");
    }
    assert!(point(&record("Country\tlocation", "Iraq\t46.10, 30.96")).is_err());
    for cells in [
        "Iraq\t30.96\t46.10",
        "United States\t21.3\t-157.8",
        "India\t27.3\t68.1",
        "Atlanta, Georgia\t33.7\t-84.4",
        "Rapa Nui, Chile\t-27.1\t-109.3",
        "Peru, Indiana\t40.7\t-86.1",
        "Ghana\t5.6\t0",
    ] {
        assert!(point(&record("place\tlat\tlon", cells)).is_ok(), "{cells}");
    }
}
