//! Recognising an attached scan or photograph by its content, and making its thumbnail.

mod exif;
mod gps;
mod xmp;

use std::io::{self, Cursor};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};
use img_parts::Bytes;
use img_parts::jpeg::{Jpeg, markers};
use img_parts::png::Png;

pub(crate) use gps::without_gps;

pub const LARGEST_MIB: u64 = 50;
pub const PDF: &str = "application/pdf";

const MOST_MEGAPIXELS: u64 = 100;
const MOST_DECODED_MIB: u64 = 400;
const THUMBNAIL_SIDE: u32 = 640;

/// A file that is what it claims to be.
#[derive(Debug)]
pub struct Scan {
    pub media_type: &'static str,
    /// A JPEG. A PDF has none.
    pub thumbnail: Option<Vec<u8>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    #[error("This file is not a JPEG, a PNG or a PDF, whatever its name says. Save it as one.")]
    Type,
    #[error(
        "A picture can have at most {MOST_MEGAPIXELS} megapixels, and {MOST_DECODED_MIB} MiB once \
         unpacked, which for a progressive JPEG in colour is 46 megapixels. Attach a smaller copy."
    )]
    TooLarge,
    #[error("This picture is damaged and cannot be read ({0}). Save it again.")]
    Damaged(#[from] ImageError),
}

impl Scan {
    pub fn read(content: &[u8]) -> Result<Self, ScanError> {
        if content.starts_with(b"%PDF-") {
            return Ok(Self { media_type: PDF, thumbnail: None });
        }
        let Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png)) = image::guess_format(content)
        else {
            return Err(ScanError::Type);
        };
        let thumbnail = match thumbnail(content, format) {
            Err(ScanError::Damaged(ImageError::Limits(_))) => Err(ScanError::TooLarge),
            other => other,
        };
        Ok(Self { media_type: format.to_mime_type(), thumbnail: Some(thumbnail?) })
    }
}

fn thumbnail(content: &[u8], format: ImageFormat) -> Result<Vec<u8>, ScanError> {
    // Only the header has been read when the size is checked: a small file can claim any size.
    let mut decoder = ImageReader::with_format(Cursor::new(content), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    let Structure { is_whole, is_progressive } = Structure::of(content, format);
    // A progressive JPEG is unpacked through two further bytes for each of its own.
    let unpacked = decoder.total_bytes() * if is_progressive { 3 } else { 1 };
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000
        || unpacked > MOST_DECODED_MIB << 20
    {
        return Err(ScanError::TooLarge);
    }
    if !is_whole {
        return Err(ImageError::IoError(io::Error::other("part of it is missing")).into());
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > THUMBNAIL_SIDE {
        picture = picture.thumbnail(THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    }
    picture.apply_orientation(orientation);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 82).encode_image(&on_white(picture))?;
    Ok(jpeg)
}

/// What a picture's file shows without being decoded.
#[derive(Default)]
struct Structure {
    /// Whether it reaches its closing mark. The JPEG decoder paints a missing part grey.
    is_whole: bool,
    is_progressive: bool,
}

impl Structure {
    fn of(content: &[u8], format: ImageFormat) -> Self {
        let bytes = Bytes::copy_from_slice(content);
        if format == ImageFormat::Png {
            let has_end = |png: Png| png.chunk_by_type(*b"IEND").is_some();
            return Self { is_whole: Png::from_bytes(bytes).is_ok_and(has_end), ..Self::default() };
        }
        let Ok(jpeg) = Jpeg::from_bytes(bytes) else { return Self::default() };
        // The thumbnail among the headers has a closing mark too, so only the pixels' part counts.
        let pixels = jpeg.segments().last().map_or(0, |last| last.len_with_entropy() - last.len());
        let mut marks = content[content.len() - pixels..].windows(2);
        Self {
            is_whole: marks.any(|mark| mark == [markers::P, markers::EOI]),
            is_progressive: jpeg.segment_by_marker(markers::SOF2).is_some(),
        }
    }
}

/// A JPEG has no transparency, and a line drawing would vanish on black.
fn on_white(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|value| (255 - (255 - value) * alpha / 255) as u8))
    })
}

/// How the names of files of a type end.
pub fn extension(media_type: &str) -> &'static str {
    match media_type {
        "image/jpeg" => "jpg",
        "image/png" => "png",
        _ => "pdf",
    }
}
