//! Big letters for title pages.

use heapless::String;

use super::pane::Pane;
use super::style::Ink;
use crate::dos::far::Text;
use crate::machine::COLUMNS;
use crate::text;

/// Only the letters that some title needs. `|` separates the rows, `#` is a block, and `^` and `_` are its halves.
const SHAPES: [(u8, Text); 13] = [
    (b'A', text!("_#^^#_|##__##|##  ##|^^  ^^")),
    (b'E', text!("##^^^^|##___ |##    |^^^^^^")),
    (b'G', text!("_#^^#_|## ___|##  ##| ^^^^^")),
    (b'H', text!("##  ##|##__##|##  ##|^^  ^^")),
    (b'I', text!("^##^| ## | ## |^^^^")),
    (b'L', text!("##    |##    |##    |^^^^^^")),
    (b'M', text!("##_ _##|##^#^##|##   ##|^^   ^^")),
    (b'N', text!("##_  ##|##^#_##|##  ^##|^^   ^^")),
    (b'O', text!("_#^^#_|##  ##|##  ##| ^^^^ ")),
    (b'P', text!("##^^#_|##__#^|##    |^^    ")),
    (b'T', text!("^^##^^|  ##  |  ##  |  ^^  ")),
    (b'Y', text!("##  ##|^#__#^|  ##  |  ^^  ")),
    (b' ', text!("  |  |  |  ")),
];

const ROWS: usize = 4;
const MAX_SHAPE_BYTES: usize = 32;
const GAP: usize = 1;

impl Pane<'_> {
    /// Draws a centered word, four rows tall.
    pub(crate) fn banner(&mut self, y: usize, ink: Ink, word: &str) {
        let mut rows = [[b' '; COLUMNS]; ROWS];
        let mut width = 0;
        for (_, shape) in word.bytes().filter_map(|letter| SHAPES.iter().find(|shape| shape.0 == letter)) {
            let shape: String<MAX_SHAPE_BYTES> = text::format(shape);
            let shape_width = shape.len() / ROWS;
            for (row, marks) in rows.iter_mut().zip(shape.as_bytes().chunks(shape_width + 1)) {
                for (glyph, &mark) in row[width + GAP..].iter_mut().zip(&marks[..shape_width]) {
                    *glyph = glyph_for(mark);
                }
            }
            width += GAP + shape_width;
        }
        for (index, row) in rows.iter().enumerate() {
            self.glyphs((self.width() - width) / 2, y + index, ink, &row[..width]);
        }
    }
}

fn glyph_for(mark: u8) -> u8 {
    const FULL_BLOCK: u8 = 0xDB;
    const LOWER_HALF_BLOCK: u8 = 0xDC;
    const UPPER_HALF_BLOCK: u8 = 0xDF;
    match mark {
        b'#' => FULL_BLOCK,
        b'_' => LOWER_HALF_BLOCK,
        b'^' => UPPER_HALF_BLOCK,
        _ => b' ',
    }
}
