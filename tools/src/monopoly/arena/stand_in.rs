//! A stand-in for a person, to see what the computer players offer to one.

use game_night::games::monopoly::computer::{self, Character, Level, Strategy};
use game_night::games::monopoly::rules::{MAX_PLAYERS, PlayerId, Rules};
use game_night::games::monopoly::session::{Action, Options, QuestionKind, Session, View};

use super::new_game;

/// Plays a game between a person in the first seat and computers. The person buys and builds as `normal` does, makes
/// no offers and refuses all. `on_offer` is called while each offer is open, and may negotiate.
pub fn play(rules: Rules, levels: &[Level], seed: u64, mut on_offer: impl FnMut(&mut Session)) {
    let mut game = new_game(rules, 1 + levels.len(), seed);
    for (computer, &level) in game.computers[1..].iter_mut().zip(levels) {
        *computer = Some(level);
    }
    let session = &mut Session::new(&mut game, Options { keeps_log: false, ..Options::default() });
    while let Some(&question) = session.question()
        && session.position().is_playing(PlayerId::FIRST)
    {
        let seat = question.seat;
        let answer = match session.game().computer(seat) {
            Some(level) => {
                let strategy = Strategy::of(level).with_character(Character::ALL[seat.index()]);
                computer::answer_question(&question, session.view(seat), &strategy)
            }
            None if matches!(question.kind, QuestionKind::Offer { .. }) => {
                on_offer(session);
                if session.question() != Some(&question) {
                    continue;
                }
                question.answer(Action::Refuse)
            }
            None => {
                let view = View { offers_left: [0; MAX_PLAYERS], ..session.view(seat) };
                computer::answer_question(&question, view, &Strategy::of(Level::Normal))
            }
        };
        session.answer(&answer).expect("a computer player's answers are legal");
    }
}
