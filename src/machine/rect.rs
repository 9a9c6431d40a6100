//! A rectangle of the screen, measured in columns and rows.

use serde::Serialize;

use super::{COLUMNS, ROWS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub const SCREEN: Self = Self::new(0, 0, COLUMNS, ROWS);

    pub const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self { x, y, width, height }
    }

    /// Removes this many columns from the left and the right, and rows from the top and the bottom.
    pub const fn inset(self, columns: usize, rows: usize) -> Self {
        Self::new(self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows)
    }

    pub fn contains(self, (x, y): (usize, usize)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The row just below it.
    pub const fn bottom(self) -> usize {
        self.y + self.height
    }
}
