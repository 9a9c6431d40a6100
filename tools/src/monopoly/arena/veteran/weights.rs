//! The numbers that the first release was tuned to.

/// Shares are percentages, amounts are dollars, and gains are in 65,536ths of a win.
pub(super) struct Weights {
    // Evaluating a position.
    /// How many rounds of rent count as wealth, with the houses that a player can afford now.
    pub(super) near_rounds: i32,
    /// How many more count, with the houses that the player can afford later.
    pub(super) far_rounds: i32,
    /// How much `near_rounds` grows for each $1,000 of the players' average cash, as rich players last longer.
    pub(super) rounds_per_thousand: i32,
    /// How much everyone has earned from the bank by "later".
    pub(super) later_income: i32,
    /// How many rounds of rent have been paid by "later".
    pub(super) rounds_until_later: i32,
    /// The share of each color group's rent that counts.
    pub(super) rents: [i32; 8],
    /// The share of its price that a deed is worth, apart from its rent.
    pub(super) deed_worth: i32,
    /// The share of its cost that a building is worth, apart from its rent.
    pub(super) house_worth: i32,
    /// The share of a player's possible loans that would be spent on houses.
    pub(super) borrowing: i32,
    /// The amount that any player is assumed not to spend on houses.
    pub(super) assumed_reserve: i32,
    /// The share that counts of the rent of deeds that are not in a whole color group.
    pub(super) unbuilt_rent: i32,
    /// What completing each color group would be worth to a player who has part of it.
    pub(super) partial_group_values: [i32; 8],
    /// The share of that which counts: by one or two deeds missing, then by whether the bank or a player has them.
    pub(super) completion_odds: [[i32; 2]; 2],
    /// An amount that is added to everyone's wealth, because a poor player can still be lucky.
    pub(super) base_wealth: i32,
    /// How steeply wealth turns into wins: from its square at 0 to its fourth power at 100.
    pub(super) steepness: i32,

    // Building and buying.
    /// The amount that it always keeps.
    pub(super) reserve: i32,
    /// The share that it also keeps of the average rent on its next roll.
    pub(super) reserve_for_roll: i32,
    /// The share that it also keeps of the highest rent on the board.
    pub(super) reserve_for_worst: i32,
    /// The share of its possible loans that counts toward its reserve.
    pub(super) loans_in_reserve: i32,
    /// It mortgages a deed to build if the houses earn at least this share of what the deed does, dollar for dollar.
    pub(super) borrow_to_build: i32,
    /// The further amount that it keeps when it pays off a mortgage.
    pub(super) reserve_for_unmortgaging: i32,
    /// With fewer houses than this in the bank it builds no hotel, which would free four for its rivals.
    pub(super) no_hotels_below: i32,
    /// The share of a building's cost that it would bid in a shortage.
    pub(super) scarce_bid: i32,
    /// It stays in jail if the average rent on a roll is above this amount.
    pub(super) jail_danger: i32,
    /// It lets a deed go to auction if nobody else has this much more than its price.
    pub(super) auction_margin: i32,
    /// While the bank has deeds, it borrows to keep this amount for auctions.
    pub(super) auction_fund: i32,
    /// For that, it mortgages only deeds that earn fewer cents per roll than this for each $100 borrowed.
    pub(super) idle_yield: i32,
    /// The share of a deed's value that it would pay the bank.
    pub(super) bidding: i32,

    // Trading.
    pub(super) min_gain_to_accept: i32,
    pub(super) min_gain_to_offer: i32,
    /// The share of the other side's gain that it needs, to accept a deal that completes one of its groups.
    pub(super) fair_share: i32,
    /// The share of the other side's gain that it needs, to offer a deal.
    pub(super) offer_share: i32,
    /// The share that it needs to accept any other deal. A player who made many of those on even terms would win.
    pub(super) minor_deal_share: i32,
    /// The amount that it adds to the printed price of a deed that it asks for.
    pub(super) premium: i32,
    /// The share that it first adds to the printed price of a deed that completes the buyer's group.
    pub(super) markup: i32,
    /// The share of a player's cash that counts as a small amount to ask for.
    pub(super) modest_share: i32,
    /// The share of an offer's score that is left after each rejection.
    pub(super) score_after_rejection: i32,
    /// The lowest gain for which it borrows in order to make an offer.
    pub(super) borrow_to_offer: i32,

    /// The most offers that it makes to one player in a turn.
    pub(super) max_offers: i32,
}

pub(super) const WEIGHTS: Weights = Weights {
    near_rounds: 25,
    far_rounds: 2,
    rounds_per_thousand: 6,
    later_income: 499,
    rounds_until_later: 6,
    rents: [67, 115, 112, 166, 129, 125, 101, 86],
    deed_worth: 94,
    house_worth: 158,
    borrowing: 93,
    assumed_reserve: 26,
    unbuilt_rent: 109,
    partial_group_values: [714, 1561, 1144, 1280, 495, 15, 351, 1399],
    completion_odds: [[26, 35], [8, 22]],
    base_wealth: 2157,
    steepness: 58,
    reserve: 31,
    reserve_for_roll: 289,
    reserve_for_worst: 1,
    loans_in_reserve: 54,
    borrow_to_build: 623,
    reserve_for_unmortgaging: 107,
    no_hotels_below: 16,
    scarce_bid: 183,
    jail_danger: 13,
    auction_margin: 206,
    auction_fund: 405,
    idle_yield: 131,
    bidding: 147,
    min_gain_to_accept: 1000,
    min_gain_to_offer: 1900,
    fair_share: 94,
    offer_share: 51,
    minor_deal_share: 2500,
    premium: 30,
    markup: 110,
    modest_share: 23,
    score_after_rejection: 53,
    borrow_to_offer: 10390,
    max_offers: 3,
};
