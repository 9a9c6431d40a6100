//! The guessers' turns.

use super::autosave::Autosave;
use super::gallows::{self, Answer};
use super::page::{self, CONTINUE, Flow, MAIN_MENU};
use super::{scores, word_lists};
use crate::dos::far::FarCell;
use crate::games::hangman::candidates::Candidates;
use crate::games::hangman::game::{Game, GuessResult, Turn};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{self, ListError};
use crate::games::hangman::list_cache::ListCache;
use crate::games::hangman::puzzle::{MAX_MISSES, Outcome, Puzzle, State};
use crate::games::hangman::word::Letter;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Ink, Input, Ui, dialog, progress, prompt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Guess(Letter),
    EndTurn,
    GoToMenu,
    AbandonGame,
}

/// Plays the saved game until it is over, or the players go back to the menu.
pub(super) fn run(ui: &mut Ui, save: &mut Autosave, cache: &mut ListCache) {
    while let Some(game) = save.data.unfinished_game() {
        ui.set_help(Topic::Guessing);
        let guesser = game.turn().guesser;
        draw_next_turn(ui, game);
        if wait_to_start(ui, save) == Flow::Back {
            save.store_if_changed(ui);
            return;
        }
        while save.data.unfinished_game().is_some_and(|game| game.turn().guesser == guesser) {
            if play_word(ui, save, cache) == Flow::Back {
                return;
            }
        }
    }
    if let Some(game) = &save.data.game {
        scores::show_ending(ui, game);
    }
}

fn play_word(ui: &mut Ui, save: &mut Autosave, cache: &mut ListCache) -> Flow {
    let mut sly = Sly::new();
    while let Some(game) = &save.data.game
        && let Some(puzzle) = game.puzzle()
    {
        let turn = game.turn();
        draw(ui, game, turn, puzzle);
        let action = ask_action(ui, save);
        let Some(game) = &mut save.data.game else { break };
        let letter = match action {
            Action::Guess(letter) => letter,
            Action::GoToMenu => return Flow::Back,
            Action::EndTurn => {
                game.give_up();
                save.store(ui);
                return Flow::Continue;
            }
            Action::AbandonGame => {
                save.data.game = None;
                save.store(ui);
                return Flow::Back;
            }
        };
        if game.is_sly() {
            sly.change_word(ui, game, cache, letter);
        }
        let Some(GuessResult { outcome, puzzle }) = game.guess(letter, save.data.repeat_rule) else { break };
        draw(ui, game, turn, &puzzle);
        gallows::play_tune(ui, outcome, &puzzle);
        warn_of_repeat(ui, outcome, letter);
        let next = if game.is_over() {
            text!("the scores")
        } else if game.turn().guesser == turn.guesser {
            text!("Next Word")
        } else {
            text!("Next Player")
        };
        if !matches!(outcome, Outcome::RepeatedHit | Outcome::Forgiven) {
            save.mark_changed();
        }
        if puzzle.state() != State::InProgress {
            prompt::status(ui, gallows::result_message(&puzzle));
            // Using the disk would cut the tune short.
            ui.finish_tune();
            save.store(ui);
            let choices = [(CONTINUE, Flow::Continue), (MAIN_MENU, Flow::Back)];
            return prompt::ask(ui, text!("{} Press Enter for {next}.", gallows::result_message(&puzzle)), &choices);
        }
    }
    Flow::Continue
}

fn wait_to_start(ui: &mut Ui, save: &mut Autosave) -> Flow {
    loop {
        match save.listen(ui, text!("Press any key to start."), &[(Button::BACK, ())]) {
            Input::Chosen(()) => return Flow::Back,
            Input::Key(Key::Paste) => ui.warn(text!("Text cannot be pasted here. Press a key.")),
            Input::Key(_) => return Flow::Continue,
        }
    }
}

/// Draws the page between two guessers, which gives away nothing about the words.
fn draw_next_turn(ui: &mut Ui, game: &Game) {
    let Turn { guesser, word } = game.turn();
    let mut body = page::open(ui, text!("Player {} of {}", guesser + 1, game.guessers().len()));
    body.banner(3, Ink::Key, "HANGMAN");
    body.center(9, Ink::Strong, text!("It is {}'s turn to play.", game.guessers()[guesser]));
    body.center(11, Ink::Plain, text!("Words to guess: {}", game.words().len() - word));
    if guesser + 1 < game.guessers().len() {
        body.center(13, Ink::Plain, text!("If your turn is still to come, look away: you get the same words."));
    }
}

/// `turn` and `puzzle` are passed separately, because the game may already have moved on from them.
fn draw(ui: &mut Ui, game: &Game, turn: Turn, puzzle: &Puzzle) {
    let name = &game.guessers()[turn.guesser];
    let category = game.category(turn.word).map(|file| list::title(ui.machine().files(), file));
    let mut body =
        page::open(ui, text!("It is {name}'s turn for word number {} of {}", turn.word + 1, game.words().len()));
    // A lost word is hidden from those who have not played it yet.
    let is_last_guesser = turn.guesser + 1 == game.guessers().len();
    gallows::draw(&mut body, puzzle, if is_last_guesser { Answer::ShownIfLost } else { Answer::Hidden });
    let earlier_misses: u32 = game.scores(turn.guesser).iter().take(turn.word).copied().map(u32::from).sum();
    gallows::draw_note(&mut body, 0, text!("Total"), earlier_misses + u32::from(puzzle.misses()));
    if let Some(category) = category {
        gallows::draw_note(&mut body, 1, text!("Category"), category);
    }
}

fn ask_action(ui: &mut Ui, save: &mut Autosave) -> Action {
    let choices = [(Button::legend(Key::Escape, text!("End turn, or leave")), ())];
    loop {
        let letter = match save.listen(ui, text!("? Type a letter."), &choices) {
            Input::Chosen(()) => {
                // The players may turn the computer off without answering.
                save.store_if_changed(ui);
                match save.data.game.as_ref().and_then(|game| ask_how_to_stop(ui, game)) {
                    Some(action) => return action,
                    None => continue,
                }
            }
            Input::Key(_) if ui.keys.last_key_was_held() => continue,
            Input::Key(Key::Char(typed)) => text::fold(typed).and_then(|letters| Letter::new(*letters.first()?)),
            Input::Key(_) => ui.click_in_body().and_then(gallows::letter_at),
        };
        match letter {
            Some(letter) => return Action::Guess(letter),
            None => ui.warn(text!("Type a letter from A to Z. Other keys cost nothing.")),
        }
    }
}

/// Returns `None` if the player decides to keep guessing.
fn ask_how_to_stop(ui: &mut Ui, game: &Game) -> Option<Action> {
    let question = text!(
        "End {}'s turn? This word and each one after it will score {MAX_MISSES}.\n\n\
         Or go to the menu and resume later, or abandon the whole game.",
        game.guessers()[game.turn().guesser]
    );
    let choices = [
        (Button::new(text!("(Y)es")), Some(Action::EndTurn)),
        (Button::new(text!("(N)o")).preselected(), None),
        (Button::new(text!("(M)enu")), Some(Action::GoToMenu)),
        (Button::new(text!("(A)bandon")), Some(Action::AbandonGame)),
        (Button::BACK, None),
    ];
    let action = dialog::ask(ui, text!("End turn"), question, &choices)?;
    if action == Action::AbandonGame
        && !dialog::confirm(ui, text!("Abandon"), text!("End this game for everyone, and erase its scores?"))
    {
        return None;
    }
    Some(action)
}

fn warn_of_repeat(ui: &mut Ui, outcome: Outcome, letter: Letter) {
    match outcome {
        Outcome::Hit | Outcome::Miss => {}
        Outcome::RepeatedHit => ui.warn(text!("Letter used: you have found {letter} already.")),
        Outcome::RepeatedMiss => ui.warn(text!("{letter} was wrong before, and a repeat counts as another miss.")),
        Outcome::Forgiven => ui.warn(text!("{letter} was wrong before. The repeat is forgiven.")),
    }
}

/// The words that the computer could change to, during one attempt of a Sly game.
struct Sly {
    candidates: FarCell<Candidates>,
    /// Whether `candidates` has every word that fits, so that the list need not be read again.
    is_complete: bool,
}

impl Sly {
    fn new() -> Self {
        Self { candidates: far_cell!(Candidates), is_complete: false }
    }

    /// Changes the word before a guess counts, if that helps. If the list cannot be read, the word stays.
    fn change_word(&mut self, ui: &mut Ui, game: &mut Game, cache: &mut ListCache, letter: Letter) {
        let Some(puzzle) = game.puzzle() else { return };
        let Some(category) = game.category(game.turn().word) else { return };
        let view = puzzle.view();
        let harder_word = self.candidates.with(|candidates| {
            if !self.is_complete {
                candidates.clear();
                if !cache.contains(category) {
                    progress::busy(ui, text!("Thinking..."));
                }
                while let Err(ListError::File(error)) =
                    cache.read(ui.files(), category, &mut |word| candidates.add_if_fits(word, &view))
                {
                    if !word_lists::confirm_retry(ui, category, error) {
                        break;
                    }
                }
                self.is_complete = !candidates.is_sample();
            }
            candidates.narrow(&view);
            candidates.harder_word(puzzle.word(), letter)
        });
        if let Some(word) = harder_word {
            game.replace_word(word);
        }
    }
}
