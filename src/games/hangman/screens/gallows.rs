//! How a puzzle looks and sounds: the gallows, the misses and the word.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::hangman::puzzle::{BLANK, MAX_MISSES, Outcome, Puzzle, State};
use crate::games::hangman::word::Letter;
use crate::ui::{Ink, Note, Pane, Rect, Surface, Ui, tune};

const PICTURE: Rect = Rect::new(18, 1, 32, 11);
const WORD_ROW: usize = 13;
/// The columns that a letter of the word or of the alphabet takes, with the gap after it.
const LETTER_WIDTH: usize = 2;
/// The row of letters that can be clicked.
const ALPHABET: Rect = Rect::new(8, 16, LETTER_WIDTH * Letter::COUNT, 1);
const WRONG_LETTERS_TOP: usize = 4;
const WRONG_LETTERS_PER_ROW: usize = 4;
const WRONG_LETTER_WIDTH: usize = 3;
/// Where the notes to the right of the picture start.
const NOTE_COLUMN: usize = 53;
const ROWS_PER_NOTE: usize = 3;

/// A piece of the drawing, placed within [`PICTURE`].
struct Part {
    x: usize,
    y: usize,
    ink: Ink,
    lines: Text,
}

const WOOD: Ink = Ink::Seat(4);
/// What each miss adds.
const PARTS: [Part; MAX_MISSES as usize] = [
    Part {
        x: 3, y: 10, ink: WOOD, lines: text!("██████████████████████████")
    },
    Part {
        x: 7, y: 1, ink: WOOD, lines: text!("██\n██\n██\n██\n██\n██\n██\n██\n██")
    },
    Part { x: 7, y: 0, ink: WOOD, lines: text!("▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄") },
    Part { x: 9, y: 1, ink: WOOD, lines: text!(" ▄█▀\n█▀") },
    Part { x: 20, y: 1, ink: Ink::Key, lines: text!("│\n│") },
    Part { x: 18, y: 3, ink: Ink::Strong, lines: text!(".-┴-.\n(o.o)") },
    Part { x: 18, y: 5, ink: Ink::Good, lines: text!(" ███\n ███\n ███") },
    Part { x: 17, y: 5, ink: Ink::Strong, lines: text!(" /\n/") },
    Part { x: 22, y: 5, ink: Ink::Strong, lines: text!("\\\n \\") },
    Part { x: 17, y: 8, ink: Ink::Frame, lines: text!(" _/") },
    Part { x: 21, y: 8, ink: Ink::Frame, lines: text!("\\_") },
];
/// The miss that adds the head.
const MISSES_FOR_HEAD: u8 = 6;
const LOST_FACE: Part = Part { x: 18, y: 4, ink: Ink::Bad, lines: text!("(x.x)") };
const SOLVED_FACE: Part = Part { ink: Ink::Good, lines: text!("(^.^)"), ..LOST_FACE };

const HIT: &[Note] = &tune([("E5", 2), ("G5", 2)]);
const MISS: &[Note] = &tune([("A3", 4)]);
const SOLVED: &[Note] = &tune([("C5", 2), ("E5", 2), ("G5", 2), ("C6", 5)]);
const LOST: &[Note] = &tune([("G3", 4), ("Gb3", 4), ("F3", 4), ("E3", 7)]);

/// Whether the letters that were not found are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Hidden,
    ShownIfLost,
}

impl Part {
    fn draw(&self, picture: &mut Pane) {
        picture.picture(self.x, self.y, self.ink, self.lines);
    }
}

/// Draws a puzzle in a page's body.
pub(super) fn draw(body: &mut Pane, puzzle: &Puzzle, answer: Answer) {
    draw_picture(&mut body.patch(PICTURE, Surface::Desktop), puzzle);

    let view = puzzle.view();
    body.put(1, 1, Ink::Strong, text!("Misses"));
    body.put(1, 2, Ink::Plain, text!("{} of {MAX_MISSES}", puzzle.misses()));
    for (index, letter) in view.wrong_letters().iter().enumerate() {
        let x = 1 + index % WRONG_LETTERS_PER_ROW * WRONG_LETTER_WIDTH;
        let y = WRONG_LETTERS_TOP + index / WRONG_LETTERS_PER_ROW * 2;
        body.put(x, y, Ink::Bad, letter);
    }

    let shows_answer = answer == Answer::ShownIfLost && puzzle.state() == State::Lost;
    let left = (body.width() - LETTER_WIDTH * view.pattern.len()) / 2;
    for (index, (&shown, &actual)) in view.pattern.iter().zip(puzzle.word().as_bytes()).enumerate() {
        let (ink, glyph) = if shown == BLANK && shows_answer { (Ink::Bad, actual) } else { (Ink::Strong, shown) };
        body.glyphs(left + LETTER_WIDTH * index, WORD_ROW, ink, &[glyph]);
    }

    for letter in Letter::all() {
        let glyph = if view.tried.contains(letter) { b' ' } else { letter.to_ascii() };
        body.glyphs(ALPHABET.x + LETTER_WIDTH * letter.index(), ALPHABET.y, Ink::Faint, &[glyph]);
    }
}

fn draw_picture(picture: &mut Pane, puzzle: &Puzzle) {
    for part in PARTS.iter().take(puzzle.misses().into()) {
        part.draw(picture);
    }
    match puzzle.state() {
        State::Lost => LOST_FACE.draw(picture),
        State::Solved if puzzle.misses() >= MISSES_FOR_HEAD => SOLVED_FACE.draw(picture),
        State::Solved | State::InProgress => {}
    }
}

/// Writes a heading and a value to the right of the picture. The top note has index 0.
pub(super) fn draw_note(body: &mut Pane, index: usize, heading: Text, value: impl Display) {
    let y = PICTURE.y + ROWS_PER_NOTE * index;
    body.put(NOTE_COLUMN, y, Ink::Strong, heading);
    body.part(Rect::new(NOTE_COLUMN, 0, body.width() - NOTE_COLUMN, WORD_ROW)).paragraph(y + 1, Ink::Plain, value);
}

/// Returns the letter of the alphabet at a column and row of the page's body.
pub(super) fn letter_at((x, y): (usize, usize)) -> Option<Letter> {
    if !ALPHABET.contains((x, y)) {
        return None;
    }
    Letter::all().nth((x - ALPHABET.x) / LETTER_WIDTH)
}

/// Starts the tune for the guess that was just made.
pub(super) fn play_tune(ui: &mut Ui, outcome: Outcome, puzzle: &Puzzle) {
    ui.play(match puzzle.state() {
        State::Solved => SOLVED,
        State::Lost => LOST,
        State::InProgress if outcome == Outcome::Hit => HIT,
        State::InProgress => MISS,
    });
}

/// Says how a finished puzzle ended.
pub(super) fn result_message(puzzle: &Puzzle) -> impl Display {
    fmt::from_fn(|f| match (puzzle.state(), puzzle.misses()) {
        (State::Lost, _) => write_text!(f, "Hanged!"),
        (_, 0) => write_text!(f, "Solved without a miss!"),
        (_, 1) => write_text!(f, "Solved with 1 miss!"),
        (_, misses) => write_text!(f, "Solved with {misses} misses!"),
    })
}
