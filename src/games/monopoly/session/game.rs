//! A game in progress: the position, and what the players cannot see or do not need the rules for.

use core::fmt;

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

use super::dice_and_decks::DiceAndDecks;
use super::statistics::Statistics;
use crate::games::monopoly::computer::Level;
use crate::games::monopoly::rules::{
    Card, Event, IllegalMove, InvalidPosition, MAX_PLAYERS, Move, PlayerId, Position, Rules,
};
use crate::machine::{DateTime, TICKS_PER_MINUTE, Ticks};
use crate::storage::records::{Body, SaveError, SaveFormat};
use crate::text::cp437;

/// In characters.
pub const MAX_NAME_LENGTH: usize = 12;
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    position: Position,
    names: Names,
    id: GameId,
    dice_and_decks: DiceAndDecks,
    /// The latest events, oldest first.
    log: Vec<Event, LOG_LENGTH>,
    pub computers: Computers,
    /// Of a game with a time limit.
    pub time_left: Ticks,
    pub saved_at: Option<DateTime>,
    statistics: Statistics,
}

impl Default for Game {
    #[inline(never)] // Or its parts would be on the stack twice.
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
        self.position.read_version_1(body)?;
        body.read_into(&mut self.names)?;
        body.read_into(&mut self.id)?;
        body.read_into(&mut self.dice_and_decks)?;
        body.read_into(&mut self.log)?;
        self.computers = Computers::default();
        self.time_left = 0;
        self.saved_at = None;
        self.statistics.restart(&self.position);
        Ok(())
    }

    fn is_legal(&self) -> bool {
        self.check().is_ok()
    }
}

impl Game {
    /// Goes on from a position.
    pub fn new(position: Position, names: Names, id: GameId) -> Self {
        let (dice_and_decks, time_left) =
            (DiceAndDecks::new(&position, id.seed), Ticks::from(position.rules().minutes) * TICKS_PER_MINUTE);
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
        }
    }

    /// Does what the rules ask for before the first turn of a new game.
    pub fn begin(&mut self) {
        self.dice_and_decks.begin(&mut self.position);
        self.statistics.restart(&self.position);
    }

    /// As `clone_from`, which would put a whole second game on the stack.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { position, names, id, dice_and_decks, log, computers, time_left, saved_at, statistics } = other;
        self.position.clone_from(position);
        self.names.clone_from(names);
        self.dice_and_decks.clone_from(dice_and_decks);
        self.log.clone_from(log);
        self.statistics.clone_from(statistics);
        (self.id, self.computers, self.time_left, self.saved_at) = (*id, *computers, *time_left, *saved_at);
    }

    pub fn arrange_deck(&mut self, top: Card) {
        self.dice_and_decks.arrange_deck(top);
    }

    pub fn dice_and_decks(&self) -> &DiceAndDecks {
        &self.dice_and_decks
    }

    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    pub fn computer(&self, player: PlayerId) -> Option<Level> {
        self.computers[player.index()]
    }

    /// The next person in turn order. With no other, it is this player again.
    pub(crate) fn next_person(&self, after: PlayerId) -> PlayerId {
        self.position.opponents(after).find(|&other| self.computer(other).is_none()).unwrap_or(after)
    }

    /// The people who are still in the game.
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

    /// The roll or the card that is due, if one is. It is drawn only when it is applied.
    pub fn chance_move(&self) -> Option<Move> {
        self.dice_and_decks.next_move(self.position.decision())
    }

    /// Makes a move, and keeps the dice, the decks and the log in step with it.
    pub fn apply(&mut self, chosen: &Move, report: &mut dyn FnMut(Event)) -> Result<(), IllegalMove> {
        let (log, statistics) = (&mut self.log, &mut self.statistics);
        self.position.apply(chosen, &mut |event| {
            if log.is_full() {
                log.remove(0);
            }
            log.extend([event]);
            statistics.note(event);
            report(event);
        })?;
        self.dice_and_decks.follow(chosen, &self.position);
        self.statistics.sample(&self.position);
        Ok(())
    }

    /// Says what is wrong with a game that play could not go on from.
    pub fn check(&self) -> Result<(), InvalidGame> {
        self.position.check().map_err(InvalidGame::Position)?;
        if !self.statistics.is_valid() {
            return Err(InvalidGame::Statistics);
        }
        if self.names.len() != self.position.seats().count() {
            return Err(InvalidGame::NameCount);
        }
        for (seat, name) in self.names.iter().enumerate() {
            check_name(name, &self.names[..seat]).map_err(InvalidGame::Name)?;
        }
        if self.dice_and_decks.has_each_card_once(&self.position) { Ok(()) } else { Err(InvalidGame::Decks) }
    }
}

/// Says what is wrong with a name for the next player, after those taken.
pub fn check_name(name: &str, taken: &[Name]) -> Result<Name, InvalidName> {
    let same = |other: &Name| other.chars().map(cp437::capital).eq(name.chars().map(cp437::capital));
    if name.trim().is_empty() {
        Err(InvalidName::Empty)
    } else if taken.iter().any(same) {
        Err(InvalidName::Taken)
    } else if name.chars().any(|character| character.is_control() || cp437::encode(character).is_none()) {
        Err(InvalidName::Unprintable)
    } else {
        Name::try_from(name).ok().filter(|_| name.chars().count() <= MAX_NAME_LENGTH).ok_or(InvalidName::TooLong)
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
            Self::Taken => write_text!(f, "That name is taken. Add an initial, perhaps."),
            Self::Unprintable => write_text!(f, "The PC's screen cannot show that name."),
            Self::TooLong => write_text!(f, "That name is too long."),
        }
    }
}

impl core::error::Error for InvalidName {}

/// Why play could not go on from a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidGame {
    Position(InvalidPosition),
    Name(InvalidName),
    NameCount,
    Decks,
    Statistics,
}

impl fmt::Display for InvalidGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Position(error) => error.fmt(f),
            Self::Name(error) => error.fmt(f),
            Self::NameCount => write_text!(f, "there is not one name for each player"),
            Self::Decks => write_text!(f, "a deck does not have each of its cards once"),
            Self::Statistics => write_text!(f, "the statistics are impossible"),
        }
    }
}

impl core::error::Error for InvalidGame {}
