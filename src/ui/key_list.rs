//! The rows of a window that list which keys work.

use super::button::{Button, Role};
use super::context::Ui;
use super::rect::Rect;
use super::style::Ink;
use crate::machine::Key;

pub(super) const HELP_KEY: Key = Key::Function(1);
const HELP: Button = Button::legend(HELP_KEY, text!("Help"));
/// The part of the top border that is between a title and a note in the corner.
const TOP_KEY: Rect = Rect::new(22, 0, 15, 1);

/// Lists the shortcuts above the prompt, and the other keys and F1 on the bottom border.
/// If the last key was a click on one of them, returns the key that it stands for.
pub(super) fn draw(ui: &mut Ui, buttons: &[Button]) -> Option<Key> {
    let with_role = |role| buttons.iter().filter(move |button| button.role == role);
    let has_top_key = with_role(Role::Top).next().is_some();
    if core::mem::replace(&mut ui.window.has_top_key, has_top_key) && !has_top_key {
        ui.whole_window().repeat(TOP_KEY.x, TOP_KEY.y, TOP_KEY.width, Ink::Frame, '═');
    }
    let clicked_top = draw_row(ui, TOP_KEY.x, TOP_KEY.y, &mut with_role(Role::Top));
    let clicked_shortcut = draw_row(ui, 1, ui.window.divider, &mut with_role(Role::Shortcut));
    let chat = ui.chat_key().map(|key| Button::legend(key, text!("Chat")));
    let clicked_legend = draw_legend(ui, &mut with_role(Role::Legend).chain(&chat).chain([&HELP]));
    clicked_legend.or(clicked_shortcut).or(clicked_top)
}

/// Lists exactly these keys on the bottom border. Returns the clicked key, as [`draw`] does.
pub(super) fn draw_legend(ui: &mut Ui, buttons: &mut dyn Iterator<Item = &Button>) -> Option<Key> {
    let y = ui.window.area.height - 1;
    ui.whole_window().bottom_border(Ink::Frame);
    draw_row(ui, 1, y, buttons)
}

fn draw_row(ui: &mut Ui, mut x: usize, y: usize, buttons: &mut dyn Iterator<Item = &Button>) -> Option<Key> {
    let window = ui.window.area;
    let click = ui.keys.last_click();
    let mut whole = ui.whole_window();
    let mut clicked = None;
    for button in buttons {
        let start = x;
        x = whole.put(x, y, Ink::Key, format_args!(" {} ", button.key_name()));
        x = whole.put(x, y, Ink::Plain, button.label);
        x = whole.glyphs(x, y, Ink::Plain, b" ");
        let area = Rect::new(window.x + start, window.y + y, x - start, 1);
        if click.is_some_and(|place| area.contains(place)) {
            clicked = Some(button.key);
        }
    }
    clicked
}
