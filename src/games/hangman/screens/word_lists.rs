//! Finding the word lists and taking words from them, and what a player is told when that fails.

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128StarStar;

use crate::dos::far::Text;
use crate::games::hangman::game::{Categories, Game, Words};
use crate::games::hangman::list::{self, ListError};
use crate::games::hangman::list_cache::ListCache;
use crate::games::hangman::save::WordOptions;
use crate::games::hangman::setter::{Setter, WordRequest};
use crate::games::hangman::word::Word;
use crate::games::shared;
use crate::games::shared::file_list::FileList;
use crate::machine::{FileError, FileName, shown_name};
use crate::ui::{Ui, dialog, progress};

const LIST_TITLE: Text = text!("Word list");
const READING: Text = text!("Reading words");
/// A mixed game with this many words reads every list in the order of the disk, which beats seeking back and forth.
const MIN_WORDS_TO_READ_ALL: usize = 6;

/// The words that the computer chose for a game.
#[derive(Default)]
pub(super) struct ChosenWords {
    pub(super) words: Words,
    pub(super) categories: Categories,
}

/// Returns the word lists on the disk. If there are none, the player has been told why.
pub(super) fn find(ui: &mut Ui) -> FileList {
    const TITLE: Text = text!("Word lists");
    let mut lists = FileList::new();
    loop {
        progress::busy(ui, text!("Finding the word lists..."));
        let should_retry = match lists.read(ui.files(), list::EXTENSION) {
            Ok(0) => {
                let problem = text!("There is no word list here. A list is a file whose name ends in .LST.");
                shared::ask_for_game_disk(ui, TITLE, problem)
            }
            Ok(count) => {
                if count > lists.len() {
                    ui.warn(text!("There are {count} word lists. The first {} are used.", lists.len()));
                }
                false
            }
            Err(error) => shared::ask_for_game_disk(ui, TITLE, text!("The word lists were not read: {error}.")),
        };
        if !should_retry {
            return lists;
        }
    }
}

/// Says that a list could not be read. Returns whether to try again.
pub(super) fn confirm_retry(ui: &mut Ui, name: &str, error: FileError) -> bool {
    let name = shown_name(ui.machine().files(), name);
    shared::ask_for_game_disk(ui, LIST_TITLE, text!("{name} was not read: {error}."))
}

/// Calls `on_word` with each word of each list that can be read.
pub(super) fn read_all(ui: &mut Ui, lists: &FileList, cache: &mut ListCache, on_word: &mut dyn FnMut(&Word)) {
    for (index, name) in lists.iter().enumerate() {
        if !cache.contains(&name) {
            progress::bar(ui, READING, index, lists.len());
        }
        // A list that cannot be read only makes the computer's guesses worse.
        let _ = cache.read(ui.files(), &name, on_word);
    }
}

/// Reads the lists that Sly will need, so that no guess has to wait for the disk.
pub(super) fn preload_for_sly(ui: &mut Ui, game: &Game, cache: &mut ListCache) {
    let mut names: Categories = (0..game.words().len()).filter_map(|word| game.category(word).cloned()).collect();
    // The shipped lists lie on the disk in alphabetical order.
    let in_order = core::iter::from_fn(|| {
        let first = (0..names.len()).min_by_key(|&index| &names[index])?;
        Some(names.swap_remove(first))
    });
    preload(ui, in_order, game.words().len(), cache);
}

/// Reads lists into the cache, until one fails or does not fit. A failure is reported when that list is needed.
fn preload(ui: &mut Ui, names: impl Iterator<Item = FileName>, count: usize, cache: &mut ListCache) {
    for (index, name) in names.enumerate() {
        if cache.has_read(&name) {
            continue;
        }
        progress::bar(ui, READING, index, count);
        if cache.read(ui.files(), &name, &mut |_| {}).is_err() || !cache.contains(&name) {
            return;
        }
    }
}

/// Chooses a game's words, and marks them as used in `setter`. If it returns none, the player has been told why.
/// In a mixed game, a list that cannot be used is removed from `lists`.
pub(super) fn choose_words(
    ui: &mut Ui,
    options: &WordOptions,
    lists: &mut FileList,
    cache: &mut ListCache,
    setter: &mut Setter,
    seed: Option<u64>,
) -> ChosenWords {
    let mut generator = Xoshiro128StarStar::seed_from_u64(shared::new_seed(ui, seed));

    let wanted = usize::from(options.word_count);
    let is_mixed = options.category.is_none();
    cache.clear();
    if is_mixed && wanted >= MIN_WORDS_TO_READ_ALL {
        preload(ui, lists.iter(), lists.len(), cache);
    }
    let words_per_request = if is_mixed { 1 } else { wanted };
    // Two lists may share a word, so a mixed game gets spare requests.
    let mut requests_left = if is_mixed { 2 * wanted } else { 1 };
    let mut has_reported_skips = false;
    let mut chosen = ChosenWords::default();
    while requests_left > 0 && chosen.words.len() < wanted {
        let category = options.category.clone();
        let Some(name) = category.or_else(|| setter.pick_list(lists.iter(), options.difficulty, &mut generator)) else {
            break;
        };
        let shown = shown_name(ui.files(), &name);
        let request = WordRequest { list: &name, difficulty: options.difficulty, count: words_per_request };
        if !cache.contains(&name) {
            progress::bar(ui, READING, chosen.words.len(), wanted);
        }
        match setter.choose_words(ui.files(), cache, request, &mut generator, &mut chosen.words) {
            Ok(skipped) => {
                if let Some(skipped) = skipped
                    && !has_reported_skips
                {
                    has_reported_skips = true;
                    dialog::notice(ui, &shown, text!("{skipped}."));
                }
                chosen.categories.resize(chosen.words.len(), name).expect("there is room for each word's category");
                requests_left -= 1;
            }
            Err(ListError::File(error)) if error != FileError::BadDisk => {
                if !confirm_retry(ui, &name, error) {
                    break;
                }
            }
            Err(error) => {
                dialog::notice(ui, LIST_TITLE, text!("{shown} cannot be used: {error}."));
                if !is_mixed {
                    break;
                }
                lists.remove(&name);
                if lists.is_empty() {
                    break;
                }
            }
        }
    }
    chosen
}
