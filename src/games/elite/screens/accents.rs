//! Joins a letter and a combining accent, so that the text box gets the same glyph for both forms of `é`.

use crate::dos::far::Text;
use crate::ui::Editor;

/// Each combining accent, the letters that take it in code page 437, and what they become.
const ACCENTS: [(char, &str, &str); 7] = [
    ('\u{300}', "aeiou", "àèìòù"),
    ('\u{301}', "aeiouE", "áéíóúÉ"),
    ('\u{302}', "aeiou", "âêîôû"),
    ('\u{303}', "nN", "ñÑ"),
    ('\u{308}', "aeiouyAOU", "äëïöüÿÄÖÜ"),
    ('\u{30A}', "aA", "åÅ"),
    ('\u{327}', "cC", "çÇ"),
];

/// Returns the letter with the accent on it, if the PC's font has that.
pub(super) fn compose(letter: char, accent: char) -> Option<char> {
    let (_, letters, composed) = ACCENTS.iter().find(|(known, ..)| *known == accent)?;
    letters.chars().zip(composed.chars()).find_map(|(plain, composed)| (plain == letter).then_some(composed))
}

/// Like [`Editor::paste`], but a combining accent joins its letter.
pub(super) fn paste(editor: &mut Editor, pasted: &str) -> Result<(), Text> {
    let mut result = Ok(());
    for part in pasted.split_inclusive(|character| ACCENTS.iter().any(|(accent, ..)| *accent == character)) {
        let mut characters = part.chars();
        let accent = characters.next_back();
        let letter = characters.next_back();
        result = match letter.zip(accent).and_then(|(letter, accent)| compose(letter, accent)) {
            Some(composed) => {
                let before = editor.paste(characters.as_str());
                editor.paste(composed.encode_utf8(&mut [0; 4])).and(before)
            }
            None => editor.paste(part),
        }
        .and(result);
    }
    result
}
