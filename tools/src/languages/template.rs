//! Every text that can be translated: those in the source, the pages of help, and the web pages' own.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ferrocat_po::{MsgStr, PoItem};
use game_night::text::translation::{Catalog, HELP_CONTEXT, PAGE_CONTEXT, Piece, help_pages, pieces};

use super::source_texts::{self, Item, SourceText};
use crate::shell::root;

const SOURCES: [&str; 3] = ["src", "crates/dos-rt/src", "crates/wasm/src"];
const BORDER_NOTE: &str = "It shares a window's border with other keys, so keep it short.";
const PAGE_TEXTS: &str = "web/view/texts.json";

#[derive(Default)]
pub struct Template {
    pub items: Vec<PoItem>,
    /// The indexes of the texts that each function has, or names as constants. A prompt's choices are usually among them.
    pub(super) neighbors: Vec<BTreeSet<usize>>,
    /// The indexes of the texts that are a window's title.
    pub(super) titles: BTreeSet<usize>,
    /// By what a program looks the text up by.
    indexes: HashMap<Vec<String>, usize>,
}

/// What tells one entry of a `.PO` file from another.
pub(super) fn identity(item: &PoItem) -> (&Option<String>, &String, &Option<String>) {
    (&item.msgctxt, &item.msgid, &item.msgid_plural)
}

/// Returns its one English form, or its two.
pub(super) fn english_forms(item: &PoItem) -> impl Iterator<Item = &String> {
    std::iter::once(&item.msgid).chain(&item.msgid_plural)
}

impl Template {
    pub fn extract() -> Result<Self> {
        let mut sources = Vec::new();
        for directory in SOURCES {
            for path in files_under(Path::new(directory), "rs")? {
                sources.push((name_of(&path), fs::read_to_string(root().join(&path))?));
            }
        }
        let mut template = Self::of_sources(&sources)?;
        for path in files_under(Path::new("assets"), "HLP")? {
            for page in help_pages(&fs::read_to_string(root().join(&path))?) {
                template.add_whole(HELP_CONTEXT, page, name_of(&path));
            }
        }
        let page_texts: BTreeMap<String, String> = serde_json::from_slice(&fs::read(root().join(PAGE_TEXTS))?)?;
        for (name, text) in page_texts {
            template.add_whole(PAGE_CONTEXT, text, format!("{PAGE_TEXTS}:{name}"));
        }
        Ok(template)
    }

    /// Takes each file's name and contents.
    pub fn of_sources(sources: &[(String, String)]) -> Result<Self> {
        let mut template = Self::default();
        let mut items: Vec<(&str, Item, BTreeSet<usize>)> = Vec::new();
        for (file, source) in sources {
            for item in source_texts::items_in(source).with_context(|| file.clone())? {
                let mut indexes = BTreeSet::new();
                for text in &item.texts {
                    indexes.extend(template.add_text(text, file).map_err(|reason| anyhow!("{file}: {reason}"))?);
                }
                items.push((file, item, indexes));
            }
        }
        let constants: Vec<_> =
            items.iter().filter(|(_, item, own)| !own.is_empty() && item.name == item.name.to_uppercase()).collect();
        for (file, item, own) in &items {
            let mut neighbors = own.clone();
            for (module, name) in &item.constants {
                let is_in_module = |other: &str| {
                    module.as_ref().map_or(other == *file, |module| other.ends_with(&format!("/{module}.rs")))
                };
                let named: Vec<_> = constants.iter().filter(|(_, constant, _)| constant.name == *name).collect();
                let meant =
                    named.iter().find(|(other, ..)| is_in_module(other)).or(named.first().filter(|_| named.len() == 1));
                neighbors.extend(meant.iter().flat_map(|(.., indexes)| indexes));
            }
            template.neighbors.push(neighbors);
        }
        Ok(template)
    }

    /// Returns its index, or `None` if it is never translated.
    fn add_text(&mut self, text: &SourceText, file: &str) -> Result<Option<usize>, String> {
        let mut forms = Vec::new();
        let mut has_letters = false;
        for form in &text.forms {
            forms.push(for_translators(form)?);
            has_letters |=
                pieces(form)?.iter().any(|piece| matches!(piece, Piece::Character(letter) if letter.is_alphabetic()));
        }
        // `english!` has an empty context. Any other context makes even punctuation translatable.
        if text.context.as_ref().map_or(!has_letters, String::is_empty) {
            return Ok(None);
        }
        let mut item = PoItem {
            msgctxt: text.context.clone(),
            msgid: forms[0].clone(),
            msgid_plural: forms.get(1).cloned(),
            msgstr: if forms.len() > 1 { MsgStr::Plural(vec![String::new(); 2]) } else { MsgStr::None },
            ..PoItem::new(2)
        };
        item.extracted_comments
            .extend(text.arguments.iter().enumerate().map(|(number, source)| format!("{{{number}}}: {source}")));
        let keys = english_forms(&item).map(|form| Catalog::key(&item, form)).collect::<Result<_, _>>()?;
        let index = self.add(keys, item, file.into());
        let comments = &mut self.items[index].extracted_comments;
        for note in text.note.as_deref().into_iter().chain(text.is_on_border.then_some(BORDER_NOTE)) {
            if !comments.iter().any(|comment| comment == note) {
                comments.push(note.into());
            }
        }
        self.titles.extend(text.is_title.then_some(index));
        Ok(Some(index))
    }

    fn add_whole(&mut self, context: &str, msgid: String, reference: String) {
        let keys = vec![context.into(), msgid.clone()];
        self.add(keys, PoItem { msgctxt: Some(context.into()), msgid, ..PoItem::new(2) }, reference);
    }

    fn add(&mut self, keys: Vec<String>, item: PoItem, reference: String) -> usize {
        let index = *self.indexes.entry(keys).or_insert(self.items.len());
        if index == self.items.len() {
            self.items.push(item);
        }
        if !self.items[index].references.contains(&reference) {
            self.items[index].references.push(reference);
        }
        index
    }
}

/// Numbers each `{}`, and leaves out options such as `:>4`, which apply in any language.
fn for_translators(format: &str) -> Result<String, String> {
    let mut text = String::new();
    let mut numbers = 0..;
    let mut options_by_name = HashMap::new();
    for piece in pieces(format)? {
        match piece {
            Piece::Character(brace @ ('{' | '}')) => text.extend([brace, brace]),
            Piece::Character(character) => text.push(character),
            Piece::Argument(inside) => match inside.split_once(':').unwrap_or((inside, "")) {
                ("", _) => text += &format!("{{{}}}", numbers.next().unwrap_or_default()),
                (name, options) if *options_by_name.entry(name).or_insert(options) == options => {
                    text += &format!("{{{name}}}")
                }
                (name, _) => {
                    return Err(format!(
                        "{format:?} shows {name} in two ways, which a translator could not tell apart"
                    ));
                }
            },
        }
    }
    Ok(text)
}

/// Returns paths from the project's root, in order.
fn files_under(directory: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(root().join(directory))? {
        let entry = entry?;
        let path = directory.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            paths.extend(files_under(&path, extension)?);
        } else if path.extension().is_some_and(|own| own == extension) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
