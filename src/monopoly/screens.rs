//! Everything that Monopoly's players see. No screen decides a rule: each only
//! asks the position what is due, and offers it a move.

mod animation;
mod auction;
mod board;
mod business;
mod card_texts;
mod deeds;
mod ending;
mod estate;
mod horsetrade;
mod input;
mod log;
mod saving;
mod scene;
mod setup;
mod table;
mod title;
mod trouble;
mod turn;

use crate::machine::Machine;
use crate::ui::Ui;

/// Plays one game, from the title page to its end or until the players leave.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, "MONOPOLY.HLP");
    // The launcher reports a fault in the settings, but this may be run without it.
    if let Some(problem) = ui.load_settings(seed) {
        ui.hint(problem);
    }
    let mut game = None;
    title::choose_game(ui, &mut game);
    if let Some(game) = &mut game {
        table::Table::new(ui, game).play();
    }
}
