//! Which saves the game in play may overwrite without asking: its own autosave, and its last manual save.
//!
//! Playing on from an older save starts another line of play, which must not replace the later ones. So each record
//! holds the checksums of the last autosave and the last manual save that led to it, and owns only those.
//!
//! Reading every slot of a floppy takes seconds, so a [`LineOfPlay`] remembers where its saves go. Each write first
//! checks that the file is as it was.

use super::{SaveIndex, Slot, Summary};
use crate::games::monopoly::session::Session;
use crate::games::monopoly::session::game::Game;
use crate::machine::{Machine, Ticks};
use crate::storage::records::{Ancestors, LoadedRecord, SaveError, SaveFile};

/// A slot, and what it held when it was last read or written.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) slot: Slot,
    file: SaveFile,
}

impl Target {
    pub(crate) fn new(index: &SaveIndex, slot: Slot) -> Self {
        Self { slot, file: index.get(slot).map_or(SaveFile::NEW, |saved| SaveFile::of(saved.record)) }
    }

    pub(crate) fn empty(slot: Slot) -> Self {
        Self { slot, file: SaveFile::NEW }
    }
}

/// The saves that led to the game in play, and where its next ones go.
pub(crate) struct LineOfPlay {
    ancestors: Ancestors,
    next_number: u32,
    /// The session has been loaded from a save.
    pub(crate) is_resumed: bool,
    /// It is `None` if every autosave holds another game in progress.
    pub(crate) autosave: Option<Target>,
    /// The last save that the players made themselves.
    pub(crate) manual_save: Option<Target>,
}

impl LineOfPlay {
    /// Returns the line of a new game.
    pub(crate) fn new(index: &SaveIndex) -> Self {
        Self::with_ancestors(index, Ancestors::default())
    }

    /// Returns the line of a game that has just been loaded from a slot.
    pub(crate) fn resumed(index: &SaveIndex, slot: Slot, loaded: &LoadedRecord) -> Self {
        let mut line = Self::with_ancestors(index, loaded.ancestors);
        // The index may be older than what was loaded.
        line.take_over(Target { slot, file: SaveFile::of(*loaded) });
        line.is_resumed = true;
        line
    }

    pub(crate) fn with_ancestors(index: &SaveIndex, ancestors: Ancestors) -> Self {
        let mut line = Self { ancestors, next_number: 1, is_resumed: false, autosave: None, manual_save: None };
        line.plan(index);
        line
    }

    /// Returns what a new game must descend from, to take over this line's autosave but not its manual save.
    pub(crate) fn autosave_only(&self) -> Ancestors {
        Ancestors { autosave: self.ancestors.autosave, ..Ancestors::default() }
    }

    /// Decides where the next saves go, among the files that `index` was read from.
    pub(crate) fn plan(&mut self, index: &SaveIndex) {
        let find = |is_autosave: bool, is_wanted: &dyn Fn(&Summary) -> bool| {
            let found = index.saves().find(|(slot, saved)| slot.is_autosave() == is_autosave && is_wanted(saved));
            found.map(|(slot, _)| slot)
        };
        let is_superseded =
            |saved: &Summary| index.saves().any(|(_, later)| later.record.ancestors.autosave == saved.record.checksum);
        // A file that exists comes first, because overwriting is quicker than creating and needs no free space.
        let autosave = find(true, &|saved| self.ancestors.autosave == saved.record.checksum)
            .or_else(|| find(true, &|saved| saved.finished || is_superseded(saved)))
            .or_else(|| Slot::AUTOSAVES.into_iter().find(|&slot| index.is_empty(slot)));
        let manual_save = find(false, &|saved| self.ancestors.manual_save == saved.record.checksum);
        self.autosave = autosave.map(|slot| Target::new(index, slot));
        self.manual_save = manual_save.map(|slot| Target::new(index, slot));
        self.next_number = self.next_number.max(index.next_number());
    }

    /// Saves the session, unless the slot is no longer as `target` describes it.
    pub(crate) fn store(
        &mut self,
        machine: &mut dyn Machine,
        mut target: Target,
        session: &mut Session,
        time_left: Ticks,
    ) -> Result<(), SaveError> {
        let now = machine.now();
        let encode = |body: &mut [u8]| session.write_save(body, now, time_left);
        target.file.store::<Game>(machine.files(), &target.slot.file(), self.next_number, self.ancestors, encode)?;
        self.take_over(target);
        Ok(())
    }

    /// Makes what a slot holds this line's latest save.
    fn take_over(&mut self, target: Target) {
        let Some(record) = target.file.newest() else { return };
        self.next_number = self.next_number.max(record.number.saturating_add(1));
        if target.slot.is_autosave() {
            self.ancestors.autosave.set(record.checksum);
            self.autosave = Some(target);
        } else {
            self.ancestors.manual_save.set(record.checksum);
            self.manual_save = Some(target);
        }
    }
}
