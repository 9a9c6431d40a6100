//! Who is playing: the head count, the names, and their review.

use core::fmt;

use heapless::String;

use super::review::{Review, Verdict, tag};
use super::{Hangman, MENU, page};
use crate::games::hangman::game::{MAX_PEOPLE, Name, Names};
use crate::games::hangman::help_topics::Topic;
use crate::text;
use crate::ui::{Button, Field, Ink, Ui, dialog};

const REVIEW: Review = Review { noun: "name", most: MAX_PEOPLE, is_secret: false, top: 5 };

impl Hangman<'_, '_> {
    /// Says whether a roster was accepted.
    pub(super) fn take_roster(&mut self) -> bool {
        self.ui.set_help(Topic::Players);
        let (ui, names) = (&mut *self.ui, &mut self.typed_names);
        if names.is_empty() {
            names.clone_from(&self.save.roster);
        }
        let Some(count) = ask_count(ui, names.len()) else { return false };
        for place in 0..count {
            if !ask_name(ui, names, place, false) {
                return false;
            }
        }
        names.truncate(count);
        if !review(ui, names) {
            return false;
        }
        self.save.roster.clone_from(names);
        self.keep();
        true
    }
}

fn ask_count(ui: &mut Ui, known: usize) -> Option<usize> {
    page(ui, text!("Players")).paragraph(1, Ink::Plain, text!("One person enters the mystery words, and the others take turns to guess them. To play alone, press Esc and choose C."));
    let field = &mut Field::new("", 2);
    if known >= 2 {
        field.prefill(&text::format::<2>(known));
    }
    let question = text!("How many players, including the one who enters the words (2-{MAX_PEOPLE})?");
    while field.edit(ui, question, &[(Field::ACCEPT, true), (Field::ERASE, true), (MENU, false)]) {
        match field.text().trim().parse() {
            Ok(count @ 2..=MAX_PEOPLE) => return Some(count),
            _ => ui.warn(text!("Type a number from 2 to {MAX_PEOPLE}.")),
        }
        field.select_all();
    }
    None
}

/// Sets or adds a name, unless `way_out` is pressed. On the review page, a blank backs out too.
fn ask_name(ui: &mut Ui, names: &mut Names, place: usize, is_reviewing: bool) -> bool {
    let way_out = if is_reviewing { Button::BACK } else { MENU };
    let earlier = if is_reviewing { &names[..] } else { &names[..place] };
    let mut body = page(ui, text!("Players"));
    for (other, name) in earlier.iter().enumerate() {
        body.put(1 + other / 8 * 35, REVIEW.top + other % 8, Ink::Plain, text!("{}: {name}", tag(other)));
    }
    let field = &mut Field::new("", Name::LONGEST);
    names.get(place).inspect(|name| field.prefill(&text::format::<60>(name)));
    let question = fmt::from_fn(|f| match place {
        0 => write_text!(f, "Enter the name of the person who is going to enter the words."),
        _ => write_text!(f, "Enter the name of player {place}."),
    });
    while field.edit(ui, &question, &[(Field::ACCEPT, true), (Field::ERASE, true), (way_out, false)]) {
        let name = match field.text().trim() {
            "" if is_reviewing => return false,
            "" if place == 0 => Name::new("Word setter"),
            "" => Name::new(&text::format::<12>(text!("Player {place}"))),
            typed => Name::new(typed),
        };
        let is_taken = earlier.iter().enumerate().any(|(other, known)| other != place && known.is_like(&name));
        if !is_taken
            || dialog::confirm(ui, text!("Same name"), text!("Someone is called {name} already. Use the name twice?"))
        {
            match names.get_mut(place) {
                Some(old) => *old = name,
                None => names.extend([name]),
            }
            return true;
        }
        field.select_all();
    }
    false
}

fn review(ui: &mut Ui, names: &mut Names) -> bool {
    loop {
        let mut body = page(ui, text!("Check the names"));
        body.put(1, 1, Ink::Strong, text!("{} is going to enter the mystery words.", names[0]));
        body.put(1, 3, Ink::Plain, text!("The others guess, in this order."));
        let label = |(place, name)| -> String<72> {
            text::format(text!("{name}{}", if place == 0 { text!(" (setter)") } else { text!("") }))
        };
        match REVIEW.ask(ui, names.iter().enumerate().map(label)) {
            Verdict::Done => return true,
            Verdict::Edit(place) => _ = ask_name(ui, names, place, true),
            Verdict::Delete(_) if names.len() == 2 => {
                ui.warn(text!("It takes two: one to set the words, and one to guess."))
            }
            Verdict::Delete(place) => ui.announce(text!("{} is off the list.", names.remove(place))),
            Verdict::Leave | Verdict::Peek => return false,
        }
    }
}
