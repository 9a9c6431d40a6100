//! Asks a turn's questions, with the function keys that work at all of them, and while a machine waits for another.

use core::fmt::Display;

use heapless::Vec;

use super::{commands, deals, hint, pause};
use crate::games::monopoly::rules::PlayerId;
use crate::games::monopoly::screens::board::{log_page, standings};
use crate::games::monopoly::screens::chat;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::pages::Page;
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::screens::setup::options;
use crate::machine::Key;
use crate::ui::{Button, Rect, UiResult, prompt};

/// A question's own buttons, and the shortcuts.
const MAX_BUTTONS: usize = 23;

#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    Pause,
    Save,
    Undo,
    Estate,
    Trade,
    Hint,
    Rules,
    Page(Page),
}

const SHORTCUTS: [(Button, Shortcut); 10] = [
    (Button::legend(Key::Escape, text!("Menu")), Shortcut::Pause),
    (Button::legend(Key::Function(2), text!("Save")), Shortcut::Save),
    (log_page::BUTTON, Shortcut::Page(Page::Log)),
    // Translators: this, "Menu", "Save", "Log" and "Help" name keys on one line, so keep them short.
    (Button::legend(Key::Function(4), text!("Undo")), Shortcut::Undo),
    // Translators: this, "Trade", "Look", "Hint" and "Rules" name keys on one line, and share 25 columns.
    (Button::shortcut(Key::Function(5), text!("Estate")), Shortcut::Estate),
    (Button::shortcut(Key::Function(6), text!("Trade")), Shortcut::Trade),
    (Button::shortcut(Key::Function(7), text!("Look")), Shortcut::Page(Page::Look)),
    (Button::shortcut(Key::Function(8), text!("Hint")), Shortcut::Hint),
    (Button::shortcut(Key::Function(9), text!("Rules")), Shortcut::Rules),
    (Button::CLICK, Shortcut::Page(Page::ClickedSquare)),
];

#[derive(Clone, Copy)]
pub(super) enum Choice<T> {
    /// One of the question's own.
    Answer(T),
    Shortcut(Shortcut),
}

/// Asks a question on a page that is already drawn. Returns `None` if the players used a shortcut instead.
/// The answers go in a row, or in a `menu` if it is given.
pub(super) fn ask<T: Copy>(
    driver: &mut Driver,
    menu: Option<Rect>,
    question: &dyn Display,
    answers: &[(Button, T)],
) -> UiResult<Option<T>> {
    match pick(driver, menu, question, answers)? {
        Choice::Answer(answer) => Ok(Some(answer)),
        Choice::Shortcut(shortcut) => follow(driver, shortcut).map(|()| None),
    }
}

/// Like [`ask`], but the caller must [`follow`] a shortcut. Its own buttons can be off the stack by then.
pub(super) fn pick<T: Copy>(
    driver: &mut Driver,
    menu: Option<Rect>,
    question: &dyn Display,
    answers: &[(Button, T)],
) -> UiResult<Choice<T>> {
    Ok(match choose(driver, menu, question, &mut answers.iter().map(|&(button, _)| button))? {
        Choice::Answer(index) => Choice::Answer(answers[index].1),
        Choice::Shortcut(shortcut) => Choice::Shortcut(shortcut),
    })
}

#[inline(never)] // Keeps its buttons off the stack under whatever a shortcut opens.
fn choose(
    driver: &mut Driver,
    menu: Option<Rect>,
    question: &dyn Display,
    answers: &mut dyn Iterator<Item = Button>,
) -> UiResult<Choice<usize>> {
    driver.animator.is_skipping = false;
    let mut choices = Vec::<_, MAX_BUTTONS>::new();
    choices.extend(answers.enumerate().map(|(index, button)| (button, Choice::Answer(index))));
    let is_asked = driver.is_asked();
    let person = person(driver);
    let may_do_business = person.is_some_and(|person| !is_asked || driver.position().may_raise_cash(person));
    let is_possible = |shortcut| match shortcut {
        Shortcut::Save => !driver.is_guest(),
        Shortcut::Undo => driver.screen.ui.work.session.can_undo(),
        Shortcut::Estate | Shortcut::Trade => may_do_business,
        // The standings have its place. It is in the menu too.
        Shortcut::Rules => is_asked,
        Shortcut::Hint => decider(driver).is_some(),
        _ => true,
    };
    // The pages of auctions and offers, which a waiting machine shows, have no room beside their titles.
    let standings = if is_asked { standings::BUTTON } else { Button::shortcut(standings::KEY, standings::LABEL) };
    let more = [
        (standings, Shortcut::Page(Page::Standings)),
        (standings::letter_button(), Shortcut::Page(Page::Standings)),
        (chat::button(driver.screen.ui), Shortcut::Page(Page::Chat)),
    ];
    choices.extend(
        SHORTCUTS
            .iter()
            .chain(&more)
            .map(|&(button, shortcut)| (button.offered_if(is_possible(shortcut)), Choice::Shortcut(shortcut))),
    );
    prompt::ask_live(driver.screen.ui, menu, question, &choices)
}

/// Returns who must decide, if it is a person at this machine.
fn decider(driver: &Driver) -> Option<PlayerId> {
    driver.position().decision().player().filter(|&player| driver.is_asked() && driver.game.computer(player).is_none())
}

/// Returns whom the shortcuts act for. If nobody here must decide, that is the first person here.
fn person(driver: &Driver) -> Option<PlayerId> {
    decider(driver).or_else(|| driver.game.people().find(|&person| driver.screen.is_here(person)))
}

pub(super) fn follow(driver: &mut Driver, shortcut: Shortcut) -> UiResult {
    match (shortcut, person(driver)) {
        (Shortcut::Pause, _) => pause::show_menu(driver)?,
        (Shortcut::Save, _) => driver.save(Destination::Usual)?,
        (Shortcut::Undo, _) => commands::undo(driver),
        (Shortcut::Page(page), _) => driver.show_page(page)?,
        (Shortcut::Rules, _) => options::show_rules(&mut driver.screen, driver.game)?,
        (Shortcut::Estate, Some(player)) => commands::edit_estate(driver, player)?,
        (Shortcut::Trade, Some(player)) => deals::trade(driver, player)?,
        (Shortcut::Hint, _) if let Some(player) = decider(driver) => {
            let ui = &mut *driver.screen.ui;
            hint::show(&mut ui.console, &ui.work.session, player);
        }
        (Shortcut::Estate | Shortcut::Trade | Shortcut::Hint, _) => {
            driver.screen.ui.warn(text!("That is for a person whose turn it is."));
        }
    }
    Ok(())
}
