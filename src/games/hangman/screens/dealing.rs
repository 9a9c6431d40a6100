//! The computer chooses words, and says why if it cannot.

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128StarStar;

use super::Ui;
use super::catalog::Catalog;
use super::preview::{self, Refusal, Show};
use super::reading::{self, LIST_TITLE, READING};
use super::used_words::UsedWords;
use crate::games::hangman::bank::{self, Level};
use crate::games::hangman::game::{Categories, Words};
use crate::games::hangman::list::{self, Item, ListError};
use crate::games::hangman::save::WordOptions;
use crate::games::hangman::setter::{self, ListId, Preview, Setter, WordCounts};
use crate::games::{random, shared};
use crate::machine::{FileError, FileName, shown_name};
use crate::storage::records::SaveError;
use crate::ui::{UiResult, dialog, progress};

pub(super) type Generator = Xoshiro128StarStar;

pub(super) fn new_generator(ui: &mut Ui, seed: Option<u64>) -> Generator {
    Generator::seed_from_u64(shared::new_seed(ui, seed))
}

/// The words that the computer chose.
#[derive(Default)]
pub(super) struct ChosenWords {
    pub(super) words: Words,
    pub(super) categories: Categories,
    pub(super) has_clues: bool,
}

pub(super) struct Dealer<'a> {
    pub(super) catalog: &'a mut Catalog,
    pub(super) used: &'a mut UsedWords,
    pub(super) generator: &'a mut Generator,
    pub(super) chosen: &'a mut ChosenWords,
}

impl Dealer<'_> {
    /// Chooses up to `wanted` words, and marks them as used. If it chooses none, the player has stopped it or been told
    /// why. In a mixed game, a list that cannot be used is removed from the catalog.
    pub(super) fn deal(&mut self, ui: &mut Ui, options: &WordOptions, wanted: usize) -> UiResult {
        let is_mixed = options.category.is_none();
        let count = if is_mixed { 1 } else { wanted };
        // Two categories may share a word, so a mixed game gets spare requests.
        let mut requests_left = if is_mixed { 2 * wanted } else { 1 };
        while requests_left > 0 && self.chosen.words.len() < wanted {
            let pick = |setter: &mut Setter| pick_category(self.catalog, setter, options.level, self.generator);
            let Some(name) = options.category.clone().or_else(|| self.used.change(pick)) else {
                return dialog::notice(ui, LIST_TITLE, text!("There are no words to mix. Pick a category."));
            };
            let count_before = self.chosen.words.len();
            progress::bar(ui, READING, count_before, wanted);
            let result = if bank::is_built_in(&name) {
                self.take_built_in(ui, &name, options.level, count).map_err(|error| ListError::File(error).into())
            } else {
                self.take_listed(ui, &name, options.level, count)
            };
            match result {
                Ok(()) => {
                    let ChosenWords { words, categories, .. } = self.chosen;
                    categories.resize(words.len(), name).expect("each word has room for one");
                    requests_left -= 1;
                }
                Err(refusal) => {
                    self.chosen.words.truncate(count_before);
                    let file = if bank::is_built_in(&name) { &bank::file_name(self.catalog.language) } else { &name };
                    match explain(ui, file, refusal)? {
                        Next::Retry => {}
                        Next::DoWithout if is_mixed && !bank::is_built_in(&name) => {
                            self.catalog.lists.remove(&name);
                            if self.catalog.is_empty() {
                                return Ok(());
                            }
                        }
                        Next::DoWithout | Next::Stop => {
                            self.chosen.words.clear();
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn take_built_in(&mut self, ui: &mut Ui, name: &str, level: Level, count: usize) -> Result<(), FileError> {
        let category = self.catalog.bank.category(name).ok_or(FileError::NotFound)?;
        let section = category.words(level);
        let id = ListId::of_category(name, level, self.catalog.language);
        let totals = [section.word_count(), 0, 0];
        let mut selection = self.used.select(id, totals, ONLY_GROUP, count, self.generator);
        self.chosen.has_clues = true;
        self.catalog.bank.read(ui.files(), section, &mut |word, _| {
            selection.offer(word, ONLY_GROUP, self.generator, &mut self.chosen.words);
        })
    }

    /// A list that has been previewed is read only once, which also shows whether it has changed since.
    fn take_listed(&mut self, ui: &mut Ui, name: &FileName, wanted: Level, count: usize) -> Result<(), Refusal> {
        let id = ListId::of_list(name);
        let mut known = self.used.preview(id).zip(self.used.totals(id));
        let word_count_before = self.chosen.words.len();
        loop {
            let was_just_read = known.is_none();
            let (preview, totals) = match known.take() {
                Some(known) => known,
                None => review(ui, self.used, name, Show::IfChanged)?,
            };
            let mut selection = self.used.select(id, totals, wanted, count, self.generator);
            let result = reading::read(ui, name, preview.answers, &mut |item| {
                if let Item::Entry { word, clue } = item
                    && selection.offer(word, setter::group_of(word), self.generator, &mut self.chosen.words)
                {
                    self.chosen.has_clues |= !clue.is_empty();
                }
            })?;
            match result {
                // Headings that were certain in one language may need a question in another.
                Ok(summary) if summary.fingerprint == preview.fingerprint && summary.layout.question.is_none() => {
                    return Ok(());
                }
                Err(error @ (ListError::File(_) | ListError::Stopped)) => return Err(error.into()),
                _ if was_just_read => return Err(ListError::Changed.into()),
                _ => self.chosen.words.truncate(word_count_before),
            }
        }
    }
}

/// The group that all the words of a built-in category's level are counted in.
const ONLY_GROUP: Level = Level::Age6;

/// Shows a list's preview, and remembers it if it is accepted.
pub(super) fn review(
    ui: &mut Ui,
    used: &mut UsedWords,
    name: &FileName,
    show: Show,
) -> Result<(Preview, WordCounts), Refusal> {
    let earlier = used.preview(ListId::of_list(name));
    let (preview, totals) = preview::review(ui, name, earlier, show)?;
    used.remember(preview, totals);
    Ok((preview, totals))
}

/// What to do about a category that gave no words.
#[derive(PartialEq, Eq)]
pub(super) enum Next {
    Retry,
    DoWithout,
    Stop,
}

pub(super) fn explain(ui: &mut Ui, file: &str, refusal: Refusal) -> UiResult<Next> {
    let shown = shown_name(ui.machine().files(), file);
    let mut notice =
        |why: &dyn core::fmt::Display| dialog::notice(ui, LIST_TITLE, text!("{shown} cannot be used: {why}."));
    match refusal {
        Refusal::Interrupted(interrupt) => return Err(interrupt),
        Refusal::Unreadable(ListError::Stopped) => return Ok(Next::Stop),
        Refusal::Unreadable(ListError::File(FileError::BadDisk)) => notice(&SaveError::Damaged)?,
        Refusal::Unreadable(ListError::File(error)) => {
            return Ok(if reading::confirm_retry(ui, file, error)? { Next::Retry } else { Next::Stop });
        }
        Refusal::Unreadable(error) => notice(&error)?,
        Refusal::NoWords(None) => notice(&text!("it is empty"))?,
        Refusal::NoWords(Some((line, reason))) => notice(&text!("it has no word to play.\n\nLine {line}. {reason}"))?,
    }
    Ok(Next::DoWithout)
}

/// Picks a category for a mixed game: one with unused words of a level, if there is one. Otherwise all start over.
fn pick_category(catalog: &Catalog, setter: &mut Setter, wanted: Level, generator: &mut Generator) -> Option<FileName> {
    // Returns how the setter knows a category, unless a mixed game leaves it out.
    let id_of = |index: usize| {
        let name = catalog.name(index);
        if bank::is_built_in(&name) {
            Some(ListId::of_category(&name, wanted, catalog.language))
        } else {
            (!list::has_extension(&name, list::TEXT_EXTENSION)).then(|| ListId::of_list(&name))
        }
    };
    let mut pick = |is_usable: &dyn Fn(usize) -> bool| {
        let mut usable = (0..catalog.len()).filter(|&index| is_usable(index));
        let count = usable.clone().count();
        usable.nth(random::below(generator, count)).map(|index| catalog.name(index))
    };
    // Built-in words of the wanted level come again before any word of another level.
    let group_count = if catalog.has_built_in() { 1 } else { Level::COUNT };
    for &group in &wanted.nearest_first()[..group_count] {
        let has_unused_words = |index: usize| {
            let group = if index < catalog.lists.len() { group } else { ONLY_GROUP };
            id_of(index).is_some_and(|id| setter.has_unused_words(id, group))
        };
        if let Some(name) = pick(&has_unused_words) {
            return Some(name);
        }
    }
    for id in (0..catalog.len()).filter_map(id_of) {
        setter.start_over(id);
    }
    pick(&|index| id_of(index).is_some())
}
