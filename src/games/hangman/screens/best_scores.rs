//! The streaks and best scores of playing alone.

use super::Ui;
use super::page;
use crate::games::hangman::bank::Level;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::solo::{MatchRecord, Record, Solo};
use crate::text;
use crate::ui::{Button, Ink, UiResult, prompt};

const HEADING_ROW: usize = 1;
const TABLE_COLUMN: usize = 14;
const SUMMARY_COLUMN: usize = 22;

pub(super) fn show(ui: &mut Ui, solo: &Solo) -> UiResult {
    ui.set_help(Topic::Streaks);
    let mut body = page::open(ui, text!("Your best scores"));
    let headings = [
        // Translators: this heading and the next five have two lines of at most 8 columns.
        text!("Best\nstreak"),
        text!("Best\nscore"),
        text!("Streak\nnow"),
        text!("Score\nnow"),
        text!("Words\nsolved"),
        text!("Words\nplayed"),
    ];
    for (column, heading) in headings.into_iter().enumerate() {
        for (row, line) in text::format::<{ 4 * page::CELL_WIDTH }>(heading).split('\n').enumerate() {
            page::put_cell(&mut body, TABLE_COLUMN, column, HEADING_ROW + row, Ink::Frame, &line);
        }
    }
    for (index, record) in solo.records.iter().enumerate() {
        let y = HEADING_ROW + 3 + 2 * index;
        let Record { streak, score, best_streak, best_score, words } = *record;
        // Translators: at most 13 columns.
        body.put(1, y, Ink::Strong, Level::ALL.get(index).map_or(text!("Your lists"), |level| level.name()));
        for (column, number) in [best_streak, best_score, streak, score, words.solved, words.played].iter().enumerate()
        {
            page::put_cell(&mut body, TABLE_COLUMN, column, y, if column < 2 { Ink::Key } else { Ink::Plain }, number);
        }
    }
    let daily = solo.daily.words;
    let MatchRecord { won, tied, lost } = solo.matches;
    body.repeat(1, 12, body.width() - 2, Ink::Frame, '─');
    body.put(1, 14, Ink::Strong, text!("Words of the day"));
    body.put(SUMMARY_COLUMN, 14, Ink::Plain, text!("Solved: {} of {}", daily.solved, daily.played));
    body.put(1, 16, Ink::Strong, text!("Matches"));
    body.put(SUMMARY_COLUMN, 16, Ink::Plain, text!("Won: {won}   Tied: {tied}   Lost: {lost}"));
    prompt::ask(ui, text!("Press Enter to continue."), &[(page::CONTINUE, ()), (Button::BACK, ())])
}
