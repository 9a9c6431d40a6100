//! Which saves the game in play may overwrite without asking.
//!
//! One game can be played on in several ways: from an older slot, or after an undo. Each way is a line of play,
//! and a save may silently replace only an earlier state of its own line. So each record holds the checksums of
//! the last autosave and the last manual save that led to it, and those two are all that it may replace.
//!
//! Reading every slot of a floppy takes seconds, so a [`LineOfPlay`] remembers where its next saves go. That is
//! only a guess about the disk that is in the drive. Each write first checks that the file holds what was expected.

use super::{SaveIndex, Slot, Summary};
use crate::games::monopoly::session::Session;
use crate::games::monopoly::session::game::Game;
use crate::machine::Files;
use crate::storage::records::{self, Ancestors, LoadedRecord, Replacement, SaveError};

/// A slot, and what it held when it was last read.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) slot: Slot,
    /// `None` if it held no game that could be loaded.
    checksum: Option<u32>,
}

impl Target {
    pub(crate) fn new(index: &SaveIndex, slot: Slot) -> Self {
        Self { slot, checksum: index.get(slot).ok().map(|summary| summary.checksum) }
    }

    fn is_unchanged(self, files: &mut dyn Files) -> bool {
        Summary::read(files, self.slot).ok().map(|summary| summary.checksum) == self.checksum
    }
}

/// An autosave slot that can be written without losing any progress.
#[derive(Clone, Copy)]
enum FreeAutosave {
    /// It holds an earlier state of this line, or a game that is finished.
    Unneeded(Target),
    /// It holds a game that went on, and was saved again in `successor`.
    Superseded { target: Target, successor: Target },
    /// The disk's `newest` save, if it has one, is what the next save number was taken from.
    Empty { target: Target, newest: Option<Target> },
}

impl FreeAutosave {
    /// Prefers a file that exists, because overwriting is quicker than creating and needs no free space.
    fn find(index: &SaveIndex, ancestors: Ancestors) -> Option<Self> {
        let target = |slot| Target::new(index, slot);
        let autosaves = || index.saves().filter(|(slot, _)| slot.is_autosave());
        let own = autosaves().find(|(_, saved)| saved.checksum == ancestors.autosave.get());
        if let Some((slot, _)) = own.or_else(|| autosaves().find(|(_, saved)| saved.finished)) {
            return Some(Self::Unneeded(target(slot)));
        }
        for (slot, saved) in autosaves() {
            if let Some((later, _)) = index.saves().find(|(_, other)| other.ancestors.autosave == saved.checksum) {
                return Some(Self::Superseded { target: target(slot), successor: target(later) });
            }
        }
        let empty = Slot::AUTOSAVES.into_iter().find(|&slot| index.is_empty(slot))?;
        let newest = index.saves().max_by_key(|(_, saved)| saved.number);
        Some(Self::Empty { target: target(empty), newest: newest.map(|(slot, _)| target(slot)) })
    }

    fn target(self) -> Target {
        match self {
            Self::Unneeded(target) | Self::Superseded { target, .. } | Self::Empty { target, .. } => target,
        }
    }
}

/// How far a session has come. Only an undo makes it less.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    round: u32,
    event_count: usize,
}

impl Moment {
    pub(crate) fn of(session: &Session) -> Self {
        Self { round: session.position().round(), event_count: session.log().total() }
    }
}

/// The saves that led to the game in play, and where its next ones go.
pub(crate) struct LineOfPlay {
    ancestors: Ancestors,
    /// When the ancestors were saved. An undo cannot reach those from before the game was resumed, so they stay at zero.
    autosaved_at: Moment,
    manually_saved_at: Moment,
    /// F2 still replaces such a save, because the players asked for both the undo and the new save.
    is_manual_save_undone: bool,
    next_number: u32,
    free_autosave: Option<FreeAutosave>,
    own_manual_save: Option<Target>,
    spare_slot: Option<Slot>,
}

impl LineOfPlay {
    /// Returns the line of a new game.
    pub(crate) fn new(index: &SaveIndex) -> Self {
        Self::with_ancestors(index, Ancestors::default())
    }

    /// Returns the line of a game that has just been loaded from a slot.
    pub(crate) fn resumed(index: &SaveIndex, slot: Slot, loaded: &LoadedRecord) -> Self {
        Self::with_ancestors(index, including(loaded.ancestors, slot, loaded.checksum))
    }

    /// Returns what a new game must descend from, to take over this line's autosave but not its manual save.
    pub(crate) fn autosave_only(&self) -> Ancestors {
        Ancestors { autosave: self.ancestors.autosave, ..Ancestors::default() }
    }

    pub(crate) fn with_ancestors(index: &SaveIndex, ancestors: Ancestors) -> Self {
        let mut line = Self {
            ancestors,
            autosaved_at: Moment::default(),
            manually_saved_at: Moment::default(),
            is_manual_save_undone: false,
            next_number: 1,
            free_autosave: None,
            own_manual_save: None,
            spare_slot: None,
        };
        line.plan(index);
        line
    }

    /// Decides where the next saves go on the disk that `index` was read from.
    pub(crate) fn plan(&mut self, index: &SaveIndex) {
        self.next_number = self.next_number.max(index.next_number());
        self.free_autosave = FreeAutosave::find(index, self.ancestors);
        self.own_manual_save = index
            .saves()
            .find(|(slot, saved)| !slot.is_autosave() && saved.checksum == self.ancestors.manual_save.get())
            .map(|(slot, _)| Target::new(index, slot));
        self.spare_slot = index.spare_slot();
    }

    /// Starts another line if an undo has gone back past one of this line's saves.
    pub(crate) fn follow(&mut self, now: Moment) {
        if now < self.autosaved_at {
            self.ancestors.autosave.set(0);
            self.autosaved_at = Moment::default();
            self.free_autosave = None;
        }
        if now < self.manually_saved_at {
            self.is_manual_save_undone = true;
        }
    }

    /// Returns where an autosave loses nothing, on the disk that was last planned for.
    pub(crate) fn autosave_target(&self) -> Option<Target> {
        self.free_autosave.map(FreeAutosave::target)
    }

    /// Like [`autosave_target`](Self::autosave_target), for when the disk may have been changed since.
    /// It reads at most one file, and returns `None` if every slot must be read again.
    pub(crate) fn checked_autosave_target(&self, files: &mut dyn Files) -> Option<Target> {
        match self.free_autosave? {
            FreeAutosave::Unneeded(target) => Some(target),
            FreeAutosave::Superseded { target, successor } => successor.is_unchanged(files).then_some(target),
            FreeAutosave::Empty { target, newest } => newest?.is_unchanged(files).then_some(target),
        }
    }

    /// Returns the last save that the players made themselves on this line.
    pub(crate) fn own_manual_save(&self) -> Option<Target> {
        self.own_manual_save
    }

    /// Returns the places for a save that nobody can be asked about, from the best. None holds other progress.
    pub(crate) fn exit_targets(&self) -> impl Iterator<Item = Target> + use<> {
        let spare = self.spare_slot.map(|slot| Target { slot, checksum: None });
        let manual_save = self.own_manual_save.filter(|_| !self.is_manual_save_undone);
        [self.autosave_target(), spare, manual_save].into_iter().flatten()
    }

    /// Returns whether one of this line's saves holds exactly this game.
    #[inline(never)] // Holds a game.
    pub(crate) fn is_saved(&self, files: &mut dyn Files, game: &Game) -> bool {
        let mut saved = Game::default();
        let mut targets = self.autosave_target().into_iter().chain(self.own_manual_save);
        targets.any(|target| records::load(files, &target.slot.file(), &mut saved).is_ok() && saved == *game)
    }

    /// Saves the game, or fails with [`SaveError::Changed`] if the slot is not as `target` describes it.
    pub(crate) fn store(
        &mut self,
        files: &mut dyn Files,
        target: Target,
        game: &Game,
        now: Moment,
    ) -> Result<(), SaveError> {
        let slot = target.slot;
        let is_expected = &mut |replacement: Replacement| replacement.old_checksum == target.checksum;
        let stored = records::store_if(files, &slot.file(), self.next_number, self.ancestors, game, is_expected)?;
        self.next_number = stored.number.saturating_add(1);
        self.ancestors = including(self.ancestors, slot, stored.checksum);
        let written = Target { slot, checksum: Some(stored.checksum) };
        if slot.is_autosave() {
            self.autosaved_at = now;
            self.free_autosave = Some(FreeAutosave::Unneeded(written));
        } else {
            self.manually_saved_at = now;
            self.is_manual_save_undone = false;
            self.own_manual_save = Some(written);
        }
        Ok(())
    }
}

/// Returns the ancestors of whatever follows a save in this slot.
fn including(mut ancestors: Ancestors, slot: Slot, checksum: u32) -> Ancestors {
    if slot.is_autosave() {
        ancestors.autosave.set(checksum);
    } else {
        ancestors.manual_save.set(checksum);
    }
    ancestors
}
