//! What surrounds every page. As part of `base.html`, each would be compiled once for every page.

use askama::Template;

use crate::web::http::Site;

#[derive(Template)]
#[template(path = "parts/assets.html")]
pub struct Assets<'a> {
    site: &'a Site,
}

#[derive(Template)]
#[template(path = "parts/masthead.html")]
pub struct Masthead<'a> {
    site: &'a Site,
}

#[derive(Template)]
#[template(path = "parts/colophon.html")]
pub struct Colophon<'a> {
    site: &'a Site,
}

pub fn assets(site: &Site) -> Assets<'_> {
    Assets { site }
}

pub fn masthead(site: &Site) -> Masthead<'_> {
    Masthead { site }
}

pub fn colophon(site: &Site) -> Colophon<'_> {
    Colophon { site }
}
