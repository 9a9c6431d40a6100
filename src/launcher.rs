//! The disk's menu. It only returns a choice, which its program then runs.

use crate::machine::{FileError, Key, Machine};
use crate::settings::Usage;
use crate::ui::{Button, Ink, Rect, Surface, Ui};

pub const USAGE: Usage = Usage { command: "GAMES", purpose: "Shows the Game Night menu.", more: "" };

struct Game {
    label: &'static str,
    name: &'static str,
    about: &'static str,
    program: &'static str,
}

const GAMES: [Game; 3] = [
    Game {
        label: "(1) Turbo Monopoly",
        name: "Turbo Monopoly",
        about: "Buy, build and bargain",
        program: "MONOPOLY.EXE",
    },
    Game { label: "(2) Hangman Two", name: "Hangman Two", about: "Guess the mystery words", program: "HANGMAN2.EXE" },
    Game { label: "(3) Elite Speak", name: "Elite Speak", about: "7yp3 l1k3 @ h@ck3r", program: "ELITE.EXE" },
];

const WINDOW: Rect = Rect::new(13, 9, 54, 10);
const MENU: Rect = Rect::new(0, 1, 21, 4);

#[derive(Clone, Copy)]
enum Choice {
    Game(usize),
    Sound,
    Quit,
}

#[derive(Default)]
pub struct Launcher {
    /// The game last chosen.
    chosen: Option<usize>,
    /// Why it did not start.
    failure: Option<FileError>,
}

impl Launcher {
    /// Shows the menu, and gives the name of the program to run, or `None` to leave.
    pub fn choose(&mut self, machine: &mut dyn Machine) -> Option<&'static str> {
        let ui = &mut Ui::new(machine, "GAMES.HLP");
        ui.help_topic = "Game Night";
        let problem = ui.load_settings(None);
        let present = GAMES.each_ref().map(|game| ui.files().exists(game.program) != Ok(false));
        let mut selected = self.chosen.unwrap_or(0);
        draw(ui, present);
        if let Some(error) = self.failure.take() {
            explain(ui, &GAMES[selected], error);
        } else if let Some(problem) = problem.filter(|_| self.chosen.is_none()) {
            ui.notice("Settings", problem);
        }
        loop {
            draw(ui, present);
            match ask(ui, selected) {
                Choice::Game(index) => {
                    ui.status(format_args!("Loading {}...", GAMES[index].name));
                    ui.show();
                    self.chosen = Some(index);
                    return Some(GAMES[index].program);
                }
                Choice::Sound => {
                    selected = GAMES.len();
                    ui.switch_sound();
                }
                Choice::Quit => return None,
            }
        }
    }

    /// Takes the result of running the program that was chosen.
    pub fn ended(&mut self, result: Result<(), FileError>) {
        self.failure = result.err();
    }
}

fn ask(ui: &mut Ui, selected: usize) -> Choice {
    let game = |index: usize| (Button::new(GAMES[index].label).preselected_if(index == selected), Choice::Game(index));
    let sound = Button::new(if ui.settings.sound { "(S) Sound is ON" } else { "(S) Sound is OFF" });
    let choices = [
        game(0),
        game(1),
        game(2),
        (sound.preselected_if(selected == GAMES.len()), Choice::Sound),
        (Button::legend(Key::Escape, "Quit"), Choice::Quit),
    ];
    ui.menu(MENU, "Choose by number, or with the arrows and Enter.", &choices)
}

fn draw(ui: &mut Ui, present: [bool; 3]) {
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
    desk.centre(7, Ink::Frame, "Three DOS classics on one floppy");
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
            body.put(x, y, Ink::Plain, game.about);
        } else {
            body.put(x, y, Ink::Bad, format_args!("{} is missing", game.program));
        }
    }
    body.put(MENU.width + 2, MENU.y + GAMES.len(), Ink::Plain, "For every game");
}

fn explain(ui: &mut Ui, game: &Game, error: FileError) {
    let Game { name, program, .. } = game;
    if error == FileError::NotFound {
        ui.notice(name, format_args!("{program} is missing, so {name} cannot start. It belongs beside GAMES.COM."));
    } else {
        ui.notice(name, format_args!("{program} did not start: {error}."));
    }
}
