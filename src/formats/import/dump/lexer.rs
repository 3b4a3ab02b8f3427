//! The tokens of a MySQL dump, read from a stream.
//!
//! `sqlparser` needs a whole statement in memory, and one statement of a dump can be gigabytes.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::formats::import::encoding::undecodable;
use crate::formats::import::{ReadError, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// A keyword, a bare name or a number.
    Word,
    /// A string, or a name in quotes.
    Quoted,
    Sign(u8),
    End,
}

pub(super) struct Lexer<'a> {
    input: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    encoding: &'static Encoding,
    pub line: u64,
    /// The text of the last token.
    text: Vec<u8>,
    /// Whether the text of tokens is wanted.
    keeping: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(input: &'a mut dyn Read, encoding: &'static Encoding) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding((encoding != UTF_8).then_some(encoding))
            .utf8_passthru(true)
            .strip_bom(true);
        let input = BufReader::with_capacity(64 << 10, decoder.build(input));
        Self { input, encoding, line: 1, text: Vec::new(), keeping: true }
    }

    /// The last token's text. Only what is kept has to be text: other tables may hold any bytes.
    pub fn bytes(&self) -> Result<&[u8], ReadError> {
        // UTF-8 comes as it is. In any other encoding the decoder marks what it cannot read.
        if self.encoding != UTF_8 && String::from_utf8_lossy(&self.text).contains('\u{fffd}') {
            return Err(self.fault(undecodable(self.encoding)));
        }
        Ok(&self.text)
    }

    /// Whether the last token was this keyword.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword.as_bytes())
    }

    pub fn fault(&self, cause: impl ToString) -> ReadError {
        ReadError::on_line(self.line, cause)
    }

    pub fn next(&mut self) -> Result<Token, ReadError> {
        self.text.clear();
        while let Some(byte) = self.take()? {
            match (byte, self.peek()?) {
                (b'#', _) | (b'-', Some(b'-')) => {
                    self.run(false, |byte| byte != b'\n' && byte != b'\r')?
                }
                (b'/', Some(b'*')) => self.skip_comment()?,
                (b'\'' | b'"' | b'`', _) => return self.quoted(byte),
                _ if byte.is_ascii_whitespace() => {}
                _ if is_in_word(byte) => {
                    self.text.push(byte);
                    self.run(self.keeping, is_in_word)?;
                    return Ok(Token::Word);
                }
                _ => return Ok(Token::Sign(byte)),
            }
        }
        Ok(Token::End)
    }

    /// Passes to the end of the statement, keeping none of it.
    pub fn skip_statement(&mut self) -> Result<(), ReadError> {
        self.keeping = false;
        loop {
            self.run(false, |byte| {
                !matches!(byte, b';' | b'\'' | b'"' | b'`' | b'#' | b'-' | b'/')
            })?;
            match self.next()? {
                Token::Sign(b';') => break,
                Token::End => return Err(self.fault(CUT_SHORT)),
                _ => {}
            }
        }
        self.keeping = true;
        Ok(())
    }

    fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn take(&mut self) -> Result<Option<u8>, ReadError> {
        let byte = self.peek()?;
        self.input.consume(usize::from(byte.is_some()));
        self.line += u64::from(byte == Some(b'\n'));
        Ok(byte)
    }

    /// Takes bytes for as long as they are wanted, a buffer at a time.
    fn run(&mut self, keep: bool, wanted: impl Fn(u8) -> bool) -> Result<(), ReadError> {
        loop {
            let buffer = self.input.fill_buf()?;
            let length = buffer.iter().position(|byte| !wanted(*byte)).unwrap_or(buffer.len());
            let is_last = length < buffer.len() || length == 0;
            self.line += buffer[..length].iter().filter(|byte| **byte == b'\n').count() as u64;
            if keep {
                self.text.extend_from_slice(&buffer[..length]);
                limits::DUMP_VALUE.check_on(self.line, self.text.len())?;
            }
            self.input.consume(length);
            if is_last {
                return Ok(());
            }
        }
    }

    fn skip_comment(&mut self) -> Result<(), ReadError> {
        let opened = self.line;
        self.take()?;
        loop {
            self.run(false, |byte| byte != b'*')?;
            if self.take()?.is_none() {
                return Err(ReadError::on_line(opened, "a comment opens here and never closes"));
            }
            if self.peek()? == Some(b'/') {
                return self.take().map(drop);
            }
        }
    }

    fn quoted(&mut self, quote: u8) -> Result<Token, ReadError> {
        let opened = self.line;
        loop {
            self.run(self.keeping, |byte| byte != quote && byte != b'\\')?;
            let byte = match (self.take()?, self.peek()?) {
                (Some(b'\\'), Some(b'n')) => b'\n',
                (Some(b'\\'), Some(b'r')) => b'\r',
                (Some(b'\\'), Some(b't')) => b'\t',
                (Some(b'\\'), Some(b'0' | b'b' | b'Z')) => b' ',
                (Some(b'\\'), Some(escaped)) => escaped,
                (None | Some(b'\\'), _) => {
                    return Err(ReadError::on_line(opened, "a string opens here and never closes"));
                }
                (_, next) if next == Some(quote) => quote,
                _ => return Ok(Token::Quoted),
            };
            self.take()?;
            self.text.extend(self.keeping.then_some(byte));
        }
    }
}

pub(super) const CUT_SHORT: &str = "the dump ends in the middle of a statement; it was cut short";

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+' | b'$' | 0x80..)
}
