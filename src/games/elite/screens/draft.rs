//! Drafts: a copy of unsaved text, which is offered at the next start if the program was stopped.
//!
//! A new draft is written before the old one is deleted, and never replaces a file, so each window keeps its own.
//! A window claims its draft, so that no other offers it.
//! It is UTF-8 with a byte order mark. Earlier releases wrote code page 437, with none.

use heapless::Vec;

use super::files::{self, OpenError};
use super::generator::Generator;
use crate::games::shared::saving::Autosaver;
use crate::machine::{Access, File, FileError, FileName, Files};
use crate::text::{self, Format, cp858};
use crate::ui::{Button, Ui, UiResult, dialog};

const MAX_DRAFTS: u8 = 9;
const FORMAT: Format = Format { has_byte_order_mark: true, line_ending: "\n", ..Format::UTF8 };
/// How much of a draft is quoted when it is offered.
const EXCERPT_LENGTH: usize = 40;

/// The draft that the text came from. It stays on the disk until the text is saved or thrown away.
pub(super) struct Draft {
    number: u8,
    checksum: Checksum,
}

/// Keeps a draft for as long as there is unsaved text.
pub(super) struct Drafts {
    current: Option<Draft>,
    pub(super) saver: Autosaver,
}

impl Drafts {
    pub(super) fn new(current: Option<Draft>) -> Self {
        Self { current, saver: Autosaver::default() }
    }

    /// Brings the draft up to date. A failure only gets a warning, since a question would catch the next keys typed.
    pub(super) fn update(&mut self, ui: &mut Ui, generator: &Generator) {
        let checksum = Checksum::of(generator.text.bytes());
        let mut result = Ok(());
        if !generator.has_unsaved_text() {
            self.delete(ui);
        } else if self.current.as_ref().is_none_or(|draft| draft.checksum != checksum) {
            Autosaver::begin(ui);
            result = store(ui.machine().files(), generator.text.text()).map(|number| {
                // On another disk, the new draft may have the old one's number.
                self.current.take_if(|old| old.number == number);
                self.delete(ui);
                self.current = Some(Draft { number, checksum });
                ui.machine().files().claim(&file_name(number));
            });
        }
        self.saver.finish(ui, result.map_err(Into::into));
        self.saver.accept_failure();
    }

    pub(super) fn delete(&mut self, ui: &mut Ui) {
        if let Some(draft) = self.current.take() {
            draft.delete(ui.machine().files());
        }
    }
}

/// Tells one text from another. It is FNV-1a, which takes one multiplication for each byte.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Checksum(u32);

impl Checksum {
    const EMPTY: Self = Self(0x811C_9DC5);
    const PRIME: u32 = 0x0100_0193;

    fn of(bytes: &[u8]) -> Self {
        bytes.iter().copied().fold(Self::EMPTY, Self::with)
    }

    fn with(self, byte: u8) -> Self {
        Self((self.0 ^ u32::from(byte)).wrapping_mul(Self::PRIME))
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Restore,
    Delete,
    Later,
}

fn file_name(number: u8) -> FileName {
    text::format(english!("ELITE.DR{number}"))
}

/// Calls `on_byte` with a draft's text in UTF-8, and returns a checksum of that.
fn read(files: &mut dyn Files, number: u8, on_byte: &mut impl FnMut(u8)) -> Result<Checksum, OpenError> {
    let mut checksum = Checksum::EMPTY;
    files::read(files, &file_name(number), Format::DOS.encoding, &mut |byte| {
        checksum = checksum.with(byte);
        on_byte(byte);
    })?;
    Ok(checksum)
}

/// Offers each draft that no other window has, until the player takes one.
pub(super) fn offer(ui: &mut Ui, generator: &mut Generator) -> UiResult<Option<Draft>> {
    for number in 1..=MAX_DRAFTS {
        if !ui.files().claim(&file_name(number)) {
            continue;
        }
        generator.clear();
        let result = read(ui.files(), number, &mut |byte| generator.text.append(byte));
        let choice = if result.is_ok() { ask(ui, generator.text.text())? } else { Choice::Later };
        match (result, choice) {
            (Ok(checksum), Choice::Restore) => {
                generator.text.is_changed = true;
                return Ok(Some(Draft { number, checksum }));
            }
            (Ok(checksum), Choice::Delete) => Draft { number, checksum }.delete(ui.files()),
            // It is offered at the next start that can read it.
            (Err(OpenError::File(error)), _) if error != FileError::NotFound => break,
            _ => {}
        }
    }
    generator.clear();
    Ok(None)
}

fn ask(ui: &mut Ui, contents: &str) -> UiResult<Choice> {
    let first_line = contents.trim_ascii().chars().take_while(|&character| character != '\n');
    let codes = first_line.flat_map(|character| text::for_screen(character).unwrap_or([b'?'].into()));
    let codes: Vec<u8, EXCERPT_LENGTH> = codes.take(EXCERPT_LENGTH).collect();
    let excerpt = cp858::display(&codes);
    let question =
        text!("Elite was stopped before you saved your text. It begins:\n\n{excerpt}\n\nDo you want it back?");
    let choices = [
        (Button::new(text!("(Y)es")).preselected(), Choice::Restore),
        (Button::new(text!("(L)ater")), Choice::Later),
        (Button::new(text!("(T)hrow it away")), Choice::Delete),
        (Button::BACK, Choice::Later),
    ];
    dialog::ask(ui, text!("Your text"), question, &choices)
}

/// Writes a new draft, and returns its number.
fn store(files: &mut dyn Files, contents: &str) -> Result<u8, FileError> {
    for number in 1..=MAX_DRAFTS {
        let name = file_name(number);
        if !files.exists(&name)? {
            // Another terminal may be writing its own draft, so the temporary name depends on the text.
            let temporary: FileName = text::format(english!("{:08X}.$$$", Checksum::of(contents.as_bytes()).0));
            match create(files, &name, &temporary, contents) {
                Err(FileError::Denied) if files.exists(&name)? => {}
                result => return result.map(|()| number),
            }
        }
    }
    Err(FileError::DirectoryFull)
}

/// Creates a file whole or not at all. It fails if the name has been taken meanwhile.
fn create(files: &mut dyn Files, name: &str, temporary: &str, contents: &str) -> Result<(), FileError> {
    let result = File::with(files, temporary, Access::Create, |file| text::write(file, FORMAT, &contents))
        .and_then(|()| files.rename(temporary, name));
    if result.is_err() {
        // The first error is the one to report.
        let _ = files.delete(temporary);
    }
    result
}

impl Draft {
    /// Does nothing if the file now holds another text, as after a change of disks.
    pub(super) fn delete(self, files: &mut dyn Files) {
        if read(files, self.number, &mut |_| {}).is_ok_and(|checksum| checksum == self.checksum) {
            // A draft that stays is only offered again.
            let _ = files.delete(&file_name(self.number));
        }
    }
}
