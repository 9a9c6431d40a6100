//! Picking one of many names, such as files', a page at a time.

use core::fmt::Display;

use heapless::{String, Vec};

use super::{Button, CENTER, Ink, Surface, Ui};
use crate::machine::Key;
use crate::text;

const ROWS: usize = 10;
const PAGE: usize = 2 * ROWS;

#[derive(Clone, Copy)]
enum Choice {
    Item(usize),
    Page(usize),
    Back,
}

impl Ui<'_> {
    /// Gives the place of the name that was picked, in a box over the screen.
    pub(crate) fn pick<N: Display>(&mut self, title: &str, count: usize, name: impl Fn(usize) -> N) -> Option<usize> {
        let (mut page, pages) = (0, count.div_ceil(PAGE).max(1));
        self.overlay(|ui| {
            loop {
                let width = ui.window(CENTER, Surface::Dialog, title).width() / 2;
                let items = page * PAGE..count.min((page + 1) * PAGE);
                let label = |(item, letter)| text::format(format_args!("({letter}) {}", name(item)));
                let labels: Vec<String<40>, PAGE> = items.clone().zip('A'..).map(label).collect();
                let mut choices = Vec::<_, { PAGE + 3 }>::from_array([(Button::BACK, Choice::Back)]);
                for (place, (label, item)) in labels.iter().zip(items).enumerate() {
                    let button = Button::new(label).at(place / ROWS * width, 2 + place % ROWS, width);
                    choices.extend([(button.preselected_if(place == 0), Choice::Item(item))]);
                }
                if pages > 1 {
                    ui.corner(Ink::Plain, format_args!("{} of {pages}", page + 1));
                    choices.extend([
                        (Button::legend(Key::PageDown, "More"), Choice::Page((page + 1) % pages)),
                        (Button::unlisted(Key::PageUp), Choice::Page((page + pages - 1) % pages)),
                    ]);
                }
                match ui.ask("Press its letter, or use the arrows and Enter.", &choices) {
                    Choice::Item(item) => return Some(item),
                    Choice::Page(other) => page = other,
                    Choice::Back => return None,
                }
            }
        })
    }
}
