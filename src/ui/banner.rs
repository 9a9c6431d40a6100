//! Big letters for title pages.

use heapless::Vec;

use super::{Ink, Pane};
use crate::machine::COLUMNS;

/// Only the letters that some title needs. `#` is a block, and `^` and `_` are its halves.
const SHAPES: [(u8, [&[u8]; 4]); 13] = [
    (b'A', [b"_#^^#_", b"##__##", b"##  ##", b"^^  ^^"]),
    (b'E', [b"##^^^^", b"##___ ", b"##    ", b"^^^^^^"]),
    (b'G', [b"_#^^#_", b"## ___", b"##  ##", b" ^^^^^"]),
    (b'H', [b"##  ##", b"##__##", b"##  ##", b"^^  ^^"]),
    (b'I', [b"^##^", b" ## ", b" ## ", b"^^^^"]),
    (b'L', [b"##    ", b"##    ", b"##    ", b"^^^^^^"]),
    (b'M', [b"##_ _##", b"##^#^##", b"##   ##", b"^^   ^^"]),
    (b'N', [b"##_  ##", b"##^#_##", b"##  ^##", b"^^   ^^"]),
    (b'O', [b"_#^^#_", b"##  ##", b"##  ##", b" ^^^^ "]),
    (b'P', [b"##^^#_", b"##__#^", b"##    ", b"^^    "]),
    (b'T', [b"^^##^^", b"  ##  ", b"  ##  ", b"  ^^  "]),
    (b'Y', [b"##  ##", b"^#__#^", b"  ##  ", b"  ^^  "]),
    (b' ', [b"  ", b"  ", b"  ", b"  "]),
];

impl Pane<'_> {
    /// Draws a centered word, four rows tall.
    pub(crate) fn banner(&mut self, y: usize, ink: Ink, word: &str) {
        let code = |mark: u8| match mark {
            b'#' => 0xDB,
            b'_' => 0xDC,
            b'^' => 0xDF,
            _ => b' ',
        };
        for row in 0..4 {
            let mut line = Vec::<u8, COLUMNS>::new();
            for (_, shape) in word.bytes().filter_map(|letter| SHAPES.iter().find(|shape| shape.0 == letter)) {
                line.extend([b' '].iter().chain(shape[row]).copied().map(code));
            }
            self.glyphs((self.width() - line.len()) / 2, y + row, ink, &line);
        }
    }
}
