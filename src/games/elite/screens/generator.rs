//! The generator's page: a text, its translation, and the buttons.

use core::fmt;

use heapless::VecView;

use super::buttons::{self, Action, Focus};
use super::draft::Drafts;
use super::progress::Progress;
use crate::games::elite::help_topics::Topic;
use crate::games::elite::leet::{Direction, MAX_SPELLING_LENGTH};
use crate::games::elite::stream::Translator;
use crate::machine::{Key, Limit};
use crate::storage::schedule::Change;
use crate::text::Format;
use crate::ui::{Editor, Ink, Input, Rect, Surface, Ui, UiResult, prompt};

/// In characters.
pub(super) const MAX_TEXT_LENGTH: usize = 2400;
/// In bytes of UTF-8. Only emoji and rare scripts take more than three each.
pub(super) const MAX_TEXT_SIZE: usize = 3 * MAX_TEXT_LENGTH;
/// No character takes more bytes than the longest spelling does.
pub(super) const MAX_RESULT_SIZE: usize = MAX_SPELLING_LENGTH * MAX_TEXT_LENGTH;

const HEADING_ROW: usize = 1;
const TEXT_BOX: Rect = Rect::new(0, 2, 37, 13);
const RESULT_BOX: Rect = Rect { x: 39, ..TEXT_BOX };

/// The two boxes of the page.
pub(super) struct Generator<'a> {
    pub(super) text: Editor<'a>,
    /// It can be scrolled, but not edited.
    pub(super) result: Editor<'a>,
    /// How both are saved: like the file that the text came from, if it did.
    pub(super) format: Format,
    /// How the result was made.
    direction: Option<Direction>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(text: &'a mut VecView<u8>, result: &'a mut VecView<u8>) -> Self {
        Self {
            text: Editor::new(text, MAX_TEXT_LENGTH, TEXT_BOX),
            result: Editor::new(result, MAX_RESULT_SIZE, RESULT_BOX),
            format: Format::NATIVE,
            direction: None,
        }
    }

    /// Starts a new text.
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.format = Format::NATIVE;
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.bytes().trim_ascii().is_empty()
    }

    pub(super) fn has_unsaved_text(&self) -> bool {
        self.text.is_changed && !self.is_blank()
    }

    /// Replaces the result with a translation of the text.
    pub(super) fn translate(&mut self, direction: Direction) {
        self.result.clear();
        let mut translator = Translator::new(direction);
        let mut out = |byte| self.result.append(byte);
        for &byte in self.text.bytes() {
            translator.push(byte, &mut out);
        }
        translator.flush(&mut out);
        self.direction = Some(direction);
    }

    /// Exchanges the text and the result, or says why it cannot.
    pub(super) fn swap(&mut self, ui: &mut Ui) {
        let length = self.result.len();
        if length == 0 {
            ui.warn(text!("There is no result to swap with yet."));
        } else if !self.text.has_room_for(length, self.result.bytes().len()) {
            ui.warn(text!("The result is longer than the {MAX_TEXT_LENGTH} characters that the text box holds."));
        } else {
            self.text.swap(&mut self.result);
            self.direction = None;
        }
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, progress: &Progress) {
        ui.set_help(Topic::Generator);
        ui.set_scheme(progress.scheme);
        let mut body = ui.window(Rect::SCREEN, Surface::Panel, text!("Elite Speak generator"));
        body.put(TEXT_BOX.x, HEADING_ROW, Ink::Strong, text!("Your text"));
        let result_heading = fmt::from_fn(|f| match self.direction {
            // Translators: at most 24 columns, with the number.
            Some(Direction::Encode(level)) => write_text!(f, "Elite speak, level {}", level.number()),
            Some(Direction::Decode) => write_text!(f, "Decoded"),
            // Translators: at most 24 columns.
            Some(Direction::DecodeAll) => write_text!(f, "Decoded, digits too"),
            None => write_text!(f, "The result"),
        });
        body.put(RESULT_BOX.x, HEADING_ROW, Ink::Strong, result_heading);
        self.text.draw(&mut body, Ink::Strong, false);
        self.result.draw(&mut body, Ink::Good, false);
        if self.result.overflows() {
            // Translators: the names of two keys, in at most 12 columns.
            body.right(0, HEADING_ROW, Ink::Key, text!("PgUp PgDn"));
        }
        buttons::draw(&mut body, progress, Focus::Text);
        ui.corner(Ink::Plain, text!("Translations: {}", progress.translations));
    }

    /// Lets the player type until a function key, Tab, Esc or a click chooses an action.
    pub(super) fn edit(&mut self, ui: &mut Ui, progress: &Progress, drafts: &mut Drafts) -> UiResult<Action> {
        let choices = buttons::choices(progress, Focus::Text);
        // The prompt is drawn only once, to keep typing fast.
        // Translators: at most 76 columns.
        let mut question = Some(text!("Type some text, then choose how elite it should be: F5 to F8."));
        loop {
            let mut body = ui.body();
            self.text.draw(&mut body, Ink::Strong, true);
            let length = self.text.len();
            let margin = body.width() - TEXT_BOX.width;
            body.right(margin, HEADING_ROW, Ink::Plain, text!("{length:>4} of {MAX_TEXT_LENGTH}"));
            // Only a browser has text boxes of its own, and a PC has no stack to spare for them.
            #[cfg(feature = "std")]
            let choices = {
                let boxes = [self.text.button(true), self.result.button(false)];
                [&choices[..], &boxes.map(|button| (button, Action::GoToText))].concat()
            };
            let input = match drafts.saver.time_until_save(ui, Limit::Forever) {
                Some(ticks) => prompt::listen_until_idle(ui, question.take(), &choices, ticks)?,
                None => Some(prompt::listen(ui, question.take(), &choices)?),
            };
            match input {
                Some(Input::Chosen(action)) => return Ok(action),
                Some(Input::Key(key)) => {
                    self.handle_key(ui, key);
                    drafts.saver.note(ui, Change::Typing);
                }
                None => drafts.update(ui, self),
            }
        }
    }

    fn handle_key(&mut self, ui: &mut Ui, key: Key) {
        match key {
            Key::PageUp | Key::PageDown if self.result.overflows() => {
                if key == Key::PageDown {
                    self.result.scroll_down();
                } else {
                    self.result.scroll_up();
                }
                self.result.draw(&mut ui.body(), Ink::Good, false);
            }
            Key::Paste => {
                if let Err(reason) = self.text.paste(ui.pasted()) {
                    ui.warn(reason);
                }
            }
            Key::Click { .. } => {
                if let Some(position) = ui.click_in_body() {
                    self.text.click(position);
                }
            }
            _ => {
                if let Err(reason) = self.text.handle_key(key) {
                    ui.warn(reason);
                }
            }
        }
    }
}
