//! Characters: the PC's own set, and text files however an editor saved them.

pub mod cp437;
mod reader;

pub use reader::TextReader;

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
