//! The settings in the disk's `GAMES.CFG`, which are also switches on the command line.

mod command_line;
mod value;

pub(crate) use command_line::arguments;
pub use command_line::{Request, Usage};
pub use value::{BadSetting, Settings};

use core::fmt;
use core::ops::Range;

use heapless::{String, Vec};

use super::atomic_file::{read_replaced, replace};
use crate::machine::{File, FileError, FilePair, Files};
use crate::text::{self, Encoding, TextReader, translation};

/// The name of the settings file.
pub const FILE: &str = "GAMES.CFG";
const TEMPORARY: &str = "GAMES.NEW";
/// In bytes. The rest of a longer line is ignored.
const MAX_LINE_LENGTH: usize = 128;

/// The first thing that was wrong with `GAMES.CFG`. The rest of the file still applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Unreadable(FileError),
    /// The language that it names cannot be used.
    Language(translation::Problem),
    BadLine {
        /// Counted from 1.
        number: u32,
        /// The start of the line.
        excerpt: String<24>,
        reason: BadSetting,
    },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write_text!(f, "{FILE} was not read: {error}."),
            Self::Language(problem) => problem.fmt(f),
            Self::BadLine { number, excerpt, reason } => {
                write_text!(f, "Line {number} of {FILE}, \"{excerpt}\", was skipped: {reason}.")
            }
        }
    }
}

impl core::error::Error for Problem {}

impl Settings {
    /// Reads `GAMES.CFG`, if there is one. Returns the settings, and the file's first problem.
    pub fn load(files: &mut dyn Files) -> (Self, Option<Problem>) {
        let mut settings = Self::default();
        let mut problem = None;
        let result = read_replaced(files, FILE, TEMPORARY, |file| {
            for_each_line(file, |number, _, line| {
                if let Some((name, value)) = split_line(line)
                    && let Err(reason) = settings.set(name, value)
                {
                    problem.get_or_insert_with(|| Problem::BadLine { number, excerpt: excerpt(line), reason });
                }
            })
        });
        match result {
            Ok(_) | Err(FileError::NotFound) => (settings, problem),
            Err(error) => (settings, Some(Problem::Unreadable(error))),
        }
    }
}

/// Calls `visit` with each line's number, the offsets of its text, and that text. Returns the file's encoding.
/// The last line is empty if the file ends with a line ending.
fn for_each_line(file: &mut File, mut visit: impl FnMut(u32, Range<u32>, &str)) -> Result<Encoding, FileError> {
    let mut reader = TextReader::default();
    let mut line = String::<MAX_LINE_LENGTH>::new();
    let mut number = 1;
    let mut offsets = 0..0;
    loop {
        // No setting has a character beyond ASCII, so a bad byte either is in a comment or makes its line a bad one.
        match reader.read(file)?.map(|decoded| decoded.unwrap_or('?')) {
            Some('\n') => {
                visit(number, offsets, &line);
                line.clear();
                number += 1;
                offsets = reader.offset()..reader.offset();
            }
            Some(character) => {
                if line.is_empty() {
                    // A byte order mark may have come before it.
                    let size = reader.format().encoding.encode(character).map_or(1, |bytes| bytes.len() as u32);
                    offsets.start = reader.offset().saturating_sub(size);
                }
                offsets.end = reader.offset();
                let _ = line.push(character);
            }
            None => {
                visit(number, offsets.start..reader.offset(), &line);
                return Ok(reader.format().encoding);
            }
        }
    }
}

/// Returns a line's name and value, or `None` if it is blank or only a comment.
fn split_line(line: &str) -> Option<(&str, &str)> {
    let setting = line.split([';', '#']).next()?.trim();
    if setting.is_empty() {
        return None;
    }
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    Some((name.trim(), value.trim().trim_matches(['"', '\''])))
}

/// Returns as much of a line as fits, with `?` for each control character.
fn excerpt<const N: usize>(line: &str) -> String<N> {
    let mut excerpt = String::new();
    for character in line.trim().chars() {
        if excerpt.push(if character.is_control() { '?' } else { character }).is_err() {
            break;
        }
    }
    excerpt
}

/// Sets one line of `GAMES.CFG`, and keeps the bytes of every other line.
pub fn store(files: &mut dyn Files, name: &str, value: &dyn fmt::Display) -> Result<(), FileError> {
    // Finish a replacement that a power cut interrupted, or its lines would be lost.
    if !files.exists(FILE)? && files.exists(TEMPORARY)? {
        files.rename(TEMPORARY, FILE)?;
    }
    let new_line: String<40> = text::format(english!("{name}={value}"));
    // The new file is open throughout, so a disk that is changed meanwhile is noticed.
    replace(files, FILE, TEMPORARY, |new_file| {
        match new_file.filled_from(FILE, |pair| rewrite(pair, name, &new_line)) {
            Err(FileError::NotFound) => new_file.write(text::format::<42>(text!("{new_line}\r\n")).as_bytes()),
            result => result,
        }
    })
}

/// Copies the source with `new_line` in place of the last line that sets `name`, or else after its last line.
fn rewrite(pair: &mut FilePair, name: &str, new_line: &str) -> Result<(), FileError> {
    let mut old_line = None;
    let mut text_end = 0;
    let mut is_last_line_open = false;
    let encoding = for_each_line(&mut pair.source(), |_, offsets, line| {
        text_end = offsets.end;
        is_last_line_open = !line.is_empty();
        if split_line(line).is_some_and(|(other_name, _)| other_name.eq_ignore_ascii_case(name)) {
            old_line = Some(offsets);
        }
    })?;
    let before = if old_line.is_none() && is_last_line_open { "\r\n" } else { "" };
    let after = if old_line.is_none() { "\r\n" } else { "" };
    let replaced = old_line.unwrap_or(text_end..text_end);
    copy(pair, 0..replaced.start)?;
    let characters = [before, new_line, after].into_iter().flat_map(str::chars);
    let bytes: Vec<u8, 96> = characters.filter_map(|character| encoding.encode(character)).flatten().collect();
    pair.target().write(&bytes)?;
    copy(pair, replaced.end..u32::MAX)
}

/// Copies the source's bytes at these offsets, or up to its end.
#[inline(never)] // Holds a sector.
fn copy(pair: &mut FilePair, offsets: Range<u32>) -> Result<(), FileError> {
    let mut sector = [0; 512];
    pair.source().seek(offsets.start)?;
    let mut left = offsets.len();
    loop {
        let wanted = left.min(sector.len());
        let size = pair.source().read(&mut sector[..wanted])?;
        if size == 0 {
            return Ok(());
        }
        pair.target().write(&sector[..size])?;
        left -= size;
    }
}
