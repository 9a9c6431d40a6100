//! Tunes, which play while the program waits and so never delay a key.

use super::Ui;
use crate::machine::{Machine, Ticks};

/// Pitches in hertz.
pub(crate) mod pitch {
    pub(crate) const A3: u16 = 220;
    pub(crate) const B_FLAT3: u16 = 233;
    pub(crate) const C4: u16 = 262;
    pub(crate) const D_FLAT4: u16 = 277;
    pub(crate) const C5: u16 = 523;
    pub(crate) const G5: u16 = 784;
}

/// A pitch, and how many ticks it lasts.
#[derive(Clone, Copy)]
pub(crate) struct Note(pub(crate) u16, pub(crate) u8);

#[derive(Default)]
pub(super) struct Jukebox {
    /// What has yet to begin.
    notes: &'static [Note],
    sounding: bool,
    next_change: Ticks,
}

impl Jukebox {
    /// Sounds what is due, and says how long it is until the next change.
    pub(super) fn advance(&mut self, machine: &mut dyn Machine) -> Option<Ticks> {
        if self.notes.is_empty() && !self.sounding {
            return None;
        }
        let now = machine.ticks();
        if now >= self.next_change {
            // A tick of silence ends each note, or two alike would sound as one.
            let note = if self.sounding { None } else { self.notes.split_off_first() };
            machine.tone(note.map(|note| note.0));
            self.sounding = note.is_some();
            self.next_change = now + note.map_or(1, |note| Ticks::from(note.1).max(2) - 1);
        }
        Some(self.next_change - now)
    }
}

impl Ui<'_> {
    /// Starts a tune in place of any other, if sound is on.
    pub(crate) fn play(&mut self, notes: &'static [Note]) {
        self.hush();
        if self.settings.sound {
            self.jukebox.notes = notes;
        }
    }

    pub(crate) fn hush(&mut self) {
        if core::mem::take(&mut self.jukebox).sounding {
            self.machine.tone(None);
        }
    }
}
