//! The buttons of the generator's page. Each shows only the keys that press it at that moment.

use heapless::Vec;

use super::progress::{Bonus, Progress};
use crate::dos::far::Text;
use crate::games::elite::leet::{Direction, Level};
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Ink, Pane, Rect, Ui, UiResult, prompt};

const LEVEL_ROW: usize = 16;
const FILE_ROW: usize = 18;
const BONUS_ROW: usize = 20;
/// The room to the left of a button for its keys, such as `F10 ` or `Tab A `.
const FUNCTION_KEY_WIDTH: usize = "F10 ".len();
const TAB_KEYS_WIDTH: usize = "Tab A ".len();
const BRACKETS_WIDTH: usize = "()".len();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Translate(Direction),
    Open,
    Save,
    Swap,
    Clear,
    Bonus(Bonus),
    GoToButtons,
    GoToText,
    Exit,
}

impl Action {
    pub(super) const FIRST_BUTTON: Self = Self::encode(0);

    const fn encode(level_index: usize) -> Self {
        Self::Translate(Direction::Encode(Level::ALL[level_index]))
    }
}

/// What the keyboard controls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Text,
    Button(Action),
}

/// How a button is pressed while letters go into the text.
#[derive(Clone, Copy)]
enum Shortcut {
    Function(u8),
    /// Tab, and then the button's letter. Old keyboards have no function key left for it.
    TabThenLetter,
}

struct Command {
    action: Action,
    shortcut: Shortcut,
    /// Its label while letters go into the text.
    label: Text,
    /// Its label while the buttons have the keyboard.
    label_with_key: Text,
    area: Rect,
}

const fn command(action: Action, shortcut: Shortcut, labels: [Text; 2], x: usize, y: usize, width: usize) -> Command {
    Command { action, shortcut, label: labels[0], label_with_key: labels[1], area: Rect::new(x, y, width, 1) }
}

#[rustfmt::skip]
static COMMANDS: [Command; 13] = {
    use Shortcut::{Function, TabThenLetter};
    const DECODE: Action = Action::Translate(Direction::Decode);
    const DECODE_ALL: Action = Action::Translate(Direction::DecodeAll);
    const DOWNLOADS: Action = Action::Bonus(Bonus::Downloads);
    const OFFERS: Action = Action::Bonus(Bonus::Offers);
    const CRASH: Action = Action::Bonus(Bonus::Crash);
    [
        command(Action::encode(0), Function(5), [english!("N00b"), english!("(1) N00b")], 4, LEVEL_ROW, 11),
        command(Action::encode(1), Function(6), [english!("L33t"), english!("(2) L33t")], 19, LEVEL_ROW, 11),
        command(Action::encode(2), Function(7), [english!("H4x0r"), english!("(3) H4x0r")], 34, LEVEL_ROW, 11),
        command(Action::encode(3), Function(8), [english!("31337"), english!("(4) 31337")], 49, LEVEL_ROW, 11),
        // Translators: one button without and with its key, in at most 11 columns.
        command(DECODE, Function(4), [text!(context: "Elite", "Decode"), text!("(D)ecode")], 64, LEVEL_ROW, 12),
        // Translators: one button without and with its key, in at most 10 columns.
        command(Action::Save, Function(2), [text!(context: "Elite", "Save"), text!("(S)ave")], 4, FILE_ROW, 11),
        // Translators: one button without and with its key, in at most 10 columns.
        command(Action::Open, Function(3), [text!(context: "Elite", "Open"), text!("(O)pen")], 19, FILE_ROW, 11),
        // Translators: one button without and with its key, in at most 9 columns.
        command(Action::Swap, Function(9), [text!(context: "Elite", "Swap"), text!("S(w)ap")], 34, FILE_ROW, 10),
        // Translators: one button without and with its key, in at most 7 columns.
        command(Action::Clear, Function(10), [text!(context: "Elite", "New"), text!("(N)ew")], 49, FILE_ROW, 8),
        // Translators: one button without its key, in at most 11 columns, and with it, in 13.
        command(DECODE_ALL, TabThenLetter, [text!("Decode all"), text!("Decode (a)ll")], 64, FILE_ROW, 12),
        // Translators: one button without its key, in at most 16 columns, and with it, in 18.
        command(DOWNLOADS, TabThenLetter, [text!("Bonus downloads"), text!("(B)onus downloads")], 6, BONUS_ROW, 17),
        // Translators: one button without its key, in at most 19 columns, and with it, in 21.
        command(OFFERS, TabThenLetter, [text!("Free internet offer"), text!("Free (i)nternet offer")], 30, BONUS_ROW, 20),
        // Translators: one button without its key, in at most 18 columns, and with it, in 20.
        command(CRASH, TabThenLetter, [text!("Crash my computer"), text!("(C)rash my computer")], 57, BONUS_ROW, 19),
    ]
};

/// Each command's button and function key, and Tab and Esc.
type Choices = Vec<(Button<'static>, Action), { 2 * COMMANDS.len() + 2 }>;

impl Command {
    fn button(&self, focus: Focus) -> Button<'static> {
        let Rect { x, y, width, .. } = self.area;
        let button = match (focus, self.shortcut) {
            (Focus::Text, _) => Button::new(self.label).at(x, y, width),
            (Focus::Button(_), Shortcut::Function(_)) => Button::new(self.label_with_key).at(x, y, width),
            (Focus::Button(_), Shortcut::TabThenLetter) => {
                Button::new(self.label_with_key).at(x - BRACKETS_WIDTH, y, width + BRACKETS_WIDTH)
            }
        };
        button.raised().preselected_if(focus == Focus::Button(self.action))
    }
}

fn unlocked_commands(progress: &Progress) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(|command| match command.action {
        Action::Bonus(bonus) => progress.has_unlocked(bonus),
        _ => true,
    })
}

/// Draws the buttons, and the keys beside them.
pub(super) fn draw(body: &mut Pane, progress: &Progress, focus: Focus) {
    for command in unlocked_commands(progress) {
        let Rect { x, y, .. } = command.area;
        match (command.shortcut, focus) {
            (Shortcut::Function(number), _) => {
                let key_name = text::format::<3>(english!("F{number}"));
                body.put(x - FUNCTION_KEY_WIDTH, y, Ink::Key, text!("{key_name:>3}"));
            }
            (Shortcut::TabThenLetter, Focus::Text) => {
                body.put(
                    x - TAB_KEYS_WIDTH,
                    y,
                    Ink::Key,
                    english!("Tab {}", Button::new(command.label_with_key).key_name()),
                );
            }
            (Shortcut::TabThenLetter, Focus::Button(_)) => {
                body.part(Rect::new(x - TAB_KEYS_WIDTH, y, TAB_KEYS_WIDTH, 1)).clear();
            }
        }
        command.button(focus).draw(body, false);
    }
}

/// Gives the keyboard to the buttons, starting at `selected`.
pub(super) fn ask(ui: &mut Ui, progress: &Progress, selected: Action) -> UiResult<Action> {
    let focus = Focus::Button(selected);
    draw(&mut ui.body(), progress, focus);
    // Translators: at most 76 columns.
    prompt::ask(ui, text!("Press a button's key, or use the arrows and Enter."), &choices(progress, focus))
}

pub(super) fn choices(progress: &Progress, focus: Focus) -> Choices {
    let mut choices = Choices::new();
    let mut add = |button, action| assert!(choices.push((button, action)).is_ok());
    for command in unlocked_commands(progress) {
        add(command.button(focus), command.action);
        if let Shortcut::Function(number) = command.shortcut {
            add(Button::unlisted(Key::Function(number)), command.action);
        }
    }
    if focus == Focus::Text {
        add(Button::legend(Key::Tab, text!("To the buttons")), Action::GoToButtons);
        add(Button::legend(Key::Escape, text!("Exit")), Action::Exit);
    } else {
        add(Button::legend(Key::Escape, text!("Back to the text")), Action::GoToText);
    }
    choices
}
