//! The categories on the disk: the built-in ones, and people's own lists.

use super::Ui;
use super::reading;
use crate::games::hangman::alphabet::Alphabet;
use crate::games::hangman::bank::{self, Bank, Category};
use crate::games::hangman::list::{self, Answers};
use crate::games::hangman::old_lists;
use crate::games::shared;
use crate::games::shared::file_list::FileList;
use crate::machine::{FileError, FileName};
use crate::text::Language;
use crate::ui::{UiResult, progress};

/// On the PC, only one can exist at a time.
pub(super) struct Catalog {
    /// Of the built-in words.
    pub(super) language: Language,
    pub(super) bank: Bank,
    pub(super) lists: FileList,
}

/// Which categories to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    Everything,
    /// Lists are looked for only if there are no built-in words.
    BuiltIn,
}

impl Catalog {
    #[inline(never)] // The bank is built on the stack.
    pub(super) fn new(alphabet: &Alphabet) -> Self {
        Self { language: alphabet.language(), bank: Bank::default(), lists: FileList::new() }
    }

    /// Finds the categories. If there are none, the player has been told why.
    pub(super) fn load(&mut self, ui: &mut Ui, search: Search) -> UiResult {
        let file = bank::file_name(self.language);
        loop {
            progress::busy(ui, text!("Finding the words..."));
            let bank_result = self.bank.load(ui.files(), self.language);
            let result =
                if search == Search::Everything || bank_result.is_err() { self.find_lists(ui)? } else { Ok(()) };
            let error = match (bank_result, result) {
                (Err(error), _) if self.is_empty() => error,
                (_, Err(error)) => error,
                (Ok(()) | Err(FileError::NotFound), Ok(())) => return Ok(()),
                (Err(error), Ok(())) => {
                    ui.warn(text!("{file} was not read: {error}."));
                    return Ok(());
                }
            };
            let problem = text!("The words in {file} and in your own lists were not read: {error}.");
            if !shared::ask_for_game_disk(ui, text!("No words"), problem)? {
                return Ok(());
            }
        }
    }

    fn find_lists(&mut self, ui: &mut Ui) -> UiResult<Result<(), FileError>> {
        self.lists.clear();
        let mut count = 0;
        for extension in list::EXTENSIONS {
            match self.lists.add(ui.files(), extension) {
                Ok(added) => count += added,
                Err(error) => return Ok(Err(error)),
            }
        }
        if count > self.lists.len() {
            ui.warn(text!("There are {count} word lists. The first {} are used.", self.lists.len()));
        }
        let mut index = 0;
        while index < self.lists.len() {
            let name = self.lists.name(index);
            if is_our_text(&name) || self.is_replaced(ui, &name)? {
                self.lists.remove(&name);
            } else {
                index += 1;
            }
        }
        Ok(Ok(()))
    }

    /// Whether a list is one of the first release's, unedited, and so has given way to a built-in category.
    fn is_replaced(&self, ui: &mut Ui, name: &str) -> UiResult<bool> {
        let Some(shipped) = old_lists::fingerprint(name).filter(|_| self.has_built_in()) else { return Ok(false) };
        Ok(reading::read(ui, name, Answers::default(), &mut |_| {})?
            .is_ok_and(|summary| summary.fingerprint == shipped))
    }

    /// Checks a category from a save. A list that has gone becomes the built-in category of that name, or else Mixed.
    pub(super) fn check(&self, ui: &mut Ui, category: &mut Option<FileName>) -> UiResult {
        if let Some(name) = category
            && (bank::is_built_in(name) || ui.files().exists(name) == Ok(false) || self.is_replaced(ui, name)?)
        {
            *category = self.bank.category(name).map(Category::name);
        }
        Ok(())
    }

    pub(super) fn has_built_in(&self) -> bool {
        !self.bank.categories().is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lists.is_empty() && !self.has_built_in()
    }

    pub(super) fn len(&self) -> usize {
        self.lists.len() + self.bank.categories().len()
    }

    /// People's own lists come first.
    pub(super) fn name(&self, index: usize) -> FileName {
        match index.checked_sub(self.lists.len()) {
            Some(index) => self.bank.categories()[index].name(),
            None => self.lists.name(index),
        }
    }
}

/// Returns the alphabet of the language in use. If that has no words, it is English, and a warning says so.
#[inline(never)] // Holds the bank's index.
pub(super) fn alphabet_in_use(ui: &mut Ui) -> Alphabet {
    let language = Language::current();
    if language == Language::ENGLISH {
        return Alphabet::ENGLISH;
    }
    let mut bank = Bank::default();
    let Err(error) = bank.load(ui.files(), language) else { return bank.alphabet() };
    // A warning about the save or the settings matters more.
    if !ui.has_message() {
        let file = bank::file_name(language);
        ui.warn(text!("The words and the alphabet are English. {file} was not read: {error}."));
    }
    Alphabet::ENGLISH
}

/// Whether a file is one that Game Night ships or writes, and so is no word list.
fn is_our_text(name: &str) -> bool {
    matches!(name.as_bytes(), b"README.TXT" | [b'S', b'C', b'O', b'R', b'E', b'S', _, _, b'.', b'T', b'X', b'T'])
}
