//! Where random play starts: a program, what is on its disk, and a script that leads to a rare screen.

mod elite;
mod hangman;
mod linked;
mod monopoly;
mod saves;

use game_night::games::launcher::Launcher;
use game_night::games::manifest::GAMES;
use game_night::machine::{FileError, Machine, Ticks};

use crate::harness::monkey::Monkey;
use crate::harness::released::released_save;
use crate::harness::scripted::Disk;

#[derive(Clone, Copy)]
pub(super) struct Program {
    pub(super) name: &'static str,
    pub(super) run: fn(&mut dyn Machine),
    /// What the player types into fields. All but passwords have a q, and so are not taken for English.
    pub(super) words: &'static [&'static str],
}

const MENU: Program = Program { name: "Game Night", run: menu, words: &["q"] };

type Prepare = Box<dyn Fn(&Disk, &mut Monkey) + Sync>;

pub(super) enum Step {
    /// A script with the English keys. Each `|` in it changes to the other machine, and the host comes first.
    Keys(String),
    /// Types the translation of an English text.
    Phrase(&'static str),
    Wait(Ticks),
    /// It is done to the host's disk.
    Disk(Box<dyn Fn(&Disk) + Sync>),
    Cable {
        is_unplugged: bool,
    },
}

pub(super) struct Start {
    pub(super) program: Program,
    pub(super) prepare: Prepare,
    pub(super) opening: Vec<Step>,
    /// What the disk usually does during the random keys.
    pub(super) fault: Option<FileError>,
    /// With one, the machines are on a network, and the host asks its guests for it.
    pub(super) code: &'static str,
    /// How many random keys follow the opening.
    pub(super) key_count: usize,
}

impl Start {
    fn new(program: Program, keys: &str, key_count: usize) -> Self {
        Self { program, prepare: Box::new(|_, _| {}), opening: Vec::new(), fault: None, code: "", key_count }.keys(keys)
    }

    fn on(self, prepare: impl Fn(&Disk, &mut Monkey) + Sync + 'static) -> Self {
        Self { prepare: Box::new(prepare), ..self }
    }

    fn with_file(self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        let name = name.to_owned();
        let contents = contents.into();
        let earlier = self.prepare;
        let prepare = move |disk: &Disk, monkey: &mut Monkey| {
            earlier(disk, monkey);
            disk.put(&name, contents.clone());
        };
        Self { prepare: Box::new(prepare), ..self }
    }

    fn then(mut self, step: Step) -> Self {
        self.opening.push(step);
        self
    }

    fn keys(self, keys: &str) -> Self {
        self.then(Step::Keys(keys.into()))
    }

    fn changing_disk(self, change: impl Fn(&Disk) + Sync + 'static) -> Self {
        self.then(Step::Disk(Box::new(change)))
    }

    fn failing(self, fault: FileError) -> Self {
        Self { fault: Some(fault), ..self }.changing_disk(move |disk| disk.set_fault(Some(fault)))
    }

    pub(super) fn is_linked(&self) -> bool {
        self.opening.iter().any(|step| matches!(step, Step::Keys(keys) if keys.contains('|')))
    }
}

pub(super) fn all() -> Vec<Start> {
    let mut starts = Vec::new();
    for (program, help_pages) in [(MENU, 4), (monopoly::PROGRAM, 36), (hangman::PROGRAM, 20), (elite::PROGRAM, 8)] {
        starts.push(Start::new(program, &format!("{{F1}}{}", "{Right}".repeat(help_pages)), 60));
        starts.push(Start::new(program, "", 60).on(damaged_files));
        starts.push(Start::new(program, "", 100).failing(FileError::WriteProtected));
    }
    for setting in ["SEED", "KEYBOARD", "LANGUAGE", "SERIAL"] {
        starts.push(Start::new(MENU, "", 0).with_file("GAMES.CFG", format!("{setting}=QQQ")));
    }
    starts.push(GAMES.iter().fold(Start::new(MENU, "", 0), |start, game| start.with_file(game.program.file, "")));
    for error in RARE_ERRORS {
        starts.push(Start::new(MENU, "", 0).failing(error).keys("s"));
    }
    for others in [monopoly::starts, saves::starts, linked::starts, hangman::starts, elite::starts] {
        starts.extend(others());
    }
    starts
}

const RARE_ERRORS: [FileError; 9] = [
    FileError::DiskChanged,
    FileError::DirectoryFull,
    FileError::Denied,
    FileError::NotFormatted,
    FileError::NotAProgram,
    FileError::TooManyOpenFiles,
    FileError::InUse,
    FileError::NotKept,
    FileError::Other,
];

/// The menu, on which no game starts.
fn menu(machine: &mut dyn Machine) {
    let mut launcher = Launcher::default();
    for error in [FileError::NotFound, FileError::OutOfMemory, FileError::NoDisk, FileError::NotAProgram] {
        if launcher.choose(machine).is_none() {
            return;
        }
        launcher.ended(Err(error));
    }
}

fn damaged_files(disk: &Disk, monkey: &mut Monkey) {
    for file in
        ["MONOPLY.GAM", "MONOPLY.AU1", "MONOPLY.OPT", "MONOPLY.HOF", "HANGMAN2.SAV", "HANGMAN2.USE", "ELITE.SAV"]
    {
        disk.put(file, "qq".repeat(monkey.pick(&[1, 300])));
    }
    disk.put("GAMES.CFG", format!("SEED=1\n{}", monkey.pick(&["SOUND=QQ", "QQ=1", "QQ"])));
    disk.put("Q.BRD", monkey.pick(&["77 = Qq", "qq", "1 = Qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"]));
    disk.put("Q.LST", "1234\n");
}

fn released(file: &'static str, name: &'static str) -> impl Fn(&Disk, &mut Monkey) + Sync {
    move |disk, _| {
        disk.put(file, released_save(name).expect("the fixture is there"));
    }
}
