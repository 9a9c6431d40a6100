//! Text: the PC's character set, reading and writing text files, and formatting with no heap.

mod approximate;
pub mod cp858;
mod encoding;
mod fold;
mod list;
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
pub use list::{and_list, comma_list, or_list};

use core::fmt::{Display, Write};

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
