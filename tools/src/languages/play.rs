//! Random play of every program in one language. It finds text that does not fit, choices with one key, texts with no
//! translation, panics and dead ends.

mod observer;
mod session;
mod sheet;
mod starts;
mod texts;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::Arc;

use anyhow::{Result, ensure};
use game_night::machine::Language;
use rayon::prelude::*;

use super::template::Template;
use crate::shell::root;
use observer::Log;
use texts::Texts;

/// How many times `--play` plays from each start.
const ROUNDS_FOR_TRANSLATOR: usize = 4;

pub fn made_up_language() -> Language {
    super::made_up::language()
}

/// What random play came across.
pub struct Outcome {
    texts: Arc<Texts>,
    /// One for each start, with the name of its program.
    logs: Vec<(&'static str, Log)>,
}

/// Plays `rounds` times from each start. The same arguments always give the same outcome.
pub fn play(template: &Template, language: Language, rounds: usize) -> Result<Outcome> {
    let texts = Arc::new(Texts::new(template, language)?);
    let starts = starts::all();
    let logs = starts
        .par_iter()
        .enumerate()
        .map(|(seed, start)| (start.program.name, session::play(start, &texts, seed as u64, rounds)));
    Ok(Outcome { logs: logs.collect(), texts })
}

impl Outcome {
    /// Describes each problem once.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = BTreeMap::new();
        for (_, log) in self.logs.iter().rev() {
            problems.extend(&log.problems);
        }
        let dead_ends = session::dead_ends(self.logs.iter().map(|(_, log)| log));
        problems.into_values().cloned().chain(dead_ends).collect()
    }

    /// Returns the indexes of the entries that were on some screen.
    fn shown(&self) -> BTreeSet<usize> {
        self.logs.iter().flat_map(|(_, log)| &log.shown).copied().collect()
    }

    /// Returns the English of each window's title and each page of help that was never shown.
    pub fn screens_not_reached(&self) -> Vec<&str> {
        let shown = self.shown();
        let missed =
            self.texts.entries.iter().enumerate().filter(|(index, entry)| entry.names_screen && !shown.contains(index));
        missed.filter_map(|(_, entry)| entry.english.lines().next()).collect()
    }

    /// It leaves out the texts of the web pages.
    pub fn percent_shown(&self) -> usize {
        100 * self.shown().len() / self.texts.entries.len()
    }

    pub fn summary(&self) -> String {
        let keys: usize = self.logs.iter().map(|(_, log)| log.key_count).sum();
        let (shown, all) = (self.shown().len(), self.texts.entries.len());
        format!("{keys} keys showed {shown} of {all} texts ({}%).", self.percent_shown())
    }
}

pub(super) fn for_translator(template: &Template, language: Language) -> Result<()> {
    let outcome = play(template, language, ROUNDS_FOR_TRANSLATOR)?;
    let directory = root().join("target").join("screens");
    let path = directory.join(format!("{language}.txt"));
    fs::create_dir_all(directory)?;
    fs::write(&path, sheet::of(&outcome))?;
    let problems = outcome.problems();
    for problem in &problems {
        println!("{problem}\n");
    }
    for title in outcome.screens_not_reached() {
        println!("Not reached: {title}");
    }
    println!("{} The screens are in {}.", outcome.summary(), path.display());
    ensure!(problems.is_empty(), "That makes {} to correct.", problems.len());
    Ok(())
}
