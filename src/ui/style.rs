//! The names of styles, and the themes that give them colors.

use serde::{Deserialize, Serialize};

/// What something is drawn on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    /// Behind everything.
    Desktop,
    Panel,
    Dialog,
    Selected,
    Field,
    Warning,
    Success,
    Paper,
    /// Next to paper, where the two must look different.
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

/// The color schemes that a player can choose.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scheme {
    #[default]
    Standard,
    Green,
    Amber,
}

impl Scheme {
    pub(super) fn theme(self) -> &'static Theme {
        match self {
            Self::Standard => &COLOR,
            Self::Green => &const { single_hue(GREEN, LIGHT_GREEN) },
            Self::Amber => &const { single_hue(BROWN, YELLOW) },
        }
    }
}

/// The colors of a surface, and of each [`Ink`] on it.
#[derive(Clone, Copy)]
struct Palette {
    background: u8,
    plain: u8,
    strong: u8,
    faint: u8,
    key: u8,
    frame: u8,
    good: u8,
    bad: u8,
}

pub(super) struct Theme {
    desktop: Palette,
    panel: Palette,
    dialog: Palette,
    selected: Palette,
    field: Palette,
    warning: Palette,
    success: Palette,
    paper: Palette,
    shaded_paper: Palette,
    bands: [Palette; 10],
    seats: [Palette; 8],
    /// Whether a player's color can be used as an ink.
    pub(super) has_seat_inks: bool,
}

impl Theme {
    pub(super) fn attribute(&self, surface: Surface, ink: Ink) -> u8 {
        let palette = match surface {
            Surface::Desktop => &self.desktop,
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
            Ink::Plain => palette.plain,
            Ink::Seat(seat) if self.has_seat_inks => self.seats[usize::from(seat)].background,
            Ink::Strong | Ink::Seat(_) => palette.strong,
            Ink::Faint => palette.faint,
            Ink::Key => palette.key,
            Ink::Frame => palette.frame,
            Ink::Good => palette.good,
            Ink::Bad => palette.bad,
            Ink::Inverse => return palette.plain << 4 | palette.background,
        };
        palette.background << 4 | foreground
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

const fn dark(background: u8) -> Palette {
    Palette {
        background,
        plain: GRAY,
        strong: WHITE,
        faint: CYAN,
        key: YELLOW,
        frame: LIGHT_CYAN,
        good: LIGHT_GREEN,
        bad: LIGHT_RED,
    }
}

const fn light(background: u8) -> Palette {
    Palette { background, plain: BLACK, strong: BLACK, faint: DARK_GRAY, key: RED, frame: BLUE, good: GREEN, bad: RED }
}

const fn solid(background: u8, ink: u8) -> Palette {
    Palette { background, plain: ink, strong: ink, faint: ink, key: ink, frame: ink, good: ink, bad: ink }
}

pub(super) static COLOR: Theme = Theme {
    desktop: dark(BLACK),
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
    has_seat_inks: true,
};

/// A monochrome adapter has only normal, bright and inverse.
pub(super) static MONOCHROME: Theme = single_hue(GRAY, WHITE);

const fn single_hue(dim: u8, bright: u8) -> Theme {
    let normal = Palette {
        background: BLACK,
        plain: dim,
        strong: bright,
        faint: dim,
        key: bright,
        frame: dim,
        good: bright,
        bad: bright,
    };
    let inverse = solid(dim, BLACK);
    Theme {
        desktop: normal,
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
        has_seat_inks: false,
    }
}
