//! Takes a person's deal from the trade screen or a horsetrade to the session.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Debt, Decision, PlayerId};
use crate::games::monopoly::screens::driver::{Driver, Outcome};
use crate::games::monopoly::screens::trade::editor::{Editor, Purpose};
use crate::games::monopoly::screens::trade::horsetrade::{self, Proposal};
use crate::games::monopoly::screens::trade::pick_partner;
use crate::games::monopoly::session::{Action, Answer};

/// Opens the trade screen, and reopens it after each refusal, until a deal is made or dropped.
pub(super) fn trade(driver: &mut Driver, player: PlayerId) {
    driver.screen.ui.set_help(Topic::TradeScreen);
    let Some(partner) = pick_partner(&mut driver.screen, driver.session.game(), player, text!("Trade")) else { return };
    let mut editor = Editor::new(Deal::between(player, partner), Purpose::NewDeal);
    while driver.may_act()
        && let Some(action) = editor.ask(driver.screen.ui, driver.session.game())
    {
        let opens_negotiation = matches!(action, Action::Offer(_) | Action::AskPrice(_));
        if driver.play(player, action) == Outcome::Completed && opens_negotiation {
            ask_if_debt_is_settled(driver, partner);
            return;
        }
    }
}

pub(super) fn horsetrade(driver: &mut Driver, player: PlayerId) {
    driver.screen.ui.set_help(Topic::Horsetrading);
    while let Some(partner) = pick_partner(&mut driver.screen, driver.session.game(), player, horsetrade::TITLE) {
        let outcome = horsetrade_with(driver, player, partner);
        // With only one opponent, there is no list to go back to.
        if outcome == Outcome::Completed || !driver.may_act() || driver.position().opponents(player).count() == 1 {
            return;
        }
    }
}

fn horsetrade_with(driver: &mut Driver, player: PlayerId, partner: PlayerId) -> Outcome {
    let debt = debt_to_person(driver, partner);
    while driver.may_act() {
        match horsetrade::ask(&mut driver.screen, driver.session.game(), player, partner, debt) {
            Some(Proposal::Deal(deal)) => {
                if propose_horsetrade(driver, &deal) == Outcome::Completed {
                    ask_if_debt_is_settled(driver, partner);
                    return Outcome::Completed;
                }
            }
            Some(Proposal::ForgiveDebt) => return driver.play(partner, Action::ForgiveDebt),
            None => break,
        }
    }
    Outcome::Canceled
}

/// Two people at one keyboard are asked together, and their one yes is both the offer and its acceptance.
fn propose_horsetrade(driver: &mut Driver, deal: &Deal) -> Outcome {
    let [proposer, responder] = deal.players();
    let offer = Action::Offer(*deal);
    if driver.game().computer(responder).is_some() || !driver.screen.is_here(responder) {
        return driver.play(proposer, offer);
    }
    if horsetrade::do_both_agree(&mut driver.screen, driver.session.game(), deal)
        && driver.submit(&Answer { seat: proposer, action: offer }) == Outcome::Completed
    {
        driver.play(responder, Action::Accept)
    } else {
        Outcome::Canceled
    }
}

/// Returns the open debt, if it is owed to this seat and a person at this keyboard plays it.
fn debt_to_person(driver: &Driver, creditor: PlayerId) -> Option<Debt> {
    let game = driver.game();
    let is_person_here = game.computer(creditor).is_none() && driver.screen.is_here(creditor);
    match game.position().decision() {
        Decision::Debt(debt) if debt.creditor == creditor.into() && is_person_here => Some(debt),
        _ => None,
    }
}

/// After a deal with a creditor, lets them forgive the debt.
fn ask_if_debt_is_settled(driver: &mut Driver, partner: PlayerId) {
    if let Some(debt) = debt_to_person(driver, partner)
        && horsetrade::is_debt_settled(&mut driver.screen, driver.session.game(), debt, partner)
    {
        driver.play(partner, Action::ForgiveDebt);
    }
}
