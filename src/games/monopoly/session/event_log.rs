//! The events that players can scroll back through. It holds more than a save does.

use crate::dos::far::FarDeque;
use crate::games::monopoly::rules::Event;

const CAPACITY: usize = 100;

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

    /// Returns how many events there have been, including those that no longer fit.
    pub fn total(&self) -> usize {
        self.dropped + self.events.len()
    }
}
