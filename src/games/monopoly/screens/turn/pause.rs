//! The pause menu, which Esc opens when there is nothing to go back to.

use super::leaving::{self, Flow, STAY};
use super::{commands, endings};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Move, Seats};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::board::standings;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::input::{ask_level, pick_player};
use crate::games::monopoly::screens::linked::STOP_PLAYING;
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::session::Action;
use crate::text;
use crate::ui::{Button, Ink, Rect, Surface, prompt};

const MENU: Rect = Rect::new(8, 2, 33, ENTRIES.len());

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Continue,
    Save(Destination),
    SaveAndQuit,
    ChangeSeat,
    LinkedPlayers,
    Rules,
    Speed,
    Remarks,
    EndGame,
    Standings,
    SkipToResult,
}

const SPEED: Text = text!("Com(p)uter speed");
const REMARKS: Text = text!("Computer re(m)arks");
const ENTRIES: [(Text, Choice); 12] = [
    (text!("(C)ontinue game"), Choice::Continue),
    (text!("(K)eep playing, but save first"), Choice::Save(Destination::Usual)),
    (text!("Save in (a)nother slot"), Choice::Save(Destination::Ask)),
    (text!("(S)ave game and quit"), Choice::SaveAndQuit),
    (text!("(L)eave or join the game"), Choice::ChangeSeat),
    (text!("L(i)nked players"), Choice::LinkedPlayers),
    (text!("(R)ules of this game"), Choice::Rules),
    (SPEED, Choice::Speed),
    (REMARKS, Choice::Remarks),
    (text!("(E)nd game"), Choice::EndGame),
    (text!("(W)ho is winning?"), Choice::Standings),
    (text!("Skip (t)o the result"), Choice::SkipToResult),
];

#[derive(Clone, Copy)]
enum SeatChoice {
    GiveToComputer,
    GiveToPerson,
    Resign,
    Back,
}

pub(super) fn show_menu(driver: &mut Driver) -> Flow {
    loop {
        match choose(driver) {
            Choice::Continue => {}
            Choice::Save(destination) => driver.save(destination),
            Choice::SaveAndQuit => leaving::save_and_quit(driver)?,
            Choice::ChangeSeat => change_seat(driver),
            Choice::LinkedPlayers => driver.show_linked_players(),
            Choice::Rules => commands::show_rules(driver),
            Choice::Speed => {
                driver.preferences.speed = driver.preferences.speed.next();
                continue;
            }
            Choice::Remarks => {
                driver.preferences.hides_remarks = !driver.preferences.hides_remarks;
                continue;
            }
            Choice::EndGame => leaving::end_game(driver)?,
            Choice::Standings => standings::show(&mut driver.screen, driver.session.game()),
            Choice::SkipToResult => endings::skip_to_result(driver)?,
        }
        return STAY;
    }
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(driver: &mut Driver) -> Choice {
    let is_host = driver.is_host();
    let is_guest = driver.is_guest();
    let Driver { screen, session, preferences, .. } = driver;
    let game = session.game();
    let speed_label = text::format::<32>(text!("{SPEED}: {}", preferences.speed.name()));
    let remarks_label = text::format::<32>(text!("{REMARKS}: {}", preferences.remarks()));
    let mut choices = [(Button::BACK, Choice::Continue); ENTRIES.len() + 1];
    for (slot, &(label, choice)) in choices.iter_mut().zip(&ENTRIES) {
        let button = match choice {
            Choice::Speed => Button::new(&speed_label),
            Choice::Remarks => Button::new(&remarks_label),
            Choice::SaveAndQuit if is_guest => Button::new(STOP_PLAYING),
            _ => Button::new(label),
        };
        let is_shown = match choice {
            Choice::SkipToResult => game.people().next().is_none(),
            Choice::LinkedPlayers => is_host,
            Choice::Save(_) | Choice::Speed => !is_guest,
            _ => true,
        };
        *slot = (button.preselected_if(choice == Choice::Continue).only_if(is_shown), choice);
    }
    screen.page(game, text!("Paused"));
    let ui = &mut *screen.ui;
    if let Some(clock) = &mut ui.countdown
        && !is_guest
    {
        clock.stop();
        ui.pane(board::CLOCK, Surface::ShadedPaper).center(0, Ink::Frame, text!("Clock stopped"));
    }
    ui.set_help(Topic::Saving);
    prompt::menu(ui, MENU, text!("The game can wait. What would you like to do?"), &choices)
}

/// Lets a person leave the game, or take over from a computer.
fn change_seat(driver: &mut Driver) {
    let is_guest = driver.is_guest();
    let game = driver.session.game();
    let players = game.position().solvent_players().collect::<Seats>() - driver.screen.elsewhere;
    driver.screen.page(game, text!("Leave or join"));
    let ui = &mut *driver.screen.ui;
    ui.set_help(Topic::LeavingEarly);
    let Some(seat) = pick_player(ui, game, 2, text!("Which player? Press the player's number."), players) else {
        return;
    };
    let name = game.name(seat);
    let may_resign = game.position().check_move(&Move::Resign(seat)).is_ok();
    let is_person = game.computer(seat).is_none();
    let choices = [
        (Button::new(text!("(C)omputer takes over")).only_if(is_person && !is_guest), SeatChoice::GiveToComputer),
        (Button::new(text!("(P)erson takes over")).only_if(!is_person), SeatChoice::GiveToPerson),
        (Button::new(text!("(R)esign: give up")).offered_if(may_resign), SeatChoice::Resign),
        (Button::BACK, SeatChoice::Back),
    ];
    match prompt::ask(ui, text!("Who should play for {name} now?"), &choices) {
        SeatChoice::GiveToComputer => {
            let level = ask_level(ui);
            driver.set_computer(seat, level);
        }
        SeatChoice::GiveToPerson => driver.set_computer(seat, None),
        SeatChoice::Resign => {
            if !may_resign {
                ui.warn(text!("You can give up only just before a roll, or at the end of a turn."));
            } else if prompt::confirm(ui, text!("{name} leaves, and gives everything back to the bank (Y/N)?")) {
                driver.play(seat, Action::Resign);
            }
        }
        SeatChoice::Back => {}
    }
}
