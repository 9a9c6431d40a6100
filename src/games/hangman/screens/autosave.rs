//! The saved state, with the file that it is kept in.
//!
//! A save keeps a floppy drive busy for a second. So a guess, or a game whose words the computer has just chosen, is
//! saved only when the players pause, when the word ends, or when they leave.

use super::used_words::UsedWords;
use crate::dos::far::Text;
use crate::games::hangman::game::{Game, Rules};
use crate::games::hangman::name::Name;
use crate::games::hangman::save::{self, Save};
use crate::games::hangman::word::Word;
use crate::games::shared::saving::{self, SaveStatus};
use crate::machine::{FileName, TICKS_PER_SECOND, Ticks};
use crate::storage::records::{AutosaveFile, SaveError, SaveFormat};
use crate::ui::{Button, Input, Ui, UiResult, dialog, progress, prompt};

/// How long the keyboard must be idle before changes are saved.
const IDLE_TIME: Ticks = 3 * TICKS_PER_SECOND;
const SAVING: Text = text!("Saving...");

pub(super) struct Autosave {
    pub(super) data: Save,
    /// It is saved along with `data`, if it has changed.
    pub(super) used_words: UsedWords,
    /// Whether `data` has changed since the last try to save it.
    has_changes: bool,
    status: SaveStatus,
    file: AutosaveFile,
}

impl Autosave {
    #[inline(never)] // The data is built on the stack.
    pub(super) fn new() -> Self {
        Self {
            data: Save::default(),
            used_words: UsedWords::new(),
            has_changes: false,
            status: SaveStatus::Working,
            file: AutosaveFile::new(save::FILE),
        }
    }

    #[inline(never)] // A failed load builds default data on the stack.
    pub(super) fn load(&mut self, ui: &mut Ui) {
        saving::load_or_warn(ui, &mut self.file, &mut self.data);
    }

    /// Loads the file, and returns whether [`load`](Self::load) would have had nothing to warn of.
    #[inline(never)] // As for `load`.
    pub(super) fn try_load(&mut self, ui: &mut Ui) -> bool {
        match self.file.load(ui.files(), &mut self.data) {
            Ok(record) => !record.used_fallback,
            Err(error) => error == SaveError::NOT_FOUND,
        }
    }

    /// Notes a change to `data` that need not be saved at once.
    pub(super) fn mark_changed(&mut self) {
        self.has_changes = true;
    }

    pub(super) fn store(&mut self, ui: &mut Ui) -> UiResult {
        // The program may be interrupted while a failure is on the screen.
        self.has_changes = true;
        progress::busy(ui, SAVING);
        saving::save_or_prompt(ui, &mut self.status, &mut self.file, &self.data)?;
        self.has_changes = false;
        if self.status == SaveStatus::Working {
            self.used_words.store(ui)?;
        }
        Ok(())
    }

    pub(super) fn store_if_changed(&mut self, ui: &mut Ui) -> UiResult {
        if self.has_changes {
            self.store(ui)?;
        }
        Ok(())
    }

    /// Like [`prompt::listen`]. It saves any changes if no key comes for a few seconds.
    pub(super) fn listen<T: Copy>(
        &mut self,
        ui: &mut Ui,
        question: Text,
        choices: &[(Button, T)],
    ) -> UiResult<Input<T>> {
        if self.has_changes {
            if let Some(input) = prompt::listen_until_idle(ui, Some(question), choices, IDLE_TIME)? {
                return Ok(input);
            }
            self.store(ui)?;
        }
        prompt::listen(ui, Some(question), choices)
    }

    /// Saves whatever is unsaved while the program is being interrupted, and nobody can be asked anything.
    pub(super) fn store_on_interrupt(&mut self, ui: &mut Ui) {
        let is_unsaved = self.has_changes || self.status == SaveStatus::Failing;
        if is_unsaved
            && self.data.is_legal()
            && let Err(error) = self.file.store(ui.files(), &self.data)
        {
            ui.machine().report_on_exit(&text!("The game was not saved. {} was not written: {error}.", save::FILE));
        } else {
            self.used_words.store_without_asking(ui);
        }
    }

    /// Returns whether the program may end.
    pub(super) fn confirm_exit(&mut self, ui: &mut Ui) -> UiResult<bool> {
        if self.status == SaveStatus::Working {
            return Ok(true);
        }
        progress::busy(ui, SAVING);
        let may_end = saving::confirm_exit(ui, self.status, &mut self.file, &self.data)?;
        if may_end {
            self.used_words.store_without_asking(ui);
        }
        Ok(may_end)
    }

    /// Returns whether a new game may replace the saved one. It asks if that one is unfinished.
    pub(super) fn confirm_new_game(&self, ui: &mut Ui) -> UiResult<bool> {
        let question = text!("The last game is not finished. Give it up, and start this one?");
        Ok(self.data.unfinished_game().is_none() || dialog::confirm(ui, text!("New game"), question)?)
    }

    #[inline(never)] // The game is built on the stack.
    pub(super) fn start_game(&mut self, guessers: &[Name], words: &[Word], categories: &[FileName], rules: Rules) {
        self.data.game = Some(Game::new(guessers, words, categories, rules));
        self.has_changes = true;
    }
}
