//! One game between programs. Each seat's answers go to the same session that the screens use.

use game_night::games::monopoly::computer::network::Network;
use game_night::games::monopoly::computer::{self, Character, ComputerPlayer, Level, Strategy, bargaining};
use game_night::games::monopoly::rules::{Deal, PlayerId, Position, Rules, Seats};
use game_night::games::monopoly::session::game::{Game, GameId, Names};
use game_night::games::monopoly::session::{Action, Answer, Options, Question, QuestionKind, Session, SessionError};

use super::baseline::Baseline;
use super::{dumper, opportunist, swindler, veteran};

/// The program that plays a seat.
#[derive(Clone, Copy)]
pub enum Seat<'a> {
    Computer(Strategy<'a>),
    /// A computer that also bargains with outside programs.
    Bargainer(Strategy<'a>),
    /// It does what the hint says.
    Adviser,
    Opportunist,
    Baseline(Baseline),
    Veteran,
    Dumper,
    /// It builds and buys by the strategy, and trades by the network.
    Swindler(Strategy<'a>, &'a Network<{ swindler::WIDTH }>),
}

/// Returns a new game, for a [`Match`] to play.
pub fn new_game(rules: Rules, players: usize, seed: u64) -> Game {
    let mut game = Game::new(Position::new(rules, players), Names::new(), GameId { seed, serial: 0 });
    game.begin();
    game
}

pub struct Match<'a> {
    session: Session<'a>,
    seats: &'a [Seat<'a>],
    has_swindler: bool,
    /// The programs that the computers treat as people.
    people: Seats,
    /// The other programs that are not the game's own.
    outsiders: Seats,
    approaches: u32,
}

impl<'a> Match<'a> {
    pub fn new(game: &'a mut Game, seats: &'a [Seat<'a>]) -> Self {
        Self::with_people(game, seats, Seats::NONE)
    }

    /// Returns a match in which some seats stand in for people. If any do, the computers have their characters.
    pub fn with_people(game: &'a mut Game, seats: &'a [Seat<'a>], people: Seats) -> Self {
        let mut options = Options { keeps_log: false, stand_ins: people, ..Options::default() };
        let mut outsiders = Seats::NONE;
        for (player, seat) in game.position().seats().zip(seats) {
            match seat {
                Seat::Baseline(_) => options.bots |= player.into(),
                // The session only needs to know that it is a computer. Its strategy comes from the seat.
                _ => game.computers[player.index()] = Some(Level::Hard),
            }
            if !matches!(seat, Seat::Computer(_) | Seat::Bargainer(_)) && !people.contains(player) {
                outsiders |= player.into();
            }
        }
        let has_swindler = seats.iter().any(|seat| matches!(seat, Seat::Swindler(..)));
        Self { session: Session::new(game, options), seats, has_swindler, people, outsiders, approaches: 0 }
    }

    /// Tells the computers that outside programs answer for these seats.
    pub(super) fn add_outsiders(&mut self, seats: Seats) {
        self.outsiders |= seats - self.people;
    }

    /// Returns how many offers the people have had without asking for them.
    pub fn approaches(&self) -> u32 {
        self.approaches
    }

    pub fn session(&self) -> &Session<'a> {
        &self.session
    }

    pub fn position(&self) -> &Position {
        self.session.position()
    }

    pub(super) fn seat(&self, player: PlayerId) -> &Seat<'a> {
        &self.seats[player.index()]
    }

    /// Returns the strategy of one of the game's own players.
    pub(super) fn strategy(&self, player: PlayerId) -> Option<Strategy<'a>> {
        let (Seat::Computer(strategy) | Seat::Bargainer(strategy)) = *self.seat(player) else { return None };
        let has_character = !self.people.is_empty() && !self.people.contains(player);
        Some(if has_character { strategy.with_character(Character::ALL[player.index()]) } else { strategy })
    }

    /// Plays to the end, and returns the winner.
    pub fn finish(&mut self) -> PlayerId {
        loop {
            if let Some(winner) = self.step() {
                return winner;
            }
        }
    }

    /// Answers one question, or returns the winner if the game is over.
    ///
    /// # Panics
    /// If the session refuses the answer, which is a bug in that player.
    pub fn step(&mut self) -> Option<PlayerId> {
        let Some(question) = self.session.question() else { return self.position().winner() };
        let answer = self.swindle_or_answer(question);
        if let Err(error) = self.submit(&answer) {
            panic!("{answer:?} was refused: {error}\n{:?}", self.position());
        }
        None
    }

    /// Returns the answer that [`step`](Self::step) would give.
    pub fn next_answer(&self) -> Option<Answer> {
        self.session.question().map(|question| self.swindle_or_answer(question))
    }

    pub fn submit(&mut self, answer: &Answer) -> Result<(), SessionError> {
        let is_approach = self
            .session
            .question()
            .is_some_and(|question| matches!(question.kind, QuestionKind::Offer { may_ask_for_quiet: true, .. }));
        self.session.answer(answer)?;
        self.approaches += u32::from(is_approach);
        Ok(())
    }

    fn swindle_or_answer(&self, question: &Question) -> Answer {
        if self.has_swindler
            && let Some(offer) = swindler::offer(self, question)
        {
            return offer;
        }
        self.answer(question)
    }

    /// Returns what a seat would answer to a question, which need not be the open one.
    pub fn answer(&self, question: &Question) -> Answer {
        let view = || self.session.view(question.seat);
        let strategy = || self.strategy(question.seat).expect("it is one of the game's own players");
        match self.seat(question.seat) {
            Seat::Computer(_) => computer::answer_question(question, view(), &strategy()),
            Seat::Bargainer(_) => bargaining::answer_question(question, view(), &strategy(), self.outsiders),
            Seat::Adviser => question.answer(ComputerPlayer::adviser(view()).action(&question.kind)),
            Seat::Opportunist => opportunist::answer(question, self),
            Seat::Baseline(baseline) => baseline.answer(question, &self.session),
            Seat::Veteran => veteran::answer(question, &self.session),
            Seat::Dumper => dumper::answer(question, &self.session),
            Seat::Swindler(strategy, network) => swindler::answer(question, view(), strategy, network),
        }
    }

    /// Returns what a deal's responder would say to it, without offering it.
    pub(super) fn reply_to(&self, deal: &Deal) -> Action {
        let kind = QuestionKind::Offer {
            deal: *deal,
            is_counter: false,
            is_own_idea: false,
            may_counter: true,
            may_ask_for_quiet: false,
        };
        self.answer(&Question { seat: deal.responder.player, kind }).action
    }
}
