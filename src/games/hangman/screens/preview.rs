//! The questions about a list, and its preview. They come before its first game, and again when it has changed.

use core::cell::Cell;

use heapless::{String, Vec};

use super::page;
use super::preview_page::{Page, ROWS};
use super::reading::{self, LIST_TITLE};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list::{
    self, Answers, Item, ListError, MAX_CLUE_LENGTH, Note, Reason, SecondCell, ShownText,
};
use crate::games::hangman::old_lists;
use crate::games::hangman::setter::{self, ListId, Preview, WordCounts};
use crate::games::hangman::word::MAX_WORD_LENGTH;
use crate::machine::{FileName, Key, shown_name};
use crate::text::CodePage;
use crate::ui::{Button, Ink, Interrupt, Rect, Ui, dialog, prompt};

const FIRST_ROW: usize = 4;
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
    earlier: Option<Preview>,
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
            Err(ListError::NotUnicode { line, word }) => {
                answers.code_page = match earlier_code_page.take() {
                    None => ask_code_page(ui, name, &word)?,
                    known => known,
                };
                if answers.code_page.is_none() {
                    return Err(ListError::NotUnicode { line, word }.into());
                }
                continue;
            }
            result => result?,
        };
        if summary.has_pairs && answers.second_cell.is_none() {
            answers.second_cell = Some(ask_about_second_cell(ui, name)?);
            continue;
        }
        if summary.word_count == 0 {
            if core::mem::take(&mut answers.overrules_first_line) {
                continue;
            }
            return Err(Refusal::NoWords(counts.first_skipped));
        }
        let preview = Preview { list: ListId::of_list(name), fingerprint: summary.fingerprint, answers };
        let is_ours = old_lists::fingerprint(name) == Some(summary.fingerprint);
        if (earlier == Some(preview) || is_ours) && show == Show::IfChanged {
            return Ok((preview, counts.words));
        }
        // An edit may have added a title, or removed one.
        if show == Show::IfChanged && core::mem::take(&mut answers.overrules_first_line) {
            show = Show::Always;
            continue;
        }
        show = Show::Always;
        match browse(ui, name, answers, summary, &counts, page)? {
            Choice::FirstLine => answers.overrules_first_line = !answers.overrules_first_line,
            Choice::AskAgain => answers = Answers::default(),
            _ => return Ok((preview, counts.words)),
        }
    }
}

/// Returns `None` if neither reading is right.
#[inline(never)] // Holds the readings.
fn ask_code_page(ui: &mut Ui, name: &str, word: &[u8]) -> Result<Option<CodePage>, Refusal> {
    let read_as = |code_page: CodePage| {
        let text: String<{ 3 * MAX_WORD_LENGTH }> = word.iter().map(|&byte| code_page.decode(byte)).collect();
        ShownText::new(text.as_bytes(), MAX_CLUE_LENGTH)
    };
    let name = shown_name(ui.machine().files(), name);
    let dos = read_as(CodePage::Dos);
    let windows = read_as(CodePage::Windows);
    let question = text!(
        "{name} does not say how its accents are stored. Which of these is spelled right?\n\n  \
         DOS:      {dos}\n  Windows:  {windows}"
    );
    let choices = [
        (Button::new(text!("(D)OS")), Some(Some(CodePage::Dos))),
        (Button::new(text!("(W)indows")), Some(Some(CodePage::Windows))),
        (Button::new(text!("(N)either")), Some(None)),
        (Button::BACK, None),
    ];
    dialog::ask(ui, LIST_TITLE, question, &choices)?.ok_or(ListError::Stopped.into())
}

fn ask_about_second_cell(ui: &mut Ui, name: &str) -> Result<SecondCell, Refusal> {
    let name = shown_name(ui.machine().files(), name);
    let choices = [
        (Button::new(text!("(Y)es, a clue")), Some(SecondCell::Clue)),
        (Button::new(text!("(N)o, another word")), Some(SecondCell::Word)),
        (Button::BACK, None),
    ];
    let question = text!("The lines of {name} have two parts each. Is the second part a clue for the first?");
    dialog::ask(ui, LIST_TITLE, question, &choices)?.ok_or(ListError::Stopped.into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Accept,
    NextPage,
    PreviousPage,
    Filter,
    FirstLine,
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
    let mut earlier_pages = Vec::<u32, MAX_EARLIER_PAGES>::new();
    loop {
        draw(ui, name, summary.word_count, counts, page);
        let filter = if page.has_only_notes { text!("Show all") } else { text!("Only skipped lines") };
        let first_line = if summary.has_heading { text!("Play line 1") } else { text!("Line 1 is a title") };
        let was_asked = answers.code_page.is_some() || summary.has_pairs;
        let choices = [
            (Button::legend(Key::Enter, text!("Use this list")), Choice::Accept),
            (Button::legend(Key::PageDown, text!("More")).only_if(page.has_more), Choice::NextPage),
            (Button::legend(Key::PageUp, text!("Earlier")).only_if(page.first > 0), Choice::PreviousPage),
            (Button::BACK, Choice::Back),
            (Button::shortcut(Key::Char('S'), filter).only_if(counts.notes > 0), Choice::Filter),
            (Button::shortcut(Key::Char('T'), first_line), Choice::FirstLine),
            (Button::shortcut(Key::Char('A'), text!("Ask me again")).only_if(was_asked), Choice::AskAgain),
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
    let x = body.put(0, 2, Ink::Strong, text!("Words: {word_count}   With a clue: {}   ", counts.clues));
    let ink = if counts.skipped > 0 { Ink::Bad } else { Ink::Strong };
    body.put(x, 2, ink, text!("Skipped: {}", counts.skipped));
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
                    self.title = ShownText::new(text, MAX_TITLE_LENGTH);
                } else if reason.is_skipped_entry() {
                    self.skipped += 1;
                    self.first_skipped.get_or_insert((line, reason));
                }
            }
        }
    }
}
