//! What people put around the words of a list: comments, rules, bullets, numbers and quotes.

/// U+F0B7 is the bullet of a word processor's symbol font.
const BULLETS: &str = "-*+>·•–—‣→■▪□○●◦☐✓\u{F0B7}";

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\u{A0}' | '\u{2000}'..='\u{200F}' | '\u{202F}' | '\u{3000}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Removes spaces and quotes from both ends. A single quote at only one end is an apostrophe, and stays.
pub(super) fn unquote(mut text: &str) -> &str {
    let is_single_quote = |character| matches!(character, '\'' | '`' | '\u{2018}'..='\u{201B}');
    loop {
        text = text.trim_matches(|character| is_space(character) || matches!(character, '"' | '«' | '»' | '“'..='‟'));
        match text.strip_prefix(is_single_quote).and_then(|rest| rest.strip_suffix(is_single_quote)) {
            Some(inside) => text = inside,
            None => return text,
        }
    }
}

/// The line must be trimmed. A spreadsheet may name its separator in a line such as `sep=;`.
pub(super) fn is_comment(line: &str) -> bool {
    match line.as_bytes() {
        // These are an item's number, and the heading of a column of numbers.
        [b'#', b'0'..=b'9' | b',' | b';' | b'\t', ..] => false,
        [b'#', ..] | [b'/', b'/', ..] | [b';', b' ', ..] | [b's', b'e', b'p', b'=', ..] => true,
        [b';', ..] => !line.trim_start_matches(';').contains(is_separator),
        _ => false,
    }
}

/// Removes a comment such as `# a pet` from the end of a line.
pub(super) fn without_comment(line: &str) -> &str {
    let start = line.as_bytes().windows(3).position(|window| matches!(window, [b' ', b'#', _] | b" //"));
    start.map_or(line, |start| &line[..start])
}

/// Whether a trimmed line is empty, a row of empty cells, a rule such as `-----`, or the fence of a block in Markdown.
pub(super) fn is_blank(line: &str) -> bool {
    let is_rule = line.len() >= 3 && line.bytes().all(|byte| b"=-_*~+ ".contains(&byte));
    is_rule || line.starts_with("```") || line.bytes().all(|byte| b",;\t \"".contains(&byte))
}

/// Whether a line has the tags or entities that a flashcard program exports.
pub(super) fn has_html(line: &str) -> bool {
    let starts_html =
        |(index, _)| ["&nbsp;", "&amp;", "&quot;", "<br", "</"].iter().any(|html| line[index..].starts_with(html));
    line.match_indices(['&', '<']).any(starts_html)
}

/// What most of a list's lines start with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markers {
    None,
    /// So the hyphen of `-ing` is one.
    Bullets,
    /// Numbers that count up, so the 3 of `3 pigs` is one.
    Numbers,
    /// Letters or Roman numerals that count up, so the `e.` of `e. coli` is one.
    Letters,
}

/// Splits an item such as `12. cat`, `#3 cat` or `(iv) cat` into its label, and the rest from the label's end.
pub(super) fn split_label(item: &str) -> (&str, &str) {
    let item = item.strip_prefix(['(', '#']).unwrap_or(item);
    let digits = item.bytes().take_while(u8::is_ascii_digit).count();
    let numerals = item.bytes().take_while(|byte| b"ivxIVX".contains(byte)).count();
    let letters = usize::from(item.starts_with(|first: char| first.is_ascii_alphabetic()));
    item.split_at(digits.max(numerals).max(letters))
}

/// Whether one label comes right after another, as 3 does after 2, `c` after `b`, and `iv` after `iii`.
pub(super) fn counts_up(previous: &str, label: &str) -> bool {
    let value_of = |label: &str| {
        let units = label.trim_start_matches(['x', 'X']);
        let roman = " i ii iii iv v vi vii viii ix".split(' ').position(|known| known.eq_ignore_ascii_case(units));
        roman.map(|value| 10 * (label.len() - units.len()) + value).or(label.parse::<u16>().ok().map(usize::from))
    };
    let is_next_letter = matches!((previous.as_bytes(), label.as_bytes()), (&[a], &[b]) if a + 1 == b);
    is_next_letter || value_of(previous).is_some_and(|value| value_of(label) == Some(value + 1))
}

/// Removes a bullet, or a number or letter such as `1.`, `(2)` or `c)`, from the start of a trimmed item.
pub(super) fn without_marker(item: &str, markers: Markers) -> &str {
    let (label, after) = split_label(item);
    let is_number = label.starts_with(|first: char| first.is_ascii_digit());
    let rest = match after.as_bytes() {
        [b')', ..] if !label.is_empty() => &after[1..],
        [b'.' | b':', ..] | [b'-', b' ', ..] if is_number => &after[1..],
        [b' ', b'-', b' ', ..] if is_number => &after[2..],
        [] | [b' ' | b'\t', ..] if is_number && (markers == Markers::Numbers || item.starts_with('#')) => after,
        [b'.'] | [b'.', b' ' | b'\t', ..] if markers == Markers::Letters && !label.is_empty() => &after[1..],
        // A word processor's hollow bullet is copied as this letter.
        [] | [b'\t', ..] if label == "o" && markers == Markers::Bullets => after,
        [b'-', b'A'..=b'Z' | b'a'..=b'z', ..] if markers == Markers::None => item,
        _ => item.strip_prefix(|first| BULLETS.contains(first)).unwrap_or(item),
    };
    let rest = trim(rest);
    ["[ ]", "[x]", "[X]"].iter().find_map(|checkbox| rest.strip_prefix(checkbox)).map_or(rest, trim)
}

/// Whether a trimmed cell has more than a bullet or a number.
pub(super) fn has_text(cell: &str, markers: Markers) -> bool {
    !unquote(without_marker(cell, markers)).bytes().all(|byte| byte.is_ascii_digit() || byte == b'#')
}

/// Splits a line such as `cat - a pet`. With `any_sign`, it also splits `cat- a pet`, `cat: a pet`, `cat = a pet` and
/// `cat (a pet)`, which could be phrases.
pub(super) fn split_at_dash(line: &str, any_sign: bool) -> Option<(&str, &str)> {
    if line.starts_with('"') && line.ends_with('"') && !line[1..].contains("\" ") {
        return None;
    }
    for (index, sign) in line.char_indices().skip(1).take_while(|&(_, character)| !is_separator(character)) {
        let (word, clue) = (&line[..index], &line[index + sign.len_utf8()..]);
        let has_space_before = word.ends_with(is_space);
        let has_space_after = clue.starts_with(is_space);
        match sign {
            '-' | '–' if has_space_before && has_space_after => return Some((word, clue)),
            '-' | '–' if any_sign && (has_space_before || has_space_after) => return Some((word, clue)),
            ':' if any_sign && has_space_after => return Some((word, clue)),
            '=' if any_sign => return Some((word, clue)),
            '—' => return Some((word, clue)),
            _ => {}
        }
    }
    let (word, clue) = line.strip_suffix(')')?.split_once('(')?;
    (any_sign && word.ends_with(is_space) && !word.contains(is_separator)).then_some((word, clue))
}

/// Whether a text is a phrase such as "Week 3" or "Spelling words".
pub(super) fn is_like_title(text: &str) -> bool {
    let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
    text.contains(' ') && (has_digit || mentions(text, "words spelling spellings list vocabulary vocab wordlist"))
}

/// Whether a text has one of some words, in either case.
pub(super) fn mentions(text: &str, words: &str) -> bool {
    text.split([' ', '_', '-', ':', '(', ')']).any(|word| is_one_of(word, words))
}

/// Whether a word is one of some words that have spaces between them, in either case.
pub(super) fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
