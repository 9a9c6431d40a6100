//! Takes a person's deal from the trade screen or a horsetrade to the session.

use super::commands;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Debt, Decision, PlayerId};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::trade::editor::{Editor, Purpose};
use crate::games::monopoly::screens::trade::horsetrade::{self, Proposal};
use crate::games::monopoly::screens::trade::{OpenDeal, pick_partner};
use crate::games::monopoly::session::{Action, Answer};
use crate::ui::UiResult;

pub(super) fn trade(driver: &mut Driver, player: PlayerId) -> UiResult {
    if !commands::start_planning(driver)? {
        return Ok(());
    }
    driver.screen.ui.set_help(Topic::TradeScreen);
    match pick_partner(&mut driver.screen, driver.game, player, text!("Trade"))? {
        Some(partner) => edit(driver, Editor::new(Deal::between(player, partner), Purpose::NewDeal)),
        None => Ok(()),
    }
}

/// Opens the same screen again after a refusal. After a deal with a creditor, it lets them forgive the debt.
pub(crate) fn resume(driver: &mut Driver, open: OpenDeal) -> UiResult {
    let [player, partner] = open.players;
    if !open.is_in_this_turn(driver.position()) || !driver.is_person_here(player) {
        Ok(())
    } else if open.was_made(driver.position()) {
        match debt_to_person(driver, partner) {
            Some(debt) if horsetrade::is_debt_settled(&mut driver.screen, driver.game, debt, partner)? => {
                driver.play(partner, Action::ForgiveDebt)
            }
            _ => Ok(()),
        }
    } else if let Some(editor) = open.editor {
        commands::start_planning(driver)?;
        edit(driver, editor)
    } else {
        horsetrade(driver, player, Some(partner))
    }
}

fn edit(driver: &mut Driver, mut editor: Editor) -> UiResult {
    let Some(action) = editor.ask(driver.screen.ui, driver.game)? else { return Ok(()) };
    let players = editor.players();
    driver.unfinished.deal = Some(OpenDeal::new(driver.screen.ui.work.session.position(), players, Some(editor)));
    driver.play(players[0], action)
}

/// Asks who the partner is, unless one has been chosen, and then for the deal.
pub(super) fn horsetrade(driver: &mut Driver, player: PlayerId, mut chosen_partner: Option<PlayerId>) -> UiResult {
    driver.screen.ui.set_help(Topic::Horsetrading);
    loop {
        if chosen_partner.is_none() {
            chosen_partner = pick_partner(&mut driver.screen, driver.game, player, horsetrade::TITLE)?;
        }
        let Some(partner) = chosen_partner else { return Ok(()) };
        let debt = debt_to_person(driver, partner);
        match horsetrade::ask(&mut driver.screen, driver.game, player, partner, debt)? {
            Some(Proposal::Deal(deal)) => {
                driver.unfinished.deal =
                    Some(OpenDeal::new(driver.screen.ui.work.session.position(), deal.players(), None));
                return propose(driver, &deal);
            }
            Some(Proposal::ForgiveDebt) => return driver.play(partner, Action::ForgiveDebt),
            // With only one opponent, there is no list to go back to.
            None if driver.position().opponents(player).count() == 1 => return Ok(()),
            None => chosen_partner = None,
        }
    }
}

/// Two people at one keyboard are asked together, and their one yes is both the offer and its acceptance.
fn propose(driver: &mut Driver, deal: &Deal) -> UiResult {
    let [proposer, responder] = deal.players();
    let offer = Action::Offer(*deal);
    if !driver.is_person_here(responder) {
        driver.play(proposer, offer)
    } else if horsetrade::do_both_agree(&mut driver.screen, driver.game, deal)? {
        driver.play_both(Answer { seat: proposer, action: offer }, Answer { seat: responder, action: Action::Accept })
    } else {
        Ok(())
    }
}

/// Returns the open debt, if it is owed to this seat and a person at this keyboard plays it.
fn debt_to_person(driver: &Driver, creditor: PlayerId) -> Option<Debt> {
    match driver.position().decision() {
        Decision::Debt(debt) if debt.creditor == creditor.into() && driver.is_person_here(creditor) => Some(debt),
        _ => None,
    }
}
