//! The saves that other windows made, because the usual file was not theirs to write.

use heapless::Vec;

use super::Ui;
use super::autosave::Autosave;
use crate::games::hangman::save::{self, Save};
use crate::machine::{FileName, Files, ShownName};
use crate::storage::records;
use crate::text::{self, cp858};
use crate::ui::{UiResult, picker};

struct Entry {
    file: FileName,
    label: ShownName,
}

/// Takes the best scores from each spare file that has nothing in progress, and then deletes that file.
#[inline(never)] // Holds a second save.
pub(super) fn collect_scores(ui: &mut Ui, save: &mut Autosave) {
    let mut other = Save::default();
    for file in save::spare_files() {
        if records::load(ui.files(), &file, &mut other).is_ok() && describe(&other).is_none() {
            save.data.solo.keep_best_of(&other.solo);
            save.finish(ui);
            if ui.work.saver.failure().is_none() && ui.work.save.name != file {
                // A file that stays is only read again.
                let _ = ui.files().delete(&file);
            }
        }
    }
}

/// Asks which game to go on with, if another file has one, and loads that. Returns `false` on Esc.
#[inline(never)] // Holds the list.
pub(super) fn choose_game(ui: &mut Ui, save: &mut Autosave) -> UiResult<bool> {
    let mut entries = Vec::<Entry, { save::SPARE_FILE_COUNT + 1 }>::new();
    let own_file = ui.work.save.name.clone();
    entries.extend(describe(&save.data).map(|label| Entry { file: own_file.clone(), label }));
    let own_count = entries.len();
    // What could not be saved must not be left behind.
    if ui.work.saver.failure().is_none() {
        find_others(ui, &own_file, &mut entries);
    }
    if entries.len() == own_count {
        return Ok(true);
    }
    let label = |_: &mut dyn Files, index: usize| entries[index].label.clone();
    let Some(index) = picker::pick(ui, text!("Which game?"), entries.len(), &label)? else { return Ok(false) };
    if index >= own_count {
        ui.work.save.name.clone_from(&entries[index].file);
        save.load(ui);
    }
    Ok(true)
}

#[inline(never)] // Holds a second save.
fn find_others(ui: &mut Ui, own_file: &str, entries: &mut heapless::VecView<Entry>) {
    let mut other = Save::default();
    for file in core::iter::once(text::format(save::FILE)).chain(save::spare_files()) {
        if file != own_file && records::load(ui.files(), &file, &mut other).is_ok() {
            entries.extend(describe(&other).map(|label| Entry { file, label }));
        }
    }
}

/// Says what is in progress in a save, if anything is. It takes at most the 19 columns that a list has.
fn describe(save: &Save) -> Option<ShownName> {
    if let Some(game) = save.unfinished_game() {
        let name = &game.guessers()[game.turn().guesser];
        let name = cp858::display(&name.codes()[..name.width().min(8)]);
        // Translators: at most 19 columns, of which the name takes 8 and the number 2.
        Some(text::format(text!("{name}, word {}", game.turn().word + 1)))
    } else if save.solo.is_in_progress() {
        // Translators: at most 19 columns.
        Some(text::format(text!("Playing alone")))
    } else if save.interview.is_some() {
        // Translators: at most 19 columns.
        Some(text::format(text!("Think of a word")))
    } else {
        // Translators: at most 19 columns.
        (save.has_typed_words() || save.computer_turn.is_begun()).then(|| text::format(text!("Typed words")))
    }
}
