//! The score table, on the screen and in a file, and Sly's confession.

use core::fmt::{self, Display};

use heapless::String;

use super::review::tag;
use super::{Hangman, MENU, page};
use crate::dos::far::Text;
use crate::games::hangman::game::{Game, MAX_WORDS};
use crate::games::hangman::help_topics::Topic;
use crate::machine::{FileError, Files, Key};
use crate::storage::atomic_file::replace;
use crate::text;
use crate::ui::{Button, Ink, Note, Rect, Surface, Ui, prompt, tune};

const TITLE: Text = text!("Hangman Two Total Scores");
const NAME_WIDTH: usize = 22;
const WORD_ROWS: usize = 4;
const BAR: Rect = Rect::new(0, 22, 80, 3);
const FANFARE: &[Note] = &tune([("G4", 3), ("C5", 3), ("E5", 3), ("G5", 6), ("E5", 3), ("G5", 9)]);

#[derive(Clone, Copy)]
enum Choice {
    Leave,
    Write,
    Confession,
}

impl Hangman<'_, '_> {
    pub(super) fn show_ending(&mut self) {
        if let Some(game) = self.save.game.as_ref().filter(|game| game.is_sly()) {
            confess(self.ui, game);
        }
        self.ui.play(FANFARE);
        self.show_scores();
    }

    pub(super) fn show_scores(&mut self) {
        let ui = &mut *self.ui;
        let game = match &self.save.game {
            Some(game) if game.is_over() => game,
            Some(_) => return ui.warn(text!("There are no scores until this game is over. R resumes it.")),
            None => return ui.warn(text!("There are no scores yet. Play a game first.")),
        };
        let choices = [
            (Button::legend(Key::Enter, text!("Continue")), Choice::Leave),
            (Button::legend(Key::Function(2), text!("Write to a file")), Choice::Write),
            (MENU, Choice::Leave),
            (Button::legend(Key::Char('S'), text!("Sly's words")), Choice::Confession),
        ];
        loop {
            ui.set_help(Topic::Scores);
            draw(ui, game);
            match prompt::ask(
                ui,
                text!("The lowest total wins. Press Enter to continue."),
                &choices[..3 + usize::from(game.is_sly())],
            ) {
                Choice::Leave => return,
                Choice::Confession => confess(ui, game),
                Choice::Write => match write(ui.files(), game) {
                    Ok(name) => ui.announce(text!("The scores are in {name}.")),
                    Err(error) => ui.warn(text!("Not written: {error}. F2 tries again.")),
                },
            }
        }
    }
}

fn draw(ui: &mut Ui, game: &Game) {
    let guessers = game.guessers().len();
    // Fifteen rows leave no room for gaps.
    let spare = BAR.y - 2 - guessers - WORD_ROWS;
    let gap = usize::from(spare >= 3);
    let top = (spare - 2 * gap) / 2;
    let mut desk = ui.pane(Rect::SCREEN, Surface::Panel);
    desk.clear();
    desk.center(top, Ink::Key, TITLE);
    desk.put(0, top + gap + 1, Ink::Frame, heading(game));
    for guesser in 0..guessers {
        desk.put(
            0,
            top + gap + 2 + guesser,
            if game.has_won(guesser) { Ink::Good } else { Ink::Strong },
            row(game, guesser),
        );
    }
    for line in 0..WORD_ROWS {
        desk.put(0, top + gap + 2 + guessers + spare.min(1) + line, Ink::Plain, words(game, line));
    }
    ui.untitled_window(BAR, Surface::Panel);
}

fn heading(game: &Game) -> impl Display {
    fmt::from_fn(|f| {
        write_text!(f, "{:NAME_WIDTH$}", "")?;
        (0..MAX_WORDS)
            .try_for_each(|word| write_text!(f, "{:>4}", if word < game.words().len() { tag(word) } else { ' ' }))?;
        write_text!(f, "  Tot")
    })
}

fn row(game: &Game, guesser: usize) -> impl Display {
    fmt::from_fn(move |f| {
        let (name, scores) = (&game.guessers()[guesser], game.scores(guesser));
        write!(f, "{name}{:.<1$}", "", NAME_WIDTH - name.width())?;
        scores.iter().try_for_each(|score| write_text!(f, "{score:>4}"))?;
        write!(f, "{:1$}", "", 4 * (MAX_WORDS - scores.len()))?;
        write_text!(f, "{:>5}{}", game.total(guesser), if game.has_won(guesser) { text!(" wins") } else { text!("") })
    })
}

/// The words run down columns of four.
fn words(game: &Game, line: usize) -> impl Display {
    fmt::from_fn(move |f| {
        let words = if game.guessers().len() == 1 { game.endings(0) } else { game.words() };
        for (place, word) in words.iter().enumerate().skip(line).step_by(WORD_ROWS) {
            let is_last = place + WORD_ROWS >= words.len();
            write!(f, "{}:{word:1$}", tag(place), if is_last { 0 } else { 25 })?;
        }
        Ok(())
    })
}

/// Takes the first free name, so that no earlier scores are lost.
fn write(files: &mut dyn Files, game: &Game) -> Result<String<12>, FileError> {
    let table = fmt::from_fn(|f| {
        writeln!(f, "{TITLE}\n\n{}", heading(game))?;
        (0..game.guessers().len()).try_for_each(|guesser| writeln!(f, "{}", row(game, guesser)))?;
        writeln!(f)?;
        (0..WORD_ROWS.min(game.words().len())).try_for_each(|line| writeln!(f, "{}", words(game, line)))
    });
    for number in 1..100 {
        let name = text::format(text!("SCORES{number:02}.TXT"));
        if !files.exists(&name)? {
            return replace(files, &name, "SCORES.$$$", |file| text::write(file, &table)).map(|()| name);
        }
    }
    Err(FileError::DirectoryFull)
}

fn confess(ui: &mut Ui, game: &Game) {
    ui.set_help(Topic::Sly);
    for (guesser, name) in game.guessers().iter().enumerate() {
        let mut body = page(ui, text!("Sly owns up"));
        body.put(1, 1, Ink::Strong, text!("{name}, I changed my word whenever it helped."));
        body.put(4, 3, Ink::Frame, text!("{:27}and ended with", text!("I began with")));
        for (place, (first, last)) in game.words().iter().zip(game.endings(guesser)).enumerate() {
            let x = body.put(1, 4 + place, Ink::Plain, text!("{}: {first:27}", tag(place)));
            body.put(x, 4 + place, Ink::Key, if first == last { "the same word" } else { last.as_str() });
        }
        if !prompt::ask(
            ui,
            text!("Press Enter to continue."),
            &[(Button::legend(Key::Enter, text!("Continue")), true), (Button::BACK, false)],
        ) {
            return;
        }
    }
}
