//! A box of text that wraps, scrolls and can be edited.

use core::ops::Range;

use heapless::VecView;

use super::{Ink, Pane, Rect, Surface};
use crate::machine::Key;
use crate::text::{self, cp437};

pub(crate) struct Editor<'a> {
    /// Code page 437, with `\n` between paragraphs.
    codes: &'a mut VecView<u8>,
    area: Rect,
    cursor: usize,
    /// The first line in view.
    top: usize,
    /// It has been edited since it was filled.
    pub(crate) is_changed: bool,
}

impl<'a> Editor<'a> {
    /// `area` is its place in a window's body.
    pub(crate) fn new(codes: &'a mut VecView<u8>, area: Rect) -> Self {
        Self { codes, area, cursor: 0, top: 0, is_changed: false }
    }

    pub(crate) fn codes(&self) -> &[u8] {
        self.codes
    }

    pub(crate) fn replace(&mut self, codes: &[u8]) {
        self.codes.clear();
        self.codes.extend(codes.iter().copied());
        (self.cursor, self.top, self.is_changed) = (0, 0, false);
    }

    pub(crate) fn append(&mut self, code: u8) {
        self.codes.extend([code]);
    }

    /// Each must have room for the other's text.
    pub(crate) fn swap(&mut self, other: &mut Editor) {
        let lengths = (self.codes.len(), other.codes.len());
        for codes in [&mut *self.codes, &mut *other.codes] {
            codes.extend((codes.len()..lengths.0.max(lengths.1)).map(|_| 0));
        }
        self.codes.swap_with_slice(other.codes);
        self.codes.truncate(lengths.1);
        other.codes.truncate(lengths.0);
        (self.cursor, self.top, other.top, self.is_changed) = (0, 0, 0, true);
    }

    /// The last column is left for the cursor. After a final break there is an empty line.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let (start, length) = (self.codes.as_ptr().addr(), self.codes.len());
        let mut lines = text::wrap(self.codes, self.area.width - 1);
        let mut reached = None;
        core::iter::from_fn(move || {
            let line = match lines.next() {
                Some(line) => line.as_ptr().addr() - start..line.as_ptr().addr() - start + line.len(),
                None => (reached != Some(length)).then_some(length..length)?,
            };
            reached = Some(line.end);
            Some(line)
        })
    }

    /// The cursor's line, and that line's number.
    fn cursor_line(&self) -> (usize, Range<usize>) {
        self.lines().take_while(|line| line.start <= self.cursor).enumerate().last().unwrap_or_default()
    }

    fn move_to(&mut self, number: usize, column: usize) {
        let mut lines = self.lines().skip(number);
        let Some(line) = lines.next() else {
            drop(lines);
            return self.cursor = self.codes.len();
        };
        // Where a long word was cut, the line's end is the next one's start.
        let last = lines.next().map_or(line.end, |next| line.end.min(next.start - 1));
        drop(lines);
        self.cursor = last.min(line.start + column);
    }

    pub(crate) fn click(&mut self, place: (usize, usize)) {
        if self.area.contains(place) {
            self.move_to(self.top + place.1 - self.area.y, place.0 - self.area.x);
        }
    }

    pub(crate) fn overflows(&self) -> bool {
        self.top > 0 || self.lines().nth(self.area.height).is_some()
    }

    pub(crate) fn scroll(&mut self, down: bool) {
        let (page, last_top) = (self.area.height - 1, self.lines().count().saturating_sub(self.area.height));
        self.top = if down { last_top.min(self.top + page) } else { self.top.saturating_sub(page) };
    }

    pub(crate) fn edit(&mut self, key: Key) -> Result<(), &'static str> {
        match key {
            Key::Char(character) => {
                let code = cp437::encode(character).filter(|&code| code >= b' ');
                self.insert(code.ok_or("The PC's screen cannot show that character.")?)?;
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
                match key {
                    Key::Home => self.move_to(number, 0),
                    Key::End => self.move_to(number, self.area.width),
                    Key::Up => self.move_to(number.saturating_sub(1), column),
                    Key::Down => self.move_to(number + 1, column),
                    Key::PageUp => self.move_to(number.saturating_sub(self.area.height), column),
                    Key::PageDown => self.move_to(number + self.area.height, column),
                    _ => return Err("That key does nothing here. Type, or press a key that is shown."),
                }
            }
        }
        Ok(())
    }

    fn insert(&mut self, code: u8) -> Result<(), &'static str> {
        self.codes.insert(self.cursor, code).map_err(|_| "There is no room for more. Backspace erases.")?;
        (self.cursor, self.is_changed) = (self.cursor + 1, true);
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
            self.top = self.top.clamp((number + 1).saturating_sub(self.area.height), number);
            pane.cursor(self.cursor - line.start, number - self.top);
        }
        for (y, line) in self.lines().skip(self.top).take(self.area.height).enumerate() {
            pane.glyphs(0, y, ink, &self.codes[line]);
        }
    }
}
