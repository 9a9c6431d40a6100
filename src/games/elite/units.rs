//! Finds what may be translated in text whose units are bytes, or units of UTF-16.

const ESCAPE: u16 = 0x1B;

/// Returns the first unit, if it is a visible ASCII character.
/// A letter with a combining accent is not one, so that it is treated like the same letter composed.
pub(super) fn visible_ascii(units: &[u16]) -> Option<u8> {
    let (&first, rest) = units.split_first()?;
    let code = u8::try_from(first).ok().filter(u8::is_ascii_graphic)?;
    // U+0300 to U+036F, in UTF-16 or in UTF-8.
    let has_accent = matches!(rest, [0x300..=0x36F, ..] | [0xCC, 0x80..=0xBF, ..] | [0xCD, 0x80..=0xAF, ..]);
    if has_accent && code.is_ascii_alphabetic() { None } else { Some(code) }
}

/// Returns the length of the terminal's control sequence, such as a change of color, that the units start with.
/// It is 0 if there is none.
pub(super) fn control_sequence_length(units: &[u16]) -> usize {
    let Some(rest) = units.strip_prefix(&[ESCAPE, b'['.into()]) else { return 0 };
    let parameter_count = rest.iter().take_while(|unit| matches!(unit, 0x20..=0x3F)).count();
    match &rest[parameter_count..] {
        [0x40..=0x7E, after @ ..] => units.len() - after.len(),
        _ => 0,
    }
}
