//! Reading a word's category again during play: for its clue, and for the words that Sly may change to.

use core::cell::Cell;

use super::Ui;
use super::reading::{self, READING};
use super::used_words::UsedWords;
use crate::games::hangman::bank::{self, Bank, Level};
use crate::games::hangman::candidates::{Candidates, Familiarity};
use crate::games::hangman::list::{Item, ListError, MAX_CLUE_LENGTH, ShownText};
use crate::games::hangman::puzzle::{Puzzle, PuzzleView};
use crate::games::hangman::setter::ListId;
use crate::games::hangman::word::Word;
use crate::machine::FileError;
use crate::text::Language;
use crate::ui::{UiResult, progress};

/// Where a word came from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) category: &'a str,
    /// No word of a built-in category is above this level.
    pub(super) level: Option<Level>,
}

impl Source<'_> {
    /// Returns a word's clue. It is empty if the word has none, or if it cannot be read.
    pub(super) fn clue(self, ui: &mut Ui, used: &mut UsedWords, puzzle: &Puzzle) -> UiResult<ShownText> {
        let mut found = ShownText::default();
        let is_found = Cell::new(false);
        self.read(ui, used, puzzle.alphabet().language(), &is_found, &mut |listed, clue| {
            if listed == puzzle.word() && !clue.is_empty() && !is_found.replace(true) {
                found = ShownText::new(clue, MAX_CLUE_LENGTH);
            }
        })?;
        Ok(found)
    }

    /// Finds the words that fit a puzzle. If Esc stops that, or it fails, there are fewer of them.
    pub(super) fn find_candidates(
        self,
        ui: &mut Ui,
        used: &mut UsedWords,
        view: &PuzzleView,
        found: &mut Candidates,
    ) -> UiResult {
        self.read(ui, used, view.alphabet.language(), &Cell::new(false), &mut |word, _| {
            found.add_if_fits(word, Familiarity::Listed, view)
        })
    }

    fn read(
        self,
        ui: &mut Ui,
        used: &mut UsedWords,
        language: Language,
        has_enough: &Cell<bool>,
        on_entry: &mut dyn FnMut(&Word, &[u8]),
    ) -> UiResult {
        let bank_file = bank::file_name(language);
        let is_built_in = bank::is_built_in(self.category);
        loop {
            let result =
                if is_built_in { Err(FileError::NotFound) } else { self.read_list(ui, used, has_enough, on_entry)? };
            // A game from the first release names a list that a built-in category may have replaced.
            let result =
                if result == Err(FileError::NotFound) { self.read_built_in(ui, language, on_entry) } else { result };
            let Err(error) = result else { return Ok(()) };
            if !reading::confirm_retry(ui, if is_built_in { &bank_file } else { self.category }, error)? {
                return Ok(());
            }
        }
    }

    fn read_list(
        self,
        ui: &mut Ui,
        used: &mut UsedWords,
        has_enough: &Cell<bool>,
        on_entry: &mut dyn FnMut(&Word, &[u8]),
    ) -> UiResult<Result<(), FileError>> {
        if used.preview(ListId::of_list(self.category)).is_none() {
            used.refresh(ui);
        }
        let answers = used.answers(self.category);
        let result = reading::read_until(ui, self.category, answers, has_enough, &mut |item| {
            if let Item::Entry { word, clue } = item {
                on_entry(word, clue);
            }
        })?;
        Ok(if let Err(ListError::File(error)) = result { Err(error) } else { Ok(()) })
    }

    #[inline(never)] // Holds the bank's index.
    fn read_built_in(
        self,
        ui: &mut Ui,
        language: Language,
        on_entry: &mut dyn FnMut(&Word, &[u8]),
    ) -> Result<(), FileError> {
        progress::busy(ui, READING);
        let mut bank = Bank::default();
        bank.load(ui.files(), language)?;
        let category = bank.category(self.category).ok_or(FileError::NotFound)?;
        for &level in &Level::ALL[..=self.level.unwrap_or(Level::Adult) as usize] {
            bank.read(ui.files(), category.words(level), on_entry)?;
        }
        Ok(())
    }
}
