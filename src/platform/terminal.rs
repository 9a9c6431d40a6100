//! The [`Machine`] of a modern terminal. It has no speaker.

mod data_directory;
mod display;

pub(crate) use data_directory::DataDirectory;

use std::fmt;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use chrono::{Datelike, Local, Timelike};
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::machine::{DateTime, Files, Frame, Key, Machine, TICKS_PER_MINUTE, Ticks};
use display::Display;

const TICK: Duration = Duration::from_nanos(60_000_000_000 / TICKS_PER_MINUTE as u64);
const HUNG_UP: Interrupted = Interrupted::by_signal(1);
const CTRL_C: Interrupted = Interrupted::by_signal(2);

/// The payload of the panic that unwinds a game when the program must end.
#[derive(Clone, Copy)]
pub(crate) struct Interrupted {
    pub(crate) exit_code: u8,
}

impl Interrupted {
    /// Uses the exit code that a shell reports for a program that this signal ended.
    const fn by_signal(number: u8) -> Self {
        Self { exit_code: 128 + number }
    }
}

/// A terminal in raw mode, on its alternate screen. Dropping it restores the terminal.
pub(crate) struct Terminal {
    frame: Frame,
    pushed_screens: Vec<Frame>,
    display: Display,
    files: DataDirectory,
    events: Receiver<Result<Event, Interrupted>>,
    started: Instant,
    exit_reports: Vec<String>,
}

impl Terminal {
    pub(crate) fn open(files: DataDirectory) -> io::Result<Self> {
        let (sender, events) = channel();
        forward_signals(sender.clone())?;
        let display = Display::open()?;
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                sender.send(Ok(event))?;
            }
            sender.send(Err(HUNG_UP))
        });
        Ok(Self {
            frame: Frame::BLACK,
            pushed_screens: Vec::new(),
            display,
            files,
            events,
            started: Instant::now(),
            exit_reports: Vec::new(),
        })
    }

    /// Restores the terminal, and returns what was passed to [`Machine::report_on_exit`].
    pub(crate) fn close(self) -> Vec<String> {
        self.exit_reports
    }

    /// Handles an event, and returns the key if it was one.
    fn handle(&mut self, event: Event) -> Result<Option<Key>, Interrupted> {
        let key = match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                return Err(CTRL_C);
            }
            Event::Key(key) => Some(decode(key)),
            Event::Mouse(mouse) => decode_click(mouse),
            Event::Resize(..) => {
                self.display.invalidate();
                self.show();
                None
            }
            _ => None,
        };
        // Ignore keys while the window is too small to show what they would answer.
        Ok(key.filter(|_| self.display.is_large_enough()))
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Result<Event, Interrupted>>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            if sender.send(Err(Interrupted::by_signal(signal as u8))).is_err() {
                break;
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn forward_signals(_: Sender<Result<Event, Interrupted>>) -> io::Result<()> {
    Ok(())
}

fn decode_click(mouse: MouseEvent) -> Option<Key> {
    if mouse.kind != MouseEventKind::Down(MouseButton::Left) {
        return None;
    }
    Some(Key::Click { column: mouse.column.try_into().ok()?, row: mouse.row.try_into().ok()? })
}

fn decode(key: KeyEvent) -> Key {
    // Windows reports AltGr as Ctrl and Alt together.
    let is_command = key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => Key::Backspace,
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => Key::Enter,
        KeyCode::Char(character) if !is_command => Key::Char(character),
        KeyCode::F(number @ 1..=10) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Tab => Key::Tab,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => Key::Other,
    }
}

impl Machine for Terminal {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn show(&mut self) {
        // If the terminal has closed, the next wait ends the program.
        let _ = self.display.show(&self.frame);
    }

    fn push_screen(&mut self) {
        self.pushed_screens.push(self.frame.clone());
    }

    fn pop_screen(&mut self) {
        self.frame.cells = self.pushed_screens.pop().expect("a screen was pushed").cells;
    }

    fn has_color(&self) -> bool {
        self.display.has_color
    }

    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        self.files.release_lock();
        let deadline = limit.map(|limit| Instant::now() + TICK * limit);
        loop {
            let event = match deadline {
                Some(deadline) => self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()?,
                None => self.events.recv().unwrap_or(Err(HUNG_UP)),
            };
            match event.and_then(|event| self.handle(event)) {
                Ok(None) => {}
                Ok(key) => return key,
                Err(interrupted) => std::panic::resume_unwind(Box::new(interrupted)),
            }
        }
    }

    fn is_ending(&self) -> bool {
        thread::panicking()
    }

    fn report_on_exit(&mut self, problem: &dyn fmt::Display) {
        self.exit_reports.push(problem.to_string());
    }

    fn tone(&mut self, _: Option<u16>) {}

    fn ticks(&mut self) -> Ticks {
        (self.started.elapsed().as_nanos() / TICK.as_nanos()) as Ticks
    }

    fn now(&mut self) -> DateTime {
        let now = Local::now();
        DateTime {
            year: now.year() as u16,
            month: now.month() as u8,
            day: now.day() as u8,
            hour: now.hour() as u8,
            minute: now.minute() as u8,
            second: now.second() as u8,
        }
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }
}
