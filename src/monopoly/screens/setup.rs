//! Starting a game: how many play, their names, and the Free Parking pot.

use super::{board, title};
use crate::monopoly::game::{Game, GameId, LONGEST_NAME, Names, check_name};
use crate::monopoly::rules::{PlayerId, Position, Rules};
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui};

const WINDOW: Rect = Rect::new(13, 10, 54, 13);

#[derive(Clone, Copy)]
enum Step {
    Count,
    Name(usize),
    Pot,
}

/// Leaves a new game in `game`, unless the players back out.
pub(super) fn new_game(ui: &mut Ui, serial: u32, game: &mut Option<Game>) {
    let (mut step, mut count, mut names) = (Step::Count, 0, Names::new());
    loop {
        draw(ui, count, &names);
        step = match step {
            Step::Count => {
                let Some(chosen) = ask_count(ui) else { return };
                count = chosen;
                Step::Name(0)
            }
            Step::Name(seat) => match ask_name(ui, seat, &mut names) {
                true if seat + 1 == count => Step::Pot,
                true => Step::Name(seat + 1),
                false => seat.checked_sub(1).map_or(Step::Count, Step::Name),
            },
            Step::Pot => {
                let choices =
                    [(Button::new("(Y)es"), Some(true)), (Button::new("(N)o"), Some(false)), (Button::BACK, None)];
                let question = "Put taxes and fines into a pot, for whoever lands on Free Parking (Y/N)?";
                let Some(free_parking_pot) = ui.ask(question, &choices) else {
                    step = Step::Name(count - 1);
                    continue;
                };
                names.truncate(count);
                let position = Position::new(Rules { free_parking_pot, ..Rules::TURBO }, count);
                *game = Some(Game::new(position, names, GameId { seed: ui.seed(), serial }));
                return;
            }
        };
    }
}

fn draw(ui: &mut Ui, count: usize, names: &Names) {
    title::draw_backdrop(ui);
    let mut body = ui.window(WINDOW, Surface::Panel, "A new game");
    body.put(0, 0, Ink::Plain, "You play in the order that you give your names.");
    for (player, name) in PlayerId::first_seats(count).zip(names) {
        board::draw_player(&mut body, 2, 2 + player.index(), names, player, name);
    }
}

fn ask_count(ui: &mut Ui) -> Option<usize> {
    let choices = [
        (Button::new("(2) Two"), Some(2)),
        (Button::new("(3) Three"), Some(3)),
        (Button::new("(4) Four"), Some(4)),
        (Button::BACK, None),
    ];
    ui.ask("How many are playing?", &choices)
}

/// Says whether a name was given. Going back and on again keeps those typed before.
fn ask_name(ui: &mut Ui, seat: usize, names: &mut Names) -> bool {
    let mut field = Field::new("", LONGEST_NAME);
    field.offer(names.get(seat).map_or("", |name| name));
    let question = format_args!("What is player {}'s first name?", seat + 1);
    let Some(name) = ui.read(question, &mut field, |text| check_name(text, &names[..seat])) else { return false };
    match names.get_mut(seat) {
        Some(old) => *old = name,
        None => names.extend([name]),
    }
    true
}
