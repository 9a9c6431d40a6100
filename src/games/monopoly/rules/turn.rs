//! A turn: rolling, jail, what each square does, cards, and buying a deed.

use super::position::Stage;
use super::{
    Card, CardEffect, Dice, Event, Group, HouseRule, IllegalMove, JailCause, Money, Party, PlayerId, Position, Reason,
    Report, Rules, Square, SquareKind, TaxChoice,
};

const UTILITY_CARD_RATE: Money = Money(10);

/// How a token came to a square, which a railroad's or a utility's rent depends on.
#[derive(Clone, Copy)]
enum Arrival {
    ByDice(Dice),
    /// Sent to the nearest of a group.
    Nearest,
    ByOtherCard,
}

impl Position {
    pub(super) fn roll(&mut self, dice: Dice, report: Report) {
        let player = self.turn;
        report(Event::Rolled { player, dice });
        match self.player(player).jailed {
            Some(_) if dice.is_double() => {
                report(Event::LeftJailOnDoubles { player });
                self.leave_jail(dice, report);
            }
            Some(failed) if failed + 1 < Rules::ROLL_LIMIT => {
                self.player_mut(player).jailed = Some(failed + 1);
                self.stage = Stage::Moved;
                report(Event::StayedInJail { player });
            }
            Some(_) => {
                self.charge(player, self.fine_collector(), Rules::JAIL_FINE, Reason::ForcedJailFine);
                self.stage = Stage::LeavingJail(dice);
            }
            None => {
                self.doubles = if dice.is_double() { self.doubles + 1 } else { 0 };
                if self.doubles == Rules::ROLL_LIMIT {
                    self.imprison(JailCause::ThirdDouble, report);
                } else {
                    self.advance_to(self.player(player).square.ahead(dice.total()), Arrival::ByDice(dice), report);
                }
            }
        }
    }

    /// Moves by a roll made in jail, which never earns another.
    pub(super) fn leave_jail(&mut self, dice: Dice, report: Report) {
        self.player_mut(self.turn).jailed = None;
        self.advance_to(Square::JAIL.ahead(dice.total()), Arrival::ByDice(dice), report);
    }

    pub(super) fn pay_fine(&mut self, report: Report) -> Result<(), IllegalMove> {
        let player = self.turn;
        self.player(player).jailed.ok_or(IllegalMove::NotInJail)?;
        self.require_cash(player, Rules::JAIL_FINE)?;
        self.transfer(player.into(), self.fine_collector(), Rules::JAIL_FINE, Reason::JailFine, report);
        self.player_mut(player).jailed = None;
        Ok(())
    }

    pub(super) fn use_jail_card(&mut self, report: Report) -> Result<(), IllegalMove> {
        let player = self.turn;
        self.player(player).jailed.ok_or(IllegalMove::NotInJail)?;
        *self.jail_cards.iter_mut().find(|holder| **holder == Some(player)).ok_or(IllegalMove::NoJailCard)? = None;
        self.player_mut(player).jailed = None;
        report(Event::UsedJailCard { player });
        Ok(())
    }

    fn imprison(&mut self, cause: JailCause, report: Report) {
        let player = self.player_mut(self.turn);
        (player.square, player.jailed) = (Square::JAIL, Some(0));
        (self.doubles, self.stage) = (0, Stage::Moved);
        report(Event::Jailed { player: self.turn, cause });
    }

    fn advance_to(&mut self, to: Square, arrival: Arrival, report: Report) {
        let player = self.turn;
        let from = core::mem::replace(&mut self.player_mut(player).square, to);
        report(Event::Moved { player, to, backward: false });
        if to < from {
            let is_doubled = to == Square::GO && self.rules.has(HouseRule::DoubleSalary);
            let (salary, reason) =
                if is_doubled { (Rules::SALARY * 2, Reason::DoubleSalary) } else { (Rules::SALARY, Reason::Salary) };
            self.transfer(Party::Bank, player.into(), salary, reason, report);
        }
        self.land(arrival, report);
    }

    fn land(&mut self, arrival: Arrival, report: Report) {
        let (player, square) = (self.turn, self.player(self.turn).square);
        self.stage = Stage::Moved;
        match square.kind() {
            SquareKind::Go | SquareKind::Jail => {}
            SquareKind::Card(_) => self.stage = Stage::Draw,
            SquareKind::IncomeTax => self.stage = Stage::Tax,
            SquareKind::LuxuryTax => self.charge(player, self.fine_collector(), Rules::LUXURY_TAX, Reason::LuxuryTax),
            SquareKind::FreeParking => self.transfer(Party::Pot, player.into(), self.pot, Reason::FreeParking, report),
            SquareKind::GoToJail => self.imprison(JailCause::Sent, report),
            SquareKind::Deed(deed) => match self.owner(square) {
                None => self.stage = Stage::Purchase,
                Some(owner) if owner == player => {}
                Some(_) if self.mortgaged.contains(square) => report(Event::NoRentOnMortgage { square }),
                Some(owner) if self.is_barred_from_rent(owner) => report(Event::NoRentInJail { owner }),
                Some(_) => match (deed.group, arrival) {
                    (Group::Utility, Arrival::ByDice(dice)) => self.charge_rent(self.rent(square) * dice.total()),
                    (Group::Utility, _) => self.stage = Stage::UtilityRoll,
                    (_, Arrival::Nearest) => self.charge_rent(self.rent(square) * 2),
                    _ => self.charge_rent(self.rent(square)),
                },
            },
        }
    }

    pub fn is_barred_from_rent(&self, owner: PlayerId) -> bool {
        self.rules.has(HouseRule::NoRentInJail) && self.player(owner).is_in_jail()
    }

    fn charge_rent(&mut self, rent: Money) {
        let square = self.player(self.turn).square;
        if let Some(owner) = self.owner(square) {
            self.charge(self.turn, owner.into(), rent, Reason::Rent(square));
        }
    }

    pub(super) fn throw_for_utility(&mut self, dice: Dice, report: Report) {
        report(Event::Rolled { player: self.turn, dice });
        self.stage = Stage::Moved;
        self.charge_rent(UTILITY_CARD_RATE * dice.total());
    }

    pub(super) fn choose_tax(&mut self, choice: TaxChoice) {
        let tax = match choice {
            TaxChoice::Flat => Rules::FLAT_INCOME_TAX,
            TaxChoice::TenPercent => self.worth(self.turn).gross().tenth(),
        };
        self.stage = Stage::Moved;
        self.charge(self.turn, self.fine_collector(), tax, Reason::IncomeTax);
    }

    pub(super) fn draw(&mut self, card: Card, report: Report) -> Result<(), IllegalMove> {
        let (player, at) = (self.turn, self.player(self.turn).square);
        if card.effect() == CardEffect::JailFree && self.jail_card_holder(card.deck()).is_some() {
            return Err(IllegalMove::CardIsHeld);
        }
        report(Event::Drew { player, card });
        self.stage = Stage::Moved;
        match card.effect() {
            CardEffect::AdvanceTo(square) => self.advance_to(square, Arrival::ByOtherCard, report),
            CardEffect::Nearest(group) => {
                let nearest = group.squares().iter().find(|&square| square > at).or(group.squares().first());
                self.advance_to(nearest.unwrap_or(at), Arrival::Nearest, report);
            }
            CardEffect::GoBack(steps) => {
                self.player_mut(player).square = at.back(steps);
                report(Event::Moved { player, to: at.back(steps), backward: true });
                self.land(Arrival::ByOtherCard, report);
            }
            CardEffect::GoToJail => self.imprison(JailCause::Sent, report),
            CardEffect::JailFree if self.rules.has(HouseRule::KeepJailCards) => {
                self.jail_cards[card.deck() as usize] = Some(player)
            }
            CardEffect::JailFree => {
                self.transfer(Party::Bank, player.into(), Rules::JAIL_FINE, Reason::JailCard, report)
            }
            CardEffect::Collect(sum) => self.transfer(Party::Bank, player.into(), sum, Reason::Card, report),
            CardEffect::Pay(sum) => self.charge(player, self.fine_collector(), sum, Reason::Card),
            CardEffect::CollectFromEach(sum) => self.charge_each(sum, |other| (other, player)),
            CardEffect::PayEach(sum) => self.charge_each(sum, |other| (player, other)),
            CardEffect::Repairs { house, hotel } => {
                let (houses, hotels) = self.count_buildings(self.player(player).deeds);
                self.charge(player, self.fine_collector(), house * houses + hotel * hotels, Reason::Repairs);
            }
        }
        Ok(())
    }

    fn charge_each(&mut self, sum: Money, payer_and_payee: impl Fn(PlayerId) -> (PlayerId, PlayerId)) {
        let others: heapless::Vec<PlayerId, { super::MAX_PLAYERS }> = self.opponents(self.turn).collect();
        for (payer, payee) in others.into_iter().map(payer_and_payee) {
            self.charge(payer, payee.into(), sum, Reason::Card);
        }
    }

    fn fine_collector(&self) -> Party {
        if self.rules.has(HouseRule::FreeParkingPot) { Party::Pot } else { Party::Bank }
    }

    pub(super) fn buy(&mut self, square: Square, report: Report) -> Result<(), IllegalMove> {
        let price = square.deed().ok_or(IllegalMove::NotNow)?.price();
        self.sell_deed(square, self.turn, price, Reason::Purchase(square), report)?;
        self.stage = Stage::Moved;
        Ok(())
    }

    pub(super) fn decline(&mut self, square: Square, report: Report) {
        report(Event::Declined { player: self.turn, square });
        if !self.rules.has(HouseRule::NoAuctions) {
            self.for_auction = self.for_auction.with(square);
        }
        self.stage = Stage::Moved;
    }

    /// Anyone still in the game may bid, from $1 up to all their cash.
    pub fn check_bid(&self, bidder: PlayerId, price: Money) -> Result<(), IllegalMove> {
        match price {
            _ if !self.is_playing(bidder) => Err(IllegalMove::NotPlaying),
            Money::ZERO => Err(IllegalMove::BidTooLow(Money(1))),
            _ => self.require_cash(bidder, price),
        }
    }

    pub(super) fn sell_at_auction(
        &mut self,
        square: Square,
        buyer: PlayerId,
        price: Money,
        report: Report,
    ) -> Result<(), IllegalMove> {
        self.check_bid(buyer, price)?;
        self.sell_deed(square, buyer, price, Reason::Auction(square), report)?;
        self.for_auction = self.for_auction.without(square);
        Ok(())
    }

    pub(super) fn leave_unsold(&mut self, square: Square, report: Report) {
        self.for_auction = self.for_auction.without(square);
        report(Event::Unsold { square });
    }

    fn sell_deed(
        &mut self,
        square: Square,
        buyer: PlayerId,
        price: Money,
        reason: Reason,
        report: Report,
    ) -> Result<(), IllegalMove> {
        self.require_cash(buyer, price)?;
        self.transfer(buyer.into(), Party::Bank, price, reason, report);
        self.player_mut(buyer).deeds = self.player(buyer).deeds.with(square);
        self.forget_refusals(super::Squares::from(square));
        Ok(())
    }
}
