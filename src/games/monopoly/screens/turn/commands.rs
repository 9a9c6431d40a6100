//! Commands that more than one menu offers.

use crate::games::monopoly::rules::{Move, PlayerId};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::estate::estate_editor;
use crate::games::monopoly::screens::estate::one_deed::{self, DeedAction};
use crate::games::monopoly::screens::setup::options;
use crate::games::monopoly::session::Action;

pub(super) fn undo(driver: &mut Driver) {
    if driver.screen.ui.is_linked {
        driver.screen.ui.warn(text!("Nothing can be undone in a linked game."));
        return;
    }
    let what = match driver.session.undo() {
        Ok(Move::EndTurn) => text!("the end of the turn"),
        Ok(Move::Buy) => text!("the purchase"),
        Ok(Move::Trade(_)) => text!("the deal"),
        Ok(Move::Pay | Move::PayFine) => text!("the payment"),
        Ok(Move::Build { .. } | Move::Sell { .. } | Move::Mortgage(_) | Move::Unmortgage(_) | Move::Rearrange(_)) => {
            text!("the change to the estate")
        }
        Ok(_) => text!("the last decision"),
        Err(error) => {
            driver.screen.ui.warn(error);
            return;
        }
    };
    driver.update_news();
    driver.screen.ui.announce(text!("Undid {what}."));
}

pub(super) fn show_rules(driver: &mut Driver) {
    options::show_rules(&mut driver.screen, driver.session.game(), driver.preferences);
}

pub(super) fn edit_estate(driver: &mut Driver, player: PlayerId) {
    if let Some(plan) = estate_editor::edit(&mut driver.screen, driver.session.game(), player) {
        driver.play(plan.owner, Action::Rearrange(plan));
    }
}

pub(super) fn change_one_deed(driver: &mut Driver, player: PlayerId, kind: DeedAction) {
    if let Some(action) = one_deed::ask(&mut driver.screen, driver.session.game(), player, kind) {
        driver.play(player, action);
    }
}
