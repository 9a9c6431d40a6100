//! What the lobby and the game both need of a linked game: its mail, its chat and its list of players.

pub(crate) mod chat;
pub(crate) mod players;

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::link::{Guest, Host, Notice, Roster, Status};
use crate::games::monopoly::rules::Seats;
use crate::games::monopoly::session::Session;
use crate::machine::Loss;
use crate::text;
use crate::ui::Ui;
use chat::Chat;

/// What a guest's menus have in place of saving and quitting.
pub(crate) const STOP_PLAYING: Text = text!("(S)top playing");

#[allow(clippy::large_enum_variant, reason = "the PC has no heap")]
pub(crate) enum End {
    Host(Host),
    Guest(Guest),
}

/// This machine's part in a linked game.
pub(crate) struct Linked {
    pub(crate) end: End,
    pub(crate) chat: Chat,
}

impl Linked {
    pub(crate) fn roster(&self) -> &Roster {
        match &self.end {
            End::Host(host) => host.roster(),
            End::Guest(guest) => guest.roster(),
        }
    }

    /// Handles one piece of mail, and shows any message that comes of it. There is no session in the lobby.
    pub(crate) fn receive(&mut self, ui: &mut Ui, session: Option<&mut Session>) -> Option<Notice> {
        let was_vacant = self.roster().vacant;
        let is_playing = session.is_some();
        let now = ui.machine().ticks();
        let notice = match &mut self.end {
            End::Host(host) => host.receive(ui.links(), session, now),
            End::Guest(guest) => guest.receive(ui.links(), session),
        }?;
        let roster = self.roster();
        match notice {
            Notice::Chat(line) => self.chat.add(ui, line),
            Notice::Illegal(error) => ui.warn(error),
            Notice::Refused(refusal) => ui.warn(refusal),
            // In the lobby, the list of players shows who has come and gone.
            _ if !is_playing => {}
            Notice::AskedForSeat(seat) => {
                ui.announce(text!("{} is back. Esc, and then I, can give the seat back.", roster.name(seat)));
            }
            _ => announce_comings_and_goings(ui, roster, was_vacant),
        }
        Some(notice)
    }

    pub(crate) fn say(&mut self, ui: &mut Ui, words: &str) {
        match &mut self.end {
            End::Host(host) => {
                if let Notice::Chat(line) = host.say(ui.links(), words) {
                    self.chat.add(ui, line);
                }
            }
            End::Guest(guest) => {
                if !guest.say(ui.links(), words) {
                    ui.warn(text!("That line was not sent, because the link is down."));
                }
            }
        }
    }
}

fn announce_comings_and_goings(ui: &mut Ui, roster: &Roster, was_vacant: Seats) {
    let gone = roster.vacant - was_vacant;
    let (seats, news) = if gone.is_empty() {
        (was_vacant - roster.vacant, text!("Back in the game"))
    } else {
        (gone, text!("No longer connected"))
    };
    if !seats.is_empty() {
        ui.announce(text!("{news}: {}.", text::list(seats.iter().map(|seat| roster.name(seat)), " and ")));
    }
}

/// Says why a guest has no link, in two rows at most.
pub(crate) fn describe(status: Status) -> impl Display {
    fmt::from_fn(move |f| {
        let message = match status {
            Status::Calling(None) => text!("Calling the host..."),
            Status::Calling(Some(Loss::Silence)) => {
                text!("The host does not answer. Check the cable or the network. Still trying...")
            }
            Status::Calling(Some(Loss::Noise)) => {
                text!("Something answers, but it is not a Game Night host at 9,600 baud. Still trying...")
            }
            Status::Calling(Some(Loss::NoHost)) => text!("The other end is joining too. One of you must host."),
            Status::Calling(Some(Loss::Closed)) => text!("The host has left. Waiting in case it comes back..."),
            Status::Refused(refusal) => return refusal.fmt(f),
            Status::BadHost => text!("The host sent something impossible, so the link was closed."),
            Status::Admitted => text!("Getting the game from the host..."),
        };
        message.fmt(f)
    })
}
