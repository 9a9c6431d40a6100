//! The numbers that make one level, and one character, differ from another.

use super::character::Character;
use super::network::Network;
use super::trained;
use crate::games::monopoly::rules::{Group, Squares};
use crate::games::monopoly::session::Level;

/// Shares are percentages, amounts are dollars, and margins are tenths of a percent of a win.
#[derive(Clone, Copy)]
pub struct Strategy<'a> {
    pub network: &'a Network,
    pub skill: Level,

    // Building and buying.
    /// The amount that it always keeps.
    pub reserve: i32,
    /// The share that it also keeps of the average rent on its next roll.
    pub reserve_for_roll: i32,
    /// The share of its possible loans that counts toward its reserve.
    pub loans_in_reserve: i32,
    /// It mortgages a deed to build if the houses earn at least this share of what the deed does, dollar for dollar.
    pub borrow_to_build: i32,
    /// With fewer houses than this in the bank it builds no hotel, which would free four for its rivals.
    pub no_hotels_below: i32,
    /// It does so only while it has less than this amount. Otherwise rich players could keep a game from ending.
    pub hoarding_limit: i32,
    /// It stays in jail if the average rent on a roll is above this amount.
    pub jail_danger: i32,
    /// While the bank has deeds, it borrows to keep this amount for auctions.
    pub auction_fund: i32,
    /// The share of a deed's value that it would pay the bank.
    pub bidding: i32,
    /// It bids more for these deeds, and asks more for them.
    pub favorites: Squares,

    // Trading.
    /// What it needs from a deal with another computer, whoever chose it.
    pub computer_deals: Demands,
    /// What it needs from a deal with a person that it chose itself.
    pub own_deals: Demands,
    /// What it needs from a deal that a person chose, and so may know more about.
    pub other_deals: Demands,
    pub suggests: Suggests,
    /// Whether it asks a person for as much as the hint would let them pay, where that is more than it needs.
    pub asks_advised_price: bool,
    /// How many possible deals it judges in one decision, and how many of the best it works out a price for.
    pub deals_judged: usize,
    pub deals_priced: usize,
}

/// Which deals a player suggests to people.
#[derive(Clone, Copy)]
pub enum Suggests {
    /// Those that complete a group for itself.
    OwnGroups,
    /// Those that add to a group that either side has started.
    StartedGroups,
    Anything,
}

/// What a player needs in order to agree to a deal.
#[derive(Clone, Copy)]
pub struct Demands {
    /// The gain that it needs when its chance of winning is even. It needs less when the game is nearly decided.
    pub margin: i32,
    /// The same when two players are left. Then one's gain is the other's loss, so any offer is suspect.
    /// With a negative margin it gives up that much, so that it can suggest a swap that the hint approves.
    pub duel_margin: i32,
    /// The share of the other side's gain that it needs.
    pub share: i32,
    /// The share of the deeds' printed prices that it adds to its price, in case it has misjudged them.
    pub caution: i32,
    /// In this many rounds before a limit ends the game, it loses no net worth to a person.
    pub final_rounds: u32,
}

/// Any deal that helps it about as much as it helps the other side.
const FAIR: Demands = Demands { margin: 5, duel_margin: 10, share: 50, caution: 0, final_rounds: 1 };

const WARY: Demands = Demands { margin: 30, duel_margin: 60, ..FAIR };

/// A person who may choose the deeds would only sell them earlier, so this covers all of a usual game.
const WHOLE_GAME: u32 = 100;

impl Strategy<'static> {
    const HARD: Self = Self {
        network: &trained::NETWORK,
        skill: Level::Hard,
        reserve: 31,
        reserve_for_roll: 289,
        loans_in_reserve: 54,
        borrow_to_build: 623,
        no_hotels_below: 16,
        hoarding_limit: 1500,
        jail_danger: 13,
        auction_fund: 150,
        bidding: 100,
        favorites: Squares::NONE,
        computer_deals: Demands { margin: 20, duel_margin: 80, share: 40, ..FAIR },
        own_deals: Demands { margin: 3, duel_margin: -20, share: 30, ..FAIR },
        other_deals: Demands { margin: 40, duel_margin: 80, share: 70, caution: 15, final_rounds: WHOLE_GAME },
        suggests: Suggests::StartedGroups,
        asks_advised_price: true,
        deals_judged: 24,
        deals_priced: 4,
    };

    /// A sensible player, who builds like `hard` but hoards no houses, and is slower to trade with other computers.
    const NORMAL: Self = Self {
        skill: Level::Normal,
        reserve: 50,
        no_hotels_below: 0,
        auction_fund: 0,
        computer_deals: Demands { margin: 50, duel_margin: 70, share: 70, caution: 10, ..FAIR },
        own_deals: Demands { duel_margin: -15, ..FAIR },
        other_deals: Demands { duel_margin: 70, caution: 10, final_rounds: WHOLE_GAME, ..FAIR },
        asks_advised_price: false,
        ..Self::HARD
    };

    /// A child, who buys nearly everything, builds with what is left, and goes by the printed prices.
    const EASY: Self = Self {
        skill: Level::Easy,
        reserve: 20,
        reserve_for_roll: 0,
        loans_in_reserve: 0,
        borrow_to_build: 10_000,
        jail_danger: 1000,
        ..Self::NORMAL
    };

    /// The player behind the hints. It builds and buys like `hard`, and takes any fair deal.
    pub const ADVISER: Self = Self {
        computer_deals: FAIR,
        own_deals: FAIR,
        other_deals: FAIR,
        suggests: Suggests::OwnGroups,
        asks_advised_price: false,
        ..Self::HARD
    };

    /// The player of the training games. It thinks little about deals, so that the games are quick.
    pub const LEARNER: Self = Self {
        hoarding_limit: i32::MAX,
        auction_fund: 405,
        computer_deals: WARY,
        own_deals: WARY,
        other_deals: WARY,
        deals_judged: 4,
        deals_priced: 1,
        ..Self::HARD
    };

    pub fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self::EASY,
            Level::Normal => Self::NORMAL,
            Level::Hard => Self::HARD,
        }
    }
}

impl Strategy<'_> {
    /// Adds the habit that [`Character::habit`] describes.
    pub fn with_character(mut self, character: Character) -> Self {
        match character {
            Character::Ada => self.favorites = Group::Railroad.squares(),
            Character::Blip => {
                self.reserve = 0;
                self.reserve_for_roll /= 2;
            }
            Character::Chip => self.bidding += 25,
            Character::Dot => self.reserve += 150,
            Character::Echo => self.suggests = Suggests::Anything,
            Character::Flop => self.favorites = Group::DarkPurple.squares() | Group::LightBlue.squares(),
            Character::Gizmo => self.favorites = Group::Utility.squares(),
            Character::Hex => self.favorites = Group::Green.squares() | Group::DarkBlue.squares(),
        }
        self
    }
}
