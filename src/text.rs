//! Characters: the PC's own set, and text files however an editor saved them.

pub mod cp437;
mod fold;
mod reader;
mod writer;

pub use fold::fold;
pub(crate) use reader::Encoding;
pub use reader::TextReader;
pub use writer::write;

use core::fmt::{Display, Write};

/// Shows items as in "Ann, Bob and Cy", with `last` before the last of them.
pub fn list<I>(items: I, last: &str) -> impl Display
where
    I: Iterator<Item: Display> + Clone,
{
    core::fmt::from_fn(move |f| {
        let count = items.clone().count();
        items.clone().enumerate().try_for_each(|(place, item)| {
            f.write_str(match place {
                0 => "",
                _ if place + 1 == count => last,
                _ => ", ",
            })?;
            item.fmt(f)
        })
    })
}

/// Formats into a string of at most `N` bytes, cutting off what does not fit.
pub fn format<const N: usize>(text: impl Display) -> heapless::String<N> {
    let mut string = heapless::String::new();
    let fits = write!(string, "{text}").is_ok();
    debug_assert!(fits, "no room for: {text}");
    string
}

/// Breaks one-byte characters into lines: at each `\n`, and at spaces to fit the width.
/// The space or `\n` at a break belongs to neither line.
pub fn wrap(mut rest: &[u8], width: usize) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let reach = rest.get(..=width).unwrap_or(rest);
        let line_break = reach.iter().position(|&glyph| glyph == b'\n');
        let space = || reach.iter().rposition(|&glyph| glyph == b' ');
        let (line, skipped) = match line_break.or_else(|| (rest.len() > width).then(space)?) {
            Some(end) => (&rest[..end], 1),
            None if rest.is_empty() => return None,
            None => (&rest[..rest.len().min(width)], 0),
        };
        rest = &rest[line.len() + skipped..];
        Some(line)
    })
}
