//! The stylesheet, scripts and icon, which the binary carries.

use std::collections::HashMap;
use std::sync::LazyLock;

use actix_web::http::header::EntityTag;
use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponseBuilder};
use include_dir::{Dir, File, include_dir};

use crate::accounts::checksum;
use crate::web::http::{WebError, WebResult, unless_held};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Each asset by its file name. The styles are joined, in the order of their names, as `site.css`.
static ASSETS: LazyLock<HashMap<&str, (EntityTag, Vec<u8>)>> = LazyLock::new(|| {
    let within = |name| FOLDER.get_dir(name).into_iter().flat_map(Dir::files);
    let styles = within("styles").flat_map(File::contents).copied().collect();
    let named = |file: &'static File<'_>| {
        Some((file.path().file_name()?.to_str()?, file.contents().to_vec()))
    };
    let files = FOLDER.files().chain(within("scripts")).filter_map(named);
    // The tag is weak, since it stands for the compressed body too.
    let tagged = |(name, body)| (name, (EntityTag::new_weak(checksum(&body)), body));
    files.chain([("site.css", styles)]).map(tagged).collect()
});

pub async fn send(request: HttpRequest, name: Path<String>) -> WebResult {
    let missing = || WebError::NotFound(format!("There is no asset “{name}”."));
    let (tag, body) = ASSETS.get(name.as_str()).ok_or_else(missing)?;
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let send =
        async |mut head: HttpResponseBuilder| Ok(head.content_type(media_type).body(&**body));
    unless_held(&request, tag.clone(), send).await
}
