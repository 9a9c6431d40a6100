//! The score table, on the screen and in a file, and the words that Sly really used.

use core::fmt::{self, Display};
use core::ops::Range;

use super::Ui;
use super::big_letters::{FULL_HEIGHT, HALF_HEIGHT};
use super::page::{self, CONTINUE, Flow, MAIN_MENU, item_letter};
use super::winner;
use crate::dos::far::Text;
use crate::games::hangman::game::{Game, MAX_WORDS_EACH};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::word::{MAX_WORD_LENGTH, Word};
use crate::machine::{FileError, FileName, Files, Key, TICKS_PER_SECOND, Ticks};
use crate::storage::atomic_file::replace;
use crate::text::{self, Format};
use crate::ui::{Button, Ink, Pane, Rect, Surface, UiResult, progress, prompt};

const TITLE: Text = text!("Hangman Two Total Scores");
/// The table has a column for each of this many words. A longer game has several pages.
const PAGE_WORDS: usize = MAX_WORDS_EACH;
const NAME_WIDTH: usize = 22;
const SCORE_WIDTH: usize = 4;
const TOTAL_WIDTH: usize = 5;
/// The words are listed below the table, in columns of this height.
const WORD_ROWS: usize = 4;
/// A word, with its letter and a colon.
const WORD_WIDTH: usize = MAX_WORD_LENGTH + 2;
/// The window above its prompt, without the row that a short screen leaves out.
const INSIDE: Rect = Rect::new(1, 2, 78, 20);
/// How long the winner is shown alone, when the table has no room for that.
const WINNER_TIME: Ticks = 3 * TICKS_PER_SECOND;
const MAX_FILE_NUMBER: u8 = 99;

#[derive(Clone, Copy)]
enum Choice {
    Back,
    WriteFile,
    SlyWords,
    NextPage,
}

/// Shows the result of a game that has just ended.
pub(super) fn show_ending(ui: &mut Ui, game: &Game) -> UiResult {
    if game.is_sly() {
        show_sly_words(ui, game)?;
    }
    if winners(game).next().is_some() {
        ui.play(winner::FANFARE);
        if spare_rows(game) < HALF_HEIGHT {
            ui.window(Rect::SCREEN, Surface::Panel, TITLE);
            draw_winner(&mut ui.pane(INSIDE.inset(1, 5), Surface::Panel), game);
            prompt::status(ui, verdict(game));
            ui.pause_keeping_key(WINNER_TIME)?;
        }
    }
    show_table(ui, game)
}

/// Shows the scores of the last game, or says why there are none.
pub(super) fn show_last(ui: &mut Ui, game: Option<&Game>) -> UiResult {
    match game {
        Some(game) if game.is_over() => show_table(ui, game)?,
        // Translators: R is the key of "<R> Resume the game".
        Some(_) => ui.warn(text!("There are no scores until this game is over. R resumes it.")),
        None => ui.warn(text!("There are no scores yet. Play a game first.")),
    }
    Ok(())
}

fn show_table(ui: &mut Ui, game: &Game) -> UiResult {
    let choices = [
        (CONTINUE, Choice::Back),
        (Button::legend(Key::Function(2), text!("Write to a file")), Choice::WriteFile),
        (MAIN_MENU, Choice::Back),
        (Button::letter_legend(text!("(S) Sly's words")).only_if(game.is_sly()), Choice::SlyWords),
        (Button::legend(Key::PageDown, text!("More")).only_if(game.words().len() > PAGE_WORDS), Choice::NextPage),
    ];
    let mut page = 0;
    loop {
        ui.set_help(Topic::Scores);
        draw_table(ui, game, pages(game).nth(page).unwrap_or_default());
        match prompt::ask(ui, verdict(game), &choices)? {
            Choice::Back => return Ok(()),
            Choice::SlyWords => show_sly_words(ui, game)?,
            Choice::NextPage => page = (page + 1) % pages(game).count(),
            Choice::WriteFile => {
                progress::busy(ui, text!("Writing..."));
                match write_file(ui.files(), game).and_then(|name| ui.files().sync().map(|()| name)) {
                    Ok(Some(name)) => ui.announce(text!("The scores are in {name}.")),
                    Ok(None) => ui.warn(text!("There are {MAX_FILE_NUMBER} score files already. Delete some.")),
                    Err(error) => ui.warn(text!("Not written: {error}. F2 tries again.")),
                }
            }
        }
    }
}

fn winners(game: &Game) -> impl Iterator<Item = usize> {
    (0..game.guessers().len()).filter(|&guesser| game.has_won(guesser))
}

/// Says in one line how the game ended.
fn verdict(game: &Game) -> impl Display {
    fmt::from_fn(|f| {
        let Some(first) = winners(game).next() else { return write_text!(f, "No word was solved this time.") };
        let name = &game.guessers()[first];
        let total = game.total(first);
        let other = &game.guessers()[winners(game).last().unwrap_or(first)];
        match (game.guessers().len(), winners(game).count()) {
            (1, _) if game.is_class() => write_text!(f, "Well played!"),
            // Translators: the numbers count words.
            (1, _) => write_text!(f, "{name} solved {} of {}.", game.solved_count(first), game.words().len()),
            (_, 1) => write_text!(f, "{name} wins!"),
            // Translators: at most 22 columns besides the names.
            (_, 2) => write_text!(f, "{name} and {other} tie!"),
            (_, count) => write_text!(f, "{count} players tie!"),
        }?;
        f.write_str(" ")?;
        if game.is_class() { write_text!(f, "Points: {total}") } else { write_text!(f, "Misses: {total}") }
    })
}

fn draw_winner(pane: &mut Pane, game: &Game) {
    let is_alone = game.guessers().len() == 1;
    // Translators: in large letters. This and the next two have at most 12 columns.
    let Some(first) = winners(game).next() else { return winner::draw(pane, &text!("GOOD TRY!"), false) };
    let banner: &dyn Display = match winners(game).count() {
        _ if is_alone && game.total(first) == 0 => &text!("PERFECT!"),
        _ if is_alone => &text!("WELL DONE!"),
        1 if winner::fits(&game.guessers()[first]) => &game.guessers()[first],
        // Translators: in large letters, and at most 12 columns. It stands in for a name that is too long.
        1 => &text!("WINNER!"),
        _ => &text!("A TIE!"),
    };
    winner::draw(pane, banner, true);
}

/// Returns the rows that the headings, the scores and the words leave free.
fn spare_rows(game: &Game) -> usize {
    INSIDE.height - 1 - game.guessers().len() - WORD_ROWS.min(game.words().len())
}

/// Returns the indexes of the words on each page.
fn pages(game: &Game) -> impl Iterator<Item = Range<usize>> {
    let count = game.words().len();
    (0..count).step_by(PAGE_WORDS).map(move |first| first..count.min(first + PAGE_WORDS))
}

fn draw_table(ui: &mut Ui, game: &Game, page: Range<usize>) {
    ui.window(Rect::SCREEN, Surface::Panel, TITLE);
    ui.corner(Ink::Plain, if game.is_class() { text!("The most points win") } else { text!("The fewest misses win") });
    let mut pane = ui.pane(INSIDE, Surface::Panel);
    let spare_rows = spare_rows(game);
    let banner_rows = [FULL_HEIGHT, HALF_HEIGHT].into_iter().find(|&rows| rows <= spare_rows).unwrap_or(0);
    if banner_rows > 0 {
        draw_winner(&mut pane.part(Rect::new(1, 0, INSIDE.width - 2, banner_rows)), game);
    }
    let gaps = spare_rows - banner_rows;
    let mut y = banner_rows + gaps.saturating_sub(1) / 2;
    pane.put(1, y, Ink::Frame, heading_line(game, &page));
    for guesser in 0..game.guessers().len() {
        y += 1;
        let is_marked = game.has_won(guesser) && game.guessers().len() > 1;
        let surface = if is_marked { Surface::Success } else { Surface::Panel };
        pane.patch(Rect::new(0, y, INSIDE.width, 1), surface).put(1, 0, Ink::Strong, score_line(game, guesser, &page));
    }
    y += 1;
    if gaps > 0 {
        pane.repeat(1, y, INSIDE.width - 2, Ink::Frame, '─');
        y += 1;
    }
    for (index, word) in shown_words(game)[page].iter().enumerate() {
        // Only the longest words need the margin.
        let margin = usize::from(word.as_bytes().len() < MAX_WORD_LENGTH);
        let row = y + index % WORD_ROWS;
        let x = pane.put(index / WORD_ROWS * WORD_WIDTH + margin, row, Ink::Frame, text!("{}:", item_letter(index)));
        pane.put(x, row, Ink::Plain, word);
    }
}

fn heading_line(game: &Game, page: &Range<usize>) -> impl Display {
    fmt::from_fn(|f| {
        let mut words = heapless::String::<{ 2 * NAME_WIDTH }>::new();
        if page.len() < game.words().len() {
            // Translators: at most 22 columns.
            words = text::format(text!("Words {}-{} of {}", page.start + 1, page.end, game.words().len()));
        }
        write_text!(f, "{:NAME_WIDTH$}", words.as_str())?;
        for index in 0..PAGE_WORDS {
            let heading = if index < page.len() { item_letter(index) } else { ' ' };
            write_text!(f, "{heading:>SCORE_WIDTH$}")?;
        }
        // Translators: short for "Total", in at most 4 columns.
        let total = text::format::<{ 2 * TOTAL_WIDTH }>(text!("Tot"));
        write_text!(f, "{:>TOTAL_WIDTH$}", total.as_str())
    })
}

fn score_line(game: &Game, guesser: usize, page: &Range<usize>) -> impl Display {
    fmt::from_fn(move |f| {
        let name = &game.guessers()[guesser];
        let dots = NAME_WIDTH - name.width();
        write_text!(f, "{name}{:.<dots$}", "")?;
        let scores = &game.scores(guesser)[page.clone()];
        for score in scores {
            write_text!(f, "{score:>SCORE_WIDTH$}")?;
        }
        let total_width = SCORE_WIDTH * (PAGE_WORDS - scores.len()) + TOTAL_WIDTH;
        write_text!(f, "{:>total_width$}", game.total(guesser))
    })
}

fn shown_words(game: &Game) -> &[Word] {
    if game.guessers().len() == 1 { game.final_words(0) } else { game.words() }
}

/// Writes the table under the first free name, so that no earlier scores are lost. Returns that name, if one is free.
fn write_file(files: &mut dyn Files, game: &Game) -> Result<Option<FileName>, FileError> {
    let table = fmt::from_fn(|f| {
        write_text!(f, "{TITLE}\n")?;
        for page in pages(game) {
            write_text!(f, "\n{}\n", heading_line(game, &page))?;
            for guesser in 0..game.guessers().len() {
                write_text!(f, "{}\n", score_line(game, guesser, &page))?;
            }
            write_text!(f, "\n{}\n\n", verdict(game))?;
            for (index, word) in shown_words(game)[page].iter().enumerate() {
                write_text!(f, "{}:{word}\n", item_letter(index))?;
            }
        }
        Ok(())
    });
    for number in 1..=MAX_FILE_NUMBER {
        let name: FileName = text::format(english!("SCORES{number:02}.TXT"));
        if !files.exists(&name)? {
            replace(files, &name, "SCORES.$$$", |file| text::write(file, Format::NATIVE.for_text(&table), &table))?;
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// Shows each guesser the words that Sly began and ended with.
fn show_sly_words(ui: &mut Ui, game: &Game) -> UiResult {
    const HEADING_ROW: usize = 3;
    const FIRST_WORD_COLUMN: usize = 4;
    const FINAL_WORD_COLUMN: usize = FIRST_WORD_COLUMN + MAX_WORD_LENGTH + 3;
    ui.set_help(Topic::Sly);
    for (guesser, name) in game.guessers().iter().enumerate() {
        let mut body = page::open(ui, text!("Sly's secret"));
        body.put(1, 1, Ink::Strong, text!("{name}, I changed my word whenever it helped."));
        body.put(FIRST_WORD_COLUMN, HEADING_ROW, Ink::Frame, text!("I began with"));
        body.put(FINAL_WORD_COLUMN, HEADING_ROW, Ink::Frame, text!("I ended with"));
        for (index, (first, last)) in game.words().iter().zip(game.final_words(guesser)).enumerate() {
            let y = HEADING_ROW + 1 + index;
            body.put(1, y, Ink::Plain, text!("{}: {first}", item_letter(index)));
            if first == last {
                body.put(FINAL_WORD_COLUMN, y, Ink::Key, text!("No change"));
            } else {
                body.put(FINAL_WORD_COLUMN, y, Ink::Key, last);
            }
        }
        let choices = [(CONTINUE, Flow::Continue), (Button::BACK, Flow::Back)];
        if prompt::ask(ui, text!("Press Enter to continue."), &choices)? == Flow::Back {
            return Ok(());
        }
    }
    Ok(())
}
