//! What things are called on screen, and the tables that give them colors.

use serde::{Deserialize, Serialize};

/// What something is drawn on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    /// Behind everything.
    Desk,
    Panel,
    Dialog,
    Selected,
    Field,
    Warning,
    Success,
    Paper,
    /// Paper's neighbor, where the two must be told apart.
    ShadedPaper,
    /// One of ten color bands, such as a deed's.
    Band(u8),
    /// The color of one of eight players.
    Seat(u8),
}

/// What something is drawn with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Plain,
    Strong,
    Faint,
    /// The name of a key.
    Key,
    Frame,
    Good,
    Bad,
    Inverse,
    Seat(u8),
}

/// The looks that a color screen can take.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scheme {
    #[default]
    Usual,
    Green,
    Amber,
}

impl Scheme {
    pub(super) fn theme(self) -> &'static Theme {
        match self {
            Self::Usual => &COLOR,
            Self::Green => &const { one_color(GREEN, LIGHT_GREEN) },
            Self::Amber => &const { one_color(BROWN, YELLOW) },
        }
    }
}

/// A surface's background, and its inks in the order of [`Ink`].
#[derive(Clone, Copy)]
struct Look {
    background: u8,
    inks: [u8; 7],
}

pub(super) struct Theme {
    desk: Look,
    panel: Look,
    dialog: Look,
    selected: Look,
    field: Look,
    warning: Look,
    success: Look,
    paper: Look,
    shaded_paper: Look,
    bands: [Look; 10],
    seats: [Look; 8],
    /// Whether a player's color can serve as an ink.
    pub(super) seat_inks: bool,
}

impl Theme {
    pub(super) fn attribute(&self, surface: Surface, ink: Ink) -> u8 {
        let look = match surface {
            Surface::Desk => &self.desk,
            Surface::Panel => &self.panel,
            Surface::Dialog => &self.dialog,
            Surface::Selected => &self.selected,
            Surface::Field => &self.field,
            Surface::Warning => &self.warning,
            Surface::Success => &self.success,
            Surface::Paper => &self.paper,
            Surface::ShadedPaper => &self.shaded_paper,
            Surface::Band(band) => &self.bands[usize::from(band)],
            Surface::Seat(seat) => &self.seats[usize::from(seat)],
        };
        let foreground = match ink {
            Ink::Plain => look.inks[0],
            Ink::Seat(seat) if self.seat_inks => self.seats[usize::from(seat)].background,
            Ink::Strong | Ink::Seat(_) => look.inks[1],
            Ink::Faint => look.inks[2],
            Ink::Key => look.inks[3],
            Ink::Frame => look.inks[4],
            Ink::Good => look.inks[5],
            Ink::Bad => look.inks[6],
            Ink::Inverse => return look.inks[0] << 4 | look.background,
        };
        look.background << 4 | foreground
    }
}

const BLACK: u8 = 0;
const BLUE: u8 = 1;
const GREEN: u8 = 2;
const CYAN: u8 = 3;
const RED: u8 = 4;
const PURPLE: u8 = 5;
const BROWN: u8 = 6;
const GRAY: u8 = 7;
const DARK_GRAY: u8 = 8;
const LIGHT_BLUE: u8 = 9;
const LIGHT_GREEN: u8 = 10;
const LIGHT_CYAN: u8 = 11;
const LIGHT_RED: u8 = 12;
const PINK: u8 = 13;
const YELLOW: u8 = 14;
const WHITE: u8 = 15;

const fn dark(background: u8) -> Look {
    Look { background, inks: [GRAY, WHITE, CYAN, YELLOW, LIGHT_CYAN, LIGHT_GREEN, LIGHT_RED] }
}

const fn light(background: u8) -> Look {
    Look { background, inks: [BLACK, BLACK, DARK_GRAY, RED, BLUE, GREEN, RED] }
}

const fn solid(background: u8, ink: u8) -> Look {
    Look { background, inks: [ink; 7] }
}

pub(super) static COLOR: Theme = Theme {
    desk: dark(BLACK),
    panel: dark(BLUE),
    dialog: light(GRAY),
    selected: light(LIGHT_CYAN),
    field: dark(BLACK),
    warning: solid(RED, WHITE),
    success: solid(LIGHT_GREEN, BLACK),
    paper: light(WHITE),
    shaded_paper: light(GRAY),
    bands: [
        solid(PURPLE, WHITE),
        solid(LIGHT_CYAN, BLACK),
        solid(PINK, BLACK),
        solid(BROWN, WHITE),
        solid(RED, WHITE),
        solid(YELLOW, BLACK),
        solid(GREEN, WHITE),
        solid(LIGHT_BLUE, WHITE),
        solid(BLACK, WHITE),
        solid(DARK_GRAY, WHITE),
    ],
    seats: [
        solid(RED, WHITE),
        solid(LIGHT_BLUE, WHITE),
        solid(GREEN, WHITE),
        solid(PURPLE, WHITE),
        solid(BROWN, WHITE),
        solid(CYAN, WHITE),
        solid(DARK_GRAY, WHITE),
        solid(LIGHT_RED, BLACK),
    ],
    seat_inks: true,
};

/// A monochrome adapter has only normal, bright and inverse.
pub(super) static MONOCHROME: Theme = one_color(GRAY, WHITE);

const fn one_color(dim: u8, bright: u8) -> Theme {
    let normal = Look { background: BLACK, inks: [dim, bright, dim, bright, dim, bright, bright] };
    let inverse = solid(dim, BLACK);
    Theme {
        desk: normal,
        panel: normal,
        dialog: normal,
        selected: inverse,
        field: normal,
        warning: inverse,
        success: inverse,
        paper: normal,
        shaded_paper: normal,
        bands: [inverse; 10],
        seats: [inverse; 8],
        seat_inks: false,
    }
}
