//! The questions for a new game: how many play, their names, and the Free Parking pot.

use super::backdrop;
use crate::dos::far::Text;
use crate::games::monopoly::rules::{HouseRule, MAX_PLAYERS, PlayerId, Position, Rules};
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::input::ask_level;
use crate::games::monopoly::session::game::{Computers, Game, GameId, MAX_NAME_LENGTH, Name, Names, check_name};
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui, prompt};

const WINDOW: Rect = Rect::new(13, 10, 54, 13);
const NAMES_PER_COLUMN: usize = 4;
const COLUMN_WIDTH: usize = 25;
/// There are twice as many as there are seats, in case people have some of these names.
#[rustfmt::skip]
static COMPUTER_NAMES: [Text; 2 * MAX_PLAYERS] = [
    text!("Ada"), text!("Blip"), text!("Chip"), text!("Dot"), text!("Echo"), text!("Flop"), text!("Gizmo"), text!("Hex"),
    text!("Ion"), text!("Jolt"), text!("Kilo"), text!("Lux"), text!("Mega"), text!("Nano"), text!("Ohm"), text!("Pixel"),
];

/// The answers to the questions.
pub(super) struct NewGame {
    rules: Rules,
    player_count: usize,
    /// Until the last question, this can hold names beyond the count, which were typed before going back.
    names: Names,
    computers: Computers,
}

#[derive(Clone, Copy)]
enum Step {
    Count,
    Name { seat: usize },
    Pot,
}

#[derive(Clone, Copy)]
enum NameChoice {
    Accept,
    Computer,
    Back,
}

impl NewGame {
    /// Asks the questions, where Esc goes back one. Returns `None` if the players go back from the first.
    pub(super) fn ask(ui: &mut Ui, preferences: &Preferences) -> Option<Self> {
        let mut answers =
            Self { rules: preferences.rules, player_count: 0, names: Names::new(), computers: preferences.computers };
        // No name is asked for a seat that the Options page gives to the computer.
        let is_asked = |seat: usize| preferences.computers[seat].is_none();
        let step_before =
            |seat: usize| (0..seat).rfind(|&seat| is_asked(seat)).map_or(Step::Count, |seat| Step::Name { seat });

        let mut step = Step::Count;
        loop {
            answers.draw(ui);
            step = match step {
                Step::Count => {
                    answers.player_count = ask_player_count(ui)?;
                    Step::Name { seat: 0 }
                }
                Step::Name { seat } => {
                    let name =
                        if is_asked(seat) { answers.ask_name(ui, seat) } else { Some(answers.computer_name(seat)) };
                    match name {
                        Some(name) => {
                            answers.set_name(seat, name);
                            if seat + 1 < answers.player_count { Step::Name { seat: seat + 1 } } else { Step::Pot }
                        }
                        None => step_before(seat),
                    }
                }
                Step::Pot => match ask_about_pot(ui, &preferences.rules) {
                    Some(rules) => {
                        answers.rules = rules;
                        answers.names.truncate(answers.player_count);
                        answers.computers[answers.player_count..].fill(None);
                        return Some(answers);
                    }
                    None => step_before(answers.player_count),
                },
            };
        }
    }

    /// Replaces `game` with the new one.
    #[inline(never)] // Holds a second game.
    pub(super) fn start(self, id: GameId, game: &mut Game) {
        *game = Game::new(Position::new(self.rules, self.player_count), self.names, id);
        game.computers = self.computers;
        game.begin();
    }

    fn draw(&self, ui: &mut Ui) {
        backdrop::draw(ui);
        let mut body = ui.window(WINDOW, Surface::Panel, text!("A new game"));
        body.put(0, 0, Ink::Plain, text!("You sit in the order that you give your names."));
        for (player, name) in PlayerId::first_seats(self.player_count).zip(&self.names) {
            let x = player.index() / NAMES_PER_COLUMN * COLUMN_WIDTH;
            let y = 2 + player.index() % NAMES_PER_COLUMN;
            let end = board::draw_player(&mut body, x, y, &self.names, player, name);
            if let Some(level) = self.computers[player.index()] {
                body.put(end + 1, y, Ink::Plain, level.name());
            }
        }
    }

    fn set_name(&mut self, seat: usize, name: Name) {
        match self.names.get_mut(seat) {
            Some(old) => *old = name,
            None => assert!(self.names.push(name).is_ok(), "there is room for every seat"),
        }
    }

    fn computer_name(&self, seat: usize) -> Name {
        let taken = &self.names[..seat];
        let mut names = COMPUTER_NAMES[seat..].iter().map(text::format::<MAX_NAME_LENGTH>);
        names.find_map(|name| check_name(&name, taken).ok()).expect("there are more names than seats")
    }

    /// Asks for a person's name, or gives the seat to the computer. Returns `None` on Esc.
    fn ask_name(&mut self, ui: &mut Ui, seat: usize) -> Option<Name> {
        let mut field = Field::new("", MAX_NAME_LENGTH);
        let was_person = self.computers[seat].take().is_none();
        if was_person && let Some(name) = self.names.get(seat) {
            field.prefill(name);
        }
        let choices = [
            (Field::ACCEPT, NameChoice::Accept),
            (Button::legend(Key::Tab, text!("Computer")), NameChoice::Computer),
            (Button::BACK, NameChoice::Back),
        ];
        loop {
            match field.edit(ui, text!("What is player {}'s first name?", seat + 1), &choices) {
                NameChoice::Accept => match check_name(field.text().trim(), &self.names[..seat]) {
                    Ok(name) => return Some(name),
                    Err(error) => ui.warn(error),
                },
                NameChoice::Computer => {
                    if let Some(level) = ask_level(ui) {
                        self.computers[seat] = Some(level);
                        return Some(self.computer_name(seat));
                    }
                }
                NameChoice::Back => return None,
            }
            field.select_all();
        }
    }
}

fn ask_player_count(ui: &mut Ui) -> Option<usize> {
    let choices: [_; MAX_PLAYERS] = [
        (Button::BACK, None),
        (Button::new(text!("(2)")), Some(2)),
        (Button::new(text!("(3)")), Some(3)),
        (Button::new(text!("(4)")), Some(4)),
        (Button::new(text!("(5)")), Some(5)),
        (Button::new(text!("(6)")), Some(6)),
        (Button::new(text!("(7)")), Some(7)),
        (Button::new(text!("(8)")), Some(8)),
    ];
    prompt::ask(ui, text!("How many are playing, computers included?"), &choices)
}

/// Returns the rules with or without the Free Parking pot, or `None` on Esc.
fn ask_about_pot(ui: &mut Ui, rules: &Rules) -> Option<Rules> {
    // Once the players have changed any rule on the Options page, Enter takes what that page says.
    let has_default = *rules != Rules::TURBO;
    let choice = |label: Text, has_pot: bool| {
        let chosen = rules.with(HouseRule::FreeParkingPot, has_pot);
        (Button::new(label).preselected_if(has_default && chosen == *rules), Some(chosen))
    };
    prompt::ask(
        ui,
        text!("Put taxes and fines into a pot, for whoever lands on Free Parking (Y/N)?"),
        &[choice(text!("(Y)es"), true), choice(text!("(N)o"), false), (Button::BACK, None)],
    )
}
