//! A framed window: a title, a body, and a prompt at the bottom.

use core::fmt::Display;

use super::pane::Pane;
use super::style::{Ink, Surface};
use crate::machine::Rect;
use crate::text::overflow::check_fit;

/// The middle of the screen, where dialogs and help appear. It is exactly the
/// middle of the Monopoly board, so they never hide a square.
pub(crate) const CENTER: Rect = Rect::new(13, 3, 54, 18);
pub(super) const MAX_MESSAGE_ROWS: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Window {
    /// Its place on the screen, border included.
    pub(super) area: Rect,
    pub(super) surface: Surface,
    /// The row of the line above the prompt. With no prompt, it is the row of the bottom border.
    pub(super) divider: usize,
    /// The part of the screen that holds the last question.
    pub(super) question: Rect,
    /// How much of the top border the last prompt took, to name a key there.
    pub(super) top_key_width: u8,
    pub(super) has_text_to_copy: bool,
}

impl Window {
    pub(super) const fn new(area: Rect, surface: Surface) -> Self {
        Self {
            area,
            surface,
            divider: area.height - 1,
            question: Rect::new(0, 0, 0, 0),
            top_key_width: 0,
            has_text_to_copy: false,
        }
    }

    /// The part of the screen inside the border and its margins.
    pub(super) const fn body(&self) -> Rect {
        self.area.inset(2, 1)
    }

    /// Replaces the last prompt, on a pane that covers the whole window.
    /// Returns the part of the screen that is left below the question, for its answer.
    pub(super) fn draw_prompt(&mut self, whole: &mut Pane, question: &dyn Display, answer_rows: usize) -> Rect {
        let Rect { width, height, .. } = self.area;
        let body = Rect::new(0, 0, width, height).inset(2, 1);
        let question_rows = whole.part(body).rows_for(question);
        let old_divider = self.divider;
        let rows = answer_rows + question_rows;
        check_fit!(rows <= body.height, question, "needs {rows} rows with its answers, and has {}", body.height);
        self.divider = body.height.saturating_sub(rows);

        let stale_rows = old_divider.min(self.divider).max(1)..height - 1;
        let new_rows = Rect::new(0, stale_rows.start, width, old_divider.saturating_sub(stale_rows.start));
        whole.part(new_rows).check_free(&format_args!("the prompt: {question}"));
        whole.part(Rect::new(0, stale_rows.start, width, stale_rows.len())).clear();
        whole.column(0, stale_rows.clone(), Ink::Frame, '║');
        whole.column(width - 1, stale_rows, Ink::Frame, '║');
        // In a window that is all prompt, the top border is in that row.
        if self.divider > 0 {
            whole.divider(self.divider, Ink::Frame);
        }
        whole.part(body).paragraph(self.divider, Ink::Strong, question);
        self.question = Rect { y: self.area.y + self.divider + 1, height: question_rows, ..self.body() };
        Rect { y: self.body().bottom().saturating_sub(answer_rows), height: answer_rows, ..self.body() }
    }

    /// Where on the screen a message of this many rows goes: just above the prompt.
    pub(super) fn message_area(&self, rows: usize) -> Rect {
        let bottom = self.area.y + self.divider + 1;
        let height = rows.min(bottom).min(MAX_MESSAGE_ROWS);
        Rect::new(self.area.x + 1, bottom - height, self.area.width - 2, height)
    }
}
