//! The [`Machine`] of a PC, under DOS or our kernel, and the start-up that all the DOS programs share.

mod files;
pub mod launch;
mod serial_console;
mod serial_link;

use core::fmt::Display;

use super::font;
use super::keyboard_layout::{KeyPress, KeyTranslator, Translation};
use crate::dos::clock::{self, Clock};
use crate::dos::files::Directory;
use crate::dos::mouse::Mouse;
use crate::dos::screen::Screen;
use crate::dos::{self, cpu, keyboard, speaker, stack, system};
pub use crate::dos::{ExitCode, command_line};
use crate::machine::{
    DateTime, FileName, Files, Frame, Info, Key, Layout, Limit, Links, Machine, Prompt, Shutdown, Sound, Ticks, Wheel,
};
use crate::storage::settings::{Request, Usage};
use crate::text::cp858;
use files::DosFiles;
use serial_console::SerialConsole;
pub use serial_link::SerialLink;

/// Parses the command line. If it is valid and is not `/?`, calls `play` with the machine and any seed.
pub fn run(usage: &Usage, play: impl FnOnce(&mut Pc, Option<u64>)) -> ExitCode {
    run_with_switches(usage, &dos::command_line(), play)
}

/// Like [`run`], for a program that has taken its own switches out of the command line.
pub fn run_with_switches(usage: &Usage, switches: &str, play: impl FnOnce(&mut Pc, Option<u64>)) -> ExitCode {
    start(usage, switches, None, play)
}

/// Like [`run`]. The caller supplies the links, so that a program with no use for them does not contain their code.
pub fn run_with_links(usage: &Usage, links: &mut dyn Links, play: impl FnOnce(&mut Pc, Option<u64>)) -> ExitCode {
    start(usage, &dos::command_line(), Some(links), play)
}

fn start(
    usage: &Usage,
    switches: &str,
    links: Option<&mut dyn Links>,
    play: impl FnOnce(&mut Pc, Option<u64>),
) -> ExitCode {
    match Request::parse(switches) {
        Request::Run { seed } => {
            play(&mut Pc::new(switches, links.map(|links| links as _)), seed);
            ExitCode::Success
        }
        Request::Usage => {
            dos::print(usage);
            ExitCode::Success
        }
        Request::BadSwitch(word, reason) => {
            dos::print_error(text!("{word}: {reason}.\n\n"));
            dos::print(usage);
            ExitCode::BadCommandLine
        }
    }
}

/// Runs a job that needs no screen on the current directory's files, and prints its result.
pub fn run_batch<T: Display, E: Display>(job: impl FnOnce(&mut dyn Files) -> Result<T, E>) -> ExitCode {
    // An error goes to standard output too, because the DOS shell cannot redirect standard error.
    match job(&mut DosFiles::new(Directory::current())) {
        Ok(report) => {
            dos::print(text!("{report}\n"));
            ExitCode::Success
        }
        Err(error) => {
            dos::print(text!("{error}\n"));
            ExitCode::Failure
        }
    }
}

/// A PC's screen, keyboard, mouse, speaker and clock, and the files beside the program.
pub struct Pc<'a> {
    switches: &'a str,
    screen: Screen,
    /// Whether the adapter shows code page 858. If not, it gets the nearest glyphs of code page 437.
    has_our_font: bool,
    console: Option<SerialConsole>,
    translator: KeyTranslator,
    mouse: Option<Mouse>,
    clock: Clock,
    files: DosFiles,
    links: Option<&'a mut dyn Links>,
}

impl<'a> Pc<'a> {
    #[inline(never)] // Its temporaries would stay on the stack for the whole game.
    fn new(switches: &'a str, links: Option<&'a mut dyn Links>) -> Self {
        cp858::set_dos_code_page(system::code_page());
        let mut screen = Screen::open();
        let has_our_font = screen.change_font(|loaded| {
            for change in &cp858::CHANGES {
                loaded.set(change.code, &font::glyph(change.code, &|code| loaded.original(code)));
            }
        });
        Self {
            switches,
            screen,
            has_our_font,
            console: None,
            translator: KeyTranslator::default(),
            mouse: Mouse::detect(),
            clock: Clock::default(),
            files: DosFiles::new(Directory::of_program()),
            links,
        }
    }

    /// Lets a game read the file at a DOS path under `name`, as if it were beside the program. Returns that name.
    pub fn add_outside_file(&mut self, path: &str, name: FileName) -> FileName {
        self.files.outside = Directory::current().path(path).ok().map(|path| (name.clone(), path));
        name
    }

    fn poll_keyboard(&mut self) -> Option<Key> {
        let keystroke = keyboard::poll_keystroke()?;
        let press = KeyPress {
            scan_code: keystroke.scan_code,
            us_character: keystroke.character,
            caps_lock: keyboard::is_caps_lock_on(),
        };
        match self.translator.translate(press) {
            Translation::Character(character) => Some(Key::Char(character)),
            Translation::Unchanged if !keystroke.character.is_ascii() => {
                Some(Key::Char(cp858::decode_dos(keystroke.character)))
            }
            Translation::Unchanged => Some(keystroke.key()),
            Translation::DeadKey => None,
        }
    }

    fn show_in_437(&mut self) {
        let mut is_exact = true;
        self.screen.show_with(|code| {
            if code.is_ascii() {
                return code;
            }
            let nearest = cp858::to_437(code);
            is_exact &= nearest == code;
            nearest
        });
        if !is_exact && let Some(console) = &mut self.console {
            console.repaint_next();
        }
    }

    fn poll_mouse(&mut self, prompt: &Prompt) -> Option<Key> {
        let mouse = self.mouse.as_mut()?;
        match mouse.take_wheel() {
            0 => mouse.poll(),
            turn => prompt.key_for_wheel(if turn < 0 { Wheel::Up } else { Wheel::Down }),
        }
    }

    fn poll(&mut self, prompt: &Prompt) -> Option<Key> {
        self.poll_keyboard().or_else(|| self.poll_mouse(prompt)).or_else(|| self.console.as_mut()?.poll())
    }
}

impl Machine for Pc<'_> {
    fn frame(&mut self) -> &mut Frame {
        self.screen.frame()
    }

    fn show(&mut self) {
        if let Some(console) = &mut self.console
            && console.show(self.screen.frame()).is_err()
        {
            self.console = None;
        }
        if self.has_our_font {
            self.screen.show();
        } else {
            self.show_in_437();
        }
    }

    fn info(&self) -> Info<'_> {
        Info {
            is_pc: true,
            has_color: self.screen.has_color(),
            is_short: false,
            switches: self.switches,
            language: None,
        }
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        stack::check_guard();
        let start = self.clock.ticks();
        let key = loop {
            let has_new_mail = self.links.as_mut().is_some_and(|links| links.fetch_mail());
            let key = self.poll(prompt);
            let waited = self.clock.ticks() - start;
            if key.is_some() || has_new_mail || limit.ticks().is_some_and(|limit| waited >= limit) {
                break key;
            }
            cpu::halt();
        };
        if let Some(mouse) = &mut self.mouse {
            mouse.hide();
        }
        Ok(key)
    }

    fn sound(&mut self, sound: Sound) {
        match sound {
            Sound::Tone { hertz } => speaker::play(hertz),
            Sound::Silence => speaker::stop(),
            Sound::Bell => {}
        }
    }

    fn ticks(&mut self) -> Ticks {
        self.clock.ticks()
    }

    fn now(&mut self) -> DateTime {
        clock::now()
    }

    fn configure(&mut self, keyboard: Layout, serial: Option<u32>) {
        // `KEYB` has already translated each key.
        self.translator.layout = if system::has_keyb() { Layout::Us } else { keyboard };
        if self.console.is_none() {
            self.console = serial.and_then(SerialConsole::open);
        }
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }

    fn links(&mut self) -> Option<&mut dyn Links> {
        self.links.as_mut().map(|links| &mut **links as _)
    }
}
