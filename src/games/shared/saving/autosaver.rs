//! The part of a game's [`Work`](crate::ui::Work) that saves while any page waits.
//!
//! It cannot prompt. So it shows a failure as a warning, and keeps it for the game's loop to ask about.

use crate::machine::{Limit, Ticks};
use crate::storage::records::SaveError;
use crate::storage::schedule::Change;
use crate::ui::{Console, progress};

#[derive(Default)]
pub(crate) struct Autosaver {
    /// The most urgent change since the last try to save.
    pending: Option<Change>,
    /// When something last changed, or the screen last moved on by itself.
    last_activity: Ticks,
    /// Why the last try failed.
    failure: Option<SaveError>,
    /// A failure that the players know of, and chose to keep playing with.
    accepted_failure: Option<SaveError>,
}

impl Autosaver {
    pub(crate) fn note(&mut self, console: &mut Console, change: Change) {
        self.pending = self.pending.max(Some(change));
        self.last_activity = console.machine().ticks();
    }

    /// Returns the time until a save is due in a wait with this limit, if one will be.
    pub(crate) fn time_until_save(&mut self, console: &mut Console, limit: Limit) -> Option<Ticks> {
        let change = self.pending?;
        let is_floppy = console.machine().files().is_floppy();
        // A drive can take seconds to fail.
        if is_floppy && self.accepted_failure.is_some() && change != Change::Milestone {
            return None;
        }
        let now = console.machine().ticks();
        let waits_for_person = !matches!(limit, Limit::Pause(_));
        if !waits_for_person {
            self.last_activity = now + limit.ticks().unwrap_or(0);
        }
        let pause = console.keys.time_waited().min(now.saturating_sub(self.last_activity));
        change.time_until_save(is_floppy, waits_for_person.then_some(pause))
    }

    /// Call this before a save. A tune that has been started still plays afterward.
    pub(crate) fn begin(console: &mut Console) {
        if console.machine().files().is_floppy() {
            console.end_note();
            progress::busy(console, text!("Saving..."));
        }
    }

    /// Call this with the result of a save.
    pub(crate) fn finish(&mut self, console: &mut Console, result: Result<(), SaveError>) {
        let is_milestone = self.pending.take() == Some(Change::Milestone);
        self.failure = result.err();
        match result {
            Ok(()) => self.accepted_failure = None,
            Err(error) if is_milestone || self.new_failure().is_some() => console.warn(text!("Not saved: {error}.")),
            Err(_) => {}
        }
    }

    /// Call this when the changes have been saved in another way.
    pub(crate) fn forget_changes(&mut self) {
        self.pending = None;
        self.failure = None;
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.pending.is_some() || self.failure.is_some()
    }

    pub(crate) fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Returns why the last try to save failed, if it did.
    pub(crate) fn failure(&self) -> Option<SaveError> {
        self.failure
    }

    /// Returns a failure that the players have yet to be asked about.
    pub(crate) fn new_failure(&self) -> Option<SaveError> {
        self.failure.filter(|&error| Some(error) != self.accepted_failure)
    }

    /// From now until a save works, this failure only gets a reminder at each milestone.
    pub(crate) fn accept_failure(&mut self) {
        self.accepted_failure = self.failure;
    }

    /// Has any failure printed once the program has ended, when nobody can be asked about it.
    pub(crate) fn report_on_exit(&self, console: &mut Console) {
        if let Some(error) = self.failure {
            console.machine().report_on_exit(&text!("The last changes were not saved: {error}."));
        }
    }
}
