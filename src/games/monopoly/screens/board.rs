//! The board around the edge of the screen, and everyone's cash below it.

pub(crate) mod animation;
pub(crate) mod card_texts;
mod cash_line;
pub(crate) mod deed_list;
pub(crate) mod deeds;
mod layout;
pub(crate) mod log;
pub(crate) mod log_page;
pub(crate) mod look;
mod marks;
mod news;
pub(crate) mod reports;
pub(crate) mod scene;
pub(crate) mod screen;
pub(crate) mod sentences;
pub(crate) mod sounds;
pub(crate) mod standings;
mod summary;
pub(crate) mod turn_view;

pub(crate) use layout::{CLOCK, square_at};
pub(crate) use marks::{band, draw_marks, draw_player, seat_surface, token};

use super::background::Ui;
use crate::games::monopoly::rules::{
    Building, Deed, Group, Holding, HouseRule, MAX_PLAYERS, Money, PlayerId, Position, Rules, Seats, Square, SquareKind,
};
use crate::games::monopoly::session::game::Names;
use crate::text::cp858;
use crate::ui::{Ink, Pane, Rect, Surface};
use cash_line::CashState;
use layout::{CASH_LINE, Layout, NARROW, SHORT, TALL, WIDE};
use marks::{WIDE_TOKEN_WIDTH, first_characters};

/// The symbols that tell the groups apart on a screen with no color: ♣ ○ ♦ ☼ ♥ • ♠ ▲ ═ ÷.
static GROUP_SYMBOLS: [u8; Group::ALL.len()] = [5, 9, 4, 15, 3, 7, 6, 30, 0xCD, 0xF6];
/// The columns that a deed's owner and buildings take.
const OWNER_WIDTH: usize = 5;

pub(crate) struct Board<'a> {
    pub(crate) position: &'a Position,
    pub(crate) names: &'a Names,
    /// Where the current player's token is shown, while it walks to its square.
    pub(crate) walking: Option<Square>,
}

/// Draws a board's squares, with what is worked out once for all of them.
struct SquareDrawer<'a> {
    board: &'a Board<'a>,
    letters: [char; MAX_PLAYERS],
    is_screen_short: bool,
}

/// What each part of the board last showed, so that unchanged parts are not redrawn.
pub(crate) struct BoardCache {
    squares: [Option<SquareState>; Square::COUNT],
    cash: [Option<CashState>; MAX_PLAYERS],
    outer_windows_opened: u32,
    is_screen_short: bool,
}

/// All that can change in how a square looks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SquareState {
    tokens: Seats,
    contents: Contents,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    Deed(Holding),
    Jail { prisoners: Seats },
    Pot(Money),
    BankStock { houses: u8, hotels: u8 },
    Fixed,
}

impl BoardCache {
    pub(crate) fn new() -> Self {
        Self { squares: [None; _], cash: [None; _], outer_windows_opened: 0, is_screen_short: false }
    }

    fn forget_if_drawn_over(&mut self, ui: &mut Ui) {
        if self.outer_windows_opened != ui.outer_windows_opened() || self.is_screen_short != ui.is_short() {
            self.is_screen_short = ui.is_short();
            if self.is_screen_short {
                ui.pane(Rect { height: 1, ..Rect::SCREEN }, Surface::Desktop).clear();
            }
            self.outer_windows_opened = ui.outer_windows_opened();
            self.squares.fill(None);
            self.cash.fill(None);
        }
    }
}

impl Board<'_> {
    /// Draws only what has changed, because the whole board takes a 386 too long for every key.
    pub(crate) fn draw(&self, ui: &mut Ui, cache: &mut BoardCache) {
        cache.forget_if_drawn_over(ui);
        let position = self.position;

        // One pass over the players is much faster than searching them for each square.
        let mut tokens = [Seats::NONE; Square::COUNT];
        let mut owners = [None; Square::COUNT];
        for player in position.solvent_players() {
            tokens[self.shown_square(player).index()] |= player.into();
            for deed in position.player(player).deeds.iter() {
                owners[deed.index()] = Some(player);
            }
        }

        let drawer =
            SquareDrawer { board: self, letters: marks::tokens(self.names), is_screen_short: cache.is_screen_short };
        for square in Square::all() {
            let tokens = tokens[square.index()];
            let state = SquareState { tokens, contents: self.contents(square, owners[square.index()], tokens) };
            if cache.squares[square.index()].replace(state) != Some(state) {
                drawer.draw(ui, square, state);
            }
        }
        for player in position.seats() {
            let state = CashState {
                cash: position.player(player).cash,
                is_playing: position.is_playing(player),
                has_turn: player == position.turn(),
            };
            if cache.cash[player.index()].replace(state) != Some(state) {
                let letter = drawer.letters[player.index()];
                cash_line::draw(&mut ui.pane(CASH_LINE, Surface::Desktop), self.names, player, letter, state);
            }
        }
    }

    fn shown_square(&self, player: PlayerId) -> Square {
        match self.walking {
            Some(square) if player == self.position.turn() => square,
            _ => self.position.player(player).square,
        }
    }

    fn is_shown_in_jail(&self, player: PlayerId) -> bool {
        let is_walking = self.walking.is_some() && player == self.position.turn();
        self.position.player(player).is_in_jail() && !is_walking
    }

    fn contents(&self, square: Square, owner: Option<PlayerId>, tokens: Seats) -> Contents {
        let position = self.position;
        match square.kind() {
            SquareKind::Deed(_) => Contents::Deed(Holding {
                owner,
                buildings: position.buildings(square),
                mortgaged: owner.is_some() && position.mortgaged().contains(square),
            }),
            SquareKind::Jail => {
                Contents::Jail { prisoners: tokens.iter().filter(|&player| self.is_shown_in_jail(player)).collect() }
            }
            SquareKind::FreeParking if position.rules().has(HouseRule::FreeParkingPot) => Contents::Pot(position.pot()),
            SquareKind::GoToJail => {
                match (position.bank_stock(Building::House), position.bank_stock(Building::Hotel)) {
                    (Some(houses), Some(hotels)) => Contents::BankStock { houses, hotels },
                    _ => Contents::Fixed,
                }
            }
            _ => Contents::Fixed,
        }
    }
}

impl SquareDrawer<'_> {
    fn draw(&self, ui: &mut Ui, square: Square, state: SquareState) {
        let layout = Layout::of(square, self.is_screen_short);
        let room = layout.room_beside(state.tokens.len());
        let deed = square.deed();
        let mut pane = ui.pane(layout.area, if deed.is_some() { Surface::Paper } else { Surface::ShadedPaper });
        pane.clear();
        if let Some(deed) = deed
            && let Contents::Deed(holding) = state.contents
        {
            draw_deed_label(&mut pane, square, deed.group, layout.label_row);
            self.draw_ownership(&mut pane, deed, holding, layout.detail_row, room, state.tokens);
        } else {
            draw_special_square(&mut pane, square, state.contents, &layout, room);
        }
        match layout.token_row {
            _ if state.tokens.is_empty() => {}
            Some(row) => self.draw_tokens(&mut pane, state.tokens, row),
            None => self.draw_tokens_without_row(&mut pane, state.tokens, &layout),
        }
    }

    /// Draws a deed's price, or its owner and marks. If they do not fit in `room` columns, they are shortened.
    fn draw_ownership(&self, pane: &mut Pane, deed: &Deed, holding: Holding, row: usize, room: usize, tokens: Seats) {
        let Some(owner) = holding.owner else {
            draw_amount_if_it_fits(pane, row, Ink::Faint, deed.price(), room);
            return;
        };
        let ink = Ink::Seat(owner.index() as u8);
        if holding.buildings == 0 && !holding.mortgaged {
            let width =
                if pane.width() == WIDE { WIDE - tokens.len() * token_width(pane, tokens) } else { OWNER_WIDTH };
            pane.put(0, row, ink, first_characters(&self.board.names[owner.index()], width.min(room)));
            return;
        }
        self.draw_letter(pane, 0, row, ink, owner);
        if room >= OWNER_WIDTH {
            draw_marks(pane, 1, row, holding);
        } else {
            marks::draw_one_mark(pane, 1, row, holding);
        }
    }

    /// Draws prisoners from the left of the row, and other tokens from the right.
    fn draw_tokens(&self, pane: &mut Pane, tokens: Seats, row: usize) {
        let width = token_width(pane, tokens);
        let mut left = 0;
        let mut right = pane.width();
        let mut spare_row = row;
        for player in tokens.iter() {
            let (x, y) = if self.board.is_shown_in_jail(player) {
                left += width;
                (left - width, row)
            } else if right >= width {
                right -= width;
                (right, row)
            } else {
                // A seventh and an eighth token go in the last column of the other rows.
                spare_row = (spare_row + 1) % TALL;
                (pane.width() - 1, spare_row)
            };
            let mut token = pane.patch(Rect::new(x, y, width, 1), seat_surface(player));
            self.draw_letter(&mut token, width / 2, 0, Ink::Strong, player);
        }
    }

    fn draw_tokens_without_row(&self, pane: &mut Pane, tokens: Seats, layout: &Layout) {
        for (player, (x, y)) in tokens.iter().zip(layout.token_places()) {
            self.draw_letter(&mut pane.on(seat_surface(player)), x, y, Ink::Strong, player);
        }
    }

    fn draw_letter(&self, pane: &mut Pane, x: usize, y: usize, ink: Ink, player: PlayerId) {
        pane.glyphs(x, y, ink, &[cp858::encode_lossy(self.letters[player.index()])]);
    }
}

fn token_width(square: &Pane, tokens: Seats) -> usize {
    // On the left and right sides, tokens share a row with the owner and the buildings.
    let room = if square.area().height == SHORT { WIDE - OWNER_WIDTH } else { square.width() };
    if tokens.len() * WIDE_TOKEN_WIDTH <= room { WIDE_TOKEN_WIDTH } else { 1 }
}

/// Part of an amount would look like another amount.
fn draw_amount_if_it_fits(pane: &mut Pane, row: usize, ink: Ink, amount: Money, room: usize) {
    let amount = amount.narrow();
    let codes = amount.codes();
    if codes.len() <= room {
        pane.glyphs(0, row, ink, codes);
    }
}

fn draw_deed_label(pane: &mut Pane, square: Square, group: Group, row: usize) {
    let width = pane.width();
    if width == NARROW {
        pane.column(NARROW - 1, 0..pane.area().height, Ink::Faint, '│');
    }
    // Padding the label is quicker than clearing its row first.
    let label = layout::label(square);
    let mut padded = [b' '; WIDE];
    padded[..label.codes().len()].copy_from_slice(label.codes());
    pane.on(band(group)).glyphs(0, row, Ink::Plain, &padded[..width]);
    if !pane.has_color() {
        pane.glyphs(width - 1, row, Ink::Strong, &[GROUP_SYMBOLS[group as usize]]);
    }
}

/// Draws a square that has no deed. Tokens leave `room` columns for its figure.
fn draw_special_square(pane: &mut Pane, square: Square, contents: Contents, layout: &Layout, room: usize) {
    let mut label_row = layout.label_row;
    match (square.kind(), contents) {
        (SquareKind::Go, _) => pane.center(1, Ink::Faint, text!("◄── {}", Rules::SALARY)),
        (SquareKind::Jail, _) => {
            // Translators: the two halves of the jail, for prisoners and for visitors, in at most 13 columns.
            pane.put(0, 1, Ink::Faint, text!(" in  ╬ visit"));
        }
        (SquareKind::IncomeTax, _) => {
            pane.put(0, 1, Ink::Faint, Rules::FLAT_INCOME_TAX);
        }
        (SquareKind::LuxuryTax, _) => {
            pane.put(0, 1, Ink::Faint, Rules::LUXURY_TAX);
        }
        (_, Contents::Pot(pot)) if room < WIDE => draw_amount_if_it_fits(pane, layout.detail_row, Ink::Good, pot, room),
        (_, Contents::Pot(pot)) => pane.center(layout.detail_row, Ink::Good, pot),
        (_, Contents::BankStock { houses, hotels }) => {
            // The last row, because a timed game's clock is drawn in the row above it.
            pane.center(layout.area.height - 1, Ink::Faint, text!("■ {houses}  ▄█▄ {hotels}"));
            label_row = 0;
        }
        _ => {}
    }
    let label = layout::label(square);
    let is_corner = square.index().is_multiple_of(Square::PER_SIDE);
    if is_corner {
        pane.center(label_row, if square == Square::GO { Ink::Bad } else { Ink::Plain }, label);
    } else {
        pane.glyphs(0, label_row, Ink::Plain, label.codes());
    }
}
