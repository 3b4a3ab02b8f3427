//! What search engines are told: the sitemap and `robots.txt`.

use actix_web::HttpResponse;
use askama::Template;

use crate::store::{Changed, Stamp};
use crate::web::http::{RequestContext, Site, WebResult, xml};

/// The protocol's limit for one file.
const MOST_ADDRESSES: u32 = 50_000;
const FRONT_PAGES: [&str; 6] = ["/", "/games", "/evidence", "/sources", "/map", "/timeline"];
const RECORDS_IN_A_FILE: u32 = MOST_ADDRESSES - FRONT_PAGES.len() as u32;

#[derive(Template)]
#[template(path = "machines/sitemap.xml")]
struct Sitemap<'a> {
    site: &'a Site,
    pages: &'a [&'a str],
    records: Vec<Stamp>,
}

#[derive(Template)]
#[template(path = "machines/sitemap_index.xml")]
struct SitemapIndex<'a> {
    site: &'a Site,
    files: u32,
}

#[derive(Template)]
#[template(path = "machines/robots.txt", whitespace = "preserve")]
struct Robots<'a> {
    site: &'a Site,
}

/// Every page of a record, or an index of files if there are too many for one.
pub async fn sitemap(context: RequestContext) -> WebResult {
    let (site, all) = (&context.site, Changed { standing_only: true, ..Changed::default() });
    let files = files_for(context.store.count_changed(&all).await?);
    let before = match context.parameters.number("page", 1..=files)? {
        None if files > 1 => return xml(&SitemapIndex { site, files }),
        page => page.unwrap_or(1) - 1,
    };
    let records =
        context.store.stamps(&all, 0, before * RECORDS_IN_A_FILE, RECORDS_IN_A_FILE).await?;
    xml(&Sitemap { site, pages: if before == 0 { &FRONT_PAGES } else { &[] }, records })
}

fn files_for(records: u32) -> u32 {
    records.div_ceil(RECORDS_IN_A_FILE).max(1)
}

pub async fn robots(context: RequestContext) -> WebResult {
    let rules = Robots { site: &context.site }.render()? + "\n";
    Ok(HttpResponse::Ok().content_type("text/plain; charset=utf-8").body(rules))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_file_begins_when_records_and_front_pages_pass_fifty_thousand() {
        assert_eq!([0, 49_994, 49_995, 100_000].map(files_for), [1, 1, 2, 3]);
    }

    #[test]
    fn the_index_lists_each_file_under_the_base() {
        let site = "https://example.org/games/".parse().unwrap();
        let index = SitemapIndex { site: &site, files: 2 }.render().unwrap();
        let listed = index.split("<loc>").skip(1).filter_map(|rest| rest.split('<').next());
        let file = |page| format!("https://example.org/games/sitemap.xml?page={page}");
        assert_eq!(listed.collect::<Vec<_>>(), [file(1), file(2)]);
    }
}
