//! The computer as guesser, with the files that its words come from and the one that it learns in.

use super::Ui;
use super::catalog::{Catalog, Search};
use super::reading::{self, READING};
use super::used_words::UsedWords;
use crate::games::hangman::alphabet::{Alphabet, Letter};
use crate::games::hangman::candidates::Familiarity;
use crate::games::hangman::list::{self, Answers, Columns, Item, ListError, Separator};
use crate::games::hangman::puzzle::PuzzleView;
use crate::games::hangman::solver::Solver;
use crate::games::hangman::word::{MAX_WORD_LENGTH, Word};
use crate::machine::{Access, File, FileError, FileName, Files};
use crate::text::{self, Language};
use crate::ui::{Interrupt, UiResult, progress, prompt};

const LEARNED_LAYOUT: Answers = Answers {
    code_page: None,
    separator: Some(Separator::Any),
    columns: Some(Columns::AllWords),
    heading_rows: Some(0),
};

/// Its parts are large, so its owner keeps them and lends them.
pub(super) struct ComputerPlayer<'a> {
    solver: &'a mut Solver,
    catalog: &'a mut Catalog,
    /// It is cleared when Esc stops a long list, so that none is read again.
    reads_lists: bool,
}

impl<'a> ComputerPlayer<'a> {
    pub(super) fn new(
        ui: &mut Ui,
        solver: &'a mut Solver,
        catalog: &'a mut Catalog,
        used: &mut UsedWords,
    ) -> UiResult<Self> {
        catalog.load(ui, Search::Everything)?;
        if !catalog.lists.is_empty() {
            used.refresh(ui);
        }
        Ok(Self { solver, catalog, reads_lists: true })
    }

    /// Returns the next letter to try, or `None` if all have been tried.
    pub(super) fn guess(
        &mut self,
        ui: &mut Ui,
        used: &mut UsedWords,
        view: &PuzzleView,
        misses_left: u8,
    ) -> UiResult<Option<Letter>> {
        if self.solver.needs_words(view) {
            prompt::status(ui, text!("Let me think..."));
            match self.solver.read_words(view, |on_word| read_words(ui, self.catalog, used, self.reads_lists, on_word))
            {
                Ok(()) => {}
                Err(Stop::Escape) => self.reads_lists = false,
                Err(Stop::Interrupted(interrupt)) => return Err(interrupt),
            }
        }
        Ok(self.solver.guess(view, misses_left))
    }

    /// Returns how many known words fit the puzzle before the last guess.
    pub(super) fn words_in_mind(&self) -> usize {
        self.solver.candidate_count()
    }
}

/// Why not all the words were read.
enum Stop {
    Escape,
    Interrupted(Interrupt),
}

/// Reads every word that the computer knows. It fails only if it is stopped: a file that cannot be read just makes the
/// computer's guesses worse.
fn read_words(
    ui: &mut Ui,
    catalog: &Catalog,
    used: &mut UsedWords,
    reads_lists: bool,
    on_word: &mut dyn FnMut(&Word, Familiarity),
) -> Result<(), Stop> {
    let bank = &catalog.bank;
    let sections = bank.vocabulary();
    for (index, (section, familiarity)) in sections.into_iter().enumerate() {
        progress::bar(ui, READING, index, sections.len());
        let _ = bank.read(ui.files(), section, &mut |word, _| on_word(word, familiarity));
    }
    let mut read_list = |name: &str, answers, familiarity| {
        let result = reading::read(ui, name, answers, &mut |item| {
            if let Item::Entry { word, .. } = item {
                on_word(word, familiarity);
            }
        });
        match result {
            Err(interrupt) => Err(Stop::Interrupted(interrupt)),
            Ok(Err(ListError::Stopped)) => Err(Stop::Escape),
            Ok(_) => Ok(()),
        }
    };
    read_list(&learned_file(catalog.language), LEARNED_LAYOUT, Familiarity::Learned)?;
    for name in catalog.lists.iter() {
        if reads_lists && !list::has_extension(&name, list::TEXT_EXTENSION) {
            read_list(&name, used.answers(&name), Familiarity::Listed)?;
        }
    }
    Ok(())
}

/// Returns the name of the word list that has the words that have beaten the computer.
fn learned_file(language: Language) -> FileName {
    if language == Language::ENGLISH {
        text::format(english!("HANGMAN2.LRN"))
    } else {
        text::format(english!("WORDS-{language}.LRN"))
    }
}

/// Remembers a word that has beaten the computer, and says so.
pub(super) fn learn(ui: &mut Ui, word: &Word, alphabet: &Alphabet) -> UiResult {
    let name = learned_file(alphabet.language());
    let mut is_known = false;
    // If the file cannot be read, writing it will say why.
    let _ = reading::read(ui, &name, LEARNED_LAYOUT, &mut |item| {
        is_known |= matches!(item, Item::Entry { word: known, .. } if known == word);
    })?;
    match if is_known { Ok(()) } else { append(ui.files(), &name, word) } {
        Ok(()) => ui.announce(text!("I will remember {word}.")),
        Err(error) => ui.warn(text!("I cannot remember that word: {error}.")),
    }
    Ok(())
}

#[inline(never)] // Holds a sector.
fn append(files: &mut dyn Files, name: &str, word: &Word) -> Result<(), FileError> {
    let access = if files.exists(name)? { Access::Update } else { Access::Create };
    File::with(files, name, access, |file| {
        while file.read(&mut [0; 512])? > 0 {}
        // The line ending comes first, in case an editor left none after the last word.
        file.write(text::format::<{ 2 * MAX_WORD_LENGTH + 2 }>(english!("\r\n{word}")).as_bytes())
    })
}
