//! Long file names, and the short names that go with them.

use std::path::Path;

use anyhow::{Result, ensure};
use deunicode::deunicode_char;
use game_night::dos::cp437;
use game_night::fat::{ShortName, attribute};
use game_night::platform::file_names::hashed_name;
use game_night::text::cp858;
use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use super::entry::SLOT_SIZE;

/// The attributes of a slot that holds part of a long name.
pub(super) const LONG_NAME: u8 = attribute::READ_ONLY | attribute::HIDDEN | attribute::SYSTEM | attribute::LABEL;
const UNITS_PER_SLOT: usize = 13;
const MAX_UNITS: usize = 255;
/// Added to the number of a name's last part.
const LAST_PART: u8 = 0x40;
const FORBIDDEN: &str = r#""*/:<>?\|"#;

/// Thirteen UTF-16 units of a long name. The parts are stored last first, just before the file's own entry.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct LongNamePart {
    /// Counts from one.
    number: u8,
    start: [U16; 5],
    attributes: u8,
    reserved: u8,
    /// Of the short name, to detect that an older system has renamed the file.
    checksum: u8,
    middle: [U16; 6],
    unused_cluster: U16,
    end: [U16; 2],
}

/// Returns whether two names or paths differ only in case.
pub(super) fn is_same_name(first: &str, second: &str) -> bool {
    first.to_lowercase() == second.to_lowercase()
}

fn checksum(name: ShortName) -> u8 {
    name.0.iter().fold(0, |sum: u8, &byte| sum.rotate_right(1).wrapping_add(byte))
}

/// Returns the long name in the slots before an entry, if they hold a valid one that belongs to it.
pub(super) fn decode_long_name<'a>(
    slots: impl DoubleEndedIterator<Item = &'a [u8]>,
    owner: ShortName,
) -> Option<String> {
    let mut units = Vec::new();
    for (slot, number) in slots.rev().zip(1..LAST_PART) {
        let part = LongNamePart::read_from_bytes(slot).ok()?;
        if part.number & !LAST_PART != number || part.checksum != checksum(owner) {
            return None;
        }
        units.extend(part.start.iter().chain(&part.middle).chain(&part.end).map(|unit| unit.get()));
        if part.number & LAST_PART != 0 {
            let name = String::from_utf16(units.split(|&unit| unit == 0).next()?).ok()?;
            return is_valid(&name).then_some(name);
        }
    }
    None
}

fn is_valid(name: &str) -> bool {
    let has_bad_character = name.chars().any(|character| character < ' ' || FORBIDDEN.contains(character));
    !has_bad_character && !matches!(name, "" | "." | "..") && name.encode_utf16().count() <= MAX_UNITS
}

/// Returns the slots of a long name, in the order that they are stored.
pub(super) fn encode_long_name(name: &str, owner: ShortName) -> Result<Vec<[u8; SLOT_SIZE]>> {
    ensure!(is_valid(name), "a name has 1 to {MAX_UNITS} characters, and none of {FORBIDDEN}");
    let count = name.encode_utf16().count().div_ceil(UNITS_PER_SLOT);
    // A name that does not fill its last slot is followed by a zero, and then by FFFFh.
    let mut units = name.encode_utf16().chain([0]).chain(std::iter::repeat(u16::MAX));
    let mut slots = Vec::new();
    for number in 1..=count {
        let mut part = LongNamePart { attributes: LONG_NAME, checksum: checksum(owner), ..LongNamePart::new_zeroed() };
        part.number = number as u8 | if number == count { LAST_PART } else { 0 };
        for (field, unit) in part.start.iter_mut().chain(&mut part.middle).chain(&mut part.end).zip(&mut units) {
            field.set(unit);
        }
        slots.insert(0, zerocopy::transmute!(part));
    }
    Ok(slots)
}

/// Returns a character's code as a capital, if a short name may have it.
fn short_code(character: char) -> Option<u8> {
    let code = cp437::encode(cp858::capital(character)).or(cp437::encode(character))?;
    let is_glyph_of_a_control_code = code.is_ascii() != character.is_ascii();
    (!is_glyph_of_a_control_code && ShortName::parse(&[code]).is_some()).then_some(code)
}

/// Returns the name in capitals, if DOS can store it as it is.
pub(super) fn exact_short_name(name: &str) -> Option<ShortName> {
    let codes = name.chars().map(|character| if character == '.' { Some(b'.') } else { short_code(character) });
    ShortName::parse(&codes.collect::<Option<Vec<u8>>>()?)
}

/// Returns the short names that a file may have, best first: its own name, then the one that a terminal and a page give
/// it, so that a save finds its list on any of them. The rest are for folders, hidden files and clashes.
pub(super) fn short_names_for(name: &str) -> impl Iterator<Item = ShortName> {
    const EXTENSION_LENGTH: usize = 3;
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let extension: String = extension.chars().filter(char::is_ascii_alphanumeric).take(EXTENSION_LENGTH).collect();
    let stand_ins = (1..=u16::MAX).map(move |number| format!("_{name}{number}.{extension}"));
    let hashed = |name: String| ShortName::parse(hashed_name(Path::new(&name), deunicode_char)?.as_bytes());
    exact_short_name(name).into_iter().chain([name.into()].into_iter().chain(stand_ins).filter_map(hashed))
}
