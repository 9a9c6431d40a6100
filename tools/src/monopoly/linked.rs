//! Linked games without screens: whole games over bad cables, and damaged messages.

pub mod fuzz;
pub mod simulation;

use game_night::games::monopoly::computer::{self, Level, Strategy};
use game_night::games::monopoly::rules::{HouseRule, Position, Rules};
use game_night::games::monopoly::session::game::{Game, GameId, Names};
use game_night::games::monopoly::session::{Action, Answer, Question, QuestionKind, Session};
use rand_core::Rng;

const NAMES: [&str; 8] = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"];

fn below(random: &mut impl Rng, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

/// Returns a new game with random house rules, which ends within `max_rounds`.
fn random_game(random: &mut impl Rng, names: Names, max_rounds: u16) -> Game {
    let mut rules = Rules::TURBO;
    for rule in HouseRule::ALL {
        rules = rules.with(rule, below(random, 3) == 0);
    }
    rules.rounds = max_rounds;
    rules.minutes = if below(random, 4) == 0 { 10 } else { 0 };
    let mut game = Game::new(Position::new(rules, names.len()), names, GameId { seed: random.next_u64(), serial: 1 });
    game.begin();
    game
}

/// Answers for any seat, from what this session shows.
///
/// The session lets people haggle forever, so in a person's seat it makes few offers and few counter-offers.
fn answer(session: &Session, question: &Question, random: &mut impl Rng) -> Answer {
    let mut view = session.view(question.seat);
    let level = session.game().computer(question.seat);
    if level.is_none() && below(random, 3) > 0 {
        view.offers_left.fill(0);
    }
    let answer = computer::answer_question(question, view, &Strategy::of(level.unwrap_or(Level::Normal)));
    match (question.kind, answer.action) {
        (_, Action::Counter(_)) if level.is_none() && below(random, 2) == 0 => question.answer(Action::Refuse),
        (QuestionKind::Purchase(_), Action::Buy) if below(random, 8) == 0 => question.answer(Action::Decline),
        (QuestionKind::EndTurn, _) if level.is_none() && below(random, 200) == 0 => {
            question.answer(Action::ProposeEnding)
        }
        (QuestionKind::AgreeToEnd, _) if below(random, 2) == 0 => question.answer(Action::Refuse),
        _ => answer,
    }
}
