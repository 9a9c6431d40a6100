//! Saving, and what the players are told when it fails. A failure never ends the game.

use heapless::Vec;

use super::table::{Flow, LEAVE, STAY, Table};
use crate::machine::{FileError, Ticks};
use crate::monopoly::save::{Shelf, Slot};
use crate::records::{self, Fault};
use crate::text;
use crate::ui::Button;

const TIME_TO_READ: Ticks = 22;

#[derive(Clone, Copy)]
enum Remedy {
    Retry,
    SetAside,
    KeepPlaying,
}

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
                Err(fault) if self.find_remedy("Not saved", Slot::Saved, fault) => {}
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
            let choices =
                [(Button::new("(Y)es"), true), (Button::new("(N)o").preselected(), false), (Button::BACK, false)];
            if !self.ui.dialog("Another game", text, &choices) {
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
            let Err(fault) = self.store(slot, number) else { return self.autosave_failed = false };
            // Once the players know, a reminder that takes no key is enough.
            if self.autosave_failed {
                return self.ui.hint(format_args!("No autosave: {fault}."));
            }
            self.ui.help_topic = "Saving";
            if !self.find_remedy("No autosave", slot, fault) {
                return self.autosave_failed = true;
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

    /// Says what went wrong, and whether to try again.
    fn find_remedy(&mut self, title: &str, slot: Slot, fault: Fault) -> bool {
        let file = slot.file();
        self.ui.status("Not saved.");
        let is_in_the_way = !matches!(fault, Fault::File(error) if error != FileError::BadDisk);
        let mut choices = Vec::<_, 4>::from_array([
            (Button::new("(R)etry").preselected(), Remedy::Retry),
            (Button::new("(K)eep playing"), Remedy::KeepPlaying),
            (Button::BACK, Remedy::KeepPlaying),
        ]);
        choices.extend(is_in_the_way.then(|| (Button::new("(M)ove it aside"), Remedy::SetAside)));
        let advice = if is_in_the_way {
            "It is left untouched. Move it aside to keep it under another name, or change disks and retry."
        } else {
            "Your game is still here. Put that right, or put in another disk, and retry."
        };
        match self.ui.dialog(title, format_args!("{file} was not written: {fault}.\n\n{advice}"), &choices) {
            Remedy::Retry => {}
            Remedy::SetAside => match records::set_aside(self.ui.files(), file) {
                Ok(name) => self.ui.notice("Moved aside", format_args!("The old {file} is now called {name}.")),
                Err(error) => self.ui.notice(title, format_args!("{file} could not be renamed: {error}.")),
            },
            Remedy::KeepPlaying => return false,
        }
        true
    }
}
