//! What the threads that watch the terminal send to the game's thread.

use crossterm::event::Event;

pub(super) enum Message {
    Input(Event),
    End(Interrupted),
    /// SIGTSTP.
    #[cfg(unix)]
    Suspend,
    /// SIGCONT.
    #[cfg(unix)]
    Continue,
}

/// Why the program must end.
#[derive(Clone, Copy)]
pub(crate) struct Interrupted {
    pub(crate) exit_code: u8,
}

impl Interrupted {
    pub(super) const HUNG_UP: Self = Self::by_signal(1);
    pub(super) const CTRL_C: Self = Self::by_signal(2);

    /// Uses the exit code that a shell reports for a program that this signal ended.
    pub(super) const fn by_signal(number: u8) -> Self {
        Self { exit_code: 128 + number }
    }
}
