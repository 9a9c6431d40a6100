//! What is counted during a game, to be shown at its end.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{Event, MAX_PLAYERS, Money, PlayerId, Position, Reason, Square};

const LOWEST_ROLL: usize = 2;
pub const MAX_SAMPLES: usize = 64;
/// With more, the round of a sample would overflow.
const MAX_HALVINGS: u8 = 23;
/// Worth is stored in units of this many dollars, so that it fits in two bytes.
const WORTH_UNIT: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    /// Everyone's worth at the start of evenly spaced rounds.
    samples: Vec<[u16; MAX_PLAYERS], MAX_SAMPLES>,
    first_round: u32,
    /// How many times every other sample has been dropped to make room.
    halvings: u8,
    /// The rent that each square has earned, by side of the board.
    rents: [[Money; 10]; 4],
    /// How often each total from 2 to 12 was rolled.
    rolls: [u32; 11],
    doubles: u32,
}

impl Statistics {
    pub(super) fn record(&mut self, event: Event) {
        match event {
            Event::Rolled { dice, .. } => {
                let count = &mut self.rolls[usize::from(dice.total()) - LOWEST_ROLL];
                *count = count.saturating_add(1);
                if dice.is_double() {
                    self.doubles = self.doubles.saturating_add(1);
                }
            }
            Event::Paid { amount, reason: Reason::Rent(square), .. } => {
                self.rents.as_flattened_mut()[square.index()] += amount;
            }
            _ => {}
        }
    }

    pub(super) fn restart(&mut self, position: &Position) {
        *self = Self::default();
        self.sample(position);
    }

    /// Takes a sample, if one is due.
    pub(super) fn sample(&mut self, position: &Position) {
        if self.samples.is_empty() {
            self.first_round = position.round();
        }
        if position.round() != self.round_of(self.samples.len()) {
            return;
        }
        if self.samples.is_full() {
            for index in 0..MAX_SAMPLES / 2 {
                self.samples[index] = self.samples[2 * index];
            }
            self.samples.truncate(MAX_SAMPLES / 2);
            self.halvings += 1;
        }
        let mut sample = [0; MAX_PLAYERS];
        for player in position.seats() {
            sample[player.index()] = u16::try_from(position.worth(player).net().0 / WORTH_UNIT).unwrap_or(u16::MAX);
        }
        // `expect` would add 1 KB of `Debug` code to the PC's program.
        if self.samples.push(sample).is_err() {
            unreachable!("room was just made");
        }
    }

    /// Returns the round at whose start a sample is taken.
    pub fn round_of(&self, sample: usize) -> u32 {
        self.first_round.saturating_add((sample as u32) << self.halvings)
    }

    pub fn sample_count(&self) -> usize {
        self.samples.len()
    }

    pub fn worth(&self, sample: usize, player: PlayerId) -> Option<Money> {
        self.samples.get(sample).map(|sample| Money(u32::from(sample[player.index()]) * WORTH_UNIT))
    }

    pub fn rent_earned(&self, square: Square) -> Money {
        self.rents.as_flattened()[square.index()]
    }

    pub fn rolls(&self) -> &[u32; 11] {
        &self.rolls
    }

    pub fn doubles(&self) -> u32 {
        self.doubles
    }

    pub(super) fn is_valid(&self) -> bool {
        self.halvings <= MAX_HALVINGS
    }
}
