//! Choosing: a row of buttons or a menu, by hot key, by arrows and Enter, or by a click.

use core::fmt::{self, Display};

use heapless::Vec;

use super::{Button, Rect, Ui};
use crate::machine::Key;
use crate::text;

pub(super) type Buttons<'a> = Vec<Button<'a>, 30>;

/// Choices, without what they stand for, so that a prompt is compiled only once.
#[derive(Clone, Copy)]
pub(super) struct Offered<'o, 'a> {
    pub(super) count: usize,
    pub(super) button: &'o dyn Fn(usize) -> Button<'a>,
}

impl<'a> Offered<'_, 'a> {
    pub(super) fn copy_to(self, buttons: &mut Buttons<'a>) {
        buttons.extend((0..self.count).map(self.button));
    }
}

/// What came while a screen listened to every key.
#[derive(Clone, Copy)]
pub(crate) enum Input<T> {
    Chosen(T),
    Key(Key),
}

impl Ui<'_> {
    /// Asks a question, with its answers in a row beneath, unless they have places of their own.
    pub(crate) fn ask<T: Copy>(&mut self, question: impl Display, choices: &[(Button, T)]) -> T {
        choices[self.choose(None, &question, Offered { count: choices.len(), button: &|at| choices[at].0 })].1
    }

    /// Asks a question, with its answers one to a row in a part of the window's body.
    pub(crate) fn menu<T: Copy>(&mut self, area: Rect, question: impl Display, choices: &[(Button, T)]) -> T {
        choices[self.choose(Some(area), &question, Offered { count: choices.len(), button: &|at| choices[at].0 })].1
    }

    /// Asks before something that cannot be taken back. Only Y means yes.
    pub(crate) fn confirm(&mut self, question: impl Display) -> bool {
        self.ask(&question as &dyn Display, &yes_or_no())
    }

    /// Waits for a key, and says whether it was one other than Esc.
    pub(crate) fn any_key(&mut self, text: impl Display) -> bool {
        self.prompt(&text, 0);
        self.key(&[Button::BACK]) != Key::Escape
    }

    /// Takes one key, for a screen that is typed on. Its listed buttons answer only to clicks.
    /// With no text, the prompt and its buttons are taken to be on the screen already.
    pub(crate) fn listen<T: Copy>(&mut self, text: Option<&str>, choices: &[(Button, T)]) -> Input<T> {
        match self.hear(text, Offered { count: choices.len(), button: &|at| choices[at].0 }) {
            Input::Chosen(index) => Input::Chosen(choices[index].1),
            Input::Key(key) => Input::Key(key),
        }
    }

    fn hear(&mut self, text: Option<&str>, offered: Offered) -> Input<usize> {
        let mut buttons = Buttons::new();
        offered.copy_to(&mut buttons);
        if let Some(text) = text {
            self.prompt(&text, 0);
            buttons.iter().for_each(|button| button.draw(&mut self.body(), false));
            self.list_keys(&buttons);
        }
        let key = self.listed_key(&buttons);
        self.machine.frame().cursor = None;
        let by_key = || buttons.iter().position(|button| !button.is_listed() && button.answers_to(key));
        self.clicked_button(&buttons).or_else(by_key).map_or(Input::Key(key), Input::Chosen)
    }

    /// Where in the window's body the last key was, if it was a click there.
    pub(crate) fn clicked(&mut self) -> Option<(usize, usize)> {
        let body = self.body().area();
        let (x, y) = self.click().filter(|&place| body.contains(place))?;
        Some((x - body.x, y - body.y))
    }

    fn clicked_button(&mut self, buttons: &[Button]) -> Option<usize> {
        let place = self.clicked()?;
        buttons.iter().position(|button| button.area().contains(place))
    }

    fn choose(&mut self, menu: Option<Rect>, question: &dyn Display, offered: Offered) -> usize {
        let mut buttons = Buttons::new();
        offered.copy_to(&mut buttons);
        self.lay_out(menu, question, &mut buttons);
        let mut selected = buttons.iter().position(Button::is_preselected);
        buttons.iter().enumerate().for_each(|(index, button)| button.draw(&mut self.body(), selected == Some(index)));
        self.list_keys(&buttons);
        loop {
            let key = self.listed_key(&buttons);
            let by_key = || buttons.iter().position(|button| button.answers_to(key));
            if let Some(index) =
                self.clicked_button(&buttons).or_else(by_key).or(selected.filter(|_| key == Key::Enter))
            {
                return index;
            }
            match step(&buttons, selected, key) {
                Some(index) => {
                    selected.replace(index).inspect(|&old| buttons[old].draw(&mut self.body(), false));
                    buttons[index].draw(&mut self.body(), true);
                }
                None if self.click().is_some() => {}
                None => self.hint(key_hint(&buttons)),
            }
        }
    }

    /// Puts up the question, and gives each listed button a place.
    fn lay_out(&mut self, menu: Option<Rect>, question: &dyn Display, buttons: &mut [Button]) {
        let needs_place = |button: &Button| button.is_listed() && button.area().width == 0;
        let answer_row = self.prompt(question, usize::from(menu.is_none() && buttons.iter().any(needs_place))).area();
        let (mut x, y) = (0, answer_row.y - self.body().area().y);
        for (place, button) in buttons.iter_mut().filter(|button| needs_place(button)).enumerate() {
            let width = button.label.chars().count() + 2;
            *button = menu.map_or(button.at(x, y, width), |menu| button.at(menu.x, menu.y + place, menu.width));
            x += width;
        }
    }
}

pub(super) fn yes_or_no() -> [(Button<'static>, bool); 3] {
    [(Button::new("(Y)es"), true), (Button::new("(N)o").preselected(), false), (Button::BACK, false)]
}

/// The button that a key selects: the nearest in its direction, or else the next in order.
fn step(buttons: &[Button], selected: Option<usize>, key: Key) -> Option<usize> {
    let mut listed = (0..buttons.len()).filter(|&index| buttons[index].is_listed());
    let nearest = selected.and_then(|from| {
        let from = buttons[from].area();
        let distance = |index: usize| {
            let to = buttons[index].area();
            let lies_that_way = match key {
                Key::Up => to.y < from.y,
                Key::Down => to.y > from.y,
                Key::Left => to.x + to.width <= from.x,
                Key::Right => to.x >= from.x + from.width,
                _ => false,
            };
            let in_line = to.x == from.x || to.y == from.y;
            (lies_that_way && in_line).then_some((to.x.abs_diff(from.x) + to.y.abs_diff(from.y), index))
        };
        listed.clone().filter_map(distance).min().map(|(_, index)| index)
    });
    nearest.or_else(|| match key {
        Key::Down | Key::Right | Key::Tab => listed.clone().find(|&index| Some(index) > selected).or(listed.next()),
        Key::Up | Key::Left => listed.clone().rfind(|&index| Some(index) < selected).or(listed.next_back()),
        Key::Home => listed.next(),
        Key::End => listed.next_back(),
        _ => None,
    })
}

/// As in "Press Y, N or R, or use the arrows and Enter."
fn key_hint(buttons: &[Button]) -> impl Display {
    const MAX_NAMED: usize = 12;
    fmt::from_fn(move |f| {
        let keys = buttons.iter().filter(|button| button.is_listed()).map(Button::key_name);
        match keys.clone().count() {
            0 => f.write_str("The keys that work here are shown below."),
            1..=MAX_NAMED => write!(f, "Press {}, or use the arrows and Enter.", text::list(keys, " or ")),
            _ => f.write_str("Press a key that is shown in brackets, or use the arrows and Enter."),
        }
    })
}
