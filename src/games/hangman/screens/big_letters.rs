//! Letters that can be read from the back of a room, drawn with blocks.

use core::ops::Range;

use heapless::Vec;

use crate::games::hangman::alphabet::{BASIC_LETTER_COUNT, Letter};
use crate::games::hangman::puzzle::BLANK;
use crate::games::hangman::word::{self, SHARP_S};
use crate::ui::{Ink, Pane};

/// A character is five dots wide. From the top it has two rows for an accent, a gap, five rows for the letter itself,
/// and one for a cedilla or the foot of ß.
const DOT_ROWS: usize = 9;
const DOT_COLUMNS: usize = 5;
/// The screen rows that a line takes, at one row to a dot.
pub(super) const FULL_HEIGHT: usize = DOT_ROWS;
/// The same at two dots to a row.
pub(super) const HALF_HEIGHT: usize = DOT_ROWS.div_ceil(2);
/// This many fit across the screen.
pub(super) const MAX_LINE_LENGTH: usize = 12;
/// The columns of the mark on each side of a word that is divided.
const JOIN_WIDTH: usize = 2;

/// The screen columns for each column of dots and then for the gap after a letter, from the widest letters down.
const WIDTHS: [[u8; DOT_COLUMNS + 1]; 4] = [[2, 2, 2, 2, 2, 2], [2, 1, 2, 1, 2, 2], [2, 1, 1, 1, 2, 1], [1; 6]];

/// The five rows of each of A to Z.
#[rustfmt::skip]
static LETTERS: [u32; BASIC_LETTER_COUNT] = [
    0b01110_10001_11111_10001_10001, 0b11110_10001_11110_10001_11110, 0b01111_10000_10000_10000_01111,
    0b11110_10001_10001_10001_11110, 0b11111_10000_11110_10000_11111, 0b11111_10000_11110_10000_10000,
    0b01111_10000_10011_10001_01111, 0b10001_10001_11111_10001_10001, 0b01110_00100_00100_00100_01110,
    0b00001_00001_00001_10001_01110, 0b10001_10010_11100_10010_10001, 0b10000_10000_10000_10000_11111,
    0b10001_11011_10101_10001_10001, 0b10001_11001_10101_10011_10001, 0b01110_10001_10001_10001_01110,
    0b11110_10001_11110_10000_10000, 0b01110_10001_10001_10010_01101, 0b11110_10001_11110_10010_10001,
    0b01111_10000_01110_00001_11110, 0b11111_00100_00100_00100_00100, 0b10001_10001_10001_10001_01110,
    0b10001_10001_10001_01010_00100, 0b10001_10001_10101_11011_10001, 0b10001_01010_00100_01010_10001,
    0b10001_01010_00100_00100_00100, 0b11111_00010_00100_01000_11111,
];

/// The other characters that have a shape, in Latin-1.
const OTHERS: &[u8; 25] = b"0123456789-'.,!?&:;/()\"\xA1\xBF";
#[rustfmt::skip]
static OTHER_SHAPES: [u32; OTHERS.len()] = [
    0b01110_10011_10101_11001_01110, 0b00100_01100_00100_00100_01110, 0b11110_00001_01110_10000_11111,
    0b11110_00001_01110_00001_11110, 0b10001_10001_11111_00001_00001, 0b11111_10000_11110_00001_11110,
    0b01110_10000_11110_10001_01110, 0b11111_00001_00010_00100_00100, 0b01110_10001_01110_10001_01110,
    0b01110_10001_01111_00001_01110, 0b00000_00000_01110_00000_00000, 0b00100_00100_00000_00000_00000,
    0b00000_00000_00000_00000_00100, 0b00000_00000_00000_00100_01000, 0b00100_00100_00100_00000_00100,
    0b01110_00001_00110_00000_00100, 0b01100_10000_01101_10010_01101, 0b00000_00100_00000_00100_00000,
    0b00000_00100_00000_00100_01000, 0b00001_00010_00100_01000_10000, 0b00010_00100_00100_00100_00010,
    0b01000_00100_00100_00100_01000, 0b01010_01010_00000_00000_00000, 0b00100_00000_00100_00100_00100,
    0b00100_00000_01100_10000_01110,
];
const BLANK_SHAPE: u32 = 0b11111;
const SLASHED_O_SHAPE: u32 = OTHER_SHAPES[0];
const SHARP_S_SHAPE: u32 = 0b01100_10010_10110_10001_10110;

/// Returns the rows of dots for a character of Latin-1. The highest of a row's five bits is its left dot.
fn dots(code: u8) -> [u8; DOT_ROWS] {
    let accent = word::accent(code);
    let shape = match Letter::base(code) {
        Some(_) if accent == Some(b'/') => SLASHED_O_SHAPE,
        Some(_) if code == SHARP_S => SHARP_S_SHAPE,
        Some(letter) => LETTERS[letter.index()],
        None if code == BLANK => BLANK_SHAPE,
        None => OTHERS.iter().position(|&other| other == code).map_or(0, |index| OTHER_SHAPES[index]),
    };
    let [top, second, below] = match accent {
        Some(b'`') => [0b01000, 0b00100, 0],
        Some(b'\'') => [0b00010, 0b00100, 0],
        Some(b'^') => [0b00100, 0b01010, 0],
        Some(b'~') => [0b01101, 0b10110, 0],
        Some(b':') => [0, 0b01010, 0],
        Some(b'o') => [0b01110, 0b01110, 0],
        Some(b',') => [0, 0, 0b00110],
        _ if code == SHARP_S => [0, 0, 0b10000],
        _ => [0; 3],
    };
    let row = |index: usize| (shape >> (DOT_COLUMNS * (4 - index))) as u8 & 0b11111;
    [top, second, 0, row(0), row(1), row(2), row(3), row(4), below]
}

/// Draws up to 24 characters of Latin-1, as large as the pane allows. `ink_at` is given each one's index.
///
/// The pane has [`FULL_HEIGHT`] rows, or else [`HALF_HEIGHT`] for a text that fits on one line.
pub(super) fn draw(pane: &mut Pane, text: &[u8], ink_at: &dyn Fn(usize) -> Ink) {
    if text.len() <= MAX_LINE_LENGTH {
        let dots_per_row = if pane.area().height >= FULL_HEIGHT { 1 } else { 2 };
        draw_line(pane, 0, dots_per_row, text, text.len(), ink_at);
        return;
    }
    // After a space or a hyphen if both lines then fit, and otherwise in the middle.
    let mut breaks = (text.len() - MAX_LINE_LENGTH..=MAX_LINE_LENGTH + 1).rev();
    let end = breaks.find(|&end| text[end - 1] == b' ' || text[end - 1] == b'-' && end <= MAX_LINE_LENGTH);
    let (first, second) = text.split_at(end.unwrap_or(text.len().div_ceil(2)));
    let longest = first.trim_ascii_end().len().max(second.len());
    let upper = draw_line(pane, 0, 2, first.trim_ascii_end(), longest, ink_at);
    let lower = draw_line(pane, FULL_HEIGHT - HALF_HEIGHT, 2, second, longest, &|index| ink_at(first.len() + index));
    if end.is_none() {
        // These show that the two lines do not end one word and start another.
        pane.repeat(upper.end, HALF_HEIGHT - 2, JOIN_WIDTH, Ink::Key, '»');
        pane.repeat(lower.start.saturating_sub(JOIN_WIDTH), FULL_HEIGHT - 2, JOIN_WIDTH, Ink::Key, '»');
    }
}

/// Centers a line, in letters so wide that `longest` of them would still fit. Returns the columns that it takes.
fn draw_line(
    pane: &mut Pane,
    y: usize,
    dots_per_row: usize,
    text: &[u8],
    longest: usize,
    ink_at: &dyn Fn(usize) -> Ink,
) -> Range<usize> {
    const EMPTY: u8 = b' ';
    const UPPER_HALF_BLOCK: u8 = 0xDF;
    const LOWER_HALF_BLOCK: u8 = 0xDC;
    const FULL_BLOCK: u8 = 0xDB;
    let pitch_of = |widths: &[u8; DOT_COLUMNS + 1]| usize::from(widths.iter().sum::<u8>());
    let widths = WIDTHS.iter().find(|widths| pitch_of(widths) * longest <= pane.width()).unwrap_or(&WIDTHS[3]);
    let pitch = pitch_of(widths);
    // The pane cuts a line that is too wide, and reports that.
    let left = (pane.width() + usize::from(widths[DOT_COLUMNS])).saturating_sub(pitch * text.len()) / 2;
    for (index, &code) in text.iter().enumerate() {
        let dots = dots(code);
        // In the lower of two lines, a row of dots starts half way down a row of the screen.
        let shift = usize::from(y > 0);
        for row in 0..DOT_ROWS.div_ceil(dots_per_row) {
            let dot_row = |number: usize| dots.get(number.wrapping_sub(shift)).copied().unwrap_or(0);
            let upper = dot_row(row * dots_per_row);
            let lower = dot_row((row + 1) * dots_per_row - 1);
            if upper | lower == 0 {
                continue;
            }
            let mut glyphs = Vec::<u8, { 2 * DOT_COLUMNS }>::new();
            for (column, &width) in widths[..DOT_COLUMNS].iter().enumerate() {
                let bit = 1 << (DOT_COLUMNS - 1 - column);
                let glyph = match (upper & bit != 0, lower & bit != 0) {
                    (true, true) => FULL_BLOCK,
                    (true, false) => UPPER_HALF_BLOCK,
                    (false, true) => LOWER_HALF_BLOCK,
                    (false, false) => EMPTY,
                };
                glyphs.extend(core::iter::repeat_n(glyph, width.into()));
            }
            pane.glyphs(left + pitch * index, y + row, ink_at(index), &glyphs);
        }
    }
    left..left + pitch * text.len() - usize::from(widths[DOT_COLUMNS])
}
