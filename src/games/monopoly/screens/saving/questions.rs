//! What the players are asked before a saved game is replaced or deleted. Each question names the game.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::save::{SaveIndex, Slot, Summary};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::session::game::GameId;
use crate::games::shared::saving;
use crate::ui::{Button, UiResult, dialog};

#[derive(Clone, Copy)]
pub(super) enum ReplaceChoice {
    Replace,
    AnotherSlot,
    Cancel,
}

/// How to make room for an autosave.
#[derive(Clone, Copy)]
pub(super) enum RoomChoice {
    Replace(Slot),
    Move { autosave: Slot, empty_slot: Slot },
    DoNotAutosave,
}

fn name_game(saved: &Summary) -> impl Display {
    // Translators: {0} is the players of a saved game.
    fmt::from_fn(|f| write_text!(f, "{}, in round {}", saved.players, saved.round))
}

pub(super) fn ask_to_replace(ui: &mut Ui, game: GameId, slot: Slot, saved: &Summary) -> UiResult<ReplaceChoice> {
    let choices = [
        (Button::new(text!("(Y)es")), ReplaceChoice::Replace),
        (Button::new(text!("(N)o")).preselected(), ReplaceChoice::Cancel),
        (Button::new(text!("(A)nother slot")), ReplaceChoice::AnotherSlot),
        (Button::BACK, ReplaceChoice::Cancel),
    ];
    let file = slot.file();
    let description = name_game(saved);
    let question = if saved.id == game {
        text!("{file} holds another save of this game: {description}.\n\nReplace it (Y/N)?")
    } else {
        text!("{file} holds another game: {description}.\n\nReplace it (Y/N)?")
    };
    dialog::ask(ui, text!("Another game"), question, &choices)
}

/// Asks what to do when no autosave is free. Enter and Esc lose nothing, as they may have been typed ahead.
pub(super) fn ask_for_room(ui: &mut Ui, index: &SaveIndex) -> UiResult<RoomChoice> {
    let autosaves = index.saves().filter(|(slot, _)| slot.is_autosave());
    // No file can be loaded. Trying to save reports why, and offers to move one aside.
    let Some((oldest, _)) = autosaves.min_by_key(|(_, saved)| saved.record.number) else {
        return Ok(RoomChoice::Replace(Slot::AUTOSAVES[0]));
    };
    let spare_slot = index.spare_slot();
    let question = fmt::from_fn(|f| {
        write_text!(f, "{}\n\n", text!("This game needs an autosave. Which can it replace?"))?;
        for slot in Slot::AUTOSAVES {
            match index.get(slot) {
                Ok(saved) => write_text!(f, "{}: {}\n", slot.key(), name_game(saved))?,
                Err(_) => write_text!(f, "{}: {}\n", slot.key(), text!("{}, which cannot be loaded", slot.file()))?,
            }
        }
        f.write_str("\n")?;
        match spare_slot {
            Some(slot) => write_text!(f, "Keeping them all moves number {} to slot {}.", oldest.key(), slot.key()),
            None => write_text!(f, "If you keep them all, this game is not saved."),
        }
    });
    let keep_all = spare_slot.map(|empty_slot| RoomChoice::Move { autosave: oldest, empty_slot });
    let keep = keep_all.unwrap_or(RoomChoice::DoNotAutosave);
    let replace = |label, index: usize| (Button::new(label), RoomChoice::Replace(Slot::AUTOSAVES[index]));
    let choices = [
        (Button::new(text!("(K)eep them all")).preselected_if(keep_all.is_some()), keep),
        replace(text!("(7)"), 0),
        replace(text!("(8)"), 1),
        replace(text!("(9)"), 2),
        replace(text!("(0)"), 3),
        (Button::BACK, keep),
    ];
    dialog::ask(ui, text!("Autosave"), question, &choices)
}

/// Asks whether to delete a file to make room on the disk.
pub(super) fn confirm_deletion(ui: &mut Ui, file: &str, contents: Text) -> UiResult<bool> {
    let slot = Slot::all().find(|slot| slot.file() == file);
    match slot.map(|slot| Summary::read(ui.files(), slot)) {
        Some(Ok(saved)) => saving::confirm_deletion(ui, file, &text!("{contents} ({})", name_game(&saved))),
        _ => saving::confirm_deletion(ui, file, &contents),
    }
}
