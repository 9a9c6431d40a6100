//! The rules that differ from game to game, and the sums that do not.

use serde::{Deserialize, Serialize};

use super::Money;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Taxes, fines and card payments to the bank are won on Free Parking.
    pub free_parking_pot: bool,
    /// Every single house keeps its group even. Otherwise one purchase may put
    /// several on a least built street, and any may be sold.
    pub strictly_even: bool,
    /// The bank has 32 houses and 12 hotels.
    pub building_limit: bool,
    /// A jail card is kept until it is used. Otherwise it pays the fine's worth at once.
    pub keep_jail_cards: bool,
    /// Whoever receives a mortgaged deed pays its interest at once.
    pub interest_on_transfer: bool,
}

impl Rules {
    /// Turbo Monopoly's own.
    pub const TURBO: Self = Self {
        free_parking_pot: false,
        strictly_even: false,
        building_limit: false,
        keep_jail_cards: false,
        interest_on_transfer: false,
    };

    /// The boxed game's.
    pub const OFFICIAL: Self = Self {
        strictly_even: true,
        building_limit: true,
        keep_jail_cards: true,
        interest_on_transfer: true,
        ..Self::TURBO
    };

    pub const STARTING_CASH: Money = Money(1500);
    pub const SALARY: Money = Money(200);
    pub const FLAT_INCOME_TAX: Money = Money(200);
    pub const LUXURY_TAX: Money = Money(75);
    pub const JAIL_FINE: Money = Money(50);
    /// Tries for doubles in jail, and doubles in a row that lead there.
    pub const ROLL_LIMIT: u8 = 3;
    pub const HOUSES: u8 = 32;
    pub const HOTELS: u8 = 12;
}
