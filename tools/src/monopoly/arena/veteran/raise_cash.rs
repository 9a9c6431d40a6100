//! Raising cash at the lowest cost, counting lost rent, interest and the loss on selling buildings.

use game_night::games::monopoly::rules::{Building, Group, HOTEL, HouseRule, Money, Plan, PlayerId, Position, Square};

/// Lost rent is counted over this many of the opponents' rolls.
const ROLLS: u8 = 40;
/// Costs per dollar are compared in fractions of this.
const COST_SCALE: u32 = 64;
const HOUSES_PER_HOTEL: u8 = HOTEL - 1;

#[derive(Clone, Copy)]
enum Action {
    Mortgage(Square),
    SellOne(Square),
    /// For a hotel that cannot be sold alone, because the bank has too few houses to replace it.
    SellGroup(Group),
}

/// One way to raise cash.
struct Step {
    action: Action,
    proceeds: Money,
    cost: Money,
}

/// Returns a plan that leaves a player with at least `wanted` in cash, if there is one.
pub(super) fn raise(position: &Position, owner: PlayerId, wanted: Money) -> Option<Plan> {
    let deeds = position.player(owner).deeds;
    let mut plan = Plan::of(position, owner);
    let mut cash = position.player(owner).cash;
    let mut houses_in_bank = position.bank_stock(Building::House);
    while cash < wanted {
        let steps =
            (deeds - plan.mortgaged).iter().filter_map(|square| next_step(position, &plan, square, houses_in_bank));
        // Cash beyond what is wanted does not count.
        let step = steps.min_by_key(|step| step.cost.0 * COST_SCALE / step.proceeds.min(wanted - cash).0)?;
        match step.action {
            Action::Mortgage(square) => plan.mortgaged.insert(square),
            Action::SellOne(street) => {
                let count = plan.buildings(street);
                houses_in_bank =
                    houses_in_bank.map(|houses| if count == HOTEL { houses - HOUSES_PER_HOTEL } else { houses + 1 });
                plan.set_buildings(street, count - 1);
            }
            Action::SellGroup(group) => plan.clear(group),
        }
        cash += step.proceeds;
    }

    // A large last step may have made earlier mortgages unnecessary.
    for square in (plan.mortgaged - position.mortgaged()).iter() {
        if cash >= wanted + square.mortgage_value() {
            plan.mortgaged.remove(square);
            cash -= square.mortgage_value();
        }
    }

    // The plan may count on houses that are sold too late to replace a hotel. Then the hotel's whole group is sold.
    if position.after_plan(&plan).is_err() {
        let sold_hotels = deeds.filter(|street| position.buildings(street) == HOTEL && plan.buildings(street) < HOTEL);
        for group in sold_hotels.iter().filter_map(Square::group) {
            plan.clear(group);
        }
    }
    Some(plan)
}

/// Returns the next thing that can be done with a deed to raise cash, if there is one.
fn next_step(position: &Position, plan: &Plan, square: Square, houses_in_bank: Option<u8>) -> Option<Step> {
    let deed = square.deed()?;
    let streets = deed.group.squares();
    let count = plan.buildings(square);
    let highest_count = plan.buildings(plan.most_built(streets)?);

    if highest_count == 0 {
        let is_whole = deed.group.has_streets() && position.player(plan.owner).deeds.contains_all(streets);
        // A mortgage also prevents building on the whole group.
        let rent = if is_whole { deed.rent(1) } else { position.average_rent(square) };
        let proceeds = deed.mortgage_value();
        return Some(Step {
            action: Action::Mortgage(square),
            proceeds,
            cost: lost_rent(square, rent) + proceeds.tenth(),
        });
    }
    if count == 0 || (count < highest_count && position.rules().has(HouseRule::StrictlyEven)) {
        return None;
    }

    // A building sells for half its cost, so the loss equals the proceeds.
    let half_price = deed.group.house_cost().half();
    if count == HOTEL && houses_in_bank.is_some_and(|houses| houses < HOUSES_PER_HOTEL) {
        let proceeds: Money = streets.iter().map(|street| half_price * plan.buildings(street)).sum();
        let rent: Money = streets.iter().map(|street| lost_rent(street, deed.rent(plan.buildings(street)))).sum();
        return Some(Step { action: Action::SellGroup(deed.group), proceeds, cost: rent + proceeds });
    }
    let rent = lost_rent(square, deed.rent(count) - deed.rent(count - 1));
    Some(Step { action: Action::SellOne(square), proceeds: half_price, cost: rent + half_price })
}

fn lost_rent(square: Square, rent: Money) -> Money {
    square.expected_per_roll(rent * ROLLS)
}
