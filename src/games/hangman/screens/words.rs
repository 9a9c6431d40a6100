//! A person types the words, with everyone else in the room.

use core::fmt::{self, Display};

use super::Ui;
use super::autosave::Autosave;
use super::letter_keys::with_digit_keys;
use super::page::{self, Flow, MAIN_MENU};
use super::review::{Items, ReviewAction, ReviewList};
use super::saving_words;
use crate::games::hangman::alphabet::Alphabet;
use crate::games::hangman::game::{MAX_WORDS_EACH, Words};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::name::Name;
use crate::games::hangman::word::{self, BadWord, MAX_WORD_LENGTH, Word};
use crate::text::{self, cp858};
use crate::ui::{Button, Field, Ink, Rect, UiResult, dialog};

const PAGE_SIZE: usize = MAX_WORDS_EACH;
const LIST_ROW: usize = 9;

/// Who is typing the words, and how many the game takes.
#[derive(Clone, Copy)]
pub(super) struct Setter<'a> {
    pub(super) name: &'a Name,
    pub(super) max_words: usize,
}

impl Setter<'_> {
    /// Returns the page of the list that has the word at this index.
    fn page_with(self, index: usize) -> ReviewList {
        let first = index - index % PAGE_SIZE;
        ReviewList { items: Items::Words, max_items: self.max_words, page_size: PAGE_SIZE, first, top: LIST_ROW }
    }
}

pub(super) enum WordInput {
    Word(Word),
    Blank,
    Canceled,
}

/// Returns a field that accepts only what a word or a phrase can have.
pub(super) fn word_field(alphabet: &Alphabet) -> Field {
    Field::new("", MAX_WORD_LENGTH).with_digit_letters(alphabet.own_letters()).filtered(|character| {
        match word::codes_for(character) {
            Some(_) => Ok(cp858::capital(character)),
            None => Err(text!("A word has only letters, spaces and punctuation.")),
        }
    })
}

/// Asks for one word, in the open window.
pub(super) fn ask_word(ui: &mut Ui, question: &dyn Display, field: &mut Field, back: Button) -> UiResult<WordInput> {
    let question = with_digit_keys(question, field.digit_letters());
    while page::edit(ui, field, &question, back)? == Flow::Continue {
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
pub(super) fn ask_all(ui: &mut Ui, save: &mut Autosave, setter: Setter, words: &mut Words) -> UiResult<Flow> {
    let count = save.data.typed_words.len();
    if count > setter.max_words {
        let question = text!("{count} words were typed for a class. Keep only the first {}?", setter.max_words);
        if !dialog::confirm(ui, text!("Mystery words"), question)? {
            return Ok(Flow::Back);
        }
    }
    words.extend(save.data.typed_words.iter().take(setter.max_words).cloned());
    if !words.is_empty() {
        ui.announce(text!("These words were typed last time, and not played."));
    }
    let flow = ask_and_review(ui, save, setter, words)?;
    // The caller saves this, together with any game that has the words now.
    save.data.typed_words.clear();
    Ok(flow)
}

fn ask_and_review(ui: &mut Ui, save: &mut Autosave, setter: Setter, words: &mut Words) -> UiResult<Flow> {
    ui.set_help(Topic::MysteryWords);
    let mut field = word_field(&save.alphabet).secret();
    while words.len() < setter.max_words {
        match ask_listed_word(ui, setter, words, words.len(), &mut field, MAIN_MENU)? {
            WordInput::Word(word) => {
                words.push(word).expect("the list is not full");
                save.keep_typed_words(ui, words)?;
                field = word_field(&save.alphabet).secret();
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
    setter: Setter,
    words: &[Word],
    index: usize,
    field: &mut Field,
    back: Button,
) -> UiResult<WordInput> {
    let mut body = page::open(ui, text!("Mystery words"));
    let mut top = body.part(Rect::new(1, 0, body.width() - 1, LIST_ROW));
    let y =
        top.paragraph(1, Ink::Strong, text!("{}, please enter up to {} mystery words.", setter.name, setter.max_words));
    let y = top.paragraph(y + 1, Ink::Plain, text!("To enter fewer, press Enter on an empty entry."));
    top.paragraph(y, Ink::Plain, text!("What you type stays hidden, unless you peek with Tab."));
    setter.page_with(index).draw(&mut body, words.iter().map(stars));
    loop {
        let input = ask_word(ui, &text!("Word {} of {}:", index + 1, setter.max_words), field, back)?;
        if let WordInput::Word(word) = &input
            && let Some(duplicate) = (0..words.len()).find(|&other| other != index && words[other] == *word)
        {
            let question = text!("That is word {} already. Use it twice?", duplicate + 1);
            if !dialog::confirm(ui, text!("Same word"), question)? {
                field.select_all();
                continue;
            }
        }
        return Ok(input);
    }
}

fn review(ui: &mut Ui, save: &mut Autosave, setter: Setter, words: &mut Words) -> UiResult<Flow> {
    let mut is_peeking = false;
    let mut index_in_view = 0;
    loop {
        save.keep_typed_words(ui, words)?;
        let list = setter.page_with(index_in_view.min(words.len() - 1));
        let mut body = page::open(ui, text!("Check the words"));
        body.put(1, 1, Ink::Strong, text!("{}, are these right?", setter.name));
        if words.len() > PAGE_SIZE {
            let last = words.len().min(list.first + PAGE_SIZE);
            body.put(1, list.top - 2, Ink::Key, text!("Words {}-{} of {}", list.first + 1, last, words.len()));
        }
        let action = if is_peeking {
            body.put(1, 3, Ink::Plain, text!("Tab hides them again."));
            list.ask(ui, words.iter())?
        } else {
            body.put(1, 3, Ink::Plain, text!("When nobody is looking, Tab shows them."));
            list.ask(ui, words.iter().map(stars))?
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
            ReviewAction::NextPage if list.first + PAGE_SIZE < words.len() => index_in_view = list.first + PAGE_SIZE,
            ReviewAction::NextPage => index_in_view = 0,
            ReviewAction::Peek => {}
            ReviewAction::Save => saving_words::run(ui, words)?,
            ReviewAction::Delete(_) if words.len() == 1 => ui.warn(text!("A game needs at least one word.")),
            ReviewAction::Delete(index) => {
                words.remove(index);
            }
            ReviewAction::Edit(index) => {
                edit_word(ui, setter, &save.alphabet, words, index)?;
                index_in_view = index;
            }
        }
    }
}

/// Changes the word at `index`, or adds one if that is past the end.
fn edit_word(ui: &mut Ui, setter: Setter, alphabet: &Alphabet, words: &mut Words, index: usize) -> UiResult {
    let mut field = word_field(alphabet).secret();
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
