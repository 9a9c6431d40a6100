//! The questions that interrupt a turn: bids, offers, scarce buildings and the vote on ending.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::PlayerId;
use crate::games::monopoly::screens::auction::{aloud, in_turn, shortage};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::chat;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::pages::{self, Page};
use crate::games::monopoly::screens::results::tally;
use crate::games::monopoly::screens::trade::offer;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Question, QuestionKind};
use crate::ui::{Button, UiResult, prompt};

pub(crate) fn ask(driver: &mut Driver, question: &Question) -> UiResult {
    if driver.game.computer(question.seat).is_some() {
        if let QuestionKind::Bid { auction, .. } = &question.kind {
            in_turn::show_thinking(&mut driver.screen, driver.game, auction, question.seat, driver.preferences.speed)?;
        }
        let ui = &mut *driver.screen.ui;
        ui.work.play_computer(&mut ui.console);
    } else if let Some(answer) = ask_person(&mut driver.screen, driver.game, question)? {
        driver.play(answer.seat, answer.action)?;
    }
    Ok(())
}

/// Returns `None` if the person did something else.
#[inline(never)] // Keeps the screens' frames off the stack while the session runs.
fn ask_person(screen: &mut Screen, game: &mut Game, question: &Question) -> UiResult<Option<Answer>> {
    let seat = question.seat;
    let action = match question.kind {
        QuestionKind::Bid { ref auction, min_bid, may_call_off } => {
            let may_call_off = may_call_off.filter(|&starter| screen.is_here(starter));
            return in_turn::ask(screen, game, auction, seat, min_bid, may_call_off);
        }
        QuestionKind::AuctionResult(square) => Some(aloud::ask_result(screen, game, square)?),
        QuestionKind::Shortage(building) => shortage::ask_if_wanted(screen, game, seat, building)?,
        QuestionKind::PlaceBuilding { sites, .. } => Some(shortage::ask_site(screen, game, seat, sites)?),
        QuestionKind::Offer { ref deal, is_counter, may_ask_for_quiet, .. } => {
            offer::ask(screen, game, deal, is_counter, may_ask_for_quiet)?
        }
        QuestionKind::AgreeToEnd if screen.ui.work.is_linked() => ask_to_agree(screen, game, seat)?,
        // The people share one keyboard, and have just confirmed this together on the screen that proposed it.
        QuestionKind::ConfirmBid { .. } | QuestionKind::AgreeToEnd => Some(Action::Accept),
        _ => unreachable!("a person is asked no other interruption"),
    };
    Ok(action.map(|action| question.answer(action)))
}

fn ask_to_agree(screen: &mut Screen, game: &mut Game, seat: PlayerId) -> UiResult<Option<Action>> {
    // Nothing is preselected, because the question comes without warning.
    let choices = [
        (Button::new(text!("(Y)es, end it")), Some(Action::Accept)),
        (Button::new(text!("(N)o, play on")), Some(Action::Refuse)),
        (Button::BACK, Some(Action::Refuse)),
        (chat::button(screen.ui), None),
    ];
    // Translators: at most 50 columns.
    let caption = text!("Someone wants to stop, so that the richest wins.");
    tally::draw_table(&mut screen.page(game, text!("End the game?")), game, &caption);
    screen.ui.set_help(Topic::EndingSooner);
    let action = prompt::ask_live(screen.ui, None, text!("{}, do you agree (Y/N)?", game.name(seat)), &choices)?;
    if action.is_none() {
        pages::show(screen, game, Page::Chat)?;
    }
    Ok(action)
}
