//! The disk's menu. It only returns a choice, which its program then runs.

mod backdrop;

use core::fmt::{self, Display};

use heapless::{String, Vec};

use super::manifest::{GAMES, Game, LAUNCHER};
use super::shared;
use super::shared::settings::{self, Stored};
use crate::machine::{FileError, Files, Key, Layout, Machine};
use crate::storage::settings::{Settings, Usage};
use crate::text;
use crate::ui::{Button, Ink, Rect, Surface, Ui, UiResult, dialog, prompt};

pub const USAGE: Usage =
    Usage { command: text!("GAMES"), purpose: text!("Shows the Game Night menu."), more: text!("") };

help_topics! {
    "GAMES.HLP":
    Menu = "Game Night",
}

/// The games, and then the two settings.
const MENU: Rect = Rect::new(0, 1, 21, GAMES.len() + 2);
const WINDOW: Rect = Rect::new(13, 9, 54, MENU.height + 6);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// An index into `GAMES`.
    Game(usize),
    Sound,
    Keyboard,
    Quit,
}

/// What the menu remembers while a game runs.
#[derive(Clone, Copy, Default)]
pub struct Launcher {
    /// The index of the game that was chosen last.
    chosen: Option<usize>,
    /// Why it did not start.
    failure: Option<FileError>,
    /// Settings that could not be written to the disk. Each game gets them on its command line.
    unstored_sound: Option<bool>,
    unstored_keyboard: Option<Layout>,
}

impl Launcher {
    /// Shows the menu. Returns the game to run, or `None` to quit.
    pub fn choose(&mut self, machine: &mut dyn Machine) -> Option<&'static Game> {
        // A shutdown is the only interruption here.
        self.show_menu(&mut Ui::new(machine, Topic::Menu)).unwrap_or(None)
    }

    fn show_menu(&mut self, ui: &mut Ui) -> UiResult<Option<&'static Game>> {
        let (mut settings, problem) = settings::load_quietly(ui, None);
        settings.sound = self.unstored_sound.unwrap_or(settings.sound);
        settings.keyboard = self.unstored_keyboard.unwrap_or(settings.keyboard);
        settings::apply(ui, &settings);
        let is_present = find_games(ui.files());

        draw(ui, is_present);
        match (self.chosen, self.failure.take(), problem) {
            (Some(index), Some(error), _) if report_failure(ui, &GAMES[index], error)? => {
                return Ok(Some(&GAMES[index]));
            }
            (None, _, Some(problem)) => dialog::notice(ui, text!("Settings"), problem)?,
            _ => {}
        }

        let mut choice = Choice::Game(self.chosen.unwrap_or(0));
        loop {
            draw(ui, is_present);
            choice = ask(ui, &settings, choice)?;
            match choice {
                Choice::Game(index) => {
                    prompt::status(ui, text!("Loading {}...", GAMES[index].title));
                    ui.show();
                    self.chosen = Some(index);
                    return Ok(Some(&GAMES[index]));
                }
                Choice::Sound => {
                    let stored = settings::toggle_sound(ui, &mut settings)?;
                    self.unstored_sound = (stored == Stored::InMemoryOnly).then_some(settings.sound);
                }
                Choice::Keyboard => {
                    settings.keyboard = next_layout(settings.keyboard);
                    settings::apply(ui, &settings);
                    let stored = settings::store(ui, "KEYBOARD", settings.keyboard.code())?;
                    self.unstored_keyboard = (stored == Stored::InMemoryOnly).then_some(settings.keyboard);
                }
                Choice::Quit => return Ok(None),
            }
        }
    }

    /// What to add to a game's command line.
    pub fn switches(&self) -> impl Display {
        fmt::from_fn(|f| {
            if let Some(is_on) = self.unstored_sound {
                write_text!(f, " /SOUND={}", u8::from(is_on))?;
            }
            if let Some(layout) = self.unstored_keyboard {
                write_text!(f, " /KEYBOARD={}", layout.code())?;
            }
            Ok(())
        })
    }

    /// Takes the result of running the game that was chosen.
    pub fn ended(&mut self, result: Result<(), FileError>) {
        self.failure = result.err();
    }
}

fn next_layout(layout: Layout) -> Layout {
    Layout::ALL[(layout as usize + 1) % Layout::ALL.len()]
}

/// Returns, for each game, whether its program is on the disk.
fn find_games(files: &mut dyn Files) -> [bool; GAMES.len()] {
    let mut is_present = [false; GAMES.len()];
    let listed = files.list("EXE", &mut |name| {
        if let Some(index) = GAMES.iter().position(|game| game.program.file == name) {
            is_present[index] = true;
        }
    });
    // If the disk cannot be read, starting a game will say why.
    if listed.is_ok() { is_present } else { [true; GAMES.len()] }
}

fn ask(ui: &mut Ui, settings: &Settings, selected: Choice) -> UiResult<Choice> {
    let mut lines: Vec<(String<30>, Choice), { MENU.height }> = Vec::new();
    let games = GAMES.iter().enumerate();
    lines.extend(
        games.map(|(index, game)| (text::format(text!("({}) {}", index + 1, game.title)), Choice::Game(index))),
    );
    lines.extend([
        (text::format(text!("(S) Sound is {}", if settings.sound { "ON" } else { "OFF" })), Choice::Sound),
        (text::format(text!("(K) Keyboard is {}", settings.keyboard.code())), Choice::Keyboard),
    ]);
    // Any other machine has a keyboard layout of its own.
    let is_pc = ui.machine().info().is_pc;
    let offered = lines.iter().filter(|(_, choice)| is_pc || *choice != Choice::Keyboard);
    let listed = offered.map(|(label, choice)| (Button::new(label).preselected_if(*choice == selected), *choice));
    let quit = (Button::legend(Key::Escape, text!("Quit")), Choice::Quit);
    let choices: Vec<_, { MENU.height + 1 }> = listed.chain([quit]).collect();
    prompt::menu(ui, MENU, text!("Choose by number, or with the arrows and Enter."), &choices)
}

fn draw(ui: &mut Ui, is_present: [bool; GAMES.len()]) {
    backdrop::draw(ui);
    let is_pc = ui.machine().info().is_pc;
    let mut body = ui.window(WINDOW, Surface::Panel, text!("What shall we play?"));
    let x = MENU.width + 2;
    for (index, game) in GAMES.iter().enumerate() {
        if is_present[index] {
            body.put(x, MENU.y + index, Ink::Plain, game.summary);
        } else {
            body.put(x, MENU.y + index, Ink::Bad, text!("{} is missing", game.program.file));
        }
    }
    body.put(x, MENU.y + GAMES.len(), Ink::Plain, text!("For every game"));
    if is_pc {
        body.put(x, MENU.y + GAMES.len() + 1, Ink::Plain, text!("For the boot disk"));
    }
}

/// Says why a game did not start. Returns whether to try again.
fn report_failure(ui: &mut Ui, game: &Game, error: FileError) -> UiResult<bool> {
    let title = game.title;
    let file = game.program.file;
    let problem = text!("{file} did not start: {error}.");
    match error {
        FileError::NotFound => {
            let problem = text!("{file} is missing, so {title} cannot start. It belongs beside {}.", LAUNCHER.file);
            shared::ask_for_game_disk(ui, title, problem)
        }
        FileError::NoDisk | FileError::NotFormatted | FileError::DiskChanged => {
            shared::ask_for_game_disk(ui, title, problem)
        }
        _ => {
            dialog::notice(ui, title, problem)?;
            Ok(false)
        }
    }
}
