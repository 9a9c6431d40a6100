//! Characters: the PC's own set, and text files however an editor saved them.

pub mod cp437;
mod reader;

pub use reader::TextReader;

/// Formats into a string of at most `N` bytes, cutting off what does not fit.
pub fn format<const N: usize>(text: impl core::fmt::Display) -> heapless::String<N> {
    use core::fmt::Write;
    let mut string = heapless::String::new();
    let fits = write!(string, "{text}").is_ok();
    debug_assert!(fits, "no room for: {text}");
    string
}
