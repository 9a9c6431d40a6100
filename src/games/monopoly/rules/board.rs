//! The classic US board, as a table.

use serde::{Deserialize, Serialize};

use super::{Deck, HOTEL, Money, Square, Squares};
use crate::dos::far::Text;
use Group::{DarkBlue, DarkPurple, Green, LightBlue, LightPurple, Orange, Railroad, Red, Utility, Yellow};

/// No buildings, one to four houses, and a hotel.
const RENT_STEPS: usize = HOTEL as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareKind {
    Go,
    Deed(Deed),
    Card(Deck),
    IncomeTax,
    LuxuryTax,
    Jail,
    FreeParking,
    GoToJail,
}

/// What is printed on a title deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub group: Group,
    price: u16,
    rents: [u16; RENT_STEPS],
}

impl Deed {
    pub fn price(&self) -> Money {
        Money(self.price.into())
    }

    pub fn mortgage_value(&self) -> Money {
        self.price().half()
    }

    /// Returns the rent at one step of the deed's table.
    ///
    /// A street's step is its number of buildings. A railroad's or a utility's is how many others
    /// its owner has. A utility's rent is multiplied by the total of the dice.
    pub fn rent(&self, step: u8) -> Money {
        Money(self.rents[usize::from(step)].into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    DarkPurple,
    LightBlue,
    LightPurple,
    Orange,
    Red,
    Yellow,
    Green,
    DarkBlue,
    Railroad,
    Utility,
}

impl Group {
    pub const ALL: [Self; 10] =
        [DarkPurple, LightBlue, LightPurple, Orange, Red, Yellow, Green, DarkBlue, Railroad, Utility];

    /// The color groups.
    pub const STREETS: [Self; 8] = [DarkPurple, LightBlue, LightPurple, Orange, Red, Yellow, Green, DarkBlue];

    /// Returns zero for the groups that cannot be built on.
    pub fn house_cost(self) -> Money {
        match self {
            DarkPurple | LightBlue => Money(50),
            LightPurple | Orange => Money(100),
            Red | Yellow => Money(150),
            Green | DarkBlue => Money(200),
            Railroad | Utility => Money::ZERO,
        }
    }

    /// Returns how many deeds it has.
    pub fn size(self) -> u8 {
        match self {
            DarkPurple | DarkBlue | Utility => 2,
            Railroad => 4,
            _ => 3,
        }
    }

    pub fn has_streets(self) -> bool {
        !matches!(self, Railroad | Utility)
    }

    /// Returns the cents that a color group earns on average from one opponent's roll,
    /// with this many buildings on each street.
    pub fn earnings(self, buildings: u8) -> i32 {
        EARNINGS[self as usize][usize::from(buildings)].into()
    }

    pub fn squares(self) -> Squares {
        GROUP_SQUARES[self as usize]
    }
}

static GROUP_SQUARES: [Squares; Group::ALL.len()] = {
    let mut groups = [Squares::NONE; Group::ALL.len()];
    let mut index = 0;
    while let Some(square) = Square::new(index) {
        if let SquareKind::Deed(deed) = BOARD[index as usize].kind {
            groups[deed.group as usize] = groups[deed.group as usize].with(square);
        }
        index += 1;
    }
    groups
};

/// Of 10,000 rolls, how many end on each square when players leave jail at once. These are Truman Collins' figures.
#[rustfmt::skip]
pub(super) static LANDINGS: [u16; Square::COUNT] = [
    310, 213, 188, 216, 233, 296, 226, 86, 232, 230,
    227, 270, 260, 237, 246, 292, 279, 259, 294, 309,
    288, 284, 105, 274, 319, 307, 271, 268, 281, 259,
    0, 268, 263, 237, 250, 243, 87, 219, 218, 263,
];

/// The table behind [`Group::earnings`].
static EARNINGS: [[u16; RENT_STEPS]; Group::ALL.len()] = {
    let mut earnings = [[0; RENT_STEPS]; Group::ALL.len()];
    let mut square = 0;
    while square < Square::COUNT {
        if let SquareKind::Deed(deed) = BOARD[square].kind {
            let mut step = 0;
            while step < RENT_STEPS {
                // A whole group with no buildings earns double.
                let rent = deed.rents[step] as u32 * if step == 0 { 2 } else { 1 };
                let cents = rent * 100 * LANDINGS[square] as u32 / Square::SAMPLE_ROLLS;
                earnings[deed.group as usize][step] += cents as u16;
                step += 1;
            }
        }
        square += 1;
    }
    earnings
};

pub(super) struct Entry {
    pub(super) name: Text,
    pub(super) kind: SquareKind,
}

const fn special(name: Text, kind: SquareKind) -> Entry {
    Entry { name, kind }
}

const fn street(name: Text, group: Group, price: u16, rents: [u16; RENT_STEPS]) -> Entry {
    Entry { name, kind: SquareKind::Deed(Deed { group, price, rents }) }
}

const fn railroad(name: Text) -> Entry {
    Entry { name, kind: SquareKind::Deed(Deed { group: Railroad, price: 200, rents: [25, 50, 100, 200, 0, 0] }) }
}

const fn utility(name: Text) -> Entry {
    Entry { name, kind: SquareKind::Deed(Deed { group: Utility, price: 150, rents: [4, 10, 0, 0, 0, 0] }) }
}

pub(super) static BOARD: [Entry; Square::COUNT] = [
    // Translators: a square's full name, in at most 21 columns. Keep the names of the streets and railroads.
    special(text!("GO"), SquareKind::Go),
    street(text!("Mediterranean Avenue"), DarkPurple, 60, [2, 10, 30, 90, 160, 250]),
    // Translators: a square, in at most 21 columns.
    special(text!("Community Chest"), SquareKind::Card(Deck::Chest)),
    street(text!("Baltic Avenue"), DarkPurple, 60, [4, 20, 60, 180, 320, 450]),
    // Translators: a square, in at most 21 columns.
    special(text!("Income Tax"), SquareKind::IncomeTax),
    railroad(text!("Reading Railroad")),
    street(text!("Oriental Avenue"), LightBlue, 100, [6, 30, 90, 270, 400, 550]),
    // Translators: a square, in at most 21 columns.
    special(text!("Chance"), SquareKind::Card(Deck::Chance)),
    street(text!("Vermont Avenue"), LightBlue, 100, [6, 30, 90, 270, 400, 550]),
    street(text!("Connecticut Avenue"), LightBlue, 120, [8, 40, 100, 300, 450, 600]),
    // Translators: a square, in at most 21 columns.
    special(text!("Jail"), SquareKind::Jail),
    street(text!("St. Charles Place"), LightPurple, 140, [10, 50, 150, 450, 625, 750]),
    // Translators: a square, in at most 21 columns.
    utility(text!("Electric Company")),
    street(text!("States Avenue"), LightPurple, 140, [10, 50, 150, 450, 625, 750]),
    street(text!("Virginia Avenue"), LightPurple, 160, [12, 60, 180, 500, 700, 900]),
    railroad(text!("Pennsylvania Railroad")),
    street(text!("St. James Place"), Orange, 180, [14, 70, 200, 550, 750, 950]),
    special(text!("Community Chest"), SquareKind::Card(Deck::Chest)),
    street(text!("Tennessee Avenue"), Orange, 180, [14, 70, 200, 550, 750, 950]),
    street(text!("New York Avenue"), Orange, 200, [16, 80, 220, 600, 800, 1000]),
    // Translators: a square, in at most 21 columns.
    special(text!("Free Parking"), SquareKind::FreeParking),
    street(text!("Kentucky Avenue"), Red, 220, [18, 90, 250, 700, 875, 1050]),
    special(text!("Chance"), SquareKind::Card(Deck::Chance)),
    street(text!("Indiana Avenue"), Red, 220, [18, 90, 250, 700, 875, 1050]),
    street(text!("Illinois Avenue"), Red, 240, [20, 100, 300, 750, 925, 1100]),
    railroad(text!("B&O Railroad")),
    street(text!("Atlantic Avenue"), Yellow, 260, [22, 110, 330, 800, 975, 1150]),
    street(text!("Ventnor Avenue"), Yellow, 260, [22, 110, 330, 800, 975, 1150]),
    // Translators: a square, in at most 12 columns.
    utility(text!("Water Works")),
    street(text!("Marvin Gardens"), Yellow, 280, [24, 120, 360, 850, 1025, 1200]),
    // Translators: a square, in at most 21 columns.
    special(text!("Go to Jail"), SquareKind::GoToJail),
    street(text!("Pacific Avenue"), Green, 300, [26, 130, 390, 900, 1100, 1275]),
    street(text!("North Carolina Avenue"), Green, 300, [26, 130, 390, 900, 1100, 1275]),
    special(text!("Community Chest"), SquareKind::Card(Deck::Chest)),
    street(text!("Pennsylvania Avenue"), Green, 320, [28, 150, 450, 1000, 1200, 1400]),
    railroad(text!("Short Line")),
    special(text!("Chance"), SquareKind::Card(Deck::Chance)),
    street(text!("Park Place"), DarkBlue, 350, [35, 175, 500, 1100, 1300, 1500]),
    // Translators: a square, in at most 21 columns.
    special(text!("Luxury Tax"), SquareKind::LuxuryTax),
    street(text!("Boardwalk"), DarkBlue, 400, [50, 200, 600, 1400, 1700, 2000]),
];
