//! The body of a page, which is not allowed to grow without end. A small ruleset can have a page
//! repeat its drawings thousands of times.

use std::io::{self, ErrorKind};

use super::{WebError, WebResult};

const LARGEST_MIB: usize = 32;
/// Most pages fit in this, and so are not copied as they grow.
const USUAL_BYTES: usize = 48 << 10;

pub struct LimitedBody(Vec<u8>);

impl LimitedBody {
    /// What `write` writes, unless that is past the limit.
    pub fn written(
        size_hint: usize,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> WebResult<Vec<u8>> {
        let mut body = Self(Vec::with_capacity(size_hint.max(USUAL_BYTES)));
        write(&mut body).map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => WebError::Unworkable(format!(
                "A page can have at most {LARGEST_MIB} MiB, and this one would have more. \
                 Ask for less at a time, or make the ruleset’s words and drawings shorter."
            )),
            _ => WebError::internal(cause),
        })?;
        Ok(body.0)
    }
}

impl io::Write for LimitedBody {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.0.len() + bytes.len() > LARGEST_MIB << 20 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
