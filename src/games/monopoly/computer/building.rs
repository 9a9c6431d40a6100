//! What to build, what to borrow for it, and how much cash to keep back.

use super::ComputerPlayer;
use super::evaluator::dollars;
use crate::games::monopoly::rules::{Building, Decision, Group, HOTEL, HouseRule, Money, Plan, Square, Squares};

/// Rent rises most steeply up to here.
const BEST_LEVEL: u8 = 3;

/// A plan in the making, and what it would leave.
#[derive(Clone, Copy)]
struct Draft {
    plan: Plan,
    cash: i32,
    /// What could still be borrowed on deeds that are in no whole group.
    loans: i32,
    /// Houses, and then hotels.
    stock: [u8; 2],
}

impl ComputerPlayer<'_> {
    fn whole_groups(&self) -> impl Iterator<Item = Group> + Clone {
        let deeds = self.position.player(self.me).deeds;
        Group::STREETS.into_iter().filter(move |group| deeds.contains_all(group.squares()))
    }

    pub(super) fn spare_deeds(&self) -> Squares {
        self.whole_groups().map(Group::squares).fold(self.position.player(self.me).deeds, |rest, group| rest - group)
    }

    /// What could still be borrowed on these deeds.
    pub(super) fn loans_on(&self, deeds: Squares) -> Money {
        (deeds - self.position.mortgaged()).iter().map(Square::mortgage_value).sum()
    }

    pub(super) fn spare_loans(&self) -> Money {
        self.loans_on(self.spare_deeds())
    }

    /// What it wants at hand for the rent to come.
    pub fn reserve(&self) -> i32 {
        let (weights, here) = (self.weights, self.position.player(self.me).square);
        let ways = |total: u8| 6 - i32::from(total.abs_diff(7));
        let next_roll = (2..=12).map(|total| ways(total) * dollars(self.toll(here.ahead(total)))).sum::<i32>() / 36;
        let worst = self.position.built().iter().map(|street| dollars(self.toll(street))).max().unwrap_or(0);
        (weights.reserve + (next_roll * weights.reserve_for_roll + worst * weights.reserve_for_worst) / 100).max(0)
    }

    /// Cents a roll for each $100 that a spare deed's mortgage would raise.
    fn yield_of(&self, square: Square) -> i32 {
        let Some(deed) = square.deed() else { return 0 };
        let others = (self.position.player(self.me).deeds & deed.group.squares()).len() as u8 - 1;
        let rent = deed.rent(if deed.group.has_streets() { 0 } else { others })
            * if deed.group == Group::Utility { 7 } else { 1 };
        dollars(rent) * square.landings() as i32 / dollars(deed.mortgage_value())
    }

    /// What it would do now with cash or deeds that came on another's turn, if the rules allow business.
    pub fn plan_out_of_turn(&self) -> Option<Plan> {
        matches!(self.position.decision(), Decision::Roll { player } | Decision::EndTurn { player } if player != self.me).then(|| self.plan())
    }

    pub fn plan(&self) -> Plan {
        let position = self.position;
        let (plan, fund) = (Plan::of(position, self.me), self.auction_fund());
        if dollars(self.cash()) < fund {
            return self.borrowing_for(fund);
        }
        if self.whole_groups().next().is_none() && (position.player(self.me).deeds & plan.mortgaged).is_empty() {
            return plan;
        }
        let stock = [Building::House, Building::Hotel].map(|building| position.bank_stock(building).unwrap_or(u8::MAX));
        let reserve = self.reserve();
        let mut draft = Draft { plan, cash: dollars(self.cash()), loans: dollars(self.spare_loans()), stock };
        while let Some((street, gain)) =
            self.whole_groups().filter_map(|group| self.site(&draft, group)).max_by_key(|site| site.1)
        {
            let mut next = draft;
            self.build(&mut next, street);
            while self.shortfall(&next, reserve) > 0 {
                let is_worth_it = |&square: &Square| gain * 100 >= self.yield_of(square) * self.weights.borrow_to_build;
                let Some(square) = self.least_missed(&next.plan).filter(is_worth_it) else { return draft.plan };
                next.plan.mortgaged = next.plan.mortgaged.with(square);
                (next.cash, next.loans) =
                    (next.cash + dollars(square.mortgage_value()), next.loans - dollars(square.mortgage_value()));
            }
            draft = next;
        }
        let mortgaged = |draft: &Draft| (position.player(self.me).deeds & position.mortgaged()) & draft.plan.mortgaged;
        while let Some(square) = mortgaged(&draft).iter().max_by_key(|&square| self.yield_of(square)) {
            draft.cash -= self.cost_to_lift(square);
            if draft.cash < fund + reserve + self.weights.reserve_for_unmortgaging.max(0) {
                break;
            }
            draft.plan.mortgaged = draft.plan.mortgaged.without(square);
        }
        draft.plan
    }

    /// Deeds go cheaply once the others are short, and nobody may borrow during an auction.
    fn auction_fund(&self) -> i32 {
        let may_bid = !self.position.rules().has(HouseRule::NoAuctions) && self.position.unsold().len() > 1;
        if may_bid && self.whole_groups().next().is_none() { self.weights.auction_fund } else { 0 }
    }

    /// Mortgages only deeds that earn little.
    fn borrowing_for(&self, wanted: i32) -> Plan {
        let (mut plan, mut cash) = (Plan::of(self.position, self.me), dollars(self.cash()));
        while cash < wanted
            && let Some(square) =
                self.least_missed(&plan).filter(|&square| self.yield_of(square) < self.weights.idle_yield)
        {
            (plan.mortgaged, cash) = (plan.mortgaged.with(square), cash + dollars(square.mortgage_value()));
        }
        plan
    }

    fn least_missed(&self, plan: &Plan) -> Option<Square> {
        (self.spare_deeds() - plan.mortgaged).iter().min_by_key(|&square| self.yield_of(square))
    }

    /// With interest, which a plan that borrows first must pay in any case.
    fn cost_to_lift(&self, square: Square) -> i32 {
        dollars(square.mortgage_value() + square.mortgage_value().tenth())
    }

    fn shortfall(&self, draft: &Draft, reserve: i32) -> i32 {
        (reserve - draft.loans * self.weights.loans_in_reserve / 100).max(0) - draft.cash
    }

    /// Where a group's next building goes, and the cents a roll that $100 earns there.
    fn site(&self, draft: &Draft, group: Group) -> Option<(Square, i32)> {
        let (position, plan) = (self.position, &draft.plan);
        let is_half_done =
            |&street: &Square| (position.buildings(street) + 1..BEST_LEVEL).contains(&plan.buildings(street));
        let may_pile_up = !position.rules().has(HouseRule::StrictlyEven) && self.is_cunning();
        let street =
            group.squares().iter().find(is_half_done).filter(|_| may_pile_up).or(plan.least_built(group.squares()))?;
        let (level, building) = (plan.buildings(street), Building::after(plan.buildings(street)));
        let has_rival = || position.opponents(self.me).any(|other| position.buildable_groups(other).next().is_some());
        let hoards =
            building == Building::Hotel && i32::from(draft.stock[0]) < self.weights.no_hotels_below && has_rival();
        if level == HOTEL || draft.stock[building as usize] == 0 || hoards {
            return None;
        }
        let target = BEST_LEVEL.max(level + 1);
        let lifting: i32 = (group.squares() & plan.mortgaged).iter().map(|street| self.cost_to_lift(street)).sum();
        let cost = dollars(group.house_cost() * (target - level)) * group.squares().len() as i32 + lifting;
        Some((street, (group.earnings(target) - group.earnings(level)) * 100 / cost))
    }

    /// Houses that a hotel frees are not counted on, as the plan may build in another order.
    fn build(&self, draft: &mut Draft, street: Square) {
        for mortgaged in (street.group().map(Group::squares).unwrap_or_default() & draft.plan.mortgaged).iter() {
            draft.cash -= self.cost_to_lift(mortgaged);
            draft.plan.mortgaged = draft.plan.mortgaged.without(mortgaged);
        }
        let level = draft.plan.buildings(street);
        draft.stock[Building::after(level) as usize] -= 1;
        draft.cash -= dollars(street.house_cost());
        draft.plan.set_buildings(street, level + 1);
    }

    /// Where it would put a scarce piece, and the most that it would bid.
    pub fn building_bid(&self, building: Building) -> Option<(Square, Money)> {
        let sites = self.plan().building_sites(self.position) & self.position.building_sites(self.me, building);
        let street = sites.iter().last()?;
        let limit = (dollars(street.house_cost()) * self.weights.scarce_bid / 100)
            .min(dollars(self.cash()) - self.reserve() / 2);
        Some((street, street.house_cost().max(Money(limit.max(0) as u32))))
    }
}
