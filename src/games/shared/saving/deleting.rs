//! Making room on a full disk, by deleting a save of any of the games.

use heapless::Vec;

use crate::dos::far::Text;
use crate::machine::shown_name;
use crate::machine::{FileError, FileName, Files};
use crate::storage::records::Fingerprint;
use crate::ui::{Ui, UiResult, Work, dialog, picker, progress};

/// Monopoly's ten slots, and one file for each of the other games.
const MAX_SAVES: usize = 12;

/// Files that may be offered. Another program's files in the same directory never are.
struct Pattern {
    prefix: &'static str,
    extension: &'static str,
    contents: Text,
}

// Translators: this and the next three say what a file is, after its name and a colon.
const AUTOSAVE: Text = text!("an autosave of Monopoly");
const PATTERNS: [Pattern; 7] = [
    Pattern { prefix: "MONOPLY", extension: "GAM", contents: text!("a saved game of Monopoly") },
    Pattern { prefix: "MONOPLY.", extension: "AU1", contents: AUTOSAVE },
    Pattern { prefix: "MONOPLY.", extension: "AU2", contents: AUTOSAVE },
    Pattern { prefix: "MONOPLY.", extension: "AU3", contents: AUTOSAVE },
    Pattern { prefix: "MONOPLY.", extension: "AU4", contents: AUTOSAVE },
    Pattern { prefix: "HANGMAN2.", extension: "SAV", contents: text!("Hangman's game and scores") },
    Pattern { prefix: "ELITE.", extension: "SAV", contents: text!("Elite's bonuses") },
];

struct Save {
    file: FileName,
    contents: Text,
}

/// Lists every save but `file_being_saved`, and deletes the one that is picked if `confirm` returns true.
pub(super) fn offer<'m, W: Work>(
    ui: &mut Ui<'m, W>,
    file_being_saved: &str,
    confirm: impl FnOnce(&mut Ui<'m, W>, &str, Text) -> UiResult<bool>,
) -> UiResult {
    let title = text!("Delete a save");
    let Some(Save { file, contents }) = &pick_save(ui, title, file_being_saved)? else { return Ok(()) };
    let fingerprint = Fingerprint::read(ui.files(), file);
    if !confirm(ui, file, *contents)? {
        return Ok(());
    }
    progress::busy(ui, text!("Deleting..."));
    // The disk may have been changed, or another window may have saved, while the question was on the screen.
    if Fingerprint::read(ui.files(), file) != fingerprint {
        dialog::notice(ui, title, text!("{file} holds another save now, so nothing was deleted."))?;
    } else if let Err(error) = ui.files().delete(file) {
        dialog::notice(ui, title, text!("{file} was not deleted: {error}."))?;
    }
    Ok(())
}

#[inline(never)] // Keeps the list off the stack while the save is read.
fn pick_save(ui: &mut Ui<impl Work>, title: Text, file_being_saved: &str) -> UiResult<Option<Save>> {
    let mut saves = Vec::<Save, MAX_SAVES>::new();
    progress::busy(ui, text!("Loading..."));
    if let Err(error) = find_saves(ui.files(), &mut saves) {
        dialog::notice(ui, title, text!("The saves cannot be listed: {error}."))?;
        return Ok(None);
    }
    saves.retain(|save| save.file != file_being_saved);
    if saves.is_empty() {
        dialog::notice(ui, title, text!("There is no other save to delete."))?;
        return Ok(None);
    }
    let index = picker::pick(ui, title, saves.len(), &|files, index| shown_name(files, &saves[index].file))?;
    Ok(index.map(|index| saves.swap_remove(index)))
}

fn find_saves(files: &mut dyn Files, saves: &mut Vec<Save, MAX_SAVES>) -> Result<(), FileError> {
    for pattern in &PATTERNS {
        files.list(pattern.extension, &mut |name| {
            if name.starts_with(pattern.prefix)
                && let Ok(file) = FileName::try_from(name)
            {
                let index = saves.partition_point(|other| other.file < file);
                // Only copies that someone made by hand can overfill the list.
                let _ = saves.insert(index, Save { file, contents: pattern.contents });
            }
        })?;
    }
    Ok(())
}
