//! What a program is asking, for a machine that presents it in its own way, as a page does with buttons.

use core::fmt::Display;

use super::{Key, Rect};

/// Everything in it is also drawn on the frame, so a machine that only shows the frame can ignore it.
#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    /// The open window, with its border.
    pub window: Rect,
    /// Where the question is written. It is empty if the window has none.
    pub question: Rect,
    /// A warning or an announcement that covers part of the window.
    pub message: Option<Rect>,
    pub choices: &'a [Choice<'a>],
    /// Where the player is typing.
    pub field: Option<Rect>,
}

impl Prompt<'_> {
    /// Nothing is being asked.
    pub const NONE: Self =
        Self { window: Rect::SCREEN, question: Rect::new(0, 0, 0, 0), message: None, choices: &[], field: None };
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
}

/// Some columns of one row of the screen. It is smaller than a [`Rect`], since a prompt has many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowPart {
    pub x: u8,
    pub y: u8,
    pub width: u8,
}

impl RowPart {
    pub fn new(x: usize, y: usize, width: usize) -> Self {
        Self { x: x as u8, y: y as u8, width: width as u8 }
    }

    pub fn area(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.width.into(), 1)
    }
}
