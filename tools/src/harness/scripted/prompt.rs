//! A copy of the prompt that a program is waiting at.

use game_night::machine::{ChoiceKind, Frame, Key, Prompt, Rect, RowPart};
use game_night::text::cp858;

#[derive(Clone, Debug, Default)]
pub struct AskedPrompt {
    pub question: String,
    pub message: Option<Rect>,
    pub choices: Vec<AskedChoice>,
    /// What has been typed, if there is a field.
    pub field: Option<String>,
}

#[derive(Clone, Debug)]
pub struct AskedChoice {
    pub key: Key,
    pub label: String,
    pub place: RowPart,
    pub kind: ChoiceKind,
}

impl AskedPrompt {
    pub fn takes_text(&self) -> bool {
        let is_editor = |choice: &AskedChoice| matches!(choice.kind, ChoiceKind::TextBox { is_editable: true, .. });
        self.field.is_some() || self.choices.iter().any(is_editor)
    }

    pub(super) fn of(prompt: &Prompt, frame: &Frame) -> Self {
        let choices = prompt.choices.iter().map(|choice| AskedChoice {
            key: choice.key,
            label: choice.label.to_string(),
            place: choice.place,
            kind: choice.kind,
        });
        Self {
            question: text_in(frame, prompt.question),
            message: prompt.message,
            choices: choices.collect(),
            field: prompt.field.map(|field| text_in(frame, field.area)),
        }
    }
}

fn text_in(frame: &Frame, area: Rect) -> String {
    let rows = frame.cells[area.y..area.bottom()].iter().map(|row| {
        let text: String = row[area.x..area.x + area.width].iter().map(|cell| cp858::decode(cell.glyph)).collect();
        text.trim().to_owned()
    });
    rows.collect::<Vec<_>>().join(" ")
}
