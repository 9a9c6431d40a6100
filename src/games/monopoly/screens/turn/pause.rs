//! The pause menu, which Esc opens when there is nothing to go back to.

use super::commands;
use super::leaving::{self, Flow, STAY};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::Move;
use crate::games::monopoly::save::preferences::Speed;
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::input::{ask_level, pick_player};
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::session::Action;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Button, Ink, Rect, Surface, prompt};

const MENU: Rect = Rect::new(8, 3, 33, 8);

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    Save(Destination),
    SaveAndQuit,
    ChangeSeat,
    Rules,
    Speed,
    EndGame,
}

#[derive(Clone, Copy)]
enum SeatChoice {
    GiveToComputer,
    GiveToPerson,
    Resign,
    Back,
}

pub(super) fn show_menu(driver: &mut Driver) -> Flow {
    loop {
        match choose(&mut driver.screen, driver.session.game(), driver.preferences.speed) {
            Choice::Continue => {}
            Choice::Save(destination) => commands::save(driver, destination),
            Choice::SaveAndQuit => leaving::save_and_quit(driver)?,
            Choice::ChangeSeat => change_seat(driver),
            Choice::Rules => commands::show_rules(driver),
            Choice::Speed => {
                driver.preferences.speed = driver.preferences.speed.next();
                continue;
            }
            Choice::EndGame => leaving::end_game(driver)?,
        }
        return STAY;
    }
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(screen: &mut Screen, game: &Game, speed: Speed) -> Choice {
    let speed_label = text::format::<32>(text!("Com(p)uter speed: {}", speed.name()));
    let choices = [
        (Button::new(text!("(C)ontinue game")).preselected(), Choice::Continue),
        (Button::new(text!("(K)eep playing, but save first")), Choice::Save(Destination::Usual)),
        (Button::new(text!("Save in (a)nother slot")), Choice::Save(Destination::Ask)),
        (Button::new(text!("(S)ave game and quit")), Choice::SaveAndQuit),
        (Button::new(text!("(L)eave or join the game")), Choice::ChangeSeat),
        (Button::new(text!("(R)ules in force")), Choice::Rules),
        (Button::new(&speed_label), Choice::Speed),
        (Button::new(text!("(E)nd game")), Choice::EndGame),
        (Button::BACK, Choice::Continue),
    ];
    screen.page(game, text!("Paused"));
    let ui = &mut *screen.ui;
    if let Some(clock) = &mut ui.countdown {
        clock.stop();
        ui.pane(board::CLOCK, Surface::ShadedPaper).center(0, Ink::Frame, text!("Clock stopped"));
    }
    ui.set_help(Topic::Saving);
    prompt::menu(ui, MENU, text!("The game can wait. What would you like to do?"), &choices)
}

/// Lets a person leave the game, or take over from a computer.
fn change_seat(driver: &mut Driver) {
    let game = driver.session.game();
    driver.screen.page(game, text!("Leave or join"));
    let ui = &mut *driver.screen.ui;
    ui.set_help(Topic::LeavingEarly);
    let players = game.position().solvent_players().collect();
    let Some(seat) = pick_player(ui, game, 2, text!("Whose seat? Press the player's number."), players) else { return };
    let name = game.name(seat);
    let is_person = game.computer(seat).is_none();
    let choices = [
        (Button::new(text!("(C)omputer takes over")).only_if(is_person), SeatChoice::GiveToComputer),
        (Button::new(text!("(P)erson takes over")).only_if(!is_person), SeatChoice::GiveToPerson),
        (Button::new(text!("(R)esign")), SeatChoice::Resign),
        (Button::BACK, SeatChoice::Back),
    ];
    match prompt::ask(ui, text!("What becomes of {name}'s seat?"), &choices) {
        SeatChoice::GiveToComputer => driver.session.set_computer(seat, ask_level(ui)),
        SeatChoice::GiveToPerson => driver.session.set_computer(seat, None),
        SeatChoice::Resign => {
            if game.position().check_move(&Move::Resign(seat)).is_err() {
                ui.warn(text!("Settle what is open first. One resigns between rolls."));
            } else if prompt::confirm(ui, text!("{name} leaves, and gives all back to the bank (Y/N)?")) {
                driver.play(seat, Action::Resign);
            }
        }
        SeatChoice::Back => {}
    }
}
