//! The log: every event in words, and the page that scrolls back through them.

use core::fmt::{self, Display, Formatter};

use super::{card_texts, deeds};
use crate::dos::far::Text;
use crate::games::monopoly::rules::{Debt, Event, HOTEL, JailCause, Money, Party, Reason};
use crate::games::monopoly::screens::game_screen::GameScreen;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Ink, Pane, Rect, prompt};

/// More of the log than a save holds.
#[derive(Default)]
pub(crate) struct EventLog {
    events: heapless::Vec<Event, 100>,
    dropped: usize,
}

impl EventLog {
    pub(crate) fn add(&mut self, event: Event) {
        if self.events.is_full() {
            self.events.remove(0);
            self.dropped += 1;
        }
        self.events.extend([event]);
    }

    pub(crate) fn forget(&mut self, latest: usize) {
        self.events.truncate(self.events.len().saturating_sub(latest));
    }

    /// How many events there have been.
    pub(crate) fn count(&self) -> usize {
        self.dropped + self.events.len()
    }
}

/// Where the latest roll is in the log. What came before is old news.
pub(crate) fn latest_roll(log: &[Event]) -> usize {
    log.iter().rposition(|event| matches!(event, Event::Rolled { .. })).unwrap_or(0)
}

/// Fills a pane from the bottom with the log's first `count` events.
pub(crate) fn draw(pane: &mut Pane, game: &Game, count: usize) {
    draw_events(pane, game, game.log(), count);
}

/// Gives how many did not fit.
fn draw_events(pane: &mut Pane, game: &Game, all: &[Event], count: usize) -> usize {
    let (log, mut y, news) = (&all[..count], pane.area().height, latest_roll(all));
    for (index, event) in log.iter().enumerate().rev() {
        // A roll and its move make one line.
        if matches!(log[index..], [Event::Rolled { .. }, Event::Moved { .. }, ..]) {
            continue;
        }
        let before = index.checked_sub(1).map(|before| log[before]);
        let text = fmt::from_fn(|f| describe(f, game, *event, before));
        let ink = if index >= news { Ink::Strong } else { Ink::Faint };
        let Some(top) = (y > 0).then(|| pane.paragraph_above(y, ink, &text)).flatten() else { return index + 1 };
        y = top;
    }
    0
}

impl GameScreen<'_, '_> {
    pub(crate) fn show_log(&mut self) {
        let all = &self.event_log.events[..];
        let mut count = all.len();
        loop {
            let game = &*self.game;
            let mut body = crate::games::monopoly::screens::game_screen::page(
                self.ui,
                self.board_cache,
                game,
                text!("What has happened"),
            );
            let earlier = draw_events(&mut body.part(Rect::new(0, 0, body.width(), 14)), game, all, count);
            let choices = [
                (Button::legend(Key::Up, text!("Scroll")), Some(count - usize::from(earlier > 0))),
                (Button::unlisted(Key::Down), Some(all.len().min(count + 1))),
                (
                    Button::legend(Key::PageUp, text!("Page")),
                    Some(if earlier > 0 { earlier.max(14).min(count - 1) } else { count }),
                ),
                (Button::unlisted(Key::PageDown), Some(all.len().min(count + 12))),
                (Button::unlisted(Key::Enter), None),
                (Button::BACK, None),
            ];
            let more = if earlier > 0 { text!("There is more above.") } else { text!("The log goes back no further.") };
            let Some(scrolled) = prompt::ask(self.ui, more, &choices) else { return };
            count = scrolled;
        }
    }
}

pub(crate) fn party(game: &Game, party: Party) -> &str {
    match party {
        Party::Bank => "the bank",
        Party::Pot => "the pot",
        Party::Player(player) => game.name(player),
    }
}

/// As in "Ann owes Bob $50 rent".
pub(crate) fn debt(game: &Game, debt: Debt) -> impl Display {
    let Debt { debtor, creditor, amount, reason } = debt;
    fmt::from_fn(move |f| {
        write_text!(f, "{} owes {} {amount} {}", game.name(debtor), party(game, creditor), purpose(reason))
    })
}

/// What a charge is for, to follow its sum.
fn purpose(reason: Reason) -> Text {
    match reason {
        Reason::Rent(_) => text!("rent"),
        Reason::IncomeTax => text!("Income Tax"),
        Reason::LuxuryTax => text!("Luxury Tax"),
        Reason::JailFine | Reason::ForcedJailFine => text!("to leave jail"),
        Reason::Repairs => text!("for repairs"),
        Reason::Interest => text!("mortgage interest"),
        Reason::Trade => text!("in a deal"),
        _ => text!("for the card"),
    }
}

pub(crate) fn buildings(count: u8) -> impl Display {
    fmt::from_fn(move |f| match count {
        0 => write_text!(f, "no houses"),
        1 => write_text!(f, "1 house"),
        HOTEL => write_text!(f, "a hotel"),
        _ => write_text!(f, "{count} houses"),
    })
}

fn describe(f: &mut Formatter, game: &Game, event: Event, before: Option<Event>) -> fmt::Result {
    let name = |player| game.name(player);
    match (event, before) {
        (Event::Moved { player, to, .. }, Some(Event::Rolled { dice, .. })) => {
            let doubles = if dice.is_double() { text!(", doubles,") } else { text!("") };
            write_text!(f, "{} rolled {}{doubles} and landed on {to}.", name(player), dice.total())
        }
        (Event::Rolled { player, dice }, _) => {
            write_text!(f, "{} rolled {} and {}.", name(player), dice.faces()[0], dice.faces()[1])
        }
        (Event::Moved { player, to, backward: true }, _) => write_text!(f, "{} went back to {to}.", name(player)),
        (Event::Moved { player, to, .. }, _) => write_text!(f, "{} moved on to {to}.", name(player)),
        (Event::Drew { card, .. }, _) => write_text!(f, "\"{}\"", card_texts::text(card)),
        (Event::Paid { from: Party::Bank, to, amount, reason: Reason::Card }, _) => {
            write_text!(f, "{} collected {amount} for the card.", party(game, to))
        }
        (Event::Paid { from, to, amount, reason }, _) => {
            describe_payment(f, party(game, from), party(game, to), amount, reason)
        }
        (Event::Jailed { player, cause: JailCause::Sent }, _) => write_text!(f, "{} went to jail.", name(player)),
        (Event::Jailed { player, .. }, _) => write_text!(f, "A third double sent {} to jail.", name(player)),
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
            write_text!(f, "{} let {} off a debt of {amount}.", party(game, creditor), name(debtor))
        }
        (Event::TiedToStart, _) => write_text!(f, "A tie! Those players roll again."),
        (Event::GoesFirst { player }, _) => write_text!(f, "{} goes first.", name(player)),
        (Event::NoRentInJail { owner }, _) => write_text!(f, "No rent: {} is in jail.", name(owner)),
        (Event::Resigned { player }, _) => write_text!(f, "{} has left the game.", name(player)),
        (Event::TimeUp, _) => write_text!(f, "Time is up! This round is the last."),
        (Event::WentBankrupt { player }, _) => write_text!(f, "{} is bankrupt.", name(player)),
    }
}

fn describe_payment(f: &mut Formatter, from: &str, to: &str, amount: Money, reason: Reason) -> fmt::Result {
    match reason {
        Reason::Salary => write_text!(f, "{to} collected {amount} salary at GO."),
        Reason::DoubleSalary => write_text!(f, "{to} landed on GO, for a double salary of {amount}."),
        Reason::Purchase(square) => write_text!(f, "{from} bought {square} for {amount}."),
        Reason::Auction(square) => write_text!(f, "{from} won {square} at auction for {amount}."),
        Reason::ForcedJailFine => write_text!(f, "After three tries, {from} had to pay {to} {amount} to leave jail."),
        Reason::JailCard => write_text!(f, "The bank bought {to}'s jail card for {amount}."),
        Reason::FreeParking => write_text!(f, "{to} won the Free Parking pot of {amount}!"),
        Reason::Built { street, now } => {
            write_text!(f, "{from} paid {amount} to build: {street} has {}.", buildings(now))
        }
        Reason::Sold { street, now } => {
            write_text!(f, "{to} sold buildings for {amount}: {street} has {}.", buildings(now))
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
