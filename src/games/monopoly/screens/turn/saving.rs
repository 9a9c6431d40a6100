//! Saving, and what the players are told when it fails. A failure never ends the game.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::{SaveIndex, Slot};
use crate::games::monopoly::screens::game_screen::{Flow, GameScreen, LEAVE, STAY};
use crate::games::monopoly::screens::setup::slots::{self, Purpose};
use crate::games::shared::saving::{self, AfterFailure, SaveStatus};
use crate::machine::Ticks;
use crate::storage::records::{self, SaveError};
use crate::ui::{Button, dialog, prompt};

const TIME_TO_READ: Ticks = 22;

impl GameScreen<'_, '_> {
    pub(crate) fn save_and_quit(&mut self) -> Flow {
        let choices = [
            (Button::new(text!("(Y)es")), Some(true)),
            (Button::new(text!("(N)o")), None),
            (Button::new(text!("(K)eep playing after saving")), Some(false)),
            (Button::BACK, None),
        ];
        self.ui.set_help(Topic::Saving);
        match prompt::ask(self.ui, text!("Save the game and quit (Y/N)?"), &choices) {
            Some(true)
                if prompt::any_key(
                    self.ui,
                    text!("To keep the game on another disk, put it in now.\nPress any key to save."),
                ) && let Some(slot) = self.save(false) =>
            {
                prompt::status(self.ui, text!("Saved in {}. Goodbye!", slot.file()));
                if self.has_animation {
                    self.ui.pause(TIME_TO_READ);
                }
                return LEAVE;
            }
            Some(false) => self.save_and_continue(false),
            _ => {}
        }
        STAY
    }

    pub(crate) fn save_and_continue(&mut self, asks_where: bool) {
        if let Some(slot) = self.save(asks_where) {
            self.ui.announce(text!("Saved in {}.", slot.file()));
        }
    }

    /// Unless it asks, it saves where this game was saved before, or else in the first slot.
    pub(crate) fn save(&mut self, asks_where: bool) -> Option<Slot> {
        let mut chosen = None;
        loop {
            self.show_saving();
            let (slot, number) = self.make_room(chosen, asks_where && chosen.is_none())?;
            chosen = Some(slot).filter(|_| asks_where || slot != Slot::FIRST);
            self.ui.set_help(Topic::Saving);
            match self.store(slot, number) {
                Ok(()) => return Some(slot),
                Err(error)
                    if saving::report_failure(self.ui, text!("Not saved"), &slot.file(), error)
                        == AfterFailure::Retry => {}
                Err(_) => return None,
            }
        }
    }

    /// Asks before a saved game is replaced, unless it is this game's latest. Gives the number to save with, too.
    #[inline(never)] // Or the shelf would stay on the stack for the save.
    fn make_room(&mut self, mut slot: Option<Slot>, mut asks_where: bool) -> Option<(Slot, u32)> {
        let (mut index, mut agreed) = (SaveIndex::new(), None);
        loop {
            // The disk may have been changed while a question stood.
            index.read(self.ui.files());
            if core::mem::take(&mut asks_where) {
                slot = Some(slots::pick(self.ui, &mut index, Purpose::Save)?);
                continue;
            }
            let own = index.manual_slot(self.game.id());
            let slot = slot.or(own).unwrap_or(Slot::FIRST);
            let Some(other) =
                index.unfinished(slot).filter(|other| own != Some(slot) && agreed != Some((other.id, other.number)))
            else {
                return Some((slot, index.next_number()));
            };
            let what =
                if other.id == self.game.id() { text!("an earlier save of this game") } else { text!("another game") };
            let text = text!(
                "{} holds {what}: {}, in round {}.\n\nReplace it (Y/N)?",
                slot.file(),
                other.players,
                other.round
            );
            let choices = [
                (Button::new(text!("(Y)es")), Some(true)),
                (Button::new(text!("(N)o")).preselected(), None),
                (Button::new(text!("(A)nother slot")), Some(false)),
                (Button::BACK, None),
            ];
            if dialog::ask(self.ui, text!("Another game"), text, &choices)? {
                agreed = Some((other.id, other.number))
            } else {
                asks_where = true
            }
        }
    }

    pub(crate) fn autosave(&mut self) {
        self.draw_turn(&"", 0);
        loop {
            self.show_saving();
            let (slot, number) = self.autosaver.next_slot_and_number(self.ui.files(), self.game.id());
            let Err(error) = self.store(slot, number) else {
                self.save_status = SaveStatus::Working;
                return;
            };
            // Once the players know, a reminder that takes no key is enough.
            if self.save_status == SaveStatus::Failing {
                return self.ui.warn(text!("No autosave: {error}."));
            }
            self.ui.set_help(Topic::Saving);
            if saving::report_failure(self.ui, text!("No autosave"), &slot.file(), error) == AfterFailure::KeepPlaying {
                self.save_status = SaveStatus::Failing;
                return;
            }
        }
    }

    fn show_saving(&mut self) {
        prompt::status(self.ui, text!("Saving..."));
        self.ui.show();
    }

    fn store(&mut self, slot: Slot, number: u32) -> Result<(), SaveError> {
        (self.game.saved_at, self.game.time_left) =
            (Some(self.ui.machine().now()), self.ui.countdown.as_ref().map_or(0, |clock| clock.left));
        let number = records::store(self.ui.files(), &slot.file(), number, &*self.game)?;
        self.autosaver.record_save(slot, number);
        Ok(())
    }
}

impl Drop for GameScreen<'_, '_> {
    fn drop(&mut self) {
        // A panic may have left a move half made.
        if self.ui.machine().is_ending() && self.game.check().is_ok() {
            let (slot, number) = self.autosaver.next_slot_and_number(self.ui.files(), self.game.id());
            // There is nobody left to tell.
            let _ = self.store(slot, number);
        }
    }
}
