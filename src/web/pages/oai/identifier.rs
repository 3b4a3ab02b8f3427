//! How harvesters name records: `oai:example.org:evidence/walker-1905-tanpan`.

use percent_encoding::percent_decode_str;

use crate::catalogue::Kind;
use crate::store::Stamp;
use crate::web::http::Site;

/// Each kind of record that is harvested is a set.
pub const SETS: [Kind; 3] = [Kind::Game, Kind::Evidence, Kind::Source];

pub fn set(name: &str) -> Option<Kind> {
    SETS.into_iter().find(|kind| kind.plural() == name)
}

/// It holds the base path, so that two archives on one host never share an identifier.
pub fn of(site: &Site, stamp: &Stamp) -> String {
    format!("oai:{}:{}", site.host(), site.record(stamp.kind, &stamp.id).trim_start_matches('/'))
}

pub fn parse(site: &Site, identifier: &str) -> Option<(Kind, String)> {
    let local = identifier.strip_prefix(&format!("oai:{}:", site.host()))?;
    let link = format!("/{local}");
    let (kind, id) = link.strip_prefix(&site.base)?.strip_prefix('/')?.split_once('/')?;
    Some((set(kind)?, percent_decode_str(id).decode_utf8().ok()?.into_owned()))
}
