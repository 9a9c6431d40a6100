//! The prompt for typing a line of chat, below the latest lines.

use super::background::Ui;
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::MAX_CHAT_LENGTH;
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, UiResult};

pub(super) const TITLE: Text = text!("Chat");

/// Opens the chat. A game at one keyboard has none.
pub(super) fn button(ui: &Ui) -> Button<'static> {
    Button::legend(Key::Char('/'), TITLE)
        .only_if_else_say(ui.work.is_linked(), text!("Chat is for a game across machines."))
}

/// Asks in the open window, and sends what is typed.
#[inline(never)] // Keeps its field off the stack under other screens.
pub(super) fn ask(ui: &mut Ui) -> UiResult {
    let mut body = ui.console.body();
    let mut y = 0;
    for line in ui.work.link.iter().flat_map(|link| link.chat.iter()) {
        y = body.paragraph(y, Ink::Plain, line);
    }
    ui.set_help(Topic::PlayingLinked);
    let mut field = Field::new(MAX_CHAT_LENGTH);
    let choices = [(Button::legend(Key::Enter, text!("Send")), true), (Button::BACK, false)];
    while field.edit(ui, text!("What do you want to tell everyone?"), &choices)? && !field.text().trim().is_empty() {
        if ui.work.link.as_mut().is_some_and(|link| link.say(&mut ui.console, field.text().trim())) {
            break;
        }
        ui.warn(text!("The link is down, so that was not sent. Try again in a moment."));
    }
    Ok(())
}
