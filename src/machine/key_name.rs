//! What the keys are called.

use core::fmt::{self, Display};

use super::Key;

/// An arrow is named along with its opposite.
pub(crate) fn key_name(key: Key) -> impl Display {
    fmt::from_fn(move |f| match key {
        Key::Char(' ') => text!(context: "key", "Space").fmt(f),
        Key::Char(character) => character.fmt(f),
        Key::Function(number) => write!(f, "F{number}"),
        Key::Enter => text!(context: "key", "Enter").fmt(f),
        Key::Escape => f.write_str("Esc"),
        Key::Backspace => text!(context: "key", "Backspace").fmt(f),
        Key::Tab => f.write_str("Tab"),
        Key::Home => text!(context: "key", "Home").fmt(f),
        Key::End => text!(context: "key", "End").fmt(f),
        // Translators: at most 5 columns.
        Key::PageUp => text!(context: "key", "PgUp").fmt(f),
        // Translators: at most 5 columns.
        Key::PageDown => text!(context: "key", "PgDn").fmt(f),
        Key::Up | Key::Down => f.write_str("↑↓"),
        Key::Left | Key::Right => f.write_str("←→"),
        _ => Ok(()),
    })
}
