//! Saving typed words as a list.

use core::iter::repeat_n;

use heapless::String;

use super::Ui;
use crate::games::hangman::list;
use crate::games::hangman::word::{MAX_WORD_LENGTH, Word};
use crate::machine::{File, FileError, FileName};
use crate::storage::atomic_file::replace;
use crate::text;
use crate::ui::{Field, UiResult, dialog, progress};

const MAX_NAME_LENGTH: usize = 8;

/// Asks for a name, and writes the list.
#[inline(never)] // Holds a field.
pub(super) fn run(ui: &mut Ui, words: &[Word]) -> UiResult {
    let title = text!("Save as a list");
    // In a plain list, these would separate two words, or a word from its clue.
    let needs_table = words.iter().flat_map(Word::as_bytes).any(|code| b",;:".contains(code));
    let extension = if needs_table { "CSV" } else { list::EXTENSION };
    let mut field = Field::new(MAX_NAME_LENGTH).filtered(|character| match character {
        'A'..='Z' | 'a'..='z' | '0'..='9' | '-' | '_' => Ok(character.to_ascii_uppercase()),
        _ => Err(text!("A name has only letters, digits and hyphens.")),
    });
    let parse = |typed: &str| -> Result<FileName, _> {
        if typed.is_empty() {
            Err(text!("Type a name first."))
        } else {
            Ok(text::format(english!("{typed}.{extension}")))
        }
    };
    let question = text!("What shall the list be called? It will be a category under that name.");
    let Some(name) = dialog::read(ui, title, question, &mut field, parse)? else { return Ok(()) };
    if ui.files().exists(&name) == Ok(true)
        && !dialog::confirm(ui, title, text!("{name} is there already. Replace it?"))?
    {
        return Ok(());
    }
    progress::busy(ui, text!("Saving..."));
    match replace(ui.files(), &name, "WORDS.$$$", |file| write(file, words, needs_table))
        .and_then(|()| ui.files().sync())
    {
        Ok(()) => ui.announce(text!("The words are in {name}.")),
        Err(error) => ui.warn(text!("Not saved: {error}. F2 tries again.")),
    }
    Ok(())
}

/// Writes UTF-8. The list starts with a heading, so that its first word cannot be taken for one.
#[inline(never)] // Holds the text.
fn write(file: &mut File, words: &[Word], is_table: bool) -> Result<(), FileError> {
    file.write(if is_table { b"Word,Clue\r\n" } else { b"My words:\r\n" })?;
    for word in words {
        // Quotes keep a hyphen from being a bullet. Within them, a table doubles any other quote.
        let quote = (word.letter_count() < word.as_bytes().len()).then_some(b'"');
        let inside = word.as_bytes().iter().flat_map(|&code| repeat_n(code, 1 + usize::from(is_table && code == b'"')));
        let codes = quote.into_iter().chain(inside).chain(quote).chain(*b"\r\n");
        let line: String<{ 2 * MAX_WORD_LENGTH + 4 }> = codes.map(char::from).collect();
        file.write(line.as_bytes())?;
    }
    Ok(())
}
