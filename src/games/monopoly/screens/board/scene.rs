//! The middle of the board during a turn: the dice, a deed or a card, and the log.

use core::fmt::{self, Display};

use super::{card_texts, log};
use crate::games::monopoly::rules::{Card, Deed, Group, HOTEL, HouseRule, Position, Rules, Square, SquareKind};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Ink, Pane, Rect, Surface};

const CARD: Rect = Rect::new(18, 0, 32, 6);

/// What lies beside the dice.
#[derive(Clone, Copy)]
pub(crate) enum Exhibit {
    Nothing,
    Square(Square),
    Card(Card),
}

pub(crate) struct Scene<'a> {
    pub(crate) position: &'a Position,
    /// A face of 0 has yet to be rolled. With no dice, the exhibit is centered.
    pub(crate) dice: Option<[u8; 2]>,
    pub(crate) exhibit: Exhibit,
}

impl Scene<'_> {
    pub(crate) fn draw(&self, body: &mut Pane) {
        for (x, face) in [0, 9].into_iter().zip(self.dice.into_iter().flatten()) {
            draw_die(body, x, face);
        }
        let area = if self.dice.is_some() { CARD } else { Rect { x: CARD.x / 2, ..CARD } };
        match self.exhibit {
            Exhibit::Nothing => {}
            Exhibit::Square(square) => self.draw_square(&mut body.patch(area, Surface::Paper), square),
            Exhibit::Card(card) => {
                draw_note(&mut body.patch(area, Surface::Paper), card.deck().name(), card_texts::text(card))
            }
        }
    }

    fn draw_square(&self, card: &mut Pane, square: Square) {
        let has_pot = self.position.rules().has(HouseRule::FreeParkingPot);
        let note: &dyn Display = match square.kind() {
            SquareKind::Deed(deed) => return self.draw_deed(card, square, deed),
            SquareKind::Go => &text!("Collect {} each time that you reach or pass here.", Rules::SALARY),
            SquareKind::Card(_) => &text!("Whoever lands here takes a card."),
            SquareKind::IncomeTax => &text!("Pay {}, or a tenth of all that you own.", Rules::FLAT_INCOME_TAX),
            SquareKind::LuxuryTax => &text!("Pay {}.", Rules::LUXURY_TAX),
            SquareKind::Jail if self.position.player(self.position.turn()).is_in_jail() => {
                &text!("Roll doubles to get out, or pay {}.", Rules::JAIL_FINE)
            }
            SquareKind::Jail => &text!("Just visiting."),
            SquareKind::FreeParking if has_pot => &text!("Whoever lands here wins the pot."),
            SquareKind::FreeParking => &text!("Put your feet up. Nothing happens here."),
            SquareKind::GoToJail => &text!("Straight there, with no salary."),
        };
        draw_note(card, square.name(), note);
    }

    fn draw_deed(&self, card: &mut Pane, square: Square, deed: &Deed) {
        let mut heading = card.patch(Rect::new(0, 0, CARD.width, 1), board::band(deed.group));
        heading.put(1, 0, Ink::Plain, square);
        heading.right(1, 0, Ink::Plain, deed.price());
        let mut line = |place: usize, label: &dyn Display, sum: &dyn Display| {
            let mut cell = card.part(Rect::new(1 + place / 5 * 16, 1 + place % 5, 14, 1));
            cell.put(0, 0, Ink::Plain, label);
            cell.right(0, 0, Ink::Frame, sum);
        };
        match deed.group {
            Group::Railroad => {
                (0..4).for_each(|others| line(others.into(), &text!("With {}", others + 1), &deed.rent(others)))
            }
            Group::Utility => {
                line(0, &text!("Alone"), &text!("{}x dice", deed.rent(0).0));
                line(1, &text!("Both"), &text!("{}x dice", deed.rent(1).0));
            }
            _ => {
                line(0, &text!("Rent"), &deed.rent(0));
                line(1, &text!("Full set"), &(deed.rent(0) * 2));
                // With a comma, the highest rents would touch their labels.
                let rent = |count| fmt::from_fn(move |f| write_text!(f, "${}", deed.rent(count).0));
                (1..HOTEL).for_each(|houses| line(usize::from(houses) + 1, &log::buildings(houses), &rent(houses)));
                line(6, &text!("Hotel"), &rent(HOTEL));
                line(8, &text!("Per house"), &deed.group.house_cost());
            }
        }
        line(9, &text!("Mortgage"), &deed.mortgage_value());
    }
}

/// Fills the rows between the scene and a prompt of this many rows with the log's first `count` events.
pub(crate) fn draw_log(body: &mut Pane, game: &Game, count: usize, prompt_rows: usize) {
    let Rect { width, height, .. } = body.area();
    log::draw(&mut body.part(Rect::new(0, CARD.height, width, height - CARD.height - prompt_rows - 1)), game, count);
}

fn draw_note(card: &mut Pane, title: impl Display, text: impl Display) {
    card.patch(Rect::new(0, 0, CARD.width, 1), Surface::ShadedPaper).center(0, Ink::Strong, title);
    let mut inside = card.part(Rect::new(1, 1, CARD.width - 2, CARD.height - 1));
    inside.paragraph((CARD.height - 1 - inside.rows_for(&text)) / 2, Ink::Plain, text);
}

fn draw_die(body: &mut Pane, x: usize, face: u8) {
    const PIPS: [[&str; 3]; 7] = [
        ["", "  ?", ""],
        ["", "  ■", ""],
        ["■", "", "    ■"],
        ["■", "  ■", "    ■"],
        ["■   ■", "", "■   ■"],
        ["■   ■", "  ■", "■   ■"],
        ["■   ■", "■   ■", "■   ■"],
    ];
    body.repeat(x, 0, 7, Ink::Strong, '▄');
    body.repeat(x, 4, 7, Ink::Strong, '▀');
    let mut die = body.patch(Rect::new(x, 1, 7, 3), Surface::Paper);
    for (y, pips) in PIPS[usize::from(face)].into_iter().enumerate() {
        die.put(1, y, Ink::Plain, pips);
    }
}
