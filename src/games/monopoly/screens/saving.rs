//! Saves the game, and tells the players if that fails. A failure never ends the game.
//!
//! Each save first tries the slot that its line of play remembers. Every slot is read only if that one has changed.

mod questions;

use super::background::Ui;
use super::board::screen::Screen;
use super::board::turn_view;
use super::setup::slots::{self, Purpose};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::line_of_play::{LineOfPlay, Moment, Target};
use crate::games::monopoly::save::{SaveIndex, Slot, Summary};
use crate::games::monopoly::session::Session;
use crate::games::monopoly::session::game::{Game, GameId};
use crate::games::shared::saving::{self, AfterFailure, SaveStatus};
use crate::machine::{Files, Ticks};
use crate::storage::records::SaveError;
use crate::ui::{UiResult, prompt};
use questions::{ReplaceChoice, RoomChoice};

/// Where to save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// Where this game was saved before, or else the first slot.
    Usual,
    /// The player picks a slot from a list.
    Ask,
    Slot(Slot),
}

/// What came of trying to save in a slot.
struct Attempt {
    slot: Slot,
    result: Result<(), SaveError>,
}

pub(super) struct Saver {
    line: LineOfPlay,
    /// The players chose to keep two other games in the autosaves, and are not asked again.
    has_declined_autosave: bool,
    /// A guest does not have the dice and the decks, so it saves nothing.
    is_guest: bool,
    pub(super) status: SaveStatus,
}

impl Saver {
    pub(super) fn new(line: LineOfPlay, status: SaveStatus) -> Self {
        Self { line, has_declined_autosave: false, is_guest: false, status }
    }

    #[inline(never)] // Holds an index.
    pub(super) fn for_guest(status: SaveStatus) -> Self {
        Self { is_guest: true, ..Self::new(LineOfPlay::new(&SaveIndex::new()), status) }
    }

    pub(super) fn line(&self) -> &LineOfPlay {
        &self.line
    }

    /// Call this after anything that may have been an undo.
    pub(super) fn notice_undo(&mut self, session: &Session) {
        self.line.follow(Moment::of(session));
    }

    /// Returns whether [`autosave_silently`](Self::autosave_silently) has a slot to use.
    pub(super) fn has_room_on_exit(&self) -> bool {
        self.line.exit_targets().next().is_some()
    }

    /// Saves at a player's request. Returns the slot, or `None` if they gave up.
    pub(super) fn save(&mut self, ui: &mut Ui, mut destination: Destination) -> UiResult<Option<Slot>> {
        if self.is_guest {
            ui.announce(text!("The host keeps this game, and saves it after every round."));
            return Ok(None);
        }
        self.notice_undo(&ui.work.session);
        loop {
            show_saving(ui);
            let remembered = self.line.own_manual_save().filter(|_| destination == Destination::Usual);
            let Attempt { slot, result } = match self.try_remembered(ui, remembered) {
                Some(attempt) => attempt,
                None => {
                    let game = ui.work.session.game().id();
                    let Some(target) = self.choose_slot(ui, game, destination)? else { return Ok(None) };
                    show_saving(ui);
                    self.store(ui, target)
                }
            };
            ui.set_help(Topic::Saving);
            let Err(error) = result else { return Ok(Some(slot)) };
            // A retry may be on another disk. It keeps a slot that was picked, but looks for the usual one again.
            if destination != Destination::Usual || slot != Slot::FIRST {
                destination = Destination::Slot(slot);
            }
            if report_failure(ui, text!("Not saved"), slot, error)? == AfterFailure::KeepPlaying {
                return Ok(None);
            }
        }
    }

    pub(super) fn autosave(&mut self, screen: &mut Screen, game: &Game) -> UiResult {
        if self.is_guest {
            return Ok(());
        }
        turn_view::draw(screen, game, &"", 0);
        let ui = &mut *screen.ui;
        loop {
            show_saving(ui);
            let Some(Attempt { slot, result }) = self.try_autosave(ui)? else { return Ok(()) };
            let Err(error) = result else {
                self.status = SaveStatus::Working;
                self.has_declined_autosave = false;
                return Ok(());
            };
            // Once the players know, a reminder that needs no key is enough.
            if self.status == SaveStatus::Failing {
                ui.warn(text!("No autosave: {error}."));
                return Ok(());
            }
            ui.set_help(Topic::Saving);
            if report_failure(ui, text!("No autosave"), slot, error)? == AfterFailure::KeepPlaying {
                self.status = SaveStatus::Failing;
                return Ok(());
            }
        }
    }

    /// Saves while the program is being stopped. It replaces no other progress, and reports a failure on exit.
    pub(super) fn autosave_silently(&mut self, ui: &mut Ui) {
        if self.is_guest {
            return;
        }
        self.notice_undo(&ui.work.session);
        self.plan_from_disk(ui.files());
        let game = ui.work.session.game();
        let is_saved = time_left(ui) == game.time_left && self.line.is_saved(ui.console.files(), game);
        let is_over = game.position().winner().is_some();
        if is_saved || (is_over && self.line.autosave_target().is_none()) {
            return;
        }
        if let Some(target) = self.line.autosave_target() {
            if self.store(ui, target).result.is_ok() {
                return;
            }
            // Another copy of the program may have just taken that slot.
            self.plan_from_disk(ui.files());
        }
        let mut first_error = None;
        for target in self.line.exit_targets() {
            let Err(error) = self.store(ui, target).result else { return };
            first_error.get_or_insert(error);
        }
        match first_error {
            Some(error) => ui.machine().report_on_exit(&text!("The game was not saved: {error}.")),
            None => ui.machine().report_on_exit(&text!("The game was not saved: every slot holds another game.")),
        }
    }

    #[inline(never)] // Holds an index.
    fn plan_from_disk(&mut self, files: &mut dyn Files) {
        let mut index = SaveIndex::new();
        index.read(files);
        self.line.plan(&index);
    }

    /// Returns `None` if there is no slot to autosave in.
    fn try_autosave(&mut self, ui: &mut Ui) -> UiResult<Option<Attempt>> {
        let remembered = self.line.checked_autosave_target(ui.files());
        if let Some(attempt) = self.try_remembered(ui, remembered) {
            return Ok(Some(attempt));
        }
        let is_over = ui.work.session.position().winner().is_some();
        // A finished game is not worth another game's slot, nor a question.
        let target = if is_over {
            self.plan_from_disk(ui.files());
            self.line.autosave_target()
        } else {
            self.choose_autosave(ui)?
        };
        Ok(target.map(|target| self.store(ui, target)))
    }

    /// Saves in a slot that was not just read. Returns `None` if there is none, or it now holds something else.
    fn try_remembered(&mut self, ui: &mut Ui, target: Option<Target>) -> Option<Attempt> {
        let attempt = self.store(ui, target?);
        matches!(attempt.result, Ok(()) | Err(SaveError::File(_))).then_some(attempt)
    }

    fn store(&mut self, ui: &mut Ui, target: Target) -> Attempt {
        let now = Moment::of(&ui.work.session);
        let time_left = time_left(ui);
        let game = ui.work.session.prepare_save(ui.console.machine().now(), time_left);
        Attempt { slot: target.slot, result: self.line.store(ui.console.files(), target, game, now) }
    }

    /// Returns a free autosave slot, or else the one that the players give up.
    #[inline(never)] // Keeps the index off the stack during the save.
    fn choose_autosave(&mut self, ui: &mut Ui) -> UiResult<Option<Target>> {
        let mut index = SaveIndex::new();
        while !self.has_declined_autosave || self.line.autosave_target().is_some() {
            slots::read_index(ui, &mut index);
            self.line.plan(&index);
            if let Some(target) = self.line.autosave_target() {
                return Ok(Some(target));
            }
            ui.set_help(Topic::Saving);
            match questions::ask_for_room(ui, &index)? {
                RoomChoice::Replace(slot) => return Ok(Some(Target::new(&index, slot))),
                // A rename replaces no file, so it is safe on whichever disk is in the drive now.
                RoomChoice::Move { autosave, empty_slot } => {
                    if let Err(error) = ui.files().rename(&autosave.file(), &empty_slot.file()) {
                        ui.warn(text!("{} was not moved: {error}.", autosave.file()));
                    }
                }
                RoomChoice::DoNotAutosave => self.has_declined_autosave = true,
            }
        }
        ui.warn(text!("No autosave: both hold other games. F2 saves."));
        Ok(None)
    }

    /// Returns the slot for a manual save. It asks before it replaces anything but this line's last manual save.
    #[inline(never)] // Keeps the index off the stack during the save.
    fn choose_slot(&mut self, ui: &mut Ui, game: GameId, mut destination: Destination) -> UiResult<Option<Target>> {
        let mut index = SaveIndex::new();
        let mut agreed_checksum = None;
        loop {
            // The disk may have been changed while a question was showing.
            slots::read_index(ui, &mut index);
            self.line.plan(&index);
            let own_slot = self.line.own_manual_save().map(|target| target.slot);
            let slot = match destination {
                Destination::Usual => own_slot.or(index.manual_slot(game)).unwrap_or(Slot::FIRST),
                Destination::Slot(slot) => slot,
                Destination::Ask => {
                    let picked = slots::pick(ui, &mut index, Purpose::Save)?;
                    // The players may have deleted an autosave in the list.
                    self.line.plan(&index);
                    let Some(picked) = picked else { return Ok(None) };
                    destination = Destination::Slot(picked);
                    continue;
                }
            };
            let needs_consent = |saved: &&Summary| own_slot != Some(slot) && agreed_checksum != Some(saved.checksum);
            let Some(saved) = index.unfinished(slot).filter(needs_consent) else {
                return Ok(Some(Target::new(&index, slot)));
            };
            match questions::ask_to_replace(ui, game, slot, saved)? {
                ReplaceChoice::Replace => agreed_checksum = Some(saved.checksum),
                ReplaceChoice::AnotherSlot => destination = Destination::Ask,
                ReplaceChoice::Cancel => return Ok(None),
            }
        }
    }
}

fn time_left(ui: &Ui) -> Ticks {
    ui.work.clock.as_ref().map_or(0, |clock| clock.left)
}

fn show_saving(ui: &mut Ui) {
    prompt::status(ui, text!("Saving..."));
    ui.show();
}

fn report_failure(ui: &mut Ui, title: Text, slot: Slot, error: SaveError) -> UiResult<AfterFailure> {
    saving::report_failure_with(ui, title, &slot.file(), error, questions::confirm_deletion)
}
