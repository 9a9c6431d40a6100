//! Reading a list while the player watches, and can stop it.

use core::cell::Cell;
use core::ops::ControlFlow;

use super::Ui;
use crate::dos::far::Text;
use crate::games::hangman::list::{self, Answers, Host, Item, ListError, Summary};
use crate::games::shared;
use crate::machine::{FileError, Files, Key, shown_name};
use crate::ui::{Button, Interrupt, UiResult, progress, prompt};

pub(super) const LIST_TITLE: Text = text!("Word list");
pub(super) const READING: Text = text!("Reading words");

struct Watcher<'a, 'm> {
    ui: &'a mut Ui<'m>,
    has_enough: &'a Cell<bool>,
    /// What stopped the reading, unless Esc or `has_enough` did.
    interrupt: Option<Interrupt>,
}

impl Host for Watcher<'_, '_> {
    fn files(&mut self) -> &mut dyn Files {
        self.ui.files()
    }

    fn between_parts(&mut self, words_so_far: u32) -> ControlFlow<()> {
        if self.has_enough.get() {
            return ControlFlow::Break(());
        }
        let keys = [Button::legend(Key::Escape, text!("Stop"))];
        // Any other keys are dropped, or Esc could be stuck behind them.
        loop {
            match prompt::watch(self.ui, text!("Reading the list: {words_so_far} words so far..."), &keys, 0) {
                Ok(None) => return ControlFlow::Continue(()),
                Ok(Some(Key::Escape)) => return ControlFlow::Break(()),
                Ok(Some(_)) => {}
                Err(interrupt) => {
                    self.interrupt = Some(interrupt);
                    return ControlFlow::Break(());
                }
            }
        }
    }
}

/// Reads a whole list, unless Esc stops it. A long one shows its progress in the open window's prompt.
pub(super) fn read(
    ui: &mut Ui,
    name: &str,
    answers: Answers,
    on_item: &mut dyn FnMut(Item),
) -> UiResult<Result<Summary, ListError>> {
    read_until(ui, name, answers, &Cell::new(false), on_item)
}

/// Like [`read`], but it also stops soon after `has_enough` is set.
pub(super) fn read_until(
    ui: &mut Ui,
    name: &str,
    answers: Answers,
    has_enough: &Cell<bool>,
    on_item: &mut dyn FnMut(Item),
) -> UiResult<Result<Summary, ListError>> {
    progress::busy(ui, READING);
    let mut watcher = Watcher { ui, has_enough, interrupt: None };
    let result = list::read(&mut watcher, name, answers, on_item);
    watcher.interrupt.map_or(Ok(result), Err)
}

/// Says that a file could not be read. Returns whether to try again.
pub(super) fn confirm_retry(ui: &mut Ui, name: &str, error: FileError) -> UiResult<bool> {
    let name = shown_name(ui.machine().files(), name);
    shared::ask_for_game_disk(ui, LIST_TITLE, text!("{name} was not read: {error}."))
}
