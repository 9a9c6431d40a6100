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
use crate::games::hangman::save::HalfTyped;
use crate::games::hangman::word::{self, BadWord, MAX_WORD_LENGTH, Word};
use crate::storage::schedule::Change;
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
    Field::new(MAX_WORD_LENGTH).with_digit_letters(alphabet.own_letters()).filtered(|character| {
        match word::codes_for(character) {
            Some(_) => Ok(cp858::capital(character)),
            None => Err(text!("A word has only letters, spaces and punctuation.")),
        }
    })
}

/// Asks for one word, in the open window. It calls `keep` with each change to the text.
pub(super) fn ask_word(
    ui: &mut Ui,
    question: &dyn Display,
    field: &mut Field,
    back: Button,
    keep: &mut impl FnMut(&mut Ui, HalfTyped),
) -> UiResult<WordInput> {
    let question = with_digit_keys(question, field.digit_letters());
    // The field handles Backspace itself. Its button is only there to be listed.
    let choices =
        [(Field::ACCEPT, Some(Flow::Continue)), (Field::ERASE, None), (back, Some(Flow::Back)), (Field::CHANGED, None)];
    loop {
        match (field.edit(ui, &question, &choices)?, Word::parse(field.text().chars())) {
            (None, _) => keep(ui, HalfTyped::new(&field.text())),
            (Some(Flow::Back), _) => return Ok(WordInput::Canceled),
            (_, Ok(word)) => return Ok(WordInput::Word(word)),
            _ if field.text().is_empty() => return Ok(WordInput::Blank),
            (_, Err(BadWord::TooLong)) => ui.warn(text!("A word has up to {MAX_WORD_LENGTH} characters.")),
            _ => ui.warn(text!("A word needs at least one letter.")),
        }
    }
}

/// Returns a field for a secret word, with what was typed in it when the program last stopped.
pub(super) fn resumed_field(ui: &mut Ui, alphabet: &Alphabet, typed: &HalfTyped) -> Field {
    let mut field = word_field(alphabet).secret();
    field.prefill(&typed.text());
    if !field.text().is_empty() {
        // Translators: Tab and End are keys. "It" is the word.
        ui.announce(text!("You began this word last time. Tab shows it, and End lets you go on."));
    }
    field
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
    save.data.half_typed = None;
    Ok(flow)
}

fn ask_and_review(ui: &mut Ui, save: &mut Autosave, setter: Setter, words: &mut Words) -> UiResult<Flow> {
    ui.set_help(Topic::MysteryWords);
    let mut field = word_field(&save.alphabet).secret();
    if let Some((index, typed)) = &save.data.half_typed {
        let index = usize::from(*index);
        if index <= words.len() && index < setter.max_words {
            field = resumed_field(ui, &save.alphabet, typed);
        }
        if index < words.len() {
            edit_word(ui, save, setter, words, index, &mut field)?;
            return review(ui, save, setter, words);
        }
    }
    while words.len() < setter.max_words {
        match ask_listed_word(ui, save, setter, words, words.len(), &mut field, MAIN_MENU)? {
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
    save: &mut Autosave,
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
    let question = text!("Word {} of {}:", index + 1, setter.max_words);
    loop {
        let input = ask_word(ui, &question, field, back, &mut |ui, typed| {
            save.data.half_typed = Some((index as u8, typed));
            save.note_quietly(ui, Change::Typing);
        })?;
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
                let mut field = word_field(&save.alphabet).secret();
                if let Some(word) = words.get(index) {
                    field.prefill(&text::format::<{ 2 * MAX_WORD_LENGTH }>(word));
                }
                edit_word(ui, save, setter, words, index, &mut field)?;
                index_in_view = index;
            }
        }
    }
}

/// Changes the word at `index`, or adds one if that is past the end.
fn edit_word(
    ui: &mut Ui,
    save: &mut Autosave,
    setter: Setter,
    words: &mut Words,
    index: usize,
    field: &mut Field,
) -> UiResult {
    if let WordInput::Word(word) = ask_listed_word(ui, save, setter, words, index, field, Button::BACK)? {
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
