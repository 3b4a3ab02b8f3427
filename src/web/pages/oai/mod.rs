//! OAI-PMH 2.0, by which libraries and aggregators harvest the catalogue.

mod dublin_core;
mod harvest;
mod identifier;
mod request;

use actix_web::HttpRequest;
use actix_web::http::Method;
use actix_web::web::Bytes;
use askama::Template;

use self::dublin_core::OaiItem;
use self::harvest::Harvest;
use self::request::{Refusal, Request};
use crate::web::http::{RequestContext, Site, WebResult, xml};

const ITEMS_IN_A_REPLY: u32 = 100;

/// The protocol demands an address. This one is reserved, so that it reaches nobody by mistake.
const NO_ADMIN_EMAIL: &str = "not-configured@ludarium.invalid";

#[derive(Template)]
#[template(path = "machines/oai.xml")]
struct Response<'a> {
    site: &'a Site,
    now: String,
    echoed: &'a [(String, String)],
    outcome: Result<OaiReply, Refusal>,
}

enum OaiReply {
    Identity { earliest: String, admin_email: String },
    Formats,
    Sets,
    Record(OaiItem),
    List { whole_records: bool, items: Vec<OaiItem>, resumption: Option<Resumption> },
}

/// Where a reply stands in a list that takes several.
struct Resumption {
    /// Empty in the last reply.
    token: String,
    cursor: u32,
    size: u32,
}

pub async fn respond(context: RequestContext, http: HttpRequest, body: Bytes) -> WebResult {
    let form = if http.method() == Method::POST { &body } else { http.query_string().as_bytes() };
    let arguments: Vec<_> = form_urlencoded::parse(form).into_owned().collect();
    // Read first, so that a harvest from this time on misses no change made meanwhile.
    let now = context.store.now().await?;
    let outcome = match Request::parse(&arguments) {
        Ok(Request::Identify) => Ok(OaiReply::Identity {
            earliest: context.store.earliest_datestamp().await?,
            admin_email: admin_email(&context).to_owned(),
        }),
        Ok(Request::Sets) => Ok(OaiReply::Sets),
        Ok(Request::Formats) => Ok(OaiReply::Formats),
        Ok(Request::FormatsOf(name)) => find(&context, name).await?.and_then(|item| {
            item.elements.map(|_| OaiReply::Formats).ok_or(Refusal::NoMetadataFormats)
        }),
        Ok(Request::Record(name)) => find(&context, name).await?.map(OaiReply::Record),
        Ok(Request::List { whole, harvest }) => list(&context, whole, harvest).await?,
        Err(refusal) => Err(refusal),
    };
    // Arguments become attribute names, so only those that were understood are echoed.
    let understood = !matches!(outcome, Err(Refusal::BadVerb | Refusal::BadArgument(_)));
    let echoed = if understood { &arguments[..] } else { &[] };
    xml(&Response { site: &context.site, now, echoed, outcome })
}

fn admin_email(context: &RequestContext) -> &str {
    let given = context.state.admin_email.as_deref();
    given.or_else(|| context.site.identity.email()).unwrap_or(NO_ADMIN_EMAIL)
}

async fn find(context: &RequestContext, name: &str) -> WebResult<Result<OaiItem, Refusal>> {
    let stamp = match identifier::parse(&context.site, name) {
        Some((kind, id)) => context.store.stamp(kind, &id).await?,
        None => None,
    };
    let mut items = OaiItem::describe(context, stamp.into_iter().collect()).await?;
    Ok(items.pop().ok_or(Refusal::IdDoesNotExist))
}

async fn list(
    context: &RequestContext,
    whole: bool,
    harvest: Harvest,
) -> WebResult<Result<OaiReply, Refusal>> {
    let Harvest { changed, after, cursor, size } = harvest;
    let mut stamps = context.store.stamps(&changed, after, 0, ITEMS_IN_A_REPLY + 1).await?;
    let more = stamps.len() > ITEMS_IN_A_REPLY as usize;
    stamps.truncate(ITEMS_IN_A_REPLY as usize);
    let Some(last) = stamps.last() else { return Ok(Err(Refusal::NoRecordsMatch)) };
    let mut resumption = None;
    if more || cursor > 0 {
        let sent = cursor.saturating_add(stamps.len() as u32);
        // The list can grow or shrink after it is counted, and the protocol lets its size be revised.
        let size = match size {
            _ if !more => sent,
            Some(size) => size.max(sent.saturating_add(1)),
            None => context.store.count_changed(&changed).await?,
        };
        let next = Harvest { changed, after: last.number, cursor: sent, size: Some(size) };
        let token = if more { next.token() } else { String::new() };
        resumption = Some(Resumption { token, cursor, size });
    }
    let items = OaiItem::describe(context, stamps).await?;
    Ok(Ok(OaiReply::List { whole_records: whole, items, resumption }))
}
