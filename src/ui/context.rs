//! [`Ui`], which every screen and widget is given.

mod wake;

pub(crate) use wake::Wake;

use core::fmt::Display;

use super::countdown::Countdown;
use super::glyphs::Paragraph;
use super::help_topic::HelpTopic;
use super::key_history::KeyHistory;
use super::pane::Pane;
use super::rect::Rect;
use super::sound::{self, Note, TunePlayer};
use super::style::{self, Ink, Scheme, Surface, Theme};
use super::window::{CENTER, Window};
use crate::machine::{Files, Key, Machine, TICKS_PER_SECOND, Ticks};
use wake::Listener;

/// A message stays at least this long on a screen that moves on by itself.
const MESSAGE_TIME: Ticks = 2 * TICKS_PER_SECOND;

/// A message outlasts interruptions by mail until it has been shown for this long.
const INTERRUPTED_MESSAGE_TIME: Ticks = 5 * TICKS_PER_SECOND;

/// How long to wait for a key.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Forever,
    /// The screen moves on by itself after this long.
    Pause(Ticks),
    /// The screen needs a key, but has work to do if none comes for this long.
    Idle(Ticks),
}

impl Limit {
    fn ticks(self) -> Option<Ticks> {
        match self {
            Self::Forever => None,
            Self::Pause(ticks) | Self::Idle(ticks) => Some(ticks),
        }
    }
}

/// The machine, with what must last from one screen to the next.
pub(crate) struct Ui<'m> {
    machine: &'m mut dyn Machine,
    theme: &'static Theme,
    pub(super) window: Window,
    outer_windows_opened: u32,
    /// Shown above the next prompt until a key is pressed, if it has a surface.
    message: Paragraph,
    message_surface: Option<Surface>,
    /// How long the message has been on the screen.
    message_age: Ticks,
    pub(super) help_topic: HelpTopic,
    /// What the help pages show in place of a dollar sign.
    pub(crate) help_currency: char,
    /// A key that cut a pause short, kept for the next prompt.
    pending_key: Option<Key>,
    pub(crate) keys: KeyHistory,
    pub(crate) sound: TunePlayer,
    pub(crate) countdown: Option<Countdown>,
    /// Whether a link is open. Otherwise [`listen`](Self::listen) does nothing.
    pub(crate) is_linked: bool,
    pub(super) listener: Option<Listener>,
    last_wake: Option<Wake>,
}

impl<'m> Ui<'m> {
    pub(crate) fn new(machine: &'m mut dyn Machine, help_topic: impl Into<HelpTopic>) -> Self {
        Self {
            theme: if machine.has_color() { &style::COLOR } else { &style::MONOCHROME },
            machine,
            window: Window::new(CENTER, Surface::Panel),
            outer_windows_opened: 0,
            message: Paragraph::default(),
            message_surface: None,
            message_age: 0,
            help_topic: help_topic.into(),
            help_currency: '$',
            pending_key: None,
            keys: KeyHistory::new(),
            sound: TunePlayer::default(),
            countdown: None,
            is_linked: false,
            listener: None,
            last_wake: None,
        }
    }

    pub(crate) fn machine(&mut self) -> &mut dyn Machine {
        self.machine
    }

    /// Stops any tune first, or a note would keep sounding while the drive works.
    pub(crate) fn files(&mut self) -> &mut dyn Files {
        self.stop_sound();
        self.machine.files()
    }

    /// Whether the screen leaves out the frame's first row, or the first row inside a window that fills the screen.
    pub(crate) fn is_short(&self) -> bool {
        self.machine.is_short()
    }

    /// Chooses the page that F1 opens.
    pub(crate) fn set_help(&mut self, topic: impl Into<HelpTopic>) {
        self.help_topic = topic.into();
    }

    /// Stops using color, for as long as the program runs.
    pub(crate) fn use_monochrome(&mut self) {
        self.theme = &style::MONOCHROME;
    }

    /// It has no effect in monochrome.
    pub(crate) fn set_scheme(&mut self, scheme: Scheme) {
        if !core::ptr::eq(self.theme, &style::MONOCHROME) {
            self.theme = scheme.theme();
        }
    }

    /// Starts a tune in place of any other. It plays while the program waits.
    pub(crate) fn play(&mut self, notes: &'static [Note]) {
        self.sound.play(self.machine, notes);
    }

    /// Calls the player with a tune, or with the bell of a machine that has no speaker.
    pub(crate) fn ring(&mut self, notes: &'static [Note]) {
        self.play(notes);
        if !self.sound.is_muted {
            self.machine.ring_bell();
        }
    }

    pub(crate) fn stop_sound(&mut self) {
        self.sound.stop(self.machine);
    }

    pub(super) fn beep(&mut self, notes: &'static [Note]) {
        if self.sound.has_beeps {
            self.play(notes);
        }
    }
}

/// Drawing.
impl Ui<'_> {
    pub(crate) fn pane(&mut self, area: Rect, surface: Surface) -> Pane<'_> {
        Pane::new(self.machine.frame(), self.theme, area, surface)
    }

    /// Opens the window that prompts will appear in, and returns its body.
    pub(crate) fn window(&mut self, area: Rect, surface: Surface, title: impl Display) -> Pane<'_> {
        self.untitled_window(area, surface).put(2, 0, Ink::Strong, format_args!(" {title} "));
        self.body()
    }

    /// Opens a window, and returns the whole of it, border included.
    pub(crate) fn untitled_window(&mut self, area: Rect, surface: Surface) -> Pane<'_> {
        self.window = Window::new(area, surface);
        if !CENTER.contains((area.x, area.y)) {
            self.outer_windows_opened += 1;
        }
        let mut whole = self.whole_window();
        whole.clear();
        whole.border(Ink::Frame);
        whole
    }

    /// How many windows have reached outside [`CENTER`]. When this changes, what was drawn around the center is gone.
    pub(crate) fn outer_windows_opened(&self) -> u32 {
        self.outer_windows_opened
    }

    /// Writes at the right end of the window's top border.
    pub(crate) fn corner(&mut self, ink: Ink, text: impl Display) {
        self.whole_window().right(2, 0, ink, format_args!(" {text} "));
    }

    pub(crate) fn body(&mut self) -> Pane<'_> {
        self.pane(self.window.body(), self.window.surface)
    }

    pub(super) fn whole_window(&mut self) -> Pane<'_> {
        self.pane(self.window.area, self.window.surface)
    }

    /// Replaces the window's prompt, and returns the rows below it for the answer.
    pub(super) fn draw_prompt(&mut self, question: &dyn Display, answer_rows: usize) -> Pane<'_> {
        let mut whole = Pane::new(self.machine.frame(), self.theme, self.window.area, self.window.surface);
        let answer_area = self.window.draw_prompt(&mut whole, question, answer_rows);
        self.pane(answer_area, self.window.surface)
    }

    /// Lets `work` draw over the screen, then puts back what was there.
    pub(crate) fn overlay<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.machine.push_screen();
        let window = self.window;
        let cursor = self.machine.frame().cursor.take();
        let result = work(self);
        self.window = window;
        self.machine.frame().cursor = cursor;
        self.machine.pop_screen();
        result
    }

    /// Says why something did not work, above the next prompt.
    pub(crate) fn warn(&mut self, text: impl Display) {
        self.message.set(&text);
        self.message_surface = Some(Surface::Warning);
        self.message_age = 0;
        self.beep(sound::WARNING);
    }

    /// Returns whether a warning or an announcement is waiting to be shown.
    pub(crate) fn has_message(&self) -> bool {
        self.message_surface.is_some()
    }

    /// Says that something did work, above the next prompt.
    pub(crate) fn announce(&mut self, text: impl Display) {
        self.message.set(&text);
        self.message_surface = Some(Surface::Success);
        self.message_age = 0;
    }

    /// Puts what has been drawn on the screen. Waiting does this too, so it is needed only before something slow.
    pub(crate) fn show(&mut self) {
        self.machine.show();
    }
}

/// Waiting.
impl Ui<'_> {
    /// The column and row in the window's body of the last key, if it was a click there.
    pub(crate) fn click_in_body(&self) -> Option<(usize, usize)> {
        let body = self.window.body();
        let (x, y) = self.keys.last_click().filter(|&place| body.contains(place))?;
        Some((x - body.x, y - body.y))
    }

    /// Shows the screen for a while. Returns whether a key cut that short.
    pub(crate) fn pause(&mut self, ticks: Ticks) -> bool {
        loop {
            match self.wait(Limit::Pause(ticks)) {
                Some(Key::Paste) => {}
                key => return key.is_some(),
            }
        }
    }

    /// Like [`pause`](Self::pause), but the key is kept for the next prompt.
    pub(crate) fn pause_keeping_key(&mut self, ticks: Ticks) -> bool {
        self.pending_key = self.wait(Limit::Pause(ticks));
        self.pending_key.is_some()
    }

    /// Leaves the screen as it is until there is mail, or for at most `ticks`. A key is kept for the next prompt.
    pub(crate) fn wait_for_mail(&mut self, ticks: Ticks) {
        let deadline = self.machine.ticks() + ticks;
        while !self.has_mail()
            && let time_left @ 1.. = deadline.saturating_sub(self.machine.ticks())
        {
            let key = self.machine.idle(time_left);
            self.pending_key = self.pending_key.or(key);
        }
    }

    /// Pauses until a short tune is over. A key that comes first is kept for the next prompt.
    pub(crate) fn finish_tune(&mut self) {
        self.pause_keeping_key(self.sound.remaining_time());
    }

    /// Forgets a kept key other than Esc, so that it cannot answer a question that the player has not seen.
    pub(crate) fn drop_kept_key(&mut self) {
        if self.pending_key != Some(Key::Escape) {
            self.pending_key = None;
        }
    }

    /// Waits for any key at all, with no prompt and no help.
    pub(crate) fn wait_for_key(&mut self) -> Key {
        loop {
            match self.wait(Limit::Forever) {
                None | Some(Key::Paste) => {}
                Some(key) => return key,
            }
        }
    }

    /// Like [`wait`](Self::wait), showing any message meanwhile.
    pub(super) fn wait_with_message(&mut self, limit: Limit) -> Option<Key> {
        let Some(surface) = self.message_surface.take() else { return self.wait(limit) };
        let area = self.window.message_area(self.message.lines(self.window.body().width).count());
        self.machine.push_screen();
        self.pane(area, surface).clear();
        let mut inside = Pane::new(self.machine.frame(), self.theme, area.inset(1, 0), surface);
        inside.wrapped(0, Ink::Strong, &self.message);
        let start = self.machine.ticks();
        let key = match limit {
            Limit::Pause(ticks) => self.wait(Limit::Pause(ticks.max(MESSAGE_TIME))),
            _ => self.wait(limit),
        };
        self.machine.pop_screen();
        self.message_age += self.machine.ticks() - start;
        let is_unread = self.is_woken() && self.message_age < INTERRUPTED_MESSAGE_TIME;
        if is_unread || (key.is_none() && matches!(limit, Limit::Idle(_))) {
            self.message_surface = Some(surface);
        }
        key
    }

    /// Shows the screen and waits for a key, or until `limit` has passed. Any tune and countdown run meanwhile.
    fn wait(&mut self, limit: Limit) -> Option<Key> {
        if self.is_woken() {
            return Some(Key::Escape);
        }
        let mut until_clock_changes = self.update_countdown();
        self.show();
        if let Some(key) = self.pending_key.take() {
            return self.wake_if_due(Some(key));
        }
        let start = self.machine.ticks();
        loop {
            let until_limit = limit.ticks().map(|limit| limit.saturating_sub(self.machine.ticks() - start));
            let until_limit = until_limit.into_iter().chain(self.time_until_wake()).min();
            let until_next_note = self.sound.advance(self.machine);
            let key = if until_next_note.is_some() || matches!(limit, Limit::Pause(_)) {
                self.machine.wait(until_limit.into_iter().chain(until_next_note).min())
            } else if let Some(ticks) = until_limit.into_iter().chain(until_clock_changes).min() {
                self.machine.idle(ticks)
            } else {
                self.machine.wait(None)
            };
            let key = self.wake_if_due(key);
            let now = self.machine.ticks();
            if until_clock_changes.is_some() {
                until_clock_changes = self.update_countdown();
                self.show();
            }
            let waited = now - start;
            if key.is_some() || limit.ticks().is_some_and(|limit| waited >= limit) {
                self.keys.add_wait(waited);
                if let Some(key) = key {
                    self.keys.add_key(key, now);
                }
                return key;
            }
        }
    }

    /// Runs the countdown and draws it. Returns the time until it next changes, if it will.
    fn update_countdown(&mut self) -> Option<Ticks> {
        let countdown = self.countdown.as_mut()?;
        let (area, surface) = countdown.place?;
        countdown.advance(self.machine.ticks());
        countdown.draw(&mut Pane::new(self.machine.frame(), self.theme, area, surface));
        countdown.time_to_next_second()
    }
}

impl Drop for Ui<'_> {
    fn drop(&mut self) {
        self.stop_sound();
    }
}
