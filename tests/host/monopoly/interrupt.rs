//! Stopping a game as Ctrl-C does.

use std::fmt::Display;
use std::sync::mpsc::{self, Receiver, Sender};

use game_night::machine::{DateTime, Files, Frame, Key, Machine, Ticks};
use xtask::harness::scripted::{Disk, ScriptedProgram};

pub(super) struct InterruptibleGame {
    pub(super) program: ScriptedProgram,
    reports: Receiver<String>,
}

impl InterruptibleGame {
    pub(super) fn start(disk: &Disk) -> Self {
        let (sender, reports) = mpsc::channel();
        let program = ScriptedProgram::start(disk, |machine| super::program(&mut Interruptible(machine, sender)));
        Self { program, reports }
    }

    /// Waits until the program has stopped, and returns what it reported on exit.
    pub(super) fn interrupt(self) -> Vec<String> {
        drop(self.program);
        self.reports.iter().collect()
    }
}

/// A machine whose program is stopped as Ctrl-C stops it in a terminal, and not by a power cut.
struct Interruptible<'a>(&'a mut dyn Machine, Sender<String>);

impl Machine for Interruptible<'_> {
    fn is_ending(&self) -> bool {
        std::thread::panicking()
    }

    fn report_on_exit(&mut self, problem: &dyn Display) {
        // The test may not be listening.
        let _ = self.1.send(problem.to_string());
    }

    fn frame(&mut self) -> &mut Frame {
        self.0.frame()
    }

    fn show(&mut self) {
        self.0.show();
    }

    fn push_screen(&mut self) {
        self.0.push_screen();
    }

    fn pop_screen(&mut self) {
        self.0.pop_screen();
    }

    fn has_color(&self) -> bool {
        self.0.has_color()
    }

    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        self.0.wait(limit)
    }

    fn tone(&mut self, hertz: Option<u16>) {
        self.0.tone(hertz);
    }

    fn ticks(&mut self) -> Ticks {
        self.0.ticks()
    }

    fn now(&mut self) -> DateTime {
        self.0.now()
    }

    fn files(&mut self) -> &mut dyn Files {
        self.0.files()
    }
}
