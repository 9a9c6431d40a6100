//! The picture of a puzzle: the gallows, the misses and the word.

use crate::dos::far::Text;
use crate::games::hangman::puzzle::{BLANK, MAX_MISSES, Outcome, Puzzle, State};
use crate::games::hangman::word::Letter;
use crate::ui::{Ink, Note, Pane, Rect, Surface, Ui, tune};

const PICTURE: Rect = Rect::new(18, 1, 32, 11);
const WORD_ROW: usize = 13;
/// The row of letters that can be clicked, each two columns wide.
const ALPHABET: Rect = Rect::new(8, 16, 2 * Letter::COUNT, 1);
const WOOD: Ink = Ink::Seat(4);

/// What each miss adds: its column and row, its ink, and its lines.
const PIECES: [(usize, usize, Ink, Text); MAX_MISSES as usize] = [
    (3, 10, WOOD, text!("██████████████████████████")),
    (7, 1, WOOD, text!("██\n██\n██\n██\n██\n██\n██\n██\n██")),
    (7, 0, WOOD, text!("▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄")),
    (9, 1, WOOD, text!(" ▄█▀\n█▀")),
    (20, 1, Ink::Key, text!("│\n│")),
    (18, 3, Ink::Strong, text!(".-┴-.\n(o.o)")),
    (18, 5, Ink::Good, text!(" ▐█▌\n ▐█▌\n ▐█▌")),
    (17, 5, Ink::Strong, text!(" /\n/")),
    (22, 5, Ink::Strong, text!("\\\n \\")),
    (17, 8, Ink::Frame, text!(" _/")),
    (21, 8, Ink::Frame, text!("\\_")),
];

const HIT: &[Note] = &tune([("E5", 2), ("G5", 2)]);
const MISS: &[Note] = &tune([("A3", 4)]);
const SOLVED: &[Note] = &tune([("C5", 2), ("E5", 2), ("G5", 2), ("C6", 5)]);
const LOST: &[Note] = &tune([("G3", 4), ("Gb3", 4), ("F3", 4), ("E3", 7)]);

/// Draws in a page's body. With `reveals`, the letters that were not found show too.
pub(super) fn draw(body: &mut Pane, puzzle: &Puzzle, reveals: bool) {
    let mut picture = body.patch(PICTURE, Surface::Desktop);
    for (x, y, ink, lines) in PIECES.into_iter().take(puzzle.misses().into()) {
        picture.picture(x, y, ink, lines);
    }
    match puzzle.state() {
        State::Lost => _ = picture.put(18, 4, Ink::Bad, text!("(x.x)")),
        State::Solved if puzzle.misses() > 5 => _ = picture.put(18, 4, Ink::Good, "(^.^)"),
        _ => {}
    }

    let clue = puzzle.clue();
    body.put(1, 1, Ink::Strong, text!("Misses"));
    body.put(1, 2, Ink::Plain, text!("{} of {MAX_MISSES}", puzzle.misses()));
    for (place, letter) in clue.wrong_letters().iter().enumerate() {
        body.put(1 + place % 4 * 3, 4 + place / 4 * 2, Ink::Bad, letter);
    }
    let left = body.width() / 2 - clue.pattern.len();
    for (place, (&shown, &code)) in clue.pattern.iter().zip(puzzle.word().codes()).enumerate() {
        let (ink, code) = if shown == BLANK && reveals { (Ink::Bad, code) } else { (Ink::Strong, shown) };
        body.glyphs(left + 2 * place, WORD_ROW, ink, &[code]);
    }
    for letter in Letter::all() {
        let code = if clue.tried.contains(letter) { b' ' } else { letter.code() };
        body.glyphs(ALPHABET.x + 2 * letter.index(), ALPHABET.y, Ink::Faint, &[code]);
    }
}

/// The letter at a place in the page's body.
pub(super) fn letter_at(place: (usize, usize)) -> Option<Letter> {
    ALPHABET.contains(place).then(|| Letter::all().nth((place.0 - ALPHABET.x) / 2))?
}

pub(super) fn sound(ui: &mut Ui, outcome: Outcome, puzzle: &Puzzle) {
    ui.play(match (puzzle.state(), outcome) {
        (State::Solved, _) => SOLVED,
        (State::Lost, _) => LOST,
        (State::Open, Outcome::Hit) => HIT,
        (State::Open, _) => MISS,
    });
}
