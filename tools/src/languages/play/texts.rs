//! The texts of the language that is played, and how to recognize each on a screen.

use std::collections::{HashMap, HashSet};
use std::fs;

use anyhow::{Result, anyhow};
use ferrocat_po::{PoFile, PoItem};
use game_night::dos::far::catalog::Translations;
use game_night::machine::Language;
use game_night::text::translation::{Catalog, HELP_CONTEXT, PAGE_CONTEXT, Piece, pieces};

use crate::build::translations;
use crate::languages::template::{Template, english_forms, identity};
use crate::languages::{empty_file, made_up, text_of};

/// What is the same in every language, besides the streets: keys, names, lettering in pictures, the words of the
/// cables in memory, and what is typed.
const NAMES: &str = "esc, tab, atlantic city, dot, echo, st, rr, penn, gdns, us, uk, fr, \
    so elite, the floppy discs, turbo snail, sound=qq, : sound, seed=qqq, keyboard=qqq, language=qqq, serial=qqq, txt, \
    this machine has no such serial port, elite, mystical, ninja, my, knock, homework, home, ho, pizza";

/// An entry of the template.
pub(super) struct Entry {
    pub(super) english: String,
    /// Its first form in the language that is played.
    pub(super) translation: String,
    pub(super) reference: String,
    /// It is a window's title, or a page of help.
    pub(super) names_screen: bool,
    /// The words of each form, without its arguments.
    forms: Vec<Vec<String>>,
}

impl Entry {
    fn new(item: &PoItem, translated: Option<&PoItem>, is_title: bool) -> Self {
        let mut forms: Vec<&str> = translated.iter().flat_map(|item| item.msgstr.iter().map(AsRef::as_ref)).collect();
        if forms.is_empty() || forms.contains(&"") {
            forms = english_forms(item).map(String::as_str).collect();
        }
        let is_help = item.msgctxt.as_deref() == Some(HELP_CONTEXT);
        Self {
            english: item.msgid.clone(),
            translation: forms[0].into(),
            reference: item.references.first().cloned().unwrap_or_default(),
            names_screen: is_title || is_help,
            forms: forms
                .iter()
                .map(|form| words_of(&if is_help { on_every_machine(form) } else { without_arguments(form) }))
                .collect(),
        }
    }

    /// Returns whether all the words of one of its forms are in a text.
    pub(super) fn is_in(&self, text: &str) -> bool {
        self.forms.iter().any(|words| words.iter().all(|word| has_word(text, word)))
    }

    /// Returns how many of its letters are in words that a text has too.
    pub(super) fn overlap(&self, text: &str) -> usize {
        let shared = |words: &Vec<String>| words.iter().filter(|word| has_word(text, word)).map(String::len).sum();
        self.forms.iter().map(shared).max().unwrap_or(0)
    }
}

/// A long word counts inside another too, since an argument may touch it.
fn has_word(text: &str, word: &str) -> bool {
    let stands_alone = |start: usize| {
        !text[..start].ends_with(char::is_alphabetic) && !text[start + word.len()..].starts_with(char::is_alphabetic)
    };
    memchr::memmem::find_iter(text.as_bytes(), word).any(|start| word.len() > 3 || stands_alone(start))
}

fn on_every_machine(page: &str) -> String {
    page.lines().filter(|line| !line.starts_with('[')).collect::<Vec<_>>().join(" ")
}

fn without_arguments(form: &str) -> String {
    let character = |piece| if let Piece::Character(character) = piece { character } else { ' ' };
    pieces(form).unwrap_or_default().into_iter().map(character).collect()
}

pub(super) fn words_of(text: &str) -> Vec<String> {
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

pub(super) struct Texts {
    /// The one that the programs are told to use.
    pub(super) language: Language,
    pub(super) is_made_up: bool,
    pub(super) entries: Vec<Entry>,
    /// The index of each entry, by the keys that look it up.
    pub(super) indexes: HashMap<String, usize>,
    /// The indexes of the pages of help, which are not looked up.
    pub(super) help_pages: Vec<usize>,
    /// Every word of the template that no screen in the made-up language may have, in small letters.
    english_words: HashSet<String>,
    catalog: Catalog,
    /// A `.PO` file with only the help, since a program reads its file each time that it starts.
    pub(super) help_file: String,
}

impl Texts {
    pub(super) fn new(template: &Template, language: Language) -> Result<Self> {
        let invalid = |reason| anyhow!("{language}.PO: {reason}");
        let is_made_up = language == made_up::language();
        let mut file = match language {
            Language::ENGLISH => empty_file("en"),
            _ if is_made_up => made_up::file(template),
            _ => Catalog::parse_entries(&fs::read(translations::path(language))?).map_err(invalid)?,
        };
        file.items.retain(|item| !item.obsolete);
        let is_help = |item: &&PoItem| item.msgctxt.as_deref() == Some(HELP_CONTEXT);
        let help = PoFile { items: file.items.iter().filter(is_help).cloned().collect(), ..empty_file("") };
        let mut texts = Self {
            language: if is_made_up { made_up::language_of_programs() } else { language },
            is_made_up,
            entries: Vec::new(),
            indexes: HashMap::new(),
            help_pages: Vec::new(),
            english_words: HashSet::new(),
            catalog: Catalog::of(&file).map_err(invalid)?,
            help_file: text_of(&help),
        };
        let translated: HashMap<_, _> = file.items.iter().map(|item| (identity(item), item)).collect();
        for (number, item) in
            template.items.iter().enumerate().filter(|(_, item)| item.msgctxt.as_deref() != Some(PAGE_CONTEXT))
        {
            let index = texts.entries.len();
            if is_help(&item) {
                texts.help_pages.push(index);
            } else {
                for english in english_forms(item) {
                    texts.indexes.insert(Catalog::key(item, english).map_err(invalid)?, index);
                }
            }
            texts.english_words.extend(words_of(&without_arguments(&item.msgid).to_lowercase()));
            texts.entries.push(Entry::new(
                item,
                translated.get(&identity(item)).copied(),
                template.titles.contains(&number),
            ));
        }
        if is_made_up {
            let street_words = made_up::street_names().flat_map(|name| made_up::other_words(&name));
            for word in street_words.chain(made_up::hangman_words()) {
                texts.english_words.remove(&word);
            }
        }
        Ok(texts)
    }

    /// Takes a row of a screen in the made-up language.
    pub(super) fn english_in(&self, row: &str) -> Vec<String> {
        let lower_row = row.to_lowercase();
        let is_in_name = |word: &str| NAMES.split(", ").any(|name| has_word(name, word) && has_word(&lower_row, name));
        let mut words = made_up::other_words(row);
        words.retain(|word| self.english_words.contains(word) && !is_in_name(word));
        words
    }

    pub(super) fn translations(&self) -> &impl Translations {
        &self.catalog
    }
}
