//! Blanking XMP's GPS properties with spaces, which leaves the XML well formed and as long as it was.

/// Whether a property such as `exif:GPSLatitude` or `drone-dji:Longitude` tells of a position.
pub(super) fn is_gps(name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name).to_lowercase();
    name.split_once(':').is_some_and(|(prefix, local)| {
        let is_angle = local.ends_with("latitude") || local.ends_with("longitude");
        prefix != "xmlns" && local != "gpsversionid" && (local.starts_with("gps") || is_angle)
    })
}

/// Says whether there were any.
pub(super) fn blank_gps(xml: &mut [u8]) -> bool {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b":-_".contains(byte);
    let (mut at, mut found) = (0, false);
    while at < xml.len() {
        let (name, rest) = xml[at..].split_at(xml[at..].iter().take_while(in_name).count());
        let is_element = xml[..at].ends_with(b"<");
        let start = at - usize::from(is_element);
        at += name.len().max(1);
        if !is_gps(name) {
            continue;
        }
        let length = if is_element { element(name, rest) } else { attribute(rest) };
        if let Some(length) = length {
            at += length;
            xml[start..at].fill(b' ');
            found = true;
        }
    }
    found
}

/// How much of what follows its name belongs to an element.
fn element(name: &[u8], rest: &[u8]) -> Option<usize> {
    let tag = through(rest, b">");
    if rest[..tag].ends_with(b"/>") {
        return Some(tag);
    }
    let closing = through(rest, &[b"</", name].concat());
    Some(closing + through(&rest[closing..], b">"))
}

/// How much of what follows its name belongs to an attribute.
fn attribute(rest: &[u8]) -> Option<usize> {
    let quoted = rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    let (quote, value) = quoted.split_first().filter(|(quote, _)| b"\"'".contains(quote))?;
    Some(rest.len() - value.len() + through(value, &[*quote]))
}

/// The length up to the end of the first `mark`, or all of it.
fn through(text: &[u8], mark: &[u8]) -> usize {
    let found = text.windows(mark.len()).position(|window| window == mark);
    found.map_or(text.len(), |at| at + mark.len())
}
