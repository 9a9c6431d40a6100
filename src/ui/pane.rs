//! Drawing text in a rectangle of the screen.

use core::fmt::{Display, Write};
use core::iter::StepBy;
use core::ops::Range;

use super::glyphs::{CUT_MARK, Line, Paragraph};
use super::overdraw;
use super::style::{Ink, Surface, Theme};
use crate::machine::Rect;
use crate::machine::{Cell, Frame};
use crate::text::cp858;
use crate::text::overflow::check_fit;

// Rules are drawn at every key, so they are codes of the PC's font already: ╔═╗, ╠═╣ and ╚═╝.
const TOP_RULE: [u8; 3] = [0xC9, 0xCD, 0xBB];
const DIVIDING_RULE: [u8; 3] = [0xCC, 0xCD, 0xB9];
const BOTTOM_RULE: [u8; 3] = [0xC8, 0xCD, 0xBC];

#[inline(never)] // Large stack frame.
fn with_paragraph<T>(text: &dyn Display, work: impl FnOnce(&Paragraph) -> T) -> T {
    let mut paragraph = Paragraph::default();
    paragraph.set(text);
    work(&paragraph)
}

enum Align {
    From(usize),
    Center,
    Right { margin: usize },
}

/// A rectangle to draw in, with places counted from its own corner. What does
/// not fit is an [overflow](crate::text::overflow).
pub(crate) struct Pane<'a> {
    frame: &'a mut Frame,
    theme: &'static Theme,
    area: Rect,
    surface: Surface,
}

impl<'a> Pane<'a> {
    pub(super) fn new(frame: &'a mut Frame, theme: &'static Theme, area: Rect, surface: Surface) -> Self {
        Self { frame, theme, area, surface }
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn has_color(&self) -> bool {
        self.theme.has_seat_inks
    }

    pub(crate) fn width(&self) -> usize {
        self.area.width
    }

    /// A part of this pane. Nothing is drawn.
    pub(crate) fn part(&mut self, part: Rect) -> Pane<'_> {
        let area = Rect { x: self.area.x + part.x, y: self.area.y + part.y, ..part };
        Pane { frame: self.frame, area, ..*self }
    }

    /// A part of this pane, cleared to another surface.
    pub(crate) fn patch(&mut self, part: Rect, surface: Surface) -> Pane<'_> {
        let mut pane = Pane { surface, ..self.part(part) };
        pane.clear();
        pane
    }

    /// This whole pane, to write on with another surface behind the text.
    pub(crate) fn on(&mut self, surface: Surface) -> Pane<'_> {
        Pane { frame: self.frame, surface, ..*self }
    }

    pub(crate) fn clear(&mut self) {
        let Rect { x, y, width, height } = self.area;
        let blank = Cell { glyph: b' ', attribute: self.theme.attribute(self.surface, Ink::Plain) };
        for row in self.frame.cells.get_mut(y..y + height).unwrap_or_default() {
            blank.fill(row.get_mut(x..x + width).unwrap_or_default());
        }
    }

    #[inline(always)] // Most of the time spent drawing is here.
    fn cells(&mut self, x: usize, y: usize, count: usize) -> &mut [Cell] {
        let Rect { x: left, y: top, width, height } = self.area;
        let Some(row) = self.frame.cells.get_mut(top + y).filter(|_| y < height) else { return &mut [] };
        row.get_mut(left + x..left + width.min(x + count)).unwrap_or_default()
    }

    pub(crate) fn repeat(&mut self, x: usize, y: usize, count: usize, ink: Ink, character: char) {
        check_fit!(x + count <= self.area.width && y < self.area.height, character, "is repeated past the edge");
        self.cell(ink, character).fill(self.cells(x, y, count));
    }

    /// Writes codes of the PC's font, and returns the column after them.
    pub(crate) fn glyphs(&mut self, x: usize, y: usize, ink: Ink, glyphs: &[u8]) -> usize {
        let attribute = self.theme.attribute(self.surface, ink);
        let place = Rect::new(self.area.x + x, self.area.y + y, glyphs.len(), 1);
        overdraw::check_free(self.frame, place, &cp858::display(glyphs));
        let cells = self.cells(x, y, glyphs.len());
        for (cell, &glyph) in cells.iter_mut().zip(glyphs) {
            *cell = Cell { glyph, attribute };
        }
        let drawn = cells.len();
        if drawn < glyphs.len() {
            check_fit!(false, cp858::display(glyphs), "needs {} columns, and has {drawn}", glyphs.len());
            self.mark_cut(y);
        }
        overdraw::note_text(self.frame, Rect { width: drawn, ..place });
        x + glyphs.len()
    }

    /// Marks the end of a row, or of the last row if that one is below the pane.
    #[cold]
    fn mark_cut(&mut self, y: usize) {
        let row = self.frame.cells.get_mut((self.area.y + y).min(self.area.bottom().wrapping_sub(1)));
        if let Some(cell) = row.and_then(|row| row.get_mut((self.area.x + self.area.width).wrapping_sub(1))) {
            cell.glyph = CUT_MARK;
        }
    }

    /// In a debug build, reports any text in this pane that `cover` is about to hide before it has been shown.
    pub(super) fn check_free(&self, cover: &dyn Display) {
        overdraw::check_free(self.frame, self.area, cover);
    }

    /// Puts the blinking cursor here, until the next key.
    pub(crate) fn cursor(&mut self, x: usize, y: usize) {
        self.frame.cursor = Some(((self.area.x + x) as u8, (self.area.y + y) as u8));
    }

    /// Writes one line, and returns the column after it.
    pub(crate) fn put(&mut self, x: usize, y: usize, ink: Ink, text: impl Display) -> usize {
        self.line(Align::From(x), y, ink, &text).end
    }

    /// Writes a line that ends `margin` from the right edge, and returns the column where it starts.
    pub(crate) fn right(&mut self, margin: usize, y: usize, ink: Ink, text: impl Display) -> usize {
        self.line(Align::Right { margin }, y, ink, &text).start
    }

    pub(crate) fn center(&mut self, y: usize, ink: Ink, text: impl Display) {
        self.line(Align::Center, y, ink, &text);
    }

    fn line(&mut self, align: Align, y: usize, ink: Ink, text: &dyn Display) -> Range<usize> {
        let mut line = Line::default();
        line.set(text);
        let spare = self.area.width.saturating_sub(line.codes().len());
        let x = match align {
            Align::From(x) => x,
            Align::Center => spare / 2,
            Align::Right { margin } => spare.saturating_sub(margin),
        };
        x..self.glyphs(x, y, ink, line.codes())
    }

    /// How many rows a text takes when wrapped.
    pub(crate) fn rows_for(&self, text: impl Display) -> usize {
        self.count_rows(&text)
    }

    fn count_rows(&self, text: &dyn Display) -> usize {
        with_paragraph(text, |paragraph| paragraph.lines(self.area.width).count())
    }

    /// Writes wrapped text, and returns the row after it.
    pub(crate) fn paragraph(&mut self, y: usize, ink: Ink, text: impl Display) -> usize {
        self.draw_paragraph(y, ink, &text)
    }

    fn draw_paragraph(&mut self, y: usize, ink: Ink, text: &dyn Display) -> usize {
        with_paragraph(text, |paragraph| self.wrapped(y, ink, paragraph))
    }

    /// Writes wrapped text that ends just above a row, if there is room, and returns its first row.
    pub(crate) fn paragraph_above(&mut self, y: usize, ink: Ink, text: &dyn Display) -> Option<usize> {
        with_paragraph(text, |paragraph| {
            let top = y.checked_sub(paragraph.lines(self.area.width).count())?;
            self.wrapped(top, ink, paragraph);
            Some(top)
        })
    }

    /// Writes wrapped text that starts at a row, if there is room, and returns the row after it.
    pub(crate) fn paragraph_below(&mut self, y: usize, ink: Ink, text: &dyn Display) -> Option<usize> {
        with_paragraph(text, |paragraph| {
            let fits = y + paragraph.lines(self.area.width).count() <= self.area.height;
            fits.then(|| self.wrapped(y, ink, paragraph))
        })
    }

    /// Fills the pane with wrapped text, ending in dots if there is more than fits. That is for a text with no useful
    /// limit on its length, so only random play takes it for an overflow.
    pub(crate) fn paragraph_that_fits(&mut self, ink: Ink, text: &dyn Display) {
        let mut paragraph = Paragraph::default();
        let is_whole = write!(paragraph, "{text}").is_ok();
        let Rect { width, height, .. } = self.area;
        for (y, line) in paragraph.lines(width).take(height).enumerate() {
            self.glyphs(0, y, ink, line);
        }
        if !is_whole || paragraph.lines(width).count() > height {
            #[cfg(feature = "std")]
            crate::text::overflow::tell_listener(
                text,
                &format_args!("is too long for {height} rows of {width} columns"),
            );
            // The dots are meant to cover the end of the text.
            overdraw::forget();
            self.glyphs(width - 4, height - 1, ink, b" ...");
        }
    }

    /// Draws the lines of a picture. Spaces at the start of a line leave what is behind them.
    pub(crate) fn picture(&mut self, x: usize, y: usize, ink: Ink, picture: impl Display) {
        with_paragraph(&picture, |paragraph| {
            for (row, line) in paragraph.codes().split(|&code| code == b'\n').enumerate() {
                let indent = line.iter().take_while(|&&code| code == b' ').count();
                self.glyphs(x + indent, y + row, ink, &line[indent..]);
            }
        });
    }

    pub(super) fn wrapped(&mut self, mut y: usize, ink: Ink, paragraph: &Paragraph) -> usize {
        let Rect { width, height, .. } = self.area;
        let rows = || paragraph.lines(width).count();
        let room = height.saturating_sub(y);
        let text = cp858::display(paragraph.codes());
        check_fit!(rows() <= room, text, "needs {} rows of {width} columns, and has {room}", rows());
        for line in paragraph.lines(width) {
            self.glyphs(0, y, ink, line);
            y += 1;
        }
        y
    }

    /// Draws a double line around the edge.
    pub(crate) fn border(&mut self, ink: Ink) {
        let last = self.area.height - 1;
        self.rule(0, ink, TOP_RULE);
        self.bottom_border(ink);
        self.column(0, 1..last, ink, '║');
        self.column(self.area.width - 1, 1..last, ink, '║');
    }

    pub(super) fn bottom_border(&mut self, ink: Ink) {
        self.rule(self.area.height - 1, ink, BOTTOM_RULE);
    }

    /// Changes the ink of one cell, and keeps its character.
    pub(super) fn change_ink(&mut self, x: usize, y: usize, ink: Ink) {
        let attribute = self.theme.attribute(self.surface, ink);
        for cell in self.cells(x, y, 1) {
            cell.attribute = attribute;
        }
    }

    /// Puts a character in some columns, at the row that `row_of` returns.
    pub(crate) fn plot(
        &mut self,
        ink: Ink,
        character: char,
        columns: StepBy<Range<usize>>,
        row_of: impl Fn(usize) -> usize,
    ) {
        let cell = self.cell(ink, character);
        for x in columns {
            self.frame.cells[self.area.y + row_of(x)][self.area.x + x] = cell;
        }
    }

    fn cell(&self, ink: Ink, character: char) -> Cell {
        Cell { glyph: cp858::encode_lossy(character), attribute: self.theme.attribute(self.surface, ink) }
    }

    pub(crate) fn column(&mut self, x: usize, rows: Range<usize>, ink: Ink, character: char) {
        let cell = self.cell(ink, character);
        for row in &mut self.frame.cells[self.area.y..][rows] {
            row[self.area.x + x] = cell;
        }
    }

    /// Draws a line across, to meet a [`border`](Self::border).
    pub(crate) fn divider(&mut self, y: usize, ink: Ink) {
        self.rule(y, ink, DIVIDING_RULE);
    }

    fn rule(&mut self, y: usize, ink: Ink, [left, middle, right]: [u8; 3]) {
        let attribute = self.theme.attribute(self.surface, ink);
        if let [first, between @ .., last] = self.cells(0, y, self.area.width) {
            *first = Cell { glyph: left, attribute };
            Cell { glyph: middle, attribute }.fill(between);
            *last = Cell { glyph: right, attribute };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::overflow;
    use crate::ui::style;

    fn wrap(text: &str, width: usize) -> Vec<String> {
        with_paragraph(&text, |text| text.lines(width).map(|line| String::from_utf8_lossy(line).into()).collect())
    }

    /// Draws on a pane of 8 by 2, as a release build would. Returns its rows, and whether an overflow was reported.
    fn draw(work: impl FnOnce(&mut Pane)) -> (String, bool) {
        let (sender, reports) = std::sync::mpsc::channel();
        overflow::listen(Box::new(move |_, _| sender.send(()).unwrap()));
        let mut frame = Frame::BLACK;
        work(&mut Pane::new(&mut frame, &style::COLOR, Rect::new(0, 0, 8, 2), Surface::Panel));
        let row = |y: usize| frame.cells[y][..8].iter().map(|cell| cp858::decode(cell.glyph)).collect::<String>();
        (format!("{}/{}", row(0).trim_end(), row(1).trim_end()), reports.try_recv().is_ok())
    }

    #[test]
    fn text_that_does_not_fit_is_marked_and_reported() {
        let paragraph = |text| {
            draw(|pane| {
                pane.paragraph(0, Ink::Plain, text);
            })
        };
        assert_eq!(paragraph("one two three"), ("one two/three".into(), false));
        assert_eq!(paragraph("one two three four"), ("one two/three  »".into(), true));
        assert_eq!(draw(|pane| pane.center(0, Ink::Plain, "unbreakable")), ("unbreak»/".into(), true));
        let shortened = draw(|pane| pane.paragraph_that_fits(Ink::Plain, &"one two six seven"));
        assert_eq!(shortened, ("one two/six  ...".into(), true));
    }

    #[test]
    fn text_wraps_at_spaces_and_line_breaks() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("one\n\ntwo", 7), ["one", "", "two"]);
        assert_eq!(wrap("unbreakable", 4), ["unbr", "eaka", "ble"]);
        assert_eq!(wrap("", 4), [""; 0]);
    }
}
