//! Translations of a program's texts. It needs the feature `catalogs`.
//!
//! While a catalog is in use, every [`text!`](crate::text!) shows its translation. A text is looked up by its *key*: its
//! words, with [`argument`]`(n)` for its nth argument, after any context and [`END_OF_CONTEXT`]. A translation names the
//! arguments in the same way, in any order.
//!
//! With the feature `host-catalogs`, `use_translations` takes any `Translations`.
//! For DOS, `pack` makes a file of them on the host, and the
//! program gives its bytes to [`Packed::check`].
//!
//! ```
//! # #[cfg(feature = "host-catalogs")] {
//! use std::rc::Rc;
//!
//! use dos_rt::far::catalog::{self, Translations, argument};
//! use dos_rt::text;
//!
//! struct German(String);
//!
//! impl Translations for German {
//!     fn get(&self, key: &str) -> Option<&str> {
//!         (key == format!("{} owes {}", argument(0), argument(1))).then_some(&self.0)
//!     }
//! }
//!
//! catalog::use_translations(Some(Rc::new(German(format!("{} schuldet {}", argument(1), argument(0))))));
//! assert_eq!(text!("{} owes {}", "Ann", 50).to_string(), "50 schuldet Ann");
//! # }
//! ```

#[cfg(feature = "host-catalogs")]
mod host;
#[cfg(feature = "host-catalogs")]
mod pack;
#[cfg_attr(feature = "host-catalogs", allow(dead_code))]
mod packed;

use core::fmt::{self, Alignment, Display, Formatter, Write};

#[cfg(feature = "host-catalogs")]
pub use host::{Translations, use_translations};
#[cfg(feature = "host-catalogs")]
pub(super) use host::{is_zero_singular, write_translation};
#[cfg(feature = "host-catalogs")]
pub use pack::pack;
pub use packed::{Damaged, Packed};
#[cfg(not(feature = "host-catalogs"))]
pub(super) use packed::{is_zero_singular, write_translation};

/// It follows the context in a key, as in gettext.
pub const END_OF_CONTEXT: char = '\u{4}';
/// The start of Unicode's area for private use.
const FIRST_ARGUMENT: u32 = 0xE000;

/// Returns the character that stands for an argument, counted from 0.
pub fn argument(index: u8) -> char {
    char::from_u32(FIRST_ARGUMENT + u32::from(index)).expect("the area has thousands of characters")
}

/// Shows a translation, with the formatter's width and precision.
fn write(
    translation: impl Iterator<Item = char> + Clone,
    arguments: &[&dyn Display],
    f: &mut Formatter,
) -> fmt::Result {
    let translation = translation.take(f.precision().unwrap_or(usize::MAX));
    let padding = f.width().map_or(0, |width| width.saturating_sub(translation.clone().count()));
    let before = match f.align() {
        Some(Alignment::Right) => padding,
        Some(Alignment::Center) => padding / 2,
        Some(Alignment::Left) | None => 0,
    };
    fill(f, before)?;
    for character in translation {
        match arguments.get(u32::from(character).wrapping_sub(FIRST_ARGUMENT) as usize) {
            Some(argument) => argument.fmt(f)?,
            None => f.write_char(character)?,
        }
    }
    fill(f, padding - before)
}

fn fill(f: &mut Formatter, count: usize) -> fmt::Result {
    (0..count).try_for_each(|_| f.write_char(f.fill()))
}
