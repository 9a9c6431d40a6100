//! A rectangle of the screen, measured in columns and rows.

use crate::machine::{COLUMNS, ROWS};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Rect {
    pub(crate) const SCREEN: Self = Self::new(0, 0, COLUMNS, ROWS);

    pub(crate) const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self { x, y, width, height }
    }

    /// Removes this many columns from the left and the right, and rows from the top and the bottom.
    pub(crate) const fn inset(self, columns: usize, rows: usize) -> Self {
        Self::new(self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows)
    }

    pub(crate) fn contains(self, (x, y): (usize, usize)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The row just below it.
    pub(crate) const fn bottom(self) -> usize {
        self.y + self.height
    }
}
