//! Playing from one start: an opening by script, and then random keys.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use game_night::machine::{FileError, Key, Language, TICKS_PER_MINUTE, Ticks};

use super::observer::{Log, ObservedMachine, Observer};
use super::starts::{Start, Step};
use super::texts::Texts;
use crate::harness::cables::{self, CableLinks, Clock, Faults, Plug};
use crate::harness::keys;
use crate::harness::monkey::Monkey;
use crate::harness::scripted::{Disk, ScriptedProgram};
use crate::languages::check::hot_key;

/// Long enough for a whole game to cross a cable.
const SETTLING_TICKS: Ticks = 16;
/// The kind of prompt that stands for a program's end.
const END: &str = "";
/// A prompt is a dead end if this many answers to it, and any to the prompts after it, never led to the end.
const MAX_TRIES: usize = 100;

/// One machine.
struct Seat {
    observer: Observer,
    disk: Disk,
    plugs: Vec<Plug>,
    language: Language,
    running: ScriptedProgram,
}

struct Session<'a> {
    start: &'a Start,
    round: usize,
    clock: Clock,
    /// The host comes first.
    seats: Vec<Seat>,
}

pub(super) fn play(start: &Start, texts: &Arc<Texts>, seed: u64, rounds: usize) -> Log {
    let mut monkey = Monkey::new(seed);
    monkey.words = start.program.words;
    let observers = [Observer::new(texts), Observer::new(texts)];
    for round in 0..rounds {
        monkey.haste = monkey.pick(&[20, 50, 80]);
        let mut session = Session::new(start, &observers, round + seed as usize, &mut monkey);
        session.open();
        for _ in 0..start.key_count {
            session.step(&mut monkey);
        }
    }
    let [mut log, guest] = observers.map(|observer| std::mem::take(&mut *observer.log()));
    log.problems.extend(guest.problems);
    log.shown.extend(guest.shown);
    log.shots.extend(guest.shots);
    log.key_count += guest.key_count;
    log
}

impl<'a> Session<'a> {
    fn new(start: &'a Start, observers: &[Observer; 2], round: usize, monkey: &mut Monkey) -> Self {
        let mut session = Self { start, round, clock: Clock::default(), seats: Vec::new() };
        let cable = cables::cable(&session.clock, round as u64);
        let seat_count = if start.is_linked() { 2 } else { 1 };
        for (index, (observer, plug)) in observers.iter().zip(cable).take(seat_count).enumerate() {
            let texts = &observer.texts;
            let disk = Disk::with_assets();
            let disk = if round.is_multiple_of(4) { disk.into_floppy() } else { disk };
            disk.put(&format!("{}.PO", texts.language), texts.help_file.as_str());
            disk.put("GAMES.CFG", format!("SEED={round}\nANIMATION={}", if round % 8 == 7 { "ON" } else { "OFF" }));
            if texts.is_made_up {
                // These are a user's data, in English.
                disk.put("README.TXT", "qq").put("LONDON.BRD", "currency = £\n39 = Plaqueq");
            }
            if index == 0 {
                (start.prepare)(&disk, monkey);
            }
            // Now and then one side of a link is in English, none of which may reach the other's screen.
            let language = if seat_count > 1 && round % 4 == 2 * index { Language::ENGLISH } else { texts.language };
            let plugs: Vec<_> = (seat_count > 1).then_some(plug).into_iter().collect();
            let running = session.run(observer, &disk, &plugs, language);
            session.seats.push(Seat { observer: observer.clone(), disk, plugs, language, running });
        }
        session
    }

    fn run(&self, observer: &Observer, disk: &Disk, plugs: &[Plug], language: Language) -> ScriptedProgram {
        let observer = observer.clone();
        let program = self.start.program.run;
        let is_pc = self.round.is_multiple_of(2);
        let is_short = self.round % 4 == 1;
        let mut links = CableLinks::new(plugs.iter().cloned());
        links.code = self.start.code.into();
        if !self.start.code.is_empty() {
            links.link = format!("httpq://192.168.100.200:7654/#{}", self.start.code);
        }
        ScriptedProgram::start_on_screen(disk, is_short, links, move |machine| {
            let mut machine = ObservedMachine::new(machine, observer.clone(), is_pc, language);
            let Err(payload) = catch_unwind(AssertUnwindSafe(|| program(&mut machine))) else { return };
            let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            match message.map(|message| (message.lines().next().unwrap_or_default(), message)) {
                Some((first_line, message)) => {
                    observer.add_problem(first_line, || format!("A program panicked: {message}"))
                }
                // The machine has been switched off.
                None => resume_unwind(payload),
            }
        })
    }

    fn open(&mut self) {
        for step in &self.start.opening {
            match step {
                Step::Keys(script) => {
                    for (index, keys) in (0..2).cycle().zip(script.split('|')) {
                        for key in keys::parse(keys) {
                            self.press(index, self.seats[index].translate(key), SETTLING_TICKS);
                        }
                    }
                }
                Step::Phrase(english) => {
                    let texts = self.seats[0].observer.texts.clone();
                    let entry = texts.entries.iter().find(|entry| entry.english == *english).expect("it is a text");
                    entry.translation.chars().for_each(|letter| self.press(0, Key::Char(letter), 0));
                }
                Step::Wait(ticks) => self.wait(*ticks),
                Step::Disk(change) => change(&self.seats[0].disk),
                &Step::Cable { is_unplugged } => {
                    self.seats[0].plugs[0].set_faults(Faults { is_unplugged, ..Faults::default() });
                }
            }
        }
    }

    fn step(&mut self, monkey: &mut Monkey) {
        let index = monkey.below(self.seats.len());
        let seat = &mut self.seats[index];
        if monkey.below(100) == 0 && !seat.running.has_ended() {
            match monkey.below(3) {
                0 => seat.running.idle(TICKS_PER_MINUTE),
                _ => seat.running.paste(monkey.pick(&["Zoëq", "кот", "qq ".repeat(1000).as_str()])),
            };
        } else if self.start.fault.is_some() && monkey.below(30) == 0 {
            let others = [None, Some(FileError::NoDisk), Some(FileError::BadDisk)];
            seat.disk.set_fault(if monkey.below(2) == 0 { monkey.pick(&others) } else { self.start.fault });
        }
        let hidden = seat.hidden_keys();
        let tries_hidden = !hidden.is_empty() && monkey.below(10) == 0;
        let key = if tries_hidden { monkey.pick(&hidden) } else { monkey.key(&seat.running.prompt) };
        self.press(index, key, 2);
    }

    /// Starts a program again when it has ended. Linked machines then get some ticks to exchange their messages.
    fn press(&mut self, index: usize, key: Key, ticks: Ticks) {
        let seat = &mut self.seats[index];
        if !seat.running.has_ended() {
            seat.press(key);
        }
        let seat = &self.seats[index];
        if seat.running.has_ended() {
            self.seats[index].running = self.run(&seat.observer, &seat.disk, &seat.plugs, seat.language);
        }
        if self.seats.len() > 1 {
            self.wait(ticks);
        }
    }

    fn wait(&mut self, ticks: Ticks) {
        for _ in 0..ticks {
            self.clock.tick();
            self.seats.iter_mut().for_each(|seat| seat.running.tick());
        }
    }
}

impl Seat {
    fn press(&mut self, key: Key) {
        let choices = &self.running.prompt.choices;
        let before = self.observer.log().prompt.clone();
        if !choices.is_empty() && !choices.iter().any(|choice| choice.key == Key::Escape) {
            self.observer.add_problem(&before, || format!("No key goes back from:{:?}", self.running.screen()));
        }
        self.observer.log().recent.clear();
        self.running.type_ahead(vec![key]);
        let mut log = self.observer.log();
        let after = if self.running.has_ended() { END.into() } else { log.prompt.clone() };
        let (count, followers) = log.routes.entry(before).or_default();
        *count += 1;
        followers.insert(after);
        log.key_count += 1;
    }

    /// Returns the English key and the own key of each label that the program has just looked up, the latest first, and
    /// whether the prompt offers it. There are none where a letter would be typed.
    fn labels(&self) -> Vec<(Key, Key, bool)> {
        let prompt = &self.running.prompt;
        if prompt.takes_text() {
            return Vec::new();
        }
        let log = self.observer.log();
        let recent = log.recent.iter().rev().map(|&index| &self.observer.texts.entries[index]);
        let labels = recent.filter_map(|entry| {
            let english = Key::Char(hot_key(&entry.english)?);
            let own = Key::Char(hot_key(&entry.translation)?);
            // On a border, a label is shown without its key.
            let is_its_choice = |label: &str| entry.is_in(label) || entry.translation.ends_with(label);
            Some((english, own, prompt.choices.iter().any(|choice| choice.key == own && is_its_choice(&choice.label))))
        });
        labels.collect()
    }

    /// Returns the keys of the choices that the prompt leaves out. They say why.
    fn hidden_keys(&self) -> Vec<Key> {
        self.labels().into_iter().filter(|&(.., is_offered)| !is_offered).map(|(_, own, _)| own).collect()
    }

    /// Returns the key of the choice that has this key in English.
    fn translate(&self, key: Key) -> Key {
        let Key::Char(letter) = key else { return key };
        let mut labels = self.labels();
        labels.retain(|&(english, ..)| english == Key::Char(letter.to_ascii_uppercase()));
        labels.iter().min_by_key(|&&(.., is_offered)| !is_offered).map_or(key, |&(_, own, _)| own)
    }
}

/// Describes each kind of prompt from which random play never found a way to the program's end.
pub(super) fn dead_ends<'a>(logs: impl Iterator<Item = &'a Log>) -> Vec<String> {
    let mut trapped: BTreeMap<&str, (usize, BTreeSet<&str>)> = BTreeMap::new();
    for (prompt, (count, followers)) in logs.flat_map(|log| &log.routes) {
        let (total, all_followers) = trapped.entry(prompt).or_default();
        *total += count;
        all_followers.extend(followers.iter().map(String::as_str));
    }
    // A prompt that was never answered is given the benefit of the doubt, like the end itself.
    loop {
        let has_exit = |followers: &BTreeSet<&str>| followers.iter().any(|next| !trapped.contains_key(next));
        let free: Vec<&str> =
            trapped.iter().filter(|(_, (_, followers))| has_exit(followers)).map(|(prompt, _)| *prompt).collect();
        if free.is_empty() {
            break;
        }
        trapped.retain(|prompt, _| free.binary_search(prompt).is_err());
    }
    let tried = trapped.into_iter().filter(|(_, (count, _))| *count >= MAX_TRIES);
    tried.map(|(prompt, _)| format!("A dead end: {prompt}")).collect()
}
