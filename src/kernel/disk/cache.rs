//! Copies of sectors, in three runs that are each read with one command.

use core::ops::Range;

use crate::fat::{SECTOR_SIZE, Sector};

const CACHE_SECTORS: usize = Run::Data.slots().end;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Run {
    /// The boot sector, and nearly all of a floppy's first FAT. Nine sectors fit on the first track of a 720K disk.
    Start,
    /// The first 64 entries of the root directory.
    Directory,
    /// One track of a 1.44 MB floppy.
    Data,
}

impl Run {
    pub(super) const ALL: [Self; 3] = [Self::Start, Self::Directory, Self::Data];

    /// Returns its part of the cache.
    pub(super) const fn slots(self) -> Range<usize> {
        match self {
            Self::Start => 0..9,
            Self::Directory => 9..13,
            Self::Data => 13..31,
        }
    }
}

pub(super) struct Cache {
    sectors: [Sector; CACHE_SECTORS],
    /// The numbers of the sectors in each run.
    numbers: [Range<u32>; Run::ALL.len()],
}

impl Cache {
    pub(super) const EMPTY: Self = Self { sectors: [[0; SECTOR_SIZE]; _], numbers: [0..0, 0..0, 0..0] };

    pub(super) fn clear(&mut self) {
        self.numbers.fill(0..0);
    }

    pub(super) fn numbers(&self, run: Run) -> Range<u32> {
        self.numbers[run as usize].clone()
    }

    /// Records which sectors have been read into a run's [`buffer`](Self::buffer).
    pub(super) fn set_numbers(&mut self, run: Run, numbers: Range<u32>) {
        self.numbers[run as usize] = numbers;
    }

    /// Returns the first `count` sectors of a run.
    pub(super) fn buffer(&mut self, run: Run, count: usize) -> &mut [Sector] {
        &mut self.sectors[run.slots()][..count]
    }

    fn slot(&self, run: Run, number: u32) -> Option<usize> {
        let numbers = self.numbers(run);
        numbers.contains(&number).then(|| run.slots().start + (number - numbers.start) as usize)
    }

    pub(super) fn get(&self, number: u32) -> Option<&Sector> {
        Run::ALL.into_iter().find_map(|run| Some(&self.sectors[self.slot(run, number)?]))
    }

    /// Replaces every copy of a sector that has just been written.
    pub(super) fn update(&mut self, number: u32, sector: &Sector) {
        for run in Run::ALL {
            if let Some(slot) = self.slot(run, number) {
                self.sectors[slot] = *sector;
            }
        }
    }

    /// Drops these sectors. A run keeps what comes before them, or else what comes after.
    pub(super) fn forget(&mut self, dropped: Range<u32>) {
        for run in Run::ALL {
            let held = self.numbers(run);
            if held.start < dropped.start {
                self.set_numbers(run, held.start..held.end.min(dropped.start));
            } else if held.start < dropped.end {
                let start = dropped.end.min(held.end);
                self.buffer(run, held.len()).copy_within((start - held.start) as usize.., 0);
                self.set_numbers(run, start..held.end);
            }
        }
    }

    /// Returns a hash of a run's contents.
    pub(super) fn fingerprint(&mut self, run: Run) -> u32 {
        /// From the FNV hash.
        const PRIME: u32 = 0x0100_0193;
        let (words, _) = self.buffer(run, self.numbers(run).len()).as_flattened().as_chunks();
        words.iter().fold(0, |hash: u32, &word| (hash ^ u32::from_le_bytes(word)).wrapping_mul(PRIME).rotate_left(5))
    }
}
