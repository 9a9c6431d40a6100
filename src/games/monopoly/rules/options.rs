//! The rules that differ from game to game, and the sums that do not.

use serde::{Deserialize, Serialize};

use super::Money;
use crate::dos::far::Text;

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
    /// In the order of the Options page.
    pub const ALL: [Self; 12] = [
        Self::StrictlyEven,
        Self::BuildingLimit,
        Self::KeepJailCards,
        Self::InterestOnTransfer,
        Self::OpeningRoll,
        Self::FreeParkingPot,
        Self::DoubleSalary,
        Self::NoAuctions,
        Self::NoRentInJail,
        Self::ShuffledDecks,
        Self::DealtDeeds,
        Self::SuddenDeath,
    ];

    pub fn name(self) -> Text {
        match self {
            Self::StrictlyEven => text!("Even building"),
            Self::BuildingLimit => text!("Building limit"),
            Self::KeepJailCards => text!("Keep jail cards"),
            Self::InterestOnTransfer => text!("Transfer interest"),
            Self::OpeningRoll => text!("Opening roll"),
            Self::FreeParkingPot => text!("Free Parking pot"),
            Self::DoubleSalary => text!("Double salary"),
            Self::NoAuctions => text!("No auctions"),
            Self::NoRentInJail => text!("No rent in jail"),
            Self::ShuffledDecks => text!("Shuffled decks"),
            Self::DealtDeeds => text!("Dealt deeds"),
            Self::SuddenDeath => text!("Sudden death"),
        }
    }

    /// Returns one line that says what the rule does when it is on.
    pub fn description(self) -> Text {
        match self {
            Self::StrictlyEven => text!("Each house keeps its group level."),
            Self::BuildingLimit => text!("The bank has 32 houses and 12 hotels."),
            Self::KeepJailCards => text!("They are held and traded, not cashed."),
            Self::InterestOnTransfer => text!("Taking a mortgaged deed costs 10%."),
            Self::OpeningRoll => text!("The highest roll goes first."),
            Self::FreeParkingPot => text!("It collects taxes and fines."),
            Self::DoubleSalary => text!("Landing right on GO pays $400."),
            Self::NoAuctions => text!("What you turn down stays unsold."),
            Self::NoRentInJail => text!("A prisoner collects none."),
            Self::ShuffledDecks => text!("The cards come in a new order each game."),
            Self::DealtDeeds => text!("All 28 are dealt at random, for free."),
            Self::SuddenDeath => text!("The first bankruptcy ends the game."),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    house_rules: u32,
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
    pub const TURBO: Self = Self { house_rules: 0, starting_cash: Money(1500), rounds: 0, minutes: 0 };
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
    pub const MAX_LIMIT: u16 = 999;

    pub const fn has(&self, rule: HouseRule) -> bool {
        self.house_rules >> rule as u32 & 1 != 0
    }

    pub const fn with(self, rule: HouseRule, on: bool) -> Self {
        Self { house_rules: self.house_rules & !(1 << rule as u32) | (on as u32) << rule as u32, ..self }
    }

    pub fn is_legal(&self) -> bool {
        self.house_rules >> HouseRule::ALL.len() == 0
            && self.starting_cash <= Self::MAX_STARTING_CASH
            && self.rounds.max(self.minutes) <= Self::MAX_LIMIT
    }

    /// The first save format had only the first five switches.
    pub(super) fn from_first_format(house_rules: [bool; 5]) -> Self {
        Self { house_rules: house_rules.into_iter().rfold(0, |bits, on| bits << 1 | u32::from(on)), ..Self::TURBO }
    }
}
