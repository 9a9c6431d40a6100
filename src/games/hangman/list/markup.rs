//! What people put around the words of a list: comments, rules, bullets, numbers and quotes.
//!
//! Every function takes and returns UTF-8.

use super::lines::is_separator;

/// The characters that start an item. U+F0B7 is the bullet of a word processor's symbol font.
const BULLETS: [char; 19] = [
    '-', '*', '+', '>', '·', '•', '\u{2013}', '\u{2014}', '\u{2023}', '\u{2192}', '\u{25A0}', '\u{25AA}', '\u{25A1}',
    '\u{25CB}', '\u{25CF}', '\u{25E6}', '\u{2610}', '\u{2713}', '\u{F0B7}',
];

/// Returns the first character and what follows it.
fn split_first(text: &[u8]) -> Option<(char, &[u8])> {
    let character = match *text.first()? {
        ascii @ ..0x80 => ascii.into(),
        _ => text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()?,
    };
    Some((character, &text[character.len_utf8()..]))
}

/// Returns the last character and what comes before it.
fn split_last(text: &[u8]) -> Option<(char, &[u8])> {
    let start = text.iter().rposition(|byte| !(0x80..0xC0).contains(byte))?;
    Some((split_first(&text[start..])?.0, &text[..start]))
}

fn trim_matches(mut text: &[u8], also_double_quotes: bool) -> &[u8] {
    let is_trimmed = |character| match character {
        ' ' | '\t' | '\u{A0}' | '\u{2000}'..='\u{200F}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => true,
        '"' | '«' | '»' | '\u{201C}'..='\u{201F}' => also_double_quotes,
        _ => false,
    };
    if text.first().is_some_and(u8::is_ascii_alphabetic) && text.last().is_some_and(u8::is_ascii_alphabetic) {
        return text;
    }
    while let Some((_, rest)) = split_first(text).filter(|&(first, _)| is_trimmed(first)) {
        text = rest;
    }
    while let Some((_, rest)) = split_last(text).filter(|&(last, _)| is_trimmed(last)) {
        text = rest;
    }
    text
}

/// Removes spaces of every kind, and byte order marks, from both ends.
pub(super) fn trim(text: &[u8]) -> &[u8] {
    trim_matches(text, false)
}

/// Removes spaces and quotes from both ends. A single quote at only one end is an apostrophe, and stays.
pub(super) fn unquote(mut text: &[u8]) -> &[u8] {
    let is_single_quote = |&(character, _): &(char, _)| matches!(character, '\'' | '`' | '\u{2018}'..='\u{201B}');
    loop {
        text = trim_matches(text, true);
        let after_opening = split_first(text).filter(is_single_quote);
        match after_opening.and_then(|(_, rest)| split_last(rest)).filter(is_single_quote) {
            Some((_, inside)) => text = inside,
            None => return text,
        }
    }
}

/// The line must be trimmed. A semicolon starts a comment, unless it is the first of several separators.
pub(super) fn is_comment(line: &[u8]) -> bool {
    match line {
        [b'#', ..] | [b'/', b'/', ..] | [b';', b' ', ..] => true,
        [b';', ..] => !line.iter().skip_while(|&&byte| byte == b';').any(|&byte| is_separator(byte)),
        _ => false,
    }
}

/// Removes a comment such as `# a pet` from the end of a line.
pub(super) fn without_comment(line: &[u8]) -> &[u8] {
    let mut previous = 0;
    for (index, &byte) in line.iter().enumerate() {
        if previous == b' ' && (byte == b'#' || byte == b'/' && line.get(index + 1) == Some(&b'/')) {
            return &line[..index];
        }
        previous = byte;
    }
    line
}

/// Whether a trimmed line is empty, a row of empty cells, a rule such as `-----`, or the fence of a block in Markdown.
pub(super) fn is_blank(line: &[u8]) -> bool {
    let is_rule = line.len() >= 3 && line.iter().all(|byte| b"=-_*~+ ".contains(byte));
    is_rule || line.starts_with(b"```") || line.iter().all(|&byte| is_separator(byte) || byte == b' ' || byte == b'"')
}

/// Whether a cell is only an item's number, such as `12` or `(3)`.
pub(super) fn is_number(cell: &[u8]) -> bool {
    cell.iter().any(u8::is_ascii_digit) && cell.iter().all(|byte| byte.is_ascii_digit() || b"#().: ".contains(byte))
}

/// Whether a list's items are known to have bullets or numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markers {
    /// So `3 pigs` and `e. coli` start with a marker.
    Expected,
    NotExpected,
}

/// Removes a bullet, or a number or letter such as `1.`, `(2)` or `c)`, from the start of a trimmed item.
pub(super) fn without_marker(item: &[u8], markers: Markers) -> &[u8] {
    let inside = item.strip_prefix(b"(").unwrap_or(item);
    let digit_count = inside.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_expected = markers == Markers::Expected;
    let rest = match (digit_count, &inside[digit_count..]) {
        (1.., [b'.' | b')' | b':', rest @ ..] | [b' ', b'-', b' ', rest @ ..] | [b'-', b' ', rest @ ..]) => rest,
        (1.., [b' ' | b'\t', rest @ ..]) if is_expected => rest,
        (0, [b'a'..=b'z' | b'A'..=b'Z', b')', rest @ ..]) => rest,
        (0, [b'a'..=b'z' | b'A'..=b'Z', b'.', b' ' | b'\t', rest @ ..]) if is_expected => rest,
        // A word processor's hollow bullet is copied as this letter.
        (0, [b'o', b'\t', rest @ ..]) if is_expected => rest,
        (0, text) if is_expected && let Some(rest) = after_roman_number(text) => rest,
        _ => match split_first(item) {
            Some((first, rest)) if !first.is_ascii_alphabetic() && BULLETS.contains(&first) => rest,
            _ => item,
        },
    };
    match trim(rest) {
        [b'[', b' ' | b'x' | b'X', b']', rest @ ..] => trim(rest),
        rest => rest,
    }
}

/// Returns what follows a number such as `iv.` or `XII)`, if a text starts with one.
fn after_roman_number(text: &[u8]) -> Option<&[u8]> {
    let length = text.iter().take_while(|byte| b"ivxIVX".contains(byte)).count();
    match &text[length..] {
        [b'.' | b')', b' ' | b'\t', rest @ ..] if length > 0 => Some(rest),
        _ => None,
    }
}

/// Splits a line such as `cat - a pet`, `cat: a pet`, `cat = a pet` or `cat (a pet)`.
pub(super) fn split_at_dash(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let at_dash = (1..line.len()).find_map(|index| match &line[index..] {
        // The last pattern is an en dash or an em dash.
        [b':', b' ', rest @ ..] | [b'=', rest @ ..] | [b' ', b'-', b' ', rest @ ..] => Some((&line[..index], rest)),
        [b' ', 0xE2, 0x80, 0x93, rest @ ..] | [0xE2, 0x80, 0x94, rest @ ..] => Some((&line[..index], rest)),
        _ => None,
    });
    at_dash.or_else(|| {
        let inside = line.strip_suffix(b")")?;
        let index = inside.iter().position(|&byte| byte == b'(').filter(|&index| index > 0)?;
        (inside[index - 1] == b' ').then_some((&inside[..index], &inside[index + 1..]))
    })
}

/// Whether a text is a phrase such as "Week 3" or "Spelling words".
pub(super) fn is_like_title(text: &[u8]) -> bool {
    const TITLE_WORDS: &[u8] = b"words spelling spellings list vocabulary vocab wordlist";
    let is_title_word = |word: &[u8]| word.iter().any(u8::is_ascii_digit) || is_one_of(word, TITLE_WORDS);
    text.contains(&b' ') && text.split(|&byte| byte == b' ').any(is_title_word)
}

/// Returns the number of words in a text.
pub(super) fn word_count(text: &[u8]) -> usize {
    text.split(|&byte| byte == b' ').filter(|word| !word.is_empty()).count()
}

/// Whether a word is one of some small words with spaces between them, in either case.
pub(super) fn is_one_of(word: &[u8], words: &[u8]) -> bool {
    words.split(|&byte| byte == b' ').any(|known| known.eq_ignore_ascii_case(word))
}
