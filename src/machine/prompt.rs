//! What a program is asking, for a machine that presents it in its own way, as a page does with buttons.

use core::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Key, Rect};

/// The frame shows all that a player with a keyboard needs, so a machine that only shows the frame can ignore it.
#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    /// The open window, with its border.
    pub window: Rect,
    /// Where the question is written. It is empty if the window has none.
    pub question: Rect,
    /// A warning or an announcement that covers part of the window.
    pub message: Option<Rect>,
    pub choices: &'a [Choice<'a>],
    pub field: Option<PromptField>,
    /// The screen shows text for copying, so a mouse should select, and not click.
    pub has_text_to_copy: bool,
    /// A linked game is waiting for a person at this machine. A page shows that in its title.
    pub is_turn: bool,
}

impl Prompt<'_> {
    /// Nothing is being asked.
    pub const NONE: Self = Self {
        window: Rect::SCREEN,
        question: Rect::new(0, 0, 0, 0),
        message: None,
        choices: &[],
        field: None,
        has_text_to_copy: false,
        is_turn: false,
    };

    /// Returns the key that a turn of the mouse's wheel stands for, if there is anything here to scroll.
    pub fn key_for_wheel(&self, wheel: Wheel) -> Option<Key> {
        // The lines come before the pages, and those before the help's left and right.
        const PAIRS: [[Key; 2]; 3] = [[Key::Up, Key::Down], [Key::PageUp, Key::PageDown], [Key::Left, Key::Right]];
        let is_offered = |key| self.choices.iter().any(|choice| choice.key == key);
        let [back, forward] = PAIRS.into_iter().find(|&[back, forward]| is_offered(back) || is_offered(forward))?;
        match wheel {
            // Many screens take this key and do not list it.
            Wheel::Up => Some(back),
            Wheel::Down => is_offered(forward).then_some(forward),
        }
    }

    pub fn takes_text(&self) -> bool {
        self.field.is_some() || self.choices.iter().any(|choice| matches!(choice.kind, ChoiceKind::TextBox { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wheel {
    Up,
    Down,
}

/// Where the player is typing a line.
#[derive(Clone, Copy)]
pub struct PromptField {
    pub area: Rect,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Text,
    Number,
    /// It is shown as stars.
    Secret,
}

/// Something that the player can choose, by its key or by a click on its place.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub key: Key,
    pub label: &'a dyn Display,
    pub place: RowPart,
    pub kind: ChoiceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// A button in the window. Its label shows its key, as in `(Y)es`.
    Button,
    /// The button that Enter presses.
    SelectedButton,
    /// A key that is named on the window's border, with its label after it.
    NamedKey,
    /// A key that has no place, because the screen explains it in some other way. [`Key::Other`] stands for any key.
    UndrawnKey,
    /// Cells that can be clicked, such as the rows of a list. Its place is the first, and the frame has their labels.
    Grid { columns: u8, rows: u8 },
    /// A text of many lines, which is its label. Its place is its first row, and its key turns its pages.
    TextBox { rows: u8, is_editable: bool },
}

/// Some columns of one row of the screen. It is smaller than a [`Rect`], since a prompt has many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowPart {
    pub x: u8,
    pub y: u8,
    pub width: u8,
}

impl RowPart {
    pub const fn new(x: usize, y: usize, width: usize) -> Self {
        Self { x: x as u8, y: y as u8, width: width as u8 }
    }

    pub fn area(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.width.into(), 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wheel_keys(offered: &[Key]) -> [Option<Key>; 2] {
        let choice = |&key| Choice { key, label: &"", place: RowPart::new(0, 0, 0), kind: ChoiceKind::NamedKey };
        let choices: heapless::Vec<_, 2> = offered.iter().map(choice).collect();
        [Wheel::Up, Wheel::Down].map(|wheel| Prompt { choices: &choices, ..Prompt::NONE }.key_for_wheel(wheel))
    }

    #[test]
    fn the_wheel_goes_back_from_the_last_page_and_not_past_it() {
        assert_eq!(wheel_keys(&[Key::PageDown, Key::PageUp]), [Some(Key::PageUp), Some(Key::PageDown)]);
        assert_eq!(wheel_keys(&[Key::Enter, Key::PageUp]), [Some(Key::PageUp), None]);
        assert_eq!(wheel_keys(&[Key::Enter]), [None, None]);
    }
}
