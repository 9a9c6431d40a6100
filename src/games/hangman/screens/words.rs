//! A person sets the words, with everyone else in the room.

use core::fmt::{self, Display, Write};

use super::review::{Review, Verdict, tag};
use super::{Hangman, MENU, page};
use crate::games::hangman::game::{MAX_WORDS, Words};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::word::{LONGEST, Word};
use crate::ui::{Button, Field, Ink, Ui, dialog};

const REVIEW: Review = Review { noun: "word", most: MAX_WORDS, is_secret: true, top: 9 };

pub(super) enum Typed {
    Word(Word),
    Blank,
    Left,
}

/// Asks for a word, which is masked unless Tab peeks at it.
pub(super) fn ask_word(ui: &mut Ui, question: &dyn Display, field: &mut Field, way_out: Button) -> Typed {
    while field.edit(ui, question, &[(Field::ACCEPT, true), (Field::ERASE, true), (way_out, false)]) {
        match Word::new(field.text().as_bytes()) {
            Some(word) => return Typed::Word(word),
            None if field.text().is_empty() => return Typed::Blank,
            None => ui.warn(text!("A word needs at least one letter.")),
        }
    }
    Typed::Left
}

pub(super) fn word_field() -> Field {
    Field::new("", LONGEST).secret().filtered(|character| match character {
        'A'..='Z' | 'a'..='z' | '-' => Ok(character.to_ascii_uppercase()),
        _ => Err(text!("A word has only the letters A to Z, and hyphens.")),
    })
}

fn masked(word: &Word, is_shown: bool) -> impl Display {
    fmt::from_fn(move |f| {
        word.codes().iter().try_for_each(|&code| f.write_char(if is_shown { code.into() } else { '*' }))
    })
}

fn may_discard(ui: &mut Ui, words: &Words) -> bool {
    words.is_empty() || dialog::confirm(ui, text!("Main menu"), text!("Throw away the words that you have entered?"))
}

impl Hangman<'_, '_> {
    pub(super) fn set_words(&mut self) {
        self.ui.set_help(Topic::MysteryWords);
        let words = &mut Words::new();
        let field = &mut word_field();
        while !words.is_full() {
            match self.take_word(words, words.len(), field, MENU) {
                Typed::Word(word) => {
                    words.extend([word]);
                    *field = word_field();
                }
                Typed::Blank if words.is_empty() => self.ui.warn(text!("Enter at least one word.")),
                Typed::Blank => break,
                Typed::Left if may_discard(self.ui, words) => return,
                Typed::Left => {}
            }
        }
        if self.review_words(words) {
            self.start(&self.save.roster.clone()[1..], words, &[], false);
            self.keep();
            self.play();
        }
    }

    fn take_word(&mut self, words: &Words, place: usize, field: &mut Field, way_out: Button) -> Typed {
        let mut body = page(self.ui, text!("Mystery words"));
        body.put(1, 1, Ink::Strong, text!("{}, please enter up to {MAX_WORDS} mystery words.", self.save.roster[0]));
        body.put(1, 3, Ink::Plain, text!("To enter fewer, press Enter on an empty entry."));
        body.put(1, 4, Ink::Plain, text!("What you type stays hidden, unless you peek with Tab."));
        for (other, word) in words.iter().enumerate() {
            let (x, y) = (1 + other / 6 * 35, REVIEW.top + other % 6);
            body.put(x, y, Ink::Plain, text!("{}: {}", tag(other), masked(word, false)));
        }
        loop {
            let typed = ask_word(self.ui, &text!("Word {} of {MAX_WORDS}:", place + 1), field, way_out);
            let Typed::Word(word) = &typed else { return typed };
            let Some(twin) = (0..words.len()).find(|&other| other != place && words[other] == *word) else {
                return typed;
            };
            if dialog::confirm(self.ui, text!("Same word"), text!("That is word {} already. Use it twice?", tag(twin)))
            {
                return typed;
            }
            field.select_all();
        }
    }

    /// Says whether to play.
    fn review_words(&mut self, words: &mut Words) -> bool {
        let mut is_shown = false;
        loop {
            let mut body = page(self.ui, text!("Check the words"));
            body.put(1, 1, Ink::Strong, text!("{}, are these right?", self.save.roster[0]));
            body.put(
                1,
                3,
                Ink::Plain,
                if is_shown {
                    text!("Tab hides them again.")
                } else {
                    text!("When nobody is looking, Tab shows them.")
                },
            );
            let verdict = REVIEW.ask(self.ui, words.iter().map(|word| masked(word, is_shown)));
            is_shown = !is_shown && matches!(verdict, Verdict::Peek);
            match verdict {
                Verdict::Done if self.may_start_game() => return true,
                Verdict::Leave if may_discard(self.ui, words) => return false,
                Verdict::Done | Verdict::Leave | Verdict::Peek => {}
                Verdict::Delete(_) if words.len() == 1 => self.ui.warn(text!("A game needs at least one word.")),
                Verdict::Delete(place) => _ = words.remove(place),
                Verdict::Edit(place) => {
                    let field = &mut word_field();
                    words.get(place).inspect(|word| field.prefill(word.as_str()));
                    match (self.take_word(words, place, field, Button::BACK), words.get_mut(place)) {
                        (Typed::Word(word), Some(old)) => *old = word,
                        (Typed::Word(word), None) => words.extend([word]),
                        (Typed::Blank | Typed::Left, _) => {}
                    }
                }
            }
        }
    }
}
