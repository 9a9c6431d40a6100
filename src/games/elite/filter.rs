//! Translates the bytes of a file, and keeps its encoding and its line endings.

use core::error::Error;
use core::fmt::{self, Display};

use heapless::Vec;

use super::leet::{self, Direction};
use super::stream::Translator;
use crate::text::{Encoding, MAX_CHARACTER_SIZE};

/// Translating a file would ruin it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotText;

impl Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        english!("it is not plain text. Save it as a .TXT file first").fmt(f)
    }
}

impl Error for NotText {}

/// Whether a file starts like a PDF or an RTF document. These may be all ASCII, but much of that is not their text.
fn is_document(start: &[u8]) -> bool {
    start.starts_with(b"%PDF-") || start.starts_with(br"{\rtf")
}

/// Whether a character can be in a text. Of the control codes, only those for printers and terminals can.
fn is_in_text(character: char) -> bool {
    matches!(character, '\x07'..='\r' | '\x1A' | '\x1B' | ' '..)
}

/// UTF-16 is translated as UTF-8. Any other bytes beyond ASCII pass through, so their encoding need not be known.
pub struct Filter {
    translator: Translator,
    input: Converter,
    output: Converter,
    is_document: bool,
}

impl Filter {
    /// `start` is the file's first few bytes, which must also be passed to [`feed`](Self::feed).
    pub fn new(direction: Direction, start: &[u8]) -> Self {
        let encoding = Encoding::shown_by(start).unwrap_or(Encoding::Utf8);
        Self {
            translator: Translator::new(direction),
            is_document: is_document(start),
            input: Converter { from: encoding, to: Encoding::Utf8, pending: Vec::new() },
            output: Converter { from: Encoding::Utf8, to: encoding, pending: Vec::new() },
        }
    }

    /// Translates the next part of the file.
    pub fn feed(&mut self, bytes: &[u8], out: &mut dyn FnMut(u8)) -> Result<(), NotText> {
        for &byte in bytes {
            for byte in self.input.push(byte)? {
                if self.is_document || byte.is_ascii() && !is_in_text(byte.into()) {
                    return Err(NotText);
                }
                self.translator.push(byte, &mut |byte| self.output.write(byte, out));
            }
        }
        Ok(())
    }

    /// Writes whatever is still pending at the end of the file.
    pub fn finish(&mut self, out: &mut dyn FnMut(u8)) -> Result<(), NotText> {
        self.translator.flush(&mut |byte| self.output.write(byte, out));
        if self.input.pending.is_empty() { Ok(()) } else { Err(NotText) }
    }

    /// Returns the name of the file's encoding, as far as the filter needs to know it.
    pub fn encoding_name(&self) -> &'static str {
        match self.input.from {
            Encoding::Utf16Le => "UTF-16LE",
            Encoding::Utf16Be => "UTF-16BE",
            _ => "8-bit text",
        }
    }
}

/// Converts to or from UTF-16, and passes anything else through.
struct Converter {
    from: Encoding,
    to: Encoding,
    /// The start of a character.
    pending: Vec<u8, MAX_CHARACTER_SIZE>,
}

impl Converter {
    /// Returns the bytes of the character that this byte completes, if it completes one.
    fn push(&mut self, byte: u8) -> Result<Vec<u8, MAX_CHARACTER_SIZE>, NotText> {
        if !self.from.is_utf16() && !self.to.is_utf16() {
            return Ok([byte].into());
        }
        self.pending.push(byte).map_err(|_| NotText)?;
        let Some((decoded, _)) = self.from.decode(&self.pending) else { return Ok(Vec::new()) };
        self.pending.clear();
        decoded.ok().and_then(|character| self.to.encode(character)).ok_or(NotText)
    }

    fn write(&mut self, byte: u8, out: &mut dyn FnMut(u8)) {
        leet::write_all(&self.push(byte).expect("the translator changes only ASCII"), out);
    }
}
