//! The pieces that every screen is made of.
//!
//! A screen draws itself on a [`Pane`], then blocks in one of [`Ui`]'s prompts.
//! A prompt lists its own keys, answers F1, and gives a hint for any other key,
//! so no screen has to remember to.

mod banner;
mod button;
mod choice;
mod countdown;
mod dialog;
mod editor;
mod field;
mod help;
mod pane;
mod picker;
mod saving;
mod sound;
mod style;
mod window;

pub(crate) use button::Button;
pub(crate) use choice::Input;
pub(crate) use countdown::Countdown;
pub(crate) use editor::Editor;
pub(crate) use field::Field;
pub(crate) use pane::{Pane, Rect};
pub(crate) use sound::{Note, tune};
pub(crate) use style::{Ink, Scheme, Surface};
pub(crate) use window::CENTER;

use crate::machine::{DateTime, Files, Key, Machine, TICKS_PER_SECOND, Ticks};
use crate::storage::settings::{Problem, Settings};
use sound::TunePlayer;
use style::Theme;
use window::{Message, Window};

pub(crate) struct Ui<'m> {
    machine: &'m mut dyn Machine,
    theme: &'static Theme,
    pub(crate) settings: Settings,
    window: Window,
    /// Shown with the next prompt, until a key is pressed.
    message: Message,
    help_file: &'static str,
    /// The page that F1 opens.
    pub(crate) help_topic: &'static str,
    tune_player: TunePlayer,
    /// Every key's time of arrival, stirred together.
    key_timings: u64,
    last_key: Key,
    /// A key that came while a tune was left to finish.
    pending_key: Option<Key>,
    /// How long has been spent waiting since the last key. Time at the disk does not count.
    idle: Ticks,
    last_key_was_held: bool,
    /// Whether typing and warnings have tones.
    pub(crate) beeps: bool,
    /// The players know that saves are failing, and play on.
    pub(crate) playing_unsaved: bool,
    pub(crate) countdown: Option<Countdown>,
    /// What each of some parts round the center was last drawn from. A window there forgets them.
    stamps: [Option<u32>; 48],
}

impl<'m> Ui<'m> {
    pub(crate) fn new(machine: &'m mut dyn Machine, help_file: &'static str) -> Self {
        Self {
            theme: if machine.has_color() { &style::COLOR } else { &style::MONOCHROME },
            machine,
            settings: Settings::default(),
            window: Window::default(),
            message: Message::default(),
            help_file,
            help_topic: "",
            tune_player: TunePlayer::default(),
            key_timings: 0,
            last_key: Key::Other,
            pending_key: None,
            idle: 0,
            last_key_was_held: false,
            beeps: false,
            playing_unsaved: false,
            countdown: None,
            stamps: [None; 48],
        }
    }

    /// Reads the disk's settings. A seed from the command line overrides the disk's.
    pub(crate) fn load_settings(&mut self, seed: Option<u64>) -> Option<Problem> {
        let (settings, problem) = Settings::load(self.files());
        self.settings = Settings { seed: seed.or(settings.seed), ..settings };
        // The program has refused any that are wrong.
        let _ = self.settings.take_switches(self.machine.switches());
        self.configure();
        problem
    }

    /// Puts the settings into effect.
    pub(crate) fn configure(&mut self) {
        self.machine.configure(self.settings.keyboard, self.settings.serial);
        self.set_scheme(Scheme::Usual);
    }

    /// A monochrome screen keeps its own look.
    pub(crate) fn set_scheme(&mut self, scheme: Scheme) {
        self.theme = if self.machine.has_color() && !self.settings.mono { scheme.theme() } else { &style::MONOCHROME };
    }

    pub(crate) fn pane(&mut self, area: Rect, surface: Surface) -> Pane<'_> {
        Pane::new(self.machine.frame(), self.theme, area, surface)
    }

    /// Says whether a part must be drawn to show something, and takes it that it will be.
    pub(crate) fn is_stale(&mut self, part: usize, shown: u32) -> bool {
        self.stamps[part].replace(shown) != Some(shown)
    }

    /// Stops any tune first, since a note would drone on while the drive works.
    pub(crate) fn files(&mut self) -> &mut dyn Files {
        self.hush();
        self.machine.files()
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.machine.is_ending()
    }

    pub(crate) fn now(&mut self) -> DateTime {
        self.machine.now()
    }

    /// The seed that was asked for, or else one from the clock and the keys so far.
    pub(crate) fn seed(&mut self) -> u64 {
        self.settings.seed.unwrap_or_else(|| {
            let now = self.machine.now();
            self.stir(u32::from(now.packed_date()) << 16 | u32::from(now.packed_time()));
            self.key_timings
        })
    }

    fn stir(&mut self, value: u32) {
        const ODD_AND_IRREGULAR: u64 = 0x9E37_79B9_7F4A_7C15;
        self.key_timings = (self.key_timings.rotate_left(23) ^ u64::from(value)).wrapping_mul(ODD_AND_IRREGULAR);
    }

    /// Puts what has been drawn on the screen, before something slow.
    pub(crate) fn show(&mut self) {
        self.machine.show();
    }

    /// Shows the screen for a while. Says whether a key cut that short.
    pub(crate) fn pause(&mut self, ticks: Ticks) -> bool {
        self.wait(Some(ticks)).is_some()
    }

    /// Shows the screen until a short tune is over, or until a key comes, which is kept for the next prompt.
    pub(crate) fn finish_tune(&mut self) {
        self.pause_keeping_key(self.tune_player.length());
    }

    /// As `pause`, but the key is kept for the next prompt.
    pub(crate) fn pause_keeping_key(&mut self, ticks: Ticks) -> bool {
        self.pending_key = self.wait(Some(ticks));
        self.pending_key.is_some()
    }

    /// Forgets a key that was kept, so that it does not answer a question that was not yet asked.
    pub(crate) fn drop_kept_key(&mut self) {
        self.pending_key.take_if(|key| *key != Key::Escape);
    }

    /// Shows the screen and waits for a key, with any tune playing on.
    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        let mut next_second = self.count_down();
        self.show();
        let start = self.machine.ticks();
        let key = self.pending_key.take().or_else(|| {
            loop {
                let left = limit.map(|limit| limit.saturating_sub(self.machine.ticks() - start));
                let next_note = self.tune_player.advance(self.machine);
                let key = match (left.into_iter().chain(next_note).min(), next_second) {
                    (None, Some(next_second)) => self.machine.idle(next_second),
                    (limit, _) => self.machine.wait(limit),
                };
                let now = self.machine.ticks();
                key.inspect(|&key| self.note_arrival(key, now, now - start));
                if next_second.is_some() {
                    next_second = self.count_down();
                    self.show();
                }
                if key.is_some() || limit.is_some_and(|limit| now - start >= limit) {
                    break key;
                }
            }
        });
        if key.is_none() {
            self.idle += self.machine.ticks() - start;
        }
        key
    }

    fn note_arrival(&mut self, key: Key, now: Ticks, waited: Ticks) {
        let is_same = match (self.last_key, key) {
            (Key::Char(last), Key::Char(this)) => last.eq_ignore_ascii_case(&this),
            (last, this) => last == this,
        };
        self.last_key_was_held = is_same && self.idle + waited < TICKS_PER_SECOND;
        (self.last_key, self.idle) = (key, 0);
        self.stir(now);
    }

    /// The BIOS reports no release, so a key is taken to be held if it comes again within a second.
    pub(crate) fn key_was_held(&self) -> bool {
        self.last_key_was_held
    }

    /// Where on the screen the last key was, if it was a click.
    pub(crate) fn click(&self) -> Option<(usize, usize)> {
        match self.last_key {
            Key::Click { column, row } => Some((column.into(), row.into())),
            _ => None,
        }
    }

    /// Waits for any key at all, with no prompt and no help.
    pub(crate) fn raw_key(&mut self) -> Key {
        loop {
            if let Some(key) = self.wait(None) {
                return key;
            }
        }
    }
}

impl Drop for Ui<'_> {
    fn drop(&mut self) {
        self.hush();
    }
}
