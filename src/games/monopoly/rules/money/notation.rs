//! How amounts are written and typed: with the town's sign, in the way of the language in use.

use core::fmt::{self, Display};

use heapless::String;

use super::Money;
use crate::games::monopoly::rules::town;
use crate::text::{self, Language};

/// In the PC's font. It keeps an amount on one line.
const NO_BREAK_SPACE: u8 = 0xFF;
const MAX_WRITTEN_LENGTH: usize = 16;

/// An amount as it is written.
pub struct WrittenAmount {
    /// It is filled from the end.
    buffer: [u8; MAX_WRITTEN_LENGTH],
    start: usize,
}

impl WrittenAmount {
    /// Returns it in codes of the PC's font. On a 386, drawing these is much faster than `Display`.
    pub fn codes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline(always)] // A call for each digit would slow the board.
    fn prepend(&mut self, code: Option<u8>) {
        if let Some(code) = code {
            self.start -= 1;
            self.buffer[self.start] = code;
        }
    }
}

impl Display for WrittenAmount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        town::pad_codes(f, self.codes())
    }
}

#[derive(Clone, Copy)]
struct Notation {
    is_sign_last: bool,
    /// A space is between the sign and the digits.
    has_space: bool,
    /// It comes between thousands.
    separator: Option<u8>,
}

impl Notation {
    const ENGLISH: Self = Self { is_sign_last: false, has_space: false, separator: Some(b',') };

    fn current() -> Self {
        // The board shows dozens of amounts, and reading the sample for each would slow it.
        if Language::current() == Language::ENGLISH { Self::ENGLISH } else { Self::from_catalog() }
    }

    #[inline(never)]
    fn from_catalog() -> Self {
        let mut sample = String::<16>::new();
        // Translators: every amount is written like this one. Put the $ before or after it, with or without a space,
        // and your sign for thousands after the 1, as in "1.500 $". Keep the $, which stands for any currency.
        text::append(sample.as_mut_view(), &text!(context: "money", "$1,500"));
        Self::of_sample(sample.as_bytes())
    }

    fn of_sample(sample: &[u8]) -> Self {
        let is_sign_last = sample.ends_with(b"$");
        let beside_sign = if is_sign_last { sample.iter().nth_back(1) } else { sample.get(1) };
        let separator = match sample.iter().skip_while(|&&byte| byte != b'1').nth(1) {
            Some(b'5') => None,
            Some(&sign) if sign.is_ascii_punctuation() => Some(sign),
            _ => Some(NO_BREAK_SPACE),
        };
        Self { is_sign_last, has_space: beside_sign.is_some_and(|byte| !byte.is_ascii_digit()), separator }
    }

    /// In every language, this is as wide as English.
    fn narrow(self) -> Self {
        Self { has_space: false, ..self }
    }

    fn without_separator(self) -> Self {
        Self { separator: None, ..self }
    }

    /// Any unit follows the digits.
    fn write(self, mut amount: u32, unit: Option<u8>) -> WrittenAmount {
        let mut written = WrittenAmount { buffer: [0; _], start: MAX_WRITTEN_LENGTH };
        let sign = Some(town::currency_code());
        let space = self.has_space.then_some(NO_BREAK_SPACE);
        if self.is_sign_last {
            written.prepend(sign);
            written.prepend(space);
        }
        written.prepend(unit);
        for digit_count in 1_u8.. {
            written.prepend(Some(b'0' + (amount % 10) as u8));
            amount /= 10;
            if amount == 0 {
                break;
            }
            if matches!(digit_count, 3 | 6 | 9) {
                written.prepend(self.separator);
            }
        }
        if !self.is_sign_last {
            written.prepend(space);
            written.prepend(sign);
        }
        written
    }

    fn parse(self, typed: &str) -> Option<Money> {
        let signs = [town::currency(), '$', ' '];
        let separator = self.separator.map(|code| if code == NO_BREAK_SPACE { b' ' } else { code });
        let mut amount = 0_u32;
        let mut groups = typed.trim_matches(signs).as_bytes().split(|&byte| Some(byte) == separator).peekable();
        let mut is_first = true;
        while let Some(group) = groups.next() {
            let is_well_formed = match (is_first, groups.peek()) {
                (true, None) => !group.is_empty(),
                (true, Some(_)) => group.len() <= 3 && matches!(group, [b'1'..=b'9', ..]),
                (false, _) => group.len() == 3,
            };
            if !is_well_formed {
                return None;
            }
            for &digit in group {
                amount = amount.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?);
            }
            is_first = false;
        }
        Some(Money(amount))
    }
}

impl Money {
    /// Returns whether the language in use writes the currency's sign after the digits.
    pub fn is_sign_last() -> bool {
        Notation::current().is_sign_last
    }

    /// Writes the amount with no space, as in `$1,500` or `1.500$`.
    pub fn narrow(self) -> WrittenAmount {
        Notation::current().narrow().write(self.0, None)
    }

    /// Writes the amount with no space if it is under $100,000, and otherwise in thousands, as in `$125k`.
    pub fn in_seven_columns(self) -> WrittenAmount {
        const LEAST_TOO_WIDE: Money = Money(100_000);
        if self < LEAST_TOO_WIDE {
            return self.narrow();
        }
        Notation::current().narrow().without_separator().write(self.min(Self::MAX).0 / 1000, Some(b'k'))
    }

    /// Writes the amount as in `$1500` or `1500$`, for where there is no room for more.
    pub fn without_commas(self) -> WrittenAmount {
        Notation::current().narrow().without_separator().write(self.0, None)
    }

    /// Reads a whole amount, with or without its sign and separators. One that is too large to hold saturates.
    ///
    /// It refuses another language's separator, which is this language's decimal point.
    pub fn parse(typed: &str) -> Option<Self> {
        Notation::current().parse(typed)
    }
}

impl Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Notation::current().write(self.0, None).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(sample: &str, dollars: u32) -> std::string::String {
        let notation = Notation::of_sample(sample.as_bytes());
        notation.write(dollars, None).to_string().replace('\u{A0}', " ")
    }

    #[test]
    fn commas_separate_thousands() {
        let shown = [0, 999, 1500, 1_000_007, u32::MAX].map(|dollars| Money(dollars).to_string());
        assert_eq!(shown, ["$0", "$999", "$1,500", "$1,000,007", "$4,294,967,295"]);
    }

    #[test]
    fn an_amount_is_written_like_the_sample_and_is_read_back() {
        for sample in ["$1,500", "1.500 $", "1500$", "$ 1'500", "1 500 $"] {
            assert_eq!(show(sample, 1500), sample);
            for dollars in [0, 999, 20_000, 1_000_007, u32::MAX] {
                let typed = show(sample, dollars);
                assert_eq!(Notation::of_sample(sample.as_bytes()).parse(&typed), Some(Money(dollars)), "{typed}");
            }
        }
        assert_eq!(show("1\u{202F}500\u{A0}$", 1500), "1 500 $");
    }

    #[test]
    fn what_may_have_decimals_is_refused() {
        let german = Notation::of_sample(b"1.500 $");
        assert_eq!(german.parse("1.500"), Some(Money(1500)));
        for typed in ["1,500", "1.50", "0.500", ".500", "1234.500", "1.500,00", "1."] {
            assert_eq!(german.parse(typed), None, "{typed}");
            let swapped = typed.replace(',', "_").replace('.', ",").replace('_', ".");
            assert_eq!(Money::parse(&swapped), None, "{swapped}");
        }
    }
}
