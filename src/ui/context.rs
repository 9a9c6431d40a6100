//! [`Ui`], which every screen is given, and the one place where a program waits.

use core::ops::{Deref, DerefMut};

use super::console::Console;
use super::help_topic::HelpTopic;
use super::message;
use super::window::Window;
use crate::machine::{Choice, Key, Limit, Machine, Prompt, PromptField, Shutdown, Ticks};

/// Why a screen is left before its question has been answered. `?` passes it up to the loop that deals with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    /// The program must end without another question, as after Ctrl-C in a terminal.
    Shutdown,
    /// What a live prompt shows has changed, so it must be drawn again.
    Outdated,
    /// The players are leaving the program.
    Quit,
    /// The players are leaving this game for another.
    NewGame,
}

impl From<Shutdown> for Interrupt {
    fn from(_: Shutdown) -> Self {
        Self::Shutdown
    }
}

/// What every function that waits returns.
pub(crate) type UiResult<T = ()> = Result<T, Interrupt>;

/// What a game does while any of its screens waits.
///
/// It gets only the [`Console`], so it cannot prompt. It is a type parameter, and not `dyn`, so that the build can
/// follow its calls when it works out the size of the stack.
pub(crate) trait Work {
    /// Called before each wait. Returns the time until [`run`](Self::run) has something to do, if it will.
    fn prepare(&mut self, _console: &mut Console, _limit: Limit) -> Option<Ticks> {
        None
    }

    /// Called after each wait that no key has ended. It does one small piece of work, if any is due.
    fn run(&mut self, _console: &mut Console, _limit: Limit) {}

    /// Returns whether something has changed since the screen was drawn.
    fn is_outdated(&self) -> bool {
        false
    }
}

/// No work.
impl Work for () {}

/// How to wait for a key.
#[derive(Clone, Copy)]
pub(super) struct Wait<'a> {
    pub(super) limit: Limit,
    /// It ends with [`Interrupt::Outdated`] when the work changes something. Other waits never lose what was typed.
    pub(super) is_live: bool,
    pub(super) shows_message: bool,
    pub(super) choices: &'a [Choice<'a>],
    pub(super) field: Option<PromptField>,
}

impl Wait<'_> {
    pub(super) const FOR_KEY: Self =
        Self { limit: Limit::Forever, is_live: false, shows_message: true, choices: &[], field: None };

    fn briefly(limit: Limit) -> Self {
        Self { limit, is_live: true, shows_message: false, ..Self::FOR_KEY }
    }
}

/// The console, and a game's work. It dereferences to the console.
pub(crate) struct Ui<'m, W = ()> {
    pub(crate) console: Console<'m>,
    pub(crate) work: W,
}

impl<'m> Ui<'m> {
    pub(crate) fn new(machine: &'m mut dyn Machine, help_topic: impl Into<HelpTopic>) -> Self {
        Self { console: Console::new(machine, help_topic), work: () }
    }
}

impl<'m, W> Deref for Ui<'m, W> {
    type Target = Console<'m>;

    fn deref(&self) -> &Self::Target {
        &self.console
    }
}

impl<W> DerefMut for Ui<'_, W> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.console
    }
}

impl<W: Work> Ui<'_, W> {
    /// Lets `draw` use the middle of the screen, then puts back what was there. At most two can be open at once.
    pub(crate) fn overlay<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let window = self.open_overlay();
        let cursor = self.machine().frame().cursor.take();
        let result = draw(self);
        self.machine().frame().cursor = cursor;
        self.close_overlay(window);
        result
    }

    /// Shows the screen for a while. Returns whether a key cut that short.
    pub(crate) fn pause(&mut self, ticks: Ticks) -> UiResult<bool> {
        loop {
            match self.wait(&Wait::briefly(Limit::Pause(ticks)))? {
                Some(Key::Paste) => {}
                key => return Ok(key.is_some()),
            }
        }
    }

    /// Like [`pause`](Self::pause), but the key is kept for the next prompt.
    pub(crate) fn pause_keeping_key(&mut self, ticks: Ticks) -> UiResult<bool> {
        if self.kept_keys.is_empty()
            && let Some(key) = self.wait_for_new_key(&Wait::briefly(Limit::Pause(ticks)))?
        {
            self.keep_key(key);
        }
        Ok(!self.kept_keys.is_empty())
    }

    /// Pauses until a short tune is over. A key that comes first is kept for the next prompt.
    pub(crate) fn finish_tune(&mut self) -> UiResult {
        let ticks = self.sound.remaining_time();
        self.pause_keeping_key(ticks).map(drop)
    }

    /// Leaves the screen as it is until it is outdated, or for at most `ticks`. Keys are kept for the next prompt.
    pub(crate) fn hold(&mut self, ticks: Ticks) -> UiResult {
        let deadline = self.machine().ticks() + ticks;
        while let time_left @ 1.. = deadline.saturating_sub(self.machine().ticks()) {
            if let Some(key) = self.wait_for_new_key(&Wait::briefly(Limit::Idle(time_left)))? {
                self.keep_key(key);
            }
        }
        Ok(())
    }

    /// Waits for any key at all, with no prompt and no help.
    pub(crate) fn wait_for_key(&mut self) -> UiResult {
        while self.wait(&Wait { shows_message: false, ..Wait::FOR_KEY })? == Some(Key::Paste) {}
        Ok(())
    }

    /// Shows the screen and waits for a key. Returns `None` if the limit passes first.
    pub(super) fn wait(&mut self, wait: &Wait) -> UiResult<Option<Key>> {
        let is_outdated = wait.is_live && self.work.is_outdated();
        let key = match self.kept_keys.pop_front_if(|_| !is_outdated) {
            Some(key) => {
                self.show();
                Ok(Some(key))
            }
            None => self.wait_for_new_key(wait),
        };
        if wait.shows_message {
            match (key, wait.limit) {
                (Ok(Some(_)), _) => self.message.clear(),
                (Ok(None), Limit::Pause(_)) => self.message.clear_after(message::SHORTEST_TIME),
                (Ok(None), _) => {}
                (Err(_), _) => self.message.clear_after(message::TIME_ON_LIVE_PAGES),
            }
        }
        key
    }

    fn wait_for_new_key(&mut self, wait: &Wait) -> UiResult<Option<Key>> {
        let limit = wait.limit;
        let mut waited = 0;
        let mut has_timed_out = false;
        loop {
            if wait.is_live && self.work.is_outdated() {
                return Err(Interrupt::Outdated);
            }
            if has_timed_out {
                return Ok(None);
            }
            let until_work = self.work.prepare(&mut self.console, limit);
            if wait.is_live && self.work.is_outdated() {
                return Err(Interrupt::Outdated);
            }
            let start = self.machine().ticks();
            let key = self.console.wait_once(wait, limit.reduced_by(waited).at_most(until_work))?;
            let now = self.machine().ticks();
            self.keys.add_wait(now - start);
            if let Some(key) = key {
                self.keys.add_key(key, now);
                return Ok(Some(key));
            }
            self.work.run(&mut self.console, limit);
            waited += self.machine().ticks() - start;
            has_timed_out = limit.ticks().is_some_and(|ticks| waited >= ticks);
        }
    }
}

impl Console<'_> {
    /// Shows the frame and waits, until at the latest a tune needs its next note.
    fn wait_once(&mut self, wait: &Wait, limit: Limit) -> Result<Option<Key>, Shutdown> {
        let message = if wait.shows_message { self.draw_message() } else { None };
        self.show();
        let limit = match self.advance_tune() {
            Some(until_next_note) => Limit::Pause(until_next_note).at_most(limit.ticks()),
            None => limit,
        };
        let Wait { choices, field, .. } = *wait;
        let Window { area: window, question, has_text_to_copy, .. } = self.window;
        let prompt = Prompt { window, question, message, choices, field, has_text_to_copy, is_turn: self.is_turn };
        let start = self.machine().ticks();
        let key = self.machine().wait(limit, &prompt);
        // The next question may have buttons to click.
        #[cfg(feature = "invitation")]
        if let Ok(Some(_)) = key {
            self.window.has_text_to_copy = false;
        }
        let Some(area) = message else { return key };
        self.restore_rows(area);
        self.message.age += self.machine().ticks() - start;
        match key? {
            // It must not reach whatever the message hides.
            Some(Key::Click { column, row }) if area.contains((column.into(), row.into())) => {
                self.message.clear();
                Ok(None)
            }
            key => Ok(key),
        }
    }
}
