//! Playing alone: one word after another for a streak, the word of the day, and the player's half of a match.

use core::cmp::Ordering;

use super::Ui;
use super::autosave::Autosave;
use super::board::{self, Board};
use super::catalog::{Catalog, Search};
use super::dealing::{self, ChosenWords, Dealer, Generator};
use super::guessing::{self, Action, Guessing, Layout, MAX_OTHER_KEYS};
use super::lookup::Source;
use super::options::{self, Mode};
use super::page::{self, Flow, MAIN_MENU};
use super::{best_scores, computer_match, reading};
use crate::games::hangman::bank::{self, Bank, Level};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{self, ShownText};
use crate::games::hangman::name::Names;
use crate::games::hangman::puzzle::{Puzzle, State};
use crate::games::hangman::save::Save;
use crate::games::hangman::solo::{self, Deal, Purpose};
use crate::machine::{FileError, Key};
use crate::ui::{Button, Ink, UiResult, dialog, progress, prompt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Leave,
    /// After a word is over.
    Continue,
    /// In a match, this gives up the match.
    AnotherWord,
    Options,
    WordOfTheDay,
    Match,
    BestScores,
}

/// Goes on with the saved word, or deals one at once, and plays until the player goes back to the menu.
pub(super) fn run(ui: &mut Ui, save: &mut Autosave, typed_names: &mut Names, seed: Option<u64>) -> UiResult {
    let generator = &mut dealing::new_generator(ui, seed);
    // A word that was dealt in another language stays only if it has been begun.
    save.data.solo.deal.take_if(|deal| !deal.puzzle.is_begun() && *deal.puzzle.alphabet() != save.alphabet);
    loop {
        save.note_move(ui)?;
        if save.data.solo.deal.is_none() && computer_match::play_until_players_turn(ui, save)? == Flow::Back {
            break;
        }
        ui.set_help(Topic::PlayAlone);
        if save.data.solo.deal.is_none() {
            deal(ui, save, generator)?;
        }
        let has_word = save.data.solo.deal.is_some();
        let command = if has_word { play_word(ui, save)? } else { Command::Options };
        match command {
            Command::Leave => break,
            Command::Options => {
                if options::set_up(ui, save, Mode::Alone, typed_names, seed)? == Flow::Continue {
                    give_up_word(ui, save)?;
                } else if !has_word {
                    break;
                }
            }
            Command::AnotherWord if save.data.solo.current_match.is_some() => {
                if dialog::confirm(ui, text!("Match"), text!("Give up the match? The computer will win it."))? {
                    save.data.solo.finish_match(Ordering::Greater);
                }
            }
            Command::AnotherWord => {
                give_up_word(ui, save)?;
            }
            Command::WordOfTheDay => deal_word_of_the_day(ui, save)?,
            Command::Match => {
                if computer_match::confirm_start(ui)? && give_up_word(ui, save)? {
                    save.data.solo.current_match = Some(heapless::Vec::new());
                }
            }
            Command::Continue | Command::BestScores => {}
        }
    }
    save.store(ui)
}

/// Chooses the next word. If it chooses none, the player has stopped it or been told why.
#[inline(never)] // The catalog is large.
fn deal(ui: &mut Ui, save: &mut Autosave, generator: &mut Generator) -> UiResult {
    prompt::status(ui, text!("Choosing a word..."));
    let catalog = &mut Catalog::new(&save.alphabet);
    catalog.load(ui, Search::BuiltIn)?;
    catalog.check(ui, &mut save.data.word_options.category)?;
    let options = &save.data.word_options;
    if catalog.is_empty() && options.category.is_none() {
        return Ok(());
    }
    save.used_words.refresh(ui);
    let chosen = &mut ChosenWords::default();
    Dealer { catalog, used: &mut save.used_words, generator, chosen }.deal(ui, options, 1)?;
    if let (Some(word), Some(category)) = (chosen.words.pop(), chosen.categories.pop()) {
        save.data.solo.deal = Some(Deal {
            puzzle: Puzzle::new(word, save.data.miss_limit, save.alphabet),
            level: bank::is_built_in(&category).then_some(options.level),
            category,
            has_clue: chosen.has_clues,
            purpose: if save.data.solo.current_match.is_some() { Purpose::Match } else { Purpose::Streak },
        });
        save.note_move(ui)?;
    }
    Ok(())
}

/// Deals today's word for the chosen level, which is the same on every computer.
#[inline(never)] // Holds the bank's index.
fn deal_word_of_the_day(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    let day = solo::day_number(ui.machine().now());
    let level = save.data.word_options.level;
    let purpose = Purpose::WordOfTheDay(day);
    if save.data.solo.has_played_word_of(day, level) {
        ui.warn(text!("You have played today's word at this level. A new one comes tomorrow."));
        return Ok(());
    } else if save.data.solo.deal.as_ref().is_some_and(|deal| deal.purpose == purpose) {
        ui.warn(text!("This is the word of the day."));
        return Ok(());
    }
    loop {
        match find_word_of_the_day(ui, save, day, level) {
            Ok(deal) => {
                if give_up_word(ui, save)? {
                    save.data.solo.deal = Some(deal);
                    save.note_move(ui)?;
                }
                return Ok(());
            }
            Err(error) if reading::confirm_retry(ui, &bank::file_name(save.alphabet.language()), error)? => {}
            Err(_) => return Ok(()),
        }
    }
}

fn find_word_of_the_day(ui: &mut Ui, save: &Autosave, day: u32, level: Level) -> Result<Deal, FileError> {
    progress::busy(ui, reading::READING);
    let mut bank = Bank::default();
    bank.load(ui.files(), save.alphabet.language())?;
    let count: u32 = bank.categories().iter().map(|category| category.words(level).word_count()).sum();
    let mut index = solo::word_of_the_day(day, count.max(1));
    for category in bank.categories() {
        let section = category.words(level);
        if let Some(later) = index.checked_sub(section.word_count()) {
            index = later;
            continue;
        }
        let mut found = None;
        bank.read(ui.files(), section, &mut |word, _| {
            if index == 0 {
                found = Some(word.clone());
            }
            index = index.wrapping_sub(1);
        })?;
        let puzzle = Puzzle::new(found.ok_or(FileError::Other)?, save.data.miss_limit, save.alphabet);
        let purpose = Purpose::WordOfTheDay(day);
        return Ok(Deal { puzzle, category: category.name(), level: Some(level), has_clue: true, purpose });
    }
    Err(FileError::Other)
}

/// Drops any word in play. One that has been begun counts as lost, so it asks first. Returns whether the word has gone.
fn give_up_word(ui: &mut Ui, save: &mut Autosave) -> UiResult<bool> {
    let solo = &mut save.data.solo;
    match &solo.deal {
        Some(deal) if deal.puzzle.is_begun() => {
            if !dialog::confirm(ui, text!("Another word"), text!("Give up this word? It will count as lost."))? {
                return Ok(false);
            }
            ui.announce(text!("That word was {}.", deal.puzzle.word()));
            solo.finish_word();
            save.note_move(ui)?;
        }
        _ => solo.deal = None,
    }
    Ok(true)
}

fn keys(is_match: bool) -> [(Button<'static>, Command); MAX_OTHER_KEYS] {
    let key = |number, label| Button::shortcut(Key::Function(number), label);
    [
        (MAIN_MENU, Command::Leave),
        (key(2, if is_match { text!("Give up the match") } else { text!("Another word") }), Command::AnotherWord),
        // Translators: "Another word", "Level", "Word of the day", "Match" and "Scores" share 46 columns.
        (key(3, text!("Level")).only_if(!is_match), Command::Options),
        (key(4, text!("Word of the day")).only_if(!is_match), Command::WordOfTheDay),
        (key(5, text!("Match")).only_if(!is_match), Command::Match),
        (key(6, text!("Scores")), Command::BestScores),
    ]
}

/// Plays the word that has been dealt, until a command comes.
#[inline(never)] // Holds the word and its clue.
fn play_word(ui: &mut Ui, save: &mut Autosave) -> UiResult<Command> {
    let Some(mut deal) = save.data.solo.deal.clone() else { return Ok(Command::Continue) };
    let category = deal.category.clone();
    let source = Source { category: &category, level: deal.level };
    let mut guessing = Guessing::new(Layout::Page, deal.has_clue.then_some(source));
    let keys = keys(deal.purpose == Purpose::Match);
    guessing.update_clue(ui, save, &deal.puzzle)?;
    while deal.puzzle.state() == State::InProgress {
        ui.set_help(Topic::PlayAlone);
        draw(ui, &save.data, &deal, &guessing.clue);
        match guessing.ask(ui, save, &deal.puzzle, &keys)? {
            Action::Guess(guess) => {
                let Some(outcome) = deal.puzzle.guess(&guess, save.data.repeat_rule) else { continue };
                Board::of(&deal.puzzle, save.data.picture).play_tune(ui, outcome);
                guessing::explain(ui, &guess, outcome);
                save.data.solo.deal = Some(deal.clone());
                save.note_move(ui)?;
            }
            Action::Other(Command::BestScores) => best_scores::show(ui, &save.data.solo)?,
            Action::Other(command) => return Ok(command),
            Action::Nothing => {}
        }
    }

    let best_before = save.data.solo.records[deal.record_index()].best_streak;
    save.data.solo.finish_word();
    save.store(ui)?;
    if best_before > 0 && save.data.solo.records[deal.record_index()].best_streak > best_before {
        ui.announce(text!("That is your longest streak yet!"));
    }
    let board = Board::of(&deal.puzzle, save.data.picture);
    draw(ui, &save.data, &deal, &guessing.clue);
    prompt::status(ui, board.result());
    // Reading the clue would cut the tune short.
    ui.finish_tune()?;
    guessing.update_clue(ui, save, &deal.puzzle)?;
    let next = match deal.purpose {
        Purpose::Match => text!("Press Enter for the computer's turn."),
        _ => text!("Press Enter for another word."),
    };
    let mut choices = [(page::CONTINUE, Command::Continue); MAX_OTHER_KEYS + 1];
    choices[1..].copy_from_slice(&keys);
    loop {
        ui.set_help(Topic::PlayAlone);
        draw(ui, &save.data, &deal, &guessing.clue);
        match prompt::ask(ui, text!("{} {next}", board.result()), &choices)? {
            Command::BestScores => best_scores::show(ui, &save.data.solo)?,
            command => return Ok(command),
        }
    }
}

fn draw(ui: &mut Ui, save: &Save, deal: &Deal, clue: &ShownText) {
    let category = list::title(ui.machine().files(), &deal.category);
    let today = ui.machine().now().day_only();
    let solo = &save.solo;
    let title = match deal.purpose {
        Purpose::Streak => text!("Play alone"),
        Purpose::WordOfTheDay(_) => text!("Word of the day"),
        Purpose::Match => text!("Match: your turn"),
    };
    let mut body = page::open(ui, title);
    Board::of(&deal.puzzle, save.picture).draw(&mut body);
    board::draw_clue(&mut body, clue);
    match deal.purpose {
        Purpose::Streak => {
            let record = &solo.records[deal.record_index()];
            // Translators: how many words were solved in a row. A note beside the picture has 15 columns.
            board::draw_note(&mut body, 0, text!("Streak"), &text!("{} (best {})", record.streak, record.best_streak));
            board::draw_note(&mut body, 1, text!("Score"), &text!("{} (best {})", record.score, record.best_score));
        }
        Purpose::WordOfTheDay(_) => {
            let words = solo.daily.words;
            board::draw_note(&mut body, 0, text!("Today"), &today);
            // Translators: at most 15 columns.
            board::draw_note(&mut body, 1, text!("Days solved"), &text!("{} of {}", words.solved, words.played));
        }
        Purpose::Match => {
            let [player, computer] = solo.match_totals();
            let uncounted = if deal.puzzle.state() == State::InProgress { deal.puzzle.misses() } else { 0 };
            board::draw_note(&mut body, 0, text!("You"), &board::misses(player + u32::from(uncounted)));
            // Translators: at most 15 columns.
            board::draw_note(&mut body, 1, text!("The computer"), &board::misses(computer));
        }
    }
    board::draw_note(&mut body, 2, text!("Category"), &category);
    if let Some(level) = deal.level {
        ui.corner(Ink::Strong, level.name());
    }
}
