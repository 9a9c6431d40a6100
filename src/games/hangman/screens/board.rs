//! How a puzzle looks and sounds: the picture, the misses, the word and the clue.

use core::fmt::{self, Display};

use super::Ui;
use super::letter_keys::LetterKeys;
use super::picture;
use crate::dos::far::Text;
use crate::games::hangman::alphabet::Alphabet;
use crate::games::hangman::list::ShownText;
use crate::games::hangman::puzzle::{BLANK, Outcome, Puzzle, PuzzleView, State};
use crate::games::hangman::save::Picture;
use crate::games::hangman::word::{self, Word};
use crate::ui::{Ink, Note, Pane, Rect, Surface, tune};

const PICTURE: Rect = Rect::new(18, 1, picture::WIDTH, picture::HEIGHT);
pub(super) const WORD_ROW: usize = 13;
/// The columns that a letter of the word or of the alphabet takes, with the gap after it.
pub(super) const LETTER_WIDTH: usize = 2;
const ALPHABET_ROW: usize = 16;
const CLUE: Rect = Rect::new(0, 14, 68, 2);
const WRONG_LETTERS_TOP: usize = 4;
const WRONG_LETTERS_PER_ROW: usize = 4;
const WRONG_LETTER_WIDTH: usize = 3;
/// Where the notes to the right of the picture start.
const NOTE_COLUMN: usize = 53;
const ROWS_PER_NOTE: usize = 3;

const HIT: &[Note] = &tune([("E5", 2), ("G5", 2)]);
const MISS: &[Note] = &tune([("A3", 4)]);
const SOLVED: &[Note] = &tune([("C5", 2), ("E5", 2), ("G5", 2), ("C6", 5)]);
const LOST: &[Note] = &tune([("G3", 4), ("Gb3", 4), ("F3", 4), ("E3", 7)]);

/// What there is to show of a puzzle.
pub(super) struct Board<'a> {
    pub(super) view: PuzzleView,
    pub(super) misses: u8,
    pub(super) limit: u8,
    pub(super) state: State,
    pub(super) picture: Picture,
    /// The word, if the letters that were not found may be shown.
    pub(super) answer: Option<&'a Word>,
}

impl<'a> Board<'a> {
    /// It shows the word if that is lost.
    pub(super) fn of(puzzle: &'a Puzzle, picture: Picture) -> Self {
        let state = puzzle.state();
        let answer = (state == State::Lost).then_some(puzzle.word());
        Self { view: puzzle.view(), misses: puzzle.misses(), limit: puzzle.limit().get(), state, picture, answer }
    }

    /// Returns the word as far as it is shown.
    pub(super) fn shown_word(&self) -> &[u8] {
        self.answer.map_or(&self.view.pattern, Word::as_bytes)
    }

    /// Returns the ink for a character of the word.
    pub(super) fn ink_at(&self, index: usize) -> Ink {
        match self.state {
            State::Lost if self.answer.is_some() && self.view.pattern[index] == BLANK => Ink::Bad,
            State::Solved => Ink::Good,
            _ => Ink::Strong,
        }
    }

    pub(super) fn draw_picture(&self, body: &mut Pane, area: Rect) {
        picture::draw(&mut body.patch(area, Surface::Desktop), self.picture, self.misses, self.limit, self.state);
    }

    /// Draws it in a page's body.
    pub(super) fn draw(&self, body: &mut Pane) {
        self.draw_picture(body, PICTURE);
        // Translators: wrong guesses. At most 16 columns.
        body.put(1, 1, Ink::Strong, text!("Misses"));
        body.put(1, 2, Ink::Plain, text!("{} of {}", self.misses, self.limit));
        let wrong_letters = self.view.wrong_letters();
        let letters = self.view.alphabet.letters();
        for (index, letter) in letters.iter().filter(|&&letter| wrong_letters.contains(letter)).enumerate() {
            let x = 1 + index % WRONG_LETTERS_PER_ROW * WRONG_LETTER_WIDTH;
            let y = WRONG_LETTERS_TOP + index / WRONG_LETTERS_PER_ROW * 2;
            body.glyphs(x, y, Ink::Bad, &[word::glyph(letter.code())]);
        }

        let left = word_column(self.view.pattern.len());
        for (index, &code) in self.shown_word().iter().enumerate() {
            body.glyphs(left + LETTER_WIDTH * index, WORD_ROW, self.ink_at(index), &[word::glyph(code)]);
        }

        for (letter, key) in letter_keys(self.view.alphabet).keys() {
            if !self.view.tried.contains(letter) {
                body.glyphs(key.x, key.y, Ink::Faint, &[word::glyph(letter.code())]);
            }
        }
    }

    /// Starts the tune for the guess that was just made.
    pub(super) fn play_tune(&self, ui: &mut Ui, outcome: Outcome) {
        ui.play(match self.state {
            State::Solved => SOLVED,
            State::Lost => LOST,
            State::InProgress if outcome == Outcome::Hit => HIT,
            State::InProgress => MISS,
        });
    }

    /// Says how a finished puzzle ended.
    pub(super) fn result(&self) -> impl Display {
        fmt::from_fn(|f| match (self.state, self.picture) {
            (State::Lost, Picture::Gallows) => write_text!(f, "Hanged!"),
            (State::Lost, Picture::Snowman) => write_text!(f, "Melted!"),
            _ if self.misses == 0 => write_text!(f, "Solved without a miss!"),
            _ => {
                let count = self.misses;
                plural!(count, "Solved with {count} miss!", "Solved with {count} misses!").fmt(f)
            }
        })
    }
}

/// Displays a count as in "1 miss" or "2 misses".
pub(super) fn misses(count: u32) -> impl Display {
    fmt::from_fn(move |f| plural!(count, "{count} miss", "{count} misses").fmt(f))
}

/// Returns the column of the page's body where a word of this length starts.
pub(super) fn word_column(length: usize) -> usize {
    (CLUE.width - LETTER_WIDTH * length) / 2
}

/// Draws a clue below the word, if there is one.
pub(super) fn draw_clue(body: &mut Pane, clue: &ShownText) {
    if clue.codes().len() <= CLUE.width {
        body.center(CLUE.y + 1, Ink::Key, clue);
    } else {
        body.part(CLUE).paragraph_that_fits(Ink::Key, clue);
    }
}

/// Writes a heading and a value to the right of the picture. The top note has index 0.
pub(super) fn draw_note(body: &mut Pane, index: usize, heading: Text, value: &dyn Display) {
    let y = PICTURE.y + ROWS_PER_NOTE * index;
    body.put(NOTE_COLUMN, y, Ink::Strong, heading);
    body.part(Rect::new(NOTE_COLUMN, 0, body.width() - NOTE_COLUMN, WORD_ROW)).paragraph(y + 1, Ink::Plain, value);
}

/// Returns the row of letters that can be clicked.
pub(super) fn letter_keys(alphabet: Alphabet) -> LetterKeys {
    let count = alphabet.letters().len();
    let area = Rect::new(word_column(count), ALPHABET_ROW, LETTER_WIDTH * count, 1);
    LetterKeys { alphabet, area, key_width: LETTER_WIDTH }
}
