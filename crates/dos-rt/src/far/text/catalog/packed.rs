//! A catalog for DOS. It stays packed in memory, so that it usually fits where the program's own texts were.
//!
//! It is made for one build of one program, and has every text of that program. Numbers are little-endian.
//!
//! | bytes | contents |
//! | --- | --- |
//! | 4 | a checksum of the program's own texts, and then of the rest of the catalog |
//! | 2 | the catalog's size |
//! | 2 | 1 if zero takes the singular, or else 0 |
//! | 2 | the number of texts |
//! | 4 for each text | its offset among the program's own texts, in rising order, and where its codes start |
//! | 3 for each symbol | the low bytes of the two symbols that it stands for, and a byte with their high four bits; or else a character and `FF` |
//! | the rest | codes. One under 224 is a symbol. Any other is the high byte of a larger symbol, and the low byte follows |
//!
//! A text ends with the character 0.

use core::fmt::{self, Display, Formatter};
use core::sync::atomic::{AtomicU32, Ordering};

use heapless::Vec;

use crate::cpu::{self, FarPointer};
use crate::executable::CHECKSUM_ROTATION;
use crate::far::text::{self, Text};

const SIZE_AT: u16 = 4;
const IS_ZERO_SINGULAR_AT: u16 = 6;
const TEXT_COUNT_AT: u16 = 8;
pub(super) const HEADER_SIZE: u16 = 10;
pub(super) const ENTRY_SIZE: u16 = 4;
pub(super) const SYMBOL_SIZE: u16 = 3;
/// In place of the high bits of a symbol's halves.
pub(super) const CHARACTER_MARK: u8 = 0xFF;
/// The symbols below this have a code of one byte.
pub(super) const SHORT_CODES: u16 = 224;
/// How deeply symbols may nest.
pub(super) const MAX_DEPTH: usize = 12;

/// The bits of a `FarPointer` to the catalog in use, or zero.
static CURRENT: AtomicU32 = AtomicU32::new(0);

/// The bytes are not a catalog, or are for another program or another build of this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

/// A catalog that has been checked. Only DOS can use one.
pub struct Packed<'a>(&'a [u8]);

impl<'a> Packed<'a> {
    /// The first bytes of a catalog, which are enough for [`size`](Self::size).
    pub const HEADER_SIZE: usize = HEADER_SIZE as usize;

    /// Returns the size that a catalog claims to have. A file may go on after it.
    pub fn size(header: &[u8; Packed::HEADER_SIZE]) -> usize {
        u16::from_le_bytes([header[usize::from(SIZE_AT)], header[usize::from(SIZE_AT) + 1]]).into()
    }

    /// Checks that the bytes start with a whole catalog for this program, whose own texts must still be in place.
    pub fn check(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let bytes = bytes.first_chunk().and_then(|header| bytes.get(..Self::size(header))).ok_or(Damaged)?;
        let (stored, rest) = bytes.split_first_chunk().ok_or(Damaged)?;
        let own_texts = (0..own_texts_size()).map(|offset| FarPointer::new(text::segment(), offset).read_byte());
        if u32::from_le_bytes(*stored) == checksum(own_texts, rest) { Ok(Self(bytes)) } else { Err(Damaged) }
    }

    /// Uses the catalog while `work` runs.
    pub fn use_during<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.load(Ordering::Relaxed);
        start_using(FarPointer::to(self.0));
        let result = work();
        CURRENT.store(outer, Ordering::Relaxed);
        result
    }

    /// Copies the catalog over the program's own texts, and uses it from now on. Fails if it is larger than they are.
    pub fn replace_own_texts(self) -> Result<(), Damaged> {
        if self.0.len() > own_texts_size().into() {
            return Err(Damaged);
        }
        let target = FarPointer::new(text::segment(), 0);
        // SAFETY: no reference can point at far text, and the catalog fits there. It has every text, so none is read again.
        unsafe { cpu::copy(FarPointer::to(self.0), target, self.0.len()) };
        start_using(target);
        Ok(())
    }
}

pub(super) fn checksum(own_texts: impl Iterator<Item = u8>, rest_of_catalog: &[u8]) -> u32 {
    let add = |sum: u32, byte: u8| sum.wrapping_add(byte.into()).rotate_left(CHECKSUM_ROTATION);
    rest_of_catalog.iter().copied().fold(own_texts.fold(1, add), add)
}

fn own_texts_size() -> u16 {
    let size;
    // SAFETY: it only loads a constant of the linker script.
    unsafe { asm!("movw $far_text_size, {0:x}", out(reg) size, options(att_syntax, pure, nomem, nostack)) };
    size
}

fn start_using(catalog: FarPointer) {
    CURRENT.store(zerocopy::transmute!(catalog), Ordering::Relaxed);
}

fn current() -> Option<FarPointer> {
    let bits = CURRENT.load(Ordering::Relaxed);
    (bits != 0).then(|| zerocopy::transmute!(bits))
}

pub(crate) fn is_zero_singular() -> bool {
    current().is_some_and(|catalog| catalog.word(IS_ZERO_SINGULAR_AT) != 0)
}

/// Returns `None` if no catalog is in use.
pub(crate) fn write_translation(text: Text, arguments: &[&dyn Display], f: &mut Formatter) -> Option<fmt::Result> {
    Some(super::write(Characters::of(current()?, cpu::offset_of(text.address())), arguments, f))
}

/// The bytes of a catalog, wherever they are.
pub(super) trait Bytes: Copy {
    fn byte(self, offset: u16) -> u8;

    fn word(self, offset: u16) -> u16 {
        u16::from_le_bytes([self.byte(offset), self.byte(offset + 1)])
    }
}

impl Bytes for FarPointer {
    fn byte(self, offset: u16) -> u8 {
        Self::new(self.segment, self.offset + offset).read_byte()
    }
}

/// Unpacks one text.
#[derive(Clone)]
pub(super) struct Characters<B> {
    catalog: B,
    symbols_at: u16,
    next_code_at: u16,
    /// The second halves of the symbols that are being unpacked.
    pending: Vec<u16, MAX_DEPTH, u8>,
}

impl<B: Bytes> Characters<B> {
    /// Finds the text that was at this offset among the program's own.
    pub(super) fn of(catalog: B, own_offset: u16) -> Self {
        let entry_at = |index| HEADER_SIZE + index * ENTRY_SIZE;
        let text_count = catalog.word(TEXT_COUNT_AT);
        let mut candidates = 0..text_count;
        while candidates.len() > 1 {
            let middle = candidates.start.midpoint(candidates.end);
            if catalog.word(entry_at(middle)) <= own_offset {
                candidates.start = middle;
            } else {
                candidates.end = middle;
            }
        }
        let next_code_at = catalog.word(entry_at(candidates.start) + 2);
        Self { catalog, symbols_at: entry_at(text_count), next_code_at, pending: Vec::new() }
    }

    fn next_code(&mut self) -> u16 {
        self.next_code_at += 1;
        self.catalog.byte(self.next_code_at - 1).into()
    }

    fn next_symbol(&mut self) -> u16 {
        match self.next_code() {
            short @ ..SHORT_CODES => short,
            high => SHORT_CODES + ((high - SHORT_CODES) << 8 | self.next_code()),
        }
    }
}

impl<B: Bytes> Iterator for Characters<B> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        let mut symbol = self.pending.pop().unwrap_or_else(|| self.next_symbol());
        loop {
            let entry_at = self.symbols_at + symbol * SYMBOL_SIZE;
            let low_bytes = self.catalog.word(entry_at);
            let high_bits = self.catalog.byte(entry_at + 2);
            if high_bits == CHARACTER_MARK {
                return char::from_u32(low_bytes.into()).filter(|&character| character != '\0');
            }
            symbol = cpu::pair(high_bits >> 4, cpu::low(low_bytes));
            self.pending.push(cpu::pair(high_bits & 0xF, cpu::high(low_bytes))).ok()?;
        }
    }
}
