//! Making a deal, and deeds changing hands.

use core::ops::RangeInclusive;

use super::estate::Business;
use super::{
    Deal, Decision, Event, Group, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Side,
    Square, Squares,
};

impl Position {
    pub(super) fn trade(&mut self, deal: &Deal, report: Report) -> Result<(), IllegalMove> {
        self.check_deal(deal)?;
        self.clear_groups_of(deal.deeds(), report);
        for (gives, gets) in deal.sides() {
            // If cash goes both ways, only the difference is paid.
            let payment = gets.cash.short_of(gives.cash);
            self.transfer(gives.player.into(), gets.player.into(), payment, Reason::Trade, report);
            self.pass_deeds(gives.player, gets.player.into(), gives.deeds, report);
            self.pass_jail_cards(gives.player, Some(gets.player), gives.jail_cards, report);
        }
        for (gives, gets) in deal.sides() {
            let interest = self.interest_on_receiving(gets.deeds);
            self.transfer(gives.player.into(), Party::Bank, interest, Reason::Interest, report);
        }
        self.count_offer(deal);
        self.interest_paid =
            if self.rules.has(HouseRule::InterestOnTransfer) { deal.deeds() & self.mortgaged } else { Squares::NONE };
        Ok(())
    }

    /// Checks whether a deal is legal now. This is faster than [`check_move`](Self::check_move).
    pub fn check_deal(&self, deal: &Deal) -> Result<(), IllegalMove> {
        self.check_deal_parties(deal)?;
        if deal.proposer.is_empty() && deal.responder.is_empty() {
            return Err(IllegalMove::EmptyDeal);
        }
        self.check_business(&deal.players(), Business::RaisesCash)?;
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
        self.check_deal_during_debt(deal)
    }

    /// Checks that a deal is between two players who are in the game.
    pub fn check_deal_parties(&self, deal: &Deal) -> Result<(), IllegalMove> {
        let [proposer, responder] = deal.players();
        if !self.is_playing(proposer) || !self.is_playing(responder) {
            return Err(IllegalMove::NotPlaying);
        }
        if proposer == responder {
            return Err(IllegalMove::TradeWithSelf);
        }
        Ok(())
    }

    /// Keeps a debtor from giving the estate away to anyone but the creditor, and then going bankrupt.
    fn check_deal_during_debt(&self, deal: &Deal) -> Result<(), IllegalMove> {
        let Decision::Debt(debt) = self.decision() else { return Ok(()) };
        let side = if deal.proposer.player == debt.debtor { Side::Proposer } else { Side::Responder };
        if debt.creditor == deal[side.other()].player.into() {
            return Ok(());
        }
        let after = self.liquid_after(deal, side);
        if after < self.worth(debt.debtor).liquid() && after < debt.amount {
            return Err(IllegalMove::ShortchangesCreditor);
        }
        Ok(())
    }

    /// Returns the cash that one side could raise after a deal, by selling and mortgaging everything.
    fn liquid_after(&self, deal: &Deal, side: Side) -> Money {
        let gives = &deal[side];
        let gets = &deal[side.other()];
        let gained = self.worth(gives.player).liquid() + gets.cash + self.loans_on(gets.deeds);
        let lost = gives.cash + self.loans_on(gives.deeds) + self.interest_on_receiving(gets.deeds);
        lost.short_of(gained)
    }

    /// Returns what could still be borrowed on these deeds.
    pub fn loans_on(&self, deeds: Squares) -> Money {
        (deeds - self.mortgaged).iter().map(Square::mortgage_value).sum()
    }

    /// Returns the prices in dollars that the two sides have the cash for. The responder pays a negative price.
    pub fn payable_prices(&self, deal: &Deal) -> RangeInclusive<i32> {
        let [proposer_cash, responder_cash] = deal.sides().map(|(gives, gets)| {
            let cash = self.player(gives.player).cash + self.forced_sale_proceeds(gives.deeds);
            cash.dollars() - self.interest_on_receiving(gets.deeds).dollars()
        });
        -responder_cash..=proposer_cash
    }

    /// Returns the color groups that a deal completes for one side.
    pub fn groups_completed(&self, deal: &Deal, side: Side) -> impl Iterator<Item = Group> + Clone + use<> {
        groups_gained(self.player(deal[side].player).deeds, self.deeds_after(deal, side))
    }

    /// Returns the whole color groups of one side that a deal breaks up.
    pub fn groups_broken(&self, deal: &Deal, side: Side) -> impl Iterator<Item = Group> + Clone + use<> {
        groups_gained(self.deeds_after(deal, side), self.player(deal[side].player).deeds)
    }

    /// Returns the deeds that one side would own after a deal.
    pub fn deeds_after(&self, deal: &Deal, side: Side) -> Squares {
        (self.player(deal[side].player).deeds - deal[side].deeds) | deal[side.other()].deeds
    }

    /// Returns the sum of the deeds' printed prices, with a mortgaged deed counting half.
    pub fn printed_value(&self, deeds: Squares) -> Money {
        let value =
            |square: Square| if self.mortgaged.contains(square) { square.mortgage_value() } else { square.price() };
        deeds.iter().map(value).sum()
    }

    /// Returns the interest that is due at once from whoever receives these deeds.
    pub fn interest_on_receiving(&self, deeds: Squares) -> Money {
        if !self.rules.has(HouseRule::InterestOnTransfer) {
            return Money::ZERO;
        }
        (deeds & self.mortgaged).iter().map(|square| square.mortgage_value().tenth()).sum()
    }

    pub(super) fn pass_deeds(&mut self, from: PlayerId, to: Party, deeds: Squares, report: Report) {
        if deeds.is_empty() {
            return;
        }
        self.player_mut(from).deeds -= deeds;
        if let Some(to) = to.player() {
            self.player_mut(to).deeds |= deeds;
        }
        self.forget_stale_offers(deeds);
        report(Event::DeedsPassed { to, deeds });
    }

    /// Passes jail cards to a player, or back to their decks if `to` is `None`.
    pub(super) fn pass_jail_cards(&mut self, from: PlayerId, to: Option<PlayerId>, count: u8, report: Report) {
        for holder in self.jail_cards.iter_mut().filter(|holder| **holder == Some(from)).take(count.into()) {
            *holder = to;
            if let Some(to) = to {
                report(Event::JailCardPassed { to });
            }
        }
    }
}

/// Returns the color groups that are whole in `after` but not in `before`.
fn groups_gained(before: Squares, after: Squares) -> impl Iterator<Item = Group> + Clone {
    Group::STREETS
        .into_iter()
        .filter(move |group| after.contains_all(group.squares()) && !before.contains_all(group.squares()))
}
