//! Text: the PC's character set, reading and writing text files, and formatting with no heap.

mod approximate;
pub mod cp858;
mod encoding;
mod fold;
pub mod overflow;
mod padded;
mod reader;
pub mod translation;
mod writer;

pub(crate) use approximate::{approximate, compose, composed, for_screen, pasted_characters};
pub use encoding::{BadByte, ByteDecoder, CodePage, Encoding, MAX_CHARACTER_SIZE};
pub use fold::fold;
pub(crate) use padded::PaddedText;
pub use reader::{RawWord, Source, TextReader};
pub use writer::{Format, write};

pub use crate::machine::Language;

use core::fmt::{Display, Write};

/// Displays items as in "Ann, Bob and Cy". Commas separate them, except that `last` comes before the last one.
pub fn list<I>(items: I, last: impl Display) -> impl Display
where
    I: Iterator<Item: Display> + Clone,
{
    core::fmt::from_fn(move |f| {
        let count = items.clone().count();
        for (index, item) in items.clone().enumerate() {
            match index {
                0 => {}
                _ if index + 1 == count => last.fmt(f)?,
                _ => f.write_str(", ")?,
            }
            item.fmt(f)?;
        }
        Ok(())
    })
}

/// Displays items as in "Ann, Bob and Cy".
pub fn and_list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    // Translators: it comes before the last item of a list, with a space on each side.
    list(items, text!(" and "))
}

/// Displays items as in "Ann, Bob or Cy".
pub fn or_list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    // Translators: it comes before the last item of a list, with a space on each side.
    list(items, text!(" or "))
}

/// Formats into a string of at most `N` bytes. Text that does not fit is an [overflow].
pub fn format<const N: usize>(text: impl Display) -> heapless::String<N> {
    let mut string = heapless::String::new();
    fill(string.as_mut_view(), &text);
    string
}

#[inline(never)] // One copy serves strings of every size.
fn fill(string: &mut heapless::string::StringView, text: &dyn Display) {
    if !append(string, text) {
        overflow::check_fit!(false, text, "needs more than the {} bytes that are kept for it", string.capacity());
        while string.push_str(overflow::MARK).is_err() && string.pop().is_some() {}
    }
}

/// Returns whether all of the text fit. It takes a view, so that one copy of its code serves strings of every size.
#[inline(never)]
pub(crate) fn append(string: &mut heapless::string::StringView, text: &dyn Display) -> bool {
    write!(string, "{text}").is_ok()
}

/// Splits text in code page 858 into lines: at each `\n`, and at spaces to fit the width.
/// The space or `\n` at a break belongs to neither line.
pub fn wrap(mut rest: &[u8], width: usize) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        // A separator just past the width still lets a full line fit.
        let candidates = rest.get(..=width).unwrap_or(rest);
        let mut separator = memchr::memchr(b'\n', candidates);
        if separator.is_none() && rest.len() > width {
            separator = candidates.iter().rposition(|&code| code == b' ');
        }
        let (line, after) = match separator {
            Some(index) => (&rest[..index], &rest[index + 1..]),
            None => rest.split_at(rest.len().min(width)),
        };
        rest = after;
        Some(line)
    })
}
