//! Turns the lines of a list into words, clues and notes.

use super::layout::{Layout, Table};
use super::lines::{Line, is_separator};
use super::markup::{self, Markers};
use super::note::{self, MAX_CLUE_LENGTH, Note, Reason};
use super::rows::Rows;
use crate::games::hangman::word::{self, BadWord, Word};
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
    /// The line that is being read.
    line: u32,
    /// The last line that was blank. The start of the file counts as one.
    last_blank_line: u32,
    has_title: bool,
    /// The last line that is played although it may be a title or a heading.
    doubtful_line: u32,
    skips_rest_of_line: bool,
    /// The last piece of a long line ended in the middle of a cell.
    is_in_long_cell: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(layout: Layout, on_item: &'a mut dyn FnMut(Item)) -> Self {
        Self {
            layout,
            on_item,
            word_count: 0,
            line: 0,
            last_blank_line: 0,
            has_title: false,
            doubtful_line: layout.doubtful_line,
            skips_rest_of_line: false,
            is_in_long_cell: false,
        }
    }

    /// `rows` is there if the list is a table.
    #[inline(always)] // Called for each line.
    pub(super) fn add(&mut self, line: &Line, rows: Option<&mut Rows>) {
        // Nearly every line of a long list is like this.
        if line.is_only_letters
            && rows.is_none()
            && self.layout.markers == Markers::NotExpected
            && line.is_first_piece
            && line.number > self.layout.last_heading_line.max(self.last_blank_line + 1)
            && let Some(word) = Word::from_letters(line.bytes)
        {
            self.word_count += 1;
            (self.on_item)(Item::Entry { word: &word, clue: &[] });
        } else {
            self.add_any(line, rows);
        }
    }

    fn add_any(&mut self, line: &Line, rows: Option<&mut Rows>) {
        self.line = line.number;
        let is_in_row = rows.as_ref().is_some_and(|rows| rows.is_open);
        if line.is_first_piece {
            self.skips_rest_of_line = !is_in_row && self.skip_if_not_words(line);
        }
        if self.skips_rest_of_line {
            return;
        }
        match (rows, self.layout.table) {
            (Some(rows), Some(table)) => {
                rows.push(line);
                if !rows.is_open {
                    self.add_row(rows, table);
                }
            }
            _ => self.add_cells(line),
        }
    }

    /// Returns whether a line is blank, a comment, a title or a heading.
    fn skip_if_not_words(&mut self, line: &Line) -> bool {
        let mut text = markup::trim(line.bytes);
        if markup::is_blank(text) {
            self.last_blank_line = line.number;
            return true;
        }
        let is_underlined = line.is_underlined() && self.last_blank_line + 1 == line.number;
        let is_later = line.number > self.layout.first_line;
        let is_one_cell = !text.iter().any(|&byte| is_separator(byte));
        let is_marked = markup::without_marker(text, self.layout.markers).len() < text.len();
        let lacks_marker = is_one_cell && self.layout.markers == Markers::Expected && !is_marked;
        let is_like_title =
            is_one_cell && !is_marked && markup::is_like_title(markup::trim(markup::without_comment(text)));
        let is_later_heading = is_later
            && (is_underlined || self.layout.table.is_none() && text.ends_with(b":") || lacks_marker && is_like_title);
        if is_later && (lacks_marker || is_like_title && self.layout.table.is_none()) {
            self.doubtful_line = line.number;
        }
        let reason = if markup::is_comment(text) {
            Reason::Comment
        } else if line.number > self.layout.last_heading_line {
            if !is_later_heading {
                return false;
            }
            Reason::Heading
        } else if line.number == self.layout.column_heading_line {
            Reason::ColumnHeadings
        } else if text.starts_with(b"sep=") || core::mem::replace(&mut self.has_title, true) {
            Reason::Heading
        } else {
            Reason::Title
        };
        while let [rest @ .., b',' | b';' | b':'] = text {
            text = rest;
        }
        self.note(if reason == Reason::ColumnHeadings { text } else { markup::unquote(text) }, reason);
        true
    }

    /// Takes each cell of a line as a word.
    fn add_cells(&mut self, line: &Line) {
        let mut text = markup::without_comment(line.bytes);
        let has_separator = text.iter().any(|&byte| is_separator(byte));
        self.skips_rest_of_line = text.len() < line.bytes.len();
        if line.is_first_piece && has_separator {
            text = self.without_marker_and_tab(text);
        }
        let starts_in_cell = core::mem::replace(&mut self.is_in_long_cell, !line.is_last_piece && !has_separator);
        let mut may_be_marker = line.is_first_piece && has_separator;
        for cell in text.split(|&byte| is_separator(byte)).skip((starts_in_cell && !line.is_first_piece).into()) {
            let cell = markup::trim(cell);
            let item = self.word_in(cell);
            let is_marker = may_be_marker && (item.is_empty() || markup::is_number(item));
            may_be_marker &= cell.is_empty();
            if !is_marker && !markup::unquote(cell).is_empty() {
                self.add_word(if item.is_empty() { cell } else { item }, &[]);
            }
        }
    }

    /// Removes a marker that a tab follows, which would otherwise be a cell.
    fn without_marker_and_tab<'l>(&self, line: &'l [u8]) -> &'l [u8] {
        let trimmed = markup::trim(line);
        let item = markup::without_marker(trimmed, self.layout.markers);
        if trimmed[..trimmed.len() - item.len()].contains(&b'\t') { item } else { line }
    }

    /// Returns a trimmed cell without its marker and quotes.
    fn word_in<'c>(&self, cell: &'c [u8]) -> &'c [u8] {
        markup::unquote(match cell {
            // In a list with no bullets, this hyphen is part of a word such as "-ing".
            [b'-', b'A'..=b'Z' | b'a'..=b'z', ..] if self.layout.markers == Markers::NotExpected => cell,
            _ => markup::without_marker(cell, self.layout.markers),
        })
    }

    fn add_row(&mut self, row: &Rows, table: Table) {
        let last_line = core::mem::replace(&mut self.line, row.first_line);
        let word = self.word_in(row.cell(table.word_column));
        if word.is_empty() {
            if let Some((_, cell)) = row.first_filled(table.word_column.min(table.clue_column)) {
                self.note(cell, Reason::ClueWithoutWord);
            }
            return;
        }
        let written_clue = row.cell(table.clue_column);
        let foreign_letter = if written_clue.is_ascii() { None } else { note::foreign_letter(written_clue) };
        let clue = if foreign_letter.is_some() { &[] } else { written_clue };
        if !self.add_word(word, clue) {
            return;
        }

        if let Some(letter) = foreign_letter {
            self.note(word, Reason::ClueInOtherScript(letter));
        } else if !clue.is_ascii()
            && let Some(symbol) = note::characters(clue).find(|&character| text::approximate(character).is_none())
        {
            self.note(word, Reason::ClueHasSymbol(symbol));
        }
        if clue.len() > MAX_CLUE_LENGTH && note::characters(clue).nth(MAX_CLUE_LENGTH).is_some() {
            self.note(word, Reason::ClueTooLong);
        }
        if last_line > self.line {
            self.note(word, Reason::SeveralLines(last_line));
        }
        if let Some((_, cell)) = row.first_filled(table.word_column.max(table.clue_column) + 1) {
            self.note(cell, Reason::ExtraCell);
        }
    }

    /// Returns whether the text can be played.
    fn add_word(&mut self, text: &[u8], clue: &[u8]) -> bool {
        let result =
            Word::new(text).filter(|_| text.is_ascii()).map_or_else(|| Word::parse(note::characters(text)), Ok);
        match &result {
            Ok(word) => {
                self.word_count += 1;
                (self.on_item)(Item::Entry { word, clue });
                if self.line == self.doubtful_line {
                    self.note(text, Reason::MayBeTitle);
                }
                if !text.is_ascii()
                    && let Some(letter) = note::characters(text).find(|&character| word::loses_accent(character))
                {
                    self.note(text, Reason::LetterSimplified(letter));
                }
            }
            Err(reason) => {
                // The script is the better reason, if there are two.
                self.note(text, Reason::Unplayable(note::foreign_letter(text).map_or(*reason, BadWord::Character)));
            }
        }
        result.is_ok()
    }

    /// Reports a row that the file ended in the middle of.
    pub(super) fn finish(&mut self, rows: Option<&Rows>) {
        if let Some(row) = rows.filter(|rows| rows.is_open) {
            self.line = row.first_line;
            self.note(row.cell(0), Reason::UnclosedQuote);
        }
    }

    fn note(&mut self, text: &[u8], reason: Reason) {
        (self.on_item)(Item::Note(Note { line: self.line, text, reason }));
    }
}
