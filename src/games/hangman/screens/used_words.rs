//! The record of which words the computer has set and which lists have been previewed.

use rand_core::Rng;

use super::Ui;
use crate::dos::far::FarCell;
use crate::games::hangman::bank::Level;
use crate::games::hangman::list::Answers;
use crate::games::hangman::setter::{self, Changes, ListId, Preview, Selection, Setter, WordCounts};
use crate::games::shared::saving::{self};
use crate::storage::records::{self, BODY_SIZE};

/// On the PC, only one can exist at a time.
pub(super) struct UsedWords {
    setter: FarCell<Setter>,
    has_changes: bool,
    /// Since the file was last read.
    changes: Changes,
}

impl UsedWords {
    pub(super) fn new() -> Self {
        Self { setter: far_cell!(Setter), has_changes: false, changes: Changes::default() }
    }

    /// All uses go through here, so that the program has the code to copy the record only once.
    fn with(&mut self, work: &mut dyn FnMut(&mut Setter)) {
        self.setter.with(work);
    }

    /// Reads the file again, in case another window or another disk has changed it, unless that would lose something.
    pub(super) fn refresh(&mut self, ui: &mut Ui) {
        if !self.has_changes && !ui.work.used_words.is_unwritten {
            self.changes = Changes::default();
            self.setter.with(|setter| {
                let loaded = saving::load_or_warn(ui, setter::FILE, setter);
                ui.work.used_words.set_loaded(loaded);
            });
        }
    }

    /// If another window's save has kept the record from being written, this writes the changes of both.
    pub(super) fn merge_if_outdated(&mut self, ui: &mut Ui) {
        if ui.work.are_used_words_outdated {
            self.merge(ui);
            self.hand_over(ui);
            ui.work.write(&mut ui.console);
        }
    }

    #[inline(never)] // Holds a second record.
    fn merge(&mut self, ui: &mut Ui) {
        let mut stored = Setter::default();
        let loaded = records::load(ui.files(), setter::FILE, &mut stored);
        ui.work.used_words.set_loaded(loaded);
        self.has_changes = true;
        if loaded.is_ok() {
            self.setter.with(|own| own.merge(&self.changes, &mut stored));
        }
    }

    pub(super) fn remember(&mut self, preview: Preview, totals: WordCounts) {
        self.changes.note_preview(preview.list);
        self.change(|setter| setter.remember(preview, totals));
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
        self.changes.note_use(list);
        self.change(|setter| setter.select(list, totals, wanted, count, generator))
    }

    /// Gives the writer the record, if that has changed. Returns whether it has.
    #[inline(never)] // Holds a record's body.
    pub(super) fn hand_over(&mut self, ui: &mut Ui) -> bool {
        let has_changed = core::mem::take(&mut self.has_changes);
        if has_changed {
            let mut body = [0; BODY_SIZE];
            self.setter.with(|setter| records::append(&mut body, &mut 0, setter));
            ui.work.used_words.set_body(&body);
        }
        has_changed
    }
}
