//! The events that players can scroll back through. A save holds as many of the latest as fit.

use crate::dos::far::FarDeque;
use crate::games::monopoly::rules::{Event, MAX_PLAYERS};
use crate::storage::records::{self, Body, SaveError};

/// Ten rounds for eight players, at 8 events a turn. A turn averages about 4.
const CAPACITY: usize = 640;
/// The most that an event of a real game takes in a save's format. In Rust's own layout, each takes 16 bytes.
const EVENT_SIZE: usize = 12;
/// The most that the counts before a save's events take: two bytes for each seat's, and for two more.
const COUNTS_SIZE: usize = 2 * (MAX_PLAYERS + 2);

/// The latest events, oldest first.
pub struct EventLog {
    events: FarDeque<[u8; EVENT_SIZE], CAPACITY>,
    /// How many older events were removed to make room.
    dropped: usize,
    /// The events before this one came from a game's own short log, which has no markers.
    pub(super) first_with_markers: usize,
    /// For each seat, the first event whose headline it has not seen.
    pub(super) first_unseen: [usize; MAX_PLAYERS],
}

impl EventLog {
    pub(super) fn new() -> Self {
        Self { events: far_deque![[u8; EVENT_SIZE]; CAPACITY], dropped: 0, first_with_markers: 0, first_unseen: [0; _] }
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
        self.first_with_markers = 0;
        self.first_unseen = [0; _];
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

    /// Returns the number of the first event that has any markers around it. Those before came from an old save.
    pub fn first_with_markers(&self) -> usize {
        self.first_with_markers
    }

    /// Returns, for each seat, the number of the first event whose headline it has not seen.
    pub fn first_unseen(&self) -> [usize; MAX_PLAYERS] {
        self.first_unseen
    }
}

/// Saving. The events of a loaded log are numbered from 0 again.
impl EventLog {
    /// Adds as many of the latest events as fit to the first `length` bytes of a record's body.
    pub(super) fn append_to(&self, body: &mut [u8], length: &mut usize) {
        let mut room = body.len().saturating_sub(*length + COUNTS_SIZE);
        let mut count = 0;
        for bytes in self.events.iter().rev() {
            let Some(room_left) = room.checked_sub(1 + without_padding(&bytes).len()) else { break };
            room = room_left;
            count += 1;
        }
        let first = self.total() - count;
        let mut append_number = |number: usize| records::append(body, length, &(number.saturating_sub(first) as u32));
        append_number(self.total());
        append_number(self.first_with_markers);
        for number in self.first_unseen {
            append_number(number);
        }
        for bytes in self.events.iter().skip(self.len() - count) {
            records::append(body, length, &without_padding(&bytes));
        }
    }

    /// It is left empty by the zeros that end an older save.
    pub(super) fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        self.clear();
        let mut take_number = || body.take::<u32>().map(|number| number as usize);
        let count = take_number()?;
        self.first_with_markers = take_number()?;
        for number in &mut self.first_unseen {
            *number = take_number()?;
        }
        for _ in 0..count {
            let mut bytes = [0; EVENT_SIZE];
            for byte in bytes.iter_mut().take(body.take::<u8>()?.into()) {
                *byte = body.take()?;
            }
            self.events.push_back_overwriting(bytes);
        }
        Ok(())
    }
}

fn without_padding(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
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
