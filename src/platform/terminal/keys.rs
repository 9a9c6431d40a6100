//! Turning the terminal's key events into [`Key`]s.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::machine::Key;

/// Drops the releases of keys, which only Windows reports.
///
/// There, a character that is entered with Alt and the keypad arrives as a release with no press, and is kept.
#[derive(Default)]
pub(super) struct ReleaseFilter {
    /// The characters of the keys that are down, with ASCII in lowercase.
    held: Vec<char>,
}

impl ReleaseFilter {
    /// Returns the event if it types something.
    pub(super) fn typed(&mut self, key: KeyEvent) -> Option<KeyEvent> {
        /// A dead key is also reported only when it is released.
        const ACCENTS: &str = "`´^¨~'\"¸ˇ˘˛˙˝";
        let is_release = key.kind == KeyEventKind::Release;
        let KeyCode::Char(character) = key.code else { return (!is_release).then_some(key) };
        let lowercase = character.to_ascii_lowercase();
        let index = self.held.iter().position(|&held| held == lowercase);
        if !is_release {
            if index.is_none() {
                self.held.push(lowercase);
            }
            return Some(key);
        }
        if !self.held.is_empty() {
            // If Shift came up first, a key is released as another character than it was pressed as.
            self.held.remove(index.unwrap_or(0));
            return None;
        }
        // A letter or a digit may have been pressed before the window had the focus.
        let is_alt_code = !character.is_ascii_alphanumeric() && character != ' ' && !ACCENTS.contains(character);
        is_alt_code.then(|| KeyEvent::new(key.code, KeyModifiers::NONE))
    }
}

/// Returns whether this is a press of Ctrl and a letter. With Caps Lock on, Windows reports the capital.
pub(super) fn is_control(key: KeyEvent, letter: char) -> bool {
    key.kind != KeyEventKind::Release
        && key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL
        && key.code.as_char().is_some_and(|typed| typed.eq_ignore_ascii_case(&letter))
}

pub(super) fn decode(key: KeyEvent) -> Key {
    // Windows reports AltGr as Ctrl and Alt together.
    let is_command = key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        _ if is_control(key, 'h') => Key::Backspace,
        _ if is_control(key, 'j') => Key::Enter,
        KeyCode::Char(character) if !is_command => Key::Char(character),
        KeyCode::F(number @ 1..=10) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Tab => Key::Tab,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => Key::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `events`, `+` comes before a character that is pressed, and `-` before one that is released.
    fn typed(events: &str) -> String {
        let mut filter = ReleaseFilter::default();
        let characters: Vec<char> = events.chars().collect();
        let keys = characters.chunks(2).filter_map(|event| {
            let kind = if event[0] == '+' { KeyEventKind::Press } else { KeyEventKind::Release };
            filter.typed(KeyEvent::new_with_kind(KeyCode::Char(event[1]), KeyModifiers::NONE, kind))
        });
        keys.filter_map(|key| key.code.as_char()).collect()
    }

    #[test]
    fn ctrl_c_works_with_caps_lock_but_not_with_alt_gr() {
        let is_ctrl_c = |typed, modifiers| is_control(KeyEvent::new(KeyCode::Char(typed), modifiers), 'c');
        assert!(is_ctrl_c('c', KeyModifiers::CONTROL) && is_ctrl_c('C', KeyModifiers::CONTROL));
        assert!(!is_ctrl_c('c', KeyModifiers::CONTROL | KeyModifiers::ALT) && !is_ctrl_c('C', KeyModifiers::SHIFT));
    }

    #[test]
    fn a_release_types_only_a_character_from_alt_and_the_keypad() {
        assert_eq!(typed("+a-a-ñ+o-o-@"), "año@");
        assert_eq!(typed("+é+é+B-é-b+?-ß"), "ééB?");
        assert_eq!(typed("-t-´+é-e"), "é");
    }
}
