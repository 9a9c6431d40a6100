//! Splits the lines of a table into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::lines::{Line, MAX_LINE_SIZE};
use super::markup::{self, Markers};

/// Cells after these are dropped.
pub(super) const MAX_COLUMNS: usize = 8;

/// What is between a word and its clue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Delimiter {
    /// A comma, a semicolon or a tab, with quotes as in any CSV file.
    Byte(u8),
    /// A dash, a colon or an equals sign.
    Dash,
}

/// Collects one row at a time. A row takes several lines if a quoted cell does.
pub(super) struct Rows {
    delimiter: Delimiter,
    reader: Reader,
    /// The cells, end to end. What does not fit is dropped.
    text: [u8; MAX_LINE_SIZE],
    size: usize,
    ends: [usize; MAX_COLUMNS],
    cell_count: usize,
    /// The number of the line that the row starts on.
    pub(super) first_line: u32,
    /// Whether the row has begun but not ended.
    pub(super) is_open: bool,
}

impl Rows {
    #[inline(never)] // The builder is large.
    pub(super) fn new(delimiter: Delimiter) -> Self {
        let reader = match delimiter {
            Delimiter::Byte(byte) => ReaderBuilder::new().delimiter(byte).build(),
            Delimiter::Dash => Reader::default(),
        };
        let text = [0; MAX_LINE_SIZE];
        Self { delimiter, reader, text, size: 0, ends: [0; MAX_COLUMNS], cell_count: 0, first_line: 0, is_open: false }
    }

    /// Forgets any open row, to start again from the top of the file.
    pub(super) fn reset(&mut self) {
        self.is_open = false;
        if self.delimiter != Delimiter::Dash {
            self.reader.reset();
        }
    }

    /// Adds a line that is not blank, or any line of an open row.
    pub(super) fn push(&mut self, line: &Line) {
        if !self.is_open {
            self.size = 0;
            self.cell_count = 0;
            self.first_line = line.number;
            self.is_open = true;
        }
        let bytes = line.bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line.bytes);
        if self.delimiter != Delimiter::Dash {
            self.push_csv(bytes);
            if line.is_last_piece {
                self.push_csv(b"\n");
            }
            return;
        }
        if line.is_first_piece {
            let item = markup::without_marker(markup::trim(bytes), Markers::NotExpected);
            let (word, clue) = markup::split_at_dash(item).unwrap_or((item, &[]));
            for cell in [word, clue] {
                self.text[self.size..][..cell.len()].copy_from_slice(cell);
                self.size += cell.len();
                self.end_cell();
            }
        }
        self.is_open = !line.is_last_piece;
    }

    fn push_csv(&mut self, mut input: &[u8]) {
        let mut dropped = [0; 16];
        while let [first, rest @ ..] = input {
            // People type a space after a comma, and a quote counts only at the very start of a cell.
            if *first == b' ' && self.size == self.start_of(self.cell_count) {
                input = rest;
                continue;
            }
            let has_room = self.size < self.text.len() && self.cell_count < MAX_COLUMNS;
            let output = if has_room { &mut self.text[self.size..] } else { &mut dropped[..] };
            let (result, read, written) = self.reader.read_field(input, output);
            input = &input[read..];
            if has_room {
                self.size += written;
            }
            if let ReadFieldResult::Field { record_end } = result {
                self.end_cell();
                self.is_open = !record_end;
            }
        }
    }

    fn end_cell(&mut self) {
        if let Some(end) = self.ends.get_mut(self.cell_count) {
            *end = self.size;
            self.cell_count += 1;
        }
    }

    fn start_of(&self, column: usize) -> usize {
        column.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    /// Returns a trimmed cell of the row. It is empty if the row has no such cell.
    pub(super) fn cell(&self, column: usize) -> &[u8] {
        if column < self.cell_count { markup::trim(&self.text[self.start_of(column)..self.ends[column]]) } else { &[] }
    }

    /// Returns the first cell from `column` on that is not empty, with its column.
    pub(super) fn first_filled(&self, column: usize) -> Option<(usize, &[u8])> {
        (column..self.cell_count).map(|column| (column, self.cell(column))).find(|(_, cell)| !cell.is_empty())
    }
}
