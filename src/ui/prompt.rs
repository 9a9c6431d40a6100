//! Questions at the bottom of the open window, answered by a hot key, by the arrows and Enter, or by a click.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use super::button::{Button, Label, Role};
use super::console::Console;
use super::context::{Ui, UiResult, Wait, Work};
use super::key_list::{self, Choices, HELP, HELP_KEY};
use super::{help, input};
use crate::dos::far::Text;
use crate::machine::{Key, Limit, Rect, Ticks};
use crate::storage::records;
use crate::text;
use crate::text::overflow::check_fit;

const MAX_BUTTONS: usize = 33;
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
pub(crate) fn ask<T: Copy>(ui: &mut Ui<impl Work>, question: impl Display, choices: &[(Button, T)]) -> UiResult<T> {
    Ok(choices[choose(ui, None, &question, &mut buttons_of(choices), false)?].1)
}

/// Asks a question. Its answers go one to a row, in a part of the window's body.
pub(crate) fn menu<T: Copy>(
    ui: &mut Ui<impl Work>,
    area: Rect,
    question: impl Display,
    choices: &[(Button, T)],
) -> UiResult<T> {
    Ok(choices[choose(ui, Some(area), &question, &mut buttons_of(choices), false)?].1)
}

/// Like [`ask`] or [`menu`], but it is interrupted when it is outdated. The selection is kept for when it is asked again.
pub(crate) fn ask_live<T: Copy>(
    ui: &mut Ui<impl Work>,
    menu: Option<Rect>,
    question: impl Display,
    choices: &[(Button, T)],
) -> UiResult<T> {
    Ok(choices[choose(ui, menu, &question, &mut buttons_of(choices), true)?].1)
}

/// Asks before something that cannot be undone. Enter and Esc mean no.
pub(crate) fn confirm(ui: &mut Ui<impl Work>, question: impl Display) -> UiResult<bool> {
    ask(ui, question, &yes_or_no())
}

/// Waits for a key. Returns `false` if it was Esc.
pub(crate) fn any_key(ui: &mut Ui<impl Work>, text: impl Display) -> UiResult<bool> {
    ui.draw_prompt(&text, 0);
    loop {
        match next_key(ui, &[Button::ANY_KEY, Button::BACK, HELP], None, Wait::FOR_KEY)? {
            Key::Paste => ui.warn(NO_PASTING),
            key => return Ok(key != Key::Escape),
        }
    }
}

/// Takes one key, for a screen that is typed on, so the buttons in its body respond only to clicks.
/// With no text, the prompt and those buttons must already be on the screen.
pub(crate) fn listen<T: Copy>(
    ui: &mut Ui<impl Work>,
    text: Option<Text>,
    choices: &[(Button, T)],
) -> UiResult<Input<T>> {
    Ok(listen_with_limit(ui, text, choices, Limit::Forever)?.expect("only a key ends a wait with no limit"))
}

/// Like [`listen`], but returns `None` if no key comes for `ticks`, or if F1 does, which the next call opens.
/// Any message and the cursor stay for the next call.
pub(crate) fn listen_until_idle<T: Copy>(
    ui: &mut Ui<impl Work>,
    text: Option<Text>,
    choices: &[(Button, T)],
    ticks: Ticks,
) -> UiResult<Option<Input<T>>> {
    listen_with_limit(ui, text, choices, Limit::Idle(ticks))
}

fn listen_with_limit<T: Copy>(
    ui: &mut Ui<impl Work>,
    text: Option<Text>,
    choices: &[(Button, T)],
    limit: Limit,
) -> UiResult<Option<Input<T>>> {
    let mut buttons = Buttons::new();
    collect(&mut buttons, &mut buttons_of(choices));
    if let Some(text) = text {
        ui.draw_prompt(&text, 0);
        draw_buttons(ui, &buttons, None);
    }
    let Some(key) = next_key_in_time(ui, &buttons, None, Wait { limit, ..Wait::FOR_KEY })? else { return Ok(None) };
    ui.machine().frame().cursor = None;
    let pressed = buttons.iter().position(|button| !button.is_listed() && button.matches(key));
    let chosen = clicked_button(ui, &buttons).or(pressed);
    Ok(Some(chosen.map_or(Input::Key(key), |index| Input::Chosen(choices[index].1))))
}

/// Replaces the prompt with a line that lists no keys, for while the program is busy.
pub(crate) fn status(console: &mut Console, text: impl Display) {
    status_with_keys(console, text, &[]);
}

/// Like [`status`], but it lists some keys. It does not wait for them.
pub(crate) fn status_with_keys(console: &mut Console, text: impl Display, keys: &[Button]) {
    console.draw_prompt(&text, 0);
    list_keys(console, keys);
}

#[inline(never)] // Holds the choices.
fn list_keys(console: &mut Console, keys: &[Button]) {
    key_list::draw(console, keys, &mut Choices::new());
}

/// Shows a status line for a while, or until it is outdated. Returns any key that cut that short.
pub(crate) fn watch(
    ui: &mut Ui<impl Work>,
    text: impl Display,
    keys: &[Button],
    ticks: Ticks,
) -> UiResult<Option<Key>> {
    ui.draw_prompt(&text, 0);
    watch_keys(ui, keys, ticks)
}

fn watch_keys(ui: &mut Ui<impl Work>, keys: &[Button], ticks: Ticks) -> UiResult<Option<Key>> {
    let mut buttons = Buttons::new();
    collect(&mut buttons, &mut keys.iter().copied());
    let wait = Wait { limit: Limit::Pause(ticks), is_live: true, ..Wait::FOR_KEY };
    loop {
        match next_key_in_time(ui, &buttons, None, wait)? {
            Some(Key::Paste) => {}
            key => return Ok(key),
        }
    }
}

pub(super) fn yes_or_no() -> [(Button<'static>, bool); 3] {
    [(Button::new(text!("(Y)es")), true), (Button::new(text!("(N)o")).preselected(), false), (Button::BACK, false)]
}

pub(super) fn buttons_of<'a, T>(choices: &[(Button<'a>, T)]) -> impl Iterator<Item = Button<'a>> {
    choices.iter().map(|(button, _)| *button)
}

/// Every prompt has F1 as its last button.
pub(super) fn collect<'a>(buttons: &mut Buttons<'a>, offered: &mut dyn Iterator<Item = Button<'a>>) {
    buttons.extend(offered);
    assert!(buttons.push(HELP).is_ok(), "too many buttons");
    if cfg!(debug_assertions) {
        check_keys(buttons);
    }
}

fn check_keys(buttons: &[Button]) {
    for (index, button) in buttons.iter().enumerate().filter(|(_, button)| !matches!(button.role, Role::Absent)) {
        let Key::Char(key @ '!'..) = button.key else { continue };
        for earlier in buttons[..index].iter().filter(|earlier| earlier.key == button.key) {
            let clash = format_args!("{} / {}", earlier.label, button.label);
            check_fit!(!earlier.matches(button.key), clash, "are offered together, and both have the key {key}");
        }
    }
}

/// Waits for a key other than F1, which it handles itself.
pub(super) fn next_key(
    ui: &mut Ui<impl Work>,
    buttons: &[Button],
    selected: Option<usize>,
    wait: Wait,
) -> UiResult<Key> {
    Ok(next_key_in_time(ui, buttons, selected, wait)?.expect("only a key ends a wait with no limit"))
}

fn next_key_in_time(
    ui: &mut Ui<impl Work>,
    buttons: &[Button],
    selected: Option<usize>,
    wait: Wait,
) -> UiResult<Option<Key>> {
    loop {
        match input::read_key(ui, buttons, selected, wait)? {
            Some(HELP_KEY) if matches!(wait.limit, Limit::Idle(_)) => {
                // There is room, because any kept key has just been taken.
                let _ = ui.kept_keys.push_front(HELP_KEY);
                return Ok(None);
            }
            Some(HELP_KEY) => help::show(ui)?,
            Some(key) if let Some(reason) = reason_to_refuse(buttons, key) => ui.warn(reason),
            key => return Ok(key),
        }
    }
}

fn reason_to_refuse<'a>(buttons: &[Button<'a>], key: Key) -> Option<Label<'a>> {
    buttons
        .iter()
        .find(|button| button.matches(key))
        .filter(|button| matches!(button.role, Role::Refused))
        .map(|button| button.label)
}

fn clicked_button(console: &Console, buttons: &[Button]) -> Option<usize> {
    let place = console.click_in_body()?;
    buttons.iter().position(|button| button.is_listed() && button.area().contains(place))
}

/// Returns the index of the chosen button.
fn choose(
    ui: &mut Ui<impl Work>,
    menu: Option<Rect>,
    question: &dyn Display,
    offered: &mut dyn Iterator<Item = Button>,
    is_live: bool,
) -> UiResult<usize> {
    let mut buttons = Buttons::new();
    collect(&mut buttons, offered);
    lay_out(ui, menu, question, &mut buttons);
    let kept = ui.kept_selection.filter(|&(checksum, _)| checksum == checksum_of(question));
    let mut selected = kept
        .and_then(|(_, key)| buttons.iter().position(|button| button.is_listed() && button.key == key))
        .or_else(|| buttons.iter().position(Button::is_preselected));
    draw_buttons(ui, &buttons, selected);
    loop {
        let key = next_key(ui, &buttons, selected, Wait { is_live, ..Wait::FOR_KEY })?;
        let pressed = buttons.iter().position(|button| button.matches(key));
        let entered = selected.filter(|_| key == Key::Enter);
        if let Some(index) = clicked_button(ui, &buttons).or(pressed).or(entered) {
            ui.kept_selection = None;
            return Ok(index);
        }
        if let Some(next) = move_selection(&buttons, selected, key) {
            if let Some(previous) = selected {
                buttons[previous].draw(&mut ui.body(), false);
            }
            buttons[next].draw(&mut ui.body(), true);
            selected = Some(next);
            ui.kept_selection = is_live.then(|| (checksum_of(question), buttons[next].key));
        } else if key == Key::Paste {
            ui.warn(NO_PASTING);
        } else if ui.keys.last_click().is_none() {
            ui.warn(key_hint(&buttons));
        }
    }
}

#[inline(never)] // Holds the question.
fn checksum_of(question: &dyn Display) -> u32 {
    let text: String<400> = text::format(question);
    records::checksum(text.as_bytes())
}

fn draw_buttons(console: &mut Console, buttons: &[Button], selected: Option<usize>) {
    for (index, button) in buttons.iter().enumerate() {
        button.draw(&mut console.body(), selected == Some(index));
    }
}

/// Draws the question, and gives a place to each button that needs one. In a narrow window they take several rows.
fn lay_out(console: &mut Console, menu: Option<Rect>, question: &dyn Display, buttons: &mut [Button]) {
    let body = console.window.body();
    let mut last = Rect::new(0, 0, 0, 0);
    let in_rows = buttons.iter().filter(|button| menu.is_none() && button.needs_place());
    for button in in_rows {
        last = place_after(last, button, body.width);
        check_fit!(last.width <= body.width + 1, button.label, "is wider than a window of {} columns", body.width);
    }
    let first_row = console.draw_prompt(question, last.bottom()).area().y.saturating_sub(body.y);
    let mut place = Rect::new(0, first_row, 0, 0);
    for (row, button) in buttons.iter_mut().filter(|button| button.needs_place()).enumerate() {
        place = match menu {
            Some(menu) => Rect { y: menu.y + row, ..menu },
            None => place_after(place, button, body.width),
        };
        *button = button.at(place.x, place.y, place.width);
    }
}

fn place_after(last: Rect, button: &Button, body_width: usize) -> Rect {
    let place = Rect::new(last.x + last.width, last.y, button.natural_width(), 1);
    // A button ends in a space, which may be in the margin.
    let fits = place.x == 0 || place.x + place.width <= body_width + 1;
    if fits { place } else { Rect { x: 0, y: place.y + 1, ..place } }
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
            1..=MAX_NAMED => write_text!(f, "Press {}, or use the arrows and Enter.", text::or_list(keys)),
            _ => write_text!(f, "Press a key that is shown in brackets, or use the arrows and Enter."),
        }
    })
}
