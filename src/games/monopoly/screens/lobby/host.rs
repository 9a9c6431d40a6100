//! The host's lobby: who has joined, the seats, the rules, and the start of the game.

use heapless::String;

use super::Setup;
use crate::dos::far::Text;
use crate::games::monopoly::link::{Holder, Host};
use crate::games::monopoly::rules::MAX_PLAYERS;
use crate::games::monopoly::save::SaveIndex;
use crate::games::monopoly::save::line_of_play::LineOfPlay;
use crate::games::monopoly::screens::background::{Ui, links};
use crate::games::monopoly::screens::game_loop;
use crate::games::monopoly::screens::input::ask_level;
use crate::games::monopoly::screens::linked::{hosted_game, players};
use crate::games::monopoly::screens::setup::new_game::{self, NewGame};
use crate::games::monopoly::screens::setup::slots::{self, Purpose};
use crate::games::monopoly::screens::setup::{boards, options, title};
use crate::games::monopoly::session::game::GameId;
use crate::games::shared;
use crate::machine::{Key, Links, Role, TICKS_PER_SECOND, Ticks};
use crate::storage::records::Ancestors;
use crate::text;
use crate::ui::{Button, Ink, Interrupt, UiResult, prompt};

/// The longest that a host waits for its guests to have its last messages.
const DELIVERY_TIME: Ticks = 5 * TICKS_PER_SECOND;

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

pub(super) fn run(ui: &mut Ui, name: &str, setup: &mut Setup) -> UiResult {
    add_seat(ui, name, Holder::Here);
    hosted_game::resume_code(ui);
    let mut fixed_seed = setup.settings.seed;
    let mut ancestors = Ancestors::default();
    while let Some(line) = gather(ui, setup, fixed_seed, ancestors)? {
        host_of(ui).0.start_game(setup.game);
        ui.work.start(&mut ui.console, setup.game, Some(line), false);
        hosted_game::remember(ui);
        boards::restore(ui, setup.game.board)?;
        let result = game_loop::play(ui, setup.settings, setup.game, setup.preferences);
        if ui.work.session.question().is_none() {
            hosted_game::remember(ui);
            finish_sending(ui)?;
        } else if result.is_err() && !ui.work.autosave.saver.has_unsaved_changes() {
            let (host, links) = host_of(ui);
            host.say_goodbye(links);
            // No move may come after the save.
            ui.work.stop();
            finish_sending(ui)?;
        }
        ancestors = result?;
        ui.work.stop();
        host_of(ui).0.return_to_lobby();
        // With a fixed seed, a rematch must still have other dice.
        fixed_seed = fixed_seed.map(|seed| seed.wrapping_add(1));
    }
    Ok(())
}

fn host_of<'a>(ui: &'a mut Ui) -> (&'a mut Host, &'a mut dyn Links) {
    ui.work.host_with_links(&mut ui.console).expect("this is the host's lobby")
}

/// Waits a while for the guests to have all that they were sent.
fn finish_sending(ui: &mut Ui) -> UiResult {
    let deadline = ui.machine().ticks() + DELIVERY_TIME;
    while ui.machine().ticks() < deadline {
        let (host, links) = host_of(ui);
        if host.is_all_delivered(links) {
            break;
        }
        ui.work.take_changes();
        if ui.hold(1) == Err(Interrupt::Shutdown) {
            return Err(Interrupt::Shutdown);
        }
    }
    Ok(())
}

/// A guest may have taken the name, or the last seat, while the host was typing.
fn add_seat(ui: &mut Ui, name: &str, holder: Holder) {
    if let Err(refusal) = host_of(ui).0.add_seat(name, holder) {
        ui.warn(refusal);
    }
}

/// Returns the line of play once the setup holds a game to start, or `None` if the host leaves.
#[inline(never)] // Keeps the lobby off the stack during the game.
fn gather(
    ui: &mut Ui,
    setup: &mut Setup,
    fixed_seed: Option<u64>,
    ancestors: Ancestors,
) -> UiResult<Option<LineOfPlay>> {
    title::load_preferences(ui, setup.preferences);
    let mut saved_line = None;
    loop {
        let (host, links) = host_of(ui);
        host.send_updates(links, None);
        draw(ui, setup, saved_line.is_some());
        let Some(choice) = ask(ui)? else { continue };
        let seat_count = host_of(ui).0.roster().names.len();
        match choice {
            Choice::Start if seat_count < 2 => {
                ui.warn(text!("A game needs two players. Wait for a guest, or add someone."));
            }
            Choice::Start => return Ok(saved_line.or_else(|| Some(start_new_game(ui, setup, fixed_seed, ancestors)))),
            Choice::AddPerson | Choice::AddComputer if seat_count == MAX_PLAYERS => {
                // Translators: P is the key of "(P)layers".
                ui.warn(text!("All eight seats are taken. P can remove one."));
            }
            Choice::AddPerson => {
                if let Some(name) = super::ask_name(ui, text!("Who else plays at this keyboard?"))? {
                    add_seat(ui, &name, Holder::Here);
                }
            }
            Choice::AddComputer => {
                if let Some(level) = ask_level(ui)? {
                    let name = new_game::computer_name(&host_of(ui).0.roster().names);
                    add_seat(ui, &name, Holder::Computer(level));
                }
            }
            Choice::Players => players::change(ui)?,
            Choice::Options => title::edit_options(ui, setup.preferences)?,
            Choice::Load => load(ui, setup, &mut saved_line)?,
            Choice::Leave => {
                if prompt::confirm(ui, text!("Stop hosting (Y/N)?"))? {
                    return Ok(None);
                }
            }
        }
    }
}

fn draw(ui: &mut Ui, setup: &Setup, has_saved_game: bool) {
    draw_window(ui);
    if has_saved_game {
        ui.corner(Ink::Plain, text!("A saved game, in round {}", setup.game.position().round()));
    } else {
        ui.corner(Ink::Plain, options::rules_name(&setup.preferences.rules));
    }
}

fn draw_window(ui: &mut Ui) {
    #[cfg(feature = "invitation")]
    if !links(ui).invitation_link().is_empty() {
        return super::invitation::draw(ui);
    }
    super::open_window(ui, Role::Host);
    if cfg!(not(feature = "pc")) && links(ui).has_network() {
        let invitation: String<400> = text::format(links(ui).invitation());
        ui.body().paragraph(0, Ink::Strong, invitation);
    } else {
        let advice = text!(
            // Translators: Join is "Join one" on the title page.
            "On the other machine, choose Join. Its players appear below.\n\
             If they do not, check that the cable is a null-modem cable."
        );
        ui.body().paragraph(1, Ink::Plain, advice);
    }
    super::draw_players(ui);
}

fn ask(ui: &mut Ui) -> UiResult<Option<Choice>> {
    let is_new = host_of(ui).0.may_add_or_remove();
    const IS_SAVED: Text = text!("A saved game keeps its players and its rules.");
    let choices = [
        // Translators: this and the next five share a row of 61 columns.
        (Button::new(text!("(S)tart")), Choice::Start),
        (Button::new(text!("(A)dd person")).only_if_else_say(is_new, IS_SAVED), Choice::AddPerson),
        (Button::new(text!("Add (c)omputer")).only_if_else_say(is_new, IS_SAVED), Choice::AddComputer),
        (Button::new(text!("(P)layers")), Choice::Players),
        (Button::new(text!("(O)ptions")).only_if_else_say(is_new, IS_SAVED), Choice::Options),
        (Button::new(text!("(L)oad")), Choice::Load),
        (Button::legend(Key::Escape, text!("Stop hosting")), Choice::Leave),
    ];
    // Translators: S is the key of "(S)tart".
    super::ask(ui, text!("Press S when everyone is here."), &choices)
}

#[inline(never)] // Holds an index of the saves.
fn start_new_game(ui: &mut Ui, setup: &mut Setup, fixed_seed: Option<u64>, ancestors: Ancestors) -> LineOfPlay {
    let mut index = SaveIndex::new();
    slots::read_index(ui, &mut index);
    let seed = fixed_seed.or_else(|| links(ui).secret_seed());
    let id = GameId { seed: shared::new_seed(ui, seed), serial: index.next_number() };
    NewGame::with_names(setup.preferences, &host_of(ui).0.roster().names).start(id, setup.game);
    LineOfPlay::with_ancestors(&index, ancestors)
}

#[inline(never)] // Holds an index of the saves.
fn load(ui: &mut Ui, setup: &mut Setup, saved_line: &mut Option<LineOfPlay>) -> UiResult {
    let mut index = SaveIndex::new();
    slots::read_index(ui, &mut index);
    let Some(slot) = slots::pick(ui, &mut index, Purpose::Resume)? else { return Ok(()) };
    *saved_line = title::resume(ui, &index, slot, setup.game)?;
    let (owners, here) = hosted_game::seats_of(ui, setup.game);
    let host = host_of(ui).0;
    if saved_line.is_some() {
        host.seat_saved_game(setup.game, &owners, here);
    } else {
        // The failure may have overwritten a game that was loaded before.
        host.return_to_lobby();
    }
    Ok(())
}
