//! `ELITE /L=n IN.TXT OUT.TXT` and `ELITE /D IN.TXT OUT.TXT`.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use super::{Direction, Filter, Level, USAGE};
use crate::machine::{FileError, FilePair, Files};
use crate::storage::atomic_file::replace;
use crate::storage::settings;
use crate::text;

type Path = String<400>;

#[derive(Debug, PartialEq, Eq)]
pub struct Job<'a> {
    direction: Direction,
    input: &'a str,
    output: &'a str,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Failure<'a> {
    BadLevel(&'a str),
    UnknownSwitch(&'a str),
    Incomplete,
    Wildcard(&'a str),
    Unread(&'a str, FileError),
    Unwritten(&'a str, FileError),
}

/// Whether a command line asks for this, and not for the screen or the usage.
pub fn is_wanted(command_line: &str) -> bool {
    let is_ours =
        |word: &str| !word.starts_with('/') || matches!(word.as_bytes().get(1), Some(b'L' | b'l' | b'D' | b'd'));
    settings::words(command_line).any(is_ours) && settings::words(command_line).all(|word| word != "/?")
}

pub fn run<'a>(command_line: &'a str, files: &mut dyn Files) -> Result<Job<'a>, Failure<'a>> {
    let job = parse(command_line)?;
    let unread = |error| Failure::Unread(job.input, error);
    if !files.exists(job.input).map_err(unread)? {
        return Err(unread(FileError::NotFound));
    }
    let mut read_error = None;
    let written = free_name_beside(files, job.output).and_then(|temporary| {
        replace(files, job.output, &temporary, |new| {
            new.filled_from(job.input, |pair| translate(pair, job.direction, &mut read_error))
        })
    });
    written.map_err(|error| read_error.map_or(Failure::Unwritten(job.output, error), unread))?;
    Ok(job)
}

fn parse(command_line: &str) -> Result<Job<'_>, Failure<'_>> {
    let (mut directions, mut names) = (Vec::<Direction, 1>::new(), Vec::<&str, 2>::new());
    for word in settings::words(command_line) {
        let (switch, value) = word.split_once(['=', ':']).unwrap_or((word, ""));
        let fits = if switch.eq_ignore_ascii_case("/L") {
            let level = value.parse().ok().and_then(Level::new).ok_or(Failure::BadLevel(word))?;
            directions.push(Direction::Encode(level)).is_ok()
        } else if word.eq_ignore_ascii_case("/D") {
            directions.push(Direction::Decode).is_ok()
        } else if word.starts_with('/') && !switch.eq_ignore_ascii_case("/SEED") {
            return Err(Failure::UnknownSwitch(word));
        } else if word.contains(['*', '?']) {
            // To DOS, deleting such a name means deleting all that match.
            return Err(Failure::Wildcard(word));
        } else {
            word.starts_with('/') || names.push(word).is_ok()
        };
        if !fits {
            return Err(Failure::Incomplete);
        }
    }
    match (&directions[..], &names[..]) {
        (&[direction], &[input, output]) => Ok(Job { direction, input, output }),
        _ => Err(Failure::Incomplete),
    }
}

/// DOS renames only within a drive.
fn free_name_beside(files: &mut dyn Files, output: &str) -> Result<Path, FileError> {
    let directory = output.trim_end_matches(|character| !matches!(character, '\\' | ':'));
    for number in 0..1000 {
        let name: Path = text::format(format_args!("{directory}ELITE{number:03}.$$$"));
        if !files.exists(&name)? && !name.eq_ignore_ascii_case(output) {
            return Ok(name);
        }
    }
    Err(FileError::DirectoryFull)
}

fn translate(pair: &mut FilePair, direction: Direction, read_error: &mut Option<FileError>) -> Result<(), FileError> {
    let (mut input, mut output) = ([0; 2048], Vec::<u8, 4096>::new());
    let (mut filter, mut written) = (None, Ok(()));
    loop {
        let length = pair.source().read(&mut input).inspect_err(|&error| *read_error = Some(error))?;
        let mut out = |byte| {
            if output.is_full() {
                written = written.and_then(|()| pair.target().write(&output));
                output.clear();
            }
            output.extend([byte]);
        };
        let filter = filter.get_or_insert_with(|| Filter::new(direction, &input[..length]));
        filter.feed(&input[..length], &mut out);
        if length == 0 {
            filter.finish(&mut out);
            return written.and_then(|()| pair.target().write(&output));
        }
        written?;
    }
}

impl Display for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.direction {
            Direction::Encode(level) => write!(f, "Translated {} at level {}", self.input, level.number()),
            Direction::Decode => write!(f, "Decoded {}", self.input),
        }?;
        write!(f, " into {}.", self.output)
    }
}

impl Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadLevel(word) => write!(f, "{word}: the level is 1, 2, 3 or 4."),
            Self::UnknownSwitch(word) => write!(f, "Unknown switch: {word}\n\n{USAGE}"),
            Self::Incomplete => write!(f, "Give either /L=n or /D, and two file names.\n\n{USAGE}"),
            Self::Wildcard(word) => write!(f, "{word}: name one file, with no * or ?."),
            Self::Unread(name, error) => write!(f, "{name} was not read: {error}."),
            Self::Unwritten(name, FileError::NotFound) => write!(f, "{name} was not written: there is no such place."),
            Self::Unwritten(name, error) => write!(f, "{name} was not written: {error}."),
        }
    }
}
