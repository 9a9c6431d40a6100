//! F1: help pages, which stay on disk until they are needed.
//!
//! A help file is plain ASCII. A `#` starts a page, and the rest of that line
//! is the page's title. Text between backticks is the name of a key.

use heapless::{String, Vec};

use super::button::Button;
use super::context::Ui;
use super::key_list;
use super::pane::Pane;
use super::progress;
use super::style::{Ink, Surface};
use super::window::CENTER;
use crate::dos::far::Text;
use crate::machine::{Access, File, FileError, Key};
use crate::text::{self, cp437};

/// The advice for any file of ours that cannot be read.
pub(crate) const INSERT_GAME_DISK: Text = text!("Put the Game Night disk back, if it is out.");

/// A title, and 14 lines of 50 characters with their line ends and backticks.
const MAX_PAGE_BYTES: usize = 900;
const MAX_TITLE_BYTES: usize = 40;
const READ_BYTES: usize = 1536;

const PAGE_KEYS: [Button; 2] = [Button::legend(Key::Right, text!("Other pages")), Button::BACK];
const ERROR_KEYS: [Button; 2] = [Button::legend(Key::Enter, text!("Retry")), Button::BACK];

#[derive(Clone, Copy)]
enum Wanted<'a> {
    Title(&'a str),
    Number(usize),
}

#[derive(Default)]
struct Page {
    /// Its title and its lines. It is empty until the page has been found.
    text: Vec<u8, MAX_PAGE_BYTES>,
    /// Counted from 0.
    number: usize,
    pages_in_file: usize,
}

/// Shows the page for the current topic over the screen, and lets the player turn to the others.
pub(crate) fn show(ui: &mut Ui) {
    let title: String<MAX_TITLE_BYTES> = text::format(ui.help_topic.title);
    let mut next = Some(Wanted::Title(&title));
    // Mail must not close the help, since nothing could bring the reader back to their page.
    let listener = ui.listener.take();
    ui.overlay(|ui| {
        while let Some(wanted) = next {
            progress::busy(ui, text!("Reading the help..."));
            next = show_page(ui, wanted);
        }
    });
    ui.listener = listener;
}

/// Shows a page, or why it cannot be read. Returns the page to show next, if any.
#[inline(never)] // Holds the page.
fn show_page<'a>(ui: &mut Ui, wanted: Wanted<'a>) -> Option<Wanted<'a>> {
    let file_name = ui.help_topic.file;
    let mut page = Page::default();
    if let Err(error) = File::with(ui.files(), file_name, Access::Read, |file| page.read(file, wanted)) {
        draw_error(ui, file_name, error);
        return (wait(ui, &ERROR_KEYS) == Key::Enter).then_some(wanted);
    }
    page.set_currency(ui.help_currency);
    page.draw(ui);
    let count = page.pages_in_file;
    match wait(ui, &PAGE_KEYS) {
        Key::Right | Key::Down | Key::PageDown => Some(Wanted::Number((page.number + 1) % count)),
        Key::Left | Key::Up | Key::PageUp => Some(Wanted::Number((page.number + count - 1) % count)),
        _ => None,
    }
}

/// Lists some keys and waits for any key. A click on a listed key counts as that key.
fn wait(ui: &mut Ui, keys: &[Button]) -> Key {
    key_list::draw_legend(ui, &mut keys.iter());
    let key = ui.wait_for_key();
    key_list::draw_legend(ui, &mut keys.iter()).unwrap_or(key)
}

fn draw_error(ui: &mut Ui, file_name: &str, error: FileError) {
    let text = text!("The help is in {file_name}, which could not be read: {error}.\n\n{INSERT_GAME_DISK}");
    ui.window(CENTER, Surface::Dialog, text!("Help")).paragraph(1, Ink::Plain, text);
}

fn draw_line(pane: &mut Pane, y: usize, line: &[u8]) {
    let mut x = 0;
    for (piece, ink) in line.split(|&byte| byte == b'`').zip([Ink::Plain, Ink::Key].into_iter().cycle()) {
        x = pane.glyphs(x, y, ink, piece);
    }
}

/// Where the reader is in a help file.
enum Section {
    Title(Vec<u8, MAX_TITLE_BYTES>),
    WantedPage,
    OtherPage,
}

impl Page {
    fn set_currency(&mut self, sign: char) {
        if sign != '$' {
            for code in self.text.iter_mut().filter(|code| **code == b'$') {
                *code = cp437::encode_lossy(sign);
            }
        }
    }

    fn draw(&self, ui: &mut Ui) {
        let mut lines = self.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let title = str::from_utf8(lines.next().unwrap_or_default()).unwrap_or_default();
        let mut body = ui.window(CENTER, Surface::Dialog, text!("Help: {title:.30}"));
        for (y, line) in lines.take(CENTER.height - 3).enumerate() {
            draw_line(&mut body, y + 1, line);
        }
        ui.corner(Ink::Plain, text!("{} of {}", self.number + 1, self.pages_in_file));
    }

    /// Finds a page, and counts all the pages on the way.
    #[inline(never)] // Large stack frame.
    fn read(&mut self, file: &mut File, wanted: Wanted) -> Result<(), FileError> {
        let mut section = Section::OtherPage;
        let mut buffer = [0; READ_BYTES];
        loop {
            let length = file.read(&mut buffer)?;
            let mut rest = &buffer[..length];
            while !rest.is_empty() {
                rest = self.read_section(&mut section, rest, wanted);
            }
            if length < buffer.len() {
                return if self.text.is_empty() { Err(FileError::NotFound) } else { Ok(()) };
            }
        }
    }

    /// Takes the bytes that belong to the current section, and returns the others.
    fn read_section<'b>(&mut self, section: &mut Section, bytes: &'b [u8], wanted: Wanted) -> &'b [u8] {
        let terminator = if matches!(section, Section::Title(_)) { b'\n' } else { b'#' };
        let end = memchr::memchr(terminator, bytes);
        let piece = &bytes[..end.unwrap_or(bytes.len())];
        // In a file that someone has edited, a title or a page that is too long is cut short.
        let _ = match section {
            Section::Title(title) => title.extend_from_slice(piece),
            Section::WantedPage => self.text.extend_from_slice(piece),
            Section::OtherPage => Ok(()),
        };
        let Some(end) = end else { return &[] };
        *section = match section {
            Section::Title(title) => self.start_page(title.trim_ascii(), wanted),
            Section::WantedPage | Section::OtherPage => Section::Title(Vec::new()),
        };
        &bytes[end + 1..]
    }

    fn start_page(&mut self, title: &[u8], wanted: Wanted) -> Section {
        let number = self.pages_in_file;
        self.pages_in_file += 1;
        let is_wanted = match wanted {
            Wanted::Title(wanted) => title == wanted.as_bytes(),
            Wanted::Number(wanted) => number == wanted,
        };
        if !is_wanted || !self.text.is_empty() {
            return Section::OtherPage;
        }
        self.number = number;
        self.text.extend(title.iter().chain(b"\n").copied());
        Section::WantedPage
    }
}
