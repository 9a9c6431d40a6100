//! Saving, and what a player is told when it fails. A failure never ends a game.

mod autosaver;
mod deleting;

pub(crate) use autosaver::Autosaver;

use core::fmt::Display;

use crate::dos::far::Text;
use crate::machine::FileError;
use crate::storage::records::{self, LoadedRecord, SaveError, SaveFormat};
use crate::ui::{Button, Console, Ui, UiResult, Work, dialog, progress, prompt};

/// What the players want after a save has failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AfterFailure {
    Retry,
    KeepPlaying,
}

/// Loads a file that a game saves by itself. It warns if the file cannot be loaded, or may not be the latest.
/// After any failure, `value` is the default.
pub(crate) fn load_or_warn<T: SaveFormat>(
    ui: &mut Console,
    name: &str,
    value: &mut T,
) -> Result<LoadedRecord, SaveError> {
    progress::busy(ui, text!("Loading..."));
    let result = records::load(ui.files(), name, value);
    match result {
        Ok(source) if source.used_fallback => {
            ui.warn(text!("One of the two copies in {name} is damaged, so this may be one save older."));
        }
        Ok(_) => {}
        Err(SaveError::NOT_FOUND) => *value = T::default(),
        Err(error) => {
            *value = T::default();
            ui.warn(text!("{name} cannot be loaded: {error}. It is left untouched."));
        }
    }
    result
}

/// Asks whether to end the program although a file could not be written.
pub(crate) fn confirm_exit<W: Work>(ui: &mut Ui<W>, file: &str, error: SaveError) -> UiResult<bool> {
    ui.clear_message();
    dialog::confirm(ui, text!("Not saved"), text!("{file} was not written: {error}. Leave without saving?"))
}

/// Says why a file was not saved, and offers the ways to fix that.
pub(crate) fn report_failure<W: Work>(
    ui: &mut Ui<W>,
    title: Text,
    file: &str,
    error: SaveError,
) -> UiResult<AfterFailure> {
    report_failure_with(ui, title, file, error, |ui, file, contents| confirm_deletion(ui, file, &contents))
}

/// Asks whether to delete a save.
pub(crate) fn confirm_deletion<W: Work>(ui: &mut Ui<W>, file: &str, contents: &dyn Display) -> UiResult<bool> {
    // Translators: {contents} says what the file is, as in "a saved game of Monopoly".
    dialog::confirm(ui, text!("Delete a save"), text!("{file}: {contents}.\n\nDelete it for good (Y/N)?"))
}

/// Like [`report_failure`], for a game that can say more about a file that is to be deleted.
pub(crate) fn report_failure_with<'m, W: Work>(
    ui: &mut Ui<'m, W>,
    title: Text,
    file: &str,
    error: SaveError,
    confirm_deletion: impl FnOnce(&mut Ui<'m, W>, &str, Text) -> UiResult<bool>,
) -> UiResult<AfterFailure> {
    match ask_after_failure(ui, title, file, error)? {
        Choice::KeepPlaying => return Ok(AfterFailure::KeepPlaying),
        Choice::DeleteSave => deleting::offer(ui, file, confirm_deletion)?,
        Choice::MoveAside => move_aside(ui, title, file)?,
        Choice::Retry => {}
    }
    Ok(AfterFailure::Retry)
}

#[derive(Clone, Copy)]
enum Choice {
    Retry,
    MoveAside,
    DeleteSave,
    KeepPlaying,
}

fn ask_after_failure(ui: &mut Ui<impl Work>, title: Text, file: &str, error: SaveError) -> UiResult<Choice> {
    ui.clear_message();
    prompt::status(ui, text!("Not saved."));
    let is_old_file_the_problem = match error {
        SaveError::File(error) => error == FileError::BadDisk,
        _ => true,
    };
    let is_disk_full = matches!(error, SaveError::File(FileError::DiskFull | FileError::DirectoryFull));
    let advice = if is_old_file_the_problem {
        // Translators: "It" is the file, and "(M)ove it aside" is a button.
        text!("It is left untouched. Move it aside to keep it under another name.")
    } else if is_disk_full {
        text!("Your game is still here. Delete another save to make room.")
    } else {
        text!("Your game is still here. Fix that, and retry.")
    };
    let other_way = if ui.files().is_floppy() { text!("Or put in another disk, and retry.") } else { text!("") };
    let choices = [
        (Button::new(text!("(R)etry")).preselected(), Choice::Retry),
        (Button::new(text!("(K)eep playing")), Choice::KeepPlaying),
        (Button::new(text!("(M)ove it aside")).only_if(is_old_file_the_problem), Choice::MoveAside),
        (Button::new(text!("(D)elete a save")).only_if(is_disk_full), Choice::DeleteSave),
        (Button::BACK, Choice::KeepPlaying),
    ];
    dialog::ask(ui, title, text!("{file} was not written: {error}.\n\n{advice} {other_way}"), &choices)
}

fn move_aside(ui: &mut Ui<impl Work>, title: Text, file: &str) -> UiResult {
    progress::busy(ui, text!("Renaming..."));
    match records::set_aside(ui.files(), file) {
        Ok(name) => dialog::notice(ui, text!("Moved aside"), text!("The old {file} is now called {name}.")),
        Err(error) => dialog::notice(ui, title, text!("{file} could not be renamed: {error}.")),
    }
}
