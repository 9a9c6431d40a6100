//! A made-up language, in which every text is longer and every word ends in q. Any other word is still English.

use std::collections::HashSet;

use ferrocat_po::{MsgStr, PoFile, PoItem};
use game_night::games::monopoly::rules::{Group, Square};
use game_night::machine::Language;
use game_night::text::translation::{HELP_CONTEXT, Piece, pieces};

use super::check::column_limit;
use super::template::{Template, english_forms};
use crate::harness::words;

/// In percent of a text without its arguments.
const GROWTH: usize = 30;

pub(super) fn language() -> Language {
    Language::parse("XX").expect("it has two letters")
}

/// The programs take it for Spanish, so that Hangman has words, of which few are also English.
pub(super) fn language_of_programs() -> Language {
    Language::parse("ES").expect("it has two letters")
}

/// Returns each word of Hangman's words, clues and categories.
pub(super) fn hangman_words() -> impl Iterator<Item = String> {
    let shipped = words::shipped_words(language_of_programs()).into_iter();
    shipped.flat_map(|word| other_words(&format!("{} {} {}", word.word, word.clue, word.category)))
}

/// Returns the names of the streets and the railroads, which every language keeps.
pub(super) fn street_names() -> impl Iterator<Item = String> {
    let squares = Square::all().filter(|square| square.group().is_some_and(|group| group != Group::Utility));
    squares.map(|square| square.standard_name().to_string())
}

pub(super) fn file(template: &Template) -> PoFile {
    let sharing = texts_that_share_room(template);
    let translate = |item: &PoItem| {
        let mut forms: Vec<_> = english_forms(item)
            .map(|english| translation(item, english, sharing.contains(item.msgid.as_str())))
            .collect();
        let msgstr = if forms.len() > 1 { MsgStr::Plural(forms) } else { MsgStr::Singular(forms.remove(0)) };
        PoItem { msgstr, ..item.clone() }
    };
    PoFile { items: template.items.iter().map(translate).collect(), ..super::empty_file("xx") }
}

fn translation(item: &PoItem, english: &str, shares_room: bool) -> String {
    if item.msgctxt.as_deref() == Some(HELP_CONTEXT) {
        // A page of help has a fixed size, which the check enforces.
        let lines = english.split('\n').map(|line| {
            let (mark, rest) =
                line.split_at(if line.starts_with('[') { line.find("PC]").map_or(0, |at| at + 3) } else { 0 });
            mark.to_string() + &respell(&rest.chars().map(Piece::Character).collect::<Vec<_>>(), 0, false)
        });
        return lines.collect::<Vec<_>>().join("\n");
    }
    if street_names().any(|name| name == english) {
        return english.into();
    }
    let pieces = pieces(english).expect("the template's braces have partners");
    let length = pieces.iter().filter(|piece| matches!(piece, Piece::Character(_))).count();
    let room = match column_limit(item) {
        _ if shares_room => 0,
        Some(limit) if length == pieces.len() => limit.saturating_sub(length),
        // The room that is left depends on the arguments.
        _ if item.extracted_comments.iter().any(|note| note.contains(" column")) => 0,
        _ => usize::MAX,
    };
    respell(&pieces, (length * GROWTH).div_ceil(100).min(room), true)
}

/// Returns the English of each text that a note says shares a fixed room with others. Only play can check their sum.
fn texts_that_share_room(template: &Template) -> HashSet<&str> {
    let mut texts = HashSet::new();
    for item in &template.items {
        for note in item.extracted_comments.iter().filter(|note| note.contains(" share")) {
            let quoted = note.split('"').skip(1).step_by(2);
            texts.extend(quoted.chain([item.msgid.as_str()]));
        }
    }
    texts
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
    let is_last = |index| !is_letter(index + 1) && !is_key(index + 2);
    // In a word that ends with its key, the letter before the key counts as the last.
    let ends_word = |index| {
        is_letter(index) && follows_letter(index) && (is_last(index) || (is_key(index + 2) && is_last(index + 3)))
    };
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

/// Returns the words of a row that are not in this language, in small letters.
pub(super) fn other_words(row: &str) -> Vec<String> {
    let row = row.replace(['(', ')', '<', '>'], "").to_lowercase();
    // What touches a frame or some dots may be cut by them, and what touches a `[` is being typed.
    let is_cut =
        |piece: &str| piece.contains(|character| matches!(character, '─'..='╬' | '»' | '[')) || piece.ends_with("...");
    let is_file_name =
        |piece: &str| piece.split_once('.').is_some_and(|(_, rest)| rest.starts_with(char::is_alphanumeric));
    let pieces = row.split(' ').filter(|piece| !is_cut(piece) && !is_file_name(piece));
    let words = pieces.flat_map(|piece| piece.split(|character: char| !character.is_alphanumeric()));
    words
        .filter(|word| word.len() > 1 && word.chars().all(|letter| letter.is_alphabetic() && letter != 'q'))
        .map(String::from)
        .collect()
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

    #[test]
    fn it_passes_the_check_of_translations() {
        let template = Template::extract().unwrap();
        assert_eq!(mistakes(&file(&template), &template), [""; 0]);
    }
}
