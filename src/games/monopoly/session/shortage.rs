//! Carries out a building plan. When the bank is short, each building that others want too is auctioned.

use serde::{Deserialize, Serialize};

use super::auction::{Auction, Lot};
use super::error::SessionError;
use super::questions::{Action, Question, QuestionKind};
use super::recorded_game::RecordedGame;
use crate::games::monopoly::rules::{Building, HOTEL, IllegalMove, Move, Plan, PlayerId, Position, Seats, Square};

/// A plan that is carried out one building at a time.
#[derive(Serialize, Deserialize)]
pub(super) struct Construction {
    plan: Plan,
    /// People who wanted none of the buildings. They are not asked again about this plan.
    not_interested: Seats,
    demand: Option<Demand>,
}

/// Who wants the plan's next building.
#[derive(Serialize, Deserialize)]
struct Demand {
    street: Square,
    building: Building,
    not_yet_asked: Seats,
    /// The plan's owner, and everyone who has said that they want some.
    bidders: Seats,
    /// How many the bidders want in all.
    wanted: u8,
}

pub(super) enum ConstructionStep {
    Ask(Question),
    Auction(Auction),
    Done,
}

impl Construction {
    /// Carries out the whole plan and returns `None`, unless the bank might run out.
    /// In that case it does everything but the building.
    pub(super) fn start(game: &mut RecordedGame, plan: &Plan) -> Result<Option<Self>, IllegalMove> {
        let position = game.position();
        if !might_run_out(position, plan) {
            game.apply(plan.owner, &Move::Rearrange(*plan))?;
            return Ok(None);
        }
        position.check_move(&Move::Rearrange(*plan))?;
        let mut without_building = *plan;
        for street in plan.building_sites(position).iter() {
            without_building.set_buildings(street, position.buildings(street));
        }
        game.apply(plan.owner, &Move::Rearrange(without_building))?;
        Ok(Some(Self { plan: *plan, not_interested: Seats::NONE, demand: None }))
    }

    pub(super) fn is_possible(&self, position: &Position) -> bool {
        let may_all_bid = |demand: &Demand| {
            let able = position.shortage_bidders(demand.building).unwrap_or(Seats::NONE);
            ((demand.bidders | demand.not_yet_asked) - able).is_empty()
        };
        let is_site = |square: Square| square.is_street() && self.plan.buildings(square) <= HOTEL;
        position.is_playing(self.plan.owner)
            && self.plan.building_sites(position).iter().all(is_site)
            && self.demand.as_ref().is_none_or(may_all_bid)
    }

    /// Takes the answer of the seat that was asked.
    pub(super) fn answer(&mut self, game: &RecordedGame, seat: PlayerId, action: &Action) -> Result<(), SessionError> {
        let (Some(demand), &Action::WantBuildings(count)) = (&mut self.demand, action) else {
            return Err(SessionError::NotAnAnswer);
        };
        demand.not_yet_asked = demand.not_yet_asked.without(seat);
        if count > 0 {
            demand.bidders = demand.bidders.with(seat);
            demand.wanted = demand.wanted.saturating_add(count);
        } else if game.is_person(seat) {
            self.not_interested = self.not_interested.with(seat);
        }
        Ok(())
    }

    /// Builds until someone must be asked, a building must be auctioned, or no more can be built.
    pub(super) fn advance(&mut self, game: &mut RecordedGame) -> ConstructionStep {
        loop {
            let position = game.position();
            let Some(demand) = self.demand.take().or_else(|| self.next_demand(position)) else {
                return ConstructionStep::Done;
            };
            let building = demand.building;
            if let Some(seat) = demand.not_yet_asked.first() {
                self.demand = Some(demand);
                return ConstructionStep::Ask(Question { seat, kind: QuestionKind::Shortage(building) });
            }
            let is_scarce = position.bank_stock(building).is_some_and(|stock| demand.wanted > stock);
            if is_scarce && demand.bidders.len() > 1 {
                return ConstructionStep::Auction(Auction::new(position, Lot::Building(building), demand.bidders));
            }
            if self.build_unopposed(game, demand.street).is_err() {
                // Auctions have used up the owner's cash or the bank's stock.
                return ConstructionStep::Done;
            }
        }
    }

    /// Picks the next building, and the rivals who must be asked about it.
    fn next_demand(&mut self, position: &Position) -> Option<Demand> {
        let owner = self.plan.owner;
        // The winner of an auction may have put the building somewhere that the plan did not.
        for street in position.built().iter() {
            self.plan.set_buildings(street, self.plan.buildings(street).max(position.buildings(street)));
        }
        let street = Plan::of(position, owner).least_built(self.plan.building_sites(position))?;
        let building = Building::after(position.buildings(street));
        let can_build = position.check_move(&Move::Build { street, count: 1 }).is_ok();
        let contenders = position.shortage_bidders(building).filter(|_| can_build).unwrap_or(Seats::NONE);
        Some(Demand {
            street,
            building,
            not_yet_asked: contenders.without(owner) - self.not_interested,
            bidders: Seats::from(owner),
            wanted: self.plan.buildings_needed(position, building),
        })
    }

    /// Builds the rest of the plan if it can, since a batch may be legal where its single houses are not.
    fn build_unopposed(&self, game: &mut RecordedGame, street: Square) -> Result<(), IllegalMove> {
        let needs = |building| self.plan.buildings_needed(game.position(), building) > 0;
        // With both kinds to build, the others must still be asked about the second.
        let needs_both_kinds = needs(Building::House) && needs(Building::Hotel);
        if !needs_both_kinds && game.apply(self.plan.owner, &Move::Rearrange(self.plan)).is_ok() {
            return Ok(());
        }
        game.apply(self.plan.owner, &Move::Build { street, count: 1 })
    }
}

/// Whether the plan, with all that the other players could buy, needs more of a building than the bank has.
fn might_run_out(position: &Position, plan: &Plan) -> bool {
    let sites = plan.building_sites(position);
    // The rules will refuse more than a hotel, and counting the buildings of such a plan could overflow.
    if sites.is_empty() || sites.iter().any(|street| plan.buildings(street) > HOTEL) {
        return false;
    }
    [Building::House, Building::Hotel].into_iter().any(|building| {
        let planned = plan.buildings_needed(position, building);
        if planned == 0 {
            return false;
        }
        let rivals = position.opponents(plan.owner);
        let others = rivals.map(|rival| position.max_affordable(rival, building)).fold(0, u8::saturating_add);
        others > 0 && position.bank_stock(building).is_some_and(|stock| planned.saturating_add(others) > stock)
    })
}
