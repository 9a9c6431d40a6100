//! The machine in memory. A program runs on its own thread, a key at a time,
//! and its clock moves only when it waits.

mod disk;

pub use disk::Disk;

use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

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

/// Unwinds the program's thread when the power goes.
struct SwitchedOff;

struct ScriptedMachine {
    frame: Frame,
    covered: Vec<Frame>,
    /// Keys that have been pressed, but come only after the time that is given.
    thinking: Option<(Ticks, Vec<Key>)>,
    /// Waits since the last key, all of which ran out.
    pauses: u32,
    disk: Disk,
    clock: Ticks,
    typed: VecDeque<Key>,
    activity: Activity,
    input: Receiver<(Ticks, Vec<Key>)>,
    output: Sender<Activity>,
}

impl Machine for ScriptedMachine {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn show(&mut self) {
        self.activity.screens.push(Screen(self.frame.cells.as_flattened().to_vec()));
    }

    fn push_screen(&mut self) {
        assert!(self.covered.len() < 2, "a PC keeps two screens at most");
        self.covered.push(self.frame.clone());
    }

    fn pop_screen(&mut self) {
        self.frame.cells = self.covered.pop().expect("a screen was covered").cells;
    }

    fn has_color(&self) -> bool {
        true
    }

    fn wait(&mut self, limit: Option<Ticks>) -> Option<Key> {
        assert!(!self.disk.has_open_file(), "a file is open while the program waits");
        match limit {
            Some(limit) if self.typed.is_empty() && self.pauses < MAX_PAUSES => {
                (self.clock, self.pauses) = (self.clock + limit, self.pauses + 1);
                None
            }
            _ => self.idle(Ticks::MAX),
        }
    }

    fn idle(&mut self, limit: Ticks) -> Option<Key> {
        assert!(!self.disk.has_open_file(), "a file is open while the program waits");
        self.pauses = 0;
        if self.typed.is_empty() {
            let asked = self.thinking.take().or_else(|| {
                self.output.send(std::mem::take(&mut self.activity)).ok()?;
                self.input.recv().ok()
            });
            let Some((delay, keys)) = asked else { resume_unwind(Box::new(SwitchedOff)) };
            self.clock += delay.min(limit);
            if delay > limit { self.thinking = Some((delay - limit, keys)) } else { self.typed = keys.into() }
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
    /// Every screen shown since the last key, the present one last.
    pub screens: Vec<Screen>,
    /// Every change of the speaker since the program began.
    pub tones: Vec<Option<u16>>,
    /// How long the player thinks before each key.
    pub delay: Ticks,
    input: Sender<(Ticks, Vec<Key>)>,
    output: Receiver<Activity>,
    /// `None` once the program has ended.
    thread: Option<JoinHandle<()>>,
}

impl ScriptedProgram {
    pub fn start(disk: &Disk, program: impl FnOnce(&mut dyn Machine) + Send + 'static) -> Self {
        let ((to_machine, input), (output, from_machine)) = (channel(), channel());
        let (disk, activity, typed) = (disk.clone(), Activity::default(), VecDeque::new());
        let thread = thread::spawn(move || {
            let mut machine = ScriptedMachine {
                frame: Frame::BLACK,
                covered: Vec::new(),
                thinking: None,
                pauses: 0,
                disk,
                clock: 0,
                typed,
                activity,
                input,
                output,
            };
            program(&mut machine);
            // Nobody may be listening any more.
            let _ = machine.output.send(Activity { ended: true, ..machine.activity });
        });
        let mut session = Self {
            screens: Vec::new(),
            tones: Vec::new(),
            delay: 30,
            input: to_machine,
            output: from_machine,
            thread: Some(thread),
        };
        session.catch_up();
        session
    }

    fn catch_up(&mut self) {
        let Ok(activity) = self.output.recv() else {
            panic!("the program panicked after showing:{:?}", self.screens.last())
        };
        if !activity.screens.is_empty() {
            self.screens = activity.screens;
        }
        self.tones.extend(activity.tones);
        self.thread.take_if(|_| activity.ended);
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_none()
    }

    pub fn screen(&self) -> &Screen {
        self.screens.last().expect("the program has shown nothing")
    }

    /// Presses keys all at once, so that the later ones arrive during any pause.
    pub fn type_ahead(&mut self, keys: Vec<Key>) {
        assert!(!self.has_ended(), "the program has ended, after showing:{:?}", self.screen());
        self.input.send((self.delay, keys)).expect("the program is waiting");
        self.catch_up();
    }

    /// Presses each key of a script, once the program has finished with the one before.
    pub fn press(&mut self, script: &str) -> &mut Self {
        keys::parse(script).into_iter().for_each(|key| self.type_ahead(vec![key]));
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().says(text), "no {text:?} on:{:?}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().says(text), "{text:?} is on:{:?}", self.screen());
        self
    }
}
