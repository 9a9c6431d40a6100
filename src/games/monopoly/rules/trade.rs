//! Deals, and deeds changing hands.

use super::estate::Business;
use super::{
    Deal, Event, Group, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Side, Square, Squares,
};

impl Position {
    pub(super) fn trade(&mut self, deal: &Deal, report: Report) -> Result<(), IllegalMove> {
        self.check_deal(deal)?;
        let Deal { proposer: one, responder: other } = deal;
        self.clear_groups_of(one.deeds | other.deeds, report);
        for (gives, gets) in deal.sides() {
            // Where cash goes both ways, only the difference moves.
            self.transfer(
                gives.player.into(),
                gets.player.into(),
                gets.cash.short_of(gives.cash),
                Reason::Trade,
                report,
            );
            self.pass_deeds(gives.player, gets.player.into(), gives.deeds, report);
            self.pass_jail_cards(gives.player, Some(gets.player), gives.jail_cards, report);
        }
        for (gives, gets) in deal.sides() {
            self.transfer(
                gives.player.into(),
                Party::Bank,
                self.interest_on_receiving(gets.deeds),
                Reason::Interest,
                report,
            );
        }
        self.count_offer(deal);
        let received = (one.deeds | other.deeds) & self.mortgaged;
        self.interest_paid = if self.rules.has(HouseRule::InterestOnTransfer) { received } else { Squares::NONE };
        Ok(())
    }

    pub fn check_deal(&self, deal: &Deal) -> Result<(), IllegalMove> {
        let Deal { proposer: one, responder: other } = deal;
        if !self.is_playing(one.player) || !self.is_playing(other.player) {
            return Err(IllegalMove::NotPlaying);
        }
        if one.player == other.player {
            return Err(IllegalMove::TradeWithSelf);
        }
        if one.is_empty() && other.is_empty() {
            return Err(IllegalMove::EmptyDeal);
        }
        self.allow_business(&[one.player, other.player], Business::RaisesCash)?;
        for (gives, gets) in deal.sides() {
            let giver = self.player(gives.player);
            if let Some(square) = (gives.deeds - giver.deeds).first() {
                return Err(IllegalMove::NotOwned(square));
            }
            if gives.jail_cards > self.jail_cards(gives.player) {
                return Err(IllegalMove::NoJailCard);
            }
            let cost = gets.cash.short_of(gives.cash) + self.interest_on_receiving(gets.deeds);
            let cash = giver.cash + self.forced_sale_proceeds(gives.deeds) + gives.cash.short_of(gets.cash);
            if cost > cash {
                return Err(IllegalMove::CannotAfford { cost, cash });
            }
        }
        Ok(())
    }

    /// The color groups that a deal makes whole for one of its two sides.
    pub fn groups_completed(&self, deal: &Deal, side: Side) -> impl Iterator<Item = Group> + Clone + use<> {
        let (before, after) = self.deeds_around(deal, side);
        whole_in_only(after, before)
    }

    pub fn groups_broken(&self, deal: &Deal, side: Side) -> impl Iterator<Item = Group> + Clone + use<> {
        let (before, after) = self.deeds_around(deal, side);
        whole_in_only(before, after)
    }

    fn deeds_around(&self, deal: &Deal, side: Side) -> (Squares, Squares) {
        let (gives, gets) = (&deal[side], &deal[side.other()]);
        let before = self.player(gives.player).deeds;
        (before, (before - gives.deeds) | gets.deeds)
    }

    /// At printed prices, with a mortgaged deed counting half.
    pub fn printed_value(&self, deeds: Squares) -> Money {
        deeds
            .iter()
            .filter_map(|square| {
                Some(square.deed()?.mortgage_value() * if self.mortgaged.contains(square) { 1 } else { 2 })
            })
            .sum()
    }

    /// What is due at once from whoever is given these deeds.
    pub fn interest_on_receiving(&self, deeds: Squares) -> Money {
        if !self.rules.has(HouseRule::InterestOnTransfer) {
            return Money::ZERO;
        }
        (deeds & self.mortgaged).iter().filter_map(Square::deed).map(|deed| deed.mortgage_value().tenth()).sum()
    }

    pub(super) fn pass_deeds(&mut self, from: PlayerId, to: Party, deeds: Squares, report: Report) {
        if deeds.is_empty() {
            return;
        }
        self.player_mut(from).deeds = self.player(from).deeds - deeds;
        if let Some(to) = to.player() {
            self.player_mut(to).deeds = self.player(to).deeds | deeds;
        }
        self.forget_refusals(deeds);
        report(Event::DeedsPassed { to, deeds });
    }

    /// Cards that pass to nobody go back to their decks.
    pub(super) fn pass_jail_cards(&mut self, from: PlayerId, to: Option<PlayerId>, count: u8, report: Report) {
        for holder in self.jail_cards.iter_mut().filter(|holder| **holder == Some(from)).take(count.into()) {
            *holder = to;
            if let Some(to) = to {
                report(Event::JailCardPassed { to });
            }
        }
    }
}

fn whole_in_only(deeds: Squares, others: Squares) -> impl Iterator<Item = Group> + Clone {
    Group::STREETS
        .into_iter()
        .filter(move |group| deeds.contains_all(group.squares()) && !others.contains_all(group.squares()))
}
