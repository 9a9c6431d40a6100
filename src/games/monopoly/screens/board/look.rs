//! Moves a cursor around the board, and shows the facts about each square.

use core::fmt::{self, Display};

use super::scene::{self, Exhibit};
use super::screen::Screen;
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Group, Position, Square};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Ink, Pane, UiResult, prompt};

const FIRST_FACT_ROW: usize = 8;
/// For each side of the board from GO, the arrows that point forward and backward along it.
const FORWARD: [Key; 4] = [Key::Left, Key::Up, Key::Right, Key::Down];
const BACKWARD: [Key; 4] = [Key::Right, Key::Down, Key::Left, Key::Up];

#[derive(Clone, Copy)]
enum Choice {
    Arrow(Key),
    Click,
    Back,
}

const CHOICES: [(Button, Choice); 7] = [
    (Button::legend(Key::Right, text!("Move")), Choice::Arrow(Key::Right)),
    (Button::unlisted(Key::Left), Choice::Arrow(Key::Left)),
    (Button::legend(Key::Up, text!("Move")), Choice::Arrow(Key::Up)),
    (Button::unlisted(Key::Down), Choice::Arrow(Key::Down)),
    (Button::CLICK, Choice::Click),
    (Button::unlisted(Key::Enter), Choice::Back),
    (Button::BACK, Choice::Back),
];

/// Keeps `cursor` at the square that is shown.
pub(crate) fn show(screen: &mut Screen, game: &Game, cursor: &mut Square) -> UiResult {
    let position = game.position();
    screen.ui.set_help(Topic::LookingAround);
    loop {
        let square = *cursor;
        let mut body = screen.page(game, text!("Look around"));
        scene::draw(&mut body, position, None, Exhibit::Square(square));
        draw_facts(&mut body, game, square);
        screen.point_at(square);
        *cursor = match prompt::ask_live(screen.ui, None, text!("Use the arrows, or click a square."), &CHOICES)? {
            Choice::Arrow(arrow) => neighbor(square, arrow),
            Choice::Click => screen.ui.keys.last_click().and_then(board::square_at).unwrap_or(square),
            Choice::Back => return Ok(()),
        };
    }
}

fn draw_facts(body: &mut Pane, game: &Game, square: Square) {
    let mut y = FIRST_FACT_ROW;
    let mut draw_fact = |label: Text, fact: &dyn Display| {
        body.put(4, y, Ink::Plain, label);
        body.put(19, y, Ink::Strong, fact);
        y += 1;
    };
    let landings = square.landings();
    // Translators: the point between the numbers is a decimal point.
    let share = text!("{}.{:02}% of all rolls", landings / 100, landings % 100);
    // Translators: at most 14 columns.
    draw_fact(text!("Landings"), &share);
    if square.deed().is_some() {
        let owner = fmt::from_fn(|f| match game.position().owner(square) {
            Some(owner) => f.write_str(game.name(owner)),
            None => write_text!(f, context: "owner", "the bank"),
        });
        // Translators: at most 14 columns.
        draw_fact(text!("Owner"), &owner);
        // Translators: at most 14 columns.
        draw_fact(text!("Rent now"), &rent(game.position(), square));
        // Translators: at most 14 columns.
        draw_fact(text!("Earned so far"), &game.statistics().rent_earned(square));
    }
}

fn rent(position: &Position, square: Square) -> impl Display {
    fmt::from_fn(move |f| {
        let Some(owner) = position.owner(square) else { return write_text!(f, context: "rent", "none") };
        if position.mortgaged().contains(square) {
            // Translators: at most 31 columns.
            write_text!(f, "none: it is mortgaged")
        } else if position.is_barred_from_rent(owner) {
            // Translators: at most 31 columns.
            write_text!(f, "none: its owner is in jail")
        } else if square.group() == Some(Group::Utility) {
            write_text!(f, "{} times the dice", position.rent(square).0)
        } else {
            write_text!(f, "{}", position.rent(square))
        }
    })
}

/// An arrow that points along the board moves that way. Otherwise Right and Up move forward.
fn neighbor(square: Square, arrow: Key) -> Square {
    // At a corner, these are different sides.
    let side_ahead = square.index() / Square::PER_SIDE;
    let side_behind = square.back(1).index() / Square::PER_SIDE;
    let is_forward =
        arrow == FORWARD[side_ahead] || (arrow != BACKWARD[side_behind] && matches!(arrow, Key::Right | Key::Up));
    if is_forward { square.ahead(1) } else { square.back(1) }
}
