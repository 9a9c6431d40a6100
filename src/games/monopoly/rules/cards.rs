//! What each Chance and Community Chest card does.

use serde::{Deserialize, Serialize};

use super::{Group, Money, OutOfRange, Square};
use CardEffect::{AdvanceTo, Collect, CollectFromEach, GoBack, GoToJail, JailFree, Nearest, Pay, PayEach, Repairs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deck {
    Chance,
    Chest,
}

impl Deck {
    pub const BOTH: [Self; 2] = [Self::Chance, Self::Chest];
    pub const SIZE: usize = 16;

    /// Returns the deck's cards, in order of their numbers.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        (1..=Self::SIZE as u8).filter_map(move |number| Card::new(self, number))
    }

    /// Returns the first of the deck's squares, whose name the deck shares.
    pub fn square(self) -> Square {
        match self {
            Self::Chance => Square(7),
            Self::Chest => Square(2),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(u8);

impl Card {
    /// Returns a deck's card by its number, from 1 to 16.
    pub fn new(deck: Deck, number: u8) -> Option<Self> {
        (1..=Deck::SIZE as u8).contains(&number).then(|| Self(deck as u8 * Deck::SIZE as u8 + number - 1))
    }

    pub fn deck(self) -> Deck {
        Deck::BOTH[self.index() / Deck::SIZE]
    }

    /// Returns the card's index among all 32, with Chance first.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn effect(self) -> CardEffect {
        EFFECTS[self.index()]
    }
}

impl TryFrom<u8> for Card {
    type Error = OutOfRange;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if usize::from(index) < EFFECTS.len() { Ok(Self(index)) } else { Err(OutOfRange) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardEffect {
    AdvanceTo(Square),
    /// A railroad's rent is doubled, and a utility's is ten times a new roll.
    Nearest(Group),
    GoBack(u8),
    GoToJail,
    /// Get Out of Jail Free.
    JailFree,
    Collect(Money),
    Pay(Money),
    CollectFromEach(Money),
    PayEach(Money),
    Repairs {
        house: Money,
        hotel: Money,
    },
}

const fn advance_to(index: u8) -> CardEffect {
    AdvanceTo(Square::new(index).expect("it is on the board"))
}

static EFFECTS: [CardEffect; 2 * Deck::SIZE] = [
    // Chance
    AdvanceTo(Square::GO),
    advance_to(24), // Illinois Avenue
    advance_to(11), // St. Charles Place
    advance_to(5),  // Reading Railroad
    advance_to(39), // Boardwalk
    Nearest(Group::Railroad),
    Nearest(Group::Railroad),
    Nearest(Group::Utility),
    GoBack(3),
    GoToJail,
    JailFree,
    Collect(Money(50)),
    Collect(Money(150)),
    Pay(Money(15)),
    PayEach(Money(50)),
    Repairs { house: Money(25), hotel: Money(100) },
    // Community Chest
    AdvanceTo(Square::GO),
    GoToJail,
    JailFree,
    Collect(Money(200)),
    Collect(Money(100)),
    Collect(Money(100)),
    Collect(Money(100)),
    Collect(Money(45)),
    Collect(Money(25)),
    Collect(Money(20)),
    Collect(Money(10)),
    CollectFromEach(Money(50)),
    Pay(Money(50)),
    Pay(Money(100)),
    Pay(Money(150)),
    Repairs { house: Money(40), hotel: Money(115) },
];
