//! A model of a 1.44 MB floppy drive, which turns the sectors that were read and written into time.
//!
//! Sectors are evenly spaced, and every track starts at the same angle. So a command that asks for the sector just
//! after the last one misses it, and waits a whole revolution. A write takes as long as a read.

use std::time::Duration;

use crate::harness::emulator::Transfer;

const SECTORS_PER_TRACK: u32 = 18;
const HEADS: u32 = 2;
/// One eighteenth of a revolution at 300 rpm.
const SECTOR_TIME: Duration = Duration::from_nanos(200_000_000 / SECTORS_PER_TRACK as u64);
const STEP_TIME: Duration = Duration::from_millis(3);
const SETTLE_TIME: Duration = Duration::from_millis(15);
const COMMAND_TIME: Duration = Duration::from_millis(2);

/// A drive whose head starts on the first cylinder.
#[derive(Default)]
pub(super) struct Drive {
    cylinder: u32,
}

impl Drive {
    /// Returns the time for these transfers, one straight after another, from the worst angle of the disk.
    pub(super) fn time(&mut self, transfers: &[Transfer]) -> Duration {
        let start = self.cylinder;
        let mut slowest = Duration::ZERO;
        for angle in 0..SECTORS_PER_TRACK {
            self.cylinder = start;
            slowest = slowest.max(self.time_from(angle, transfers));
        }
        slowest
    }

    /// Returns the time if the sector with index `angle` in its track is just reaching the head.
    fn time_from(&mut self, angle: u32, transfers: &[Transfer]) -> Duration {
        // Time is counted in sectors that have passed the head, since every transfer ends with a sector.
        let mut now = angle;
        for transfer in transfers {
            let mut delay = COMMAND_TIME;
            for sector in transfer.sectors.clone() {
                delay += self.seek(sector / (SECTORS_PER_TRACK * HEADS));
                now += delay.as_nanos().div_ceil(SECTOR_TIME.as_nanos()) as u32;
                let wait = (sector + SECTORS_PER_TRACK - now % SECTORS_PER_TRACK) % SECTORS_PER_TRACK;
                now += wait + 1;
                delay = Duration::ZERO;
            }
        }
        SECTOR_TIME * (now - angle)
    }

    fn seek(&mut self, cylinder: u32) -> Duration {
        let steps = cylinder.abs_diff(self.cylinder);
        self.cylinder = cylinder;
        if steps == 0 { Duration::ZERO } else { STEP_TIME * steps + SETTLE_TIME }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes reads from pairs of a first sector and a count.
    fn reads(runs: &[(u32, u32)]) -> Vec<Transfer> {
        runs.iter().map(|&(first, count)| Transfer { is_write: false, sectors: first..first + count }).collect()
    }

    /// Returns the milliseconds, if the last sector of a track is just reaching the head.
    fn milliseconds(runs: &[(u32, u32)]) -> f64 {
        (Drive::default().time_from(17, &reads(runs)).as_secs_f64() * 1000.0).round()
    }

    #[test]
    fn a_track_takes_one_revolution_in_one_command_and_one_for_each_sector_in_many() {
        assert_eq!(milliseconds(&[(0, 18)]), 211.0);
        let singly: Vec<_> = (0..18).map(|sector| (sector, 1)).collect();
        assert_eq!(milliseconds(&singly), 211.0 + 17.0 * 200.0);
    }

    #[test]
    fn with_no_skew_the_next_track_costs_two_revolutions() {
        assert_eq!(milliseconds(&[(0, 18), (18, 18), (36, 18)]), 211.0 + 400.0 + 400.0);
    }

    #[test]
    fn a_sector_is_caught_only_if_the_command_and_the_seek_end_before_it() {
        // 2 ms fit in one sector, 20 ms in two, and 47 ms in five.
        assert_eq!(milliseconds(&[(0, 1), (2, 1)]), 44.0);
        assert_eq!(milliseconds(&[(0, 1), (36 + 2, 1)]), 244.0);
        assert_eq!(milliseconds(&[(0, 1), (36 + 3, 1)]), 56.0);
        assert_eq!(milliseconds(&[(0, 1), (360 + 5, 1)]), 278.0);
        assert_eq!(milliseconds(&[(0, 1), (360 + 6, 1)]), 89.0);
    }

    #[test]
    fn the_head_stays_where_it_was_and_the_worst_angle_counts() {
        let mut drive = Drive::default();
        assert_eq!(drive.time(&[]), Duration::ZERO);
        let last_cylinder = reads(&[(79 * 36, 1)]);
        assert_eq!(drive.time(&last_cylinder), SECTOR_TIME * (23 + 17 + 1));
        assert_eq!(drive.time(&last_cylinder), SECTOR_TIME * (1 + 17 + 1));
    }
}
