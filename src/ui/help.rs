//! F1: help pages, which stay on disk until they are wanted.
//!
//! A help file is plain ASCII. A `#` starts a page, and the rest of its line is
//! its title and topic. Text between backticks is the name of a key.

use heapless::Vec;

use super::{Button, CENTER, Ink, Pane, Surface, Ui};
use crate::machine::{Access, File, FileError, Key};

/// A title, and 14 lines of 50 with their line ends and backticks.
type PageText = Vec<u8, 900>;

const LEGEND: [Button; 2] = [Button::legend(Key::Right, "Other pages"), Button::BACK];

#[derive(Clone, Copy)]
enum Wanted<'a> {
    Topic(&'a str),
    Number(usize),
}

#[derive(Default)]
struct Page {
    text: PageText,
    number: usize,
    count: usize,
}

impl Ui<'_> {
    pub(crate) fn help(&mut self) {
        self.overlay(|ui| {
            let mut wanted = Wanted::Topic(ui.help_topic);
            let mut page = Page::default();
            loop {
                let name = ui.help_file;
                let read = File::with(ui.files(), name, Access::Read, |file| page.read(file, wanted));
                match read {
                    Ok(()) if !page.text.is_empty() => ui.draw_page(&page),
                    Ok(()) => ui.draw_no_help(FileError::NotFound),
                    Err(error) => ui.draw_no_help(error),
                }
                let count = page.count.max(1);
                let key = ui.raw_key();
                if read.is_err() && key == Key::Enter {
                    continue;
                }
                wanted = Wanted::Number(match ui.legend(&mut LEGEND.into_iter()).unwrap_or(key) {
                    Key::Right | Key::Down | Key::PageDown => (page.number + 1) % count,
                    Key::Left | Key::Up | Key::PageUp => (page.number + count - 1) % count,
                    _ => return,
                });
            }
        });
    }

    fn draw_page(&mut self, page: &Page) {
        let mut lines = page.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let title = str::from_utf8(lines.next().unwrap_or_default()).unwrap_or_default();
        let mut body = self.window(CENTER, Surface::Dialog, format_args!("Help: {title:.30}"));
        for (y, line) in lines.take(CENTER.height - 3).enumerate() {
            draw_line(&mut body, y + 1, line);
        }
        self.corner(Ink::Plain, format_args!("{} of {}", page.number + 1, page.count));
        self.legend(&mut LEGEND.into_iter());
    }

    fn draw_no_help(&mut self, error: FileError) {
        let name = self.help_file;
        let text =
            format_args!("The help is in {name}, which could not be read: {error}.\n\n{}", super::saving::GAME_DISK);
        self.window(CENTER, Surface::Dialog, "Help").paragraph(1, Ink::Plain, text);
        self.legend(&mut [Button::legend(Key::Enter, "Retry"), Button::BACK].into_iter());
    }
}

fn draw_line(pane: &mut Pane, y: usize, line: &[u8]) {
    let mut x = 0;
    for (piece, ink) in line.split(|&byte| byte == b'`').zip([Ink::Plain, Ink::Key].into_iter().cycle()) {
        x = pane.glyphs(x, y, ink, piece);
    }
}

/// Looks at four bytes at a time, as the whole file is searched for every page.
fn find(bytes: &[u8], wanted: u8) -> Option<usize> {
    const ONES: u32 = 0x0101_0101;
    let lacks_it = |four: &&[u8; 4]| {
        let rest = u32::from_le_bytes(**four) ^ (ONES * u32::from(wanted));
        rest.wrapping_sub(ONES) & !rest & (ONES << 7) == 0
    };
    let skipped = 4 * bytes.as_chunks().0.iter().take_while(lacks_it).count();
    bytes[skipped..].iter().position(|&byte| byte == wanted).map(|place| skipped + place)
}

impl Page {
    /// Finds a page, and counts them all on the way.
    #[inline(never)] // Or its buffer would stay on the stack while the page is drawn.
    fn read(&mut self, file: &mut File, wanted: Wanted) -> Result<(), FileError> {
        (self.count, self.number) = (0, 0);
        self.text.clear();
        let (mut title, mut copying, mut buffer) = (None::<Vec<u8, 40>>, false, [0; 1536]);
        loop {
            let length = file.read(&mut buffer)?;
            let mut rest = &buffer[..length];
            while !rest.is_empty() {
                let mark = if title.is_some() { b'\n' } else { b'#' };
                let end = find(rest, mark);
                let piece = &rest[..end.unwrap_or(rest.len())];
                rest = &rest[end.map_or(rest.len(), |end| end + 1)..];
                // An overlong title or page in a changed file is only cut short.
                let _ = match &mut title {
                    Some(title) => title.extend_from_slice(piece),
                    None if copying => self.text.extend_from_slice(piece),
                    None => Ok(()),
                };
                match title.take_if(|_| end.is_some()) {
                    Some(title) => copying = self.begin(title.trim_ascii(), wanted),
                    None if end.is_some() => title = Some(Vec::new()),
                    None => {}
                }
            }
            if length < buffer.len() {
                return Ok(());
            }
        }
    }

    /// Counts a page, and says whether it is the one.
    fn begin(&mut self, title: &[u8], wanted: Wanted) -> bool {
        let is_wanted = self.text.is_empty()
            && match wanted {
                Wanted::Topic(topic) => title == topic.as_bytes(),
                Wanted::Number(number) => number == self.count,
            };
        if is_wanted {
            self.number = self.count;
            self.text.extend(title.iter().copied().chain([b'\n']));
        }
        self.count += 1;
        is_wanted
    }
}
