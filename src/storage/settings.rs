//! The settings in the disk's `GAMES.CFG`, which are also switches on the command line.

mod command_line;
mod rewrite;
mod value;

pub(crate) use command_line::words;
pub use command_line::{Request, Usage};
pub use value::{BadSetting, Settings};

use core::fmt;

use heapless::String;

use super::atomic_file::{read_replaced, replace};
use crate::machine::{File, FileError, Files};
use crate::text::{self, TextReader};

/// The name of the settings file.
pub const FILE: &str = "GAMES.CFG";
const TEMPORARY: &str = "GAMES.NEW";
/// In bytes. The rest of a longer line is ignored.
const MAX_LINE_LENGTH: usize = 128;

/// The first thing that was wrong with `GAMES.CFG`. The rest of the file still applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Unreadable(FileError),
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
            for_each_line(file, |number, line| {
                if let Some((name, value)) = split_line(line)
                    && let Err(reason) = settings.set(name, value)
                {
                    problem.get_or_insert_with(|| Problem::BadLine { number, excerpt: excerpt(line), reason });
                }
            })
        });
        match result {
            Ok(()) | Err(FileError::NotFound) => (settings, problem),
            Err(error) => (settings, Some(Problem::Unreadable(error))),
        }
    }
}

/// Calls `visit` with each line and its number, counted from 1.
fn for_each_line(file: &mut File, mut visit: impl FnMut(u32, &str)) -> Result<(), FileError> {
    let mut reader = TextReader::default();
    let mut line = String::<MAX_LINE_LENGTH>::new();
    let mut number = 0;
    while reader.read_line(file, &mut line)?.is_some() {
        number += 1;
        visit(number, &line);
    }
    Ok(())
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
    let new_line: String<40> = text::format(text!("{name}={value}"));
    // The new file is open throughout, so a disk that is changed meanwhile is noticed.
    replace(files, FILE, TEMPORARY, |new_file| {
        let copied = new_file.filled_from(FILE, |pair| {
            let line_number = find_line(&mut pair.source(), name)?;
            pair.source().seek(0)?;
            rewrite::copy_with_line(pair, line_number, &new_line)
        });
        match copied {
            Err(FileError::NotFound) => text::write(new_file, &text!("{new_line}\n")),
            result => result,
        }
    })
}

/// Returns the number of the last line that sets `name`, which is the one that counts.
fn find_line(file: &mut File, name: &str) -> Result<Option<u32>, FileError> {
    let mut found = None;
    for_each_line(file, |number, line| {
        if split_line(line).is_some_and(|(other_name, _)| other_name.eq_ignore_ascii_case(name)) {
            found = Some(number);
        }
    })?;
    Ok(found)
}
