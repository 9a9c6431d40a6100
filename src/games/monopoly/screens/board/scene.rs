//! The middle of the board during a turn: the dice, and a deed or a card.

use core::fmt::Display;

use super::sentences::with_single_periods;
use super::{card_texts, marks};
use crate::games::monopoly::rules::{Card, Deed, Group, HOTEL, HouseRule, Position, Rules, Square, SquareKind};
use crate::ui::{Ink, Pane, Rect, Surface};

/// The rows that a scene takes.
pub(super) const HEIGHT: usize = 6;
const CARD: Rect = Rect::new(18, 0, 32, HEIGHT);
const DIE_WIDTH: usize = 7;
const DIE_SPACING: usize = DIE_WIDTH + 2;
/// A deed's figures are in two columns.
const FIGURES_PER_COLUMN: usize = CARD.height - 1;
const FIGURE_WIDTH: usize = 14;
const FIGURE_SPACING: usize = FIGURE_WIDTH + 2;

/// What is shown beside the dice.
#[derive(Clone, Copy)]
pub(crate) enum Exhibit {
    Nothing,
    Square(Square),
    Card(Card),
}

/// A face of 0 is shown as a question mark. With no dice, the exhibit is centered.
pub(crate) fn draw(body: &mut Pane, position: &Position, dice: Option<[u8; 2]>, exhibit: Exhibit) {
    if let Some([first, second]) = dice {
        draw_die(body, 0, first);
        draw_die(body, DIE_SPACING, second);
    }
    let area = if dice.is_some() { CARD } else { Rect { x: CARD.x / 2, ..CARD } };
    match exhibit {
        Exhibit::Nothing => {}
        Exhibit::Square(square) => draw_square(&mut body.patch(area, Surface::Paper), position, square),
        Exhibit::Card(card) => {
            draw_note(&mut body.patch(area, Surface::Paper), card.deck().square(), card_texts::text(card));
        }
    }
}

fn draw_square(card: &mut Pane, position: &Position, square: Square) {
    let has_pot = position.rules().has(HouseRule::FreeParkingPot);
    let note: &dyn Display = match square.kind() {
        SquareKind::Deed(deed) => {
            draw_deed(card, square, deed);
            return;
        }
        SquareKind::Go => &text!("Collect {} each time that you reach or pass here.", Rules::SALARY),
        SquareKind::Card(_) => &text!("Whoever lands here takes a card."),
        SquareKind::IncomeTax => &text!("Pay {}, or a tenth of all that you own.", Rules::FLAT_INCOME_TAX),
        SquareKind::LuxuryTax => &text!("Pay {}.", Rules::LUXURY_TAX),
        SquareKind::Jail if position.player(position.turn()).is_in_jail() => {
            &text!("Roll doubles to get out, or pay {}.", Rules::JAIL_FINE)
        }
        SquareKind::Jail => &text!("Just visiting.\nNothing happens here."),
        SquareKind::FreeParking if has_pot => &text!("Whoever lands here wins the pot."),
        SquareKind::FreeParking => &text!("Put your feet up. Nothing happens here."),
        SquareKind::GoToJail => &text!("Go straight to jail. You do not collect {}.", Rules::SALARY),
    };
    draw_note(card, square, note);
}

fn draw_deed(card: &mut Pane, square: Square, deed: &Deed) {
    let mut heading = card.patch(Rect::new(0, 0, CARD.width, 1), marks::band(deed.group));
    heading.put(1, 0, Ink::Plain, square);
    heading.right(1, 0, Ink::Plain, deed.price());

    // The amounts are written narrowly, or the highest would touch their labels.
    // The places count down the left column, and then down the right.
    let mut draw_figure = |place: usize, label: &dyn Display, amount: &dyn Display| {
        let x = 1 + place / FIGURES_PER_COLUMN * FIGURE_SPACING;
        let mut line = card.part(Rect::new(x, 1 + place % FIGURES_PER_COLUMN, FIGURE_WIDTH, 1));
        line.put(0, 0, Ink::Plain, label);
        line.right(0, 0, Ink::Frame, amount);
    };
    match deed.group {
        Group::Railroad => {
            for others in 0..4 {
                // Translators: on a deed: the rent if its owner has this many. It has 5 columns with the number.
                draw_figure(others.into(), &text!("Own {}", others + 1), &deed.rent(others).without_commas());
            }
        }
        Group::Utility => {
            for others in 0..2 {
                // Translators: a utility's rent. It shares 14 columns with "Own 2" and a space.
                let rent = text!("dice x{}", deed.rent(others).0);
                draw_figure(others.into(), &text!("Own {}", others + 1), &rent);
            }
        }
        _ => {
            // Translators: on a deed, in at most 9 columns.
            draw_figure(0, &text!(context: "deed", "Rent"), &deed.rent(0).without_commas());
            // Translators: on a deed, in at most 9 columns.
            draw_figure(1, &text!("Full set"), &(deed.rent(0) * 2).without_commas());
            for houses in 1..HOTEL {
                // Translators: on a deed, in 8 columns with the number.
                let label = plural!(houses, "1 house", "{houses} houses");
                draw_figure(usize::from(houses) + 1, &label, &deed.rent(houses).without_commas());
            }
            // Translators: on a deed, in at most 8 columns.
            draw_figure(6, &text!("Hotel"), &deed.rent(HOTEL).without_commas());
            // Translators: on a deed, in at most 9 columns.
            draw_figure(8, &text!("Per house"), &deed.group.house_cost().without_commas());
        }
    }
    // Translators: on a deed, in at most 9 columns.
    draw_figure(9, &text!(context: "deed", "Mortgage"), &deed.mortgage_value().without_commas());
}

fn draw_note(card: &mut Pane, title: impl Display, text: impl Display) {
    card.patch(Rect::new(0, 0, CARD.width, 1), Surface::ShadedPaper).center(0, Ink::Strong, title);
    let mut inside = card.part(Rect::new(1, 1, CARD.width - 2, CARD.height - 1));
    let text = with_single_periods(&text);
    let spare_rows = inside.area().height.saturating_sub(inside.rows_for(&text));
    inside.paragraph(spare_rows / 2, Ink::Plain, text);
}

fn draw_die(body: &mut Pane, x: usize, face: u8) {
    let pips = match face {
        0 => text!("\n  ?"),
        1 => text!("\n  ■"),
        2 => text!("■\n\n    ■"),
        3 => text!("■\n  ■\n    ■"),
        4 => text!("■   ■\n\n■   ■"),
        5 => text!("■   ■\n  ■\n■   ■"),
        _ => text!("■   ■\n■   ■\n■   ■"),
    };
    body.repeat(x, 0, DIE_WIDTH, Ink::Strong, '▄');
    body.patch(Rect::new(x, 1, DIE_WIDTH, 3), Surface::Paper).picture(1, 0, Ink::Plain, pips);
    body.repeat(x, 4, DIE_WIDTH, Ink::Strong, '▀');
}
