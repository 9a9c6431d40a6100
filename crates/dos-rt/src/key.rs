//! The keys that a program can tell apart.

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
