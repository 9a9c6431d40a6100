//! Boxes that appear over a screen, and leave it as it was.

use core::fmt::Display;

use super::button::Button;
use super::console::Console;
use super::context::{Ui, UiResult, Work};
use super::field::Field;
use super::prompt;
use super::style::{Ink, Surface};
use super::window::CENTER;
use crate::machine::Rect;

/// Shows a text, with a row of answers.
pub(crate) fn ask<T: Copy>(
    ui: &mut Ui<impl Work>,
    title: impl Display,
    text: impl Display,
    choices: &[(Button, T)],
) -> UiResult<T> {
    ui.overlay(|ui| {
        open(ui, &title, &text);
        prompt::ask(ui, "", choices)
    })
}

/// Like [`Field::read`], in a box.
pub(crate) fn read<T, E: Display>(
    ui: &mut Ui<impl Work>,
    title: impl Display,
    text: impl Display,
    field: &mut Field,
    parse: impl FnMut(&str) -> Result<T, E>,
) -> UiResult<Option<T>> {
    ui.overlay(|ui| {
        open(ui, &title, &text);
        field.read(ui, "", parse)
    })
}

/// Asks before something that cannot be undone. Enter and Esc mean no.
pub(crate) fn confirm(ui: &mut Ui<impl Work>, title: impl Display, text: impl Display) -> UiResult<bool> {
    ask(ui, title, text, &prompt::yes_or_no())
}

/// Shows a text that only needs to be read.
pub(crate) fn notice(ui: &mut Ui<impl Work>, title: impl Display, text: impl Display) -> UiResult {
    ask(ui, title, text, &[(Button::new(text!("(O)K")).preselected(), ()), (Button::BACK, ())])
}

fn open(console: &mut Console, title: &dyn Display, text: &dyn Display) {
    /// Two borders, a gap above and below the text, the divider, and the buttons.
    const OTHER_ROWS: usize = 6;
    let largest = CENTER.inset(1, 0);
    let text_rows = console.pane(largest.inset(2, 0), Surface::Dialog).rows_for(text);
    let height = (text_rows + OTHER_ROWS).min(largest.height);
    let area = Rect { y: largest.y + (largest.height - height) / 2, height, ..largest };
    console.window(area, Surface::Dialog, title).paragraph(1, Ink::Plain, text);
}
