//! A screen that has been read back from a machine, real or not.

use std::fmt;

use game_night::machine::{COLUMNS, Cell};
use game_night::text::cp858;

#[derive(Clone, PartialEq, Eq)]
pub struct Screen(pub Vec<Cell>);

impl Screen {
    /// Parses the bytes of text memory.
    pub fn from_memory(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&[glyph, attribute]| Cell { glyph, attribute }).collect())
    }

    pub fn rows(&self) -> Vec<String> {
        self.0.chunks(COLUMNS).map(|row| row.iter().map(|cell| cp858::decode(cell.glyph)).collect()).collect()
    }

    /// Returns the ASCII on the screen, with a space for everything else.
    pub fn plain_text(&self) -> Vec<u8> {
        self.0.iter().map(|cell| if cell.glyph.is_ascii_graphic() { cell.glyph } else { b' ' }).collect()
    }

    /// Returns whether the screen has this text, even if a window has wrapped it.
    pub fn says(&self, text: &str) -> bool {
        let rows = self.rows();
        if rows.iter().any(|row| row.contains(text)) {
            return true;
        }
        // Join the words of the innermost window across its rows.
        let innermost = rows.iter().map(|row| {
            let parts: Vec<&str> = row.split(['║', '╠', '╣']).collect();
            parts[parts.len() / 2]
        });
        let prose = innermost.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        prose.contains(text)
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in self.rows() {
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
