//! The computer guesses a person's word: one that is typed, or one that is only thought of.

use core::fmt;

use super::Ui;
use super::autosave::Autosave;
use super::board::{self, Board};
use super::catalog::Catalog;
use super::computer_player::{self, ComputerPlayer};
use super::page::{self, Flow, MAIN_MENU};
use super::thinking;
use super::words::{self, WordInput};
use crate::dos::far::Text;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::puzzle::{Guess, Outcome, Puzzle, RepeatRule, State};
use crate::games::hangman::save::ComputerTurn;
use crate::games::hangman::solver::Solver;
use crate::machine::Key;
use crate::storage::schedule::Change;
use crate::ui::{Button, Field, Ink, UiResult, dialog, prompt};

const INTRODUCTION: Text = text!(
    "Type any word, and I will try to guess it. I promise not to look: \
     I see only the blanks, and which of my letters were right."
);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    TypedWords,
    ThoughtWords,
    /// One typed word, whose misses count in the match.
    MatchTurn,
}

pub(super) fn play_typed_words(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    // Either way the menu comes next.
    run(ui, save, Mode::TypedWords).map(drop)
}

pub(super) fn play_thought_words(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    run(ui, save, Mode::ThoughtWords).map(drop)
}

pub(super) fn play_match_turn(ui: &mut Ui, save: &mut Autosave) -> UiResult<Flow> {
    run(ui, save, Mode::MatchTurn)
}

/// Guesses one word after another, until the player goes back to the menu or a match's turn is over.
#[inline(never)] // The solver is large.
fn run(ui: &mut Ui, save: &mut Autosave, mode: Mode) -> UiResult<Flow> {
    let solver = &mut Solver::default();
    let catalog = &mut Catalog::new(&save.alphabet);
    let computer = &mut ComputerPlayer::new(ui, solver, catalog, &mut save.used_words)?;
    loop {
        let flow = if mode == Mode::ThoughtWords {
            thinking::play_word(ui, save, computer)?
        } else {
            play_typed_word(ui, save, computer, mode)?
        };
        if flow == Flow::Back || mode == Mode::MatchTurn {
            return Ok(flow);
        }
    }
}

/// Returns `None` if the player goes back, which drops what has been typed.
#[inline(never)] // Holds a field.
fn ask_for_word(ui: &mut Ui, save: &mut Autosave, is_match: bool, mut field: Field) -> UiResult<Option<Puzzle>> {
    loop {
        let input = words::ask_word(ui, &text!("Your mystery word:"), &mut field, MAIN_MENU, &mut |ui, typed| {
            *save.data.computer_turn_mut(is_match) = ComputerTurn::Typing(typed);
            save.note_quietly(ui, Change::Typing);
        })?;
        match input {
            WordInput::Word(word) => return Ok(Some(Puzzle::new(word, save.data.miss_limit, save.alphabet))),
            WordInput::Blank => ui.warn(text!("Type a word first.")),
            WordInput::Canceled => return Ok(None),
        }
    }
}

#[inline(never)] // Holds a puzzle and a field.
fn play_typed_word(ui: &mut Ui, save: &mut Autosave, computer: &mut ComputerPlayer, mode: Mode) -> UiResult<Flow> {
    let is_match = mode == Mode::MatchTurn;
    let title = if is_match { text!("Match: the computer's turn") } else { text!("The computer guesses") };
    ui.set_help(Topic::ComputerGuesses);
    page::open(ui, title).paragraph(1, Ink::Plain, INTRODUCTION);
    let puzzle = match save.data.computer_turn_mut(is_match) {
        ComputerTurn::Guessing(puzzle) => Some(puzzle.clone()),
        ComputerTurn::Typing(typed) => {
            let field = words::resumed_field(ui, &save.alphabet, typed);
            ask_for_word(ui, save, is_match, field)?
        }
    };
    let Some(mut puzzle) = puzzle else {
        *save.data.computer_turn_mut(is_match) = ComputerTurn::default();
        return Ok(Flow::Back);
    };
    let [player_misses, earlier_misses] = save.data.solo.match_totals();
    Board::of(&puzzle, save.data.picture).draw(&mut page::open(ui, title));
    while puzzle.state() == State::InProgress {
        *save.data.computer_turn_mut(is_match) = ComputerTurn::Guessing(puzzle.clone());
        save.note_move(ui)?;
        let Some(letter) = computer.guess(ui, &mut save.used_words, &puzzle.view(), puzzle.misses_left())? else {
            break;
        };
        let Some(outcome) = puzzle.guess(&Guess::Letter(letter), RepeatRule::Strict) else { break };
        let board = Board::of(&puzzle, save.data.picture);
        if board.state != State::InProgress {
            if is_match {
                save.data.solo.add_match_score(board.misses);
            }
            *save.data.computer_turn_mut(is_match) = ComputerTurn::default();
            save.store(ui)?;
        }
        let mut body = page::open(ui, title);
        board.draw(&mut body);
        if is_match {
            board::draw_note(&mut body, 0, text!("You"), &board::misses(player_misses));
            board::draw_note(
                &mut body,
                1,
                text!("The computer"),
                &board::misses(earlier_misses + u32::from(board.misses)),
            );
        } else {
            // Translators: at most 15 columns.
            board::draw_note(&mut body, 0, text!("Words in mind"), &computer.words_in_mind());
        }
        if board.state == State::Lost {
            computer_player::learn(ui, puzzle.word(), puzzle.alphabet())?;
        }
        board.play_tune(ui, outcome);
        let message = fmt::from_fn(|f| match board.state {
            State::InProgress if outcome == Outcome::Hit => write_text!(f, "I try {letter}. It is there!"),
            State::InProgress => write_text!(f, "I try {letter}. A miss."),
            // Translators: {0} is a sentence such as "Hanged!".
            State::Lost if !is_match => write_text!(f, "I try {letter}. {} You win.", board.result()),
            State::Lost | State::Solved => write_text!(f, "I try {letter}. {}", board.result()),
        });
        let next = match board.state {
            State::InProgress => text!("Next guess"),
            _ if is_match => text!("Continue"),
            _ => text!("Another word"),
        };
        let may_give_up = board.state == State::InProgress && !is_match;
        let choices = [
            (Button::legend(Key::Enter, next), Some(Flow::Continue)),
            (Button::legend(Key::Function(2), text!("Another word")).only_if(may_give_up), None),
            (MAIN_MENU, Some(Flow::Back)),
        ];
        loop {
            match prompt::ask(ui, &message, &choices)? {
                Some(Flow::Continue) => break,
                Some(Flow::Back) => return Ok(Flow::Back),
                None if dialog::confirm(ui, text!("Another word"), text!("Stop here, and type another word?"))? => {
                    save.data.computer_turn = ComputerTurn::default();
                    save.note_move(ui)?;
                    return Ok(Flow::Continue);
                }
                None => {}
            }
        }
    }
    *save.data.computer_turn_mut(is_match) = ComputerTurn::default();
    Ok(Flow::Continue)
}
