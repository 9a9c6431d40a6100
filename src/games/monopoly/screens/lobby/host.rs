//! The host's lobby: who has joined, the seats, the rules, and the start of the game.

use heapless::String;

use super::{AfterLobby, Setup};
use crate::games::monopoly::link::{Holder, Host};
use crate::games::monopoly::rules::MAX_PLAYERS;
use crate::games::monopoly::save::SaveIndex;
use crate::games::monopoly::save::line_of_play::LineOfPlay;
use crate::games::monopoly::screens::game_loop;
use crate::games::monopoly::screens::input::ask_level;
use crate::games::monopoly::screens::linked::players::{self, SeatChange};
use crate::games::monopoly::screens::linked::{End, Linked};
use crate::games::monopoly::screens::saving::Saver;
use crate::games::monopoly::screens::setup::new_game::{self, NewGame};
use crate::games::monopoly::screens::setup::slots::{self, Purpose};
use crate::games::monopoly::screens::setup::{boards, options, title};
use crate::games::monopoly::session::game::GameId;
use crate::games::shared;
use crate::machine::{Key, Role};
use crate::storage::records::Ancestors;
use crate::text;
use crate::ui::{Button, Ink, Ui, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Start,
    AddPerson,
    AddComputer,
    Players,
    Options,
    Load,
    Leave,
}

pub(super) fn run(ui: &mut Ui, link: &mut Linked, name: &str, setup: &mut Setup) -> AfterLobby {
    host_of(link).add_seat(name, Holder::Here).expect("the first seat is free, and the name was checked");
    let mut fixed_seed = setup.settings.seed;
    let mut ancestors = Ancestors::default();
    while let Some(line) = gather(ui, link, setup, fixed_seed, ancestors) {
        boards::restore(ui, setup.game.board);
        host_of(link).start_game(setup.game);
        let saver = Saver::new(line, *setup.save_status);
        match game_loop::play(ui, setup.settings, saver, setup.game, setup.preferences, Some(link)) {
            Some(replaceable) => ancestors = replaceable,
            None => return AfterLobby::Quit,
        }
        host_of(link).return_to_lobby();
        // With a fixed seed, a rematch must still have other dice.
        fixed_seed = fixed_seed.map(|seed| seed.wrapping_add(1));
    }
    AfterLobby::Back
}

fn host_of(link: &mut Linked) -> &mut Host {
    match &mut link.end {
        End::Host(host) => host,
        End::Guest(_) => unreachable!("this is the host's lobby"),
    }
}

/// Returns the line of play once the setup holds a game to start, or `None` if the host leaves.
#[inline(never)] // Keeps the lobby off the stack during the game.
fn gather(
    ui: &mut Ui,
    link: &mut Linked,
    setup: &mut Setup,
    fixed_seed: Option<u64>,
    ancestors: Ancestors,
) -> Option<LineOfPlay> {
    let mut preferences_file = title::load_preferences(ui, setup.preferences);
    let mut saved_line = None;
    loop {
        host_of(link).send_updates(ui.links(), None);
        draw(ui, link, setup, saved_line.is_some());
        let Some(choice) = ask(ui, host_of(link)) else {
            super::attend(ui, link);
            continue;
        };
        let host = host_of(link);
        match choice {
            Choice::Start if host.roster().names.len() < 2 => {
                ui.warn(text!("A game needs two players. Wait for a guest, or add someone."));
            }
            Choice::Start => {
                return saved_line.or_else(|| Some(start_new_game(ui, host, setup, fixed_seed, ancestors)));
            }
            Choice::AddPerson | Choice::AddComputer if host.roster().names.len() == MAX_PLAYERS => {
                ui.warn(text!("All eight seats are taken. P can remove one."));
            }
            Choice::AddPerson => {
                if let Some(name) = super::ask_name(ui, text!("Who else plays at this keyboard?"), &host.roster().names)
                {
                    host.add_seat(&name, Holder::Here).expect("there is room, and the name was checked");
                }
            }
            Choice::AddComputer => {
                if let Some(level) = ask_level(ui) {
                    let name = new_game::computer_name(&host.roster().names);
                    host.add_seat(&name, Holder::Computer(level)).expect("there is room, and the name is free");
                }
            }
            Choice::Players => match players::ask_for_change(ui, host) {
                Some((seat, SeatChange::Give(holder))) => host.set_holder(seat, holder),
                Some((seat, SeatChange::Remove)) => host.remove_seat(seat),
                None => {}
            },
            Choice::Options => title::edit_options(ui, setup.save_status, &mut preferences_file, setup.preferences),
            Choice::Load => load(ui, host, setup, &mut saved_line),
            Choice::Leave => {
                if prompt::confirm(ui, text!("Stop hosting (Y/N)?")) {
                    return None;
                }
            }
        }
    }
}

fn draw(ui: &mut Ui, link: &Linked, setup: &Setup, has_saved_game: bool) {
    super::open_window(ui, Role::Host);
    if cfg!(not(feature = "pc")) && ui.links().has_network() {
        let invitation: String<400> = text::format(ui.links().invitation());
        ui.body().paragraph(0, Ink::Strong, invitation);
    } else {
        let advice = text!(
            "On the other machine, choose Join. Its players appear below.\n\
             If they do not, check that the cable is a null-modem cable."
        );
        ui.body().paragraph(1, Ink::Plain, advice);
    }
    super::draw_players(ui, link);
    if has_saved_game {
        ui.corner(Ink::Plain, text!("A saved game, in round {}", setup.game.position().round()));
    } else {
        ui.corner(Ink::Plain, text!("{} rules", options::rules_name(&setup.preferences.rules)));
    }
}

/// Returns `None` if it was interrupted.
fn ask(ui: &mut Ui, host: &Host) -> Option<Choice> {
    let is_new = host.may_add_or_remove();
    let choices = [
        (Button::new(text!("(S)tart")), Choice::Start),
        (Button::new(text!("(A)dd person")).only_if(is_new), Choice::AddPerson),
        (Button::new(text!("Add (c)omputer")).only_if(is_new), Choice::AddComputer),
        (Button::new(text!("(P)layers")), Choice::Players),
        (Button::new(text!("(O)ptions")).only_if(is_new), Choice::Options),
        (Button::new(text!("(L)oad")), Choice::Load),
        (Button::legend(Key::Escape, text!("Stop hosting")), Choice::Leave),
    ];
    ui.unless_woken(|ui| prompt::ask(ui, text!("Press S when everyone is here."), &choices))
}

#[inline(never)] // Holds an index of the saves.
fn start_new_game(
    ui: &mut Ui,
    host: &Host,
    setup: &mut Setup,
    fixed_seed: Option<u64>,
    ancestors: Ancestors,
) -> LineOfPlay {
    let mut index = SaveIndex::new();
    slots::read_index(ui, &mut index);
    let seed = fixed_seed.or_else(|| ui.links().secret_seed());
    let id = GameId { seed: shared::new_seed(ui, seed), serial: index.next_number() };
    NewGame::with_names(setup.preferences, &host.roster().names).start(id, setup.game);
    LineOfPlay::with_ancestors(&index, ancestors)
}

#[inline(never)] // Holds an index of the saves.
fn load(ui: &mut Ui, host: &mut Host, setup: &mut Setup, saved_line: &mut Option<LineOfPlay>) {
    let mut index = SaveIndex::new();
    slots::read_index(ui, &mut index);
    let Some(slot) = slots::pick(ui, &mut index, Purpose::Resume) else { return };
    *saved_line = title::resume(ui, &index, slot, setup.game);
    if saved_line.is_some() {
        host.seat_saved_game(setup.game);
    } else {
        // The failure may have overwritten a game that was loaded before.
        host.return_to_lobby();
    }
}
