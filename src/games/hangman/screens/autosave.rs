//! The saved state. The screens change it, and then hand it to the [`Writer`](super::writer::Writer).

use super::Ui;
use super::used_words::UsedWords;
use crate::games::hangman::alphabet::Alphabet;
use crate::games::hangman::game::{Game, Rules};
use crate::games::hangman::name::Name;
use crate::games::hangman::save::Save;
use crate::games::hangman::word::Word;
use crate::games::shared::saving::{self, AfterFailure};
use crate::machine::{FileName, Limit};
use crate::storage::records::{self, BODY_SIZE};
use crate::storage::schedule::Change;
use crate::ui::{UiResult, Work, dialog};

pub(super) struct Autosave {
    pub(super) data: Save,
    /// It is saved along with `data`, if it has changed.
    pub(super) used_words: UsedWords,
    /// What new words are played with. It is not saved: each puzzle has its own.
    pub(super) alphabet: Alphabet,
    /// Of `data`, when it was last loaded or handed over.
    checksum: u32,
}

impl Autosave {
    #[inline(never)] // The data is built on the stack.
    pub(super) fn new() -> Self {
        Self { data: Save::default(), used_words: UsedWords::new(), alphabet: Alphabet::ENGLISH, checksum: 0 }
    }

    /// Loads the writer's file. Any problem gets a warning.
    #[inline(never)] // A failed load builds default data on the stack.
    pub(super) fn load(&mut self, ui: &mut Ui) {
        let loaded = saving::load_or_warn(&mut ui.console, &ui.work.save.name, &mut self.data);
        self.hand_over(ui);
        ui.work.save.set_loaded(loaded);
    }

    /// Call this after a guess, or any other small change.
    pub(super) fn note_move(&mut self, ui: &mut Ui) -> UiResult {
        self.note(ui, Change::Move)
    }

    /// Saves anything that is unsaved at once, as at the end of a word.
    pub(super) fn store(&mut self, ui: &mut Ui) -> UiResult {
        self.note(ui, Change::Milestone)
    }

    /// Keeps the words that a person has typed for the next game.
    pub(super) fn keep_typed_words(&mut self, ui: &mut Ui, words: &[Word]) -> UiResult {
        self.data.half_typed = None;
        self.data.typed_words.clear();
        self.data.typed_words.extend(words.iter().cloned());
        self.note_move(ui)
    }

    /// Saves if that is due already. It asks nothing, so the next keys still go where they were meant to.
    pub(super) fn note_quietly(&mut self, ui: &mut Ui, change: Change) {
        let has_changed = self.hand_over(ui) | self.used_words.hand_over(ui);
        if has_changed || ui.work.saver.is_pending() {
            ui.work.saver.note(&mut ui.console, change);
            ui.work.prepare(&mut ui.console, Limit::Pause(0));
        }
    }

    /// Saves if that is due already, and asks about any failure since the last call.
    fn note(&mut self, ui: &mut Ui, change: Change) -> UiResult {
        self.note_quietly(ui, change);
        self.used_words.merge_if_outdated(ui);
        while let Some(error) = ui.work.saver.new_failure() {
            let file = ui.work.unwritten_file();
            match saving::report_failure(ui, text!("Not saved"), &file, error)? {
                AfterFailure::Retry => ui.work.write(&mut ui.console),
                AfterFailure::KeepPlaying => ui.work.saver.accept_failure(),
            }
        }
        Ok(())
    }

    /// Gives the writer the data, if that has changed. Returns whether it has.
    #[inline(never)] // Holds a record's body.
    fn hand_over(&mut self, ui: &mut Ui) -> bool {
        let mut body = [0; BODY_SIZE];
        let length = self.data.encode(&mut body);
        let checksum = records::checksum(&body[..length]);
        let has_changed = core::mem::replace(&mut self.checksum, checksum) != checksum;
        if has_changed {
            ui.work.save.set_body(&body);
        }
        has_changed
    }

    /// Tries once more to save whatever is unsaved, without asking anything.
    pub(super) fn finish(&mut self, ui: &mut Ui) {
        if self.hand_over(ui) | self.used_words.hand_over(ui) || ui.work.saver.has_unsaved_changes() {
            ui.work.write(&mut ui.console);
        }
        self.used_words.merge_if_outdated(ui);
    }

    /// Returns whether the program may end. What could not be saved is never dropped without asking.
    pub(super) fn confirm_exit(&mut self, ui: &mut Ui) -> UiResult<bool> {
        self.finish(ui);
        let file = ui.work.unwritten_file();
        ui.work.saver.failure().map_or(Ok(true), |error| saving::confirm_exit(ui, &file, error))
    }

    /// Returns whether a new game may replace the saved one. It asks if that one is unfinished.
    pub(super) fn confirm_new_game(&self, ui: &mut Ui) -> UiResult<bool> {
        let question = text!("The last game is not finished. Give it up, and start this one?");
        Ok(self.data.unfinished_game().is_none() || dialog::confirm(ui, text!("New game"), question)?)
    }

    #[inline(never)] // The game is built on the stack.
    pub(super) fn start_game(&mut self, guessers: &[Name], words: &[Word], categories: &[FileName], rules: Rules) {
        self.data.game = Some(Game::new(guessers, words, categories, rules));
    }
}
