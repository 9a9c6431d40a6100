//! Three fixed players, modeled on public programs. They are yardsticks, and nobody tunes them.
//! docs/computer-players.md gives their policies.

use std::cmp::Reverse;

use game_night::games::monopoly::computer::Intent;
use game_night::games::monopoly::rules::{
    Building, Deal, Decision, Group, HOTEL, Money, Move, Plan, PlayerId, Position, Rules, Square, Squares, TaxChoice,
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
    let lacking = Group::STREETS.into_iter().map(|group| group.squares().except(deeds));
    lacking.filter(|&lacking| others.includes(lacking) && lacking.len() == 1).fold(Squares::NONE, Squares::or)
}

impl Yardstick<'_> {
    fn deeds(&self) -> Squares {
        self.position.player(self.me).deeds
    }

    fn cash(&self) -> i32 {
        signed(self.position.player(self.me).cash)
    }

    fn completes(&self, square: Square) -> bool {
        !completing(self.deeds(), Squares::NONE.with(square)).is_empty()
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
                Move::Tax(TaxChoice::TenPerCent)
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
        let group = self.deeds().and(self.position.built()).first()?.group()?;
        let street = Plan::of(self.position, self.me).most_built(group.squares())?;
        let lacks_houses = self.position.buildings(street) == HOTEL
            && self.position.stock(Building::House).is_some_and(|stock| stock < 4);
        Some(if lacks_houses { Move::SellGroup(street) } else { Move::Sell { street, count: 1 } })
    }

    fn mortgage(&self) -> Option<Move> {
        let built = self.position.built();
        let is_bare = |square: &Square| square.group().is_some_and(|group| group.squares().and(built).is_empty());
        self.deeds()
            .except(self.position.mortgaged())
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
        for square in self.deeds().and(plan.mortgaged).iter() {
            let cost = signed(position.cost_to_unmortgage(square));
            if if self.baseline == Eager { cash > price(square) } else { cash - cost >= 200 } {
                (plan.mortgaged, cash) = (plan.mortgaged.without(square), cash - cost);
            }
        }
        let free = self.deeds().except(plan.mortgaged);
        let groups = Group::STREETS.into_iter().filter(|group| free.includes(group.squares()));
        if groups.clone().next().is_none() {
            return plan;
        }
        let kept = [200, 0, 100][self.baseline as usize];
        let mut stock = [Building::House, Building::Hotel].map(|piece| position.stock(piece).unwrap_or(u8::MAX));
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

    pub(super) fn piece_bid(&self, piece: Building) -> Option<(Square, Money)> {
        let street = self.plan().building_sites(self.position).and(self.position.sites(self.me, piece)).first()?;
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
                .priced(price)
                .swapping(gives.into_iter().collect(), Squares::NONE.with(gets));
            Some(deal).filter(|deal| self.position.allow_deal(deal).is_ok())
        };
        let swaps = wanted.iter().flat_map(|gets| completing(theirs, mine).iter().map(move |gives| (gives, gets)));
        let mut swaps = swaps.filter(|(gives, gets)| gives.group() != gets.group());
        if self.baseline == Steady {
            let payer_keeps_enough =
                |deal: &Deal| (0..2).all(|side| deal.0[side].cash == Money::ZERO || self.cash_after(deal, side) >= 200);
            let is_small = |&(gives, gets): &(Square, Square)| (price(gets) - price(gives)).abs() <= 200;
            return swaps.filter(is_small).find_map(|(gives, gets)| {
                deal(Some(gives), gets, price(gets) - price(gives)).filter(payer_keeps_enough)
            });
        }
        let purchase = |gets| deal(None, gets, price(gets) * 9 / 8).filter(|deal| self.cash_after(deal, 0) >= 100);
        swaps.find_map(|(gives, gets)| deal(Some(gives), gets, 0)).or_else(|| wanted.iter().find_map(purchase))
    }

    fn cash_after(&self, deal: &Deal, side: usize) -> i32 {
        let (gives, gets) = deal.sides()[side];
        signed(self.position.player(gives.giver).cash + gets.cash)
            - signed(gives.cash + self.position.interest_on_receiving(gets.deeds))
    }

    /// It is the second of the deal's players.
    pub(super) fn accepts(&self, deal: &Deal) -> bool {
        let (position, [theirs, mine], left) = (self.position, &deal.0, self.cash_after(deal, 1));
        let [gets, gives] = deal.0.map(|offer| match self.baseline {
            Eager => signed(offer.cash + position.printed_value(offer.deeds)),
            _ => signed(offer.cash) + offer.deeds.iter().map(price).sum::<i32>(),
        });
        let completed = |side| position.groups_completed(deal, side).count();
        left >= 0
            && match self.baseline {
                Steady => {
                    let paid = signed(mine.cash) - signed(theirs.cash);
                    completed(0) > 0 && completed(1) > 0 && gets >= gives && paid <= 200 && left >= 200
                }
                Haggler => match completed(1).cmp(&position.groups_broken(deal, 1).count()) {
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
