//! The machine in memory. A program runs on its own thread, a key at a time,
//! and its clock moves only when it waits.

mod disk;
mod prompt;

pub use disk::Disk;
pub use prompt::{AskedChoice, AskedPrompt};

use std::collections::VecDeque;
use std::fmt::Display;
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use game_night::machine::{
    ChoiceKind, DateTime, Files, Frame, Info, Key, Limit, Links, Machine, Pasted, Prompt, Shutdown, Sound, Ticks,
    spare_row,
};
use game_night::text::cp858;

use super::cables::CableLinks;
use super::keys;
use super::screen::Screen;

/// What a program did between two waits for a key.
#[derive(Default)]
struct Activity {
    screens: Vec<Screen>,
    tones: Vec<Option<u16>>,
    time_paused: Ticks,
    prompt: AskedPrompt,
    exit_reports: Vec<String>,
    ended: bool,
}

/// A program that neither waits nor ends for this long fails its test.
const HANG_TIME: Duration = Duration::from_secs(120);
/// A test that presses keys or lets time pass more often than this is in a loop that will not end.
const MAX_INPUTS: u32 = 200_000;

/// A program that plays on by itself is given a key after this many pauses, so that no test hangs.
const MAX_PAUSES: u32 = 5000;

/// How long the player thinks before each key, unless a test says otherwise. A shorter time looks like a held key.
const DEFAULT_DELAY: Ticks = 30;

/// Keys that arrive together, after a delay.
struct Input {
    delay: Ticks,
    keys: Vec<Key>,
    /// The text of any [`Key::Paste`] among them.
    pasted_text: String,
}

/// Unwinds the program's thread when the test drops it.
struct SwitchedOff;

struct ScriptedMachine {
    frame: Frame,
    is_shut_down: bool,
    is_short: bool,
    pasted_text: String,
    /// Input whose delay has not yet passed.
    delayed: Option<Input>,
    /// The number of waits that have timed out since the last key.
    pauses: u32,
    disk: Disk,
    links: CableLinks,
    clock: Ticks,
    typed: VecDeque<Key>,
    activity: Activity,
    input: Receiver<Result<Input, Shutdown>>,
    output: Sender<Activity>,
}

impl ScriptedMachine {
    fn wait_for_test(&mut self, limit: Ticks, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        self.pauses = 0;
        let had_mail = self.links.has_mail();
        self.links.exchange();
        let is_woken = self.links.has_mail() && (!had_mail || limit == 0);
        if self.typed.is_empty() && !is_woken {
            let Input { delay, keys, pasted_text } = match self.delayed.take() {
                Some(input) => input,
                None => self.receive_input(prompt).inspect_err(|_| self.is_shut_down = true)?,
            };
            self.clock += delay.min(limit);
            if delay > limit {
                self.delayed = Some(Input { delay: delay - limit, keys, pasted_text });
            } else {
                self.typed = keys.into();
                self.pasted_text = pasted_text;
            }
        }
        Ok(self.typed.pop_front())
    }

    /// Reports to the test, and blocks until it presses more keys. Unwinds if the test has ended.
    fn receive_input(&mut self, prompt: &Prompt) -> Result<Input, Shutdown> {
        self.activity.prompt = AskedPrompt::of(prompt, &self.frame);
        if self.output.send(std::mem::take(&mut self.activity)).is_ok()
            && let Ok(input) = self.input.recv()
        {
            return input;
        }
        resume_unwind(Box::new(SwitchedOff))
    }
}

/// A tune also pauses, but a prompt with buttons can be answered meanwhile.
fn has_buttons(prompt: &Prompt) -> bool {
    prompt.choices.iter().any(|choice| choice.kind != ChoiceKind::NamedKey)
}

/// Returns whether the row that a short screen leaves out holds nothing but a window's sides, or stars.
pub fn fits_in_24_rows(frame: &Frame) -> bool {
    frame.cells[spare_row(frame)].iter().all(|cell| " ║*·".contains(cp858::decode(cell.glyph)))
}

impl Machine for ScriptedMachine {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn show(&mut self) {
        let screen = Screen(self.frame.cells.as_flattened().to_vec());
        assert!(!self.is_short || fits_in_24_rows(&self.frame), "24 rows do not show all of:{screen:?}");
        if self.activity.screens.last() != Some(&screen) {
            self.activity.screens.push(screen);
        }
    }

    fn info(&self) -> Info<'_> {
        Info { is_pc: true, has_color: true, is_short: self.is_short, switches: "", language: None }
    }

    fn pasted(&self) -> Pasted<'_> {
        Pasted { text: &self.pasted_text, replaces_all: false }
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        assert!(!self.disk.has_open_file(), "a file is open while the program waits");
        match limit {
            _ if self.is_shut_down => Err(Shutdown),
            Limit::Pause(ticks) if self.typed.is_empty() && self.pauses < MAX_PAUSES => {
                self.links.exchange();
                self.clock += ticks;
                self.activity.time_paused += if has_buttons(prompt) { 0 } else { ticks };
                self.pauses += 1;
                Ok(None)
            }
            Limit::Idle(ticks) => self.wait_for_test(ticks, prompt),
            Limit::Pause(_) | Limit::Forever => self.wait_for_test(Ticks::MAX, prompt),
        }
    }

    fn report_on_exit(&mut self, problem: &dyn Display) {
        self.activity.exit_reports.push(problem.to_string());
    }

    fn sound(&mut self, sound: Sound) {
        match sound {
            Sound::Tone { hertz } => self.activity.tones.push(Some(hertz)),
            Sound::Silence => self.activity.tones.push(None),
            Sound::Bell => {}
        }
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

    fn links(&mut self) -> Option<&mut dyn Links> {
        Some(&mut self.links)
    }
}

/// A program that is running. Dropping this switches it off.
pub struct ScriptedProgram {
    /// Every screen shown since the last key, with the current one last.
    pub screens: Vec<Screen>,
    /// Every change of the speaker since the program began.
    pub tones: Vec<Option<u16>>,
    /// How long it has moved on by itself since the last key.
    pub time_paused: Ticks,
    /// What it is asking now.
    pub prompt: AskedPrompt,
    exit_reports: Vec<String>,
    /// How long the player thinks before each key.
    pub delay: Ticks,
    input: Sender<Result<Input, Shutdown>>,
    output: Receiver<Activity>,
    input_count: u32,
    has_ended: bool,
}

impl ScriptedProgram {
    /// Runs a program until it first waits for a key.
    pub fn start(disk: &Disk, program: impl FnOnce(&mut dyn Machine) + Send + 'static) -> Self {
        Self::start_linked(disk, CableLinks::default(), program)
    }

    /// Like [`start`](Self::start), on a machine with cables.
    pub fn start_linked(
        disk: &Disk,
        links: CableLinks,
        program: impl FnOnce(&mut dyn Machine) + Send + 'static,
    ) -> Self {
        Self::start_on_screen(disk, false, links, program)
    }

    /// Like [`start`](Self::start), on a screen of 24 rows. The program panics if it shows more than fits.
    pub fn start_short(disk: &Disk, program: impl FnOnce(&mut dyn Machine) + Send + 'static) -> Self {
        Self::start_on_screen(disk, true, CableLinks::default(), program)
    }

    pub fn start_on_screen(
        disk: &Disk,
        is_short: bool,
        links: CableLinks,
        program: impl FnOnce(&mut dyn Machine) + Send + 'static,
    ) -> Self {
        let (to_machine, input) = channel();
        let (output, from_machine) = channel();
        let disk = disk.clone();
        thread::spawn(move || {
            let mut machine = ScriptedMachine {
                frame: Frame::BLACK,
                is_shut_down: false,
                is_short,
                pasted_text: String::new(),
                delayed: None,
                pauses: 0,
                disk,
                links,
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
            time_paused: 0,
            prompt: AskedPrompt::default(),
            exit_reports: Vec::new(),
            delay: DEFAULT_DELAY,
            input: to_machine,
            output: from_machine,
            input_count: 0,
            has_ended: false,
        };
        running.catch_up();
        running
    }

    /// Blocks until the program waits for a key, or ends.
    fn catch_up(&mut self) {
        let activity = match self.output.recv_timeout(HANG_TIME) {
            Ok(activity) => activity,
            Err(RecvTimeoutError::Timeout) => panic!("the program hung after showing:{:?}", self.screens.last()),
            Err(_) => panic!("the program panicked after showing:{:?}", self.screens.last()),
        };
        self.input_count += 1;
        assert!(self.input_count < MAX_INPUTS, "the test is in a loop, at:{:?}", self.screens.last());
        self.time_paused = activity.time_paused;
        self.prompt = activity.prompt;
        self.exit_reports.extend(activity.exit_reports);
        if !activity.screens.is_empty() {
            self.screens = activity.screens;
        }
        self.tones.extend(activity.tones);
        self.has_ended = activity.ended;
    }

    /// Stops the program as Ctrl-C does in a terminal. Returns what it asked to have printed.
    pub fn interrupt(mut self) -> Vec<String> {
        if !self.has_ended {
            self.input.send(Err(Shutdown)).expect("the program is waiting");
            self.catch_up();
        }
        self.exit_reports
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn screen(&self) -> &Screen {
        self.screens.last().expect("the program has shown nothing")
    }

    /// Presses keys all at once, so that the later ones arrive during any pause.
    pub fn type_ahead(&mut self, keys: Vec<Key>) {
        self.send(keys, "");
    }

    /// Lets one tick pass with no key, so that the program can attend to its links.
    pub fn tick(&mut self) {
        if !self.has_ended {
            self.idle(1);
        }
    }

    /// Lets time pass with no key.
    pub fn idle(&mut self, ticks: Ticks) -> &mut Self {
        let input = Input { delay: ticks, keys: Vec::new(), pasted_text: String::new() };
        self.input.send(Ok(input)).expect("the program is waiting");
        self.catch_up();
        self
    }

    /// Pastes text, as a terminal does.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(vec![Key::Paste], text);
        self
    }

    fn send(&mut self, keys: Vec<Key>, pasted_text: &str) {
        assert!(!self.has_ended(), "the program has ended, after showing:{:?}", self.screen());
        self.input
            .send(Ok(Input { delay: self.delay, keys, pasted_text: pasted_text.into() }))
            .expect("the program is waiting");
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
