//! The line editor.

use core::fmt::Display;

use heapless::{String, Vec};

use super::choice::buttons_of;
use super::{Button, Ink, Rect, Surface, Ui};
use crate::machine::Key;
use crate::text::cp437;

const LONGEST: usize = 24;

/// A line of text being typed.
pub(crate) struct Field {
    label: &'static str,
    characters: Vec<char, LONGEST>,
    width: usize,
    cursor: usize,
    /// The next character typed replaces the whole text.
    selected: bool,
}

impl Field {
    pub(crate) const ACCEPT: Button<'static> = Button::legend(Key::Enter, "Accept");

    /// A choice that is made by any change to the text.
    pub(crate) const CHANGED: Button<'static> = Button::unlisted(Key::Other);

    /// The label stands before the brackets.
    pub(crate) fn new(label: &'static str, width: usize) -> Self {
        Self { label, characters: Vec::new(), width: width.min(LONGEST), cursor: 0, selected: false }
    }

    pub(crate) fn text(&self) -> String<{ 3 * LONGEST }> {
        self.characters.iter().collect()
    }

    /// Fills it with text that can be accepted, edited or typed over.
    pub(crate) fn offer(&mut self, text: &str) {
        self.characters = text.chars().take(self.width).collect();
        self.select_all();
    }

    pub(crate) fn select_all(&mut self) {
        (self.cursor, self.selected) = (self.characters.len(), !self.characters.is_empty());
    }

    fn is_fresh(&self) -> bool {
        self.selected || self.characters.is_empty()
    }

    fn edit(&mut self, key: Key) -> Result<(), &'static str> {
        let length = self.characters.len();
        match key {
            Key::Char(character) if character.is_control() || cp437::encode(character).is_none() => {
                return Err("The PC's screen cannot show that character.");
            }
            Key::Char(character) => {
                if self.selected {
                    self.offer("");
                }
                if self.characters.len() == self.width || self.characters.insert(self.cursor, character).is_err() {
                    return Err("There is no room for more. Backspace erases.");
                }
                self.cursor += 1;
            }
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.characters.remove(self.cursor);
            }
            Key::Delete if self.selected => self.offer(""),
            Key::Delete if self.cursor < length => _ = self.characters.remove(self.cursor),
            Key::Backspace | Key::Delete => {}
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = length.min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = length,
            _ => return Err("Type your answer, then press Enter."),
        }
        self.selected = false;
        Ok(())
    }
}

impl Ui<'_> {
    /// Edits a field until the key of one of the choices is pressed. A choice's
    /// letter counts only before anything is typed.
    pub(crate) fn edit<T: Copy>(&mut self, question: impl Display, field: &mut Field, choices: &[(Button, T)]) -> T {
        choices[self.edit_until(&question, field, &buttons_of(choices))].1
    }

    /// Edits a field until `parse` takes it, showing each refusal as a hint. Esc gives `None`.
    pub(crate) fn read<T, E: Display>(
        &mut self,
        question: impl Display,
        field: &mut Field,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Option<T> {
        while self.edit(&question, field, &[(Field::ACCEPT, true), (Button::BACK, false)]) {
            match parse(field.text().trim()) {
                Ok(value) => return Some(value),
                Err(reason) => self.hint(reason),
            }
            field.select_all();
        }
        None
    }

    fn edit_until(&mut self, question: &dyn Display, field: &mut Field, buttons: &[Button]) -> usize {
        let mut answer = self.prompt(question, 1);
        let x = answer.put(0, 0, Ink::Strong, field.label);
        let x = answer.put(x, 0, Ink::Frame, '[');
        answer.put(x + field.width, 0, Ink::Frame, ']');
        let area = Rect { x: answer.area().x + x, width: field.width, ..answer.area() };
        loop {
            let mut pane = self.pane(area, Surface::Field);
            pane.clear();
            pane.put(0, 0, if field.selected { Ink::Inverse } else { Ink::Strong }, field.text());
            self.machine.frame().cursor = Some(((area.x + field.cursor) as u8, area.y as u8));
            let key = self.key(buttons);
            self.machine.frame().cursor = None;

            let is_typing = matches!(key, Key::Char(_)) && !field.is_fresh();
            if let Some(index) = buttons.iter().position(|button| button.answers_to(key) && !is_typing) {
                return index;
            }
            if let Err(reason) = field.edit(key) {
                self.hint(reason);
            } else if let Some(index) = buttons.iter().position(|button| button.key == Field::CHANGED.key) {
                return index;
            }
        }
    }
}
