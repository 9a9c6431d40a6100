//! Lists in a sentence.

use core::fmt::{self, Display, Formatter, Write};

/// What comes before the last item.
#[derive(Clone, Copy)]
enum Separator {
    Comma,
    And,
    Or,
}

/// Displays items as in "Ann, Bob, Cy".
pub fn comma_list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    list(items, Separator::Comma)
}

/// Displays items as in "Ann, Bob and Cy".
pub fn and_list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    list(items, Separator::And)
}

/// Displays items as in "Ann, Bob or Cy".
pub fn or_list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    list(items, Separator::Or)
}

fn list(items: impl Iterator<Item: Display> + Clone, last: Separator) -> impl Display {
    fmt::from_fn(move |f| {
        let count = items.clone().count();
        for (index, item) in items.clone().enumerate() {
            if index > 0 {
                write_separator(f, if index + 1 == count { last } else { Separator::Comma }, &item)?;
            }
            item.fmt(f)?;
        }
        Ok(())
    })
}

#[inline(never)] // One copy serves lists of every type.
fn write_separator(f: &mut Formatter, separator: Separator, next_item: &dyn Display) -> fmt::Result {
    match separator {
        Separator::Comma => f.write_str(", "),
        // Translators: this and the next three come before the last item of a list, with a space on each side.
        Separator::And if starts_with(next_item, b'I') => write_text!(f, context: "before I", " and "),
        Separator::And => write_text!(f, " and "),
        Separator::Or if starts_with(next_item, b'O') => write_text!(f, context: "before O", " or "),
        Separator::Or => write_text!(f, " or "),
    }
}

/// Case does not matter.
fn starts_with(item: &dyn Display, capital: u8) -> bool {
    let mut first = FirstByte(0);
    // It stops the writing with an error.
    let _ = write!(first, "{item}");
    first.0.to_ascii_uppercase() == capital
}

struct FirstByte(u8);

impl Write for FirstByte {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let Some(first) = piece.bytes().next() else { return Ok(()) };
        self.0 = first;
        Err(fmt::Error)
    }
}
