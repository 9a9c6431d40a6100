//! A box of text that wraps, scrolls and can be edited.

use core::ops::Range;

use heapless::VecView;

use super::pane::Pane;
use super::style::{Ink, Surface};
use crate::dos::far::Text;
use crate::machine::Key;
use crate::machine::Rect;
use crate::text;

pub(super) const NO_GLYPH: Text = text!("The PC's screen cannot show that character.");
pub(super) const NO_ROOM: Text = text!("There is no room for more. Backspace erases.");
pub(super) const PASTE_CUT: Text = text!("There is no room for all of the pasted text, so its end was left out.");
pub(super) const PASTE_INEXACT: Text = text!("The text was pasted. What the PC cannot show is now ?.");

pub(crate) struct Editor<'a> {
    /// Code page 437, with `\n` between paragraphs.
    codes: &'a mut VecView<u8>,
    area: Rect,
    cursor: usize,
    first_visible_line: usize,
    /// Whether it has been edited since it was last filled.
    pub(crate) is_changed: bool,
}

impl<'a> Editor<'a> {
    /// `area` is its place in a window's body.
    pub(crate) fn new(codes: &'a mut VecView<u8>, area: Rect) -> Self {
        Self { codes, area, cursor: 0, first_visible_line: 0, is_changed: false }
    }

    pub(crate) fn codes(&self) -> &[u8] {
        self.codes
    }

    pub(crate) fn replace(&mut self, codes: &[u8]) {
        self.codes.clear();
        self.codes.extend(codes.iter().copied());
        self.cursor = 0;
        self.first_visible_line = 0;
        self.is_changed = false;
    }

    /// There must be room for it.
    pub(crate) fn append(&mut self, code: u8) {
        self.codes.push(code).expect("the text fits");
    }

    /// Each must have room for the other's text.
    pub(crate) fn swap(&mut self, other: &mut Editor) {
        let own_length = self.codes.len();
        let other_length = other.codes.len();
        for codes in [&mut *self.codes, &mut *other.codes] {
            codes.resize(own_length.max(other_length), 0).expect("each text fits the other box");
        }
        self.codes.swap_with_slice(other.codes);
        self.codes.truncate(other_length);
        other.codes.truncate(own_length);
        self.cursor = 0;
        self.first_visible_line = 0;
        self.is_changed = true;
        other.first_visible_line = 0;
    }

    /// The last column is left for the cursor. After a final break there is an empty line.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let length = self.codes.len();
        let mut lines = text::wrap(self.codes, self.area.width - 1);
        let mut last_end = None;
        core::iter::from_fn(move || {
            let line = match lines.next() {
                Some(line) => {
                    let start = line.as_ptr().addr() - self.codes.as_ptr().addr();
                    start..start + line.len()
                }
                None if last_end == Some(length) => return None,
                None => length..length,
            };
            last_end = Some(line.end);
            Some(line)
        })
    }

    /// The number and the range of the line that the cursor is in.
    fn cursor_line(&self) -> (usize, Range<usize>) {
        self.lines().take_while(|line| line.start <= self.cursor).enumerate().last().unwrap_or_default()
    }

    /// The offset in the text that is nearest to a column of a line.
    fn offset_at(&self, line_number: usize, column: usize) -> usize {
        let mut lines = self.lines().skip(line_number);
        let Some(line) = lines.next() else { return self.codes.len() };
        // Where a long word was cut, the line's end is the next one's start.
        let last = lines.next().map_or(line.end, |next| line.end.min(next.start - 1));
        last.min(line.start + column)
    }

    pub(crate) fn click(&mut self, (x, y): (usize, usize)) {
        if self.area.contains((x, y)) {
            self.cursor = self.offset_at(self.first_visible_line + y - self.area.y, x - self.area.x);
        }
    }

    pub(crate) fn overflows(&self) -> bool {
        self.first_visible_line > 0 || self.lines().nth(self.area.height).is_some()
    }

    pub(crate) fn scroll_up(&mut self) {
        self.first_visible_line = self.first_visible_line.saturating_sub(self.area.height - 1);
    }

    pub(crate) fn scroll_down(&mut self) {
        let limit = self.lines().count().saturating_sub(self.area.height);
        self.first_visible_line = limit.min(self.first_visible_line + self.area.height - 1);
    }

    /// An error is what to tell the player.
    pub(crate) fn handle_key(&mut self, key: Key) -> Result<(), Text> {
        match key {
            Key::Char(character) => {
                for code in text::approximate(character).ok_or(NO_GLYPH)? {
                    self.insert(code)?;
                }
            }
            Key::Enter => self.insert(b'\n')?,
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.delete();
            }
            Key::Backspace => {}
            Key::Delete => self.delete(),
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = self.codes.len().min(self.cursor + 1),
            _ => {
                let (number, line) = self.cursor_line();
                let column = self.cursor - line.start;
                self.cursor = match key {
                    Key::Home => self.offset_at(number, 0),
                    Key::End => self.offset_at(number, self.area.width),
                    Key::Up => self.offset_at(number.saturating_sub(1), column),
                    Key::Down => self.offset_at(number + 1, column),
                    Key::PageUp => self.offset_at(number.saturating_sub(self.area.height), column),
                    Key::PageDown => self.offset_at(number + self.area.height, column),
                    _ => return Err(text!("That key does nothing here. Type, or press a key that is shown.")),
                };
            }
        }
        Ok(())
    }

    /// Inserts as much of a text as fits. An error is what to tell the player.
    pub(crate) fn paste(&mut self, pasted: &str) -> Result<(), Text> {
        let mut result = Ok(());
        for character in text::pasted_characters(pasted) {
            let codes = text::approximate(character).unwrap_or_else(|| {
                result = Err(PASTE_INEXACT);
                [b'?'].into()
            });
            for code in codes {
                self.insert(code).map_err(|_| PASTE_CUT)?;
            }
        }
        result
    }

    fn insert(&mut self, code: u8) -> Result<(), Text> {
        self.codes.insert(self.cursor, code).map_err(|_| NO_ROOM)?;
        self.cursor += 1;
        self.is_changed = true;
        Ok(())
    }

    fn delete(&mut self) {
        if self.cursor < self.codes.len() {
            self.codes.remove(self.cursor);
            self.is_changed = true;
        }
    }

    /// With the cursor, it scrolls to keep that in view.
    pub(crate) fn draw(&mut self, body: &mut Pane, ink: Ink, has_cursor: bool) {
        let mut pane = body.patch(self.area, Surface::Field);
        if has_cursor {
            let (number, line) = self.cursor_line();
            self.first_visible_line =
                self.first_visible_line.clamp((number + 1).saturating_sub(self.area.height), number);
            pane.cursor(self.cursor - line.start, number - self.first_visible_line);
        }
        for (y, line) in self.lines().skip(self.first_visible_line).take(self.area.height).enumerate() {
            pane.glyphs(0, y, ink, &self.codes[line]);
        }
    }
}
