//! The main menu.

use super::Ui;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::puzzle::RepeatRule;
use crate::games::hangman::save::Save;
use crate::machine::Key;
use crate::storage::settings::Settings;
use crate::ui::{Button, Ink, Rect, Surface, UiResult, prompt};

const WINDOW: Rect = Rect::new(5, 1, 70, 21);
const LEFT_COLUMN: usize = 0;
const RIGHT_COLUMN: usize = 34;
const FIRST_ROW: usize = 3;
const BUTTON_WIDTH: usize = 32;
/// Below "Resume the game", counting from the window's border.
const TURN_NOTE_X: usize = 41;
const TURN_NOTE_Y: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MenuItem {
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
    PlayAlone,
    ClassMode,
    ThinkOfAWord,
    Picture,
}

/// Shows the menu. It selects `previous`, or Resume if a game is unfinished.
#[inline(never)] // The buttons are large.
pub(super) fn ask(ui: &mut Ui, save: &Save, settings: &Settings, previous: MenuItem) -> UiResult<MenuItem> {
    ui.set_help(Topic::HangmanTwo);
    let mut screen = ui.pane(Rect::SCREEN, Surface::Panel);
    screen.clear();
    let author = english!("J A M E S   H U C K A B E Y");
    screen.center(WINDOW.bottom() + 1, Ink::Faint, text!("inspired by   {author}"));
    let mut window = ui.untitled_window(WINDOW, Surface::Panel);
    window.center(1, Ink::Key, text!("H A N G M A N   T W O   M E N U"));
    window.divider(2, Ink::Frame);

    let mut selected = previous;
    if let Some(game) = save.unfinished_game() {
        // Translators: at most 8 columns besides the name.
        window.put(TURN_NOTE_X, TURN_NOTE_Y, Ink::Good, text!("{}'s turn", game.guessers()[game.turn().guesser]));
        if !matches!(previous, MenuItem::Sound | MenuItem::Forgiving | MenuItem::Picture) {
            selected = MenuItem::Resume;
        }
    }
    let choice = |label, x, line: usize, item| {
        (Button::new(label).at(x, FIRST_ROW + 2 * line, BUTTON_WIDTH).preselected_if(item == selected), item)
    };
    let sound = if settings.sound { text!("<5> Sound is ON") } else { text!("<5> Sound is OFF") };
    let forgiving = match save.repeat_rule {
        RepeatRule::Forgiving => text!("<F> Forgiving is ON"),
        RepeatRule::Strict => text!("<F> Forgiving is OFF"),
    };
    let choices = [
        // Translators: this and the next eleven have at most 31 columns.
        choice(text!("<1> New Game, same players"), LEFT_COLUMN, 0, MenuItem::SamePlayers),
        choice(text!("<2> Change Players/New Players"), LEFT_COLUMN, 1, MenuItem::NewPlayers),
        choice(text!("<3> View Previous Scores"), LEFT_COLUMN, 2, MenuItem::Scores),
        choice(text!("<4> View Info/Help Screen"), LEFT_COLUMN, 3, MenuItem::Help),
        choice(sound, LEFT_COLUMN, 4, MenuItem::Sound),
        choice(text!("<6> Exit The Program"), LEFT_COLUMN, 5, MenuItem::Exit),
        choice(forgiving, LEFT_COLUMN, 6, MenuItem::Forgiving),
        choice(text!("<A> Play alone"), RIGHT_COLUMN, 0, MenuItem::PlayAlone),
        choice(text!("<C> Computer sets the words"), RIGHT_COLUMN, 1, MenuItem::ComputerSets),
        choice(text!("<L> Class mode"), RIGHT_COLUMN, 2, MenuItem::ClassMode),
        choice(text!("<G> Computer guesses your word"), RIGHT_COLUMN, 3, MenuItem::ComputerGuesses),
        choice(text!("<T> Think of a word"), RIGHT_COLUMN, 4, MenuItem::ThinkOfAWord),
        choice(text!("<R> Resume the game"), RIGHT_COLUMN, 5, MenuItem::Resume),
        choice(text!("<O> Picture and misses"), RIGHT_COLUMN, 6, MenuItem::Picture),
        (Button::legend(Key::Escape, text!("Exit")), MenuItem::Exit),
    ];
    prompt::ask(ui, text!("Press Choice <1-6>, or a letter."), &choices)
}
