//! People's own word lists. A list is streamed, so its length costs no memory.
//!
//! The first lines are read to find the `layout`, and then the whole file goes through the `parser`. Whatever is
//! not played is reported as a [`Note`]. Where a file could mean two things, the reader needs [`Answers`] from a person.

mod cells;
mod layout;
mod lines;
mod markup;
mod note;
mod parser;
mod script;

pub use cells::{Cell, Separator};
pub use layout::{Columns, Layout, MAX_HEADING_ROWS, Question};
pub use note::{MAX_CLUE_LENGTH, Note, Reason, ShownText};
pub use parser::Item;

use core::error::Error;
use core::fmt::{self, Display};
use core::ops::ControlFlow;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::machine::{Access, File, FileError, FileName, Files, ShownName, shown_name};
use crate::text::{CodePage, RawWord, cp858};
use cells::Splitter;
use layout::{LineSurvey, Plan, Row};
use lines::Lines;
use markup::Markers;
use parser::Parser;

pub const EXTENSION: &str = "LST";
/// A file with this extension may be any text, so it is read only when someone picks it.
pub const TEXT_EXTENSION: &str = "TXT";
pub const EXTENSIONS: [&str; 4] = [EXTENSION, "CSV", "TSV", TEXT_EXTENSION];
/// The characters in the longest DOS name, such as `DESCRIBE.LST`.
const MAX_NAME_LENGTH: usize = 12;
/// The file is closed, and the caller may stop, after each part of this many bytes.
const PART_SIZE: u32 = 16 * 1024;
/// The rows that decide the layout.
const MAX_FIRST_ROWS: usize = 50;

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
#[inline(never)] // Holds the buffers.
pub fn read(
    host: &mut impl Host,
    name: &str,
    answers: Answers,
    on_item: &mut dyn FnMut(Item),
) -> Result<Summary, ListError> {
    let plan = find_layout(host.files(), name, answers)?;
    let mut lines = Lines::new(answers.code_page);
    let mut splitter = Splitter::new(plan.layout.separator, plan.markers);
    let mut parser = Parser::new(plan, on_item);
    loop {
        let end = lines.reader.bytes_read() + PART_SIZE;
        let progress = read_lines(host.files(), name, &mut lines, |lines, file| {
            if markup::has_html(&lines.line.text) && !markup::is_comment(&lines.line.text) {
                return Err(ListError::Html(lines.line.number));
            }
            parser.add(lines, &mut splitter);
            while parser.add_plain_lines(lines) && lines.reader.bytes_read() < end {
                lines.refill(file)?;
            }
            Ok(lines.reader.bytes_read() < end)
        })?;
        if progress == Progress::Finished {
            break;
        }
        if host.between_parts(parser.word_count).is_break() {
            return Err(ListError::Stopped);
        }
    }
    if splitter.is_in_row {
        parser.note_unclosed_quote();
    }
    Ok(Summary { word_count: parser.word_count, fingerprint: lines.fingerprint, layout: plan.layout })
}

#[inline(never)] // Holds the surveys.
fn find_layout(files: &mut dyn Files, name: &str, answers: Answers) -> Result<Plan, ListError> {
    let usual = [("CSV", Separator::Comma), ("TSV", Separator::Tab)]
        .into_iter()
        .find_map(|(extension, separator)| has_extension(name, extension).then_some(separator));
    let mut survey = LineSurvey::default();
    read_first_lines(files, name, answers.code_page, &mut |lines| survey.add(lines))?;
    let markers = survey.markers();
    let separator = answers.separator.unwrap_or(survey.separator(usual).0);
    let mut rows = Vec::<Row, MAX_FIRST_ROWS>::new();
    let mut row = Row::default();
    read_first_cells(files, name, answers.code_page, separator, &mut |cell| {
        row.add(&cell, markers);
        if cell.ends_row {
            let _ = rows.push(core::mem::take(&mut row));
        }
    })?;
    // A row that is very long, or has an unclosed quote, has not ended yet.
    if rows.is_empty() {
        let _ = rows.push(row);
    }
    Ok(layout::decide(&survey, &rows, usual, answers))
}

/// Calls `on_cell` with each cell of a list's first rows.
#[inline(never)] // Holds the splitter.
pub fn read_first_cells(
    files: &mut dyn Files,
    name: &str,
    code_page: Option<CodePage>,
    separator: Separator,
    on_cell: &mut impl FnMut(Cell),
) -> Result<(), ListError> {
    let mut splitter = Splitter::new(separator, Markers::None);
    read_first_lines(files, name, code_page, &mut |lines| {
        if splitter.is_in_row || lines.line.starts_row() {
            splitter.push(&lines.line, on_cell);
        }
    })
}

#[inline(never)] // Holds the buffers.
fn read_first_lines(
    files: &mut dyn Files,
    name: &str,
    code_page: Option<CodePage>,
    on_line: &mut impl FnMut(&Lines),
) -> Result<(), ListError> {
    let mut count = 0;
    read_lines(files, name, &mut Lines::new(code_page), |lines, _| {
        on_line(lines);
        count += usize::from(lines.line.starts_row() || lines.line.continues_last);
        Ok(count < MAX_FIRST_ROWS)
    })?;
    Ok(())
}

#[derive(PartialEq, Eq)]
enum Progress {
    Paused,
    Finished,
}

/// Opens the file, and calls `on_line` after reading each of its next lines, for as long as that returns `true`.
fn read_lines(
    files: &mut dyn Files,
    name: &str,
    lines: &mut Lines,
    mut on_line: impl FnMut(&mut Lines, &mut File) -> Result<bool, ListError>,
) -> Result<Progress, ListError> {
    let mut read = |file: &mut File| {
        file.seek(lines.reader.bytes_read())?;
        while lines.advance(file)? {
            if !on_line(lines, file)? {
                return Ok(Progress::Paused);
            }
        }
        Ok(Progress::Finished)
    };
    File::with(files, name, Access::Read, |file| Ok(read(file)))?
}
