//! `game-night hangman`: playing a list from anywhere, and checking one without a terminal.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::games::hangman::list::{self, Answers, Item, Note, Reason};
use crate::games::hangman::switch;
use crate::machine::{Access, FileError, Files, Handle};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Play this word list: a .LST, .TXT, .CSV or .TSV file
    #[arg(long, value_name = "FILE")]
    pub(super) words: Option<PathBuf>,
    /// Print this list's words and clues as the game reads them, and exit. With -, it reads standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    pub(super) check: Option<PathBuf>,
}

/// Returns the extension that says how to read a list.
pub(super) fn extension_of(path: &Path) -> &'static str {
    switch::extension_for(&path.to_string_lossy())
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("{path:?} cannot be read: {error}"))
}

/// Prints each word of a list, with a tab and its clue if it has one. An error says why it cannot be played.
pub(super) fn check(path: &Path) -> Result<ExitCode, String> {
    let mut contents = Vec::new();
    if path == Path::new("-") {
        io::stdin().read_to_end(&mut contents).map_err(|error| format!("standard input cannot be read: {error}"))?;
    } else {
        contents = read_file(path)?;
    }

    let mut words = String::new();
    let mut warnings = Vec::new();
    // The entries that are a phrase with one word for a clue.
    let mut reversed_count = 0;
    let name = format!("LIST.{}", extension_of(path));
    let result = list::read(&mut OneFile(Cursor::new(contents)), &name, Answers::default(), &mut |item| match item {
        Item::Entry { word, clue } => {
            let clue = one_line(clue);
            reversed_count += u32::from(!clue.is_empty() && !clue.contains(' ') && word.as_bytes().contains(&b' '));
            let tab = if clue.is_empty() { "" } else { "\t" };
            writeln!(words, "{}{tab}{clue}", word.in_capitals()).expect("a string has room");
        }
        Item::Note(Note { reason: Reason::Comment, .. }) => {}
        Item::Note(Note { line, text, reason }) => {
            warnings.push(format!("line {line}, {:?}. {reason}.", one_line(text)))
        }
    });
    let summary = result.map_err(|error| format!("{path:?} cannot be played: {error}"))?;
    if summary.has_pairs {
        let warning = "its lines have two cells each, and both are listed as words. The game will ask whether the \
                       second is a clue. In a file whose name ends in .CSV, it always is.";
        warnings.push(warning.into());
    }
    if 2 * reversed_count > summary.word_count {
        warnings.push("its columns may be the wrong way around. Headings such as Clue and Word would say so.".into());
    }
    for warning in &warnings {
        // With nowhere to send a warning, the words are still worth printing.
        let _ = writeln!(io::stderr(), "game-night: {path:?}: {warning}");
    }
    if summary.word_count == 0 {
        return Err(format!("{path:?} cannot be played: it has no word to play"));
    }
    match io::stdout().write_all(words.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("the words cannot be written: {error}")),
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Returns UTF-8 with a single space in place of each run of spaces and control codes.
fn one_line(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A directory in which every name opens the same bytes, to be read.
struct OneFile(Cursor<Vec<u8>>);

impl Files for OneFile {
    fn open(&mut self, _name: &str, _access: Access) -> Result<Handle, FileError> {
        self.0.set_position(0);
        Ok(Handle(0))
    }

    fn read(&mut self, _file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.0.read(buffer).map_err(|_| FileError::Other)
    }

    fn write(&mut self, _file: Handle, _bytes: &[u8]) -> Result<(), FileError> {
        Err(FileError::Denied)
    }

    fn seek(&mut self, _file: Handle, offset: u32) -> Result<(), FileError> {
        self.0.set_position(offset.into());
        Ok(())
    }

    fn close(&mut self, _file: Handle) -> Result<(), FileError> {
        Ok(())
    }

    fn rename(&mut self, _from: &str, _to: &str) -> Result<(), FileError> {
        Err(FileError::Denied)
    }

    fn delete(&mut self, _name: &str) -> Result<(), FileError> {
        Err(FileError::Denied)
    }

    fn list(&mut self, _extension: &str, _found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        Ok(())
    }
}
