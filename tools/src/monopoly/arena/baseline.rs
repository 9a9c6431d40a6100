//! Three fixed players, modeled on public programs. They are yardsticks, and nobody tunes them.
//! docs/computer-players.md gives their policies.

use std::cmp::Reverse;

use game_night::games::monopoly::computer::Intent;
use game_night::games::monopoly::rules::{
    Building, Deal, Decision, Group, HOTEL, Money, Move, Plan, PlayerId, Position, Rules, Side, Square, Squares,
    TaxChoice,
};

use Baseline::{Eager, Haggler, Steady};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    Steady,
    Haggler,
    Eager,
}

/// One baseline's view of a position.
pub(super) struct Yardstick<'a> {
    pub(super) baseline: Baseline,
    pub(super) position: &'a Position,
    pub(super) me: PlayerId,
}

fn signed(sum: Money) -> i32 {
    sum.0 as i32
}

fn price(square: Square) -> i32 {
    signed(square.price())
}

/// The streets that each lack only one to be whole, and that the other holds.
fn completing(deeds: Squares, others: Squares) -> Squares {
    let lacking = Group::STREETS.into_iter().map(|group| group.squares() - deeds);
    lacking
        .filter(|&lacking| others.contains_all(lacking) && lacking.len() == 1)
        .fold(Squares::NONE, |all, more| all | more)
}

impl Yardstick<'_> {
    fn deeds(&self) -> Squares {
        self.position.player(self.me).deeds
    }

    fn cash(&self) -> i32 {
        signed(self.position.player(self.me).cash)
    }

    fn completes(&self, square: Square) -> bool {
        !completing(self.deeds(), Squares::from(square)).is_empty()
    }

    pub(super) fn intent(&self, decision: Decision) -> Intent {
        let (position, cash) = (self.position, self.cash());
        Intent::Make(match decision {
            Decision::Roll { .. } if let Some(failed) = position.player(self.me).jailed => {
                match (self.baseline, position.jail_cards(self.me) > 0) {
                    (Steady, true) => Move::UseJailCard,
                    (Haggler, true) if cash >= 200 => Move::UseJailCard,
                    (Haggler, false) if cash >= 200 => Move::PayFine,
                    (Eager, true) if failed == 2 => Move::UseJailCard,
                    _ => return Intent::Roll,
                }
            }
            Decision::Purchase { square, .. } => match (self.baseline, cash - price(square)) {
                (Steady | Haggler, 200..) | (Eager, 51..) => Move::Buy,
                (Haggler, 0..) if self.completes(square) => Move::Buy,
                _ => Move::Decline,
            },
            Decision::Tax { .. } if position.worth(self.me).gross().tenth() < Rules::FLAT_INCOME_TAX => {
                Move::Tax(TaxChoice::TenPercent)
            }
            Decision::Tax { .. } => Move::Tax(TaxChoice::Flat),
            Decision::Debt(debt) if cash >= signed(debt.amount) => Move::Pay,
            Decision::Debt(_) if self.baseline == Steady => self.sale().or(self.mortgage()).unwrap_or(Move::GoBankrupt),
            Decision::Debt(_) => self.mortgage().or(self.sale()).unwrap_or(Move::GoBankrupt),
            Decision::EndTurn { .. } => return Intent::Finish(self.plan()),
            _ => return Intent::Roll,
        })
    }

    fn sale(&self) -> Option<Move> {
        let group = (self.deeds() & self.position.built()).first()?.group()?;
        let street = Plan::of(self.position, self.me).most_built(group.squares())?;
        let lacks_houses = self.position.buildings(street) == HOTEL
            && self.position.bank_stock(Building::House).is_some_and(|stock| stock < 4);
        Some(if lacks_houses { Move::SellGroup(street) } else { Move::Sell { street, count: 1 } })
    }

    fn mortgage(&self) -> Option<Move> {
        let built = self.position.built();
        let is_bare = |square: &Square| square.group().is_some_and(|group| (group.squares() & built).is_empty());
        (self.deeds() - self.position.mortgaged())
            .iter()
            .filter(is_bare)
            .min_by_key(|&square| price(square))
            .map(Move::Mortgage)
    }

    pub(super) fn bid_limit(&self, square: Square) -> Money {
        let (price, cash) = (price(square), self.cash());
        let limit = match self.baseline {
            Steady => price.min(cash - 200),
            Haggler if self.completes(square) => cash.min(price + (cash - price).max(0) / 2),
            Haggler => cash.min(price),
            Eager => (price * 3 / 2).min(cash - 50),
        };
        Money(limit.max(0) as u32)
    }

    /// It unmortgages, and then builds evenly.
    pub(super) fn plan(&self) -> Plan {
        let (position, mut cash, mut plan) = (self.position, self.cash(), Plan::of(self.position, self.me));
        for square in (self.deeds() & plan.mortgaged).iter() {
            let cost = signed(position.cost_to_unmortgage(square));
            if if self.baseline == Eager { cash > price(square) } else { cash - cost >= 200 } {
                (plan.mortgaged, cash) = (plan.mortgaged.without(square), cash - cost);
            }
        }
        let free = self.deeds() - plan.mortgaged;
        let groups = Group::STREETS.into_iter().filter(|group| free.contains_all(group.squares()));
        if groups.clone().next().is_none() {
            return plan;
        }
        let kept = [200, 0, 100][self.baseline as usize];
        let mut stock =
            [Building::House, Building::Hotel].map(|building| position.bank_stock(building).unwrap_or(u8::MAX));
        loop {
            let least_built = groups.clone().flat_map(|group| {
                let least = group.squares().iter().map(|street| plan.buildings(street)).min();
                group.squares().iter().filter(move |&street| Some(plan.buildings(street)) == least)
            });
            let is_open = |&street: &Square| {
                let level = plan.buildings(street);
                level < HOTEL
                    && stock[Building::after(level) as usize] > 0
                    && cash - signed(street.house_cost()) >= kept
            };
            let mut open = least_built.filter(is_open);
            // Cheaper houses come earlier on the board, so `steady` and `eager` agree.
            let best = if self.baseline == Haggler {
                open.min_by_key(|&street| Reverse(rent_gain(street, plan.buildings(street))))
            } else {
                open.next()
            };
            let Some(street) = best else { return plan };
            let level = plan.buildings(street);
            stock[Building::after(level) as usize] -= 1;
            cash -= signed(street.house_cost());
            plan.set_buildings(street, level + 1);
        }
    }

    pub(super) fn building_bid(&self, building: Building) -> Option<(Square, Money)> {
        let street =
            (self.plan().building_sites(self.position) & self.position.building_sites(self.me, building)).first()?;
        Some((street, street.house_cost()))
    }

    pub(super) fn offer(&self, other: PlayerId) -> Option<Deal> {
        let (mine, theirs) = (self.deeds(), self.position.player(other).deeds);
        let wanted = completing(mine, theirs);
        if self.baseline == Eager || wanted.is_empty() {
            return None;
        }
        let deal = |gives: Option<Square>, gets: Square, price: i32| {
            let deal = Deal::between(self.me, other)
                .with_price(price)
                .with_deeds(gives.into_iter().collect(), Squares::from(gets));
            Some(deal).filter(|deal| self.position.check_deal(deal).is_ok())
        };
        let swaps = wanted.iter().flat_map(|gets| completing(theirs, mine).iter().map(move |gives| (gives, gets)));
        let mut swaps = swaps.filter(|(gives, gets)| gives.group() != gets.group());
        if self.baseline == Steady {
            let payer_keeps_enough = |deal: &Deal| {
                Side::BOTH.into_iter().all(|side| deal[side].cash == Money::ZERO || self.cash_after(deal, side) >= 200)
            };
            let is_small = |&(gives, gets): &(Square, Square)| (price(gets) - price(gives)).abs() <= 200;
            return swaps.filter(is_small).find_map(|(gives, gets)| {
                deal(Some(gives), gets, price(gets) - price(gives)).filter(payer_keeps_enough)
            });
        }
        let purchase =
            |gets| deal(None, gets, price(gets) * 9 / 8).filter(|deal| self.cash_after(deal, Side::Proposer) >= 100);
        swaps.find_map(|(gives, gets)| deal(Some(gives), gets, 0)).or_else(|| wanted.iter().find_map(purchase))
    }

    fn cash_after(&self, deal: &Deal, side: Side) -> i32 {
        let (gives, gets) = (&deal[side], &deal[side.other()]);
        signed(self.position.player(gives.player).cash + gets.cash)
            - signed(gives.cash + self.position.interest_on_receiving(gets.deeds))
    }

    /// It is the second of the deal's players.
    pub(super) fn accepts(&self, deal: &Deal) -> bool {
        let (position, [theirs, mine], left) = (self.position, &deal.offers(), self.cash_after(deal, Side::Responder));
        let [gets, gives] = deal.offers().map(|offer| match self.baseline {
            Eager => signed(offer.cash + position.printed_value(offer.deeds)),
            _ => signed(offer.cash) + offer.deeds.iter().map(price).sum::<i32>(),
        });
        let completed = |side| position.groups_completed(deal, side).count();
        left >= 0
            && match self.baseline {
                Steady => {
                    let paid = signed(mine.cash) - signed(theirs.cash);
                    completed(Side::Proposer) > 0
                        && completed(Side::Responder) > 0
                        && gets >= gives
                        && paid <= 200
                        && left >= 200
                }
                Haggler => match completed(Side::Responder).cmp(&position.groups_broken(deal, Side::Responder).count())
                {
                    std::cmp::Ordering::Greater => gives <= 2 * gets,
                    std::cmp::Ordering::Equal => left >= 100 && gets > gives,
                    std::cmp::Ordering::Less => false,
                },
                Eager => gets - gives > 25,
            }
    }
}

fn rent_gain(street: Square, level: u8) -> i32 {
    street
        .deed()
        .map_or(0, |deed| signed(deed.rent(level + 1)) - signed(deed.rent(level)) * if level == 0 { 2 } else { 1 })
}
