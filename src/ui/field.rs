//! The line editor.

use core::fmt::Display;

use heapless::{String, Vec};

use super::button::Button;
use super::context::{Ui, UiResult, Wait, Work};
use super::editor::{NO_GLYPH, NO_ROOM, PASTE_CUT};
use super::pane::Pane;
use super::prompt::{self, Buttons};
use super::sound;
use super::style::{Ink, Surface};
use crate::dos::far::Text;
use crate::machine::Rect;
use crate::machine::{FieldKind, Key, Pasted, PromptField};
use crate::text::{self, cp858};

const MAX_WIDTH: usize = 48;

/// A line of text being typed.
pub(crate) struct Field {
    /// It goes before the brackets.
    label: Option<Text>,
    /// A currency's sign, just before the brackets or just after them.
    sign: Option<char>,
    is_sign_last: bool,
    characters: Vec<char, MAX_WIDTH>,
    width: usize,
    cursor: usize,
    /// The next character typed replaces the whole text.
    is_selected: bool,
    /// Returns what a typed character becomes, or why it cannot be typed.
    filter: fn(char) -> Result<char, Text>,
    /// The letters that the keys from 1 on type instead of digits, in Latin-1, and then zeros.
    digit_letters: [u8; 4],
    visibility: Visibility,
    is_live_while_empty: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visibility {
    Plain,
    /// A secret, shown as stars.
    Hidden,
    /// A secret that Tab has revealed.
    Revealed,
}

impl Field {
    pub(crate) const ACCEPT: Button<'static> = Button::legend(Key::Enter, text!("Accept"));
    pub(crate) const ERASE: Button<'static> = Button::legend(Key::Backspace, text!("Erase"));
    pub(crate) const PEEK: Button<'static> = Button::legend(Key::Tab, text!("Peek"));
    /// A choice that is made by any change to the text.
    pub(crate) const CHANGED: Button<'static> = Button::unlisted(Key::Other);

    pub(crate) fn new(width: usize) -> Self {
        Self {
            label: None,
            sign: None,
            is_sign_last: false,
            characters: Vec::new(),
            width: width.min(MAX_WIDTH),
            cursor: 0,
            is_selected: false,
            filter: Ok,
            digit_letters: [0; _],
            visibility: Visibility::Plain,
            is_live_while_empty: false,
        }
    }

    pub(crate) fn filtered(self, filter: fn(char) -> Result<char, Text>) -> Self {
        Self { filter, ..self }
    }

    /// For a keyboard that lacks these letters.
    pub(crate) fn with_digit_letters(self, digit_letters: [u8; 4]) -> Self {
        Self { digit_letters, ..self }
    }

    pub(crate) fn digit_letters(&self) -> [u8; 4] {
        self.digit_letters
    }

    /// Lets another machine's move interrupt it, as it does a live prompt, as long as nothing typed would be lost.
    pub(crate) fn live_while_empty(self) -> Self {
        Self { is_live_while_empty: true, ..self }
    }

    /// For where a question has no row of its own.
    pub(crate) fn with_label(self, label: Text) -> Self {
        Self { label: Some(label), ..self }
    }

    pub(crate) fn with_sign(self, sign: char, is_sign_last: bool) -> Self {
        Self { sign: Some(sign), is_sign_last, ..self }
    }

    /// Hides what is typed, until Tab peeks at it.
    pub(crate) fn secret(self) -> Self {
        Self { visibility: Visibility::Hidden, ..self }
    }

    pub(crate) fn text(&self) -> String<{ 3 * MAX_WIDTH }> {
        self.characters.iter().collect()
    }

    /// Fills it with text that can be accepted, edited or typed over.
    pub(crate) fn prefill(&mut self, text: &str) {
        self.characters = text.chars().take(self.width).collect();
        self.select_all();
    }

    pub(crate) fn select_all(&mut self) {
        self.cursor = self.characters.len();
        self.is_selected = !self.characters.is_empty();
    }

    /// An error is what to tell the player.
    fn handle_key(&mut self, key: Key) -> Result<(), Text> {
        let length = self.characters.len();
        match key {
            Key::Tab if self.visibility != Visibility::Plain => {
                self.visibility =
                    if self.visibility == Visibility::Hidden { Visibility::Revealed } else { Visibility::Hidden };
                return Ok(());
            }
            Key::Click { .. } => return Ok(()),
            Key::Char(character) => match self.digit_letters.get((character as usize).wrapping_sub('1' as usize)) {
                Some(&letter) if letter != 0 => self.type_character(letter.into())?,
                _ => self.type_character(character)?,
            },
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.characters.remove(self.cursor);
            }
            Key::Delete if self.is_selected => self.prefill(""),
            Key::Delete if self.cursor < length => {
                self.characters.remove(self.cursor);
            }
            Key::Backspace | Key::Delete => {}
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = length.min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = length,
            _ => return Err(text!("Type your answer, then press Enter.")),
        }
        self.is_selected = false;
        Ok(())
    }

    /// A typed character and a pasted one both come here.
    fn type_character(&mut self, mut character: char) -> Result<(), Text> {
        if !self.is_selected
            && let Some(index) = self.cursor.checked_sub(1)
            && let Some(composed) = text::compose(self.characters[index], character)
        {
            self.characters.remove(index);
            self.cursor = index;
            character = composed;
        }
        for character in self.convert(character)? {
            self.insert(character)?;
        }
        Ok(())
    }

    /// Returns what the field holds for a character, or why it cannot hold it.
    fn convert(&self, character: char) -> Result<Vec<char, 4>, Text> {
        // In a secret, nobody would see that the keyboard is set to Greek or Cyrillic.
        if self.visibility != Visibility::Plain && matches!(character, '\u{370}'..='\u{4FF}') {
            return Err(NO_GLYPH);
        }
        let codes = text::for_screen(if character == '\n' { ' ' } else { character }).ok_or(NO_GLYPH)?;
        codes.into_iter().map(|code| (self.filter)(cp858::decode(code))).collect()
    }

    fn insert(&mut self, character: char) -> Result<(), Text> {
        if self.is_selected {
            self.prefill("");
        }
        if self.characters.len() == self.width || self.characters.insert(self.cursor, character).is_err() {
            return Err(NO_ROOM);
        }
        self.cursor += 1;
        Ok(())
    }

    /// Inserts a text as one line, unless it has a character that could not be typed. An error is what to tell the player.
    fn paste(&mut self, pasted: Pasted) -> Result<(), Text> {
        let characters = || text::pasted_characters(pasted.text.trim_ascii());
        for character in characters() {
            self.convert(character)?;
        }
        if pasted.replaces_all {
            self.prefill("");
        }
        characters().try_for_each(|character| self.type_character(character)).map_err(|_| PASTE_CUT)
    }

    /// Lets the player type until the key of one of the choices is pressed.
    /// A choice's letter counts only before anything has been typed.
    pub(crate) fn edit<T: Copy>(
        &mut self,
        ui: &mut Ui<impl Work>,
        question: impl Display,
        choices: &[(Button, T)],
    ) -> UiResult<T> {
        let index = self.edit_until_chosen(ui, &question, &mut prompt::buttons_of(choices))?;
        Ok(choices[index].1)
    }

    /// Lets the player type until `parse` accepts the text, showing each error as a warning. Returns `None` on Esc.
    pub(crate) fn read<T, E: Display>(
        &mut self,
        ui: &mut Ui<impl Work>,
        question: impl Display,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> UiResult<Option<T>> {
        while self.edit(ui, &question, &[(Self::ACCEPT, true), (Button::BACK, false)])? {
            match parse(self.text().trim()) {
                Ok(value) => return Ok(Some(value)),
                Err(reason) => ui.warn(reason),
            }
            self.select_all();
        }
        Ok(None)
    }

    /// Returns the index of the chosen button.
    fn edit_until_chosen(
        &mut self,
        ui: &mut Ui<impl Work>,
        question: &dyn Display,
        offered: &mut dyn Iterator<Item = Button>,
    ) -> UiResult<usize> {
        let mut buttons = Buttons::new();
        prompt::collect(&mut buttons, &mut offered.chain((self.visibility != Visibility::Plain).then_some(Self::PEEK)));
        let area = self.draw_brackets(&mut ui.draw_prompt(question, 1));
        loop {
            self.draw(&mut ui.pane(area, Surface::Field));
            let field = Some(PromptField { area, kind: self.kind() });
            let is_live = self.is_live_while_empty && self.characters.is_empty();
            let key = prompt::next_key(ui, &buttons, None, Wait { field, is_live, ..Wait::FOR_KEY });
            ui.machine().frame().cursor = None;
            let key = key?;

            if !self.claims(key)
                && let Some(index) = buttons.iter().position(|button| button.matches(key))
            {
                return Ok(index);
            }
            let before = self.characters.clone();
            let result = if key == Key::Paste { self.paste(ui.pasted()) } else { self.handle_key(key) };
            match result {
                Ok(()) => ui.beep(sound::TYPING),
                Err(reason) => ui.warn(reason),
            }
            if result.is_err() && self.characters == before {
                continue;
            }
            if let Some(index) = buttons.iter().position(|button| button.key == Self::CHANGED.key) {
                return Ok(index);
            }
        }
    }

    fn kind(&self) -> FieldKind {
        match (self.visibility, self.sign) {
            (Visibility::Hidden, _) => FieldKind::Secret,
            (_, Some(_)) => FieldKind::Number,
            (_, None) => FieldKind::Text,
        }
    }

    /// Whether a key edits the text even though a button has it too.
    fn claims(&self, key: Key) -> bool {
        match key {
            Key::Char(_) => !self.is_selected && !self.characters.is_empty(),
            Key::Backspace => true,
            Key::Tab => self.visibility != Visibility::Plain,
            _ => false,
        }
    }

    /// Draws the label and the brackets. Returns the part of the screen between the brackets.
    fn draw_brackets(&self, row: &mut Pane) -> Rect {
        let start = self.label.map_or(0, |label| row.put(0, 0, Ink::Strong, label) + 1);
        let is_sign_first = self.sign.is_some() && !self.is_sign_last;
        let x = row.put(start + usize::from(is_sign_first), 0, Ink::Frame, '[');
        let end = row.put(x + self.width, 0, Ink::Frame, ']');
        if let Some(sign) = self.sign {
            row.put(if is_sign_first { start } else { end }, 0, Ink::Strong, sign);
        }
        Rect { x: row.area().x + x, width: self.width, ..row.area() }
    }

    fn draw(&self, pane: &mut Pane) {
        pane.clear();
        let ink = if self.is_selected { Ink::Inverse } else { Ink::Strong };
        if self.visibility == Visibility::Hidden {
            pane.repeat(0, 0, self.characters.len(), ink, '*');
        } else {
            let glyphs: Vec<u8, MAX_WIDTH> = self.characters.iter().copied().map(cp858::encode_lossy).collect();
            pane.glyphs(0, 0, ink, &glyphs);
        }
        pane.cursor(self.cursor, 0);
    }
}
