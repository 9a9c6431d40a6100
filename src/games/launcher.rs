//! The disk's menu. It only returns a choice, which its program then runs.

mod backdrop;

use core::fmt::{self, Display};
use core::ops::ControlFlow;

use heapless::{String, Vec};

use super::manifest::{GAMES, Game, LAUNCHER};
use super::shared;
use super::shared::settings::{self, Stored};
use crate::dos::far::Text;
use crate::machine::{FileError, Files, Key, Language, Layout, Machine};
use crate::storage::settings::{Problem, Settings, Usage};
use crate::text::{self, translation};
use crate::ui::{Button, Ink, Rect, Surface, Ui, UiResult, dialog, prompt};

pub const USAGE: Usage =
    Usage { command: english!("GAMES"), purpose: english!("Shows the Game Night menu."), more: text!("") };

help_topics! {
    "GAMES.HLP":
    Menu = "Game Night",
}

// Translators: the name of your own language, in that language.
const LANGUAGE_NAME: Text = text!(context: "language", "English");

/// The games, and then the three settings.
const MENU: Rect = Rect::new(0, 1, 21, GAMES.len() + 3);
const WINDOW: Rect = Rect::new(13, 9, 54, MENU.height + 6);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// An index into `GAMES`.
    Game(usize),
    Sound,
    Language,
    Keyboard,
    Quit,
}

impl Default for Choice {
    fn default() -> Self {
        Self::Game(0)
    }
}

/// What the menu remembers while a game runs.
#[derive(Clone, Copy, Default)]
pub struct Launcher {
    /// The index of the game that was chosen last.
    chosen: Option<usize>,
    selected: Choice,
    /// Why that game did not start.
    failure: Option<FileError>,
    /// Settings that could not be written to the disk. Each game gets them on its command line.
    unstored_sound: Option<bool>,
    unstored_keyboard: Option<Layout>,
    /// The language that was chosen here. Each game gets it too, since the menu's own switches may name another.
    language: Option<Language>,
}

/// Why the menu is left.
enum Outcome {
    Play(&'static Game),
    NewLanguage,
    Quit,
}

impl Launcher {
    /// Shows the menu. Returns the game to run, or `None` to quit.
    pub fn choose(&mut self, machine: &mut dyn Machine) -> Option<&'static Game> {
        self.choose_then(machine, |game| game)
    }

    /// Like [`choose`](Self::choose), and calls `then` while the menu's language is still in use.
    pub fn choose_then<T>(&mut self, machine: &mut dyn Machine, then: impl Fn(&'static Game) -> T) -> Option<T> {
        loop {
            let (mut settings, mut problem) = settings::read(machine, None);
            settings.sound = self.unstored_sound.unwrap_or(settings.sound);
            settings.keyboard = self.unstored_keyboard.unwrap_or(settings.keyboard);
            settings.language = self.language.or(settings.language);
            let language = settings::language(machine, &settings);
            settings.language = Some(language);
            let ending = translation::use_during::<{ LAUNCHER.max_catalog_size }, _>(
                machine,
                LAUNCHER.file,
                language,
                |machine, loaded| {
                    let is_first_time = self.chosen.is_none() && self.language.is_none();
                    let problem = loaded.err().map(Problem::Language).or(problem.take().filter(|_| is_first_time));
                    let outcome = self.show_menu(&mut Ui::new(machine, Topic::Menu), settings, problem);
                    match outcome {
                        Ok(Outcome::Play(game)) => ControlFlow::Break(Some(then(game))),
                        Ok(Outcome::NewLanguage) => ControlFlow::Continue(()),
                        // A shutdown is the only interruption here.
                        Ok(Outcome::Quit) | Err(_) => ControlFlow::Break(None),
                    }
                },
            );
            if let ControlFlow::Break(chosen) = ending {
                return chosen;
            }
        }
    }

    fn show_menu(&mut self, ui: &mut Ui, mut settings: Settings, problem: Option<Problem>) -> UiResult<Outcome> {
        settings::apply(ui, &settings);
        let is_present = find_games(ui.files());
        let languages = translation::languages(ui.files());

        draw(ui, is_present, &languages);
        match (self.chosen, self.failure.take(), problem) {
            (Some(index), Some(error), _) if report_failure(ui, &GAMES[index], error)? => {
                return Ok(Outcome::Play(&GAMES[index]));
            }
            (_, None, Some(problem)) => dialog::notice(ui, text!("Settings"), problem)?,
            _ => {}
        }

        loop {
            draw(ui, is_present, &languages);
            self.selected = ask(ui, &settings, self.selected)?;
            match self.selected {
                Choice::Game(index) => {
                    prompt::status(ui, notice(&GAMES[index]));
                    ui.show();
                    self.chosen = Some(index);
                    return Ok(Outcome::Play(&GAMES[index]));
                }
                Choice::Sound => {
                    let stored = settings::toggle_sound(ui, &mut settings)?;
                    self.unstored_sound = (stored == Stored::InMemoryOnly).then_some(settings.sound);
                }
                Choice::Keyboard => {
                    settings.keyboard = next_layout(settings.keyboard);
                    settings::apply(ui, &settings);
                    let stored = settings::store(ui, "KEYBOARD", &settings.keyboard.code())?;
                    self.unstored_keyboard = (stored == Stored::InMemoryOnly).then_some(settings.keyboard);
                }
                Choice::Language if languages.len() == 1 && settings.language == Some(Language::ENGLISH) => {
                    ui.warn(english!("English is the only language here."));
                }
                Choice::Language => {
                    let mut later = languages.iter().copied().skip_while(|&other| Some(other) != settings.language);
                    let language = later.nth(1).unwrap_or(Language::ENGLISH);
                    self.language = Some(language);
                    #[cfg(feature = "std")]
                    settings::CHOSEN_IN_MENU.set(self.language);
                    settings::store(ui, "LANGUAGE", &language)?;
                    return Ok(Outcome::NewLanguage);
                }
                Choice::Quit => return Ok(Outcome::Quit),
            }
        }
    }

    /// What to add to a game's command line.
    pub fn switches(&self) -> impl Display {
        fmt::from_fn(|f| {
            if let Some(is_on) = self.unstored_sound {
                english!(" /SOUND={}", u8::from(is_on)).fmt(f)?;
            }
            if let Some(layout) = self.unstored_keyboard {
                english!(" /KEYBOARD={}", layout.code()).fmt(f)?;
            }
            if let Some(language) = self.language {
                english!(" /LANGUAGE={language}").fmt(f)?;
            }
            Ok(())
        })
    }

    /// Takes the result of running the game that was chosen.
    pub fn ended(&mut self, result: Result<(), FileError>) {
        self.failure = result.err();
    }
}

/// Returns what is shown while a game loads.
pub fn notice(game: &Game) -> String<48> {
    text::format(text!("Loading {}...", game.title))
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
    let mut lines: Vec<(String<40>, Choice), { MENU.height }> = Vec::new();
    let games = GAMES.iter().enumerate();
    lines.extend(
        games.map(|(index, game)| (text::format(text!("({}) {}", index + 1, game.title)), Choice::Game(index))),
    );
    // Translators: at most 20 columns. The key L is taken.
    let sound = if settings.sound { text!("(S) Sound is ON") } else { text!("(S) Sound is OFF") };
    lines.extend([
        (text::format(sound), Choice::Sound),
        // Its key is the same in every language, so that anyone can get back to their own.
        (text::format(english!("(L) {LANGUAGE_NAME}")), Choice::Language),
        // Translators: at most 20 columns, with two letters.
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

fn draw(ui: &mut Ui, is_present: [bool; GAMES.len()], languages: &[Language]) {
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
    for (x, &language) in (x..).step_by(3).zip(languages) {
        let ink = if language == Language::current() { Ink::Key } else { Ink::Plain };
        body.put(x, MENU.y + GAMES.len() + 1, ink, language);
    }
    if is_pc {
        body.put(x, MENU.y + GAMES.len() + 2, Ink::Plain, text!("For the boot disk"));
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
