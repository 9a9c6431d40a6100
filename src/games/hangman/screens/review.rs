//! The page where a lettered list of names or words is checked.

use core::fmt::Display;

use heapless::{String, Vec};

use super::MENU;
use crate::games::hangman::game::MAX_PEOPLE;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ui, prompt};

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Done,
    /// One past the last is a new one.
    Edit(usize),
    Delete(usize),
    Peek,
    Leave,
}

pub(super) struct Review<'a> {
    pub(super) noun: &'a str,
    pub(super) most: usize,
    pub(super) is_secret: bool,
    /// The first row of the list in the page's body.
    pub(super) top: usize,
}

pub(super) fn tag(place: usize) -> char {
    (b'A' + place as u8).into()
}

impl Review<'_> {
    pub(super) fn ask(&self, ui: &mut Ui, items: impl Iterator<Item: Display>) -> Verdict {
        let label = |(place, item)| text::format(text!("<{}> {item}", tag(place)));
        let labels: Vec<String<80>, MAX_PEOPLE> = items.enumerate().map(label).collect();
        let (noun, count, rows) = (self.noun, labels.len(), self.most.div_ceil(2));
        let mut choices = Vec::<(Button, Option<Verdict>), 20>::new();
        for (place, label) in labels.iter().enumerate() {
            let button =
                Button::new(label).at(place / rows * 35, self.top + place % rows, 33 + usize::from(place == 0));
            choices.extend([(button, Some(Verdict::Edit(place)))]);
        }
        loop {
            choices.truncate(count);
            choices.extend([
                (Button::new(text!("<Y> Done")), Some(Verdict::Done)),
                (Button::OTHER_LETTER, Some(Verdict::Edit(count))),
                (Button::legend(Key::Function(10), text!("Delete")), None),
                (MENU, Some(Verdict::Leave)),
            ]);
            choices.extend(self.is_secret.then_some((Field::PEEK, Some(Verdict::Peek))));
            let adding = core::fmt::from_fn(|f| {
                if count < self.most { write_text!(f, ", {} = add one", tag(count)) } else { Ok(()) }
            });
            match prompt::ask(ui, text!("Y = done, a letter = edit that {noun}{adding}."), &choices) {
                Some(Verdict::Edit(place)) if place == self.most => {
                    ui.warn(text!("The list is full: it holds {place} {noun}s."));
                }
                Some(verdict) => return verdict,
                None => {
                    choices.truncate(count);
                    choices.extend([(Button::BACK, None)]);
                    if let Some(Verdict::Edit(place)) =
                        prompt::ask(ui, text!("Press the letter of the {noun} to delete."), &choices)
                    {
                        return Verdict::Delete(place);
                    }
                }
            }
        }
    }
}
