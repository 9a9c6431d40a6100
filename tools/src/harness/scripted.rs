//! The machine in memory. A program runs on its own thread, a key at a time,
//! and its clock moves only when it waits.

mod disk;

pub use disk::Disk;

use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use game_night::machine::{DateTime, Files, Frame, Key, Machine, Ticks};

use super::keys;
use super::screen::Screen;

/// What a program did between two waits for a key.
#[derive(Default)]
struct Activity {
    screens: Vec<Screen>,
    tones: Vec<Option<u16>>,
    ended: bool,
}

/// A program that plays on by itself is given a key after this many pauses, so that no test hangs.
const MAX_PAUSES: u32 = 5000;

/// How long the player thinks before each key, unless a test says otherwise. A shorter time looks like a held key.
const DEFAULT_DELAY: Ticks = 30;

/// Keys that arrive together, after a delay.
struct Input {
    delay: Ticks,
    keys: Vec<Key>,
}

/// Unwinds the program's thread when the test drops it.
struct SwitchedOff;

struct ScriptedMachine {
    frame: Frame,
    pushed_screens: Vec<Frame>,
    /// Input whose delay has not yet passed.
    delayed: Option<Input>,
    /// The number of waits that have timed out since the last key.
    pauses: u32,
    disk: Disk,
    clock: Ticks,
    typed: VecDeque<Key>,
    activity: Activity,
    input: Receiver<Input>,
    output: Sender<Activity>,
}

impl ScriptedMachine {
    /// Reports to the test, and blocks until it presses more keys. Unwinds if the test has ended.
    fn receive_input(&mut self) -> Input {
        if self.output.send(std::mem::take(&mut self.activity)).is_ok()
            && let Ok(input) = self.input.recv()
        {
            return input;
        }
        resume_unwind(Box::new(SwitchedOff))
    }
}

impl Machine for ScriptedMachine {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn show(&mut self) {
        self.activity.screens.push(Screen(self.frame.cells.as_flattened().to_vec()));
    }

    fn push_screen(&mut self) {
        assert!(self.pushed_screens.len() < 2, "a PC keeps two screens at most");
        self.pushed_screens.push(self.frame.clone());
    }

    fn pop_screen(&mut self) {
        self.frame.cells = self.pushed_screens.pop().expect("a screen was pushed").cells;
    }

    fn has_color(&self) -> bool {
        true
    }

    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        assert!(!self.disk.has_open_file(), "a file is open while the program waits");
        match limit {
            Some(limit) if self.typed.is_empty() && self.pauses < MAX_PAUSES => {
                self.clock += limit;
                self.pauses += 1;
                None
            }
            _ => self.idle(Ticks::MAX),
        }
    }

    fn idle(&mut self, limit: Ticks) -> Option<Key> {
        assert!(!self.disk.has_open_file(), "a file is open while the program waits");
        self.pauses = 0;
        if self.typed.is_empty() {
            let Input { delay, keys } = self.delayed.take().unwrap_or_else(|| self.receive_input());
            self.clock += delay.min(limit);
            if delay > limit {
                self.delayed = Some(Input { delay: delay - limit, keys });
            } else {
                self.typed = keys.into();
            }
        }
        self.typed.pop_front()
    }

    fn tone(&mut self, hertz: Option<u16>) {
        self.activity.tones.push(hertz);
    }

    fn ticks(&mut self) -> Ticks {
        self.clock
    }

    fn now(&mut self) -> DateTime {
        // The day that QEMU is given.
        DateTime { year: 2000, ..DateTime::EPOCH }
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.disk
    }
}

/// A program that is running. Dropping this switches it off.
pub struct ScriptedProgram {
    /// Every screen shown since the last key, with the current one last.
    pub screens: Vec<Screen>,
    /// Every change of the speaker since the program began.
    pub tones: Vec<Option<u16>>,
    /// How long the player thinks before each key.
    pub delay: Ticks,
    input: Sender<Input>,
    output: Receiver<Activity>,
    has_ended: bool,
}

impl ScriptedProgram {
    /// Runs a program until it first waits for a key.
    pub fn start(disk: &Disk, program: impl FnOnce(&mut dyn Machine) + Send + 'static) -> Self {
        let (to_machine, input) = channel();
        let (output, from_machine) = channel();
        let disk = disk.clone();
        thread::spawn(move || {
            let mut machine = ScriptedMachine {
                frame: Frame::BLACK,
                pushed_screens: Vec::new(),
                delayed: None,
                pauses: 0,
                disk,
                clock: 0,
                typed: VecDeque::new(),
                activity: Activity::default(),
                input,
                output,
            };
            program(&mut machine);
            // The test may have stopped listening.
            let _ = machine.output.send(Activity { ended: true, ..machine.activity });
        });
        let mut running = Self {
            screens: Vec::new(),
            tones: Vec::new(),
            delay: DEFAULT_DELAY,
            input: to_machine,
            output: from_machine,
            has_ended: false,
        };
        running.catch_up();
        running
    }

    /// Blocks until the program waits for a key, or ends.
    fn catch_up(&mut self) {
        let Ok(activity) = self.output.recv() else {
            panic!("the program panicked after showing:{:?}", self.screens.last())
        };
        if !activity.screens.is_empty() {
            self.screens = activity.screens;
        }
        self.tones.extend(activity.tones);
        self.has_ended = activity.ended;
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn screen(&self) -> &Screen {
        self.screens.last().expect("the program has shown nothing")
    }

    /// Presses keys all at once, so that the later ones arrive during any pause.
    pub fn type_ahead(&mut self, keys: Vec<Key>) {
        assert!(!self.has_ended(), "the program has ended, after showing:{:?}", self.screen());
        self.input.send(Input { delay: self.delay, keys }).expect("the program is waiting");
        self.catch_up();
    }

    /// Presses each key of a script, once the program has finished with the one before.
    pub fn press(&mut self, script: &str) -> &mut Self {
        for key in keys::parse(script) {
            self.type_ahead(vec![key]);
        }
        self
    }

    /// Asserts that the screen has this text.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().says(text), "no {text:?} on:{:?}", self.screen());
        self
    }

    /// Asserts that the screen does not have this text.
    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().says(text), "{text:?} is on:{:?}", self.screen());
        self
    }
}
