//! Carrying out a plan when the bank is short of buildings: each one that others want too is auctioned.

use crate::games::monopoly::rules::{Building, Move, Plan, PlayerId, Position, Seats};

/// Whoever runs the game: the screens, or the arena.
pub trait Host {
    fn position(&self) -> &Position;
    fn make(&mut self, chosen: Move) -> bool;
    /// How many of a piece a player wants now.
    fn wants(&mut self, player: PlayerId, building: Building) -> u8;
    /// Gives the winner's move, if anyone bids.
    fn auction(&mut self, building: Building, bidders: Seats) -> Option<Move>;
}

pub fn carry_out(host: &mut impl Host, plan: &Plan) {
    let position = host.position();
    let sites = plan.building_sites(position);
    let may_run_out = |building| {
        let others = position.opponents(plan.owner).map(|other| position.max_affordable(other, building));
        let (own, others) = (plan.buildings_needed(position, building), others.fold(0, u8::saturating_add));
        own > 0 && others > 0 && position.bank_stock(building).is_some_and(|stock| own.saturating_add(others) > stock)
    };
    if sites.is_empty() || ![Building::House, Building::Hotel].into_iter().any(may_run_out) {
        host.make(Move::Rearrange(*plan));
        return;
    }
    let mut borrowing = *plan;
    sites.iter().for_each(|street| borrowing.set_buildings(street, position.buildings(street)));
    if !host.make(Move::Rearrange(borrowing)) {
        return;
    }
    let plan = &mut { *plan };
    loop {
        let position = host.position();
        // A piece that was won may have gone somewhere else.
        position
            .built()
            .iter()
            .for_each(|street| plan.set_buildings(street, plan.buildings(street).max(position.buildings(street))));
        let Some(street) = Plan::of(position, plan.owner).least_built(plan.building_sites(position)) else { return };
        let (building, build) = (Building::after(position.buildings(street)), Move::Build { street, count: 1 });
        let contest = position
            .shortage_bidders(building)
            .filter(|_| position.check_move(&build).is_ok())
            .zip(position.bank_stock(building));
        let (mut wanted, mut bidders) = (plan.buildings_needed(position, building), Seats::NONE.with(plan.owner));
        for rival in contest.into_iter().flat_map(|(shortage_bidders, _)| shortage_bidders.without(plan.owner).iter()) {
            if let more @ 1.. = host.wants(rival, building) {
                (wanted, bidders) = (wanted.saturating_add(more), bidders.with(rival));
            }
        }
        let chosen = match contest {
            Some((_, stock)) if wanted > stock && bidders.iter().count() > 1 => host.auction(building, bidders),
            _ => build_alone(host.position(), plan, build),
        };
        if !chosen.is_some_and(|chosen| host.make(chosen)) {
            return;
        }
    }
}

/// The rest of the plan if that can be done, since a batch may be legal where its single houses are not.
fn build_alone(position: &Position, plan: &Plan, one: Move) -> Option<Move> {
    let is_one_kind =
        plan.buildings_needed(position, Building::House) == 0 || plan.buildings_needed(position, Building::Hotel) == 0;
    is_one_kind
        .then_some(Move::Rearrange(*plan))
        .into_iter()
        .chain([one])
        .find(|chosen| position.check_move(chosen).is_ok())
}
