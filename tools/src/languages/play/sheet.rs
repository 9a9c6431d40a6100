//! The screens of random play as plain text, for a translator to reread.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Write;

use super::Outcome;
use super::observer::Shot;
use super::texts::Entry;

/// Beyond these and the help, only the rows with a new text are given.
const MAX_SCREENS: usize = 180;

/// Takes the screens that add the most texts, and orders them by program and then as the template is ordered.
pub(super) fn of(outcome: &Outcome) -> String {
    let entries = &outcome.texts.entries;
    let mut left: Vec<_> = outcome
        .logs
        .iter()
        .flat_map(|(program, log)| log.shots.iter().map(move |shot| (*program, shot, shot.entries.clone())))
        .collect();
    let mut pages = Vec::new();
    while let Some(best) = (0..left.len()).min_by_key(|&index| Reverse(left[index].2.len())) {
        let (program, shot, new) = left.remove(best);
        let new_entries: Vec<_> = new.iter().map(|&index| &entries[index]).collect();
        let is_help = new.iter().any(|index| outcome.texts.help_pages.contains(index));
        let rows = if pages.len() < MAX_SCREENS || is_help {
            cropped(shot, &new_entries)
        } else {
            excerpt(shot, &new_entries)
        };
        let main = *new.iter().max_by_key(|&&index| entries[index].english.len()).expect("it adds a text");
        pages.push(((program, main), rows));
        left.retain_mut(|(.., others)| {
            others.retain(|index| !new.contains(index));
            !others.is_empty()
        });
    }
    pages.sort();

    let mut sheet = format!("{}\nRows with no words are left out.\n", outcome.summary());
    for ((program, main), rows) in pages {
        let _ = writeln!(sheet, "\n# {program}, {}\n{}", entries[main].reference, rows.join("\n"));
    }
    sheet += "\n# Never shown\n";
    let shown: BTreeSet<usize> = outcome.shown();
    for (_, entry) in entries.iter().enumerate().filter(|(index, _)| !shown.contains(index)) {
        let _ = writeln!(sheet, "\n{:?}\n{:?}", entry.english, entry.translation);
    }
    sheet
}

/// Returns the open window, or the whole screen if one of the entries is outside it.
fn cropped(shot: &Shot, entries: &[&Entry]) -> Vec<String> {
    let window = shot.window;
    let crop = |row: &String| row.chars().skip(window.x).take(window.width).collect::<String>();
    let inside: Vec<String> = shot.rows[window.y..window.bottom()].iter().map(crop).collect();
    let text = inside.join("\n");
    let rows = if entries.iter().all(|entry| entry.is_in(&text)) { &inside } else { &shot.rows };
    rows.iter().filter(|row| row.contains(char::is_alphanumeric)).map(|row| row.trim_end().into()).collect()
}

/// Returns the rows that have the most of the entries' words.
fn excerpt(shot: &Shot, entries: &[&Entry]) -> Vec<String> {
    let rows = cropped(shot, entries);
    let is_wanted = |row: &&String| {
        entries.iter().any(|entry| {
            let best = rows.iter().map(|row| entry.overlap(row)).max().unwrap_or(0);
            2 * entry.overlap(row) > best
        })
    };
    rows.iter().filter(is_wanted).cloned().collect()
}
