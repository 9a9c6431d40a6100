//! The streaks and best scores of playing alone.

use super::Ui;
use super::page;
use crate::games::hangman::bank::Level;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::solo::{MatchRecord, Record, Solo};
use crate::ui::{Button, Ink, UiResult, prompt};

const HEADING_ROW: usize = 1;
const NUMBER_WIDTH: usize = 9;

pub(super) fn show(ui: &mut Ui, solo: &Solo) -> UiResult {
    ui.set_help(Topic::Streaks);
    let mut body = page::open(ui, text!("Your best scores"));
    body.put(12, HEADING_ROW, Ink::Frame, text!("     Best     Best   Streak    Score    Words    Words"));
    body.put(12, HEADING_ROW + 1, Ink::Frame, text!("   streak    score      now      now   solved   played"));
    for (index, record) in solo.records.iter().enumerate() {
        let y = HEADING_ROW + 3 + 2 * index;
        let Record { streak, score, best_streak, best_score, words } = *record;
        let mut x = 12;
        body.put(1, y, Ink::Strong, Level::ALL.get(index).map_or(text!("Your lists"), |level| level.name()));
        for (column, number) in [best_streak, best_score, streak, score, words.solved, words.played].iter().enumerate()
        {
            x = body.put(x, y, if column < 2 { Ink::Key } else { Ink::Plain }, text!("{number:>NUMBER_WIDTH$}"));
        }
    }
    let daily = solo.daily.words;
    let MatchRecord { won, tied, lost } = solo.matches;
    body.repeat(1, 12, body.width() - 2, Ink::Frame, '─');
    body.put(1, 14, Ink::Strong, text!("Words of the day"));
    body.put(20, 14, Ink::Plain, text!("{} solved, of {} played", daily.solved, daily.played));
    body.put(1, 16, Ink::Strong, text!("Matches"));
    body.put(20, 16, Ink::Plain, text!("{won} won, {tied} tied, {lost} lost"));
    prompt::ask(ui, text!("Press Enter to continue."), &[(page::CONTINUE, ()), (Button::BACK, ())])
}
