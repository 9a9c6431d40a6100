//! Tunes, which play while the program waits and so never delay a key.

use super::Ui;
use crate::machine::{Machine, Ticks};

pub(super) const TYPING: &[Note] = &tune([("C6", 2)]);
pub(super) const WARNING: &[Note] = &tune([("E3", 3)]);

/// A pitch in hertz, and how many ticks it lasts.
#[derive(Clone, Copy)]
pub(crate) struct Note(u16, u8);

/// Reads notes such as `("C4", 3)` and `("Bb3", 9)`, at compile time.
pub(crate) const fn tune<const N: usize>(written: [(&str, u8); N]) -> [Note; N] {
    const EIGHTH_OCTAVE: [u16; 12] = [4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902];
    const SEMITONES_FROM_C: [usize; 7] = [9, 11, 0, 2, 4, 5, 7];
    let mut notes = [Note(0, 0); N];
    let mut place = 0;
    while place < N {
        let (name, ticks) = (written[place].0.as_bytes(), written[place].1);
        let semitone = SEMITONES_FROM_C[(name[0] - b'A') as usize] - (name[1] == b'b') as usize;
        let divisor = 1 << (b'8' - name[name.len() - 1]);
        assert!(ticks >= 2, "a note ends in a tick of silence");
        notes[place] = Note((EIGHTH_OCTAVE[semitone] + divisor / 2) / divisor, ticks);
        place += 1;
    }
    notes
}

#[derive(Default)]
pub(super) struct TunePlayer {
    /// What has yet to begin.
    notes: &'static [Note],
    sounding: bool,
    next_change: Ticks,
}

impl TunePlayer {
    pub(super) fn length(&self) -> Ticks {
        self.notes.iter().map(|note| Ticks::from(note.1)).sum()
    }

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
            self.next_change = now + note.map_or(1, |note| Ticks::from(note.1) - 1);
        }
        Some(self.next_change - now)
    }
}

impl Ui<'_> {
    /// Starts a tune in place of any other, if sound is on.
    pub(crate) fn play(&mut self, notes: &'static [Note]) {
        self.hush();
        if self.settings.sound {
            self.tune_player.notes = notes;
        }
    }

    pub(super) fn beep(&mut self, notes: &'static [Note]) {
        if self.beeps {
            self.play(notes);
        }
    }

    pub(crate) fn hush(&mut self) {
        if core::mem::take(&mut self.tune_player).sounding {
            self.machine.tone(None);
        }
    }
}
