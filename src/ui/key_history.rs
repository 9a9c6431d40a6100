//! What is remembered of the keys pressed so far.

use crate::machine::{Key, TICKS_PER_SECOND, Ticks};

pub(crate) struct KeyHistory {
    last_key: Key,
    last_key_was_held: bool,
    /// Time spent waiting since the last key. Time spent on the disk does not count.
    waited: Ticks,
    timing_hash: u64,
}

impl KeyHistory {
    pub(super) const fn new() -> Self {
        Self { last_key: Key::Other, last_key_was_held: false, waited: 0, timing_hash: 0 }
    }

    pub(super) fn add_wait(&mut self, ticks: Ticks) {
        self.waited = self.waited.saturating_add(ticks);
    }

    pub(super) fn add_key(&mut self, key: Key, now: Ticks) {
        /// 2^64 divided by the golden ratio, the usual multiplier for a multiplicative hash.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        let is_same_key = match (self.last_key, key) {
            (Key::Char(last), Key::Char(this)) => last.eq_ignore_ascii_case(&this),
            (last, this) => last == this,
        };
        self.last_key_was_held = is_same_key && self.waited < TICKS_PER_SECOND;
        self.last_key = key;
        self.waited = 0;
        self.timing_hash = (self.timing_hash.rotate_left(23) ^ u64::from(now)).wrapping_mul(MULTIPLIER);
    }

    pub(crate) fn time_waited(&self) -> Ticks {
        self.waited
    }

    /// The BIOS does not report releases, so a key counts as held if it comes again within a second.
    pub(crate) fn last_key_was_held(&self) -> bool {
        self.last_key_was_held
    }

    /// The column and row of the last key, if it was a click.
    pub(crate) fn last_click(&self) -> Option<(usize, usize)> {
        match self.last_key {
            Key::Click { column, row } => Some((column.into(), row.into())),
            _ => None,
        }
    }

    /// A hash of the times at which all keys arrived.
    pub(crate) fn timing_hash(&self) -> u64 {
        self.timing_hash
    }
}
