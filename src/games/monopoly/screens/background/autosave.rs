//! Keeps the game's autosave and the hall of fame up to date with the session, under every page.

use super::Background;
use crate::games::monopoly::save::line_of_play::{LineOfPlay, Target};
use crate::games::monopoly::save::{Slot, hall_of_fame};
use crate::games::monopoly::session::Session;
use crate::games::shared::saving::Autosaver;
use crate::machine::{Limit, Ticks};
use crate::storage::records::SaveError;
use crate::storage::schedule::Change;
use crate::ui::Console;

/// A game of only computers is saved this seldom, because a floppy is slower than they are.
const ROUNDS_PER_SAVE_WITHOUT_PEOPLE: u32 = 10;

#[derive(Default)]
pub(crate) struct Autosave {
    /// A guest has none, because it does not have the dice and the decks.
    pub(crate) line: Option<LineOfPlay>,
    pub(crate) saver: Autosaver,
    /// The hall of fame has this game's result.
    pub(crate) is_result_stored: bool,
    seen: Progress,
}

/// How the session stood at the last wait.
#[derive(Clone, Copy, Default)]
struct Progress {
    revision: u32,
    round: u32,
    is_person_asked: bool,
    is_over: bool,
}

impl Progress {
    fn of(session: &Session) -> Self {
        let question = session.question();
        Self {
            revision: session.revision(),
            round: session.position().round(),
            is_person_asked: question.is_some_and(|question| session.game().computer(question.seat).is_none()),
            is_over: question.is_none(),
        }
    }
}

impl Background<'_> {
    /// Call this when the session has been started.
    pub(super) fn start_autosave(&mut self, console: &mut Console, line: Option<LineOfPlay>) {
        let is_new_game = line.as_ref().is_some_and(|line| !line.is_resumed);
        self.autosave = Autosave { line, seen: Progress::of(&self.session), ..Autosave::default() };
        if is_new_game {
            self.autosave.saver.note(console, Change::Move);
        }
    }

    /// Saves if that is due before a wait with this limit. Otherwise it returns the time until it will be.
    #[inline(never)] // Keeps its frame off the stack under the other work.
    pub(crate) fn autosave_if_due(&mut self, console: &mut Console, limit: Limit) -> Option<Ticks> {
        self.notice_changes(console);
        let time_left = self.autosave.saver.time_until_save(console, limit)?;
        if time_left > 0 {
            return Some(time_left);
        }
        self.autosave_now(console);
        if self.autosave.saver.new_failure().is_some() {
            // A live prompt then goes back to the game loop, which asks what to do.
            self.mark_as_changed();
        }
        None
    }

    /// Saves whatever is left when the players leave the game, or the program is stopped.
    pub(crate) fn finish_autosave(&mut self, console: &mut Console, is_stopped: bool) {
        self.notice_changes(console);
        let has_clock_run = !self.autosave.seen.is_over && self.time_left() != self.session.game().time_left;
        if self.autosave.saver.has_unsaved_changes() || (is_stopped && has_clock_run) {
            self.autosave_now(console);
        }
    }

    pub(crate) fn autosave_now(&mut self, console: &mut Console) {
        let Some(line) = &self.autosave.line else { return };
        let mut result = Err(SaveError::NoRoom);
        if let Some(target) = line.autosave {
            Autosaver::begin(console);
            result = self.store(console, target);
        }
        // Another window has taken the file, so any empty one will do. Another floppy must be read first.
        if !console.machine().files().is_floppy() {
            for slot in Slot::AUTOSAVES {
                if matches!(result, Err(SaveError::Changed | SaveError::NOT_FOUND)) {
                    result = self.store(console, Target::empty(slot));
                }
            }
        }
        self.autosave.saver.finish(console, result);
    }

    pub(crate) fn store(&mut self, console: &mut Console, target: Target) -> Result<(), SaveError> {
        let time_left = self.time_left();
        let Some(line) = &mut self.autosave.line else { return Ok(()) };
        line.store(console.machine(), target, &mut self.session, time_left)
    }

    fn time_left(&self) -> Ticks {
        self.clock.as_ref().map_or(0, |clock| clock.left)
    }

    fn notice_changes(&mut self, console: &mut Console) {
        let before = self.autosave.seen;
        if !self.is_playing || self.session.revision() == before.revision {
            return;
        }
        let now = Progress::of(&self.session);
        self.autosave.seen = now;
        let game = self.session.game();
        // This comes first, because a game that is saved as over is not offered again.
        if now.is_over != before.is_over {
            Autosaver::begin(console);
            // After a failure the results try again, and say why they cannot.
            let result = hall_of_fame::update(console.machine(), game, now.is_over);
            self.autosave.is_result_stored = now.is_over && result.is_ok();
        }
        let is_round_saved = game.people().next().is_some() || now.round.is_multiple_of(ROUNDS_PER_SAVE_WITHOUT_PEOPLE);
        let change = if now.is_over != before.is_over || (now.round > before.round && is_round_saved) {
            Change::Milestone
        } else if before.is_person_asked {
            Change::Move
        } else {
            Change::ComputerStep
        };
        if self.autosave.line.is_some() {
            self.autosave.saver.note(console, change);
        }
    }
}
