//! Reads one key for a prompt, whose buttons it first turns into the choices that a machine can present.

use super::button::{Button, Role};
use super::context::{Ui, UiResult, Wait, Work};
use super::key_list::{self, Choices};
use crate::machine::{Choice, ChoiceKind, Key, RowPart};

/// Lists the keys on the window's borders, and waits. A click on the name of a key counts as that key.
#[inline(never)] // Keeps the choices off the stack under the help.
pub(super) fn read_key(
    ui: &mut Ui<impl Work>,
    buttons: &[Button],
    selected: Option<usize>,
    wait: Wait,
) -> UiResult<Option<Key>> {
    let mut choices = Choices::new();
    let body = ui.window.body();
    choices.extend(buttons.iter().enumerate().filter_map(|(index, button)| {
        let kind = match button.role {
            Role::Listed if selected == Some(index) => ChoiceKind::SelectedButton,
            Role::Listed => ChoiceKind::Button,
            Role::Undrawn(kind) => kind,
            _ => return None,
        };
        let area = button.area();
        let place = RowPart::new(body.x + area.x, body.y + area.y, area.width);
        Some(Choice { key: button.key, label: &button.label, place, kind })
    }));
    key_list::draw(ui, buttons, &mut choices);
    let key = ui.wait(&Wait { choices: &choices, ..wait })?;
    let Some(Key::Click { column, row }) = key else { return Ok(key) };
    let clicked = choices.iter().find(|choice| {
        choice.kind == ChoiceKind::NamedKey && choice.place.area().contains((column.into(), row.into()))
    });
    Ok(clicked.map(|choice| choice.key).or(key))
}
