//! What the menu and every game need, besides the widgets.

pub(crate) mod code_page;
pub(crate) mod file_list;
pub(crate) mod saving;
pub(crate) mod settings;

use core::fmt::Display;

use crate::ui::{Button, Console, Ui, UiResult, Work, dialog, help};

/// Says why one of our own files could not be read. Returns whether to try again.
pub(crate) fn ask_for_game_disk(ui: &mut Ui<impl Work>, title: impl Display, problem: impl Display) -> UiResult<bool> {
    let choices = [
        (Button::new(text!("(R)etry")), true),
        (Button::new(text!("(C)ancel")).preselected(), false),
        (Button::BACK, false),
    ];
    let advice = help::advice_for_missing_file(ui);
    dialog::ask(ui, title, text!("{problem}\n\n{advice}"), &choices)
}

/// The seed for a new game: the one that was asked for, or else one from the clock and the timing of keys.
pub(crate) fn new_seed(console: &mut Console, requested: Option<u64>) -> u64 {
    requested.unwrap_or_else(|| {
        let now = console.machine().now();
        console.keys.timing_hash() ^ (u64::from(now.packed_date()) << 16 | u64::from(now.packed_time()))
    })
}
