//! Pages that list deeds, to read or to pick from by number.

use core::fmt::Display;

use super::deeds::{self, in_order};
use super::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::rules::{Group, Money, Position, Square, Squares};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ink, Pane, Rect, Surface, UiResult, prompt};

/// A longer list is shown in two columns, with short names and no sums.
const ROWS: usize = 14;

/// The sum of money to show beside each deed.
#[derive(Clone, Copy)]
pub(crate) enum Sum {
    Rent,
    Price,
    HouseCost,
    HouseRefund,
    MortgageValue,
    CostToUnmortgage,
}

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Back,
    Typed,
    Clicked,
    Previous,
    Next,
}

pub(crate) fn show(screen: &mut Screen, game: &Game, title: impl Display, deeds: Squares, sum: Sum) -> UiResult {
    draw(&mut screen.page(game, title), game.position(), deeds, deeds, sum, None);
    prompt::any_key(screen.ui, text!("Press any key to go back.")).map(drop)
}

/// Lets the player pick a deed by number, with the arrows or with a click. `deeds` must not be empty.
/// Only the `offered` deeds show a number, and the arrows skip the others.
/// One of the others can still be typed or clicked, so that the caller can say why it is not offered.
pub(crate) fn pick(
    screen: &mut Screen,
    game: &Game,
    title: &dyn Display,
    deeds: Squares,
    offered: Squares,
    sum: Sum,
) -> UiResult<Option<Square>> {
    let count = deeds.len();
    let mut field = Field::new(4).with_label(text!("Type its number:"));
    let choices = [
        (Button::legend(Key::Up, text!("Move")), Choice::Previous),
        (Button::unlisted(Key::Down), Choice::Next),
        (Field::ACCEPT, Choice::Accept),
        (Button::BACK, Choice::Back),
        (Field::CHANGED, Choice::Typed),
        (Button::grid(Rect::new(0, 0, PAGE_WIDTH, ROWS), column_width(deeds)), Choice::Clicked),
    ];
    let offered_numbers =
        || (1..).zip(in_order(deeds)).filter(|&(_, square)| offered.contains(square)).map(|(number, _)| number);
    screen.page(game, title);
    let ui = &mut *screen.ui;
    loop {
        let number = field.text().trim().parse().ok().filter(|number| (1..=count).contains(number));
        let selected = number.map(|number| number - 1);
        draw(&mut ui.body(), game.position(), deeds, offered, sum, selected);
        match (field.edit(ui, "", &choices)?, selected) {
            (Choice::Accept, Some(index)) => return Ok(in_order(deeds).nth(index)),
            (Choice::Accept, None) => {
                ui.warn(text!("Type a number from 1 to {count}, or use the arrows."));
                field.select_all();
            }
            (Choice::Previous, _) => {
                let earlier = offered_numbers().filter(|&other| Some(other) < number).last();
                select(&mut field, earlier.or(offered_numbers().last()));
            }
            (Choice::Next, _) => {
                let later = offered_numbers().find(|&other| Some(other) > number);
                select(&mut field, later.or(offered_numbers().next()));
            }
            (Choice::Clicked, _) => {
                if let Some(square) = ui.click_in_body().and_then(|place| deed_at(deeds, place)) {
                    return Ok(Some(square));
                }
            }
            (Choice::Typed, _) => {}
            (Choice::Back, _) => return Ok(None),
        }
    }
}

fn select(field: &mut Field, number: Option<usize>) {
    if let Some(number) = number {
        field.prefill(&text::format::<2>(number));
    }
}

fn deed_at(deeds: Squares, (x, y): (usize, usize)) -> Option<Square> {
    if y >= ROWS {
        return None;
    }
    in_order(deeds).nth(x / column_width(deeds) * ROWS + y)
}

fn column_width(deeds: Squares) -> usize {
    if deeds.len() <= ROWS { PAGE_WIDTH } else { PAGE_WIDTH / 2 }
}

fn draw(body: &mut Pane, position: &Position, deeds: Squares, offered: Squares, sum: Sum, selected: Option<usize>) {
    let is_one_column = deeds.len() <= ROWS;
    let width = column_width(deeds);
    for (index, square) in in_order(deeds).enumerate() {
        let area = Rect::new(index / ROWS * width, index % ROWS, width, 1);
        let mut line = body.patch(area, if selected == Some(index) { Surface::Selected } else { Surface::Panel });
        let is_offered = offered.contains(square);
        if is_offered {
            line.put(0, 0, Ink::Key, text!("{:>2}", index + 1));
        }
        if is_one_column {
            deeds::draw_group_code(&mut line, 3, square.group().unwrap_or(Group::Utility));
            line.put(6, 0, if is_offered { Ink::Strong } else { Ink::Faint }, square);
            board::draw_marks(&mut line, 28, 0, position.holding(square));
            if is_offered {
                draw_sum(&mut line, position, square, sum);
            } else {
                // Translators: at most 17 columns.
                line.right(0, 0, Ink::Faint, text!("not now"));
            }
        } else {
            deeds::draw_short(&mut line, 3, square, position.holding(square));
        }
    }
}

fn draw_sum(line: &mut Pane, position: &Position, square: Square, sum: Sum) {
    let rent = position.rent(square);
    let text: &dyn Display = match sum {
        // Translators: at most 17 columns.
        Sum::Rent if rent == Money::ZERO => &text!("no rent"),
        // Translators: beside a deed in a list, in 17 columns with the amount.
        Sum::Rent if square.group() == Some(Group::Utility) => &text!("rent dice x{}", rent.0),
        // Translators: beside a deed in a list, in 17 columns with the amount.
        Sum::Rent => &text!("rent {rent}"),
        // Translators: beside a deed in a list, in 17 columns with the amount.
        Sum::Price => &text!("price {}", square.price()),
        // Translators: beside a deed in a list, in 17 columns with the amount.
        Sum::HouseCost => &text!("house {}", square.house_cost()),
        // Translators: beside a deed in a list, in 17 columns with the amount.
        Sum::HouseRefund => &text!("you get {}", square.house_cost().half()),
        Sum::MortgageValue => &text!("you get {}", square.mortgage_value()),
        // Translators: beside a deed in a list, in 17 columns with the amount.
        Sum::CostToUnmortgage => &text!("costs {}", position.cost_to_unmortgage(square)),
    };
    line.right(0, 0, Ink::Plain, text);
}
