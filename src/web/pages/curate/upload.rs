//! A curator's form that carries files.

use std::fs::File;
use std::io::{Seek, Write};

use actix_multipart::{Field, Multipart};
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::web::block;
use actix_web::{FromRequest, HttpRequest};
use futures_util::TryStreamExt;
use futures_util::future::LocalBoxFuture;

use crate::web::http::{Curator, CuratorForm, WebError, WebResult};

const MOST_PARTS: usize = 100;
const LONGEST_TEXT: usize = 64 << 10;
/// An upload that is plainly past its limit is not worth waiting for if it has more MiB than this.
const WORTH_READING: u64 = 1024;
/// More MiB than a form's fields and headings can come to.
const WRAPPING: u64 = 16;

/// A [`CuratorForm`] with up to so many MiB of files, which wait on the disk.
#[derive(Debug)]
pub struct Upload<const MIB: u64> {
    pub form: CuratorForm,
    /// Empty if they were too large.
    pub files: Vec<Received>,
    pub too_large: bool,
    /// Why a file could not be put on the disk, and so is missing.
    pub failure: Option<WebError>,
}

/// A file that vanishes when it is dropped.
#[derive(Debug)]
pub struct Received {
    /// The name that the curator's computer gives it, without its folder.
    pub name: String,
    file: File,
}

impl Received {
    /// The file, from its start.
    pub fn open(&self) -> std::io::Result<&File> {
        (&self.file).rewind().map(|()| &self.file)
    }
}

impl<const MIB: u64> FromRequest for Upload<MIB> {
    type Error = WebError;
    type Future = LocalBoxFuture<'static, WebResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut actix_web::dev::Payload) -> Self::Future {
        let parts = Multipart::new(request.headers(), payload.take());
        Box::pin(Self::receive(request.clone(), parts))
    }
}

impl<const MIB: u64> Upload<MIB> {
    async fn receive(request: HttpRequest, mut parts: Multipart) -> WebResult<Self> {
        let curator = Curator::extract(&request).await?;
        let declared = request.headers().get(CONTENT_LENGTH).and_then(|it| it.to_str().ok());
        if declared.and_then(|it| it.parse().ok()) > Some(WORTH_READING.max(MIB + WRAPPING) << 20) {
            return Err(WebError::TooLarge(format!("An upload can have at most {MIB} MiB.")));
        }
        let (mut texts, mut files, mut size, mut failure) = (Vec::new(), Vec::new(), 0, None);
        let form = |texts: &[(String, String)]| {
            CuratorForm::checked(&request, curator.clone(), texts.iter().cloned().collect())
        };
        for count in 0.. {
            let Some(mut part) = parts.try_next().await.map_err(broken)? else { break };
            if count == MOST_PARTS {
                return Err(WebError::TooLarge(format!(
                    "Send fewer than {MOST_PARTS} files at a time."
                )));
            }
            let name = part.content_disposition().and_then(|header| header.get_filename());
            let Some(name) = name.and_then(|path| path.rsplit(['/', '\\']).next()) else {
                let too_long = || WebError::TooLarge("A field can hold at most 64 KiB.".into());
                let text = part.bytes(LONGEST_TEXT).await.map_err(|_| too_long())?;
                let text = String::from_utf8_lossy(&text.map_err(broken)?).into_owned();
                texts.push((part.name().unwrap_or_default().to_owned(), text));
                continue;
            };
            // The token comes before the files, so that a forged form puts nothing on the disk.
            form(&texts)?;
            let name = name.to_owned();
            match Self::spool(part, &mut size).await? {
                // A browser sends a part without a name when no file was chosen.
                Ok(file) => files.extend((!name.is_empty()).then_some(Received { name, file })),
                Err(cause) => failure = Some(cause.into()),
            }
        }
        let too_large = size > MIB << 20;
        files.retain(|_| !too_large);
        Ok(Self { form: form(&texts)?, files, too_large, failure })
    }

    /// What cannot be kept is still read, since a browser that is cut off shows no answer.
    async fn spool(mut part: Field, size: &mut u64) -> WebResult<std::io::Result<File>> {
        let mut file = tempfile::tempfile();
        while let Some(chunk) = part.try_next().await.map_err(broken)? {
            *size += chunk.len() as u64;
            if *size <= MIB << 20 && file.is_ok() {
                let write = move |mut file: File| file.write_all(&chunk).map(|()| file);
                file = block(move || file.and_then(write)).await.map_err(WebError::internal)?;
            }
        }
        Ok(file)
    }
}

fn broken(cause: actix_multipart::MultipartError) -> WebError {
    WebError::BadRequest(format!("The upload did not arrive whole ({cause}). Send it again."))
}
