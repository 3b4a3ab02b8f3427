//! From bytes to text. This is the only place that decides which encoding a file is in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::ReadError;

/// How many bytes the detector is shown beyond the ASCII that a file opens with. It is slow.
const SAMPLE: usize = 64 << 10;

/// Without a Western domain as a hint, the detector takes a few accents for Baltic or Czech ones.
const DOMAIN: &[u8] = b"edu";

const REMEDY: &str = "save the file as UTF-8, or name its encoding with `import --encoding NAME`";

/// The encoding that a byte-order mark declares, else the one that is named.
pub(super) fn declared(
    bytes: &[u8],
    named: Option<&'static Encoding>,
) -> Option<&'static Encoding> {
    Encoding::for_bom(bytes).map(|(marked, _)| marked).or(named)
}

/// A file's text, and any remark on its encoding.
pub(super) fn text_of(
    bytes: &[u8],
    named: Option<&'static Encoding>,
) -> Result<(String, Option<String>), ReadError> {
    let (encoding, remark) = declared(bytes, named).map_or_else(|| guess(bytes), |it| (it, None));
    Ok((decode(bytes, encoding)?, remark))
}

/// Any guess but UTF-8 comes with a remark for the report.
pub(super) fn guess(bytes: &[u8]) -> (&'static Encoding, Option<String>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    detector.feed(&bytes[..end], end < SAMPLE);
    let guess = detector.guess(Some(DOMAIN), Utf8Detection::Allow);
    let remark = format!(
        "It is not Unicode, and was read as {}. Check its accented letters. If they are wrong, {REMEDY}.",
        guess.name()
    );
    (guess, (guess != UTF_8).then_some(remark))
}

/// A file's text, with `\n` for every line end.
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String, ReadError> {
    let (text, _, malformed) = encoding.decode(bytes);
    // DOS programs end a text with a control-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|c| c == '\0' || (malformed && c == '\u{fffd}')) {
        Some(at) => Err(ReadError::at(text, at, undecodable(encoding))),
        None => Ok(text),
    }
}

/// Why bytes that an encoding cannot read are refused.
pub(super) fn undecodable(encoding: &'static Encoding) -> String {
    format!("it is not text in {}, or it is damaged; {REMEDY}", encoding.name())
}
