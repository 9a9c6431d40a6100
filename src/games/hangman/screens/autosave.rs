//! The saved state, with the file that it is kept in.

use crate::games::hangman::game::Game;
use crate::games::hangman::name::Name;
use crate::games::hangman::save::{self, Save};
use crate::games::hangman::word::Word;
use crate::games::shared::saving::{self, SaveStatus};
use crate::machine::FileName;
use crate::storage::records::{AutosaveFile, SaveFormat};
use crate::ui::{Ui, dialog};

pub(super) struct Autosave {
    pub(super) data: Save,
    /// The record of used words shares this, so that a bad disk interrupts the players only once.
    pub(super) status: SaveStatus,
    file: AutosaveFile,
}

impl Autosave {
    #[inline(never)] // The data is built on the stack.
    pub(super) fn new() -> Self {
        Self { data: Save::default(), status: SaveStatus::Working, file: AutosaveFile::new(save::FILE) }
    }

    #[inline(never)] // A failed load builds default data on the stack.
    pub(super) fn load(&mut self, ui: &mut Ui) {
        saving::load_or_warn(ui, &mut self.file, &mut self.data);
    }

    pub(super) fn store(&mut self, ui: &mut Ui) {
        saving::save_or_prompt(ui, &mut self.status, &mut self.file, &self.data);
    }

    /// Saves a game, if there is one, when nobody is left to be told of a failure.
    pub(super) fn store_game_silently(&mut self, ui: &mut Ui) {
        if self.data.game.is_some() && self.data.is_legal() {
            let _ = self.file.store(ui.files(), &self.data);
        }
    }

    /// Returns whether the program may end.
    pub(super) fn confirm_exit(&mut self, ui: &mut Ui) -> bool {
        saving::confirm_exit(ui, self.status, &mut self.file, &self.data)
    }

    /// Returns whether a new game may replace the saved one. It asks if that one is unfinished.
    pub(super) fn confirm_new_game(&self, ui: &mut Ui) -> bool {
        let question = text!("The last game is not finished. Give it up, and start this one?");
        self.data.unfinished_game().is_none() || dialog::confirm(ui, text!("New game"), question)
    }

    #[inline(never)] // The game is built on the stack.
    pub(super) fn start_game(&mut self, guessers: &[Name], words: &[Word], categories: &[FileName], is_sly: bool) {
        self.data.game = Some(Game::new(guessers, words, categories, is_sly));
    }
}
