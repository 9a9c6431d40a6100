//! Commands that more than one menu offers.

use crate::games::monopoly::rules::{Move, PlayerId};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::estate::estate_editor;
use crate::games::monopoly::screens::estate::one_deed::{self, DeedAction};
use crate::games::monopoly::session::Action;
use crate::ui::{UiResult, prompt};

pub(super) fn undo(driver: &mut Driver) {
    let ui = &mut *driver.screen.ui;
    if ui.work.is_linked() {
        ui.warn(text!("Nothing can be undone in a linked game."));
        return;
    }
    let news = match ui.work.undo() {
        Ok(Move::EndTurn) => text!("Undid the end of the turn."),
        Ok(Move::Buy) => text!("Undid the purchase."),
        Ok(Move::Trade(_)) => text!("Undid the deal."),
        Ok(Move::Pay | Move::PayFine) => text!("Undid the payment."),
        Ok(Move::Build { .. } | Move::Sell { .. } | Move::Mortgage(_) | Move::Unmortgage(_) | Move::Rearrange(_)) => {
            text!("Undid the change to the estate.")
        }
        Ok(_) => text!("Undid the last decision."),
        Err(error) => {
            ui.warn(error);
            return;
        }
    };
    driver.unfinished.has_gone_back = true;
    ui.announce(news);
}

/// Returns whether a player can put business together now. Out of turn, they plan it as if the rules allowed it.
pub(super) fn start_planning(driver: &mut Driver) -> UiResult<bool> {
    let ui = &mut *driver.screen.ui;
    if !ui.work.can_answer() {
        ui.warn(text!("Wait until the host answers."));
        return Ok(false);
    }
    if ui.work.has_early_business() {
        if !prompt::confirm(ui, text!("Your last plan or offer is still waiting. Take it back (Y/N)?"))? {
            return Ok(false);
        }
        ui.work.drop_early_business();
    }
    if !driver.is_own_turn() {
        driver.game.skip_to_business();
        // The copy is no longer the session's game.
        driver.screen.ui.work.mark_as_changed();
    }
    Ok(true)
}

pub(super) fn edit_estate(driver: &mut Driver, player: PlayerId) -> UiResult {
    if !start_planning(driver)? {
        return Ok(());
    }
    match estate_editor::edit(&mut driver.screen, driver.game, player)? {
        Some(plan) => driver.play(plan.owner, Action::Rearrange(plan)),
        None => Ok(()),
    }
}

pub(super) fn change_one_deed(driver: &mut Driver, player: PlayerId, kind: DeedAction) -> UiResult {
    match one_deed::ask(&mut driver.screen, driver.game, player, kind)? {
        Some(action) => driver.play(player, action),
        None => Ok(()),
    }
}
