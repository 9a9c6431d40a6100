//! One game between programs. Each seat's answers go to the same session that the screens use.

use game_night::games::monopoly::computer::network::Network;
use game_night::games::monopoly::computer::{self, Character, Level, Strategy};
use game_night::games::monopoly::rules::{Deal, PlayerId, Position, Rules};
use game_night::games::monopoly::session::game::{Game, GameId, Names};
use game_night::games::monopoly::session::{Action, Answer, Options, Question, QuestionKind, Session, SessionError};

use super::baseline::Baseline;
use super::{dumper, swindler, veteran};

/// The program that plays a seat.
#[derive(Clone, Copy)]
pub enum Seat<'a> {
    Computer(Strategy<'a>),
    /// A computer that has its seat's character, and treats every opponent as a person.
    Polite(Strategy<'a>),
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
}

impl<'a> Match<'a> {
    pub fn new(game: &'a mut Game, seats: &'a [Seat<'a>]) -> Self {
        let mut options = Options { keeps_log: false, ..Options::default() };
        for (player, seat) in game.position().seats().zip(seats) {
            match seat {
                Seat::Baseline(_) => options.bots |= player.into(),
                // The session only needs to know that it is a computer. Its strategy comes from the seat.
                _ => game.computers[player.index()] = Some(Level::Hard),
            }
            if matches!(seat, Seat::Polite(_)) {
                options.polite |= player.into();
            }
        }
        let has_swindler = seats.iter().any(|seat| matches!(seat, Seat::Swindler(..)));
        Self { session: Session::new(game, options), seats, has_swindler }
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
        self.session.answer(answer)
    }

    fn swindle_or_answer(&self, question: &Question) -> Answer {
        if self.has_swindler
            && let Some(offer) = swindler::offer(self, question)
        {
            return offer;
        }
        self.answer(question)
    }

    fn answer(&self, question: &Question) -> Answer {
        let view = || self.session.view(question.seat);
        match self.seat(question.seat) {
            Seat::Computer(strategy) => computer::answer_question(question, view(), strategy),
            Seat::Polite(strategy) => {
                let character = Character::ALL[question.seat.index()];
                computer::answer_question(question, view(), &strategy.with_character(character))
            }
            Seat::Baseline(baseline) => baseline.answer(question, &self.session),
            Seat::Veteran => veteran::answer_question(question, self.position()),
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
