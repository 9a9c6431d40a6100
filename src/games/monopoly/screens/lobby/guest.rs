//! A guest's lobby: calling the host, giving the code, taking seats, and waiting for the start.

use core::fmt;

use super::{Entrance, Setup};
use crate::games::monopoly::link::{Guest, MAX_CODE_LENGTH, Refusal, Secret, Status};
use crate::games::monopoly::save::link_keys::{LinkKeys, Visit};
use crate::games::monopoly::screens::background::{End, Ui, links};
use crate::games::monopoly::screens::game_loop;
use crate::games::monopoly::screens::linked;
use crate::games::monopoly::screens::setup::{boards, title};
use crate::games::monopoly::session::game::{Game, GameId, MAX_NAME_LENGTH, Name, check_name};
use crate::games::shared;
use crate::machine::{CodeError, Files, Key, Links, Role};
use crate::text;
use crate::ui::{Button, Field, Ink, Interrupt, UiResult, prompt};

/// For the first 64 characters of an address.
const MAX_ADDRESS_SIZE: usize = 256;

#[derive(Clone, Copy)]
enum Choice {
    Sit,
    Watch,
    CallAgain,
    Leave,
}

/// What a guest's lobby keeps from one game to the next.
struct Lobby<'a> {
    entrance: &'a Entrance<'a>,
    code: Field,
    /// The secret of the latest greeting, until the host has let it in and it has been put in the file.
    unsaved_secret: Option<Secret>,
    wants_to_watch: bool,
    finished_game: Option<u8>,
}

pub(super) fn run(ui: &mut Ui, entrance: &Entrance, setup: &mut Setup) -> UiResult {
    title::load_preferences(ui, setup.preferences);
    let code = Field::new(MAX_CODE_LENGTH);
    let lobby = &mut Lobby { entrance, code, unsaved_secret: None, wants_to_watch: false, finished_game: None };
    lobby.code.prefill(entrance.code);
    if let Some(name) = &entrance.name {
        sit(ui, name.clone());
    }
    lobby.greet(ui);
    while lobby.wait_for_game(ui, setup.game)? {
        let game = guest_of(ui).0.roster().game;
        setup.game.copy_from(ui.work.session.game());
        boards::restore(ui, setup.game.board)?;
        game_loop::play(ui, setup.settings, setup.game, setup.preferences)?;
        ui.work.stop();
        let guest = guest_of(ui).0;
        lobby.finished_game = game.filter(|_| !guest.has_lost_its_game());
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

fn sit(ui: &mut Ui, name: Name) {
    let (guest, links) = guest_of(ui);
    guest.sit(links, name);
}

impl Lobby<'_> {
    /// Calls `work` with this visit's details, which find its secret in the file.
    fn with_visit<T>(&self, ui: &mut Ui, work: impl FnOnce(&mut dyn Files, &Visit) -> T) -> T {
        let address = text::format::<MAX_ADDRESS_SIZE>(text!("{:.64}", links(ui).host_address()));
        let name = self.entrance.name.as_deref().unwrap_or_default();
        work(ui.files(), &Visit { name, address: &address, code: self.code.text().trim() })
    }

    #[inline(never)] // Holds the keys.
    fn greet(&mut self, ui: &mut Ui) {
        let kept = self
            .entrance
            .secret
            .or_else(|| self.with_visit(ui, |files, visit| LinkKeys::load(files).secret_for(visit)));
        let secret = kept.or_else(|| links(ui).secret_seed()).unwrap_or_else(|| shared::new_seed(ui, None)).max(1);
        self.unsaved_secret = self.entrance.secret.is_none().then_some(secret);
        let (guest, links) = guest_of(ui);
        guest.greet(links, self.code.text().trim(), secret);
    }

    fn save_secret(&mut self, ui: &mut Ui) {
        if let Some(secret) = self.unsaved_secret.take() {
            // Without the file, a guest who comes back only has to ask the host for the seat.
            let _ = self
                .with_visit(ui, |files, visit| LinkKeys::update(files, &mut |keys| keys.keep_secret(visit, secret)));
        }
    }

    /// Returns `true` once this machine has a copy of a new game to play or to watch, or `false` if the player leaves.
    #[inline(never)] // Keeps the lobby off the stack during the game.
    fn wait_for_game(&mut self, ui: &mut Ui, game: &mut Game) -> UiResult<bool> {
        loop {
            let guest = guest_of(ui).0;
            let status = guest.status();
            let is_admitted = status == Status::Admitted;
            let roster = guest.roster();
            self.finished_game = self.finished_game.filter(|&game| roster.game == Some(game));
            let is_seated = is_admitted && !roster.here.is_empty();
            let has_new_game = is_admitted && roster.game.is_some() && roster.game != self.finished_game;
            let is_starting = has_new_game && (is_seated || self.wants_to_watch);
            let needs_name = is_admitted && !guest.has_name();
            if is_starting && !guest.is_following() {
                game.clear();
                // The hall of fame tells games apart by their seeds, and the host's is secret.
                game.set_id(GameId { seed: shared::new_seed(ui, None), serial: 0 });
                ui.work.start(&mut ui.console, game, None, false);
            } else if is_starting && guest.is_up_to_date() {
                return Ok(true);
            }
            let mut body = super::open_window(ui, Role::Guest);
            if is_admitted {
                body.put(
                    0,
                    super::FIRST_PLAYER_ROW - 2,
                    Ink::Plain,
                    text!("The players take their turns in this order:"),
                );
                super::draw_players(ui);
                self.save_secret(ui);
            }
            let choice = match status {
                Status::Refused(Refusal::Code(error)) => Some(ask_code(ui, &mut self.code, error)?),
                _ if needs_name && !is_starting => ask_own_name(ui)?,
                _ => ask(ui, status, is_seated, has_new_game, is_starting)?,
            };
            match choice {
                None => {}
                Some(Choice::CallAgain) => self.greet(ui),
                Some(Choice::Watch) => self.wants_to_watch = true,
                Some(Choice::Sit) => {
                    if let Some(name) = super::ask_name(ui, text!("What is the player's first name?"))? {
                        sit(ui, name);
                    }
                }
                Some(Choice::Leave) if is_seated && !prompt::confirm(ui, text!("Leave this game (Y/N)?"))? => {}
                Some(Choice::Leave) => return Ok(false),
            }
        }
    }
}

/// Meanwhile the host may load a game in which this guest has a seat, and then no name is needed.
#[inline(never)] // Holds a field.
fn ask_own_name(ui: &mut Ui) -> UiResult<Option<Choice>> {
    ui.work.take_changes();
    let mut field = Field::new(MAX_NAME_LENGTH).live_while_empty();
    match field.read(ui, super::FIRST_NAME, |typed| check_name(typed, &[])) {
        Ok(Some(name)) if !guest_of(ui).0.has_name() => sit(ui, name),
        Ok(Some(_)) | Err(Interrupt::Outdated) => {}
        Ok(None) => return Ok(Some(Choice::Leave)),
        Err(interrupt) => return Err(interrupt),
    }
    Ok(None)
}

fn ask_code(ui: &mut Ui, field: &mut Field, error: CodeError) -> UiResult<Choice> {
    ui.body().paragraph(1, if error == CodeError::Missing { Ink::Plain } else { Ink::Bad }, Refusal::Code(error));
    field.select_all();
    field.edit(ui, text!("What is the code?"), &[(Field::ACCEPT, Choice::CallAgain), (Button::BACK, Choice::Leave)])
}

fn ask(ui: &mut Ui, status: Status, is_seated: bool, has_game: bool, is_starting: bool) -> UiResult<Option<Choice>> {
    let question = fmt::from_fn(|f| match status {
        Status::Admitted if is_seated && !is_starting => {
            write_text!(f, "You have joined. Waiting for the host to start.")
        }
        Status::Admitted if !is_starting => write_text!(f, "You have no seat yet."),
        _ => write_text!(f, "{}", linked::describe(status)),
    });
    let sit = if is_seated { text!("(A)dd a player at this keyboard") } else { text!("(A)sk for a seat") };
    let has_stopped = matches!(status, Status::Refused(_) | Status::BadHost);
    let choices = [
        (Button::new(sit).only_if(status == Status::Admitted), Choice::Sit),
        (Button::new(text!("(W)atch the game")).preselected().only_if(has_game && !is_starting), Choice::Watch),
        (Button::new(text!("(T)ry again")).only_if(has_stopped), Choice::CallAgain),
        (Button::legend(Key::Escape, text!("Leave")), Choice::Leave),
    ];
    super::ask(ui, question, &choices)
}
