//! The computer guesses a word that a person only thinks of, and the person says where each letter is.

use super::Ui;
use super::autosave::Autosave;
use super::board::{self, Board, LETTER_WIDTH, WORD_ROW};
use super::computer_player::{self, ComputerPlayer};
use super::page::{self, Flow, MAIN_MENU};
use super::words::{self, WordInput};
use crate::dos::far::Text;
use crate::games::hangman::alphabet::Letter;
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::interview::{Contradiction, Interview, Marks, Places};
use crate::games::hangman::puzzle::{Outcome, State};
use crate::games::hangman::save::Picture;
use crate::games::hangman::word::{self, MAX_WORD_LENGTH};
use crate::machine::Key;
use crate::storage::schedule::Change;
use crate::ui::{Button, Ink, Input, Pane, Rect, Surface, UiResult, dialog, prompt};

const TITLE: Text = text!("Think of a word");
const INTRODUCTION: Text = text!(
    "Think of a word, and keep it to yourself. I will ask for one letter at a time, \
     and you show me where in the word it is."
);
const MAX_LENGTH: u8 = MAX_WORD_LENGTH as u8;

#[derive(Clone, Copy)]
enum Answer {
    /// It is empty if the word lacks the letter.
    At(Places),
    TakeBack,
    AnotherWord,
    Leave,
}

#[derive(Clone, Copy)]
enum Choice {
    Answer(Answer),
    Done,
    Left,
    Right,
    Mark,
    Click,
}

/// Goes on with the saved word, or starts another.
#[inline(never)] // Holds the answers.
pub(super) fn play_word(ui: &mut Ui, save: &mut Autosave, computer: &mut ComputerPlayer) -> UiResult<Flow> {
    ui.set_help(Topic::ThinkOfAWord);
    // It is a copy, so that an answer is not saved while its contradiction is being pointed out.
    let interview = &mut match save.data.interview.clone() {
        Some(interview) => interview,
        None => {
            page::open(ui, TITLE).paragraph(1, Ink::Plain, INTRODUCTION);
            let question = text!("How many letters does your word have (1-{MAX_LENGTH})?");
            let Some(length) = page::ask_number(ui, &question, 1..=MAX_LENGTH)? else { return Ok(Flow::Back) };
            Interview::new(length.into(), save.alphabet, save.data.miss_limit)
        }
    };
    loop {
        let board = board_of(interview, save.data.picture);
        if board.state == State::Solved {
            forget(ui, save)?;
        } else {
            keep(ui, save, interview)?;
        }
        board.draw(&mut page::open(ui, TITLE));
        if board.state != State::InProgress {
            return finish(ui, save, interview, &board);
        }
        let Some(letter) = computer.guess(ui, &mut save.used_words, &board.view, board.limit - board.misses)? else {
            break;
        };
        match ask(ui, save, interview, &board, letter, computer.words_in_mind())? {
            Answer::At(places) => {
                let result = interview.answer(letter, places);
                board_of(interview, board.picture)
                    .play_tune(ui, if places == 0 { Outcome::Miss } else { Outcome::Hit });
                if let Err(contradiction) = result
                    && !insists(ui, contradiction)?
                {
                    interview.take_back();
                }
            }
            Answer::TakeBack => match interview.take_back() {
                Some(letter) => ui.announce(text!("I have forgotten what you said about {letter}.")),
                None => ui.warn(text!("You have not answered anything yet.")),
            },
            Answer::AnotherWord => {
                if dialog::confirm(ui, text!("Another word"), text!("Stop here, and think of another word?"))? {
                    break;
                }
            }
            Answer::Leave => return Ok(Flow::Back),
        }
    }
    forget(ui, save)?;
    Ok(Flow::Continue)
}

fn keep(ui: &mut Ui, save: &mut Autosave, interview: &Interview) -> UiResult {
    save.data.interview = Some(interview.clone());
    save.note_move(ui)
}

fn forget(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    save.data.interview = None;
    save.store(ui)
}

fn board_of(interview: &Interview, picture: Picture) -> Board<'static> {
    let view = interview.view();
    let misses = view.wrong_letters().len() as u8;
    let limit = interview.limit.get();
    let state = match view.blank_count() {
        0 => State::Solved,
        _ if misses >= limit => State::Lost,
        _ => State::InProgress,
    };
    Board { view, misses, limit, state, picture, answer: None }
}

/// Points out a contradiction. Returns whether the person keeps the last answer all the same.
fn insists(ui: &mut Ui, contradiction: Contradiction) -> UiResult<bool> {
    let choices = [
        (Button::new(text!("(T)ake it back")).preselected(), false),
        (Button::new(text!("(I) am sure")).only_if(contradiction == Contradiction::NoVowel), true),
        (Button::BACK, false),
    ];
    dialog::ask(
        ui,
        text!("Are you sure?"),
        text!("{contradiction}\n\nBackspace takes back earlier answers too."),
        &choices,
    )
}

/// Lets the person mark the places where a letter is.
#[inline(never)] // Its buttons would be on the stack while the computer reads its words.
fn ask(
    ui: &mut Ui,
    save: &mut Autosave,
    interview: &mut Interview,
    board: &Board,
    letter: Letter,
    words_in_mind: usize,
) -> UiResult<Answer> {
    let pattern = &board.view.pattern;
    let left = board::word_column(pattern.len());
    interview.ask_about(letter);
    let choices = [
        (Button::legend(Key::Enter, text!("Done")), Choice::Done),
        (Button::letter_legend(text!("(N) No")), Choice::Answer(Answer::At(0))),
        (Button::legend(Key::Backspace, text!("Take back")), Choice::Answer(Answer::TakeBack)),
        (MAIN_MENU, Choice::Answer(Answer::Leave)),
        // Naming the right arrow names both.
        (Button::unlisted(Key::Left), Choice::Left),
        (Button::shortcut(Key::Right, text!("Move")), Choice::Right),
        (Button::shortcut(Key::Char(' '), text!("Mark a place")), Choice::Mark),
        (Button::shortcut(Key::Function(2), text!("Another word")), Choice::Answer(Answer::AnotherWord)),
        (Button::grid(Rect::new(left, WORD_ROW + 1, pattern.len() * LETTER_WIDTH, 1), LETTER_WIDTH), Choice::Click),
    ];
    loop {
        keep(ui, save, interview)?;
        let Marks { places, cursor, .. } = interview.marks;
        let mut body = page::open(ui, TITLE);
        board.draw(&mut body);
        if words_in_mind > 0 {
            board::draw_note(&mut body, 0, text!("Words in mind"), &words_in_mind);
        } else {
            board::draw_note(
                &mut body,
                0,
                text!("Hmm..."),
                &text!("No word that I know fits your answers. Are they all right?"),
            );
        }
        draw_places(&mut body, pattern.len(), letter, places, cursor);
        prompt::status(ui, text!("Does your word have {letter}? Type the number of each place where it is."));
        let index = match prompt::listen(ui, None, &choices)? {
            Input::Chosen(Choice::Answer(answer)) => return Ok(answer),
            Input::Chosen(Choice::Done) if places != 0 => return Ok(Answer::At(places)),
            Input::Chosen(Choice::Done) => None,
            Input::Chosen(Choice::Left) => {
                interview.marks.cursor = cursor.saturating_sub(1);
                continue;
            }
            Input::Chosen(Choice::Right) => {
                interview.marks.cursor = (cursor + 1).min(pattern.len() - 1);
                continue;
            }
            Input::Chosen(Choice::Mark) => Some(cursor),
            // 0 stands for the tenth place.
            Input::Key(Key::Char(digit @ '0'..='9')) => Some((digit as usize - '0' as usize + 9) % 10),
            Input::Key(_) => None,
            Input::Chosen(Choice::Click) => ui
                .click_in_body()
                .filter(|&(_, y)| y.abs_diff(WORD_ROW) <= 1)
                .and_then(|(x, _)| Some(x.checked_sub(left)? / LETTER_WIDTH)),
        };
        match index.filter(|&index| index < pattern.len()).map(|index| (index, interview.check_place(index))) {
            Some((index, Ok(()))) => {
                interview.marks.places ^= 1 << index;
                interview.marks.cursor = index;
            }
            Some((_, Err(contradiction))) => ui.warn(text!("{contradiction} Backspace takes answers back.")),
            // Translators: N is the key of the button "(N) No".
            None => ui.warn(text!("Mark each {letter} by its number or with Space, or press N if there is none.")),
        }
    }
}

/// Numbers the places of the word, and shows the letter in those that are marked.
fn draw_places(body: &mut Pane, length: usize, letter: Letter, places: Places, cursor: usize) {
    for index in 0..length {
        let x = board::word_column(length) + LETTER_WIDTH * index;
        let surface = if index == cursor { Surface::Selected } else { Surface::Panel };
        body.on(surface).glyphs(x, WORD_ROW + 1, Ink::Key, &[b'0' + (index as u8 + 1) % 10]);
        if places >> index & 1 != 0 {
            body.on(Surface::Success).glyphs(x, WORD_ROW, Ink::Strong, &[word::glyph(letter.code())]);
        }
    }
}

/// Says how the word ended. If the computer lost, it asks for the word, checks it against the answers, and learns it.
fn finish(ui: &mut Ui, save: &mut Autosave, interview: &Interview, board: &Board) -> UiResult<Flow> {
    let choices = [(Button::legend(Key::Enter, text!("Another word")), Flow::Continue), (MAIN_MENU, Flow::Back)];
    if board.state == State::Solved {
        return prompt::ask(ui, text!("I have found your word. {}", board.result()), &choices);
    }
    match ask_winning_word(ui, save, interview, board)? {
        WordInput::Word(word) => {
            computer_player::learn(ui, &word, &board.view.alphabet)?;
            forget(ui, save)?;
            prompt::ask(ui, text!("You win with {word}, and all your answers were true."), &choices)
        }
        WordInput::Blank => forget(ui, save).map(|()| Flow::Continue),
        WordInput::Canceled => Ok(Flow::Back),
    }
}

/// Asks until the word fits the answers.
#[inline(never)] // Holds a field.
fn ask_winning_word(ui: &mut Ui, save: &mut Autosave, interview: &Interview, board: &Board) -> UiResult<WordInput> {
    let field = &mut words::word_field(&board.view.alphabet);
    field.prefill(&interview.typed.text());
    let keep_typed = &mut |ui: &mut Ui, typed| {
        if let Some(saved) = &mut save.data.interview {
            saved.typed = typed;
        }
        save.note_quietly(ui, Change::Typing);
    };
    loop {
        match words::ask_word(ui, &text!("{} What was your word?", board.result()), field, MAIN_MENU, keep_typed)? {
            WordInput::Word(word) if let Err(contradiction) = interview.check_word(&word) => {
                ui.warn(contradiction);
                field.select_all();
            }
            input => return Ok(input),
        }
    }
}
