//! The computer guesses a person's word.

use core::fmt;

use super::words::{Typed, ask_word, word_field};
use super::{Hangman, MENU, find_lists, gallows, page, play};
use crate::dos::far::Text;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::Lists;
use crate::games::hangman::puzzle::{Outcome, Puzzle, State};
use crate::games::hangman::solver::Solver;
use crate::machine::Key;
use crate::ui::{Button, Ink, Ui, prompt};

const TITLE: Text = text!("The computer guesses");

impl Hangman<'_, '_> {
    #[inline(never)] // Or the solver would stay on the stack under every other screen.
    pub(super) fn computer_guesses(&mut self) {
        let (ui, lists, solver) = (&mut *self.ui, &mut Lists::new(), &mut Solver::default());
        ui.set_help(Topic::ComputerGuesses);
        find_lists(ui, lists);
        loop {
            page(ui, TITLE).paragraph(1, Ink::Plain, text!("Type any word, and I will try to guess it. I promise not to look: I see only the blanks, and which of my letters were right."));
            match ask_word(ui, &text!("Your mystery word:"), &mut word_field(), MENU) {
                Typed::Word(word) if !guess(ui, solver, lists, &mut Puzzle::new(word.clone())) => return,
                Typed::Word(_) => {}
                Typed::Blank => ui.warn(text!("Type a word first.")),
                Typed::Left => return,
            }
        }
    }
}

/// Says whether another word is wanted.
fn guess(ui: &mut Ui, solver: &mut Solver, lists: &Lists, puzzle: &mut Puzzle) -> bool {
    gallows::draw(&mut page(ui, TITLE), puzzle, false);
    prompt::status(ui, text!("Let me think..."));
    ui.show();
    while let Some(letter) = solver.guess(ui.files(), lists, &puzzle.clue()) {
        let Some(outcome) = puzzle.guess(letter, false) else { break };
        let mut body = page(ui, TITLE);
        gallows::draw(&mut body, puzzle, puzzle.state() == State::Lost);
        body.put(53, 1, Ink::Strong, text!("Words in mind"));
        body.put(53, 2, Ink::Plain, solver.words_in_mind());
        gallows::sound(ui, outcome, puzzle);
        let remark = fmt::from_fn(|f| match (puzzle.state(), outcome) {
            (State::Open, Outcome::Hit) => write_text!(f, "I try {letter}. It is there!"),
            (State::Open, _) => write_text!(f, "I try {letter}. A miss."),
            (State::Lost, _) => write_text!(f, "I try {letter}. {} You win.", play::verdict(puzzle)),
            (State::Solved, _) => write_text!(f, "I try {letter}. {}", play::verdict(puzzle)),
        });
        let is_open = puzzle.state() == State::Open;
        let next = Button::legend(Key::Enter, if is_open { text!("Next guess") } else { text!("Another word") });
        let goes_on = prompt::ask(ui, remark, &[(next, true), (MENU, false)]);
        if !goes_on || !is_open {
            return goes_on;
        }
    }
    true
}
