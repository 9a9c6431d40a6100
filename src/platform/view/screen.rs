//! A frame and its prompt, as the view takes them.

use serde::Serialize;

use super::replies::{Reply, browser_name};
use super::texts::code_of;
use crate::machine::{self, Cell, ChoiceKind, FieldKind, Frame, Key, Language, Limit, Prompt, Rect};
use crate::text::cp858;

/// A grid of cells this narrow is a row of letters or digits, and not a list.
const MAX_LETTER_WIDTH: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Screen {
    language: String,
    rows: Vec<String>,
    colors: Vec<String>,
    cursor: Option<(u8, u8)>,
    window: Rect,
    question: Rect,
    message: Option<Rect>,
    choices: Vec<Choice>,
    boxes: Vec<TextBox>,
    is_pause: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    kind: Kind,
    label: String,
    key_name: String,
    area: Rect,
    reply: Reply,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Button,
    Selected,
    Key,
    Item,
    Letter,
}

#[derive(Serialize)]
struct TextBox {
    kind: BoxKind,
    text: String,
    area: Rect,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum BoxKind {
    Line,
    Number,
    Secret,
    Paragraphs,
    Result,
}

impl Screen {
    pub(super) fn new(frame: &Frame, limit: Limit, prompt: &Prompt) -> Self {
        let mut screen = Self {
            language: code_of(Language::current()),
            rows: frame.cells.iter().map(|row| text_of(row)).collect(),
            colors: frame.cells.iter().map(|row| colors_of(row)).collect(),
            cursor: frame.cursor,
            window: prompt.window,
            question: prompt.question,
            message: prompt.message,
            choices: Vec::new(),
            boxes: Vec::new(),
            // A tune also makes pauses, but only a prompt has choices.
            is_pause: matches!(limit, Limit::Pause(_) | Limit::Idle(_)) && prompt.choices.is_empty(),
        };
        for choice in prompt.choices {
            screen.add(frame, choice);
        }
        if let Some(field) = prompt.field {
            let kind = match field.kind {
                FieldKind::Text => BoxKind::Line,
                FieldKind::Number => BoxKind::Number,
                FieldKind::Secret => BoxKind::Secret,
            };
            screen.boxes.push(TextBox { kind, text: text_at(frame, field.area).trim_end().into(), area: field.area });
        }
        screen
    }

    fn add(&mut self, frame: &Frame, choice: &machine::Choice) {
        let area = choice.place.area();
        let label = choice.label.to_string();
        let on_screen = button_name(choice.key);
        let (kind, key_name) = match choice.kind {
            ChoiceKind::Button => (Kind::Button, String::new()),
            ChoiceKind::SelectedButton => (Kind::Selected, String::new()),
            ChoiceKind::NamedKey => (Kind::Key, on_screen),
            ChoiceKind::UndrawnKey if choice.key == Key::PageDown => (Kind::Key, on_screen),
            ChoiceKind::UndrawnKey => (Kind::Button, on_screen),
            ChoiceKind::Grid { columns, rows } => return self.add_grid(frame, area, columns.into(), rows.into()),
            ChoiceKind::TextBox { rows, is_editable } => {
                let kind = if is_editable { BoxKind::Paragraphs } else { BoxKind::Result };
                self.boxes.push(TextBox { kind, text: label, area: Rect { height: rows.into(), ..area } });
                return;
            }
        };
        // A key is surer than a click, which a message may be in the way of.
        let has_no_key = choice.key == Key::Other && area.width > 0;
        let reply = if has_no_key { click_on(area) } else { Reply::Key(browser_name(choice.key)) };
        self.choices.push(Choice { kind, label, key_name, area, reply });
    }

    fn add_grid(&mut self, frame: &Frame, first: Rect, columns: usize, rows: usize) {
        let is_letters = first.width <= MAX_LETTER_WIDTH;
        let mut areas: Vec<Rect> = (0..rows * columns)
            .map(|index| Rect { x: first.x + index % columns * first.width, y: first.y + index / columns, ..first })
            .filter(|area| !self.message.is_some_and(|message| message.contains((area.x, area.y))))
            .collect();
        if !is_letters {
            // A list is read down each column.
            areas.sort_by_key(|area| area.x);
        }
        for area in areas {
            let label = text_at(frame, area).split_whitespace().collect::<Vec<_>>().join(" ");
            if is_letters || !label.is_empty() {
                let kind = if is_letters { Kind::Letter } else { Kind::Item };
                self.choices.push(Choice { kind, label, key_name: String::new(), area, reply: click_on(area) });
            }
        }
    }
}

/// Each arrow has a button of its own.
fn button_name(key: Key) -> String {
    match key {
        Key::Up => "↑".into(),
        Key::Down => "↓".into(),
        Key::Left => "←".into(),
        Key::Right => "→".into(),
        _ => machine::key_name(key).to_string(),
    }
}

fn click_on(area: Rect) -> Reply {
    Reply::Click { column: area.x as u8, row: area.y as u8 }
}

/// Returns the text in an area of one row.
fn text_at(frame: &Frame, area: Rect) -> String {
    text_of(&frame.cells[area.y][area.x..area.x + area.width])
}

fn text_of(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cp858::decode(cell.glyph)).collect()
}

fn colors_of(cells: &[Cell]) -> String {
    let colors = cells.iter().flat_map(|cell| [cell.background(), cell.foreground()]);
    colors.filter_map(|color| char::from_digit(color.into(), 16)).collect()
}
