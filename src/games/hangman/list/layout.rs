//! Reads a list's layout from its first rows. Where that is not certain, it suggests one, and names the question.

use heapless::String;
use serde::{Deserialize, Serialize};

use super::cells::{Row, Separator};
use super::markup::{self, RULES, has_space};
use super::sample::Sample;
use super::{Answers, ListError, has_extension};
use crate::dos::far::Text;
use crate::machine::Files;
use crate::text;

/// The titles and the columns' headings take at most this many rows.
pub const MAX_HEADING_ROWS: u8 = 5;
/// A first row with one of these may be a heading, or may be meant to be played.
const POSSIBLE_HEADINGS: &str = "word words term terms list vocabulary vocab spelling spellings phrase answer entry \
    front wort begriff mot palabra termino parola clue clues meaning meanings definition definitions hint hints \
    translation description question back bedeutung hinweis indice definicion significado pista english spanish \
    french german italian portuguese dutch latin deutsch englisch anglais name country capital example sentence notes";

/// How a list is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub separator: Separator,
    pub columns: Columns,
    /// This many rows at the top are not played. Blank lines and comments are not rows.
    pub heading_rows: u8,
    /// If there is one, the rest is only a suggestion.
    pub question: Option<Question>,
    pub(super) has_markers: bool,
    /// A cell beyond this many gets a warning.
    pub(super) width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Columns {
    AllWords,
    /// They are counted from 0.
    Chosen {
        word: u8,
        clue: Option<u8>,
    },
}

/// What only a person can say about a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Separator,
    Columns,
    Heading,
}

#[inline(never)] // Holds the sample.
pub(super) fn find(files: &mut dyn Files, name: &str, answers: Answers) -> Result<Layout, ListError> {
    let usual = [("CSV", Separator::Comma), ("TSV", Separator::Tab)]
        .into_iter()
        .find_map(|(extension, separator)| has_extension(name, extension).then_some(separator));
    let sample = &mut Sample::default();
    sample.read(files, name, answers.code_page)?;
    let (separator, is_separator_clear) = answers.separator.map_or_else(|| sample.separator(usual), |own| (own, true));
    let mut table = Table::default();
    sample.for_each_row(separator, &mut |row| table.add(row));

    let named = table.named.filter(|named| separator != Separator::Any && (named.width > 1 || usual.is_some()));
    let is_table = match separator {
        Separator::Any => false,
        Separator::Comma | Separator::Semicolon => usual.is_some() || named.is_some() || sample.is_most(table.entries),
        _ => true,
    };
    let first_wide = table.first_wide.filter(|_| is_table);
    let (heading_rows, is_heading_clear) = match named {
        Some(named) => (named.row + 1, first_wide.is_none_or(|row| row >= named.row)),
        None => count_headings(sample, first_wide),
    };
    let columns = named.map_or(Columns::Chosen { word: 0, clue: Some(1) }, |named| named.columns);
    let columns = answers.columns.unwrap_or(if is_table { columns } else { Columns::AllWords });
    let has_clues = separator == Separator::Dash || usual.is_some() && separator != Separator::Spaces;
    let are_columns_clear = !is_table || named.is_some() || has_clues && !table.has_other_columns;
    // The headings of an unknown table could be anything.
    let is_heading_clear = is_heading_clear && (are_columns_clear || columns == Columns::AllWords);

    let question = if !is_separator_clear && is_table && named.is_none() {
        Some(Question::Separator)
    } else if !are_columns_clear && answers.columns.is_none() {
        Some(Question::Columns)
    } else {
        (!is_heading_clear && answers.heading_rows.is_none()).then_some(Question::Heading)
    };
    let is_plain = usual.is_none() && columns == Columns::AllWords && answers.separator.is_none();
    let separator = if is_plain && separator != Separator::Spaces { Separator::Any } else { separator };
    let heading_rows = answers.heading_rows.unwrap_or(heading_rows);
    let width = if answers.columns.is_some() { usize::MAX } else { named.map_or(2, |named| named.width.max(2)) };
    Ok(Layout { separator, columns, heading_rows, question, has_markers: sample.has_markers, width })
}

/// What the first rows' cells are like.
#[derive(Default)]
struct Table {
    row_count: u8,
    /// The first row that has several cells.
    first_wide: Option<u8>,
    /// How many rows have two cells, or a phrase after the first.
    entries: usize,
    /// Whether there is a third column, or the first may not have the words.
    has_other_columns: bool,
    named: Option<ExactHeadings>,
}

#[derive(Clone, Copy)]
struct ExactHeadings {
    row: u8,
    columns: Columns,
    width: usize,
}

impl Table {
    fn add(&mut self, row: &Row) {
        let width = row.cells().count();
        let first = markup::without_marker(row.cells().next().unwrap_or_default(), true);
        self.first_wide = self.first_wide.or((width > 1).then_some(self.row_count));
        self.entries += usize::from(width == 2 || row.cells().skip(1).any(has_space));
        self.has_other_columns |= width > 2 || width == 2 && first.is_empty();
        if self.named.is_none() && self.row_count < MAX_HEADING_ROWS {
            // Translators: the headings that a teacher's list may give its column of words, with spaces between them.
            let word = find_heading(row, "word term", text!(context: "headings", "Word Term"));
            // Translators: the headings that a teacher's list may give its column of clues, with spaces between them.
            let clue =
                find_heading(row, "clue meaning definition", text!(context: "headings", "Clue Meaning Definition"));
            self.has_other_columns |= width == 2 && (word == Some(1) || clue == Some(0));
            let clue = clue.or((width == 1 && self.row_count == 0).then_some(1));
            self.named = word.zip(clue).map(|(word, clue)| ExactHeadings {
                row: self.row_count,
                columns: Columns::Chosen { word, clue: Some(clue) },
                width,
            });
        }
        self.row_count += 1;
    }
}

fn find_heading(row: &Row, english: &str, translated: Text) -> Option<u8> {
    let translated: String<96> = text::format(translated);
    find_cell(row, english, &translated)
}

#[inline(never)] // The stack's bound would count its frame once for each nested `dyn` call.
fn find_cell(row: &Row, english: &str, translated: &str) -> Option<u8> {
    row.cells().position(|cell| is_one_of(cell, english) || is_one_of(cell, translated))?.try_into().ok()
}

/// Whether a word is one of some words that have spaces between them. Case and accents do not matter.
fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.chars().map(text::fold).eq(word.chars().map(text::fold)))
}

/// Returns how many rows at the top are likely not to be words, and whether that is certain.
fn count_headings(sample: &Sample, first_wide: Option<u8>) -> (u8, bool) {
    let is_underlined = sample.lines().nth(1).is_some_and(|line| RULES.iter().any(|rule| line.starts_with(rule)));
    let has_title = is_underlined || sample.rows().next().is_some_and(|row| markup::is_title(row, sample.has_markers));
    let mut rows = sample.rows().skip(has_title.into()).map(markup::without_comment).map(markup::unquote);
    let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return (has_title.into(), true) };
    let has_heading = first
        .split([' ', '_', ',', ';', '\t', '"'])
        .filter(|word| !word.is_empty())
        .take(3)
        .any(|word| is_one_of(word, POSSIBLE_HEADINGS));
    let is_capitalized = |row: &str| row.starts_with(|first: char| first.is_ascii_uppercase());
    let is_gap = |index| sample.lines().nth(index).is_some_and(markup::is_blank);
    let may_be_heading = match first_wide {
        _ if sample.has_markers => first_wide.is_some() && markup::is_title(first, true),
        Some(row) if row > has_title.into() => true,
        Some(_) => {
            has_heading || is_capitalized(first) && (!is_capitalized(second) || !has_space(first) && has_space(second))
        }
        None if has_title || first.trim_end_matches(markup::is_separator).contains(markup::is_separator) => false,
        None => has_heading || has_space(first) && !has_space(second) || is_gap(1) && !is_gap(3),
    };
    (u8::from(has_title) + u8::from(may_be_heading), !may_be_heading)
}
