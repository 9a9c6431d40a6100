//! Asks a person about an offer, and explains a computer's refusal of one.

use core::fmt;

use super::{editor, summary};
use crate::games::monopoly::computer::{Answer, ComputerPlayer, Level, Objection};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Money};
use crate::games::monopoly::screens::board::deeds::group_name;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, QUIET_ROUNDS};
use crate::machine::Key;
use crate::ui::{Button, Ui, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Refuse,
    Counter,
    Quiet,
    Hint,
}

/// Asks a deal's responder for an answer.
pub(crate) fn ask(screen: &mut Screen, game: &Game, deal: &Deal, is_counter: bool, may_ask_for_quiet: bool) -> Action {
    let [proposer, responder] = deal.players().map(|player| game.name(player));
    let title = if is_counter { text!("A counter-offer") } else { text!("An offer") };
    // Nothing is preselected, so that a stray Enter neither makes the deal nor throws it away.
    let choices = [
        (Button::new(text!("(A)ccept")), Choice::Accept),
        (Button::new(text!("(R)efuse")), Choice::Refuse),
        (Button::new(text!("(C)ounter")), Choice::Counter),
        (Button::legend(Key::Escape, text!("Refuse")), Choice::Refuse),
        (Button::legend(Key::Function(8), text!("Hint")), Choice::Hint),
        (Button::new(text!("(Q)uiet, please")).only_if(may_ask_for_quiet), Choice::Quiet),
    ];
    loop {
        summary::draw_with_consequences(screen, game, title, deal);
        screen.ui.set_help(Topic::TradeScreen);
        match prompt::ask(screen.ui, text!("{responder}, what do you say to {proposer}?"), &choices) {
            Choice::Accept => return Action::Accept,
            Choice::Refuse => return Action::Refuse,
            Choice::Counter => {
                if let Some(counter) = editor::edit(screen, game, &deal.reversed()) {
                    return Action::Counter(counter);
                }
            }
            Choice::Quiet => {
                screen.ui.announce(text!("No more offers from the computer for {QUIET_ROUNDS} rounds."));
                return Action::RefuseAndAskForQuiet;
            }
            Choice::Hint => show_hint(screen.ui, game, deal),
        }
    }
}

/// Returns what a computer in the responder's seat thinks of a deal.
fn opinion(game: &Game, deal: &Deal, level: Level) -> Answer {
    ComputerPlayer { weights: level.weights(), position: game.position(), me: deal.responder.player }.answer(deal)
}

fn show_hint(ui: &mut Ui, game: &Game, deal: &Deal) {
    match opinion(game, deal, Level::Hard) {
        Answer::Accept => ui.announce(text!("Hint: accept. It raises your chances by a fair share of theirs.")),
        Answer::Counter(counter) if counter.proposer.cash > Money::ZERO => {
            ui.announce(text!("Hint: too expensive. Counter, paying {}.", counter.proposer.cash));
        }
        Answer::Counter(counter) => {
            ui.announce(text!("Hint: too cheap. Counter, asking {} in cash.", counter.responder.cash));
        }
        Answer::Refuse(_) => ui.announce(text!("Hint: refuse. No price that they can pay is enough.")),
    }
}

/// Says why a computer refuses a deal, if a person proposed it.
pub(crate) fn explain_refusal(ui: &mut Ui, game: &Game, deal: &Deal, level: Level) {
    if game.computer(deal.proposer.player).is_some() {
        return;
    }
    let Answer::Refuse(objection) = opinion(game, deal, level) else { return };
    let reason = fmt::from_fn(|f| match objection {
        Objection::BreaksMyGroup(group) => {
            write_text!(f, "you cannot pay enough to break up my {} group.", group_name(group))
        }
        Objection::CompletesYourGroup(group) => {
            write_text!(f, "{} would be worth more to you than you can pay.", group_name(group))
        }
        Objection::NotWorthAnyPrice => write_text!(f, "no price that you can pay makes it worth my while."),
        Objection::CouldNotPayDebt => write_text!(f, "I still could not pay my debt."),
        Objection::GetsItAllAnyway => write_text!(f, "you cannot pay me, so I expect to get it all anyway."),
    });
    ui.warn(text!("{} says no: {reason}", game.name(deal.responder.player)));
}
