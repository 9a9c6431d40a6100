//! Why a computer player names the price that it does.

use super::answers::{Idea, PRICE_STEP};
use super::{ComputerPlayer, Level};
use crate::games::monopoly::rules::{Deal, Group, PlayerId, Side, Squares};

/// The main thing behind a price. "My" is the computer's, and "your" the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// It will go bankrupt without the cash.
    PaysMyDebt,
    /// This player has made an offer for the same deeds.
    Rival(PlayerId),
    /// The richest player will win, so it gives up no net worth.
    RichestWins,
    BreaksMyGroup(Group),
    CompletesBoth {
        mine: Group,
        yours: Group,
    },
    CompletesYourGroup(Group),
    AllMyCash,
    CompletesMyGroup(Group),
    /// It gives no deed, and would pay nothing for what it gets.
    NoUse,
    /// It would pay no more for what it gets.
    WorthNoMore,
    Favorite,
    /// `easy` goes by these.
    PrintedPrices,
    /// This player has the rest of the group.
    Blocks(PlayerId),
    /// It has more of this group.
    Collecting(Group),
    /// The other side has more of this group.
    HelpsYourGroup(Group),
    /// No group is at stake, but it parts with a deed only for a clear gain.
    WouldRatherKeep,
}

impl ComputerPlayer<'_> {
    /// Returns the reason for a price that it has named. It is the responder of the deal.
    pub fn motive(&self, deal: &Deal) -> Motive {
        let position = self.position;
        let is_at = |limit: i32| (limit..limit + PRICE_STEP).contains(&deal.price());
        if position.hopeless_debt().is_some_and(|debt| debt.debtor == self.me) {
            return Motive::PaysMyDebt;
        }
        if let Some(rival_offer) = self.rival_offer() {
            return Motive::Rival(rival_offer.proposer.player);
        }
        if self.price_that_keeps_worth(deal, Idea::Theirs).is_some_and(is_at) {
            return Motive::RichestWins;
        }
        if let Some(group) = position.groups_broken(deal, Side::Responder).next() {
            return Motive::BreaksMyGroup(group);
        }
        match Side::BOTH.map(|side| position.groups_completed(deal, side).next()) {
            [Some(yours), Some(mine)] => Motive::CompletesBoth { mine, yours },
            [Some(yours), None] => Motive::CompletesYourGroup(yours),
            _ if deal.price() < 0 && is_at(*self.payable_prices(deal).start()) => Motive::AllMyCash,
            [None, Some(mine)] => Motive::CompletesMyGroup(mine),
            [None, None] => self.motive_without_groups(deal),
        }
    }

    /// Returns the reason for the price of a deal that completes no group and breaks none.
    fn motive_without_groups(&self, deal: &Deal) -> Motive {
        let position = self.position;
        let gives = deal.responder.deeds;
        let pays = deal.price() < 0;
        let gets = deal.proposer.deeds;
        let mut wanted = groups_with_more(gets, gives).filter(|group| self.deeds().intersects(group.squares()));
        if pays && let Some(group) = wanted.next() {
            return Motive::Collecting(group);
        }
        if gives.is_empty() && deal.responder.jail_cards == 0 {
            return if pays { Motive::WorthNoMore } else { Motive::NoUse };
        }
        if gives.intersects(self.strategy.favorites) {
            return Motive::Favorite;
        }
        if self.strategy.skill == Level::Easy {
            return Motive::PrintedPrices;
        }
        let motive_for = |group: Group| {
            let rest = group.squares() - gives;
            let owner = rest.first().and_then(|square| position.owner(square));
            let has_some = |player| position.player(player).deeds.intersects(rest);
            if has_some(self.me) {
                Some(Motive::Collecting(group))
            } else if has_some(deal.proposer.player) {
                Some(Motive::HelpsYourGroup(group))
            } else {
                owner
                    .filter(|&owner| group.has_streets() && position.player(owner).deeds.contains_all(rest))
                    .map(Motive::Blocks)
            }
        };
        let otherwise = if pays { Motive::WorthNoMore } else { Motive::WouldRatherKeep };
        groups_with_more(gives, gets).find_map(motive_for).unwrap_or(otherwise)
    }
}

/// Returns the groups that one side has more deeds of. An even swap within a group brings nobody closer to all of it.
fn groups_with_more(side: Squares, other: Squares) -> impl Iterator<Item = Group> {
    Group::ALL.into_iter().filter(move |group| (side & group.squares()).len() > (other & group.squares()).len())
}
