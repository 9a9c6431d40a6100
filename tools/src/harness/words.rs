//! Ways to try the word games without their screens, for tests and benchmarks.

use game_night::games::elite::{Direction, Filter};
use game_night::games::hangman::list;
use game_night::games::hangman::puzzle::{Puzzle, RepeatRule};
use game_night::games::hangman::solver::Solver;
use game_night::games::hangman::word::Word;
use game_night::machine::{FileName, Files};

use super::scripted::Disk;

/// Runs bytes through Elite's filter.
pub fn translate(bytes: impl AsRef<[u8]>, direction: Direction) -> Vec<u8> {
    let (mut filter, mut result) = (Filter::new(direction, bytes.as_ref()), Vec::new());
    filter.feed(bytes.as_ref(), &mut |byte| result.push(byte));
    filter.finish(&mut |byte| result.push(byte));
    result
}

/// The computer as guesser, with the lists that are shipped.
pub struct Guesser {
    disk: Disk,
    lists: Vec<FileName>,
    solver: Solver,
}

impl Default for Guesser {
    fn default() -> Self {
        let mut disk = Disk::with_assets();
        let mut lists = Vec::new();
        disk.list(list::EXTENSION, &mut |name| lists.push(name.parse().expect("a DOS name fits")))
            .expect("memory can be read");
        lists.sort();
        Self { disk, lists, solver: Solver::default() }
    }
}

impl Guesser {
    pub fn shipped_words(&mut self) -> Vec<Word> {
        let mut words = Vec::new();
        for name in &self.lists {
            assert_eq!(list::read(&mut self.disk, name, |word| words.push(word.clone())), Ok(None), "{name}");
        }
        words
    }

    /// Returns how many wrong guesses the computer makes on this word.
    pub fn misses(&mut self, word: &Word) -> u8 {
        let mut puzzle = Puzzle::new(word.clone());
        let mut read_lists = |on_word: &mut dyn FnMut(&Word)| {
            for name in &self.lists {
                list::read(&mut self.disk, name, &mut *on_word).expect("a shipped list can be read");
            }
        };
        while let Some(letter) = self.solver.guess(&puzzle.view(), &mut read_lists) {
            if puzzle.guess(letter, RepeatRule::Strict).is_none() {
                break;
            }
        }
        puzzle.misses()
    }
}
