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

/// Reads a script such as `"n2Ann\n{F2}{Esc}"`, where `\n` is Enter and `{40,12}` a click.
pub fn parse(script: &str) -> Vec<Key> {
    let mut characters = script.chars();
    let mut keys = Vec::new();
    while let Some(character) = characters.next() {
        keys.push(match character {
            '\n' => Key::Enter,
            '{' => {
                let name: String = characters.by_ref().take_while(|&character| character != '}').collect();
                let function = name.strip_prefix('F').and_then(|number| number.parse().ok()).map(Key::Function);
                let named = NAMED.iter().find(|named| named.0 == name).map(|named| named.1);
                let click = name.split_once(',').and_then(|(column, row)| {
                    Some(Key::Click { column: column.parse().ok()?, row: row.parse().ok()? })
                });
                named.or(function).or(click).unwrap_or_else(|| panic!("no key is called {name}"))
            }
            _ => Key::Char(character),
        });
    }
    keys
}

/// Every key that is not a character.
pub fn special() -> impl Iterator<Item = Key> {
    NAMED.into_iter().map(|named| named.1).chain((1..=10).map(Key::Function)).chain([Key::Enter, Key::Other])
}
