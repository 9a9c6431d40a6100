//! The record of which words the computer has set and which lists have been previewed, with the file that it is in.

use rand_core::Rng;

use crate::dos::far::FarCell;
use crate::games::hangman::bank::Level;
use crate::games::hangman::list::Answers;
use crate::games::hangman::setter::{self, ListId, Preview, Selection, Setter, WordCounts};
use crate::games::shared::saving::{self, SaveStatus};
use crate::storage::records::AutosaveFile;
use crate::ui::{Ui, UiResult};

/// On the PC, only one can exist at a time.
pub(super) struct UsedWords {
    setter: FarCell<Setter>,
    file: AutosaveFile,
    has_changes: bool,
}

impl UsedWords {
    pub(super) fn new() -> Self {
        Self { setter: far_cell!(Setter), file: AutosaveFile::new(setter::FILE), has_changes: false }
    }

    /// All uses go through here, so that the program has the code to copy the record only once.
    fn with(&mut self, work: &mut dyn FnMut(&mut Setter)) {
        self.setter.with(work);
    }

    /// Reads the file again, in case the disk was changed, unless that would lose something.
    pub(super) fn refresh(&mut self, ui: &mut Ui) {
        if !self.has_changes {
            self.setter.with(|setter| {
                setter.clear();
                saving::load_or_warn(ui, &mut self.file, setter);
            });
        }
    }

    pub(super) fn has_changes(&self) -> bool {
        self.has_changes
    }

    pub(super) fn change<T>(&mut self, work: impl FnOnce(&mut Setter) -> T) -> T {
        self.has_changes = true;
        self.setter.with(work)
    }

    pub(super) fn preview(&mut self, list: ListId) -> Option<Preview> {
        let mut preview = None;
        self.with(&mut |setter| preview = setter.preview(list));
        preview
    }

    /// Returns what a person has said about a list, if anything.
    pub(super) fn answers(&mut self, name: &str) -> Answers {
        self.preview(ListId::of_list(name)).map_or(Answers::default(), |preview| preview.answers)
    }

    pub(super) fn totals(&mut self, list: ListId) -> Option<WordCounts> {
        let mut totals = None;
        self.with(&mut |setter| totals = setter.totals(list));
        totals
    }

    /// Like [`Setter::select`].
    pub(super) fn select(
        &mut self,
        list: ListId,
        totals: WordCounts,
        wanted: Level,
        count: usize,
        generator: &mut impl Rng,
    ) -> Selection {
        self.change(|setter| setter.select(list, totals, wanted, count, generator))
    }

    /// If the players give up on a failure, the only harm is that words and previews may come again.
    pub(super) fn store(&mut self, ui: &mut Ui) -> UiResult {
        if core::mem::take(&mut self.has_changes) {
            self.setter.with(|setter| saving::save_or_prompt(ui, &mut SaveStatus::Working, &mut self.file, setter))?;
        }
        Ok(())
    }

    /// Saves while the program is ending.
    pub(super) fn store_without_asking(&mut self, ui: &mut Ui) {
        if core::mem::take(&mut self.has_changes)
            && let Err(error) = self.setter.with(|setter| self.file.store(ui.files(), setter))
        {
            ui.machine().report_on_exit(&text!("{} was not written: {error}.", setter::FILE));
        }
    }
}
