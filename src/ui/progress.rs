//! A sign that slow work is going on, in place of the window's list of keys.
//!
//! It stays on the screen until the next wait. It reads no keys, and leaves the frame as it was.

use core::fmt::Display;

use super::context::Ui;
use super::style::Ink;

const BAR_WIDTH: usize = 12;

/// Shows a few words, such as "Saving...", for work that has no steps to count.
pub(crate) fn busy(ui: &mut Ui, label: impl Display) {
    show(ui, &label, None);
}

/// Shows a few words, and a bar that is `done` parts full out of `total`.
pub(crate) fn bar(ui: &mut Ui, label: impl Display, done: usize, total: usize) {
    show(ui, &label, Some(BAR_WIDTH * done.min(total) / total.max(1)));
}

#[inline(never)] // The saved row would stay on the stack during the slow work.
fn show(ui: &mut Ui, label: &dyn Display, filled_columns: Option<usize>) {
    let area = ui.window.area;
    let screen_row = area.bottom() - 1;
    let saved = ui.machine().frame().cells[screen_row];

    let mut window = ui.whole_window();
    let y = area.height - 1;
    window.bottom_border(Ink::Frame);
    let x = window.put(2, y, Ink::Strong, text!(" {label} "));
    if let Some(filled) = filled_columns {
        window.repeat(x, y, BAR_WIDTH, Ink::Frame, '░');
        window.repeat(x, y, filled, Ink::Strong, '█');
        window.put(x + BAR_WIDTH, y, Ink::Frame, ' ');
    }
    ui.show();
    ui.machine().frame().cells[screen_row] = saved;
}
