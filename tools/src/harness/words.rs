//! Ways to try the word games without their screens, for tests and benchmarks.

use game_night::games::elite::{Direction, Filter};
use game_night::games::hangman::Familiarity;
use game_night::games::hangman::alphabet::Alphabet;
use game_night::games::hangman::bank::{self, Bank, Level};
use game_night::games::hangman::puzzle::{Guess, MissLimit, Puzzle, RepeatRule, State};
use game_night::games::hangman::solver::Solver;
use game_night::games::hangman::word::Word;
use game_night::text::Language;

use super::scripted::Disk;

/// Runs bytes through Elite's filter.
pub fn translate(bytes: impl AsRef<[u8]>, direction: Direction) -> Vec<u8> {
    let (mut filter, mut result) = (Filter::new(direction, bytes.as_ref()), Vec::new());
    filter.feed(bytes.as_ref(), &mut |byte| result.push(byte)).expect("it is text");
    filter.finish(&mut |byte| result.push(byte)).expect("it is text");
    result
}

/// A word of a built-in category.
pub struct ShippedWord {
    pub word: Word,
    pub clue: String,
    pub category: String,
    pub level: Level,
}

/// Returns each language that has built-in words.
pub fn word_languages() -> impl Iterator<Item = Language> {
    let language_of = |name: &str| Language::parse(name.strip_prefix("WORDS.")?);
    bank::FILES.iter().map(move |(name, _)| language_of(name).unwrap_or(Language::ENGLISH))
}

pub fn alphabet(language: Language) -> Alphabet {
    load_bank(language).0.alphabet()
}

fn load_bank(language: Language) -> (Bank, Disk) {
    let mut disk = Disk::with_assets();
    let mut bank = Bank::default();
    bank.load(&mut disk, language).expect("the built-in words load");
    (bank, disk)
}

pub fn shipped_words(language: Language) -> Vec<ShippedWord> {
    let (bank, mut disk) = load_bank(language);
    let mut words = Vec::new();
    for category in bank.categories() {
        for level in Level::ALL {
            let mut add = |word: &Word, clue: &[u8]| {
                let clue = String::from_utf8_lossy(clue).into();
                words.push(ShippedWord { word: word.clone(), clue, category: category.name().to_string(), level });
            };
            bank.read(&mut disk, category.words(level), &mut add).expect("the built-in words can be read");
        }
    }
    words
}

/// The computer as guesser, with the words that are shipped.
pub struct Guesser {
    /// Every word that it is given.
    pub vocabulary: Vec<(Word, Familiarity)>,
    alphabet: Alphabet,
    solver: Solver,
}

impl Guesser {
    pub fn new(language: Language) -> Self {
        let (bank, mut disk) = load_bank(language);
        let mut vocabulary = Vec::new();
        for (section, familiarity) in bank.vocabulary() {
            bank.read(&mut disk, section, &mut |word, _| vocabulary.push((word.clone(), familiarity)))
                .expect("the built-in words can be read");
        }
        Self { vocabulary, alphabet: bank.alphabet(), solver: Solver::default() }
    }

    /// Returns how many wrong guesses the computer makes on this word.
    pub fn misses(&mut self, word: &Word) -> u8 {
        let mut puzzle = Puzzle::new(word.clone(), MissLimit::default(), self.alphabet);
        while puzzle.state() == State::InProgress {
            let view = puzzle.view();
            if self.solver.needs_words(&view) {
                self.solver.read_words(&view, |on_word| {
                    for (word, familiarity) in &self.vocabulary {
                        on_word(word, *familiarity);
                    }
                });
            }
            let letter = self.solver.guess(&view, puzzle.misses_left()).expect("a letter of the word is left");
            puzzle.guess(&Guess::Letter(letter), RepeatRule::Strict);
        }
        puzzle.misses()
    }

    /// Removes every tenth word from a new guesser's vocabulary, and returns those of four letters or more.
    pub fn hold_out_words(&mut self) -> Vec<Word> {
        let mut numbers = 0_usize..;
        let removed =
            self.vocabulary.extract_if(.., |_| numbers.next().is_some_and(|number| number.is_multiple_of(10)));
        removed.map(|(word, _)| word).filter(|word| word.letter_count() >= 4).collect()
    }
}
