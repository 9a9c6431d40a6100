//! Opening and saving texts.

use heapless::Vec;

use super::{Generator, LONGEST_TEXT};
use crate::dos::far::Text;
use crate::fat::ShortName;
use crate::games::elite::help_topics::Topic;
use crate::machine::{Access, File, FileError, FileName, Files, list_sorted};
use crate::storage::atomic_file::replace;
use crate::text::{self, TextReader, cp437};
use crate::ui::{Button, Field, dialog, picker};

const MAX_FILES: usize = 100;

enum Unread {
    File(FileError),
    Binary,
    TooLong,
}

impl Generator<'_, '_> {
    pub(super) fn may_drop_text(&mut self) -> bool {
        if !self.text.is_changed || self.text.codes().trim_ascii().is_empty() {
            return true;
        }
        let choices = [
            (Button::new(text!("(Y)es")), Some(false)),
            (Button::new(text!("(N)o")).preselected(), None),
            (Button::new(text!("(S)ave it first")), Some(true)),
            (Button::BACK, None),
        ];
        let answer =
            dialog::ask(self.ui, text!("Your text"), text!("Your text has not been saved. Throw it away?"), &choices);
        answer.is_some_and(|saves| !saves || self.write(false))
    }

    #[inline(never)] // Or the list would stay on the stack.
    pub(super) fn open(&mut self) {
        self.ui.set_help(Topic::Files);
        let names = &mut Vec::<FileName, MAX_FILES>::new();
        match list_sorted(self.ui.files(), "TXT", names) {
            Ok(0) => return self.ui.warn(text!("There is no .TXT file here.")),
            Ok(1..=MAX_FILES) => {}
            Ok(count) => self.ui.warn(text!("These are the first {MAX_FILES} of {count} files.")),
            Err(error) => return self.ui.warn(text!("The disk was not read: {error}.")),
        }
        let Some(place) = picker::pick(self.ui, text!("Open"), names.len(), |place| &names[place]) else { return };
        let (name, codes) = (&names[place], &mut Vec::new());
        match read(self.ui.files(), name, codes) {
            Ok(is_exact) if self.may_drop_text() => {
                self.text.replace(codes);
                let warning = if is_exact { text!("") } else { text!(" What the PC cannot show is now ?.") };
                self.ui.announce(text!("Opened {name}.{warning}"));
            }
            Ok(_) => {}
            Err(Unread::File(error)) => self.ui.warn(text!("{name} was not read: {error}.")),
            Err(Unread::Binary) => self.ui.warn(text!("{name} was not opened: it is a binary file, not text.")),
            Err(Unread::TooLong) => {
                self.ui
                    .warn(text!("{name} is longer than {LONGEST_TEXT} characters. F1 says how to translate any size."));
            }
        }
    }

    /// Says whether anything was saved.
    pub(super) fn save(&mut self) -> bool {
        self.ui.set_help(Topic::Files);
        let choices = [
            (Button::new(text!("(T)ext")).preselected(), Some(false)),
            (Button::new(text!("(R)esult")), Some(true)),
            (Button::BACK, None),
        ];
        let of_result = match self.result.codes() {
            [] => Some(false),
            _ => dialog::ask(self.ui, text!("Save"), text!("Save your text, or the result?"), &choices),
        };
        of_result.is_some_and(|of_result| self.write(of_result))
    }

    fn write(&mut self, of_result: bool) -> bool {
        let (field, what) = (&mut Field::new("", 12), if of_result { text!("the result") } else { text!("your text") });
        let codes = if of_result { self.result.codes() } else { self.text.codes() };
        loop {
            let question = text!("Save {what} under what name? .TXT is added for you.");
            let Some(name) = dialog::read(self.ui, text!("Save"), question, field, file_name) else { return false };
            let is_taken = self.ui.files().exists(&name) == Ok(true);
            if is_taken && !dialog::confirm(self.ui, text!("Save"), text!("There is a {name} already. Replace it?")) {
                continue;
            }
            match replace(self.ui.files(), &name, "ELITE.$$$", |file| text::write(file, &cp437::display(codes))) {
                Ok(()) => break self.ui.announce(text!("Saved {what} in {name}.")),
                Err(error) => self.ui.warn(text!("Not saved: {error}. Enter tries again.")),
            }
        }
        self.text.is_changed &= of_result;
        true
    }
}

/// Always a `.TXT`, so that a slip cannot replace a program or a saved game.
fn file_name(typed: &str) -> Result<FileName, Text> {
    const DEVICES: [&str; 5] = ["CON", "PRN", "AUX", "NUL", "CLOCK$"];
    let (stem, extension) = typed.split_once('.').unwrap_or((typed, "TXT"));
    if !extension.eq_ignore_ascii_case("TXT") {
        return Err(text!("The name must end in .TXT, or have no dot."));
    }
    if !stem.is_ascii() || ShortName::parse(stem.as_bytes()).is_none() {
        return Err(text!("A name is 1 to 8 letters and digits."));
    }
    let mut name: FileName = text::format(text!("{stem}.TXT"));
    name.make_ascii_uppercase();
    let is_port = matches!(
        name.as_bytes(),
        [b'C', b'O', b'M', b'1'..=b'9', b'.', ..] | [b'L', b'P', b'T', b'1'..=b'9', b'.', ..]
    );
    if is_port || DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device)) {
        return Err(text!("DOS keeps that name for a device."));
    }
    Ok(name)
}

/// Says whether the font had every character.
fn read(files: &mut dyn Files, name: &str, codes: &mut Vec<u8, LONGEST_TEXT>) -> Result<bool, Unread> {
    let (mut reader, mut is_exact) = (TextReader::default(), true);
    let read = File::with(files, name, Access::Read, |file| {
        while let Some(character) = reader.next(file)? {
            let code = match character {
                '\n' => Some(b'\n'),
                '\t' | '\x0C' => Some(b' '),
                '\0'..' ' => return Ok(Err(Unread::Binary)),
                '\u{2018}' | '\u{2019}' => Some(b'\''),
                '\u{201C}' | '\u{201D}' => Some(b'"'),
                _ => cp437::encode(character).filter(|&code| code >= b' '),
            };
            is_exact &= code.is_some();
            if codes.push(code.unwrap_or(b'?')).is_err() {
                return Ok(Err(Unread::TooLong));
            }
        }
        Ok(Ok(is_exact))
    });
    read.map_err(Unread::File)?
}
