//! Drawing frames in a terminal, and giving it back as it was.
//!
//! Only glyphs of the PC's font are ever sent, so nothing from a file can be a control code.

use std::io::{self, Write, stdout};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Attribute, Color, Colors, Print, SetAttribute, SetColors};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::machine::{COLUMNS, Frame, ROWS};
use crate::text::cp437;

/// The nearest to the PC's sixteen among the 256 colors that no theme changes.
const COLORS: [u8; 16] = [16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231];

pub(crate) struct Display {
    pub(crate) has_color: bool,
    size: (u16, u16),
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
    pub(crate) fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let mut display = Self {
            has_color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            size: (0, 0),
            shown: None,
        };
        // A panic's message must come after this, or it would go with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        display.start_afresh();
        Ok(display)
    }

    pub(crate) fn start_afresh(&mut self) {
        (self.size, self.shown) = (terminal::size().unwrap_or((COLUMNS as u16, ROWS as u16)), None);
    }

    pub(crate) fn is_large_enough(&self) -> bool {
        usize::from(self.size.0) >= COLUMNS && usize::from(self.size.1) >= ROWS
    }

    pub(crate) fn show(&mut self, frame: &Frame) -> io::Result<()> {
        let mut out = Vec::new();
        queue!(out, Hide)?;
        if self.shown.is_none() {
            queue!(out, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        if self.is_large_enough() {
            self.paint(&mut out, frame)?;
            frame.cursor.iter().try_for_each(|&(column, row)| queue!(out, MoveTo(column.into(), row.into()), Show))?;
            self.shown = Some(frame.clone());
        } else {
            let (columns, rows) = self.size;
            queue!(
                out,
                MoveTo(0, 0),
                Print(format!(
                    "This window is {columns}x{rows}.\r\nGame Night needs {COLUMNS}x{ROWS}.\r\nEnlarge it to go on."
                ))
            )?;
        }
        stdout().write_all(&out).and_then(|()| stdout().flush())
    }

    fn paint(&self, out: &mut Vec<u8>, frame: &Frame) -> io::Result<()> {
        let mut attribute = None;
        for (row, cells) in frame
            .cells
            .iter()
            .enumerate()
            .filter(|&(row, cells)| self.shown.as_ref().is_none_or(|shown| shown.cells[row] != *cells))
        {
            queue!(out, MoveTo(0, row as u16))?;
            for cell in cells {
                let [ink, paper] = [cell.attribute & 0xF, cell.attribute >> 4].map(usize::from);
                match attribute.replace(cell.attribute) == Some(cell.attribute) {
                    true => {}
                    false if self.has_color => queue!(
                        out,
                        SetColors(Colors::new(Color::AnsiValue(COLORS[ink]), Color::AnsiValue(COLORS[paper])))
                    )?,
                    false => {
                        let look = [(paper > 0, Attribute::Reverse), (ink > 7, Attribute::Bold)]
                            .into_iter()
                            .find(|look| look.0);
                        queue!(
                            out,
                            SetAttribute(Attribute::Reset),
                            SetAttribute(look.map_or(Attribute::Reset, |look| look.1))
                        )?;
                    }
                }
                queue!(out, Print(cp437::decode(cell.glyph)))?;
            }
        }
        Ok(())
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}
