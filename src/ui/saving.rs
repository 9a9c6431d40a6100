//! Saving, and what a player is told when it fails. A failure never ends a game.

use heapless::Vec;

use super::{Button, Note, Ui, tune};
use crate::machine::FileError;
use crate::storage::records::{self, AutosaveFile, SaveError, SaveFormat};
use crate::storage::settings;

pub(super) const GAME_DISK: &str = "Put the Game Night disk back, if it is out.";
const SOUND_IS_ON: &[Note] = &tune([("C5", 2), ("G5", 4)]);

#[derive(Clone, Copy)]
enum Remedy {
    Retry,
    SetAside,
    KeepPlaying,
}

impl Ui<'_> {
    /// Loads what a game keeps by itself, and says so if that is refused or not the latest.
    pub(crate) fn recall<T: SaveFormat>(&mut self, kept: &mut AutosaveFile, value: &mut T) {
        let file = kept.file;
        match kept.load(self.files(), value) {
            Ok(source) if source.used_fallback => {
                self.hint(format_args!("One of the two copies in {file} is damaged, so this may be one save older."));
            }
            Ok(_) | Err(SaveError::NOT_FOUND) => {}
            Err(fault) => self.hint(format_args!("{file} cannot be loaded: {fault}. It is left untouched.")),
        }
    }

    /// Saves unasked. Only the first failure interrupts; after that a reminder is enough.
    pub(crate) fn keep<T: SaveFormat>(&mut self, kept: &mut AutosaveFile, value: &T) {
        loop {
            let Err(fault) = kept.store(self.files(), value) else { return self.playing_unsaved = false };
            if self.playing_unsaved {
                return self.hint(format_args!("Not saved: {fault}."));
            }
            if !self.find_remedy("Not saved", kept.file, fault) {
                return self.playing_unsaved = true;
            }
        }
    }

    /// Says whether to leave a program. What could not be saved is tried once more, and never dropped unasked.
    pub(crate) fn may_leave<T: SaveFormat>(&mut self, kept: &mut AutosaveFile, value: &T) -> bool {
        match self.playing_unsaved.then(|| kept.store(self.files(), value)) {
            Some(Err(fault)) => {
                self.is_sure("Not saved", format_args!("{} was not written: {fault}. Leave without saving?", kept.file))
            }
            _ => true,
        }
    }

    /// Says why a file was not saved, and whether to try again.
    pub(crate) fn find_remedy(&mut self, title: &str, file: &str, fault: SaveError) -> bool {
        self.status("Not saved.");
        let is_in_the_way = !matches!(fault, SaveError::File(error) if error != FileError::BadDisk);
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
        match self.dialog(title, format_args!("{file} was not written: {fault}.\n\n{advice}"), &choices) {
            Remedy::Retry => {}
            Remedy::SetAside => match records::set_aside(self.files(), file) {
                Ok(name) => self.notice("Moved aside", format_args!("The old {file} is now called {name}.")),
                Err(error) => self.notice(title, format_args!("{file} could not be renamed: {error}.")),
            },
            Remedy::KeepPlaying => return false,
        }
        true
    }

    /// Flips the disk's one sound switch. Says whether that was stored.
    pub(crate) fn switch_sound(&mut self) -> bool {
        self.settings.sound ^= true;
        let is_stored = self.store_setting("SOUND", if self.settings.sound { "ON" } else { "OFF" });
        self.play(SOUND_IS_ON);
        is_stored
    }

    /// Says whether it was stored. If not, it lasts for now.
    pub(crate) fn store_setting(&mut self, name: &str, value: &str) -> bool {
        while let Err(error) = settings::store(self.files(), name, &value) {
            let text = format_args!("This is kept in {}, which was not written: {error}.", settings::FILE);
            let choices = [
                (Button::new("(R)etry").preselected(), true),
                (Button::new("(J)ust for now"), false),
                (Button::BACK, false),
            ];
            if !self.dialog("Not stored", text, &choices) {
                return false;
            }
        }
        true
    }

    /// Says why something of the game's own is not to be had, and whether to look again.
    pub(crate) fn ask_for_game_disk(&mut self, title: &str, trouble: &dyn core::fmt::Display) -> bool {
        let choices =
            [(Button::new("(R)etry"), true), (Button::new("(C)ancel").preselected(), false), (Button::BACK, false)];
        self.dialog(title, format_args!("{trouble}\n\n{GAME_DISK}"), &choices)
    }
}
