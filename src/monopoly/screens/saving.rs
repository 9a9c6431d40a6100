//! Saving, and what the players are told when it fails. A failure never ends the game.

use super::table::{Flow, LEAVE, STAY, Table};
use crate::machine::Ticks;
use crate::monopoly::save::{Shelf, Slot};
use crate::records::{self, Fault};
use crate::text;
use crate::ui::Button;

const TIME_TO_READ: Ticks = 22;

impl Table<'_, '_> {
    pub(super) fn save_and_quit(&mut self) -> Flow {
        let choices = [
            (Button::new("(Y)es"), Some(true)),
            (Button::new("(N)o"), None),
            (Button::new("(K)eep playing after saving"), Some(false)),
            (Button::BACK, None),
        ];
        self.ui.help_topic = "Saving";
        match self.ui.ask("Save the game and quit (Y/N)?", &choices) {
            Some(true)
                if self.ui.any_key("To keep several games, change disks now.\nPress any key to save.")
                    && self.save() =>
            {
                self.ui.status(format_args!("Saved in {}. Goodbye!", Slot::Saved.file()));
                if self.ui.settings.animation {
                    self.ui.pause(TIME_TO_READ);
                }
                return LEAVE;
            }
            Some(false) => self.save_and_continue(),
            _ => {}
        }
        STAY
    }

    pub(super) fn save_and_continue(&mut self) {
        if self.save() {
            self.ui.announce(format_args!("Saved in {}.", Slot::Saved.file()));
        }
    }

    /// Says whether the game was saved.
    pub(super) fn save(&mut self) -> bool {
        self.ui.help_topic = "Saving";
        loop {
            self.show_saving();
            let Some(number) = self.make_room() else { return false };
            match self.store(Slot::Saved, number) {
                Ok(()) => return true,
                Err(fault) if self.ui.find_remedy("Not saved", Slot::Saved.file(), fault) => {}
                Err(_) => return false,
            }
        }
    }

    /// Asks before another game is saved over. Gives the number to save with.
    #[inline(never)] // Or the shelf would stay on the stack for the save.
    fn make_room(&mut self) -> Option<u32> {
        loop {
            let shelf = Shelf::read(self.ui.files());
            let Some(other) = shelf.unfinished(Slot::Saved).filter(|other| other.id != self.game.id()) else {
                return Some(shelf.next_number());
            };
            let (file, names, round) = (Slot::Saved.file(), text::list(other.names.iter(), " and "), other.round);
            let text = format_args!("{file} holds another game: {names}, in round {round}.\n\nReplace it (Y/N)?");
            if !self.ui.is_sure("Another game", text) {
                return None;
            }
            // The disk may have been changed while the question stood.
            let agreed = other.id;
            let shelf = Shelf::read(self.ui.files());
            if shelf.unfinished(Slot::Saved).is_none_or(|other| other.id == agreed) {
                return Some(shelf.next_number());
            }
        }
    }

    pub(super) fn autosave(&mut self) {
        self.draw_turn(&"");
        loop {
            self.show_saving();
            let (slot, number) = self.autosaver.place(self.ui.files(), self.game.id());
            let Err(fault) = self.store(slot, number) else { return self.ui.playing_unsaved = false };
            // Once the players know, a reminder that takes no key is enough.
            if self.ui.playing_unsaved {
                return self.ui.hint(format_args!("No autosave: {fault}."));
            }
            self.ui.help_topic = "Saving";
            if !self.ui.find_remedy("No autosave", slot.file(), fault) {
                return self.ui.playing_unsaved = true;
            }
        }
    }

    fn show_saving(&mut self) {
        self.ui.status("Saving...");
        self.ui.show();
    }

    fn store(&mut self, slot: Slot, number: u32) -> Result<(), Fault> {
        let number = records::store(self.ui.files(), slot.file(), number, &*self.game)?;
        self.autosaver.saved(slot, number);
        Ok(())
    }
}
