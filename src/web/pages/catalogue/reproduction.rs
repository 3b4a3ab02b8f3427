//! An evidence record's scans and photographs.

use actix_web::HttpRequest;
use actix_web::http::header::{
    CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, EntityTag, HeaderValue,
};
use actix_web::web::Path;
use askama::Template;

use crate::catalogue::search::slug;
use crate::catalogue::{Evidence, Reproduction};
use crate::formats::scan::{PDF, extension};
use crate::web::http::{RequestContext, WebError, WebResult, unless_held};

/// Whatever a file holds, a browser runs none of it.
const POLICY: &str = "default-src 'none'; sandbox";

/// A revision's reproductions, each with whether its file can be had.
#[derive(Template)]
#[template(path = "catalogue/gallery.html")]
pub struct Gallery {
    link: String,
    items: Vec<(Reproduction, bool)>,
}

impl Gallery {
    pub async fn of(context: &RequestContext, record: &Evidence) -> WebResult<Self> {
        let mut items = Vec::new();
        for item in &record.reproductions {
            items.push((
                item.clone(),
                offered(context, &record.id, &item.checksum).await?.is_some(),
            ));
        }
        Ok(Self { link: context.site.evidence(&record.id), items })
    }

    fn size(item: &Reproduction) -> String {
        match item.size {
            size @ ..1_000_000 => format!("{} kB", size.div_ceil(1000)),
            size => format!("{:.1} MB", size as f64 / 1e6),
        }
    }
}

/// The type of a file that this viewer may have. Once a file is taken off its record, which may
/// be for want of rights, old revisions give it only to curators.
async fn offered(context: &RequestContext, id: &str, checksum: &str) -> WebResult<Option<String>> {
    let record = context.find_kept::<Evidence>(id, None).await?;
    let attached = record.reproductions.iter().any(|item| item.checksum == checksum);
    let is_offered = attached || context.site.curator.is_some();
    if is_offered { Ok(context.store.file_type(checksum).await?) } else { Ok(None) }
}

pub async fn file(
    context: RequestContext,
    request: HttpRequest,
    path: Path<(String, String)>,
) -> WebResult {
    let (id, checksum) = &*path;
    let media_type = offered(&context, id, checksum).await?.ok_or_else(absent)?;
    send(&request, &path, &media_type, context.store.file(checksum)).await
}

pub async fn thumbnail(
    context: RequestContext,
    request: HttpRequest,
    path: Path<(String, String)>,
) -> WebResult {
    let (id, checksum) = &*path;
    offered(&context, id, checksum).await?.ok_or_else(absent)?;
    send(&request, &path, "image/jpeg", context.store.thumbnail(checksum)).await
}

fn absent() -> WebError {
    WebError::NotFound("This record has no such reproduction. It may have been removed.".into())
}

async fn send(
    request: &HttpRequest,
    (id, checksum): &(String, String),
    media_type: &str,
    content: impl Future<Output = Result<Option<Vec<u8>>, crate::store::StoreError>>,
) -> WebResult {
    let tag: EntityTag = format!("\"{checksum}\"").parse().map_err(|_| absent())?;
    let response = unless_held(request, tag, async |mut head| {
        let stem: String = slug(id).chars().filter(char::is_ascii).collect();
        let name = format!("{stem}-{checksum:.8}.{}", extension(media_type));
        let showing = if media_type == PDF { "attachment" } else { "inline" };
        head.insert_header((CONTENT_DISPOSITION, format!("{showing}; filename=\"{name}\"")));
        Ok(head.content_type(media_type).body(content.await?.ok_or_else(absent)?))
    });
    let mut response = response.await?;
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    Ok(response)
}
