//! Turns the lines of a list into words, clues and notes.

use heapless::String;

use super::cells::{Cell, Separator, Splitter};
use super::layout::{Columns, Plan};
use super::lines::{Lines, MAX_CELL_SIZE};
use super::markup::{self, Markers, is_separator};
use super::note::{self, MAX_CLUE_LENGTH, Note, Reason};
use crate::games::hangman::word::{self, BadWord, MAX_WORD_LENGTH, Word};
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
    plan: Plan,
    on_item: &'a mut dyn FnMut(Item),
    pub(super) word_count: u32,
    /// The rows so far, up to 255.
    row_count: u8,
    /// The line that the row starts on.
    row_line: u32,
    /// The start of the file counts as one.
    last_blank_line: u32,
    is_heading: bool,
    may_be_heading: bool,
    /// The cells of the row so far.
    word: String<MAX_CELL_SIZE>,
    clue: String<MAX_CELL_SIZE>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(plan: Plan, on_item: &'a mut dyn FnMut(Item)) -> Self {
        Self {
            plan,
            on_item,
            word_count: 0,
            row_count: 0,
            row_line: 0,
            last_blank_line: 0,
            is_heading: false,
            may_be_heading: false,
            word: String::new(),
            clue: String::new(),
        }
    }

    /// Takes the lines that come next, while they are like nearly every line of a long list: one word after another.
    /// Returns whether it took any.
    pub(super) fn add_plain_lines(&mut self, lines: &mut Lines) -> bool {
        let Plan { layout, markers, .. } = self.plan;
        let is_plain =
            layout.separator == Separator::Any && layout.columns == Columns::AllWords && markers == Markers::None;
        if !is_plain
            || self.row_count <= layout.heading_rows
            || lines.line.is_continued
            || self.last_blank_line == lines.line.number
        {
            return false;
        }
        let count_before = self.word_count;
        while let Some(letters) = lines.reader.take_line_of_letters(MAX_WORD_LENGTH)
            && let Some(word) = Word::from_letters(letters)
        {
            lines.line.number += 1;
            self.word_count += 1;
            (self.on_item)(Item::Entry { word: &word, clue: &[] });
        }
        self.word_count > count_before
    }

    pub(super) fn add(&mut self, lines: &Lines, splitter: &mut Splitter) {
        let line = &lines.line;
        if splitter.is_in_row || !line.continues_last && self.start_row(lines) {
            splitter.push(line, &mut |cell| self.add_cell(cell, line.number));
        }
    }

    /// Returns whether the line is to be split into cells.
    fn start_row(&mut self, lines: &Lines) -> bool {
        let Plan { layout, markers, may_have_title, .. } = self.plan;
        let text = markup::trim(&lines.line.text).trim_end_matches(is_separator);
        self.row_line = lines.line.number;
        if !lines.line.starts_row() {
            if markup::is_blank(text) {
                self.last_blank_line = self.row_line;
            } else {
                self.note(text, Reason::Comment);
            }
            return false;
        }
        self.row_count = self.row_count.saturating_add(1);
        let item = markup::without_marker(text, markers);
        let is_one_cell = !text.contains(is_separator) && markup::split_at_dash(item, true).is_none();
        let lacks_marker = markers != Markers::None && item.len() == text.len();
        let is_like_title = is_one_cell && item.len() == text.len() && markup::is_like_title(text);
        let is_underlined = self.last_blank_line + 1 == self.row_line && lines.is_underlined();
        let is_later = self.row_count > 1;
        self.is_heading = self.row_count <= layout.heading_rows
            || is_later && (is_underlined || is_one_cell && text.ends_with(':') || lacks_marker && is_like_title);
        self.may_be_heading = if is_later { is_like_title || is_one_cell && lacks_marker } else { may_have_title };
        if self.is_heading {
            let reason = match layout.columns {
                _ if is_one_cell && !is_later => Reason::Title,
                Columns::Chosen { .. } if !is_one_cell && self.row_count == layout.heading_rows => {
                    Reason::ColumnHeadings
                }
                _ => Reason::Heading,
            };
            self.note(if is_one_cell { markup::unquote(text).trim_end_matches(':') } else { text }, reason);
        } else if layout.columns == Columns::AllWords
            && layout.separator == Separator::Any
            && let Some((word, clue)) = markup::split_at_dash(markup::without_comment(item), false)
        {
            self.add_entry(markup::unquote(word), markup::trim(clue));
            return false;
        }
        true
    }

    fn add_cell(&mut self, cell: Cell, line: u32) {
        let markers = self.plan.markers;
        if self.is_heading {
            return;
        }
        let Columns::Chosen { word, clue } = self.plan.layout.columns else {
            if markup::has_text(cell.text, markers) || cell.column > 0 && !markup::unquote(cell.text).is_empty() {
                let markers = if cell.column > 0 { Markers::None } else { markers };
                self.add_entry(markup::unquote(markup::without_marker(cell.text, markers)), "");
            }
            return;
        };
        let start = || cell.text[..cell.text.floor_char_boundary(MAX_CELL_SIZE)].try_into().unwrap_or_default();
        if cell.column == word {
            self.word = start();
        } else if Some(cell.column) == clue {
            self.clue = start();
        } else if cell.column > self.plan.last_column && !cell.text.is_empty() {
            self.note(cell.text, Reason::ExtraCell);
        }
        if cell.ends_row {
            self.end_row(line);
        }
    }

    #[inline(never)] // Holds two cells.
    fn end_row(&mut self, last_line: u32) {
        let word = core::mem::take(&mut self.word);
        let clue = core::mem::take(&mut self.clue);
        // If the marker has a column of its own, the word has none.
        let is_first_column = matches!(self.plan.layout.columns, Columns::Chosen { word: 0, .. });
        let word = markup::unquote(markup::without_marker(
            &word,
            if is_first_column { self.plan.markers } else { Markers::None },
        ));
        if !word.is_empty() {
            self.add_entry(word, &clue);
        } else if !clue.is_empty() {
            self.note(&clue, Reason::ClueWithoutWord);
        }
        if last_line > self.row_line {
            self.note(word, Reason::SeveralLines(last_line));
        }
    }

    fn add_entry(&mut self, text: &str, clue: &str) {
        let word = match Word::parse(text.chars()) {
            Ok(word) => word,
            // The script is the better reason, if there are two.
            Err(reason) => {
                return self
                    .note(text, Reason::Unplayable(note::foreign_letter(text).map_or(reason, BadWord::Character)));
            }
        };
        let foreign_letter = note::foreign_letter(clue);
        self.word_count += 1;
        (self.on_item)(Item::Entry { word: &word, clue: if foreign_letter.is_some() { &[] } else { clue.as_bytes() } });

        let symbol = clue.chars().find(|&character| !character.is_ascii() && text::approximate(character).is_none());
        let reasons = [
            self.may_be_heading.then_some(Reason::MayBeTitle),
            (clue.is_empty() && markup::split_at_dash(text, true).is_some()).then_some(Reason::MayHaveClue),
            text.chars().find(|&letter| word::loses_accent(letter)).map(Reason::LetterSimplified),
            foreign_letter.map(Reason::ClueInOtherScript).or(symbol.map(Reason::ClueHasSymbol)),
            clue.chars().nth(MAX_CLUE_LENGTH).map(|_| Reason::ClueTooLong),
        ];
        for reason in reasons.into_iter().flatten() {
            self.note(text, reason);
        }
    }

    /// Reports the row that the file ended in the middle of.
    pub(super) fn note_unclosed_quote(&mut self) {
        let word = core::mem::take(&mut self.word);
        self.note(&word, Reason::UnclosedQuote);
    }

    fn note(&mut self, text: &str, reason: Reason) {
        (self.on_item)(Item::Note(Note { line: self.row_line, text: text.as_bytes(), reason }));
    }
}
