//! What the other players have done since a person's last turn.

use core::fmt::{self, Display, Formatter};

use super::deeds::short_name;
use super::sentences::{with_single_periods, write_sentence};
use crate::games::monopoly::rules::{Event, MAX_PLAYERS, Money, Party, PlayerId, Reason, Seats, Squares};
use crate::games::monopoly::session::EventLog;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Ink, Pane};

/// Any further deeds are only counted.
const MAX_NAMED_DEEDS: usize = 2;

pub(super) struct Summary {
    reader: PlayerId,
    /// The other players who have had a turn.
    movers: Seats,
    players: [PlayerSummary; MAX_PLAYERS],
}

/// What one player has done. The reader has no line of their own, since all that they did touched them.
#[derive(Clone, Copy, Default)]
struct PlayerSummary {
    bought: Squares,
    won: Squares,
    mortgaged: Squares,
    paid_reader: Money,
    got_from_reader: Money,
    rent_to_others: Money,
    sold_buildings: bool,
    went_to_jail: bool,
}

impl Summary {
    /// Returns `None` if nobody else has had a turn since.
    pub(super) fn since_last_turn(log: &EventLog, reader: PlayerId) -> Option<Self> {
        // The reader's turn ended just before the next roll by someone else.
        let mut first = log.len();
        for index in (0..log.len()).rev() {
            match log.get(index) {
                Some(Event::Rolled { player, .. }) if player == reader => break,
                Some(Event::Rolled { .. }) => first = index,
                _ => {}
            }
        }
        let mut summary = Self { reader, movers: Seats::NONE, players: Default::default() };
        for event in (first..log.len()).filter_map(|index| log.get(index)) {
            summary.add(event);
        }
        (!summary.movers.is_empty()).then_some(summary)
    }

    fn add(&mut self, event: Event) {
        match event {
            Event::Moved { player, .. } | Event::StayedInJail { player } => self.movers |= player.into(),
            Event::Jailed { player, .. } => self.players[player.index()].went_to_jail = true,
            Event::Paid { to: Party::Player(player), reason: Reason::Mortgage(square), .. } => {
                self.players[player.index()].mortgaged.insert(square);
            }
            Event::Paid { to: Party::Player(player), reason: Reason::Sold { .. } | Reason::SoldGroup(_), .. } => {
                self.players[player.index()].sold_buildings = true;
            }
            Event::Paid { from: Party::Player(payer), to, amount, reason } => {
                let summary = &mut self.players[payer.index()];
                match (reason, to) {
                    (Reason::Purchase(square), _) => summary.bought.insert(square),
                    (Reason::Auction(square), _) => summary.won.insert(square),
                    // A deal has a headline.
                    (Reason::Trade, _) | (_, Party::Bank | Party::Pot) => {}
                    (_, Party::Player(payee)) if payee == self.reader => summary.paid_reader += amount,
                    (_, Party::Player(payee)) if payer == self.reader => {
                        self.players[payee.index()].got_from_reader += amount;
                    }
                    (Reason::Rent(_), _) => summary.rent_to_others += amount,
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Returns how many rows the other players need at least.
    pub(super) fn mover_count(&self) -> usize {
        self.movers.len()
    }

    /// Draws the heading and what touched the reader, and returns the row after them.
    pub(super) fn draw_own_part(&self, pane: &mut Pane, game: &Game) -> usize {
        pane.put(0, 0, Ink::Frame, text!("Since your last turn"));
        let text = fmt::from_fn(|f| self.describe_own_part(f, game));
        pane.paragraph_below(1, Ink::Key, &with_single_periods(&text)).unwrap_or(1)
    }

    /// Draws a line for each other player, in the order of their turns.
    pub(super) fn draw_others(&self, pane: &mut Pane, game: &Game) {
        let last_row = pane.area().height - 1;
        let mut y = 0;
        for player in game.position().opponents(self.reader).filter(|&player| self.movers.contains(player)) {
            let text = fmt::from_fn(|f| self.describe_other(f, game, player));
            let Some(next_row) = pane.paragraph_below(y, Ink::Plain, &with_single_periods(&text)) else {
                pane.repeat(0, y.min(last_row), pane.width(), Ink::Frame, ' ');
                pane.put(0, y.min(last_row), Ink::Frame, text!("F3 shows the rest."));
                return;
            };
            y = next_row;
        }
    }

    fn describe_own_part(&self, f: &mut Formatter, game: &Game) -> fmt::Result {
        for player in game.position().seats() {
            let PlayerSummary { paid_reader, got_from_reader, .. } = self.players[player.index()];
            if paid_reader > Money::ZERO {
                write_sentence(f, &text!("{} paid you {paid_reader}.", game.name(player)))?;
            }
            if got_from_reader > Money::ZERO {
                write_sentence(f, &text!("You paid {} {got_from_reader}.", game.name(player)))?;
            }
        }
        let won = self.players[self.reader.index()].won;
        if won.is_empty() { Ok(()) } else { write_text!(f, "You won {} at auction.", few_names(won)) }
    }

    fn describe_other(&self, f: &mut Formatter, game: &Game, player: PlayerId) -> fmt::Result {
        let summary = &self.players[player.index()];
        let name = game.name(player);
        let mut has_said_any = false;
        let mut say = |is_true: bool, sentence: &dyn Display| {
            has_said_any |= is_true;
            if is_true { write_sentence(f, sentence) } else { Ok(()) }
        };
        say(!summary.bought.is_empty(), &text!("{name} bought {}.", few_names(summary.bought)))?;
        say(!summary.won.is_empty(), &text!("{name} won {} at auction.", few_names(summary.won)))?;
        say(summary.rent_to_others > Money::ZERO, &text!("{name} paid {} rent.", summary.rent_to_others))?;
        say(summary.sold_buildings, &text!("{name} sold houses."))?;
        say(!summary.mortgaged.is_empty(), &text!("{name} mortgaged {}.", few_names(summary.mortgaged)))?;
        say(summary.went_to_jail, &text!("{name} went to jail."))?;
        if has_said_any { Ok(()) } else { super::reports::whereabouts(game, player).fmt(f) }
    }
}

fn few_names(deeds: Squares) -> impl Display {
    fmt::from_fn(move |f| match deeds.len() {
        ..=MAX_NAMED_DEEDS => text::and_list(deeds.iter().map(short_name)).fmt(f),
        // Translators: it stands for a list of three or more, as in "Ann bought 3 deeds."
        count => write_text!(f, "{count} deeds"),
    })
}
