//! Raising cash with the least pain: the least rent given up, and the least lost on the way.

use crate::games::monopoly::rules::{
    Building, Group, HOTEL, HouseRule, Money, Plan, PlayerId, Position, Square, Squares,
};

/// The rent that is weighed is that of this many opponents' rolls.
const ROLLS: u32 = 40;

#[derive(Clone, Copy)]
enum Way {
    Mortgage(Square),
    SellOne(Square),
    /// For a hotel that the bank has no houses to break up.
    SellGroup(Group),
}

/// A plan that leaves a player with this much cash, if any does.
pub fn raise(position: &Position, owner: PlayerId, wanted: Money) -> Option<Plan> {
    let (deeds, mut plan) = (position.player(owner).deeds, Plan::of(position, owner));
    let (mut cash, mut houses) = (position.player(owner).cash, position.bank_stock(Building::House));
    while cash < wanted {
        let ways = (deeds - plan.mortgaged).iter().filter_map(|square| way(position, &plan, square, houses));
        // Cash beyond what is wanted is no gain.
        let cost = |&(_, proceeds, pain): &(Way, Money, u32)| pain * 64 / proceeds.min(wanted - cash).0;
        let (way, proceeds, _) = ways.min_by_key(cost)?;
        match way {
            Way::Mortgage(square) => plan.mortgaged = plan.mortgaged.with(square),
            Way::SellOne(street) => {
                houses = houses
                    .map(|houses| if plan.buildings(street) == HOTEL { houses - (HOTEL - 1) } else { houses + 1 });
                plan.set_buildings(street, plan.buildings(street) - 1);
            }
            Way::SellGroup(group) => plan.clear(group),
        }
        cash += proceeds;
    }
    // A large last step may have made earlier mortgages needless.
    for square in (plan.mortgaged - position.mortgaged()).iter() {
        if cash >= wanted + square.mortgage_value() {
            (plan.mortgaged, cash) = (plan.mortgaged.without(square), cash - square.mortgage_value());
        }
    }
    // Houses that one group gives back may come too late for another's hotel.
    if position.after_plan(&plan).is_err() {
        let has_lost_a_hotel = |street| position.buildings(street) == HOTEL && plan.buildings(street) < HOTEL;
        deeds.filter(has_lost_a_hotel).iter().filter_map(Square::group).for_each(|group| plan.clear(group));
    }
    Some(plan)
}

/// What can be done with a deed next, what that fetches, and how much it hurts.
fn way(position: &Position, plan: &Plan, square: Square, houses: Option<u8>) -> Option<(Way, Money, u32)> {
    let (deed, built) = (square.deed()?, plan.buildings(square));
    let (group, half_price) = (deed.group.squares(), deed.group.house_cost().half());
    let earning = |square: Square, rent: Money| square.expected_per_roll(rent * ROLLS as u8).0;
    let tallest = plan.buildings(plan.most_built(group)?);
    if tallest == 0 {
        let is_whole = deed.group.has_streets() && position.player(plan.owner).deeds.contains_all(group);
        // A mortgage also stops the whole group being built on.
        let rent = if is_whole { deed.rent(1) } else { position.average_rent(square) };
        Some((Way::Mortgage(square), deed.mortgage_value(), earning(square, rent) + deed.mortgage_value().tenth().0))
    } else if built == 0 || built < tallest && position.rules().has(HouseRule::StrictlyEven) {
        None
    } else if built == HOTEL && houses.is_some_and(|houses| houses < HOTEL - 1) {
        let all = |sum: &dyn Fn(Square) -> u32| Squares::iter(group).map(sum).sum::<u32>();
        let proceeds = all(&|street| (half_price * plan.buildings(street)).0);
        Some((
            Way::SellGroup(deed.group),
            Money(proceeds),
            all(&|street| earning(street, deed.rent(plan.buildings(street)))) + proceeds,
        ))
    } else {
        Some((
            Way::SellOne(square),
            half_price,
            earning(square, deed.rent(built) - deed.rent(built - 1)) + half_price.0,
        ))
    }
}
