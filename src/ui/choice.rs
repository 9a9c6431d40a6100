//! Choosing: a row of buttons or a menu, by hot key or by arrows and Enter.

use core::fmt::{self, Display};

use heapless::Vec;

use super::{Ink, Pane, Rect, Surface, Ui};
use crate::machine::Key;
use crate::text;

pub(super) const MOST_BUTTONS: usize = 16;

/// Something that a key does.
#[derive(Clone, Copy)]
pub(crate) struct Button<'a> {
    pub(super) key: Key,
    pub(super) label: &'a str,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Listed,
    Preselected,
    /// Named in the window's bottom border.
    Legend,
    /// It goes without saying, or is said elsewhere.
    Unlisted,
}

impl<'a> Button<'a> {
    pub(crate) const BACK: Self = Self::legend(Key::Escape, "Back");

    /// A label has its hot key in its first brackets, as in `(Y)es` or `<1> New Game`.
    pub(crate) fn new(label: &'a str) -> Self {
        let key = label.split_once(['(', '<']).and_then(|(_, rest)| rest.chars().next());
        Self { key: key.map_or(Key::Other, |key| Key::Char(key.to_ascii_uppercase())), label, place: Place::Listed }
    }

    pub(crate) const fn legend(key: Key, label: &'a str) -> Self {
        Self { key, label, place: Place::Legend }
    }

    pub(crate) const fn unlisted(key: Key) -> Self {
        Self { key, label: "", place: Place::Unlisted }
    }

    /// Makes this the button that Enter presses. Where none is, a stray Enter does nothing.
    pub(crate) fn preselected(self) -> Self {
        self.preselected_if(true)
    }

    pub(crate) fn preselected_if(self, condition: bool) -> Self {
        if condition { Self { place: Place::Preselected, ..self } } else { self }
    }

    pub(super) fn answers_to(&self, key: Key) -> bool {
        match key {
            Key::Char(character) => self.key == Key::Char(character.to_ascii_uppercase()),
            Key::Other => false,
            _ => self.key == key,
        }
    }

    pub(super) fn is_in_legend(&self) -> bool {
        self.place == Place::Legend
    }

    fn is_listed(&self) -> bool {
        matches!(self.place, Place::Listed | Place::Preselected)
    }

    pub(super) fn key_name(&self) -> impl Display {
        let key = self.key;
        fmt::from_fn(move |f| match key {
            Key::Char(character) => character.fmt(f),
            Key::Function(number) => write!(f, "F{number}"),
            Key::Enter => f.write_str("Enter"),
            Key::Escape => f.write_str("Esc"),
            Key::Up | Key::Down => f.write_str("↑↓"),
            Key::Left | Key::Right => f.write_str("←→"),
            _ => Ok(()),
        })
    }

    fn draw(&self, pane: &mut Pane, area: Rect, selected: bool) {
        let mut pane = if selected { pane.patch(area, Surface::Selected) } else { pane.part(area) };
        pane.clear();
        pane.put(1, 0, Ink::Strong, self.label);
        if let Some((before, after)) = self.label.split_once(['(', '<']) {
            pane.put(before.chars().count() + 2, 0, Ink::Key, after.chars().next().unwrap_or(' '));
        }
    }
}

impl Ui<'_> {
    /// Asks a question, with its answers in a row beneath.
    pub(crate) fn ask<T: Copy>(&mut self, question: impl Display, choices: &[(Button, T)]) -> T {
        choices[self.choose(None, &question, &buttons_of(choices))].1
    }

    /// Asks a question, with its answers one to a row in a part of the window's body.
    pub(crate) fn menu<T: Copy>(&mut self, area: Rect, question: impl Display, choices: &[(Button, T)]) -> T {
        choices[self.choose(Some(area), &question, &buttons_of(choices))].1
    }

    /// Asks before something that cannot be taken back. Only Y means yes.
    pub(crate) fn confirm(&mut self, question: impl Display) -> bool {
        self.ask(
            question,
            &[(Button::new("(Y)es"), true), (Button::new("(N)o").preselected(), false), (Button::BACK, false)],
        )
    }

    /// Waits for a key, and says whether it was one other than Esc.
    pub(crate) fn any_key(&mut self, text: impl Display) -> bool {
        self.prompt(&text, 0);
        self.key(&[Button::BACK]) != Key::Escape
    }

    fn choose(&mut self, menu: Option<Rect>, question: &dyn Display, buttons: &[Button]) -> usize {
        let listed: Vec<usize, MOST_BUTTONS> = (0..buttons.len()).filter(|&index| buttons[index].is_listed()).collect();
        let mut selected = listed.iter().position(|&index| buttons[index].place == Place::Preselected);
        let answer_row = self.prompt(question, usize::from(menu.is_none() && !listed.is_empty())).area();
        loop {
            let mut body = self.body();
            let (mut x, y) = (0, answer_row.y - body.area().y);
            for (place, &index) in listed.iter().enumerate() {
                let width = buttons[index].label.chars().count() + 2;
                let area = menu.map_or(Rect::new(x, y, width, 1), |menu| Rect { y: menu.y + place, height: 1, ..menu });
                buttons[index].draw(&mut body, area, selected == Some(place));
                x += width;
            }

            let key = self.key(buttons);
            if let Some(index) = buttons.iter().position(|button| button.answers_to(key)) {
                return index;
            }
            selected = match (key, selected, listed.len().checked_sub(1)) {
                (Key::Enter, Some(place), _) => return listed[place],
                (Key::Down | Key::Right | Key::Tab, Some(place), Some(last)) if place < last => Some(place + 1),
                (Key::Down | Key::Right | Key::Tab | Key::Home, _, Some(_)) => Some(0),
                (Key::Up | Key::Left, Some(place @ 1..), _) => Some(place - 1),
                (Key::Up | Key::Left | Key::End, _, last @ Some(_)) => last,
                _ => {
                    self.hint(key_hint(buttons));
                    selected
                }
            };
        }
    }
}

pub(super) fn buttons_of<'a, T>(choices: &[(Button<'a>, T)]) -> Vec<Button<'a>, MOST_BUTTONS> {
    choices.iter().map(|choice| choice.0).collect()
}

/// As in "Press Y, N or R, or use the arrows and Enter."
fn key_hint(buttons: &[Button]) -> impl Display {
    fmt::from_fn(move |f| {
        let keys = buttons.iter().filter(|button| button.is_listed()).map(Button::key_name);
        match keys.clone().next() {
            Some(_) => write!(f, "Press {}, or use the arrows and Enter.", text::list(keys, " or ")),
            None => f.write_str("The keys that work here are shown below."),
        }
    })
}
