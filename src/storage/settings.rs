//! What the disk's `GAMES.CFG` and a program's command line ask for.

mod command_line;

pub(crate) use command_line::words;
pub use command_line::{Request, Usage};

use core::fmt;

use heapless::{String, Vec};

use crate::machine::{FileError, FilePair, Files, Layout};
use crate::storage::atomic_file::{read_replaced, replace};
use crate::text::{TextReader, cp437};

pub const FILE: &str = "GAMES.CFG";
const SPEEDS: [u32; 6] = [2400, 9600, 19_200, 38_400, 57_600, 115_200];
const TEMPORARY: &str = "GAMES.NEW";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub sound: bool,
    pub animation: bool,
    /// With none, the clock and the timing of keys seed each game.
    pub seed: Option<u64>,
    pub mono: bool,
    pub keyboard: Layout,
    /// The speed of a terminal on COM1.
    pub serial: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::USUAL
    }
}

/// What was wrong with `GAMES.CFG`. The rest of it still counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Unreadable(FileError),
    BadLine { number: u32, start: String<24>, wanted: &'static str },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write!(f, "{FILE} was not read: {error}."),
            Self::BadLine { number, start, wanted } => {
                write!(f, "Line {number} of {FILE}, \"{start}\", was skipped: {wanted}.")
            }
        }
    }
}

impl Settings {
    pub const USUAL: Self =
        Self { sound: true, animation: true, seed: None, mono: false, keyboard: Layout::Us, serial: None };

    /// Reads `GAMES.CFG`, if there is one, and gives its first problem too.
    pub fn load(files: &mut dyn Files) -> (Self, Option<Problem>) {
        let (mut settings, mut problem) = (Self::default(), None);
        let read = read_replaced(files, FILE, TEMPORARY, |file| {
            let (mut reader, mut line) = (TextReader::default(), String::<128>::new());
            let mut number = 0;
            while reader.line(file, &mut line)?.is_some() {
                number += 1;
                if let Err(wanted) = settings.take_line(&line) {
                    problem.get_or_insert_with(|| Problem::BadLine { number, start: printable_start(&line), wanted });
                }
            }
            Ok(())
        });
        match read {
            Ok(()) | Err(FileError::NotFound) => (settings, problem),
            Err(error) => (settings, Some(Problem::Unreadable(error))),
        }
    }

    fn take_line(&mut self, line: &str) -> Result<(), &'static str> {
        split_line(line).map_or(Ok(()), |(name, value)| self.set(name, value))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        if name.eq_ignore_ascii_case("SOUND") {
            self.sound = parse_switch(value).ok_or("SOUND is ON or OFF")?;
        } else if name.eq_ignore_ascii_case("ANIMATION") {
            self.animation = parse_switch(value).ok_or("ANIMATION is ON or OFF")?;
        } else if name.eq_ignore_ascii_case("SEED") {
            self.seed = Some(value.parse().map_err(|_| "SEED is a whole number of up to 19 digits")?);
        } else if name.eq_ignore_ascii_case("MONO") {
            self.mono = parse_switch(value).ok_or("MONO is ON or OFF")?;
        } else if name.eq_ignore_ascii_case("KEYBOARD") {
            self.keyboard = Layout::ALL
                .into_iter()
                .find(|layout| value.eq_ignore_ascii_case(layout.code()))
                .ok_or("KEYBOARD is US, UK, DE or FR")?;
        } else if name.eq_ignore_ascii_case("SERIAL") {
            let speed = || {
                value
                    .parse::<u64>()
                    .ok()
                    .and_then(|speed| SPEEDS.into_iter().find(|&known| u64::from(known) == speed))
                    .map(Some)
            };
            self.serial = parse_switch(value)
                .map(|on| on.then_some(115_200))
                .or_else(speed)
                .ok_or("SERIAL is ON, OFF or a speed such as 9600")?;
        } else {
            return Err("there is no such setting");
        }
        Ok(())
    }
}

/// A line's name and value, or `None` if it is blank or only a comment.
fn split_line(line: &str) -> Option<(&str, &str)> {
    let setting = line.split([';', '#']).next()?.trim();
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    (!setting.is_empty()).then(|| (name.trim(), value.trim().trim_matches(['"', '\''])))
}

fn parse_switch(value: &str) -> Option<bool> {
    let is_one_of = |words: [&str; 4]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    let (on, off) = (is_one_of(["ON", "YES", "TRUE", "1"]), is_one_of(["OFF", "NO", "FALSE", "0"]));
    (on || off).then_some(on)
}

fn printable_start<const N: usize>(line: &str) -> String<N> {
    let mut start = String::new();
    for character in line.trim().chars() {
        if start.push(if character.is_control() { '?' } else { character }).is_err() {
            break;
        }
    }
    start
}

/// Sets one line of `GAMES.CFG`, and keeps every other line.
pub fn store(files: &mut dyn Files, name: &str, value: &dyn fmt::Display) -> Result<(), FileError> {
    // Finish a replacement that a power cut stopped, or its lines would be lost.
    if !files.exists(FILE)? && files.exists(TEMPORARY)? {
        files.rename(TEMPORARY, FILE)?;
    }
    replace(files, FILE, TEMPORARY, |new| {
        match new.filled_from(FILE, |files| copy_other_lines(files, name)) {
            Ok(()) | Err(FileError::NotFound) => {}
            Err(error) => return Err(error),
        }
        new.write(crate::text::format::<40>(format_args!("{name}={value}\r\n")).as_bytes())
    })
}

fn copy_other_lines(files: &mut FilePair, omitted: &str) -> Result<(), FileError> {
    let (mut reader, mut line) = (TextReader::default(), String::<256>::new());
    while reader.line(&mut files.source(), &mut line)?.is_some() {
        if !split_line(&line).is_some_and(|(name, _)| name.eq_ignore_ascii_case(omitted)) {
            let codes = line.chars().map(|character| cp437::encode(character).unwrap_or(b'?'));
            let bytes: Vec<u8, 258> = codes.chain(*b"\r\n").collect();
            files.target().write(&bytes)?;
        }
    }
    Ok(())
}
