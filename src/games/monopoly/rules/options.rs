//! The rules that differ from game to game, and the sums that do not.

use serde::{Deserialize, Serialize};

use super::Money;

/// A rule that is on or off. Saves hold these by their places, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseRule {
    FreeParkingPot,
    /// Otherwise one purchase may put several houses on a least built street, and any may be sold.
    StrictlyEven,
    BuildingLimit,
    /// Otherwise a jail card pays the fine's worth at once.
    KeepJailCards,
    InterestOnTransfer,
    OpeningRoll,
    DoubleSalary,
    NoAuctions,
    NoRentInJail,
    ShuffledDecks,
    DealtDeeds,
    SuddenDeath,
}

impl HouseRule {
    /// Each with its name and what it does, in the order of the Options page.
    pub const ALL: [(Self, &str, &str); 12] = [
        (Self::StrictlyEven, "Even building", "Each house keeps its group level."),
        (Self::BuildingLimit, "Building limit", "The bank has 32 houses and 12 hotels."),
        (Self::KeepJailCards, "Keep jail cards", "They are held and traded, not cashed."),
        (Self::InterestOnTransfer, "Transfer interest", "Taking a mortgaged deed costs 10%."),
        (Self::OpeningRoll, "Opening roll", "The highest roll goes first."),
        (Self::FreeParkingPot, "Free Parking pot", "It collects taxes and fines."),
        (Self::DoubleSalary, "Double salary", "Landing right on GO pays $400."),
        (Self::NoAuctions, "No auctions", "What you turn down stays unsold."),
        (Self::NoRentInJail, "No rent in jail", "A prisoner collects none."),
        (Self::ShuffledDecks, "Shuffled decks", "The cards come in a new order each game."),
        (Self::DealtDeeds, "Dealt deeds", "All 28 are dealt at random, for free."),
        (Self::SuddenDeath, "Sudden death", "The first bankruptcy ends the game."),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    switches: u32,
    pub starting_cash: Money,
    /// Zero for no limit.
    pub rounds: u16,
    /// Zero for no limit. The clock is not the rules': it enters as a move.
    pub minutes: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self::TURBO
    }
}

impl Rules {
    /// Turbo Monopoly's own.
    pub const TURBO: Self = Self { switches: 0, starting_cash: Money(1500), rounds: 0, minutes: 0 };
    /// The boxed game's.
    pub const OFFICIAL: Self = Self::TURBO
        .with(HouseRule::StrictlyEven, true)
        .with(HouseRule::BuildingLimit, true)
        .with(HouseRule::KeepJailCards, true)
        .with(HouseRule::InterestOnTransfer, true)
        .with(HouseRule::OpeningRoll, true);
    pub const SHORT: Self = Self::TURBO.with(HouseRule::DealtDeeds, true).with(HouseRule::SuddenDeath, true);

    pub const SALARY: Money = Money(200);
    pub const FLAT_INCOME_TAX: Money = Money(200);
    pub const LUXURY_TAX: Money = Money(75);
    pub const JAIL_FINE: Money = Money(50);
    /// Tries for doubles in jail, and doubles in a row that lead there.
    pub const ROLL_LIMIT: u8 = 3;
    pub const HOUSES: u8 = 32;
    pub const HOTELS: u8 = 12;
    pub const MAX_STARTING_CASH: Money = Money(9999);
    /// Of rounds or of minutes.
    pub const LONGEST_LIMIT: u16 = 999;

    pub const fn has(&self, switch: HouseRule) -> bool {
        self.switches >> switch as u32 & 1 != 0
    }

    pub const fn with(self, switch: HouseRule, on: bool) -> Self {
        Self { switches: self.switches & !(1 << switch as u32) | (on as u32) << switch as u32, ..self }
    }

    pub fn is_legal(&self) -> bool {
        self.switches >> HouseRule::ALL.len() == 0
            && self.starting_cash <= Self::MAX_STARTING_CASH
            && self.rounds.max(self.minutes) <= Self::LONGEST_LIMIT
    }

    /// The first save format had only the first five switches.
    pub(super) fn from_first_format(switches: [bool; 5]) -> Self {
        Self { switches: switches.into_iter().rfold(0, |bits, on| bits << 1 | u32::from(on)), ..Self::TURBO }
    }
}
