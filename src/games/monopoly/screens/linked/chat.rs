//! The latest lines of chat, and the prompt for typing one.

use crate::dos::far::FarDeque;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::{ChatLine, MAX_CHAT_LENGTH};
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, Ui};

/// Each may take two rows of a page.
const LINES_KEPT: usize = 6;

pub(crate) struct Chat(FarDeque<ChatLine, LINES_KEPT>);

impl Chat {
    pub(crate) fn new() -> Self {
        Self(far_deque![ChatLine; LINES_KEPT])
    }

    pub(crate) fn field() -> Field {
        Field::new("", MAX_CHAT_LENGTH)
    }

    pub(super) fn add(&mut self, ui: &mut Ui, line: ChatLine) {
        self.0.push_back_overwriting(line);
        ui.announce(line);
    }

    /// Shows the latest lines in the open window, and lets the player type. Returns whether there is a line to send.
    pub(crate) fn ask(&self, ui: &mut Ui, field: &mut Field) -> bool {
        let mut body = ui.body();
        let mut y = 0;
        for line in self.0.iter() {
            y = body.paragraph(y, Ink::Plain, line);
        }
        ui.set_help(Topic::PlayingLinked);
        ui.withhold_chat();
        let choices = [(Button::legend(Key::Enter, text!("Send")), true), (Button::BACK, false)];
        field.edit(ui, text!("What do you want to tell everyone?"), &choices) && !field.text().trim().is_empty()
    }
}
