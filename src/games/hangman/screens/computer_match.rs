//! A match against the computer: its start, the computer's turns, and the result.

use super::Ui;
use super::autosave::Autosave;
use super::computer_guesses;
use super::page::{self, CONTINUE, Flow, MAIN_MENU};
use super::{big_letters, winner};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::solo::MATCH_ROUNDS;
use crate::ui::{Button, Ink, Rect, UiResult, dialog, prompt};
use core::cmp::Ordering;

const TABLE_ROW: usize = 12;
const TABLE_COLUMN: usize = 24;

pub(super) fn confirm_start(ui: &mut Ui) -> UiResult<bool> {
    let rules = text!(
        "You guess a word of mine, and then I guess a word of yours. After {MATCH_ROUNDS} rounds, \
         whoever has made fewer misses wins."
    );
    let choices = [(Button::new(text!("(S)tart the match")).preselected(), true), (Button::BACK, false)];
    dialog::ask(ui, text!("A match against the computer"), rules, &choices)
}

/// Plays the computer's turn and shows the result, if a match has come to those.
pub(super) fn play_until_players_turn(ui: &mut Ui, save: &mut Autosave) -> UiResult<Flow> {
    let turns_played = |save: &Autosave| save.data.solo.current_match.as_ref().map_or(0, |scores| scores.len());
    if !turns_played(save).is_multiple_of(2) {
        let flow = computer_guesses::play_match_turn(ui, save)?;
        save.store(ui)?;
        if flow == Flow::Back {
            return Ok(Flow::Back);
        }
    }
    Ok(if turns_played(save) == 2 * MATCH_ROUNDS { show_result(ui, save)? } else { Flow::Continue })
}

fn show_result(ui: &mut Ui, save: &mut Autosave) -> UiResult<Flow> {
    ui.set_help(Topic::Streaks);
    let solo = &mut save.data.solo;
    let totals = solo.match_totals();
    let result = totals[0].cmp(&totals[1]);
    let banner = match result {
        // Translators: in large letters. This and the next two have at most 11 columns.
        Ordering::Less => text!("YOU WIN!"),
        Ordering::Equal => text!("A TIE!"),
        Ordering::Greater => text!("I WIN!"),
    };
    let verdict = match result {
        Ordering::Less => text!("You made fewer misses, so you win the match!"),
        Ordering::Equal => text!("We made the same number of misses."),
        Ordering::Greater => text!("I made fewer misses, so the computer wins this time."),
    };
    let scores = solo.current_match.clone();
    solo.finish_match(result);
    save.store(ui)?;
    let mut body = page::open(ui, text!("The match is over"));
    winner::draw(&mut body.part(Rect::new(0, 0, body.width(), big_letters::FULL_HEIGHT + 1)), &banner, result.is_lt());
    for round in 1..=MATCH_ROUNDS {
        // Translators: at most 8 columns.
        page::put_cell(&mut body, TABLE_COLUMN, round - 1, TABLE_ROW, Ink::Frame, &text!("Round {round}"));
    }
    page::put_cell(&mut body, TABLE_COLUMN, MATCH_ROUNDS, TABLE_ROW, Ink::Frame, &text!("Total"));
    for (side, name) in [text!("You"), text!("The computer")].into_iter().enumerate() {
        let y = TABLE_ROW + 2 + 2 * side;
        let ink = if totals[side] <= totals[1 - side] { Ink::Good } else { Ink::Strong };
        body.put(8, y, ink, name);
        let rounds = scores.iter().flatten().skip(side).step_by(2).map(|&misses| u32::from(misses));
        for (column, misses) in rounds.chain([totals[side]]).enumerate() {
            page::put_cell(&mut body, TABLE_COLUMN, column, y, ink, &misses);
        }
    }
    if result.is_lt() {
        ui.play(winner::FANFARE);
    }
    prompt::ask(ui, verdict, &[(CONTINUE, Flow::Continue), (MAIN_MENU, Flow::Back)])
}
