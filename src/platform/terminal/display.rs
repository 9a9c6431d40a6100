//! Drawing frames in a terminal, and restoring it afterward.
//!
//! The frame is centered in the window. A window of 24 rows shows all but the frame's spare row.
//!
//! Only glyphs of the PC's font are ever sent, so a file cannot send control codes to the terminal.

use std::cmp::Ordering;
use std::io::{self, Write, stdout};
use std::thread;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::style::{Attribute, Color, Colors, Print, SetAttribute, SetColors};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::machine::{COLUMNS, Cell, Frame, ROWS, spare_row};
use crate::text::cp858;

/// The PC's 16 colors, as the nearest entries of the 256-color palette that no theme changes.
const COLORS: [u8; 16] = [16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231];

/// The usual default size of a terminal is 80 by this. It is also assumed when the size is unknown.
const MIN_ROWS: u16 = ROWS as u16 - 1;
const MIN_COLUMNS: u16 = COLUMNS as u16;

pub(super) struct Display {
    pub(super) has_color: bool,
    /// Otherwise the terminal keeps the mouse, and selects text with it. A change takes effect with the next frame.
    pub(super) wants_clicks: bool,
    gets_clicks: bool,
    /// Whether the terminal is in raw mode and on its alternate screen.
    is_entered: bool,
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
        DisableBracketedPaste,
        DisableMouseCapture,
        EnableLineWrap,
        LeaveAlternateScreen,
        Show
    );
    let _ = terminal::disable_raw_mode();
}

impl Display {
    pub(super) fn open() -> io::Result<Self> {
        let mut display = Self {
            has_color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            wants_clicks: true,
            gets_clicks: false,
            is_entered: false,
            columns: 0,
            rows: 0,
            shown: None,
        };
        // Restore the terminal before a panic's message, or that would vanish with the alternate screen.
        let report = std::panic::take_hook();
        let games_thread = thread::current().id();
        std::panic::set_hook(Box::new(move |panic| {
            // The game goes on without a guest's thread.
            if thread::current().id() == games_thread {
                restore();
            }
            report(panic);
        }));
        display.enter()?;
        Ok(display)
    }

    /// Takes over the terminal.
    pub(super) fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.is_entered = true;
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        self.gets_clicks = true;
        // On Windows, crossterm cannot read a bracketed paste.
        if cfg!(unix) {
            execute!(stdout(), EnableBracketedPaste)?;
        }
        self.invalidate();
        Ok(())
    }

    /// Gives the terminal back. Nothing is drawn until it is entered again.
    pub(super) fn leave(&mut self) {
        if std::mem::take(&mut self.is_entered) {
            restore();
        }
    }

    /// Measures the window again, and makes the next frame redraw everything.
    pub(super) fn invalidate(&mut self) {
        // A serial line, or a pseudo-terminal whose size was never set, reports zero.
        let (columns, rows) = terminal::size().unwrap_or_default();
        self.columns = if columns == 0 { MIN_COLUMNS } else { columns };
        self.rows = if rows == 0 { MIN_ROWS } else { rows };
        self.shown = None;
    }

    pub(super) fn ring_bell(&self) {
        // If the terminal has closed, the next wait ends the program.
        let _ = execute!(stdout(), Print('\x07'));
    }

    pub(super) fn is_large_enough(&self) -> bool {
        self.columns >= MIN_COLUMNS && self.rows >= MIN_ROWS
    }

    pub(super) fn is_short(&self) -> bool {
        self.rows <= MIN_ROWS
    }

    fn left_margin(&self) -> u16 {
        self.columns.saturating_sub(MIN_COLUMNS) / 2
    }

    /// Returns the window's row for a row of the frame, or `None` if it is left out.
    fn window_row(&self, frame: &Frame, row: usize) -> Option<u16> {
        if !self.is_short() {
            return Some((self.rows - ROWS as u16) / 2 + row as u16);
        }
        match row.cmp(&spare_row(frame)) {
            Ordering::Less => Some(row as u16),
            Ordering::Equal => None,
            Ordering::Greater => Some(row as u16 - 1),
        }
    }

    /// Returns the frame's column and row that are shown at a place in the window, if any are.
    pub(super) fn place_in_frame(&self, column: u16, row: u16) -> Option<(u8, u8)> {
        let frame = self.shown.as_ref()?;
        let column = column.checked_sub(self.left_margin()).filter(|&column| column < MIN_COLUMNS)?;
        let row = (0..ROWS).find(|&frame_row| self.window_row(frame, frame_row) == Some(row))?;
        Some((column as u8, row as u8))
    }

    pub(super) fn show(&mut self, frame: &Frame) -> io::Result<()> {
        if !self.is_entered {
            return Ok(());
        }
        if self.gets_clicks != self.wants_clicks {
            self.gets_clicks = self.wants_clicks;
            if self.wants_clicks {
                execute!(stdout(), EnableMouseCapture)?;
            } else {
                execute!(stdout(), DisableMouseCapture)?;
            }
        }
        let mut out = Vec::new();
        queue!(out, Hide)?;
        if self.shown.is_none() {
            queue!(out, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        if self.is_large_enough() {
            self.paint_changed_rows(&mut out, frame)?;
            if let Some((column, row)) = frame.cursor
                && let Some(row) = self.window_row(frame, row.into())
            {
                queue!(out, MoveTo(self.left_margin() + u16::from(column), row), Show)?;
            }
            self.shown = Some(frame.clone());
        } else {
            queue!(out, MoveTo(0, 0))?;
            let (columns, rows) = (self.columns, self.rows);
            let request = text!(
                "This window is {columns}x{rows}.\nGame Night needs {MIN_COLUMNS}x{MIN_ROWS}.\nEnlarge it to go on."
            );
            write!(out, "{}", request.to_string().replace('\n', "\r\n"))?;
        }
        stdout().write_all(&out)?;
        stdout().flush()
    }

    fn paint_changed_rows(&self, out: &mut Vec<u8>, frame: &Frame) -> io::Result<()> {
        let mut attribute = None;
        let shown = self.shown.as_ref().filter(|shown| spare_row(shown) == spare_row(frame));
        for (row, cells) in frame.cells.iter().enumerate() {
            let Some(window_row) = self.window_row(frame, row) else { continue };
            if shown.is_some_and(|shown| shown.cells[row] == *cells) {
                continue;
            }
            queue!(out, MoveTo(self.left_margin(), window_row))?;
            for &cell in cells {
                if attribute != Some(cell.attribute) {
                    self.set_style(out, cell)?;
                    attribute = Some(cell.attribute);
                }
                queue!(out, Print(cp858::decode(cell.glyph)))?;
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
        self.leave();
    }
}
