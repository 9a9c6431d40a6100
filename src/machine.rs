//! The [`Machine`] trait, which is all that a game sees of the computer, and the types that it uses.

mod files;
mod key_name;
mod language;
mod links;
mod prompt;
mod rect;
mod time;

pub use dos_rt::files::{Access, FileError};
pub use dos_rt::keyboard::Key;
pub use dos_rt::screen::{COLUMNS, Cell, Frame, ROWS};
pub use files::{FILE_NAME_SIZE, File, FileName, FilePair, Files, Handle, ShownName, list_sorted, shown_name};
pub(crate) use key_name::key_name;
pub use language::Language;
pub use links::{CodeError, Links, Loss, MAX_PEERS, Mail, Peer, Place, Role};
pub use prompt::{Choice, ChoiceKind, FieldKind, Prompt, PromptField, RowPart, Wheel};
pub use rect::Rect;
pub use time::{DateTime, Limit, TICKS_PER_MINUTE, TICKS_PER_SECOND, Ticks};

use core::fmt::Display;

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

    /// Returns what came with the last [`Key::Paste`].
    fn pasted(&self) -> Pasted<'_> {
        Pasted::default()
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
    /// It runs DOS or our boot disk. Only there do the menu and the help speak of those.
    pub is_pc: bool,
    pub has_color: bool,
    /// The screen has only 24 rows, so that the frame's [spare row](spare_row) is not shown.
    pub is_short: bool,
    /// The settings from the command line, which override those on the disk.
    pub switches: &'a str,
    /// The system's language, which is used if the settings name none and there is a translation.
    pub language: Option<Language>,
}

/// Text that comes all at once.
#[derive(Clone, Copy, Default)]
pub struct Pasted<'a> {
    pub text: &'a str,
    /// It takes the place of all that has been typed. This is how a phone's keyboard types.
    pub replaces_all: bool,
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
    Spanish,
}

impl Layout {
    pub const ALL: [Self; 5] = [Self::Us, Self::Uk, Self::German, Self::French, Self::Spanish];

    /// Returns its name in `GAMES.CFG`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Us => "US",
            Self::Uk => "UK",
            Self::German => "DE",
            Self::French => "FR",
            Self::Spanish => "ES",
        }
    }
}

/// Returns the row that a screen of 24 rows leaves out: the first, or the second if the first is the top border of a
/// window. Games put nothing in that row when the machine [is short](Info::is_short).
pub fn spare_row(frame: &Frame) -> usize {
    const TOP_LEFT_CORNER: u8 = 0xC9;
    usize::from(frame.cells[0][0].glyph == TOP_LEFT_CORNER)
}
