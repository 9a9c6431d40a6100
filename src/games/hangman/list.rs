//! People's own word lists. A list is streamed, so its length costs no memory.
//!
//! A `sample` of the first lines gives the `layout`, and then the whole file goes through the `parser`. Whatever is
//! not played is reported as a [`Note`]. Where a file could mean two things, the reader needs [`Answers`] from a person.

mod cells;
mod layout;
mod lines;
mod markup;
mod note;
mod parser;
mod sample;

pub use cells::{Row, Separator};
pub use layout::{Columns, Layout, MAX_HEADING_ROWS, Question};
pub use note::{MAX_CLUE_LENGTH, Note, Reason, ShownText};
pub use parser::Item;
pub use sample::Sample;

use core::error::Error;
use core::fmt::{self, Display};
use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::machine::{FileError, FileName, Files, ShownName, shown_name};
use crate::text::{CodePage, RawWord, cp858};
use lines::Lines;
use parser::Parser;

pub const EXTENSION: &str = "LST";
/// A file with this extension may be any text, so it is read only when someone picks it.
pub const TEXT_EXTENSION: &str = "TXT";
pub const EXTENSIONS: [&str; 4] = [EXTENSION, "CSV", "TSV", TEXT_EXTENSION];
/// The characters in the longest DOS name, such as `DESCRIBE.LST`.
const MAX_NAME_LENGTH: usize = 12;
/// The file is closed, and the caller may stop, after each part of this many bytes.
const PART_SIZE: u32 = 16 * 1024;

/// What a person has said about a list. Each answer overrules what the file suggests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    /// With none, the file must be Unicode.
    pub code_page: Option<CodePage>,
    pub separator: Option<Separator>,
    pub columns: Option<Columns>,
    pub heading_rows: Option<u8>,
}

/// What reading a list found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub word_count: u32,
    /// Changes when the file does.
    pub fingerprint: u32,
    /// No game is dealt from a list while this has a question.
    pub layout: Layout,
}

/// Why a list was not read to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListError {
    File(FileError),
    /// It holds the first line with a control code.
    Binary(u32),
    NotUnicode {
        line: u32,
        /// With none, no code page would help.
        word: Option<RawWord>,
    },
    /// It holds the first line with a tag or an entity.
    Html(u32),
    /// It holds the first line of a row that is too long, or never ends.
    LongRow(u32),
    /// It is not as it was a moment before.
    Changed,
    /// The [`Host`] asked for it.
    Stopped,
}

impl From<FileError> for ListError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Binary(line) => write_text!(
                f,
                "it is a binary file, with a control code on line {line}. Save it as CSV or plain text, in UTF-8"
            ),
            Self::NotUnicode { line, .. } => write_text!(f, "line {line} is not Unicode text. Save it as UTF-8"),
            Self::Html(line) => {
                write_text!(f, "line {line} has HTML codes. Export it again as plain text, without HTML")
            }
            Self::LongRow(line) => write_text!(f, "line {line} is too long, or has a quote that is never closed"),
            Self::Changed => write_text!(f, "it changed while it was being read"),
            Self::Stopped => write_text!(f, "reading it was stopped"),
        }
    }
}

impl Error for ListError {}

/// Whatever a list is read for.
pub trait Host {
    fn files(&mut self) -> &mut dyn Files;

    /// Is called between the parts of a long list, with no file open. It may show progress, and stop the reading.
    fn between_parts(&mut self, _words_so_far: u32) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl<T: Files> Host for T {
    fn files(&mut self) -> &mut dyn Files {
        self
    }
}

/// Whether a file's name ends in a dot and this extension, in either case.
pub fn has_extension(name: &str, extension: &str) -> bool {
    let mut parts = name.as_bytes().rsplit(|&byte| byte == b'.');
    parts.next().is_some_and(|last| last.eq_ignore_ascii_case(extension.as_bytes())) && parts.next().is_some()
}

/// Returns the name of a category: `ANIMALS.LST` is Animals, and `PETS.CSV` is Pets.csv.
pub fn title(files: &mut dyn Files, file: &FileName) -> ShownName {
    let name = shown_name(files, file);
    let stem = name.rsplit_once('.').filter(|_| has_extension(file, EXTENSION)).map_or(name.as_str(), |(stem, _)| stem);
    let in_title_case =
        |(index, letter): (usize, char)| if index == 0 { cp858::capital(letter) } else { cp858::small(letter) };
    stem.chars().enumerate().map(in_title_case).collect()
}

/// Whether a name from a save is short enough to be a list's.
pub(super) fn has_legal_name(file: &FileName) -> bool {
    file.chars().count() <= MAX_NAME_LENGTH
}

/// Returns what [`Summary::fingerprint`] is for a file.
pub fn fingerprint(contents: &[u8]) -> u32 {
    lines::add_to_fingerprint(0, contents)
}

/// Calls `on_item` with each word of a list and each note about it, in the order of the file.
pub fn read(
    host: &mut impl Host,
    name: &str,
    answers: Answers,
    on_item: &mut dyn FnMut(Item),
) -> Result<Summary, ListError> {
    let layout = layout::find(host.files(), name, answers)?;
    parse(host, name, answers.code_page, layout, on_item)
}

#[inline(never)] // Holds the buffers.
fn parse(
    host: &mut impl Host,
    name: &str,
    code_page: Option<CodePage>,
    layout: Layout,
    on_item: &mut dyn FnMut(Item),
) -> Result<Summary, ListError> {
    let mut lines = Lines::new(code_page);
    let mut row = Row::new(layout.separator, layout.has_markers);
    let mut parser = Parser::new(layout, on_item);
    loop {
        let end = lines.reader.bytes_read() + PART_SIZE;
        let has_more = lines.read(host.files(), name, |lines, file| {
            if markup::has_html(&lines.text) && !markup::is_comment(&lines.text) {
                return Err(ListError::Html(lines.number));
            }
            parser.add(lines, &mut row)?;
            while parser.add_plain_lines(lines) && lines.reader.bytes_read() < end {
                lines.refill(file)?;
            }
            Ok(lines.reader.bytes_read() < end)
        })?;
        if !has_more {
            break;
        } else if host.between_parts(parser.word_count).is_break() {
            return Err(ListError::Stopped);
        }
    }
    if row.is_open {
        return Err(ListError::LongRow(parser.row_line));
    }
    Ok(Summary { word_count: parser.word_count, fingerprint: lines.fingerprint, layout })
}
