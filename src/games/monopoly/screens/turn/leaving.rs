//! The ways out of a game: saving and quitting, agreeing to end it, and winning it.

use core::ops::ControlFlow;

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::screens::driver::{Driver, Outcome};
use crate::games::monopoly::screens::results::{self, AfterResults};
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::session::Action;
use crate::machine::Ticks;
use crate::ui::{Button, prompt};

/// What follows a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Quit,
    /// A new game, with the same players and rules.
    Rematch,
    /// Like a rematch, but every person is out of this game, so its autosave is no longer needed.
    StartAgain,
}

/// What a menu returns. `Break` leaves the game, so `?` passes it up to the game loop.
pub(crate) type Flow<T = ()> = ControlFlow<Exit, T>;
pub(crate) const STAY: Flow = ControlFlow::Continue(());
const LEAVE: Flow = ControlFlow::Break(Exit::Quit);

const GOODBYE_TICKS: Ticks = 22;

#[derive(Clone, Copy)]
enum QuitChoice {
    SaveAndQuit,
    OnlySave,
    Cancel,
}

#[derive(Clone, Copy)]
enum EndChoice {
    SaveFirst,
    DoNotSave,
    Cancel,
}

pub(super) fn save_and_quit(driver: &mut Driver) -> Flow {
    if driver.is_guest() {
        driver.offer_to_leave();
        return STAY;
    }
    let choices = [
        (Button::new(text!("(Y)es")), QuitChoice::SaveAndQuit),
        (Button::new(text!("(N)o")), QuitChoice::Cancel),
        (Button::new(text!("(K)eep playing after saving")), QuitChoice::OnlySave),
        (Button::BACK, QuitChoice::Cancel),
    ];
    let ui = &mut *driver.screen.ui;
    ui.set_help(Topic::Saving);
    match prompt::ask(ui, text!("Save the game and quit (Y/N)?"), &choices) {
        QuitChoice::SaveAndQuit => {
            if prompt::any_key(ui, text!("To keep the game on another disk, put it in now.\nPress any key to save."))
                && let Some(slot) = driver.saver.save(ui, &mut driver.session, Destination::Usual)
            {
                prompt::status(ui, text!("Saved in {}. Goodbye!", slot.file()));
                if driver.animator.is_enabled {
                    ui.pause(GOODBYE_TICKS);
                }
                return LEAVE;
            }
        }
        QuitChoice::OnlySave => driver.save(Destination::Usual),
        QuitChoice::Cancel => {}
    }
    STAY
}

/// Ends the game by agreement, before anyone has won it outright.
pub(super) fn end_game(driver: &mut Driver) -> Flow {
    let is_guest = driver.is_guest();
    let ui = &mut *driver.screen.ui;
    if !prompt::confirm(ui, text!("End the game now, with the richest player as the winner (Y/N)?")) {
        return STAY;
    }
    if is_guest {
        return end_now(driver);
    }
    let choices = [
        (Button::new(text!("(Y)es")), EndChoice::SaveFirst),
        (Button::new(text!("(N)o")), EndChoice::DoNotSave),
        (Button::BACK, EndChoice::Cancel),
    ];
    let is_ready = match prompt::ask(ui, text!("Save it first, so that it can be resumed (Y/N)?"), &choices) {
        EndChoice::SaveFirst => driver.saver.save(ui, &mut driver.session, Destination::Usual).is_some(),
        EndChoice::DoNotSave => true,
        EndChoice::Cancel => false,
    };
    if is_ready { end_now(driver) } else { STAY }
}

/// Ends the game with the richest player as the winner. The players can still change their minds at the tally.
pub(super) fn end_now(driver: &mut Driver) -> Flow {
    let Some(proposer) = driver.session.question().map(|question| question.seat) else { return STAY };
    if driver.play(proposer, Action::ProposeEnding) == Outcome::Completed && driver.session.question().is_none() {
        show_results(driver)?;
        driver.play(proposer, Action::PlayOn);
    }
    STAY
}

/// Shows the results of a game that has been won.
pub(crate) fn show_winner(driver: &mut Driver) -> Flow {
    // The title page does not offer to resume a game whose latest save is finished.
    driver.saver.autosave(&mut driver.screen, &mut driver.session);
    show_results(driver)
}

fn show_results(driver: &mut Driver) -> Flow {
    driver.finish_sending();
    match results::show(&mut driver.screen, driver.session.game(), &mut driver.saver.status) {
        AfterResults::Quit => LEAVE,
        AfterResults::Rematch => Flow::Break(Exit::Rematch),
        AfterResults::PlayOn => STAY,
    }
}
