//! The screen during a game: the board around the edge, and a page in its middle.

use core::fmt::Display;

use super::layout::{self, Layout};
use super::news::News;
use crate::games::monopoly::rules::{Decision, PlayerId, Position, Seats, Square};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::{self, Board, BoardCache};
use crate::games::monopoly::session::Question;
use crate::games::monopoly::session::game::Game;
use crate::ui::{CENTER, Ink, Pane, Rect, Surface};

/// The columns of a page's body.
pub(crate) const PAGE_WIDTH: usize = CENTER.inset(2, 0).width;

pub(crate) struct Screen<'a, 'm> {
    pub(crate) ui: &'a mut Ui<'m>,
    pub(crate) news: News,
    /// The question in the game as it is shown.
    pub(crate) question: Option<Question>,
    /// The seats that this machine does not answer for, in a linked game.
    pub(crate) elsewhere: Seats,
    /// The console's message is a computer's remark.
    pub(crate) has_remark: bool,
    cache: BoardCache,
}

impl<'a, 'm> Screen<'a, 'm> {
    pub(crate) fn new(ui: &'a mut Ui<'m>) -> Self {
        Self {
            ui,
            news: News::new(),
            question: None,
            elsewhere: Seats::NONE,
            has_remark: false,
            cache: BoardCache::new(),
        }
    }

    pub(crate) fn is_here(&self, seat: PlayerId) -> bool {
        !self.elsewhere.contains(seat)
    }

    /// Draws the board, and opens an empty page in its middle.
    pub(crate) fn page(&mut self, game: &Game, title: impl Display) -> Pane<'_> {
        self.page_on(&Board { position: game.position(), names: game.names(), walking: None }, &title)
    }

    /// Like [`page`](Self::page), but for a board that shows an earlier or a planned position.
    pub(crate) fn page_on(&mut self, board: &Board, title: &dyn Display) -> Pane<'_> {
        self.open_page(board, title);
        draw_corner(self.ui, board.position);
        self.ui.body()
    }

    /// Like [`page`](Self::page), but for a game that has ended, so no debt matters any more.
    pub(crate) fn final_page(&mut self, game: &Game, title: impl Display) -> Pane<'_> {
        self.open_page(&Board { position: game.position(), names: game.names(), walking: None }, &title);
        self.ui.corner(Ink::Plain, text!("Round {}", game.position().round()));
        self.ui.body()
    }

    fn open_page(&mut self, board: &Board, title: &dyn Display) {
        board.draw(self.ui, &mut self.cache);
        if let Some(clock) = &mut self.ui.work.clock {
            clock.place = Some((board::CLOCK, Surface::ShadedPaper));
        }
        self.ui.window(CENTER, Surface::Panel, title);
    }

    /// Highlights a square, until the next page is opened.
    pub(crate) fn point_at(&mut self, square: Square) {
        self.cache.squares[square.index()] = None;
        let Layout { area, label_row, .. } = Layout::of(square, self.cache.is_screen_short);
        let mut pane = self.ui.pane(Rect { y: area.y + label_row, height: 1, ..area }, Surface::Desktop);
        pane.clear();
        let end = pane.put(0, 0, Ink::Key, '►');
        pane.glyphs(end, 0, Ink::Key, layout::label(square).codes().trim_ascii());
    }
}

/// Opens a page that covers the board. The clock of a timed game moves to its frame.
pub(crate) fn wide_page<'a>(ui: &'a mut Ui, title: &dyn Display) -> Pane<'a> {
    const CLOCK: Rect = Rect { x: board::CLOCK.x - 2, y: 0, ..board::CLOCK };
    if let Some(clock) = &mut ui.work.clock {
        clock.place = Some((CLOCK, Surface::Panel));
    }
    ui.window(Rect::SCREEN, Surface::Panel, title)
}

/// Shows what a debtor still needs, or else the round.
fn draw_corner(ui: &mut Ui, position: &Position) {
    let round_limit = position.rules().rounds;
    if let Decision::Debt(debt) = position.decision()
        && position.player(debt.debtor).cash < debt.amount
    {
        // Translators: in the corner of the page's frame, so keep it short.
        ui.corner(Ink::Key, text!("Needs {}", position.player(debt.debtor).cash.short_of(debt.amount)));
    } else if position.is_last_round() {
        // Translators: in the corner of the page's frame, so keep it short.
        ui.corner(Ink::Key, text!("Last round"));
    } else if round_limit == 0 {
        ui.corner(Ink::Plain, text!("Round {}", position.round()));
    } else {
        ui.corner(Ink::Plain, text!("Round {}/{round_limit}", position.round()));
    }
}
