//! Puts each event into words, and draws the latest ones.

use core::fmt::{self, Display, Formatter};

use super::sentences::with_single_periods;
use super::{card_texts, deeds, news};
use crate::games::monopoly::rules::{Debt, Event, HOTEL, JailCause, Money, Party, Reason, Square};
use crate::games::monopoly::session::game::Game;
use crate::ui::{Ink, Pane, Rect};

/// Fills a pane from the bottom with the first `count` events of the game's own short log.
pub(crate) fn draw(pane: &mut Pane, game: &Game, count: usize) {
    draw_events(pane, game, &|index| game.log().get(index).copied(), game.log().len(), count);
}

/// Fills some rows of a page with the latest events.
pub(crate) fn draw_latest(body: &mut Pane, game: &Game, first_row: usize, rows: usize) {
    draw(&mut body.part(Rect::new(0, first_row, body.width(), rows)), game, game.log().len());
}

/// Fills a pane from the bottom with the first `count` events of a log of `length`.
/// Returns how many did not fit.
pub(super) fn draw_events(
    pane: &mut Pane,
    game: &Game,
    event_at: &dyn Fn(usize) -> Option<Event>,
    length: usize,
    count: usize,
) -> usize {
    let latest_roll = (0..length).rfind(|&index| matches!(event_at(index), Some(Event::Rolled { .. }))).unwrap_or(0);
    let mut y = pane.area().height;
    let mut following = None;
    for index in (0..count).rev() {
        let Some(event) = event_at(index) else { continue };
        // A roll and its move share one line, which the move has already drawn.
        let is_drawn = matches!((event, following), (Event::Rolled { .. }, Some(Event::Moved { .. })));
        following = Some(event);
        if is_drawn {
            continue;
        }
        if y == 0 {
            return index + 1;
        }
        let previous = index.checked_sub(1).and_then(event_at);
        let text = fmt::from_fn(|f| describe(f, game, event, previous));
        let ink = match event {
            Event::RoundBegan(_) => Ink::Key,
            Event::Traded { .. } | Event::CompletedGroup { .. } | Event::WentBankrupt { .. } => Ink::Good,
            _ if index >= latest_roll => Ink::Strong,
            _ => Ink::Faint,
        };
        let Some(top) = pane.paragraph_above(y, ink, &with_single_periods(&text)) else { return index + 1 };
        y = top;
    }
    0
}

/// Says what is owed, as in "Ann owes Bob $50 rent."
pub(crate) fn debt(game: &Game, debt: Debt) -> impl Display {
    let Debt { debtor, creditor, amount, reason } = debt;
    let debtor = game.name(debtor);
    fmt::from_fn(move |f| match (creditor.player().map(|player| game.name(player)), reason) {
        (Some(creditor), Reason::Rent(_)) => write_text!(f, "{debtor} owes {creditor} {amount} rent."),
        (Some(creditor), _) => write_text!(f, "{debtor} owes {creditor} {amount}."),
        (None, Reason::Interest) => write_text!(f, "{debtor} owes the bank {amount} mortgage interest."),
        (None, _) => write_text!(f, "{debtor} owes the bank {amount}."),
    })
}

/// Says what stands on a street.
pub(crate) fn buildings(street: impl Display, count: u8) -> impl Display {
    fmt::from_fn(move |f| match count {
        0 => write_text!(f, "{street} has no houses."),
        HOTEL => write_text!(f, "{street} has a hotel."),
        _ => plural!(count, "{street} has 1 house.", "{street} has {count} houses.").fmt(f),
    })
}

fn describe(f: &mut Formatter, game: &Game, event: Event, previous: Option<Event>) -> fmt::Result {
    let name = |player| game.name(player);
    match (event, previous) {
        (Event::Moved { player, to, .. }, Some(Event::Rolled { dice, .. })) => {
            let name = name(player);
            let total = dice.total();
            match (to == Square::JAIL, dice.is_double()) {
                (false, false) => write_text!(f, "{name} rolled {total} and landed on {to}."),
                (false, true) => write_text!(f, "{name} rolled {total}, doubles, and landed on {to}."),
                (true, false) => write_text!(f, "{name} rolled {total} and is just visiting {to}."),
                (true, true) => write_text!(f, "{name} rolled {total}, doubles, and is just visiting {to}."),
            }
        }
        (Event::Rolled { player, dice }, _) => {
            write_text!(f, "{} rolled {} and {}.", name(player), dice.faces()[0], dice.faces()[1])
        }
        (Event::Moved { player, to, backward: true }, _) => write_text!(f, "{} went back to {to}.", name(player)),
        (Event::Moved { player, to, .. }, _) => write_text!(f, "{} moved on to {to}.", name(player)),
        (Event::Drew { card, .. }, _) => write_text!(f, "\"{}\"", card_texts::text(card)),
        (Event::Paid { from: Party::Player(from), to: Party::Player(to), amount, reason }, _) => {
            describe_payment(f, name(from), name(to), amount, reason)
        }
        (Event::Paid { from: Party::Player(from), to, amount, reason }, _) => {
            describe_expense(f, name(from), to, amount, reason)
        }
        (Event::Paid { to: Party::Player(to), amount, reason, .. }, _) => describe_income(f, name(to), amount, reason),
        // A player is on one side of every payment.
        (Event::Paid { .. }, _) => Ok(()),
        (Event::Jailed { player, cause: JailCause::Sent }, _) => write_text!(f, "{} went to jail.", name(player)),
        (Event::Jailed { player, .. }, _) => write_text!(f, "Three doubles in a row sent {} to jail.", name(player)),
        (Event::StayedInJail { player }, _) => write_text!(f, "No doubles, so {} stays in jail.", name(player)),
        (Event::LeftJailOnDoubles { player }, _) => write_text!(f, "Doubles! {} is out of jail.", name(player)),
        (Event::UsedJailCard { player }, _) => write_text!(f, "{} used a card to leave jail.", name(player)),
        (Event::NoRentOnMortgage { square }, _) => write_text!(f, "No rent: {square} is mortgaged."),
        (Event::Declined { player, square }, _) => write_text!(f, "{} did not buy {square}.", name(player)),
        (Event::Unsold { square }, _) => write_text!(f, "Nobody bid, so the bank keeps {square}."),
        (Event::DeedsPassed { to: Party::Player(to), deeds }, _) => {
            write_text!(f, "{} now owns {}.", name(to), deeds::names(deeds))
        }
        (Event::DeedsPassed { deeds, .. }, _) => write_text!(f, "The bank took back {}.", deeds::names(deeds)),
        (Event::JailCardPassed { to }, _) => write_text!(f, "{} was given a jail card.", name(to)),
        (Event::FellIntoDebt(owed), _) => write_text!(f, "Not enough cash: {}", debt(game, owed)),
        (Event::Forgave(Debt { debtor, creditor, amount, .. }), _) => {
            let creditor = creditor.player().map_or("", name);
            write_text!(f, "{creditor} said that {} need not pay the {amount}.", name(debtor))
        }
        (Event::TiedToStart, _) => write_text!(f, "A tie! Those players roll again."),
        (Event::GoesFirst { player }, _) => write_text!(f, "{} goes first.", name(player)),
        (Event::NoRentInJail { owner }, _) => write_text!(f, "No rent: {} is in jail.", name(owner)),
        (Event::Resigned { player }, _) => write_text!(f, "{} has left the game.", name(player)),
        (Event::TimeUp, _) => write_text!(f, "Time is up! This round is the last."),
        (Event::WentBankrupt { player }, _) => write_text!(f, "{} is bankrupt.", name(player)),
        (Event::RoundBegan(round), _) => write_text!(f, "──────── Round {round} ────────"),
        (Event::Traded { proposer, responder }, _) => {
            write_text!(f, "{} and {} made a deal:", name(proposer), name(responder))
        }
        (Event::CompletedGroup { player, group }, _) => news::completed_group(game, player, group).fmt(f),
    }
}

fn describe_payment(f: &mut Formatter, from: &str, to: &str, amount: Money, reason: Reason) -> fmt::Result {
    match reason {
        Reason::Rent(_) => write_text!(f, "{from} paid {to} {amount} rent."),
        Reason::Trade => write_text!(f, "{from} paid {to} {amount} in a deal."),
        Reason::Bankruptcy => write_text!(f, "{from}'s last {amount} went to {to}."),
        _ => write_text!(f, context: "to a player", "{from} paid {to} {amount} for the card."),
    }
}

/// Describes a payment to the bank or the pot.
fn describe_expense(f: &mut Formatter, name: &str, to: Party, amount: Money, reason: Reason) -> fmt::Result {
    let bank = if to == Party::Pot {
        // Translators: {bank} in "{name} paid {bank} {amount}", with any preposition. It is the Free Parking pot.
        text!(context: "paid to", "the pot")
    } else {
        // Translators: {bank} in "{name} paid {bank} {amount}", with any preposition.
        text!(context: "paid to", "the bank")
    };
    match reason {
        Reason::Purchase(square) => write_text!(f, "{name} bought {square} for {amount}."),
        Reason::Auction(square) => write_text!(f, "{name} won {square} at auction for {amount}."),
        // Translators: a sentence such as "Baltic has 2 houses." follows the colon.
        Reason::Built { street, now } => {
            write_text!(f, "{name} paid {amount}: {}", buildings(deeds::short_name(street), now))
        }
        Reason::Unmortgage(square) => write_text!(f, "{name} paid {amount} to unmortgage {square}."),
        Reason::IncomeTax | Reason::LuxuryTax => {
            let tax = if reason == Reason::IncomeTax { Square::INCOME_TAX } else { Square::LUXURY_TAX };
            write_text!(f, "{name} paid {bank} {amount} {tax}.")
        }
        Reason::JailFine => write_text!(f, "{name} paid {bank} {amount} to leave jail."),
        Reason::ForcedJailFine => write_text!(f, "After three tries, {name} had to pay {bank} {amount} to leave jail."),
        Reason::Repairs => write_text!(f, "{name} paid {bank} {amount} for repairs."),
        Reason::Interest => write_text!(f, "{name} paid the bank {amount} mortgage interest."),
        Reason::Bankruptcy => write_text!(f, "{name}'s last {amount} went to the bank."),
        _ => write_text!(f, "{name} paid {bank} {amount} for the card."),
    }
}

/// Describes a payment from the bank or the pot.
fn describe_income(f: &mut Formatter, name: &str, amount: Money, reason: Reason) -> fmt::Result {
    match reason {
        Reason::Salary => write_text!(f, "{name} collected {amount} salary at {}.", Square::GO),
        Reason::DoubleSalary => write_text!(f, "{name} landed on {}, for a double salary of {amount}.", Square::GO),
        Reason::JailCard => write_text!(f, "The bank bought {name}'s jail card for {amount}."),
        Reason::FreeParking => write_text!(f, "{name} won the {} pot of {amount}!", Square::FREE_PARKING),
        // Translators: a sentence such as "Baltic has 2 houses." follows the colon.
        Reason::Sold { street, now } => {
            write_text!(f, "{name} got {amount}: {}", buildings(deeds::short_name(street), now))
        }
        Reason::SoldGroup(group) => {
            write_text!(f, "{name} sold all the {} buildings for {amount}.", deeds::group_name(group))
        }
        Reason::Mortgage(square) => write_text!(f, "{name} mortgaged {square} for {amount}."),
        _ => write_text!(f, "{name} collected {amount} for the card."),
    }
}
