//! Splits the lines of a list into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use heapless::{CapacityError, Vec};
use serde::{Deserialize, Serialize};

use super::lines::MAX_LINE_SIZE;
use super::markup;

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

/// Ends each cell in a row's buffer. No list has this code.
const CELL_END: u8 = 0;

/// One row of a list at a time.
pub struct Row {
    separator: Separator,
    has_markers: bool,
    csv: Reader,
    bytes: Vec<u8, MAX_LINE_SIZE>,
    /// Whether a quoted cell goes on in the next line.
    pub(super) is_open: bool,
}

impl Row {
    #[inline(never)] // The builder is large.
    pub(super) fn new(separator: Separator, has_markers: bool) -> Self {
        let delimiter = match separator {
            Separator::Semicolon => b';',
            Separator::Tab => b'\t',
            _ => b',',
        };
        let csv = ReaderBuilder::new().delimiter(delimiter).build();
        Self { separator, has_markers, csv, bytes: Vec::new(), is_open: false }
    }

    /// Takes the next line, which starts another row unless this one is open. It fails if the row is too long.
    pub(super) fn push(&mut self, line: &str) -> Result<(), CapacityError> {
        if !self.is_open {
            self.bytes.clear();
        }
        let text = line.trim_ascii();
        let mut add = |cell: &str| {
            self.bytes.extend_from_slice(cell.as_bytes())?;
            self.bytes.extend_from_slice(&[CELL_END])
        };
        match self.separator {
            Separator::Comma | Separator::Semicolon | Separator::Tab => self.push_csv(line.as_bytes()),
            Separator::Dash => {
                let item = markup::without_marker(text, self.has_markers);
                let (word, clue) = markup::split_at_dash(item, true).unwrap_or((item, ""));
                // The word's cell keeps the marker, as in any other row.
                add(text.get(..text.len() - item.len() + word.len()).unwrap_or(word)).and(add(clue))
            }
            Separator::Spaces => {
                let mut rest = text;
                while let Some((cell, after)) = markup::split_at_gap(rest) {
                    add(cell)?;
                    rest = after;
                }
                add(rest)
            }
            Separator::Any => markup::without_comment(text).split(markup::is_separator).try_for_each(add),
        }
    }

    fn push_csv(&mut self, mut input: &[u8]) -> Result<(), CapacityError> {
        let mut output = [0; 64];
        while let [first, rest @ ..] = input {
            // People type a space after a comma, and a quote counts only at the very start of a cell.
            if *first == b' ' && self.bytes.last().is_none_or(|&last| last == CELL_END) {
                input = rest;
                continue;
            }
            let (result, read, written) = self.csv.read_field(input, &mut output);
            input = &input[read..];
            self.bytes.extend_from_slice(&output[..written])?;
            if matches!(result, ReadFieldResult::Field { .. }) {
                self.bytes.extend_from_slice(&[CELL_END])?;
            }
            self.is_open = result != ReadFieldResult::Field { record_end: true };
        }
        Ok(())
    }

    /// Returns the cells, trimmed, up to the last that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let end = char::from(CELL_END);
        str::from_utf8(&self.bytes).unwrap_or_default().trim_end_matches([' ', end]).split(end).map(str::trim_ascii)
    }
}
