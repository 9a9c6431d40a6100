//! Picking one of many names, such as file names, a page at a time.

use core::fmt::Display;

use heapless::{String, Vec};

use super::button::Button;
use super::context::Ui;
use super::prompt;
use super::style::{Ink, Surface};
use super::window::CENTER;
use crate::dos::far::Text;
use crate::machine::Key;
use crate::text;

const ROWS: usize = 10;
const NAMES_PER_PAGE: usize = 2 * ROWS;

#[derive(Clone, Copy)]
enum Choice {
    Item(usize),
    Page(usize),
    Back,
}

/// Lists `count` names in a box over the screen. Returns the index of the one that was picked.
pub(crate) fn pick<N: Display>(ui: &mut Ui, title: Text, count: usize, name: impl Fn(usize) -> N) -> Option<usize> {
    ui.overlay(|ui| {
        let mut page = 0;
        loop {
            match ask_on_page(ui, title, page, count, &name) {
                Choice::Item(item) => return Some(item),
                Choice::Page(other) => page = other,
                Choice::Back => return None,
            }
        }
    })
}

fn ask_on_page<N: Display>(ui: &mut Ui, title: Text, page: usize, count: usize, name: impl Fn(usize) -> N) -> Choice {
    let pages = count.div_ceil(NAMES_PER_PAGE).max(1);
    let column_width = ui.window(CENTER, Surface::Dialog, title).width() / 2;
    if pages > 1 {
        ui.corner(Ink::Plain, text!("{} of {pages}", page + 1));
    }

    let first = page * NAMES_PER_PAGE;
    let items = first..count.min(first + NAMES_PER_PAGE);
    let labels: Vec<String<40>, NAMES_PER_PAGE> =
        items.zip('A'..).map(|(item, letter)| text::format(text!("({letter}) {}", name(item)))).collect();
    let mut choices = Vec::<_, { NAMES_PER_PAGE + 3 }>::from_array([
        (Button::BACK, Choice::Back),
        (Button::legend(Key::PageDown, text!("More")).only_if(pages > 1), Choice::Page((page + 1) % pages)),
        (Button::unlisted(Key::PageUp).only_if(pages > 1), Choice::Page((page + pages - 1) % pages)),
    ]);
    choices.extend(labels.iter().enumerate().map(|(index, label)| {
        let button = Button::new(label).at(index / ROWS * column_width, 2 + index % ROWS, column_width);
        (button.preselected_if(index == 0), Choice::Item(first + index))
    }));
    prompt::ask(ui, text!("Press its letter, or use the arrows and Enter."), &choices)
}
