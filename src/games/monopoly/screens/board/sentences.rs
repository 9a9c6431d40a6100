//! Puts whole sentences together.

use core::fmt::{self, Display, Formatter, Write};

/// Writes a sentence that another may follow.
pub(crate) fn write_sentence(f: &mut Formatter, sentence: &dyn Display) -> fmt::Result {
    sentence.fmt(f)?;
    f.write_char(' ')
}
