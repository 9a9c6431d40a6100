//! What the view sends back.

use serde::{Deserialize, Serialize};

use crate::machine::{COLUMNS, Key, Pasted, Prompt, ROWS, Wheel};

/// Each key that types no character, with its name in a browser.
const NAMED_KEYS: [(Key, &str); 14] = [
    (Key::Enter, "Enter"),
    (Key::Escape, "Escape"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
    (Key::Tab, "Tab"),
    (Key::Up, "ArrowUp"),
    (Key::Down, "ArrowDown"),
    (Key::Left, "ArrowLeft"),
    (Key::Right, "ArrowRight"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Other, "Unidentified"),
];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Reply {
    Key(String),
    Click { column: u8, row: u8 },
    Wheel(Wheel),
    Paste(String),
    Replace(String),
}

/// Returns a key's name in a browser.
pub(super) fn browser_name(key: Key) -> String {
    match key {
        Key::Char(character) => character.into(),
        Key::Function(number) => format!("F{number}"),
        _ => match NAMED_KEYS.iter().find(|(named, _)| *named == key) {
            Some(&(_, name)) => name.into(),
            None => browser_name(Key::Other),
        },
    }
}

fn key_named(name: &str) -> Option<Key> {
    if let Ok(character) = name.parse::<char>() {
        return (!character.is_control()).then_some(Key::Char(character));
    }
    if let Some(Ok(number @ 1..=10)) = name.strip_prefix('F').map(str::parse) {
        return Some(Key::Function(number));
    }
    NAMED_KEYS.iter().find(|(_, in_browser)| *in_browser == name).map(|&(key, _)| key)
}

/// Reads the view's replies, and keeps the text of the last one that had any.
#[derive(Default)]
pub struct Replies {
    text: String,
    replaces_all: bool,
}

impl Replies {
    /// Returns the key that a reply stands for. A reply that is not valid, or means nothing at this prompt, has none.
    pub fn key(&mut self, reply: &str, prompt: &Prompt) -> Option<Key> {
        match serde_json::from_str(reply).ok()? {
            Reply::Key(name) => key_named(&name),
            Reply::Click { column, row } => {
                (usize::from(column) < COLUMNS && usize::from(row) < ROWS).then_some(Key::Click { column, row })
            }
            Reply::Wheel(wheel) => prompt.key_for_wheel(wheel),
            Reply::Paste(text) => {
                *self = Self { text, replaces_all: false };
                Some(Key::Paste)
            }
            Reply::Replace(text) => {
                *self = Self { text, replaces_all: true };
                prompt.takes_text().then_some(Key::Paste)
            }
        }
    }

    pub fn pasted(&self) -> Pasted<'_> {
        Pasted { text: &self.text, replaces_all: self.replaces_all }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_comes_back_by_its_name() {
        let others = [Key::Char(' '), Key::Char('F'), Key::Char('é'), Key::Function(1), Key::Function(10)];
        for key in NAMED_KEYS.map(|(key, _)| key).into_iter().chain(others) {
            let reply = serde_json::to_string(&Reply::Key(browser_name(key))).unwrap();
            assert_eq!(Replies::default().key(&reply, &Prompt::NONE), Some(key));
        }
    }

    #[test]
    fn a_reply_that_means_nothing_is_no_key() {
        let replies = [
            "",
            r#"{"key":"F11"}"#,
            r#"{"key":"\u0000"}"#,
            r#"{"click":{"column":80,"row":0}}"#,
            r#"{"click":{"column":0,"row":-1}}"#,
            r#"{"wheel":"down"}"#,
            r#"{"replace":"too late"}"#,
        ];
        for reply in replies {
            assert_eq!(Replies::default().key(reply, &Prompt::NONE), None, "{reply}");
        }
    }
}
