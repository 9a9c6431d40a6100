//! Choosing which deeds to think about trading, before any price is worked out.
//!
//! A candidate exchanges all of one player's deeds in one group for all of another's in another, or for none. There
//! are too many to judge on a 386, so each decision takes those that complete groups, and a sample of the others.

use heapless::Vec;

use super::ComputerPlayer;
use crate::games::monopoly::rules::{Deal, Group, PlayerId, Squares};

/// The most that a decision judges.
pub(super) const MAX_CANDIDATES: usize = 24;
/// Judging a candidate scores every player, so a large table gets fewer candidates.
const MAX_SCORES: usize = 120;
/// The rank that a side adds by completing a group, and by adding to a group that is started.
const COMPLETES: u32 = 256;
const ADDS: u32 = 100;
/// The most rank that chance adds.
const LUCK: u32 = 256;

pub(super) type Candidates = Vec<Candidate, MAX_CANDIDATES>;

/// Deeds that it could exchange with another player.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) other: PlayerId,
    pub(super) gives: Squares,
    pub(super) gets: Squares,
    /// Whether it completes a group for this player, and for the other.
    pub(super) completes_mine: bool,
    pub(super) completes_theirs: bool,
    /// A number that looks random, and stays the same during one round.
    pub(super) luck: u32,
    /// At first its rank in the sample, and later an estimate of what it would gain.
    pub(super) score: i32,
}

impl Candidate {
    pub(super) fn deeds(&self) -> Squares {
        self.gives | self.gets
    }
}

/// One side of a candidate.
#[derive(Clone, Copy)]
struct Bundle {
    deeds: Squares,
    group: Option<Group>,
    rank: u32,
}

/// Returns what a seller could give a buyer: nothing, or the deeds of one group.
fn bundles(seller: Squares, buyer: Squares) -> Vec<Bundle, { Group::ALL.len() + 1 }> {
    let of_group = |group: Group| {
        let deeds = seller & group.squares();
        let is_started = buyer.intersects(group.squares());
        let completes = group.has_streets() && is_started && buyer.contains_all(group.squares() - deeds);
        let rank = if completes {
            COMPLETES
        } else if is_started {
            ADDS
        } else {
            0
        };
        (!deeds.is_empty()).then_some(Bundle { deeds, group: Some(group), rank })
    };
    let nothing = Bundle { deeds: Squares::NONE, group: None, rank: ADDS / 2 };
    core::iter::once(nothing).chain(Group::ALL.into_iter().filter_map(of_group)).collect()
}

/// Mixes the bits of a number. It takes the place of a generator, so the dice are left alone.
pub(super) fn scramble(number: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let mixed = (number ^ (number >> 16)).wrapping_mul(GOLDEN_RATIO);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(GOLDEN_RATIO);
    mixed ^ (mixed >> 16)
}

/// Removes and returns the candidate with the highest score, if that is positive.
pub(super) fn take_best(candidates: &mut Candidates) -> Option<Candidate> {
    let (best, _) = candidates.iter().enumerate().max_by_key(|(_, candidate)| candidate.score)?;
    Some(candidates.swap_remove(best)).filter(|best| best.score > 0)
}

impl ComputerPlayer<'_> {
    /// Returns a candidate as a deal with no cash.
    pub(super) fn deal_of(&self, candidate: &Candidate) -> Deal {
        Deal::between(self.me, candidate.other).with_deeds(candidate.gives, candidate.gets)
    }

    /// Adds the allowed candidates with one opponent to a sample, which keeps those that rank highest.
    pub(super) fn sample_candidates(
        &self,
        other: PlayerId,
        sample: &mut Candidates,
        is_allowed: impl Fn(&Candidate) -> bool,
    ) {
        let theirs = self.position.player(other).deeds;
        let their_bundles = bundles(theirs, self.deeds());
        let number = |bundle: &Bundle| bundle.group.map_or(0, |group| group as u32 + 1);
        let occasion = self.position.round() << 16 | (self.me.index() << 12 | other.index() << 8) as u32;
        let size = self.strategy.deals_judged.min(MAX_SCORES / self.position.solvent_players().count());
        let mut lowest = lowest_ranked(sample);
        for gives in &bundles(self.deeds(), theirs) {
            for gets in their_bundles.iter().filter(|gets| gets.group != gives.group) {
                let luck = scramble(occasion | number(gives) << 4 | number(gets));
                let candidate = Candidate {
                    other,
                    gives: gives.deeds,
                    gets: gets.deeds,
                    completes_mine: gets.rank == COMPLETES,
                    completes_theirs: gives.rank == COMPLETES,
                    luck: luck / LUCK,
                    score: (gives.rank + gets.rank + luck % LUCK) as i32,
                };
                let is_full = sample.len() >= size;
                if (is_full && candidate.score <= sample[lowest].score) || !is_allowed(&candidate) {
                    continue;
                }
                if is_full {
                    sample[lowest] = candidate;
                } else {
                    sample.push(candidate).ok().expect("the size is within the capacity");
                }
                lowest = lowest_ranked(sample);
            }
        }
    }
}

fn lowest_ranked(sample: &Candidates) -> usize {
    (0..sample.len()).min_by_key(|&index| sample[index].score).unwrap_or(0)
}
