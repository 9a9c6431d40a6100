//! Translates one word into leet, and back.
//!
//! A decoder cannot tell whether `70` is "to" or seventy. So it leaves alone
//! whatever looks like a number or a name, and the encoder never writes one: it
//! keeps one letter plain, and writes `t0`. No spelling is a prefix of another, and
//! each stands for the same letter at every level, so the level need not be known.
//! A word that would still be decoded is written in braces, as in `{H5N1}`.

use core::ops::RangeInclusive;
use core::slice;

use heapless::Vec;

use super::capitals::Case;
use super::everyday;

/// A longer word is translated in pieces.
pub(super) const MAX_WORD_LENGTH: usize = 96;
pub(super) const MAX_SPELLING_LENGTH: usize = 4;

/// How much of a text is replaced, from 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];
    const HIGHEST: Self = Self(4);

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Returns what this level writes for a character, which may be the character itself.
    fn spell(self, character: &u8) -> &[u8] {
        let letter = character.to_ascii_lowercase();
        match SPELLINGS.iter().find(|spelling| spelling.letter == letter && spelling.levels.contains(&self.0)) {
            Some(spelling) => spelling.leet,
            None => slice::from_ref(character),
        }
    }

    /// Returns what to write for a character whose usual spelling would be misread.
    fn spell_safely(self, character: &u8) -> &[u8] {
        if character.eq_ignore_ascii_case(&b'a') && self != Self::HIGHEST { b"@" } else { slice::from_ref(character) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Encode(Level),
    /// Decodes what the encoder writes, and leaves numbers and names alone.
    Decode,
    /// Takes everything for leet, digits included.
    DecodeAll,
}

/// One way to write a letter.
struct Spelling {
    letter: u8,
    leet: &'static [u8],
    levels: RangeInclusive<u8>,
}

/// The most common come first, since the table is searched in order.
static SPELLINGS: [Spelling; 31] = [
    Spelling { letter: b'e', leet: b"3", levels: 2..=4 },
    Spelling { letter: b't', leet: b"7", levels: 2..=4 },
    Spelling { letter: b'o', leet: b"0", levels: 2..=3 },
    Spelling { letter: b'i', leet: b"1", levels: 2..=4 },
    Spelling { letter: b's', leet: b"5", levels: 2..=4 },
    Spelling { letter: b'a', leet: b"@", levels: 1..=2 },
    Spelling { letter: b's', leet: b"$", levels: 1..=1 },
    Spelling { letter: b'a', leet: b"4", levels: 3..=3 },
    Spelling { letter: b'a', leet: br"/-\", levels: 4..=4 },
    Spelling { letter: b'o', leet: b"()", levels: 4..=4 },
    Spelling { letter: b'n', leet: br"|\|", levels: 4..=4 },
    Spelling { letter: b'h', leet: b"|-|", levels: 3..=4 },
    Spelling { letter: b'r', leet: b"|2", levels: 4..=4 },
    Spelling { letter: b'd', leet: b"|)", levels: 4..=4 },
    Spelling { letter: b'l', leet: b"|_", levels: 4..=4 },
    Spelling { letter: b'c', leet: b"<", levels: 4..=4 },
    Spelling { letter: b'u', leet: b"(_)", levels: 4..=4 },
    Spelling { letter: b'm', leet: br"|\/|", levels: 4..=4 },
    Spelling { letter: b'w', leet: br"\^/", levels: 4..=4 },
    Spelling { letter: b'f', leet: b"|=", levels: 4..=4 },
    Spelling { letter: b'g', leet: b"9", levels: 3..=4 },
    Spelling { letter: b'y', leet: b"`/", levels: 4..=4 },
    Spelling { letter: b'p', leet: b"|*", levels: 4..=4 },
    Spelling { letter: b'b', leet: b"8", levels: 3..=3 },
    Spelling { letter: b'b', leet: b"|3", levels: 4..=4 },
    Spelling { letter: b'v', leet: br"\/", levels: 4..=4 },
    Spelling { letter: b'k', leet: b"|<", levels: 3..=4 },
    Spelling { letter: b'j', leet: b"_|", levels: 4..=4 },
    Spelling { letter: b'x', leet: b"><", levels: 3..=4 },
    Spelling { letter: b'q', leet: b"(,)", levels: 4..=4 },
    Spelling { letter: b'z', leet: b"~/_", levels: 4..=4 },
];

/// What may follow a number, as in `10kg`.
const UNITS: [&str; 20] = [
    "am", "pm", "s", "k", "m", "x", "p", "g", "kg", "mg", "km", "cm", "mm", "ml", "mph", "lb", "lbs", "oz", "ft", "bn",
];

/// A letter or a digit, as it is written in plain text or in leet.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) meaning: u8,
    /// How many characters it is written with.
    pub(super) length: usize,
}

/// Returns the symbol that a text starts with, if any.
pub(super) fn first_symbol(text: &[u8]) -> Option<Symbol> {
    let first = *text.first()?;
    let itself = Symbol { meaning: first, length: 1 };
    if first.is_ascii_alphabetic() {
        return Some(itself);
    }
    match SPELLINGS.iter().find(|spelling| spelling.leet[0] == first && text.starts_with(spelling.leet)) {
        Some(spelling) => Some(Symbol { meaning: spelling.letter, length: spelling.leet.len() }),
        None => first.is_ascii_digit().then_some(itself),
    }
}

/// Returns the symbols at the start of a text, up to the first character that is not part of one.
fn symbols(text: &[u8]) -> impl Iterator<Item = Symbol> {
    symbols_by(first_symbol, text)
}

/// Like [`symbols`], with `read_symbol` in place of [`first_symbol`].
pub(super) fn symbols_by(
    read_symbol: impl Fn(&[u8]) -> Option<Symbol>,
    mut text: &[u8],
) -> impl Iterator<Item = Symbol> {
    core::iter::from_fn(move || {
        let symbol = read_symbol(text)?;
        text = &text[symbol.length..];
        Some(symbol)
    })
}

/// Returns the length of the word that a text starts with, in leet or not. It is 0 if there is none.
pub(super) fn word_length(text: &[u8]) -> usize {
    length_of(symbols(text))
}

/// Returns the length of as many of the symbols as fit in a word.
pub(super) fn length_of(symbols: impl Iterator<Item = Symbol>) -> usize {
    let mut length = 0;
    for symbol in symbols {
        if length + symbol.length > MAX_WORD_LENGTH {
            break;
        }
        length += symbol.length;
    }
    length
}

/// Whether a word is neither encoded nor decoded.
fn is_left_alone(word: &[u8]) -> bool {
    if word.iter().all(u8::is_ascii_alphabetic) {
        return false;
    }
    is_number(word) || ((looks_like_name(word) || looks_like_shorthand(word)) && !is_everyday_word(word))
}

fn is_everyday_word(word: &[u8]) -> bool {
    let letters: Vec<u8, MAX_WORD_LENGTH> =
        symbols(word).take(MAX_WORD_LENGTH).map(|symbol| symbol.meaning.to_ascii_lowercase()).collect();
    everyday::rank(&letters).is_some()
}

/// Whether a word has a plain letter, and something else that a decoder would take for one, as `H5N1`, `Ke$ha` and
/// `l33t` do. Only braces keep such a word from being decoded.
pub(super) fn needs_braces(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_alphabetic) && !word.iter().all(u8::is_ascii_alphabetic) && !is_left_alone(word)
}

/// Whether a word is like `@mum`, `$HOME`, `time()`, `<div`, `a<b`, `COM1` or `MP3s`.
fn looks_like_name(word: &[u8]) -> bool {
    let name = match word {
        [b'@', name @ ..] => name,
        [b'$', name @ ..] if !name.iter().any(u8::is_ascii_lowercase) => name,
        _ => word,
    };
    let name = match name {
        [name @ .., b'(', b')'] => name,
        [.., b'0'..=b'9', b's'] => &name[..name.len() - 1],
        _ => name,
    };
    let digit_count = name.iter().rev().take_while(|code| code.is_ascii_digit()).count();
    let letters = &name[..name.len() - digit_count];
    let has_letter = letters.iter().any(u8::is_ascii_alphabetic);
    word == b"()" || (has_letter && letters.iter().all(|code| code.is_ascii_alphabetic() || *code == b'<'))
}

/// Whether a word is like `l8r`: letters and digits that would decode to no vowel.
fn looks_like_shorthand(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_alphanumeric)
        && !symbols(word).any(|symbol| b"aeiouy".contains(&symbol.meaning.to_ascii_lowercase()))
}

/// Whether a word is like `101`, `$45`, `3rd`, `10kg`, `221B` or `R2D2`.
fn is_number(word: &[u8]) -> bool {
    let number_length = word.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'$' | b'<')).count();
    let (number, suffix) = word.split_at(number_length);
    let may_have_suffix = matches!(number, [b'1'..=b'9', ..] | [b'$', b'1'..=b'9', ..]);
    if suffix.is_empty() || (may_have_suffix && is_number_suffix(number, suffix)) {
        return true;
    }
    // No letter is spelled 2 or 6, so those are always digits.
    symbols(word).any(|symbol| symbol.meaning.is_ascii_digit())
}

fn is_number_suffix(number: &[u8], suffix: &[u8]) -> bool {
    let ordinal: &[u8] = match number {
        [.., b'1', _] => b"th",
        [.., b'1'] => b"st",
        [.., b'3'] => b"rd",
        _ => b"th",
    };
    suffix.eq_ignore_ascii_case(ordinal)
        || matches!(suffix, [b'A'..=b'Z'])
        || UNITS.iter().any(|unit| suffix.eq_ignore_ascii_case(unit.as_bytes()))
}

/// Writes a word in leet. `previous` is the punctuation or the space before it.
pub(super) fn encode(word: &[u8], previous: u8, level: Level, out: &mut dyn FnMut(u8)) {
    let safe_spellings = indexes_to_spell_safely(word).map(|index| (index, level.spell_safely(&word[index])));
    let mut exceptions = core::iter::once(None).chain(safe_spellings.map(Some));
    encode_with_exception(word, previous, level, &mut exceptions, out);
}

/// Like [`encode`], but it keeps a letter after the first plain, to show that the line is in capitals.
pub(super) fn encode_showing_case(word: &[u8], previous: u8, level: Level, out: &mut dyn FnMut(u8)) {
    let mut exceptions = (1..word.len()).map(|index| Some((index, &word[index..=index])));
    encode_with_exception(word, previous, level, &mut exceptions, out);
}

/// Writes the first spelling that a decoder would read correctly, or else the word itself.
/// Each of `exceptions` is the index of a character, and what to write in place of its usual spelling.
fn encode_with_exception(
    word: &[u8],
    previous: u8,
    level: Level,
    exceptions: &mut dyn Iterator<Item = Option<(usize, &[u8])>>,
    out: &mut dyn FnMut(u8),
) {
    if !is_left_alone(word) {
        let mut buffer = Vec::<u8, { 1 + MAX_SPELLING_LENGTH * MAX_WORD_LENGTH }>::new();
        for exception in exceptions {
            buffer.clear();
            buffer.push(previous).expect("the buffer is empty");
            for (index, character) in word.iter().enumerate() {
                let spelling = match exception {
                    Some((exception_index, spelling)) if exception_index == index => spelling,
                    _ => level.spell(character),
                };
                buffer.extend_from_slice(spelling).expect("the longest word fits");
            }
            let joins_previous = first_symbol(&buffer).is_some();
            if !joins_previous && !is_left_alone(&buffer[1..]) {
                write_all(&buffer[1..], out);
                return;
            }
        }
    }
    write_all(word, out);
}

/// Returns the letters to try spelling safely, best first. An A can still be `@`.
/// E and O come last, because 3 and 0 do the most to make a word look like leet.
fn indexes_to_spell_safely(word: &[u8]) -> impl Iterator<Item = usize> {
    let is_e_or_o = move |index: &usize| b"eEoO".contains(&word[*index]);
    let first_a = word.iter().position(|letter| letter.eq_ignore_ascii_case(&b'a'));
    let others = (0..word.len()).filter(move |index| !is_e_or_o(index));
    first_a.into_iter().chain(others).chain((0..word.len()).filter(is_e_or_o))
}

/// Writes a leet word in plain letters.
pub(super) fn decode(word: &[u8], line_case: Case, out: &mut dyn FnMut(u8)) {
    if is_left_alone(word) {
        write_all(word, out);
        return;
    }
    let is_all_capitals = line_case == Case::Capitals
        || (word.iter().skip(1).any(u8::is_ascii_uppercase) && !word.iter().any(u8::is_ascii_lowercase));
    for symbol in symbols(word) {
        out(if is_all_capitals { symbol.meaning.to_ascii_uppercase() } else { symbol.meaning });
    }
}

pub(super) fn write_all(bytes: &[u8], out: &mut dyn FnMut(u8)) {
    for &byte in bytes {
        out(byte);
    }
}

/// Whether the text between two spaces is a web or email address, which would be useless in leet.
pub(super) fn is_address(text: &[u8]) -> bool {
    const DOMAIN_ENDINGS: [&str; 6] = [".com", ".org", ".net", ".edu", ".gov", ".co."];
    let contains =
        |text: &[u8], part: &str| text.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()));
    if !text.contains(&b'.') {
        return false;
    }
    let domain = text.iter().position(|&byte| byte == b'@').map(|at_sign| &text[at_sign..]);
    contains(text, "://")
        || contains(text, "www.")
        || domain.is_some_and(|domain| {
            DOMAIN_ENDINGS.iter().any(|ending| contains(domain, ending)) || ends_in_country_code(domain)
        })
}

/// Whether a domain is like `@example.de`, with any punctuation after it.
fn ends_in_country_code(domain: &[u8]) -> bool {
    let punctuation_length = domain.iter().rev().take_while(|code| b".,;:!?)>\"'".contains(code)).count();
    matches!(domain[..domain.len() - punctuation_length], [_, .., b'a'..=b'z', b'.', b'a'..=b'z', b'a'..=b'z'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_is_a_prefix_of_another() {
        for spelling in &SPELLINGS {
            assert_eq!(SPELLINGS.iter().filter(|other| other.leet.starts_with(spelling.leet)).count(), 1);
            assert!(spelling.leet.len() <= MAX_SPELLING_LENGTH);
        }
    }
}
