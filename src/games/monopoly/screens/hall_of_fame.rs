//! The hall of fame, which the title page and the end of a game both show.

use super::background::Ui;
use crate::games::monopoly::save::hall_of_fame::{self, HallOfFame};
use crate::games::monopoly::session::game::GameId;
use crate::games::shared::saving;
use crate::ui::{Ink, Rect, Surface, UiResult, prompt};

const LEFT: usize = 10;
const HEADING_ROW: usize = 7;
const MAX_ROUNDS_SHOWN: u32 = 99_999;

/// Shows the hall of fame until a key is pressed.
pub(super) fn show(ui: &mut Ui) -> UiResult {
    draw(ui, None);
    prompt::any_key(ui, text!("Press any key to go back.")).map(drop)
}

/// Loads the list and draws it, with the winners of the game `highlighted` in another color.
#[inline(never)] // Holds the list.
pub(super) fn draw(ui: &mut Ui, highlighted: Option<GameId>) {
    let mut hall = HallOfFame::default();
    let _ = saving::load_or_warn(ui, hall_of_fame::FILE, &mut hall);
    let mut body = ui.window(Rect::SCREEN, Surface::Panel, text!("Hall of fame"));
    body.banner(1, Ink::Key, "MONOPOLY");
    // Translators: headings of at most 13, 13, 9, 7 and 10 columns.
    let headings = [text!("Winner"), text!("Worth"), text!("Players"), text!("Rounds"), text!("Date")];
    let [winner, worth, players, rounds, date] = headings;
    body.put(LEFT + 4, HEADING_ROW, Ink::Frame, text!("{winner:<13}{worth:>14}{players:>10}{rounds:>8}  {date}"));
    for (rank, winner) in (1..=hall_of_fame::WINNERS_SHOWN).zip(hall.winners.iter()) {
        let ink = if Some(winner.game) == highlighted { Ink::Good } else { Ink::Strong };
        let name = winner.name.as_str();
        let rounds = winner.rounds.min(MAX_ROUNDS_SHOWN);
        let date = winner.date.day_only();
        let line = text!("{rank:>2}. {name:<13}{:>14}{:>10}{rounds:>8}  {date}", winner.worth, winner.players);
        body.put(LEFT, HEADING_ROW + rank, ink, line);
    }
    if hall.winners.is_empty() {
        body.center(HEADING_ROW + 3, Ink::Plain, text!("Nobody yet. Win a game to put your name here!"));
    }
}
