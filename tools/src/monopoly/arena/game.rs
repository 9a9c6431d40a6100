//! One game between programs. Each seat's answers go to the same session that the screens use.

use game_night::games::monopoly::computer::{self, Level, Weights};
use game_night::games::monopoly::rules::{Deal, PlayerId, Position, Rules};
use game_night::games::monopoly::session::game::{Game, GameId, Names};
use game_night::games::monopoly::session::{Action, Answer, Options, Question, QuestionKind, Session};

use super::baseline::Baseline;
use super::swindler;

/// The program that plays a seat.
#[derive(Clone, Copy)]
pub enum Seat<'a> {
    Computer(&'a Weights),
    Baseline(Baseline),
    /// Plays as `hard`, and also makes the offers of [`swindler`].
    Swindler,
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
    swindlers: Vec<PlayerId>,
}

impl<'a> Match<'a> {
    pub fn new(game: &'a mut Game, seats: &'a [Seat<'a>]) -> Self {
        let mut options = Options { keeps_log: false, ..Options::default() };
        let mut swindlers = Vec::new();
        for (player, seat) in game.position().seats().zip(seats) {
            match seat {
                Seat::Baseline(_) => options.bots |= player.into(),
                // The session only needs to know that it is a computer. Its weights come from the seat.
                Seat::Computer(_) | Seat::Swindler => game.computers[player.index()] = Some(Level::Hard),
            }
            if matches!(seat, Seat::Swindler) {
                swindlers.push(player);
            }
        }
        Self { session: Session::new(game, options), seats, swindlers }
    }

    pub fn session(&self) -> &Session<'a> {
        &self.session
    }

    pub fn position(&self) -> &Position {
        self.session.position()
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
        let swindle = self.swindlers.iter().find_map(|&me| swindler::offer(self, question, me));
        let answer = swindle.unwrap_or_else(|| self.answer(question));
        if let Err(error) = self.session.answer(&answer) {
            panic!("{answer:?} was refused: {error}\n{:?}", self.position());
        }
        None
    }

    fn answer(&self, question: &Question) -> Answer {
        match self.seats[question.seat.index()] {
            Seat::Computer(weights) => computer::answer_question(question, self.position(), weights),
            Seat::Swindler => computer::answer_question(question, self.position(), Level::Hard.weights()),
            Seat::Baseline(baseline) => baseline.answer(question, &self.session),
        }
    }

    /// Returns whether a deal's responder would accept it, without offering it.
    pub(super) fn would_accept(&self, deal: &Deal) -> bool {
        let kind = QuestionKind::Offer { deal: *deal, is_counter: false, may_counter: false, may_ask_for_quiet: false };
        self.answer(&Question { seat: deal.responder.player, kind }).action == Action::Accept
    }
}
