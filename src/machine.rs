//! The [`Machine`] trait, which is all that a game sees of the computer, and the types that it uses.
//!
//! `dos` and `fat` re-export several of these types, so those are public API.

mod files;
mod links;
mod prompt;
mod rect;
mod time;

pub use files::{Access, File, FileError, FileName, FilePair, Files, Handle, ShownName, list_sorted, shown_name};
pub use links::{CodeError, Links, Loss, MAX_PEERS, Mail, Peer, Place, Role};
pub use prompt::{Choice, ChoiceKind, Prompt, RowPart};
pub use rect::Rect;
pub use time::{DateTime, Limit, TICKS_PER_MINUTE, TICKS_PER_SECOND, Ticks};

use core::fmt::Display;

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The width of the screen, in characters.
pub const COLUMNS: usize = 80;
/// The height of the screen, in characters.
pub const ROWS: usize = 25;

/// Everything that a game may ask of the computer.
pub trait Machine {
    /// Returns the frame to draw on. The machine owns it, because it is too large for a PC's stack.
    fn frame(&mut self) -> &mut Frame;

    /// Puts the frame on the screen.
    fn show(&mut self);

    fn info(&self) -> Info<'_>;

    /// Sleeps until a key is pressed, and returns it. Returns `None` if the limit passes first, or if
    /// [mail](Links::has_mail) arrives when there was none.
    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown>;

    /// Returns the text of the last [`Key::Paste`].
    fn pasted_text(&self) -> &str {
        ""
    }

    /// Keeps a sentence to print after the screen has been restored, for a failure after a [`Shutdown`].
    fn report_on_exit(&mut self, _problem: &dyn Display) {}

    fn sound(&mut self, sound: Sound);

    /// Returns a count that only goes up, from an arbitrary start.
    fn ticks(&mut self) -> Ticks;

    /// Returns the local date and time.
    fn now(&mut self) -> DateTime;

    /// Applies the settings that only a PC uses. `serial` is the baud rate of a terminal on COM1.
    fn configure(&mut self, _keyboard: Layout, _serial: Option<u32>) {}

    /// Returns the directory that holds the program's files.
    fn files(&mut self) -> &mut dyn Files;

    /// Returns the means to reach other machines, if this program has any.
    fn links(&mut self) -> Option<&mut dyn Links> {
        None
    }
}

/// What differs from one machine to another.
#[derive(Clone, Copy)]
pub struct Info<'a> {
    pub has_color: bool,
    /// The screen has only 24 rows, so that the frame's [spare row](Frame::spare_row) is not shown.
    pub is_short: bool,
    /// The settings from the command line, which override those on the disk.
    pub switches: &'a str,
}

/// The program must end, as after Ctrl-C in a terminal. Once a wait has returned this, every later one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shutdown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// It plays until the next tone or silence.
    Tone {
        hertz: u16,
    },
    Silence,
    /// Calls a player on a machine that cannot play a tone.
    Bell,
}

/// A keyboard layout.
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

    /// Returns its name in `GAMES.CFG`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Us => "US",
            Self::Uk => "UK",
            Self::German => "DE",
            Self::French => "FR",
        }
    }
}

/// One character on the screen, laid out as in the PC's text memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C, align(2))]
pub struct Cell {
    /// A character of code page 437.
    pub glyph: u8,
    /// The background color in the high four bits, and the foreground in the low four.
    ///
    /// In each color, 1 is blue, 2 is green, 4 is red and 8 is bright. So `0x1E` is yellow on blue.
    pub attribute: u8,
}

impl Cell {
    pub(crate) fn foreground(self) -> u8 {
        self.attribute & 0xF
    }

    pub(crate) fn background(self) -> u8 {
        self.attribute >> 4
    }
}

/// The contents of a whole screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The characters, by row and then by column.
    pub cells: [[Cell; COLUMNS]; ROWS],
    /// The column and row of the blinking cursor, or `None` to hide it.
    pub cursor: Option<(u8, u8)>,
}

impl Frame {
    /// An empty screen with no cursor.
    pub const BLACK: Self = Self { cells: [[Cell { glyph: 0, attribute: 0 }; COLUMNS]; ROWS], cursor: None };

    /// Returns the row that a screen of 24 rows leaves out: the first, or the second if the first is the top border of
    /// a window. Games put nothing in that row when the machine [is short](Info::is_short).
    #[doc(hidden)]
    pub fn spare_row(&self) -> usize {
        const TOP_LEFT_CORNER: u8 = 0xC9;
        usize::from(self.cells[0][0].glyph == TOP_LEFT_CORNER)
    }
}

/// A key that was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A key that types a character.
    Char(char),
    /// Enter.
    Enter,
    /// Esc.
    Escape,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Tab.
    Tab,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// F1 to F10, with its number.
    Function(u8),
    /// A press of the left mouse button. The keyboard never reports it.
    Click {
        /// The pointer's column, from 0.
        column: u8,
        /// The pointer's row, from 0.
        row: u8,
    },
    /// Text that was pasted into a terminal. A PC never reports it.
    Paste,
    /// Any other key, or a combination with Ctrl or Alt.
    Other,
}
