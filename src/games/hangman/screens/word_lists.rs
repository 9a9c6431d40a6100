//! Finding the word lists and taking words from them, and what a player is told when that fails.

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128StarStar;

use crate::dos::far::Text;
use crate::games::hangman::game::{Categories, Words};
use crate::games::hangman::list::{self, ListError};
use crate::games::hangman::save::WordOptions;
use crate::games::hangman::setter::{self, Setter, WordRequest};
use crate::games::shared;
use crate::games::shared::file_list::FileList;
use crate::games::shared::saving::{self, SaveStatus};
use crate::machine::{FileError, shown_name};
use crate::storage::records::AutosaveFile;
use crate::ui::{Ui, dialog, prompt};

const LIST_TITLE: Text = text!("Word list");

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

/// Chooses a game's words, and records them as used. If it returns none, the player has been told why.
/// In a mixed game, a list that cannot be used is removed from `lists`.
#[inline(never)] // The setter is large.
pub(super) fn choose_words(
    ui: &mut Ui,
    options: &WordOptions,
    lists: &mut FileList,
    seed: Option<u64>,
    save_status: &mut SaveStatus,
) -> ChosenWords {
    prompt::status(ui, text!("Choosing words..."));
    ui.show();
    let mut setter = Setter::default();
    let mut file = AutosaveFile::new(setter::FILE);
    saving::load_or_warn(ui, &mut file, &mut setter);
    let mut generator = Xoshiro128StarStar::seed_from_u64(shared::new_seed(ui, seed));

    let wanted = usize::from(options.word_count);
    let is_mixed = options.category.is_none();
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
        match setter.choose_words(ui.files(), request, &mut generator, &mut chosen.words) {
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
    if !chosen.words.is_empty() {
        saving::save_or_prompt(ui, save_status, &mut file, &setter);
    }
    chosen
}
