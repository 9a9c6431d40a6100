//! Starting a game: how many play, their names, and the Free Parking pot.

pub(crate) mod options;
pub(crate) mod slots;
pub(crate) mod title;
use super::board;
use super::input::ask_level;
use crate::games::monopoly::rules::{HouseRule, MAX_PLAYERS, PlayerId, Position, Rules};
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::{Computers, Game, GameId, MAX_NAME_LENGTH, Name, Names, check_name};
use crate::games::shared;
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui, prompt};

const WINDOW: Rect = Rect::new(13, 10, 54, 13);
/// Twice as many as there are seats, in case people have some of these names.
const ROBOTS: [&str; 2 * MAX_PLAYERS] = [
    "Ada", "Blip", "Chip", "Dot", "Echo", "Flop", "Gizmo", "Hex", "Ion", "Jolt", "Kilo", "Lux", "Mega", "Nano", "Ohm",
    "Pixel",
];

#[derive(Clone, Copy)]
enum Step {
    Count,
    Name(usize),
    Pot,
}

#[derive(Clone, Copy)]
enum AtName {
    Accept,
    Computer,
    Back,
}

/// Leaves a new game in `game`, unless the players back out.
#[inline(never)] // Or a second game would stay on the title page's stack.
pub(crate) fn new_game(
    ui: &mut Ui,
    seed: Option<u64>,
    serial: u32,
    preferences: &Preferences,
    game: &mut Game,
) -> bool {
    let (mut step, mut count, mut names, mut computers) = (Step::Count, 0, Names::new(), preferences.computers);
    // The Options page has settled who sits in some seats, so those are not asked about.
    let is_asked = |&seat: &usize| preferences.computers[seat].is_none();
    let before = |seat: usize| (0..seat).rfind(is_asked).map_or(Step::Count, Step::Name);
    loop {
        draw(ui, &names[..count.min(names.len())], &computers);
        step = match step {
            Step::Count => {
                let Some(chosen) = ask_count(ui) else { return false };
                count = chosen;
                Step::Name(0)
            }
            Step::Name(seat) if seat == count => Step::Pot,
            Step::Name(seat) => {
                let name = if is_asked(&seat) {
                    ask_name(ui, seat, &names, &mut computers)
                } else {
                    Some(robot_name(seat, &names))
                };
                match (name, names.get_mut(seat)) {
                    (None, _) => {
                        step = before(seat);
                        continue;
                    }
                    (Some(name), Some(old)) => *old = name,
                    (Some(name), None) => names.extend([name]),
                }
                Step::Name(seat + 1)
            }
            Step::Pot => match ask_pot(ui, &preferences.rules) {
                None => before(count),
                Some(has_pot) => {
                    names.truncate(count);
                    computers[count..].fill(None);
                    *game = Game::new(
                        Position::new(preferences.rules.with(HouseRule::FreeParkingPot, has_pot), count),
                        names,
                        GameId { seed: shared::new_seed(ui, seed), serial },
                    );
                    game.computers = computers;
                    game.begin();
                    return true;
                }
            },
        };
    }
}

fn draw(ui: &mut Ui, seated: &[Name], computers: &Computers) {
    title::draw_backdrop(ui);
    let (mut body, names) = (ui.window(WINDOW, Surface::Panel, text!("A new game")), seated.iter().cloned().collect());
    body.put(0, 0, Ink::Plain, text!("You sit in the order that you give your names."));
    for (player, name) in PlayerId::first_seats(seated.len()).zip(seated) {
        let y = 2 + player.index() % 4;
        let x = board::draw_player(&mut body, player.index() / 4 * 25, y, &names, player, name);
        computers[player.index()].inspect(|level| _ = body.put(x + 1, y, Ink::Plain, level.name()));
    }
}

fn ask_count(ui: &mut Ui) -> Option<usize> {
    let mut choices = [(Button::BACK, None); MAX_PLAYERS];
    for (count, label) in
        (2..).zip([text!("(2)"), text!("(3)"), text!("(4)"), text!("(5)"), text!("(6)"), text!("(7)"), text!("(8)")])
    {
        choices[count - 1] = (Button::new(label), Some(count));
    }
    prompt::ask(ui, text!("How many are playing, computers included?"), &choices)
}

fn robot_name(seat: usize, names: &Names) -> Name {
    ROBOTS[seat..].iter().find_map(|name| check_name(name, &names[..seat]).ok()).unwrap_or_default()
}

/// Going back and on again keeps the names that were typed before.
fn ask_name(ui: &mut Ui, seat: usize, names: &Names, computers: &mut Computers) -> Option<Name> {
    let mut field = Field::new("", MAX_NAME_LENGTH);
    field.prefill(names.get(seat).filter(|_| computers[seat].is_none()).map_or("", |name| name));
    let choices = [
        (Field::ACCEPT, AtName::Accept),
        (Button::legend(Key::Tab, text!("Computer")), AtName::Computer),
        (Button::BACK, AtName::Back),
    ];
    loop {
        computers[seat] = None;
        match field.edit(ui, text!("What is player {}'s first name?", seat + 1), &choices) {
            AtName::Accept => match check_name(field.text().trim(), &names[..seat]) {
                Ok(name) => return Some(name),
                Err(reason) => ui.warn(reason),
            },
            AtName::Computer => {
                if let Some(level) = ask_level(ui) {
                    computers[seat] = Some(level);
                    return Some(robot_name(seat, names));
                }
            }
            AtName::Back => return None,
        }
        field.select_all();
    }
}

/// Once the Options page has been used, Enter takes what that says.
fn ask_pot(ui: &mut Ui, rules: &Rules) -> Option<bool> {
    let answer = |label, has_pot| {
        (
            Button::new(label)
                .preselected_if(*rules != Rules::TURBO && rules.has(HouseRule::FreeParkingPot) == has_pot),
            Some(has_pot),
        )
    };
    prompt::ask(
        ui,
        text!("Put taxes and fines into a pot, for whoever lands on Free Parking (Y/N)?"),
        &[answer(text!("(Y)es"), true), answer(text!("(N)o"), false), (Button::BACK, None)],
    )
}
