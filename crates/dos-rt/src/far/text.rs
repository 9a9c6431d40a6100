//! Text in far memory.
//!
//! A text is stored as a series of items, each starting with one byte:
//!
//! | first byte | item |
//! | --- | --- |
//! | 1 to 80 | that many bytes of UTF-8 follow. A piece holds whole characters |
//! | 127 | a length follows, and that many bytes of context, which are not shown. Only the first item can be this |
//! | 128 + n | argument n goes here |
//! | 0 | the end |
//!
//! Showing a text copies one piece at a time to the stack.

#[cfg(feature = "catalogs")]
pub mod catalog;

use core::fmt::{self, Display};
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use crate::cpu::{self, FarPointer};

const MAX_PIECE_LENGTH: usize = 80;
const CONTEXT: u8 = 0x7F;
const FIRST_ARGUMENT: u8 = 0x80;
const END: u8 = 0;

/// Like `format_args!`, but the text is kept in far memory.
///
/// With no placeholders it returns a [`Text`], which can be a constant. Otherwise
/// it returns a [`Formatted`]. A placeholder is `{}` or `{name}`, with any options
/// after a colon. Numbered and `name = value` arguments are not supported.
///
/// A *context*, as in `text!(context: "verb", "Play")`, is not shown. It lets the same words have two translations.
///
/// ```
/// use dos_rt::far::Text;
/// use dos_rt::text;
///
/// const STREET: Text = text!("Baltic Avenue");
/// let price = 60;
/// let question = text!("Buy {STREET} for ${price}? You have ${:>4}.", 200 + price);
/// assert_eq!(question.to_string(), "Buy Baltic Avenue for $60? You have $ 260.");
/// ```
#[macro_export]
macro_rules! text {
    ($format:literal $(, $argument:expr)* $(,)?) => {
        $crate::far::far_text!($crate [] $format $(($argument))*)
    };
    (context: $context:literal, $format:literal $(, $argument:expr)* $(,)?) => {
        $crate::far::far_text!($crate [$context] $format $(($argument))*)
    };
}

/// Like [`text!`], with one form for a count of one and another for any other count. Every placeholder has a name.
///
/// ```
/// let show = |count: u8| dos_rt::plural!(count, "a house", "{count} houses").to_string();
/// assert_eq!([0, 1, 2].map(show), ["0 houses", "a house", "2 houses"]);
/// ```
#[macro_export]
macro_rules! plural {
    ($count:expr, $one:literal, $other:literal $(,)?) => {
        $crate::far::far_plural!($crate ($count) $one $other)
    };
}

/// Returns whether [`plural!`] chooses its first form.
#[doc(hidden)]
pub fn is_singular<T: PartialEq + From<u8>>(count: T) -> bool {
    #[cfg(feature = "catalogs")]
    if count == 0.into() {
        return catalog::is_zero_singular();
    }
    count == 1.into()
}

/// Like `write!` to a `Formatter`, but the text is kept in far memory.
///
/// ```
/// let price = 60;
/// let label = core::fmt::from_fn(|f| dos_rt::write_text!(f, "${price}"));
/// assert_eq!(label.to_string(), "$60");
/// ```
#[macro_export]
macro_rules! write_text {
    ($formatter:expr, $($text:tt)+) => {
        ::core::fmt::Display::fmt(&$crate::text!($($text)+), $formatter)
    };
}

/// Places the bytes that `far_text!` encoded.
#[doc(hidden)]
#[macro_export]
macro_rules! __encoded_text {
    ($bytes:literal) => {{
        #[allow(unsafe_code)]
        const TEXT: $crate::far::Text = {
            // Each text has a section of its own, so that the linker can merge those that are the same.
            #[cfg_attr(target_os = "none", unsafe(link_section = concat!(".far_text.", file!(), line!(), column!())))]
            static BYTES: [u8; $bytes.len()] = *$bytes;
            // SAFETY: `far_text!` encoded the bytes, and on the PC they are in the far text section.
            unsafe { $crate::far::Text::from_encoded((&raw const BYTES).cast()) }
        };
        TEXT
    }};
}

/// A string literal in far memory, made by [`text!`](crate::text!). All that it can do is be displayed.
///
/// A width or a precision, as in `{:>20}`, applies only to a text of up to 80 bytes.
#[derive(Clone, Copy)]
pub struct Text(NonNull<u8>);

// SAFETY: it points at an immutable static.
unsafe impl Send for Text {}
// SAFETY: as for `Send`.
unsafe impl Sync for Text {}

impl Text {
    /// # Safety
    /// `bytes` must be an immutable static in the encoding above. On the PC it must be in `.far_text`.
    #[doc(hidden)]
    pub const unsafe fn from_encoded(bytes: *const u8) -> Self {
        Self(NonNull::new(bytes.cast_mut()).expect("a static has an address"))
    }

    #[cfg(feature = "catalogs")]
    fn address(self) -> *const u8 {
        self.0.as_ptr()
    }

    /// Shows the text, with `arguments` in its placeholders.
    fn write(self, arguments: &[&dyn Display], f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(feature = "catalogs")]
        if let Some(result) = catalog::write_translation(self, arguments, f) {
            return result;
        }
        let mut buffer = [MaybeUninit::uninit(); MAX_PIECE_LENGTH];
        let mut cursor = self.0;
        // SAFETY: a text has at least one item.
        let mut item = unsafe { take_byte(&mut cursor) };
        if item == CONTEXT {
            // SAFETY: a length follows, then that many bytes, and then another item.
            item = unsafe {
                let length = take_byte(&mut cursor);
                cursor = cursor.add(length.into());
                take_byte(&mut cursor)
            };
        }
        if item == END {
            return f.pad("");
        }
        let mut is_first_item = true;
        loop {
            if item >= FIRST_ARGUMENT {
                arguments.get(usize::from(item - FIRST_ARGUMENT)).ok_or(fmt::Error)?.fmt(f)?;
                // SAFETY: another item follows every item but the end.
                item = unsafe { take_byte(&mut cursor) };
            } else {
                // SAFETY: the item says that this many bytes of UTF-8 follow it.
                let piece = unsafe { take_piece(&mut cursor, &mut buffer[..item.into()]) };
                // SAFETY: another item follows every item but the end.
                item = unsafe { take_byte(&mut cursor) };
                if is_first_item && item == END {
                    return f.pad(piece);
                }
                f.write_str(piece)?;
            }
            if item == END {
                return Ok(());
            }
            is_first_item = false;
        }
    }
}

/// Reads the byte at `cursor`, and moves past it.
///
/// # Safety
/// `cursor` must point at a byte of a text.
#[inline(always)]
unsafe fn take_byte(cursor: &mut NonNull<u8>) -> u8 {
    // SAFETY: the byte is in an immutable static, so the new cursor is at most just past that static.
    unsafe {
        #[cfg(dos)]
        let byte = far_address(*cursor).read_byte();
        #[cfg(not(dos))]
        let byte = cursor.read();
        *cursor = cursor.add(1);
        byte
    }
}

/// Fills `buffer` with the bytes at `cursor`, and moves past them.
///
/// # Safety
/// `cursor` must point at a piece of a text, whose length is `buffer.len()`.
#[inline(always)]
unsafe fn take_piece<'a>(cursor: &mut NonNull<u8>, buffer: &'a mut [MaybeUninit<u8>]) -> &'a str {
    // SAFETY: the piece is UTF-8 in an immutable static, which cannot overlap a mutable borrow. The linker script
    // keeps all far text within one segment. The copy initializes the whole buffer.
    unsafe {
        #[cfg(dos)]
        cpu::copy(far_address(*cursor), FarPointer::to(buffer.as_mut_ptr()), buffer.len());
        #[cfg(not(dos))]
        cursor.as_ptr().copy_to_nonoverlapping(buffer.as_mut_ptr().cast(), buffer.len());
        *cursor = cursor.add(buffer.len());
        str::from_utf8_unchecked(buffer.assume_init_ref())
    }
}

/// Returns where a byte of far text really is.
#[cfg(dos)]
#[inline(always)]
fn far_address(linked_address: NonNull<u8>) -> FarPointer {
    FarPointer::new(segment(), cpu::offset_of(linked_address.as_ptr()))
}

/// The build puts the far text just below the data segment.
#[inline(always)]
fn segment() -> u16 {
    let segment;
    // SAFETY: it only computes a number from DS and a constant of the linker script.
    unsafe {
        asm!(
            "movw %ds, {0:x}",
            "subw $far_text_paragraphs, {0:x}",
            out(reg) segment,
            options(att_syntax, pure, nomem, nostack),
        );
    }
    segment
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(&[], f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A format string in far memory with its arguments, made by [`text!`](crate::text!).
///
/// As with `format_args!`, a width or a precision has no effect on it.
#[derive(Clone, Copy)]
pub struct Formatted<'a> {
    #[doc(hidden)]
    pub template: Text,
    #[doc(hidden)]
    pub arguments: &'a [&'a dyn Display],
}

impl Display for Formatted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.width().is_some() || f.precision().is_some() {
            // This starts again without the options, or each argument would obey them.
            return write!(f, "{}", fmt::from_fn(|f| self.template.write(self.arguments, f)));
        }
        self.template.write(self.arguments, f)
    }
}

#[cfg(test)]
mod tests {
    /// Checks that `text!` shows what `format!` does.
    macro_rules! assert_as_format {
        ($($input:tt)+) => {
            assert_eq!(text!($($input)+).to_string(), format!($($input)+));
        };
    }

    #[test]
    fn text_shows_what_format_does() {
        let name = "Zoë";
        let width = 6;
        assert_as_format!("");
        assert_as_format!("{name}");
        assert_as_format!("{name}{}{name}", 1);
        assert_eq!(format!("{:>5}", text!(context: "verb", "Play")), " Play");
        assert_as_format!("{{{name}}} has ${}{}.", 1 + 2, '0');
        assert_as_format!("{name:>width$}|{:03}|{name:.2}", 7);
    }

    #[test]
    fn a_long_text_is_split_between_characters() {
        // Each of these characters is three bytes, so the 27th straddles the end of a piece.
        assert_as_format!("════════════════════════════════════════════════════════════ {} ═", 1);
        assert_as_format!("12345678901234567890123456789012345678901234567890123456789012345678901234567890+");
    }

    #[test]
    fn options_apply_as_they_do_to_a_str_and_to_format_args() {
        assert_eq!(format!("{:>4}|{:.1}|{:2}|", text!("ab"), text!("ab"), text!("")), "  ab|a|  |");
        assert_eq!(format!("{:>9}", text!("{}-{}", 1, 2)), "1-2");
    }
}
