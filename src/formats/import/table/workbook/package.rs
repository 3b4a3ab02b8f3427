//! The zip file of XML parts that a workbook is.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::damaged;
use crate::formats::import::{ReadError, limits};

pub(super) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// A step through a part. Names are without their prefixes.
pub(super) enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.trim().parse().ok()
    }
}

impl<'a> Package<'a> {
    /// The sizes that an archive declares can lie, so its parts are also unpacked and counted.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let declared = archive.decompressed_size().unwrap_or(0);
        limits::WORKBOOK.check(declared.try_into().unwrap_or(usize::MAX))?;
        let mut size = 0;
        for part in 0..archive.len() {
            let mut part = archive.by_index(part).map_err(damaged)?.take(limits::WORKBOOK.most + 1);
            size += io::copy(&mut part, &mut io::sink()).map_err(damaged)? as usize;
            limits::WORKBOOK.check(size)?;
        }
        Ok(Self(archive))
    }

    /// Some programs write a part's path in another case, or with backslashes.
    fn index_of(&self, path: &str) -> Option<usize> {
        let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
        let alike = || self.0.file_names().position(|name| name.is_ok_and(|name| is_it(&name)));
        self.0.index_for_name(path).or_else(alike)
    }

    pub fn has(&self, path: &str) -> bool {
        self.index_of(path).is_some()
    }

    pub fn walk(
        &mut self,
        path: &str,
        visit: &mut dyn FnMut(Node<'_>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let index = self.index_of(path).ok_or_else(|| damaged(format!("{path} is missing")))?;
        let part = self.0.by_index(index).map_err(damaged)?;
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        let (mut buffer, mut depth) = (Vec::new(), 0_u64);
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) => {
                    depth += 1;
                    visit(Node::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    visit(Node::Close(tag.local_name().as_ref()))?;
                }
                Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
                Event::CData(text) => visit(Node::Text(&text.xml10_content()))?,
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", name.xml10_content());
                    visit(Node::Text(&unescape(&entity).map_err(damaged)?))?;
                }
                Event::Eof if depth > 0 => return Err(damaged(format!("{path} is cut short"))),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}
