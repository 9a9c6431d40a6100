//! Joins a pasted letter and a combining accent, so that the text box gets the same glyph for both forms of `é`.

use crate::dos::far::Text;
use crate::text::cp437;
use crate::ui::Editor;

/// Returns the letter with the accent on it, if the PC's font has that.
fn compose(letter: char, accent: char) -> Option<char> {
    cp437::with_accent(cp437::encode(letter)?, accent).map(cp437::decode)
}

/// Like [`Editor::paste`], but a combining accent joins its letter.
pub(super) fn paste(editor: &mut Editor, pasted: &str) -> Result<(), Text> {
    let mut result = Ok(());
    for part in pasted.split_inclusive(|character| matches!(character, '\u{300}'..='\u{36F}')) {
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
