//! Who is playing: how many, their names, and a chance to correct them.

use core::fmt;

use super::Ui;
use super::autosave::Autosave;
use super::page::{self, Flow, MAIN_MENU};
use super::review::{Items, ReviewAction, ReviewList};
use crate::dos::far::Text;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::name::{MAX_PLAYERS, Name, Names};
use crate::text;
use crate::ui::{Button, Field, Ink, Rect, UiResult, dialog};

const TITLE: Text = text!("Players");
/// One to set the words, and one to guess.
const MIN_PLAYERS: usize = 2;
const LIST: ReviewList =
    ReviewList { items: Items::Names, max_items: MAX_PLAYERS, page_size: MAX_PLAYERS, first: 0, top: 5 };

/// When a name is being asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The names are being typed in order. A blank one gets a default.
    FirstEntry,
    /// One name is being changed or added. A blank one cancels that.
    Review,
}

/// Asks for a new roster, and saves it. `names` holds the names to offer, and keeps whatever is typed.
pub(super) fn ask(ui: &mut Ui, save: &mut Autosave, names: &mut Names) -> UiResult<Flow> {
    ui.set_help(Topic::Players);
    if names.is_empty() {
        names.clone_from(&save.data.roster);
    }
    let Some(count) = ask_count(ui, names.len())? else { return Ok(Flow::Back) };
    for index in 0..count {
        let Some(name) = ask_name(ui, names, index, Stage::FirstEntry)? else { return Ok(Flow::Back) };
        set_or_add(names, index, name);
    }
    names.truncate(count);
    if review(ui, names)? == Flow::Back {
        return Ok(Flow::Back);
    }
    save.data.roster.clone_from(names);
    save.store(ui)?;
    Ok(Flow::Continue)
}

fn ask_count(ui: &mut Ui, previous_count: usize) -> UiResult<Option<usize>> {
    // Translators: A is the key of "<A> Play alone".
    let introduction = text!(
        "One person enters the mystery words, and the others take turns to guess them. \
         To play alone, press Esc and choose A."
    );
    page::open(ui, TITLE).paragraph(1, Ink::Plain, introduction);
    let mut field = Field::new(2);
    if previous_count >= MIN_PLAYERS {
        field.prefill(&text::format::<2>(previous_count));
    }
    let question = text!("How many players, including the one who enters the words ({MIN_PLAYERS}-{MAX_PLAYERS})?");
    while page::edit(ui, &mut field, question, MAIN_MENU)? == Flow::Continue {
        match field.text().trim().parse() {
            Ok(count @ MIN_PLAYERS..=MAX_PLAYERS) => return Ok(Some(count)),
            _ => ui.warn(text!("Type a number from {MIN_PLAYERS} to {MAX_PLAYERS}.")),
        }
        field.select_all();
    }
    Ok(None)
}

/// Asks for the name at `index`. Returns `None` if the player goes back.
fn ask_name(ui: &mut Ui, names: &[Name], index: usize, stage: Stage) -> UiResult<Option<Name>> {
    let (listed, back) = match stage {
        Stage::FirstEntry => (&names[..index], MAIN_MENU),
        Stage::Review => (names, Button::BACK),
    };
    LIST.draw(&mut page::open(ui, TITLE), listed.iter());
    let mut field = Field::new(Name::MAX_LENGTH);
    if let Some(name) = names.get(index) {
        field.prefill(&text::format::<{ Name::MAX_UTF8_LENGTH }>(name));
    }
    let question = fmt::from_fn(|f| match index {
        0 => write_text!(f, "Enter the name of the person who is going to enter the words."),
        _ => write_text!(f, "Enter the name of player {index}."),
    });
    while page::edit(ui, &mut field, &question, back)? == Flow::Continue {
        let name = match field.text().trim() {
            "" if stage == Stage::Review => return Ok(None),
            // Translators: a name, of at most 20 columns.
            "" if index == 0 => Name::new(text!("Word setter")),
            "" => Name::numbered(index),
            typed => Name::new(typed),
        };
        let is_taken = listed.iter().enumerate().any(|(other, known)| other != index && known.eq_ignore_case(&name));
        if !is_taken
            || dialog::confirm(ui, text!("Same name"), text!("Someone is called {name} already. Use the name twice?"))?
        {
            return Ok(Some(name));
        }
        field.select_all();
    }
    Ok(None)
}

fn set_or_add(names: &mut Names, index: usize, name: Name) {
    match names.get_mut(index) {
        Some(old) => *old = name,
        None => names.push(name).expect("no name is asked for when the roster is full"),
    }
}

fn review(ui: &mut Ui, names: &mut Names) -> UiResult<Flow> {
    loop {
        let mut body = page::open(ui, text!("Check the names"));
        body.part(Rect::new(1, 1, body.width() - 1, 2)).paragraph(
            0,
            Ink::Strong,
            text!("{} is going to enter the mystery words.", names[0]),
        );
        body.put(1, 3, Ink::Plain, text!("The others guess, in this order."));
        let labels = names.iter().enumerate().map(|(index, name)| {
            // Translators: at most 9 columns besides the name.
            fmt::from_fn(move |f| if index == 0 { write_text!(f, "{name} (setter)") } else { write_text!(f, "{name}") })
        });
        match LIST.ask(ui, labels)? {
            ReviewAction::Done => return Ok(Flow::Continue),
            ReviewAction::Edit(index) => {
                if let Some(name) = ask_name(ui, names, index, Stage::Review)? {
                    set_or_add(names, index, name);
                }
            }
            ReviewAction::Delete(_) if names.len() == MIN_PLAYERS => {
                ui.warn(text!("It takes two: one to set the words, and one to guess."));
            }
            ReviewAction::Delete(index) => {
                let name = names.remove(index);
                ui.announce(text!("{name} is off the list."));
            }
            ReviewAction::Back | ReviewAction::NextPage | ReviewAction::Peek | ReviewAction::Save => {
                return Ok(Flow::Back);
            }
        }
    }
}
