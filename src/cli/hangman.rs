//! `game-night hangman`: playing a list from anywhere, and checking one without a terminal.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ValueEnum, value_parser};

use crate::games::hangman::list::{self, Answers, Columns, Item, ListError, Note, Question, Reason, Sample, Separator};
use crate::games::hangman::switch;
use crate::machine::{Access, FileError, Files, Handle};
use crate::text::CodePage;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Play this word list: a .LST, .TXT, .CSV or .TSV file
    #[arg(long, value_name = "FILE")]
    pub(super) words: Option<PathBuf>,
    /// Print this list's words and clues as the game reads them, and exit. With -, it reads standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    pub(super) check: Option<PathBuf>,
    #[command(flatten)]
    pub(super) answers: AnswerFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Answers for --check, to what the game would ask")]
#[group(requires = "check")]
pub(super) struct AnswerFlags {
    /// The column that has the words, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    word_column: Option<u8>,
    /// The column that has the clues, if any does
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..), requires = "word_column")]
    clue_column: Option<u8>,
    /// Every cell is a word
    #[arg(long, conflicts_with = "word_column")]
    all_words: bool,
    /// How many rows at the top are titles or headings. 0 plays the first row
    #[arg(long, value_name = "N")]
    heading_rows: Option<u8>,
    /// What is between the columns
    #[arg(long)]
    separator: Option<SeparatorFlag>,
    /// Where a file that is not Unicode was written
    #[arg(long)]
    encoding: Option<EncodingFlag>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SeparatorFlag {
    Comma,
    Semicolon,
    Tab,
    Dash,
    Spaces,
}

#[derive(Clone, Copy, ValueEnum)]
enum EncodingFlag {
    Dos,
    Windows,
}

impl AnswerFlags {
    fn to_answers(&self) -> Result<Answers, String> {
        if self.word_column.is_some() && self.word_column == self.clue_column {
            return Err("the words and the clues cannot be in the same column".into());
        }
        let chosen = |word| Columns::Chosen { word: word - 1, clue: self.clue_column.map(|clue| clue - 1) };
        Ok(Answers {
            code_page: self.encoding.map(|flag| match flag {
                EncodingFlag::Dos => CodePage::Dos,
                EncodingFlag::Windows => CodePage::Windows,
            }),
            separator: self.separator.map(|flag| match flag {
                SeparatorFlag::Comma => Separator::Comma,
                SeparatorFlag::Semicolon => Separator::Semicolon,
                SeparatorFlag::Tab => Separator::Tab,
                SeparatorFlag::Dash => Separator::Dash,
                SeparatorFlag::Spaces => Separator::Spaces,
            }),
            columns: self.word_column.map(chosen).or(self.all_words.then_some(Columns::AllWords)),
            heading_rows: self.heading_rows,
        })
    }
}

/// Returns the extension that says how to read a list.
pub(super) fn extension_of(path: &Path) -> &'static str {
    switch::extension_for(&path.to_string_lossy())
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("{path:?} cannot be read: {error}"))
}

/// Prints each word of a list, with a tab and its clue if it has one. An error says why it cannot be played.
pub(super) fn check(path: &Path, flags: &AnswerFlags) -> Result<ExitCode, String> {
    let answers = flags.to_answers()?;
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
    let mut file = OneFile(Cursor::new(contents));
    let result = list::read(&mut file, &name, answers, &mut |item| match item {
        Item::Entry { word, clue } => {
            let clue = one_line(clue);
            reversed_count += u32::from(!clue.is_empty() && !clue.contains(' ') && word.as_bytes().contains(&b' '));
            let tab = if clue.is_empty() { "" } else { "\t" };
            writeln!(words, "{word}{tab}{clue}").expect("a string has room");
        }
        Item::Note(Note { reason: Reason::Comment, .. }) => {}
        Item::Note(Note { line, text, reason }) => {
            warnings.push(format!("line {line}, {:?}. {reason}.", one_line(text)))
        }
    });
    let summary = result.map_err(|error| match error {
        ListError::NotUnicode { word: Some(_), .. } => {
            format!("{path:?} cannot be played: {error}, or say --encoding dos or --encoding windows")
        }
        _ => format!("{path:?} cannot be played: {error}"),
    })?;
    if let Some(question) = summary.layout.question {
        let question = describe(question, summary.layout.separator, &mut file, answers);
        return Err(format!("{path:?}: it is unclear {question}"));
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

/// Says what is unclear, and which flags answer it. Then it shows the first rows.
fn describe(question: Question, separator: Separator, file: &mut OneFile, answers: Answers) -> String {
    const SHOWN_ROWS: usize = 4;
    const MAX_SHOWN_LENGTH: usize = 100;
    let mut text = String::from(match question {
        Question::Separator => "what is between its columns. Say so with --separator",
        Question::Columns => {
            "which column has the words. Say so with --word-column, any --clue-column and --heading-rows, \
             or with --all-words"
        }
        Question::Heading => "whether it starts with a heading. Say so with --heading-rows 1, or --heading-rows 0",
    });
    let mut cells = String::new();
    let mut sample = Sample::default();
    // The same bytes have just been read with no error.
    let _ = sample.read(file, "", answers.code_page);
    sample.for_each_row(separator, &mut |row| {
        for (column, cell) in (1..).zip(row.cells()).filter(|(_, cell)| !cell.is_empty()) {
            cells += &format!("  {column}: {:?}", one_line(cell.as_bytes()));
        }
        cells.push('\n');
    });
    text += ". It begins:";
    for row in cells.lines().take(SHOWN_ROWS) {
        text += &format!("\n{row:.MAX_SHOWN_LENGTH$}");
    }
    text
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
