//! A guest's lobby: calling the host, giving the code, taking seats, and waiting for the start.

use core::fmt;

use super::{AfterLobby, Setup};
use crate::games::monopoly::link::{Guest, MAX_CODE_LENGTH, Refusal, Status};
use crate::games::monopoly::rules::town;
use crate::games::monopoly::screens::game_loop;
use crate::games::monopoly::screens::linked::{self, End, Linked};
use crate::games::monopoly::screens::saving::Saver;
use crate::games::monopoly::screens::setup::title;
use crate::games::monopoly::session::game::{GameId, Name};
use crate::games::shared;
use crate::machine::{CodeError, Key, Role};
use crate::ui::{Button, Field, Ink, Ui, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Sit,
    CallAgain,
    Leave,
}

pub(super) fn run(ui: &mut Ui, link: &mut Linked, name: Name, code: &str, setup: &mut Setup) -> AfterLobby {
    title::load_preferences(ui, setup.preferences);
    guest_of(link).sit(ui.links(), name);
    guest_of(link).greet(ui.links(), code);
    let mut finished_game = None;
    while wait_for_start(ui, link, code, finished_game) {
        let game = link.roster().game;
        setup.game.clear();
        // The hall of fame tells games apart by their seeds, and the host's is secret.
        setup.game.set_id(GameId { seed: shared::new_seed(ui, None), serial: 0 });
        town::use_standard_names();
        let saver = Saver::for_guest(*setup.save_status);
        if game_loop::play(ui, setup.settings, saver, setup.game, setup.preferences, Some(link)).is_none() {
            return AfterLobby::Quit;
        }
        let guest = guest_of(link);
        finished_game = game.filter(|_| !guest.has_lost_its_game());
        guest.stop_following();
    }
    AfterLobby::Back
}

fn guest_of(link: &mut Linked) -> &mut Guest {
    match &mut link.end {
        End::Guest(guest) => guest,
        End::Host(_) => unreachable!("this is a guest's lobby"),
    }
}

/// Returns `true` once this machine has a seat in a game other than the finished one, or `false` if the player leaves.
#[inline(never)] // Keeps the lobby off the stack during the game.
fn wait_for_start(ui: &mut Ui, link: &mut Linked, code: &str, mut finished_game: Option<u8>) -> bool {
    let mut code_field = Field::new("", MAX_CODE_LENGTH);
    code_field.prefill(code);
    loop {
        let status = guest_of(link).status();
        let roster = link.roster();
        finished_game = finished_game.filter(|&game| roster.game == Some(game));
        let is_seated = status == Status::Admitted && !roster.here.is_empty();
        if is_seated && roster.game != finished_game {
            return true;
        }
        let mut body = super::open_window(ui, Role::Guest);
        if status == Status::Admitted {
            body.put(0, super::FIRST_PLAYER_ROW - 2, Ink::Plain, text!("The players take their turns in this order:"));
            super::draw_players(ui, link);
        }
        let choice = match status {
            Status::Refused(Refusal::Code(error)) => Some(ask_code(ui, &mut code_field, error)),
            _ => ask(ui, status, is_seated),
        };
        match choice {
            None => super::attend(ui, link),
            Some(Choice::CallAgain) => guest_of(link).greet(ui.links(), code_field.text().trim()),
            Some(Choice::Sit) => {
                if let Some(name) = super::ask_name(ui, text!("What is the player's first name?"), &[]) {
                    guest_of(link).sit(ui.links(), name);
                }
            }
            Some(Choice::Leave) => {
                if !is_seated || prompt::confirm(ui, text!("Leave this game (Y/N)?")) {
                    return false;
                }
            }
        }
    }
}

fn ask_code(ui: &mut Ui, field: &mut Field, error: CodeError) -> Choice {
    ui.body().paragraph(1, if error == CodeError::Missing { Ink::Plain } else { Ink::Bad }, Refusal::Code(error));
    field.select_all();
    field.edit(ui, text!("What is the code?"), &[(Field::ACCEPT, Choice::CallAgain), (Button::BACK, Choice::Leave)])
}

/// Returns `None` if it was interrupted.
fn ask(ui: &mut Ui, status: Status, is_seated: bool) -> Option<Choice> {
    let question = fmt::from_fn(|f| match status {
        Status::Admitted if is_seated => write_text!(f, "You have joined. Waiting for the host to start."),
        Status::Admitted => write_text!(f, "You have no seat yet."),
        _ => write_text!(f, "{}", linked::describe(status)),
    });
    let sit = if is_seated { text!("(A)dd a player at this keyboard") } else { text!("(A)sk for a seat") };
    let has_stopped = matches!(status, Status::Refused(_) | Status::BadHost);
    let choices = [
        (Button::new(sit).only_if(status == Status::Admitted), Choice::Sit),
        (Button::new(text!("(T)ry again")).only_if(has_stopped), Choice::CallAgain),
        (Button::legend(Key::Escape, text!("Leave")), Choice::Leave),
    ];
    ui.unless_woken(|ui| prompt::ask(ui, question, &choices))
}
