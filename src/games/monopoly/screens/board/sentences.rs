//! Puts whole sentences together.

use core::fmt::{self, Display, Formatter, Write};

/// Writes a sentence that another may follow.
pub(crate) fn write_sentence(f: &mut Formatter, sentence: &dyn Display) -> fmt::Result {
    sentence.fmt(f)?;
    f.write_char(' ')
}

/// Where a sentence ends in a name such as "Electric Co.", this leaves out its own period.
pub(crate) fn with_single_periods(text: &dyn Display) -> impl Display {
    fmt::from_fn(move |f| write!(PeriodFilter { output: f, follows_period: false }, "{text}"))
}

struct PeriodFilter<'a, 'f> {
    output: &'a mut Formatter<'f>,
    follows_period: bool,
}

impl Write for PeriodFilter<'_, '_> {
    /// A name and the words after it come in separate pieces, so dots within either are kept.
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let kept = piece.strip_prefix('.').filter(|_| self.follows_period).unwrap_or(piece);
        self.follows_period = piece.ends_with('.');
        self.output.write_str(kept)
    }
}
