//! Hangman's screens, and the loop that leads from the menu to each of them.

mod autosave;
mod computer_guesses;
mod computer_sets;
mod gallows;
mod menu;
mod page;
mod play;
mod review;
mod roster;
mod scores;
mod used_words;
mod word_lists;
mod words;

use autosave::Autosave;
use menu::MenuItem;
use page::Flow;

use super::game::Words;
use super::help_topics::Topic;
use super::list_cache::ListCache;
use super::name::Names;
use super::puzzle::RepeatRule;
use crate::games::shared::settings;
use crate::machine::Machine;
use crate::storage::settings::{Problem, Settings};
use crate::ui::{Ui, dialog, help};

/// Saves the latest guesses when the program is interrupted, as by Ctrl-C in a terminal.
struct SaveOnDrop<'a, 'm> {
    ui: &'a mut Ui<'m>,
    save: &'a mut Autosave,
}

impl Drop for SaveOnDrop<'_, '_> {
    fn drop(&mut self) {
        if self.ui.machine().is_ending() {
            self.save.store_on_interrupt(self.ui);
        }
    }
}

/// Plays Hangman until the player exits.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, Topic::HangmanTwo);
    let (mut settings, problem) = settings::load_quietly(ui, seed);
    ui.sound.has_beeps = true;
    let mut save = Autosave::new();
    load_save(ui, &mut save, problem);
    let guard = SaveOnDrop { ui, save: &mut save };
    run_menu(guard.ui, guard.save, &mut settings);
}

/// The menu has room for one warning. If the save needs that, a problem with the settings gets a dialog first.
fn load_save(ui: &mut Ui, save: &mut Autosave, settings_problem: Option<Problem>) {
    if let Some(problem) = settings_problem {
        if save.try_load(ui) {
            ui.warn(problem);
            return;
        }
        dialog::notice(ui, text!("Settings"), problem);
    }
    save.load(ui);
}

fn run_menu(ui: &mut Ui, save: &mut Autosave, settings: &mut Settings) {
    // The names that were typed last, even if they were never accepted. They are offered again.
    let typed_names = &mut Names::new();
    let cache = &mut ListCache::default();
    let mut item = MenuItem::SamePlayers;
    loop {
        item = menu::ask(ui, &save.data, settings, item);
        match item {
            MenuItem::SamePlayers if !save.data.roster.is_empty() => play_typed_words(ui, save, cache),
            MenuItem::SamePlayers | MenuItem::NewPlayers => {
                if roster::ask(ui, save, typed_names) == Flow::Continue {
                    play_typed_words(ui, save, cache);
                }
            }
            MenuItem::Scores => scores::show_last(ui, save.data.game.as_ref()),
            MenuItem::Help => help::show(ui),
            MenuItem::Sound => {
                settings::toggle_sound(ui, settings);
            }
            MenuItem::Exit => {
                if save.confirm_exit(ui) {
                    return;
                }
            }
            MenuItem::Resume => resume(ui, save, cache),
            MenuItem::ComputerSets => {
                if computer_sets::set_up_game(ui, save, typed_names, cache, settings.seed) == Flow::Continue {
                    play::run(ui, save, cache);
                }
            }
            MenuItem::ComputerGuesses => computer_guesses::run(ui, cache),
            MenuItem::Forgiving => toggle_repeat_rule(ui, save),
        }
    }
}

/// Plays a game in which the first person on the roster sets the words.
#[inline(never)] // The words and names are large.
fn play_typed_words(ui: &mut Ui, save: &mut Autosave, cache: &mut ListCache) {
    let mut words = Words::new();
    if words::ask_all(ui, save, &mut words) == Flow::Continue {
        let roster = save.data.roster.clone();
        save.start_game(&roster[1..], &words, &[], false);
        save.store(ui);
        play::run(ui, save, cache);
    }
}

fn resume(ui: &mut Ui, save: &mut Autosave, cache: &mut ListCache) {
    if save.data.game.is_none() {
        // The disk with the game on it may have been put in since the program started.
        save.load(ui);
    }
    if let Some(game) = save.data.unfinished_game() {
        if game.is_sly() {
            word_lists::preload_for_sly(ui, game, cache);
        }
        play::run(ui, save, cache);
    } else {
        ui.warn(text!("No game is waiting to be resumed."));
    }
}

fn toggle_repeat_rule(ui: &mut Ui, save: &mut Autosave) {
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
    save.store(ui);
}
