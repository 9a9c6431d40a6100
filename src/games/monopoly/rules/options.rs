//! The rules that differ from game to game, and the amounts that do not.

use serde::{Deserialize, Serialize};

use super::Money;
use crate::dos::far::Text;

/// A rule that is on or off. Saves store these by position, so a new one goes at the end.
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

    const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Returns its name in scenarios. Players see its [`label`](Self::label).
    pub fn name(self) -> Text {
        match self {
            Self::StrictlyEven => english!("Even building"),
            Self::BuildingLimit => english!("Building limit"),
            Self::KeepJailCards => english!("Keep jail cards"),
            Self::InterestOnTransfer => english!("Transfer interest"),
            Self::OpeningRoll => english!("Opening roll"),
            Self::FreeParkingPot => english!("Free Parking pot"),
            Self::DoubleSalary => english!("Double salary"),
            Self::NoAuctions => english!("No auctions"),
            Self::NoRentInJail => english!("No rent in jail"),
            Self::ShuffledDecks => english!("Shuffled decks"),
            Self::DealtDeeds => english!("Dealt deeds"),
            Self::SuddenDeath => english!("Sudden death"),
        }
    }

    /// Returns whether the rule takes something away. Players are shown that thing, as on while the rule is off.
    pub fn is_negative(self) -> bool {
        matches!(self, Self::NoAuctions | Self::NoRentInJail)
    }

    pub fn label(self) -> Text {
        match self {
            // Translators: a rule's name, in at most 18 columns.
            Self::StrictlyEven => text!("Even building"),
            // Translators: a rule's name, in at most 18 columns.
            Self::BuildingLimit => text!("Building limit"),
            // Translators: a rule's name, in at most 18 columns.
            Self::KeepJailCards => text!("Keep jail cards"),
            // Translators: a rule's name, in at most 18 columns.
            Self::InterestOnTransfer => text!("Mortgage fee"),
            // Translators: a rule's name, in at most 18 columns.
            Self::OpeningRoll => text!("Opening roll"),
            // Translators: a rule's name, in at most 18 columns.
            Self::FreeParkingPot => text!("Free Parking pot"),
            // Translators: a rule's name, in at most 18 columns.
            Self::DoubleSalary => text!("Double salary"),
            // Translators: a rule's name, in at most 18 columns.
            Self::NoAuctions => text!("Auctions"),
            // Translators: a rule's name, in at most 18 columns.
            Self::NoRentInJail => text!("Rent in jail"),
            // Translators: a rule's name, in at most 18 columns.
            Self::ShuffledDecks => text!("Shuffled decks"),
            // Translators: a rule's name, in at most 18 columns.
            Self::DealtDeeds => text!("Dealt deeds"),
            // Translators: a rule's name, in at most 18 columns.
            Self::SuddenDeath => text!("Sudden death"),
        }
    }

    /// Returns one line that says what happens when its label is shown as on.
    pub fn description(self) -> Text {
        match self {
            // Translators: at most 41 columns.
            Self::StrictlyEven => text!("Spread houses evenly over a color group."),
            // Translators: at most 41 columns.
            Self::BuildingLimit => text!("The bank has 32 houses and 12 hotels."),
            // Translators: at most 41 columns.
            Self::KeepJailCards => text!("Keep them to use later, or to trade."),
            // Translators: at most 41 columns.
            Self::InterestOnTransfer => text!("Pay 10% when you get a mortgaged deed."),
            // Translators: at most 41 columns.
            Self::OpeningRoll => text!("The highest roll goes first."),
            // Translators: at most 41 columns.
            Self::FreeParkingPot => text!("Land there to win the taxes and fines."),
            // Translators: at most 41 columns.
            Self::DoubleSalary => text!("Landing right on GO pays twice as much."),
            // Translators: at most 41 columns.
            Self::NoAuctions => text!("A deed that is not bought is auctioned."),
            // Translators: at most 41 columns.
            Self::NoRentInJail => text!("A player in jail still collects rent."),
            // Translators: at most 41 columns.
            Self::ShuffledDecks => text!("The cards come in a new order each game."),
            // Translators: at most 41 columns.
            Self::DealtDeeds => text!("All the deeds are handed out for free."),
            // Translators: at most 41 columns.
            Self::SuddenDeath => text!("The first bankruptcy ends the game."),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// One bit for each [`HouseRule`].
    house_rules: u32,
    pub starting_cash: Money,
    /// Zero for no limit.
    pub rounds: u16,
    /// Zero for no limit. The rules have no clock, so the caller makes `Move::TimeUp`.
    pub minutes: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self::TURBO
    }
}

impl Rules {
    /// The rules of the original Turbo Monopoly.
    pub const TURBO: Self = Self { house_rules: 0, starting_cash: Money(1500), rounds: 0, minutes: 0 };
    /// The rules of the boxed game.
    pub const OFFICIAL: Self = Self::TURBO
        .with(HouseRule::StrictlyEven, true)
        .with(HouseRule::BuildingLimit, true)
        .with(HouseRule::KeepJailCards, true)
        .with(HouseRule::InterestOnTransfer, true)
        .with(HouseRule::OpeningRoll, true)
        .with(HouseRule::ShuffledDecks, true);
    pub const SHORT: Self = Self::TURBO.with(HouseRule::DealtDeeds, true).with(HouseRule::SuddenDeath, true);

    pub const SALARY: Money = Money(200);
    pub const FLAT_INCOME_TAX: Money = Money(200);
    pub const LUXURY_TAX: Money = Money(75);
    pub const JAIL_FINE: Money = Money(50);
    /// How many tries for doubles a player in jail gets, and how many doubles in a row send a player to jail.
    pub const ROLL_LIMIT: u8 = 3;
    pub const HOUSES: u8 = 32;
    pub const HOTELS: u8 = 12;
    pub const MAX_STARTING_CASH: Money = Money(9999);
    /// The highest limit on rounds or minutes.
    pub const MAX_LIMIT: u16 = 999;

    pub const fn has(&self, rule: HouseRule) -> bool {
        self.house_rules & rule.bit() != 0
    }

    pub const fn with(self, rule: HouseRule, on: bool) -> Self {
        let house_rules = if on { self.house_rules | rule.bit() } else { self.house_rules & !rule.bit() };
        Self { house_rules, ..self }
    }

    pub fn is_legal(&self) -> bool {
        self.house_rules >> HouseRule::ALL.len() == 0
            && self.starting_cash <= Self::MAX_STARTING_CASH
            && self.rounds.max(self.minutes) <= Self::MAX_LIMIT
    }

    /// Converts the five house rules that version 1 of the save format had.
    pub(super) fn from_version_1([pot, even, limit, cards, interest]: [bool; 5]) -> Self {
        Self::TURBO
            .with(HouseRule::FreeParkingPot, pot)
            .with(HouseRule::StrictlyEven, even)
            .with(HouseRule::BuildingLimit, limit)
            .with(HouseRule::KeepJailCards, cards)
            .with(HouseRule::InterestOnTransfer, interest)
    }
}
