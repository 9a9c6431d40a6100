//! Shows a deal: every deed with its color, price and mortgage, and what the deal would lead to.

use core::fmt::{self, Display, Formatter};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{Deal, Money, Offer, Position, Side, Square, Squares};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::board::deeds::{self, group_name, in_order};
use crate::games::monopoly::screens::board::screen::{PAGE_WIDTH, Screen, wide_page};
use crate::games::monopoly::screens::board::sentences::write_sentence;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{CENTER, Ink, Pane, Rect};

/// The width of each of the two columns of a page that fills the screen.
pub(super) const COLUMN_WIDTH: usize = Rect::SCREEN.inset(2, 0).width / 2;
/// The rows of a prompt with one line of question and one of answers, with the line above it.
const PROMPT_ROWS: usize = 3;
/// Each side has a column of its own, unless one is longer than this. Two such columns hold every deed.
const MAX_COLUMN_ROWS: usize = 15;
const PRICE_COLUMN: usize = 16;
const MORTGAGE_COLUMN: usize = 22;

/// One row of the list.
#[derive(Clone, Copy)]
enum Row<'a> {
    Heading(&'a Offer),
    Deed(Square),
}

/// Opens a page that shows a deal, and returns the first of `free_rows` that it leaves above the prompt.
/// A deal that does not fit in the middle of the board gets the whole screen, so nothing is ever left out.
pub(crate) fn draw(screen: &mut Screen, game: &Game, title: Text, deal: &Deal, free_rows: usize) -> usize {
    let rows = deal
        .offers()
        .into_iter()
        .flat_map(|offer| core::iter::once(Row::Heading(offer)).chain(in_order(offer.deeds).map(Row::Deed)));
    let row_count = 2 + deal.deeds().len();
    let consequences = consequences(game, deal);

    let mut body = screen.page(game, title);
    let mut list = Rect::new(0, 0, PAGE_WIDTH, row_count);
    let mut first_column_rows = row_count;
    if row_count + 1 + body.rows_for(&consequences) + free_rows + PROMPT_ROWS > CENTER.inset(0, 1).height {
        body = wide_page(screen.ui, &title);
        let [first_side, second_side] = deal.offers().map(|offer| 1 + offer.deeds.len());
        let sides_fit = first_side.max(second_side) <= MAX_COLUMN_ROWS;
        first_column_rows = if sides_fit { first_side } else { row_count.div_ceil(2) };
        // A short screen leaves out the first row.
        list = Rect::new(0, 1, COLUMN_WIDTH, first_column_rows.max(row_count - first_column_rows));
    }

    for (index, row) in rows.enumerate() {
        let area = match index.checked_sub(first_column_rows) {
            None => Rect::new(0, list.y + index, list.width, 1),
            Some(index) => Rect::new(list.width, list.y + index, list.width, 1),
        };
        let line = &mut body.part(area);
        match row {
            Row::Heading(offer) => {
                line.put(0, 0, Ink::Frame, heading(game, offer));
            }
            Row::Deed(square) => draw_deed(&mut line.part(Rect::new(1, 0, list.width - 1, 1)), game.position(), square),
        }
    }
    let first_free = body.area().height - PROMPT_ROWS - free_rows;
    let gap = usize::from(list.bottom() + body.rows_for(&consequences) < first_free);
    let top = list.bottom() + gap;
    let width = body.width();
    body.part(Rect::new(0, top, width, first_free.saturating_sub(top))).paragraph_that_fits(Ink::Key, &consequences);
    first_free
}

/// As in "Ann gives $100 and:", above her deeds.
fn heading(game: &Game, offer: &Offer) -> impl Display {
    let name = game.name(offer.player);
    let without_deeds = Offer { deeds: Squares::NONE, ..*offer };
    let has_deeds = !offer.deeds.is_empty();
    fmt::from_fn(move |f| match (without_deeds.is_empty(), has_deeds) {
        (true, true) => write_text!(f, "{name} gives:"),
        // Translators: {0} is cash or jail cards. A list of deeds follows on the next lines.
        (false, true) => write_text!(f, "{name} gives {} and:", contents(&without_deeds)),
        (true, false) => write_text!(f, "{name} gives nothing."),
        (false, false) => write_text!(f, "{name} gives {}.", contents(&without_deeds)),
    })
}

/// Draws a deed's color, name and price, and then its mortgage or its buildings.
pub(super) fn draw_deed(line: &mut Pane, position: &Position, square: Square) {
    const FULL_WORDING_WIDTH: usize = MORTGAGE_COLUMN + 24;
    deeds::draw_name(line, 0, square);
    line.put(PRICE_COLUMN, 0, Ink::Plain, text!("{:>4}", square.price()));
    if !position.mortgaged().contains(square) {
        board::draw_marks(line, MORTGAGE_COLUMN, 0, position.holding(square));
    } else if line.width() >= FULL_WORDING_WIDTH {
        // Translators: the cost of paying off the mortgage, in 27 columns with the amount.
        line.put(MORTGAGE_COLUMN, 0, Ink::Inverse, text!("mortgaged: {} to lift", cost_to_lift(square.into())));
    } else {
        // Translators: the cost of paying off the mortgage, in 13 columns with the amount.
        line.put(MORTGAGE_COLUMN, 0, Ink::Inverse, text!("{} to lift", cost_to_lift(square.into())));
    }
}

/// Returns the loans on mortgaged deeds, with their interest.
fn cost_to_lift(deeds: Squares) -> Money {
    deeds.iter().map(Square::mortgage_value).map(|loan| loan + loan.tenth()).sum()
}

/// Says which groups a deal completes or breaks up, what its mortgages cost, and any sale that it forces.
pub(super) fn consequences<'a>(game: &'a Game, deal: &'a Deal) -> impl Display {
    let position = game.position();
    fmt::from_fn(move |f| {
        for side in Side::BOTH {
            let name = game.name(deal[side].player);
            let completed = position.groups_completed(deal, side).map(group_name);
            if completed.clone().next().is_some() {
                // Translators: {0} is a list of one or more groups.
                write_sentence(f, &text!("{name} completes {}.", text::and_list(completed.clone())))?;
            }
            let broken = position.groups_broken(deal, side).map(group_name);
            if broken.clone().next().is_some() {
                // Translators: {0} is a list of one or more groups.
                write_sentence(f, &text!("{name} breaks up {}.", text::and_list(broken.clone())))?;
            }
        }
        for (gives, gets) in deal.sides() {
            let name = game.name(gives.player);
            write_mortgages(f, name, position, gets.deeds & position.mortgaged())?;
            let proceeds = position.forced_sale_proceeds(gives.deeds);
            if proceeds > Money::ZERO {
                write_sentence(f, &text!("{name} must first sell buildings, for {proceeds}."))?;
            }
        }
        Ok(())
    })
}

fn write_mortgages(f: &mut Formatter, name: &str, position: &Position, deeds: Squares) -> fmt::Result {
    let count = deeds.len();
    if count == 0 {
        return Ok(());
    }
    let cost = cost_to_lift(deeds);
    write_sentence(
        f,
        &plural!(
            count,
            "{name} gets a mortgaged deed ({cost} to lift).",
            "{name} gets {count} mortgaged deeds ({cost} to lift)."
        ),
    )?;
    match position.interest_on_receiving(deeds) {
        Money::ZERO => Ok(()),
        fee => write_sentence(f, &text!("{name} pays a fee of {fee} now.")),
    }
}

/// Describes one side of a deal, as in "$100 and Boardwalk".
pub(crate) fn contents(offer: &Offer) -> impl Display {
    fmt::from_fn(|f| {
        if offer.is_empty() {
            return write_text!(f, "nothing");
        }
        let cards = deeds::jail_cards(offer.jail_cards);
        let deeds = deeds::all_names(offer.deeds);
        let parts: [Option<&dyn Display>; 3] = [
            (offer.cash > Money::ZERO).then_some(&offer.cash),
            (offer.jail_cards > 0).then_some(&cards),
            (!offer.deeds.is_empty()).then_some(&deeds),
        ];
        text::and_list(parts.into_iter().flatten()).fmt(f)
    })
}
