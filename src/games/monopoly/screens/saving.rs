//! Saves that the players ask for, and what they are asked when any save fails. A failure never ends the game.
//!
//! Each save first tries the slot that its line of play remembers. Every slot is read only if that one has changed.

mod questions;

use super::background::Ui;
use super::board::screen::Screen;
use super::board::turn_view;
use super::setup::slots::{self, Purpose};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::line_of_play::{LineOfPlay, Target};
use crate::games::monopoly::save::{SaveIndex, Slot, Summary};
use crate::games::monopoly::session::game::Game;
use crate::games::shared::saving::{self, AfterFailure};
use crate::machine::Limit;
use crate::storage::records::{Ancestors, SaveError};
use crate::ui::{Interrupt, UiResult, prompt};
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

/// Saves at a player's request. Returns the slot, or `None` if they gave up.
pub(super) fn save(ui: &mut Ui, mut destination: Destination) -> UiResult<Option<Slot>> {
    let Some(line) = &ui.work.autosave.line else {
        ui.announce(text!("The host keeps this game, and saves it as you play."));
        return Ok(None);
    };
    let mut remembered = line.manual_save.filter(|_| destination == Destination::Usual);
    loop {
        let (slot, result) = match remembered.take().map(|target| (target.slot, store(ui, target))) {
            None | Some((_, Err(SaveError::Changed | SaveError::NOT_FOUND))) => {
                let Some(Choice { target, load_error }) = choose_slot(ui, destination)? else { return Ok(None) };
                (target.slot, load_error.map_or_else(|| store(ui, target), Err))
            }
            Some(attempt) => attempt,
        };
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

/// Stores a result before it is shown. If the game cannot save itself, it finds out why and asks what to do.
#[inline(never)] // Keeps its frame out of the game loop's.
pub(super) fn check_autosave(screen: &mut Screen, game: &Game) -> UiResult {
    let ui = &mut *screen.ui;
    let is_over = ui.work.session.question().is_none();
    if is_over {
        ui.work.autosave_if_due(&mut ui.console, Limit::Pause(0));
    }
    if ui.work.autosave.saver.new_failure().is_none() {
        return Ok(());
    }
    // Nothing has been drawn yet at the start of a game.
    if screen.question.is_none() && !is_over {
        turn_view::draw(screen, game, &"", 0);
    }
    let ui = &mut *screen.ui;
    loop {
        ui.clear_message();
        let Some(choice) = choose_autosave(ui)? else { break };
        let error = choice.load_error.or_else(|| {
            line(ui).autosave = Some(choice.target);
            ui.work.autosave_now(&mut ui.console);
            ui.work.autosave.saver.new_failure()
        });
        let Some(error) = error else { return Ok(()) };
        if report_failure(ui, text!("No autosave"), choice.target.slot, error)? == AfterFailure::KeepPlaying {
            break;
        }
    }
    if line(ui).autosave.is_none() {
        ui.work.autosave.saver.finish(&mut ui.console, Err(SaveError::NoRoom));
    }
    ui.work.autosave.saver.accept_failure();
    Ok(())
}

/// Makes a game that has no room for an autosave ask for some before play starts.
pub(super) fn begin(ui: &mut Ui) {
    if ui.work.autosave.line.as_ref().is_some_and(|line| line.autosave.is_none()) {
        ui.work.autosave_now(&mut ui.console);
    }
}

/// Saves what is left as the game is left. Returns the saves that the next game may replace.
pub(super) fn finish(ui: &mut Ui, result: UiResult) -> UiResult<Ancestors> {
    ui.work.finish_autosave(&mut ui.console, result == Err(Interrupt::Shutdown));
    match (result, &ui.work.autosave.line) {
        // The game is over, or every person is out of it.
        (Err(Interrupt::NewGame), line) => Ok(line.as_ref().map(LineOfPlay::autosave_only).unwrap_or_default()),
        (Err(Interrupt::Shutdown), _) => {
            ui.work.autosave.saver.report_on_exit(&mut ui.console);
            Err(Interrupt::Shutdown)
        }
        (other, _) => other.map(|()| Ancestors::default()),
    }
}

/// A slot to save in.
struct Choice {
    target: Target,
    /// Its file cannot be loaded, so it must not be written.
    load_error: Option<SaveError>,
}

impl Choice {
    fn new(index: &SaveIndex, slot: Slot) -> Self {
        Self { target: Target::new(index, slot), load_error: index.error(slot) }
    }
}

fn line<'a>(ui: &'a mut Ui) -> &'a mut LineOfPlay {
    ui.work.autosave.line.as_mut().expect("a guest saves nothing")
}

/// Makes a manual save. It holds all that an autosave would, so none is due after it.
fn store(ui: &mut Ui, target: Target) -> Result<(), SaveError> {
    ui.stop_sound();
    prompt::status(ui, text!("Saving..."));
    ui.show();
    ui.work.store(&mut ui.console, target)?;
    ui.work.autosave.saver.forget_changes();
    Ok(ui.files().sync()?)
}

/// Returns a free autosave, or else the one that the players give up. Returns `None` if they keep them all.
#[inline(never)] // Keeps the index off the stack during the save.
fn choose_autosave(ui: &mut Ui) -> UiResult<Option<Choice>> {
    let mut index = SaveIndex::new();
    loop {
        slots::read_index(ui, &mut index);
        line(ui).plan(&index);
        if let Some(target) = line(ui).autosave {
            return Ok(Some(Choice { target, load_error: None }));
        }
        // A finished game is not worth another game's slot, nor a question.
        if ui.work.session.question().is_none() {
            return Ok(None);
        }
        ui.set_help(Topic::Saving);
        match questions::ask_for_room(ui, &index)? {
            RoomChoice::Replace(slot) => return Ok(Some(Choice::new(&index, slot))),
            // A rename replaces no file, so it is safe on whichever disk is in the drive now.
            RoomChoice::Move { autosave, empty_slot } => {
                if let Err(error) = ui.files().rename(&autosave.file(), &empty_slot.file()) {
                    ui.warn(text!("{} was not moved: {error}.", autosave.file()));
                }
            }
            RoomChoice::DoNotAutosave => return Ok(None),
        }
    }
}

/// Returns the slot for a manual save. It asks before it replaces anything but this line's last manual save.
#[inline(never)] // Keeps the index off the stack during the save.
fn choose_slot(ui: &mut Ui, mut destination: Destination) -> UiResult<Option<Choice>> {
    let game = ui.work.session.game().id();
    let mut index = SaveIndex::new();
    let mut agreed_checksum = None;
    loop {
        // The disk may have been changed while a question was showing.
        slots::read_index(ui, &mut index);
        line(ui).plan(&index);
        let own_slot = line(ui).manual_save.map(|target| target.slot);
        let slot = match destination {
            Destination::Usual => own_slot.or(index.manual_slot(game)).unwrap_or(Slot::FIRST),
            Destination::Slot(slot) => slot,
            Destination::Ask => {
                let picked = slots::pick(ui, &mut index, Purpose::Save)?;
                // The players may have deleted an autosave in the list.
                line(ui).plan(&index);
                let Some(picked) = picked else { return Ok(None) };
                destination = Destination::Slot(picked);
                continue;
            }
        };
        let needs_consent = |saved: &&Summary| own_slot != Some(slot) && agreed_checksum != Some(saved.record.checksum);
        let Some(saved) = index.unfinished(slot).filter(needs_consent) else {
            let choice = Choice::new(&index, slot);
            // An autosave may have been free only because this slot had its game.
            index.forget(slot);
            line(ui).plan(&index);
            return Ok(Some(choice));
        };
        match questions::ask_to_replace(ui, game, slot, saved)? {
            ReplaceChoice::Replace => agreed_checksum = Some(saved.record.checksum),
            ReplaceChoice::AnotherSlot => destination = Destination::Ask,
            ReplaceChoice::Cancel => return Ok(None),
        }
    }
}

fn report_failure(ui: &mut Ui, title: Text, slot: Slot, error: SaveError) -> UiResult<AfterFailure> {
    ui.set_help(Topic::Saving);
    saving::report_failure_with(ui, title, &slot.file(), error, questions::confirm_deletion)
}
