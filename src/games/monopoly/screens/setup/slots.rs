//! The list of saved games, to resume one, to save in one or to delete one.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::{SaveIndex, Slot};
use crate::machine::Key;
use crate::storage::records::SaveError;
use crate::text;
use crate::ui::{Button, CENTER, Ink, Surface, Ui, prompt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Resume,
    Save,
}

/// Players, round and date, in 44 columns.
pub(crate) fn describe(index: &SaveIndex, slot: Slot) -> impl Display {
    fmt::from_fn(move |f| match index.get(slot) {
        Err(SaveError::NOT_FOUND) => write_text!(f, "(empty)"),
        Err(_) => write_text!(f, "({} cannot be loaded)", slot.file()),
        Ok(summary) if summary.finished => write_text!(f, "{:24} finished", summary.players.as_str()),
        Ok(summary) => {
            write_text!(f, "{:24}{:>5}  ", summary.players.as_str(), summary.round.min(9999))?;
            summary.date.map_or(Ok(()), |date| date.day_only().fmt(f))
        }
    })
}

pub(crate) fn pick(ui: &mut Ui, index: &mut SaveIndex, purpose: Purpose) -> Option<Slot> {
    ui.set_help(Topic::Saving);
    ui.overlay(|ui| {
        loop {
            let question =
                if purpose == Purpose::Save { text!("Save in which slot?") } else { text!("Resume which game?") };
            let delete = (Button::legend(Key::Function(10), text!("Delete")), Err(true));
            match ask(ui, index, question, &[delete]) {
                Ok(slot) if purpose == Purpose::Save && slot.is_autosave() => {
                    ui.warn(text!("That one is for autosaves. Choose 1 to 6."))
                }
                Ok(slot) if purpose == Purpose::Resume && index.get(slot).err() == Some(SaveError::NOT_FOUND) => {
                    ui.warn(text!("That slot is empty."))
                }
                Ok(slot) => return Some(slot),
                Err(true) => {
                    if let Ok(slot) = ask(ui, index, text!("Delete which game?"), &[]) {
                        delete_game(ui, index, slot);
                    }
                }
                Err(false) => return None,
            }
        }
    })
}

fn ask(ui: &mut Ui, index: &SaveIndex, question: Text, more: &[(Button, Result<Slot, bool>)]) -> Result<Slot, bool> {
    let mut body = ui.window(CENTER, Surface::Dialog, text!("Saved games"));
    body.put(5, 1, Ink::Frame, text!("{:24}Round  Date", text!("Players")));
    body.put(1, 9, Ink::Frame, text!("Autosaves"));
    let labels: Vec<String<80>, 8> =
        Slot::all().map(|slot| text::format(text!("({}) {}", slot.key(), describe(index, slot)))).collect();
    let mut choices = Vec::<_, 10>::from_array([(Button::BACK, Err(false))]);
    for ((row, label), slot) in labels.iter().enumerate().zip(Slot::all()) {
        choices.extend([(Button::new(label).at(0, row + if slot.is_autosave() { 4 } else { 2 }, 50), Ok(slot))]);
    }
    choices.extend(more.iter().copied());
    prompt::ask(ui, question, &choices)
}

fn delete_game(ui: &mut Ui, index: &mut SaveIndex, slot: Slot) {
    let (file, identity) =
        (slot.file(), |index: &SaveIndex| index.get(slot).map(|summary| (summary.id, summary.number)));
    let agreed = identity(index);
    if agreed == Err(SaveError::NOT_FOUND) {
        return ui.warn(text!("That slot is empty."));
    }
    if !prompt::confirm(ui, text!("Delete number {}, {file}, for good (Y/N)?", slot.key())) {
        return;
    }
    // The disk may have been changed while the question stood.
    index.read(ui.files());
    match (identity(index) == agreed).then(|| ui.files().delete(&file)) {
        Some(Ok(())) => ui.announce(text!("Deleted {file}.")),
        Some(Err(error)) => ui.warn(text!("{file} was not deleted: {error}.")),
        None => ui.warn(text!("This is another disk, so nothing was deleted.")),
    }
    index.read(ui.files());
}
