//! A button: something that a key does, and how it is shown.

use core::fmt::{self, Display};

use super::{Ink, Pane, Rect, Surface};
use crate::machine::Key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Button<'a> {
    pub(super) key: Key,
    pub(super) label: &'a str,
    role: Role,
    /// Its column, row and width in the window's body. A width of 0 leaves the place to the prompt.
    spot: [u8; 3],
    raised: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Listed,
    Preselected,
    /// Named in the window's bottom border.
    Legend,
    /// Named on the line above the prompt, where the bottom border has no room.
    Shortcut,
    /// It goes without saying, or is said elsewhere.
    Unlisted,
}

impl<'a> Button<'a> {
    pub(crate) const BACK: Self = Self::legend(Key::Escape, "Back");
    /// Answers to a click anywhere. `Ui::clicked` says where.
    pub(crate) const CLICK: Self = Self::unlisted(Key::Click { column: 0, row: 0 });
    /// Answers to every letter that no earlier button has.
    pub(crate) const OTHER_LETTER: Self = Self::unlisted(Key::Char('\0'));

    /// A label has its hot key in its first brackets, as in `(Y)es` or `<1> New Game`.
    pub(crate) fn new(label: &'a str) -> Self {
        let key = hot_key(label).map_or(Key::Other, |(_, key)| Key::Char(key.to_ascii_uppercase()));
        Self { role: Role::Listed, ..Self::legend(key, label) }
    }

    pub(crate) const fn legend(key: Key, label: &'a str) -> Self {
        Self { key, label, role: Role::Legend, spot: [0; 3], raised: false }
    }

    pub(crate) const fn shortcut(key: Key, label: &'a str) -> Self {
        Self { role: Role::Shortcut, ..Self::legend(key, label) }
    }

    pub(crate) const fn unlisted(key: Key) -> Self {
        Self { role: Role::Unlisted, ..Self::legend(key, "") }
    }

    /// Makes this the button that Enter presses. Where none is, a stray Enter does nothing.
    pub(crate) fn preselected(self) -> Self {
        self.preselected_if(true)
    }

    pub(crate) fn preselected_if(self, condition: bool) -> Self {
        if condition { Self { role: Role::Preselected, ..self } } else { self }
    }

    /// Gives it a place of its own in the window's body.
    pub(crate) fn at(self, x: usize, y: usize, width: usize) -> Self {
        Self { spot: [x as u8, y as u8, width as u8], ..self }
    }

    /// Makes it stand out from the window, as one to click.
    pub(crate) fn raised(self) -> Self {
        Self { raised: true, ..self }
    }

    pub(super) fn answers_to(&self, key: Key) -> bool {
        match (self.key, key) {
            (Key::Char('\0'), Key::Char(character)) => character.is_ascii_alphabetic(),
            (Key::Char(own), Key::Char(character)) => own == character.to_ascii_uppercase(),
            (Key::Click { .. }, Key::Click { .. }) => true,
            (_, Key::Other) => false,
            (own, key) => own == key,
        }
    }

    pub(super) fn is_in_legend(&self) -> bool {
        self.role == Role::Legend
    }

    pub(super) fn is_shortcut(&self) -> bool {
        self.role == Role::Shortcut
    }

    pub(super) fn is_listed(&self) -> bool {
        matches!(self.role, Role::Listed | Role::Preselected)
    }

    pub(super) fn is_preselected(&self) -> bool {
        self.role == Role::Preselected
    }

    pub(super) fn area(&self) -> Rect {
        Rect::new(self.spot[0].into(), self.spot[1].into(), self.spot[2].into(), 1)
    }

    pub(super) fn key_name(&self) -> impl Display {
        let key = self.key;
        fmt::from_fn(move |f| match key {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(character) => character.fmt(f),
            Key::Function(number) => write!(f, "F{number}"),
            Key::Enter => f.write_str("Enter"),
            Key::Escape => f.write_str("Esc"),
            Key::Backspace => f.write_str("Backspace"),
            Key::Tab => f.write_str("Tab"),
            Key::PageUp => f.write_str("PgUp"),
            Key::PageDown => f.write_str("PgDn"),
            Key::Up | Key::Down => f.write_str("↑↓"),
            Key::Left | Key::Right => f.write_str("←→"),
            _ => Ok(()),
        })
    }

    pub(crate) fn draw(&self, body: &mut Pane, selected: bool) {
        if !self.is_listed() {
            return;
        }
        let mut pane = body.part(self.area());
        let mut pane = match (selected, self.raised) {
            (true, _) => pane.on(Surface::Selected),
            (false, true) => pane.on(Surface::Dialog),
            (false, false) => pane,
        };
        pane.clear();
        pane.put(1, 0, Ink::Strong, self.label);
        if let Some((column, key)) = hot_key(self.label) {
            pane.glyphs(1 + column, 0, Ink::Key, &[key as u8]);
        }
    }
}

/// A label's hot key, and its column. Only ASCII may come before it.
fn hot_key(label: &str) -> Option<(usize, char)> {
    let column = label.bytes().position(|byte| matches!(byte, b'(' | b'<'))? + 1;
    Some((column, (*label.as_bytes().get(column)?).into()))
}
