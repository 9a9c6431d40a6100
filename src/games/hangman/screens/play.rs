//! The guessers' turns.

use core::fmt;

use super::{Hangman, MENU, gallows, page};
use crate::games::hangman::game::{Game, Turn};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::puzzle::{MAX_MISSES, Outcome, Puzzle, State};
use crate::games::hangman::word::Letter;
use crate::games::hangman::{Candidates, list};
use crate::games::shared;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Ink, Input, Ui, dialog, prompt};

#[derive(Clone, Copy)]
enum Action {
    Guess(Letter),
    EndTurn,
    Menu,
    Abandon,
}

impl Hangman<'_, '_> {
    /// Plays until the game is over, or is left for the menu.
    pub(super) fn play(&mut self) {
        while let Some(game) = self.save.game.as_ref().filter(|game| !game.is_over()) {
            self.ui.set_help(Topic::Guessing);
            let guesser = game.turn().guesser;
            if !hand_over(self.ui, game) {
                return;
            }
            while self.save.game.as_ref().is_some_and(|game| game.turn().guesser == guesser) {
                if !self.play_word() {
                    return;
                }
            }
        }
        self.show_ending();
    }

    /// Says whether to play on.
    fn play_word(&mut self) -> bool {
        let sly_words = &mut None;
        loop {
            let Some(game) = &mut self.save.game else { return false };
            let (turn, Some(puzzle)) = (game.turn(), game.puzzle()) else { return true };
            draw(self.ui, game, turn, puzzle);
            let letter = match ask(self.ui, game) {
                Action::Guess(letter) => letter,
                Action::Menu => return false,
                Action::EndTurn => {
                    game.give_up();
                    self.keep();
                    return true;
                }
                Action::Abandon => {
                    self.save.game = None;
                    self.keep();
                    return false;
                }
            };
            if game.is_sly() {
                dodge(self.ui, game, sly_words, letter);
            }
            let Some((outcome, puzzle)) = game.guess(letter, self.save.forgiving) else { return true };
            draw(self.ui, game, turn, &puzzle);
            gallows::sound(self.ui, outcome, &puzzle);
            explain(self.ui, outcome, letter);
            let next = match game.turn() {
                _ if game.is_over() => text!("the scores"),
                next if next.guesser == turn.guesser => text!("Next Word"),
                _ => text!("Next Player"),
            };
            if !matches!(outcome, Outcome::RepeatedHit | Outcome::Forgiven) {
                prompt::status(self.ui, "?");
                self.ui.finish_tune();
                self.keep();
            }
            if puzzle.state() != State::Open {
                let choices = [(Button::legend(Key::Enter, text!("Go on")), true), (MENU, false)];
                return prompt::ask(self.ui, text!("{} Press Enter for {next}.", verdict(&puzzle)), &choices);
            }
        }
    }
}

/// The page between two guessers, with nothing left of the words.
fn hand_over(ui: &mut Ui, game: &Game) -> bool {
    let Turn { guesser, word } = game.turn();
    let mut body = page(ui, text!("Player {} of {}", guesser + 1, game.guessers().len()));
    body.banner(3, Ink::Key, "HANGMAN");
    body.center(9, Ink::Strong, text!("It is {}'s turn to play.", game.guessers()[guesser]));
    body.center(11, Ink::Plain, text!("Words to guess: {}", game.words().len() - word));
    if guesser + 1 < game.guessers().len() {
        body.center(13, Ink::Plain, text!("If your turn is still to come, look away: you get the same words."));
    }
    prompt::any_key(ui, text!("Press any key to start."))
}

fn draw(ui: &mut Ui, game: &Game, turn: Turn, puzzle: &Puzzle) {
    let (name, count) = (&game.guessers()[turn.guesser], game.words().len());
    let mut body = page(ui, text!("It is {name}'s turn for word number {} of {count}", turn.word + 1));
    // A lost word is kept from those who have yet to play.
    gallows::draw(&mut body, puzzle, puzzle.state() == State::Lost && turn.guesser + 1 == game.guessers().len());
    body.put(53, 1, Ink::Strong, text!("Total"));
    let earlier: u32 = game.scores(turn.guesser).iter().take(turn.word).copied().map(u32::from).sum();
    body.put(53, 2, Ink::Plain, earlier + u32::from(puzzle.misses()));
    if let Some(category) = game.category(turn.word) {
        body.put(53, 4, Ink::Strong, text!("Category"));
        body.put(53, 5, Ink::Plain, list::title(category));
    }
}

fn ask(ui: &mut Ui, game: &Game) -> Action {
    loop {
        let choices = [(Button::legend(Key::Escape, text!("End turn, or leave")), ())];
        let letter = match prompt::listen(ui, Some(text!("? Type a letter.")), &choices) {
            Input::Chosen(()) => match ask_why(ui, game) {
                Some(action) => return action,
                None => continue,
            },
            Input::Key(_) if ui.keys.last_key_was_held() => continue,
            Input::Key(Key::Char(character)) => text::fold(character).and_then(|codes| Letter::new(*codes.first()?)),
            Input::Key(_) => ui.click_in_body().and_then(gallows::letter_at),
        };
        match letter {
            Some(letter) => return Action::Guess(letter),
            None => ui.warn(text!("Type a letter from A to Z. Other keys cost nothing.")),
        }
    }
}

fn ask_why(ui: &mut Ui, game: &Game) -> Option<Action> {
    let question = text!(
        "End {}'s turn? This word and each one after it will score {MAX_MISSES}.\n\n\
         Or go to the menu and resume later, or abandon the whole game.",
        game.guessers()[game.turn().guesser]
    );
    let choices = [
        (Button::new(text!("(Y)es")), Some(Action::EndTurn)),
        (Button::new(text!("(N)o")).preselected(), None),
        (Button::new(text!("(M)enu")), Some(Action::Menu)),
        (Button::new(text!("(A)bandon")), Some(Action::Abandon)),
        (Button::BACK, None),
    ];
    let is_meant = |action: &Action, ui: &mut Ui| {
        !matches!(action, Action::Abandon)
            || dialog::confirm(ui, text!("Abandon"), text!("Drop this game for everyone, with its scores?"))
    };
    dialog::ask(ui, text!("End turn"), question, &choices).filter(|action| is_meant(action, ui))
}

/// Lets Sly change its word before a guess counts. If its list cannot be read, it keeps the word that it has.
fn dodge(ui: &mut Ui, game: &mut Game, candidates: &mut Option<Candidates>, letter: Letter) {
    let (Some(puzzle), Some(category)) = (game.puzzle(), game.category(game.turn().word)) else { return };
    let (clue, is_stale) = (puzzle.clue(), candidates.as_ref().is_none_or(Candidates::is_sample));
    let candidates = candidates.get_or_insert_default();
    if is_stale {
        candidates.clear();
        while let Err(fault @ list::Fault::File(_)) =
            list::read(ui.files(), category, |word| candidates.offer(word, &clue))
            && shared::ask_for_game_disk(ui, text!("Word list"), text!("{category} was not read: {fault}."))
        {}
    }
    candidates.narrow(&clue);
    if let Some(word) = candidates.dodge(puzzle.word(), letter) {
        game.swap(word);
    }
}

fn explain(ui: &mut Ui, outcome: Outcome, letter: Letter) {
    match outcome {
        Outcome::Hit | Outcome::Miss => {}
        Outcome::RepeatedHit => ui.warn(text!("Letter used: you have found {letter} already.")),
        Outcome::RepeatedMiss => ui.warn(text!("{letter} was wrong before, and a repeat counts as another miss.")),
        Outcome::Forgiven => ui.warn(text!("{letter} was wrong before. The repeat is forgiven.")),
    }
}

pub(super) fn verdict(puzzle: &Puzzle) -> impl fmt::Display {
    fmt::from_fn(|f| match (puzzle.state(), puzzle.misses()) {
        (State::Lost, _) => write_text!(f, "Hanged!"),
        (_, 0) => write_text!(f, "Solved without a miss!"),
        (_, 1) => write_text!(f, "Solved with 1 miss!"),
        (_, misses) => write_text!(f, "Solved with {misses} misses!"),
    })
}
