//! What a person has said about a word that they are only thinking of, and whether it can all be true.

use core::fmt::{self, Display};

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::alphabet::{Alphabet, Letter};
use super::puzzle::{BLANK, MissLimit, PuzzleView};
use super::save::{HalfTyped, ShortBytes};
use super::word::{MAX_WORD_LENGTH, Word};

/// A bit for each place in the word. The lowest is for the first place.
pub(super) type Places = u32;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Interview {
    pub(super) alphabet: Alphabet,
    pub(super) limit: MissLimit,
    /// The word in Latin-1, with [`BLANK`] for each letter that has not been found.
    pattern: ShortBytes,
    /// The codes of the letters that have been asked about, in order.
    asked: ShortBytes,
    pub(super) marks: Marks,
    /// What the person has typed of a word that has won.
    pub(super) typed: HalfTyped,
}

/// An answer that has not been entered yet.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Marks {
    /// The code of the letter that they are for.
    letter: u8,
    pub(super) places: Places,
    pub(super) cursor: usize,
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
    pub(super) fn new(length: usize, alphabet: Alphabet, limit: MissLimit) -> Self {
        let pattern = core::iter::repeat_n(BLANK, length).collect();
        Self { alphabet, limit, pattern, asked: Vec::new(), marks: Marks::default(), typed: HalfTyped::default() }
    }

    pub(super) fn view(&self) -> PuzzleView {
        let pattern = self.pattern.iter().copied().collect();
        PuzzleView { pattern, tried: self.alphabet.letters_of(&self.asked), alphabet: self.alphabet }
    }

    /// Whether a loaded one can be played on.
    pub(super) fn is_legal(&self) -> bool {
        self.alphabet.is_legal()
            && self.limit.is_legal()
            && self.marks.cursor < self.pattern.len()
            && self.pattern.len() <= MAX_WORD_LENGTH
            && self.alphabet.letters_of(&self.asked).len() == self.asked.len()
    }

    /// Starts an answer. Saved marks stay only if they are for this letter: the word lists may have changed since.
    pub(super) fn ask_about(&mut self, letter: Letter) {
        if self.marks.letter != letter.code() {
            let cursor = self.pattern.iter().position(|&shown| shown == BLANK).unwrap_or(0);
            self.marks = Marks { letter: letter.code(), places: 0, cursor };
        }
    }

    /// Fails if another letter is said to be at this place, counting from 0.
    pub(super) fn check_place(&self, index: usize) -> Result<(), Contradiction> {
        match self.alphabet.letter(self.pattern[index]) {
            Some(letter) => Err(Contradiction::PlaceTaken { place: index + 1, letter }),
            None => Ok(()),
        }
    }

    /// Records where a new letter is. An error says what the answers, this one included, now contradict.
    pub(super) fn answer(&mut self, letter: Letter, places: Places) -> Result<(), Contradiction> {
        for (index, shown) in self.pattern.iter_mut().enumerate() {
            if places >> index & 1 != 0 {
                *shown = letter.code();
            }
        }
        self.asked.push(letter.code()).expect("each letter is asked about once");
        self.marks = Marks::default();

        let view = self.view();
        let letters = self.alphabet.letters();
        let is_vowel =
            |letter: &Letter| Letter::base(letter.code()).is_some_and(|base| b"AEIOUY".contains(&base.code()));
        let wrong_letters = view.wrong_letters();
        if self.asked.len() == letters.len() && view.blank_count() > 0 {
            Err(Contradiction::NoLetterLeft)
        } else if is_vowel(&letter) && letters.into_iter().filter(is_vowel).all(|vowel| wrong_letters.contains(vowel)) {
            Err(Contradiction::NoVowel)
        } else {
            Ok(())
        }
    }

    /// Forgets the last answer. Returns its letter, if there was one.
    pub(super) fn take_back(&mut self) -> Option<Letter> {
        let letter = self.alphabet.letter(self.asked.pop()?)?;
        for shown in self.pattern.iter_mut().filter(|shown| **shown == letter.code()) {
            *shown = BLANK;
        }
        Some(letter)
    }

    /// Fails unless every answer was true of this word.
    pub(super) fn check_word(&self, word: &Word) -> Result<(), Contradiction> {
        if word.letter_count() != self.pattern.len() {
            return Err(Contradiction::Length { said: self.pattern.len(), actual: word.letter_count() });
        }
        for (index, letter) in word.as_bytes().iter().filter_map(|&code| self.alphabet.letter(code)).enumerate() {
            if self.pattern[index] != letter.code() {
                self.check_place(index)?;
                if self.asked.contains(&letter.code()) {
                    return Err(Contradiction::Denied { place: index + 1, letter });
                }
            }
        }
        Ok(())
    }
}
