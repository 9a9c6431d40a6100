//! Hangman's screens, and the loop that leads from the menu to each of them.

mod alone;
mod autosave;
mod best_scores;
mod big_letters;
mod board;
mod catalog;
mod class;
mod columns;
mod computer_guesses;
mod computer_match;
mod computer_player;
mod dealing;
mod guessing;
mod letter_keys;
mod lookup;
mod menu;
mod options;
mod page;
mod picture;
mod picture_options;
mod play;
mod preview;
mod preview_page;
mod reading;
mod review;
mod roster;
mod saving_words;
mod scores;
mod spare_saves;
mod thinking;
mod used_words;
mod winner;
mod words;
mod writer;

use autosave::Autosave;
use menu::MenuItem;
use page::Flow;
use writer::Writer;

use super::game::{MAX_WORDS_EACH, Rules, Words};
use super::help_topics::Topic;
use super::name::Names;
use super::puzzle::RepeatRule;
use super::save::Save;
use crate::games::shared::settings;
use crate::machine::{FileName, Machine};
use crate::storage::settings::{Problem, Settings};
use crate::ui::{self, Button, Console, UiResult, dialog, help};

pub(crate) const MAX_CATALOG_SIZE: usize = 18 * 1024;

/// What all of Hangman's screens are given.
type Ui<'m> = ui::Ui<'m, Writer>;

/// Plays Hangman until the player exits.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    run_with_list(machine, seed, None);
}

/// Like [`run`]. If a list is named, that becomes the category, and playing alone with it starts at once.
pub fn run_with_list(machine: &mut dyn Machine, seed: Option<u64>, list: Option<FileName>) {
    let (settings, problem) = settings::load::<MAX_CATALOG_SIZE>(machine, "HANGMAN2", seed);
    start(machine, settings, problem, list);
}

#[inline(never)] // The save would be on the stack while the language loads.
fn start(machine: &mut dyn Machine, mut settings: Settings, problem: Option<Problem>, list: Option<FileName>) {
    let ui = &mut Ui { console: Console::new(machine, Topic::HangmanTwo), work: Writer::new() };
    settings::apply(ui, &settings);
    ui.sound.has_beeps = true;
    let mut save = Autosave::new();
    // The sign that the disk is being read needs a window.
    page::open(ui, text!("Hangman Two"));
    if load_save(ui, &mut save, problem).is_ok() && run_menu(ui, &mut save, &mut settings, list).is_err() {
        save.finish(ui);
        ui.work.saver.report_on_exit(&mut ui.console);
    }
}

/// The menu has room for one warning. If the save needs that, a problem with the settings gets a dialog first.
fn load_save(ui: &mut Ui, save: &mut Autosave, settings_problem: Option<Problem>) -> UiResult {
    save.load(ui);
    match settings_problem {
        Some(problem) if ui.has_message() => {
            ui.clear_message();
            dialog::notice(ui, text!("Settings"), problem)?;
            save.load(ui);
        }
        Some(problem) => ui.warn(problem),
        None => {}
    }
    spare_saves::collect_scores(ui, save);
    save.alphabet = catalog::alphabet_in_use(ui);
    Ok(())
}

/// Makes a list the category. A begun word from elsewhere is dropped only if the player says so, and is not lost then.
fn switch_to_list(ui: &mut Ui, save: &mut Save, list: FileName) -> UiResult {
    page::open(ui, text!("Play alone"));
    let choices = [
        // Translators: "it" is a word.
        (Button::new(text!("(F)inish it first")).preselected(), false),
        // Translators: "it" is a word.
        (Button::new(text!("(D)rop it")), true),
        (Button::BACK, false),
    ];
    let question = text!("You are in the middle of another word. If you drop it, it does not count as lost.");
    if let Some(deal) = save.solo.deal.as_ref().filter(|deal| deal.category != list)
        && (!deal.puzzle.is_begun() || dialog::ask(ui, text!("Your last word"), question, &choices)?)
    {
        save.solo.deal = None;
    }
    save.options_mut(true).category = Some(list.clone());
    save.word_options.category = Some(list);
    Ok(())
}

fn run_menu(ui: &mut Ui, save: &mut Autosave, settings: &mut Settings, list: Option<FileName>) -> UiResult {
    // The names that were typed last, even if they were never accepted. They are offered again.
    let typed_names = &mut Names::new();
    let mut item = MenuItem::SamePlayers;
    let mut skips_menu = list.is_some();
    if let Some(list) = list {
        switch_to_list(ui, &mut save.data, list)?;
    }
    loop {
        item = if core::mem::take(&mut skips_menu) {
            MenuItem::PlayAlone
        } else {
            save.store(ui)?;
            menu::ask(ui, &save.data, settings, item)?
        };
        match item {
            MenuItem::SamePlayers if !save.data.roster.is_empty() => play_typed_words(ui, save)?,
            MenuItem::SamePlayers | MenuItem::NewPlayers => {
                if roster::ask(ui, save, typed_names)? == Flow::Continue {
                    play_typed_words(ui, save)?;
                }
            }
            MenuItem::Scores => scores::show_last(ui, save.data.game.as_ref())?,
            MenuItem::Help => help::show(ui)?,
            MenuItem::Sound => {
                settings::toggle_sound(ui, settings)?;
            }
            MenuItem::Exit => {
                if save.confirm_exit(ui)? {
                    return Ok(());
                }
            }
            MenuItem::Resume => resume(ui, save)?,
            MenuItem::PlayAlone => alone::run(ui, save, typed_names, settings.seed)?,
            MenuItem::ComputerSets | MenuItem::ClassMode => {
                let mode = if item == MenuItem::ClassMode { options::Mode::Class } else { options::Mode::ComputerSets };
                if options::set_up(ui, save, mode, typed_names, settings.seed)? == Flow::Continue {
                    play::run(ui, save)?;
                }
            }
            MenuItem::ComputerGuesses => computer_guesses::play_typed_words(ui, save)?,
            MenuItem::ThinkOfAWord => computer_guesses::play_thought_words(ui, save)?,
            MenuItem::Picture => picture_options::run(ui, save)?,
            MenuItem::Forgiving => toggle_repeat_rule(ui, save)?,
        }
    }
}

/// Plays a game in which the first person on the roster sets the words.
#[inline(never)] // The words and names are large.
fn play_typed_words(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    let mut words = Words::new();
    let roster = save.data.roster.clone();
    if words::ask_all(ui, save, words::Setter { name: &roster[0], max_words: MAX_WORDS_EACH }, &mut words)?
        == Flow::Continue
    {
        save.start_game(
            &roster[1..],
            &words,
            &[],
            Rules { limit: save.data.miss_limit, alphabet: save.alphabet, ..Rules::default() },
        );
        save.store(ui)?;
        play::run(ui, save)?;
    }
    Ok(())
}

fn resume(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    if save.data.game.is_none()
        && ui.files().is_floppy()
        && ui.work.saver.failure().is_none()
        && ui.console.files().exists(&ui.work.save.name) == Ok(true)
    {
        // The disk with the game on it may have been put in since the program started.
        save.load(ui);
    }
    if !spare_saves::choose_game(ui, save)? {
        return Ok(());
    }
    if save.data.unfinished_game().is_some() {
        play::run(ui, save)?;
    } else if save.data.solo.deal.is_some() {
        // Translators: A is the key of "<A> Play alone".
        ui.warn(text!("No game is waiting to be resumed. A goes on with the word you played alone."));
    } else if save.data.computer_turn.is_begun() {
        // Translators: G is the key of "<G> Computer guesses your word".
        ui.warn(text!("No game is waiting to be resumed. G goes on with your word for the computer."));
    } else if save.data.interview.is_some() {
        // Translators: T is the key of "<T> Think of a word".
        ui.warn(text!("No game is waiting to be resumed. T goes on with the word you thought of."));
    } else if save.data.has_typed_words() {
        ui.warn(text!("No game is waiting to be resumed. 1 goes on with the words that were typed."));
    } else {
        ui.warn(text!("No game is waiting to be resumed."));
    }
    Ok(())
}

fn toggle_repeat_rule(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    match save.data.repeat_rule {
        RepeatRule::Strict => {
            save.data.repeat_rule = RepeatRule::Forgiving;
            ui.announce(text!("A wrong letter that is tried again now costs nothing."));
        }
        RepeatRule::Forgiving => {
            save.data.repeat_rule = RepeatRule::Strict;
            ui.announce(text!("A wrong letter that is tried again now counts as another miss."));
        }
    }
    save.store(ui)
}
