//! What the computer players say, and what a person is told of another machine's answer.

use core::fmt;

use super::background::strategy;
use super::board::deeds::group_name;
use super::board::screen::Screen;
use crate::games::monopoly::computer::{self, Character, ComputerPlayer, Idea, Objection, Strategy};
use crate::games::monopoly::rules::Deal;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Question, QuestionKind, Session};
use crate::ui::Console;

/// Lets one computer remark on the events from this one on, unless there is a message to show already.
pub(super) fn remark(screen: &mut Screen, game: &Game, first_event: usize) {
    // In an auction or on an offer, a remark would cover the list of keys.
    if screen.ui.has_message() || screen.question.is_none_or(|next| next.kind.is_interruption()) {
        return;
    }
    let ui = &mut *screen.ui;
    for (number, event) in ui.work.session.log().since(first_event) {
        for seat in game.position().solvent_players().filter(|&seat| game.computer(seat).is_some()) {
            let name = game.name(seat);
            if let Some(remark) = Character::named(name).remark(seat, event, number) {
                ui.console.announce(text!("{name}: \"{remark}\""));
                return;
            }
        }
    }
}

/// Says what the log does not show of an answer that has just been taken.
pub(super) fn explain(screen: &mut Screen, game: &Game, question: &Question, answer: &Answer) {
    match (game.computer(question.seat), &question.kind) {
        (Some(level), QuestionKind::Offer { deal, is_own_idea, .. }) if screen.is_here(deal.proposer.player) => {
            let idea = if *is_own_idea { Idea::Mine } else { Idea::Theirs };
            let strategy = strategy(game, question.seat, level);
            let ui = &mut *screen.ui;
            explain_answer(&mut ui.console, &ui.work.session, deal, idea, &strategy, &answer.action);
        }
        (None, kind) if answer.action == Action::Refuse && !screen.is_here(answer.seat) => {
            let subject = if *kind == QuestionKind::AgreeToEnd { text!("ending the game") } else { text!("the deal") };
            screen.ui.announce(text!("{} says no to {subject}.", game.name(answer.seat)));
        }
        _ => {}
    }
}

/// Tells a person why a computer refuses their deal, or that it wants less than they offered.
#[inline(never)] // Keeps its plans and deals off the stack under other screens.
fn explain_answer(
    console: &mut Console,
    session: &Session,
    deal: &Deal,
    idea: Idea,
    strategy: &Strategy,
    action: &Action,
) {
    let game = session.game();
    let me = deal.responder.player;
    if game.computer(deal.proposer.player).is_some() {
        return;
    }
    if matches!(action, Action::Counter(counter) if -counter.price() < deal.price()) {
        console.announce(text!("{} says: that is too kind. This would be fair.", game.name(me)));
    }
    if *action != Action::Refuse {
        return;
    }
    let computer::Answer::Refuse(objection) = ComputerPlayer::new(session.view(me), strategy).answer(deal, idea) else {
        return;
    };
    let reason = fmt::from_fn(|f| match objection {
        Objection::BreaksMyGroup(group) => {
            write_text!(f, "you cannot pay enough to break up my {} group.", group_name(group))
        }
        Objection::CompletesYourGroup(group) => {
            write_text!(f, "{} would be worth more to you than you can pay.", group_name(group))
        }
        Objection::NotWorthAnyPrice => write_text!(f, "I would want more cash than you have."),
        Objection::CouldNotPayDebt => write_text!(f, "I still could not pay my debt."),
        Objection::YourDebtComesFirst => write_text!(f, "my price would not help you to pay your debt."),
        Objection::GetsItAllAnyway => write_text!(f, "you cannot pay me, so I expect to get it all anyway."),
    });
    console.warn(text!("{} says no: {reason}", game.name(me)));
}
