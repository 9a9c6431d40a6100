//! The ways out of a game: saving and quitting, agreeing to end it, and winning it.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::results;
use crate::games::monopoly::screens::saving::{self, Destination};
use crate::games::monopoly::session::Action;
use crate::machine::Ticks;
use crate::ui::{Button, Interrupt, UiResult, prompt};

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

pub(super) fn save_and_quit(driver: &mut Driver) -> UiResult {
    let ui = &mut *driver.screen.ui;
    if ui.work.is_guest() {
        ui.set_help(Topic::LostLink);
        let is_sure = prompt::confirm(ui, text!("The host keeps the game, and you can join it again. Leave (Y/N)?"))?;
        return if is_sure { Err(Interrupt::Quit) } else { Ok(()) };
    }
    let choices = [
        (Button::new(text!("(Y)es")), QuitChoice::SaveAndQuit),
        (Button::new(text!("(N)o")), QuitChoice::Cancel),
        (Button::new(text!("(K)eep playing after saving")), QuitChoice::OnlySave),
        (Button::BACK, QuitChoice::Cancel),
    ];
    ui.set_help(Topic::Saving);
    let is_linked = ui.work.is_linked();
    let question = if is_linked {
        text!("Save the game, and stop it for everyone (Y/N)?")
    } else {
        text!("Save the game and quit (Y/N)?")
    };
    match prompt::ask(ui, question, &choices)? {
        QuitChoice::SaveAndQuit if !ui.files().is_floppy() => {
            if let Some(slot) = saving::save(ui, Destination::Usual)?
                && prompt::any_key(
                    ui,
                    text!("Saved in {}. You can go on with it later.\nPress any key to quit.", slot.file()),
                )?
            {
                return Err(Interrupt::Quit);
            }
        }
        QuitChoice::SaveAndQuit => {
            if prompt::any_key(ui, text!("To keep the game on another disk, put it in now.\nPress any key to save."))?
                && let Some(slot) = saving::save(ui, Destination::Usual)?
            {
                prompt::status(ui, text!("Saved in {}. Goodbye!", slot.file()));
                // A host must not take a move that comes after the save.
                if driver.animator.is_enabled && !is_linked {
                    ui.pause(GOODBYE_TICKS)?;
                }
                return Err(Interrupt::Quit);
            }
        }
        QuitChoice::OnlySave => driver.save(Destination::Usual)?,
        QuitChoice::Cancel => {}
    }
    Ok(())
}

/// Ends the game by agreement, before anyone has won it outright.
pub(super) fn end_game(driver: &mut Driver) -> UiResult {
    let is_guest = driver.is_guest();
    let ui = &mut *driver.screen.ui;
    if !prompt::confirm(ui, text!("End the game now, with the richest player as the winner (Y/N)?"))? {
        return Ok(());
    }
    if is_guest {
        return end_now(driver);
    }
    let choices = [
        (Button::new(text!("(Y)es")), EndChoice::SaveFirst),
        (Button::new(text!("(N)o")), EndChoice::DoNotSave),
        (Button::BACK, EndChoice::Cancel),
    ];
    let is_ready = match prompt::ask(ui, text!("Save it first, so that it can be resumed (Y/N)?"), &choices)? {
        EndChoice::SaveFirst => saving::save(ui, Destination::Usual)?.is_some(),
        EndChoice::DoNotSave => true,
        EndChoice::Cancel => false,
    };
    if is_ready { end_now(driver) } else { Ok(()) }
}

/// Ends the game with the richest player as the winner. The players can still change their minds at the tally.
pub(super) fn end_now(driver: &mut Driver) -> UiResult {
    match driver.screen.question {
        Some(question) => driver.play(question.seat, Action::ProposeEnding),
        None => Ok(()),
    }
}

/// Shows the results of a game that has been won, or that everyone has agreed to end.
pub(crate) fn show_results(driver: &mut Driver) -> UiResult {
    results::show(&mut driver.screen, driver.game)?;
    let anyone = driver.position().solvent_players().next().expect("someone is playing");
    driver.play(anyone, Action::PlayOn)
}
