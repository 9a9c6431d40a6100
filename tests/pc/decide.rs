//! A DOS program for the benchmark. `hard` plays every seat of the saved game, and answers one question for each key.

#![no_std]
#![no_main]

use game_night::dos::{keyboard, print};
use game_night::games::monopoly::computer::{self, Level, Strategy};
use game_night::games::monopoly::rules::PlayerId;
use game_night::games::monopoly::save::Slot;
use game_night::games::monopoly::session::game::Game;
use game_night::games::monopoly::session::{Options, QuestionKind, Session};
use game_night::platform::pc::{self, ExitCode};
use game_night::storage::records::{self, SaveError};
use game_night::text;

game_night::dos_program!(main, stack_size = 24 * 1024);

fn main() -> ExitCode {
    pc::run_batch(|files| {
        let mut game = Game::default();
        records::load(files, &Slot::FIRST.file(), &mut game)?;
        game.computers.fill(Some(Level::Hard));
        // An offer to a person takes longer to price.
        play(&mut Session::new(&mut game, Options { stand_ins: PlayerId::FIRST.into(), ..Options::default() }));
        Ok::<_, SaveError>(text!("The game is over."))
    })
}

fn play(session: &mut Session) {
    let mut number = 0;
    while let Some(&question) = session.question() {
        number += 1;
        match question.kind {
            QuestionKind::EndTurn | QuestionKind::Offer { .. } | QuestionKind::Purchase(_) | QuestionKind::Debt(_) => {
                print(text!("Question {number} is major.\r"));
            }
            _ => print(text!("Question {number} is minor.\r")),
        }
        keyboard::wait();
        let answer = computer::answer_question(&question, session.view(question.seat), &Strategy::of(Level::Hard));
        assert!(session.answer(&answer).is_ok(), "an answer was refused");
    }
}
