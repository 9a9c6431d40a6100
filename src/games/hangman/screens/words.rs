//! A person types the words, with everyone else in the room.

use core::fmt::{self, Display};

use super::autosave::Autosave;
use super::page::{self, Flow, MAIN_MENU, item_letter};
use super::review::{ReviewAction, ReviewList};
use super::saving_words;
use crate::games::hangman::game::{MAX_WORDS, Words};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::name::Name;
use crate::games::hangman::word::{self, BadWord, MAX_WORD_LENGTH, Word};
use crate::text::{self, cp437};
use crate::ui::{Button, Field, Ink, Ui, UiResult, dialog};

const LIST: ReviewList = ReviewList { noun: text!("word"), max_items: MAX_WORDS, is_secret: true, top: 9 };

pub(super) enum WordInput {
    Word(Word),
    Blank,
    Canceled,
}

/// Returns a field that accepts only what a word or a phrase can have.
pub(super) fn word_field() -> Field {
    Field::new("", MAX_WORD_LENGTH).filtered(|character| match word::codes_for(character) {
        Some(_) => Ok(cp437::capital(character)),
        None => Err(text!("A word has only letters, spaces and punctuation.")),
    })
}

/// Asks for one word, in the open window.
pub(super) fn ask_word(ui: &mut Ui, question: &dyn Display, field: &mut Field, back: Button) -> UiResult<WordInput> {
    while page::edit(ui, field, question, back)? == Flow::Continue {
        match Word::parse(field.text().chars()) {
            Ok(word) => return Ok(WordInput::Word(word)),
            Err(_) if field.text().is_empty() => return Ok(WordInput::Blank),
            Err(BadWord::TooLong) => ui.warn(text!("A word has up to {MAX_WORD_LENGTH} characters.")),
            Err(_) => ui.warn(text!("A word needs at least one letter.")),
        }
    }
    Ok(WordInput::Canceled)
}

/// Has a person fill `words` for a new game, and check them.
pub(super) fn ask_all(ui: &mut Ui, save: &Autosave, setter: &Name, words: &mut Words) -> UiResult<Flow> {
    ui.set_help(Topic::MysteryWords);
    let mut field = word_field().secret();
    while !words.is_full() {
        match ask_listed_word(ui, setter, words, words.len(), &mut field, MAIN_MENU)? {
            WordInput::Word(word) => {
                words.push(word).expect("the list is not full");
                field = word_field().secret();
            }
            WordInput::Blank if words.is_empty() => ui.warn(text!("Enter at least one word.")),
            WordInput::Blank => break,
            WordInput::Canceled => {
                if confirm_discard(ui, words)? {
                    return Ok(Flow::Back);
                }
            }
        }
    }
    review(ui, save, setter, words)
}

/// Shows the words so far, and asks for the one at `index`.
fn ask_listed_word(
    ui: &mut Ui,
    setter: &Name,
    words: &[Word],
    index: usize,
    field: &mut Field,
    back: Button,
) -> UiResult<WordInput> {
    let mut body = page::open(ui, text!("Mystery words"));
    body.put(1, 1, Ink::Strong, text!("{setter}, please enter up to {MAX_WORDS} mystery words."));
    body.put(1, 3, Ink::Plain, text!("To enter fewer, press Enter on an empty entry."));
    body.put(1, 4, Ink::Plain, text!("What you type stays hidden, unless you peek with Tab."));
    LIST.draw(&mut body, words.iter().map(stars));
    loop {
        let input = ask_word(ui, &text!("Word {} of {MAX_WORDS}:", index + 1), field, back)?;
        if let WordInput::Word(word) = &input
            && let Some(duplicate) = (0..words.len()).find(|&other| other != index && words[other] == *word)
        {
            let question = text!("That is word {} already. Use it twice?", item_letter(duplicate));
            if !dialog::confirm(ui, text!("Same word"), question)? {
                field.select_all();
                continue;
            }
        }
        return Ok(input);
    }
}

fn review(ui: &mut Ui, save: &Autosave, setter: &Name, words: &mut Words) -> UiResult<Flow> {
    let mut is_peeking = false;
    loop {
        let mut body = page::open(ui, text!("Check the words"));
        body.put(1, 1, Ink::Strong, text!("{setter}, are these right?"));
        let action = if is_peeking {
            body.put(1, 3, Ink::Plain, text!("Tab hides them again."));
            LIST.ask(ui, words.iter())?
        } else {
            body.put(1, 3, Ink::Plain, text!("When nobody is looking, Tab shows them."));
            LIST.ask(ui, words.iter().map(stars))?
        };
        is_peeking = !is_peeking && action == ReviewAction::Peek;
        match action {
            ReviewAction::Done => {
                if save.confirm_new_game(ui)? {
                    return Ok(Flow::Continue);
                }
            }
            ReviewAction::Back => {
                if confirm_discard(ui, words)? {
                    return Ok(Flow::Back);
                }
            }
            ReviewAction::Peek => {}
            ReviewAction::Save => saving_words::run(ui, words)?,
            ReviewAction::Delete(_) if words.len() == 1 => ui.warn(text!("A game needs at least one word.")),
            ReviewAction::Delete(index) => {
                words.remove(index);
            }
            ReviewAction::Edit(index) => edit_word(ui, setter, words, index)?,
        }
    }
}

/// Changes the word at `index`, or adds one if that is past the end.
fn edit_word(ui: &mut Ui, setter: &Name, words: &mut Words, index: usize) -> UiResult {
    let mut field = word_field().secret();
    if let Some(word) = words.get(index) {
        field.prefill(&text::format::<{ 2 * MAX_WORD_LENGTH }>(word));
    }
    if let WordInput::Word(word) = ask_listed_word(ui, setter, words, index, &mut field, Button::BACK)? {
        match words.get_mut(index) {
            Some(old) => *old = word,
            None => words.push(word).expect("no word is asked for when the list is full"),
        }
    }
    Ok(())
}

/// Shows a star for each character of a word.
fn stars(word: &Word) -> impl Display {
    let length = word.as_bytes().len();
    fmt::from_fn(move |f| write_text!(f, "{:*<length$}", ""))
}

fn confirm_discard(ui: &mut Ui, words: &[Word]) -> UiResult<bool> {
    Ok(words.is_empty()
        || dialog::confirm(ui, text!("Main menu"), text!("Throw away the words that you have entered?"))?)
}
