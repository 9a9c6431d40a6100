//! Class mode's teams, and its board with the word in large letters.

use super::Ui;
use super::board::Board;
use super::letter_keys::LetterKeys;
use super::{big_letters, picture};
use crate::games::hangman::alphabet::Alphabet;
use crate::games::hangman::game::{Game, Turn};
use crate::games::hangman::list::ShownText;
use crate::games::hangman::name::{Name, Names};
use crate::games::hangman::puzzle::State;
use crate::games::hangman::word;
use crate::machine::ShownName;
use crate::ui::{Ink, Pane, Rect, Surface};

// These are within the body of a window that fills the screen. A short screen leaves out its first row.
const WORD: Rect = Rect::new(0, 1, 76, big_letters::FULL_HEIGHT);
const PICTURE: Rect = Rect::new(0, WORD.bottom(), picture::WIDTH, picture::HEIGHT);
const TURN: Rect = Rect::new(34, PICTURE.y, 42, 1);
const MISSES_ROW: usize = TURN.y + 1;
const ALPHABET: Rect = Rect::new(TURN.x, MISSES_ROW + 1, TURN.width, 2);
const CLUE: Rect = Rect::new(TURN.x, ALPHABET.bottom(), TURN.width, 3);
const SCORES: Rect = Rect::new(TURN.x, CLUE.bottom(), TURN.width, 4);
const COLOR_COUNT: usize = 8;

/// Returns the names of some teams. Each is called after the color that it is shown in.
pub(super) fn teams(count: u8) -> Names {
    if count == 1 {
        // Translators: the name of the only team, of at most 17 columns.
        return Names::from_array([Name::new(text!("The class"))]);
    }
    let teams = [
        // Translators: a team's name has at most 17 columns.
        text!("Red team"),
        text!("Blue team"),
        text!("Green team"),
        text!("Purple team"),
        text!("Orange team"),
        text!("Teal team"),
    ];
    teams.iter().take(count.into()).map(Name::new).collect()
}

fn color_of(guesser: usize) -> Surface {
    Surface::Seat((guesser % COLOR_COUNT) as u8)
}

/// `turn` is passed separately, because the game may already have moved on from it.
pub(super) fn draw(ui: &mut Ui, game: &Game, turn: Turn, board: &Board, clue: &ShownText, category: Option<ShownName>) {
    ui.window(Rect::SCREEN, Surface::Panel, text!("Word {} of {}", turn.word + 1, game.words().len()));
    if let Some(category) = category {
        ui.corner(Ink::Strong, category);
    }
    let mut body = ui.body();
    big_letters::draw(&mut body.part(WORD), board.shown_word(), &|index| board.ink_at(index));
    board.draw_picture(&mut body, PICTURE);

    let name = &game.guessers()[turn.guesser];
    match board.state {
        State::InProgress => {
            body.patch(TURN, color_of(turn.guesser)).center(0, Ink::Strong, text!("{name}, your guess!"))
        }
        State::Solved => body.patch(TURN, color_of(turn.guesser)).center(0, Ink::Strong, text!("{name} solved it!")),
        State::Lost => {}
    }
    body.put(TURN.x, MISSES_ROW, Ink::Strong, text!("Misses: {} of {}", board.misses, board.limit));
    let wrong_letters = board.view.wrong_letters();
    for (letter, key) in letter_keys(board.view.alphabet).keys() {
        let glyphs = &[b' ', word::glyph(letter.code()), b' '][..key.width];
        if wrong_letters.contains(letter) {
            body.on(Surface::Warning).glyphs(key.x, key.y, Ink::Strong, glyphs);
        } else if !board.view.tried.contains(letter) {
            body.glyphs(key.x, key.y, Ink::Faint, glyphs);
        }
    }
    body.part(CLUE).paragraph_that_fits(Ink::Key, clue);
    draw_scores(&mut body.part(SCORES), game);
}

fn draw_scores(pane: &mut Pane, game: &Game) {
    const POINTS_WIDTH: usize = 3;
    let columns = game.guessers().len().div_ceil(SCORES.height).max(2);
    let width = SCORES.width / columns;
    for (guesser, name) in game.guessers().iter().enumerate() {
        let area = Rect::new(guesser % columns * width, guesser / columns, width - 1, 1);
        let mut cell = pane.patch(area, color_of(guesser));
        cell.glyphs(0, 0, Ink::Strong, &name.codes()[..name.width().min(area.width - POINTS_WIDTH)]);
        cell.right(0, 0, Ink::Strong, game.total(guesser));
    }
}

/// Returns the rows of letters that can be clicked. A key is three columns wide, or two in a long alphabet.
pub(super) fn letter_keys(alphabet: Alphabet) -> LetterKeys {
    let per_row = alphabet.letters().len().div_ceil(ALPHABET.height);
    let key_width = ALPHABET.width / per_row;
    LetterKeys { alphabet, area: Rect { width: key_width * per_row, ..ALPHABET }, key_width }
}
