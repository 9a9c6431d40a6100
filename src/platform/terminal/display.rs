//! Drawing frames in a terminal, and restoring it afterward.
//!
//! Only glyphs of the PC's font are ever sent, so a file cannot send control codes to the terminal.

use std::io::{self, Write, stdout};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Attribute, Color, Colors, Print, SetAttribute, SetColors};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::machine::{COLUMNS, Cell, Frame, ROWS};
use crate::text::cp437;

/// The PC's 16 colors, as the nearest entries of the 256-color palette that no theme changes.
const COLORS: [u8; 16] = [16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231];

pub(super) struct Display {
    pub(super) has_color: bool,
    columns: u16,
    rows: u16,
    /// `None` if everything must be redrawn.
    shown: Option<Frame>,
}

fn restore() {
    // There is nowhere to report a failure.
    let _ = execute!(
        stdout(),
        SetAttribute(Attribute::Reset),
        DisableMouseCapture,
        EnableLineWrap,
        LeaveAlternateScreen,
        Show
    );
    let _ = terminal::disable_raw_mode();
}

impl Display {
    pub(super) fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let mut display = Self {
            has_color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            columns: 0,
            rows: 0,
            shown: None,
        };
        // Restore the terminal before a panic's message, or that would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        display.invalidate();
        Ok(display)
    }

    /// Measures the window again, and makes the next frame redraw everything.
    pub(super) fn invalidate(&mut self) {
        (self.columns, self.rows) = terminal::size().unwrap_or((COLUMNS as u16, ROWS as u16));
        self.shown = None;
    }

    pub(super) fn is_large_enough(&self) -> bool {
        usize::from(self.columns) >= COLUMNS && usize::from(self.rows) >= ROWS
    }

    pub(super) fn show(&mut self, frame: &Frame) -> io::Result<()> {
        let mut out = Vec::new();
        queue!(out, Hide)?;
        if self.shown.is_none() {
            queue!(out, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        if self.is_large_enough() {
            self.paint_changed_rows(&mut out, frame)?;
            if let Some((column, row)) = frame.cursor {
                queue!(out, MoveTo(column.into(), row.into()), Show)?;
            }
            self.shown = Some(frame.clone());
        } else {
            queue!(out, MoveTo(0, 0))?;
            write!(out, "This window is {}x{}.\r\n", self.columns, self.rows)?;
            write!(out, "Game Night needs {COLUMNS}x{ROWS}.\r\nEnlarge it to go on.")?;
        }
        stdout().write_all(&out)?;
        stdout().flush()
    }

    fn paint_changed_rows(&self, out: &mut Vec<u8>, frame: &Frame) -> io::Result<()> {
        let mut attribute = None;
        for (row, cells) in frame.cells.iter().enumerate() {
            if self.shown.as_ref().is_some_and(|shown| shown.cells[row] == *cells) {
                continue;
            }
            queue!(out, MoveTo(0, row as u16))?;
            for &cell in cells {
                if attribute != Some(cell.attribute) {
                    self.set_style(out, cell)?;
                    attribute = Some(cell.attribute);
                }
                queue!(out, Print(cp437::decode(cell.glyph)))?;
            }
        }
        Ok(())
    }

    fn set_style(&self, out: &mut Vec<u8>, cell: Cell) -> io::Result<()> {
        const BLACK: u8 = 0;
        const BRIGHT_BIT: u8 = 8;
        if self.has_color {
            let color = |index: u8| Color::AnsiValue(COLORS[usize::from(index)]);
            return queue!(out, SetColors(Colors::new(color(cell.foreground()), color(cell.background()))));
        }
        let style = if cell.background() != BLACK {
            Attribute::Reverse
        } else if cell.foreground() & BRIGHT_BIT != 0 {
            Attribute::Bold
        } else {
            Attribute::Reset
        };
        queue!(out, SetAttribute(Attribute::Reset), SetAttribute(style))
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}
