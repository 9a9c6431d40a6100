//! The numbers that make one level differ from another.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::tuned::HARD;

/// Shares are percentages, amounts are dollars, and gains are in 65,536ths of a win.
///
/// Every field is an `i32`, so that `cargo xtask tune` can treat the whole as an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Weights {
    // Evaluating a position.
    /// How many rounds of rent count as wealth, with the houses that a player can afford now.
    pub near_rounds: i32,
    /// How many more count, with the houses that the player can afford later.
    pub far_rounds: i32,
    /// How much `near_rounds` grows for each $1,000 of the players' average cash, as rich players last longer.
    pub rounds_per_thousand: i32,
    /// How much everyone has earned from the bank by "later".
    pub later_income: i32,
    /// How many rounds of rent have been paid by "later".
    pub rounds_until_later: i32,
    /// The share of each color group's rent that counts.
    pub rents: [i32; 8],
    /// The share of its price that a deed is worth, apart from its rent.
    pub deed_worth: i32,
    /// The share of its cost that a building is worth, apart from its rent.
    pub house_worth: i32,
    /// The share of a player's possible loans that would be spent on houses.
    pub borrowing: i32,
    /// The amount that any player is assumed not to spend on houses.
    pub assumed_reserve: i32,
    /// The share that counts of the rent of deeds that are not in a whole color group.
    pub unbuilt_rent: i32,
    /// What completing each color group would be worth to a player who has part of it.
    pub partial_group_values: [i32; 8],
    /// The share of that which counts: by one or two deeds missing, then by whether the bank or a player has them.
    pub completion_odds: [[i32; 2]; 2],
    /// An amount that is added to everyone's wealth, because a poor player can still be lucky.
    pub base_wealth: i32,
    /// How steeply wealth turns into wins: from its square at 0 to its fourth power at 100.
    pub steepness: i32,

    // Building and buying.
    /// The amount that it always keeps.
    pub reserve: i32,
    /// The share that it also keeps of the average rent on its next roll.
    pub reserve_for_roll: i32,
    /// The share that it also keeps of the highest rent on the board.
    pub reserve_for_worst: i32,
    /// The share of its possible loans that counts toward its reserve.
    pub loans_in_reserve: i32,
    /// It mortgages a deed to build if the houses earn at least this share of what the deed does, dollar for dollar.
    pub borrow_to_build: i32,
    /// The further amount that it keeps when it pays off a mortgage.
    pub reserve_for_unmortgaging: i32,
    /// With fewer houses than this in the bank it builds no hotel, which would free four for its rivals.
    pub no_hotels_below: i32,
    /// The share of a building's cost that it would bid in a shortage.
    pub scarce_bid: i32,
    /// It stays in jail if the average rent on a roll is above this amount.
    pub jail_danger: i32,
    /// It lets a deed go to auction if nobody else has this much more than its price.
    pub auction_margin: i32,
    /// While the bank has deeds, it borrows to keep this amount for auctions.
    pub auction_fund: i32,
    /// For that, it mortgages only deeds that earn fewer cents per roll than this for each $100 borrowed.
    pub idle_yield: i32,
    /// The share of a deed's value that it would pay the bank.
    pub bidding: i32,

    // Trading.
    pub min_gain_to_accept: i32,
    pub min_gain_to_offer: i32,
    /// The share of the other side's gain that it needs, to accept a deal that completes one of its groups.
    pub fair_share: i32,
    /// The share of the other side's gain that it needs, to offer a deal.
    pub offer_share: i32,
    /// The share that it needs to accept any other deal. A player who made many of those on even terms would win.
    pub minor_deal_share: i32,
    /// The amount that it adds to the printed price of a deed that it asks for.
    pub premium: i32,
    /// The share that it first adds to the printed price of a deed that completes the buyer's group.
    pub markup: i32,
    /// The share of a player's cash that counts as a small amount to ask for.
    pub modest_share: i32,
    /// The share of an offer's score that is left after each rejection.
    pub score_after_rejection: i32,
    /// The lowest gain for which it borrows in order to make an offer.
    pub borrow_to_offer: i32,

    /// The most offers that it makes to one player in a turn.
    pub max_offers: i32,
    /// If this is above zero, it also makes deals that complete no group, builds
    /// unevenly, and lets a deed go to an auction that it expects to win.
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
