//! Puts whole sentences together.

use core::fmt::{self, Display, Formatter, Write};

/// Writes a sentence that another may follow.
pub(crate) fn write_sentence(f: &mut Formatter, sentence: &dyn Display) -> fmt::Result {
    sentence.fmt(f)?;
    f.write_char(' ')
}

/// Where a sentence ends in a name such as "Electric Co.", this leaves out its own period. Three dots stay.
pub(crate) fn with_single_periods(text: &dyn Display) -> impl Display {
    fmt::from_fn(move |f| write!(PeriodFilter { output: f, periods_in_a_row: 0 }, "{text}"))
}

struct PeriodFilter<'a, 'f> {
    output: &'a mut Formatter<'f>,
    periods_in_a_row: usize,
}

impl Write for PeriodFilter<'_, '_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let leading = piece.bytes().take_while(|&byte| byte == b'.').count();
        let (periods, rest) = piece.split_at_checked(leading).unwrap_or_default();
        for _ in periods.bytes() {
            self.periods_in_a_row += 1;
            match self.periods_in_a_row {
                2 => {}
                3 => self.output.write_str("..")?,
                _ => self.output.write_char('.')?,
            }
        }
        if !rest.is_empty() {
            self.periods_in_a_row = usize::from(rest.ends_with('.'));
        }
        self.output.write_str(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_periods_become_one_and_three_stay_in_whatever_pieces_they_arrive() {
        let pieces = ["Ann bought ", "Electric Co.", ".", " Wait... ", "Go on."];
        let whole = fmt::from_fn(|f| pieces.iter().try_for_each(|piece| f.write_str(piece)));
        // A translation arrives so.
        let by_character = fmt::from_fn(|f| pieces.concat().chars().try_for_each(|character| f.write_char(character)));
        for text in [&whole as &dyn Display, &by_character] {
            assert_eq!(with_single_periods(text).to_string(), "Ann bought Electric Co. Wait... Go on.");
        }
    }
}
