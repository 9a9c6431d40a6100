//! Runs a game: says which seat must answer which question, and takes the answers.
//!
//! The rules know single moves. A [`Session`] adds the dice, the decks, the log,
//! undo, and everything that takes several steps: auctions, offers and
//! counter-offers, building during a shortage, and ending by agreement. A person
//! at the screens, a computer player and a bot are only different sources of
//! [`Answer`]s.
//!
//! ```
//! use game_night::games::monopoly::session::game::Game;
//! use game_night::games::monopoly::session::{Action, Answer, Options, Session, SessionError, QuestionKind};
//!
//! let mut game = Game::default();
//! let mut session = Session::new(&mut game, Options::default());
//! let question = *session.question().unwrap();
//! assert_eq!(question.kind, QuestionKind::Roll);
//!
//! let opponent = session.position().opponents(question.seat).next().unwrap();
//! let out_of_turn = Answer { seat: opponent, action: Action::Roll };
//! assert_eq!(session.answer(&out_of_turn), Err(SessionError::NotAsked));
//! assert_eq!(session.answer(&question.answer(Action::Roll)), Ok(()));
//! ```

mod auction;
mod bidding;
mod board_name;
pub mod dice_and_decks;
mod ending;
mod error;
mod event_log;
pub mod game;
mod manners;
mod negotiation;
mod offer_limits;
mod procedures;
mod questions;
mod recorded_game;
mod replica;
mod saved;
mod seats;
mod shortage;
pub mod stalemate;
pub mod statistics;
mod turn;
mod undo;
mod view;

pub use auction::{Auction, Bid, Lot};
pub use board_name::BoardName;
pub use error::SessionError;
pub use event_log::EventLog;
pub use manners::{Manners, QUIET_ROUNDS, ROUNDS_BETWEEN_OFFERS};
pub use offer_limits::MAX_OFFERS_PER_TURN;
pub use questions::{Action, Answer, Question, QuestionKind};
pub use replica::{Chance, Change, InvalidSnapshot, Step};
pub(super) use saved::read_game;
pub use seats::{Level, SeatKind};
pub use undo::MAX_UNDOS;
pub use view::View;

use super::rules::{Deal, Decision, IllegalMove, Move, Plan, PlayerId, Position, Seats, Squares};
use crate::machine::Ticks;
use bidding::{Bidding, BiddingStep};
use ending::EndingVote;
use game::Game;
use negotiation::{Negotiation, NegotiationStep};
use procedures::Procedures;
use recorded_game::RecordedGame;
use shortage::{Construction, ConstructionStep};
use turn::Request;

/// How a session is run. These are not part of a saved game.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// When only people are playing, they bid for a deed aloud and enter just the result.
    pub bids_aloud: bool,
    /// The seats that outside programs play.
    pub bots: Seats,
    /// The programs that stand in for people. The others keep the [`Manners`] toward them.
    pub stand_ins: Seats,
    /// Whether the log and the statistics are kept. A simulation is faster without them.
    pub keeps_log: bool,
    /// It must be off in a linked game, where taking a move back would need every machine's consent.
    pub allows_undo: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { bids_aloud: false, bots: Seats::NONE, stand_ins: Seats::NONE, keeps_log: true, allows_undo: true }
    }
}

/// A game in progress. It borrows the [`Game`] for as long as it runs, so nothing else can change it.
pub struct Session<'g> {
    game: RecordedGame<'g>,
    question: Option<Question>,
    open: Procedures,
    revision: u32,
}

impl<'g> Session<'g> {
    /// Starts a new game or resumes a saved one, including any auction that had a bid.
    pub fn new(game: &'g mut Game, options: Options) -> Self {
        let mut game = RecordedGame::new(game, options);
        let open = Procedures { bidding: Bidding::resume(&mut game), ..Procedures::default() };
        let mut session = Self { game, question: None, open, revision: 0 };
        session.advance();
        session
    }

    /// Like [`new`](Self::new), with a copy of another game. The PC's stack has no room for a second session.
    pub fn restart(&mut self, game: &Game, options: Options) {
        self.game.log_mut().clear();
        self.open = Procedures::default();
        self.go_on(game, options);
    }

    /// It includes the dice to come, so it is not for a player's eyes.
    pub fn game(&self) -> &Game {
        self.game.game()
    }

    /// What every player can see.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn log(&self) -> &EventLog {
        self.game.log()
    }

    pub fn seat_kind(&self, seat: PlayerId) -> SeatKind {
        self.game.seat_kind(seat)
    }

    /// Returns how many more offers a computer or a bot may make to an opponent this turn.
    pub fn offers_left(&self, proposer: PlayerId, responder: PlayerId) -> u8 {
        self.open.offer_limits.offers_left(proposer, responder)
    }

    /// Returns what a seat can know.
    pub fn view(&self, seat: PlayerId) -> View<'_> {
        let position = self.position();
        let mut view = View::new(seat, position, self.game().manners());
        view.rival_offer = self.open.negotiation.as_ref().and_then(Negotiation::rival_offer);
        for other in position.seats() {
            view.offers_left[other.index()] = self.offers_left(seat, other);
            if self.game.keeps_manners(seat, other) {
                view.people |= other.into();
            }
        }
        view
    }

    /// Returns what the game is waiting for, or `None` once it is won or everyone has agreed to end it.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Takes an answer, and plays on to the next question. After an error, nothing has changed.
    pub fn answer(&mut self, answer: &Answer) -> Result<(), SessionError> {
        self.answer_with(answer, None)
    }

    /// Checks an answer that was chosen when `asked` was the question. Only business can outlast its question.
    pub fn check_not_late(&self, asked: Option<&Question>, answer: &Answer) -> Result<(), SessionError> {
        if answer.action.is_business() || asked == self.question() { Ok(()) } else { Err(SessionError::Late) }
    }

    /// Returns whether every seat may do business now, which is just before a roll and at the end of a turn.
    pub fn is_open_for_business(&self) -> bool {
        matches!(self.question, Some(Question { kind: QuestionKind::Roll | QuestionKind::EndTurn, .. }))
    }

    /// Returns whether an answer is business that must wait until other players have decided something.
    pub fn is_early(&self, answer: &Answer) -> bool {
        let is_for_others = |question: Question| question.kind.is_interruption() || question.seat != answer.seat;
        answer.action.is_business()
            && !matches!(answer.action, Action::SetForSale { .. } | Action::WantOffers(_))
            && !self.is_open_for_business()
            && self.question.is_some_and(is_for_others)
    }

    /// If the answer rolls or draws, any `chance` takes the place of this game's own dice and decks.
    fn answer_with(&mut self, answer: &Answer, chance: Option<Chance>) -> Result<(), SessionError> {
        if !self.position().is_playing(answer.seat) {
            return Err(IllegalMove::NotPlaying.into());
        }
        match &self.question {
            _ if let Action::SetForSale { deeds, is_for_sale } = answer.action => {
                self.set_for_sale(answer.seat, deeds, is_for_sale)?;
            }
            _ if let Action::WantOffers(wants_offers) = answer.action => {
                self.game.manners_mut().set_wants_offers(answer.seat, wants_offers);
            }
            Some(question) if question.kind.is_interruption() => self.answer_interruption(answer)?,
            Some(question) => {
                let mut request = turn::interpret(self.game.game(), question, answer)?;
                if let (Request::Move(chosen @ (Move::Roll(_) | Move::Draw(_))), Some(chance)) = (&mut request, chance)
                {
                    *chosen = self.move_for(chance)?;
                }
                self.grant(answer.seat, &request)?;
            }
            // Ending needs everyone's agreement, so any one player can withdraw it.
            None if answer.action == Action::PlayOn && self.open.ending.is_some() => self.open.ending = None,
            None => return Err(IllegalMove::GameOver.into()),
        }
        self.advance();
        Ok(())
    }

    /// Returns whether there is a move that [`undo`](Self::undo) could take back, once no interruption is open.
    pub fn can_undo(&self) -> bool {
        self.game.can_undo()
    }

    /// Takes back the last move that a person made, and returns it.
    ///
    /// Dice, cards, tax, bids and anything that a computer or a bot has done are final.
    pub fn undo(&mut self) -> Result<Move, SessionError> {
        if self.question.is_none_or(|question| question.kind.is_interruption()) {
            return Err(SessionError::Interrupted);
        }
        let undone = self.game.undo().ok_or(SessionError::NothingToUndo)?;
        self.advance();
        Ok(undone)
    }

    /// Gives a seat to a computer player, or with `None` to a person. Earlier moves can no longer be undone.
    pub fn set_computer(&mut self, seat: PlayerId, level: Option<Level>) {
        self.game.set_computer(seat, level);
        self.advance();
    }

    pub fn set_quick_turns(&mut self, is_on: bool) {
        self.game.game_mut().has_quick_turns = is_on;
        self.advance();
    }

    /// Reports the clock of a game with a time limit. When it reaches zero, this round becomes the last.
    pub fn set_time_left(&mut self, time_left: Ticks) {
        let was_up = self.position().time_is_up();
        self.game.set_time_left(time_left);
        self.revision = self.revision.wrapping_add((self.position().time_is_up() != was_up).into());
    }

    fn set_for_sale(&mut self, seat: PlayerId, deeds: Squares, is_for_sale: bool) -> Result<(), SessionError> {
        if let Some(square) = (deeds - self.position().player(seat).deeds).first() {
            return Err(IllegalMove::NotOwned(square).into());
        }
        self.game.manners_mut().set_for_sale(deeds, is_for_sale);
        Ok(())
    }

    /// Does what a seat asked for during an uninterrupted turn.
    fn grant(&mut self, seat: PlayerId, request: &Request) -> Result<(), SessionError> {
        match *request {
            Request::Move(ref chosen) => self.game.apply(seat, chosen)?,
            Request::Plan(ref plan) => self.open.construction = Construction::start(&mut self.game, plan)?,
            Request::EndTurn(plan) => {
                if let Some(plan) = plan {
                    self.start_plan_if_it_changes_anything(plan)?;
                }
                self.open.is_ending_turn = true;
            }
            Request::Auction(square) => {
                self.open.bidding = Some(Bidding::for_deed(&self.game, square, seat));
            }
            Request::Decline(square) => {
                // A person may still change their mind, so their `Move::Decline` waits for the first bid.
                if self.game.is_person(seat) {
                    self.open.bidding = Some(Bidding::for_deed(&self.game, square, seat));
                } else {
                    self.game.apply(seat, &Move::Decline)?;
                }
            }
            Request::Negotiation(opening, deal) => {
                self.open.negotiation = Negotiation::start(&mut self.game, &mut self.open.offer_limits, opening, deal)?
            }
            Request::Ending => self.open.ending = Some(EndingVote::new(self.position(), seat)),
        }
        Ok(())
    }

    fn start_plan_if_it_changes_anything(&mut self, plan: &Plan) -> Result<(), IllegalMove> {
        if *plan != Plan::of(self.position(), plan.owner) {
            self.open.construction = Construction::start(&mut self.game, plan)?;
        }
        Ok(())
    }

    /// Passes an answer to the procedure that asked the question.
    fn answer_interruption(&mut self, answer: &Answer) -> Result<(), SessionError> {
        let Answer { seat, action } = answer;
        if let (Some(bidding), Action::CallOffAuction) = (&self.open.bidding, action) {
            bidding.check_call_off(*seat)?;
            self.open.bidding = None;
            return Ok(());
        }
        if self.question.is_none_or(|question| question.seat != *seat) {
            return Err(SessionError::NotAsked);
        }

        if let Some(vote) = &mut self.open.ending {
            match action {
                Action::Accept => vote.agree(*seat),
                Action::Refuse => self.open.ending = None,
                _ => return Err(SessionError::NotAnAnswer),
            }
        } else if let Some(negotiation) = &mut self.open.negotiation {
            match negotiation.answer(&mut self.game, &mut self.open.offer_limits, action)? {
                NegotiationStep::Countered => {}
                NegotiationStep::Refused => self.open.negotiation = None,
                NegotiationStep::Agreed(deal) => self.finish_deal(&deal),
            }
        } else if let Some(bidding) = &mut self.open.bidding {
            bidding.answer(&mut self.game, action)?;
        } else if let Some(construction) = &mut self.open.construction {
            construction.answer(&self.game, *seat, action)?;
        } else {
            match action {
                Action::Rearrange(plan) if plan.owner == *seat => self.start_plan_if_it_changes_anything(plan)?,
                Action::Pass => {}
                _ => return Err(SessionError::NotAnAnswer),
            }
            self.open.may_build.pop_front();
        }
        Ok(())
    }

    fn finish_deal(&mut self, deal: &Deal) {
        self.open.negotiation = None;
        self.open.may_build.extend(deal.players());
    }

    /// Takes every step that needs no answer, and stores the next question.
    fn advance(&mut self) {
        self.question = self.next_question();
        self.revision = self.revision.wrapping_add(1);
    }

    fn next_question(&mut self) -> Option<Question> {
        if let Some(vote) = &self.open.ending {
            return vote.question();
        }
        self.open.negotiation.take_if(|negotiation| negotiation.is_unwanted(&self.game));
        if let Some(negotiation) = &self.open.negotiation {
            return Some(negotiation.question(&self.game));
        }
        if let Some(question) = self.continue_auctions_and_plan() {
            return Some(question);
        }
        if core::mem::take(&mut self.open.is_ending_turn) {
            self.end_turn();
        }
        self.open.offer_limits.follow_turn(self.game.position().turn());

        let decision = self.position().decision();
        if let Some(seat) = self.next_builder(decision) {
            return Some(Question { seat, kind: QuestionKind::BuildOutOfTurn });
        }
        turn::question(&self.game, decision)
    }

    /// Returns the next computer that may build out of turn, and forgets anyone before it who may not.
    fn next_builder(&mut self, decision: Decision) -> Option<PlayerId> {
        while let Some(&seat) = self.open.may_build.front() {
            let is_between_rolls = matches!(decision, Decision::Roll { .. } | Decision::EndTurn { .. });
            if self.seat_kind(seat) == SeatKind::Computer && is_between_rolls && seat != self.position().turn() {
                return Some(seat);
            }
            self.open.may_build.pop_front();
        }
        None
    }

    /// Runs any open auction, and any plan that is waiting for it, until one has a question or both are done.
    fn continue_auctions_and_plan(&mut self) -> Option<Question> {
        loop {
            if let Some(bidding) = &mut self.open.bidding {
                match bidding.advance(&mut self.game) {
                    BiddingStep::Ask(question) => return Some(question),
                    BiddingStep::Sold => {}
                    // Nobody wants the building after all, so the rest of the plan is dropped.
                    BiddingStep::Unsold => self.open.construction = None,
                }
                self.open.bidding = None;
            }
            match self.open.construction.as_mut()?.advance(&mut self.game) {
                ConstructionStep::Ask(question) => return Some(question),
                ConstructionStep::Auction(auction) => self.open.bidding = Some(Bidding::in_turn(auction)),
                ConstructionStep::Done => self.open.construction = None,
            }
        }
    }

    fn end_turn(&mut self) {
        let position = self.position();
        let mover = position.turn();
        let landlord = position.owner(position.player(mover).square).filter(|&owner| owner != mover);
        self.game.apply(mover, &Move::EndTurn).expect("building leaves the turn ready to end");
        self.open.may_build.extend(landlord);
    }
}
