//! Lets another machine interrupt a screen that is waiting for a key.
//!
//! Between [`Ui::listen`] and [`Ui::stop_listening`], mail makes every wait return Esc. Each screen goes back on Esc, so
//! the caller soon has control again, and discards whatever was chosen.

use super::Ui;
use crate::machine::{Key, Links, Ticks};

const CHAT_KEY: Key = Key::Char('/');

/// Why a screen was interrupted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wake {
    /// There is mail, or the time has run out.
    Mail,
    /// The player pressed the key for chat.
    Chat,
}

#[derive(Clone, Copy)]
pub(in crate::ui) struct Listener {
    offers_chat: bool,
    deadline: Option<Ticks>,
    wake: Option<Wake>,
}

impl Ui<'_> {
    /// # Panics
    /// If the machine has none. A linked game cannot start on such a machine.
    pub(crate) fn links(&mut self) -> &mut dyn Links {
        self.machine().links().expect("the machine has links")
    }

    pub(crate) fn has_mail(&mut self) -> bool {
        self.machine().links().is_some_and(|links| links.has_mail())
    }

    /// Lets mail, the key for chat, or the end of `limit` interrupt any wait. It does nothing unless the game is linked.
    pub(crate) fn listen(&mut self, limit: Option<Ticks>) {
        if self.is_linked {
            let deadline = limit.map(|limit| self.machine().ticks() + limit);
            self.listener = Some(Listener { offers_chat: true, deadline, wake: None });
        }
    }

    /// Lets the key for chat be typed like any other, until the listening stops.
    pub(crate) fn withhold_chat(&mut self) {
        if let Some(listener) = &mut self.listener {
            listener.offers_chat = false;
        }
    }

    /// Returns whether the screen was interrupted. [`take_wake`](Self::take_wake) then says why.
    pub(crate) fn stop_listening(&mut self) -> bool {
        self.last_wake = self.listener.take().and_then(|listener| listener.wake);
        self.last_wake.is_some()
    }

    pub(crate) fn take_wake(&mut self) -> Option<Wake> {
        self.last_wake.take()
    }

    /// Returns the answer to a prompt, or `None` if it was interrupted.
    pub(crate) fn unless_woken<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.listen(None);
        let answer = ask(self);
        (!self.stop_listening()).then_some(answer)
    }

    /// Returns the key for chat, if it works now.
    pub(in crate::ui) fn chat_key(&self) -> Option<Key> {
        self.listener.is_some_and(|listener| listener.offers_chat).then_some(CHAT_KEY)
    }

    pub(super) fn is_woken(&self) -> bool {
        self.listener.is_some_and(|listener| listener.wake.is_some())
    }

    /// Returns how long a wait may last before the listener needs a look, if there is a limit.
    pub(super) fn time_until_wake(&mut self) -> Option<Ticks> {
        let deadline = self.listener?.deadline;
        if self.has_mail() {
            return Some(0);
        }
        Some(deadline?.saturating_sub(self.machine().ticks()))
    }

    /// Returns what a wait should make of its result. A real key comes before any mail.
    pub(in crate::ui) fn wake_if_due(&mut self, key: Option<Key>) -> Option<Key> {
        let Some(listener) = self.listener else { return key };
        let wake = match key {
            Some(CHAT_KEY) if listener.offers_chat => Wake::Chat,
            None if self.time_until_wake() == Some(0) => Wake::Mail,
            _ => return key,
        };
        self.listener = Some(Listener { wake: Some(wake), ..listener });
        Some(Key::Escape)
    }
}
