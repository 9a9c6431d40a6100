//! A turn: rolling, jail, what each square does, and cards.

use heapless::Vec;

use super::position::Stage;
use super::{
    Card, CardEffect, Dice, Event, Group, HouseRule, IllegalMove, JailCause, MAX_PLAYERS, Money, Party, PlayerId,
    Position, Reason, Report, Rules, Square, SquareKind, TaxChoice,
};

/// The rent for each point on the dice, when a card sends a player to a utility.
const UTILITY_CARD_RATE: Money = Money(10);

/// How a token came to a square, which a railroad's or a utility's rent depends on.
#[derive(Clone, Copy)]
enum Arrival {
    ByDice(Dice),
    /// By a card that says to go to the nearest railroad or utility.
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
                    self.send_to_jail(JailCause::ThirdDouble, report);
                } else {
                    self.advance_to(self.player(player).square.ahead(dice.total()), Arrival::ByDice(dice), report);
                }
            }
        }
    }

    /// Moves by a roll that was made in jail. Doubles do not roll again.
    pub(super) fn leave_jail(&mut self, dice: Dice, report: Report) {
        self.player_mut(self.turn).jailed = None;
        self.advance_to(Square::JAIL.ahead(dice.total()), Arrival::ByDice(dice), report);
    }

    pub(super) fn pay_fine(&mut self, report: Report) -> Result<(), IllegalMove> {
        let player = self.turn;
        self.require_in_jail(player)?;
        self.require_cash(player, Rules::JAIL_FINE)?;
        self.transfer(player.into(), self.fine_collector(), Rules::JAIL_FINE, Reason::JailFine, report);
        self.player_mut(player).jailed = None;
        Ok(())
    }

    pub(super) fn use_jail_card(&mut self, report: Report) -> Result<(), IllegalMove> {
        let player = self.turn;
        self.require_in_jail(player)?;
        if self.jail_cards(player) == 0 {
            return Err(IllegalMove::NoJailCard);
        }
        self.pass_jail_cards(player, None, 1, report);
        self.player_mut(player).jailed = None;
        report(Event::UsedJailCard { player });
        Ok(())
    }

    fn require_in_jail(&self, player: PlayerId) -> Result<(), IllegalMove> {
        if self.player(player).is_in_jail() { Ok(()) } else { Err(IllegalMove::NotInJail) }
    }

    fn send_to_jail(&mut self, cause: JailCause, report: Report) {
        let player = self.player_mut(self.turn);
        player.square = Square::JAIL;
        player.jailed = Some(0);
        self.doubles = 0;
        self.stage = Stage::Moved;
        report(Event::Jailed { player: self.turn, cause });
    }

    fn advance_to(&mut self, to: Square, arrival: Arrival, report: Report) {
        let player = self.turn;
        let from = core::mem::replace(&mut self.player_mut(player).square, to);
        report(Event::Moved { player, to, backward: false });
        let passed_go = to < from;
        if passed_go && to == Square::GO && self.rules.has(HouseRule::DoubleSalary) {
            self.transfer(Party::Bank, player.into(), Rules::SALARY * 2, Reason::DoubleSalary, report);
        } else if passed_go {
            self.transfer(Party::Bank, player.into(), Rules::SALARY, Reason::Salary, report);
        }
        self.land(arrival, report);
    }

    fn land(&mut self, arrival: Arrival, report: Report) {
        let player = self.turn;
        let square = self.player(player).square;
        self.stage = Stage::Moved;
        match square.kind() {
            SquareKind::Go | SquareKind::Jail => {}
            SquareKind::Card(_) => self.stage = Stage::Draw,
            SquareKind::IncomeTax => self.stage = Stage::Tax,
            SquareKind::LuxuryTax => self.charge(player, self.fine_collector(), Rules::LUXURY_TAX, Reason::LuxuryTax),
            SquareKind::FreeParking => self.transfer(Party::Pot, player.into(), self.pot, Reason::FreeParking, report),
            SquareKind::GoToJail => self.send_to_jail(JailCause::Sent, report),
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

    /// Returns whether an owner collects no rent, for being in jail.
    pub fn is_barred_from_rent(&self, owner: PlayerId) -> bool {
        self.rules.has(HouseRule::NoRentInJail) && self.player(owner).is_in_jail()
    }

    fn charge_rent(&mut self, rent: Money) {
        let square = self.player(self.turn).square;
        if let Some(owner) = self.owner(square) {
            self.charge(self.turn, owner.into(), rent, Reason::Rent(square));
        }
    }

    pub(super) fn roll_for_utility(&mut self, dice: Dice, report: Report) {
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
        let player = self.turn;
        let from = self.player(player).square;
        if card.effect() == CardEffect::JailFree && self.jail_card_holder(card.deck()).is_some() {
            return Err(IllegalMove::CardIsHeld);
        }
        report(Event::Drew { player, card });
        self.stage = Stage::Moved;
        match card.effect() {
            CardEffect::AdvanceTo(square) => self.advance_to(square, Arrival::ByOtherCard, report),
            CardEffect::Nearest(group) => {
                let nearest = group.squares().iter().find(|&square| square > from).or(group.squares().first());
                self.advance_to(nearest.unwrap_or(from), Arrival::Nearest, report);
            }
            CardEffect::GoBack(steps) => {
                let to = from.back(steps);
                self.player_mut(player).square = to;
                report(Event::Moved { player, to, backward: true });
                self.land(Arrival::ByOtherCard, report);
            }
            CardEffect::GoToJail => self.send_to_jail(JailCause::Sent, report),
            CardEffect::JailFree if self.rules.has(HouseRule::KeepJailCards) => {
                self.jail_cards[card.deck() as usize] = Some(player);
            }
            CardEffect::JailFree => {
                self.transfer(Party::Bank, player.into(), Rules::JAIL_FINE, Reason::JailCard, report)
            }
            CardEffect::Collect(sum) => self.transfer(Party::Bank, player.into(), sum, Reason::Card, report),
            CardEffect::Pay(sum) => self.charge(player, self.fine_collector(), sum, Reason::Card),
            CardEffect::CollectFromEach(sum) => {
                for other in self.opponent_list() {
                    self.charge(other, player.into(), sum, Reason::Card);
                }
            }
            CardEffect::PayEach(sum) => {
                for other in self.opponent_list() {
                    self.charge(player, other.into(), sum, Reason::Card);
                }
            }
            CardEffect::Repairs { house, hotel } => {
                let (houses, hotels) = self.count_buildings(self.player(player).deeds);
                self.charge(player, self.fine_collector(), house * houses + hotel * hotels, Reason::Repairs);
            }
        }
        Ok(())
    }

    /// Returns the current player's opponents in a list that does not borrow the position.
    fn opponent_list(&self) -> Vec<PlayerId, MAX_PLAYERS> {
        self.opponents(self.turn).collect()
    }

    /// Returns who receives taxes and fines.
    fn fine_collector(&self) -> Party {
        if self.rules.has(HouseRule::FreeParkingPot) { Party::Pot } else { Party::Bank }
    }
}
