//! F1: help pages, which stay on disk until they are needed.
//!
//! A help file is plain ASCII. A `#` at the start of a line starts a page, and the rest of that line
//! is the page's title. Text between backticks is the name of a key. A line that starts with `[PC]` is shown only
//! on a PC, and one that starts with `[not PC]` only in a terminal or a page. A translation is in codes of the PC's font,
//! and has each title in English, a `|`, and its own title.

use heapless::String;

use super::button::Button;
use super::console::Console;
use super::context::{Ui, UiResult, Wait, Work};
use super::input;
use super::pane::Pane;
use super::progress;
use super::style::{Ink, Surface};
use super::window::CENTER;
use crate::dos::far::Text;
use crate::machine::{FileError, Key};
use crate::text::{self, cp858, translation};

/// The advice for any file of ours that cannot be read.
pub(crate) fn advice_for_missing_file(console: &mut Console) -> Text {
    if console.machine().info().is_pc {
        text!("Put the Game Night disk back, if it is out.")
    } else {
        text!("Check the file, and try again.")
    }
}

/// A title, and 14 lines of 50 characters with their line ends and backticks.
const MAX_PAGE_BYTES: usize = 900;
const MAX_SHOWN_TITLE: usize = 30;
/// An English title, with the space before it and the `|` after it.
const MAX_TITLE_BYTES: usize = MAX_SHOWN_TITLE + 2;
const READ_BYTES: usize = 1536;

const PAGE_KEYS: [Button; 2] = [Button::legend(Key::Right, text!("Other pages")), Button::BACK];
const ERROR_KEYS: [Button; 2] = [Button::legend(Key::Enter, text!("Retry")), Button::BACK];

#[derive(Clone, Copy)]
enum Wanted<'a> {
    Title(&'a str),
    Number(usize),
}

struct Page {
    /// Its title, after any English one, and its lines. It is not a `Vec`, which adds one byte at a time.
    text: [u8; MAX_TITLE_BYTES + MAX_PAGE_BYTES],
    length: usize,
    /// Until it is, the text is the title that is being read.
    is_found: bool,
    /// Counted from 0.
    number: usize,
    pages_in_file: usize,
    /// The last that has been read from the file.
    last_byte: u8,
}

/// Shows the page for the current topic over the screen, and lets the player turn to the others.
pub(crate) fn show(ui: &mut Ui<impl Work>) -> UiResult {
    let title: String<MAX_TITLE_BYTES> = text::format(ui.help_topic.title);
    let mut next = Some(Wanted::Title(&title));
    ui.overlay(|ui| {
        while let Some(wanted) = next {
            progress::busy(ui, text!("Reading the help..."));
            next = match draw_page(ui, wanted) {
                Some(place) => place.after(wait(ui, &PAGE_KEYS)?),
                None => (wait(ui, &ERROR_KEYS)? == Key::Enter).then_some(wanted),
            };
        }
        Ok(())
    })
}

/// Draws a page. If it cannot be read, this draws the reason and returns `None`.
#[inline(never)] // Keeps the page off the stack while the game's work runs.
fn draw_page(console: &mut Console, wanted: Wanted) -> Option<PageNumber> {
    let file_name = console.help_topic.file;
    let mut page = Page { text: [0; _], length: 0, is_found: false, number: 0, pages_in_file: 0, last_byte: b'\n' };
    if let Err(error) = translation::open_help(console.files(), file_name, |read| page.read(read, wanted)) {
        draw_error(console, &translation::help_file(file_name), error);
        return None;
    }
    page.set_currency(console.help_currency);
    page.draw(console);
    Some(PageNumber { number: page.number, count: page.pages_in_file })
}

struct PageNumber {
    number: usize,
    count: usize,
}

impl PageNumber {
    /// Returns the page that a key turns to, or `None` if it closes the help.
    fn after(&self, key: Key) -> Option<Wanted<'static>> {
        match key {
            Key::Right | Key::Down | Key::PageDown => Some(Wanted::Number((self.number + 1) % self.count)),
            Key::Left | Key::Up | Key::PageUp => Some(Wanted::Number((self.number + self.count - 1) % self.count)),
            _ => None,
        }
    }
}

fn wait(ui: &mut Ui<impl Work>, keys: &[Button]) -> UiResult<Key> {
    loop {
        match input::read_key(ui, keys, None, Wait::FOR_KEY)? {
            None | Some(Key::Paste) => {}
            Some(key) => return Ok(key),
        }
    }
}

fn draw_error(console: &mut Console, file_name: &str, error: FileError) {
    let advice = advice_for_missing_file(console);
    let text = text!("The help is in {file_name}, which could not be read: {error}.\n\n{advice}");
    console.window(CENTER, Surface::Dialog, text!("Help")).paragraph(1, Ink::Plain, text);
}

/// Returns a line without its mark, or `None` if it is for the other kind of machine.
fn line_to_show(line: &[u8], is_pc: bool) -> Option<&[u8]> {
    let line = line.trim_ascii_end();
    match (line.strip_prefix(b"[PC]"), line.strip_prefix(b"[not PC]")) {
        (Some(rest), _) => is_pc.then_some(rest),
        (_, Some(rest)) => (!is_pc).then_some(rest),
        _ => Some(line),
    }
}

fn draw_line(pane: &mut Pane, y: usize, line: &[u8]) {
    let mut x = 0;
    for (piece, ink) in line.split(|&byte| byte == b'`').zip([Ink::Plain, Ink::Key].into_iter().cycle()) {
        x = pane.glyphs(x, y, ink, piece);
    }
}

/// Where the reader is in a help file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Title,
    WantedPage,
    OtherPage,
}

impl Page {
    /// Adds as many of the bytes as fit. In a file that someone has edited, that may not be all.
    fn add(&mut self, bytes: &[u8]) {
        let count = bytes.len().min(self.text.len() - self.length);
        self.text[self.length..][..count].copy_from_slice(&bytes[..count]);
        self.length += count;
    }

    fn set_currency(&mut self, sign: char) {
        if sign != '$' {
            for code in self.text.iter_mut().filter(|code| **code == b'$') {
                *code = cp858::encode_lossy(sign);
            }
        }
    }

    fn draw(&self, console: &mut Console) {
        let is_pc = console.machine().info().is_pc;
        let mut lines =
            self.text[..self.length].split(|&byte| byte == b'\n').filter_map(|line| line_to_show(line, is_pc));
        let titles = lines.next().unwrap_or_default();
        let title = memchr::memchr(b'|', titles).map_or(titles, |bar| &titles[bar + 1..]).trim_ascii_start();
        let title = cp858::display(&title[..title.len().min(MAX_SHOWN_TITLE)]);
        let mut body = console.window(CENTER, Surface::Dialog, text!("Help: {title}"));
        for (y, line) in lines.take(CENTER.height - 3).enumerate() {
            draw_line(&mut body, y + 1, line);
        }
        console.corner(Ink::Plain, text!("{} of {}", self.number + 1, self.pages_in_file));
    }

    /// Finds a page, and counts all the pages on the way.
    #[inline(never)] // Large stack frame.
    fn read(
        &mut self,
        read: &mut dyn FnMut(&mut [u8]) -> Result<usize, FileError>,
        wanted: Wanted,
    ) -> Result<(), FileError> {
        let mut section = Section::OtherPage;
        let mut buffer = [0; READ_BYTES];
        loop {
            let length = read(&mut buffer)?;
            let mut rest = &buffer[..length];
            while !rest.is_empty() {
                rest = self.read_section(&mut section, rest, wanted);
            }
            if length < buffer.len() {
                return if self.is_found { Ok(()) } else { Err(FileError::NotFound) };
            }
        }
    }

    /// Takes the bytes that belong to the current section, and returns the others.
    fn read_section<'b>(&mut self, section: &mut Section, bytes: &'b [u8], wanted: Wanted) -> &'b [u8] {
        let terminator = if *section == Section::Title { b'\n' } else { b'#' };
        let found = memchr::memchr(terminator, bytes);
        let (taken, rest) = bytes.split_at(found.map_or(bytes.len(), |index| index + 1));
        let before_last = taken.iter().nth_back(1).copied().unwrap_or(self.last_byte);
        self.last_byte = taken[taken.len() - 1];
        let end = found.filter(|_| terminator == b'\n' || before_last == b'\n');
        if *section == Section::WantedPage || (*section == Section::Title && !self.is_found) {
            self.add(&taken[..end.unwrap_or(taken.len())]);
        }
        if end.is_some() {
            *section = if *section == Section::Title { self.start_page(wanted) } else { Section::Title };
        }
        rest
    }

    /// Call this at the end of each title.
    fn start_page(&mut self, wanted: Wanted) -> Section {
        let number = self.pages_in_file;
        self.pages_in_file += 1;
        if self.is_found {
            return Section::OtherPage;
        }
        let titles = self.text[..self.length].trim_ascii();
        self.is_found = match wanted {
            Wanted::Title(wanted) => matches!(titles.strip_prefix(wanted.as_bytes()), Some([] | [b'|', ..])),
            Wanted::Number(wanted) => number == wanted,
        };
        if !self.is_found {
            self.length = 0;
            return Section::OtherPage;
        }
        self.number = number;
        self.add(b"\n");
        Section::WantedPage
    }
}
