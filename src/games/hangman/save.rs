//! What Hangman saves between runs. The record of used words is a separate file; see `setter`.

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

use super::bank::Level;
use super::game::{Game, MAX_WORDS};
use super::interview::Interview;
use super::list;
use super::name::{Name, Names};
use super::puzzle::{MissLimit, Puzzle, RepeatRule};
use super::solo::Solo;
use super::word::{MAX_WORD_LENGTH, Word};
use crate::machine::FileName;
use crate::storage::records::SaveFormat;
use crate::text;

pub(super) const FILE: &str = "HANGMAN2.SAV";
pub(super) const SPARE_FILE_COUNT: usize = 9;

/// Returns the files for a window that finds another window's save in the usual one.
pub(super) fn spare_files() -> impl Iterator<Item = FileName> {
    (1..=SPARE_FILE_COUNT).map(|number| text::format(english!("HANGMAN2.SV{number}")))
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Save {
    /// The person who sets the words comes first.
    pub(super) roster: Names,
    pub(super) repeat_rule: RepeatRule,
    pub(super) word_options: WordOptions,
    /// The game in progress, or the last one with its scores.
    pub(super) game: Option<Game>,
    pub(super) picture: Picture,
    pub(super) miss_limit: MissLimit,
    pub(super) class: ClassOptions,
    pub(super) solo: Solo,
    /// Class mode's own list, level and number of words. Until it has any, it starts from `word_options`.
    pub(super) class_words: Option<WordOptions>,
    /// The words that a person is in the middle of typing for a new game.
    pub(super) typed_words: Vec<Word, MAX_WORDS>,
    /// The index among those of a word that has not been entered yet, and what there is of it.
    pub(super) half_typed: Option<(u8, HalfTyped)>,
    pub(super) computer_turn: ComputerTurn,
    /// The computer's turn in a match.
    pub(super) match_turn: ComputerTurn,
    /// The word that a person only thinks of.
    pub(super) interview: Option<Interview>,
}

/// A word or an alphabet, in a save. With one type for them all, the PC has the code to store it only once.
pub(super) type ShortBytes = Vec<u8, { HalfTyped::MAX_SIZE }, u8>;

/// The text of a field that is secret. Its bytes are inverted, which keeps it from being read with `TYPE`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct HalfTyped(ShortBytes);

impl HalfTyped {
    const MAX_SIZE: usize = 2 * MAX_WORD_LENGTH;

    pub(super) fn new(text: &str) -> Self {
        Self(text.bytes().take(Self::MAX_SIZE).map(|byte| !byte).collect())
    }

    pub(super) fn text(&self) -> String<{ Self::MAX_SIZE }, u8> {
        String::from_utf8(self.0.iter().map(|byte| !byte).collect()).unwrap_or_default()
    }
}

/// How far the computer has come with a word that a person types for it.
#[derive(Serialize, Deserialize)]
pub(super) enum ComputerTurn {
    Typing(HalfTyped),
    /// It holds the puzzle before the guess that is on the screen. The computer makes that guess again to show it.
    Guessing(Puzzle),
}

impl Default for ComputerTurn {
    fn default() -> Self {
        Self::Typing(HalfTyped::default())
    }
}

impl ComputerTurn {
    pub(super) fn is_begun(&self) -> bool {
        !matches!(self, Self::Typing(typed) if typed.0.is_empty())
    }

    fn is_legal(&self) -> bool {
        !matches!(self, Self::Guessing(puzzle) if !puzzle.is_legal())
    }
}

/// What shows the misses.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Picture {
    #[default]
    Gallows,
    Snowman,
}

/// Who guesses in class mode.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct ClassOptions {
    /// The roster guesses, instead of teams.
    pub(super) uses_roster: bool,
    /// `None` until it has been chosen.
    team_count: Option<u8>,
}

impl ClassOptions {
    pub(super) const MAX_TEAMS: u8 = 6;

    pub(super) fn team_count(&self) -> u8 {
        self.team_count.unwrap_or(2)
    }

    /// Adds a team, or goes from the most back to one.
    pub(super) fn change_team_count(&mut self) {
        self.team_count = Some(self.team_count() % Self::MAX_TEAMS + 1);
    }
}

/// The options for a game in which the computer sets the words.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct WordOptions {
    /// The whole roster guesses, instead of one person alone.
    pub(super) is_for_everyone: bool,
    /// `None` mixes all the lists.
    pub(super) category: Option<FileName>,
    pub(super) level: Level,
    pub(super) word_count: u8,
    pub(super) is_sly: bool,
}

impl Default for WordOptions {
    fn default() -> Self {
        Self { is_for_everyone: false, category: None, level: Level::Age6, word_count: 3, is_sly: false }
    }
}

impl WordOptions {
    fn is_legal(&self) -> bool {
        (1..=MAX_WORDS).contains(&self.word_count.into()) && self.category.as_ref().is_none_or(list::has_legal_name)
    }
}

impl Save {
    pub(super) fn options(&self, is_class: bool) -> &WordOptions {
        self.class_words.as_ref().filter(|_| is_class).unwrap_or(&self.word_options)
    }

    pub(super) fn options_mut(&mut self, is_class: bool) -> &mut WordOptions {
        if is_class {
            self.class_words.get_or_insert_with(|| self.word_options.clone())
        } else {
            &mut self.word_options
        }
    }

    /// Writes it into a record's body, and returns its length. Beside the very largest game, typed words may not all fit,
    /// nor the last categories of a class whose lists have only accented letters in their names.
    pub(super) fn encode(&mut self, body: &mut [u8]) -> usize {
        loop {
            if let Ok(bytes) = postcard::to_slice(self, body) {
                return bytes.len();
            }
            body.fill(0);
            if self.typed_words.pop().is_none() {
                self.game.as_mut().and_then(Game::forget_last_category).expect("the rest fits in a record");
            }
        }
    }

    pub(super) fn computer_turn_mut(&mut self, is_match: bool) -> &mut ComputerTurn {
        if is_match { &mut self.match_turn } else { &mut self.computer_turn }
    }

    pub(super) fn has_typed_words(&self) -> bool {
        !self.typed_words.is_empty() || self.half_typed.is_some()
    }

    pub(super) fn unfinished_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| !game.is_over())
    }
}

impl SaveFormat for Save {
    const SIGNATURE: [u8; 8] = *b"GN-HANGM";
    /// Version 2 only adds fields at the end, whose zeros are their defaults, so all are read in the same way.
    /// It is another version because its words may have spaces and accents. In version 3 a puzzle has an alphabet.
    const VERSION: u16 = 3;

    fn is_legal(&self) -> bool {
        self.roster.len() != 1
            && self.roster.iter().all(Name::is_legal)
            && self.word_options.is_legal()
            && self.class_words.as_ref().is_none_or(WordOptions::is_legal)
            && self.game.as_ref().is_none_or(Game::is_legal)
            && self.miss_limit.is_legal()
            && (1..=ClassOptions::MAX_TEAMS).contains(&self.class.team_count())
            && self.solo.is_legal()
            && self.computer_turn.is_legal()
            && self.match_turn.is_legal()
            && self.interview.as_ref().is_none_or(Interview::is_legal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hangman::alphabet::Alphabet;
    use crate::games::hangman::game::{Format, Rules};
    use crate::games::hangman::name::MAX_PLAYERS;
    use crate::storage::records::BODY_SIZE;

    #[test]
    fn the_largest_save_fits_a_record() {
        let roster: Names = (0..MAX_PLAYERS).map(|_| Name::new("é".repeat(Name::MAX_LENGTH))).collect();
        let word = Word::new(&[b'A'; MAX_WORD_LENGTH]).unwrap();
        let typed = || HalfTyped::new(&"É".repeat(MAX_WORD_LENGTH));
        let mut interview = Interview::new(MAX_WORD_LENGTH, Alphabet::ENGLISH, MissLimit::default());
        for letter in Alphabet::ENGLISH.letters() {
            let _ = interview.answer(letter, 0);
        }
        interview.marks.places = u32::MAX;
        interview.typed = typed();
        for (guessers, words, format, file) in [
            (15, 12, Format::OneAtATime, "╔╔╔╔╔╔╔╔.LST"),
            (15, MAX_WORDS, Format::Class, "SPELLING.LST"),
            (15, 3, Format::Sly, "╔╔╔╔╔╔╔╔.LST"),
            (12, 4, Format::Sly, "╔╔╔╔╔╔╔╔.LST"),
            (4, 12, Format::Sly, "╔╔╔╔╔╔╔╔.LST"),
        ] {
            let file = FileName::try_from(file).unwrap();
            let rules = Rules { format, ..Rules::default() };
            let mut game =
                Game::new(&roster[..guessers], &vec![word.clone(); words], &vec![file.clone(); words], rules);
            while !game.is_over() {
                game.give_up();
            }
            let word_options = WordOptions { category: Some(file.clone()), ..WordOptions::default() };
            let save = Save {
                roster: roster.clone(),
                class_words: Some(word_options.clone()),
                word_options,
                game: Some(game),
                half_typed: Some((0, typed())),
                computer_turn: ComputerTurn::Typing(typed()),
                match_turn: ComputerTurn::Typing(typed()),
                interview: Some(interview.clone()),
                ..Save::default()
            };
            assert!(save.is_legal());
            // Playing alone takes at most this much more than its empty value.
            assert!(postcard::to_slice(&save, &mut [0; BODY_SIZE - 160]).is_ok());
        }
    }

    #[test]
    fn a_class_game_whose_categories_do_not_fit_keeps_its_words() {
        let roster: Names = (0..MAX_PLAYERS).map(|_| Name::new("é".repeat(Name::MAX_LENGTH))).collect();
        let words = vec![Word::new(&[b'A'; MAX_WORD_LENGTH]).unwrap(); MAX_WORDS];
        let files = vec![FileName::try_from("╔╔╔╔╔╔╔╔.LST").unwrap(); MAX_WORDS];
        let game = Game::new(&roster, &words, &files, Rules { format: Format::Class, ..Rules::default() });
        let mut body = [0; BODY_SIZE - 160];
        Save { roster, game: Some(game), ..Save::default() }.encode(&mut body);
        assert_eq!(postcard::from_bytes::<Save>(&body).unwrap().game.unwrap().words(), words);
    }

    #[test]
    fn the_repeat_rule_is_stored_as_a_bool() {
        assert_eq!(postcard::from_bytes(&[0]), Ok(RepeatRule::Strict));
        assert_eq!(postcard::from_bytes(&[1]), Ok(RepeatRule::Forgiving));
    }
}
