//! What can be wrong with a translation, short of playing it.

use std::collections::{BTreeSet, HashMap};

use ferrocat_po::{PoFile, PoItem};
use game_night::text::cp858;
use game_night::text::translation::{Catalog, HELP_CONTEXT, PAGE_CONTEXT, Piece, pieces};

use super::template::{Template, english_forms};
use crate::build::translations;

/// Takes a file that has the template's entries in order, and then any obsolete ones.
pub fn mistakes(file: &PoFile, template: &Template) -> Vec<String> {
    let mut mistakes = Vec::new();
    let mut by_key = HashMap::new();
    for item in &file.items {
        let mut found = Vec::new();
        if item.obsolete {
            found.push(
                "is stale: no program has it now. Use its translation for the text that replaced it, and delete it"
                    .into(),
            );
        } else if item.flags.iter().any(|flag| flag == "fuzzy") {
            found.push("is marked as fuzzy".into());
        } else if item.msgstr.iter().filter(|form| !form.is_empty()).count() != english_forms(item).count() {
            found.push("is missing".into());
        } else {
            for (english, translation) in english_forms(item).zip(item.msgstr.iter()) {
                found.extend(mistakes_in_form(item, english, translation));
                let other = Catalog::key(item, english).ok().and_then(|key| by_key.insert(key, (english, translation)));
                if let Some((_, other)) = other.filter(|&other| other.0 == english && other.1 != translation) {
                    found.push(format!("is also translated as {other:?}, and a program cannot tell the two apart"));
                }
            }
        }
        let start: String = item.msgid.chars().take(90).collect();
        mistakes.extend(found.iter().map(|mistake| format!("{start:?} {mistake}")));
    }
    mistakes.extend(shared_keys(file, template));
    if mistakes.is_empty() {
        mistakes.extend(Catalog::of(file).err());
    }
    mistakes
}

fn mistakes_in_form(item: &PoItem, english: &str, translation: &str) -> Vec<String> {
    let context = item.msgctxt.as_deref();
    let mut found = Vec::new();
    let is_on_screen =
        |character: char| character == '\n' || english.contains(character) || cp858::encode(character).is_some();
    if let Some(character) = translation.chars().find(|&character| !is_on_screen(character))
        && context != Some(PAGE_CONTEXT)
    {
        found.push(format!("has {character:?}, which code page 858 lacks"));
    }
    if context == Some(HELP_CONTEXT) {
        found.extend(translation.split("\n# ").flat_map(translations::help_page_mistakes));
        return found;
    }
    let (Ok(own), Ok(wanted)) = (arguments(translation), arguments(english)) else {
        return vec!["has a brace with no partner".into()];
    };
    // Either form of a plural may name the count or not.
    let allowed: BTreeSet<_> = english_forms(item).filter_map(|form| arguments(form).ok()).flatten().collect();
    let may_leave_out = usize::from(item.msgid_plural.is_some());
    if !own.is_subset(&allowed) || wanted.difference(&own).count() > may_leave_out {
        found.push(format!("has the arguments {wanted:?}, but its translation has {own:?}"));
    }
    if margins(english) != margins(translation) {
        found.push("starts or ends with other spaces than its translation".into());
    }
    if let Some(limit) = column_limit(item)
        .filter(|&limit| own.is_empty() && translation.lines().any(|line| line.chars().count() > limit))
    {
        found.push(format!("has room for {limit} columns, which is too little for {translation:?}"));
    }
    match (hot_key(english), hot_key(translation)) {
        (None, _) => {}
        (Some(key), own_key) if !key.is_ascii_alphabetic() && own_key != Some(key) => {
            found.push(format!("must keep the key {key}"))
        }
        (Some(key), own_key)
            if key.is_ascii_alphabetic() && !own_key.is_some_and(|own_key| own_key.is_ascii_alphabetic()) =>
        {
            found.push("needs a key from A to Z in its first brackets".into());
        }
        _ if starts_with_key(english) && !starts_with_key(translation) => {
            found.push("must start with its key and a space, as in `(Q) `".into())
        }
        _ => {}
    }
    found
}

fn arguments(text: &str) -> Result<BTreeSet<&str>, String> {
    let names = pieces(text)?.into_iter().filter_map(|piece| match piece {
        Piece::Argument(name) => Some(name),
        Piece::Character(_) => None,
    });
    Ok(names.collect())
}

fn margins(text: &str) -> [bool; 2] {
    [text.starts_with(char::is_whitespace), text.ends_with(char::is_whitespace)]
}

/// Reads the number in a comment such as "At most 12 columns."
pub(super) fn column_limit(item: &PoItem) -> Option<usize> {
    let limit_in =
        |comment: &String| comment.to_lowercase().split_once("at most ")?.1.split_once(" column")?.0.parse().ok();
    // The English is known to fit, whatever a note that it has from a neighbor says.
    let english_width = item.msgid.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    item.extracted_comments.iter().filter_map(limit_in).min().map(|limit: usize| limit.max(english_width))
}

/// Returns the character in a label's first brackets, as a button does.
pub(super) fn hot_key(label: &str) -> Option<char> {
    let mut after_bracket = label[label.find(['(', '<'])? + 1..].chars();
    after_bracket.next().filter(|_| matches!(after_bracket.next(), Some(')' | '>'))).map(|key| key.to_ascii_uppercase())
}

fn starts_with_key(label: &str) -> bool {
    matches!(label.as_bytes(), [b'(', _, b')', b' ', ..])
}

/// Reports each two neighbors that have different keys in English, and the same key in the translation.
fn shared_keys(file: &PoFile, template: &Template) -> BTreeSet<String> {
    let mut mistakes = BTreeSet::new();
    for neighbors in &template.neighbors {
        let labels = neighbors.iter().filter_map(|&index| {
            let item = &file.items[index];
            let label = item.msgstr.first()?;
            Some((hot_key(&item.msgid)?, hot_key(label)?, label))
        });
        let labels: Vec<_> = labels.collect();
        for (index, (english_key, key, label)) in labels.iter().enumerate() {
            for (.., other) in labels[..index].iter().filter(|other| other.0 != *english_key && other.1 == *key) {
                mistakes.insert(format!("{other:?} and {label:?} are offered together, and both have the key {key}"));
            }
        }
    }
    mistakes
}

#[cfg(test)]
mod tests {
    use ferrocat_po::MsgStr;

    use super::*;
    use crate::languages::{empty_file, merge};

    const SOURCE: &str = r#"
        const NO: Text = text!("(N)o");
        fn ask() { [text!("(Y)es"), NO, text!("{} owes {amount:>4}.", name)] }
        // Translators: at most 6 columns.
        const JAIL: Text = text!("Jail");"#;
    const RIGHT: [&str; 4] = ["(N)ein", "(J)a", "{amount} schuldet {0}.", "Knast"];

    fn mistakes_with(index: usize, translation: &str) -> String {
        let template = Template::of_sources(&[("a.rs".into(), SOURCE.into())]).unwrap();
        let mut file = PoFile { items: template.items.clone(), ..empty_file("de") };
        for (item, right) in file.items.iter_mut().zip(RIGHT) {
            item.msgstr = MsgStr::Singular(right.into());
        }
        let gone = PoItem { msgid: "Gone".into(), ..PoItem::new(2) };
        file.items.push(gone);
        file.items[index].msgstr = MsgStr::Singular(translation.into());
        merge(&mut file, &template);
        mistakes(&file, &template).join("\n")
    }

    #[test]
    fn each_kind_of_mistake_is_reported() {
        assert_eq!(mistakes_with(0, RIGHT[0]), "");
        for (index, translation, expected) in [
            (1, "", "is missing"),
            (4, "Weg", "is stale"),
            (2, "{0} schuldet {betrag}.", "has the arguments"),
            (2, "{0} schuldet.", "has the arguments"),
            (2, "{0} schuldet {amount.", "a brace"),
            (1, "(N)a klar", "both have the key N"),
            (1, "Ja", "needs a key"),
            (3, "Gefängnis", "room for 6 columns"),
            (3, "Łódź", "858 lacks"),
            (3, "Knast ", "other spaces"),
        ] {
            assert!(
                mistakes_with(index, translation).contains(expected),
                "{translation:?} is not reported as {expected:?}"
            );
        }
    }
}
