//! The generator's page: a text, its translation, and the buttons.

use core::fmt;

use heapless::{Vec, VecView};

use super::progress::{Bonus, Progress};
use crate::dos::far::Text;
use crate::games::elite::help_topics::Topic;
use crate::games::elite::leet::{Direction, Level, MAX_SPELLING_LENGTH};
use crate::games::elite::stream::Translator;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Editor, Ink, Input, Rect, Surface, Ui, prompt};

pub(super) const MAX_TEXT_LENGTH: usize = 2400;
pub(super) const MAX_RESULT_LENGTH: usize = MAX_SPELLING_LENGTH * MAX_TEXT_LENGTH;

const HEADING_ROW: usize = 1;
const TEXT_BOX: Rect = Rect::new(0, 2, 37, 13);
const RESULT_BOX: Rect = Rect { x: 39, ..TEXT_BOX };
const COUNTER_COLUMN: usize = TEXT_BOX.width - "2400 of 2400".len();
/// The room to the left of a button for its function key, such as `F10 `.
const KEY_NAME_WIDTH: usize = 4;
const COLUMN_SPACING: usize = 15;
const BONUS_ROW: usize = 20;
const BONUS_WIDTH: usize = 23;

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

/// A button that also has a function key.
struct Command {
    label: Text,
    function_key: u8,
    action: Action,
}

struct CommandRow {
    y: usize,
    button_width: usize,
    commands: &'static [Command],
}

const COMMAND_ROWS: [CommandRow; 2] = [
    CommandRow {
        y: 16,
        button_width: 11,
        commands: &[
            Command { label: text!("(1) N00b"), function_key: 5, action: Action::encode(0) },
            Command { label: text!("(2) L33t"), function_key: 6, action: Action::encode(1) },
            Command { label: text!("(3) H4x0r"), function_key: 7, action: Action::encode(2) },
            Command { label: text!("(4) 31337"), function_key: 8, action: Action::encode(3) },
            Command { label: text!("(D)ecode"), function_key: 4, action: Action::Translate(Direction::Decode) },
        ],
    },
    CommandRow {
        y: 18,
        button_width: 10,
        commands: &[
            Command { label: text!("(S)ave"), function_key: 2, action: Action::Save },
            Command { label: text!("(O)pen"), function_key: 3, action: Action::Open },
            Command { label: text!("S(w)ap"), function_key: 9, action: Action::Swap },
            Command { label: text!("(N)ew"), function_key: 10, action: Action::Clear },
        ],
    },
];
const COMMAND_COUNT: usize = COMMAND_ROWS[0].commands.len() + COMMAND_ROWS[1].commands.len();

/// Each command's button and function key, the bonuses, and Tab and Esc.
type Choices = Vec<(Button<'static>, Action), { 2 * COMMAND_COUNT + Bonus::ALL.len() + 2 }>;

/// What the keyboard controls.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Text,
    Button(Action),
}

/// The two boxes of the page.
pub(super) struct Generator<'a> {
    pub(super) text: Editor<'a>,
    /// It can be scrolled, but not edited.
    pub(super) result: Editor<'a>,
    /// How the result was made.
    direction: Option<Direction>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(text: &'a mut VecView<u8>, result: &'a mut VecView<u8>) -> Self {
        Self { text: Editor::new(text, TEXT_BOX), result: Editor::new(result, RESULT_BOX), direction: None }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.codes().trim_ascii().is_empty()
    }

    pub(super) fn has_unsaved_text(&self) -> bool {
        self.text.is_changed && !self.is_blank()
    }

    /// Replaces the result with a translation of the text.
    pub(super) fn translate(&mut self, direction: Direction) {
        self.result.replace(&[]);
        let mut translator = Translator::new(direction);
        let mut out = |code| self.result.append(code);
        for &code in self.text.codes() {
            translator.push(code, &mut out);
        }
        translator.flush(&mut out);
        self.direction = Some(direction);
    }

    /// Exchanges the text and the result, or says why it cannot.
    pub(super) fn swap(&mut self, ui: &mut Ui) {
        let length = self.result.codes().len();
        if length == 0 {
            ui.warn(text!("There is no result to swap with yet."));
        } else if length > MAX_TEXT_LENGTH {
            ui.warn(text!("The result is longer than the {MAX_TEXT_LENGTH} characters that the text box holds."));
        } else {
            self.text.swap(&mut self.result);
            self.direction = None;
        }
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, progress: &Progress) {
        ui.set_help(Topic::Generator);
        ui.set_scheme(progress.scheme);
        let mut body = ui.window(Rect::SCREEN, Surface::Panel, text!("Elite Speak generator"));
        body.put(TEXT_BOX.x, HEADING_ROW, Ink::Strong, text!("Your text"));
        let result_heading = fmt::from_fn(|f| match self.direction {
            Some(Direction::Encode(level)) => write_text!(f, "Elite speak, level {}", level.number()),
            Some(Direction::Decode) => write_text!(f, "Decoded"),
            None => write_text!(f, "The result"),
        });
        body.put(RESULT_BOX.x, HEADING_ROW, Ink::Strong, result_heading);
        self.text.draw(&mut body, Ink::Strong, false);
        self.result.draw(&mut body, Ink::Good, false);
        if self.result.overflows() {
            body.right(0, HEADING_ROW, Ink::Key, text!("PgUp PgDn"));
        }
        for row in &COMMAND_ROWS {
            for (column, command) in row.commands.iter().enumerate() {
                let key_name = text::format::<3>(text!("F{}", command.function_key));
                body.put(COLUMN_SPACING * column, row.y, Ink::Key, text!("{key_name:>3}"));
            }
        }
        for (button, _) in &choices(progress, Focus::Text) {
            button.draw(&mut body, false);
        }
        ui.corner(Ink::Plain, text!("Translations: {}", progress.translations));
    }

    /// Lets the player type until a function key, Tab, Esc or a click chooses an action.
    pub(super) fn edit(&mut self, ui: &mut Ui, progress: &Progress) -> Action {
        let choices = choices(progress, Focus::Text);
        // The prompt is drawn only once, to keep typing fast.
        let mut question = Some(text!("Type some text, then choose how elite it should be: F5 to F8."));
        loop {
            let mut body = ui.body();
            self.text.draw(&mut body, Ink::Strong, true);
            let length = self.text.codes().len();
            body.put(COUNTER_COLUMN, HEADING_ROW, Ink::Plain, text!("{length:>4} of {MAX_TEXT_LENGTH}"));
            match prompt::listen(ui, question.take(), &choices) {
                Input::Chosen(action) => return action,
                Input::Key(key) => self.handle_key(ui, key),
            }
        }
    }

    fn handle_key(&mut self, ui: &mut Ui, key: Key) {
        match key {
            Key::PageUp | Key::PageDown if self.result.overflows() => {
                if key == Key::PageDown {
                    self.result.scroll_down();
                } else {
                    self.result.scroll_up();
                }
                self.result.draw(&mut ui.body(), Ink::Good, false);
            }
            Key::Paste => {
                if let Err(reason) = self.text.paste(ui.machine().pasted_text()) {
                    ui.warn(reason);
                }
            }
            Key::Click { .. } => {
                if let Some(position) = ui.click_in_body() {
                    self.text.click(position);
                }
            }
            _ => {
                if let Err(reason) = self.text.handle_key(key) {
                    ui.warn(reason);
                }
            }
        }
    }
}

/// Gives the keyboard to the buttons, starting at `selected`.
pub(super) fn ask_button(ui: &mut Ui, progress: &Progress, selected: Action) -> Action {
    let choices = choices(progress, Focus::Button(selected));
    prompt::ask(ui, text!("Press a button's key, or use the arrows and Enter."), &choices)
}

fn choices(progress: &Progress, focus: Focus) -> Choices {
    let mut choices = Choices::new();
    let mut add = |button: Button<'static>, action| {
        let button = button.preselected_if(focus == Focus::Button(action));
        assert!(choices.push((button, action)).is_ok());
    };
    for row in &COMMAND_ROWS {
        for (column, command) in row.commands.iter().enumerate() {
            let x = COLUMN_SPACING * column + KEY_NAME_WIDTH;
            add(Button::new(command.label).at(x, row.y, row.button_width).raised(), command.action);
            add(Button::unlisted(Key::Function(command.function_key)), command.action);
        }
    }
    for (column, bonus) in Bonus::ALL.into_iter().enumerate() {
        if progress.has_unlocked(bonus) {
            let x = KEY_NAME_WIDTH + (BONUS_WIDTH + 1) * column;
            add(Button::new(bonus_label(bonus)).at(x, BONUS_ROW, BONUS_WIDTH).raised(), Action::Bonus(bonus));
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

fn bonus_label(bonus: Bonus) -> Text {
    match bonus {
        Bonus::Downloads => text!("(B)onus downloads"),
        Bonus::Offers => text!("Free (i)nternet offer"),
        Bonus::Crash => text!("(C)rash my computer"),
    }
}
