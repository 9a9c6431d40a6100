//! The turns of a game for several, or of a class.

use super::Ui;
use super::autosave::Autosave;
use super::board::{self, Board};
use super::guessing::{self, Action, Guessing, Layout};
use super::lookup::Source;
use super::page::{self, CONTINUE, Flow, MAIN_MENU};
use super::{class, scores};
use crate::games::hangman::candidates::Candidates;
use crate::games::hangman::game::{Game, GuessResult, Turn};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{self, ShownText};
use crate::games::hangman::puzzle::{Guess, Outcome, Puzzle, State};
use crate::games::hangman::save::Picture;
use crate::machine::Key;
use crate::ui::{Button, Ink, UiResult, dialog, prompt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    EndTurn,
    GoToMenu,
    AbandonGame,
}

/// Plays the saved game until it is over, or the players go back to the menu.
pub(super) fn run(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    let mut last_guesser = None;
    while let Some(game) = save.data.unfinished_game() {
        ui.set_help(if game.is_class() { Topic::ClassMode } else { Topic::Guessing });
        let guesser = Some(game.turn().guesser);
        if !game.is_class() && core::mem::replace(&mut last_guesser, guesser) != guesser {
            draw_next_turn(ui, game);
            if !prompt::any_key(ui, text!("Press any key to start."))? {
                return save.store(ui);
            }
        }
        if play_word(ui, save)? == Flow::Back {
            return Ok(());
        }
    }
    if let Some(game) = &save.data.game {
        scores::show_ending(ui, game)?;
    }
    Ok(())
}

#[inline(never)] // Holds the puzzle and its clue.
fn play_word(ui: &mut Ui, save: &mut Autosave) -> UiResult<Flow> {
    let Some(game) = &save.data.game else { return Ok(Flow::Back) };
    let Some(mut puzzle) = game.puzzle().cloned() else { return Ok(Flow::Continue) };
    let mut turn = game.turn();
    let category = game.category(turn.word).cloned();
    let source = category.as_ref().map(|category| Source { category, level: game.level() });
    let is_class = game.is_class();
    let mut guessing =
        Guessing::new(if is_class { Layout::Class } else { Layout::Page }, source.filter(|_| game.has_clues()));
    let mut sly_words = Candidates::default();
    draw(ui, game, turn, &puzzle, save.data.picture, &guessing.clue);
    // A save does not hold the words that Sly has denied. If there may be any, it keeps the word that it has.
    let may_have_denied_a_word = usize::from(puzzle.misses()) > puzzle.view().wrong_letters().len();
    if let Some(source) = source.filter(|_| game.is_sly() && !may_have_denied_a_word) {
        source.find_candidates(ui, &mut save.used_words, &puzzle.view(), &mut sly_words)?;
    }
    guessing.update_clue(ui, save, &puzzle)?;

    // Translators: it shares 42 columns with "Whole word", "Clue (1 miss)" and "Help".
    let escape = if is_class { text!("Stop, or leave") } else { text!("End turn, or leave") };
    while let Some(game) = &save.data.game
        && puzzle.state() == State::InProgress
    {
        turn = game.turn();
        draw(ui, game, turn, &puzzle, save.data.picture, &guessing.clue);
        let guess = match guessing.ask(ui, save, &puzzle, &[(Button::legend(Key::Escape, escape), ())])? {
            Action::Guess(guess) => guess,
            Action::Nothing => continue,
            Action::Other(()) => match stop(ui, save)? {
                Some(flow) => return Ok(flow),
                None => continue,
            },
        };
        let Some(game) = &mut save.data.game else { break };
        if game.is_sly() {
            dodge(game, &mut sly_words, &puzzle, &guess);
        }
        let Some(GuessResult { outcome, puzzle: after }) = game.guess(&guess, save.data.repeat_rule) else { continue };
        puzzle = after;
        Board::of(&puzzle, save.data.picture).play_tune(ui, outcome);
        guessing::explain(ui, &guess, outcome);
        if !matches!(outcome, Outcome::RepeatedHit | Outcome::Forgiven) {
            save.note_move(ui)?;
        }
    }
    finish_word(ui, save, turn, &puzzle, &mut guessing)
}

/// Sly changes its word before a guess counts, if that helps.
fn dodge(game: &mut Game, words: &mut Candidates, puzzle: &Puzzle, guess: &Guess) {
    let view = puzzle.view();
    let other = match guess {
        &Guess::Letter(letter) => words.harder_word(&view, puzzle.word(), letter),
        Guess::Word(named) => {
            words.remove(named, &view.alphabet);
            if named.is_spelled_like(puzzle.word(), &view.alphabet) { words.find(&view, &|_| true) } else { None }
        }
        Guess::Clue => None,
    };
    if let Some(word) = other {
        game.replace_word(word);
    }
}

/// Saves the game, and shows how a word ended.
fn finish_word(
    ui: &mut Ui,
    save: &mut Autosave,
    turn: Turn,
    puzzle: &Puzzle,
    guessing: &mut Guessing,
) -> UiResult<Flow> {
    save.store(ui)?;
    let picture = save.data.picture;
    let board = Board::of(puzzle, picture);
    let Some(game) = &save.data.game else { return Ok(Flow::Back) };
    let is_class = game.is_class();
    let next = if game.is_over() {
        text!("Press Enter for the scores.")
    } else if is_class || game.turn().guesser == turn.guesser {
        text!("Press Enter for Next Word.")
    } else {
        text!("Press Enter for Next Player.")
    };
    draw(ui, game, turn, puzzle, picture, &guessing.clue);
    prompt::status(ui, board.result());
    if is_class {
        // Reading the clue would cut the tune short.
        ui.finish_tune()?;
        guessing.update_clue(ui, save, puzzle)?;
        if let Some(game) = &save.data.game {
            draw(ui, game, turn, puzzle, picture, &guessing.clue);
        }
    }
    let choices = [(CONTINUE, Flow::Continue), (MAIN_MENU, Flow::Back)];
    prompt::ask(ui, text!("{} {next}", board.result()), &choices)
}

/// Draws the page between two guessers, which gives away nothing about the words.
fn draw_next_turn(ui: &mut Ui, game: &Game) {
    let Turn { guesser, word } = game.turn();
    let mut body = page::open(ui, text!("Player {} of {}", guesser + 1, game.guessers().len()));
    body.banner(3, Ink::Key, "HANGMAN");
    body.center(9, Ink::Strong, text!("It is {}'s turn to play.", game.guessers()[guesser]));
    body.center(11, Ink::Plain, text!("Words to guess: {}", game.words().len() - word));
    if guesser + 1 < game.guessers().len() {
        body.center(13, Ink::Plain, text!("If your turn is still to come, look away."));
        body.center(14, Ink::Plain, text!("You get the same words."));
    }
}

/// `turn` and `puzzle` are passed separately, because the game may already have moved on from them.
fn draw(ui: &mut Ui, game: &Game, turn: Turn, puzzle: &Puzzle, picture: Picture, clue: &ShownText) {
    let category = game.category(turn.word).map(|file| list::title(ui.machine().files(), file));
    let mut board = Board::of(puzzle, picture);
    if game.is_class() {
        return class::draw(ui, game, turn, &board, clue, category);
    }
    // A lost word is hidden from those who have not played it yet.
    if turn.guesser + 1 < game.guessers().len() {
        board.answer = None;
    }
    let name = &game.guessers()[turn.guesser];
    let mut body =
        page::open(ui, text!("It is {name}'s turn for word number {} of {}", turn.word + 1, game.words().len()));
    board.draw(&mut body);
    board::draw_clue(&mut body, clue);
    let earlier_misses: u32 = game.scores(turn.guesser).iter().take(turn.word).copied().map(u32::from).sum();
    board::draw_note(&mut body, 0, text!("Total"), &(earlier_misses + u32::from(puzzle.misses())));
    if let Some(category) = category {
        board::draw_note(&mut body, 1, text!("Category"), &category);
    }
}

/// Asks how to stop, and does that. Returns `None` if the players decide to keep guessing.
fn stop(ui: &mut Ui, save: &mut Autosave) -> UiResult<Option<Flow>> {
    // The players may turn the computer off without answering.
    save.store(ui)?;
    let Some(game) = &mut save.data.game else { return Ok(None) };
    let Some(stop) = ask_how_to_stop(ui, game)? else { return Ok(None) };
    let flow = match stop {
        Stop::GoToMenu => return Ok(Some(Flow::Back)),
        Stop::EndTurn => {
            game.give_up();
            Flow::Continue
        }
        Stop::AbandonGame => {
            save.data.game = None;
            Flow::Back
        }
    };
    save.store(ui)?;
    Ok(Some(flow))
}

fn ask_how_to_stop(ui: &mut Ui, game: &Game) -> UiResult<Option<Stop>> {
    let name = &game.guessers()[game.turn().guesser];
    let limit = game.limit().get();
    let ending = core::fmt::from_fn(|f| {
        if game.is_class() {
            write_text!(f, "End the game here, and see who has won?")
        } else {
            write_text!(f, "End {name}'s turn? This word and each one after it will score {limit}.")
        }
    });
    let question = text!("{ending}\n\nOr go to the menu and resume later, or abandon the whole game.");
    let choices = [
        (Button::new(text!("(Y)es")), Some(Stop::EndTurn)),
        (Button::new(text!("(N)o")).preselected(), None),
        (Button::new(text!("(M)enu")), Some(Stop::GoToMenu)),
        (Button::new(text!("(A)bandon")), Some(Stop::AbandonGame)),
        (Button::BACK, None),
    ];
    let title = if game.is_class() { text!("End game") } else { text!("End turn") };
    let Some(stop) = dialog::ask(ui, title, question, &choices)? else { return Ok(None) };
    if stop == Stop::AbandonGame
        && !dialog::confirm(ui, text!("Abandon"), text!("End this game for everyone, and erase its scores?"))?
    {
        return Ok(None);
    }
    Ok(Some(stop))
}
