//! What people put around the words of a list: comments, rules, bullets, numbers and quotes.
//!
//! Each text that these functions take must be trimmed.

/// U+F0B7 is the bullet of a word processor's symbol font.
const BULLETS: &str = "-*+>·•–—‣→■▪□○●◦☐✓\u{F0B7}";
/// What a line that underlines a title starts with.
pub(super) const RULES: [&str; 5] = ["===", "---", "~~~", "___", "***"];

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

/// Returns the index of a part of a text. `str`'s own search for a `str` or a `char` takes 2 KB on the PC.
fn find(text: &str, part: &str) -> Option<usize> {
    text.as_bytes().windows(part.len()).position(|window| window == part.as_bytes())
}

pub(super) fn has_space(text: &str) -> bool {
    text.as_bytes().contains(&b' ')
}

/// Splits a line at its first run of two or more spaces.
pub(super) fn split_at_gap(line: &str) -> Option<(&str, &str)> {
    let (cell, rest) = line.split_at_checked(find(line, "  ")?)?;
    Some((cell, rest.trim_ascii_start()))
}

/// Removes spaces and quotes from both ends. A single quote at only one end is an apostrophe, and stays.
pub(super) fn unquote(mut text: &str) -> &str {
    let is_single_quote = |character| matches!(character, '\'' | '`' | '\u{2018}'..='\u{201B}');
    loop {
        text = text.trim_matches(|character| matches!(character, ' ' | '"' | '«' | '»' | '“'..='‟'));
        match text.strip_prefix(is_single_quote).and_then(|rest| rest.strip_suffix(is_single_quote)) {
            Some(inside) => text = inside,
            None => return text,
        }
    }
}

/// A spreadsheet may name its separator in a line such as `sep=;`.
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
    start.and_then(|start| line.get(..start)).map_or(line, str::trim_ascii_end)
}

/// Whether a line is empty, a row of empty cells, a rule such as `-----`, or the fence of a block in Markdown.
pub(super) fn is_blank(line: &str) -> bool {
    line.starts_with("```") || line.bytes().all(|byte| b"=-_*~+ ,;\t\"".contains(&byte))
}

/// Whether a line has the tags or entities that a flashcard program exports.
pub(super) fn has_html(line: &str) -> bool {
    line.bytes().any(|byte| matches!(byte, b'&' | b'<'))
        && ["&nbsp;", "&amp;", "&quot;", "<br", "</"].iter().any(|html| find(line, html).is_some())
}

/// Splits an item such as `12. cat`, `#3 cat` or `(iv) cat` into its label, and the rest from the label's end.
pub(super) fn split_label(item: &str) -> (&str, &str) {
    let item = item.strip_prefix('(').or(item.strip_prefix('#')).unwrap_or(item);
    let digits = item.bytes().take_while(u8::is_ascii_digit).count();
    let numerals = item.bytes().take_while(|byte| b"ivxIVX".contains(byte)).count();
    let letters = usize::from(item.starts_with(|first: char| first.is_ascii_alphabetic()));
    item.split_at_checked(digits.max(numerals).max(letters)).unwrap_or(("", item))
}

/// Removes a bullet, or a label such as `1.`, `(2)` or `c)`. The starts of `3 pigs`, `e. coli` and `-ing` are removed
/// only from a list that `has_markers` on most of its lines.
pub(super) fn without_marker(item: &str, has_markers: bool) -> &str {
    let (label, after) = split_label(item);
    let is_number = label.starts_with(|first: char| first.is_ascii_digit());
    let skip = |count| after.get(count..).unwrap_or_default();
    let rest = match after.as_bytes() {
        [b')', ..] if !label.is_empty() => skip(1),
        [b'.' | b':', ..] | [b'-', b' ', ..] if is_number => skip(1),
        [b' ', b'-', b' ', ..] if is_number => skip(2),
        [] | [b' ' | b'\t', ..] if is_number && (has_markers || item.starts_with('#')) => after,
        [b'.'] | [b'.', b' ' | b'\t', ..] if has_markers && !label.is_empty() => skip(1),
        // A word processor's hollow bullet is copied as this letter.
        [] | [b'\t', ..] if label == "o" && has_markers => after,
        [b'-', b'A'..=b'Z' | b'a'..=b'z', ..] if !has_markers => item,
        _ => item.strip_prefix(|first| BULLETS.chars().any(|bullet| bullet == first)).unwrap_or(item),
    };
    let rest = rest.trim_ascii_start();
    ["[ ]", "[x]", "[X]"].iter().find_map(|checkbox| rest.strip_prefix(checkbox)).map_or(rest, str::trim_ascii_start)
}

/// Whether a line ends in a colon, or lacks the marker that most lines have.
pub(super) fn is_title(line: &str, has_markers: bool) -> bool {
    line.trim_end_matches(is_separator).ends_with(':') || has_markers && without_marker(line, true) == line
}

/// Splits a line such as `cat - a pet`. With `any_sign`, it also splits `cat- a pet`, `cat: a pet`, `cat = a pet` and
/// `cat (a pet)`, which could be phrases.
pub(super) fn split_at_dash(line: &str, any_sign: bool) -> Option<(&str, &str)> {
    if line.ends_with('"') && line.strip_prefix('"').is_some_and(|rest| find(rest, "\" ").is_none()) {
        return None;
    }
    let signs = line.char_indices().filter(|&(index, _)| index > 0);
    signs.take_while(|&(_, character)| !is_separator(character)).find_map(|(index, sign)| {
        let (word, clue) = (line.get(..index)?, line.get(index + sign.len_utf8()..)?);
        match (sign, word.ends_with(' '), clue.starts_with(' ')) {
            ('-' | '–', true, true) | ('—', ..) => Some((word, clue)),
            ('-' | '–', true, _) | ('-' | '–' | ':', _, true) | ('=', ..) if any_sign => Some((word, clue)),
            ('(', true, _) if any_sign => {
                Some((word, clue.strip_suffix(')').filter(|clue| find(clue, ")").is_none())?))
            }
            _ => None,
        }
    })
}
