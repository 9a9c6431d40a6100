//! A made-up language, in which every text is longer and every word ends in q. Any other word is still English.

use ferrocat_po::{MsgStr, PoFile, PoItem};
use game_night::games::hangman::bank;
use game_night::machine::Language;
use game_night::text::translation::{HELP_CONTEXT, Piece, pieces};

use super::check::column_limit;
use super::template::{Template, english_forms};
use crate::harness::scripted::Disk;
use crate::harness::words;

/// In percent of a text without its arguments.
const GROWTH: usize = 30;

pub(super) fn language() -> Language {
    Language::parse("XX").expect("it has two letters")
}

/// Hangman's words are borrowed from Spanish, which shares few with English.
fn language_of_words() -> Language {
    Language::parse("ES").expect("it has two letters")
}

pub(super) fn add_hangman_words(disk: &Disk) {
    disk.put(&bank::file_name(language()), disk.get(&bank::file_name(language_of_words())).unwrap_or_default());
}

/// Returns each word of those, and of their clues and categories.
pub(super) fn hangman_words() -> impl Iterator<Item = String> {
    let shipped = words::shipped_words(language_of_words()).into_iter();
    shipped.flat_map(|word| other_words(&format!("{} {} {}", word.word, word.clue, word.category)))
}

pub(super) fn file(template: &Template) -> PoFile {
    let translate = |item: &PoItem| {
        let mut forms: Vec<_> = english_forms(item).map(|english| translation(item, english)).collect();
        let msgstr = if forms.len() > 1 { MsgStr::Plural(forms) } else { MsgStr::Singular(forms.remove(0)) };
        PoItem { msgstr, ..item.clone() }
    };
    PoFile { items: template.items.iter().map(translate).collect(), ..super::empty_file("xx") }
}

fn translation(item: &PoItem, english: &str) -> String {
    if item.msgctxt.as_deref() == Some(HELP_CONTEXT) {
        // A page of help has a fixed size, which the check enforces.
        let lines = english.split('\n').map(|line| {
            let (mark, rest) =
                line.split_at(if line.starts_with('[') { line.find("PC]").map_or(0, |at| at + 3) } else { 0 });
            mark.to_string() + &respell(&rest.chars().map(Piece::Character).collect::<Vec<_>>(), 0, false)
        });
        return lines.collect::<Vec<_>>().join("\n");
    }
    let pieces = pieces(english).expect("the template's braces have partners");
    let length = pieces.iter().filter(|piece| matches!(piece, Piece::Character(_))).count();
    let room = column_limit(item).map_or(usize::MAX, |limit| limit.saturating_sub(length));
    respell(&pieces, (length * GROWTH).div_ceil(100).min(room), true)
}

/// Shares out `growth` new letters among the words. A word that gets none has its last letter replaced.
fn respell(pieces: &[Piece], growth: usize, doubles_braces: bool) -> String {
    let character_at = |index: isize| match usize::try_from(index).ok().and_then(|index| pieces.get(index)) {
        Some(&Piece::Character(character)) => character,
        _ => ' ',
    };
    let is_letter = |index| character_at(index).is_alphabetic();
    let is_key = |index| matches!((character_at(index - 1), character_at(index + 1)), ('(', ')') | ('<', '>'));
    // A letter by itself may be a key, and stays.
    let follows_letter = |index| is_letter(index - 1) || is_key(index - 2);
    let ends_word = |index| is_letter(index) && !is_letter(index + 1) && !is_key(index + 2) && follows_letter(index);
    let word_count = (0..).zip(pieces).filter(|&(index, _)| ends_word(index)).count();
    let mut words_done = 0;
    let mut text = String::new();
    for (index, piece) in (0..).zip(pieces) {
        match *piece {
            Piece::Argument(name) => text += &format!("{{{name}}}"),
            Piece::Character(brace @ ('{' | '}')) if doubles_braces => text.extend([brace, brace]),
            Piece::Character(letter) if ends_word(index) => {
                let added = growth / word_count + usize::from(words_done < growth % word_count);
                words_done += 1;
                text.extend((added > 0).then_some(letter));
                text += &"q".repeat(added.max(1));
            }
            // It takes two bytes, and is about as common as an accent in Spanish.
            Piece::Character('u') if !is_key(index) => text.push('ü'),
            Piece::Character(character) => text.push(character),
        }
    }
    text
}

/// Returns the words of a text that are not in this language, in small letters.
pub(super) fn other_words(text: &str) -> Vec<String> {
    let text = text.replace(['(', ')', '<', '>'], "").to_lowercase();
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| word.len() > 1 && !word.contains('q')).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::mistakes;

    #[test]
    fn texts_grow_within_their_limits_and_keep_their_keys_and_arguments() {
        let source = r#"
            fn ask() { [text!("Add (c)omputer"), text!("{name} has a {{turn}}. Press Y")] }
            // Translators: at most 5 columns.
            const JAIL: Text = text!("In it");"#;
        let template = Template::of_sources(&[("a.rs".into(), source.into())]).unwrap();
        let file = file(&template);
        let texts: Vec<_> = file.items.iter().filter_map(|item| item.msgstr.first()).collect();
        assert_eq!(texts, ["Addqqq (c)ompüterqq", "{name} hasqqq a {{türnqq}}. Pressqq Y", "Iq iq"]);
        assert_eq!(mistakes(&file, &template), [""; 0]);
        assert_eq!(other_words("Addqqq (c)ompüterqq: (N)o"), ["no"]);
    }
}
