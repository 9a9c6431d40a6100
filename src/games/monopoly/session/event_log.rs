//! The events that players can scroll back through. It holds more than a save does.

use crate::dos::far::FarDeque;
use crate::games::monopoly::rules::Event;
use crate::storage::records::Body;

/// Ten rounds for eight players, at 8 events a turn. A turn averages about 4.
const CAPACITY: usize = 640;
/// The most that an event of a real game takes in a save's format. In Rust's own layout, each takes 16 bytes.
const EVENT_SIZE: usize = 12;

/// The latest events, oldest first.
pub struct EventLog {
    events: FarDeque<[u8; EVENT_SIZE], CAPACITY>,
    /// How many older events were removed to make room.
    dropped: usize,
}

impl EventLog {
    pub(super) fn new() -> Self {
        Self { events: far_deque![[u8; EVENT_SIZE]; CAPACITY], dropped: 0 }
    }

    pub(super) fn push(&mut self, event: Event) {
        let mut bytes = [0; EVENT_SIZE];
        if postcard::to_slice(&event, &mut bytes).is_ok() && self.events.push_back_overwriting(bytes).is_some() {
            self.dropped += 1;
        }
    }

    pub(super) fn clear(&mut self) {
        self.events.truncate(0);
        self.dropped = 0;
    }

    pub(super) fn remove_latest(&mut self, count: usize) {
        self.events.truncate(self.events.len().saturating_sub(count));
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<Event> {
        Body::new(&self.events.get(index)?, 0).take().ok()
    }

    /// Returns the events from a number on, with their numbers. They count from 0, as [`total`](Self::total) does.
    pub fn since(&self, first: usize) -> impl Iterator<Item = (usize, Event)> + Clone {
        (first.max(self.dropped)..self.total()).filter_map(|number| Some((number, self.get(number - self.dropped)?)))
    }

    /// Returns how many events there have been, including those that no longer fit.
    pub fn total(&self) -> usize {
        self.dropped + self.events.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::monopoly::rules::{Debt, Money, Party, PlayerId, Reason, Square};

    #[test]
    fn the_largest_events_fit() {
        let player = Party::Player(PlayerId::FIRST);
        let street = Square::GO.back(1);
        let amount = Money::MAX;
        let mut log = EventLog::new();
        for event in [
            Event::Paid { from: player, to: player, amount, reason: Reason::Rent(street) },
            Event::Paid { from: player, to: Party::Bank, amount, reason: Reason::Built { street, now: 5 } },
            Event::Forgave(Debt { debtor: PlayerId::FIRST, creditor: player, amount, reason: Reason::Rent(street) }),
            Event::DeedsPassed { to: player, deeds: Square::all().collect() },
        ] {
            log.push(event);
            assert_eq!(log.get(log.len() - 1), Some(event));
        }
    }
}
