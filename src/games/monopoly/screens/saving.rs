//! Saves the game, and tells the players if that fails. A failure never ends the game.

use super::board::screen::Screen;
use super::board::turn_view;
use super::setup::slots::{self, Purpose};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::{Autosaver, SaveIndex, Slot, Summary};
use crate::games::monopoly::session::Session;
use crate::games::monopoly::session::game::GameId;
use crate::games::shared::saving::{self, AfterFailure, SaveStatus};
use crate::storage::records::{self, SaveError};
use crate::ui::{Button, Ui, dialog, prompt};

/// Where to save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// Where this game was saved before, or else the first slot.
    Usual,
    /// The player picks a slot from a list.
    Ask,
    Slot(Slot),
}

#[derive(Clone, Copy)]
enum ReplaceChoice {
    Replace,
    AnotherSlot,
    Cancel,
}

pub(super) struct Saver {
    autosaver: Autosaver,
    pub(super) status: SaveStatus,
}

impl Saver {
    pub(super) fn new(status: SaveStatus) -> Self {
        Self { autosaver: Autosaver::default(), status }
    }

    /// Saves at a player's request. Returns the slot, or `None` if they gave up.
    pub(super) fn save(&mut self, ui: &mut Ui, session: &mut Session, mut destination: Destination) -> Option<Slot> {
        loop {
            show_saving(ui);
            let (slot, number) = choose_slot(ui, session.game().id(), destination)?;
            // A retry may be on another disk. It keeps a slot that was picked, but looks for the usual one again.
            if destination != Destination::Usual || slot != Slot::FIRST {
                destination = Destination::Slot(slot);
            }
            ui.set_help(Topic::Saving);
            let Err(error) = self.store(ui, session, slot, number) else { return Some(slot) };
            if saving::report_failure(ui, text!("Not saved"), &slot.file(), error) != AfterFailure::Retry {
                return None;
            }
        }
    }

    pub(super) fn autosave(&mut self, screen: &mut Screen, session: &mut Session) {
        turn_view::draw(screen, session.game(), &"", 0);
        let ui = &mut *screen.ui;
        loop {
            show_saving(ui);
            let (slot, number) = self.autosaver.next_slot_and_number(ui.files(), session.game().id());
            let Err(error) = self.store(ui, session, slot, number) else {
                self.status = SaveStatus::Working;
                return;
            };
            // Once the players know, a reminder that needs no key is enough.
            if self.status == SaveStatus::Failing {
                ui.warn(text!("No autosave: {error}."));
                return;
            }
            ui.set_help(Topic::Saving);
            if saving::report_failure(ui, text!("No autosave"), &slot.file(), error) == AfterFailure::KeepPlaying {
                self.status = SaveStatus::Failing;
                return;
            }
        }
    }

    /// Autosaves while the program is being stopped.
    pub(super) fn autosave_silently(&mut self, ui: &mut Ui, session: &mut Session) {
        let (slot, number) = self.autosaver.next_slot_and_number(ui.files(), session.game().id());
        // There is no screen left to report a failure on.
        let _ = self.store(ui, session, slot, number);
    }

    fn store(&mut self, ui: &mut Ui, session: &mut Session, slot: Slot, number: u32) -> Result<(), SaveError> {
        let time_left = ui.countdown.as_ref().map_or(0, |clock| clock.left);
        let game = session.prepare_save(ui.machine().now(), time_left);
        let number = records::store(ui.files(), &slot.file(), number, game)?;
        self.autosaver.record_save(slot, number);
        Ok(())
    }
}

fn show_saving(ui: &mut Ui) {
    prompt::status(ui, text!("Saving..."));
    ui.show();
}

/// Returns the slot and the number to save with. It asks before it replaces anything but this game's latest save.
#[inline(never)] // Keeps the index off the stack during the save.
fn choose_slot(ui: &mut Ui, game: GameId, mut destination: Destination) -> Option<(Slot, u32)> {
    let mut index = SaveIndex::new();
    let mut agreed_to_replace = None;
    loop {
        // The disk may have been changed while a question was showing.
        index.read(ui.files());
        let own_slot = index.manual_slot(game);
        let slot = match destination {
            Destination::Usual => own_slot.unwrap_or(Slot::FIRST),
            Destination::Slot(slot) => slot,
            Destination::Ask => {
                destination = Destination::Slot(slots::pick(ui, &mut index, Purpose::Save)?);
                continue;
            }
        };
        let needs_consent =
            |saved: &&Summary| own_slot != Some(slot) && agreed_to_replace != Some((saved.id, saved.number));
        let Some(saved) = index.unfinished(slot).filter(needs_consent) else {
            return Some((slot, index.next_number()));
        };
        match ask_to_replace(ui, game, slot, saved) {
            ReplaceChoice::Replace => agreed_to_replace = Some((saved.id, saved.number)),
            ReplaceChoice::AnotherSlot => destination = Destination::Ask,
            ReplaceChoice::Cancel => return None,
        }
    }
}

fn ask_to_replace(ui: &mut Ui, game: GameId, slot: Slot, saved: &Summary) -> ReplaceChoice {
    let what = if saved.id == game { text!("an earlier save of this game") } else { text!("another game") };
    let question =
        text!("{} holds {what}: {}, in round {}.\n\nReplace it (Y/N)?", slot.file(), saved.players, saved.round);
    let choices = [
        (Button::new(text!("(Y)es")), ReplaceChoice::Replace),
        (Button::new(text!("(N)o")).preselected(), ReplaceChoice::Cancel),
        (Button::new(text!("(A)nother slot")), ReplaceChoice::AnotherSlot),
        (Button::BACK, ReplaceChoice::Cancel),
    ];
    dialog::ask(ui, text!("Another game"), question, &choices)
}
