//! The body of a page, which is not allowed to grow without end. A small ruleset can have a page
//! repeat its drawings thousands of times.

use std::{fmt, io};

use super::{WebError, WebResult};

const LARGEST_MIB: usize = 32;
/// Most pages fit in this, and so are not copied as they grow.
const USUAL_BYTES: usize = 48 << 10;

pub struct LimitedBody {
    bytes: Vec<u8>,
    is_too_large: bool,
}

impl LimitedBody {
    /// What `write` writes, unless that is past the limit.
    pub fn written(write: impl FnOnce(&mut Self) -> WebResult<()>) -> WebResult<Vec<u8>> {
        let mut body = Self { bytes: Vec::with_capacity(USUAL_BYTES), is_too_large: false };
        let written = write(&mut body);
        if body.is_too_large {
            return Err(WebError::Unworkable(format!(
                "A page can have at most {LARGEST_MIB} MiB, and this one would have more. \
                 Ask for less at a time, or make the ruleset’s words and drawings shorter."
            )));
        }
        written.map(|()| body.bytes)
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> fmt::Result {
        if self.bytes.len() + bytes.len() > LARGEST_MIB << 20 {
            self.is_too_large = true;
            return Err(fmt::Error);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}

impl fmt::Write for LimitedBody {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes())
    }
}

impl io::Write for LimitedBody {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
