//! A button: something that a key does, and how it is shown.

use core::fmt::{self, Display};

use super::glyphs::Line;
use super::pane::Pane;
use super::style::{Ink, Surface};
use crate::dos::far::Text;
use crate::machine::Rect;
use crate::machine::{self, ChoiceKind, Key, RowPart};
use crate::text;
use crate::text::cp858;

/// In bytes.
const MAX_NAMED_LABEL_SIZE: usize = 56;

#[derive(Clone, Copy)]
pub(crate) struct Button<'a> {
    pub(super) key: Key,
    pub(super) label: Label<'a>,
    pub(super) role: Role,
    is_preselected: bool,
    is_raised: bool,
    label_width: u8,
    hot_key_column: Option<u8>,
    /// In the window's body. With none, the prompt chooses a place.
    place: Option<RowPart>,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Drawn in the window's body, where the arrow keys can select it.
    Listed,
    /// Named on the window's bottom border.
    Legend,
    /// Named on the line above the prompt, for when the bottom border is full.
    Shortcut,
    /// Named in the middle of the top border, for when the line above the prompt is full too.
    Top,
    /// It works but is not shown, because the screen explains it elsewhere.
    Unlisted,
    /// It is not shown, and its key only shows its label, which says why.
    Refused,
    /// It is not drawn, but a machine that makes its own buttons presents it as this kind of choice.
    Undrawn(ChoiceKind),
    /// It is not shown and does nothing.
    Absent,
}

/// A button's text: a literal, or a string that was formatted for it.
#[derive(Clone, Copy)]
pub(crate) enum Label<'a> {
    Literal(Text),
    /// A literal such as `(Q) Quit`, which is shown without its key.
    AfterKey(Text),
    Borrowed(&'a str),
}

impl From<Text> for Label<'_> {
    fn from(text: Text) -> Self {
        Self::Literal(text)
    }
}

impl<'a, const N: usize, L: heapless::LenType> From<&'a heapless::String<N, L>> for Label<'a> {
    fn from(text: &'a heapless::String<N, L>) -> Self {
        Self::Borrowed(text)
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Literal(text) => text.fmt(f),
            Self::AfterKey(label) => {
                let label: heapless::String<MAX_NAMED_LABEL_SIZE> = text::format(label);
                f.write_str(label.split_once(')').map_or(&label, |(_, after_key)| after_key.trim_ascii_start()))
            }
            Self::Borrowed(text) => text.fmt(f),
        }
    }
}

/// No key types this character, so it can stand for every letter.
const ANY_LETTER: Key = Key::Char('\0');

impl<'a> Button<'a> {
    pub(crate) const BACK: Self = Self::legend(Key::Escape, text!("Back"));
    /// Matches a click anywhere. `Console::click_in_body` says where it was.
    pub(crate) const CLICK: Self = Self::unlisted(Key::Click { column: 0, row: 0 });
    /// Tells a machine with no keyboard that any key will do. It matches none itself.
    pub(crate) const ANY_KEY: Self = Self::undrawn(Key::Other, text!("Continue"));
    /// Matches every letter that no earlier button has.
    pub(crate) const OTHER_LETTER: Self = Self::unlisted(ANY_LETTER);

    /// A button in the window's body. Its hot key is in the label's first brackets, as in `(Y)es` or `<1> New Game`.
    pub(crate) fn new(label: impl Into<Label<'a>>) -> Self {
        Self::listed(label.into())
    }

    fn listed(label: Label<'a>) -> Self {
        let mut line = Line::default();
        line.set(&label);
        let codes = line.codes();
        let column = codes.iter().position(|code| matches!(code, b'(' | b'<')).map(|bracket| bracket + 1);
        let hot_key = column.and_then(|column| codes.get(column));
        Self {
            key: hot_key.map_or(Key::Other, |code| Key::Char(code.to_ascii_uppercase().into())),
            label,
            role: Role::Listed,
            label_width: codes.len() as u8,
            hot_key_column: column.map(|column| column as u8),
            ..Self::unlisted(Key::Other)
        }
    }

    /// A key that is named on the window's bottom border.
    pub(crate) const fn legend(key: Key, label: Text) -> Self {
        Self { label: Label::Literal(label), role: Role::Legend, ..Self::unlisted(key) }
    }

    /// A key that is named on the line above the prompt.
    pub(crate) const fn shortcut(key: Key, label: Text) -> Self {
        Self { role: Role::Shortcut, ..Self::legend(key, label) }
    }

    /// Like [`legend`](Self::legend), for a letter. The label gives it, as in `(Q) Quit`, so a translation has its own.
    pub(crate) fn letter_legend(label: Text) -> Self {
        Self { label: Label::AfterKey(label), ..Self::legend(Self::new(label).key, label) }
    }

    /// Like [`shortcut`](Self::shortcut), for a letter that the label gives.
    pub(crate) fn letter_shortcut(label: Text) -> Self {
        Self { role: Role::Shortcut, ..Self::letter_legend(label) }
    }

    /// A key that is named in the middle of the top border. A prompt has room for one.
    pub(crate) const fn top(key: Key, label: Text) -> Self {
        Self { role: Role::Top, ..Self::legend(key, label) }
    }

    /// A key that the screen explains in its own words. It has a label only on a machine that makes its own buttons.
    pub(crate) const fn undrawn(key: Key, label: Text) -> Self {
        Self { role: Role::Undrawn(ChoiceKind::UndrawnKey), ..Self::legend(key, label) }
    }

    /// Like [`CLICK`](Self::CLICK), but it also says which part of the body is made of cells, and how wide each is.
    pub(crate) const fn grid(area: Rect, cell_width: usize) -> Self {
        let kind = ChoiceKind::Grid { columns: (area.width / cell_width) as u8, rows: area.height as u8 };
        Self { role: Role::Undrawn(kind), place: Some(RowPart::new(area.x, area.y, cell_width)), ..Self::CLICK }
    }

    /// A box of text in the window's body. It matches no key.
    #[cfg(feature = "std")]
    pub(super) fn text_box(area: Rect, text: &'a str, is_editable: bool) -> Self {
        let role = Role::Undrawn(ChoiceKind::TextBox { rows: area.height as u8, is_editable });
        Self { label: Label::Borrowed(text), role, ..Self::unlisted(Key::PageDown).at(area.x, area.y, area.width) }
    }

    /// A key that works but is not shown.
    pub(crate) const fn unlisted(key: Key) -> Self {
        Self {
            key,
            label: Label::Borrowed(""),
            role: Role::Unlisted,
            is_preselected: false,
            is_raised: false,
            label_width: 0,
            hot_key_column: None,
            place: None,
        }
    }

    /// Leaves the button out of its prompt, unless the condition holds.
    pub(crate) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self { role: Role::Absent, ..self } }
    }

    /// Like [`only_if`](Self::only_if), but the key of the missing button says why it is missing.
    pub(crate) fn only_if_else_say(self, condition: bool, reason: Text) -> Self {
        if condition || matches!(self.role, Role::Absent | Role::Refused) {
            return self;
        }
        Self { role: Role::Refused, label: Label::Literal(reason), ..Self::unlisted(self.key) }
    }

    /// Hides a button that would be refused. Its key still works, so that whoever presses it can be told why.
    pub(crate) fn offered_if(self, is_allowed: bool) -> Self {
        if is_allowed || matches!(self.role, Role::Absent | Role::Refused) { self } else { Self::unlisted(self.key) }
    }

    /// Makes this the button that Enter presses. In a prompt with none, a stray Enter does nothing.
    pub(crate) fn preselected(self) -> Self {
        self.preselected_if(true)
    }

    pub(crate) fn preselected_if(self, is_preselected: bool) -> Self {
        Self { is_preselected, ..self }
    }

    /// Gives it a place of its own in the window's body.
    pub(crate) fn at(self, x: usize, y: usize, width: usize) -> Self {
        Self { place: Some(RowPart::new(x, y, width)), ..self }
    }

    /// Makes it stand out from the window, as something to click.
    pub(crate) fn raised(self) -> Self {
        Self { is_raised: true, ..self }
    }

    pub(crate) fn matches(&self, key: Key) -> bool {
        if matches!(self.role, Role::Absent | Role::Undrawn(ChoiceKind::TextBox { .. })) {
            return false;
        }
        match (self.key, key) {
            (ANY_LETTER, Key::Char(character)) => {
                matches!(cp858::capital(character), 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ß')
            }
            (Key::Char(own), Key::Char(character)) => own == character.to_ascii_uppercase(),
            (Key::Click { .. }, Key::Click { .. }) => true,
            (_, Key::Other) => false,
            (own, key) => own == key,
        }
    }

    pub(crate) fn is_listed(&self) -> bool {
        matches!(self.role, Role::Listed)
    }

    pub(super) fn is_preselected(&self) -> bool {
        self.is_listed() && self.is_preselected
    }

    pub(super) fn needs_place(&self) -> bool {
        self.is_listed() && self.place.is_none()
    }

    /// The width of its label with a space on each side.
    pub(super) fn natural_width(&self) -> usize {
        usize::from(self.label_width) + 2
    }

    /// Its place in the window's body. It is empty if the button is not drawn there.
    pub(super) fn area(&self) -> Rect {
        match self.place {
            Some(place) if !matches!(self.role, Role::Absent) => place.area(),
            _ => Rect::default(),
        }
    }

    pub(crate) fn key_name(&self) -> impl Display {
        machine::key_name(self.key)
    }

    pub(crate) fn draw(&self, body: &mut Pane, is_selected: bool) {
        if !self.is_listed() {
            return;
        }
        let mut part = body.part(self.area());
        let mut pane = if is_selected {
            part.on(Surface::Selected)
        } else if self.is_raised {
            part.on(Surface::Dialog)
        } else {
            part
        };
        pane.check_free(&self.label);
        pane.clear();
        pane.put(1, 0, Ink::Strong, self.label);
        if let Some(column) = self.hot_key_column {
            pane.change_ink(1 + usize::from(column), 0, Ink::Key);
        }
    }
}
