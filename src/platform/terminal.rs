//! The [`Machine`] of a modern terminal. It has no speaker.

mod data_directory;
mod display;
mod keys;
mod link;
mod message;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use data_directory::DataDirectory;
pub(crate) use link::{BrowserGame, Network, PublicUrl};

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use chrono::{Datelike, Local, Timelike};
use crossterm::event::{self, Event, MouseButton, MouseEventKind};

use crate::machine::{
    ChoiceKind, DateTime, Files, Frame, Info, Key, Language, Limit, Links, Machine, Pasted, Prompt, Rect, Shutdown,
    Sound, TICKS_PER_MINUTE, Ticks, Wheel,
};
use display::Display;
use keys::ReleaseFilter;
use message::{Interrupted, Message};

const TICK: Duration = Duration::from_nanos(60_000_000_000 / TICKS_PER_MINUTE as u64);
/// How often sockets and serial ports are looked at, while any is open.
const LINK_POLL_INTERVAL: Duration = Duration::from_millis(10);

fn ticks_since(start: Instant) -> Ticks {
    (start.elapsed().as_nanos() / TICK.as_nanos()) as Ticks
}

fn local_time() -> DateTime {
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

/// Returns whether a column and row are in a text that is there to be copied, such as Elite's translation.
fn is_in_result(prompt: &Prompt, (column, row): (u8, u8)) -> bool {
    prompt.choices.iter().any(|choice| match choice.kind {
        ChoiceKind::TextBox { rows, is_editable: false } => {
            Rect { height: rows.into(), ..choice.place.area() }.contains((column.into(), row.into()))
        }
        _ => false,
    })
}

/// A terminal in raw mode, on its alternate screen. Dropping it restores the terminal.
pub(crate) struct Terminal {
    frame: Frame,
    display: Display,
    files: DataDirectory,
    network: Network,
    switches: String,
    system_language: Option<Language>,
    messages: Receiver<Message>,
    releases: ReleaseFilter,
    pasted_text: String,
    /// It moves forward by any time spent suspended, so that a timed game does not run down.
    started: Instant,
    ending: Ending,
}

/// What is left to say once the terminal has been restored.
#[derive(Default)]
pub(crate) struct Ending {
    pub(crate) interrupted: Option<Interrupted>,
    /// What was passed to [`Machine::report_on_exit`].
    pub(crate) problems: Vec<String>,
}

impl Terminal {
    pub(crate) fn open(
        files: DataDirectory,
        network: Network,
        switches: String,
        system_language: Option<Language>,
    ) -> io::Result<Self> {
        let (sender, messages) = channel();
        #[cfg(unix)]
        unix::watch(&sender)?;
        #[cfg(windows)]
        windows::watch(&sender)?;
        // This starts crossterm's watch for resizes, so that none is missed after the window has been measured.
        event::poll(Duration::ZERO)?;
        let display = Display::open()?;
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                sender.send(Message::Input(event))?;
            }
            sender.send(Message::End(Interrupted::HUNG_UP))
        });
        Ok(Self {
            frame: Frame::BLACK,
            display,
            files,
            network,
            switches,
            system_language,
            messages,
            releases: ReleaseFilter::default(),
            pasted_text: String::new(),
            started: Instant::now(),
            ending: Ending::default(),
        })
    }

    /// Restores the terminal.
    pub(crate) fn close(self) -> Ending {
        self.ending
    }

    /// Handles a message, and returns the key if it was one.
    fn handle(&mut self, message: Message, prompt: &Prompt) -> Result<Option<Key>, Interrupted> {
        match message {
            Message::Input(event) => {
                let key = self.handle_input(event, prompt)?;
                // Ignore keys while the window is too small to show what they would answer.
                Ok(key.filter(|_| self.display.is_large_enough()))
            }
            Message::End(interrupted) => Err(interrupted),
            #[cfg(unix)]
            Message::Suspend => {
                self.suspend();
                Ok(None)
            }
            #[cfg(unix)]
            Message::Continue => {
                self.resume()?;
                Ok(None)
            }
        }
    }

    fn handle_input(&mut self, event: Event, prompt: &Prompt) -> Result<Option<Key>, Interrupted> {
        Ok(match event {
            Event::Key(key) if keys::is_control(key, 'c') => return Err(Interrupted::CTRL_C),
            Event::Key(key) if keys::is_control(key, 'l') => {
                self.redraw();
                None
            }
            #[cfg(unix)]
            Event::Key(key) if keys::is_control(key, 'z') && unix::has_job_control() => {
                // First, because the shell takes the terminal as soon as a parent such as `cargo run` has stopped.
                self.display.leave();
                unix::suspend_job();
                None
            }
            Event::Key(key) => self.releases.typed(key).map(keys::decode),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.display.place_in_frame(mouse.column, mouse.row).map(|(column, row)| Key::Click { column, row })
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Drag(MouseButton::Left) => {
                if self.display.place_in_frame(mouse.column, mouse.row).is_some_and(|place| is_in_result(prompt, place))
                {
                    self.allow_selecting();
                }
                None
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => prompt.key_for_wheel(Wheel::Up),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => prompt.key_for_wheel(Wheel::Down),
            Event::Paste(text) => {
                self.pasted_text = text;
                Some(Key::Paste)
            }
            Event::Resize(..) => {
                self.redraw();
                None
            }
            _ => None,
        })
    }

    /// Lets the mouse select text, in place of clicking, until the next key.
    fn allow_selecting(&mut self) {
        self.display.wants_clicks = false;
        self.show();
    }

    fn redraw(&mut self) {
        self.display.invalidate();
        self.show();
    }

    /// Gives the terminal back, and stops until the shell continues the program.
    #[cfg(unix)]
    fn suspend(&mut self) {
        if unix::has_job_control() {
            self.display.leave();
            let stopped = Instant::now();
            unix::stop();
            self.started += stopped.elapsed();
        }
    }

    /// Redraws after `fg`. After `bg` it stops again, because the terminal belongs to the shell.
    #[cfg(unix)]
    fn resume(&mut self) -> Result<(), Interrupted> {
        /// A shell ends a stopped job with two signals, and the one that continues it may be reported first.
        const SECOND_SIGNAL_TIME: Duration = Duration::from_millis(200);
        while unix::is_in_background() {
            match self.messages.recv_timeout(SECOND_SIGNAL_TIME) {
                Ok(Message::End(interrupted)) => return Err(interrupted),
                Ok(_) => {}
                Err(_) if unix::is_in_background() => self.suspend(),
                Err(_) => {}
            }
        }
        // SIGSTOP cannot be caught, so the terminal may not have been given back, though the shell has reset it.
        self.display.leave();
        self.display.enter().map_err(|_| Interrupted::HUNG_UP)?;
        self.show();
        Ok(())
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

    fn info(&self) -> Info<'_> {
        Info {
            is_pc: false,
            has_color: self.display.has_color,
            is_short: self.display.is_short(),
            switches: &self.switches,
            language: self.system_language,
        }
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        self.files.release_lock();
        if prompt.has_text_to_copy {
            self.allow_selecting();
        }
        let deadline = limit.ticks().map(|limit| Instant::now() + TICK * limit);
        while self.ending.interrupted.is_none() {
            if self.network.fetch_mail() {
                return Ok(None);
            }
            let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let until_poll = self.network.is_open().then_some(LINK_POLL_INTERVAL);
            let message = match time_left.into_iter().chain(until_poll).min() {
                Some(timeout) => match self.messages.recv_timeout(timeout) {
                    Ok(message) => message,
                    Err(_) if Some(timeout) == time_left => return Ok(None),
                    Err(_) => continue,
                },
                None => self.messages.recv().unwrap_or(Message::End(Interrupted::HUNG_UP)),
            };
            match self.handle(message, prompt) {
                Ok(None) => {}
                Ok(key) => {
                    self.display.wants_clicks = true;
                    return Ok(key);
                }
                Err(interrupted) => self.ending.interrupted = Some(interrupted),
            }
        }
        Err(Shutdown)
    }

    fn pasted(&self) -> Pasted<'_> {
        Pasted { text: &self.pasted_text, replaces_all: false }
    }

    fn report_on_exit(&mut self, problem: &dyn fmt::Display) {
        self.ending.problems.push(problem.to_string());
    }

    fn sound(&mut self, sound: Sound) {
        if sound == Sound::Bell {
            self.display.ring_bell();
        }
    }

    fn ticks(&mut self) -> Ticks {
        ticks_since(self.started)
    }

    fn now(&mut self) -> DateTime {
        local_time()
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }

    fn links(&mut self) -> Option<&mut dyn Links> {
        Some(&mut self.network)
    }
}
