//! Drafts: unsaved text that was rescued when the program was interrupted, and is offered at the next start.
//!
//! A draft never replaces another, so several terminals can be closed at once. It holds the editor's bytes as they are.

use super::files::Contents;
use super::generator::{Generator, MAX_TEXT_LENGTH};
use crate::machine::{Access, File, FileError, FileName, Files};
use crate::storage::records;
use crate::text::{self, cp437};
use crate::ui::{Button, Ui, UiResult, dialog};

const MAX_DRAFTS: u8 = 9;
/// How much of a draft is quoted when it is offered.
const EXCERPT_LENGTH: usize = 40;

/// The draft that the text came from. It stays on the disk until the text is saved or thrown away.
pub(super) struct Draft {
    number: u8,
    checksum: u32,
}

#[derive(Clone, Copy)]
enum Choice {
    Restore,
    Delete,
    Later,
}

fn file_name(number: u8) -> FileName {
    text::format(text!("ELITE.DR{number}"))
}

fn read(files: &mut dyn Files, number: u8, contents: &mut Contents) -> Result<(), FileError> {
    contents.resize(MAX_TEXT_LENGTH, 0).expect("that is its capacity");
    let length = File::with(files, &file_name(number), Access::Read, |file| file.read(contents))?;
    contents.truncate(length);
    Ok(())
}

/// Offers each draft on the disk, until the player takes one.
#[inline(never)] // The contents are large.
pub(super) fn offer(ui: &mut Ui, generator: &mut Generator) -> UiResult<Option<Draft>> {
    let mut contents = Contents::new();
    for number in 1..=MAX_DRAFTS {
        match read(ui.files(), number, &mut contents) {
            Ok(()) => {}
            Err(FileError::NotFound) => continue,
            // It is offered at the next start that can read it.
            Err(_) => return Ok(None),
        }
        let draft = Draft { number, checksum: records::checksum(&contents) };
        match ask(ui, &contents)? {
            Choice::Restore => {
                generator.text.replace(&contents);
                generator.text.is_changed = true;
                return Ok(Some(draft));
            }
            Choice::Delete => draft.delete(ui.files()),
            Choice::Later => {}
        }
    }
    Ok(None)
}

fn ask(ui: &mut Ui, contents: &[u8]) -> UiResult<Choice> {
    let first_line = contents.trim_ascii().split(|&code| code == b'\n').next().unwrap_or_default();
    let excerpt = cp437::display(&first_line[..first_line.len().min(EXCERPT_LENGTH)]);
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

/// Writes a new draft.
pub(super) fn store(files: &mut dyn Files, codes: &[u8]) -> Result<(), FileError> {
    for number in 1..=MAX_DRAFTS {
        let name = file_name(number);
        if !files.exists(&name)? {
            // Another terminal may be writing its own draft, so the temporary name depends on the text.
            let temporary: FileName = text::format(text!("{:08X}.$$$", records::checksum(codes)));
            match create(files, &name, &temporary, codes) {
                Err(FileError::Denied) if files.exists(&name)? => {}
                result => return result,
            }
        }
    }
    Err(FileError::DirectoryFull)
}

/// Creates a file whole or not at all. It fails if the name has been taken meanwhile.
fn create(files: &mut dyn Files, name: &str, temporary: &str, codes: &[u8]) -> Result<(), FileError> {
    let result = File::with(files, temporary, Access::Create, |file| file.write(codes))
        .and_then(|()| files.rename(temporary, name));
    if result.is_err() {
        // The first error is the one to report.
        let _ = files.delete(temporary);
    }
    result
}

impl Draft {
    /// Does nothing if the file now holds another text, as after a change of disks.
    #[inline(never)] // The contents are large.
    pub(super) fn delete(self, files: &mut dyn Files) {
        let mut contents = Contents::new();
        if read(files, self.number, &mut contents).is_ok() && records::checksum(&contents) == self.checksum {
            // A draft that stays is only offered again.
            let _ = files.delete(&file_name(self.number));
        }
    }
}
