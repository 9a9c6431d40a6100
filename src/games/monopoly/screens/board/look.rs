//! Walking a cursor over the board.

use core::fmt;

use super::scene::{Exhibit, Scene};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Group, Square};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::game_screen::{GameScreen, page};
use crate::machine::Key;
use crate::ui::{Button, Ink, prompt};

impl GameScreen<'_, '_> {
    pub(crate) fn look_around(&mut self) {
        let (game, position) = (&*self.game, self.game.position());
        let mut square = position.player(position.turn()).square;
        self.ui.set_help(Topic::LookingAround);
        loop {
            let mut body = page(self.ui, self.board_cache, game, text!("Look around"));
            Scene { position, dice: None, exhibit: Exhibit::Square(square) }.draw(&mut body);
            let owner = position.owner(square);
            let rent = fmt::from_fn(|f| match owner {
                _ if position.mortgaged().contains(square) => write_text!(f, "none: it is mortgaged"),
                Some(owner) if position.is_barred_from_rent(owner) => write_text!(f, "none: its owner is in jail"),
                Some(_) if square.group() == Some(Group::Utility) => {
                    write_text!(f, "{} times the dice", position.rent(square).0)
                }
                Some(_) => write_text!(f, "{}", position.rent(square)),
                None => write_text!(f, "none"),
            });
            let (owner, landings) = (owner.map_or("the bank", |owner| game.name(owner)), square.landings());
            let chance = text!("{}.{:02}% of all rolls", landings / 100, landings % 100);
            let facts: [(Text, &dyn fmt::Display); 4] = [
                (text!("Landed on by"), &chance),
                (text!("Owner"), &owner),
                (text!("Rent now"), &rent),
                (text!("Earned so far"), &game.statistics().rent_earned(square)),
            ];
            for (y, (label, fact)) in (8..).zip(facts).take(if square.deed().is_some() { 4 } else { 1 }) {
                body.put(4, y, Ink::Plain, label);
                body.put(19, y, Ink::Strong, fact);
            }
            board::point_at(self.ui, self.board_cache, square);
            let choices = [
                (Button::legend(Key::Right, text!("Move")), Some(Key::Right)),
                (Button::unlisted(Key::Left), Some(Key::Left)),
                (Button::legend(Key::Up, text!("Move")), Some(Key::Up)),
                (Button::unlisted(Key::Down), Some(Key::Down)),
                (Button::CLICK, Some(Key::Other)),
                (Button::unlisted(Key::Enter), None),
                (Button::BACK, None),
            ];
            let Some(key) = prompt::ask(self.ui, text!("Use the arrows, or click a square."), &choices) else { return };
            square =
                self.ui.keys.last_click().map_or(step(square, key), |place| board::square_at(place).unwrap_or(square));
        }
    }
}

/// An arrow goes its own way where the board does. Elsewhere → and ↑ go clockwise.
fn step(square: Square, key: Key) -> Square {
    const CLOCKWISE: [Key; 4] = [Key::Left, Key::Up, Key::Right, Key::Down];
    let (ahead, behind) = (square.index() / 10, square.back(1).index() / 10);
    let is_clockwise =
        key == CLOCKWISE[ahead] || key != CLOCKWISE[(behind + 2) % 4] && matches!(key, Key::Right | Key::Up);
    if is_clockwise { square.ahead(1) } else { square.back(1) }
}
