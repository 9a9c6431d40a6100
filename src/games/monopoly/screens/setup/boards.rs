//! Choosing a board file, and putting its names to use.

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::town;
use crate::games::monopoly::save::board_file::{self, Board, BoardError};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::session::BoardName;
use crate::machine::{Files, ShownName, shown_name};
use crate::text;
use crate::ui::{Button, UiResult, dialog, progress};

const TITLE: Text = text!("Boards");

/// Returns a board's name as the players know it.
pub(super) fn name(files: &mut dyn Files, board: BoardName) -> ShownName {
    match board.file() {
        Some(file) => shown_name(files, &file),
        None => text::format(english!("Atlantic City")),
    }
}

/// Makes every screen use a board's names. After an error, they use the standard ones.
#[inline(never)] // Holds a town.
fn start_using(ui: &mut Ui, board: BoardName) -> Result<(), BoardError> {
    town::use_standard_names();
    let result = match board.file() {
        Some(file) => {
            progress::busy(ui, text!("Reading the board..."));
            board_file::read(ui.files(), &file).map(|Board { town, cut_line }| {
                town.start_using();
                if let Some(line) = cut_line {
                    ui.warn(text!("On line {line} of the board, ; or # ends a name. Put quotes around the name."));
                }
            })
        }
        None => Ok(()),
    };
    ui.help_currency = town::currency();
    result
}

/// Like [`start_using`], for a board that was chosen earlier. If it cannot be read now, the players are told why.
pub(crate) fn restore(ui: &mut Ui, board: BoardName) -> UiResult {
    while let Err(error) = start_using(ui, board) {
        let choices = [
            (Button::new(text!("(U)se the usual names")).preselected(), false),
            (Button::new(text!("(R)etry")), true),
            (Button::BACK, false),
        ];
        let name = name(ui.files(), board);
        let problem =
            text!("{name} cannot be used: {error}.\n\nOnly the names change. The game is the same without it.");
        ui.set_help(Topic::OtherBoards);
        if !dialog::ask(ui, TITLE, problem, &choices)? {
            break;
        }
    }
    Ok(())
}

/// Starts using the next good board on the disk, and returns it. The standard board comes after the last.
pub(super) fn switch_to_next(ui: &mut Ui, mut board: BoardName) -> UiResult<BoardName> {
    loop {
        board = next_on_disk(ui, board);
        let Err(error) = start_using(ui, board) else { return Ok(board) };
        let name = name(ui.files(), board);
        ui.set_help(Topic::OtherBoards);
        dialog::notice(ui, TITLE, text!("{name} cannot be used: {error}."))?;
    }
}

fn next_on_disk(ui: &mut Ui, current: BoardName) -> BoardName {
    let mut next = None;
    let listing = ui.files().list(BoardName::EXTENSION, &mut |file| {
        let board = BoardName::of_file(file);
        if board > current && next.is_none_or(|next| board < next) {
            next = Some(board);
        }
    });
    match listing {
        Err(error) => ui.warn(text!("The boards could not be listed: {error}.")),
        Ok(()) if next.is_none() && current.file().is_none() => {
            ui.warn(text!("There is no other board here. A board is a file whose name ends in .BRD."));
        }
        Ok(()) => {}
    }
    next.unwrap_or_default()
}
