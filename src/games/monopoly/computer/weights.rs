//! The numbers that make one level differ from another.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::tuned::HARD;

/// Shares are in per cent, sums in dollars, and gains in 65,536ths of a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Weights {
    /// How many rounds count of the rent that can be afforded now, and of that which can be afforded later.
    pub near_rounds: i32,
    pub far_rounds: i32,
    /// Rich players last longer: how many more rounds count for each $1,000 of their average cash.
    pub rounds_per_thousand: i32,
    /// By later, everyone has this much more, and this many rounds of rent have changed hands.
    pub later_income: i32,
    pub rounds_until_later: i32,
    /// The share that counts of each color group's rent.
    pub rents: [i32; 8],
    /// The share of its price that a deed is worth, beyond its rent.
    pub deed_worth: i32,
    pub house_worth: i32,
    /// The share of what could be borrowed that would go into houses.
    pub borrowing: i32,
    /// What anyone is expected to keep back from building.
    pub assumed_reserve: i32,
    /// The share that counts of the rent of deeds with no houses.
    pub unbuilt_rent: i32,
    /// What each color group is worth as a hope.
    pub partial_group_values: [i32; 8],
    /// The share of that for one who lacks one deed or two, while the bank has them or once it does not.
    pub completion_odds: [[i32; 2]; 2],
    /// Wealth that everyone is credited with, since luck can still turn.
    pub base_wealth: i32,
    /// How steeply wealth turns into wins: from its square at 0 to its fourth power at 100.
    pub steepness: i32,

    pub reserve: i32,
    /// The shares that it also keeps of the rent to expect on its next roll, and of the highest rent.
    pub reserve_for_roll: i32,
    pub reserve_for_worst: i32,
    /// The share of what it could borrow that counts towards its reserve.
    pub loans_in_reserve: i32,
    /// It borrows to build when houses earn this share of what the deed does, dollar for dollar.
    pub borrow_to_build: i32,
    pub reserve_for_unmortgaging: i32,
    /// With fewer houses in the bank it builds no hotel, which would free four for its rivals.
    pub no_hotels_below: i32,
    /// The share of a scarce house's cost that it would bid.
    pub scarce_bid: i32,
    /// The rent to expect on a roll, above which it stays in jail.
    pub jail_danger: i32,
    /// It lets a deed go to auction when nobody else has this much more than its price.
    pub auction_margin: i32,
    /// While the bank has deeds it borrows up to this much, on those that earn under so many cents a roll for each $100.
    pub auction_fund: i32,
    pub idle_yield: i32,
    /// The share of a deed's value that it would pay the bank.
    pub bidding: i32,

    /// The least gain for which it accepts a deal, and for which it troubles someone with an offer.
    pub min_gain_to_accept: i32,
    pub min_gain_to_offer: i32,
    /// The share of the other side's gain that it must have, to accept a deal and to offer one.
    pub fair_share: i32,
    pub offer_share: i32,
    /// The same, to accept a deal that completes no group of its own. Many of those on even terms would make a winner.
    pub minor_deal_share: i32,
    /// What it adds to the printed price of a deed that it asks for.
    pub premium: i32,
    /// The share that it first adds to the printed price of a deed that completes the buyer's group.
    pub markup: i32,
    /// The share of someone's cash that is little to ask for.
    pub modest_share: i32,
    /// The share of an offer's promise that is left after each refusal.
    pub score_after_rejection: i32,
    /// The gain for which it borrows in order to make an offer.
    pub borrow_to_offer: i32,

    /// To one player in a turn.
    pub max_offers: i32,
    /// Above zero, it also deals for what completes no group, and lets a deed go to an auction that it must win.
    pub advanced_tactics: i32,
}

/// A sensible player, who keeps more cash than it needs and deals only to complete a group.
pub(super) static NORMAL: Weights = Weights {
    reserve: 200,
    loans_in_reserve: 0,
    borrow_to_build: 10_000,
    no_hotels_below: 0,
    auction_fund: 0,
    minor_deal_share: 100,
    max_offers: 1,
    advanced_tactics: 0,
    ..HARD
};

/// A beginner, who builds timidly, undervalues a group, and does not mind who gains more by a deal.
pub(super) static EASY: Weights = Weights {
    near_rounds: 10,
    far_rounds: 0,
    partial_group_values: [0; 8],
    reserve: 450,
    bidding: 70,
    fair_share: 0,
    minor_deal_share: 0,
    jail_danger: 1000,
    ..NORMAL
};
