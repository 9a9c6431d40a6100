//! Seats an outside program, which gets one JSON question a line and answers with one. docs/bots.md has the protocol.

mod process;
mod protocol;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, anyhow};
use game_night::games::monopoly::rules::Seats;
use game_night::games::monopoly::session::{Action, Question, QuestionKind};
use serde_json::Value;

use super::Match;
use process::BotProcess;
use protocol::Reply;

/// How many refused answers are explained on standard error.
const MAX_EXPLAINED: u32 = 5;

/// One copy of the program for each of the arena's threads.
pub(super) struct Bots {
    processes: Vec<Mutex<BotProcess>>,
    refused_answers: AtomicU32,
}

/// Who ended up answering a question.
#[derive(PartialEq, Eq)]
enum Answerer {
    Bot,
    Default,
}

impl Bots {
    pub(super) fn start(command: &str, count: usize) -> Result<Self> {
        let processes = (0..count).map(|_| BotProcess::start(command).map(Mutex::new)).collect::<Result<_>>()?;
        Ok(Self { processes, refused_answers: AtomicU32::new(0) })
    }

    pub(super) fn refused_answers(&self) -> u32 {
        self.refused_answers.load(Ordering::Relaxed)
    }

    /// Plays a game to its end. The bot answers for `seats`, where the match has its default player.
    pub(super) fn play(&self, game: &mut Match, seats: Seats, game_number: u32) -> Result<()> {
        let thread = rayon::current_thread_index().unwrap_or(0);
        let process = &mut *self.processes[thread].lock().map_err(|_| anyhow!("another game failed"))?;
        // The default player never spends the cash of a seat that does its own business.
        let mut do_own_business = Seats::NONE;
        while let Some(&question) = game.session().question() {
            let seat = question.seat;
            if let Some(action) = abstention(&question.kind)
                && do_own_business.contains(seat)
            {
                game.submit(&question.answer(action))?;
                continue;
            }
            let message = if seats.contains(seat) { protocol::message(&question, game.session()) } else { None };
            let Some(message) = message else {
                game.step();
                continue;
            };
            let place =
                format!("game {game_number}, round {}, question {}", game.position().round(), message["question"]);
            let reply = process.ask(&message).with_context(|| format!("the bot failed in {place}"))?;
            let answerer = self.submit(game, &question, &reply, &place);
            if question.kind == QuestionKind::EndTurn {
                let others = do_own_business.without(seat);
                do_own_business = if answerer == Answerer::Bot { others.with(seat) } else { others };
            }
        }
        Ok(())
    }

    fn submit(&self, game: &mut Match, question: &Question, reply: &Value, place: &str) -> Answerer {
        let result = match Reply::parse(reply).and_then(|reply| reply.action(question)) {
            Ok(Some(action)) => game.submit(&question.answer(action)).map(|()| Answerer::Bot).map_err(Into::into),
            Ok(None) => Ok(Answerer::Default),
            Err(error) => Err(error),
        };
        let answerer = result.unwrap_or_else(|error| {
            if self.refused_answers.fetch_add(1, Ordering::Relaxed) < MAX_EXPLAINED {
                eprintln!("{place}: the bot's answer {reply} was replaced by the default: {error}");
            }
            Answerer::Default
        });
        if answerer == Answerer::Default {
            game.step();
        }
        answerer
    }
}

/// Returns the answer that builds nothing, for a question about building on someone else's turn.
fn abstention(kind: &QuestionKind) -> Option<Action> {
    match kind {
        QuestionKind::BuildOutOfTurn => Some(Action::Pass),
        QuestionKind::Shortage(_) => Some(Action::WantBuildings(0)),
        _ => None,
    }
}
