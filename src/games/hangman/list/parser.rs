//! Turns the lines of a list into words, clues and notes.

use super::ListError;
use super::cells::{Row, Separator};
use super::layout::{Columns, Layout};
use super::lines::Lines;
use super::markup::{self, is_separator};
use super::note::{MAX_CLUE_LENGTH, Note, Reason, has_other_script};
use crate::games::hangman::word::{self, MAX_WORD_LENGTH, Word};
use crate::text;

/// Something that a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item<'a> {
    /// The clue is UTF-8, and may be empty.
    Entry {
        word: &'a Word,
        clue: &'a [u8],
    },
    Note(Note<'a>),
}

pub(super) struct Parser<'a> {
    layout: Layout,
    on_item: &'a mut dyn FnMut(Item),
    pub(super) word_count: u32,
    /// The rows so far, up to 255.
    row_count: u8,
    /// The line that the row starts on.
    pub(super) row_line: u32,
    is_after_gap: bool,
    /// Whether the row's cells are still to be played.
    has_entries: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(layout: Layout, on_item: &'a mut dyn FnMut(Item)) -> Self {
        Self { layout, on_item, word_count: 0, row_count: 0, row_line: 0, is_after_gap: false, has_entries: false }
    }

    fn is_plain(&self) -> bool {
        self.layout.separator == Separator::Any && self.layout.columns == Columns::AllWords
    }

    /// Takes the lines that come next, while they are like nearly every line of a long list: one word after another.
    /// Returns whether it took any.
    pub(super) fn add_plain_lines(&mut self, lines: &mut Lines) -> bool {
        let may_be_title = self.layout.has_markers || self.row_count <= self.layout.heading_rows || self.is_after_gap;
        if !self.is_plain() || may_be_title || !lines.text.ends_with('\n') {
            return false;
        }
        let count_before = self.word_count;
        while let Some(letters) = lines.reader.take_line_of_letters(MAX_WORD_LENGTH)
            && let Some(word) = Word::from_letters(letters)
        {
            lines.number += 1;
            self.word_count += 1;
            (self.on_item)(Item::Entry { word: &word, clue: &[] });
        }
        self.word_count > count_before
    }

    #[inline(never)] // Keeps its frame off the stack between the parts of a list.
    pub(super) fn add(&mut self, lines: &Lines, row: &mut Row) -> Result<(), ListError> {
        let line = lines.text.trim_ascii();
        if lines.starts_line && !row.is_open {
            self.row_line = lines.number;
            self.has_entries = false;
            if markup::is_blank(line) {
                self.is_after_gap = true;
                return Ok(());
            } else if markup::is_comment(line) {
                self.note(line.trim_end_matches(is_separator), Reason::Comment);
                return Ok(());
            }
            self.start_row(line.trim_end_matches(is_separator), lines.is_underlined());
        }
        if !lines.starts_line && !self.is_plain() || row.push(&lines.text).is_err() {
            return Err(ListError::LongRow(self.row_line));
        }
        if self.has_entries && !row.is_open {
            self.add_row(row, lines.number);
        }
        Ok(())
    }

    fn start_row(&mut self, text: &str, is_underlined: bool) {
        self.row_count = self.row_count.saturating_add(1);
        let item = markup::without_comment(markup::without_marker(text, self.layout.has_markers));
        let entry = markup::split_at_dash(item, false);
        let is_one_cell = !text.contains(is_separator) && entry.is_none();
        let is_title = core::mem::take(&mut self.is_after_gap) && is_underlined
            || is_one_cell && markup::is_title(text, self.layout.has_markers);
        let is_heading = self.row_count <= self.layout.heading_rows || self.row_count > 1 && is_title;
        match entry {
            _ if is_heading && is_one_cell && self.row_count == 1 => self.note(text, Reason::Title),
            _ if is_heading => self.note(text, Reason::Heading),
            Some((word, clue)) if self.is_plain() => self.add_entry(word, clue.trim_ascii()),
            _ => self.has_entries = true,
        }
    }

    fn add_row(&mut self, row: &Row, last_line: u32) {
        let has_markers = self.layout.has_markers;
        let word_in = |column: usize, cell| markup::without_marker(cell, has_markers && column == 0);
        let Columns::Chosen { word, clue } = self.layout.columns else {
            for (column, cell) in row.cells().enumerate() {
                self.add_entry(word_in(column, cell), "");
            }
            return;
        };
        let cell = |column: u8| row.cells().nth(column.into()).unwrap_or_default();
        self.add_entry(word_in(word.into(), cell(word)), clue.map_or("", cell));
        for extra in row.cells().skip(self.layout.width).filter(|cell| !cell.is_empty()) {
            self.note(extra, Reason::ExtraCell);
        }
        if last_line > self.row_line {
            self.note(cell(word), Reason::SeveralLines(last_line));
        }
    }

    fn add_entry(&mut self, cell: &str, clue: &str) {
        let text = markup::unquote(cell);
        let word = match Word::parse(text.chars()) {
            Ok(word) => word,
            Err(_) if text.is_empty() && clue.is_empty() => return,
            Err(_) if text.is_empty() => return self.note(clue, Reason::ClueWithoutWord),
            Err(_) if has_other_script(text) => return self.note(text, Reason::OtherScript),
            Err(reason) => return self.note(text, Reason::Unplayable(reason)),
        };
        self.word_count += 1;
        (self.on_item)(Item::Entry { word: &word, clue: if has_other_script(clue) { &[] } else { clue.as_bytes() } });

        let is_unshown = |character: char| !character.is_ascii() && text::approximate(character).is_none();
        let reasons = [
            (clue.is_empty() && markup::split_at_dash(text, true).is_some()).then_some(Reason::MayHaveClue),
            text.contains(word::loses_accent).then_some(Reason::LetterSimplified),
            clue.contains(is_unshown).then_some(Reason::ClueNotShown),
            clue.chars().nth(MAX_CLUE_LENGTH).map(|_| Reason::ClueTooLong),
        ];
        for reason in reasons.into_iter().flatten() {
            self.note(text, reason);
        }
    }

    fn note(&mut self, text: &str, reason: Reason) {
        (self.on_item)(Item::Note(Note { line: self.row_line, text: text.as_bytes(), reason }));
    }
}
