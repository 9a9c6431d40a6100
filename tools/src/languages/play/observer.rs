//! A machine that stands between a program and the one in memory, and notes what the program looks up and shows.

use std::backtrace::Backtrace;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use game_night::dos::far::catalog::{END_OF_CONTEXT, Translations, use_translations};
use game_night::machine::{
    DateTime, Files, Frame, Info, Key, Language, Limit, Links, Machine, Pasted, Prompt, ROWS, Rect, Shutdown, Sound,
    Ticks,
};
use game_night::text::{cp858, overflow};
use zerocopy::IntoBytes;

use super::texts::Texts;

/// A screen that had a text which no earlier one had.
pub(super) struct Shot {
    pub(super) rows: Vec<String>,
    pub(super) window: Rect,
    /// The indexes of the entries on it.
    pub(super) entries: BTreeSet<usize>,
}

#[derive(Default)]
pub(super) struct Log {
    /// Each description, by what makes it the same problem as another.
    pub(super) problems: BTreeMap<String, String>,
    pub(super) shown: BTreeSet<usize>,
    pub(super) shots: Vec<Shot>,
    pub(super) key_count: usize,
    /// For each kind of prompt, how often it was answered and the kinds that followed it.
    pub(super) routes: HashMap<String, (usize, BTreeSet<String>)>,
    /// The kind of prompt that the program last waited at.
    pub(super) prompt: String,
    /// The entries that have been looked up since the last key.
    pub(super) recent: Vec<usize>,
    /// Those that have been looked up since the screen was last shown.
    unchecked: Vec<usize>,
    /// A list of keys or a paragraph has overflowed since then.
    is_cut_short: bool,
}

/// What the threads of one machine's program and of its player share.
#[derive(Clone)]
pub(super) struct Observer {
    pub(super) texts: Arc<Texts>,
    log: Arc<Mutex<Log>>,
}

impl Observer {
    pub(super) fn new(texts: &Arc<Texts>) -> Self {
        Self { texts: texts.clone(), log: Arc::default() }
    }

    pub(super) fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add_problem(&self, identity: &str, describe: impl FnOnce() -> String) {
        self.log().problems.entry(identity.into()).or_insert_with(describe);
    }

    fn add_overflow(&self, text: &str, problem: &str) {
        // The last keys of a list or rows of a paragraph that is too long would each be reported again.
        let is_whole = problem.contains("border") || problem.contains(" rows of ");
        if self.log().is_cut_short && !is_whole {
            return;
        }
        self.log().is_cut_short = is_whole;
        let recent: BTreeSet<_> = self.log().recent.iter().copied().collect();
        let both = format!("{text} {}", problem.split_once('"').unwrap_or_default().1);
        let mut entries: Vec<_> = recent.iter().map(|&index| &self.texts.entries[index]).collect();
        entries.sort_by_cached_key(|entry| std::cmp::Reverse((entry.is_in(&both), entry.overlap(&both))));
        let whole_count = entries.iter().filter(|entry| entry.is_in(&both) && entry.overlap(&both) > 1).count();
        // One row of a paragraph has only a part of its entry.
        if whole_count == 0 {
            entries.retain(|entry| entry.overlap(text) > 1);
        }
        entries.truncate(whole_count.clamp(1, 8));
        let identity = entries.first().map_or(text, |entry| &entry.english);
        self.add_problem(&format!("overflow {identity}"), || {
            let sources = entries.iter().map(|entry| format!("\n    English: {:?}", entry.english));
            format!("{text:?} {problem}{}\n    Drawn by: {}", sources.collect::<String>(), place_in_games())
        });
    }
}

/// Returns the innermost functions of the games that this thread is in.
fn place_in_games() -> String {
    let backtrace = Backtrace::force_capture().to_string();
    let places = backtrace.lines().filter_map(|line| Some(line.split_once(" game_night::games::")?.1));
    places.take(2).collect::<Vec<_>>().join(", from ")
}

impl Translations for Observer {
    fn get(&self, key: &str) -> Option<&str> {
        let translation = self.texts.translations().get(key);
        let index = self.texts.indexes.get(key);
        if let Some(&index) = index {
            let mut log = self.log();
            log.recent.push(index);
            log.unchecked.push(index);
        }
        // `english!` has an empty context.
        let is_for_translators =
            || index.is_some() || (!key.starts_with(END_OF_CONTEXT) && key.contains(char::is_alphabetic));
        if translation.is_none() && self.texts.language != Language::ENGLISH && is_for_translators() {
            let english = index.map_or(key, |&index| &self.texts.entries[index].english);
            self.add_problem(&format!("untranslated {english}"), || format!("{english:?} has no translation"));
        }
        translation
    }

    fn is_zero_singular(&self) -> bool {
        self.texts.translations().is_zero_singular()
    }
}

pub(super) struct ObservedMachine<'a> {
    machine: &'a mut dyn Machine,
    observer: Observer,
    is_pc: bool,
    switches: String,
    /// The last screen became a shot, whose window the next wait tells.
    has_new_shot: bool,
    /// The bytes and the text of each row that was last shown.
    rows: [(Vec<u8>, String); ROWS],
}

impl<'a> ObservedMachine<'a> {
    pub(super) fn new(machine: &'a mut dyn Machine, observer: Observer, is_pc: bool, language: Language) -> Self {
        let listener = observer.clone();
        overflow::listen(Box::new(move |text, problem| listener.add_overflow(text, problem)));
        Self {
            machine,
            observer,
            is_pc,
            switches: format!("/LANGUAGE={language}"),
            has_new_shot: false,
            rows: Default::default(),
        }
    }

    /// The menu can change the language, and a linked game has a machine in another.
    fn is_in_language(&self) -> bool {
        Language::current() == self.observer.texts.language
    }

    fn note_texts(&mut self) {
        let changed_rows = self.read_rows();
        let texts = &self.observer.texts;
        for row in changed_rows.into_iter().map(|y| &self.rows[y].1) {
            if texts.is_made_up {
                self.find_english(row);
            }
            // A sentence has ended with a name such as "Electric Co.".
            let is_abbreviation = |word: &&str| (2..=4).contains(&word.len()) && word.chars().all(char::is_alphabetic);
            if let Some(word) = row.split(' ').filter_map(|word| word.strip_suffix("..")).find(is_abbreviation) {
                self.observer.add_problem(word, || format!("Two periods, in: {row}"));
            }
        }
        let mut log = self.observer.log();
        let mut candidates = std::mem::take(&mut log.unchecked);
        if candidates.iter().any(|&index| texts.entries[index].english.starts_with("Help: ")) {
            candidates.extend(&texts.help_pages);
        }
        candidates.sort_unstable();
        candidates.dedup();
        let rows = || self.rows.iter().map(|(_, text)| text);
        let screen = LazyCell::new(|| rows().flat_map(|row| [row, "\n"]).collect::<String>());
        let is_shown = |index: &usize| texts.entries[*index].is_in(&screen);
        self.has_new_shot = candidates.iter().any(|index| !log.shown.contains(index) && is_shown(index));
        if self.has_new_shot {
            let entries: BTreeSet<usize> = candidates.into_iter().filter(is_shown).collect();
            log.shown.extend(&entries);
            log.shots.push(Shot { rows: rows().cloned().collect(), window: Rect::SCREEN, entries });
        }
    }

    /// Returns the rows that have changed.
    fn read_rows(&mut self) -> Vec<usize> {
        let mut changed = Vec::new();
        for (y, (cells, (bytes, text))) in self.machine.frame().cells.iter().zip(&mut self.rows).enumerate() {
            if cells.as_bytes() != bytes {
                *bytes = cells.as_bytes().into();
                *text = cells.iter().map(|cell| cp858::decode(cell.glyph)).collect();
                changed.push(y);
            }
        }
        changed
    }

    fn find_english(&self, row: &str) {
        for word in self.observer.texts.english_in(row) {
            self.observer.add_problem(&format!("English {word}"), || format!("{word:?} is English, in: {row}"));
        }
    }
}

impl Machine for ObservedMachine<'_> {
    fn frame(&mut self) -> &mut Frame {
        self.machine.frame()
    }

    fn show(&mut self) {
        self.observer.log().is_cut_short = false;
        if self.is_in_language() {
            self.note_texts();
        }
        self.machine.show();
    }

    /// A program asks for this after it has loaded its language, and before it draws.
    fn info(&self) -> Info<'_> {
        if self.is_in_language() {
            use_translations(Some(Rc::new(self.observer.clone())));
        }
        Info { is_pc: self.is_pc, switches: &self.switches, ..self.machine.info() }
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        let Rect { x, y, width, .. } = prompt.window;
        let top = self.machine.frame().cells[y][x..x + width].iter().map(|cell| cp858::decode(cell.glyph));
        let title: String = top.filter(|character| character.is_alphabetic()).collect();
        let keys: Vec<_> = prompt.choices.iter().map(|choice| choice.key).collect();
        let mut log = self.observer.log();
        log.prompt = format!("{title} {keys:?}");
        if let Some(shot) = log.shots.last_mut().filter(|_| self.has_new_shot) {
            shot.window = prompt.window;
        }
        drop(log);
        self.machine.wait(limit, prompt)
    }

    fn pasted(&self) -> Pasted<'_> {
        self.machine.pasted()
    }

    fn report_on_exit(&mut self, problem: &dyn Display) {
        self.machine.report_on_exit(problem);
    }

    fn sound(&mut self, _: Sound) {}

    fn ticks(&mut self) -> Ticks {
        self.machine.ticks()
    }

    fn now(&mut self) -> DateTime {
        self.machine.now()
    }

    fn files(&mut self) -> &mut dyn Files {
        self.machine.files()
    }

    fn links(&mut self) -> Option<&mut dyn Links> {
        self.machine.links()
    }
}
