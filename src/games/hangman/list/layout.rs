//! Reads a list's layout from its first rows. Where that is not certain, it suggests one, and names the question.

use heapless::String;
use serde::{Deserialize, Serialize};

use super::Answers;
use super::cells::{Cell, Separator};
use super::lines::Lines;
use super::markup::{self, Markers, is_separator};

/// The titles and the columns' headings take at most this many rows.
pub const MAX_HEADING_ROWS: u8 = 5;
/// A first row with one of these may be headings, or may be meant to be played.
const POSSIBLE_HEADINGS: &str = "word words term terms vocabulary vocab spelling spellings phrase answer entry front \
    wort begriff mot palabra parola clue clues meaning meanings definition definitions hint hints translation \
    description question back bedeutung hinweis indice significado pista english spanish french german italian \
    portuguese dutch latin deutsch englisch anglais name country capital example sentence notes";

/// How a list is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub separator: Separator,
    pub columns: Columns,
    /// This many rows at the top are not played. Blank lines and comments are not rows.
    pub heading_rows: u8,
    /// If there is one, the rest is only a suggestion.
    pub question: Option<Question>,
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

/// What the first lines show, before they are split into cells.
#[derive(Default)]
pub(super) struct LineSurvey {
    count: usize,
    /// How many lines have a comma, a semicolon and a tab outside quotes.
    having: [usize; 3],
    /// How many have a semicolon before any comma, less those that have it the other way around.
    semicolon_lead: isize,
    dashed: usize,
    spaced: usize,
    bulleted: usize,
    /// How many start with what may be numbering, and how many of those count up from the one before.
    labeled: usize,
    counting: usize,
    last_label: String<8>,
    is_after_gap: bool,
    after_gaps: usize,
    /// The first line's start, which is enough to tell whether it has a marker.
    first: String<16>,
    is_first_a_title: bool,
    is_first_before_gap: bool,
}

impl LineSurvey {
    pub(super) fn add(&mut self, lines: &Lines) {
        let text = markup::trim(&lines.line.text);
        if !lines.line.starts_row() {
            self.is_after_gap |= markup::is_blank(text);
            return;
        }
        self.count += 1;
        let unquoted = || text.split('"').step_by(2).flat_map(str::chars);
        for (count, separator) in self.having.iter_mut().zip([',', ';', '\t']) {
            *count += usize::from(unquoted().any(|character| character == separator));
        }
        self.semicolon_lead +=
            unquoted().find(|&first| first == ',' || first == ';').map_or(0, |first| if first == ';' { 1 } else { -1 });
        let item = markup::without_marker(text, Markers::Bullets);
        self.bulleted += usize::from(item.len() < text.len());
        self.dashed += usize::from(markup::split_at_dash(item, true).is_some());
        self.spaced += usize::from(markup::without_comment(item).trim_ascii_end().contains("  "));

        let (label, _) = markup::split_label(text);
        let is_number = label.starts_with(|first: char| first.is_ascii_digit());
        let markers = if is_number { Markers::Numbers } else { Markers::Letters };
        // Initials may happen to count up, but seldom from A.
        let has_started = is_number || self.labeled > 0 || markup::is_one_of(label, "a i");
        if has_started && !label.is_empty() && markup::without_marker(text, markers) != text {
            self.counting += usize::from(self.labeled > 0 && markup::counts_up(&self.last_label, label));
            self.labeled += 1;
            self.last_label = label.try_into().unwrap_or_default();
        }

        let is_after_gap = core::mem::take(&mut self.is_after_gap);
        if self.count == 1 {
            self.first = text[..text.floor_char_boundary(self.first.capacity())].try_into().unwrap_or_default();
            let alone = text.trim_end_matches(is_separator);
            let has_number = item.contains(|digit: char| digit.is_ascii_digit()) && item.len() == text.len();
            // With a number in it, it could not be played anyway.
            let is_like_week_3 = has_number && alone.contains(' ') && !alone.contains(is_separator) && self.dashed == 0;
            self.is_first_a_title = lines.is_underlined() || alone.ends_with(':') || is_like_week_3 && !is_number;
        } else {
            self.is_first_before_gap |= self.count == 2 && is_after_gap;
            self.after_gaps += usize::from(is_after_gap);
        }
    }

    fn is_most(&self, count: usize) -> bool {
        count >= 2 && 2 * count > self.count
    }

    pub(super) fn markers(&self) -> Markers {
        if self.is_most(self.labeled) && 2 * self.counting >= self.labeled {
            if self.last_label.parse::<u16>().is_ok() { Markers::Numbers } else { Markers::Letters }
        } else if self.is_most(self.bulleted) {
            Markers::Bullets
        } else {
            Markers::None
        }
    }

    /// Returns the likeliest separator, and whether it is certain. `usual` is the one that a table's name suggests.
    pub(super) fn separator(&self, usual: Option<Separator>) -> (Separator, bool) {
        let [commas, semicolons, tabs] = self.having;
        let (separator, count, rival) = match self.semicolon_lead {
            _ if self.is_most(self.dashed) && usual.is_none() => return (Separator::Dash, true),
            _ if tabs > 0 && (2 * tabs >= self.count || usual == Some(Separator::Tab)) => {
                return (Separator::Tab, true);
            }
            _ if tabs > commas + semicolons => (Separator::Tab, tabs, 0),
            1.. => (Separator::Semicolon, semicolons, commas),
            _ => (Separator::Comma, commas, semicolons),
        };
        let is_common = count > 0 && 2 * count >= self.count;
        match usual {
            _ if is_common => (separator, count > rival),
            _ if self.is_most(self.dashed) && count == 0 => (Separator::Dash, true),
            _ if self.is_most(self.spaced) => (Separator::Spaces, true),
            Some(usual) if count == 0 => (usual, true),
            Some(usual) => (separator, separator == usual && count > rival),
            None => (Separator::Any, true),
        }
    }
}

/// What one of the first rows is like.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// A bit for each column that has more than a bullet or a number.
    filled: u32,
    /// A bit for each that has several words.
    phrases: u32,
    /// A bit for each that has a possible heading.
    headings: u32,
    word_heading: Option<u8>,
    clue_heading: Option<u8>,
    is_capitalized: bool,
    is_like_title: bool,
}

impl Row {
    pub(super) fn add(&mut self, cell: &Cell, markers: Markers) {
        if !markup::has_text(cell.text, markers) {
            return;
        }
        let text =
            markup::unquote(markup::without_marker(markup::without_comment(cell.text), markers)).trim_end_matches(':');
        let bit = 1 << cell.column.min(31);
        if self.filled == 0 {
            self.is_capitalized = text.starts_with(|first: char| first.is_ascii_uppercase());
            self.is_like_title = markup::is_like_title(text);
        }
        self.filled |= bit;
        let spaces = text.bytes().filter(|&byte| byte == b' ').count();
        self.phrases |= if spaces > 0 { bit } else { 0 };
        self.headings |= if spaces <= 2 && markup::mentions(text, POSSIBLE_HEADINGS) { bit } else { 0 };
        if markup::is_one_of(text, "word term") {
            self.word_heading.get_or_insert(cell.column);
        } else if markup::is_one_of(text, "clue meaning definition") {
            self.clue_heading.get_or_insert(cell.column);
        }
    }

    fn width(&self) -> u32 {
        self.filled.count_ones()
    }

    fn has_phrase_after_first_cell(&self) -> bool {
        self.phrases & self.filled.wrapping_sub(1) != 0
    }

    /// Whether a row of several cells could be their headings.
    fn may_be_headings(&self, below: &[Row]) -> bool {
        let has_heading =
            self.headings != 0 && (self.is_capitalized || self.phrases == 0) || self.headings == self.filled;
        let is_alone_in_capitals = self.is_capitalized && !most(below, |row| row.is_capitalized);
        let is_alone_short = self.is_capitalized && self.phrases == 0 && most(below, Row::has_phrase_after_first_cell);
        !below.is_empty() && (has_heading || is_alone_in_capitals || is_alone_short)
    }
}

fn most(rows: &[Row], has_feature: fn(&Row) -> bool) -> bool {
    2 * rows.iter().filter(|row| has_feature(row)).count() > rows.len()
}

/// A layout, with what else the parser needs.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) layout: Layout,
    pub(super) markers: Markers,
    /// The first row is played with a warning.
    pub(super) may_have_title: bool,
    /// A cell after this column gets a warning.
    pub(super) last_column: u8,
}

/// `usual` is the separator that a table's name suggests.
pub(super) fn decide(lines: &LineSurvey, rows: &[Row], usual: Option<Separator>, answers: Answers) -> Plan {
    let markers = lines.markers();
    let (separator, is_separator_certain) = answers.separator.map_or(lines.separator(usual), |given| (given, true));
    let (first, rest) = rows.split_first().map_or((Row::default(), &[][..]), |(first, rest)| (*first, rest));
    let top = &rows[..rows.len().min(MAX_HEADING_ROWS.into())];
    let first_wide = top.iter().position(|row| row.width() > 1);
    let named = top.iter().position(|row| row.word_heading.is_some() && row.clue_heading.is_some());
    let named = named.filter(|_| separator != Separator::Any);

    let lacks_marker = markers != Markers::None && markup::without_marker(&lines.first, markers) == lines.first;
    let has_title = !rest.is_empty() && (lines.is_first_a_title || lacks_marker);
    let is_lone_cell = first.width() == 1 && !rest.is_empty() && markers == Markers::None;
    let is_lone_phrase = first.phrases != 0 && !most(rest, |row| row.phrases & !row.filled.wrapping_sub(1) != 0);
    let is_table = usual.is_some() || matches!(separator, Separator::Dash | Separator::Tab | Separator::Spaces);
    let has_pairs = rows.len() > 1 && most(rows, |row| row.width() == 2 || row.has_phrase_after_first_cell());
    let is_table = separator != Separator::Any && (is_table || has_pairs || named.is_some());
    let is_set_apart = lines.is_first_before_gap && 2 * lines.after_gaps <= lines.count;
    let stands_out = is_set_apart || is_table && most(rest, |row| row.width() > 1);
    let (heading_rows, is_heading_certain) = match (named, first_wide) {
        (Some(index), _) => (index + 1, named == first_wide),
        (_, Some(index)) if is_table && rows[index].may_be_headings(&rows[index + 1..]) => (index + 1, false),
        _ if has_title => (1, true),
        _ if is_lone_cell && usual.is_some() && first.word_heading.is_some() => (1, true),
        _ if is_lone_cell && (first.is_like_title || first.word_heading.is_some()) => (1, false),
        _ if is_lone_cell && (stands_out && is_lone_phrase || usual.is_some() && first.headings != 0) => (1, false),
        _ => (0, true),
    };
    let heading_rows = answers.heading_rows.unwrap_or(heading_rows as u8);

    let filled = rows.iter().skip(heading_rows.into()).fold(0, |filled, row| filled | row.filled);
    let headings =
        usize::from(heading_rows).checked_sub(1).and_then(|index| rows.get(index)).copied().unwrap_or_default();
    let next_filled = |other: Option<u8>| (0..32).find(|&column| filled >> column & 1 == 1 && Some(column) != other);
    let word = headings.word_heading.or(next_filled(headings.clue_heading)).unwrap_or(0);
    let clue = headings.clue_heading.or(next_filled(Some(word))).unwrap_or(word + 1);
    let has_exact_headings = headings.word_heading.is_some() && headings.clue_heading.is_some();
    let (columns, are_columns_certain) = match filled.count_ones() {
        _ if !is_table => (Columns::AllWords, true),
        ..=1 if usual.is_none() && separator != Separator::Dash && !has_exact_headings => (Columns::AllWords, true),
        count => {
            let is_word_and_clue = separator == Separator::Dash || usual.is_some() && separator != Separator::Spaces;
            (Columns::Chosen { word, clue: Some(clue) }, has_exact_headings || count <= 2 && is_word_and_clue)
        }
    };
    let columns = answers.columns.unwrap_or(columns);

    let question = if !is_separator_certain && is_table && !has_exact_headings {
        Some(Question::Separator)
    } else if !are_columns_certain && answers.columns.is_none() {
        Some(Question::Columns)
    } else if answers.heading_rows.is_none()
        && !(is_heading_certain && (are_columns_certain || columns == Columns::AllWords))
    {
        Some(Question::Heading)
    } else {
        None
    };
    let is_plain = usual.is_none() && columns == Columns::AllWords && answers.separator.is_none();
    let separator = if is_plain && separator != Separator::Spaces { Separator::Any } else { separator };
    let may_have_title = is_lone_cell && (stands_out || first.phrases != 0 && rest.iter().all(|row| row.phrases == 0));
    let may_have_title = may_have_title && answers.heading_rows.is_none();
    let last_heading = headings.filled.checked_ilog2().unwrap_or(0) as u8;
    let last_column = if answers.columns.is_some() { u8::MAX } else { word.max(clue).max(last_heading) };
    Plan { layout: Layout { separator, columns, heading_rows, question }, markers, may_have_title, last_column }
}
