//! Which deeds might change hands, before any talk of a price.

use heapless::Vec;

use super::ComputerPlayer;
use crate::games::monopoly::rules::{Deal, Group, MAX_REJECTED_OFFERS, Money, PlayerId, RejectedOffer, Squares};

/// For the same deeds, until something changes.
const MAX_TRIES: u8 = 5;
/// This keeps a decision quick on a 386.
const MAX_IDEAS: usize = 36;

pub(super) type Ideas = Vec<Idea, MAX_IDEAS>;

/// Deeds to exchange, and how promising that looks.
#[derive(Clone, Copy)]
pub(super) struct Idea {
    pub(super) other: PlayerId,
    pub(super) gives: Squares,
    pub(super) gets: Squares,
    pub(super) promise: i32,
}

impl Idea {
    pub(super) fn deeds(&self) -> Squares {
        self.gives | self.gets
    }
}

/// What the first holds of a group that the two hold whole between them.
fn lacked(holder: Squares, other: Squares, group: Group) -> Option<Squares> {
    let (held, rest) = (group.squares() & holder, group.squares() - holder);
    (group.has_streets() && !held.is_empty() && !rest.is_empty() && other.contains_all(rest)).then_some(held)
}

impl ComputerPlayer<'_> {
    pub(super) fn deal_of(&self, idea: &Idea) -> Deal {
        Deal::between(self.me, idea.other).with_deeds(idea.gives, idea.gets)
    }

    /// Those of its own offers that a player has turned down.
    pub(super) fn refusals_by(&self, other: PlayerId) -> impl Iterator<Item = &RejectedOffer> {
        self.position
            .rejected_offers()
            .iter()
            .filter(move |refused| (refused.proposer, refused.responder) == (self.me, other))
    }

    pub(super) fn refusal(&self, idea: &Idea) -> Option<&RejectedOffer> {
        self.refusals_by(idea.other).find(|refused| refused.deeds == idea.deeds())
    }

    /// Those that complete a group come first, in case there is not room for all.
    pub(super) fn gather_ideas(&self, ideas: &mut Ideas) {
        let (position, mine) = (self.position, self.position.player(self.me).deeds);
        let own_refusals = position.rejected_offers().iter().filter(|refused| refused.proposer == self.me).count();
        let may_try_more = position.rejected_offers().len() < MAX_REJECTED_OFFERS;
        // Some room for refusals is kept for swaps, which are the likeliest to be taken.
        let may_try_buying = position.rejected_offers().len() < MAX_REJECTED_OFFERS / 2;
        let may_try_anything =
            may_try_more && own_refusals < MAX_REJECTED_OFFERS / 2 / position.solvent_players().count();
        let mut consider = |other, gives, gets, may_be_new: bool| {
            let idea = Idea { other, gives, gets, promise: 0 };
            if self.refusal(&idea).map_or(may_be_new, |refused| refused.tries < MAX_TRIES) {
                // There is always another turn.
                let _ = ideas.push(idea);
            }
        };
        let listeners = position
            .opponents(self.me)
            .filter(|&other| i32::from(position.offers_this_turn(other)) < self.weights.max_offers);
        for other in listeners.clone() {
            let theirs = position.player(other).deeds;
            for (wanted, gets) in Group::ALL.into_iter().filter_map(|group| Some((group, lacked(theirs, mine, group)?)))
            {
                let swaps = Group::ALL.into_iter().filter(|&group| group != wanted);
                swaps
                    .filter_map(|group| lacked(mine, theirs, group))
                    .for_each(|gives| consider(other, gives, gets, may_try_more));
                consider(other, Squares::NONE, gets, may_try_buying);
                if self.is_cunning()
                    && let Some(payment) = self.odds_and_ends(theirs, gets)
                {
                    consider(other, payment, gets, may_try_buying);
                }
            }
        }
        if !self.is_cunning() {
            return;
        }
        for other in listeners.clone() {
            let theirs = position.player(other).deeds;
            for group in Group::ALL {
                let (held, is_started) = (group.squares() & theirs, !(group.squares() & mine).is_empty());
                if let Some(gives) = lacked(mine, theirs, group) {
                    consider(other, gives, Squares::NONE, may_try_anything);
                    let gets = (self.useful_deeds() & theirs) - group.squares();
                    if !gets.is_empty() {
                        consider(other, gives, gets, may_try_anything);
                    }
                } else if !held.is_empty()
                    && held != group.squares()
                    && (is_started || group != Group::Utility)
                    && lacked(theirs, mine, group).is_none()
                {
                    consider(other, Squares::NONE, held, may_try_anything);
                }
            }
        }
        // With a group to build on, a lone deed may do more as cash.
        for other in listeners.filter(|_| self.spare_deeds() != mine) {
            let can_pay = |&gives: &Squares| position.printed_value(gives) + Money(50) < position.player(other).cash;
            self.lone_deeds()
                .filter(can_pay)
                .take(3)
                .for_each(|gives| consider(other, gives, Squares::NONE, may_try_anything));
        }
    }

    /// The railroads, and the color groups that it has begun.
    fn useful_deeds(&self) -> Squares {
        let mine = self.position.player(self.me).deeds;
        let begun = Group::STREETS.into_iter().map(Group::squares).filter(|group| !(*group & mine).is_empty());
        begun.fold(Group::Railroad.squares(), |all, more| all | more)
    }

    /// Each deed that is all it has of a group, from the far end of the board.
    fn lone_deeds(&self) -> impl Iterator<Item = Squares> {
        let mine = self.position.player(self.me).deeds;
        Group::ALL.into_iter().rev().map(move |group| group.squares() & mine).filter(|held| held.len() == 1)
    }

    /// Lone deeds to pay with when cash is short, which complete nothing for the other side.
    fn odds_and_ends(&self, theirs: Squares, gets: Squares) -> Option<Squares> {
        let (position, mut bundle) = (self.position, Squares::NONE);
        let most = position.printed_value(gets) + Money(200);
        for held in self.lone_deeds() {
            let group = held.first()?.group()?;
            let completes = group.has_streets() && (theirs | held).contains_all(group.squares());
            let is_spare = group != Group::Railroad && (group.squares() & gets).is_empty() && !completes;
            if is_spare && position.printed_value(bundle | held) <= most {
                bundle |= held;
            }
        }
        (!bundle.is_empty()).then_some(bundle)
    }
}
