//! The rows of a window that list which keys work.

use core::fmt;
use core::mem::discriminant;

use heapless::Vec;

use super::button::{Button, Role};
use super::console::Console;
use super::glyphs::Paragraph;
use super::style::Ink;
use crate::machine::{Choice, ChoiceKind, Key, Rect, RowPart};
use crate::text::overflow::check_fit;

pub(super) const HELP_KEY: Key = Key::Function(1);
pub(super) const HELP: Button = Button::legend(HELP_KEY, text!("Help"));
/// The part of the top border that is between a title and a note in the corner.
const TOP_KEY: Rect = Rect::new(22, 0, 16, 1);
/// The options page has the most.
const MAX_CHOICES: usize = 36;

pub(super) type Choices<'a> = Vec<Choice<'a>, MAX_CHOICES>;

/// Names keys on the window's borders and above its prompt, and adds each to the choices.
pub(super) fn draw<'a>(console: &mut Console, buttons: &'a [Button], choices: &mut Choices<'a>) {
    let window = console.window;
    let mut top_key_width = 0;
    let mut whole = console.whole_window();
    if window.top_key_width > 0 {
        whole.repeat(TOP_KEY.x, TOP_KEY.y, window.top_key_width.into(), Ink::Frame, '═');
    }
    whole.bottom_border(Ink::Frame);
    let rows = [
        (Role::Top, TOP_KEY),
        (Role::Shortcut, Rect::new(1, window.divider, window.area.width - 2, 1)),
        (Role::Legend, Rect::new(1, window.area.height - 1, window.area.width - 2, 1)),
    ];
    for (role, area) in rows {
        let named = buttons.iter().filter(|button| discriminant(&button.role) == discriminant(&role));
        if cfg!(debug_assertions) {
            check_width(named.clone(), area.width);
        }
        let Rect { mut x, y, .. } = area;
        for button in named {
            let mut add = |key, start: usize, end: usize| {
                let place = RowPart::new(window.area.x + start, window.area.y + y, end - start);
                let choice = Choice { key, label: &button.label, place, kind: ChoiceKind::NamedKey };
                assert!(choices.push(choice).is_ok(), "too many choices");
            };
            let start = x;
            x = whole.put(x, y, Ink::Key, format_args!(" {} ", button.key_name()));
            x = whole.put(x, y, Ink::Plain, button.label);
            x = whole.glyphs(x, y, Ink::Plain, b" ");
            if let Some([first, second]) = arrow_pair(button.key) {
                // A space and the first arrow.
                let middle = start + 2;
                add(first, start, middle);
                add(second, middle, x);
            } else {
                add(button.key, start, x);
            }
        }
        if matches!(role, Role::Top) {
            top_key_width = (x - area.x) as u8;
        }
    }
    console.window.top_key_width = top_key_width;
}

/// Reports a list that is too long as a whole, since any of its labels could be shortened.
fn check_width<'a>(buttons: impl Iterator<Item = &'a Button<'a>> + Clone, room: usize) {
    let list =
        fmt::from_fn(|f| buttons.clone().try_for_each(|button| write!(f, " {} {} ", button.key_name(), button.label)));
    let mut line = Paragraph::default();
    line.set(&list);
    let width = line.codes().len();
    check_fit!(width <= room, list, "needs {width} columns of a window's border, and has {room}");
}

/// An arrow is always named along with its opposite.
fn arrow_pair(key: Key) -> Option<[Key; 2]> {
    match key {
        Key::Up | Key::Down => Some([Key::Up, Key::Down]),
        Key::Left | Key::Right => Some([Key::Left, Key::Right]),
        _ => None,
    }
}
