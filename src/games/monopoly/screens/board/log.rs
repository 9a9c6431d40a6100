//! Puts each event into words, and draws the latest ones.

use core::fmt::{self, Display, Formatter};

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
        let Some(top) = pane.paragraph_above(y, ink, &text) else { return index + 1 };
        y = top;
    }
    0
}

fn party_name(game: &Game, party: Party) -> &str {
    match party {
        Party::Bank => "the bank",
        Party::Pot => "the pot",
        Party::Player(player) => game.name(player),
    }
}

/// Describes a debt, as in "Ann owes Bob $50 rent".
pub(crate) fn debt(game: &Game, debt: Debt) -> impl Display {
    let Debt { debtor, creditor, amount, reason } = debt;
    fmt::from_fn(move |f| {
        write_text!(f, "{} owes {} {amount} {}", game.name(debtor), party_name(game, creditor), purpose(reason))
    })
}

/// Returns what a payment is for, in words that follow its amount.
fn purpose(reason: Reason) -> impl Display {
    fmt::from_fn(move |f| {
        let words = match reason {
            Reason::IncomeTax => return Square::INCOME_TAX.fmt(f),
            Reason::LuxuryTax => return Square::LUXURY_TAX.fmt(f),
            Reason::Rent(_) => text!("rent"),
            Reason::JailFine | Reason::ForcedJailFine => text!("to leave jail"),
            Reason::Repairs => text!("for repairs"),
            Reason::Interest => text!("mortgage interest"),
            Reason::Trade => text!("in a deal"),
            _ => text!("for the card"),
        };
        words.fmt(f)
    })
}

/// Describes the buildings on one street.
pub(crate) fn buildings(count: u8) -> impl Display {
    fmt::from_fn(move |f| match count {
        0 => write_text!(f, "no houses"),
        1 => write_text!(f, "1 house"),
        HOTEL => write_text!(f, "a hotel"),
        _ => write_text!(f, "{count} houses"),
    })
}

fn describe(f: &mut Formatter, game: &Game, event: Event, previous: Option<Event>) -> fmt::Result {
    let name = |player| game.name(player);
    match (event, previous) {
        (Event::Moved { player, to, .. }, Some(Event::Rolled { dice, .. })) => {
            let doubles = if dice.is_double() { text!(", doubles,") } else { text!("") };
            let arrival = if to == Square::JAIL { text!("is just visiting") } else { text!("landed on") };
            write_text!(f, "{} rolled {}{doubles} and {arrival} {to}.", name(player), dice.total())
        }
        (Event::Rolled { player, dice }, _) => {
            write_text!(f, "{} rolled {} and {}.", name(player), dice.faces()[0], dice.faces()[1])
        }
        (Event::Moved { player, to, backward: true }, _) => write_text!(f, "{} went back to {to}.", name(player)),
        (Event::Moved { player, to, .. }, _) => write_text!(f, "{} moved on to {to}.", name(player)),
        (Event::Drew { card, .. }, _) => write_text!(f, "\"{}\"", card_texts::text(card)),
        (Event::Paid { from: Party::Bank, to, amount, reason: Reason::Card }, _) => {
            write_text!(f, "{} collected {amount} for the card.", party_name(game, to))
        }
        (Event::Paid { from, to, amount, reason }, _) => {
            describe_payment(f, party_name(game, from), party_name(game, to), amount, reason)
        }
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
        (Event::FellIntoDebt(owed), _) => write_text!(f, "{}, and cannot pay.", debt(game, owed)),
        (Event::Forgave(Debt { debtor, creditor, amount, .. }), _) => {
            write_text!(f, "{} said that {} need not pay the {amount}.", party_name(game, creditor), name(debtor))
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
        Reason::Salary => write_text!(f, "{to} collected {amount} salary at {}.", Square::GO),
        Reason::DoubleSalary => write_text!(f, "{to} landed on {}, for a double salary of {amount}.", Square::GO),
        Reason::Purchase(square) => write_text!(f, "{from} bought {square} for {amount}."),
        Reason::Auction(square) => write_text!(f, "{from} won {square} at auction for {amount}."),
        Reason::ForcedJailFine => write_text!(f, "After three tries, {from} had to pay {to} {amount} to leave jail."),
        Reason::JailCard => write_text!(f, "The bank bought {to}'s jail card for {amount}."),
        Reason::FreeParking => write_text!(f, "{to} won the {} pot of {amount}!", Square::FREE_PARKING),
        Reason::Built { street, now } => {
            write_text!(f, "{from} paid {amount}: {} has {}.", deeds::short_name(street), buildings(now))
        }
        Reason::Sold { street, now } => {
            write_text!(f, "{to} got {amount}: {} has {} left.", deeds::short_name(street), buildings(now))
        }
        Reason::SoldGroup(group) => {
            write_text!(f, "{to} sold all the {} buildings for {amount}.", deeds::group_name(group))
        }
        Reason::Mortgage(square) => write_text!(f, "{to} mortgaged {square} for {amount}."),
        Reason::Unmortgage(square) => write_text!(f, "{from} paid {amount} to unmortgage {square}."),
        Reason::Bankruptcy => write_text!(f, "{from}'s last {amount} went to {to}."),
        _ => write_text!(f, "{from} paid {to} {amount} {}.", purpose(reason)),
    }
}
