//! The score table, on the screen and in a file, and the words that Sly really used.

use core::fmt::{self, Display};

use super::page::{self, CONTINUE, Flow, MAIN_MENU, item_letter};
use crate::dos::far::Text;
use crate::games::hangman::game::{Game, MAX_WORDS};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::word::MAX_WORD_LENGTH;
use crate::machine::{FileError, FileName, Files, Key};
use crate::storage::atomic_file::replace;
use crate::text;
use crate::ui::{Button, Ink, Note, Rect, Surface, Ui, progress, prompt, tune};

const TITLE: Text = text!("Hangman Two Total Scores");
const NAME_WIDTH: usize = 22;
const SCORE_WIDTH: usize = 4;
const TOTAL_WIDTH: usize = 5;
/// The title and the column headings.
const HEADER_ROWS: usize = 2;
/// The words are listed below the table, in columns of this height.
const WORD_ROWS: usize = 4;
const WORD_WIDTH: usize = MAX_WORD_LENGTH + 1;
const PROMPT_WINDOW: Rect = Rect::new(0, 22, 80, 3);
const MAX_FILE_NUMBER: u8 = 99;
const FANFARE: &[Note] = &tune([("G4", 3), ("C5", 3), ("E5", 3), ("G5", 6), ("E5", 3), ("G5", 9)]);

#[derive(Clone, Copy)]
enum Choice {
    Back,
    WriteFile,
    SlyWords,
}

/// Shows the result of a game that has just ended.
pub(super) fn show_ending(ui: &mut Ui, game: &Game) {
    if game.is_sly() {
        show_sly_words(ui, game);
    }
    ui.play(FANFARE);
    show_table(ui, game);
}

/// Shows the scores of the last game, or says why there are none.
pub(super) fn show_last(ui: &mut Ui, game: Option<&Game>) {
    match game {
        Some(game) if game.is_over() => show_table(ui, game),
        Some(_) => ui.warn(text!("There are no scores until this game is over. R resumes it.")),
        None => ui.warn(text!("There are no scores yet. Play a game first.")),
    }
}

fn show_table(ui: &mut Ui, game: &Game) {
    let choices = [
        (CONTINUE, Choice::Back),
        (Button::legend(Key::Function(2), text!("Write to a file")), Choice::WriteFile),
        (MAIN_MENU, Choice::Back),
        (Button::legend(Key::Char('S'), text!("Sly's words")).only_if(game.is_sly()), Choice::SlyWords),
    ];
    loop {
        ui.set_help(Topic::Scores);
        draw_table(ui, game);
        match prompt::ask(ui, text!("The lowest total wins. Press Enter to continue."), &choices) {
            Choice::Back => return,
            Choice::SlyWords => show_sly_words(ui, game),
            Choice::WriteFile => {
                progress::busy(ui, text!("Writing..."));
                match write_file(ui.files(), game) {
                    Ok(name) => ui.announce(text!("The scores are in {name}.")),
                    Err(error) => ui.warn(text!("Not written: {error}. F2 tries again.")),
                }
            }
        }
    }
}

fn draw_table(ui: &mut Ui, game: &Game) {
    let guessers = game.guessers().len();
    // The blank rows between the parts are left out when there are many guessers.
    let spare_rows = PROMPT_WINDOW.y - HEADER_ROWS - guessers - WORD_ROWS;
    let gap_below_title = usize::from(spare_rows >= 3);
    let gap_above_words = usize::from(spare_rows >= 1);
    let title_row = spare_rows / 2 - gap_below_title;
    let first_score_row = title_row + gap_below_title + HEADER_ROWS;
    let first_word_row = first_score_row + guessers + gap_above_words;

    let mut screen = ui.pane(Rect::SCREEN, Surface::Panel);
    screen.clear();
    screen.center(title_row, Ink::Key, TITLE);
    screen.put(0, first_score_row - 1, Ink::Frame, heading_line(game));
    for guesser in 0..guessers {
        let ink = if game.has_won(guesser) { Ink::Good } else { Ink::Strong };
        screen.put(0, first_score_row + guesser, ink, score_line(game, guesser));
    }
    for row in 0..WORD_ROWS {
        screen.put(0, first_word_row + row, Ink::Plain, word_line(game, row));
    }
    ui.untitled_window(PROMPT_WINDOW, Surface::Panel);
}

fn heading_line(game: &Game) -> impl Display {
    fmt::from_fn(|f| {
        write_text!(f, "{:NAME_WIDTH$}", "")?;
        for index in 0..MAX_WORDS {
            let heading = if index < game.words().len() { item_letter(index) } else { ' ' };
            write_text!(f, "{heading:>SCORE_WIDTH$}")?;
        }
        write_text!(f, "{:>TOTAL_WIDTH$}", text!("Tot"))
    })
}

fn score_line(game: &Game, guesser: usize) -> impl Display {
    fmt::from_fn(move |f| {
        let name = &game.guessers()[guesser];
        let dots = NAME_WIDTH - name.width();
        write_text!(f, "{name}{:.<dots$}", "")?;
        let scores = game.scores(guesser);
        for score in scores {
            write_text!(f, "{score:>SCORE_WIDTH$}")?;
        }
        let total_width = SCORE_WIDTH * (MAX_WORDS - scores.len()) + TOTAL_WIDTH;
        write_text!(f, "{:>total_width$}", game.total(guesser))?;
        if game.has_won(guesser) {
            write_text!(f, " wins")?;
        }
        Ok(())
    })
}

fn word_line(game: &Game, row: usize) -> impl Display {
    fmt::from_fn(move |f| {
        let words = if game.guessers().len() == 1 { game.final_words(0) } else { game.words() };
        for (index, word) in words.iter().enumerate().skip(row).step_by(WORD_ROWS) {
            let is_last_in_row = index + WORD_ROWS >= words.len();
            let width = if is_last_in_row { 0 } else { WORD_WIDTH };
            write_text!(f, "{}:{word:width$}", item_letter(index))?;
        }
        Ok(())
    })
}

/// Writes the table under the first free name, so that no earlier scores are lost. Returns that name.
fn write_file(files: &mut dyn Files, game: &Game) -> Result<FileName, FileError> {
    let table = fmt::from_fn(|f| {
        write_text!(f, "{TITLE}\n\n{}\n", heading_line(game))?;
        for guesser in 0..game.guessers().len() {
            write_text!(f, "{}\n", score_line(game, guesser))?;
        }
        write_text!(f, "\n")?;
        for row in 0..WORD_ROWS.min(game.words().len()) {
            write_text!(f, "{}\n", word_line(game, row))?;
        }
        Ok(())
    });
    for number in 1..=MAX_FILE_NUMBER {
        let name: FileName = text::format(text!("SCORES{number:02}.TXT"));
        if !files.exists(&name)? {
            replace(files, &name, "SCORES.$$$", |file| text::write(file, &table))?;
            return Ok(name);
        }
    }
    Err(FileError::DirectoryFull)
}

/// Shows each guesser the words that Sly began and ended with.
fn show_sly_words(ui: &mut Ui, game: &Game) {
    const HEADING_ROW: usize = 3;
    const FIRST_WORD_COLUMN: usize = 4;
    const FINAL_WORD_COLUMN: usize = FIRST_WORD_COLUMN + MAX_WORD_LENGTH + 3;
    ui.set_help(Topic::Sly);
    for (guesser, name) in game.guessers().iter().enumerate() {
        let mut body = page::open(ui, text!("Sly's secret"));
        body.put(1, 1, Ink::Strong, text!("{name}, I changed my word whenever it helped."));
        body.put(FIRST_WORD_COLUMN, HEADING_ROW, Ink::Frame, text!("I began with"));
        body.put(FINAL_WORD_COLUMN, HEADING_ROW, Ink::Frame, text!("and ended with"));
        for (index, (first, last)) in game.words().iter().zip(game.final_words(guesser)).enumerate() {
            let y = HEADING_ROW + 1 + index;
            body.put(1, y, Ink::Plain, text!("{}: {first}", item_letter(index)));
            if first == last {
                body.put(FINAL_WORD_COLUMN, y, Ink::Key, text!("the same word"));
            } else {
                body.put(FINAL_WORD_COLUMN, y, Ink::Key, last);
            }
        }
        let choices = [(CONTINUE, Flow::Continue), (Button::BACK, Flow::Back)];
        if prompt::ask(ui, text!("Press Enter to continue."), &choices) == Flow::Back {
            return;
        }
    }
}
