//! The main part of a save: the position, the names, the dice and decks, and the recent log.

use core::{fmt, mem};

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

use super::auction::Auction;
use super::board_name::BoardName;
use super::dice_and_decks::DiceAndDecks;
use super::manners::Manners;
use super::seats::Level;
use super::statistics::Statistics;
use crate::games::monopoly::rules::{
    Card, Event, IllegalMove, MAX_PLAYERS, Move, PlayerId, Position, Rules, Seats, Validity, require,
};
use crate::machine::{DateTime, TICKS_PER_MINUTE, Ticks};
use crate::storage::records::{self, Body, SaveError, SaveFormat};
use crate::text::cp858;

/// In characters.
pub const MAX_NAME_LENGTH: usize = 12;
/// How many of the latest events a game holds. A session keeps a longer log.
pub const LOG_LENGTH: usize = 20;

/// Room for the longest name in accented letters.
pub type Name = String<{ 2 * MAX_NAME_LENGTH }>;
pub type Names = Vec<Name, MAX_PLAYERS>;

/// The level of each seat that the computer plays.
pub type Computers = [Option<Level>; MAX_PLAYERS];

/// Tells one game's saves from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    pub seed: u64,
    /// The disk's next save number when the game began, as `SEED` can give two games one seed.
    pub serial: u32,
}

/// A game as it is saved, with its fields in this order. A [`Session`](super::Session) plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    position: Position,
    names: Names,
    id: GameId,
    dice_and_decks: DiceAndDecks,
    /// The latest events that are not markers, oldest first.
    log: Vec<Event, LOG_LENGTH>,
    pub computers: Computers,
    /// Zero if the game has no time limit.
    pub time_left: Ticks,
    pub saved_at: Option<DateTime>,
    statistics: Statistics,
    /// An open auction that has had a bid. Records are padded with zeros, so older saves read as `None` here.
    pub(super) auction: Option<Auction>,
    /// The file that renames the squares and the money.
    pub board: BoardName,
    manners: Manners,
    /// A turn ends by itself, unless its player could build.
    pub has_quick_turns: bool,
}

impl Default for Game {
    #[inline(never)] // Keeps its large parts out of the caller's frame.
    fn default() -> Self {
        Self::new(Position::new(Rules::TURBO, 2), Names::new(), GameId { seed: 0, serial: 0 })
    }
}

impl SaveFormat for Game {
    const SIGNATURE: [u8; 8] = *b"GN-MONOP";
    const VERSION: u16 = 2;

    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        if body.version > 1 {
            return body.read_into(self);
        }
        self.clear();
        self.position.read_version_1(body)?;
        body.read_into(&mut self.names)?;
        body.read_into(&mut self.id)?;
        body.read_into(&mut self.dice_and_decks)?;
        body.read_into(&mut self.log)?;
        self.statistics.restart(&self.position);
        Ok(())
    }

    fn is_legal(&self) -> bool {
        self.check().is_ok()
    }
}

impl Game {
    /// Returns a game that continues from a position. For a new game, call [`begin`](Self::begin) next.
    pub fn new(position: Position, names: Names, id: GameId) -> Self {
        let dice_and_decks = DiceAndDecks::new(&position, id.seed);
        let time_left = Ticks::from(position.rules().minutes) * TICKS_PER_MINUTE;
        Self {
            position,
            names,
            id,
            dice_and_decks,
            log: Vec::new(),
            computers: Computers::default(),
            time_left,
            saved_at: None,
            statistics: Statistics::default(),
            auction: None,
            board: BoardName::default(),
            manners: Manners::default(),
            has_quick_turns: false,
        }
    }

    /// Does what the rules ask for before the first turn of a new game.
    pub fn begin(&mut self) {
        self.dice_and_decks.begin(&mut self.position);
        self.statistics.restart(&self.position);
    }

    /// Leaves a game with no names, which fails its [`check`](Self::check), for a guest to receive the host's into.
    #[inline(never)] // Holds a game.
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Makes a copy of the game one in which anyone can plan business.
    pub(crate) fn skip_to_business(&mut self) {
        self.position.skip_to_business();
    }

    pub(crate) fn set_id(&mut self, id: GameId) {
        self.id = id;
    }

    /// Adds the game to a buffer as it would be saved, but with no trace of the seed, the dice or the decks' order.
    pub(super) fn append_without_secrets(&mut self, buffer: &mut [u8], length: &mut usize) {
        // The secrets are taken out and put back, because the PC has no room for a second game.
        let id = mem::replace(&mut self.id, GameId { seed: 0, serial: 0 });
        let dice_and_decks = mem::replace(&mut self.dice_and_decks, DiceAndDecks::without_secrets(&self.position));
        records::append(buffer, length, self);
        self.id = id;
        self.dice_and_decks = dice_and_decks;
    }

    /// Like `clone_from`, but the temporary game is never in the caller's frame.
    #[inline(never)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        *self = other.clone();
    }

    /// Sorts a deck by number with this card on top, to set up a scenario.
    pub fn arrange_deck(&mut self, top: Card) {
        self.dice_and_decks.arrange_deck(top);
    }

    pub fn dice_and_decks(&self) -> &DiceAndDecks {
        &self.dice_and_decks
    }

    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// Returns the open auction, if it has had a bid.
    pub fn auction(&self) -> Option<Auction> {
        self.auction
    }

    pub fn manners(&self) -> &Manners {
        &self.manners
    }

    pub(super) fn manners_mut(&mut self) -> &mut Manners {
        &mut self.manners
    }

    /// Returns the level of the computer that plays a seat, or `None` for a person.
    pub fn computer(&self, player: PlayerId) -> Option<Level> {
        self.computers[player.index()]
    }

    /// Returns the next person in turn order who is not `left_out`, or the same player if there is no other.
    pub(crate) fn next_person(&self, after: PlayerId, left_out: Seats) -> PlayerId {
        let is_next = |&other: &PlayerId| self.computer(other).is_none() && !left_out.contains(other);
        self.position.opponents(after).find(is_next).unwrap_or(after)
    }

    /// Returns the people who are still in the game.
    pub fn people(&self) -> impl Iterator<Item = PlayerId> + Clone {
        self.position.solvent_players().filter(|&player| self.computer(player).is_none())
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn name(&self, player: PlayerId) -> &str {
        self.names.get(player.index()).map_or("?", Name::as_str)
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn log(&self) -> &[Event] {
        &self.log
    }

    /// Returns the roll or the card that is due, if one is. It is used up only when it is applied.
    pub fn chance_move(&self) -> Option<Move> {
        self.dice_and_decks.next_move(self.position.decision())
    }

    /// Applies one move, and keeps the dice, the decks and the log in step with it.
    ///
    /// It asks for nobody's consent, so it is for setting games up. While a session runs, only the session can call it.
    pub fn apply(&mut self, chosen: &Move, report: &mut dyn FnMut(Event)) -> Result<(), IllegalMove> {
        self.position.apply(chosen, &mut |event| {
            if !event.is_marker() {
                if self.log.is_full() {
                    self.log.remove(0);
                }
                self.log.push(event).expect("room was just made");
            }
            self.statistics.record(event);
            self.manners.follow(event);
            report(event);
        })?;
        self.dice_and_decks.follow(chosen, &self.position);
        self.statistics.sample(&self.position);
        Ok(())
    }

    /// Like [`apply`](Self::apply), but leaves the log and the statistics as they are.
    pub(super) fn apply_without_log(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        self.position.apply(chosen, &mut |event| self.manners.follow(event))?;
        self.dice_and_decks.follow(chosen, &self.position);
        Ok(())
    }

    /// Checks that play can continue from a game that was read from a file.
    pub fn check(&self) -> Validity {
        self.position.check()?;
        require(self.statistics.is_valid(), "the statistics are impossible")?;
        require(self.board.is_valid(), "the board's name is not a file's")?;
        require(self.names.len() == self.position.seats().count(), "there is not one name for each player")?;
        for (seat, name) in self.names.iter().enumerate() {
            require(check_name(name, &self.names[..seat]).is_ok(), "a name is repeated, or cannot be used")?;
        }
        require(self.dice_and_decks.has_each_card_once(&self.position), "a deck does not have each of its cards once")
    }
}

pub fn is_same_name(first: &str, second: &str) -> bool {
    first.chars().map(cp858::capital).eq(second.chars().map(cp858::capital))
}

/// Checks the name of the next player, given the names already taken.
pub fn check_name(name: &str, taken: &[Name]) -> Result<Name, InvalidName> {
    if name.trim().is_empty() {
        Err(InvalidName::Empty)
    } else if taken.iter().any(|other| is_same_name(other, name)) {
        Err(InvalidName::Taken)
    } else if name.chars().any(|character| character.is_control() || cp858::encode_nearest(character).is_none()) {
        Err(InvalidName::Unprintable)
    } else if name.chars().count() > MAX_NAME_LENGTH {
        Err(InvalidName::TooLong)
    } else {
        Name::try_from(name).map_err(|_| InvalidName::TooLong)
    }
}

/// Why a player's name cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidName {
    Empty,
    Taken,
    Unprintable,
    TooLong,
}

impl fmt::Display for InvalidName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write_text!(f, "Type a name first, then press Enter."),
            Self::Taken => write_text!(f, "That name is taken. Try adding a letter to it."),
            Self::Unprintable => write_text!(f, "The screen cannot show that name."),
            Self::TooLong => write_text!(f, "That name is too long."),
        }
    }
}

impl core::error::Error for InvalidName {}
