//! Questions at the bottom of the open window, answered by a hot key, by the arrows and Enter, or by a click.

use core::fmt::{self, Display};

use heapless::Vec;

use super::button::Button;
use super::context::{Limit, Ui};
use super::help;
use super::key_list::{self, HELP_KEY};
use super::rect::Rect;
use crate::dos::far::Text;
use crate::machine::{Key, Ticks};
use crate::text;

const MAX_BUTTONS: usize = 32;
const NO_PASTING: Text = text!("Text cannot be pasted here. Press a key.");

pub(super) type Buttons<'a> = Vec<Button<'a>, MAX_BUTTONS>;

/// The result of [`listen`].
#[derive(Clone, Copy)]
pub(crate) enum Input<T> {
    Chosen(T),
    /// A key that is not one of the choices.
    Key(Key),
}

/// Asks a question. Its answers go in a row beneath it, unless they have places of their own.
pub(crate) fn ask<T: Copy>(ui: &mut Ui, question: impl Display, choices: &[(Button, T)]) -> T {
    let index = choose(ui, None, &question, &mut buttons_of(choices));
    choices[index].1
}

/// Asks a question. Its answers go one to a row, in a part of the window's body.
pub(crate) fn menu<T: Copy>(ui: &mut Ui, area: Rect, question: impl Display, choices: &[(Button, T)]) -> T {
    let index = choose(ui, Some(area), &question, &mut buttons_of(choices));
    choices[index].1
}

/// Asks before something that cannot be undone. Enter and Esc mean no.
pub(crate) fn confirm(ui: &mut Ui, question: impl Display) -> bool {
    ask(ui, question, &yes_or_no())
}

/// Waits for a key. Returns `false` if it was Esc.
pub(crate) fn any_key(ui: &mut Ui, text: impl Display) -> bool {
    let buttons = [Button::BACK];
    ui.draw_prompt(&text, 0);
    key_list::draw(ui, &buttons);
    loop {
        match next_key(ui, &buttons) {
            Key::Paste => ui.warn(NO_PASTING),
            key => return key != Key::Escape,
        }
    }
}

/// Takes one key, for a screen that is typed on, so the buttons in its body respond only to clicks.
/// With no text, the prompt and the buttons must already be on the screen.
pub(crate) fn listen<T: Copy>(ui: &mut Ui, text: Option<Text>, choices: &[(Button, T)]) -> Input<T> {
    listen_with_limit(ui, text, choices, Limit::Forever).expect("only a key ends a wait with no limit")
}

/// Like [`listen`], but returns `None` if no key comes for `ticks`. Any message and the cursor stay for the next call.
pub(crate) fn listen_until_idle<T: Copy>(
    ui: &mut Ui,
    text: Option<Text>,
    choices: &[(Button, T)],
    ticks: Ticks,
) -> Option<Input<T>> {
    listen_with_limit(ui, text, choices, Limit::Idle(ticks))
}

fn listen_with_limit<T: Copy>(
    ui: &mut Ui,
    text: Option<Text>,
    choices: &[(Button, T)],
    limit: Limit,
) -> Option<Input<T>> {
    Some(match listen_for_index(ui, text, &mut buttons_of(choices), limit)? {
        Input::Chosen(index) => Input::Chosen(choices[index].1),
        Input::Key(key) => Input::Key(key),
    })
}

/// Replaces the prompt with a line that lists no keys, for while the program is busy.
pub(crate) fn status(ui: &mut Ui, text: impl Display) {
    ui.draw_prompt(&text, 0);
    key_list::draw_legend(ui, &mut core::iter::empty());
}

/// Like [`status`], but it lists some keys. It does not wait for them.
pub(crate) fn status_with_keys(ui: &mut Ui, text: impl Display, keys: &[Button]) {
    ui.draw_prompt(&text, 0);
    key_list::draw(ui, keys);
}

/// Shows a status line for a while. Returns any key that cut that short.
pub(crate) fn watch(ui: &mut Ui, text: impl Display, keys: &[Button], ticks: Ticks) -> Option<Key> {
    status_with_keys(ui, text, keys);
    let mut key = Key::Paste;
    while key == Key::Paste {
        key = ui.wait_with_message(Limit::Pause(ticks))?;
    }
    let key = translate_click(ui, keys, key);
    if key == HELP_KEY {
        help::show(ui);
    }
    Some(key)
}

pub(super) fn yes_or_no() -> [(Button<'static>, bool); 3] {
    [(Button::new(text!("(Y)es")), true), (Button::new(text!("(N)o")).preselected(), false), (Button::BACK, false)]
}

pub(super) fn buttons_of<'a, T>(choices: &[(Button<'a>, T)]) -> impl Iterator<Item = Button<'a>> {
    choices.iter().map(|(button, _)| *button)
}

/// Waits for a key other than F1, which it handles itself.
pub(super) fn next_key(ui: &mut Ui, buttons: &[Button]) -> Key {
    next_key_with_limit(ui, buttons, Limit::Forever).expect("only a key ends a wait with no limit")
}

fn next_key_with_limit(ui: &mut Ui, buttons: &[Button], limit: Limit) -> Option<Key> {
    loop {
        let key = ui.wait_with_message(limit)?;
        match translate_click(ui, buttons, key) {
            HELP_KEY => help::show(ui),
            key => return Some(key),
        }
    }
}

/// A click on the name of a key counts as that key.
fn translate_click(ui: &mut Ui, buttons: &[Button], key: Key) -> Key {
    match key {
        Key::Click { .. } => {
            let clicked = key_list::draw(ui, buttons).unwrap_or(key);
            ui.wake_if_due(Some(clicked)).unwrap_or(clicked)
        }
        _ => key,
    }
}

fn clicked_button(ui: &Ui, buttons: &[Button]) -> Option<usize> {
    let place = ui.click_in_body()?;
    buttons.iter().position(|button| button.area().contains(place))
}

fn listen_for_index(
    ui: &mut Ui,
    text: Option<Text>,
    offered: &mut dyn Iterator<Item = Button>,
    limit: Limit,
) -> Option<Input<usize>> {
    let mut buttons = Buttons::new();
    buttons.extend(offered);
    if let Some(text) = text {
        ui.draw_prompt(&text, 0);
        draw_buttons(ui, &buttons, None);
    }
    let key = next_key_with_limit(ui, &buttons, limit)?;
    ui.machine().frame().cursor = None;
    let pressed = buttons.iter().position(|button| !button.is_listed() && button.matches(key));
    Some(clicked_button(ui, &buttons).or(pressed).map_or(Input::Key(key), Input::Chosen))
}

/// Returns the index of the chosen button.
fn choose(ui: &mut Ui, menu: Option<Rect>, question: &dyn Display, offered: &mut dyn Iterator<Item = Button>) -> usize {
    let mut buttons = Buttons::new();
    buttons.extend(offered);
    lay_out(ui, menu, question, &mut buttons);
    let mut selected = buttons.iter().position(Button::is_preselected);
    draw_buttons(ui, &buttons, selected);
    loop {
        let key = next_key(ui, &buttons);
        let pressed = buttons.iter().position(|button| button.matches(key));
        let entered = selected.filter(|_| key == Key::Enter);
        if let Some(index) = clicked_button(ui, &buttons).or(pressed).or(entered) {
            return index;
        }
        if let Some(next) = move_selection(&buttons, selected, key) {
            if let Some(previous) = selected {
                buttons[previous].draw(&mut ui.body(), false);
            }
            buttons[next].draw(&mut ui.body(), true);
            selected = Some(next);
        } else if key == Key::Paste {
            ui.warn(NO_PASTING);
        } else if ui.keys.last_click().is_none() {
            ui.warn(key_hint(&buttons));
        }
    }
}

fn draw_buttons(ui: &mut Ui, buttons: &[Button], selected: Option<usize>) {
    for (index, button) in buttons.iter().enumerate() {
        button.draw(&mut ui.body(), selected == Some(index));
    }
    key_list::draw(ui, buttons);
}

/// Draws the question, and gives a place to each button that needs one.
fn lay_out(ui: &mut Ui, menu: Option<Rect>, question: &dyn Display, buttons: &mut [Button]) {
    let has_answer_row = menu.is_none() && buttons.iter().any(Button::needs_place);
    let answer_row = ui.draw_prompt(question, has_answer_row.into()).area().y - ui.window.body().y;
    let mut x = 0;
    for (row, button) in buttons.iter_mut().filter(|button| button.needs_place()).enumerate() {
        *button = match menu {
            Some(menu) => button.at(menu.x, menu.y + row, menu.width),
            None => button.at(x, answer_row, button.natural_width()),
        };
        x += button.natural_width();
    }
}

/// The button that a key selects: the nearest in its direction, or else the next in order.
fn move_selection(buttons: &[Button], selected: Option<usize>, key: Key) -> Option<usize> {
    let mut listed = (0..buttons.len()).filter(|&index| buttons[index].is_listed());
    if let Some(from) = selected {
        let with_distance = |to: usize| Some((distance(buttons[from].area(), buttons[to].area(), key)?, to));
        if let Some((_, nearest)) = listed.clone().filter_map(with_distance).min() {
            return Some(nearest);
        }
    }
    match key {
        Key::Down | Key::Right | Key::Tab => listed.clone().find(|&index| Some(index) > selected).or(listed.next()),
        Key::Up | Key::Left => listed.clone().rfind(|&index| Some(index) < selected).or(listed.next_back()),
        Key::Home => listed.next(),
        Key::End => listed.next_back(),
        _ => None,
    }
}

/// Returns `None` unless `to` is in the same row or column as `from`, in the direction of the arrow key.
fn distance(from: Rect, to: Rect, arrow: Key) -> Option<usize> {
    let is_in_direction = match arrow {
        Key::Up => to.y < from.y,
        Key::Down => to.y > from.y,
        Key::Left => to.x + to.width <= from.x,
        Key::Right => to.x >= from.x + from.width,
        _ => false,
    };
    let is_in_line = to.x == from.x || to.y == from.y;
    (is_in_direction && is_in_line).then_some(to.x.abs_diff(from.x) + to.y.abs_diff(from.y))
}

/// As in "Press Y, N or R, or use the arrows and Enter."
fn key_hint(buttons: &[Button]) -> impl Display {
    const MAX_NAMED: usize = 12;
    fmt::from_fn(move |f| {
        let keys = buttons.iter().filter(|button| button.is_listed()).map(Button::key_name);
        match keys.clone().count() {
            0 => write_text!(f, "The keys that work here are shown below."),
            1..=MAX_NAMED => write_text!(f, "Press {}, or use the arrows and Enter.", text::list(keys, " or ")),
            _ => write_text!(f, "Press a key that is shown in brackets, or use the arrows and Enter."),
        }
    })
}
