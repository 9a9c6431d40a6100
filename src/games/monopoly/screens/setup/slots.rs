//! The list of saved games, for resuming, saving or deleting one.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::{PLAYERS_WIDTH, SaveIndex, Slot};
use crate::games::monopoly::screens::background::Ui;
use crate::machine::Key;
use crate::storage::records::SaveError;
use crate::text;
use crate::ui::{Button, CENTER, Ink, Surface, UiResult, progress, prompt};

/// Lists have four columns for a round.
pub(super) const MAX_ROUND_SHOWN: u32 = 9999;
const ROW_WIDTH: usize = 50;
/// A row's bytes, with two for each accented letter of a name.
const LABEL_CAPACITY: usize = ROW_WIDTH + PLAYERS_WIDTH;
const FIRST_ROW: usize = 1;
// Translators: the heading of a column of numbers, in at most 5 columns.
const ROUND_HEADING: Text = text!(context: "heading", "Round");
/// A blank row and a heading come before the autosaves.
const AUTOSAVE_GAP: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Resume,
    Save,
}

#[derive(Clone, Copy)]
enum Choice {
    Slot(Slot),
    Delete,
    Back,
}

/// Reads every slot of the disk that is in the drive now, with a progress bar.
pub(crate) fn read_index(ui: &mut Ui, index: &mut SaveIndex) {
    progress::busy(ui, text!("Loading..."));
    let slots = index.start_reading(ui.files());
    for (done, &slot) in slots.iter().enumerate() {
        progress::bar(ui, text!("Loading..."), done, slots.len());
        index.read_slot(ui.files(), slot);
    }
}

/// Shows a slot's players, round and date, in 44 columns.
pub(crate) fn describe(index: &SaveIndex, slot: Slot) -> impl Display {
    fmt::from_fn(move |f| {
        let summary = match index.get(slot) {
            Ok(summary) => summary,
            // Translators: it describes a slot for a saved game.
            Err(SaveError::NOT_FOUND) => return write_text!(f, "(empty)"),
            // Translators: {0} is a file. At most 32 columns besides it.
            Err(_) => return write_text!(f, "({} cannot be loaded)", slot.file()),
        };
        write_text!(f, "{:PLAYERS_WIDTH$}", summary.players.as_str())?;
        if summary.finished {
            // Translators: it describes a game, in at most 16 columns.
            return write_text!(f, " {}", text!("finished"));
        }
        write_text!(f, "{:>5}  ", summary.round.min(MAX_ROUND_SHOWN))?;
        match summary.date {
            Some(date) => date.day_only().fmt(f),
            None => Ok(()),
        }
    })
}

/// Asks for a slot, and lets the players delete games meanwhile. Returns `None` on Esc.
pub(crate) fn pick(ui: &mut Ui, index: &mut SaveIndex, purpose: Purpose) -> UiResult<Option<Slot>> {
    let question = match purpose {
        Purpose::Resume => text!("Resume which game?"),
        Purpose::Save => text!("Save in which slot?"),
    };
    ui.set_help(Topic::Saving);
    ui.overlay(|ui| {
        loop {
            let offered = Slot::each(|slot| match purpose {
                Purpose::Resume => index.get(slot).is_ok(),
                Purpose::Save => !slot.is_autosave(),
            });
            let used = Slot::each(|slot| !index.is_empty(slot));
            let delete_button = Button::legend(Key::Function(10), text!("Delete")).offered_if(used.contains(&true));
            match ask(ui, index, question, offered, Some(delete_button))? {
                Choice::Slot(slot) if purpose == Purpose::Save && slot.is_autosave() => {
                    ui.warn(text!("That one is for autosaves. Choose 1 to 6."));
                }
                Choice::Slot(slot) if purpose == Purpose::Resume && index.is_empty(slot) => {
                    ui.warn(text!("That slot is empty."));
                }
                Choice::Slot(slot) => return Ok(Some(slot)),
                Choice::Delete => {
                    if let Choice::Slot(slot) = ask(ui, index, text!("Delete which game?"), used, None)? {
                        delete_game(ui, index, slot)?;
                    }
                }
                Choice::Back => return Ok(None),
            }
        }
    })
}

/// A slot that is not `offered` is listed, but not as a button.
fn ask(
    ui: &mut Ui,
    index: &SaveIndex,
    question: Text,
    offered: [bool; Slot::COUNT],
    delete_button: Option<Button>,
) -> UiResult<Choice> {
    let mut body = ui.window(CENTER, Surface::Dialog, text!("Saved games"));
    let headings = text!("{:PLAYERS_WIDTH$}{:>5}  {}", text!("Players"), ROUND_HEADING, text!("Date"));
    body.put(5, FIRST_ROW - 1, Ink::Frame, headings);
    body.put(1, row_of(Slot::AUTOSAVES[0]) - 1, Ink::Frame, text!("Autosaves"));
    for slot in Slot::all().filter(|slot| !offered[slot.index()]) {
        body.put(2, row_of(slot), Ink::Faint, text!("{}  {}", slot.key(), describe(index, slot)));
    }

    let labels: Vec<String<LABEL_CAPACITY>, { Slot::COUNT }> =
        Slot::all().map(|slot| text::format(text!("({}) {}", slot.key(), describe(index, slot)))).collect();
    let slots = Slot::all().zip(&labels).map(|(slot, label)| {
        (Button::new(label).at(0, row_of(slot), ROW_WIDTH).offered_if(offered[slot.index()]), Choice::Slot(slot))
    });
    let mut choices = Vec::<_, { Slot::COUNT + 2 }>::from_array([(Button::BACK, Choice::Back)]);
    choices.extend(slots);
    if let Some(button) = delete_button {
        choices.push((button, Choice::Delete)).ok().expect("there is room for every choice");
    }
    prompt::ask(ui, question, &choices)
}

fn row_of(slot: Slot) -> usize {
    FIRST_ROW + slot.index() + if slot.is_autosave() { AUTOSAVE_GAP } else { 0 }
}

fn delete_game(ui: &mut Ui, index: &mut SaveIndex, slot: Slot) -> UiResult {
    if index.is_empty(slot) {
        ui.warn(text!("That slot is empty."));
        return Ok(());
    }
    let file = slot.file();
    if !prompt::confirm(ui, text!("Delete number {}, {file}, forever (Y/N)?", slot.key()))? {
        return Ok(());
    }

    // The disk may have been changed, or another window may have saved, while the question was on the screen.
    let identify = |index: &SaveIndex| index.get(slot).map(|summary| summary.record.checksum);
    let confirmed = identify(index);
    read_index(ui, index);
    if identify(index) != confirmed {
        ui.warn(text!("{file} holds another save now, so nothing was deleted."));
        return Ok(());
    }
    match ui.files().delete(&file) {
        Ok(()) => ui.announce(text!("Deleted {file}.")),
        Err(error) => ui.warn(text!("{file} was not deleted: {error}.")),
    }
    read_index(ui, index);
    Ok(())
}
