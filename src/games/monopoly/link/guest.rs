//! A guest's end: it greets the host, asks for its seats, follows each step, and starts again after a loss.

use heapless::String;

use super::Notice;
use super::chat::ChatLine;
use super::host::may_answer;
use super::messages::{self, Refusal, StepNumber, ToGuest, ToHost, VERSION};
use super::roster::Roster;
use crate::games::monopoly::session::game::{Name, Names};
use crate::games::monopoly::session::{Answer, Change, InvalidSnapshot, Session, SessionError, Step};
use crate::link::MAX_MESSAGE_SIZE;
use crate::machine::{Links, Loss, Mail, Peer};
use crate::storage::records::Body;

/// In bytes.
pub const MAX_CODE_LENGTH: usize = 20;
const HOST: Peer = Peer::FIRST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The greeting has had no answer yet. It holds what became of the last connection.
    Calling(Option<Loss>),
    /// Nothing more happens until the next [`Guest::greet`].
    Refused(Refusal),
    /// The host sent something impossible. Nothing more happens until the next [`Guest::greet`].
    BadHost,
    Admitted,
}

pub struct Guest {
    status: Status,
    roster: Roster,
    code: String<MAX_CODE_LENGTH>,
    /// The seats to ask for on each connection.
    names: Names,
    /// The last name has never had a seat, so it is dropped if the host refuses it.
    has_new_name: bool,
    /// The game that the session is a copy of, or soon will be.
    followed_game: Option<u8>,
    /// It is `None` while the session is out of date.
    next_step: Option<StepNumber>,
    /// An answer that the host has not replied to.
    pending: Option<Answer>,
    was_answer_taken: bool,
}

/// What is left to do with a message, once its buffer is off the stack.
enum Received {
    Handled(Notice),
    Step(Step, u32),
    NotTaken(StepNumber),
    /// It starts at this index of the message.
    Snapshot {
        number: StepNumber,
        start: usize,
    },
    /// The session has been overwritten, and is still to be checked.
    Restored(StepNumber),
    Impossible,
}

impl Default for Guest {
    fn default() -> Self {
        Self {
            status: Status::Calling(None),
            roster: Roster::default(),
            code: String::new(),
            names: Names::new(),
            has_new_name: false,
            followed_game: None,
            next_step: None,
            pending: None,
            was_answer_taken: false,
        }
    }
}

impl Guest {
    pub fn status(&self) -> Status {
        self.status
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Returns whether the session is a copy of the host's, apart from any steps that are on their way.
    pub fn is_up_to_date(&self) -> bool {
        self.next_step.is_some()
    }

    /// Returns whether the host has gone on to the lobby or to another game, or will not have this guest.
    pub fn has_lost_its_game(&self) -> bool {
        matches!(self.status, Status::Refused(_) | Status::BadHost) || self.roster.game != self.followed_game
    }

    pub fn is_waiting_for_reply(&self) -> bool {
        self.pending.is_some()
    }

    /// Returns whether the host took the last answer that it has replied to.
    pub fn was_answer_taken(&self) -> bool {
        self.was_answer_taken
    }

    /// Calls the host. A code that is too long is sent as a missing one.
    pub fn greet(&mut self, links: &mut dyn Links, code: &str) {
        self.code = code.try_into().unwrap_or_default();
        self.status = Status::Calling(None);
        self.send_greeting(links);
    }

    fn send_greeting(&self, links: &mut dyn Links) {
        messages::send(links, HOST, &ToHost::Hello { version: VERSION, code: &self.code });
    }

    /// Asks for a seat, now or as soon as the host answers.
    pub fn sit(&mut self, links: &mut dyn Links, name: Name) {
        if self.status == Status::Admitted {
            messages::send(links, HOST, &ToHost::Sit(&name));
        }
        self.drop_new_name();
        if !self.names.contains(&name) {
            self.has_new_name = self.names.push(name).is_ok();
        }
    }

    fn drop_new_name(&mut self) {
        if core::mem::take(&mut self.has_new_name) {
            self.names.pop();
        }
    }

    /// Asks for the game in progress. It arrives by [`receive`](Self::receive), which then needs a session.
    pub fn follow_game(&mut self, links: &mut dyn Links) {
        self.followed_game = self.roster.game;
        self.ask_for_game(links);
    }

    pub fn stop_following(&mut self) {
        self.followed_game = None;
        self.fall_behind();
    }

    fn fall_behind(&mut self) {
        self.next_step = None;
        self.pending = None;
    }

    fn ask_for_game(&mut self, links: &mut dyn Links) {
        self.fall_behind();
        if self.followed_game.is_some() && self.status == Status::Admitted {
            messages::send(links, HOST, &ToHost::SendGame);
        }
    }

    /// Sends an answer. The session takes it only when it comes back as a step.
    pub fn answer(&mut self, links: &mut dyn Links, answer: &Answer) {
        self.was_answer_taken = false;
        if let Some(number) = self.next_step
            && messages::send(links, HOST, &ToHost::Answer(number, *answer))
        {
            self.pending = Some(*answer);
        }
    }

    /// Sends a line of chat, which comes back like anyone else's. Returns `false` if it could not be sent.
    pub fn say(&self, links: &mut dyn Links, words: &str) -> bool {
        self.status == Status::Admitted && messages::send(links, HOST, &ToHost::Chat(words))
    }
}

/// Mail from the host.
impl Guest {
    /// Handles one piece of mail, if there is any. There is no session in the lobby.
    pub fn receive(&mut self, links: &mut dyn Links, mut session: Option<&mut Session>) -> Option<Notice> {
        let received = self.take_mail(links, session.as_deref_mut())?;
        Some(match (&received, session, self.next_step) {
            (Received::Handled(notice), ..) => *notice,
            (Received::Impossible, ..) => {
                self.give_up(links);
                Notice::Nothing
            }
            (&Received::Restored(number), Some(session), _) => {
                match session.resume() {
                    Ok(()) => self.next_step = Some(number),
                    Err(InvalidSnapshot) => self.give_up(links),
                }
                Notice::Restored
            }
            (Received::Step(step, checksum), Some(session), Some(number)) => {
                if session.take_step(step).is_err() || session.checksum() != *checksum {
                    self.ask_for_game(links);
                    return Some(Notice::Nothing);
                }
                self.next_step = Some(number.wrapping_add(1));
                let pending = self.pending.take();
                let Change::Answer(answer, _) = step.change else { return Some(Notice::Nothing) };
                self.was_answer_taken |= pending == Some(answer);
                Notice::Answered(answer)
            }
            (&Received::NotTaken(number), Some(session), Some(next)) if number == next => {
                self.find_reason(links, session)
            }
            _ => Notice::Nothing,
        })
    }

    /// The host gives no reason for not taking an answer, because this session refuses it in the same words.
    fn find_reason(&mut self, links: &mut dyn Links, session: &mut Session) -> Notice {
        let Some(answer) = self.pending.take() else { return Notice::Nothing };
        if !may_answer(session, self.roster.here, &answer) {
            return Notice::Illegal(SessionError::NotYours);
        }
        match session.answer(&answer) {
            Err(error) => Notice::Illegal(error),
            Ok(()) => {
                self.ask_for_game(links);
                Notice::Nothing
            }
        }
    }

    #[inline(never)] // Holds a snapshot.
    fn take_mail(&mut self, links: &mut dyn Links, session: Option<&mut Session>) -> Option<Received> {
        let mut buffer = [0; MAX_MESSAGE_SIZE];
        Some(match links.receive(&mut buffer)?.1 {
            Mail::Message(length) => match (self.take_message(links, &buffer[..length]), session) {
                (Some(Received::Snapshot { number, start }), Some(session)) => {
                    self.fall_behind();
                    session.restore(&buffer[start..length]);
                    Received::Restored(number)
                }
                (received, _) => received.unwrap_or(Received::Impossible),
            },
            Mail::Room => Received::Handled(Notice::Nothing),
            Mail::Lost(loss) => {
                self.call_again(links, loss);
                Received::Handled(Notice::Nothing)
            }
        })
    }

    /// Returns `None` if no host would send this.
    #[inline(never)] // Keeps its values off the stack under a snapshot.
    fn take_message(&mut self, links: &mut dyn Links, bytes: &[u8]) -> Option<Received> {
        let mut body = Body::new(bytes, 0);
        Some(match body.take().ok()? {
            ToGuest::Refused(refusal) => Received::Handled(self.take_refusal(refusal)),
            ToGuest::Roster => {
                if body.read_into(&mut self.roster).is_err() || !self.roster.is_valid() {
                    self.roster.names.clear();
                    return None;
                }
                self.follow_roster(links);
                Received::Handled(Notice::Nothing)
            }
            ToGuest::Game(number) => Received::Snapshot { number, start: bytes.len() - body.rest().len() },
            ToGuest::Step(step, checksum) => Received::Step(step, checksum),
            ToGuest::NotTaken(number) => Received::NotTaken(number),
            ToGuest::Chat(line) => Received::Handled(Notice::Chat(ChatLine::of(&mut line.chars())?)),
        })
    }

    fn give_up(&mut self, links: &mut dyn Links) {
        self.status = Status::BadHost;
        links.hang_up(HOST);
    }

    fn take_refusal(&mut self, refusal: Refusal) -> Notice {
        match refusal {
            Refusal::Version(_) | Refusal::Code(_) => {
                self.status = Status::Refused(refusal);
                return Notice::Nothing;
            }
            Refusal::BadName | Refusal::Full | Refusal::NoSuchSeat | Refusal::SeatTaken => self.drop_new_name(),
            // The name is kept, so that the seat is taken as soon as the host gives it back.
            Refusal::SeatAtHost | Refusal::TooMuchChat => {}
        }
        Notice::Refused(refusal)
    }

    fn follow_roster(&mut self, links: &mut dyn Links) {
        let is_first = self.status != Status::Admitted;
        self.status = Status::Admitted;
        let mut is_last_name_seated = false;
        for name in &self.names {
            let seat = self.roster.seat_named(name);
            is_last_name_seated = seat.is_some_and(|seat| self.roster.here.contains(seat));
            if is_first || seat.is_some_and(|seat| self.roster.vacant.contains(seat)) {
                messages::send(links, HOST, &ToHost::Sit(name));
            }
        }
        self.has_new_name &= !is_last_name_seated;
        if is_first {
            self.ask_for_game(links);
        }
    }

    fn call_again(&mut self, links: &mut dyn Links, loss: Loss) {
        self.fall_behind();
        match self.status {
            Status::Refused(_) | Status::BadHost => return,
            // That the host has left says more than the silence that follows.
            Status::Calling(Some(Loss::Closed)) if loss == Loss::Silence => {}
            Status::Calling(_) | Status::Admitted => self.status = Status::Calling(Some(loss)),
        }
        self.send_greeting(links);
    }
}
