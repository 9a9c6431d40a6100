//! A guest's end: it greets the host, asks for its seats, follows each step, and starts again after a loss.

use heapless::String;

use super::Notice;
use super::chat::ChatLine;
use super::host::may_answer;
use super::messages::{self, LastSteps, Refusal, Secret, StepNumber, ToGuest, ToHost, VERSION};
use super::roster::Roster;
use crate::games::monopoly::session::game::Name;
use crate::games::monopoly::session::{Answer, Change, InvalidSnapshot, Question, Session, SessionError, Step};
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
    /// The host has saved the game and left. The guest keeps calling.
    Saved,
}

impl Default for Status {
    fn default() -> Self {
        Self::Calling(None)
    }
}

#[derive(Default)]
pub struct Guest {
    status: Status,
    roster: Roster,
    code: String<MAX_CODE_LENGTH>,
    secret: Secret,
    /// The name to ask for a seat by, whenever a new connection brings none.
    name: Option<Name>,
    /// The game that the session is a copy of, or soon will be.
    followed_game: Option<u8>,
    /// It is `None` while the session is out of date.
    next_step: Option<StepNumber>,
    pending: Option<Pending>,
}

/// An answer that the host has neither taken nor refused. It outlasts a lost connection.
#[derive(Clone, Copy)]
struct Pending {
    answer: Answer,
    asked: Option<Question>,
    /// The number that it was last sent with. It is `None` while it is still to be sent.
    sent_as: Option<StepNumber>,
}

/// What is left to do with a message, once its buffer is off the stack.
enum Received {
    Handled(Notice),
    Step(Step, u32),
    NotTaken(StepNumber),
    /// It starts at this index of the message.
    Snapshot {
        number: StepNumber,
        last_steps: LastSteps,
        start: usize,
    },
    /// The session has been overwritten, and is still to be checked.
    Restored(StepNumber, LastSteps),
    Impossible,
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

    /// Returns whether it has asked for the game that the host is playing.
    pub fn is_following(&self) -> bool {
        self.followed_game.is_some() && self.followed_game == self.roster.game
    }

    pub fn has_name(&self) -> bool {
        self.name.is_some()
    }

    pub fn is_waiting_for_reply(&self) -> bool {
        self.pending.is_some()
    }

    /// Calls the host. A code that is too long is sent as a missing one.
    pub fn greet(&mut self, links: &mut dyn Links, code: &str, secret: Secret) {
        self.code = code.try_into().unwrap_or_default();
        self.secret = secret;
        self.status = Status::Calling(None);
        self.send_greeting(links);
    }

    fn send_greeting(&self, links: &mut dyn Links) {
        messages::send(links, HOST, &(ToHost::Hello { version: VERSION, code: &self.code }, self.secret));
    }

    /// Asks for a seat, now or as soon as the host answers.
    pub fn sit(&mut self, links: &mut dyn Links, name: Name) {
        if self.status == Status::Admitted {
            messages::send(links, HOST, &ToHost::Sit(&name));
        }
        if self.roster.here.is_empty() {
            self.name = Some(name);
        }
    }

    /// Asks for the game in progress. It arrives by [`receive`](Self::receive), which then needs a session.
    pub fn follow_game(&mut self, links: &mut dyn Links) {
        self.followed_game = self.roster.game;
        self.ask_for_game(links);
    }

    pub fn stop_following(&mut self) {
        self.followed_game = None;
        self.next_step = None;
        self.pending = None;
    }

    fn ask_for_game(&mut self, links: &mut dyn Links) {
        self.next_step = None;
        if self.is_following() && self.status == Status::Admitted {
            messages::send(links, HOST, &ToHost::SendGame);
        }
    }

    /// Sends an answer, now or as soon as the link allows. The session takes it only when it comes back as a step.
    pub fn answer(&mut self, links: &mut dyn Links, session: &Session, answer: &Answer) {
        self.pending = Some(Pending { answer: *answer, asked: session.question().copied(), sent_as: None });
        self.send_pending(links);
    }

    fn send_pending(&mut self, links: &mut dyn Links) {
        if let Some(pending @ Pending { sent_as: None, .. }) = &mut self.pending
            && let Some(number) = self.next_step
            && messages::send(links, HOST, &ToHost::Answer(number, pending.answer))
        {
            pending.sent_as = Some(number);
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
        Some(match (&received, session) {
            (Received::Handled(notice), _) => *notice,
            (Received::Impossible, _) => {
                self.give_up(links);
                Notice::Nothing
            }
            (_, Some(session)) => self.follow(links, session, &received),
            (_, None) => Notice::Nothing,
        })
    }

    fn follow(&mut self, links: &mut dyn Links, session: &mut Session, received: &Received) -> Notice {
        match (received, self.next_step) {
            (&Received::Restored(number, last_steps), _) => {
                match session.resume() {
                    Ok(()) => self.next_step = Some(number),
                    Err(InvalidSnapshot) => self.give_up(links),
                }
                let was_taken = |pending: &mut Pending| {
                    pending.sent_as.is_some() && last_steps.get(pending.answer.seat.index()) == Some(&pending.sent_as)
                };
                self.pending.take_if(was_taken);
                Notice::Restored(self.send_again(links, session).err())
            }
            (Received::Step(step, checksum), Some(number)) => {
                if session.take_step(step).is_err() || session.checksum() != *checksum {
                    self.ask_for_game(links);
                    return Notice::Nothing;
                }
                self.next_step = Some(number.wrapping_add(1));
                let Change::Answer(answer, _) = step.change else { return Notice::Nothing };
                self.pending.take_if(|pending| pending.sent_as == Some(number) && pending.answer == answer);
                Notice::Answered(answer)
            }
            (&Received::NotTaken(number), Some(next))
                if self.pending.is_some_and(|own| own.sent_as == Some(number)) =>
            {
                if number == next {
                    self.find_reason(links, session)
                } else {
                    self.send_again(links, session).map_or_else(Notice::Illegal, |()| Notice::Nothing)
                }
            }
            _ => Notice::Nothing,
        }
    }

    /// Sends an answer that the host did not take because the game had changed, unless that makes it late.
    fn send_again(&mut self, links: &mut dyn Links, session: &Session) -> Result<(), SessionError> {
        let Some(pending) = self.pending.take() else { return Ok(()) };
        session.check_not_late(pending.asked.as_ref(), &pending.answer)?;
        self.pending = Some(Pending { sent_as: None, ..pending });
        self.send_pending(links);
        Ok(())
    }

    /// The host gives no reason for not taking an answer, because this session refuses it in the same words.
    fn find_reason(&mut self, links: &mut dyn Links, session: &mut Session) -> Notice {
        let Some(pending @ Pending { answer, .. }) = self.pending.take() else { return Notice::Nothing };
        if !may_answer(session, self.roster.here, &answer) {
            return Notice::Illegal(SessionError::NotYours);
        }
        if session.is_early(&answer) {
            return Notice::Early(answer);
        }
        match session.answer(&answer) {
            Err(error) => Notice::Illegal(error),
            Ok(()) => {
                self.pending = Some(pending);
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
                (Some(Received::Snapshot { number, last_steps, start }), Some(session)) => {
                    self.next_step = None;
                    session.restore(&buffer[start..length]);
                    Received::Restored(number, last_steps)
                }
                (received, _) => received.unwrap_or(Received::Impossible),
            },
            Mail::Room => {
                self.send_pending(links);
                Received::Handled(Notice::Nothing)
            }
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
            ToGuest::Game(number, last_steps) => {
                Received::Snapshot { number, last_steps, start: bytes.len() - body.rest().len() }
            }
            ToGuest::Step(step, checksum) => Received::Step(step, checksum),
            ToGuest::NotTaken(number) => Received::NotTaken(number),
            ToGuest::Saved => {
                self.status = Status::Saved;
                self.next_step = None;
                Received::Handled(Notice::Nothing)
            }
            ToGuest::Chat(speaker, line) => Received::Handled(Notice::Chat(ChatLine::of(speaker, &mut line.chars())?)),
        })
    }

    fn give_up(&mut self, links: &mut dyn Links) {
        self.status = Status::BadHost;
        links.hang_up(HOST);
    }

    fn take_refusal(&mut self, refusal: Refusal) -> Notice {
        if !matches!(refusal, Refusal::Version(_) | Refusal::Code(_) | Refusal::Removed) {
            return Notice::Refused(refusal);
        }
        self.status = Status::Refused(refusal);
        Notice::Nothing
    }

    fn follow_roster(&mut self, links: &mut dyn Links) {
        if let Some(seat) = self.roster.here.first() {
            self.name = self.roster.names.get(seat.index()).cloned();
        }
        if self.status != Status::Admitted {
            self.status = Status::Admitted;
            if let Some(name) = self.name.as_ref().filter(|_| self.roster.here.is_empty()) {
                messages::send(links, HOST, &ToHost::Sit(name));
            }
            self.ask_for_game(links);
        }
    }

    fn call_again(&mut self, links: &mut dyn Links, loss: Loss) {
        self.next_step = None;
        match self.status {
            Status::Refused(_) | Status::BadHost => return,
            // That the host has left says more than the silence that follows.
            Status::Calling(Some(Loss::Closed)) if loss == Loss::Silence => {}
            Status::Saved => {}
            Status::Calling(_) | Status::Admitted => self.status = Status::Calling(Some(loss)),
        }
        self.send_greeting(links);
    }
}
