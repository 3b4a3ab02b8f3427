//! The map and the timeline filter as the list does.

use super::{listed, trial};

#[test]
fn a_zoomed_map_keeps_its_area_through_a_filter_and_on_the_timeline() {
    let (server, view) = (trial(), "lat=42&lon=13&zoom=4");
    let page = server.page(&format!("/map?class=Trial&{view}"));
    let filtered = &page.attributes(".facet a[href$='type=Artifact']", "href")[0];
    assert_eq!(*filtered, format!("/map?class=Trial&{view}&type=Artifact"));
    assert_eq!(page.attributes("form [name=zoom]", "value"), ["4", "4"]);
    let page = server.page(filtered);
    for other in ["/evidence", "/timeline"] {
        let link = page.attributes(&format!(".tally a[href^='{other}']"), "href").pop().unwrap();
        assert_eq!(listed(&server, &link), ["old"], "{link}");
    }
    assert_eq!(listed(&server, "/timeline?class=Trial&type=Artifact").len(), 3);
}

#[test]
fn each_view_shows_a_mistake_beside_its_field_and_keeps_the_other_filters() {
    let server = trial();
    for view in ["/map", "/timeline"] {
        let path = format!("{view}?type=Text&from=2000&to=1000+BCE");
        let message = server.refusal(&path, 400);
        let page = server.get(&path).page();
        assert_eq!(page.text("#mistake-from"), message, "{view}");
        assert_eq!(page.texts(".chips a"), ["Text ×"], "{view}");
        assert!(page.attributes("main a", "href").iter().all(|it| !it.contains("1000+BCE")));
    }
}

#[test]
fn each_view_says_what_its_dates_leave_out() {
    let server = trial();
    let notes =
        |view| server.page(&format!("{view}?class=Trial&century=20")).texts(".date-notes li");
    assert_eq!(notes("/evidence").len(), 2);
    assert_eq!([notes("/map"), notes("/timeline")], [notes("/evidence"), notes("/evidence")]);
}
