//! The host's end: it admits guests, gives out seats, checks their answers, and tells everyone each step.

mod seats;

pub use seats::{Holder, Owners};

use core::cmp::max;

use heapless::HistoryBuf;

use super::Notice;
use super::chat::{ChatLine, Speaker};
use super::messages::{self, LastSteps, MAX_SIZE, Refusal, Secret, StepNumber, ToGuest, ToHost, VERSION};
use super::roster::Roster;
use crate::games::monopoly::rules::{MAX_PLAYERS, PlayerId, Seats};
use crate::games::monopoly::session::game::Name;
use crate::games::monopoly::session::{Action, Answer, Change, Session, SessionError};
use crate::link::MAX_MESSAGE_SIZE;
use crate::machine::{Links, MAX_PEERS, Mail, Peer, TICKS_PER_SECOND, Ticks};
use crate::storage::records::{self, Body};

/// A guest may send this many lines of chat at once, and then one in each interval.
const CHAT_BURST: Ticks = 5;
const CHAT_INTERVAL: Ticks = 2 * TICKS_PER_SECOND;

/// How much of the game a guest has been sent.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    NotAsked,
    /// It gets no steps until there is room for a snapshot. So a guest that stops reading costs no memory.
    NeedsSnapshot,
    UpToDate,
}

#[derive(Default)]
struct Connection {
    /// It is `None` until the guest has been let in.
    secret: Option<Secret>,
    /// The last name that it asked to play by.
    name: Name,
    needs_roster: bool,
    progress: Progress,
    /// When its chat so far would have ended, at one line in each interval.
    chat_ends: Ticks,
}

impl Connection {
    fn is_admitted(&self) -> bool {
        self.secret.is_some()
    }
}

#[derive(Default)]
pub struct Host {
    roster: Roster,
    holders: [Holder; MAX_PLAYERS],
    owners: Owners,
    /// The latest guests that the host has removed.
    removed: HistoryBuf<Secret, MAX_PLAYERS>,
    connections: [Connection; MAX_PEERS],
    /// The seats are those of a saved game, so none can be added or removed.
    has_saved_game: bool,
    games_started: u8,
    next_step: StepNumber,
    last_steps: LastSteps,
}

/// The game.
impl Host {
    /// Takes an answer, and tells the guests. After an error, nothing has changed.
    pub fn play(&mut self, links: &mut dyn Links, session: &mut Session, answer: &Answer) -> Result<(), SessionError> {
        let change = session.change_for(answer);
        self.take_step(links, session, change)
    }

    /// Gives a seat of the game in progress to another holder.
    pub fn hand_over(&mut self, links: &mut dyn Links, session: &mut Session, seat: PlayerId, holder: Holder) {
        self.set_holder(seat, holder);
        self.send_updates(links, Some(session));
        let change = Change::SetComputer(seat, self.roster.computers[seat.index()]);
        self.take_step(links, session, change).expect("any seat can be handed over");
    }

    fn take_step(&mut self, links: &mut dyn Links, session: &mut Session, change: Change) -> Result<(), SessionError> {
        let step = session.step_for(change);
        session.take_step(&step)?;
        self.next_step = self.next_step.wrapping_add(1);
        let message = ToGuest::Step(step, session.checksum());
        for (peer, connection) in Peer::all().zip(&mut self.connections) {
            if connection.progress == Progress::UpToDate && !messages::send(links, peer, &message) {
                connection.progress = Progress::NeedsSnapshot;
            }
        }
        Ok(())
    }

    /// Sends a line of chat from the host's own keyboard.
    pub fn say(&mut self, links: &mut dyn Links, words: &str) -> Notice {
        let name = self.roster.here.first().map(|seat| self.roster.name(seat));
        self.send_chat(links, ChatLine::said_by(name, Speaker::Host, words))
    }

    fn send_chat(&self, links: &mut dyn Links, line: Option<ChatLine>) -> Notice {
        let Some(line) = line else { return Notice::Nothing };
        self.tell_everyone(links, &ToGuest::Chat(line.speaker, &line.text()));
        Notice::Chat(line)
    }

    /// Tells the guests that the game is saved, before the host closes the link.
    pub fn say_goodbye(&self, links: &mut dyn Links) {
        self.tell_everyone(links, &ToGuest::Saved);
    }

    fn tell_everyone(&self, links: &mut dyn Links, message: &ToGuest) {
        for (peer, connection) in Peer::all().zip(&self.connections) {
            if connection.is_admitted() {
                messages::send(links, peer, message);
            }
        }
    }

    /// Returns whether every guest who follows the game has received all of it.
    pub fn is_all_delivered(&self, links: &dyn Links) -> bool {
        links.is_all_delivered() && self.connections.iter().all(|guest| guest.progress != Progress::NeedsSnapshot)
    }

    /// Sends each roster and snapshot that is due, if there is room for it.
    pub fn send_updates(&mut self, links: &mut dyn Links, mut session: Option<&mut Session>) {
        for peer in Peer::all() {
            if self.connections[peer.0].needs_roster {
                self.send_roster(links, peer);
            }
            if let (Progress::NeedsSnapshot, Some(session)) = (self.connections[peer.0].progress, &mut session) {
                self.send_snapshot(links, peer, session);
            }
        }
    }

    #[inline(never)] // Holds a buffer.
    fn send_roster(&mut self, links: &mut dyn Links, peer: Peer) {
        let mut buffer = [0; MAX_SIZE];
        let mut length = messages::begin(&mut buffer, &ToGuest::Roster);
        // Each machine is told which seats are its own.
        self.roster.here = self.seats_of(Holder::Guest(peer));
        records::append(&mut buffer, &mut length, &self.roster);
        self.roster.here = self.seats_of(Holder::Here);
        self.connections[peer.0].needs_roster = !links.send(peer, &buffer[..length]);
    }

    #[inline(never)] // Holds a snapshot.
    fn send_snapshot(&mut self, links: &mut dyn Links, peer: Peer, session: &mut Session) {
        let mut buffer = [0; MAX_MESSAGE_SIZE];
        let mut length = messages::begin(&mut buffer, &ToGuest::Game(self.next_step, self.last_steps));
        session.append_snapshot(&mut buffer, &mut length);
        if links.send(peer, &buffer[..length]) {
            self.connections[peer.0].progress = Progress::UpToDate;
        }
    }
}

/// Mail from the guests.
impl Host {
    /// Handles one piece of mail, if there is any. There is no session in the lobby.
    pub fn receive(&mut self, links: &mut dyn Links, mut session: Option<&mut Session>, now: Ticks) -> Option<Notice> {
        let notice = self.take_mail(links, session.as_deref_mut(), now)?;
        self.send_updates(links, session);
        Some(notice)
    }

    #[inline(never)] // Keeps the message off the stack under a snapshot.
    fn take_mail(&mut self, links: &mut dyn Links, session: Option<&mut Session>, now: Ticks) -> Option<Notice> {
        let mut buffer = [0; MAX_SIZE];
        let (peer, mail) = links.receive(&mut buffer)?;
        let length = match mail {
            Mail::Message(length) => length,
            Mail::Room => return Some(Notice::Nothing),
            Mail::Lost(_) => {
                self.forget(peer);
                return Some(Notice::Nothing);
            }
        };
        let mut body = Body::new(&buffer[..length], 0);
        let result = match (body.take(), self.connections[peer.0].is_admitted()) {
            (Ok(ToHost::Hello { version, .. }), false) if version != VERSION => Err(Refusal::Version(VERSION)),
            (Ok(ToHost::Hello { code, .. }), false) if let Ok(secret @ 1..) = body.take() => {
                self.greet(links, peer, code, secret)
            }
            // The guest sent a second greeting before it had the answer to the first.
            (Ok(ToHost::Hello { .. }), true) => Ok(Notice::Nothing),
            (Ok(ToHost::Sit(name)), true) => self.seat_guest(links, peer, name),
            (Ok(ToHost::SendGame), true) => {
                if session.is_some() {
                    self.connections[peer.0].progress = Progress::NeedsSnapshot;
                }
                Ok(Notice::Nothing)
            }
            (Ok(ToHost::Answer(number, answer)), true) => Ok(self.take_answer(links, session, peer, number, &answer)),
            (Ok(ToHost::Chat(words)), true) => self.relay_chat(links, peer, words, now),
            _ => {
                links.hang_up(peer);
                Ok(Notice::Nothing)
            }
        };
        Some(result.unwrap_or_else(|refusal| {
            messages::send(links, peer, &ToGuest::Refused(refusal));
            Notice::Nothing
        }))
    }

    fn greet(&mut self, links: &mut dyn Links, peer: Peer, code: &str, secret: Secret) -> Result<Notice, Refusal> {
        if self.removed.contains(&secret) {
            return Err(Refusal::Removed);
        }
        if self.owners.contains(&secret) {
            links.admit(peer);
        } else {
            links.check_code(peer, code).map_err(Refusal::Code)?;
        }
        self.connections[peer.0] = Connection { secret: Some(secret), ..Connection::default() };
        self.return_seats(peer, secret);
        Ok(Notice::Nothing)
    }

    fn take_answer(
        &mut self,
        links: &mut dyn Links,
        session: Option<&mut Session>,
        peer: Peer,
        number: StepNumber,
        answer: &Answer,
    ) -> Notice {
        if let Some(session) = session
            && number == self.next_step
            && may_answer(session, self.seats_of(Holder::Guest(peer)), answer)
            && self.play(links, session, answer).is_ok()
        {
            self.last_steps[answer.seat.index()] = Some(number);
            return Notice::Answered(*answer);
        }
        let progress = &mut self.connections[peer.0].progress;
        if !messages::send(links, peer, &ToGuest::NotTaken(number)) && *progress == Progress::UpToDate {
            *progress = Progress::NeedsSnapshot;
        }
        Notice::Nothing
    }

    fn relay_chat(&mut self, links: &mut dyn Links, peer: Peer, words: &str, now: Ticks) -> Result<Notice, Refusal> {
        let seat = self.seats_of(Holder::Guest(peer)).first();
        let chat_ends = &mut self.connections[peer.0].chat_ends;
        let with_this_line = max(*chat_ends, now) + CHAT_INTERVAL;
        if with_this_line - now > CHAT_BURST * CHAT_INTERVAL {
            return Err(Refusal::TooMuchChat);
        }
        *chat_ends = with_this_line;
        let given_name = &self.connections[peer.0].name;
        let name = match seat {
            Some(seat) => Some(self.roster.name(seat)),
            // Nobody may speak in a player's name.
            None if given_name.is_empty() || self.roster.seat_named(given_name).is_some() => None,
            None => Some(given_name.as_str()),
        };
        Ok(self.send_chat(links, ChatLine::said_by(name, Speaker::Guest, words)))
    }
}

/// A guest acts only for its own seats, and unless one of them is asked, it can only do business or forgive a debt.
pub(super) fn may_answer(session: &Session, seats: Seats, answer: &Answer) -> bool {
    let is_asked = session.question().is_some_and(|question| seats.contains(question.seat));
    seats.contains(answer.seat) && (is_asked || answer.action.is_business() || answer.action == Action::ForgiveDebt)
}
