//! What is counted during a game, to be shown at its end.

use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{Event, MAX_PLAYERS, Money, PlayerId, Position, Reason, Square};
use crate::storage::records::InPlaceVec;

pub const MAX_SAMPLES: usize = 64;
/// With more, the round of a sample would overflow.
const MAX_HALVINGS: u8 = 23;
/// Worth is kept in these, so that a sample takes two bytes.
const UNIT: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    /// Everyone's worth at the start of evenly spaced rounds.
    samples: InPlaceVec<[u16; MAX_PLAYERS], MAX_SAMPLES>,
    first_round: u32,
    /// How many times every other sample has been dropped to make room.
    halvings: u8,
    /// For each side of the board, for each square.
    rents: [[Money; 10]; 4],
    /// For each total from 2 to 12.
    rolls: [u32; 11],
    doubles: u32,
}

impl Statistics {
    pub(crate) fn note(&mut self, event: Event) {
        match event {
            Event::Rolled { dice, .. } => {
                let count = &mut self.rolls[usize::from(dice.total()) - 2];
                (*count, self.doubles) =
                    (count.saturating_add(1), self.doubles.saturating_add(dice.is_double().into()));
            }
            Event::Paid { amount, reason: Reason::Rent(square), .. } => {
                self.rents.as_flattened_mut()[square.index()] += amount
            }
            _ => {}
        }
    }

    pub(crate) fn restart(&mut self, position: &Position) {
        *self = Self::default();
        self.sample(position);
    }

    /// Takes a sample, if one is due.
    pub(crate) fn sample(&mut self, position: &Position) {
        if self.samples.is_empty() {
            self.first_round = position.round();
        }
        if position.round() != self.round_of(self.samples.len()) {
            return;
        }
        if self.samples.is_full() {
            (0..MAX_SAMPLES / 2).for_each(|place| self.samples[place] = self.samples[2 * place]);
            self.samples.truncate(MAX_SAMPLES / 2);
            self.halvings += 1;
        }
        let mut sample = [0; MAX_PLAYERS];
        for player in position.seats() {
            sample[player.index()] = u16::try_from(position.worth(player).net().0 / UNIT).unwrap_or(u16::MAX);
        }
        self.samples.extend([sample]);
    }

    pub fn round_of(&self, sample: usize) -> u32 {
        self.first_round.saturating_add((sample as u32) << self.halvings)
    }

    pub fn sample_count(&self) -> usize {
        self.samples.len()
    }

    pub fn worth(&self, sample: usize, player: PlayerId) -> Option<Money> {
        self.samples.get(sample).map(|sample| Money(u32::from(sample[player.index()]) * UNIT))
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

    pub(crate) fn is_valid(&self) -> bool {
        self.halvings <= MAX_HALVINGS
    }
}
