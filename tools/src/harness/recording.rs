//! Games that were recorded, key by key, from the first release.
//!
//! They are in `tests/fixtures/released/games/`. Lines that start with `@` name the program, the seed and the files on
//! the disk, and `#` starts a comment. Every other line has some keys and then, after tabs, what must hold: the changes
//! to a Monopoly position in brackets, a text on the screen in quotes, or `ended`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use game_night::games::monopoly::rules::{Event, Square};
use game_night::games::monopoly::session::game::Game;
use game_night::games::{elite, hangman, monopoly};
use game_night::machine::Files;
use game_night::storage::records;

use super::scripted::{Disk, ScriptedProgram};
use crate::shell::root;

/// A Monopoly position as names and values, such as `cash1` and `1500`.
type Facts = BTreeMap<String, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Monopoly,
    Hangman,
    Elite,
}

/// What must hold after a step's keys.
enum Check {
    Position(Facts),
    Shows(String),
    Ended,
}

/// The keys from one point where a game can be checked to the next. Most steps have one key.
pub struct Step {
    line_number: usize,
    /// The step's keys as the file has them.
    recorded_keys: String,
    checks: Vec<Check>,
}

pub struct Recording {
    pub name: String,
    pub program: Program,
    /// What is on the disk at the start, besides the help pages and Hangman's words.
    pub files: Vec<(String, Vec<u8>)>,
    /// A shipped file that is not on the disk. Hangman's words would take the place of the first release's lists.
    pub missing_file: Option<&'static str>,
    pub steps: Vec<Step>,
}

fn folder() -> PathBuf {
    root().join("tests/fixtures/released")
}

/// Reads a file that the first release saved.
pub fn released_save(name: &str) -> Result<Vec<u8>> {
    fs::read(folder().join("saves").join(name)).with_context(|| format!("no save is called {name}"))
}

/// Returns the word lists that the first release shipped, as they were on its disk.
pub fn released_lists() -> Result<Vec<(String, Vec<u8>)>> {
    let mut lists = Vec::new();
    for entry in fs::read_dir(folder().join("lists"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?.replace('\n', "\r\n");
        lists.push((entry.file_name().to_string_lossy().into_owned(), text.into_bytes()));
    }
    lists.sort();
    Ok(lists)
}

impl Recording {
    pub fn all() -> Result<Vec<Self>> {
        let mut recordings = Vec::new();
        for entry in fs::read_dir(folder().join("games"))? {
            let path = entry?.path();
            recordings.push(Self::load(&path.file_stem().unwrap_or_default().to_string_lossy())?);
        }
        recordings.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(recordings)
    }

    pub fn load(name: &str) -> Result<Self> {
        Self::parse(name, &fs::read_to_string(folder().join(format!("games/{name}.txt")))?)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut recording = Self {
            name: name.into(),
            program: Program::Monopoly,
            files: Vec::new(),
            missing_file: None,
            steps: Vec::new(),
        };
        let mut position = Facts::new();
        for (line_number, line) in (1..).zip(text.lines()) {
            if let Some(header) = line.strip_prefix('@') {
                recording.parse_header(header)?;
            } else if !line.starts_with('#') {
                let (keys, checks) = line.split_once('\t').with_context(|| format!("{line:?} checks nothing"))?;
                let checks = checks.split('\t').map(|check| Check::parse(check, &mut position));
                recording.steps.push(Step {
                    line_number,
                    recorded_keys: keys.into(),
                    checks: checks.collect::<Result<_>>()?,
                });
            }
        }
        Ok(recording)
    }

    fn parse_header(&mut self, header: &str) -> Result<()> {
        match header.split(' ').collect::<Vec<_>>()[..] {
            ["program", "monopoly"] => self.program = Program::Monopoly,
            ["program", "hangman"] => self.program = Program::Hangman,
            ["program", "elite"] => self.program = Program::Elite,
            ["seed", seed] => self.files.push(("GAMES.CFG".into(), format!("SEED={seed}\r\nANIMATION=OFF\r\n").into())),
            ["file", name, save] => self.files.push((name.into(), released_save(save)?)),
            ["lists"] => {
                self.files.extend(released_lists()?);
                self.missing_file = Some(hangman::bank::FILE);
            }
            _ => bail!("unknown header: @{header}"),
        }
        Ok(())
    }

    /// Starts the program in memory, on a disk like the one that it was recorded with.
    pub fn start(&self) -> (ScriptedProgram, Disk) {
        let disk = Disk::with_assets();
        for (name, contents) in &self.files {
            disk.put(name, contents.clone());
        }
        if let Some(name) = self.missing_file {
            disk.clone().delete(name).expect("the file is shipped");
        }
        let program = self.program;
        let running = ScriptedProgram::start(&disk, move |machine| match program {
            Program::Monopoly => monopoly::run(machine, None),
            Program::Hangman => hangman::run(machine, None),
            Program::Elite => elite::run(machine, None),
        });
        (running, disk)
    }

    /// Plays every step in memory.
    ///
    /// # Errors
    /// Names the first step that ends otherwise than it did in the release.
    pub fn replay(&self) -> Result<()> {
        let (mut program, disk) = self.start();
        for step in &self.steps {
            let result = step.press(&mut program).and_then(|()| step.check(&program, &disk));
            result.with_context(|| {
                let Step { line_number, recorded_keys, .. } = step;
                let screen = program.screen();
                format!("{}.txt first differs on line {line_number}, after {recorded_keys}:{screen:?}", self.name)
            })?;
        }
        Ok(())
    }
}

impl Check {
    /// A position is stored as its changes from the one before, which `position` holds.
    fn parse(text: &str, position: &mut Facts) -> Result<Self> {
        if let Some(changes) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            for change in changes.split_whitespace() {
                match change.split_once('=') {
                    Some((name, "")) => position.remove(name),
                    Some((name, value)) => position.insert(name.into(), value.into()),
                    None => bail!("{change:?} has no value"),
                };
            }
            Ok(Self::Position(position.clone()))
        } else if let Some(shown) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Ok(Self::Shows(shown.into()))
        } else {
            ensure!(text == "ended", "unknown check: {text}");
            Ok(Self::Ended)
        }
    }
}

impl Step {
    /// Returns the keys to press, followed by F2 if a position has to be saved to be checked.
    pub fn script(&self) -> String {
        let mut script = self.recorded_keys.replace("{Enter}", "\n").replace("{Space}", " ");
        if self.checks.iter().any(|check| matches!(check, Check::Position(_))) {
            script.push_str("{F2}");
        }
        script
    }

    fn press(&self, program: &mut ScriptedProgram) -> Result<()> {
        for key in super::keys::parse(&self.script()) {
            ensure!(!program.has_ended(), "the program ended before {key:?}");
            program.type_ahead(vec![key]);
        }
        Ok(())
    }

    /// Compares the program's screen, and the newest save on `disk`, with the release's.
    pub fn check(&self, program: &ScriptedProgram, disk: &Disk) -> Result<()> {
        for check in &self.checks {
            match check {
                Check::Shows(text) => ensure!(program.screen().says(text), "the screen lacks {text:?}"),
                Check::Ended => ensure!(program.has_ended(), "the program has not ended"),
                Check::Position(recorded) => {
                    let found = newest_position(disk)?;
                    ensure!(found == *recorded, differences(recorded, &found));
                }
            }
        }
        Ok(())
    }
}

fn differences(recorded: &Facts, found: &Facts) -> String {
    let names: BTreeSet<&String> = recorded.keys().chain(found.keys()).collect();
    let value = |facts: &Facts, name: &str| facts.get(name).cloned().unwrap_or_else(|| "none".into());
    let differences: Vec<String> = names
        .into_iter()
        .filter(|&name| recorded.get(name) != found.get(name))
        .map(|name| format!("{name} is {}, but was {}", value(found, name), value(recorded, name)))
        .collect();
    differences.join("; ")
}

/// Describes the Monopoly save with the highest number. Nothing else here uses Monopoly's types.
fn newest_position(disk: &Disk) -> Result<Facts> {
    let saves = disk.names().into_iter().filter(|name| name.ends_with(".GAM") || name.contains(".AU"));
    let games = saves.filter_map(|name| {
        let mut game = Game::default();
        let source = records::load(&mut disk.clone(), &name, &mut game).ok()?;
        Some((source.number, game))
    });
    let (_, game) = games.max_by_key(|(number, _)| *number).context("no save can be loaded")?;
    let position = game.position();

    let mut facts = Facts::new();
    let mut note = |name: &str, value: Option<String>| facts.extend(value.map(|value| (name.into(), value)));
    let nonzero = |count: u8| (count > 0).then(|| count.to_string());
    let yes_if = |condition: bool| condition.then(|| "yes".to_string());
    let dice = game.log().iter().rev().find_map(|event| match event {
        Event::Rolled { dice, .. } => Some(dice.faces()),
        _ => None,
    });
    note("dice", dice.map(|[first, second]| format!("{first}+{second}")));
    note("round", Some(position.round().to_string()));
    note("turn", Some((position.turn().index() + 1).to_string()));
    note("pot", Some(position.pot().0.to_string()));
    note("winner", position.winner().map(|winner| (winner.index() + 1).to_string()));
    for (number, seat) in (1..).zip(position.seats()) {
        let player = position.player(seat);
        note(&format!("cash{number}"), Some(player.cash.0.to_string()));
        note(&format!("at{number}"), Some(player.square.index().to_string()));
        note(&format!("jail{number}"), player.jailed.map(|tries| tries.to_string()));
        note(&format!("cards{number}"), nonzero(position.jail_cards(seat)));
        note(&format!("out{number}"), yes_if(player.bankrupt));
    }
    for (number, square) in Square::all().enumerate() {
        let holding = position.holding(square);
        note(&format!("owner{number}"), holding.owner.map(|owner| (owner.index() + 1).to_string()));
        note(&format!("houses{number}"), nonzero(holding.buildings));
        note(&format!("mortgaged{number}"), yes_if(holding.mortgaged));
    }
    Ok(facts)
}
