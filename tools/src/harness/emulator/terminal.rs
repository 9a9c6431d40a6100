//! An ANSI terminal: on QEMU's serial port, or with a program of the host's on it.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result, bail};
use game_night::machine::{COLUMNS, Cell, Key, ROWS};
use game_night::text::cp858;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Emulator, Pc};
use crate::harness::deadline::blocking;
use crate::harness::screen::Screen;

pub struct Terminal {
    keyboard: Arc<Mutex<dyn Write + Send>>,
    display: Arc<Mutex<vt100::Parser>>,
    output: Arc<Mutex<Vec<u8>>>,
    /// The machine at the other end, which is kept alive as long as the terminal.
    _computer: Box<dyn std::any::Any>,
}

impl Terminal {
    /// Starts a thread that draws whatever arrives on `line`.
    pub fn new(
        keyboard: impl Write + Send + 'static,
        mut line: impl Read + Send + 'static,
        computer: impl std::any::Any,
    ) -> Self {
        let display = Arc::new(Mutex::new(vt100::Parser::new(ROWS as u16, COLUMNS as u16, 0)));
        let parser = Arc::clone(&display);
        let output = Arc::<Mutex<Vec<u8>>>::default();
        let record = Arc::clone(&output);
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = line.read(&mut bytes) {
                parser.lock().unwrap_or_else(PoisonError::into_inner).process(&bytes[..count]);
                record.lock().unwrap_or_else(PoisonError::into_inner).extend(&bytes[..count]);
            }
        });
        Self { keyboard: Arc::new(Mutex::new(keyboard)), display, output, _computer: Box::new(computer) }
    }

    /// Boots a floppy in QEMU, and connects to its serial port.
    pub fn on_com1(floppy: &Path, options: &[&str]) -> Result<Self> {
        // QEMU sends a byte at a time, and drops what does not fit. A Unix socket holds only a few hundred such writes.
        let listener = std::net::TcpListener::bind((std::net::Ipv4Addr::LOCALHOST, 0))?;
        let com1 = format!("tcp:{},nodelay=on", listener.local_addr()?);
        let qemu = Pc { com1, ..Pc::with_options(options) }.boot(floppy)?;
        let (line, _) = blocking("QEMU to connect", move || listener.accept())??;
        Ok(Self::new(line.try_clone()?, line, qemu))
    }

    pub fn display(&self) -> MutexGuard<'_, vt100::Parser> {
        self.display.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns every byte that has arrived.
    pub fn output(&self) -> Vec<u8> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Pastes text as a terminal does: between markers if the program has asked for them, and otherwise as keys.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        let is_bracketed = self.display().screen().bracketed_paste();
        let text = text.replace('\n', "\r");
        self.send_bytes(if is_bracketed { format!("\x1B[200~{text}\x1B[201~") } else { text }.as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let keyboard = Arc::clone(&self.keyboard);
        let bytes = bytes.to_vec();
        let written = blocking("the other end to read its keys", move || {
            let mut keyboard = keyboard.lock().unwrap_or_else(PoisonError::into_inner);
            keyboard.write_all(&bytes)?;
            keyboard.flush()
        })?;
        written.context("the other end has closed")
    }
}

/// A program of the host's in a pseudo-terminal. It is killed when this is dropped.
pub struct PtyProgram {
    pub terminal: Terminal,
    pub pty: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
}

impl PtyProgram {
    /// Its locale is the plain one, unless the command sets `LC_ALL`.
    pub fn spawn(mut command: CommandBuilder, size: PtySize) -> Result<Self> {
        command.env_remove("LANGUAGE");
        if command.iter_extra_env_as_str().all(|(name, _)| name != "LC_ALL") {
            command.env("LC_ALL", "C.UTF-8");
        }
        let pair = native_pty_system().openpty(size)?;
        let child = pair.slave.spawn_command(command)?;
        Ok(Self {
            terminal: Terminal::new(pair.master.take_writer()?, pair.master.try_clone_reader()?, ()),
            pty: pair.master,
            child,
        })
    }

    /// Starts `game-night` in a window of the PC's size. `program` is the words that run it.
    pub fn start(program: &[&OsStr], data: &Path, arguments: &[&str]) -> Result<Self> {
        let mut command = CommandBuilder::from_argv(program.iter().map(Into::into).collect());
        command.args(arguments);
        command.args(["--data-dir", "."]);
        command.cwd(data);
        command.env_remove("NO_COLOR");
        Self::spawn(command, PtySize { cols: COLUMNS as u16, rows: ROWS as u16, ..PtySize::default() })
    }

    /// Waits for the program to end, and returns its exit code.
    pub fn exit_code(&mut self) -> Result<u32> {
        self.terminal.wait_on("the program to end", |_| Ok(self.child.try_wait()?.is_some()))?;
        Ok(self.child.wait()?.exit_code())
    }
}

impl Drop for PtyProgram {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
    }
}

impl Emulator for Terminal {
    fn send(&mut self, key: Key) -> Result<()> {
        let text = match key {
            Key::Char(character) => &character.to_string(),
            Key::Enter => "\r",
            Key::Escape => "\x1B",
            Key::Tab => "\t",
            Key::Backspace => "\x7F",
            Key::Up => "\x1B[A",
            Key::Down => "\x1B[B",
            Key::Right => "\x1B[C",
            Key::Left => "\x1B[D",
            Key::Function(number @ 1..=4) => &format!("\x1BO{}", char::from(b'O' + number)),
            // The VT220's numbers skip 16.
            Key::Function(5) => "\x1B[15~",
            Key::Function(number) => &format!("\x1B[{}~", number + 11),
            Key::Click { column, row } => &format!("\x1B[<0;{0};{1}M\x1B[<0;{0};{1}m", column + 1, row + 1),
            _ => bail!("no key is known for {key:?}"),
        };
        self.send_bytes(text.as_bytes())
    }

    fn screen(&mut self) -> Result<Screen> {
        let display = self.display();
        let cell = |index: usize| {
            let text =
                display.screen().cell((index / COLUMNS) as u16, (index % COLUMNS) as u16).map(vt100::Cell::contents);
            Cell { glyph: text.and_then(|text| cp858::encode(text.chars().next()?)).unwrap_or(b' '), attribute: 0 }
        };
        Ok(Screen((0..COLUMNS * ROWS).map(cell).collect()))
    }

    fn shows(found: &Screen, wanted: &Screen) -> bool {
        found.rows() == wanted.rows()
    }
}
