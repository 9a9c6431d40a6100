//! The first lines of a list, and what they show before they are split into cells.

use heapless::String;

use super::ListError;
use super::cells::{Row, Separator};
use super::lines::{Lines, MAX_LINE_SIZE};
use super::markup;
use crate::machine::Files;
use crate::text::CodePage;

const MAX_ROWS: usize = 50;

#[derive(Default)]
pub struct Sample {
    /// It starts with the first row, and has no comments.
    text: String<MAX_LINE_SIZE>,
    /// Whether most rows start with a bullet, or with numbering that counts up.
    pub(super) has_markers: bool,
}

impl Sample {
    #[inline(never)] // Holds the buffers.
    pub fn read(&mut self, files: &mut dyn Files, name: &str, code_page: Option<CodePage>) -> Result<(), ListError> {
        let mut row_count = 0;
        Lines::new(code_page).read(files, name, |lines, _| {
            let line = lines.text.trim_ascii();
            if markup::is_comment(line) || row_count == 0 && markup::is_blank(line) {
                return Ok(true);
            }
            row_count += usize::from(!markup::is_blank(line));
            Ok(self.text.push_str(&lines.text).is_ok() && row_count < MAX_ROWS)
        })?;
        self.has_markers = self.find_markers();
        Ok(())
    }

    /// Returns the lines, trimmed.
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split('\n').map(str::trim_ascii)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &str> {
        self.lines().filter(|line| !markup::is_blank(line))
    }

    /// Whether this many of the rows are several, and more than half.
    pub(super) fn is_most(&self, count: usize) -> bool {
        count >= 2 && 2 * count > self.rows().count()
    }

    fn find_markers(&self) -> bool {
        let marked = self.rows().filter(|&row| markup::without_marker(row, true) != row);
        // Initials may happen to count up, but seldom from A.
        let is_initial = |row: &&str| matches!(row.as_bytes(), [b'B'..=b'H' | b'J'..=b'Z', b'.', ..]);
        let mut count = 0;
        let mut certain_count = 0;
        let mut previous = "";
        for row in marked.skip_while(is_initial) {
            let (label, _) = markup::split_label(row);
            let counts_up = match (previous.as_bytes(), label.as_bytes()) {
                ([a], [b]) => a + 1 == *b,
                // A Roman numeral of several letters is no initial.
                (_, [b'A'..=b'z', _, ..]) => true,
                _ => previous.parse::<u32>().is_ok_and(|number| label.parse() == Ok(number.wrapping_add(1))),
            };
            count += 1;
            certain_count +=
                usize::from(counts_up || matches!(label, "" | "o") || markup::without_marker(row, false) != row);
            previous = label;
        }
        self.is_most(count) && 2 * certain_count >= count
    }

    /// Returns the likeliest separator, and whether it is certain. `usual` is the one that a table's name suggests.
    pub(super) fn separator(&self, usual: Option<Separator>) -> (Separator, bool) {
        let count = |has_it: &dyn Fn(&str) -> bool| {
            self.rows().filter(|row| has_it(markup::without_marker(row, self.has_markers))).count()
        };
        let [commas, semicolons, tabs] = [b',', b';', b'\t']
            .map(|sign| count(&|row| row.split('"').step_by(2).any(|part| part.as_bytes().contains(&sign))));
        let has_dashes = self.is_most(count(&|row| markup::split_at_dash(row, true).is_some()));
        let is_common = |count| count > 0 && 2 * count >= self.rows().count();
        match usual {
            None if has_dashes => (Separator::Dash, true),
            _ if is_common(tabs) || tabs > 0 && usual == Some(Separator::Tab) => (Separator::Tab, true),
            _ if is_common(semicolons) && semicolons > commas => (Separator::Semicolon, true),
            _ if is_common(commas) => (Separator::Comma, commas > semicolons),
            _ if has_dashes => (Separator::Dash, true),
            _ if self.is_most(count(&|row| markup::split_at_gap(markup::without_comment(row)).is_some())) => {
                (Separator::Spaces, true)
            }
            Some(usual) => (usual, semicolons + tabs == 0 && (commas == 0 || usual == Separator::Comma)),
            None => (Separator::Any, true),
        }
    }

    #[inline(never)] // Holds a row.
    pub fn for_each_row(&self, separator: Separator, on_row: &mut dyn FnMut(&Row)) {
        let mut row = Row::new(separator, self.has_markers);
        for line in self.text.split_inclusive('\n') {
            let is_in_row = row.is_open || !markup::is_blank(line.trim_ascii());
            if is_in_row && row.push(line).is_ok() && !row.is_open {
                on_row(&row);
            }
        }
    }
}
