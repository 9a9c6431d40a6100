//! Charges, the debts that they become, and bankruptcy.

use super::position::Stage;
use super::{Debt, Ending, Event, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Squares};

impl Position {
    /// Queues a payment, for `settle` to make or to open as a debt.
    pub(super) fn charge(&mut self, debtor: PlayerId, creditor: Party, amount: Money, reason: Reason) {
        if amount > Money::ZERO {
            self.charges
                .push(Debt { debtor, creditor, amount, reason })
                .expect("one card charges each seat once at most");
        }
    }

    /// Does all that needs no decision: pays what cash covers, and moves the turn on.
    pub(super) fn settle(&mut self, report: Report) {
        loop {
            if let Some(&debt) = self.charges.first() {
                if self.require_cash(debt.debtor, debt.amount).is_ok() {
                    self.collect(debt, report);
                } else if self.winner().is_some() {
                    // Nobody loses a game that they have won.
                    self.charges.remove(0);
                } else {
                    return report(Event::FellIntoDebt(debt));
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
        debt.creditor.player().ok_or(IllegalMove::OwedToBank)?;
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

    fn leave_game(&mut self, player: PlayerId, heir: Option<PlayerId>, report: Report) {
        let (to, deeds) = (heir.map_or(Party::Bank, Party::Player), self.player(player).deeds);
        self.clear_groups_of(deeds, report);
        self.transfer(player.into(), to, self.player(player).cash, Reason::Bankruptcy, report);
        self.pass_deeds(player, to, deeds, report);
        self.pass_jail_cards(player, heir, self.jail_cards(player), report);
        let bankrupt = self.player_mut(player);
        (bankrupt.bankrupt, bankrupt.jailed) = (true, None);
        self.charges.retain(|charge| charge.debtor != player && charge.creditor != player.into());
        if player == self.turn {
            (self.stage, self.doubles) = (Stage::Moved, 0);
        }

        self.interest_paid = Squares::NONE;
        if let Some(heir) = heir {
            let amount = self.interest_on_receiving(deeds);
            if amount > Money::ZERO {
                self.charge(heir, Party::Bank, amount, Reason::Interest);
                // It is due at once, before the rest of a card's charges.
                self.charges.rotate_right(1);
                self.interest_paid = deeds & self.mortgaged;
            }
        } else {
            self.mortgaged -= deeds;
            self.for_auction = if self.winner().is_some() || self.rules.has(HouseRule::NoAuctions) {
                Squares::NONE
            } else {
                self.for_auction | deeds
            };
        }
    }
}
