//! The line editor.

use core::fmt::Display;

use heapless::{String, Vec};

use super::choice::{Buttons, Offered};
use super::{Button, Ink, Rect, Surface, Ui, sound};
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
    /// Gives what a typed character becomes, or why it cannot be typed.
    filter: fn(char) -> Result<char, &'static str>,
    /// For a secret, whether it is hidden just now.
    masked: Option<bool>,
}

impl Field {
    pub(crate) const ACCEPT: Button<'static> = Button::legend(Key::Enter, "Accept");

    pub(crate) const ERASE: Button<'static> = Button::legend(Key::Backspace, "Erase");
    pub(crate) const PEEK: Button<'static> = Button::legend(Key::Tab, "Peek");
    /// A choice that is made by any change to the text.
    pub(crate) const CHANGED: Button<'static> = Button::unlisted(Key::Other);

    /// The label stands before the brackets.
    pub(crate) fn new(label: &'static str, width: usize) -> Self {
        Self {
            label,
            characters: Vec::new(),
            width: width.min(LONGEST),
            cursor: 0,
            selected: false,
            filter: Ok,
            masked: None,
        }
    }

    pub(crate) fn filtered(self, filter: fn(char) -> Result<char, &'static str>) -> Self {
        Self { filter, ..self }
    }

    /// Hides what is typed, until Tab peeks at it.
    pub(crate) fn secret(self) -> Self {
        Self { masked: Some(true), ..self }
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
            Key::Tab if self.masked.is_some() => {
                self.masked = self.masked.map(|masked| !masked);
                return Ok(());
            }
            Key::Click { .. } => return Ok(()),
            Key::Char(character) => {
                let character = (self.filter)(character)?;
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
        choices[self.edit_until(&question, field, Offered { count: choices.len(), button: &|at| choices[at].0 })].1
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

    fn edit_until(&mut self, question: &dyn Display, field: &mut Field, offered: Offered) -> usize {
        let mut buttons = Buttons::new();
        offered.copy_to(&mut buttons);
        buttons.extend(field.masked.map(|_| Field::PEEK));
        let mut answer = self.prompt(question, 1);
        let x = answer.put(0, 0, Ink::Strong, field.label);
        let x = answer.put(x, 0, Ink::Frame, '[');
        answer.put(x + field.width, 0, Ink::Frame, ']');
        let area = Rect { x: answer.area().x + x, width: field.width, ..answer.area() };
        self.list_keys(&buttons);
        loop {
            let mut pane = self.pane(area, Surface::Field);
            pane.clear();
            let ink = if field.selected { Ink::Inverse } else { Ink::Strong };
            if field.masked == Some(true) {
                pane.repeat(0, 0, field.characters.len(), ink, '*');
            } else {
                pane.put(0, 0, ink, field.text());
            }
            pane.cursor(field.cursor, 0);
            let key = self.listed_key(&buttons);
            self.machine.frame().cursor = None;

            let is_typing = matches!(key, Key::Char(_)) && !field.is_fresh();
            // A field sees its own keys, though the legend may name them.
            let is_typing = is_typing || key == Key::Backspace || key == Key::Tab && field.masked.is_some();
            if let Some(index) = buttons.iter().position(|button| button.answers_to(key) && !is_typing) {
                return index;
            }
            if let Err(reason) = field.edit(key) {
                self.hint(reason);
                continue;
            }
            self.beep(sound::TYPING);
            if let Some(index) = buttons.iter().position(|button| button.key == Field::CHANGED.key) {
                return index;
            }
        }
    }
}
