//! Rent, mortgages, and when a player may do business.

use super::{Decision, Dice, Group, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Square};

/// The state of one deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    pub owner: Option<PlayerId>,
    pub buildings: u8,
    pub mortgaged: bool,
}

/// The two kinds of building, mortgaging and trading, which are allowed at different times.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Business {
    RaisesCash,
    Spends,
}

impl Position {
    /// Returns what a visitor pays. For a utility, multiply it by the total of the dice.
    pub fn rent(&self, square: Square) -> Money {
        let Some(deed) = square.deed() else { return Money::ZERO };
        let Some(owner) = self.owner(square) else { return Money::ZERO };
        if self.mortgaged.contains(square) {
            return Money::ZERO;
        }
        let held = self.player(owner).deeds & deed.group.squares();
        if !deed.group.has_streets() {
            return deed.rent(held.len() as u8 - 1);
        }
        match self.buildings(square) {
            0 if held == deed.group.squares() => deed.rent(0) * 2,
            buildings => deed.rent(buildings),
        }
    }

    /// Returns what a visitor pays after an average roll.
    pub fn average_rent(&self, square: Square) -> Money {
        match square.group() {
            Some(Group::Utility) => self.rent(square) * Dice::AVERAGE_TOTAL,
            _ => self.rent(square),
        }
    }

    pub fn cost_to_unmortgage(&self, square: Square) -> Money {
        let loan = square.mortgage_value();
        if self.interest_paid.contains(square) { loan } else { loan + loan.tenth() }
    }

    /// Returns who owns the whole of a group, if anyone does.
    pub fn group_owner(&self, group: Group) -> Option<PlayerId> {
        self.seats().find(|&player| self.player(player).deeds.contains_all(group.squares()))
    }

    /// Returns whether a player may sell, mortgage or trade now.
    pub fn may_raise_cash(&self, player: PlayerId) -> bool {
        self.check_business(&[player], Business::RaisesCash).is_ok()
    }

    /// Returns whether a player may build or unmortgage now.
    pub fn may_spend(&self, player: PlayerId) -> bool {
        self.check_business(&[player], Business::Spends).is_ok()
    }

    /// Drops whatever the turn is waiting for, on a copy that a player plans business with.
    pub(in crate::games::monopoly) fn skip_to_business(&mut self) {
        self.stage = super::position::Stage::Roll;
        self.charges.clear();
        self.for_auction = super::Squares::NONE;
    }

    /// Checks that these players may do business now.
    ///
    /// Anyone may before or after a roll. While a purchase or a debt is open,
    /// only the player who must pay may, and only to raise cash.
    pub(super) fn check_business(&self, players: &[PlayerId], business: Business) -> Result<(), IllegalMove> {
        let payer = match self.decision() {
            Decision::Roll { .. } | Decision::EndTurn { .. } => return Ok(()),
            Decision::Purchase { player, .. } => player,
            Decision::Debt(debt) => debt.debtor,
            _ => return Err(IllegalMove::NotNow),
        };
        if !players.contains(&payer) {
            return Err(IllegalMove::NotNow);
        }
        match business {
            Business::RaisesCash => Ok(()),
            Business::Spends => Err(IllegalMove::MustSettleFirst),
        }
    }

    /// Checks that a deed's owner may do business now, and returns the owner and the deed's group.
    pub(super) fn check_owner_business(
        &self,
        square: Square,
        business: Business,
    ) -> Result<(PlayerId, Group), IllegalMove> {
        let (owner, group) = self.owner(square).zip(square.group()).ok_or(IllegalMove::NotOwned(square))?;
        self.check_business(&[owner], business)?;
        Ok((owner, group))
    }

    pub(super) fn mortgage(&mut self, square: Square, report: Report) -> Result<(), IllegalMove> {
        let (owner, _) = self.check_owner_business(square, Business::RaisesCash)?;
        if self.mortgaged.contains(square) {
            return Err(IllegalMove::AlreadyMortgaged(square));
        }
        self.clear_groups_of(square.into(), report);
        self.mortgaged.insert(square);
        self.transfer(Party::Bank, owner.into(), square.mortgage_value(), Reason::Mortgage(square), report);
        Ok(())
    }

    pub(super) fn unmortgage(&mut self, square: Square, report: Report) -> Result<(), IllegalMove> {
        let (owner, _) = self.check_owner_business(square, Business::Spends)?;
        if !self.mortgaged.contains(square) {
            return Err(IllegalMove::NotMortgaged(square));
        }
        let cost = self.cost_to_unmortgage(square);
        self.require_cash(owner, cost)?;
        self.mortgaged.remove(square);
        self.transfer(owner.into(), Party::Bank, cost, Reason::Unmortgage(square), report);
        Ok(())
    }
}
