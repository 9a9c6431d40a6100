//! Where each square is on the screen, and what it is called there.

use heapless::{String, Vec};

use crate::dos::far::Text;
use crate::games::monopoly::rules::Square;
use crate::games::monopoly::rules::town::{self, Label, MAX_SHORT_LENGTH};
use crate::machine::COLUMNS;
use crate::text::{self, Language, cp858};
use crate::ui::{CENTER, Rect};

/// The width of a square on the top or bottom side.
pub(super) const NARROW: usize = 6;
/// The width of a corner, and of a square on the left or right side.
pub(super) const WIDE: usize = CENTER.x;
/// The height of a corner, and of a square on the top or bottom side.
pub(super) const TALL: usize = 3;
/// The height of a square on the left or right side.
pub(super) const SHORT: usize = 2;

const RIGHT: usize = CENTER.x + CENTER.width;
const BOTTOM: usize = CENTER.y + CENTER.height;

pub(super) const CASH_LINE: Rect = Rect::new(0, BOTTOM + TALL, COLUMNS, 1);
/// It is in the Go to Jail corner, where no token ever stays.
pub(crate) const CLOCK: Rect = Rect::new(RIGHT, 1, WIDE, 1);

// These are not far text, because formatting 40 of those would make the board too slow to draw.
#[rustfmt::skip]
static LABELS: [Label<MAX_SHORT_LENGTH>; Square::COUNT] = labels([
    "GO", "Medit", "Chest", "Baltc", "Tax", "Readg", "Orien", "  ?", "Vermt", "Conn",
    "JAIL", "St. Charles", "Electric Co.", "States", "Virginia", "Penn. RR", "St. James", "Chest", "Tennessee", "New York",
    "FREE PARKING", "Kent", "  ?", "Ind", "Ill", "B&O", "Atlan", "Ventn", "Water", "Marvn",
    "GO TO JAIL", "Pacific", "N. Carolina", "Chest", "Pennsylvania", "Short Line", "Chance ?", "Park Place", "Luxury Tax", "Boardwalk",
]);

const fn labels(texts: [&str; Square::COUNT]) -> [Label<MAX_SHORT_LENGTH>; Square::COUNT] {
    let mut labels = [Label::cut_from(b""); _];
    let mut index = 0;
    while index < texts.len() {
        labels[index] = Label::cut_from(texts[index].as_bytes());
        index += 1;
    }
    labels
}

/// Where the parts of a square go. The rows count from its top.
pub(super) struct Layout {
    pub(super) area: Rect,
    pub(super) label_row: usize,
    /// The row of the price, the owner or another figure.
    pub(super) detail_row: usize,
    /// `None` on the top side of a short screen, where there is no row for tokens.
    pub(super) token_row: Option<usize>,
}

impl Layout {
    /// On a short screen, the squares of the top side give up their first row.
    pub(super) fn of(square: Square, is_screen_short: bool) -> Self {
        let layout = Self::full_size(square);
        if !is_screen_short || layout.area.y > 0 {
            return layout;
        }
        Self { area: Rect { y: 1, height: SHORT, ..layout.area }, label_row: 1, detail_row: 0, token_row: None }
    }

    /// Returns the column and row for each token, where there is no row for them.
    ///
    /// They share the row of the owner, which keeps two columns while it can. Only an eighth token touches the label.
    pub(super) fn token_places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        const OWNER_AND_MARK: usize = 2;
        let Self { label_row, detail_row, .. } = *self;
        // The last column is used late, because a token there looks as if it is between two squares.
        let last = self.area.width - 1;
        let beside_owner = (OWNER_AND_MARK..last).rev().map(move |x| (x, detail_row));
        let rest = [(last, detail_row), (last, label_row), (1, detail_row), (0, detail_row), (last - 1, label_row)];
        beside_owner.chain(rest)
    }

    /// Returns how many columns at the start of the detail row no token covers.
    pub(super) fn room_beside(&self, token_count: usize) -> usize {
        if self.token_row.is_some() {
            return self.area.width;
        }
        self.token_places().take(token_count).map(|(x, _)| x).min().unwrap_or(self.area.width)
    }

    fn full_size(square: Square) -> Self {
        let tall = |x, y, width| Self {
            area: Rect::new(x, y, width, TALL),
            label_row: 0,
            detail_row: 1,
            token_row: Some(TALL - 1),
        };
        let short =
            |x, y| Self { area: Rect::new(x, y, WIDE, SHORT), label_row: 0, detail_row: 1, token_row: Some(SHORT - 1) };
        // The sides run clockwise from GO, at the bottom right. Each starts with its corner.
        let side = square.index() / Square::PER_SIDE;
        let step = square.index() % Square::PER_SIDE;
        match (side, step) {
            (0, 0) => tall(RIGHT, BOTTOM, WIDE),
            (0, _) => tall(RIGHT - step * NARROW, BOTTOM, NARROW),
            (1, 0) => tall(0, BOTTOM, WIDE),
            (1, _) => short(0, BOTTOM - step * SHORT),
            (2, 0) => tall(0, 0, WIDE),
            // The top side has its labels toward the middle.
            (2, _) => {
                Self { label_row: TALL - 1, token_row: Some(0), ..tall(CENTER.x + (step - 1) * NARROW, 0, NARROW) }
            }
            (_, 0) => tall(RIGHT, 0, WIDE),
            (_, _) => short(RIGHT, CENTER.y + (step - 1) * SHORT),
        }
    }
}

/// Returns a square's name on the board.
pub(super) fn label(square: Square) -> Label<MAX_SHORT_LENGTH> {
    match town::names_of(square) {
        Some(names) if Layout::full_size(square).area.width == NARROW => Label::cut_from(names.tiny.codes()),
        Some(names) => names.short,
        None => match translated_label(square) {
            Some(label) if Language::current() != Language::ENGLISH => encode(label),
            _ => LABELS[square.index()],
        },
    }
}

/// Streets and railroads keep their names in every language.
fn translated_label(square: Square) -> Option<Text> {
    Some(match square.index() {
        // Translators: on the board, in at most 12 columns.
        0 => text!(context: "board", "GO"),
        // Translators: Community Chest on the board, in at most 5 columns.
        2 | 17 | 33 => text!(context: "board", "Chest"),
        // Translators: Income Tax on the board, in at most 5 columns.
        4 => text!(context: "board", "Tax"),
        // Translators: on the board, in at most 12 columns.
        10 => text!(context: "board", "JAIL"),
        12 => text!("Electric Co."),
        // Translators: on the board, in at most 12 columns.
        20 => text!(context: "board", "FREE PARKING"),
        // Translators: Water Works on the board, in at most 5 columns.
        28 => text!(context: "board", "Water"),
        // Translators: on the board, in at most 12 columns.
        30 => text!(context: "board", "GO TO JAIL"),
        // Translators: on the board, in at most 12 columns.
        36 => text!(context: "board", "Chance ?"),
        // Translators: on the board, in at most 12 columns.
        38 => text!(context: "board", "Luxury Tax"),
        _ => return None,
    })
}

#[inline(never)]
fn encode(label: Text) -> Label<MAX_SHORT_LENGTH> {
    let label: String<{ 2 * MAX_SHORT_LENGTH }> = text::format(label);
    let codes: Vec<u8, { 2 * MAX_SHORT_LENGTH }> = label.chars().map(cp858::encode_lossy).collect();
    Label::cut_from(&codes)
}

/// Returns the square at a column and row of the screen.
pub(crate) fn square_at(place: (usize, usize)) -> Option<Square> {
    Square::all().find(|&square| Layout::full_size(square).area.contains(place))
}
