//! Everything around a linked game: opening the link, gathering the players, and coming back for a rematch.

mod guest;
mod host;
#[cfg(feature = "invitation")]
mod invitation;

use core::fmt::Display;

use heapless::Vec;

use super::background::{Linked, Ui, links};
use super::chat;
use super::linked::players;
use super::setup::backdrop;
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::Secret;
use crate::games::monopoly::save::link_keys::LinkKeys;
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::{Game, MAX_NAME_LENGTH, Name, check_name};
use crate::machine::{Place, Role};
use crate::storage::settings::Settings;
use crate::text;
use crate::ui::{Button, Field, Ink, Interrupt, Pane, Rect, Surface, UiResult, prompt};

const WINDOW: Rect = Rect::new(2, 9, 76, 15);
const FIRST_PLAYER_ROW: usize = 5;
const PLAYERS_PER_COLUMN: usize = 4;
const FIRST_NAME: Text = text!("What is your first name?");
const MAX_BUTTONS: usize = 8;
const ADDRESS_WIDTH: usize = 48;

/// How to enter a linked game, once the machine's links are open.
pub struct Entrance<'a> {
    pub role: Role,
    /// The first player at this machine. With none, it is asked for.
    pub name: Option<Name>,
    /// A guest's code. If the host wants one and this is empty, it is asked for.
    pub code: &'a str,
    /// A guest's secret, if something else keeps it, as a browser does. Otherwise it is kept in a file.
    pub secret: Option<Secret>,
}

/// What a game needs from the rest of the program.
pub(super) struct Setup<'a> {
    pub(super) settings: &'a Settings,
    pub(super) game: &'a mut Game,
    pub(super) preferences: &'a mut Preferences,
}

/// Asks where to listen or to connect, and opens the link. Returns `false` if the player goes back.
#[inline(never)] // Keeps its buttons off the stack during the game.
pub(super) fn open_link(ui: &mut Ui, role: Role, settings: &Settings) -> UiResult<bool> {
    let Some(has_network) = ui.machine().links().map(|links| links.has_network()) else {
        ui.warn(text!("This machine cannot be linked to another."));
        return Ok(false);
    };
    // A PC never has a network, and the compiler can then leave that code out.
    if cfg!(not(feature = "pc")) && has_network { open_network(ui, role) } else { open_cable(ui, role, settings) }
}

fn open_cable(ui: &mut Ui, role: Role, settings: &Settings) -> UiResult<bool> {
    let choices = [
        (Button::new(english!("COM(1)")).preselected(), Some(Place::Com1)),
        (Button::new(english!("COM(2)")), Some(Place::Com2)),
        (Button::BACK, None),
    ];
    loop {
        let advice =
            text!("Connect the two machines with a null-modem cable.\nOne of them hosts, and the other joins.");
        open_window(ui, role).paragraph(1, Ink::Plain, advice);
        match prompt::ask(ui, text!("Which serial port is the cable in?"), &choices)? {
            None => return Ok(false),
            Some(Place::Com1) if settings.serial.is_some() => {
                ui.warn(text!("The serial console is on COM1, and a link cannot share it. Use COM2, or SERIAL=OFF."));
            }
            Some(place) if try_to_open(ui, role, place) => return Ok(true),
            Some(_) => {}
        }
    }
}

fn open_network(ui: &mut Ui, role: Role) -> UiResult<bool> {
    if role == Role::Host {
        return Ok(try_to_open(ui, role, Place::Address("")));
    }
    let mut field = Field::new(ADDRESS_WIDTH);
    field.prefill(LinkKeys::load(ui.files()).last_address.get());
    loop {
        // Translators: keep the command in quotes.
        open_window(ui, role).paragraph(1, Ink::Plain, text!("The host's screen shows it, after \"game-night join\"."));
        if !field.edit(ui, text!("What is the host's address?"), &[(Field::ACCEPT, true), (Button::BACK, false)])? {
            return Ok(false);
        }
        prompt::status(ui, text!("Calling the host..."));
        ui.show();
        if try_to_open(ui, role, Place::Address(field.text().trim())) {
            return Ok(true);
        }
    }
}

fn try_to_open(ui: &mut Ui, role: Role, place: Place) -> bool {
    let Err(problem) = links(ui).open(role, place) else { return true };
    let mut copy = heapless::String::<256>::new();
    text::append(copy.as_mut_view(), problem);
    ui.warn(copy);
    false
}

/// Plays linked games until the player goes back to the title page or quits, and then closes the link.
pub(super) fn run(ui: &mut Ui, entrance: Entrance, setup: &mut Setup) -> UiResult {
    ui.work.link = Some(Linked::new(entrance.role));
    let result = enter(ui, entrance, setup);
    links(ui).close();
    ui.work.link = None;
    ui.work.stop();
    ui.work.take_changes();
    result
}

fn enter(ui: &mut Ui, mut entrance: Entrance, setup: &mut Setup) -> UiResult {
    open_window(ui, entrance.role);
    // A guest that brings its secret may have a seat already.
    if entrance.name.is_none() && entrance.secret.is_none() {
        let Some(name) = ask_name(ui, FIRST_NAME)? else { return Ok(()) };
        entrance.name = Some(name);
    }
    match &entrance.name {
        Some(name) if entrance.role == Role::Host => host::run(ui, name, setup),
        _ => guest::run(ui, &entrance, setup),
    }
}

fn open_window<'a>(ui: &'a mut Ui, role: Role) -> Pane<'a> {
    backdrop::draw(ui);
    ui.set_help(Topic::LinkedGames);
    let title = if role == Role::Host { text!("Hosting a linked game") } else { text!("Joining a linked game") };
    ui.window(WINDOW, Surface::Panel, title)
}

fn draw_players(ui: &mut Ui) {
    if let Some(link) = &ui.work.link {
        players::draw(&mut ui.console.body(), FIRST_PLAYER_ROW, PLAYERS_PER_COLUMN, link.roster());
    }
}

/// Returns `None` on Esc.
#[inline(never)] // Keeps its field off the stack during the game.
fn ask_name(ui: &mut Ui, question: Text) -> UiResult<Option<Name>> {
    Field::new(MAX_NAME_LENGTH).read(ui, question, |typed| check_name(typed, &[]))
}

/// Asks below the list of players, with a key for chat. Returns `None` if the page must be drawn again.
fn ask<T: Copy>(ui: &mut Ui, question: impl Display, choices: &[(Button, T)]) -> UiResult<Option<T>> {
    let mut with_chat: Vec<_, MAX_BUTTONS> = choices.iter().map(|&(button, choice)| (button, Some(choice))).collect();
    assert!(with_chat.push((chat::button(ui), None)).is_ok(), "too many buttons");
    ui.work.take_changes();
    match prompt::ask_live(ui, None, question, &with_chat) {
        Ok(None) => {
            ui.window(WINDOW, Surface::Panel, chat::TITLE);
            chat::ask(ui).map(|()| None)
        }
        Err(Interrupt::Outdated) => Ok(None),
        result => result,
    }
}
