//! The disk's menu. It only returns a choice, which its program then runs.

use heapless::Vec;

use super::manifest::{GAMES, Game};
use crate::machine::{FileError, Key, Layout, Machine};
use crate::storage::settings::Usage;
use crate::ui::{Button, Ink, Rect, Surface, Ui};

pub const USAGE: Usage = Usage { command: "GAMES", purpose: "Shows the Game Night menu.", more: "" };

/// The games, and then the two settings.
const MENU: Rect = Rect::new(0, 1, 21, GAMES.len() + 2);
const WINDOW: Rect = Rect::new(13, 9, 54, MENU.height + 6);

#[derive(Clone, Copy)]
enum Choice {
    Game(usize),
    Sound,
    Keyboard,
    Quit,
}

#[derive(Clone, Copy, Default)]
pub struct Launcher {
    /// The game last chosen.
    chosen: Option<usize>,
    /// Why it did not start.
    failure: Option<FileError>,
    /// Settings that the disk would not take, which go to each game on its command line.
    unstored_sound: Option<bool>,
    unstored_keyboard: Option<Layout>,
}

impl Launcher {
    /// Shows the menu, and gives the game to run, or `None` to leave.
    pub fn choose(&mut self, machine: &mut dyn Machine) -> Option<&'static Game> {
        let ui = &mut Ui::new(machine, "GAMES.HLP");
        ui.help_topic = "Game Night";
        let problem = ui.load_settings(None);
        ui.settings.sound = self.unstored_sound.unwrap_or(ui.settings.sound);
        ui.settings.keyboard = self.unstored_keyboard.unwrap_or(ui.settings.keyboard);
        ui.configure();
        let mut present = [false; GAMES.len()];
        // If the disk cannot be read, starting a game will say why.
        if ui
            .files()
            .list("EXE", &mut |name| {
                GAMES.iter().zip(&mut present).for_each(|(game, present)| *present |= game.program.file == name)
            })
            .is_err()
        {
            present = [true; GAMES.len()];
        }
        let mut selected = self.chosen.unwrap_or(0);
        draw(ui, present);
        if let Some(error) = self.failure.take() {
            if explain(ui, &GAMES[selected], error) {
                return Some(&GAMES[selected]);
            }
        } else if let Some(problem) = problem.filter(|_| self.chosen.is_none()) {
            ui.notice("Settings", problem);
        }
        loop {
            draw(ui, present);
            match ask(ui, selected) {
                Choice::Game(index) => {
                    ui.status(format_args!("Loading {}...", GAMES[index].title));
                    ui.show();
                    self.chosen = Some(index);
                    return Some(&GAMES[index]);
                }
                Choice::Sound => {
                    selected = GAMES.len();
                    self.unstored_sound = (!ui.switch_sound()).then_some(ui.settings.sound);
                }
                Choice::Keyboard => {
                    selected = GAMES.len() + 1;
                    let layout = Layout::ALL[(ui.settings.keyboard as usize + 1) % Layout::ALL.len()];
                    ui.settings.keyboard = layout;
                    ui.configure();
                    self.unstored_keyboard = (!ui.store_setting("KEYBOARD", layout.code())).then_some(layout);
                }
                Choice::Quit => return None,
            }
        }
    }

    /// What a game's command line must add.
    pub fn switches(&self) -> impl core::fmt::Display {
        core::fmt::from_fn(|f| {
            self.unstored_sound.iter().try_for_each(|&on| write!(f, " /SOUND={}", u8::from(on)))?;
            self.unstored_keyboard.iter().try_for_each(|layout| write!(f, " /KEYBOARD={}", layout.code()))
        })
    }

    /// Takes the result of running the program that was chosen.
    pub fn ended(&mut self, result: Result<(), FileError>) {
        self.failure = result.err();
    }
}

fn ask(ui: &mut Ui, selected: usize) -> Choice {
    let label = |(number, game): (usize, &Game)| crate::text::format::<30>(format_args!("({number}) {}", game.title));
    let labels: Vec<_, { GAMES.len() }> = (1..).zip(GAMES).map(label).collect();
    let game = |index: usize| (Button::new(&labels[index]).preselected_if(index == selected), Choice::Game(index));
    let sound = Button::new(if ui.settings.sound { "(S) Sound is ON" } else { "(S) Sound is OFF" });
    let keyboard = crate::text::format::<20>(format_args!("(K) Keyboard is {}", ui.settings.keyboard.code()));
    let mut choices: Vec<_, { MENU.height + 1 }> = (0..GAMES.len()).map(game).collect();
    choices.extend([
        (sound.preselected_if(selected == GAMES.len()), Choice::Sound),
        (Button::new(&keyboard).preselected_if(selected == GAMES.len() + 1), Choice::Keyboard),
        (Button::legend(Key::Escape, "Quit"), Choice::Quit),
    ]);
    ui.menu(MENU, "Choose by number, or with the arrows and Enter.", &choices)
}

fn draw(ui: &mut Ui, present: [bool; GAMES.len()]) {
    const STARS: [(usize, usize, char); 14] = [
        (3, 1, '·'),
        (21, 0, '*'),
        (47, 1, '·'),
        (62, 0, '·'),
        (76, 1, '*'),
        (2, 7, '*'),
        (9, 10, '·'),
        (4, 14, '·'),
        (10, 17, '*'),
        (71, 8, '·'),
        (77, 11, '·'),
        (70, 14, '*'),
        (75, 17, '·'),
        (34, 0, '·'),
    ];
    // Each digit is a column's height in half rows.
    const SKYLINE: &[u8; 80] = b"22455542266663334554222777744222345543222666622245554222777733345542226666224442";
    let mut desk = ui.pane(Rect::SCREEN, Surface::Desk);
    desk.clear();
    for (x, y, star) in STARS {
        desk.put(x, y, Ink::Plain, star);
    }
    desk.banner(2, Ink::Key, "GAME NIGHT");
    desk.center(7, Ink::Frame, "Three DOS classics on one floppy");
    for (x, digit) in SKYLINE.iter().enumerate() {
        let height = usize::from(digit - b'0') + 2;
        for floor in 0..height / 2 {
            let lit = floor > 0 && (x * 7 + floor * 3) % 5 == 0;
            desk.on(Surface::Panel).repeat(x, 24 - floor, 1, Ink::Key, if lit { '■' } else { ' ' });
        }
    }

    let mut body = ui.window(WINDOW, Surface::Panel, "What shall we play?");
    for (index, game) in GAMES.iter().enumerate() {
        let (x, y) = (MENU.width + 2, MENU.y + index);
        if present[index] {
            body.put(x, y, Ink::Plain, game.summary);
        } else {
            body.put(x, y, Ink::Bad, format_args!("{} is missing", game.program.file));
        }
    }
    body.put(MENU.width + 2, MENU.y + GAMES.len(), Ink::Plain, "For every game");
    body.put(MENU.width + 2, MENU.y + GAMES.len() + 1, Ink::Plain, "For the boot disk");
}

/// Says whether to try again.
fn explain(ui: &mut Ui, game: &Game, error: FileError) -> bool {
    let name = &*crate::text::format::<30>(game.title);
    let program = game.program.file;
    match error {
        FileError::NotFound => ui.ask_for_game_disk(
            name,
            &format_args!("{program} is missing, so {name} cannot start. It belongs beside GAMES.COM."),
        ),
        FileError::NoDisk | FileError::NotFormatted | FileError::DiskChanged => {
            ui.ask_for_game_disk(name, &format_args!("{program} did not start: {error}."))
        }
        _ => {
            ui.notice(name, format_args!("{program} did not start: {error}."));
            false
        }
    }
}
