//! Taking the GPS tags out of a picture. Its pixels and its other tags are not touched.

use std::io::Read;

use flate2::read::ZlibDecoder;
use img_parts::Bytes;
use img_parts::png::{Png, PngChunk};

use super::{exif, xmp};

const EXIF_HEADER: &[u8] = b"Exif\0\0";
const MOST_UNPACKED: u64 = 16 << 20;

/// The file without its GPS tags, or `None` if it has none.
pub(crate) fn without_gps(content: &[u8], media_type: &str) -> Option<Vec<u8>> {
    match media_type {
        "image/jpeg" => jpeg(content.to_vec()),
        "image/png" => png(Png::from_bytes(Bytes::copy_from_slice(content)).ok()?),
        _ => None,
    }
}

/// Phones append further JPEGs with tags of their own, and find them by their offsets. So tags are
/// looked for in the whole file, and are blanked where they stand.
fn jpeg(mut content: Vec<u8>) -> Option<Vec<u8>> {
    let (mut at, mut found) = (0, false);
    while let Some(rest) = content.get_mut(at..) {
        at += 1;
        let [0xff, 0xe1, high, low, rest @ ..] = rest else { continue };
        let length = usize::from(u16::from_be_bytes([*high, *low])).saturating_sub(2);
        let Some(segment) = rest.get_mut(..length) else { continue };
        if segment.starts_with(EXIF_HEADER) || segment.starts_with(b"http://ns.adobe.com/") {
            found |= blank(segment);
            at += length;
        }
    }
    found.then_some(content)
}

fn png(mut png: Png) -> Option<Vec<u8>> {
    let mut found = false;
    png.chunks_mut().retain_mut(|chunk| {
        let kind = chunk.kind();
        if !matches!(&kind, b"eXIf" | b"iTXt" | b"tEXt" | b"zTXt") {
            return true;
        }
        let mut contents = chunk.contents().to_vec();
        if &kind != b"eXIf" && is_packed_gps(kind, &contents) {
            found = true;
            return false;
        }
        if blank(&mut contents) {
            found = true;
            *chunk = PngChunk::new(kind, contents.into());
        }
        true
    });
    found.then(|| png.encoder().bytes().into())
}

/// Blanks the GPS tags in a block of EXIF or XMP, and says whether there were any.
fn blank(block: &mut [u8]) -> bool {
    let start = if block.starts_with(EXIF_HEADER) { EXIF_HEADER.len() } else { 0 };
    match &mut block[start..] {
        tiff @ ([b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..]) => exif::blank_gps(tiff),
        text => xmp::blank_gps(text),
    }
}

/// Whether a PNG's text chunk holds GPS tags in a form that cannot be blanked where it stands:
/// compressed, in hexadecimal, or as the chunk's own keyword. ImageMagick and GIMP write these.
fn is_packed_gps(kind: [u8; 4], contents: &[u8]) -> bool {
    let mut parts = contents.splitn(2, |byte| *byte == 0);
    let keyword = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let rest = parts.next().unwrap_or_default();
    let compressed = match (&kind, rest) {
        (b"zTXt", [_, text @ ..]) => Some(text),
        (b"iTXt", [1, _, rest @ ..]) => rest.splitn(3, |byte| *byte == 0).nth(2),
        _ => None,
    };
    let mut text = Vec::new();
    if let Some(compressed) = compressed {
        // What comes before a fault is as much as any reader would get.
        let _ = ZlibDecoder::new(compressed).take(MOST_UNPACKED).read_to_end(&mut text);
    }
    if keyword.starts_with("Raw profile type") {
        return blank(&mut raw_profile(if compressed.is_some() { &text } else { rest }));
    }
    xmp::is_gps(keyword.as_bytes()) || blank(&mut text)
}

/// The bytes of a profile that is written as its name, its length, and lines of hexadecimal.
fn raw_profile(text: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(text);
    let lines = text.trim_start_matches('\0').split_whitespace().skip(2);
    let digits: Vec<_> = lines.flat_map(str::chars).filter_map(|it| it.to_digit(16)).collect();
    digits.chunks_exact(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
}
