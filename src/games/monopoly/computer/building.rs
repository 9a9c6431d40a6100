//! What to build, what to borrow for it, and how much cash to keep in reserve.

use super::{ComputerPlayer, Level, dollars, money};
use crate::games::monopoly::rules::{Building, Dice, Group, HOTEL, HouseRule, Money, Plan, Square, Squares};

/// Rent rises most steeply up to this many houses.
const BEST_HOUSE_COUNT: u8 = 3;
/// The dollars that it keeps beyond its reserve when it pays off a mortgage.
const RESERVE_FOR_UNMORTGAGING: i32 = 107;
/// The percentage of a building's cost that it would bid in a shortage.
const SCARCE_BID: i32 = 183;
/// For auctions, it mortgages only deeds that earn fewer cents per roll than this for each $100 borrowed.
const IDLE_YIELD: i32 = 131;

/// A plan that is being put together, and what would be left after it.
#[derive(Clone, Copy)]
struct Draft {
    plan: Plan,
    cash: i32,
    /// What could still be borrowed on spare deeds.
    loans: i32,
    houses_in_bank: u8,
    hotels_in_bank: u8,
}

impl Draft {
    fn mortgage(&mut self, square: Square) {
        self.plan.mortgaged.insert(square);
        self.cash += dollars(square.mortgage_value());
        self.loans -= dollars(square.mortgage_value());
    }

    /// Adds one building, after paying off any mortgages in the street's group.
    fn build(&mut self, street: Square) {
        let mortgaged = street.group_squares() & self.plan.mortgaged;
        self.cash -= cost_to_unmortgage(mortgaged) + dollars(street.house_cost());
        self.plan.mortgaged -= mortgaged;

        let count = self.plan.buildings(street);
        self.plan.set_buildings(street, count + 1);
        // The houses that a hotel frees are not counted, because the plan may be built in another order.
        match Building::after(count) {
            Building::House => self.houses_in_bank -= 1,
            Building::Hotel => self.hotels_in_bank -= 1,
        }
    }
}

/// Where a group's next building would go.
struct Site {
    street: Square,
    /// Cents earned per roll for each $100 spent.
    rent_yield: i32,
}

/// It always includes interest, because a plan that borrows first must pay that.
fn cost_to_unmortgage(deeds: Squares) -> i32 {
    deeds.iter().map(Square::mortgage_value).map(|loan| dollars(loan + loan.tenth())).sum()
}

impl ComputerPlayer<'_> {
    fn whole_groups(&self) -> impl Iterator<Item = Group> + Clone {
        let deeds = self.deeds();
        Group::STREETS.into_iter().filter(move |group| deeds.contains_all(group.squares()))
    }

    fn has_whole_group(&self) -> bool {
        self.whole_groups().next().is_some()
    }

    /// Returns its deeds that are not in a whole color group.
    pub(super) fn spare_deeds(&self) -> Squares {
        self.deeds() - self.whole_groups().map(Group::squares).collect()
    }

    pub(super) fn spare_loans(&self) -> Money {
        self.position.loans_on(self.spare_deeds())
    }

    /// Returns the dollars that it wants to keep for paying rent.
    pub fn reserve(&self) -> i32 {
        let here = self.position.player(self.me).square;
        let weighted_rent = |total| i32::from(Dice::ways_to_roll(total)) * dollars(self.rent_due(here.ahead(total)));
        let next_roll = (2..=12).map(weighted_rent).sum::<i32>() / 36;
        self.strategy.reserve + next_roll * self.strategy.reserve_for_roll / 100
    }

    /// Returns the cents per roll that a spare deed earns for each $100 of its mortgage value.
    fn yield_of(&self, square: Square) -> i32 {
        let Some(deed) = square.deed() else { return 0 };
        let others = (self.deeds() & deed.group.squares()).len() as u8 - 1;
        let rent = match deed.group {
            Group::Utility => deed.rent(others) * Dice::AVERAGE_TOTAL,
            Group::Railroad => deed.rent(others),
            _ => deed.rent(0),
        };
        dollars(rent) * square.landings() as i32 / dollars(deed.mortgage_value())
    }

    /// Returns what it would build, mortgage and pay off now.
    pub fn plan(&self) -> Plan {
        let position = self.position;
        let fund = self.auction_fund();
        if dollars(self.cash()) < fund {
            return self.plan_to_borrow(fund);
        }
        let plan = Plan::of(position, self.me);
        if !self.has_whole_group() && !self.deeds().intersects(plan.mortgaged) {
            return plan;
        }
        let reserve = self.reserve();
        let mut draft = Draft {
            plan,
            cash: dollars(self.cash()),
            loans: dollars(self.spare_loans()),
            houses_in_bank: position.bank_stock(Building::House).unwrap_or(u8::MAX),
            hotels_in_bank: position.bank_stock(Building::Hotel).unwrap_or(u8::MAX),
        };
        while let Some(site) = self.best_site(&draft) {
            match self.draft_with(&draft, &site, reserve) {
                Some(next) => draft = next,
                // It saves up for this building, so it pays off no mortgages.
                None => return draft.plan,
            }
        }
        self.pay_off_mortgages(&mut draft, fund + reserve + RESERVE_FOR_UNMORTGAGING);
        draft.plan
    }

    /// Returns a draft with one more building, or `None` if the cash cannot be found or is not worth borrowing.
    fn draft_with(&self, draft: &Draft, site: &Site, reserve: i32) -> Option<Draft> {
        let mut next = *draft;
        next.build(site.street);
        while next.cash < (reserve - next.loans * self.strategy.loans_in_reserve / 100).max(0) {
            let square = self.best_to_mortgage(&next.plan)?;
            if site.rent_yield * 100 < self.yield_of(square) * self.strategy.borrow_to_build {
                return None;
            }
            next.mortgage(square);
        }
        Some(next)
    }

    /// Pays off the deeds that earn most first, for as long as `keep` dollars are left.
    fn pay_off_mortgages(&self, draft: &mut Draft, keep: i32) {
        let old_mortgages = self.deeds() & self.position.mortgaged();
        while let Some(square) =
            (old_mortgages & draft.plan.mortgaged).iter().max_by_key(|&square| self.yield_of(square))
        {
            let cash_left = draft.cash - cost_to_unmortgage(square.into());
            if cash_left < keep {
                break;
            }
            draft.cash = cash_left;
            draft.plan.mortgaged.remove(square);
        }
    }

    /// Returns the dollars that it wants for auctions. Deeds go cheaply once the
    /// others are short of cash, and nobody may borrow during an auction.
    fn auction_fund(&self) -> i32 {
        let may_bid = !self.position.rules().has(HouseRule::NoAuctions) && self.position.unsold().len() > 1;
        if may_bid && !self.has_whole_group() { self.strategy.auction_fund } else { 0 }
    }

    /// Returns a plan that raises its cash toward `wanted` dollars, by mortgaging only deeds that earn little.
    fn plan_to_borrow(&self, wanted: i32) -> Plan {
        let mut plan = Plan::of(self.position, self.me);
        let mut cash = dollars(self.cash());
        while cash < wanted
            && let Some(square) = self.best_to_mortgage(&plan)
            && self.yield_of(square) < IDLE_YIELD
        {
            plan.mortgaged.insert(square);
            cash += dollars(square.mortgage_value());
        }
        plan
    }

    fn best_to_mortgage(&self, plan: &Plan) -> Option<Square> {
        (self.spare_deeds() - plan.mortgaged).iter().min_by_key(|&square| self.yield_of(square))
    }

    fn best_site(&self, draft: &Draft) -> Option<Site> {
        self.whole_groups().filter_map(|group| self.site_in(group, draft)).max_by_key(|site| site.rent_yield)
    }

    fn site_in(&self, group: Group, draft: &Draft) -> Option<Site> {
        let street = self.next_street(group, &draft.plan)?;
        let count = draft.plan.buildings(street);
        let can_build = match Building::after(count) {
            Building::House => draft.houses_in_bank > 0,
            Building::Hotel => count < HOTEL && draft.hotels_in_bank > 0 && !self.keeps_houses_scarce(draft),
        };
        if !can_build {
            return None;
        }
        // A building is judged as a step toward the best number of houses on every street of the group.
        let target = BEST_HOUSE_COUNT.max(count + 1);
        let cost = dollars(group.house_cost() * (target - count)) * group.squares().len() as i32
            + cost_to_unmortgage(group.squares() & draft.plan.mortgaged);
        Some(Site { street, rent_yield: (group.earnings(target) - group.earnings(count)) * 100 / cost })
    }

    /// Where the rules allow it, `hard` takes one street to the best number of houses before the next.
    fn next_street(&self, group: Group, plan: &Plan) -> Option<Square> {
        if self.strategy.skill == Level::Hard && !self.position.rules().has(HouseRule::StrictlyEven) {
            let is_started = |&street: &Square| {
                (self.position.buildings(street) + 1..BEST_HOUSE_COUNT).contains(&plan.buildings(street))
            };
            if let Some(street) = group.squares().iter().find(is_started) {
                return Some(street);
            }
        }
        plan.least_built(group.squares())
    }

    /// Returns whether it avoids hotels, because each one returns four houses that a rival could use.
    fn keeps_houses_scarce(&self, draft: &Draft) -> bool {
        let position = self.position;
        i32::from(draft.houses_in_bank) < self.strategy.no_hotels_below
            && dollars(self.cash()) < self.strategy.hoarding_limit
            && position.opponents(self.me).any(|other| position.buildable_groups(other).next().is_some())
    }

    /// Returns where it would put a building that is auctioned in a shortage, and the most that it would bid.
    pub fn building_bid(&self, building: Building) -> Option<(Square, Money)> {
        let sites = self.plan().building_sites(self.position) & self.position.building_sites(self.me, building);
        let street = sites.iter().last()?;
        let value = dollars(street.house_cost()) * SCARCE_BID / 100;
        let affordable = dollars(self.cash()) - self.reserve() / 2;
        Some((street, street.house_cost().max(money(value.min(affordable)))))
    }
}
