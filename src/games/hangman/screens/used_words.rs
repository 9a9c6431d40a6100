//! The record of which words the computer has set, with the file that it is kept in.

use crate::dos::far::FarCell;
use crate::games::hangman::setter::{self, Setter};
use crate::games::shared::saving::{self, SaveStatus};
use crate::storage::records::AutosaveFile;
use crate::ui::Ui;

/// On the PC, only one can exist at a time.
pub(super) struct UsedWords {
    setter: FarCell<Setter>,
    file: AutosaveFile,
}

impl UsedWords {
    pub(super) fn load(ui: &mut Ui) -> Self {
        let mut setter = far_cell!(Setter);
        let mut file = AutosaveFile::new(setter::FILE);
        setter.with(|setter| saving::load_or_warn(ui, &mut file, setter));
        Self { setter, file }
    }

    pub(super) fn with_setter<T>(&mut self, work: impl FnOnce(&mut Setter) -> T) -> T {
        self.setter.with(work)
    }

    /// If the players give up on a failure, the only harm is that these words may come again.
    pub(super) fn store(mut self, ui: &mut Ui) {
        self.setter.with(|setter| saving::save_or_prompt(ui, &mut SaveStatus::Working, &mut self.file, setter));
    }

    /// Saves while the program is ending.
    pub(super) fn store_without_asking(mut self, ui: &mut Ui) {
        if let Err(error) = self.setter.with(|setter| self.file.store(ui.files(), setter)) {
            ui.machine().report_on_exit(&text!("{} was not written: {error}.", setter::FILE));
        }
    }
}
