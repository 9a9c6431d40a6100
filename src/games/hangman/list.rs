//! People's own word lists. A list is streamed, so its length costs no memory.
//!
//! The first lines are read to find the `layout`, and then the whole file goes through the `parser`. Whatever is
//! not played is reported as a [`Note`]. Where a file could mean two things, the reader needs [`Answers`] from a person.

mod layout;
mod lines;
mod markup;
mod note;
mod parser;
mod rows;
mod script;

pub use note::{MAX_CLUE_LENGTH, Note, Reason, ShownText};
pub use parser::Item;

use core::error::Error;
use core::fmt::{self, Display};
use core::ops::ControlFlow;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::word::MAX_WORD_LENGTH;
use crate::machine::{Access, File, FileError, FileName, Files, ShownName, shown_name};
use crate::text::{CodePage, cp437};
use layout::{Layout, LineSurvey, RowSurvey};
use lines::{Line, Lines, NotText};
use parser::Parser;
use rows::{Delimiter, Rows};

pub const EXTENSION: &str = "LST";
/// A file with this extension may be any text, so it is read only when someone picks it.
pub const TEXT_EXTENSION: &str = "TXT";
pub const EXTENSIONS: [&str; 4] = [EXTENSION, "CSV", "TSV", TEXT_EXTENSION];
/// The characters in the longest DOS name, such as `DESCRIBE.LST`.
const MAX_NAME_LENGTH: usize = 12;
/// The file is closed, and the caller may stop, after each part of this many bytes.
const PART_SIZE: u32 = 16 * 1024;

/// What a person has said about a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    /// With none, the file must be Unicode.
    pub code_page: Option<CodePage>,
    /// It matters only if the list [has pairs](Summary::has_pairs). With none, the second cell is a word.
    pub second_cell: Option<SecondCell>,
    /// The first line is a title if it looks like a word, or a word if it looks like a title.
    pub overrules_first_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SecondCell {
    Word,
    Clue,
}

/// What reading a list found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub word_count: u32,
    /// Changes when the file does.
    pub fingerprint: u32,
    /// Its lines have two cells each, but its name does not say that it is a table.
    pub has_pairs: bool,
    /// Its first line was taken as a title or as headings.
    pub has_heading: bool,
}

/// Why a list was not read to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListError {
    File(FileError),
    /// It holds the first line with a control code.
    Binary(u32),
    NotUnicode {
        line: u32,
        /// The first word that is not, as it is in the file.
        word: Vec<u8, MAX_WORD_LENGTH, u8>,
    },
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
        |(index, letter): (usize, char)| if index == 0 { cp437::capital(letter) } else { letter.to_ascii_lowercase() };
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
#[inline(never)] // Holds the buffers.
pub fn read(
    host: &mut impl Host,
    name: &str,
    answers: Answers,
    on_item: &mut dyn FnMut(Item),
) -> Result<Summary, ListError> {
    let mut rows = None;
    let (layout, has_pairs) = find_layout(host.files(), name, answers, &mut rows)?;
    let mut lines = Lines::new(answers.code_page);
    let mut parser = Parser::new(layout, on_item);
    loop {
        let end = lines.offset + PART_SIZE;
        let progress = read_lines(host.files(), name, &mut lines, end, |line| {
            parser.add(line, rows.as_mut());
            false
        })?;
        if progress == Progress::Finished {
            break;
        }
        if host.between_parts(parser.word_count).is_break() {
            return Err(ListError::Stopped);
        }
    }
    parser.finish(rows.as_ref());
    let has_heading = layout.last_heading_line > 0;
    Ok(Summary { word_count: parser.word_count, fingerprint: lines.fingerprint, has_pairs, has_heading })
}

/// Returns the layout, and whether the list [has pairs](Summary::has_pairs). For a table, it sets `rows`.
#[inline(never)] // Holds a buffer.
fn find_layout(
    files: &mut dyn Files,
    name: &str,
    answers: Answers,
    rows: &mut Option<Rows>,
) -> Result<(Layout, bool), ListError> {
    let mut survey = LineSurvey::default();
    read_start(files, name, answers, &mut |line| survey.add(line))?;
    let mut has_pairs = false;
    let delimiter = if has_extension(name, "CSV") {
        Some(survey.table_delimiter(b','))
    } else if has_extension(name, "TSV") {
        Some(survey.table_delimiter(b'\t'))
    } else if survey.is_dashed() {
        Some(Delimiter::Dash)
    } else {
        has_pairs = survey.pair_delimiter().is_some();
        survey.pair_delimiter().filter(|_| answers.second_cell == Some(SecondCell::Clue))
    };

    let mut layout = survey.layout(delimiter);
    if let Some(delimiter) = delimiter {
        let rows = rows.insert(Rows::new(delimiter));
        let mut survey = RowSurvey::default();
        let title_line = layout.last_heading_line;
        read_start(files, name, answers, &mut |line| {
            let text = markup::trim(line.bytes);
            let is_skipped = !line.is_first_piece || markup::is_blank(text) || markup::is_comment(text);
            // A line that looks like a title may be the headings of the columns.
            let is_title = line.number == title_line && !text.iter().any(|&byte| lines::is_separator(byte));
            if (is_skipped || is_title) && !rows.is_open {
                return false;
            }
            rows.push(line);
            !rows.is_open && survey.add(rows)
        })?;
        survey.apply(&mut layout);
        rows.reset();
    }
    if answers.overrules_first_line {
        layout.last_heading_line = if layout.last_heading_line == 0 { layout.first_line } else { 0 };
        layout.doubtful_line = 0;
    }
    Ok((layout, has_pairs))
}

/// Calls `on_line` with the first lines of a list, until it returns `true`.
#[inline(never)] // Holds a buffer.
fn read_start(
    files: &mut dyn Files,
    name: &str,
    answers: Answers,
    on_line: &mut dyn FnMut(&Line) -> bool,
) -> Result<Progress, ListError> {
    read_lines(files, name, &mut Lines::new(answers.code_page), PART_SIZE, on_line)
}

#[derive(PartialEq, Eq)]
enum Progress {
    Paused,
    Finished,
}

/// Opens the file, and calls `on_line` with its next lines, up to the offset `end` or until that returns `true`.
fn read_lines(
    files: &mut dyn Files,
    name: &str,
    lines: &mut Lines,
    end: u32,
    mut on_line: impl FnMut(&Line) -> bool,
) -> Result<Progress, ListError> {
    File::with(files, name, Access::Read, |file| {
        file.seek(lines.offset)?;
        loop {
            while lines.needs_block() {
                if lines.offset >= end {
                    return Ok(Ok(Progress::Paused));
                }
                lines.read_block(file)?;
            }
            let line = match lines.next() {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(Ok(Progress::Finished)),
                Err(NotText(line)) => return Ok(Err(ListError::Binary(line))),
            };
            if !line.is_only_letters
                && let Some(error) = encoding_error(&line)
            {
                return Ok(Err(error));
            }
            if on_line(&line) {
                return Ok(Ok(Progress::Paused));
            }
        }
    })?
}

fn encoding_error(line: &Line) -> Option<ListError> {
    if line.bytes.is_ascii() {
        return None;
    }
    let index = line.bytes.utf8_chunks().next().filter(|chunk| !chunk.invalid().is_empty())?.valid().len();
    if line.following.contains(&0) {
        return Some(ListError::Binary(line.number));
    }
    let is_in_word = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let before = line.bytes[..index].iter().rev().take(MAX_WORD_LENGTH / 2).take_while(is_in_word).count();
    let word = line.bytes[index - before..].iter().take(MAX_WORD_LENGTH).take_while(is_in_word).copied().collect();
    Some(ListError::NotUnicode { line: line.number, word })
}
