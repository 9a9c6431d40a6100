//! Which file a game is saved in, and which is resumed.
//!
//! There are two autosave files, so that a new game does not cost the one before
//! it. Saves are numbered across all the files, since an old PC's clock cannot
//! be trusted to say which is newest.

pub mod hall_of_fame;
pub mod preferences;
use heapless::String;

use super::session::game::{Game, GameId};
use crate::dos::far::Text;
use crate::machine::{DateTime, FileName, Files};
use crate::storage::records::{self, SaveError};
use crate::text;

/// One of six files that are written when a player asks, or of two autosaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const FIRST: Self = Self(0);
    pub const AUTOSAVES: [Self; 2] = [Self(6), Self(7)];
    const COUNT: usize = 8;

    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn file(self) -> FileName {
        match self.0 {
            0 => text::format("MONOPLY.GAM"),
            1..6 => text::format(format_args!("MONOPLY{}.GAM", self.key())),
            _ => text::format(format_args!("MONOPLY.AU{}", self.0 - 5)),
        }
    }

    pub(super) fn key(self) -> char {
        char::from(b'1' + self.0)
    }

    pub(super) fn is_autosave(self) -> bool {
        Self::AUTOSAVES.contains(&self)
    }

    pub(super) fn description(self) -> Text {
        if self.is_autosave() { text!("autosave") } else { text!("saved game") }
    }
}

/// Enough of a saved game to list it.
pub(super) struct Summary {
    pub(super) id: GameId,
    /// As many of the names as a list has room for.
    pub(super) players: String<48, u8>,
    pub(super) round: u32,
    pub(super) date: Option<DateTime>,
    pub(super) finished: bool,
    pub(super) number: u32,
}

impl Summary {
    const WIDTH: usize = 24;

    #[inline(never)] // Or every caller's frame would hold a game.
    fn read(files: &mut dyn Files, slot: Slot) -> Result<Self, SaveError> {
        let game = &mut Game::default();
        let number = records::load(files, &slot.file(), game)?.number;
        let (names, position) = (game.names(), game.position());
        let width = |count: usize| names[..count].iter().map(|name| name.chars().count() + 2).sum::<usize>();
        let players = if width(names.len()) < Self::WIDTH {
            text::format::<48>(text::list(names.iter(), " and "))
        } else {
            let count = (1..names.len()).rfind(|&count| width(count) < Self::WIDTH).unwrap_or(1);
            text::format(format_args!("{} +{}", text::list(names[..count].iter(), ", "), names.len() - count))
        };
        let players = players.as_str().try_into().unwrap_or_default();
        Ok(Self {
            id: game.id(),
            players,
            round: position.round(),
            date: game.saved_at,
            finished: position.winner().is_some(),
            number,
        })
    }
}

/// What is in each slot of the disk that is in the drive.
pub(super) struct SaveIndex([Result<Summary, SaveError>; Slot::COUNT]);

impl SaveIndex {
    /// Returns an index in which every slot is empty, until it is [`read`](Self::read).
    pub(super) fn new() -> Self {
        Self(core::array::from_fn(|_| Err(SaveError::NOT_FOUND)))
    }

    pub(super) fn read(&mut self, files: &mut dyn Files) {
        // On a floppy, one listing is quicker than looking for each file.
        let (names, mut is_listed) = (Slot::all().map(Slot::file), [false; Slot::COUNT]);
        let listed = files.list("GAM", &mut |name| {
            names.clone().zip(&mut is_listed).for_each(|(own, is_listed)| *is_listed |= own == name)
        });
        for (slot, is_listed) in Slot::all().zip(is_listed) {
            self.0[usize::from(slot.0)] = match listed {
                Err(error) if slot == Slot::FIRST => Err(error.into()),
                Ok(()) if is_listed || slot.is_autosave() => Summary::read(files, slot),
                _ => Err(SaveError::NOT_FOUND),
            };
        }
    }

    pub(super) fn get(&self, slot: Slot) -> Result<&Summary, SaveError> {
        self.0[usize::from(slot.0)].as_ref().map_err(|&error| error)
    }

    pub(super) fn unfinished(&self, slot: Slot) -> Option<&Summary> {
        self.get(slot).ok().filter(|summary| !summary.finished)
    }

    /// The unfinished game that was saved last.
    pub(super) fn newest(&self) -> Option<Slot> {
        self.newest_where(|_, _| true)
    }

    /// Where a game was last saved by hand.
    pub(super) fn manual_slot(&self, game: GameId) -> Option<Slot> {
        self.newest_where(|slot, summary| summary.id == game && !slot.is_autosave())
    }

    fn newest_where(&self, is_wanted: impl Fn(Slot, &Summary) -> bool) -> Option<Slot> {
        let numbered = Slot::all()
            .filter_map(|slot| Some((self.unfinished(slot).filter(|summary| is_wanted(slot, summary))?.number, slot)));
        numbered.max_by_key(|&(number, _)| number).map(|(_, slot)| slot)
    }

    pub(super) fn next_number(&self) -> u32 {
        self.0.iter().flatten().map(|summary| summary.number.saturating_add(1)).max().unwrap_or(1)
    }

    /// Where a game autosaves: where it did before, or else where least is lost.
    pub(super) fn autosave_slot(&self, game: Option<GameId>) -> Slot {
        let loss = |&slot: &Slot| match self.get(slot) {
            Ok(summary) if Some(summary.id) == game => (0, 0),
            Err(SaveError::NOT_FOUND) => (2, 0),
            Ok(summary) if !self.is_needed(summary) => (1, 0),
            Ok(summary) => (3, summary.number),
            Err(_) => (4, 0),
        };
        core::cmp::min_by_key(Slot::AUTOSAVES[0], Slot::AUTOSAVES[1], loss)
    }

    /// Whether an autosave is the latest that there is of an unfinished game.
    pub(super) fn is_needed(&self, autosave: &Summary) -> bool {
        let supersedes = |saved: &Summary| saved.id == autosave.id && saved.number > autosave.number;
        !autosave.finished && !self.0.iter().flatten().any(supersedes)
    }
}

/// Autosaves one game, without reading the whole shelf every round.
#[derive(Default)]
pub(super) struct Autosaver {
    last: Option<(Slot, u32)>,
}

impl Autosaver {
    /// Gives the slot to save in, and the number to save with.
    #[inline(never)] // Or the shelf would stay on the stack for the save.
    pub(super) fn next_slot_and_number(&self, files: &mut dyn Files, game: GameId) -> (Slot, u32) {
        if let Some((slot, number)) = self.last
            && Summary::read(files, slot).is_ok_and(|summary| summary.id == game && summary.number == number)
        {
            return (slot, number.saturating_add(1));
        }
        let mut index = SaveIndex::new();
        index.read(files);
        (index.autosave_slot(Some(game)), index.next_number())
    }

    /// Notes a save of any kind. After one by hand, the shelf must be read again.
    pub(super) fn record_save(&mut self, slot: Slot, number: u32) {
        self.last = slot.is_autosave().then_some((slot, number));
    }
}
