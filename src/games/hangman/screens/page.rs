//! What most of Hangman's screens share.

use core::fmt::Display;
use core::ops::RangeInclusive;

use super::Ui;
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, Pane, Rect, Surface, UiResult};

const AREA: Rect = Rect::new(4, 1, 72, 23);
pub(super) const CELL_WIDTH: usize = 9;
pub(super) const MAIN_MENU: Button = Button::legend(Key::Escape, text!("Main menu"));
pub(super) const CONTINUE: Button = Button::legend(Key::Enter, text!("Continue"));

/// How the player left a screen.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(super) enum Flow {
    Continue,
    Back,
}

/// Clears the screen, opens a window that nearly fills it, and returns the window's body.
pub(super) fn open<'u>(ui: &'u mut Ui, title: impl Display) -> Pane<'u> {
    ui.pane(Rect::SCREEN, Surface::Panel).clear();
    ui.window(AREA, Surface::Panel, title)
}

/// Writes in a table whose first column starts at `left`.
pub(super) fn put_cell(body: &mut Pane, left: usize, column: usize, y: usize, ink: Ink, text: &dyn Display) {
    body.part(Rect::new(left + CELL_WIDTH * column, y, CELL_WIDTH, 1)).right(0, 0, ink, text);
}

/// Lets the player type in a field until Enter, or the key of `back`, is pressed.
pub(super) fn edit(ui: &mut Ui, field: &mut Field, question: impl Display, back: Button) -> UiResult<Flow> {
    // The field handles Backspace itself. Its button is only there to be listed.
    field.edit(ui, question, &[(Field::ACCEPT, Flow::Continue), (Field::ERASE, Flow::Continue), (back, Flow::Back)])
}

/// Asks for a number of one or two digits. Returns `None` on Esc.
#[inline(never)] // Holds a field.
pub(super) fn ask_number(ui: &mut Ui, question: &dyn Display, range: RangeInclusive<u8>) -> UiResult<Option<u8>> {
    let warning = text!("Type a number from {} to {}.", range.start(), range.end());
    let parse = |typed: &str| typed.parse().ok().filter(|number| range.contains(number)).ok_or(warning);
    Field::new(2).read(ui, question, parse)
}

/// Returns the letter that labels an item of a list: A for index 0.
pub(super) fn item_letter(index: usize) -> char {
    (b'A' + index as u8).into()
}
