//! The options for a game in which the computer sets the words.

use core::fmt::{self, Display};

use super::autosave::Autosave;
use super::page::{self, Flow, MAIN_MENU};
use super::used_words::UsedWords;
use super::{roster, word_lists};
use crate::dos::far::Text;
use crate::games::hangman::game::{MAX_SLY_ATTEMPTS, MAX_WORDS};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list;
use crate::games::hangman::list_cache::ListCache;
use crate::games::hangman::name::{Name, Names};
use crate::games::hangman::save::WordOptions;
use crate::games::hangman::setter::Difficulty;
use crate::games::shared::file_list::FileList;
use crate::machine::{FileName, Files, ShownName};
use crate::ui::{Button, Field, Ink, Ui, picker, prompt};

const BUTTON_WIDTH: usize = 16;
const VALUE_COLUMN: usize = 18;
const EXPLANATION_COLUMN: usize = 34;
const START_ROW: usize = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Players,
    Category,
    Difficulty,
    WordCount,
    Sly,
    Start,
    Back,
}

/// Lets the player change the options, then starts a game with them. The caller plays it.
#[inline(never)] // The buttons are large.
pub(super) fn set_up_game(
    ui: &mut Ui,
    save: &mut Autosave,
    typed_names: &mut Names,
    cache: &mut ListCache,
    seed: Option<u64>,
) -> Flow {
    let mut lists = word_lists::find(ui);
    if lists.is_empty() {
        return Flow::Back;
    }
    let mut choice = Choice::Start;
    loop {
        let options = &mut save.data.word_options;
        options.category.take_if(|category| !lists.iter().any(|name| name == *category));
        options.is_for_everyone &= !save.data.roster.is_empty();
        let guessers = if options.is_for_everyone { save.data.roster.len() } else { 1 };
        let max_words = if options.is_sly { MAX_WORDS.min(MAX_SLY_ATTEMPTS / guessers) } else { MAX_WORDS } as u8;
        if options.word_count > max_words {
            options.word_count = max_words;
            ui.warn(text!("For {guessers} players, Sly can keep track of {max_words} words."));
        }
        choice = ask(ui, options, guessers, choice);
        match choice {
            Choice::Players if save.data.roster.is_empty() => {
                save.data.word_options.is_for_everyone = roster::ask(ui, save, typed_names) == Flow::Continue;
            }
            Choice::Players => options.is_for_everyone = !options.is_for_everyone,
            Choice::Category => change_category(ui, &lists, &mut options.category),
            Choice::Difficulty => options.difficulty = next_difficulty(options.difficulty),
            Choice::WordCount => options.word_count = ask_word_count(ui, max_words).unwrap_or(options.word_count),
            Choice::Sly => options.is_sly = !options.is_sly,
            Choice::Start => {
                if start(ui, save, &mut lists, cache, seed) == Flow::Continue {
                    return Flow::Continue;
                }
            }
            Choice::Back => return Flow::Back,
        }
    }
}

#[inline(never)] // The words and names are large.
fn start(ui: &mut Ui, save: &mut Autosave, lists: &mut FileList, cache: &mut ListCache, seed: Option<u64>) -> Flow {
    if !save.confirm_new_game(ui) {
        return Flow::Back;
    }
    prompt::status(ui, text!("Choosing words..."));
    ui.show();
    // Only one can exist at a time. An earlier one is left only if the disk could not be written.
    save.used_words = None;
    let mut used_words = UsedWords::load(ui);
    let options = &save.data.word_options;
    let chosen = used_words.with_setter(|setter| word_lists::choose_words(ui, options, lists, cache, setter, seed));
    if chosen.words.is_empty() {
        return Flow::Back;
    }
    let guessers =
        if options.is_for_everyone { save.data.roster.clone() } else { Names::from_array([Name::numbered(1)]) };
    save.start_game(&guessers, &chosen.words, &chosen.categories, options.is_sly);
    save.used_words = Some(used_words);
    Flow::Continue
}

fn ask(ui: &mut Ui, options: &WordOptions, guessers: usize, selected: Choice) -> Choice {
    ui.set_help(Topic::ComputersWords);
    let players = fmt::from_fn(|f| {
        if options.is_for_everyone { write_text!(f, "All {guessers} of you") } else { write_text!(f, "Just you") }
    });
    let category = category_name(ui.machine().files(), options.category.as_ref());
    let difficulty = match options.difficulty {
        Difficulty::Easy => text!("Easy"),
        Difficulty::Medium => text!("Medium"),
        Difficulty::Hard => text!("Hard"),
    };
    let sly = if options.is_sly { text!("ON") } else { text!("OFF") };

    let button =
        |choice, label: Text, y| (Button::new(label).at(0, y, BUTTON_WIDTH).preselected_if(choice == selected), choice);
    let mut body = page::open(ui, text!("The computer sets the words"));
    let mut y = 0;
    let mut option = |choice, label, value: &dyn Display, explanation: Text| {
        y += 2;
        // A category with a long name takes the explanation's place.
        if body.put(VALUE_COLUMN, y, Ink::Good, value) < EXPLANATION_COLUMN {
            body.put(EXPLANATION_COLUMN, y, Ink::Plain, explanation);
        }
        button(choice, label, y)
    };
    let choices = [
        option(Choice::Players, text!("<P> Players"), &players, text!("Play alone, or let everyone guess.")),
        option(Choice::Category, text!("<C> Category"), &category, text!("Any .LST file on the disk.")),
        option(Choice::Difficulty, text!("<D> Difficulty"), &difficulty, text!("Hard words have rare letters.")),
        option(Choice::WordCount, text!("<W> Words"), &options.word_count, text!("How many each player gets.")),
        option(Choice::Sly, text!("<S> Sly"), &sly, text!("It changes its word to dodge you.")),
        button(Choice::Start, text!("<Y> Start"), START_ROW),
        (MAIN_MENU, Choice::Back),
    ];
    prompt::ask(ui, text!("Press a letter to change that line, and Y to start."), &choices)
}

fn category_name(files: &mut dyn Files, category: Option<&FileName>) -> ShownName {
    match category {
        Some(file) => list::title(files, file),
        None => crate::text::format(text!("Mixed")),
    }
}

fn change_category(ui: &mut Ui, lists: &FileList, category: &mut Option<FileName>) {
    // Mixed comes before the lists.
    let category_at = |index: usize| index.checked_sub(1).map(|index| lists.name(index));
    let name = |files: &mut dyn Files, index| category_name(files, category_at(index).as_ref());
    if let Some(index) = picker::pick(ui, text!("Category"), lists.len() + 1, &name) {
        *category = category_at(index);
    }
}

fn next_difficulty(difficulty: Difficulty) -> Difficulty {
    match difficulty {
        Difficulty::Easy => Difficulty::Medium,
        Difficulty::Medium => Difficulty::Hard,
        Difficulty::Hard => Difficulty::Easy,
    }
}

fn ask_word_count(ui: &mut Ui, max: u8) -> Option<u8> {
    let warning = text!("Type a number from 1 to {max}.");
    let parse = |typed: &str| typed.parse().ok().filter(|count| (1..=max).contains(count)).ok_or(warning);
    Field::new("", 2).read(ui, text!("How many words (1-{max})?"), parse)
}
