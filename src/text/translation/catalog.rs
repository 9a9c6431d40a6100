//! One language's translations, as read from a gettext `.PO` file.

use std::collections::{BTreeMap, HashMap};

use ferrocat_po::{PoFile, PoItem};

use crate::dos::far::catalog::{END_OF_CONTEXT, Translations, argument};
use crate::text::approximate::composed;
use crate::text::cp858;

/// The context of an entry that is a page of help: its title, and then its lines.
pub const HELP_CONTEXT: &str = "help";
/// The context of a web page's own texts, whose arguments the page fills in.
pub const PAGE_CONTEXT: &str = "page";

#[derive(Default)]
pub struct Catalog {
    /// By the key of a `text!`.
    texts: HashMap<String, String>,
    /// These two are by their English.
    help: HashMap<String, String>,
    page: BTreeMap<String, String>,
    is_zero_singular: bool,
}

impl Catalog {
    /// An entry that is empty, fuzzy or obsolete is left out, and so stays English.
    pub fn parse(file: &[u8]) -> Result<Self, String> {
        Self::of(&Self::parse_entries(file)?)
    }

    pub fn parse_entries(file: &[u8]) -> Result<PoFile, String> {
        ferrocat_po::parse_po_bytes(file).map_err(|error| match error.position() {
            Some(position) => format!("line {}: {}", position.line(), error.message()),
            None => error.message().into(),
        })
    }

    pub fn of(file: &PoFile) -> Result<Self, String> {
        let mut catalog = Self { is_zero_singular: is_zero_singular(file)?, ..Self::default() };
        for item in file.items.iter().filter(|item| !item.obsolete && !item.flags.iter().any(|flag| flag == "fuzzy")) {
            catalog.add(item).map_err(|reason| format!("{reason}, in the translation of {:?}", item.msgid))?;
        }
        Ok(catalog)
    }

    fn add(&mut self, item: &PoItem) -> Result<(), String> {
        let forms = [Some(&item.msgid), item.msgid_plural.as_ref()];
        for (english, translation) in forms.into_iter().flatten().zip(item.msgstr.iter()) {
            let translation: String = composed(translation.chars()).collect();
            match item.msgctxt.as_deref() {
                _ if translation.is_empty() => None,
                Some(HELP_CONTEXT) => self.help.insert(english.clone(), translation),
                Some(PAGE_CONTEXT) => self.page.insert(english.clone(), translation),
                _ => self.texts.insert(Self::key(item, english)?, number_arguments(&translation, item)?),
            };
        }
        Ok(())
    }

    /// Returns the key by which a `text!` looks up one of an entry's English forms.
    pub fn key(item: &PoItem, english: &str) -> Result<String, String> {
        let context = item.msgctxt.iter().flat_map(|context| context.chars().chain([END_OF_CONTEXT]));
        Ok(context.chain(number_arguments(english, item)?.chars()).collect())
    }

    /// Returns the translations of a web page's own texts, by their English.
    pub fn page_texts(&self) -> &BTreeMap<String, String> {
        &self.page
    }

    /// Returns a help file in this language, in codes of the PC's font.
    pub fn translate_help(&self, english_file: &str) -> Vec<u8> {
        let mut file = String::new();
        for page in help_pages(english_file) {
            let title = page.lines().next().unwrap_or_default();
            file += &format!("# {title}|{}\n", self.help.get(&page).unwrap_or(&page).trim_end());
        }
        file.chars().map(cp858::encode_lossy).collect()
    }
}

impl Translations for Catalog {
    fn get(&self, key: &str) -> Option<&str> {
        self.texts.get(key).map(String::as_str)
    }

    fn is_zero_singular(&self) -> bool {
        self.is_zero_singular
    }
}

/// The languages of Western Europe have one of two rules.
fn is_zero_singular(file: &PoFile) -> Result<bool, String> {
    let header = file.headers.iter().find(|header| header.key == "Plural-Forms").ok_or("it has no Plural-Forms")?;
    match header.value.replace([' ', '(', ')', ';'], "").as_str() {
        "nplurals=2plural=n!=1" => Ok(false),
        "nplurals=2plural=n>1" => Ok(true),
        _ => Err("Plural-Forms must have two forms, chosen by n != 1 or by n > 1".into()),
    }
}

/// Returns each page of a help file, without its `# ` and its last line ending.
pub fn help_pages(file: &str) -> Vec<String> {
    let text: String = file.lines().flat_map(|line| ["\n", line]).collect();
    text.split("\n# ").skip(1).map(String::from).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Character(char),
    /// What is between a pair of braces.
    Argument(&'a str),
}

/// Splits a text in which braces hold arguments, and a doubled brace stands for itself.
pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>, String> {
    let mut pieces = Vec::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '{' | '}' if characters.as_str().starts_with(character) => {
                pieces.extend(characters.next().map(Piece::Character))
            }
            '{' => {
                let (name, rest) = characters.as_str().split_once('}').ok_or("a { is never closed")?;
                pieces.push(Piece::Argument(name));
                characters = rest.chars();
            }
            '}' => return Err("a } is never opened".into()),
            _ => pieces.push(Piece::Character(character)),
        }
    }
    Ok(pieces)
}

/// Replaces each argument's name by its number. As in `plural!`, the plural's arguments come first.
fn number_arguments(text: &str, item: &PoItem) -> Result<String, String> {
    let mut names = Vec::new();
    for english in item.msgid_plural.iter().chain([&item.msgid]) {
        for piece in pieces(english)? {
            if matches!(piece, Piece::Argument(_)) && !names.contains(&piece) {
                names.push(piece);
            }
        }
    }
    let numbered = pieces(text)?.into_iter().map(|piece| match piece {
        Piece::Character(character) => Ok(character),
        Piece::Argument(name) => match (0..).zip(&names).find(|(_, known)| **known == piece) {
            Some((index, _)) => Ok(argument(index)),
            None => Err(format!("there is no {{{name}}}")),
        },
    });
    numbered.collect()
}
