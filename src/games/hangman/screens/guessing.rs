//! Asking for a guess: a letter, the whole word, or the clue.

use super::Ui;
use super::autosave::Autosave;
use super::lookup::Source;
use super::page::{self, Flow};
use super::{board, class, words};
use crate::dos::far::Text;
use crate::games::hangman::list::ShownText;
use crate::games::hangman::puzzle::{Guess, Outcome, Puzzle, State};
use crate::games::hangman::word::{Letter, Word};
use crate::machine::Key;
use crate::ui::{Button, Input, UiResult, prompt};

/// The most keys that a screen adds to the ones for guessing.
pub(super) const MAX_OTHER_KEYS: usize = 6;

/// What the player did.
pub(super) enum Action<T> {
    Guess(Guess),
    Other(T),
    /// The screen must be drawn again.
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Page,
    Class,
}

/// What lasts from one guess to the next, for one word.
pub(super) struct Guessing<'a> {
    layout: Layout,
    /// Where to look for the clue, if the word may have one.
    clue_source: Option<Source<'a>>,
    /// It is empty until it may be shown.
    pub(super) clue: ShownText,
}

#[derive(Clone, Copy)]
enum Choice<T> {
    WholeWord,
    Clue,
    Click,
    Other(T),
}

impl<'a> Guessing<'a> {
    pub(super) fn new(layout: Layout, clue_source: Option<Source<'a>>) -> Self {
        Self { layout, clue_source, clue: ShownText::default() }
    }

    /// Finds the clue if it has been paid for, as in a resumed game, or if the word is over.
    pub(super) fn update_clue(&mut self, ui: &mut Ui, save: &mut Autosave, puzzle: &Puzzle) -> UiResult {
        if puzzle.shows_clue() || puzzle.state() != State::InProgress {
            self.find_clue(ui, save, puzzle.word())?;
        }
        Ok(())
    }

    fn find_clue(&mut self, ui: &mut Ui, save: &mut Autosave, word: &Word) -> UiResult {
        if self.clue.is_empty()
            && let Some(source) = self.clue_source
        {
            self.clue = source.clue(ui, &mut save.used_words, word)?;
        }
        Ok(())
    }

    /// Waits for a guess, or for one of the screen's own keys, of which the first must be Esc.
    pub(super) fn ask<T: Copy>(
        &mut self,
        ui: &mut Ui,
        save: &mut Autosave,
        puzzle: &Puzzle,
        others: &[(Button<'static>, T)],
    ) -> UiResult<Action<T>> {
        const QUESTION: Text = text!("? Type a letter.");
        let offers_clue = self.clue_source.is_some() && !puzzle.shows_clue();
        let (letter_keys, letter_at): (_, fn(_) -> _) = match self.layout {
            Layout::Page => (board::LETTER_KEYS, board::letter_at),
            Layout::Class => (class::LETTER_KEYS, class::letter_at),
        };
        let mut choices = [(Button::BACK.only_if(false), Choice::Clue); MAX_OTHER_KEYS + 3];
        for (index, &(button, other)) in others.iter().enumerate() {
            choices[index] = (button, Choice::Other(other));
        }
        choices[MAX_OTHER_KEYS] = (Button::legend(Key::Tab, text!("Whole word")), Choice::WholeWord);
        choices[MAX_OTHER_KEYS + 1].0 = Button::legend(Key::Char('?'), text!("Clue (1 miss)")).only_if(offers_clue);
        choices[MAX_OTHER_KEYS + 2] = (letter_keys, Choice::Click);
        loop {
            let letter = match prompt::listen(ui, Some(QUESTION), &choices)? {
                Input::Chosen(Choice::Other(other)) => return Ok(Action::Other(other)),
                Input::Chosen(Choice::WholeWord) => return ask_whole_word(ui, puzzle.word()),
                Input::Chosen(Choice::Clue) => return self.ask_for_clue(ui, save, puzzle),
                Input::Chosen(Choice::Click) => match ui.click_in_body().and_then(letter_at) {
                    // Its place is a gap, or shows it as wrong.
                    Some(letter) if puzzle.view().tried.contains(letter) => continue,
                    clicked => clicked,
                },
                Input::Key(_) if ui.keys.last_key_was_held() => continue,
                Input::Key(Key::Char(typed)) => Letter::typed(typed),
                Input::Key(_) => None,
            };
            match letter {
                Some(letter) => return Ok(Action::Guess(Guess::Letter(letter))),
                None => ui.warn(text!("Type a letter from A to Z. Other keys cost nothing.")),
            }
        }
    }

    fn ask_for_clue<T>(&mut self, ui: &mut Ui, save: &mut Autosave, puzzle: &Puzzle) -> UiResult<Action<T>> {
        if puzzle.misses_left() == 1 {
            ui.warn(text!("A clue costs a miss, and one more miss would lose the word."));
            return Ok(Action::Nothing);
        }
        self.find_clue(ui, save, puzzle.word())?;
        if self.clue.is_empty() {
            ui.warn(text!("There is no clue for this word. That cost nothing."));
            return Ok(Action::Nothing);
        }
        Ok(Action::Guess(Guess::Clue))
    }
}

#[inline(never)] // Holds a field.
fn ask_whole_word<T>(ui: &mut Ui, hidden: &Word) -> UiResult<Action<T>> {
    let mut field = words::word_field();
    let question = text!("What is the whole word? A wrong guess costs a miss.");
    while page::edit(ui, &mut field, question, Button::BACK)? == Flow::Continue {
        let Ok(word) = Word::parse(field.text().chars()) else { break };
        if word.letter_count() == hidden.letter_count() {
            return Ok(Action::Guess(Guess::Word(word)));
        }
        ui.warn(text!("That has {} letters, and the word has {}.", word.letter_count(), hidden.letter_count()));
    }
    Ok(Action::Nothing)
}

/// Says what the board does not make plain about a guess.
pub(super) fn explain(ui: &mut Ui, guess: &Guess, outcome: Outcome) {
    match (guess, outcome) {
        (Guess::Word(word), Outcome::Miss) => ui.warn(text!("It is not {word}.")),
        (Guess::Letter(letter), Outcome::RepeatedHit) => {
            ui.warn(text!("Letter used: you have found {letter} already."))
        }
        (Guess::Letter(letter), Outcome::RepeatedMiss) => {
            ui.warn(text!("{letter} was wrong before, and a repeat counts as another miss."));
        }
        (Guess::Letter(letter), Outcome::Forgiven) => {
            ui.warn(text!("{letter} was wrong before. The repeat is forgiven."))
        }
        _ => {}
    }
}
