//! The board round the edge of the screen, and everyone's cash beneath it.

pub(crate) mod animation;
pub(crate) mod card_texts;
pub(crate) mod deed_list;
pub(crate) mod deeds;
pub(crate) mod log;
pub(crate) mod log_page;
pub(crate) mod look;
pub(crate) mod reports;
pub(crate) mod scene;
pub(crate) mod screen;
pub(crate) mod sounds;
pub(crate) mod turn_view;
use core::fmt::Display;

use heapless::Vec;

use crate::games::monopoly::rules::{
    Building, Group, HOTEL, Holding, HouseRule, MAX_PLAYERS, PlayerId, Position, Rules, Seats, Square, SquareKind,
};
use crate::games::monopoly::session::game::Names;
use crate::machine::COLUMNS;
use crate::text::cp437;
use crate::ui::{CENTER, Ink, Pane, Rect, Surface, Ui};

const NARROW: usize = 6;
const WIDE: usize = CENTER.x;
const CASH_LINE: Rect = Rect::new(0, 24, COLUMNS, 1);

/// In the corner where no token ever rests.
pub(crate) const CLOCK: Rect = Rect::new(COLUMNS - WIDE, 1, WIDE, 1);

/// What tells the groups apart with no color: ♣ ○ ♦ ☼ ♥ • ♠ ▲ ═ ≈.
const GROUP_MARKS: [u8; 10] = [5, 9, 4, 15, 3, 7, 6, 30, 0xCD, 0xF7];

/// What each square is called on the board.
#[rustfmt::skip]
const LABELS: [&str; Square::COUNT] = [
    "GO", "Medit", "Chest", "Baltc", "Tax", "Readg", "Orien", "  ?", "Vermt", "Conn",
    "JAIL", "St. Charles", "Electric Co.", "States", "Virginia", "Penn. RR", "St. James", "Chest", "Tennessee", "New York",
    "FREE PARKING", "Kent", "  ?", "Ind", "Ill", "B&O", "Atlan", "Ventn", "Water", "Marvn",
    "GO TO JAIL", "Pacific", "N. Carolina", "Chest", "Pennsylvania", "Short Line", "Chance ?", "Park Place", "Luxury Tax", "Boardwalk",
];

pub(crate) fn band(group: Group) -> Surface {
    Surface::Band(group as u8)
}

fn seat_number(player: PlayerId) -> u8 {
    player.index() as u8
}

/// The first letter of a name that no earlier player has taken, or else the seat's number.
pub(crate) fn token(names: &Names, player: PlayerId) -> char {
    let mut taken = Vec::<char, MAX_PLAYERS>::new();
    for (name, number) in names.iter().take(player.index() + 1).zip('1'..) {
        let mut letters =
            name.chars().map(cp437::capital).filter(|letter| letter.is_ascii_alphabetic() || !letter.is_ascii());
        taken.extend([letters.find(|letter| !taken.contains(letter)).unwrap_or(number)]);
    }
    taken.pop().unwrap_or('?')
}

/// Draws a player's token with a text after it, and gives the column after that.
pub(crate) fn draw_player(
    pane: &mut Pane,
    x: usize,
    y: usize,
    names: &Names,
    player: PlayerId,
    text: impl Display,
) -> usize {
    let x = pane.on(Surface::Seat(seat_number(player))).put(x, y, Ink::Strong, text!(" {} ", token(names, player)));
    pane.put(x + 1, y, Ink::Strong, text)
}

/// Draws a deed's buildings or its mortgage, in four columns at most, and gives the column after them.
pub(crate) fn draw_marks(pane: &mut Pane, x: usize, y: usize, holding: Holding) -> usize {
    match holding.buildings {
        _ if holding.mortgaged => pane.put(x, y, Ink::Inverse, text!("mort")),
        HOTEL => pane.put(x, y, Ink::Bad, "▄█▄"),
        houses => {
            pane.repeat(x, y, houses.into(), Ink::Good, '■');
            x + usize::from(houses)
        }
    }
}

pub(crate) struct Board<'a> {
    pub(crate) position: &'a Position,
    pub(crate) names: &'a Names,
    /// Where the token whose turn it is has got to, while it walks.
    pub(crate) walking: Option<Square>,
}

/// Where the parts of a square go. Rows count from its top.
struct Layout {
    area: Rect,
    label_row: usize,
    token_row: usize,
}

impl Layout {
    fn of(square: Square) -> Self {
        let (side, step) = (square.index() / 10, square.index() % 10);
        let (right, bottom) = (CENTER.x + CENTER.width, CENTER.bottom());
        let (area, label_row, token_row) = match (side, step) {
            (_, 0) => (Rect::new([right, 0, 0, right][side], [bottom, bottom, 0, 0][side], WIDE, 3), 0, 2),
            (0, _) => (Rect::new(right - step * NARROW, bottom, NARROW, 3), 0, 2),
            (1, _) => (Rect::new(0, bottom - step * 2, WIDE, 2), 0, 1),
            (2, _) => (Rect::new(CENTER.x + (step - 1) * NARROW, 0, NARROW, 3), 2, 0),
            _ => (Rect::new(right, CENTER.y + (step - 1) * 2, WIDE, 2), 0, 1),
        };
        Self { area, label_row, token_row }
    }
}

/// A summary of what each part of the board last showed, so that unchanged parts are not redrawn.
pub(crate) struct BoardCache {
    squares: [Option<u32>; Square::COUNT],
    cash: [Option<u32>; MAX_PLAYERS],
    outer_windows_opened: u32,
}

impl BoardCache {
    pub(crate) fn new() -> Self {
        Self { squares: [None; _], cash: [None; _], outer_windows_opened: 0 }
    }

    fn forget_if_drawn_over(&mut self, ui: &Ui) {
        if self.outer_windows_opened != ui.outer_windows_opened() {
            *self = Self { outer_windows_opened: ui.outer_windows_opened(), ..Self::new() };
        }
    }
}

/// Compares what a part should show with what it last showed, and records the new state.
fn needs_redraw(last_shown: &mut Option<u32>, state: u32) -> bool {
    last_shown.replace(state) != Some(state)
}

pub(crate) fn square_at(place: (usize, usize)) -> Option<Square> {
    Square::all().find(|&square| Layout::of(square).area.contains(place))
}

/// Marks a square on a board that has been drawn.
pub(crate) fn point_at(ui: &mut Ui, cache: &mut BoardCache, square: Square) {
    let Layout { area, label_row, .. } = Layout::of(square);
    cache.squares[square.index()] = None;
    let mut pane = ui.pane(Rect { y: area.y + label_row, height: 1, ..area }, Surface::Desktop);
    pane.clear();
    pane.put(0, 0, Ink::Key, format_args!("►{:.1$}", LABELS[square.index()].trim_ascii(), area.width - 1));
}

impl Board<'_> {
    /// Draws only what has changed, as the whole takes a 386 too long for every key.
    pub(crate) fn draw(&self, ui: &mut Ui, cache: &mut BoardCache) {
        cache.forget_if_drawn_over(ui);
        let (position, mut here, mut owners) = (self.position, [Seats::NONE; Square::COUNT], [None; Square::COUNT]);
        for player in position.solvent_players() {
            let square = self.walking.filter(|_| player == position.turn()).unwrap_or(position.player(player).square);
            here[square.index()] = here[square.index()].with(player);
            position.player(player).deeds.iter().for_each(|deed| owners[deed.index()] = Some(player));
        }
        for square in Square::all() {
            let (owner, here) = (owners[square.index()], here[square.index()]);
            let holding = Holding {
                owner,
                buildings: position.buildings(square),
                mortgaged: owner.is_some() && position.mortgaged().contains(square),
            };
            let state = match square.kind() {
                SquareKind::Jail => {
                    here.iter().filter(|&player| self.is_in_cell(player)).collect::<Seats>().bits().into()
                }
                SquareKind::FreeParking => position.pot().0,
                SquareKind::GoToJail => [Building::House, Building::Hotel]
                    .into_iter()
                    .fold(0, |state, building| state << 8 | u32::from(position.bank_stock(building).unwrap_or(0))),
                _ => u32::from_le_bytes([
                    owner.map_or(u8::MAX, seat_number),
                    holding.buildings,
                    holding.mortgaged.into(),
                    0,
                ]),
            };
            if needs_redraw(&mut cache.squares[square.index()], state << 8 | u32::from(here.bits())) {
                let layout = Layout::of(square);
                let mut pane =
                    ui.pane(layout.area, if square.deed().is_some() { Surface::Paper } else { Surface::ShadedPaper });
                pane.clear();
                self.draw_square(&mut pane, square, holding, layout.label_row);
                if here != Seats::NONE {
                    self.draw_tokens(&mut pane, here, layout.token_row);
                }
            }
        }
        for player in position.seats() {
            let state = position.player(player).cash.0 << 2
                | u32::from(position.is_playing(player)) << 1
                | u32::from(player == position.turn());
            if needs_redraw(&mut cache.cash[player.index()], state) {
                self.draw_cash(&mut ui.pane(CASH_LINE, Surface::Desktop), player);
            }
        }
    }

    fn is_in_cell(&self, player: PlayerId) -> bool {
        self.position.player(player).is_in_jail() && (self.walking.is_none() || player != self.position.turn())
    }

    fn draw_square(&self, pane: &mut Pane, square: Square, holding: Holding, label_row: usize) {
        let label = LABELS[square.index()];
        if let Some(deed) = square.deed() {
            if pane.width() == NARROW {
                pane.column(NARROW - 1, 0..3, Ink::Faint, '│');
            }
            // Padding it is quicker than clearing its row.
            let (mut padded, width) = ([b' '; WIDE], pane.width());
            padded[..label.len()].copy_from_slice(label.as_bytes());
            pane.on(band(deed.group)).glyphs(0, label_row, Ink::Plain, &padded[..width]);
            if !pane.has_color() {
                pane.glyphs(pane.width() - 1, label_row, Ink::Strong, &[GROUP_MARKS[deed.group as usize]]);
            }
            let Some(owner) = holding.owner else {
                pane.glyphs(0, 1, Ink::Faint, deed.price().to_ascii(&mut [0; 16]));
                return;
            };
            let ink = Ink::Seat(seat_number(owner));
            if holding.buildings > 0 || holding.mortgaged {
                pane.put(0, 1, ink, token(self.names, owner));
                draw_marks(pane, 1, 1, holding);
            } else {
                pane.put(0, 1, ink, text!("{:.5}", self.names[owner.index()].as_str()));
            }
            return;
        }
        match square.kind() {
            SquareKind::Go => pane.center(1, Ink::Faint, text!("◄── {}", Rules::SALARY)),
            SquareKind::Jail => _ = pane.put(0, 1, Ink::Faint, text!(" in  ╫ visit")),
            SquareKind::FreeParking if self.position.rules().has(HouseRule::FreeParkingPot) => {
                pane.center(1, Ink::Good, self.position.pot())
            }
            SquareKind::GoToJail => {
                if let (Some(houses), Some(hotels)) =
                    (self.position.bank_stock(Building::House), self.position.bank_stock(Building::Hotel))
                {
                    pane.center(2, Ink::Faint, text!("■ {houses}  ▄█▄ {hotels}"));
                }
            }
            SquareKind::IncomeTax => _ = pane.put(0, 1, Ink::Faint, Rules::FLAT_INCOME_TAX),
            SquareKind::LuxuryTax => _ = pane.put(0, 1, Ink::Faint, Rules::LUXURY_TAX),
            _ => {}
        }
        if square.index().is_multiple_of(10) {
            pane.center(label_row, if square == Square::GO { Ink::Bad } else { Ink::Plain }, label);
        } else {
            pane.glyphs(0, label_row, Ink::Plain, label.as_bytes());
        }
    }

    fn draw_tokens(&self, pane: &mut Pane, here: Seats, row: usize) {
        // On the sides, tokens share a row with the owner and the buildings.
        let room = if pane.area().height == 2 { WIDE - 5 } else { pane.width() };
        let width = if here.iter().count() * 3 <= room { 3 } else { 1 };
        let (mut left, mut right, mut spare_row) = (0, pane.width(), row);
        for player in here.iter() {
            let (x, y) = if self.is_in_cell(player) {
                left += width;
                (left - width, row)
            } else if right >= width {
                right -= width;
                (right, row)
            } else {
                // A seventh and an eighth fit in the last column of the other rows.
                spare_row = (spare_row + 1) % 3;
                (pane.width() - 1, spare_row)
            };
            let mut chip = pane.patch(Rect::new(x, y, width, 1), Surface::Seat(seat_number(player)));
            chip.center(0, Ink::Strong, token(self.names, player));
        }
    }

    fn draw_cash(&self, pane: &mut Pane, player: PlayerId) {
        let width = COLUMNS / self.names.len().max(3);
        let (x, is_last) = (player.index() * width, player.index() + 1 == self.names.len());
        pane.part(Rect::new(x, 0, if is_last { COLUMNS - x } else { width }, 1)).clear();
        if self.position.is_playing(player) {
            let cash = crate::text::format::<16>(self.position.player(player).cash);
            let (name, room) = (self.names[player.index()].as_str(), width.saturating_sub(cash.len() + 6));
            let ink = if player == self.position.turn() { Ink::Key } else { Ink::Plain };
            let mut seat = pane.part(Rect::new(x, 0, width, 1));
            if room > 0 {
                let x = draw_player(&mut seat, 0, 0, self.names, player, "");
                seat.put(x, 0, ink, text!("{name:.room$} {cash}"));
            } else {
                seat.on(Surface::Seat(seat_number(player))).put(0, 0, Ink::Strong, token(self.names, player));
                seat.put(1, 0, ink, format_args!("{:.1$}", cash.as_str(), width - 1));
            }
        }
    }
}
