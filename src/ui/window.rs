//! A framed window: a title, a body, and a prompt at the foot with its keys.

use core::fmt::Display;

use super::pane::Paragraph;
use super::{Button, Ink, Pane, Rect, Surface, Ui, sound};
use crate::machine::{Key, TICKS_PER_SECOND, Ticks};

/// The middle of the screen, where dialogs and help appear. It is exactly the
/// middle of the Monopoly board, so nothing ever hides a square.
pub(crate) const CENTER: Rect = Rect::new(13, 3, 54, 18);

const HELP: Button = Button::legend(Key::Function(1), "Help");

#[derive(Clone, Copy)]
pub(super) struct Window {
    area: Rect,
    surface: Surface,
    /// The row of the line above the prompt. With no prompt, that of the bottom border.
    divider: usize,
}

impl Default for Window {
    fn default() -> Self {
        Self { area: CENTER, surface: Surface::Panel, divider: CENTER.height - 1 }
    }
}

#[derive(Default)]
pub(super) struct Message {
    text: Paragraph,
    /// `None` when there is no message.
    surface: Option<Surface>,
}

impl Message {
    fn set(&mut self, surface: Surface, text: &dyn Display) {
        self.surface = Some(surface);
        self.text.set(text);
    }
}

impl Ui<'_> {
    /// Opens the window that prompts will appear in, and gives its body.
    pub(crate) fn window(&mut self, area: Rect, surface: Surface, title: impl Display) -> Pane<'_> {
        self.untitled_window(area, surface).put(2, 0, Ink::Strong, format_args!(" {} ", &title as &dyn Display));
        self.body()
    }

    /// Opens a window, and gives the whole of it, border and all.
    pub(crate) fn untitled_window(&mut self, area: Rect, surface: Surface) -> Pane<'_> {
        self.window = Window { area, surface, divider: area.height - 1 };
        if area != CENTER && !CENTER.contains((area.x, area.y)) {
            self.stamps.fill(None);
        }
        let mut whole = self.whole_window();
        whole.clear();
        whole.border(Ink::Frame);
        whole
    }

    /// Writes at the right of the window's title.
    pub(crate) fn corner(&mut self, ink: Ink, text: impl Display) {
        self.whole_window().right(2, 0, ink, format_args!(" {text} "));
    }

    pub(crate) fn body(&mut self) -> Pane<'_> {
        self.pane(self.window.area.inset(2, 1), self.window.surface)
    }

    fn whole_window(&mut self) -> Pane<'_> {
        self.pane(self.window.area, self.window.surface)
    }

    /// Says why something did not work, above the next prompt.
    pub(crate) fn hint(&mut self, text: impl Display) {
        self.warn(&text);
    }

    fn warn(&mut self, text: &dyn Display) {
        self.message.set(Surface::Warning, text);
        self.beep(sound::WARNING);
    }

    /// Says that something did work, above the next prompt.
    pub(crate) fn announce(&mut self, text: impl Display) {
        self.message.set(Surface::Success, &text);
    }

    /// Puts a line at the foot of the window while something goes on with no prompt.
    pub(crate) fn status(&mut self, text: impl Display) {
        self.prompt(&text, 0);
        self.legend(&mut core::iter::empty());
    }

    /// Shows something that goes on by itself for a while, and gives any key that cut that short.
    pub(crate) fn watch(&mut self, text: &dyn Display, keys: &[Button], ticks: Ticks) -> Option<Key> {
        self.prompt(text, 0);
        self.list_keys(keys);
        let key = self.key_under_message(Some(ticks))?;
        let key = self.list_keys(keys).unwrap_or(key);
        if key == HELP.key {
            self.help();
        }
        Some(key)
    }

    /// Replaces the last prompt with a question, and gives the rows below that for its answer.
    pub(super) fn prompt(&mut self, question: &dyn Display, answer_rows: usize) -> Pane<'_> {
        let height = self.window.area.height;
        let question_rows = self.body().rows_for(question);
        let divider = height - 2 - answer_rows - question_rows;
        let top = divider.min(core::mem::replace(&mut self.window.divider, divider));

        let mut whole = self.whole_window();
        let (rows, width) = (top.max(1)..height - 1, whole.width());
        whole.part(Rect::new(0, rows.start, width, rows.len())).clear();
        [0, width - 1].into_iter().for_each(|x| whole.column(x, rows.clone(), Ink::Frame, '║'));
        // A window that is all prompt has its top border there.
        if divider > 0 {
            whole.divider(divider, Ink::Frame);
        }
        self.body().paragraph(divider, Ink::Strong, question);
        let body = self.body().area();
        self.pane(Rect { y: body.bottom() - answer_rows, height: answer_rows, ..body }, self.window.surface)
    }

    /// Lists keys along the bottom border. If the last key was a click on one of them, gives that.
    pub(super) fn legend(&mut self, buttons: &mut dyn Iterator<Item = Button>) -> Option<Key> {
        let y = self.window.area.height - 1;
        self.whole_window().rule(y, Ink::Frame, ['╚', '═', '╝']);
        self.key_row(y, buttons)
    }

    fn key_row(&mut self, y: usize, buttons: &mut dyn Iterator<Item = Button>) -> Option<Key> {
        let (area, click, mut clicked, mut x) = (self.window.area, self.click(), None, 1);
        let mut whole = self.whole_window();
        for button in buttons {
            let start = x;
            x = whole.put(x, y, Ink::Key, format_args!(" {} ", button.key_name()));
            x = whole.glyphs(x, y, Ink::Plain, button.label.as_bytes());
            x = whole.glyphs(x, y, Ink::Plain, b" ");
            if click.is_some_and(|place| Rect::new(area.x + start, area.y + y, x - start, 1).contains(place)) {
                clicked = Some(button.key);
            }
        }
        clicked
    }

    /// Lists a prompt's keys and waits for one.
    pub(super) fn key(&mut self, buttons: &[Button]) -> Key {
        self.list_keys(buttons);
        self.listed_key(buttons)
    }

    pub(crate) fn list_keys(&mut self, buttons: &[Button]) -> Option<Key> {
        let shortcut = self.key_row(self.window.divider, &mut buttons.iter().copied().filter(Button::is_shortcut));
        self.legend(&mut buttons.iter().copied().filter(Button::is_in_legend).chain([HELP])).or(shortcut)
    }

    /// Waits for a key, showing any message meanwhile. It answers F1 itself, and
    /// takes a click on a listed key as that key.
    pub(super) fn listed_key(&mut self, buttons: &[Button]) -> Key {
        loop {
            let Some(mut key) = self.key_under_message(None) else { continue };
            if self.click().is_some() {
                key = self.list_keys(buttons).unwrap_or(key);
            }
            if key != HELP.key {
                return key;
            }
            self.help();
        }
    }

    fn key_under_message(&mut self, limit: Option<Ticks>) -> Option<Key> {
        let Some(surface) = self.message.surface.take() else { return self.wait(limit) };
        let Window { area, divider, .. } = self.window;
        let height = self.message.text.lines(area.width - 4).count().min(area.y + divider + 1);
        let bar = Rect::new(area.x + 1, area.y + divider + 1 - height, area.width - 2, height);
        self.machine.push_screen();
        self.pane(bar, surface).clear();
        Pane::new(self.machine.frame(), self.theme, bar.inset(1, 0), surface).wrapped(
            0,
            Ink::Strong,
            &self.message.text,
        );
        let key = self.wait(limit.map(|limit| limit.max(2 * TICKS_PER_SECOND)));
        self.machine.pop_screen();
        key
    }

    /// Lets `work` draw over the screen, then puts back what was there.
    pub(crate) fn overlay<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.machine.push_screen();
        let (window, cursor) = (self.window, self.machine.frame().cursor.take());
        let result = work(self);
        (self.window, self.machine.frame().cursor) = (window, cursor);
        self.machine.pop_screen();
        result
    }
}
