//! Finds each `text!`, `write_text!` and `plural!` in a file of Rust.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::check::hot_key;

const NOTE_START: &str = "Translators:";
const BORDER_BUTTONS: [&str; 5] = ["legend", "letter_legend", "shortcut", "letter_shortcut", "top"];

#[derive(Debug, Default, PartialEq)]
pub(super) struct SourceText {
    pub(super) context: Option<String>,
    /// One format string, or the two of a plural.
    pub(super) forms: Vec<String>,
    /// The source of each argument that has no name.
    pub(super) arguments: Vec<String>,
    pub(super) note: Option<String>,
    /// It is given to a function that opens a window as its title, or is in anything that is called one.
    pub(super) is_title: bool,
    /// It is the label of a key that is named on a window's border.
    pub(super) is_on_border: bool,
}

/// A function, a constant or a static.
#[derive(Default)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) texts: Vec<SourceText>,
    /// The constants that it names, each with any module before it.
    pub(super) constants: BTreeSet<(Option<String>, String)>,
}

/// Tests are left out.
pub(super) fn items_in(source: &str) -> Result<Vec<Item>> {
    let mut finder = Finder { lines: source.lines().collect(), items: vec![Item::default()] };
    finder.search(source.parse().map_err(|error| anyhow!("{error}"))?, false)?;
    finder.items.iter_mut().for_each(|item| extend_notes(&mut item.texts));
    Ok(finder.items)
}

/// Gives a note such as "this and the next two have at most 9 columns" to those texts too.
fn extend_notes(texts: &mut [SourceText]) {
    const NUMBERS: [&str; 10] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"];
    for index in (0..texts.len()).rev() {
        let Some(note) = texts[index].note.clone() else { continue };
        let Some((_, rest)) = note.split_once("and the next ") else { continue };
        let count = match rest.split(' ').next() {
            Some("texts") => usize::MAX,
            word => NUMBERS.iter().position(|&number| word == Some(number)).map_or(1, |position| position + 2),
        };
        let inherited = format!("As for {:?}: {note}", texts[index].forms[0]);
        // A note about buttons skips the texts between them.
        let is_button = |text: &SourceText| hot_key(&text.forms[0]).is_some();
        let is_about_buttons = is_button(&texts[index]);
        let later = texts[index + 1..].iter_mut().filter(|text| !is_about_buttons || is_button(text));
        for text in later.take(count).take_while(|text| text.note.is_none()) {
            text.note = Some(inherited.clone());
        }
    }
}

struct Finder<'a> {
    lines: Vec<&'a str>,
    items: Vec<Item>,
}

impl Finder<'_> {
    fn search(&mut self, tokens: TokenStream, is_in_function: bool) -> Result<()> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let words: Vec<String> = tokens.iter().map(word_of).collect();
        let mut is_body_next = false;
        let mut is_test_next = false;
        for (index, token) in tokens.iter().enumerate() {
            let before = |distance: usize| index.checked_sub(distance).map_or("", |earlier| words[earlier].as_str());
            let word = words[index].as_str();
            match token {
                TokenTree::Group(attribute) if before(1) == "#" => {
                    let attribute = attribute.stream().to_string().replace(' ', "");
                    is_test_next |= ["test", "cfg(test)", "cfg(all(test,unix))"].contains(&attribute.as_str());
                }
                TokenTree::Group(group) => {
                    let is_block = group.delimiter() == Delimiter::Brace;
                    if before(1) == "!" && ["text", "write_text", "plural"].contains(&before(2)) && !is_test_next {
                        let line = tokens[index - 1].span().start().line;
                        self.add_text(before(2), group.stream(), line).with_context(|| format!("line {line}"))?;
                        let statement = words[..index].rsplit(|word| word == ";").next().unwrap_or_default();
                        let is_named_title = statement.windows(2).any(|pair| {
                            ["let", "const"].contains(&pair[0].as_str()) && pair[1].to_lowercase().ends_with("title")
                        });
                        let is_in_field = before(4) == "title" && before(3) == ":";
                        let is_named_title = is_named_title || is_in_field || self.item().name == "title";
                        if let Some(text) = self.item().texts.last_mut() {
                            text.is_title |= is_named_title;
                        }
                    }
                    let first_text = self.item().texts.len();
                    if !is_test_next {
                        self.search(group.stream(), is_in_function || (is_body_next && is_block))?;
                    }
                    if let Some(position) = title_position(before(4), before(1)) {
                        let arguments: Vec<_> = group.stream().into_iter().map(|token| word_of(&token)).collect();
                        let title = arguments.split(|word| word == ",").nth(position).unwrap_or_default();
                        if let Some(text) = self.item().texts.get_mut(first_text) {
                            text.is_title |= title.first().is_some_and(|word| word == "text");
                        }
                    }
                    if before(4) == "Button" && BORDER_BUTTONS.contains(&before(1)) {
                        self.item().texts[first_text..].iter_mut().for_each(|text| text.is_on_border = true);
                    }
                    is_body_next &= !is_block;
                    is_test_next &= !is_block;
                }
                TokenTree::Ident(_) if !is_in_function && ["fn", "const", "static"].contains(&before(1)) => {
                    is_body_next = before(1) == "fn";
                    self.items.push(Item { name: word.into(), ..Item::default() });
                }
                TokenTree::Ident(_) if word == word.to_uppercase() => {
                    let module = (before(1) == ":" && before(2) == ":").then(|| before(3).to_string());
                    self.item().constants.insert((module, word.into()));
                }
                _ => is_test_next &= word != ";",
            }
        }
        Ok(())
    }

    fn item(&mut self) -> &mut Item {
        self.items.last_mut().expect("it starts with one")
    }

    fn add_text(&mut self, macro_name: &str, tokens: TokenStream, line: usize) -> Result<()> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut parts = tokens.split(|token| word_of(token) == ",").filter(|part| !part.is_empty()).peekable();
        if macro_name != "text" {
            // The formatter, or the count.
            parts.next();
        }
        let mut text = SourceText { note: self.note_above(line), ..SourceText::default() };
        if let Some([_, _, context]) = parts.next_if(|part| word_of(&part[0]) == "context") {
            text.context = Some(string_of(context)?);
        }
        for part in parts.by_ref().take(if macro_name == "plural" { 2 } else { 1 }) {
            // The definition of another macro has `$name` here.
            let [form] = part else { return Ok(()) };
            text.forms.push(string_of(form)?);
        }
        let source_of = |part: &[TokenTree]| part[0].span().join(part[part.len() - 1].span())?.source_text();
        text.arguments =
            parts.filter_map(source_of).map(|source| source.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        self.item().texts.push(text);
        Ok(())
    }

    /// Returns the comment for translators that is just above a line, counted from 1, or above the start of its call.
    fn note_above(&self, line: usize) -> Option<String> {
        let above = self.lines[..line - 1].iter().rev().map(|line| line.trim());
        let is_unfinished = |line: &&str| !line.starts_with("//") && line.ends_with(['(', '=']);
        let mut comment: Vec<_> = above
            .skip_while(is_unfinished)
            .map_while(|line| line.strip_prefix("//"))
            .map(|line| line.trim_start_matches('/').trim())
            .collect();
        comment.reverse();
        Some(comment.join(" ").split_once(NOTE_START)?.1.trim().into())
    }
}

/// Returns which argument of a function is the title of the window that it opens.
fn title_position(module: &str, function: &str) -> Option<usize> {
    match (module, function) {
        (_, "window") => Some(2),
        ("dialog" | "picker", _) | ("page", "open") => Some(1),
        (_, "page" | "page_on" | "final_page" | "wide_page" | "ask_for_game_disk") => Some(1),
        _ => None,
    }
}

fn word_of(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

fn string_of(token: &TokenTree) -> Result<String> {
    Ok(syn::parse2::<syn::LitStr>(token.clone().into())?.value())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_text_is_found_with_its_item_and_tests_are_left_out() -> Result<()> {
        let items = items_in(
            r#"
            // Translators: at most
            // 9 columns.
            const SAVE: Text =
                text!(context: "verb", "Save");
            fn show() {
                const INNER: Text = plural!(count, "a house", "{count} houses");
                write_text!(f, "{} has {}", name(1,  2), text!("{SAVE}"), keys::BACK);
            }
            #[cfg(test)]
            mod tests { const HIDDEN: Text = text!("hidden"); }"#,
        )?;
        let texts: Vec<_> =
            items.iter().flat_map(|item| item.texts.iter().map(|text| (item.name.as_str(), text))).collect();
        let forms: Vec<_> = texts.iter().map(|(item, text)| format!("{item}: {}", text.forms.join("|"))).collect();
        assert_eq!(forms, ["SAVE: Save", "show: a house|{count} houses", "show: {} has {}", "show: {SAVE}"]);
        assert_eq!(texts[0].1.context.as_deref(), Some("verb"));
        assert_eq!(texts[0].1.note.as_deref(), Some("at most 9 columns."));
        assert_eq!(texts[2].1.arguments[0], "name(1, 2)");
        assert!(items[2].constants.contains(&(Some("keys".into()), "BACK".into())));
        Ok(())
    }
}
