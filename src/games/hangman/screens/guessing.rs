//! Asking for a guess: a letter, the whole word, or the clue.

use super::Ui;
use super::autosave::Autosave;
use super::letter_keys::with_digit_keys;
use super::lookup::Source;
use super::page::{self, Flow};
use super::{board, class, words};
use crate::games::hangman::list::ShownText;
use crate::games::hangman::puzzle::{Guess, Outcome, Puzzle, State};
use crate::games::hangman::word::Word;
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
    has_asked: bool,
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
        Self { layout, clue_source, clue: ShownText::default(), has_asked: false }
    }

    /// Finds the clue if it has been paid for, as in a resumed game, or if the word is over.
    pub(super) fn update_clue(&mut self, ui: &mut Ui, save: &mut Autosave, puzzle: &Puzzle) -> UiResult {
        if puzzle.shows_clue() || puzzle.state() != State::InProgress {
            self.find_clue(ui, save, puzzle)?;
        }
        Ok(())
    }

    fn find_clue(&mut self, ui: &mut Ui, save: &mut Autosave, puzzle: &Puzzle) -> UiResult {
        if self.clue.is_empty()
            && let Some(source) = self.clue_source
        {
            self.clue = source.clue(ui, &mut save.used_words, puzzle)?;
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
        let alphabet = *puzzle.alphabet();
        if !core::mem::replace(&mut self.has_asked, true) && alphabet != save.alphabet && !ui.has_message() {
            // Translators: {0} is a language's code, such as EN.
            ui.announce(text!("This game was begun with words in another language ({}).", alphabet.language()));
        }
        let offers_clue = self.clue_source.is_some() && !puzzle.shows_clue();
        let letter_keys = match self.layout {
            Layout::Page => board::letter_keys(alphabet),
            Layout::Class => class::letter_keys(alphabet),
        };
        let mut choices = [(Button::BACK.only_if(false), Choice::Clue); MAX_OTHER_KEYS + 3];
        for (index, &(button, other)) in others.iter().enumerate() {
            choices[index] = (button, Choice::Other(other));
        }
        choices[MAX_OTHER_KEYS] = (Button::legend(Key::Tab, text!("Whole word")), Choice::WholeWord);
        choices[MAX_OTHER_KEYS + 1].0 = Button::legend(Key::Char('?'), text!("Clue (1 miss)")).only_if(offers_clue);
        choices[MAX_OTHER_KEYS + 2] = (letter_keys.button(), Choice::Click);
        loop {
            prompt::status(ui, with_digit_keys(&text!("? Type a letter."), alphabet.own_letters()));
            let letter = match prompt::listen(ui, None, &choices)? {
                Input::Chosen(Choice::Other(other)) => return Ok(Action::Other(other)),
                Input::Chosen(Choice::WholeWord) => return ask_whole_word(ui, puzzle),
                Input::Chosen(Choice::Clue) => return self.ask_for_clue(ui, save, puzzle),
                Input::Chosen(Choice::Click) => match ui.click_in_body().and_then(|place| letter_keys.letter_at(place))
                {
                    // Its place is a gap, or shows it as wrong.
                    Some(letter) if puzzle.view().tried.contains(letter) => continue,
                    clicked => clicked,
                },
                Input::Key(_) if ui.keys.last_key_was_held() => continue,
                Input::Key(Key::Char(typed)) => alphabet.typed(typed),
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
        self.find_clue(ui, save, puzzle)?;
        if self.clue.is_empty() {
            ui.warn(text!("There is no clue for this word. That cost nothing."));
            return Ok(Action::Nothing);
        }
        Ok(Action::Guess(Guess::Clue))
    }
}

#[inline(never)] // Holds a field.
fn ask_whole_word<T>(ui: &mut Ui, puzzle: &Puzzle) -> UiResult<Action<T>> {
    let mut field = words::word_field(puzzle.alphabet());
    let question = text!("What is the whole word? A wrong guess costs a miss.");
    let question = with_digit_keys(&question, field.digit_letters());
    while page::edit(ui, &mut field, &question, Button::BACK)? == Flow::Continue {
        let Ok(word) = Word::parse(field.text().chars()) else { break };
        let typed = word.letter_count();
        let hidden = puzzle.word().letter_count();
        // SS for ß is right in some alphabets, though it is longer.
        if typed == hidden || word.is_spelled_like(puzzle.word(), puzzle.alphabet()) {
            return Ok(Action::Guess(Guess::Word(word)));
        }
        ui.warn(plural!(
            typed,
            "That has {typed} letter, and the word has {hidden}.",
            "That has {typed} letters, and the word has {hidden}."
        ));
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
