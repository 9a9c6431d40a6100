//! Finds what may be translated in a text. Only ASCII is, so the rest may be UTF-8 or any code page.

use crate::text::cp858::ESCAPE;

/// Returns the first byte, if it is a visible ASCII character.
/// A letter with a combining accent is not one, so that it is treated like the same letter composed.
pub(super) fn visible_ascii(bytes: &[u8]) -> Option<u8> {
    let (&code, rest) = bytes.split_first().filter(|(code, _)| code.is_ascii_graphic())?;
    // U+0300 to U+036F.
    let has_accent = matches!(rest, [0xCC, 0x80..=0xBF, ..] | [0xCD, 0x80..=0xAF, ..]);
    if has_accent && code.is_ascii_alphabetic() { None } else { Some(code) }
}

/// Returns the length of the terminal's control sequence, such as a change of color, that the bytes start with.
/// It is 0 if there is none.
pub(super) fn control_sequence_length(bytes: &[u8]) -> usize {
    let Some(rest) = bytes.strip_prefix(&[ESCAPE, b'[']) else { return 0 };
    let parameter_count = rest.iter().take_while(|byte| matches!(byte, 0x20..=0x3F)).count();
    match &rest[parameter_count..] {
        [0x40..=0x7E, after @ ..] => bytes.len() - after.len(),
        _ => 0,
    }
}
