//! Big letters for title pages.

use super::{Ink, Pane};

/// Only the letters that some title needs.
const LETTERS: &str = "AEGHILMNOPTY ";
const SHAPES: [&str; 4] = [
    "▄█▀▀█▄|██▀▀▀▀|▄█▀▀█▄|██  ██|▀██▀|██    |██▄ ▄██|██▄  ██|▄█▀▀█▄|██▀▀█▄|▀▀██▀▀|██  ██|  ",
    "██▄▄██|██▄▄▄ |██ ▄▄▄|██▄▄██| ██ |██    |██▀█▀██|██▀█▄██|██  ██|██▄▄█▀|  ██  |▀█▄▄█▀|  ",
    "██  ██|██    |██  ██|██  ██| ██ |██    |██   ██|██  ▀██|██  ██|██    |  ██  |  ██  |  ",
    "▀▀  ▀▀|▀▀▀▀▀▀| ▀▀▀▀▀|▀▀  ▀▀|▀▀▀▀|▀▀▀▀▀▀|▀▀   ▀▀|▀▀   ▀▀| ▀▀▀▀ |▀▀    |  ▀▀  |  ▀▀  |  ",
];

impl Pane<'_> {
    /// Draws a centred word, four rows tall.
    pub(crate) fn banner(&mut self, y: usize, ink: Ink, word: &str) {
        for (row, shapes) in SHAPES.iter().enumerate() {
            let line = core::fmt::from_fn(|f| {
                let shape = |letter| shapes.split('|').nth(LETTERS.find(letter)?);
                word.chars().filter_map(shape).try_for_each(|shape| write!(f, " {shape}"))
            });
            self.centre(y + row, ink, line);
        }
    }
}
