//! The names of scripts that the PC's font lacks. Unicode's own table would not fit in a DOS program's data.

use crate::dos::far::Text;

/// Returns the name of the script that a character belongs to, unless that is Latin or the character is a symbol.
pub(super) fn script_name(character: char) -> Option<Text> {
    Some(match u32::from(character) {
        0x370..=0x3FF | 0x1F00..=0x1FFF => text!("Greek"),
        0x400..=0x52F => text!("Cyrillic"),
        0x530..=0x58F => text!("Armenian"),
        0x590..=0x5FF => text!("Hebrew"),
        0x600..=0x6FF | 0x750..=0x77F | 0xFB50..=0xFDFF => text!("Arabic"),
        0x900..=0x97F => text!("Devanagari"),
        0x980..=0x9FF => text!("Bengali"),
        0xA00..=0xA7F => text!("Gurmukhi"),
        0xA80..=0xAFF => text!("Gujarati"),
        0xB80..=0xBFF => text!("Tamil"),
        0xC00..=0xC7F => text!("Telugu"),
        0xC80..=0xCFF => text!("Kannada"),
        0xD00..=0xD7F => text!("Malayalam"),
        0xD80..=0xDFF => text!("Sinhala"),
        0xE00..=0xE7F => text!("Thai"),
        0xE80..=0xEFF => text!("Lao"),
        0xF00..=0xFFF => text!("Tibetan"),
        0x1000..=0x109F => text!("Burmese"),
        0x10A0..=0x10FF => text!("Georgian"),
        0x1100..=0x11FF | 0xAC00..=0xD7AF => text!("Korean"),
        0x1200..=0x137F => text!("Ethiopic"),
        0x13A0..=0x13FF => text!("Cherokee"),
        0x1780..=0x17FF => text!("Khmer"),
        0x3040..=0x30FF => text!("Japanese"),
        0x3400..=0x9FFF => text!("Chinese or Japanese"),
        0x700..=0x1CFF => text!("a non-Latin"),
        _ => return None,
    })
}
