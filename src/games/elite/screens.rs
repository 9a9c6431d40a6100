//! The generator's page: a text, its translation, and the buttons.

mod bonuses;
mod files;
mod password;
mod surprises;

use core::fmt;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::leet::LONGEST_SPELLING;
use super::{Direction, Level, Translator};
use crate::dos::far::Text;
use crate::games::elite::help_topics::Topic;
use crate::games::shared::saving::{self, SaveStatus};
use crate::games::shared::settings;
use crate::machine::{Key, Machine};
use crate::storage::records::{AutosaveFile, SaveFormat};
use crate::ui::{Button, Editor, Ink, Input, Note, Rect, Scheme, Surface, Ui, prompt, tune};
use bonuses::Bonus;
use surprises::Surprises;

const LONGEST_TEXT: usize = 2400;
const TEXT_BOX: Rect = Rect::new(0, 2, 37, 13);
const RESULT_BOX: Rect = Rect { x: 39, ..TEXT_BOX };
const BUTTON_ROWS: [usize; 3] = [16, 18, 20];
const TRANSLATED: &[Note] = &tune([("E6", 2), ("B6", 2)]);

/// What is kept on disk.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    translations: u32,
    scheme: Scheme,
}

impl SaveFormat for Progress {
    const SIGNATURE: [u8; 8] = *b"GN-ELITE";
    const VERSION: u16 = 1;

    fn is_legal(&self) -> bool {
        true
    }
}

struct Generator<'a, 'm> {
    ui: &'a mut Ui<'m>,
    text: Editor<'a>,
    /// It only scrolls.
    result: Editor<'a>,
    /// How the result was made.
    direction: Option<Direction>,
    progress: Progress,
    file: AutosaveFile,
    save_status: SaveStatus,
    has_animation: bool,
    surprises: Surprises,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Translate(Direction),
    Open,
    Save,
    Swap,
    Clear,
    Bonus(Bonus),
    Buttons,
    Back,
}

/// Each button's label, its function key, and its row and column.
const BUTTONS: [(Text, u8, usize, usize, Action); 9] = [
    (text!("(1) N00b"), 5, 0, 0, Action::Translate(Direction::Encode(Level::ALL[0]))),
    (text!("(2) L33t"), 6, 0, 1, Action::Translate(Direction::Encode(Level::ALL[1]))),
    (text!("(3) H4x0r"), 7, 0, 2, Action::Translate(Direction::Encode(Level::ALL[2]))),
    (text!("(4) 31337"), 8, 0, 3, Action::Translate(Direction::Encode(Level::ALL[3]))),
    (text!("(D)ecode"), 4, 0, 4, Action::Translate(Direction::Decode)),
    (text!("(S)ave"), 2, 1, 0, Action::Save),
    (text!("(O)pen"), 3, 1, 1, Action::Open),
    (text!("S(w)ap"), 9, 1, 2, Action::Swap),
    (text!("(N)ew"), 10, 1, 3, Action::Clear),
];

pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, Topic::Password);
    let (settings, _) = settings::load(ui, seed);
    if !password::ask(ui) {
        return;
    }
    let mut text = Vec::<u8, LONGEST_TEXT>::new();
    let mut result = Vec::<u8, { LONGEST_SPELLING * LONGEST_TEXT }>::new();
    let generator = &mut Generator {
        ui,
        has_animation: settings.animation,
        save_status: SaveStatus::Working,
        text: Editor::new(&mut text, TEXT_BOX),
        result: Editor::new(&mut result, RESULT_BOX),
        direction: None,
        progress: Progress::default(),
        file: AutosaveFile::new("ELITE.SAV"),
        surprises: Surprises::default(),
    };
    saving::load_or_warn(generator.ui, &mut generator.file, &mut generator.progress);
    generator.work();
}

impl Generator<'_, '_> {
    fn work(&mut self) {
        let mut last = BUTTONS[0].4;
        loop {
            self.draw();
            let action = match self.edit() {
                Action::Back
                    if self.may_drop_text()
                        && saving::confirm_exit(self.ui, self.save_status, &mut self.file, &self.progress) =>
                {
                    return;
                }
                Action::Buttons => {
                    let choices = self.choices(Some(last));
                    prompt::ask(self.ui, text!("Press a button's key, or use the arrows and Enter."), &choices)
                }
                action => action,
            };
            match action {
                Action::Translate(direction) => self.translate(direction),
                Action::Open => self.open(),
                Action::Save => _ = self.save(),
                Action::Swap => self.swap(),
                Action::Clear if self.may_drop_text() => self.text.replace(&[]),
                Action::Bonus(bonus) => self.give(bonus),
                Action::Clear | Action::Buttons | Action::Back => continue,
            }
            last = action;
        }
    }

    fn draw(&mut self) {
        self.ui.set_help(Topic::Generator);
        self.ui.set_scheme(self.progress.scheme);
        let mut body = self.ui.window(Rect::SCREEN, Surface::Panel, text!("Elite Speak generator"));
        body.put(TEXT_BOX.x, 1, Ink::Strong, text!("Your text"));
        let heading = fmt::from_fn(|f| match self.direction {
            Some(Direction::Encode(level)) => write_text!(f, "Elite speak, level {}", level.number()),
            Some(Direction::Decode) => write_text!(f, "Decoded"),
            None => write_text!(f, "The result"),
        });
        body.put(RESULT_BOX.x, 1, Ink::Strong, heading);
        self.text.draw(&mut body, Ink::Strong, false);
        self.result.draw(&mut body, Ink::Good, false);
        if self.result.overflows() {
            body.right(0, 1, Ink::Key, text!("PgUp PgDn"));
        }
        for (_, key, row, column, _) in BUTTONS {
            body.put(
                15 * column,
                BUTTON_ROWS[row],
                Ink::Key,
                text!("{:>3}", crate::text::format::<3>(text!("F{key}"))),
            );
        }
        self.ui.corner(Ink::Plain, text!("Translations: {}", self.progress.translations));
        self.choices(None).iter().for_each(|(button, _)| button.draw(&mut self.ui.body(), false));
    }

    /// With a selection, the buttons have the keyboard.
    fn choices(&self, selected: Option<Action>) -> Vec<(Button<'static>, Action), 23> {
        let raised = |label, action, x, y, width| {
            (Button::new(label).at(x, y, width).raised().preselected_if(selected == Some(action)), action)
        };
        let mut choices = Vec::new();
        for (label, key, row, column, action) in BUTTONS {
            choices.extend([
                raised(label, action, 15 * column + 4, BUTTON_ROWS[row], 11 - row),
                (Button::unlisted(Key::Function(key)), action),
            ]);
        }
        for (place, bonus) in Bonus::unlocked(self.progress.translations).enumerate() {
            choices.extend([raised(bonus.label(), Action::Bonus(bonus), 4 + 24 * place, BUTTON_ROWS[2], 23)]);
        }
        choices
            .extend(selected.is_none().then_some((Button::legend(Key::Tab, text!("To the buttons")), Action::Buttons)));
        choices.extend([(
            Button::legend(Key::Escape, if selected.is_none() { text!("Exit") } else { text!("Back to the text") }),
            Action::Back,
        )]);
        choices
    }

    fn edit(&mut self) -> Action {
        let choices = self.choices(None);
        let mut is_drawn = false;
        loop {
            let mut body = self.ui.body();
            self.text.draw(&mut body, Ink::Strong, true);
            body.put(TEXT_BOX.width - 12, 1, Ink::Plain, text!("{:>4} of {LONGEST_TEXT}", self.text.codes().len()));
            let question = (!core::mem::replace(&mut is_drawn, true))
                .then_some(text!("Type some text, then choose how elite it should be: F5 to F8."));
            match prompt::listen(self.ui, question, &choices) {
                Input::Chosen(action) => return action,
                Input::Key(key @ (Key::PageUp | Key::PageDown)) if self.result.overflows() => {
                    if key == Key::PageDown {
                        self.result.scroll_down()
                    } else {
                        self.result.scroll_up()
                    }
                    self.result.draw(&mut self.ui.body(), Ink::Good, false);
                }
                Input::Key(Key::Click { .. }) => {
                    self.ui.click_in_body().into_iter().for_each(|place| self.text.click(place))
                }
                Input::Key(key) => self.text.handle_key(key).unwrap_or_else(|reason| self.ui.warn(reason)),
            }
        }
    }

    fn translate(&mut self, direction: Direction) {
        if self.text.codes().trim_ascii().is_empty() {
            return self.ui.warn(text!("Type something first. Even a ninja cannot translate silence."));
        }
        self.result.replace(&[]);
        let (mut translator, out) = (Translator::new(direction), &mut |code| self.result.append(code));
        self.text.codes().iter().for_each(|&code| translator.push(code, out));
        translator.flush(out);
        self.direction = Some(direction);
        if direction == Direction::Decode {
            return;
        }
        self.progress.translations = self.progress.translations.saturating_add(1);
        self.draw();

        self.ui.play(TRANSLATED);
        self.announce_bonus();
        prompt::status(self.ui, "");
        self.ui.finish_tune();
        saving::save_or_prompt(self.ui, &mut self.save_status, &mut self.file, &self.progress);
        self.surprises.spring(self.ui, self.text.codes(), self.result.codes(), self.progress.translations);
    }

    fn swap(&mut self) {
        match self.result.codes().len() {
            0 => self.ui.warn(text!("There is no result to swap with yet.")),
            1..=LONGEST_TEXT => {
                self.text.swap(&mut self.result);
                self.direction = None;
            }
            _ => {
                self.ui.warn(text!("The result is longer than the {LONGEST_TEXT} characters that the text box holds."))
            }
        }
    }
}
