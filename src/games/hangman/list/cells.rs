//! Splits the lines of a list into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use serde::{Deserialize, Serialize};

use super::lines::{Line, MAX_CELL_SIZE};
use super::markup::{self, Markers};

/// What is between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Separator {
    /// As in any CSV file, a cell may be quoted. So it may with the next two.
    Comma,
    Semicolon,
    Tab,
    /// A dash, a colon, an equals sign or brackets, once in a line.
    Dash,
    /// Two or more.
    Spaces,
    /// Any of comma, semicolon and tab, as in a plain list of words.
    Any,
}

pub struct Cell<'a> {
    /// Counted from 0.
    pub column: u8,
    /// It is trimmed.
    pub text: &'a str,
    pub ends_row: bool,
}

pub(super) struct Splitter {
    separator: Separator,
    markers: Markers,
    csv: Reader,
    /// The start of the cell that `csv` is in.
    cell: [u8; MAX_CELL_SIZE],
    cell_size: usize,
    column: u8,
    /// Whether a row has begun but not ended. It takes several lines if a quoted cell does.
    pub(super) is_in_row: bool,
}

impl Splitter {
    #[inline(never)] // The builder is large.
    pub(super) fn new(separator: Separator, markers: Markers) -> Self {
        let delimiter = match separator {
            Separator::Semicolon => b';',
            Separator::Tab => b'\t',
            _ => b',',
        };
        let csv = ReaderBuilder::new().delimiter(delimiter).build();
        Self { separator, markers, csv, cell: [0; _], cell_size: 0, column: 0, is_in_row: false }
    }

    /// Takes a line that starts a row, or any line while in one.
    pub(super) fn push(&mut self, line: &Line, on_cell: &mut impl FnMut(Cell)) {
        let text = markup::trim(&line.text);
        self.is_in_row = true;
        match self.separator {
            Separator::Comma | Separator::Semicolon | Separator::Tab => {
                self.push_csv(line.text.as_bytes(), on_cell);
                return self.push_csv(if line.is_continued { b"" } else { b"\n" }, on_cell);
            }
            Separator::Dash if line.continues_last => {}
            Separator::Dash => {
                let item = markup::without_marker(text, self.markers);
                let (word, clue) = markup::split_at_dash(item, true).unwrap_or((item, ""));
                // The word's cell keeps the marker, so that only one is ever removed.
                self.end_cell(&text[..text.len() - item.len() + word.len()], false, on_cell);
                self.end_cell(clue, false, on_cell);
            }
            Separator::Spaces => {
                for cell in text.split("  ").filter(|cell| !markup::trim(cell).is_empty()) {
                    self.end_cell(cell, false, on_cell);
                }
            }
            Separator::Any => {
                for cell in markup::without_comment(text).split(markup::is_separator) {
                    self.end_cell(cell, false, on_cell);
                }
            }
        }
        if !line.is_continued {
            self.end_cell("", true, on_cell);
        }
    }

    fn push_csv(&mut self, mut input: &[u8], on_cell: &mut impl FnMut(Cell)) {
        while let [first, rest @ ..] = input {
            // People type a space after a comma, and a quote counts only at the very start of a cell.
            if *first == b' ' && self.cell_size == 0 {
                input = rest;
                continue;
            }
            let has_room = self.cell_size < MAX_CELL_SIZE;
            let output = if has_room { &mut self.cell[self.cell_size..] } else { &mut [0; 16][..] };
            let (result, read, written) = self.csv.read_field(input, output);
            input = &input[read..];
            self.cell_size += if has_room { written } else { 0 };
            if let ReadFieldResult::Field { record_end } = result {
                let cell = self.cell;
                // A cell that was cut may end inside a character.
                let text = cell[..core::mem::take(&mut self.cell_size)].utf8_chunks().next();
                self.end_cell(text.map_or("", |chunk| chunk.valid()), record_end, on_cell);
            }
        }
    }

    fn end_cell(&mut self, text: &str, ends_row: bool, on_cell: &mut impl FnMut(Cell)) {
        on_cell(Cell { column: self.column, text: markup::trim(text), ends_row });
        self.column = if ends_row { 0 } else { self.column.saturating_add(1) };
        self.is_in_row = !ends_row;
    }
}
