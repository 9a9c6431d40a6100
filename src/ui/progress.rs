//! A sign that slow work is going on, in place of the window's list of keys.
//!
//! It stays on the screen until the next wait. It reads no keys, and leaves the frame as it was.

use core::fmt::Display;

use super::console::Console;
use super::style::Ink;

const BAR_WIDTH: usize = 12;

/// Shows a few words, such as "Saving...", for work that has no steps to count.
pub(crate) fn busy(console: &mut Console, label: impl Display) {
    show(console, &label, None);
}

/// Shows a few words, and a bar that is `done` parts full out of `total`.
pub(crate) fn bar(console: &mut Console, label: impl Display, done: usize, total: usize) {
    show(console, &label, Some(BAR_WIDTH * done.min(total) / total.max(1)));
}

#[inline(never)] // The saved row would stay on the stack during the slow work.
fn show(console: &mut Console, label: &dyn Display, filled_columns: Option<usize>) {
    let area = console.window.area;
    let screen_row = area.bottom() - 1;
    let saved = console.machine().frame().cells[screen_row];

    let mut window = console.whole_window();
    let y = area.height - 1;
    window.bottom_border(Ink::Frame);
    let x = window.put(2, y, Ink::Strong, text!(" {label} "));
    if let Some(filled) = filled_columns {
        window.repeat(x, y, BAR_WIDTH, Ink::Frame, '░');
        window.repeat(x, y, filled, Ink::Strong, '█');
        window.put(x + BAR_WIDTH, y, Ink::Frame, ' ');
    }
    console.show();
    console.machine().frame().cells[screen_row] = saved;
}
