//! What a person has said about a word that they are only thinking of, and whether it can all be true.

use core::fmt::{self, Display};

use heapless::Vec;

use super::alphabet::{Alphabet, Letter, Letters};
use super::puzzle::{BLANK, PuzzleView};
use super::word::Word;

/// A bit for each place in the word. The lowest is for the first place.
pub(super) type Places = u32;

pub(super) struct Interview {
    view: PuzzleView,
    /// The letters that have been asked about, in order.
    asked: Vec<Letter, { Letter::MAX_COUNT }>,
}

/// Two things that were said, and cannot both be true. Places count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contradiction {
    PlaceTaken {
        place: usize,
        letter: Letter,
    },
    NoVowel,
    NoLetterLeft,
    Length {
        said: usize,
        actual: usize,
    },
    /// The word has this letter where the person said that it does not.
    Denied {
        place: usize,
        letter: Letter,
    },
}

impl Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // Translators: {place} is a position in the word, such as 3, and {letter} is a letter, such as E.
            Self::PlaceTaken { place, letter } => write_text!(f, "But you said that letter {place} is {letter}."),
            Self::NoVowel => write_text!(f, "You have said no to every vowel, and to Y. A word needs one of them."),
            Self::NoLetterLeft => write_text!(f, "You have said that no letter goes in the blanks that are left."),
            Self::Length { said, actual } => plural!(
                *said,
                "But you said {said} letter, and that word has {actual}.",
                "But you said {said} letters, and that word has {actual}."
            )
            .fmt(f),
            Self::Denied { place, letter } => write_text!(f, "But you said that letter {place} is not {letter}."),
        }
    }
}

impl Interview {
    pub(super) fn new(length: usize, alphabet: Alphabet) -> Self {
        let pattern = core::iter::repeat_n(BLANK, length).collect();
        Self { view: PuzzleView { pattern, tried: Letters::default(), alphabet }, asked: Vec::new() }
    }

    pub(super) fn view(&self) -> &PuzzleView {
        &self.view
    }

    pub(super) fn misses(&self) -> u8 {
        self.view.wrong_letters().len() as u8
    }

    /// Fails if another letter is said to be at this place, counting from 0.
    pub(super) fn check_place(&self, index: usize) -> Result<(), Contradiction> {
        match self.view.alphabet.letter(self.view.pattern[index]) {
            Some(letter) => Err(Contradiction::PlaceTaken { place: index + 1, letter }),
            None => Ok(()),
        }
    }

    /// Records where a new letter is. An error says what the answers, this one included, now contradict.
    pub(super) fn answer(&mut self, letter: Letter, places: Places) -> Result<(), Contradiction> {
        for (index, shown) in self.view.pattern.iter_mut().enumerate() {
            if places >> index & 1 != 0 {
                *shown = letter.code();
            }
        }
        self.view.tried |= letter;
        self.asked.push(letter).expect("each letter is asked about once");

        let letters = self.view.alphabet.letters();
        let is_vowel =
            |letter: &Letter| Letter::base(letter.code()).is_some_and(|base| b"AEIOUY".contains(&base.code()));
        let wrong_letters = self.view.wrong_letters();
        if self.asked.len() == letters.len() && self.view.blank_count() > 0 {
            Err(Contradiction::NoLetterLeft)
        } else if is_vowel(&letter) && letters.into_iter().filter(is_vowel).all(|vowel| wrong_letters.contains(vowel)) {
            Err(Contradiction::NoVowel)
        } else {
            Ok(())
        }
    }

    /// Forgets the last answer. Returns its letter, if there was one.
    pub(super) fn take_back(&mut self) -> Option<Letter> {
        let letter = self.asked.pop()?;
        self.view.tried = self.view.tried - (Letters::default() | letter);
        for shown in self.view.pattern.iter_mut().filter(|shown| **shown == letter.code()) {
            *shown = BLANK;
        }
        Some(letter)
    }

    /// Fails unless every answer was true of this word.
    pub(super) fn check_word(&self, word: &Word) -> Result<(), Contradiction> {
        if word.letter_count() != self.view.pattern.len() {
            return Err(Contradiction::Length { said: self.view.pattern.len(), actual: word.letter_count() });
        }
        for (index, letter) in word.as_bytes().iter().filter_map(|&code| self.view.alphabet.letter(code)).enumerate() {
            if self.view.pattern[index] != letter.code() {
                self.check_place(index)?;
                if self.view.tried.contains(letter) {
                    return Err(Contradiction::Denied { place: index + 1, letter });
                }
            }
        }
        Ok(())
    }
}
