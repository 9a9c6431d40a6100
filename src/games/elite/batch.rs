//! Translates one file into another: `ELITE /L=n IN.TXT OUT.TXT` and `ELITE /D [/A] IN.TXT OUT.TXT`.

use core::error::Error;
use core::fmt::{self, Display};

use heapless::Vec;

use super::replacement::{self, Path, Recovery};
use super::{Direction, Filter, Level, NotText, USAGE};
use crate::machine::{FileError, FilePair, Files};
use crate::storage::atomic_file::replace;
use crate::storage::settings::arguments;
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
    NotText(&'a str),
    Write(&'a str, FileError),
}

/// Whether a command line asks to translate a file, instead of opening the screen or showing the usage.
pub fn is_requested(command_line: &str) -> bool {
    arguments(command_line).all(|argument| !argument.is("?"))
        && arguments(command_line)
            .any(|argument| argument.name.is_none() || ["L", "D", "A"].iter().any(|name| argument.is(name)))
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
    let mut input_error = None;
    let result = replace(files, job.output, &temporary, |file| {
        file.filled_from(job.input, |pair| {
            translate(pair, &job).map_err(|error| match error {
                BatchError::Write(_, error) => error,
                error => {
                    input_error = Some(error);
                    FileError::Other
                }
            })
        })
    });
    result.map_err(|error| input_error.unwrap_or(BatchError::Write(job.output, error)))?;
    Ok(job)
}

fn parse(command_line: &str) -> Result<Job<'_>, BatchError<'_>> {
    let mut directions = Vec::<Direction, 1>::new();
    let mut names = Vec::<&str, 2>::new();
    let mut decodes_all = false;
    for argument in arguments(command_line) {
        let word = argument.text;
        if argument.is("L") {
            let level = argument.value.and_then(|value| Level::new(value.parse().ok()?));
            let direction = Direction::Encode(level.ok_or(BatchError::BadLevel(word))?);
            directions.push(direction).map_err(|_| BatchError::WrongArguments)?;
        } else if argument.is("D") && argument.value.is_none() {
            directions.push(Direction::Decode).map_err(|_| BatchError::WrongArguments)?;
        } else if argument.is("A") && argument.value.is_none() {
            decodes_all = true;
        } else if argument.name.is_some() {
            if !argument.is("SEED") {
                return Err(BatchError::UnknownSwitch(word));
            }
        } else if word.contains(['*', '?']) {
            // Replacing such a name would make DOS delete every file that matches.
            return Err(BatchError::Wildcard(word));
        } else {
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
        let name: Path = text::format(english!("{directory}ELITE{number:03}.$$$"));
        if !files.exists(&name)? && !name.eq_ignore_ascii_case(output) {
            return Ok(name);
        }
    }
    Err(FileError::DirectoryFull)
}

fn translate<'a>(pair: &mut FilePair, job: &Job<'a>) -> Result<(), BatchError<'a>> {
    let mut input = [0; INPUT_BUFFER_BYTES];
    let mut output = Vec::<u8, OUTPUT_BUFFER_BYTES>::new();
    let mut filter = None;
    let mut write_result = Ok(());
    loop {
        let length = pair.source().read(&mut input).map_err(|error| BatchError::Read(job.input, error))?;
        let mut out = |byte| {
            if output.is_full() {
                if write_result.is_ok() {
                    write_result = pair.target().write(&output);
                }
                output.clear();
            }
            output.push(byte).expect("room was made");
        };
        let filter = filter.get_or_insert_with(|| Filter::new(job.direction, &input[..length]));
        let result = if length == 0 { filter.finish(&mut out) } else { filter.feed(&input[..length], &mut out) };
        result.map_err(|NotText| BatchError::NotText(job.input))?;
        let write_error = |error| BatchError::Write(job.output, error);
        write_result.map_err(write_error)?;
        if length == 0 {
            return pair.target().write(&output).map_err(write_error);
        }
    }
}

impl Display for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { direction, input, output } = self;
        match direction {
            Direction::Encode(level) => {
                english!("Translated {input} at level {} into {output}.", level.number()).fmt(f)
            }
            Direction::Decode => english!("Decoded {input} into {output}.").fmt(f),
            Direction::DecodeAll => english!("Decoded all of {input}, digits too, into {output}.").fmt(f),
        }
    }
}

impl Display for BatchError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadLevel(word) => english!("{word}: the level is 1, 2, 3 or 4.").fmt(f),
            Self::UnknownSwitch(word) => english!("Unknown switch: {word}\n\n{USAGE}").fmt(f),
            Self::WrongArguments => english!("Give either /L=n or /D, and two file names.\n\n{USAGE}").fmt(f),
            Self::AllWithoutDecode => english!("/A goes with /D, as in ELITE /D /A IN.TXT OUT.TXT.").fmt(f),
            Self::Wildcard(word) => english!("{word}: name one file, with no * or ?.").fmt(f),
            Self::Recovered(name) => english!(
                "{name} has been recovered from a run that was cut short, and holds that run's result.\n\
                 Nothing else was done. Look at it before you run this again."
            )
            .fmt(f),
            Self::Read(name, error) => english!("{name} was not read: {error}.").fmt(f),
            Self::NotText(name) => english!("{name} was not translated: {NotText}.").fmt(f),
            Self::Write(name, FileError::NotFound) => {
                english!("{name} was not written: there is no such drive or folder.").fmt(f)
            }
            Self::Write(name, error) => english!("{name} was not written: {error}.").fmt(f),
        }
    }
}

impl Error for BatchError<'_> {}
