//! Hangman's screens, and the menu that joins them.

mod computer_guesses;
mod computer_sets;
mod gallows;
mod play;
mod review;
mod roster;
mod scores;
mod words;

use core::fmt::Display;

use super::game::{Game, Name, Names};
use super::list::{self, Lists, MAX_LISTS};
use super::save::{self, Save};
use super::word::Word;
use crate::games::hangman::help_topics::Topic;
use crate::games::shared::saving::{self, SaveStatus};
use crate::games::shared::{self, settings};
use crate::machine::{FileName, Key, Machine, list_sorted};
use crate::storage::records::{AutosaveFile, SaveFormat};
use crate::storage::settings::Settings;
use crate::ui::{Button, Ink, Pane, Rect, Surface, Ui, dialog, help, prompt};

const PAGE: Rect = Rect::new(4, 1, 72, 23);
const MENU: Button = Button::legend(Key::Escape, text!("Main menu"));

struct Hangman<'u, 'm> {
    ui: &'u mut Ui<'m>,
    settings: Settings,
    save: Save,
    save_status: SaveStatus,
    file: AutosaveFile,
    /// Names that were typed last, whether or not they were accepted. They are offered again.
    typed_names: Names,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    SamePlayers,
    NewPlayers,
    Scores,
    Help,
    Sound,
    Exit,
    Resume,
    ComputerSets,
    ComputerGuesses,
    Forgiving,
}

pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, Topic::HangmanTwo);
    let (settings, _) = settings::load(ui, seed);
    ui.sound.has_beeps = true;
    let hangman = &mut Hangman {
        ui,
        settings,
        save_status: SaveStatus::Working,
        save: Save::default(),
        file: AutosaveFile::new(save::FILE),
        typed_names: Names::new(),
    };
    saving::load_or_warn(hangman.ui, &mut hangman.file, &mut hangman.save);
    let mut entry = Entry::SamePlayers;
    loop {
        entry = hangman.menu(entry);
        match entry {
            Entry::SamePlayers if !hangman.save.roster.is_empty() => hangman.set_words(),
            Entry::SamePlayers | Entry::NewPlayers => {
                if hangman.take_roster() {
                    hangman.set_words();
                }
            }
            Entry::Scores => hangman.show_scores(),
            Entry::Help => help::show(hangman.ui),
            Entry::Sound => {
                settings::toggle_sound(hangman.ui, &mut hangman.settings);
            }
            Entry::Exit if saving::confirm_exit(hangman.ui, hangman.save_status, &mut hangman.file, &hangman.save) => {
                return;
            }
            Entry::Exit => {}
            Entry::Resume => hangman.resume(),
            Entry::ComputerSets => hangman.computer_sets(),
            Entry::ComputerGuesses => hangman.computer_guesses(),
            Entry::Forgiving => {
                hangman.save.forgiving ^= true;
                hangman.ui.announce(match hangman.save.forgiving {
                    true => text!("A wrong letter that is tried again now costs nothing."),
                    false => text!("A wrong letter that is tried again now counts as another miss."),
                });
                hangman.keep();
            }
        }
    }
}

/// Clears the screen for a page, and gives its body.
fn page<'u>(ui: &'u mut Ui, title: impl Display) -> Pane<'u> {
    ui.pane(Rect::SCREEN, Surface::Panel).clear();
    ui.window(PAGE, Surface::Panel, &title as &dyn Display)
}

/// Finds the word lists, or says why there are none.
fn find_lists(ui: &mut Ui, lists: &mut Lists) -> bool {
    loop {
        let looks_again = match list_sorted(ui.files(), list::EXTENSION, lists) {
            Ok(0) => shared::ask_for_game_disk(
                ui,
                text!("Word lists"),
                text!("There is no word list here. A list is a file whose name ends in .LST."),
            ),
            Err(error) => {
                shared::ask_for_game_disk(ui, text!("Word lists"), text!("The word lists were not read: {error}."))
            }
            Ok(1..=MAX_LISTS) => false,
            Ok(count) => {
                ui.warn(text!("There are {count} word lists. The first {MAX_LISTS} are used."));
                false
            }
        };
        if !looks_again {
            return !lists.is_empty();
        }
    }
}

impl Hangman<'_, '_> {
    fn keep(&mut self) {
        saving::save_or_prompt(self.ui, &mut self.save_status, &mut self.file, &self.save);
    }

    fn has_unfinished_game(&self) -> bool {
        self.save.game.as_ref().is_some_and(|game| !game.is_over())
    }

    fn may_start_game(&mut self) -> bool {
        !self.has_unfinished_game()
            || dialog::confirm(
                self.ui,
                text!("New game"),
                text!("The last game is not finished. Drop it, and start this one?"),
            )
    }

    #[inline(never)] // Or a copy of the game would stay on the stack while it is played.
    fn start(&mut self, guessers: &[Name], words: &[Word], categories: &[FileName], is_sly: bool) {
        self.save.game = Some(Game::new(guessers, words, categories, is_sly));
    }

    fn resume(&mut self) {
        if self.save.game.is_none() {
            // The disk with the game on it may have been put in since.
            saving::load_or_warn(self.ui, &mut self.file, &mut self.save);
        }
        if self.has_unfinished_game() { self.play() } else { self.ui.warn(text!("No game is waiting to be resumed.")) }
    }

    fn menu(&mut self, last: Entry) -> Entry {
        const FRAME: Rect = Rect::new(5, 1, 70, 21);
        self.ui.set_help(Topic::HangmanTwo);
        let mut desk = self.ui.pane(Rect::SCREEN, Surface::Panel);
        desk.clear();
        desk.center(FRAME.bottom() + 1, Ink::Faint, text!("inspired by   J A M E S   H U C K A B E Y"));
        let mut frame = self.ui.untitled_window(FRAME, Surface::Panel);
        frame.center(1, Ink::Key, text!("H A N G M A N   T W O   M E N U"));
        frame.divider(2, Ink::Frame);
        if let Some(game) = self.save.game.as_ref().filter(|game| !game.is_over()) {
            frame.put(41, 5, Ink::Good, text!("{}'s turn", game.guessers()[game.turn().guesser]));
        }
        let is_switch = matches!(last, Entry::Sound | Entry::Forgiving);
        let selected = if self.has_unfinished_game() && !is_switch { Entry::Resume } else { last };
        let entry = |label, column: usize, row: usize, entry| {
            (Button::new(label).at(34 * column, 3 + 2 * row, 32).preselected_if(entry == selected), entry)
        };
        let forgiving = if self.save.forgiving { text!("<F> Forgiving is ON") } else { text!("<F> Forgiving is OFF") };
        let choices = [
            entry(text!("<1> New Game, same players"), 0, 0, Entry::SamePlayers),
            entry(text!("<2> Change Players/New Players"), 0, 1, Entry::NewPlayers),
            entry(text!("<3> View Previous Scores"), 0, 2, Entry::Scores),
            entry(text!("<4> View Info/Help Screen"), 0, 3, Entry::Help),
            entry(
                if self.settings.sound { text!("<5> Sound is ON") } else { text!("<5> Sound is OFF") },
                0,
                4,
                Entry::Sound,
            ),
            entry(text!("<6> Exit The Program"), 0, 5, Entry::Exit),
            entry(text!("<R> Resume the game"), 1, 0, Entry::Resume),
            entry(text!("<C> Computer sets the words"), 1, 1, Entry::ComputerSets),
            entry(text!("<G> Computer guesses your word"), 1, 2, Entry::ComputerGuesses),
            entry(forgiving, 1, 3, Entry::Forgiving),
            (Button::legend(Key::Escape, text!("Exit")), Entry::Exit),
        ];
        prompt::ask(self.ui, text!("Press Choice <1-6>, or a letter."), &choices)
    }
}

impl Drop for Hangman<'_, '_> {
    fn drop(&mut self) {
        // A guess is saved only after its tune, and there is nobody left to tell of a failure.
        if self.ui.machine().is_ending() && self.save.game.is_some() && self.save.is_legal() {
            let _ = self.file.store(self.ui.files(), &self.save);
        }
    }
}
