//! Which file a game is saved in, and which game is resumed.
//!
//! Each game in progress has one of four autosaves to itself. Saves are numbered across all
//! the files, because an old PC's clock cannot be trusted to say which is newest.

pub(super) mod board_file;
pub mod hall_of_fame;
pub(super) mod line_of_play;
pub(super) mod link_keys;
pub mod preferences;

use heapless::{String, Vec};

use super::session::game::{Game, GameId, Name};
use super::session::read_game;
use crate::machine::{DateTime, FileName, Files};
use crate::storage::records::{self, LoadedRecord, SaveError};
use crate::text;

/// The columns that a list of saved games has for the players' names.
pub(super) const PLAYERS_WIDTH: usize = 24;

/// A file for a game: one of six that players save in, or one of four autosaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const FIRST: Self = Self(0);
    pub const AUTOSAVES: [Self; 4] = [Self(6), Self(7), Self(8), Self(9)];
    pub(super) const COUNT: usize = Self::MANUAL_COUNT as usize + Self::AUTOSAVES.len();
    const MANUAL_COUNT: u8 = 6;

    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Returns a value for each slot, by its index.
    pub(super) fn each<T>(value: impl Fn(Self) -> T) -> [T; Self::COUNT] {
        core::array::from_fn(|index| value(Self(index as u8)))
    }

    pub fn file(self) -> FileName {
        if self == Self::FIRST {
            text::format(english!("MONOPLY.GAM"))
        } else if self.is_autosave() {
            text::format(english!("MONOPLY.AU{}", self.0 - Self::MANUAL_COUNT + 1))
        } else {
            text::format(english!("MONOPLY{}.GAM", self.key()))
        }
    }

    /// Returns the digit that chooses it in a list: 1 to 9, and then 0.
    pub(super) fn key(self) -> char {
        char::from(b'0' + (self.0 + 1) % 10)
    }

    pub(super) fn is_autosave(self) -> bool {
        self.0 >= Self::MANUAL_COUNT
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// What a list shows of a saved game.
pub(crate) struct Summary {
    pub(super) id: GameId,
    /// As many of the names as fit, with two bytes for each accented letter.
    pub(super) players: String<{ 2 * PLAYERS_WIDTH }>,
    pub(super) round: u32,
    pub(super) date: Option<DateTime>,
    pub(super) finished: bool,
    pub(super) record: LoadedRecord,
}

impl Summary {
    #[inline(never)] // Holds a game.
    pub(super) fn read(files: &mut dyn Files, slot: Slot) -> Result<Self, SaveError> {
        let mut game = Game::default();
        let mut finished = false;
        let record = records::load_with::<Game>(files, &slot.file(), |body| {
            finished = read_game(body, &mut game)?;
            Ok(())
        })?;
        Ok(Self {
            id: game.id(),
            players: short_list(game.names()),
            round: game.position().round(),
            date: game.saved_at,
            finished,
            record,
        })
    }
}

/// Lists names as in "Ann and Bob", or as in "Ann, Bob +3" if they do not all fit.
fn short_list(names: &[Name]) -> String<{ 2 * PLAYERS_WIDTH }> {
    let fits =
        |names: &[Name]| names.iter().map(|name| name.chars().count() + ", ".len()).sum::<usize>() < PLAYERS_WIDTH;
    let mut list = String::new();
    if text::append(list.as_mut_view(), &text::and_list(names.iter())) && list.chars().count() <= PLAYERS_WIDTH {
        return list;
    }
    let count = (1..names.len()).rfind(|&count| fits(&names[..count])).unwrap_or(1);
    text::format(text!("{} +{}", text::comma_list(names[..count].iter()), names.len() - count))
}

/// What is in each slot of the disk.
pub(crate) struct SaveIndex([Result<Summary, SaveError>; Slot::COUNT]);

impl SaveIndex {
    /// Returns an index in which every slot is empty, until it is read.
    pub(super) fn new() -> Self {
        Self(core::array::from_fn(|_| Err(SaveError::NOT_FOUND)))
    }

    /// Empties the index, and returns the slots that may have a file.
    pub(super) fn start_reading(&mut self, files: &mut dyn Files) -> Vec<Slot, { Slot::COUNT }> {
        self.0.fill_with(|| Err(SaveError::NOT_FOUND));
        // On a floppy, one listing is quicker than looking for each file.
        let mut is_listed = [false; Slot::COUNT];
        let listing = files.list("GAM", &mut |name| {
            if let Some(slot) = Slot::all().find(|slot| slot.file() == name) {
                is_listed[slot.index()] = true;
            }
        });
        if let Err(error) = listing {
            // An error of the whole disk is shown once.
            self.0[Slot::FIRST.index()] = Err(error.into());
            return Vec::new();
        }
        Slot::all().filter(|slot| is_listed[slot.index()] || slot.is_autosave()).collect()
    }

    pub(super) fn read_slot(&mut self, files: &mut dyn Files, slot: Slot) {
        self.0[slot.index()] = Summary::read(files, slot);
    }

    pub(super) fn forget(&mut self, slot: Slot) {
        self.0[slot.index()] = Err(SaveError::NOT_FOUND);
    }

    pub(super) fn get(&self, slot: Slot) -> Result<&Summary, SaveError> {
        self.0[slot.index()].as_ref().map_err(|&error| error)
    }

    pub(super) fn is_empty(&self, slot: Slot) -> bool {
        matches!(self.get(slot), Err(SaveError::NOT_FOUND))
    }

    /// Returns why a slot's file cannot be loaded, if it has such a file.
    pub(super) fn error(&self, slot: Slot) -> Option<SaveError> {
        self.get(slot).err().filter(|&error| error != SaveError::NOT_FOUND)
    }

    pub(super) fn unfinished(&self, slot: Slot) -> Option<&Summary> {
        self.get(slot).ok().filter(|summary| !summary.finished)
    }

    /// Returns the unfinished game that was saved last.
    pub(super) fn newest(&self) -> Option<Slot> {
        self.newest_where(|_, _| true)
    }

    /// Returns where the players last saved a game themselves, on any line of play.
    pub(super) fn manual_slot(&self, game: GameId) -> Option<Slot> {
        self.newest_where(|slot, summary| summary.id == game && !slot.is_autosave())
    }

    fn newest_where(&self, is_wanted: impl Fn(Slot, &Summary) -> bool) -> Option<Slot> {
        Slot::all()
            .filter_map(|slot| Some((slot, self.unfinished(slot)?)))
            .filter(|&(slot, summary)| is_wanted(slot, summary))
            .max_by_key(|(_, summary)| summary.record.number)
            .map(|(slot, _)| slot)
    }

    /// Returns a number that is higher than that of every save on the disk.
    pub(super) fn next_number(&self) -> u32 {
        self.saves().map(|(_, summary)| summary.record.number.saturating_add(1)).max().unwrap_or(1)
    }

    /// Returns the last of the six slots that is empty. The first is left for last, because F2 uses it.
    pub(super) fn spare_slot(&self) -> Option<Slot> {
        Slot::all().rfind(|&slot| !slot.is_autosave() && self.is_empty(slot))
    }

    /// Returns each slot that can be loaded.
    pub(super) fn saves(&self) -> impl Iterator<Item = (Slot, &Summary)> {
        Slot::all().filter_map(|slot| Some((slot, self.get(slot).ok()?)))
    }
}
