//! Shows a computer's turn, one step at a time.

use super::pause;
use super::shortcuts::{self, Shortcut};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Decision, Event, Party};
use crate::games::monopoly::save::preferences::Speed;
use crate::games::monopoly::screens::board::{log_page, standings, turn_view};
use crate::games::monopoly::screens::chat;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::pages::Page;
use crate::machine::Key;
use crate::ui::{Button, UiResult, prompt};

pub(crate) fn play(driver: &mut Driver) {
    let ui = &mut *driver.screen.ui;
    driver.animator.is_skipping |= driver.preferences.speed >= Speed::Fast;
    driver.unfinished.computers_step = Some(ui.work.session.log().total());
    ui.work.play_computer(&mut ui.console);
}

/// Leaves the result of a step on the screen for a moment, if it ends the turn or has cost or paid a person.
/// A slow computer does so after every step.
pub(crate) fn show_result(driver: &mut Driver, first_event: usize) -> UiResult {
    let decision = driver.position().decision();
    if decision.player().is_none_or(|player| driver.game.computer(player).is_none()) {
        driver.screen.ui.drop_kept_keys();
        return Ok(());
    }
    let is_person = |party: Party| party.player().is_some_and(|player| driver.game.computer(player).is_none());
    let is_worth_a_look = |(_, event)| match event {
        _ if driver.preferences.speed == Speed::Slow || matches!(decision, Decision::EndTurn { .. }) => true,
        Event::Paid { from, to, .. } => is_person(from) || is_person(to),
        _ => false,
    };
    if !driver.screen.ui.work.session.log().since(first_event).any(is_worth_a_look) {
        return Ok(());
    }
    let is_linked = driver.screen.ui.work.is_linked();
    match watch(driver)? {
        Some(Key::Escape) => pause::show_menu(driver)?,
        Some(key) if speed_button().matches(key) => driver.preferences.speed = driver.preferences.speed.next(),
        Some(Key::Function(3)) => driver.show_page(Page::Log)?,
        Some(key) if key == standings::KEY || standings::letter_button().matches(key) => {
            driver.show_page(Page::Standings)?
        }
        Some(Key::Click { .. }) => driver.show_page(Page::ClickedSquare)?,
        Some(Key::Char('/')) if is_linked => driver.show_page(Page::Chat)?,
        Some(Key::Function(5)) if is_linked => shortcuts::follow(driver, Shortcut::Estate)?,
        Some(Key::Function(6)) if is_linked => shortcuts::follow(driver, Shortcut::Trade)?,
        _ => {}
    }
    Ok(())
}

fn speed_button() -> Button<'static> {
    Button::letter_legend(text!("(S) Speed"))
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn watch(driver: &mut Driver) -> UiResult<Option<Key>> {
    let speed = driver.preferences.speed;
    let status = text!("The computer is playing. Speed: {}.", speed.name());
    driver.animator.is_skipping = false;
    turn_view::draw(&mut driver.screen, driver.game, &status, 0);
    let ui = &mut *driver.screen.ui;
    ui.set_help(Topic::ComputerPlayers);
    let keys = [
        Button::legend(Key::Escape, text!("Pause")),
        speed_button(),
        log_page::BUTTON,
        standings::BUTTON,
        chat::button(ui),
        Button::shortcut(Key::Function(5), text!("Estate")).only_if(ui.work.is_linked()),
        Button::shortcut(Key::Function(6), text!("Trade")).only_if(ui.work.is_linked()),
    ];
    prompt::watch(ui, status, &keys, speed.pause())
}
