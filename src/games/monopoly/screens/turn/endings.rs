//! Shorter ways to the end of a game: when the last person is out, and when it is going nowhere.

use super::leaving;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::standings;
use crate::games::monopoly::screens::catch_up;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::pages::Page;
use crate::games::monopoly::screens::results::tally;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::stalemate::{self, ROUNDS_JUDGED};
use crate::machine::{Key, TICKS_PER_SECOND, Ticks};
use crate::ui::{Button, Ink, Interrupt, UiResult, prompt};

/// A game of only computers may have nobody watching, so it waits this long for an answer and then plays on.
const UNATTENDED_WAIT: Ticks = 10 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
enum OutChoice {
    Watch,
    Skip,
    StartAgain,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StalemateChoice {
    End,
    PlayOn,
    Standings,
}

/// Asks what to do with a game that only computers are left in.
pub(crate) fn ask_after_last_person(driver: &mut Driver) -> UiResult {
    match choose_after_last_person(&mut driver.screen, driver.game)? {
        OutChoice::Watch => Ok(()),
        OutChoice::Skip => skip_to_result(driver),
        OutChoice::StartAgain => Err(Interrupt::NewGame),
        OutChoice::Quit => Err(Interrupt::Quit),
    }
}

#[inline(never)] // Keeps its buttons off the stack while the computers think.
fn choose_after_last_person(screen: &mut Screen, game: &Game) -> UiResult<OutChoice> {
    // Nothing is preselected, because the key that closed the last page may be repeated.
    let choices = [
        (Button::new(text!("(W)atch")), OutChoice::Watch),
        (Button::new(text!("(S)kip to the result")), OutChoice::Skip),
        (Button::new(text!("Start (a)gain")), OutChoice::StartAgain),
        (Button::legend(Key::Escape, text!("Watch")), OutChoice::Watch),
        (Button::letter_legend(text!("(Q) Quit")), OutChoice::Quit),
    ];
    // Translators: at most 50 columns.
    let caption = text!("Only computer players are left.");
    tally::draw_table(&mut screen.page(game, text!("You are out")), game, &caption);
    screen.ui.set_help(Topic::EndingSooner);
    prompt::ask(screen.ui, text!("What would you like to do?"), &choices)
}

/// Lets the computers play without showing their moves, until the game ends, goes nowhere, or Esc is pressed.
pub(super) fn skip_to_result(driver: &mut Driver) -> UiResult {
    let mut round = driver.position().round();
    while driver.screen.ui.work.computers_question().is_some() {
        let turn = driver.position().turn();
        let ui = &mut *driver.screen.ui;
        ui.work.play_computer(&mut ui.console);
        catch_up::with_session(&mut driver.screen, driver.game);
        if driver.position().round() > round && driver.screen.question.is_some_and(|next| !next.kind.is_interruption())
        {
            round = driver.position().round();
            if stalemate::is_going_nowhere(driver.game) {
                return leaving::end_now(driver);
            }
        }
        if driver.position().turn() != turn && is_skip_canceled(&mut driver.screen, driver.game)? {
            break;
        }
    }
    Ok(())
}

fn is_skip_canceled(screen: &mut Screen, game: &Game) -> UiResult<bool> {
    screen.page(game, text!("Skipping ahead")).center(6, Ink::Plain, text!("The computers are finishing the game."));
    screen.ui.set_help(Topic::EndingSooner);
    let keys = [Button::legend(Key::Escape, text!("Watch instead"))];
    Ok(prompt::watch(screen.ui, text!("Please wait..."), &keys, 0)? == Some(Key::Escape))
}

/// Suggests ending a game that nobody is close to losing.
pub(crate) fn offer_to_end(driver: &mut Driver) -> UiResult {
    loop {
        match choose_in_stalemate(&mut driver.screen, driver.game)? {
            StalemateChoice::End => return leaving::end_now(driver),
            StalemateChoice::PlayOn => return Ok(()),
            StalemateChoice::Standings => driver.show_page(Page::Standings)?,
        }
    }
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose_in_stalemate(screen: &mut Screen, game: &Game) -> UiResult<StalemateChoice> {
    // Translators: at most 50 columns.
    let caption = text!("In {ROUNDS_JUDGED} rounds, nobody has come close to losing.");
    tally::draw_table(&mut screen.page(game, text!("Going nowhere")), game, &caption);
    let ui = &mut *screen.ui;
    ui.set_help(Topic::EndingSooner);
    let play_on = Button::legend(Key::Escape, text!("Play on"));
    if game.people().next().is_none() {
        let end_it = Button::letter_legend(text!("(Y) End it"));
        let keys = [play_on, end_it];
        let key = prompt::watch(ui, text!("End the game now, so that the richest wins?"), &keys, UNATTENDED_WAIT)?;
        return Ok(if key.is_some_and(|key| end_it.matches(key)) {
            StalemateChoice::End
        } else {
            StalemateChoice::PlayOn
        });
    }
    // Nothing is preselected, because someone may be about to press Enter to roll.
    let choices = [
        (Button::new(text!("(Y)es, end it")), StalemateChoice::End),
        (Button::new(text!("(N)o, play on")), StalemateChoice::PlayOn),
        (play_on, StalemateChoice::PlayOn),
        (standings::BUTTON, StalemateChoice::Standings),
    ];
    prompt::ask(ui, text!("End the game now, so that the richest wins (Y/N)?"), &choices)
}
