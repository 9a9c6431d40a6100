//! The pause menu, which Esc opens when there is nothing to go back to.

use super::{endings, leaving};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::{Holder, MAX_CODE_LENGTH};
use crate::games::monopoly::rules::{MAX_PLAYERS, Move, Seats};
use crate::games::monopoly::screens::background::links;
use crate::games::monopoly::screens::board::{self, standings};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::input::{ask_level, pick_player};
use crate::games::monopoly::screens::linked::STOP_PLAYING;
use crate::games::monopoly::screens::linked::{hosted_game, players};
use crate::games::monopoly::screens::pages::Page;
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::screens::setup::options;
use crate::games::monopoly::session::Action;
use crate::text;
use crate::ui::{Button, Ink, Rect, Surface, UiResult, prompt};

const MENU: Rect = Rect::new(8, 1, 40, ENTRIES.len());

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
    QuickTurns,
    EndGame,
    Standings,
    SkipToResult,
}

const FOR_THE_HOST: Text = text!("Only the host can do that.");
const SPEED: Text = text!("Com(p)uter speed");
const REMARKS: Text = text!("Computer re(m)arks");
const QUICK_TURNS: Text = text!("(Q)uick turns");
const ENTRIES: [(Text, Choice); 13] = [
    (text!("(C)ontinue game"), Choice::Continue),
    (text!("(K)eep playing, but save first"), Choice::Save(Destination::Usual)),
    (text!("Save in (a)nother slot"), Choice::Save(Destination::Ask)),
    (text!("(S)ave game and quit"), Choice::SaveAndQuit),
    (text!("(L)eave or join the game"), Choice::ChangeSeat),
    (text!("L(i)nked players"), Choice::LinkedPlayers),
    (text!("(R)ules of this game"), Choice::Rules),
    (SPEED, Choice::Speed),
    (REMARKS, Choice::Remarks),
    (QUICK_TURNS, Choice::QuickTurns),
    (text!("(E)nd game"), Choice::EndGame),
    (standings::MENU_LABEL, Choice::Standings),
    (text!("Skip (t)o the result"), Choice::SkipToResult),
];

#[derive(Clone, Copy)]
enum SeatChoice {
    GiveToComputer,
    GiveToPerson,
    Resign,
    Back,
}

pub(super) fn show_menu(driver: &mut Driver) -> UiResult {
    loop {
        match choose(driver)? {
            Choice::Continue => return Ok(()),
            Choice::Save(destination) => return driver.save(destination),
            Choice::SaveAndQuit => return leaving::save_and_quit(driver),
            Choice::ChangeSeat => return change_seat(driver),
            Choice::LinkedPlayers => return change_linked_seat(driver),
            Choice::Rules => return options::show_rules(&mut driver.screen, driver.game),
            Choice::Speed => driver.preferences.speed = driver.preferences.speed.next(),
            Choice::Remarks => driver.preferences.hides_remarks = !driver.preferences.hides_remarks,
            Choice::QuickTurns => {
                driver.game.has_quick_turns = !driver.game.has_quick_turns;
                driver.screen.ui.work.session.set_quick_turns(driver.game.has_quick_turns);
            }
            Choice::EndGame => return leaving::end_game(driver),
            Choice::Standings => return driver.show_page(Page::Standings),
            Choice::SkipToResult => return endings::skip_to_result(driver),
        }
    }
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(driver: &mut Driver) -> UiResult<Choice> {
    let is_linked = driver.screen.ui.work.is_linked();
    let is_asked = driver.is_asked();
    let is_guest = driver.is_guest();
    let Driver { screen, game, preferences, .. } = driver;
    let speed_label = text::format::<48>(text!("{SPEED}: {}", preferences.speed.name()));
    let remarks_label = text::format::<48>(text!("{REMARKS}: {}", preferences.remarks()));
    let quick_turns = if game.has_quick_turns { text!("ON") } else { text!("off") };
    let quick_turns_label = text::format::<48>(text!("{QUICK_TURNS}: {quick_turns}"));
    let mut choices = [(Button::BACK, Choice::Continue); ENTRIES.len() + 1];
    for (slot, &(label, choice)) in choices.iter_mut().zip(&ENTRIES) {
        let button = match choice {
            Choice::Speed => Button::new(&speed_label),
            Choice::Remarks => Button::new(&remarks_label),
            Choice::QuickTurns => Button::new(&quick_turns_label),
            Choice::SaveAndQuit if is_guest => Button::new(STOP_PLAYING),
            _ => Button::new(label),
        };
        let reason_it_is_missing = match choice {
            Choice::LinkedPlayers if !is_linked => Some(text!("That is for a game across machines.")),
            Choice::LinkedPlayers | Choice::Save(_) | Choice::Speed | Choice::QuickTurns if is_guest => {
                Some(FOR_THE_HOST)
            }
            Choice::SkipToResult if game.people().next().is_some() => {
                Some(text!("Nothing can be skipped while a person is playing."))
            }
            Choice::SkipToResult | Choice::ChangeSeat | Choice::EndGame if !is_asked => {
                Some(text!("Wait for your turn to do that."))
            }
            _ => None,
        };
        let button = reason_it_is_missing.map_or(button, |reason| button.only_if_else_say(false, reason));
        *slot = (button.preselected_if(choice == Choice::Continue), choice);
    }
    screen.page(game, if is_linked { text!("Menu") } else { text!("Paused") });
    let ui = &mut *screen.ui;
    if is_linked {
        ui.set_help(Topic::LostLink);
        return prompt::menu(ui, MENU, text!("The others play on. What would you like to do?"), &choices);
    }
    if let Some(clock) = &mut ui.work.clock {
        clock.stop(ui.console.machine().ticks());
        // Translators: at most 13 columns.
        ui.pane(board::CLOCK, Surface::ShadedPaper).center(0, Ink::Frame, text!("Clock stopped"));
    }
    ui.set_help(Topic::Saving);
    prompt::menu(ui, MENU, text!("The game can wait. What would you like to do?"), &choices)
}

/// Lets the host choose who plays a seat.
fn change_linked_seat(driver: &mut Driver) -> UiResult {
    driver.screen.page(driver.game, text!("Linked players"));
    let ui = &mut *driver.screen.ui;
    let code = text::format::<MAX_CODE_LENGTH>(links(ui).code());
    if !code.is_empty() {
        ui.body().put(0, 0, Ink::Plain, text!("The code is {code}."));
    }
    if let Some(host) = ui.work.host() {
        players::draw(&mut ui.console.body(), 2, MAX_PLAYERS, host.roster());
    }
    players::change(ui)
}

/// Lets a person leave the game, or take over from a computer.
fn change_seat(driver: &mut Driver) -> UiResult {
    let is_guest = driver.is_guest();
    let game = &*driver.game;
    let players = game.position().solvent_players().collect::<Seats>() - driver.screen.elsewhere;
    driver.screen.page(game, text!("Leave or join"));
    let ui = &mut *driver.screen.ui;
    ui.set_help(Topic::LeavingEarly);
    let Some(seat) = pick_player(ui, game, 2, text!("Which player? Press the player's number."), players)? else {
        return Ok(());
    };
    let name = game.name(seat);
    let may_resign = game.position().check_move(&Move::Resign(seat)).is_ok();
    let is_person = game.computer(seat).is_none();
    let choices = [
        (
            Button::new(text!("(C)omputer takes over"))
                .only_if_else_say(is_person, text!("The computer plays that seat already."))
                .only_if_else_say(!is_guest, FOR_THE_HOST),
            SeatChoice::GiveToComputer,
        ),
        (
            Button::new(text!("(P)erson takes over"))
                .only_if_else_say(!is_person, text!("A person plays that seat already.")),
            SeatChoice::GiveToPerson,
        ),
        (Button::new(text!("(R)esign: give up")).offered_if(may_resign), SeatChoice::Resign),
        (Button::BACK, SeatChoice::Back),
    ];
    match prompt::ask(ui, text!("Who should play for {name} now?"), &choices)? {
        SeatChoice::GiveToComputer => {
            if let Some(level) = ask_level(ui)? {
                ui.work.hand_over(&mut ui.console, seat, Holder::Computer(level));
            }
        }
        SeatChoice::GiveToPerson => ui.work.hand_over(&mut ui.console, seat, Holder::Here),
        SeatChoice::Resign => {
            if !may_resign {
                ui.warn(text!("You can give up only just before a roll, or at the end of a turn."));
            } else if prompt::confirm(ui, text!("{name} leaves, and gives everything back to the bank (Y/N)?"))? {
                driver.play(seat, Action::Resign)?;
            }
        }
        SeatChoice::Back => {}
    }
    if driver.screen.ui.work.host().is_some() {
        hosted_game::remember(driver.screen.ui);
    }
    Ok(())
}
