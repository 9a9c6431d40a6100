//! A machine that records how a program uses the disk.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard};

use game_night::machine::{
    Access, DateTime, FileError, Files, Frame, Handle, Info, Key, Limit, Machine, Prompt, Shutdown, Sound, Ticks,
};
use xtask::harness::scripted::{Disk, ScriptedProgram};

#[derive(Default)]
struct Log {
    opened: Vec<String>,
    states: Vec<BTreeMap<String, Vec<u8>>>,
}

/// Clones share the same disk and the same records.
#[derive(Clone)]
pub(crate) struct WatchedDisk {
    disk: Disk,
    log: Arc<Mutex<Log>>,
}

impl WatchedDisk {
    pub(crate) fn new(disk: &Disk) -> Self {
        Self { disk: disk.clone(), log: Arc::default() }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }

    /// Returns the name of each file that has been opened since the last call.
    pub(crate) fn take_opened(&self) -> Vec<String> {
        std::mem::take(&mut self.log().opened)
    }

    /// Returns each disk that a power cut could have left since the last call.
    pub(crate) fn take_power_cuts(&self) -> Vec<Disk> {
        let to_disk = |contents| {
            let disk = Disk::default();
            disk.swap(contents);
            disk
        };
        self.log().states.drain(..).map(to_disk).collect()
    }

    fn note_state<T>(&self, result: T) -> T {
        self.log().states.push(self.disk.contents());
        result
    }
}

impl Files for WatchedDisk {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        self.log().opened.push(name.into());
        let result = self.disk.open(name, access);
        if access == Access::Create { self.note_state(result) } else { result }
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.disk.read(file, buffer)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let result = self.disk.write(file, bytes);
        self.note_state(result)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        self.disk.seek(file, offset)
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        self.disk.close(file)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        let result = self.disk.rename(from, to);
        self.note_state(result)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        let result = self.disk.delete(name);
        self.note_state(result)
    }

    fn is_floppy(&self) -> bool {
        self.disk.is_floppy()
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        self.disk.list(extension, found)
    }
}

struct WatchedMachine<'a> {
    machine: &'a mut dyn Machine,
    disk: WatchedDisk,
}

impl Machine for WatchedMachine<'_> {
    fn files(&mut self) -> &mut dyn Files {
        &mut self.disk
    }

    fn report_on_exit(&mut self, problem: &dyn Display) {
        self.machine.report_on_exit(problem);
    }

    fn frame(&mut self) -> &mut Frame {
        self.machine.frame()
    }

    fn show(&mut self) {
        self.machine.show();
    }

    fn info(&self) -> Info<'_> {
        self.machine.info()
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        self.machine.wait(limit, prompt)
    }

    fn sound(&mut self, sound: Sound) {
        self.machine.sound(sound);
    }

    fn ticks(&mut self) -> Ticks {
        self.machine.ticks()
    }

    fn now(&mut self) -> DateTime {
        self.machine.now()
    }
}

/// A program that is running on a watched disk.
pub(crate) struct Watched {
    pub(crate) program: ScriptedProgram,
    pub(crate) disk: WatchedDisk,
}

impl Watched {
    pub(crate) fn start(disk: &Disk, run: fn(&mut dyn Machine)) -> Self {
        let watched = WatchedDisk::new(disk);
        let machines_disk = watched.clone();
        let program = ScriptedProgram::start(disk, move |machine| {
            run(&mut WatchedMachine { machine, disk: machines_disk });
        });
        Self { program, disk: watched }
    }

    /// Stops the program as Ctrl-C does. Returns what it asked to have printed.
    pub(crate) fn interrupt(self) -> Vec<String> {
        self.program.interrupt()
    }
}

/// Lets several seconds pass with no key.
pub(crate) fn pause(program: &mut ScriptedProgram) -> &mut ScriptedProgram {
    let usual_delay = std::mem::replace(&mut program.delay, 5 * game_night::machine::TICKS_PER_SECOND);
    program.type_ahead(Vec::new());
    program.delay = usual_delay;
    program
}
