//! Translates one file into another: `ELITE /L=n IN.TXT OUT.TXT` and `ELITE /D [/A] IN.TXT OUT.TXT`.

use core::error::Error;
use core::fmt::{self, Display};

use heapless::Vec;

use super::replacement::{self, Path, Recovery};
use super::{Direction, Filter, Level, USAGE};
use crate::machine::{FileError, FilePair, Files};
use crate::storage::atomic_file::replace;
use crate::storage::settings;
use crate::text;

const INPUT_BUFFER_BYTES: usize = 2048;
const OUTPUT_BUFFER_BYTES: usize = 4096;
const MAX_TEMPORARY_NUMBER: u16 = 999;

/// What a command line asks for. It displays as a report that the job is done.
#[derive(Debug, PartialEq, Eq)]
pub struct Job<'a> {
    direction: Direction,
    input: &'a str,
    output: &'a str,
}

/// Why no file was translated. Each string is the argument at fault.
#[derive(Debug, PartialEq, Eq)]
pub enum BatchError<'a> {
    BadLevel(&'a str),
    UnknownSwitch(&'a str),
    /// There is not exactly one direction and two file names.
    WrongArguments,
    AllWithoutDecode,
    Wildcard(&'a str),
    /// The input was missing, because a run that replaced it was cut short. It may be translated already.
    Recovered(&'a str),
    Read(&'a str, FileError),
    Write(&'a str, FileError),
}

/// Whether a command line asks to translate a file, instead of opening the screen or showing the usage.
pub fn is_requested(command_line: &str) -> bool {
    let is_batch_argument = |word: &str| {
        !word.starts_with('/')
            || matches!(word.as_bytes().get(1), Some(b'L' | b'l' | b'D' | b'd'))
            || word.eq_ignore_ascii_case("/A")
    };
    settings::words(command_line).any(is_batch_argument) && settings::words(command_line).all(|word| word != "/?")
}

/// Does what the command line asks. After an error, the output file is as it was.
#[inline(never)] // Its buffers would stay on the stack while the screens run.
pub fn run<'a>(command_line: &'a str, files: &mut dyn Files) -> Result<Job<'a>, BatchError<'a>> {
    let job = parse(command_line)?;
    match replacement::recover(files, job.input) {
        Ok(Recovery::Unchanged) => {}
        Ok(Recovery::Restored) => return Err(BatchError::Recovered(job.input)),
        Err(error) => return Err(BatchError::Read(job.input, error)),
    }
    match files.exists(job.input) {
        Ok(true) => {}
        Ok(false) => return Err(BatchError::Read(job.input, FileError::NotFound)),
        Err(error) => return Err(BatchError::Read(job.input, error)),
    }
    let temporary = prepare_output(files, &job).map_err(|error| BatchError::Write(job.output, error))?;
    let mut read_error = None;
    let result = replace(files, job.output, &temporary, |file| {
        file.filled_from(job.input, |pair| translate(pair, job.direction, &mut read_error))
    });
    match (result, read_error) {
        (Ok(()), _) => Ok(job),
        (Err(_), Some(error)) => Err(BatchError::Read(job.input, error)),
        (Err(error), None) => Err(BatchError::Write(job.output, error)),
    }
}

fn parse(command_line: &str) -> Result<Job<'_>, BatchError<'_>> {
    let mut directions = Vec::<Direction, 1>::new();
    let mut names = Vec::<&str, 2>::new();
    let mut decodes_all = false;
    for word in settings::words(command_line) {
        let (switch, value) = word.split_once(['=', ':']).unwrap_or((word, ""));
        if switch.eq_ignore_ascii_case("/L") {
            let level = value.parse().ok().and_then(Level::new).ok_or(BatchError::BadLevel(word))?;
            directions.push(Direction::Encode(level)).map_err(|_| BatchError::WrongArguments)?;
        } else if word.eq_ignore_ascii_case("/D") {
            directions.push(Direction::Decode).map_err(|_| BatchError::WrongArguments)?;
        } else if word.eq_ignore_ascii_case("/A") {
            decodes_all = true;
        } else if word.starts_with('/') && !switch.eq_ignore_ascii_case("/SEED") {
            return Err(BatchError::UnknownSwitch(word));
        } else if word.contains(['*', '?']) {
            // Replacing such a name would make DOS delete every file that matches.
            return Err(BatchError::Wildcard(word));
        } else if !word.starts_with('/') {
            names.push(word).map_err(|_| BatchError::WrongArguments)?;
        }
    }
    if decodes_all {
        let [direction @ Direction::Decode] = &mut directions[..] else { return Err(BatchError::AllWithoutDecode) };
        *direction = Direction::DecodeAll;
    }
    match (&directions[..], &names[..]) {
        (&[direction], &[input, output]) => Ok(Job { direction, input, output }),
        _ => Err(BatchError::WrongArguments),
    }
}

/// Recovers the output from any run that was cut short. Returns the temporary name to write it under.
fn prepare_output(files: &mut dyn Files, job: &Job) -> Result<Path, FileError> {
    // Someone may be rescuing a temporary file by hand, and then it must be left alone.
    let input_is_temporary = replacement::temporary_name(job.input).is_none();
    if !input_is_temporary && let Some(temporary) = replacement::temporary_name(job.output) {
        replacement::recover(files, job.output)?;
        if files.exists(job.output)? {
            return Ok(temporary);
        }
    }
    unused_name(files, job.output)
}

/// Returns an unused name in the output's directory, because DOS cannot rename a file to another drive.
fn unused_name(files: &mut dyn Files, output: &str) -> Result<Path, FileError> {
    let directory = output.trim_end_matches(|character| !matches!(character, '\\' | ':'));
    for number in 0..=MAX_TEMPORARY_NUMBER {
        let name: Path = text::format(text!("{directory}ELITE{number:03}.$$$"));
        if !files.exists(&name)? && !name.eq_ignore_ascii_case(output) {
            return Ok(name);
        }
    }
    Err(FileError::DirectoryFull)
}

/// An error from the source is also stored in `read_error`, so that the caller can name the right file.
fn translate(pair: &mut FilePair, direction: Direction, read_error: &mut Option<FileError>) -> Result<(), FileError> {
    let mut input = [0; INPUT_BUFFER_BYTES];
    let mut output = Vec::<u8, OUTPUT_BUFFER_BYTES>::new();
    let mut filter = None;
    let mut write_result = Ok(());
    loop {
        let length = pair.source().read(&mut input).inspect_err(|&error| *read_error = Some(error))?;
        let mut out = |byte| {
            if output.is_full() {
                if write_result.is_ok() {
                    write_result = pair.target().write(&output);
                }
                output.clear();
            }
            output.push(byte).expect("room was made");
        };
        let filter = filter.get_or_insert_with(|| Filter::new(direction, &input[..length]));
        if length == 0 {
            filter.finish(&mut out);
            write_result?;
            return pair.target().write(&output);
        }
        filter.feed(&input[..length], &mut out);
        write_result?;
    }
}

impl Display for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { direction, input, output } = self;
        match direction {
            Direction::Encode(level) => write_text!(f, "Translated {input} at level {} into {output}.", level.number()),
            Direction::Decode => write_text!(f, "Decoded {input} into {output}."),
            Direction::DecodeAll => write_text!(f, "Decoded all of {input}, digits too, into {output}."),
        }
    }
}

impl Display for BatchError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadLevel(word) => write_text!(f, "{word}: the level is 1, 2, 3 or 4."),
            Self::UnknownSwitch(word) => write_text!(f, "Unknown switch: {word}\n\n{USAGE}"),
            Self::WrongArguments => write_text!(f, "Give either /L=n or /D, and two file names.\n\n{USAGE}"),
            Self::AllWithoutDecode => write_text!(f, "/A goes with /D, as in ELITE /D /A IN.TXT OUT.TXT."),
            Self::Wildcard(word) => write_text!(f, "{word}: name one file, with no * or ?."),
            Self::Recovered(name) => write_text!(
                f,
                "{name} has been recovered from a run that was cut short, and holds that run's result.\n\
                 Nothing else was done. Look at it before you run this again."
            ),
            Self::Read(name, error) => write_text!(f, "{name} was not read: {error}."),
            Self::Write(name, FileError::NotFound) => {
                write_text!(f, "{name} was not written: there is no such drive or folder.")
            }
            Self::Write(name, error) => write_text!(f, "{name} was not written: {error}."),
        }
    }
}

impl Error for BatchError<'_> {}
