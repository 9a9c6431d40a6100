//! The [`Machine`] that is a terminal. It has no speaker.

pub(crate) mod display;
pub(crate) mod folder;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use chrono::{Datelike, Local, Timelike};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

use crate::machine::{DateTime, Files, Frame, Key, Machine, TICKS_PER_MINUTE, Ticks};
use display::Display;
use folder::Folder;

const TICK: Duration = Duration::from_nanos(60_000_000_000 / TICKS_PER_MINUTE as u64);
/// As a shell reports the signals.
const HUNG_UP: Interrupted = Interrupted(129);
const CTRL_C: Interrupted = Interrupted(130);

/// The program must end, with this code.
#[derive(Clone, Copy)]
pub(crate) struct Interrupted(pub(crate) u8);

pub(crate) struct Console {
    frame: Frame,
    covered: Vec<Frame>,
    display: Display,
    folder: Folder,
    events: Receiver<Result<Event, Interrupted>>,
    started: Instant,
}

impl Console {
    pub(crate) fn open(folder: Folder) -> io::Result<Self> {
        let (sender, events) = channel();
        forward_signals(sender.clone())?;
        let display = Display::open()?;
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                let _ = sender.send(Ok(event));
            }
            sender.send(Err(HUNG_UP))
        });
        Ok(Self { frame: Frame::BLACK, covered: Vec::new(), display, folder, events, started: Instant::now() })
    }

    fn key(&mut self, event: Event) -> Result<Option<Key>, Interrupted> {
        let key = match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                return Err(CTRL_C);
            }
            Event::Key(key) => Some(decode(key)),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => mouse
                .column
                .try_into()
                .ok()
                .zip(mouse.row.try_into().ok())
                .map(|(column, row)| Key::Click { column, row }),
            Event::Resize(..) => {
                self.display.start_afresh();
                self.show();
                None
            }
            _ => None,
        };
        // Nobody should answer a question that they cannot see.
        Ok(key.filter(|_| self.display.is_large_enough()))
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Result<Event, Interrupted>>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(Err(Interrupted(128 + signal as u8)))));
    Ok(())
}

#[cfg(not(unix))]
fn forward_signals(_: Sender<Result<Event, Interrupted>>) -> io::Result<()> {
    Ok(())
}

fn decode(key: KeyEvent) -> Key {
    // Both together are how Windows reports AltGr.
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

impl Machine for Console {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn show(&mut self) {
        // A terminal that has gone ends the program at the next wait.
        let _ = self.display.show(&self.frame);
    }

    fn push_screen(&mut self) {
        self.covered.push(self.frame.clone());
    }

    fn pop_screen(&mut self) {
        self.frame.cells = self.covered.pop().expect("a screen was covered").cells;
    }

    fn has_color(&self) -> bool {
        self.display.has_color
    }

    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        self.folder.let_others_in();
        let deadline = limit.map(|limit| Instant::now() + TICK * limit);
        loop {
            let event = match deadline {
                Some(deadline) => self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()?,
                None => self.events.recv().unwrap_or(Err(HUNG_UP)),
            };
            match event.and_then(|event| self.key(event)) {
                Ok(None) => {}
                Ok(key) => return key,
                Err(interrupted) => std::panic::resume_unwind(Box::new(interrupted)),
            }
        }
    }

    fn is_ending(&self) -> bool {
        thread::panicking()
    }

    fn tone(&mut self, _: Option<u16>) {}

    fn ticks(&mut self) -> Ticks {
        (self.started.elapsed().as_nanos() / TICK.as_nanos()) as Ticks
    }

    fn now(&mut self) -> DateTime {
        let now = Local::now();
        let [month, day, hour, minute, second] =
            [now.month(), now.day(), now.hour(), now.minute(), now.second()].map(|part| part as u8);
        DateTime { year: now.year() as u16, month, day, hour, minute, second }
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.folder
    }
}
