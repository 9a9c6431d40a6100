//! The questions about a list, and its preview. They come before its first game, and again when it has changed.

use core::cell::Cell;

use heapless::Vec;

use super::Ui;
use super::preview_page::{Page, ROWS};
use super::reading::{self, LIST_TITLE};
use super::{columns, page};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{self, Answers, Item, ListError, Note, Reason, ShownText};
use crate::games::hangman::old_lists;
use crate::games::hangman::setter::{self, ListId, Preview, WordCounts};
use crate::games::shared::code_page::{self, Answer};
use crate::machine::{FileName, Key, shown_name};
use crate::text::CodePage;
use crate::ui::{Button, Ink, Interrupt, Rect, prompt};

const FIRST_ROW: usize = 4;
const GAP: usize = 3;
const MAX_TITLE_LENGTH: usize = 66;
/// How many pages PgUp can go back.
const MAX_EARLIER_PAGES: usize = 32;

/// Why a list is not played.
pub(super) enum Refusal {
    Unreadable(ListError),
    /// It holds the first line that was skipped, if any was.
    NoWords(Option<(u32, Reason)>),
    Interrupted(Interrupt),
}

impl From<Interrupt> for Refusal {
    fn from(interrupt: Interrupt) -> Self {
        Self::Interrupted(interrupt)
    }
}

impl From<ListError> for Refusal {
    fn from(error: ListError) -> Self {
        Self::Unreadable(error)
    }
}

/// When a list is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Show {
    IfChanged,
    Always,
}

/// Reads a list, asks what is unclear about it, and shows it. `earlier` is from the last time.
/// Returns what to remember, and the sizes of its groups of words.
#[inline(never)] // Holds a page.
pub(super) fn review(
    ui: &mut Ui,
    name: &FileName,
    mut earlier: Option<Preview>,
    mut show: Show,
) -> Result<(Preview, WordCounts), Refusal> {
    ui.set_help(Topic::Preview);
    let mut answers = earlier.map_or(Answers::default(), |earlier| earlier.answers);
    // The file may have been saved as Unicode since, so an earlier code page is used only if one is still needed.
    let mut earlier_code_page = answers.code_page.take();
    let page = &mut Page::default();
    loop {
        let mut counts = Counts::default();
        page.start(0, false);
        let result = reading::read(ui, name, answers, &mut |item| {
            counts.add(item);
            page.add(item);
        })?;
        let summary = match result {
            Err(ListError::NotUnicode { line, word: Some(word) }) => {
                let answer = match earlier_code_page.take() {
                    Some(code_page) => Answer::Chosen(code_page),
                    None => code_page::ask(ui, LIST_TITLE, name, &word, CodePage::Dos.decoder())?,
                };
                match answer {
                    Answer::Chosen(code_page) => answers.code_page = Some(code_page),
                    Answer::Neither => return Err(ListError::NotUnicode { line, word: None }.into()),
                    Answer::Back => return Err(ListError::Stopped.into()),
                }
                continue;
            }
            result => result?,
        };
        let without_layout = Answers { code_page: answers.code_page, ..Answers::default() };
        // What was said about the layout may not hold after an edit.
        if earlier.take_if(|earlier| earlier.fingerprint != summary.fingerprint).is_some() && answers != without_layout
        {
            answers = without_layout;
            continue;
        }
        // The wrong answers can leave no word to play.
        if summary.layout.question.is_some() || summary.word_count == 0 && answers != without_layout {
            if summary.layout.question.is_none() {
                ui.warn(text!("That leaves no word to play."));
            }
            answers = columns::ask(ui, name, answers.code_page, summary.layout)?.ok_or(ListError::Stopped)?;
            show = Show::Always;
            continue;
        }
        if summary.word_count == 0 {
            return Err(Refusal::NoWords(counts.first_skipped));
        }
        let preview = Preview { list: ListId::of_list(name), fingerprint: summary.fingerprint, answers };
        let is_ours = old_lists::fingerprint(name) == Some(summary.fingerprint);
        if (earlier == Some(preview) || is_ours) && show == Show::IfChanged {
            return Ok((preview, counts.words));
        }
        show = Show::Always;
        match browse(ui, name, answers, summary, &counts, page)? {
            Choice::FirstLine => answers.heading_rows = Some((summary.layout.heading_rows == 0).into()),
            Choice::Columns => answers = columns::ask(ui, name, answers.code_page, summary.layout)?.unwrap_or(answers),
            Choice::AskAgain => answers = Answers::default(),
            _ => return Ok((preview, counts.words)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Accept,
    NextPage,
    PreviousPage,
    Filter,
    FirstLine,
    Columns,
    AskAgain,
    Back,
}

/// Lets the player turn the pages, starting from `page`. Returns a choice that ends that.
fn browse(
    ui: &mut Ui,
    name: &FileName,
    answers: Answers,
    summary: list::Summary,
    counts: &Counts,
    page: &mut Page,
) -> Result<Choice, Refusal> {
    ui.set_help(Topic::Preview);
    let mut earlier_pages = Vec::<u32, MAX_EARLIER_PAGES>::new();
    loop {
        draw(ui, name, summary.word_count, counts, page);
        // Translators: one of these two shares 66 columns with "(T) …", "(C) Columns" and "(A) Ask me again".
        let filter = if page.has_only_notes { text!("(S) Show all") } else { text!("(S) Only skipped lines") };
        let first_line =
            // Translators: it shares 66 columns with "(S) …", "(C) Columns" and "(A) Ask me again".
            if summary.layout.heading_rows > 0 { text!("(T) Play line 1") } else { text!("(T) Line 1 is a title") };
        let was_asked = answers.code_page.is_some();
        let choices = [
            (Button::legend(Key::Enter, text!("Use this list")), Choice::Accept),
            (Button::legend(Key::PageDown, text!("More")).only_if(page.has_more), Choice::NextPage),
            (Button::legend(Key::PageUp, text!("Earlier")).only_if(page.first > 0), Choice::PreviousPage),
            (Button::BACK, Choice::Back),
            (Button::letter_shortcut(filter).only_if(counts.notes > 0), Choice::Filter),
            (Button::letter_shortcut(first_line), Choice::FirstLine),
            (Button::letter_shortcut(text!("(C) Columns")), Choice::Columns),
            (Button::letter_shortcut(text!("(A) Ask me again")).only_if(was_asked), Choice::AskAgain),
        ];
        match prompt::ask(ui, text!("Is this right? You will not be asked again until the file changes."), &choices)? {
            Choice::NextPage => {
                if earlier_pages.is_full() {
                    earlier_pages.remove(0);
                }
                earlier_pages.push(page.first).expect("room was made");
                page.start(page.next_first(), page.has_only_notes);
            }
            Choice::PreviousPage => page.start(earlier_pages.pop().unwrap_or(0), page.has_only_notes),
            Choice::Filter => {
                earlier_pages.clear();
                page.start(0, !page.has_only_notes);
            }
            Choice::Back => return Err(ListError::Stopped.into()),
            choice => return Ok(choice),
        }
        let is_full = Cell::new(false);
        let result = reading::read_until(ui, name, answers, &is_full, &mut |item| {
            page.add(item);
            is_full.set(page.has_more);
        })?;
        if !is_full.get() {
            result?;
        }
    }
}

fn draw(ui: &mut Ui, name: &FileName, word_count: u32, counts: &Counts, page: &mut Page) {
    let file = shown_name(ui.machine().files(), name);
    let category = list::title(ui.machine().files(), name);
    let mut body = page::open(ui, text!("Preview of {file}"));
    if counts.title.is_empty() {
        body.put(0, 1, Ink::Key, category);
    } else {
        body.put(0, 1, Ink::Key, &counts.title);
    }
    let x = body.put(0, 2, Ink::Strong, text!("Words: {word_count}"));
    let x = body.put(x + GAP, 2, Ink::Strong, text!("With a clue: {}", counts.clues));
    let ink = if counts.skipped > 0 { Ink::Bad } else { Ink::Strong };
    body.put(x + GAP, 2, ink, text!("Skipped: {}", counts.skipped));
    body.repeat(0, FIRST_ROW - 1, body.width(), Ink::Frame, '─');
    page.draw(&mut body.part(Rect::new(0, FIRST_ROW, body.width(), ROWS)));
}

/// What a whole list has.
#[derive(Default)]
struct Counts {
    title: ShownText,
    words: WordCounts,
    clues: u32,
    notes: u32,
    skipped: u32,
    first_skipped: Option<(u32, Reason)>,
}

impl Counts {
    fn add(&mut self, item: Item) {
        match item {
            Item::Entry { word, clue } => {
                self.words[setter::group_of(word) as usize] += 1;
                self.clues += u32::from(!clue.is_empty());
            }
            Item::Note(Note { line, text, reason }) => {
                self.notes += 1;
                if reason == Reason::Title {
                    self.title = ShownText::new(text.strip_suffix(b":").unwrap_or(text), MAX_TITLE_LENGTH);
                } else if reason.is_skipped_entry() {
                    self.skipped += 1;
                    self.first_skipped.get_or_insert((line, reason));
                }
            }
        }
    }
}
