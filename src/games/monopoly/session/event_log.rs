//! The events that players can scroll back through. It holds more than a save does.

use crate::dos::far::FarDeque;
use crate::games::monopoly::rules::Event;

/// Ten rounds for eight players, at 8 events a turn. A turn averages about 4.
const CAPACITY: usize = 640;

/// The latest events, oldest first.
pub struct EventLog {
    events: FarDeque<Event, CAPACITY>,
    /// How many older events were removed to make room.
    dropped: usize,
}

impl EventLog {
    pub(super) fn new() -> Self {
        Self { events: far_deque![Event; CAPACITY], dropped: 0 }
    }

    pub(super) fn push(&mut self, event: Event) {
        if self.events.push_back_overwriting(event).is_some() {
            self.dropped += 1;
        }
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
        self.events.get(index)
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
