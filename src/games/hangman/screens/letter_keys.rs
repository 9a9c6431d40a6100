//! The letters that can be clicked, and the keys for those that a keyboard may lack.

use core::fmt::{self, Display};

use crate::games::hangman::alphabet::{Alphabet, Letter, MAX_OWN_LETTERS};
use crate::ui::{Button, Rect};

/// An alphabet laid out in rows, in a window's body.
pub(super) struct LetterKeys {
    pub(super) alphabet: Alphabet,
    pub(super) area: Rect,
    /// In columns, with the gap after a letter.
    pub(super) key_width: usize,
}

impl LetterKeys {
    pub(super) fn button(&self) -> Button<'static> {
        Button::grid(self.area, self.key_width)
    }

    /// Returns each letter in order, with the place of its key.
    pub(super) fn keys(&self) -> impl Iterator<Item = (Letter, Rect)> {
        let Self { area, key_width, .. } = *self;
        let per_row = area.width / key_width;
        self.alphabet.letters().into_iter().enumerate().map(move |(index, letter)| {
            (letter, Rect::new(area.x + index % per_row * key_width, area.y + index / per_row, key_width, 1))
        })
    }

    pub(super) fn letter_at(&self, place: (usize, usize)) -> Option<Letter> {
        self.keys().find(|(_, key)| key.contains(place)).map(|(letter, _)| letter)
    }
}

/// Displays a question, and then which digit types each of an alphabet's own letters, if it has any.
pub(super) fn with_digit_keys(question: &dyn Display, own_letters: [u8; MAX_OWN_LETTERS]) -> impl Display {
    let keys = fmt::from_fn(move |f| {
        for (&code, digit) in own_letters.iter().take_while(|&&code| code != 0).zip(1_usize..) {
            write_text!(f, " {digit}={}", char::from(code))?;
        }
        Ok(())
    });
    fmt::from_fn(move |f| {
        if own_letters[0] == 0 {
            return question.fmt(f);
        }
        // Translators: {keys} is a space and then "1=Ñ" or "1=Ä 2=Ö 3=Ü 4=ß": digits that type those letters.
        write_text!(f, "{question} (Keys:{keys})")
    })
}
