//! Deals, and deeds changing hands.

use super::estate::Business;
use super::{
    Deal, Event, Group, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Square, Squares,
};

impl Position {
    pub(super) fn trade(&mut self, deal: &Deal, report: Report) -> Result<(), IllegalMove> {
        self.allow_deal(deal)?;
        let [one, other] = &deal.0;
        self.clear_groups_of(one.deeds.or(other.deeds), report);
        for (gives, gets) in deal.sides() {
            // Where cash goes both ways, only the difference moves.
            self.transfer(gives.giver.into(), gets.giver.into(), gets.cash.short_of(gives.cash), Reason::Trade, report);
            self.pass_deeds(gives.giver, gets.giver.into(), gives.deeds, report);
            self.pass_jail_cards(gives.giver, Some(gets.giver), gives.jail_cards, report);
        }
        for (gives, gets) in deal.sides() {
            self.transfer(
                gives.giver.into(),
                Party::Bank,
                self.interest_on_receiving(gets.deeds),
                Reason::Interest,
                report,
            );
        }
        self.count_offer(deal);
        let received = one.deeds.or(other.deeds).and(self.mortgaged);
        self.interest_paid = if self.rules.has(HouseRule::InterestOnTransfer) { received } else { Squares::NONE };
        Ok(())
    }

    pub fn allow_deal(&self, deal: &Deal) -> Result<(), IllegalMove> {
        let [one, other] = &deal.0;
        if !self.is_playing(one.giver) || !self.is_playing(other.giver) {
            return Err(IllegalMove::NotPlaying);
        }
        if one.giver == other.giver {
            return Err(IllegalMove::TradeWithSelf);
        }
        if one.is_empty() && other.is_empty() {
            return Err(IllegalMove::EmptyDeal);
        }
        self.allow_business(&[one.giver, other.giver], Business::RaisesCash)?;
        for (gives, gets) in deal.sides() {
            let giver = self.player(gives.giver);
            if let Some(square) = gives.deeds.except(giver.deeds).first() {
                return Err(IllegalMove::NotOwned(square));
            }
            if gives.jail_cards > self.jail_cards(gives.giver) {
                return Err(IllegalMove::NoJailCard);
            }
            let cost = gets.cash.short_of(gives.cash) + self.interest_on_receiving(gets.deeds);
            let cash = giver.cash + self.forced_sale(gives.deeds) + gives.cash.short_of(gets.cash);
            if cost > cash {
                return Err(IllegalMove::CannotAfford { cost, cash });
            }
        }
        Ok(())
    }

    /// The color groups that a deal makes whole for one of its two sides.
    pub fn groups_completed(&self, deal: &Deal, side: usize) -> impl Iterator<Item = Group> + Clone + use<> {
        let (before, after) = self.deeds_around(deal, side);
        whole_in_only(after, before)
    }

    pub fn groups_broken(&self, deal: &Deal, side: usize) -> impl Iterator<Item = Group> + Clone + use<> {
        let (before, after) = self.deeds_around(deal, side);
        whole_in_only(before, after)
    }

    fn deeds_around(&self, deal: &Deal, side: usize) -> (Squares, Squares) {
        let (gives, gets) = deal.sides()[side];
        let before = self.player(gives.giver).deeds;
        (before, before.except(gives.deeds).or(gets.deeds))
    }

    /// At printed prices, with a mortgaged deed counting half.
    pub fn printed_value(&self, deeds: Squares) -> Money {
        deeds
            .iter()
            .filter_map(|square| Some(square.deed()?.mortgage() * if self.mortgaged.contains(square) { 1 } else { 2 }))
            .sum()
    }

    /// What is due at once from whoever is given these deeds.
    pub fn interest_on_receiving(&self, deeds: Squares) -> Money {
        if !self.rules.has(HouseRule::InterestOnTransfer) {
            return Money::ZERO;
        }
        deeds.and(self.mortgaged).iter().filter_map(Square::deed).map(|deed| deed.mortgage().tenth()).sum()
    }

    pub(super) fn pass_deeds(&mut self, from: PlayerId, to: Party, deeds: Squares, report: Report) {
        if deeds.is_empty() {
            return;
        }
        self.player_mut(from).deeds = self.player(from).deeds.except(deeds);
        if let Some(to) = to.player() {
            self.player_mut(to).deeds = self.player(to).deeds.or(deeds);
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
    Group::STREETS.into_iter().filter(move |group| deeds.includes(group.squares()) && !others.includes(group.squares()))
}
