//! A lettered list of names or words in two columns, for the player to check and correct.

use core::fmt::Display;

use heapless::{String, Vec};

use super::Ui;
use super::page::{MAIN_MENU, item_letter};
use crate::games::hangman::name::MAX_PLAYERS;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ink, Pane, UiResult, prompt};

const MAX_ITEMS: usize = MAX_PLAYERS;
const MAX_COMMANDS: usize = 8;
const COLUMN_SPACING: usize = 35;
const ITEM_WIDTH: usize = 33;
/// The first name is followed by "(setter)", which needs one more column.
const FIRST_ITEM_WIDTH: usize = ITEM_WIDTH + 1;

const SAVE: Button = Button::legend(Key::Function(2), text!("Save as a list"));

/// An item's button text. A character takes up to three bytes.
type Label = String<80>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReviewAction {
    Done,
    /// An index one past the last item adds a new one.
    Edit(usize),
    Delete(usize),
    NextPage,
    Peek,
    Save,
    Back,
}

#[derive(Clone, Copy)]
enum Choice {
    Action(ReviewAction),
    AskWhichToDelete,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Items {
    Names,
    /// Tab peeks at them, and F2 saves them as a word list.
    Words,
}

pub(super) struct ReviewList {
    pub(super) items: Items,
    pub(super) max_items: usize,
    /// How many are shown at once.
    pub(super) page_size: usize,
    /// The index of the first that is shown.
    pub(super) first: usize,
    /// The first row of the list in the page's body.
    pub(super) top: usize,
}

impl ReviewList {
    /// Draws the items as plain text, for while another is being typed.
    pub(super) fn draw(&self, body: &mut Pane, items: impl Iterator<Item: Display>) {
        for (index, item) in items.skip(self.first).take(self.page_size).enumerate() {
            let (x, y) = self.position(index);
            body.put(x + 1, y, Ink::Plain, text!("{}: {item}", item_letter(index)));
        }
    }

    /// Shows the items as buttons, and asks what to do.
    pub(super) fn ask(&self, ui: &mut Ui, items: impl ExactSizeIterator<Item: Display>) -> UiResult<ReviewAction> {
        let item_count = items.len();
        let has_pages = item_count > self.page_size;
        let items = items.skip(self.first).take(self.page_size);
        let labels: Vec<Label, MAX_ITEMS> =
            items.enumerate().map(|(index, item)| text::format(text!("<{}> {item}", item_letter(index)))).collect();
        let is_secret = self.items == Items::Words;
        let count = labels.len();
        let has_room = count < self.page_size && self.first + count < self.max_items;
        let add_one = Button::undrawn(Key::Char(item_letter(count)), text!("Add one")).only_if(has_room);
        let commands: [_; MAX_COMMANDS] = [
            // Translators: the key must not be one of A to P, which belong to the items.
            (Button::new(text!("<Y> Done")), Choice::Action(ReviewAction::Done)),
            (add_one, Choice::Action(ReviewAction::Edit(self.first + count))),
            (Button::OTHER_LETTER, Choice::Action(ReviewAction::Edit(self.first + count))),
            (Button::shortcut(Key::PageDown, text!("More")).only_if(has_pages), Choice::Action(ReviewAction::NextPage)),
            (Button::legend(Key::Function(10), text!("Delete")), Choice::AskWhichToDelete),
            (MAIN_MENU, Choice::Action(ReviewAction::Back)),
            (Field::PEEK.only_if(is_secret), Choice::Action(ReviewAction::Peek)),
            (SAVE.only_if(is_secret), Choice::Action(ReviewAction::Save)),
        ];
        let edits = self.buttons(&labels).map(|(button, index)| (button, Choice::Action(ReviewAction::Edit(index))));
        let choices: Vec<_, { MAX_ITEMS + MAX_COMMANDS }> = edits.chain(commands).collect();
        let question: &dyn Display = if has_room {
            // Translators: Y is the key of "<Y> Done". The items are names or words.
            &text!("Y = done, a letter = edit that one, {} = add one.", item_letter(count))
        } else {
            // Translators: Y is the key of "<Y> Done". The items are names or words.
            &text!("Y = done, a letter = edit that one.")
        };
        loop {
            match prompt::ask(ui, question, &choices)? {
                Choice::Action(ReviewAction::Edit(index)) if index == self.max_items => {
                    ui.warn(text!("The list is full. It holds only {}.", self.max_items));
                }
                Choice::Action(ReviewAction::Edit(index))
                    if index == self.first + self.page_size && index < item_count =>
                {
                    return Ok(ReviewAction::NextPage);
                }
                Choice::Action(action) => return Ok(action),
                Choice::AskWhichToDelete => {
                    if let Some(index) = self.ask_which_to_delete(ui, &labels)? {
                        return Ok(ReviewAction::Delete(index));
                    }
                }
            }
        }
    }

    fn ask_which_to_delete(&self, ui: &mut Ui, labels: &[Label]) -> UiResult<Option<usize>> {
        let items = self.buttons(labels).map(|(button, index)| (button, Some(index)));
        let choices: Vec<_, { MAX_ITEMS + 1 }> = items.chain([(Button::BACK, None)]).collect();
        let question = match self.items {
            Items::Names => text!("Press the letter of the name to delete."),
            Items::Words => text!("Press the letter of the word to delete."),
        };
        prompt::ask(ui, question, &choices)
    }

    /// Returns each item's button, with its index.
    fn buttons<'a>(&self, labels: &'a [Label]) -> impl Iterator<Item = (Button<'a>, usize)> {
        labels.iter().enumerate().map(|(index, label)| {
            let (x, y) = self.position(index);
            let width = if index == 0 { FIRST_ITEM_WIDTH } else { ITEM_WIDTH };
            (Button::new(label).at(x, y, width), self.first + index)
        })
    }

    /// Returns an item's column and row in the page's body.
    fn position(&self, index: usize) -> (usize, usize) {
        let rows = self.page_size.div_ceil(2);
        (index / rows * COLUMN_SPACING, self.top + index % rows)
    }
}
