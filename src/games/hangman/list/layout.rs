//! Works out from a list's first lines how it is laid out: whether it is a table, and where its words begin.

use super::lines::{Line, is_separator};
use super::markup::{self, Markers};
use super::rows::{Delimiter, MAX_COLUMNS, Rows};

/// The lines that are looked at.
const SURVEYED_LINES: u32 = 50;
/// The rows of a table that are looked at.
const SURVEYED_ROWS: usize = 12;
/// The column headings are within this many rows of the top.
const MAX_HEADING_ROW: usize = 5;
/// In order of preference, as a clue is more likely to contain a comma than a tab.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

const WORD_HEADINGS: &[u8] =
    b"word words term terms vocabulary vocab spelling spellings phrase answer entry front wort begriff mot palabra parola";
const CLUE_HEADINGS: &[u8] = b"clue clues meaning meanings definition definitions hint hints translation description \
    question back bedeutung hinweis indice significado pista";
/// These are headings only beside another heading, since any of them may be a word to play.
const OTHER_HEADINGS: &[u8] = b"english spanish french german italian portuguese dutch latin deutsch englisch anglais \
    name country capital example sentence notes";

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// With none, every cell is a word.
    pub(super) table: Option<Table>,
    pub(super) markers: Markers,
    /// The number of the first line that is not blank or a comment.
    pub(super) first_line: u32,
    /// The lines up to this one are titles and headings. Zero stands for none.
    pub(super) last_heading_line: u32,
    /// The first line, if that is played although it may be a title. Otherwise zero.
    pub(super) doubtful_line: u32,
    /// The line with the columns' headings, or zero.
    pub(super) column_heading_line: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub(super) word_column: usize,
    pub(super) clue_column: usize,
}

/// How many of the lines after the first have each feature, and what the first is like.
#[derive(Default)]
pub(super) struct LineSurvey {
    first: Option<Features>,
    count: u32,
    marked: u32,
    phrases: u32,
    before_blank: u32,
    dashed: u32,
    /// For each of [`DELIMITERS`], the lines that have it. This includes the first.
    delimited: [u32; DELIMITERS.len()],
    /// For each of them, the lines that it splits into a pair. This includes the first.
    pairs: [u32; DELIMITERS.len()],
}

#[derive(Clone, Copy)]
struct Features {
    number: u32,
    is_marked: bool,
    is_phrase: bool,
    is_before_blank: bool,
    is_dashed: bool,
    is_one_cell: bool,
    looks_like_title: bool,
}

impl LineSurvey {
    /// Returns whether it has seen enough.
    pub(super) fn add(&mut self, line: &Line) -> bool {
        let text = markup::trim(line.bytes);
        if !line.is_first_piece || markup::is_blank(text) || markup::is_comment(text) {
            return false;
        }
        let item = markup::without_marker(text, Markers::Expected);
        let mut most_cells = 0;
        for (index, &delimiter) in DELIMITERS.iter().enumerate() {
            let (cells, filled) = count_cells(item, delimiter);
            self.delimited[index] += u32::from(cells > 1);
            self.pairs[index] += u32::from(filled == 2);
            most_cells = most_cells.max(filled);
        }
        let cell =
            markup::unquote(markup::without_comment(item).split(|&byte| is_separator(byte)).next().unwrap_or_default());
        let mut features = Features {
            number: line.number,
            is_marked: item.len() < text.len(),
            is_phrase: cell.contains(&b' '),
            is_before_blank: line.is_before_blank(),
            is_dashed: markup::split_at_dash(item)
                .is_some_and(|(word, _)| !word.iter().any(|&byte| is_separator(byte))),
            is_one_cell: most_cells == 1,
            looks_like_title: line.is_underlined() || text.ends_with(b":"),
        };
        if self.first.is_none() {
            features.looks_like_title |= markup::is_like_title(cell) && features.is_one_cell && !features.is_marked;
            // A spreadsheet may name its delimiter so.
            features.looks_like_title |= text.starts_with(b"sep=");
            self.first = Some(features);
            return false;
        }
        self.count += 1;
        self.marked += u32::from(features.is_marked);
        self.phrases += u32::from(features.is_phrase);
        self.before_blank += u32::from(features.is_before_blank);
        self.dashed += u32::from(features.is_dashed);
        self.count >= SURVEYED_LINES
    }

    /// Whether this many of the lines after the first are most of them.
    fn is_most(&self, count: u32) -> bool {
        2 * count > self.count
    }

    /// Returns the delimiter that splits nearly every line into two cells, if one does.
    pub(super) fn pair_delimiter(&self) -> Option<Delimiter> {
        let index = self.pairs.iter().position(|&pairs| pairs >= 2 && 3 * pairs >= 2 * (self.count + 1))?;
        Some(Delimiter::Byte(DELIMITERS[index]))
    }

    /// Returns the delimiter of a file whose name says that it is a table. `usual` is the one that its name suggests.
    pub(super) fn table_delimiter(&self, usual: u8) -> Delimiter {
        let most = self.delimited.into_iter().max().unwrap_or_default();
        let has_usual_tabs = usual == b'\t' && self.delimited[0] > 0;
        match self.delimited.iter().position(|&count| count == most) {
            Some(index) if 2 * most > self.count && !has_usual_tabs => Delimiter::Byte(DELIMITERS[index]),
            _ => Delimiter::Byte(usual),
        }
    }

    /// Whether the lines are like `cat - a pet`.
    pub(super) fn is_dashed(&self) -> bool {
        let count = self.dashed + u32::from(self.first.is_some_and(|first| first.is_dashed));
        count >= 2 && self.is_most(self.dashed)
    }

    pub(super) fn layout(&self, delimiter: Option<Delimiter>) -> Layout {
        let marked = self.marked + u32::from(self.first.is_some_and(|first| first.is_marked));
        let is_marked = marked >= 2 && self.is_most(self.marked);
        let mut title_line = 0;
        let mut doubtful_line = 0;
        if let Some(first) = self.first.filter(|_| self.count > 0) {
            let is_set_apart = first.is_before_blank && !self.is_most(self.before_blank);
            let lacks_a_clue = match delimiter {
                Some(Delimiter::Dash) => !first.is_dashed,
                Some(Delimiter::Byte(_)) => self.pair_delimiter().is_some(),
                None => false,
            };
            let stands_out = is_set_apart || lacks_a_clue;
            let is_lone_phrase = first.is_phrase && !self.is_most(self.phrases);
            let may_be_title = first.is_one_cell && !first.is_marked;
            if first.looks_like_title || is_marked && !first.is_marked || may_be_title && stands_out && is_lone_phrase {
                title_line = first.number;
            } else if may_be_title && (stands_out || first.is_phrase && self.phrases == 0) {
                doubtful_line = first.number;
            }
        }
        Layout {
            table: delimiter.map(|_| Table { word_column: 0, clue_column: 1 }),
            markers: if is_marked { Markers::Expected } else { Markers::NotExpected },
            first_line: self.first.map_or(0, |first| first.number),
            last_heading_line: title_line,
            doubtful_line,
            column_heading_line: 0,
        }
    }
}

/// Returns the number of cells in a line, and how many of them have text other than a number at the start.
fn count_cells(line: &[u8], delimiter: u8) -> (usize, usize) {
    let mut is_quoted = false;
    let mut cells = 0;
    let mut filled = 0;
    let is_delimiter = |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == delimiter && !is_quoted
    };
    for cell in line.split(is_delimiter).map(markup::unquote) {
        cells += 1;
        filled += usize::from(!cell.is_empty() && (filled > 0 || !markup::is_number(cell)));
    }
    (cells, filled)
}

/// What the first rows of a table say about its columns.
#[derive(Default)]
pub(super) struct RowSurvey {
    count: usize,
    /// The line of the headings, with the columns that they name.
    headings: Option<(u32, NamedColumns)>,
    /// The leftmost column in which any row below the headings has more than a number.
    first_column: Option<usize>,
    /// The first row's line, while it is the only row whose cells start with capitals.
    capitalized_line: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct NamedColumns {
    word: Option<usize>,
    clue: Option<usize>,
}

impl RowSurvey {
    /// Returns whether it has seen enough.
    pub(super) fn add(&mut self, row: &Rows) -> bool {
        self.count += 1;
        if self.headings.is_none()
            && self.count <= MAX_HEADING_ROW
            && let Some(columns) = named_columns(row, self.count == 1)
        {
            self.headings = Some((row.first_line, columns));
            self.first_column = None;
            return false;
        }
        let has_text = |&column: &usize| !row.cell(column).is_empty() && !markup::is_number(row.cell(column));
        let Some(column) = (0..MAX_COLUMNS).find(has_text) else { return false };
        let is_first = self.first_column.is_none();
        self.first_column = Some(self.first_column.map_or(column, |known| known.min(column)));

        let pair = [row.cell(column), row.cell(column + 1)];
        let is_capitalized = |cell: &&[u8]| cell.first().is_some_and(u8::is_ascii_uppercase);
        if is_first && pair.iter().all(|cell| is_capitalized(cell) && markup::word_count(cell) == 1) {
            self.capitalized_line = Some(row.first_line);
        } else if pair.iter().any(is_capitalized) {
            self.capitalized_line = None;
        }
        self.count >= SURVEYED_ROWS
    }

    pub(super) fn apply(&self, layout: &mut Layout) {
        let Some(table) = &mut layout.table else { return };
        let capitalized = self.capitalized_line.filter(|_| self.count > 2).map(|line| (line, NamedColumns::default()));
        let (line, named) = self.headings.or(capitalized).unwrap_or_default();
        let first_column = self.first_column.unwrap_or(0);
        table.word_column = named.word.unwrap_or(first_column + usize::from(named.clue == Some(first_column)));
        table.clue_column = named.clue.unwrap_or(table.word_column + 1);
        layout.column_heading_line = line;
        layout.last_heading_line = layout.last_heading_line.max(line);
    }
}

/// Returns the columns that a row names, if it is a row of headings.
fn named_columns(row: &Rows, is_first_row: bool) -> Option<NamedColumns> {
    let mut named = NamedColumns::default();
    let mut filled = 0;
    let mut known = 0;
    let mut longest = 0;
    for column in 0..MAX_COLUMNS {
        let cell = row.cell(column);
        if cell.is_empty() {
            continue;
        }
        // The heading may be "Spelling word" or "Word (Spanish)".
        let mentions = |headings| {
            let mut words = cell.split(|byte| b" _-:()".contains(byte));
            markup::word_count(cell) <= 2 && words.any(|word| markup::is_one_of(word, headings))
        };
        if mentions(CLUE_HEADINGS) {
            named.clue.get_or_insert(column);
        } else if mentions(WORD_HEADINGS) {
            named.word.get_or_insert(column);
        } else if !mentions(OTHER_HEADINGS) {
            known -= 1;
        }
        known += 1;
        filled += 1;
        longest = longest.max(markup::word_count(cell));
    }
    let names_a_column = named.word.is_some() || named.clue.is_some();
    let is_capitalized = row.first_filled(0).is_some_and(|(_, cell)| cell[0].is_ascii_uppercase());
    // A row such as "back,not front" is a word and its clue.
    let is_lone_heading = names_a_column && longest == 1 && (is_capitalized || filled == 1);
    let is_headings = match known {
        0 => false,
        1 => is_lone_heading && is_first_row,
        _ => longest == 1 || is_capitalized || named.word.is_some() && named.clue.is_some() && filled > 2,
    };
    is_headings.then_some(named)
}
