//! The score table, on the screen and in a file, and Sly's confession.

use core::fmt::{self, Display};

use heapless::String;

use super::review::tag;
use super::{Hangman, MENU, page};
use crate::games::hangman::game::{Game, MAX_WORDS};
use crate::machine::{FileError, Files, Key};
use crate::storage::atomic_file::replace;
use crate::text;
use crate::ui::{Button, Ink, Note, Rect, Surface, Ui, tune};

const TITLE: &str = "Hangman Two Total Scores";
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
            Some(_) => return ui.hint("There are no scores until this game is over. R resumes it."),
            None => return ui.hint("There are no scores yet. Play a game first."),
        };
        let choices = [
            (Button::legend(Key::Enter, "Continue"), Choice::Leave),
            (Button::legend(Key::Function(2), "Write to a file"), Choice::Write),
            (MENU, Choice::Leave),
            (Button::legend(Key::Char('S'), "Sly's words"), Choice::Confession),
        ];
        loop {
            ui.help_topic = "Scores";
            draw(ui, game);
            match ui.ask("The lowest total wins. Press Enter to continue.", &choices[..3 + usize::from(game.is_sly())])
            {
                Choice::Leave => return,
                Choice::Confession => confess(ui, game),
                Choice::Write => match write(ui.files(), game) {
                    Ok(name) => ui.announce(format_args!("The scores are in {name}.")),
                    Err(error) => ui.hint(format_args!("Not written: {error}. F2 tries again.")),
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
        write!(f, "{:NAME_WIDTH$}", "")?;
        (0..MAX_WORDS)
            .try_for_each(|word| write!(f, "{:>4}", if word < game.words().len() { tag(word) } else { ' ' }))?;
        f.write_str("  Tot")
    })
}

fn row(game: &Game, guesser: usize) -> impl Display {
    fmt::from_fn(move |f| {
        let (name, scores) = (&game.guessers()[guesser], game.scores(guesser));
        write!(f, "{name}{:.<1$}", "", NAME_WIDTH - name.width())?;
        scores.iter().try_for_each(|score| write!(f, "{score:>4}"))?;
        write!(f, "{:1$}", "", 4 * (MAX_WORDS - scores.len()))?;
        write!(f, "{:>5}{}", game.total(guesser), if game.has_won(guesser) { " wins" } else { "" })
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
        let name = text::format(format_args!("SCORES{number:02}.TXT"));
        if !files.exists(&name)? {
            return replace(files, &name, "SCORES.$$$", |file| text::write(file, &table)).map(|()| name);
        }
    }
    Err(FileError::DirectoryFull)
}

fn confess(ui: &mut Ui, game: &Game) {
    ui.help_topic = "Sly";
    for (guesser, name) in game.guessers().iter().enumerate() {
        let mut body = page(ui, "Sly owns up");
        body.put(1, 1, Ink::Strong, format_args!("{name}, I changed my word whenever it helped."));
        body.put(4, 3, Ink::Frame, format_args!("{:27}and ended with", "I began with"));
        for (place, (first, last)) in game.words().iter().zip(game.endings(guesser)).enumerate() {
            let x = body.put(1, 4 + place, Ink::Plain, format_args!("{}: {first:27}", tag(place)));
            body.put(x, 4 + place, Ink::Key, if first == last { "the same word" } else { last.as_str() });
        }
        if !ui.ask("Press Enter to continue.", &[(Button::legend(Key::Enter, "Continue"), true), (Button::BACK, false)])
        {
            return;
        }
    }
}
