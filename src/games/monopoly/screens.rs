//! Everything that Monopoly's players see. The screens only show and ask; the session decides.
//!
//! Imports point one way, down this list:
//!
//! | modules | their job |
//! | --- | --- |
//! | `lobby` | opens a link, and gathers the players of a linked game |
//! | `game_loop` | the one loop of a game, which picks the screen for the session's question |
//! | `turn` | the questions and menus of a turn |
//! | `driver` | passes answers to the session and shows their effects |
//! | `auction`, `trade`, `estate`, `results`, `saving` | screens that return what the player chose |
//! | `pages`, `catch_up`, `comments` | the log and other pages that keep up with the session |
//! | `chat`, `linked` | the chat and the players of a linked game |
//! | `setup` | the title page, the options and the saved games |
//! | `board`, `hall_of_fame`, `input` | the board, its pages, the hall of fame, and small prompts |
//! | `background` | the session, the clock, the autosave and the link, which go on under every page |

mod auction;
mod background;
mod board;
mod catch_up;
mod chat;
mod comments;
mod driver;
mod estate;
mod game_loop;
mod hall_of_fame;
mod input;
mod linked;
mod lobby;
mod pages;
mod results;
mod saving;
mod setup;
mod trade;
mod turn;

pub use lobby::Entrance;

use super::help_topics::Topic;
use super::rules::town;
use super::save::preferences::Preferences;
use super::session::game::Game;
use crate::games::shared::settings;
use crate::machine::Machine;
use crate::storage::settings::{Problem, Settings};
use crate::ui::{Console, UiResult};
use background::{Background, Ui};
use lobby::Setup;
use setup::title::{self, Start};
use setup::{boards, new_game};

pub(crate) const MAX_CATALOG_SIZE: usize = 24 * 1024;

/// Plays a game and any rematches, from the title page until the players leave.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    start(machine, seed, None);
}

/// Goes straight to the lobby of a linked game. The machine's links must be open.
pub fn run_linked(machine: &mut dyn Machine, seed: Option<u64>, entrance: Entrance) {
    start(machine, seed, Some(entrance));
}

fn start(machine: &mut dyn Machine, seed: Option<u64>, entrance: Option<Entrance>) {
    let (settings, problem) = settings::load::<MAX_CATALOG_SIZE>(machine, "MONOPOLY", seed);
    play(machine, &settings, problem.as_ref(), entrance);
}

#[inline(never)] // Its two games would be on the stack while the language loads.
fn play(machine: &mut dyn Machine, settings: &Settings, problem: Option<&Problem>, entrance: Option<Entrance>) {
    let mut sessions_game = Game::default();
    let ui = &mut Ui { console: Console::new(machine, Topic::StartingGame), work: Background::new(&mut sessions_game) };
    settings::apply_and_warn(ui, settings, problem);
    let setup = &mut Setup { settings, game: &mut Game::default(), preferences: &mut Preferences::default() };
    // Whichever way the players leave, the game loop has done any saving.
    let _ = match entrance {
        Some(entrance) => lobby::run(ui, entrance, setup),
        None => play_from_title(ui, setup),
    };
    town::use_standard_names();
}

fn play_from_title(ui: &mut Ui, setup: &mut Setup) -> UiResult {
    let seed = setup.settings.seed;
    let mut line = loop {
        match title::choose_game(ui, seed, setup.game, setup.preferences)? {
            Start::Here(line) => break line,
            Start::Linked(role) => {
                if lobby::open_link(ui, role, setup.settings)? {
                    lobby::run(ui, Entrance { role, name: None, code: "", secret: None }, setup)?;
                }
            }
        }
    };
    boards::restore(ui, setup.game.board)?;
    loop {
        ui.work.start(&mut ui.console, setup.game, Some(line), !setup.preferences.bids_in_turn);
        let ancestors = game_loop::play(ui, setup.settings, setup.game, setup.preferences)?;
        line = new_game::rematch(ui, seed, setup.game, ancestors);
    }
}
