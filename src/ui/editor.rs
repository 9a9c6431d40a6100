//! A box of text that wraps, scrolls and can be edited.
//!
//! It keeps every character that it is given. The screen shows each in one cell, by the nearest glyph that it has.

use core::ops::Range;

use heapless::{Deque, Vec, VecView};

use super::pane::Pane;
use super::style::{Ink, Surface};
use crate::dos::far::Text;
use crate::machine::Rect;
use crate::machine::{COLUMNS, Key, Pasted, ROWS};
use crate::text;

pub(super) const NO_GLYPH: Text = text!("The screen cannot show that character.");
pub(super) const NO_ROOM: Text = text!("There is no room for more. Backspace erases.");
pub(super) const PASTE_CUT: Text = text!("There is no room for all of the pasted text, so its end was left out.");
const PASTE_REFUSED: Text = text!("Nothing was pasted: the text has a character that the screen cannot show.");

pub(crate) struct Editor<'a> {
    /// UTF-8, with `\n` between paragraphs.
    bytes: &'a mut VecView<u8>,
    /// In characters, as is the limit.
    length: usize,
    max_length: usize,
    area: Rect,
    cursor: usize,
    first_visible_line: usize,
    /// Whether it has been edited since it was last filled.
    pub(crate) is_changed: bool,
}

impl<'a> Editor<'a> {
    /// `area` is its place in a window's body.
    pub(crate) fn new(bytes: &'a mut VecView<u8>, max_length: usize, area: Rect) -> Self {
        Self { bytes, length: 0, max_length, area, cursor: 0, first_visible_line: 0, is_changed: false }
    }

    /// Whether a character is text, and not a control code.
    pub(crate) fn takes(character: char) -> bool {
        matches!(character, '\t' | '\n' | '\x0C' | ' '..)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes
    }

    pub(crate) fn text(&self) -> &str {
        str::from_utf8(self.bytes).expect("it holds whole characters")
    }

    /// Describes the box to a machine that has text boxes of its own.
    #[cfg(feature = "std")]
    pub(crate) fn button(&self, is_editable: bool) -> super::Button<'_> {
        super::Button::text_box(self.area, self.text(), is_editable)
    }

    /// In characters.
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    /// Whether it could hold a text of so many characters and bytes.
    pub(crate) fn has_room_for(&self, length: usize, size: usize) -> bool {
        length <= self.max_length && size <= self.bytes.capacity()
    }

    /// Whether the screen has a glyph for each of its characters.
    pub(crate) fn is_shown_exactly(&self) -> bool {
        self.text().chars().all(|character| text::cp858::encode(character).is_some())
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.length = 0;
        self.cursor = 0;
        self.first_visible_line = 0;
        self.is_changed = false;
    }

    /// Adds a byte of UTF-8. There must be room for the whole character.
    pub(crate) fn append(&mut self, byte: u8) {
        self.bytes.push(byte).expect("the text fits");
        self.length += usize::from(!is_continuation(byte));
    }

    /// Each must have room for the other's text.
    pub(crate) fn swap(&mut self, other: &mut Editor) {
        let own_length = self.bytes.len();
        let other_length = other.bytes.len();
        for bytes in [&mut *self.bytes, &mut *other.bytes] {
            bytes.resize(own_length.max(other_length), 0).expect("each text fits the other box");
        }
        self.bytes.swap_with_slice(other.bytes);
        self.bytes.truncate(other_length);
        other.bytes.truncate(own_length);
        core::mem::swap(&mut self.length, &mut other.length);
        self.cursor = 0;
        self.first_visible_line = 0;
        self.is_changed = true;
        other.first_visible_line = 0;
    }

    /// The last column is left for the cursor. After a final break there is an empty line.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let width = self.area.width - 1;
        let mut next_start = Some(0);
        core::iter::from_fn(move || {
            let start = next_start?;
            let rest = &self.bytes[start..];
            let line = text::wrap(rest, size_of_cells(rest, width)).next().unwrap_or_default();
            let end = start + line.len();
            next_start = self.bytes.get(end).map(|byte| end + usize::from(matches!(byte, b' ' | b'\n')));
            Some(start..end)
        })
    }

    /// Returns the offset of the cell before the one at this offset.
    fn previous_cell(&self, offset: usize) -> usize {
        (0..offset).rfind(|&offset| starts_cell(&self.bytes[offset..])).unwrap_or(0)
    }

    fn cursor_column(&self, line: &Range<usize>) -> usize {
        (line.start..self.cursor).filter(|&offset| starts_cell(&self.bytes[offset..])).count()
    }

    /// The number and the range of the line that the cursor is in.
    fn cursor_line(&self) -> (usize, Range<usize>) {
        self.lines().take_while(|line| line.start <= self.cursor).enumerate().last().unwrap_or_default()
    }

    /// The offset in the text that is nearest to a column of a line.
    fn offset_at(&self, line_number: usize, column: usize) -> usize {
        let mut lines = self.lines().skip(line_number);
        let Some(line) = lines.next() else { return self.bytes.len() };
        // Where a long word was cut, the line's end is the next one's start.
        let last = lines.next().map_or(line.end, |next| self.previous_cell(next.start));
        last.min(line.start + size_of_cells(&self.bytes[line], column))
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
            Key::Char(character) if Self::takes(character) => self.insert(character)?,
            Key::Char(_) => return Err(NO_GLYPH),
            Key::Enter => self.insert('\n')?,
            Key::Backspace if self.cursor > 0 => {
                self.cursor = self.previous_cell(self.cursor);
                self.delete();
            }
            Key::Backspace => {}
            Key::Delete => self.delete(),
            Key::Left => self.cursor = self.previous_cell(self.cursor),
            Key::Right => self.cursor += size_of_cells(&self.bytes[self.cursor..], 1),
            _ => {
                let (number, line) = self.cursor_line();
                let column = self.cursor_column(&line);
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
    pub(crate) fn paste(&mut self, pasted: Pasted) -> Result<(), Text> {
        if !text::pasted_characters(pasted.text).all(Self::takes) {
            return Err(PASTE_REFUSED);
        }
        if pasted.replaces_all {
            self.clear();
        }
        text::pasted_characters(pasted.text).try_for_each(|character| self.insert(character)).map_err(|_| PASTE_CUT)
    }

    fn insert(&mut self, character: char) -> Result<(), Text> {
        // Reading a file drops every byte order mark, so a text with one would not come back the same.
        if character == '\u{FEFF}' {
            return Ok(());
        }
        let size = character.len_utf8();
        if !self.has_room_for(self.length + 1, self.bytes.len() + size) {
            return Err(NO_ROOM);
        }
        for byte in character.encode_utf8(&mut [0; 4]).bytes() {
            self.bytes.insert(self.cursor, byte).map_err(|_| NO_ROOM)?;
            self.cursor += 1;
        }
        self.length += 1;
        self.is_changed = true;
        Ok(())
    }

    fn delete(&mut self) {
        let size = size_of_cells(&self.bytes[self.cursor..], 1);
        self.length -= self.bytes.drain(self.cursor..self.cursor + size).filter(|&byte| !is_continuation(byte)).count();
        self.is_changed |= size > 0;
    }

    /// With the cursor, it scrolls to keep that in view.
    pub(crate) fn draw(&mut self, body: &mut Pane, ink: Ink, has_cursor: bool) {
        let mut pane = body.patch(self.area, Surface::Field);
        let height = self.area.height;
        let mut first_visible = self.first_visible_line;
        // Wrapping is most of a key's cost, so the lines on the way to the cursor are kept for drawing.
        let mut lines = self.lines().peekable();
        let mut kept = Deque::<Range<usize>, ROWS>::new();
        let mut dropped = 0;
        while has_cursor && let Some(line) = lines.next_if(|line| line.start <= self.cursor) {
            if kept.len() == height {
                kept.pop_front();
                dropped += 1;
            }
            kept.push_back(line).expect("the box is no taller than the screen");
        }
        if let Some(line) = kept.back() {
            let number = dropped + kept.len() - 1;
            first_visible = first_visible.clamp(dropped, number);
            pane.cursor(self.cursor_column(line), number - first_visible);
        }
        for (y, line) in kept.iter().cloned().chain(lines).skip(first_visible - dropped).take(height).enumerate() {
            let line = &self.bytes[line];
            if line.iter().all(|byte| matches!(byte, b' '..=b'~')) {
                pane.glyphs(0, y, ink, line);
            } else {
                let characters = text::composed(str::from_utf8(line).unwrap_or_default().chars());
                let glyphs: Vec<u8, COLUMNS> = characters.filter_map(glyph).take(COLUMNS).collect();
                pane.glyphs(0, y, ink, &glyphs);
            }
        }
        self.first_visible_line = first_visible;
    }
}

fn is_continuation(byte: u8) -> bool {
    matches!(byte, 0x80..=0xBF)
}

/// Whether some UTF-8 starts with a character other than a combining accent, which shares the cell before it.
fn starts_cell(bytes: &[u8]) -> bool {
    !matches!(bytes, [0x80..=0xBF | 0xCC, ..] | [0xCD, ..=0xAF, ..])
}

/// Returns how many bytes the first cells of a text take.
fn size_of_cells(bytes: &[u8], count: usize) -> usize {
    if bytes[..bytes.len().min(count + 1)].is_ascii() {
        return count.min(bytes.len());
    }
    (0..bytes.len()).filter(|&offset| offset == 0 || starts_cell(&bytes[offset..])).nth(count).unwrap_or(bytes.len())
}

/// Returns what a character's cell shows, unless it has none.
fn glyph(character: char) -> Option<u8> {
    let nearest = text::for_screen(character).map_or(b'?', |codes| codes.first().copied().unwrap_or(b' '));
    (!matches!(character, '\u{300}'..='\u{36F}')).then_some(nearest)
}
