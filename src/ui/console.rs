//! The screen, the keyboard and the speaker, with what must last from one screen to the next.

use core::fmt::Display;

use heapless::Deque;

use super::help_topic::HelpTopic;
use super::key_history::KeyHistory;
use super::message::Message;
use super::overdraw;
use super::pane::Pane;
use super::sound::{self, Note, TunePlayer};
use super::style::{self, Ink, Scheme, Surface, Theme};
use super::window::{CENTER, MAX_MESSAGE_ROWS, Window};
use crate::dos::far::FarDeque;
use crate::machine::{COLUMNS, Cell, Files, Key, Machine, Pasted, Rect, Sound, Ticks};
use crate::text::overflow::check_fit;

/// For a dialog, the help over that, and a message over both. A wider message is over one overlay at most.
const MAX_COVERED_PIECES: usize = 2 * CENTER.height + MAX_MESSAGE_ROWS;
/// As much of a row as an overlay covers.
type RowPiece = [Cell; CENTER.width];
/// As many as the BIOS holds.
const MAX_KEPT_KEYS: usize = 15;

/// It draws, but does not wait.
pub(crate) struct Console<'m> {
    machine: &'m mut dyn Machine,
    theme: &'static Theme,
    pub(super) window: Window,
    outer_windows_opened: u32,
    /// A stack of the rows that overlays and the message are drawn over.
    covered_rows: FarDeque<RowPiece, MAX_COVERED_PIECES>,
    pub(super) message: Message,
    pub(super) help_topic: HelpTopic,
    /// What the help pages show in place of a dollar sign.
    pub(crate) help_currency: char,
    /// Keys that came during a pause, for the next prompt.
    pub(super) kept_keys: Deque<Key, MAX_KEPT_KEYS>,
    /// A checksum of a live prompt's question, and the key of the button that the arrows selected there.
    pub(super) kept_selection: Option<(u32, Key)>,
    /// A linked game is waiting for a person at this machine.
    pub(crate) is_turn: bool,
    pub(crate) keys: KeyHistory,
    pub(crate) sound: TunePlayer,
}

impl<'m> Console<'m> {
    pub(crate) fn new(machine: &'m mut dyn Machine, help_topic: impl Into<HelpTopic>) -> Self {
        Self {
            theme: if machine.info().has_color { &style::COLOR } else { &style::MONOCHROME },
            machine,
            window: Window::new(CENTER, Surface::Panel),
            outer_windows_opened: 0,
            covered_rows: far_deque![RowPiece; MAX_COVERED_PIECES],
            message: Message::default(),
            help_topic: help_topic.into(),
            help_currency: '$',
            kept_keys: Deque::new(),
            kept_selection: None,
            is_turn: false,
            keys: KeyHistory::new(),
            sound: TunePlayer::default(),
        }
    }

    pub(crate) fn machine(&mut self) -> &mut dyn Machine {
        self.machine
    }

    /// Stops any tune first, or a note would keep sounding while the drive works.
    pub(crate) fn files(&mut self) -> &mut dyn Files {
        self.stop_sound();
        self.machine.files()
    }

    /// Whether the screen leaves out the frame's first row, or the first row inside a window that fills the screen.
    pub(crate) fn is_short(&self) -> bool {
        self.machine.info().is_short
    }

    /// Chooses the page that F1 opens.
    pub(crate) fn set_help(&mut self, topic: impl Into<HelpTopic>) {
        self.help_topic = topic.into();
    }

    /// Stops using color, for as long as the program runs.
    pub(crate) fn use_monochrome(&mut self) {
        self.theme = &style::MONOCHROME;
    }

    /// It has no effect in monochrome.
    pub(crate) fn set_scheme(&mut self, scheme: Scheme) {
        if !core::ptr::eq(self.theme, &style::MONOCHROME) {
            self.theme = scheme.theme();
        }
    }

    /// Starts a tune in place of any other. It plays while the program waits.
    pub(crate) fn play(&mut self, notes: &'static [Note]) {
        self.sound.play(self.machine, notes);
    }

    /// Calls the player with a tune, or with the bell of a machine that has no speaker.
    pub(crate) fn ring(&mut self, notes: &'static [Note]) {
        self.play(notes);
        if !self.sound.is_muted {
            self.machine.sound(Sound::Bell);
        }
    }

    pub(crate) fn stop_sound(&mut self) {
        self.sound.stop(self.machine);
    }

    /// Silences a note that is sounding, before slow work. The rest of the tune plays at the next wait.
    pub(crate) fn end_note(&mut self) {
        self.sound.end_note(self.machine);
    }

    /// Returns the time until the tune next needs this, if it is still playing.
    pub(super) fn advance_tune(&mut self) -> Option<Ticks> {
        self.sound.advance(self.machine)
    }

    pub(super) fn beep(&mut self, notes: &'static [Note]) {
        if self.sound.has_beeps {
            self.play(notes);
        }
    }
}

/// Drawing.
impl Console<'_> {
    pub(crate) fn pane(&mut self, area: Rect, surface: Surface) -> Pane<'_> {
        Pane::new(self.machine.frame(), self.theme, area, surface)
    }

    /// Opens the window that prompts will appear in, and returns its body.
    pub(crate) fn window(&mut self, area: Rect, surface: Surface, title: impl Display) -> Pane<'_> {
        let end = self.untitled_window(area, surface).put(2, 0, Ink::Strong, format_args!(" {title} "));
        check_fit!(end < area.width, title, "is too wide for the top of a window of {} columns", area.width);
        self.body()
    }

    /// Opens a window, and returns the whole of it, border included.
    pub(crate) fn untitled_window(&mut self, area: Rect, surface: Surface) -> Pane<'_> {
        self.window = Window::new(area, surface);
        if !CENTER.contains((area.x, area.y)) {
            self.outer_windows_opened += 1;
        }
        let mut whole = self.whole_window();
        whole.clear();
        whole.border(Ink::Frame);
        whole
    }

    /// How many windows have reached outside [`CENTER`]. When this changes, what was drawn around the center is gone.
    pub(crate) fn outer_windows_opened(&self) -> u32 {
        self.outer_windows_opened
    }

    /// Lets a mouse select text, in place of clicking, until the next key or window.
    #[cfg(feature = "invitation")]
    pub(crate) fn allow_selecting(&mut self) {
        self.window.has_text_to_copy = true;
    }

    /// Writes at the right end of the window's top border.
    pub(crate) fn corner(&mut self, ink: Ink, text: impl Display) {
        self.whole_window().right(2, 0, ink, format_args!(" {text} "));
    }

    pub(crate) fn body(&mut self) -> Pane<'_> {
        self.pane(self.window.body(), self.window.surface)
    }

    pub(super) fn whole_window(&mut self) -> Pane<'_> {
        self.pane(self.window.area, self.window.surface)
    }

    /// Replaces the window's prompt, and returns the rows below it for the answer.
    pub(super) fn draw_prompt(&mut self, question: &dyn Display, answer_rows: usize) -> Pane<'_> {
        let mut whole = Pane::new(self.machine.frame(), self.theme, self.window.area, self.window.surface);
        let answer_area = self.window.draw_prompt(&mut whole, question, answer_rows);
        self.pane(answer_area, self.window.surface)
    }

    /// Returns the window to go back to.
    pub(super) fn open_overlay(&mut self) -> Window {
        self.save_rows(CENTER);
        self.window
    }

    pub(super) fn close_overlay(&mut self, window: Window) {
        self.restore_rows(CENTER);
        self.window = window;
    }

    fn save_rows(&mut self, area: Rect) {
        for row in &self.machine.frame().cells[area.y..area.bottom()] {
            for piece in piece_columns(area).iter().filter_map(|&x| row[x..].first_chunk()) {
                assert!(self.covered_rows.push_back_overwriting(*piece).is_none(), "too many overlays");
            }
        }
    }

    pub(super) fn restore_rows(&mut self, area: Rect) {
        for row in self.machine.frame().cells[area.y..area.bottom()].iter_mut().rev() {
            for &x in piece_columns(area).iter().rev() {
                row[x..][..CENTER.width].copy_from_slice(&self.covered_rows.pop_back().expect("the rows were saved"));
            }
        }
    }

    /// Draws any message, and returns its area, whose rows must then be restored.
    pub(super) fn draw_message(&mut self) -> Option<Rect> {
        let surface = self.message.surface?;
        let area = self.window.message_area(self.message.text.lines(self.window.body().width).count());
        self.save_rows(area);
        self.pane(area, surface).clear();
        Pane::new(self.machine.frame(), self.theme, area.inset(1, 0), surface).wrapped(
            0,
            Ink::Strong,
            &self.message.text,
        );
        Some(area)
    }

    /// Says why something did not work, above the next prompt.
    pub(crate) fn warn(&mut self, text: impl Display) {
        self.message.set(Surface::Warning, &text);
        self.beep(sound::WARNING);
    }

    /// Returns whether a warning or an announcement is waiting to be shown.
    pub(crate) fn has_message(&self) -> bool {
        self.message.surface.is_some()
    }

    pub(crate) fn clear_message(&mut self) {
        self.message.clear();
    }

    /// Says that something did work, above the next prompt.
    pub(crate) fn announce(&mut self, text: impl Display) {
        self.message.set(Surface::Success, &text);
    }

    /// Puts what has been drawn on the screen. Waiting does this too, so it is needed only before something slow.
    pub(crate) fn show(&mut self) {
        overdraw::forget();
        self.machine.show();
    }
}

/// Returns where the pieces start that cover a row of an area.
fn piece_columns(area: Rect) -> &'static [usize] {
    let is_in_center = area.x >= CENTER.x && area.x + area.width <= CENTER.x + CENTER.width;
    if is_in_center { &[CENTER.x] } else { &[0, COLUMNS - CENTER.width] }
}

/// Keys.
impl Console<'_> {
    /// The column and row in the window's body of the last key, if it was a click there.
    pub(crate) fn click_in_body(&self) -> Option<(usize, usize)> {
        let body = self.window.body();
        let (x, y) = self.keys.last_click().filter(|&place| body.contains(place))?;
        Some((x - body.x, y - body.y))
    }

    /// Returns what came with the last [`Key::Paste`].
    pub(crate) fn pasted(&self) -> Pasted<'_> {
        // A PC cannot paste, and this lets the compiler leave out the code for it.
        if cfg!(feature = "pc") { Pasted::default() } else { self.machine.pasted() }
    }

    pub(super) fn keep_key(&mut self, key: Key) {
        if self.kept_keys.push_back(key).is_err() {
            self.beep(sound::WARNING);
        }
    }

    /// Forgets the kept keys other than Esc, so that they cannot answer a question that the player has not seen.
    pub(crate) fn drop_kept_keys(&mut self) {
        self.kept_keys.retain(|&key| key == Key::Escape);
    }
}

impl Drop for Console<'_> {
    fn drop(&mut self) {
        self.stop_sound();
    }
}
