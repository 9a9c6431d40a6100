//! This machine's part in a linked game: its end of the link, its mail and its chat.

use super::links;
use crate::dos::far::FarDeque;
use crate::games::monopoly::link::{ChatLine, Guest, Host, Notice, Roster};
use crate::games::monopoly::rules::Seats;
use crate::games::monopoly::session::Session;
use crate::machine::Role;
use crate::text;
use crate::ui::Console;

/// Each may take two rows of a page.
const CHAT_LINES_KEPT: usize = 6;

#[allow(clippy::large_enum_variant, reason = "the PC has no heap")]
pub(crate) enum End {
    Host(Host),
    Guest(Guest),
}

pub(crate) struct Linked {
    pub(crate) end: End,
    pub(crate) chat: FarDeque<ChatLine, CHAT_LINES_KEPT>,
}

impl Linked {
    pub(crate) fn new(role: Role) -> Self {
        let end = if role == Role::Host { End::Host(Host::default()) } else { End::Guest(Guest::default()) };
        Self { end, chat: far_deque![ChatLine; CHAT_LINES_KEPT] }
    }

    pub(crate) fn roster(&self) -> &Roster {
        match &self.end {
            End::Host(host) => host.roster(),
            End::Guest(guest) => guest.roster(),
        }
    }

    /// Handles one piece of mail, and shows any message that comes of it. There is no session in the lobby.
    pub(crate) fn receive(&mut self, console: &mut Console, session: Option<&mut Session>) -> Option<Notice> {
        let was_vacant = self.roster().vacant;
        let is_playing = session.is_some();
        let now = console.machine().ticks();
        let notice = match &mut self.end {
            End::Host(host) => host.receive(links(console), session, now),
            End::Guest(guest) => guest.receive(links(console), session),
        }?;
        let roster = self.roster();
        match notice {
            Notice::Chat(line) => self.add_to_chat(console, line),
            Notice::Illegal(error) | Notice::Restored(Some(error)) => console.warn(error),
            Notice::Refused(refusal) => console.warn(refusal),
            Notice::AskedForSeat(seat) => {
                let name = roster.name(seat);
                let request = if is_playing {
                    // Translators: I is the key of "L(i)nked players".
                    text!("A guest asks to play for {name}. Esc, and then I, can allow it.")
                } else {
                    // Translators: P is the key of "(P)layers".
                    text!("A guest asks to play for {name}. P can allow it.")
                };
                console.announce(request);
            }
            // In the lobby, the list of players shows who has come and gone.
            _ if !is_playing => {}
            _ => announce_comings_and_goings(console, roster, was_vacant),
        }
        Some(notice)
    }

    /// Returns `false` if the link is down.
    pub(crate) fn say(&mut self, console: &mut Console, words: &str) -> bool {
        match &mut self.end {
            End::Host(host) => {
                if let Notice::Chat(line) = host.say(links(console), words) {
                    self.add_to_chat(console, line);
                }
                true
            }
            End::Guest(guest) => guest.say(links(console), words),
        }
    }

    fn add_to_chat(&mut self, console: &mut Console, line: ChatLine) {
        self.chat.push_back_overwriting(line);
        console.announce(line);
    }
}

fn announce_comings_and_goings(console: &mut Console, roster: &Roster, was_vacant: Seats) {
    let gone = roster.vacant - was_vacant;
    let seats = if gone.is_empty() { was_vacant - roster.vacant } else { gone };
    let names = text::and_list(seats.iter().map(|seat| roster.name(seat)));
    if !gone.is_empty() {
        console.announce(text!("No longer connected: {names}."));
    } else if !seats.is_empty() {
        console.announce(text!("Back in the game: {names}."));
    }
}
