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
    fmt::from_fn(|f| write_text!(f, "{}, in round {}", saved.players, saved.round))
}

pub(super) fn ask_to_replace(ui: &mut Ui, game: GameId, slot: Slot, saved: &Summary) -> UiResult<ReplaceChoice> {
    let what = if saved.id == game { text!("another save of this game") } else { text!("another game") };
    let choices = [
        (Button::new(text!("(Y)es")), ReplaceChoice::Replace),
        (Button::new(text!("(N)o")).preselected(), ReplaceChoice::Cancel),
        (Button::new(text!("(A)nother slot")), ReplaceChoice::AnotherSlot),
        (Button::BACK, ReplaceChoice::Cancel),
    ];
    let question = text!("{} holds {what}: {}.\n\nReplace it (Y/N)?", slot.file(), name_game(saved));
    dialog::ask(ui, text!("Another game"), question, &choices)
}

/// Asks what to do when neither autosave is free. Enter and Esc lose nothing, as they may have been typed ahead.
pub(super) fn ask_for_room(ui: &mut Ui, index: &SaveIndex) -> UiResult<RoomChoice> {
    let [first, second] = Slot::AUTOSAVES;
    let autosaves = index.saves().filter(|(slot, _)| slot.is_autosave());
    // Neither file can be loaded. Trying to save reports why, and offers to move one aside.
    let Some((older, _)) = autosaves.min_by_key(|(_, saved)| saved.number) else {
        return Ok(RoomChoice::Replace(first));
    };
    let keep_both = match index.spare_slot() {
        Some(empty_slot) => RoomChoice::Move { autosave: older, empty_slot },
        None => RoomChoice::DoNotAutosave,
    };

    let row = |slot: Slot| {
        fmt::from_fn(move |f| match index.get(slot) {
            Ok(saved) => write_text!(f, "{}: {}", slot.key(), name_game(saved)),
            Err(_) => write_text!(f, "{}: {}, which cannot be loaded", slot.key(), slot.file()),
        })
    };
    let advice = fmt::from_fn(|f| match keep_both {
        RoomChoice::Move { autosave, empty_slot } => {
            write_text!(f, "Keeping both moves number {} to slot {}.", autosave.key(), empty_slot.key())
        }
        _ => write_text!(f, "If you keep both, this game will not save itself, because every slot is full."),
    });
    let choices = [
        (Button::new(text!("(K)eep both")).preselected(), keep_both),
        (Button::new(text!("Replace (7)")), RoomChoice::Replace(first)),
        (Button::new(text!("Replace (8)")), RoomChoice::Replace(second)),
        (Button::BACK, RoomChoice::DoNotAutosave),
    ];
    let question =
        text!("This game needs an autosave. Both are in use:\n\n{}\n{}\n\n{advice}", row(first), row(second));
    dialog::ask(ui, text!("Autosave"), question, &choices)
}

/// Asks whether to delete a file to make room on the disk.
pub(super) fn confirm_deletion(ui: &mut Ui, file: &str, contents: Text) -> UiResult<bool> {
    let slot = Slot::all().find(|slot| slot.file() == file);
    match slot.map(|slot| Summary::read(ui.files(), slot)) {
        Some(Ok(saved)) => saving::confirm_deletion(ui, file, &text!("{contents}: {}", name_game(&saved))),
        _ => saving::confirm_deletion(ui, file, &contents),
    }
}
