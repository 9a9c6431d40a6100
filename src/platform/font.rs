//! The glyphs that code page 858 adds to a PC's font, made to match the font that is loaded.
//!
//! They are built only from ASCII and the signs below it, which are the same in any code page that DOS may have loaded.

use crate::dos::font::Glyph;
use crate::text::{self, cp858};

/// Each combining accent, and its two rows of pixels.
static ACCENTS: [(char, [u8; 2]); 5] = [
    ('\u{300}', [0x30, 0x18]), // grave
    ('\u{301}', [0x0C, 0x18]), // acute
    ('\u{302}', [0x38, 0x6C]), // circumflex
    ('\u{303}', [0x76, 0xDC]), // tilde
    ('\u{308}', [0x6C, 0x6C]), // diaeresis
];
/// An accent, and the gap below it.
const ACCENT_HEIGHT: usize = 3;

/// The rows of a capital in a font of 14 rows. In a font of 16 it has one more.
const DRAWING_HEIGHT: usize = 9;

/// The code and the rows of each glyph that is not a letter with an accent. The middle row is the one to repeat.
static DRAWINGS: [(u8, [u8; DRAWING_HEIGHT]); 18] = [
    (0x9B, [0x00, 0x00, 0x00, 0x7E, 0xCE, 0xD6, 0xD6, 0xE6, 0xFC]), // ø
    (0x9D, [0x3A, 0x6C, 0xCE, 0xCE, 0xD6, 0xE6, 0xE6, 0x6C, 0xB8]), // Ø
    (0x9E, [0x00, 0x00, 0xC6, 0x6C, 0x38, 0x6C, 0xC6, 0x00, 0x00]), // ×
    (0xA9, [0x7C, 0x82, 0xB2, 0xAA, 0xAA, 0xB2, 0xAA, 0x82, 0x7C]), // ®
    (0xB8, [0x7C, 0x82, 0x9A, 0xA2, 0xA2, 0xA2, 0x9A, 0x82, 0x7C]), // ©
    (0xBD, [0x10, 0x10, 0x7C, 0xD6, 0xD0, 0xD6, 0x7C, 0x10, 0x10]), // ¢
    (0xBE, [0x66, 0x66, 0x3C, 0x7E, 0x18, 0x7E, 0x18, 0x18, 0x18]), // ¥
    (0xCF, [0x00, 0xC6, 0x7C, 0x6C, 0x6C, 0x6C, 0x7C, 0xC6, 0x00]), // ¤
    (0xD0, [0x68, 0x30, 0x58, 0x0C, 0x7C, 0xCC, 0xCC, 0xCC, 0x78]), // ð
    (0xD1, [0xF8, 0x6C, 0x66, 0xF6, 0x66, 0x66, 0x66, 0x6C, 0xF8]), // Ð
    (0xD5, [0x3C, 0x66, 0x60, 0xF8, 0x60, 0xF8, 0x60, 0x66, 0x3C]), // €
    (0xE8, [0xF0, 0x60, 0x7C, 0x66, 0x66, 0x66, 0x7C, 0x60, 0xF0]), // Þ
    (0xEE, [0xFE, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00]), // ¯
    (0xF2, [0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xFE, 0x00, 0xFE]), // ‗
    (0xF3, [0xE0, 0x62, 0x24, 0xE8, 0x10, 0x2A, 0x4A, 0x8E, 0x02]), // ¾
    (0xF9, [0x6C, 0x6C, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00]), // ¨
    (0xFB, [0x30, 0x70, 0x30, 0x30, 0x30, 0x78, 0x00, 0x00, 0x00]), // ¹
    (0xFC, [0x70, 0x18, 0x30, 0x18, 0x18, 0x70, 0x00, 0x00, 0x00]), // ³
];

/// Returns the glyph for a code that code page 858 changes, given the font's own glyphs.
pub fn glyph(code: u8, original: &dyn Fn(u8) -> Glyph) -> Glyph {
    if let Some((_, rows)) = DRAWINGS.iter().find(|&&(drawn, _)| drawn == code) {
        return draw(rows, &original(b'H'));
    }
    let character = cp858::decode(code);
    if character == 'þ' {
        let mut both = original(b'p');
        for (row, upper) in both.iter_mut().zip(original(b'b')).take(top(&original(b'x'))) {
            *row = upper;
        }
        return both;
    }
    let plain = cp858::to_437(code);
    let mut glyph = original(plain);
    if let Some((_, rows)) = ACCENTS.iter().find(|&&(accent, _)| text::compose(plain.into(), accent) == Some(character))
    {
        add_accent(&mut glyph, *rows);
    }
    glyph
}

/// Returns the first row that has a pixel.
fn top(glyph: &Glyph) -> usize {
    glyph.iter().position(|&row| row != 0).unwrap_or(glyph.len())
}

/// Stretches a drawing over the rows that a capital has.
fn draw(rows: &[u8; DRAWING_HEIGHT], capital: &Glyph) -> Glyph {
    let top = top(capital);
    let height = capital[top..].iter().take_while(|&&row| row != 0).count();
    let mut glyph = Glyph::default();
    for index in 0..height {
        glyph[top + index] = rows[(2 * index + 1) * DRAWING_HEIGHT / (2 * height)];
    }
    glyph
}

/// A capital has no room above it, so it first loses a row of its lower half, where the strokes are upright.
fn add_accent(glyph: &mut Glyph, accent: [u8; 2]) {
    const ROWS_TO_MOVE: usize = 6;
    let top = top(glyph);
    for top in top..ACCENT_HEIGHT {
        glyph.copy_within(top..top + ROWS_TO_MOVE, top + 1);
        glyph[top] = 0;
    }
    let first = top.saturating_sub(ACCENT_HEIGHT);
    [glyph[first], glyph[first + 1]] = accent;
}
