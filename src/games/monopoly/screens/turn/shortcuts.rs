//! Asks a turn's questions, with the function keys that work at all of them.

use core::fmt::Display;

use heapless::Vec;

use super::leaving::Flow;
use super::{commands, deals, hint, pause};
use crate::games::monopoly::rules::PlayerId;
use crate::games::monopoly::screens::board::{log_page, look, standings, turn_view};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::session::Session;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Rect, Ui, prompt};

/// A question's own buttons, and the shortcuts.
const MAX_BUTTONS: usize = 21;

#[derive(Clone, Copy)]
enum Shortcut {
    Pause,
    Save,
    Log,
    Undo,
    Estate,
    Trade,
    Look,
    Hint,
    Rules,
    Standings,
    Click,
}

const SHORTCUTS: [(Button, Shortcut); 12] = [
    (Button::legend(Key::Escape, text!("Menu")), Shortcut::Pause),
    (Button::legend(Key::Function(2), text!("Save")), Shortcut::Save),
    (log_page::BUTTON, Shortcut::Log),
    (Button::legend(Key::Function(4), text!("Undo")), Shortcut::Undo),
    (Button::shortcut(Key::Function(5), text!("Estate")), Shortcut::Estate),
    (Button::shortcut(Key::Function(6), text!("Trade")), Shortcut::Trade),
    (Button::shortcut(Key::Function(7), text!("Look")), Shortcut::Look),
    (Button::shortcut(Key::Function(8), text!("Hint")), Shortcut::Hint),
    (Button::shortcut(Key::Function(9), text!("Rules")), Shortcut::Rules),
    (standings::BUTTON, Shortcut::Standings),
    // Some terminals keep F10 for their own menus.
    (Button::unlisted(Key::Char('W')), Shortcut::Standings),
    (Button::CLICK, Shortcut::Click),
];

#[derive(Clone, Copy)]
enum Choice {
    /// An index into the question's own answers.
    Answer(usize),
    Shortcut(Shortcut),
}

/// Draws the turn and asks a question. Returns `None` if the players used a shortcut instead, or if
/// another machine interrupted.
pub(super) fn ask_in_turn<T: Copy>(
    driver: &mut Driver,
    question: &dyn Display,
    answers: &[(Button, T)],
) -> Flow<Option<T>> {
    turn_view::draw(&mut driver.screen, driver.session.game(), question, 1);
    let answer = ask(driver, None, question, answers)?;
    if answer.is_some() {
        driver.screen.news.mark_as_seen();
    }
    Flow::Continue(answer)
}

/// Like [`ask_in_turn`], but on a page that is already drawn. The answers go in a row, or in a `menu` if it is given.
pub(super) fn ask<T: Copy>(
    driver: &mut Driver,
    menu: Option<Rect>,
    question: &dyn Display,
    answers: &[(Button, T)],
) -> Flow<Option<T>> {
    let index = ask_for_index(driver, menu, question, &mut answers.iter().map(|&(button, _)| button))?;
    Flow::Continue(index.map(|index| answers[index].1))
}

/// It is not generic, so that every question shares its code.
fn ask_for_index(
    driver: &mut Driver,
    menu: Option<Rect>,
    question: &dyn Display,
    answers: &mut dyn Iterator<Item = Button>,
) -> Flow<Option<usize>> {
    driver.animator.is_skipping = false;
    let is_guest = driver.is_guest();
    match driver.screen.ui.unless_woken(|ui| choose(ui, &driver.session, is_guest, menu, question, answers)) {
        Some(Choice::Answer(index)) => Flow::Continue(Some(index)),
        Some(Choice::Shortcut(shortcut)) => follow(driver, shortcut).map_continue(|()| None),
        None => {
            driver.attend();
            Flow::Continue(None)
        }
    }
}

#[inline(never)] // Keeps its buttons off the stack under whatever a shortcut opens.
fn choose(
    ui: &mut Ui,
    session: &Session,
    is_guest: bool,
    menu: Option<Rect>,
    question: &dyn Display,
    answers: &mut dyn Iterator<Item = Button>,
) -> Choice {
    let mut choices = Vec::<_, MAX_BUTTONS>::new();
    choices.extend(answers.enumerate().map(|(index, button)| (button, Choice::Answer(index))));
    let game = session.game();
    let may_do_business = person(game).is_some_and(|person| game.position().may_raise_cash(person));
    let is_possible = |shortcut| match shortcut {
        Shortcut::Save => !is_guest,
        Shortcut::Undo => session.can_undo(),
        Shortcut::Estate | Shortcut::Trade => may_do_business,
        Shortcut::Hint => decider(game).is_some(),
        _ => true,
    };
    choices.extend(
        SHORTCUTS
            .iter()
            .map(|&(button, shortcut)| (button.offered_if(is_possible(shortcut)), Choice::Shortcut(shortcut))),
    );
    match menu {
        Some(area) => prompt::menu(ui, area, question, &choices),
        None => prompt::ask(ui, question, &choices),
    }
}

/// Returns who must decide, if it is a person.
fn decider(game: &Game) -> Option<PlayerId> {
    game.position().decision().player().filter(|&player| game.computer(player).is_none())
}

/// Returns whom the shortcuts act for. Nobody in particular decides about the bank's auction, so that is the first person.
fn person(game: &Game) -> Option<PlayerId> {
    decider(game).or_else(|| game.people().next())
}

fn follow(driver: &mut Driver, shortcut: Shortcut) -> Flow {
    let game = driver.session.game();
    let decider = decider(game);
    let person = person(game);
    match shortcut {
        Shortcut::Pause => pause::show_menu(driver)?,
        Shortcut::Save => driver.save(Destination::Usual),
        Shortcut::Log => log_page::show(&mut driver.screen, &driver.session),
        Shortcut::Undo => commands::undo(driver),
        Shortcut::Look => look::show(&mut driver.screen, game),
        Shortcut::Click => look::show_clicked(&mut driver.screen, game),
        Shortcut::Standings => standings::show(&mut driver.screen, game),
        Shortcut::Rules => commands::show_rules(driver),
        Shortcut::Estate if let Some(player) = person => commands::edit_estate(driver, player),
        Shortcut::Trade if let Some(player) = person => deals::trade(driver, player),
        Shortcut::Hint if let Some(player) = decider => hint::show(driver.screen.ui, &driver.session, player),
        Shortcut::Estate | Shortcut::Trade | Shortcut::Hint => {
            driver.screen.ui.warn(text!("That is for a person whose turn it is."));
        }
    }
    Flow::Continue(())
}
