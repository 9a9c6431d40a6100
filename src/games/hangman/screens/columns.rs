//! Shows the first rows of a list, and lets the player say how to read them, as a spreadsheet's import does.

use core::fmt::{self, Display};

use heapless::Vec;

use super::Ui;
use super::page;
use super::preview::Refusal;
use super::reading::READING;
use crate::dos::far::Text;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{Answers, Columns, Layout, MAX_HEADING_ROWS, Sample, Separator, ShownText};
use crate::machine::{Key, shown_name};
use crate::text::CodePage;
use crate::ui::{Button, Ink, Pane, progress, prompt};

const SHOWN_ROWS: usize = 7;
const SHOWN_COLUMNS: usize = 4;
const CELL_WIDTH: usize = 15;
const COLUMN_SPACING: usize = CELL_WIDTH + 2;
const FIRST_ROW: usize = 3;
const FIRST_OPTION_ROW: usize = FIRST_ROW + SHOWN_ROWS + 1;
const BUTTON_WIDTH: usize = 26;

#[derive(Clone, Copy)]
enum Choice {
    Word,
    Clue,
    Headings,
    Separator,
    Accept,
    Back,
}

/// The cells that are shown, in code page 858.
#[derive(Default)]
struct Table {
    cells: [[Vec<u8, CELL_WIDTH, u8>; SHOWN_COLUMNS]; SHOWN_ROWS],
    first_column: u8,
    /// Of the whole table.
    column_count: u8,
}

/// Starts from a suggested layout. Returns an answer to every question, or `None` on Esc.
#[inline(never)] // Holds the sample.
pub(super) fn ask(
    ui: &mut Ui,
    name: &str,
    code_page: Option<CodePage>,
    layout: Layout,
) -> Result<Option<Answers>, Refusal> {
    ui.set_help(Topic::Columns);
    let Layout { mut separator, mut columns, mut heading_rows, .. } = layout;
    // The table scrolls to show the column that was chosen last.
    let mut column_in_view = 0;
    progress::busy(ui, READING);
    let mut sample = Sample::default();
    sample.read(ui.files(), name, code_page)?;
    loop {
        let table = split(&sample, separator, column_in_view);
        let (word, clue) = match columns {
            Columns::AllWords => (None, None),
            Columns::Chosen { word, clue } => (Some(word), clue.filter(|&clue| clue < table.column_count)),
        };
        let file = shown_name(ui.machine().files(), name);
        let mut body = page::open(ui, text!("Columns of {file}"));
        draw(&mut body, &table, columns, heading_rows);
        let mut y = FIRST_OPTION_ROW;
        let mut option = |label: Text, value: &dyn Display, choice| {
            body.put(BUTTON_WIDTH + 2, y, Ink::Good, value);
            y += 2;
            (Button::new(label).at(0, y - 2, BUTTON_WIDTH), choice)
        };
        let choices = [
            option(text!("<W> Words"), &column_name(word, text!("Every cell")), Choice::Word),
            option(text!("<C> Clues"), &column_name(clue, text!(context: "column", "None")), Choice::Clue),
            // Translators: at most 24 columns.
            option(text!("<H> Heading rows"), &heading_rows, Choice::Headings),
            option(text!("<S> Split at"), &separator_name(separator), Choice::Separator),
            (Button::legend(Key::Enter, text!("Read it this way")), Choice::Accept),
            (Button::BACK, Choice::Back),
        ];
        let after = |column: Option<u8>| column.map_or(0, |column| column.saturating_add(1))..table.column_count;
        match prompt::ask(ui, text!("Are these the words and the clues? Press a letter to change a line."), &choices)? {
            Choice::Word => {
                let word = after(word).next();
                // The clues move to the next column, if the words take theirs.
                let clue = if clue == word { after(word).next() } else { clue };
                columns = word.map_or(Columns::AllWords, |word| Columns::Chosen { word, clue });
                column_in_view = word.map_or(0, |word| word + 1);
            }
            Choice::Clue => {
                let word = word.unwrap_or(0);
                let clue = after(clue).find(|&clue| clue != word);
                columns = Columns::Chosen { word, clue };
                column_in_view = clue.unwrap_or(word);
            }
            Choice::Headings => heading_rows = (heading_rows + 1) % (MAX_HEADING_ROWS + 1),
            Choice::Separator => separator = next_separator(separator),
            Choice::Accept => {
                let heading_rows = Some(heading_rows);
                return Ok(Some(Answers {
                    code_page,
                    separator: Some(separator),
                    columns: Some(columns),
                    heading_rows,
                }));
            }
            Choice::Back => return Ok(None),
        }
    }
}

fn split(sample: &Sample, separator: Separator, column_in_view: u8) -> Table {
    let mut table = Table { first_column: column_in_view.saturating_sub(SHOWN_COLUMNS as u8 - 1), ..Table::default() };
    let mut y = 0;
    sample.for_each_row(separator, &mut |row| {
        table.column_count = table.column_count.max(row.cells().count().try_into().unwrap_or(u8::MAX));
        let cells = row.cells().skip(table.first_column.into());
        for (shown, cell) in table.cells.get_mut(y).into_iter().flatten().zip(cells) {
            let text = ShownText::new(cell.as_bytes(), CELL_WIDTH);
            shown.extend(if text.is_empty() && !cell.is_empty() { b"???" } else { text.codes() }.iter().copied());
        }
        y += 1;
    });
    table
}

fn draw(body: &mut Pane, table: &Table, columns: Columns, heading_rows: u8) {
    for (index, column) in (table.first_column..table.column_count).take(SHOWN_COLUMNS).enumerate() {
        let (role, ink) = match columns {
            Columns::Chosen { clue, .. } if clue == Some(column) => (text!("Clues"), Ink::Plain),
            // Translators: a column's heading, of at most 13 columns.
            Columns::Chosen { word, .. } if word != column => (text!("Not used"), Ink::Faint),
            _ => (text!("Words"), Ink::Strong),
        };
        let x = index * COLUMN_SPACING;
        body.put(x, FIRST_ROW - 2, Ink::Key, text!("{}: {role}", column + 1));
        for (row, cells) in table.cells.iter().enumerate() {
            body.glyphs(x, FIRST_ROW + row, if row < heading_rows.into() { Ink::Faint } else { ink }, &cells[index]);
        }
    }
    body.repeat(0, FIRST_ROW - 1, body.width(), Ink::Frame, '─');
}

fn column_name(column: Option<u8>, otherwise: Text) -> impl Display {
    fmt::from_fn(move |f| match column {
        Some(column) => write_text!(f, "Column {}", u16::from(column) + 1),
        None => otherwise.fmt(f),
    })
}

fn separator_name(separator: Separator) -> Text {
    match separator {
        Separator::Comma => text!("Commas"),
        Separator::Semicolon => text!("Semicolons"),
        Separator::Tab => text!("Tabs"),
        Separator::Dash => text!("A dash or a colon"),
        Separator::Spaces => text!("Two or more spaces"),
        Separator::Any => text!("Commas, semicolons and tabs"),
    }
}

fn next_separator(separator: Separator) -> Separator {
    match separator {
        Separator::Comma => Separator::Semicolon,
        Separator::Semicolon => Separator::Tab,
        Separator::Tab => Separator::Dash,
        Separator::Dash => Separator::Spaces,
        Separator::Spaces => Separator::Any,
        Separator::Any => Separator::Comma,
    }
}
