//! What the squares and the money are called. It affects how they are displayed, and no rule.
//!
//! Like a locale, one [`Town`] is in use at a time, and `Display` for [`Square`] and [`Money`](super::Money) follows it.
//! So a screen or a message cannot forget to rename something. With none in use, the names are the standard ones.
//! Where there are threads, each has its own.

use core::fmt::{self, Display};

use heapless::String;

use super::{Square, SquareMap};
use crate::dos::far::FarDeque;
use crate::text::{self, cp858};

/// The longest of the standard names, which every page has room for.
pub(crate) const MAX_NAME_LENGTH: usize = 21;
/// The room in a list, and in a square on the left or right side of the board.
pub(crate) const MAX_SHORT_LENGTH: usize = 12;
/// The room in a square on the top or bottom side.
pub(crate) const MAX_TINY_LENGTH: usize = 5;

const DOLLAR: u8 = b'$';

/// Up to `N` characters, as codes of the PC's font.
#[derive(Clone, Copy)]
pub(crate) struct Label<const N: usize> {
    codes: [u8; N],
    length: u8,
}

impl<const N: usize> Label<N> {
    /// Keeps as much of the text as fits.
    pub(crate) const fn cut_from(text: &[u8]) -> Self {
        let kept = if text.len() > N { text.split_at(N).0 } else { text }.trim_ascii_end();
        let mut codes = [0; N];
        codes.split_at_mut(kept.len()).0.copy_from_slice(kept);
        Self { codes, length: kept.len() as u8 }
    }

    pub(crate) fn codes(&self) -> &[u8] {
        &self.codes[..self.length.into()]
    }
}

impl<const N: usize> Display for Label<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        pad_codes(f, self.codes())
    }
}

/// Like `Formatter::pad`, for a name or an amount in codes of the PC's font.
pub(super) fn pad_codes(f: &mut fmt::Formatter, codes: &[u8]) -> fmt::Result {
    const MAX_BYTES_PER_CODE: usize = 3;
    if codes.is_ascii() {
        return f.pad(str::from_utf8(codes).unwrap_or_default());
    }
    let decoded: String<{ MAX_BYTES_PER_CODE * MAX_NAME_LENGTH }> = text::format(cp858::display(codes));
    f.pad(&decoded)
}

/// A square's name, in each length that the screens need.
#[derive(Clone, Copy)]
pub(crate) struct SquareNames {
    pub(crate) full: Label<MAX_NAME_LENGTH>,
    pub(crate) short: Label<MAX_SHORT_LENGTH>,
    pub(crate) tiny: Label<MAX_TINY_LENGTH>,
}

/// Other names for some of the squares, and a currency.
pub(crate) struct Town {
    /// The sign of every amount, as a code of the PC's font.
    pub(crate) currency: u8,
    /// Where each renamed square is in `names`.
    places: SquareMap<Option<u8>>,
    names: FarDeque<SquareNames, { Square::COUNT }>,
}

#[cfg(any(test, feature = "terminal"))]
fn with_current<R>(work: impl FnOnce(&mut Option<Town>) -> R) -> R {
    thread_local!(static CURRENT: core::cell::RefCell<Option<Town>> = const { core::cell::RefCell::new(None) });
    CURRENT.with_borrow_mut(work)
}

#[cfg(not(any(test, feature = "terminal")))]
fn with_current<R>(work: impl FnOnce(&mut Option<Town>) -> R) -> R {
    static CURRENT: spin::Mutex<Option<Town>> = spin::Mutex::new(None);
    work(&mut CURRENT.lock())
}

impl Town {
    /// Returns a town that renames nothing yet. The PC has room for only one, so any other stops being used.
    pub(crate) fn new() -> Self {
        use_standard_names();
        Self { currency: DOLLAR, places: SquareMap::default(), names: far_deque![SquareNames; Square::COUNT] }
    }

    pub(crate) fn renames(&self, square: Square) -> bool {
        self.places[square].is_some()
    }

    /// Renames a square that has not been renamed yet.
    pub(crate) fn rename(&mut self, square: Square, names: SquareNames) {
        self.places[square] = Some(self.names.len() as u8);
        self.names.push_back_overwriting(names);
    }

    /// Makes every square and amount be displayed in this town's way.
    pub(crate) fn start_using(self) {
        with_current(|current| *current = Some(self));
    }
}

pub(crate) fn use_standard_names() {
    with_current(|current| *current = None);
}

/// Returns a square's names, if the town in use renames it.
pub(crate) fn names_of(square: Square) -> Option<SquareNames> {
    with_current(|current| {
        let town = current.as_ref()?;
        town.names.get(town.places[square]?.into())
    })
}

pub(super) fn currency_code() -> u8 {
    with_current(|current| current.as_ref().map_or(DOLLAR, |town| town.currency))
}

/// Returns the sign of every amount.
pub(crate) fn currency() -> char {
    cp858::decode(currency_code())
}
