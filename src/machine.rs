//! The seam between a game and whatever it runs on.

mod files;

pub use files::{Access, File, FileError, FileName, FilePair, Files, Handle, list_sorted};

use serde::{Deserialize, Serialize};
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub const COLUMNS: usize = 80;
pub const ROWS: usize = 25;

/// Everything that a game may ask of the computer.
pub trait Machine {
    /// What to draw on. The machine keeps it, as it is too large to pass about on a PC's stack.
    fn frame(&mut self) -> &mut Frame;

    /// Puts the frame on the screen.
    fn show(&mut self);

    /// Keeps a copy of the frame's cells, for something to be drawn over them. At most two are kept at once.
    fn push_screen(&mut self);

    /// Puts back the cells that were last covered.
    fn pop_screen(&mut self);

    fn has_color(&self) -> bool;

    /// Sleeps until a key comes, or until `limit` has passed.
    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key>;

    /// As `wait`, when it is a person's turn and the limit is only to move a clock on.
    fn idle(&mut self, limit: Ticks) -> Option<Key> {
        self.wait(Some(limit))
    }

    /// Whether the program is being ended under a game, which should save itself with no more questions.
    fn is_ending(&self) -> bool {
        false
    }

    /// Sounds a pitch, in hertz, until the next call. `None` is silence.
    fn tone(&mut self, hertz: Option<u16>);

    /// A count that only goes up, from no particular start.
    fn ticks(&mut self) -> Ticks;

    fn now(&mut self) -> DateTime;

    /// Settings from the command line, which override the disk's.
    fn switches(&self) -> &str {
        ""
    }

    /// Takes the settings that only a PC has a use for. `serial` is the speed of a terminal on COM1.
    fn configure(&mut self, _keyboard: Layout, _serial: Option<u32>) {}

    /// The files beside the program.
    fn files(&mut self) -> &mut dyn Files;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Us,
    Uk,
    German,
    French,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::Us, Self::Uk, Self::German, Self::French];

    pub fn code(self) -> &'static str {
        ["US", "UK", "DE", "FR"][self as usize]
    }
}

/// Beats of the PC's clock, 18.2 to the second.
pub type Ticks = u32;
/// Rounded down.
pub const TICKS_PER_SECOND: Ticks = 18;

pub const TICKS_PER_MINUTE: Ticks = 1092;

/// One place on the screen, laid out as in the PC's text memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C, align(2))]
pub struct Cell {
    /// A character of code page 437.
    pub glyph: u8,
    /// The background color in the high four bits, and the foreground in the low.
    pub attribute: u8,
}

/// A whole screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub cells: [[Cell; COLUMNS]; ROWS],
    /// The column and row of the blinking cursor, if it shows.
    pub cursor: Option<(u8, u8)>,
}

impl Frame {
    pub const BLACK: Self = Self { cells: [[Cell { glyph: 0, attribute: 0 }; COLUMNS]; ROWS], cursor: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// F1 to F10.
    Function(u8),
    /// A press of the mouse's left button.
    Click {
        column: u8,
        row: u8,
    },
    /// A key that no game uses.
    Other,
}

/// What the machine's calendar says, which on an old PC may be far from true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DateTime {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
}

impl DateTime {
    /// The first moment that DOS can name.
    pub const EPOCH: Self = Self { year: 1980, month: 1, day: 1, hour: 0, minute: 0, second: 0 };

    /// As in 1999-12-31.
    pub fn day_only(self) -> impl core::fmt::Display {
        core::fmt::from_fn(move |f| write!(f, "{}-{:02}-{:02}", self.year.min(9999), self.month % 100, self.day % 100))
    }

    /// The date in DOS's 16-bit form.
    pub fn packed_date(self) -> u16 {
        self.year.saturating_sub(1980) << 9 | u16::from(self.month) << 5 | u16::from(self.day)
    }

    /// The time of day in DOS's 16-bit form.
    pub fn packed_time(self) -> u16 {
        u16::from(self.hour) << 11 | u16::from(self.minute) << 5 | u16::from(self.second / 2)
    }
}
