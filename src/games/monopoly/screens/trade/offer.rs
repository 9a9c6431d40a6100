//! Asks a person about an offer, and explains a computer's answer to one.

use core::fmt;

use super::editor::{Editor, Purpose};
use super::summary;
use crate::games::monopoly::computer::{Answer, ComputerPlayer, Idea, Objection, Strategy};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::Deal;
use crate::games::monopoly::screens::board::deeds::{self, group_name};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::{log_page, standings};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, QUIET_ROUNDS, Session};
use crate::machine::Key;
use crate::ui::{Button, Ui, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Refuse,
    Counter,
    Quiet,
    NotForSale,
    NoMoreOffers,
    Hint,
    Log,
    Standings,
}

/// Asks a deal's responder for an answer. `is_unasked` is for a computer's first offer.
/// Returns `None` if another machine interrupts.
pub(crate) fn ask(
    screen: &mut Screen,
    session: &Session,
    deal: &Deal,
    is_counter: bool,
    is_unasked: bool,
) -> Option<Action> {
    let game = session.game();
    let title = if is_counter { text!("A counter-offer") } else { text!("An offer") };
    loop {
        summary::draw(screen, game, title, deal, 0);
        let ui = &mut *screen.ui;
        ui.set_help(Topic::Offers);
        match ui.unless_woken(|ui| choose(ui, game, deal, is_unasked))? {
            Choice::Accept => return Some(Action::Accept),
            Choice::Refuse => return Some(Action::Refuse),
            Choice::Counter => {
                if let Some(counter) = Editor::new(deal.reversed(), Purpose::CounterOffer).ask(ui, game) {
                    return Some(counter);
                }
            }
            Choice::Quiet => {
                ui.announce(text!("No more offers from the computer for {QUIET_ROUNDS} rounds."));
                return Some(Action::RefuseAndAskForQuiet);
            }
            Choice::NotForSale => {
                let deeds = deal.responder.deeds;
                ui.announce(text!("Not for sale: {}. F6 can change that.", deeds::names(deeds)));
                return Some(Action::SetForSale { deeds, is_for_sale: false });
            }
            Choice::NoMoreOffers => {
                ui.announce(text!("No more offers in this game. F6 can change that."));
                return Some(Action::WantOffers(false));
            }
            Choice::Hint => show_hint(ui, session, deal),
            Choice::Log => log_page::show(screen, session),
            Choice::Standings => standings::show(screen, game),
        }
    }
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(ui: &mut Ui, game: &Game, deal: &Deal, is_unasked: bool) -> Choice {
    let [proposer, responder] = deal.players().map(|player| game.name(player));
    let wants_deeds = is_unasked && !deal.responder.deeds.is_empty();
    // Nothing is preselected, so that a stray Enter neither makes the deal nor throws it away.
    let choices = [
        (Button::new(text!("(A)ccept")), Choice::Accept),
        (Button::new(text!("(R)efuse")), Choice::Refuse),
        (Button::new(text!("(C)ounter")), Choice::Counter),
        (Button::new(text!("(Q)uiet, please")).only_if(is_unasked), Choice::Quiet),
        (Button::shortcut(Key::Char('K'), text!("Not for sale")).only_if(wants_deeds), Choice::NotForSale),
        (Button::shortcut(Key::Char('O'), text!("Turn offers off")).only_if(is_unasked), Choice::NoMoreOffers),
        (Button::legend(Key::Escape, text!("Refuse")), Choice::Refuse),
        (log_page::BUTTON, Choice::Log),
        (Button::legend(Key::Function(8), text!("Hint")), Choice::Hint),
        (standings::BUTTON, Choice::Standings),
    ];
    prompt::ask(ui, text!("{responder}, what do you say to {proposer}?"), &choices)
}

fn show_hint(ui: &mut Ui, session: &Session, deal: &Deal) {
    let me = deal.responder.player;
    let is_hopeless = session.position().hopeless_debt().is_some_and(|debt| debt.debtor == me);
    let opinion = ComputerPlayer::adviser(session.view(me)).answer(deal, Idea::Theirs);
    let advice = fmt::from_fn(|f| match opinion {
        Answer::Accept if is_hopeless => write_text!(f, "accept. It lets you pay your debt."),
        Answer::Accept => write_text!(f, "accept. This deal raises your chance to win."),
        Answer::Counter(counter) => match (deal.price() < 0, counter.price()) {
            (true, 1..) => write_text!(f, "you would pay too much. Offer {}.", counter.proposer.cash),
            (true, 0) => write_text!(f, "you would pay too much. Offer no cash."),
            (true, _) => write_text!(f, "do not pay for this. Ask for {}.", counter.responder.cash),
            (false, _) => write_text!(f, "you would get too little. Ask for {}.", counter.responder.cash),
        },
        Answer::Refuse(Objection::GetsItAllAnyway) => write_text!(f, "refuse. They cannot pay you, so you get it all."),
        Answer::Refuse(Objection::CouldNotPayDebt) => write_text!(f, "refuse. It is too little to save you."),
        Answer::Refuse(_) => write_text!(f, "refuse. They cannot pay what this is worth."),
    });
    ui.announce(text!("Hint: {advice}"));
}

/// Tells a person why a computer refuses their deal, or that it wants less than they offered.
pub(crate) fn explain_answer(
    ui: &mut Ui,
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
        ui.announce(text!("{} says: that is too kind. This would be fair.", game.name(me)));
    }
    if *action != Action::Refuse {
        return;
    }
    let Answer::Refuse(objection) = ComputerPlayer::new(session.view(me), strategy).answer(deal, idea) else { return };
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
    ui.warn(text!("{} says no: {reason}", game.name(me)));
}
