//! What the archive is, and who stands behind it.

use askama::Template;

use crate::catalogue::Identity;
use crate::web::http::{RequestContext, Site, WebResult};

#[derive(Template)]
#[template(path = "about.html")]
struct AboutPage<'a> {
    site: &'a Site,
    identity: &'a Identity,
}

/// The archive's name, keeper, contact and terms of reuse
#[utoipa::path(get, path = "/about", responses((status = OK, body = Identity)))]
pub async fn show(context: RequestContext) -> WebResult {
    let identity = &*context.site.identity;
    context.reply().json(|| identity).page(&AboutPage { site: &context.site, identity })
}
