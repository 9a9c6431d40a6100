//! Keys written as text, for tests and benchmarks.

use game_night::machine::Key;

const NAMED: [(&str, Key); 12] = [
    ("Esc", Key::Escape),
    ("Back", Key::Backspace),
    ("Del", Key::Delete),
    ("Tab", Key::Tab),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PgDn", Key::PageDown),
];

/// Parses a script such as `"n2Ann\n{F2}{Esc}"`, where `\n` is Enter and `{40,12}` is a click.
///
/// # Panics
/// If a name in braces is not a key.
pub fn parse(script: &str) -> Vec<Key> {
    let mut characters = script.chars();
    let mut keys = Vec::new();
    while let Some(character) = characters.next() {
        keys.push(match character {
            '\n' => Key::Enter,
            '{' => {
                let name: String = characters.by_ref().take_while(|&character| character != '}').collect();
                parse_name(&name).unwrap_or_else(|| panic!("no key is called {name}"))
            }
            _ => Key::Char(character),
        });
    }
    keys
}

fn parse_name(name: &str) -> Option<Key> {
    if let Some(number) = name.strip_prefix('F') {
        Some(Key::Function(number.parse().ok()?))
    } else if let Some((column, row)) = name.split_once(',') {
        Some(Key::Click { column: column.parse().ok()?, row: row.parse().ok()? })
    } else {
        NAMED.into_iter().find(|(known, _)| *known == name).map(|(_, key)| key)
    }
}

/// Returns every key that is not a character.
pub fn special() -> impl Iterator<Item = Key> {
    NAMED.into_iter().map(|(_, key)| key).chain((1..=10).map(Key::Function)).chain([Key::Enter, Key::Other])
}
