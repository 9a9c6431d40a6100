//! Picking one of many names, such as file names, a page at a time.

use heapless::{String, Vec};

use super::button::Button;
use super::context::{Ui, UiResult, Work};
use super::prompt;
use super::style::{Ink, Surface};
use super::window::CENTER;
use crate::dos::far::Text;
use crate::machine::{Files, Key, ShownName};
use crate::text;

const ROWS: usize = 10;
const MAX_COLUMNS: usize = 2;
const MAX_PER_PAGE: usize = MAX_COLUMNS * ROWS;
/// The longest name that fits beside another.
const HALF_WIDTH_NAME: usize = 19;

#[derive(Clone, Copy)]
enum Choice {
    Item(usize),
    Page(usize),
    Back,
}

/// Returns the name of the item with an index. It is given the files, to look up a long name.
type NameOf<'a> = &'a dyn Fn(&mut dyn Files, usize) -> ShownName;

/// Lists `count` names in a box over the screen. Returns the index of the one that was picked.
pub(crate) fn pick(ui: &mut Ui<impl Work>, title: Text, count: usize, name: NameOf) -> UiResult<Option<usize>> {
    let files = ui.machine().files();
    let has_wide_name = files.has_long_names() && (0..count).any(|item| name(files, item).len() > HALF_WIDTH_NAME);
    let columns = if has_wide_name { 1 } else { MAX_COLUMNS };
    ui.overlay(|ui| {
        let mut page = 0;
        loop {
            match ask_on_page(ui, title, page, columns, count, name)? {
                Choice::Item(item) => return Ok(Some(item)),
                Choice::Page(other) => page = other,
                Choice::Back => return Ok(None),
            }
        }
    })
}

#[inline(never)] // Keeps its labels off the stack under the caller's other prompts.
fn ask_on_page(
    ui: &mut Ui<impl Work>,
    title: Text,
    page: usize,
    columns: usize,
    count: usize,
    name: NameOf,
) -> UiResult<Choice> {
    let per_page = columns * ROWS;
    let pages = count.div_ceil(per_page).max(1);
    let column_width = ui.window(CENTER, Surface::Dialog, title).width() / columns;
    if pages > 1 {
        ui.corner(Ink::Plain, text!("{} of {pages}", page + 1));
    }

    let first = page * per_page;
    let items = first..count.min(first + per_page);
    let files = ui.machine().files();
    let labels: Vec<String<40>, MAX_PER_PAGE> = items
        .zip('A'..)
        .map(|(item, letter)| {
            let name = name(files, item);
            text::format(text!("({letter}) {name}"))
        })
        .collect();
    let mut choices = Vec::<_, { MAX_PER_PAGE + 3 }>::from_array([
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
