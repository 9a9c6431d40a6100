//! The computer guesses a person's word.

use core::fmt;

use super::gallows::{self, Answer};
use super::page::{self, Flow, MAIN_MENU};
use super::word_lists;
use super::words::{self, WordInput};
use crate::dos::far::Text;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list_cache::ListCache;
use crate::games::hangman::puzzle::{Outcome, Puzzle, RepeatRule, State};
use crate::games::hangman::solver::Solver;
use crate::games::shared::file_list::FileList;
use crate::machine::Key;
use crate::ui::{Button, Ink, Ui, prompt};

const TITLE: Text = text!("The computer guesses");
const INTRODUCTION: Text = text!(
    "Type any word, and I will try to guess it. I promise not to look: \
     I see only the blanks, and which of my letters were right."
);

/// Guesses one word after another, until the player goes back to the menu.
#[inline(never)] // The solver is large.
pub(super) fn run(ui: &mut Ui, cache: &mut ListCache) {
    ui.set_help(Topic::ComputerGuesses);
    let lists = word_lists::find(ui);
    cache.clear();
    let mut solver = Solver::default();
    loop {
        page::open(ui, TITLE).paragraph(1, Ink::Plain, INTRODUCTION);
        match words::ask_word(ui, &text!("Your mystery word:"), &mut words::word_field(), MAIN_MENU) {
            WordInput::Word(word) => {
                if guess_word(ui, &mut solver, &lists, cache, Puzzle::new(word)) == Flow::Back {
                    return;
                }
            }
            WordInput::Blank => ui.warn(text!("Type a word first.")),
            WordInput::Canceled => return,
        }
    }
}

fn guess_word(ui: &mut Ui, solver: &mut Solver, lists: &FileList, cache: &mut ListCache, mut puzzle: Puzzle) -> Flow {
    gallows::draw(&mut page::open(ui, TITLE), &puzzle, Answer::Hidden);
    prompt::status(ui, text!("Let me think..."));
    ui.show();
    while puzzle.state() == State::InProgress
        && let Some(letter) = solver.guess(&puzzle.view(), |on_word| word_lists::read_all(ui, lists, cache, on_word))
        && let Some(outcome) = puzzle.guess(letter, RepeatRule::Strict)
    {
        let mut body = page::open(ui, TITLE);
        gallows::draw(&mut body, &puzzle, Answer::ShownIfLost);
        gallows::draw_note(&mut body, 0, text!("Words in mind"), solver.candidate_count());
        gallows::play_tune(ui, outcome, &puzzle);
        let message = fmt::from_fn(|f| match puzzle.state() {
            State::InProgress if outcome == Outcome::Hit => write_text!(f, "I try {letter}. It is there!"),
            State::InProgress => write_text!(f, "I try {letter}. A miss."),
            State::Lost => write_text!(f, "I try {letter}. {} You win.", gallows::result_message(&puzzle)),
            State::Solved => write_text!(f, "I try {letter}. {}", gallows::result_message(&puzzle)),
        });
        let next = if puzzle.state() == State::InProgress { text!("Next guess") } else { text!("Another word") };
        let choices = [(Button::legend(Key::Enter, next), Flow::Continue), (MAIN_MENU, Flow::Back)];
        if prompt::ask(ui, message, &choices) == Flow::Back {
            return Flow::Back;
        }
    }
    Flow::Continue
}
