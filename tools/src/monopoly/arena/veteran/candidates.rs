//! Listing the deeds that could be traded, before any price is worked out.

use heapless::Vec;

use super::ComputerPlayer;
use game_night::games::monopoly::rules::{
    Deal, Group, MAX_REJECTED_OFFERS, Money, PlayerId, RejectedOffer, Square, Squares,
};

/// How often it offers the same deeds, until the position changes.
const MAX_TRIES: u8 = 5;
/// This keeps a decision quick on a 386.
const MAX_CANDIDATES: usize = 36;
/// How many lone deeds it considers selling to one player.
const MAX_LONE_SALES: usize = 3;
/// It offers a lone deed only to a player who would have more than this left after paying the printed price.
const BUYERS_MARGIN: Money = Money(50);
/// When it pays with lone deeds, they may be worth this much more than what it gets.
const MAX_OVERPAYMENT: Money = Money(200);

pub(super) type Candidates = Vec<Candidate, MAX_CANDIDATES>;

/// Deeds that it could exchange with another player.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) other: PlayerId,
    pub(super) gives: Squares,
    pub(super) gets: Squares,
    /// An estimate of what it would gain.
    pub(super) score: i32,
}

impl Candidate {
    pub(super) fn deeds(&self) -> Squares {
        self.gives | self.gets
    }
}

/// The position remembers only so many rejected offers, and one that it cannot
/// remember would be repeated forever. So the room goes to the likeliest deals.
#[derive(Clone, Copy)]
enum Priority {
    /// A swap that completes a group for each side.
    High,
    /// A purchase that completes a group.
    Medium,
    Low,
}

/// Collects the candidates that may be offered.
struct Collector<'a> {
    player: &'a ComputerPlayer<'a>,
    candidates: &'a mut Candidates,
    /// Whether this player has used less than its share of the room for rejected offers.
    has_own_room: bool,
}

impl Collector<'_> {
    fn add(&mut self, other: PlayerId, gives: Squares, gets: Squares, priority: Priority) {
        let candidate = Candidate { other, gives, gets, score: 0 };
        let remembered = self.player.position.rejected_offers().len();
        let may_offer = match (self.player.rejection_of(&candidate), priority) {
            (Some(rejected), _) => rejected.tries < MAX_TRIES,
            (None, Priority::High) => remembered < MAX_REJECTED_OFFERS,
            (None, Priority::Medium) => remembered < MAX_REJECTED_OFFERS / 2,
            (None, Priority::Low) => remembered < MAX_REJECTED_OFFERS && self.has_own_room,
        };
        if may_offer {
            // One that does not fit can wait for another turn.
            self.candidates.push(candidate).ok();
        }
    }
}

/// Returns the seller's streets of a color group, if they would complete the group for the buyer.
fn completing_streets(seller: Squares, buyer: Squares, group: Group) -> Option<Squares> {
    let held = group.squares() & seller;
    let rest = group.squares() - seller;
    (group.has_streets() && !held.is_empty() && !rest.is_empty() && buyer.contains_all(rest)).then_some(held)
}

impl ComputerPlayer<'_> {
    /// Returns a candidate as a deal with no cash.
    pub(super) fn deal_of(&self, candidate: &Candidate) -> Deal {
        Deal::between(self.me, candidate.other).with_deeds(candidate.gives, candidate.gets)
    }

    /// Returns its own offers that a player has turned down.
    pub(super) fn rejections_by(&self, other: PlayerId) -> impl Iterator<Item = &RejectedOffer> {
        self.position
            .rejected_offers()
            .iter()
            .filter(move |offer| offer.proposer == self.me && offer.responder == other)
    }

    pub(super) fn rejection_of(&self, candidate: &Candidate) -> Option<&RejectedOffer> {
        self.rejections_by(candidate.other).find(|offer| offer.deeds == candidate.deeds())
    }

    /// Lists those that complete one of its groups first, in case there is not room for all.
    pub(super) fn list_candidates(&self, candidates: &mut Candidates) {
        let position = self.position;
        let own_rejections = position.rejected_offers().iter().filter(|offer| offer.proposer == self.me).count();
        let has_own_room = own_rejections < MAX_REJECTED_OFFERS / 2 / position.solvent_players().count();
        let mut collector = Collector { player: self, candidates, has_own_room };

        let partners = position
            .opponents(self.me)
            .filter(|&other| i32::from(position.offers_this_turn(other)) < self.weights.max_offers);
        for other in partners.clone() {
            self.list_completions(other, &mut collector);
        }
        for other in partners.clone() {
            self.list_minor_deals(other, &mut collector);
        }
        // Once it has a group to build on, a lone deed may be more use as cash.
        if self.spare_deeds() != self.deeds() {
            for other in partners {
                let can_pay =
                    |&deed: &Squares| position.printed_value(deed) + BUYERS_MARGIN < position.player(other).cash;
                for deed in self.lone_deeds().filter(can_pay).take(MAX_LONE_SALES) {
                    collector.add(other, deed, Squares::NONE, Priority::Low);
                }
            }
        }
    }

    /// Lists the swaps and purchases that complete one of its groups.
    fn list_completions(&self, other: PlayerId, collector: &mut Collector) {
        let mine = self.deeds();
        let theirs = self.position.player(other).deeds;
        for wanted in Group::STREETS {
            let Some(gets) = completing_streets(theirs, mine, wanted) else { continue };
            for offered in Group::STREETS {
                if offered != wanted
                    && let Some(gives) = completing_streets(mine, theirs, offered)
                {
                    collector.add(other, gives, gets, Priority::High);
                }
            }
            collector.add(other, Squares::NONE, gets, Priority::Medium);
            let payment = self.payment_in_deeds(theirs, gets);
            if !payment.is_empty() {
                collector.add(other, payment, gets, Priority::Medium);
            }
        }
    }

    /// Lists the sales that complete the other player's groups, and the purchases that complete nothing.
    fn list_minor_deals(&self, other: PlayerId, collector: &mut Collector) {
        let mine = self.deeds();
        let theirs = self.position.player(other).deeds;
        for group in Group::ALL {
            if let Some(gives) = completing_streets(mine, theirs, group) {
                collector.add(other, gives, Squares::NONE, Priority::Low);
                let gets = (self.useful_deeds() & theirs) - group.squares();
                if !gets.is_empty() {
                    collector.add(other, gives, gets, Priority::Low);
                }
                continue;
            }
            let held = group.squares() & theirs;
            let holds_part = !held.is_empty() && held != group.squares();
            // One utility alone is not worth an offer.
            let is_useful = group != Group::Utility || group.squares().intersects(mine);
            if holds_part && is_useful && completing_streets(theirs, mine, group).is_none() {
                collector.add(other, Squares::NONE, held, Priority::Low);
            }
        }
    }

    /// Returns the railroads, and the color groups in which it has a street.
    fn useful_deeds(&self) -> Squares {
        let mine = self.deeds();
        let started = Group::STREETS.into_iter().map(Group::squares).filter(|group| group.intersects(mine));
        Group::Railroad.squares() | started.collect()
    }

    /// Returns each deed that is its only one in a group, from the last group to the first.
    fn lone_deeds(&self) -> impl Iterator<Item = Squares> {
        let mine = self.deeds();
        Group::ALL.into_iter().rev().map(move |group| group.squares() & mine).filter(|held| held.len() == 1)
    }

    /// Returns lone deeds to pay with in place of cash. None of them completes a group for the other player.
    fn payment_in_deeds(&self, theirs: Squares, gets: Squares) -> Squares {
        let max_value = self.position.printed_value(gets) + MAX_OVERPAYMENT;
        let mut payment = Squares::NONE;
        for deed in self.lone_deeds() {
            let Some(group) = deed.first().and_then(Square::group) else { continue };
            let completes = group.has_streets() && (theirs | deed).contains_all(group.squares());
            let is_spare = group != Group::Railroad && !group.squares().intersects(gets) && !completes;
            if is_spare && self.position.printed_value(payment | deed) <= max_value {
                payment |= deed;
            }
        }
        payment
    }
}
