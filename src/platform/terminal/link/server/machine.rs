//! The [`Machine`] of a guest whose screen and keys are in a browser.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::files::GuestFiles;
use super::host_link::HostLink;
use crate::machine::{
    DateTime, Files, Frame, Info, Key, Language, Limit, Links, Machine, Pasted, Prompt, Shutdown, Sound, Ticks,
};
use crate::platform::terminal::{TICK, local_time, ticks_since};
use crate::platform::view::{self, Replies};

/// Keys and mail wake the thread at once. This is for the link's heartbeats.
const LINK_INTERVAL: Duration = Duration::from_millis(250);
/// Once the host has gone, an animation may take this long before the screen that says so.
const LAST_SCREEN_TIME: Duration = Duration::from_secs(1);

/// What the guest's page should show and play now.
#[derive(Clone, Default)]
pub(super) struct Output {
    /// A message for the view.
    pub(super) screen: String,
    /// A message for the view.
    pub(super) sound: String,
    pub(super) is_turn: bool,
    /// The player has chosen to leave.
    pub(super) has_left: bool,
}

pub(super) struct Browser {
    frame: Frame,
    link: HostLink,
    files: GuestFiles,
    language: Option<Language>,
    incoming: Receiver<String>,
    replies: Replies,
    output: watch::Sender<Output>,
    started: Instant,
    host_left_at: Option<Instant>,
    is_shut_down: bool,
}

impl Browser {
    pub(super) fn new(
        link: HostLink,
        files: GuestFiles,
        language: Option<Language>,
        incoming: Receiver<String>,
        output: watch::Sender<Output>,
    ) -> Self {
        Self {
            frame: Frame::BLACK,
            link,
            files,
            language,
            incoming,
            replies: Replies::default(),
            output,
            started: Instant::now(),
            host_left_at: None,
            is_shut_down: false,
        }
    }

    pub(super) fn close(self) {
        self.publish(|output| &mut output.has_left, !self.is_shut_down);
    }

    fn publish<T: PartialEq>(&self, part: impl FnOnce(&mut Output) -> &mut T, value: T) {
        self.output.send_if_modified(|output| {
            let part = part(output);
            let is_new = *part != value;
            *part = value;
            is_new
        });
    }

    /// Returns whether the host has gone, and the screen has had its chance to say why.
    fn has_shown_last_screen(&mut self, limit: Limit, prompt: &Prompt) -> bool {
        if !self.link.is_closed() || self.link.has_mail() {
            return false;
        }
        let is_settled = !prompt.choices.is_empty() && !matches!(limit, Limit::Pause(_));
        is_settled || self.host_left_at.get_or_insert_with(Instant::now).elapsed() > LAST_SCREEN_TIME
    }
}

impl Machine for Browser {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    /// Nothing here is slow, so the next wait is soon enough.
    fn show(&mut self) {}

    fn info(&self) -> Info<'_> {
        Info { is_pc: false, has_color: true, is_short: false, switches: "", language: self.language }
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        let deadline = limit.ticks().map(|limit| Instant::now() + TICK * limit);
        self.publish(|output| &mut output.is_turn, prompt.is_turn);
        // With mail to read, this screen is about to be replaced.
        if !self.is_shut_down && !self.link.has_mail() {
            self.publish(|output| &mut output.screen, view::screen_message(&self.frame, limit, prompt));
        }
        while !self.is_shut_down {
            if self.link.fetch_mail() {
                return Ok(None);
            }
            match self.incoming.try_recv() {
                Ok(reply) => match self.replies.key(&reply, prompt) {
                    None => continue,
                    key => return Ok(key),
                },
                Err(TryRecvError::Empty) if !self.has_shown_last_screen(limit, prompt) => {}
                Err(_) => break,
            }
            match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
                Some(Duration::ZERO) => return Ok(None),
                time_left => thread::park_timeout(time_left.unwrap_or(LINK_INTERVAL).min(LINK_INTERVAL)),
            }
        }
        self.is_shut_down = true;
        Err(Shutdown)
    }

    fn pasted(&self) -> Pasted<'_> {
        self.replies.pasted()
    }

    fn sound(&mut self, sound: Sound) {
        // The page calls its player when a prompt's `is_turn` says so, which also holds after a reload.
        if sound != Sound::Bell {
            self.publish(|output| &mut output.sound, view::sound_message(sound));
        }
    }

    fn ticks(&mut self) -> Ticks {
        ticks_since(self.started)
    }

    fn now(&mut self) -> DateTime {
        local_time()
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }

    fn links(&mut self) -> Option<&mut dyn Links> {
        Some(&mut self.link)
    }
}
