//! Which file a game is saved in, and which is resumed.
//!
//! There are two autosave files, so that a new game does not cost the one before
//! it. Saves are numbered across all the files, since an old PC's clock cannot
//! be trusted to say which is newest.

use super::game::{Game, GameId, Names};
use crate::machine::Files;
use crate::records::{self, Body, Fault, Saved, Source};

impl Saved for Game {
    const SIGNATURE: [u8; 8] = *b"GN-MONOP";
    const VERSION: u16 = 1;

    fn read(&mut self, body: &mut Body) -> Option<()> {
        body.take().map(|game| *self = game)
    }

    fn is_legal(&self) -> bool {
        self.check().is_ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Written only when a player asks.
    Saved,
    Autosave,
    OtherAutosave,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Saved, Self::Autosave, Self::OtherAutosave];

    pub fn file(self) -> &'static str {
        ["MONOPLY.GAM", "MONOPLY.AU1", "MONOPLY.AU2"][self as usize]
    }

    pub(super) fn description(self) -> &'static str {
        if self == Self::Saved { "saved game" } else { "autosave" }
    }
}

/// Enough of a saved game to list it.
pub(super) struct Summary {
    pub(super) id: GameId,
    pub(super) names: Names,
    pub(super) round: u32,
    pub(super) finished: bool,
    pub(super) source: Source,
}

impl Summary {
    fn read(files: &mut dyn Files, slot: Slot) -> Result<Self, Fault> {
        let game = &mut Game::default();
        let source = records::load(files, slot.file(), game)?;
        let (id, names, round, finished) =
            (game.id(), game.names().clone(), game.position().round(), game.position().winner().is_some());
        Ok(Self { id, names, round, finished, source })
    }
}

/// What is in each slot of the disk that is in the drive.
pub(super) struct Shelf([Result<Summary, Fault>; 3]);

impl Shelf {
    pub(super) fn read(files: &mut dyn Files) -> Self {
        let mut shelf = Self([const { Err(Fault::MISSING) }; 3]);
        for slot in Slot::ALL {
            shelf.0[slot as usize] = Summary::read(files, slot);
        }
        shelf
    }

    pub(super) fn get(&self, slot: Slot) -> Result<&Summary, Fault> {
        self.0[slot as usize].as_ref().map_err(|&fault| fault)
    }

    pub(super) fn unfinished(&self, slot: Slot) -> Option<&Summary> {
        self.get(slot).ok().filter(|summary| !summary.finished)
    }

    /// The unfinished game that was saved last.
    pub(super) fn newest(&self) -> Option<Slot> {
        let numbered = Slot::ALL.into_iter().filter_map(|slot| Some((self.unfinished(slot)?.source.number, slot)));
        numbered.max_by_key(|&(number, _)| number).map(|(_, slot)| slot)
    }

    pub(super) fn next_number(&self) -> u32 {
        self.0.iter().flatten().map(|summary| summary.source.number.saturating_add(1)).max().unwrap_or(1)
    }

    /// Where a game autosaves: where it did before, or else where least is lost.
    pub(super) fn autosave_slot(&self, game: Option<GameId>) -> Slot {
        let loss = |&slot: &Slot| match self.get(slot) {
            Ok(summary) if Some(summary.id) == game => (0, 0),
            Err(Fault::MISSING) => (2, 0),
            Ok(summary) if !self.is_needed(summary) => (1, 0),
            Ok(summary) => (3, summary.source.number),
            Err(_) => (4, 0),
        };
        core::cmp::min_by_key(Slot::Autosave, Slot::OtherAutosave, loss)
    }

    /// Whether an autosave is the latest that there is of an unfinished game.
    pub(super) fn is_needed(&self, autosave: &Summary) -> bool {
        let supersedes = |saved: &Summary| saved.id == autosave.id && saved.source.number > autosave.source.number;
        !autosave.finished && !self.get(Slot::Saved).is_ok_and(supersedes)
    }
}

/// Autosaves one game, without reading the whole shelf every round.
#[derive(Default)]
pub(super) struct Autosaver {
    last: Option<(Slot, u32)>,
}

impl Autosaver {
    /// Gives the slot to save in, and the number to save with.
    pub(super) fn place(&self, files: &mut dyn Files, game: GameId) -> (Slot, u32) {
        if let Some((slot, number)) = self.last
            && Summary::read(files, slot).is_ok_and(|summary| summary.id == game && summary.source.number == number)
        {
            return (slot, number.saturating_add(1));
        }
        let shelf = Shelf::read(files);
        (shelf.autosave_slot(Some(game)), shelf.next_number())
    }

    /// Notes a save of any kind. After one by hand, the shelf must be read again.
    pub(super) fn saved(&mut self, slot: Slot, number: u32) {
        self.last = (slot != Slot::Saved).then_some((slot, number));
    }
}
