//! Playing alone: the word in play, streaks and best scores, the word of the day, and a match against the computer.

use core::cmp::Ordering;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::bank::Level;
use super::list;
use super::puzzle::{Puzzle, State, USUAL_MISSES};
use crate::machine::{DateTime, FileName};

/// In each round of a match, the player guesses a word and then the computer does.
pub(super) const MATCH_ROUNDS: usize = 3;
/// There is a record for each level, and one for people's own lists.
pub(super) const RECORD_COUNT: usize = Level::COUNT + 1;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Solo {
    /// The word that is being guessed.
    pub(super) deal: Option<Deal>,
    pub(super) records: [Record; RECORD_COUNT],
    pub(super) daily: DailyRecord,
    /// The misses so far in a match that is being played: the player's and the computer's by turns.
    pub(super) current_match: Option<Vec<u8, { 2 * MATCH_ROUNDS }>>,
    pub(super) matches: MatchRecord,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Deal {
    pub(super) puzzle: Puzzle,
    pub(super) category: FileName,
    /// `None` for a word from someone's own list.
    pub(super) level: Option<Level>,
    pub(super) has_clue: bool,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Streak,
    /// It holds the [`day_number`].
    WordOfTheDay(u32),
    Match,
}

/// A streak is the words solved since the last one that was lost. Its score is their points.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) streak: u16,
    pub(super) score: u16,
    pub(super) best_streak: u16,
    pub(super) best_score: u16,
    pub(super) words: Tally,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) solved: u16,
    pub(super) played: u16,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct DailyRecord {
    /// For each level, the last day whose word was played.
    last_days: [u32; Level::COUNT],
    pub(super) words: Tally,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct MatchRecord {
    pub(super) won: u16,
    pub(super) tied: u16,
    pub(super) lost: u16,
}

fn add(count: &mut u16, more: u16) {
    *count = count.saturating_add(more);
}

/// Returns a number that is different for each date, and never zero.
pub(super) fn day_number(now: DateTime) -> u32 {
    (u32::from(now.year) * 12 + u32::from(now.month)) * 31 + u32::from(now.day) + 1
}

/// Returns which of `count` words is a day's. No word comes again until all have, and each is far from the last.
pub(super) fn word_of_the_day(day: u32, count: u32) -> u32 {
    /// A prime that is larger than any count.
    const STRIDE: u32 = 65_521;
    day % count * (STRIDE % count) % count
}

/// Returns what a solved word adds to the score. It does not depend on the misses allowed, so scores can be compared.
pub(super) fn points(puzzle: &Puzzle) -> u16 {
    USUAL_MISSES.saturating_sub(puzzle.misses()).max(1).into()
}

impl Deal {
    /// Returns its index in [`Solo::records`].
    pub(super) fn record_index(&self) -> usize {
        self.level.map_or(Level::COUNT, |level| level as usize)
    }
}

impl Tally {
    fn keep_larger(&mut self, other: Self) {
        if other.played > self.played {
            *self = other;
        }
    }

    fn count(&mut self, is_solved: bool) {
        add(&mut self.played, 1);
        add(&mut self.solved, is_solved.into());
    }
}

impl Solo {
    /// Returns whether a word has been begun, or a match has.
    pub(super) fn is_in_progress(&self) -> bool {
        self.current_match.is_some() || self.deal.as_ref().is_some_and(|deal| deal.puzzle.is_begun())
    }

    /// Takes each of another window's records that is better than this one's.
    pub(super) fn keep_best_of(&mut self, other: &Self) {
        for (own, other) in self.records.iter_mut().zip(&other.records) {
            (own.streak, own.score) = (own.streak, own.score).max((other.streak, other.score));
            own.best_streak = own.best_streak.max(other.best_streak);
            own.best_score = own.best_score.max(other.best_score);
            own.words.keep_larger(other.words);
        }
        for (own, &other) in self.daily.last_days.iter_mut().zip(&other.daily.last_days) {
            *own = other.max(*own);
        }
        self.daily.words.keep_larger(other.daily.words);
        self.matches.won = self.matches.won.max(other.matches.won);
        self.matches.tied = self.matches.tied.max(other.matches.tied);
        self.matches.lost = self.matches.lost.max(other.matches.lost);
    }

    pub(super) fn has_played_word_of(&self, day: u32, level: Level) -> bool {
        self.daily.last_days[level as usize] == day
    }

    /// Counts the word in play, as lost unless it is solved, and removes it.
    pub(super) fn finish_word(&mut self) {
        let Some(deal) = self.deal.take() else { return };
        let is_solved = deal.puzzle.state() == State::Solved;
        match deal.purpose {
            Purpose::Streak => {
                let record = &mut self.records[deal.record_index()];
                record.words.count(is_solved);
                if is_solved {
                    add(&mut record.streak, 1);
                    add(&mut record.score, points(&deal.puzzle));
                    record.best_streak = record.best_streak.max(record.streak);
                    record.best_score = record.best_score.max(record.score);
                } else {
                    record.streak = 0;
                    record.score = 0;
                }
            }
            Purpose::WordOfTheDay(day) => {
                self.daily.words.count(is_solved);
                if let Some(level) = deal.level {
                    self.daily.last_days[level as usize] = day;
                }
            }
            Purpose::Match => self.add_match_score(deal.puzzle.misses()),
        }
    }

    pub(super) fn add_match_score(&mut self, misses: u8) {
        if let Some(scores) = &mut self.current_match {
            // A match that is full is only waiting for its result to be shown.
            let _ = scores.push(misses);
        }
    }

    /// Returns the player's misses and the computer's, in the match so far.
    pub(super) fn match_totals(&self) -> [u32; 2] {
        let mut totals = [0; 2];
        for (index, &misses) in self.current_match.iter().flatten().enumerate() {
            totals[index % 2] += u32::from(misses);
        }
        totals
    }

    /// Ends the match. `player` is how the player's misses compare with the computer's.
    pub(super) fn finish_match(&mut self, player: Ordering) {
        let count = match player {
            Ordering::Less => &mut self.matches.won,
            Ordering::Equal => &mut self.matches.tied,
            Ordering::Greater => &mut self.matches.lost,
        };
        add(count, 1);
        self.current_match = None;
        self.deal = None;
    }

    pub(super) fn is_legal(&self) -> bool {
        self.deal.as_ref().is_none_or(|deal| deal.puzzle.is_legal() && list::has_legal_name(&deal.category))
    }
}
