//! One page of a list's preview: the words with their clues, and the notes on other lines.

use core::fmt::{self, Display};

use heapless::Vec;

use crate::games::hangman::list::{Item, MAX_CLUE_LENGTH, Note, Reason, ShownText};
use crate::games::hangman::word::{MAX_WORD_LENGTH, Word};
use crate::text;
use crate::ui::{Ink, Pane, Rect};

pub(super) const ROWS: usize = 14;
const RIGHT_COLUMN: usize = MAX_WORD_LENGTH + 2;

/// Items are counted from 0, among those that are shown.
#[derive(Default)]
pub(super) struct Page {
    /// As many as would fit if each took one row, until they are drawn.
    items: Vec<ShownItem, ROWS>,
    pub(super) has_only_notes: bool,
    pub(super) first: u32,
    /// How many more items come before the first.
    left_to_skip: u32,
    pub(super) has_more: bool,
}

enum ShownItem {
    Entry { word: Word, clue: ShownText },
    Note { line: u32, text: ShownText, reason: Reason },
}

impl Page {
    /// Empties it. The list must then be read from its start.
    pub(super) fn start(&mut self, first: u32, has_only_notes: bool) {
        self.items.clear();
        self.has_only_notes = has_only_notes;
        self.first = first;
        self.left_to_skip = first;
        self.has_more = false;
    }

    /// Takes the list's next item.
    pub(super) fn add(&mut self, item: Item) {
        if self.has_more || self.has_only_notes && matches!(item, Item::Entry { .. }) {
            return;
        }
        if self.left_to_skip > 0 {
            self.left_to_skip -= 1;
            return;
        }
        let label_width = match item {
            Item::Entry { .. } => 0,
            Item::Note(note) => text::format::<{ 2 * RIGHT_COLUMN }>(label(note.line)).chars().count(),
        };
        self.push(item, label_width);
    }

    #[inline(never)] // The stack's bound would count its frame once for each nested `dyn` call.
    fn push(&mut self, item: Item, label_width: usize) {
        let shown = match item {
            Item::Entry { word, clue } => {
                ShownItem::Entry { word: word.clone(), clue: ShownText::new(clue, MAX_CLUE_LENGTH) }
            }
            Item::Note(Note { line, text, reason }) => {
                let room = RIGHT_COLUMN - label_width - 2;
                ShownItem::Note { line, text: ShownText::new(text, room), reason }
            }
        };
        self.has_more = self.items.push(shown).is_err();
    }

    /// Returns the first item of the next page. It must have been drawn.
    pub(super) fn next_first(&self) -> u32 {
        self.first + self.items.len() as u32
    }

    /// Draws the items that fit, and drops the others.
    pub(super) fn draw(&mut self, pane: &mut Pane) {
        let right = Rect::new(RIGHT_COLUMN, 0, pane.width() - RIGHT_COLUMN, ROWS);
        let mut y = 0;
        for (index, item) in self.items.iter().enumerate() {
            let (details, ink): (&dyn Display, _) = match item {
                ShownItem::Entry { clue, .. } => (clue, Ink::Plain),
                ShownItem::Note { reason, .. } => {
                    (reason, if reason.is_skipped_entry() { Ink::Bad } else { Ink::Faint })
                }
            };
            let rows = pane.part(right).rows_for(details).max(1);
            if y + rows > ROWS {
                self.items.truncate(index);
                self.has_more = true;
                return;
            }
            match item {
                ShownItem::Entry { word, .. } => pane.put(0, y, Ink::Strong, word),
                ShownItem::Note { line, text, .. } => pane.put(0, y, ink, text!("{} {text}", label(*line))),
            };
            pane.part(right).paragraph(y, ink, details);
            y += rows;
        }
    }
}

fn label(line: u32) -> impl Display {
    // Translators: at most 8 columns besides the number.
    fmt::from_fn(move |f| write_text!(f, "Line {line}:"))
}
