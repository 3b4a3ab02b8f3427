//! A draft as it travels in an address: deflated, then in base64url.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};

use crate::rules::LARGEST_FILE;

/// The longest packed draft that leaves an address room for settings and moves.
pub const LONGEST_PACKED: usize = 24 * 1024;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("The draft in this address cannot be read. The link may have been cut short.")]
    Damaged,
    #[error("A ruleset can have at most {LARGEST_FILE} bytes, and this draft has more.")]
    TooLarge,
}

pub fn pack(text: &str) -> String {
    let mut deflated = Vec::new();
    ZlibEncoder::new(text.as_bytes(), Compression::best())
        .read_to_end(&mut deflated)
        .expect("reading from memory cannot fail");
    URL_SAFE_NO_PAD.encode(deflated)
}

/// Inflates no more than a ruleset can have. The checksum shows up a link that was cut or altered.
pub fn unpack(packed: &str) -> Result<String, PackError> {
    let deflated = URL_SAFE_NO_PAD.decode(packed).map_err(|_| PackError::Damaged)?;
    let mut bytes = Vec::new();
    let mut inflated = ZlibDecoder::new(&deflated[..]).take(LARGEST_FILE as u64 + 1);
    inflated.read_to_end(&mut bytes).map_err(|_| PackError::Damaged)?;
    if bytes.len() > LARGEST_FILE {
        return Err(PackError::TooLarge);
    }
    String::from_utf8(bytes).map_err(|_| PackError::Damaged)
}
