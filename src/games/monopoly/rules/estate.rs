//! What an owner does with deeds: rent, buildings and mortgages.

use super::{
    Building, Decision, Group, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Square,
    Squares,
};

/// The number of buildings that stands for a hotel.
pub const HOTEL: u8 = 5;

/// How one deed stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    pub owner: Option<PlayerId>,
    pub buildings: u8,
    pub mortgaged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Business {
    RaisesCash,
    Spends,
}

impl Position {
    /// What a visitor pays. For a utility, that is for each pip of the dice.
    pub fn rent(&self, square: Square) -> Money {
        let (Some(deed), Some(owner)) = (square.deed(), self.owner(square)) else { return Money::ZERO };
        let held = self.player(owner).deeds & deed.group.squares();
        match self.buildings(square) {
            _ if self.mortgaged.contains(square) => Money::ZERO,
            _ if !deed.group.has_streets() => deed.rent(held.len() as u8 - 1),
            0 if held == deed.group.squares() => deed.rent(0) * 2,
            buildings => deed.rent(buildings),
        }
    }

    /// What a visitor pays after an average roll.
    pub fn average_rent(&self, square: Square) -> Money {
        self.rent(square) * if square.group() == Some(Group::Utility) { 7 } else { 1 }
    }

    /// The houses and the hotels on these squares.
    pub fn count_buildings(&self, squares: Squares) -> (u8, u8) {
        squares.iter().fold((0, 0), |(houses, hotels), square| match self.buildings(square) {
            HOTEL => (houses, hotels + 1),
            more => (houses + more, hotels),
        })
    }

    pub(super) fn cost_of_buildings(&self, squares: Squares) -> Money {
        squares.iter().filter_map(|square| Some(square.group()?.house_cost() * self.buildings(square))).sum()
    }

    /// What the buildings fetch that must be sold before these deeds are mortgaged or traded.
    pub fn forced_sale_proceeds(&self, deeds: Squares) -> Money {
        groups_of(deeds).map(|group| self.cost_of_buildings(group.squares()).half()).sum()
    }

    pub fn cost_to_unmortgage(&self, square: Square) -> Money {
        let loan = square.mortgage_value();
        if self.interest_paid.contains(square) { loan } else { loan + loan.tenth() }
    }

    /// Anyone may do business before or after a roll. While a purchase or a
    /// debt is open, only the player concerned may, and only to raise cash.
    pub(super) fn allow_business(&self, by: &[PlayerId], business: Business) -> Result<(), IllegalMove> {
        let concerned = match self.decision() {
            Decision::Roll { .. } | Decision::EndTurn { .. } => return Ok(()),
            Decision::Purchase { player, .. } => player,
            Decision::Debt(debt) => debt.debtor,
            _ => return Err(IllegalMove::NotNow),
        };
        match business {
            _ if !by.contains(&concerned) => Err(IllegalMove::NotNow),
            Business::RaisesCash => Ok(()),
            Business::Spends => Err(IllegalMove::MustSettleFirst),
        }
    }

    fn owner_at_business(&self, square: Square, business: Business) -> Result<(PlayerId, Group), IllegalMove> {
        let found = self.owner(square).zip(square.group()).ok_or(IllegalMove::NotOwned(square))?;
        self.allow_business(&[found.0], business)?;
        Ok(found)
    }

    pub(super) fn build(&mut self, street: Square, count: u8, report: Report) -> Result<(), IllegalMove> {
        self.build_for(street, count, street.house_cost() * count, report)
    }

    pub(super) fn win_piece(&mut self, street: Square, price: Money, report: Report) -> Result<(), IllegalMove> {
        self.shortage_bidders(Building::after(self.buildings(street))).ok_or(IllegalMove::NotScarce)?;
        if price < street.house_cost() {
            return Err(IllegalMove::BidTooLow(street.house_cost()));
        }
        self.build_for(street, 1, price, report)
    }

    fn build_for(&mut self, street: Square, count: u8, cost: Money, report: Report) -> Result<(), IllegalMove> {
        let (owner, group) = self.owner_at_business(street, Business::Spends)?;
        let (squares, before) = (group.squares(), self.buildings(street));
        if !group.has_streets() {
            return Err(IllegalMove::NotAStreet(street));
        }
        if let Some(missing) = (squares - self.player(owner).deeds).first() {
            return Err(IllegalMove::GroupIncomplete(missing));
        }
        if let Some(mortgaged) = (squares & self.mortgaged).first() {
            return Err(IllegalMove::GroupMortgaged(mortgaged));
        }
        if before == HOTEL {
            return Err(IllegalMove::HasHotel(street));
        }
        if let Some(lesser) = squares.iter().find(|&other| self.buildings(other) < before) {
            return Err(IllegalMove::BuildHereFirst(lesser));
        }
        let now =
            before.checked_add(count).filter(|&now| now <= HOTEL).ok_or(IllegalMove::RoomForOnly(HOTEL - before))?;
        self.allow_change(street, group, now)?;
        self.require_cash(owner, cost)?;
        self.set_buildings(street, now);
        self.transfer(owner.into(), Party::Bank, cost, Reason::Built { street, now }, report);
        Ok(())
    }

    pub(super) fn sell(&mut self, street: Square, count: u8, report: Report) -> Result<(), IllegalMove> {
        let (owner, group) = self.owner_at_business(street, Business::RaisesCash)?;
        let now = self.buildings(street).checked_sub(count).ok_or(IllegalMove::HasOnly(self.buildings(street)))?;
        self.allow_change(street, group, now)?;
        self.set_buildings(street, now);
        self.transfer(
            Party::Bank,
            owner.into(),
            group.house_cost().half() * count,
            Reason::Sold { street, now },
            report,
        );
        Ok(())
    }

    /// Whether the group and the bank allow a street to be left with `now` buildings.
    fn allow_change(&self, street: Square, group: Group, now: u8) -> Result<(), IllegalMove> {
        if now == self.buildings(street) {
            return Err(IllegalMove::NoneAskedFor);
        }
        let mut neighbors = group.squares().without(street).iter();
        if self.rules.has(HouseRule::StrictlyEven) && neighbors.any(|other| self.buildings(other).abs_diff(now) > 1) {
            return Err(IllegalMove::Uneven);
        }
        let (building, needed, error) = match (self.buildings(street), now) {
            (_, HOTEL) => (Building::Hotel, 1, IllegalMove::BankIsOutOfHotels),
            (HOTEL, _) => (Building::House, now, IllegalMove::BankIsOutOfHouses),
            (before, _) => (Building::House, now.saturating_sub(before), IllegalMove::BankIsOutOfHouses),
        };
        if self.bank_stock(building).is_some_and(|stock| stock < needed) { Err(error) } else { Ok(()) }
    }

    pub(super) fn sell_group(&mut self, street: Square, report: Report) -> Result<(), IllegalMove> {
        self.owner_at_business(street, Business::RaisesCash)?;
        let deeds = Squares::from(street);
        if self.forced_sale_proceeds(deeds) == Money::ZERO {
            return Err(IllegalMove::HasOnly(0));
        }
        self.clear_groups_of(deeds, report);
        Ok(())
    }

    /// Sells every building in the groups that these deeds belong to.
    pub(super) fn clear_groups_of(&mut self, deeds: Squares, report: Report) {
        for group in groups_of(deeds) {
            // A group with buildings has one owner.
            let Some(owner) = group.squares().first().and_then(|street| self.owner(street)) else { continue };
            let proceeds = self.cost_of_buildings(group.squares()).half();
            group.squares().iter().for_each(|street| self.set_buildings(street, 0));
            self.transfer(Party::Bank, owner.into(), proceeds, Reason::SoldGroup(group), report);
        }
    }

    pub(super) fn mortgage(&mut self, square: Square, report: Report) -> Result<(), IllegalMove> {
        let (owner, _) = self.owner_at_business(square, Business::RaisesCash)?;
        let loan = square.deed().ok_or(IllegalMove::NotOwned(square))?.mortgage_value();
        if self.mortgaged.contains(square) {
            return Err(IllegalMove::AlreadyMortgaged(square));
        }
        self.clear_groups_of(Squares::from(square), report);
        self.mortgaged = self.mortgaged.with(square);
        self.transfer(Party::Bank, owner.into(), loan, Reason::Mortgage(square), report);
        Ok(())
    }

    pub(super) fn unmortgage(&mut self, square: Square, report: Report) -> Result<(), IllegalMove> {
        let (owner, _) = self.owner_at_business(square, Business::Spends)?;
        if !self.mortgaged.contains(square) {
            return Err(IllegalMove::NotMortgaged(square));
        }
        let cost = self.cost_to_unmortgage(square);
        self.require_cash(owner, cost)?;
        self.mortgaged = self.mortgaged.without(square);
        self.transfer(owner.into(), Party::Bank, cost, Reason::Unmortgage(square), report);
        Ok(())
    }
}

fn groups_of(deeds: Squares) -> impl Iterator<Item = Group> {
    Group::ALL.into_iter().filter(move |group| !(group.squares() & deeds).is_empty())
}
