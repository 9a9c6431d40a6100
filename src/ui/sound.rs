//! Tunes, which play while the program waits and so never delay a key.

use crate::machine::{Machine, Sound, Ticks};

pub(super) const TYPING: &[Note] = &tune([("C6", 2)]);
pub(super) const WARNING: &[Note] = &tune([("E3", 3)]);

/// The silence that ends each note. Without it, two equal notes would sound like one.
const GAP: Ticks = 1;

#[derive(Clone, Copy)]
pub(crate) struct Note {
    hertz: u16,
    /// The gap at its end is included.
    ticks: u8,
}

/// Converts notes such as `("C4", 3)` and `("Bb3", 9)` at compile time. The number is a length in ticks.
pub(crate) const fn tune<const N: usize>(written: [(&str, u8); N]) -> [Note; N] {
    const OCTAVE_8_HERTZ: [u16; 12] = [4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902];
    /// For the letters A to G.
    const SEMITONES_ABOVE_C: [usize; 7] = [9, 11, 0, 2, 4, 5, 7];
    let mut notes = [Note { hertz: 0, ticks: 0 }; N];
    let mut index = 0;
    while index < N {
        let (name, ticks) = written[index];
        assert!(ticks as Ticks > GAP, "a note must be longer than the gap that ends it");
        let name = name.as_bytes();
        let is_flat = name[1] == b'b';
        let semitone = SEMITONES_ABOVE_C[(name[0] - b'A') as usize] - is_flat as usize;
        let octaves_below_8 = b'8' - name[name.len() - 1];
        let divisor = 1 << octaves_below_8;
        notes[index] = Note { hertz: (OCTAVE_8_HERTZ[semitone] + divisor / 2) / divisor, ticks };
        index += 1;
    }
    notes
}

#[derive(Default)]
pub(crate) struct TunePlayer {
    pub(crate) is_muted: bool,
    /// Whether typing and warnings make a sound.
    pub(crate) has_beeps: bool,
    /// The notes that have not started yet.
    notes: &'static [Note],
    is_sounding: bool,
    next_change: Ticks,
}

impl TunePlayer {
    pub(super) fn play(&mut self, machine: &mut dyn Machine, notes: &'static [Note]) {
        self.stop(machine);
        if !self.is_muted {
            self.notes = notes;
        }
    }

    pub(super) fn stop(&mut self, machine: &mut dyn Machine) {
        self.end_note(machine);
        self.notes = &[];
    }

    pub(super) fn end_note(&mut self, machine: &mut dyn Machine) {
        if self.is_sounding {
            machine.sound(Sound::Silence);
        }
        self.is_sounding = false;
        self.next_change = 0;
    }

    pub(super) fn remaining_time(&self) -> Ticks {
        self.notes.iter().map(|note| Ticks::from(note.ticks)).sum()
    }

    /// Starts or ends a note if that is due. Returns the time until the next change, or `None` if the tune is over.
    pub(super) fn advance(&mut self, machine: &mut dyn Machine) -> Option<Ticks> {
        if self.notes.is_empty() && !self.is_sounding {
            return None;
        }
        let now = machine.ticks();
        if now >= self.next_change {
            let note = if self.is_sounding { None } else { self.notes.split_off_first() };
            machine.sound(note.map_or(Sound::Silence, |note| Sound::Tone { hertz: note.hertz }));
            self.is_sounding = note.is_some();
            self.next_change = now + note.map_or(GAP, |note| Ticks::from(note.ticks) - GAP);
        }
        Some(self.next_change - now)
    }
}
