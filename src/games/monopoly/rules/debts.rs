//! Payments that are due, the debts that they can become, and bankruptcy.

use super::position::Stage;
use super::{
    Debt, Decision, Ending, Event, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Squares,
};

impl Position {
    /// Returns the open debt, if the debtor cannot pay it without a deal.
    pub fn hopeless_debt(&self) -> Option<Debt> {
        match self.decision() {
            Decision::Debt(debt) if self.worth(debt.debtor).liquid() < debt.amount => Some(debt),
            _ => None,
        }
    }

    /// Queues a payment, for `settle` to make or to open as a debt.
    pub(super) fn charge(&mut self, debtor: PlayerId, creditor: Party, amount: Money, reason: Reason) {
        if amount > Money::ZERO {
            self.charges
                .push(Debt { debtor, creditor, amount, reason })
                .expect("one card charges each seat once at most");
        }
    }

    /// Does everything that needs no decision: pays the charges that cash covers, and moves the turn on.
    pub(super) fn settle(&mut self, report: Report) {
        loop {
            if let Some(&debt) = self.charges.first() {
                if self.player(debt.debtor).cash >= debt.amount {
                    self.collect(debt, report);
                } else if self.winner().is_some() {
                    // The winner cannot go bankrupt.
                    self.charges.remove(0);
                } else {
                    report(Event::FellIntoDebt(debt));
                    return;
                }
            } else if !self.for_auction.is_empty() {
                return;
            } else if !self.is_playing(self.turn) {
                self.pass_turn();
            } else if let Stage::LeavingJail(dice) = self.stage {
                self.leave_jail(dice, report);
            } else {
                return;
            }
        }
    }

    /// Pays the first charge in the queue, which is `debt`.
    fn collect(&mut self, debt: Debt, report: Report) {
        self.charges.remove(0);
        self.transfer(debt.debtor.into(), debt.creditor, debt.amount, debt.reason, report);
    }

    pub(super) fn pay_debt(&mut self, debt: Debt, report: Report) -> Result<(), IllegalMove> {
        self.require_cash(debt.debtor, debt.amount)?;
        self.collect(debt, report);
        Ok(())
    }

    pub(super) fn forgive(&mut self, debt: Debt, report: Report) -> Result<(), IllegalMove> {
        if debt.creditor.player().is_none() {
            return Err(IllegalMove::OwedToBank);
        }
        self.charges.remove(0);
        report(Event::Forgave(debt));
        Ok(())
    }

    pub(super) fn go_bankrupt(&mut self, debt: Debt, report: Report) {
        report(Event::WentBankrupt { player: debt.debtor });
        if self.rules.has(HouseRule::SuddenDeath) && self.solvent_players().count() > 2 {
            self.ending = Some(Ending::SuddenDeath);
        }
        self.leave_game(debt.debtor, debt.creditor.player(), report);
    }

    pub(super) fn resign(&mut self, player: PlayerId, report: Report) -> Result<(), IllegalMove> {
        if !self.is_playing(player) {
            return Err(IllegalMove::NotPlaying);
        }
        report(Event::Resigned { player });
        self.leave_game(player, None, report);
        Ok(())
    }

    /// Passes all that a player has to the creditor, or to the bank if there is none.
    fn leave_game(&mut self, player: PlayerId, creditor: Option<PlayerId>, report: Report) {
        let receiver = creditor.map_or(Party::Bank, Party::Player);
        let deeds = self.player(player).deeds;
        self.clear_groups_of(deeds, report);
        self.transfer(player.into(), receiver, self.player(player).cash, Reason::Bankruptcy, report);
        self.pass_deeds(player, receiver, deeds, report);
        self.pass_jail_cards(player, creditor, self.jail_cards(player), report);

        let leaver = self.player_mut(player);
        leaver.bankrupt = true;
        leaver.jailed = None;
        self.charges.retain(|charge| charge.debtor != player && charge.creditor != player.into());
        if player == self.turn {
            self.stage = Stage::Moved;
            self.doubles = 0;
        }

        self.interest_paid = Squares::NONE;
        match creditor {
            Some(creditor) => self.charge_transfer_interest(creditor, deeds),
            None => self.return_to_bank(deeds),
        }
    }

    fn charge_transfer_interest(&mut self, receiver: PlayerId, deeds: Squares) {
        let amount = self.interest_on_receiving(deeds);
        if amount > Money::ZERO {
            self.charge(receiver, Party::Bank, amount, Reason::Interest);
            // It is due at once, before the rest of a card's charges.
            self.charges.rotate_right(1);
            self.interest_paid = deeds & self.mortgaged;
        }
    }

    fn return_to_bank(&mut self, deeds: Squares) {
        self.mortgaged -= deeds;
        if self.winner().is_some() || self.rules.has(HouseRule::NoAuctions) {
            self.for_auction = Squares::NONE;
        } else {
            self.for_auction |= deeds;
        }
    }
}
