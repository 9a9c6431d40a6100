//! A guest's lobby: calling the host, giving the code, taking seats, and waiting for the start.

use core::fmt;

use super::Setup;
use crate::games::monopoly::link::{Guest, MAX_CODE_LENGTH, Refusal, Status};
use crate::games::monopoly::screens::background::{End, Ui, links};
use crate::games::monopoly::screens::game_loop;
use crate::games::monopoly::screens::linked;
use crate::games::monopoly::screens::saving::Saver;
use crate::games::monopoly::screens::setup::{boards, title};
use crate::games::monopoly::session::game::{Game, GameId, Name};
use crate::games::shared;
use crate::machine::{CodeError, Key, Links, Role};
use crate::ui::{Button, Field, Ink, UiResult, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Sit,
    CallAgain,
    Leave,
}

pub(super) fn run(ui: &mut Ui, name: Name, code: &str, setup: &mut Setup) -> UiResult {
    title::load_preferences(ui, setup.preferences);
    let (guest, links) = guest_of(ui);
    guest.sit(links, name);
    guest.greet(links, code);
    let mut finished_game = None;
    while wait_for_game(ui, code, finished_game, setup.game)? {
        let game = guest_of(ui).0.roster().game;
        setup.game.copy_from(ui.work.session.game());
        boards::restore(ui, setup.game.board)?;
        game_loop::play(ui, setup.settings, Saver::for_guest(*setup.save_status), setup.game, setup.preferences)?;
        ui.work.stop();
        let guest = guest_of(ui).0;
        finished_game = game.filter(|_| !guest.has_lost_its_game());
        let has_unsent_move = guest.is_waiting_for_reply();
        guest.stop_following();
        if has_unsent_move {
            ui.warn(text!("The host left that game before your last move arrived."));
        }
    }
    Ok(())
}

fn guest_of<'a>(ui: &'a mut Ui) -> (&'a mut Guest, &'a mut dyn Links) {
    match ui.work.link.as_mut().map(|link| &mut link.end) {
        Some(End::Guest(guest)) => (guest, links(&mut ui.console)),
        _ => unreachable!("this is a guest's lobby"),
    }
}

/// Returns `true` once this machine has a seat in a game other than the finished one, and a copy of that game.
/// Returns `false` if the player leaves.
#[inline(never)] // Keeps the lobby off the stack during the game.
fn wait_for_game(ui: &mut Ui, code: &str, mut finished_game: Option<u8>, game: &mut Game) -> UiResult<bool> {
    let mut code_field = Field::new("", MAX_CODE_LENGTH);
    code_field.prefill(code);
    loop {
        let guest = guest_of(ui).0;
        let status = guest.status();
        let roster = guest.roster();
        finished_game = finished_game.filter(|&game| roster.game == Some(game));
        let is_seated = status == Status::Admitted && !roster.here.is_empty();
        let is_starting = is_seated && roster.game.is_some() && roster.game != finished_game;
        if is_starting && !guest.is_following() {
            game.clear();
            // The hall of fame tells games apart by their seeds, and the host's is secret.
            game.set_id(GameId { seed: shared::new_seed(ui, None), serial: 0 });
            ui.work.start(&mut ui.console, game, false);
        } else if is_starting && guest.is_up_to_date() {
            return Ok(true);
        }
        let mut body = super::open_window(ui, Role::Guest);
        if status == Status::Admitted {
            body.put(0, super::FIRST_PLAYER_ROW - 2, Ink::Plain, text!("The players take their turns in this order:"));
            super::draw_players(ui);
        }
        let choice = match status {
            Status::Refused(Refusal::Code(error)) => Some(ask_code(ui, &mut code_field, error)?),
            _ => ask(ui, status, is_seated, is_starting)?,
        };
        match choice {
            None => {}
            Some(Choice::CallAgain) => {
                let (guest, links) = guest_of(ui);
                guest.greet(links, code_field.text().trim());
            }
            Some(Choice::Sit) => {
                if let Some(name) = super::ask_name(ui, text!("What is the player's first name?"))? {
                    let (guest, links) = guest_of(ui);
                    guest.sit(links, name);
                }
            }
            Some(Choice::Leave) => {
                if !is_seated || prompt::confirm(ui, text!("Leave this game (Y/N)?"))? {
                    return Ok(false);
                }
            }
        }
    }
}

fn ask_code(ui: &mut Ui, field: &mut Field, error: CodeError) -> UiResult<Choice> {
    ui.body().paragraph(1, if error == CodeError::Missing { Ink::Plain } else { Ink::Bad }, Refusal::Code(error));
    field.select_all();
    field.edit(ui, text!("What is the code?"), &[(Field::ACCEPT, Choice::CallAgain), (Button::BACK, Choice::Leave)])
}

fn ask(ui: &mut Ui, status: Status, is_seated: bool, is_starting: bool) -> UiResult<Option<Choice>> {
    let question = fmt::from_fn(|f| match status {
        Status::Admitted if is_seated && !is_starting => {
            write_text!(f, "You have joined. Waiting for the host to start.")
        }
        Status::Admitted if !is_seated => write_text!(f, "You have no seat yet."),
        _ => write_text!(f, "{}", linked::describe(status)),
    });
    let sit = if is_seated { text!("(A)dd a player at this keyboard") } else { text!("(A)sk for a seat") };
    let has_stopped = matches!(status, Status::Refused(_) | Status::BadHost);
    let choices = [
        (Button::new(sit).only_if(status == Status::Admitted), Choice::Sit),
        (Button::new(text!("(T)ry again")).only_if(has_stopped), Choice::CallAgain),
        (Button::legend(Key::Escape, text!("Leave")), Choice::Leave),
    ];
    super::ask(ui, question, &choices)
}
