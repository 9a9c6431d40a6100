//! The options for a game in which the computer sets the words, for class mode, and for playing alone.

use core::fmt::{self, Display};

use super::Ui;
use super::autosave::Autosave;
use super::catalog::{Catalog, Search};
use super::dealing::{self, ChosenWords, Dealer, Next};
use super::page::{self, Flow};
use super::preview::Show;
use super::{class, picture_options, roster, words};
use crate::dos::far::Text;
use crate::games::hangman::bank::{self, Level};
use crate::games::hangman::game::{Format, MAX_SLY_ATTEMPTS, MAX_WORDS, MAX_WORDS_EACH, Rules};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::list;
use crate::games::hangman::name::{Name, Names};
use crate::games::hangman::save::Save;
use crate::machine::{FileName, Files, ShownName};
use crate::ui::{Button, Ink, Rect, UiResult, picker, prompt};

const BUTTON_WIDTH: usize = 19;
const VALUE_COLUMN: usize = 20;
const EXPLANATION_COLUMN: usize = 34;
const COMMAND_ROW: usize = 13;
const COMMAND_WIDTH: usize = 32;

/// What the options are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    ComputerSets,
    Class,
    Alone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Players,
    Teams,
    Category,
    Level,
    WordCount,
    Sly,
    Start,
    TypeWords,
    ViewList,
    Picture,
    Back,
}

/// Lets the player change the options. Then it starts a game with them, except when playing alone. The caller plays it.
#[inline(never)] // The catalog and the buttons are large.
pub(super) fn set_up(
    ui: &mut Ui,
    save: &mut Autosave,
    mode: Mode,
    typed_names: &mut Names,
    seed: Option<u64>,
) -> UiResult<Flow> {
    let catalog = &mut Catalog::new(&save.alphabet);
    catalog.load(ui, Search::Everything)?;
    if catalog.is_empty() && mode != Mode::Class {
        return Ok(Flow::Back);
    }
    let is_class = mode == Mode::Class;
    catalog.check(ui, &mut save.data.options_mut(is_class).category)?;
    let mut choice = Choice::Start;
    loop {
        let has_roster = !save.data.roster.is_empty();
        let roster_size = save.data.roster.len();
        save.data.class.uses_roster &= has_roster;
        let options = save.data.options_mut(is_class);
        options.is_for_everyone &= has_roster;
        let guessers = if options.is_for_everyone { roster_size } else { 1 };
        let is_sly = options.is_sly && mode == Mode::ComputerSets;
        let max_words = match mode {
            Mode::Class => MAX_WORDS,
            _ if is_sly => MAX_WORDS_EACH.min(MAX_SLY_ATTEMPTS / guessers),
            _ => MAX_WORDS_EACH,
        } as u8;
        if options.word_count > max_words {
            options.word_count = max_words;
            ui.warn(text!("For {guessers} players, Sly can keep track of {max_words} words."));
        }
        save.note_move(ui)?;
        choice = ask(ui, &save.data, mode, choice)?;
        let options = save.data.options_mut(is_class);
        match choice {
            Choice::Players => change_players(ui, save, mode, typed_names)?,
            Choice::Teams => {
                if !core::mem::take(&mut save.data.class.uses_roster) {
                    save.data.class.change_team_count();
                }
            }
            Choice::Category => change_category(ui, catalog, &mut options.category)?,
            Choice::Level => options.level = Level::ALL[(options.level as usize + 1) % Level::COUNT],
            Choice::WordCount => {
                let question = text!("How many words (1-{max_words})?");
                options.word_count = page::ask_number(ui, &question, 1..=max_words)?.unwrap_or(options.word_count);
            }
            Choice::Sly => options.is_sly = !options.is_sly,
            Choice::ViewList => view_list(ui, save, mode)?,
            Choice::Picture => picture_options::run(ui, save)?,
            Choice::Start if mode == Mode::Alone => return Ok(Flow::Continue),
            Choice::Start | Choice::TypeWords => {
                let dealer = (choice == Choice::Start).then_some(&mut *catalog);
                if start(ui, save, mode, dealer, seed)? == Flow::Continue {
                    return Ok(Flow::Continue);
                }
            }
            Choice::Back => return Ok(Flow::Back),
        }
    }
}

/// Switches between the roster and the mode's usual guessers. It asks for the names if there are none.
fn change_players(ui: &mut Ui, save: &mut Autosave, mode: Mode, typed_names: &mut Names) -> UiResult {
    if save.data.roster.is_empty() && roster::ask(ui, save, typed_names)? == Flow::Back {
        return Ok(());
    }
    let Save { class, word_options, .. } = &mut save.data;
    let uses_roster = if mode == Mode::Class { &mut class.uses_roster } else { &mut word_options.is_for_everyone };
    *uses_roster = !*uses_roster;
    Ok(())
}

/// With no catalog, a person types the words.
#[inline(never)] // The words and names are large.
fn start(
    ui: &mut Ui,
    save: &mut Autosave,
    mode: Mode,
    catalog: Option<&mut Catalog>,
    seed: Option<u64>,
) -> UiResult<Flow> {
    let chosen = &mut ChosenWords::default();
    let is_typed = catalog.is_none();
    let uses_roster =
        if mode == Mode::Class { save.data.class.uses_roster } else { save.data.word_options.is_for_everyone };
    if let Some(catalog) = catalog {
        if !save.confirm_new_game(ui)? {
            return Ok(Flow::Back);
        }
        prompt::status(ui, text!("Choosing words..."));
        ui.show();
        save.used_words.refresh(ui);
        let generator = &mut dealing::new_generator(ui, seed);
        let options = save.data.options(mode == Mode::Class);
        Dealer { catalog, used: &mut save.used_words, generator, chosen }.deal(
            ui,
            options,
            options.word_count.into(),
        )?;
    } else {
        // Translators: "Teacher" is used as a name.
        let name = if uses_roster { save.data.roster[0].clone() } else { Name::new(text!("Teacher")) };
        if words::ask_all(ui, save, words::Setter { name: &name, max_words: MAX_WORDS }, &mut chosen.words)?
            == Flow::Back
        {
            return Ok(Flow::Back);
        }
    }
    if chosen.words.is_empty() {
        return Ok(Flow::Back);
    }

    let guessers = match mode {
        // Whoever typed the words does not guess.
        _ if uses_roster => save.data.roster.iter().skip(is_typed.into()).cloned().collect(),
        Mode::Class => class::teams(save.data.class.team_count()),
        _ => Names::from_array([Name::numbered(1)]),
    };
    let options = save.data.options(mode == Mode::Class);
    let format = match mode {
        Mode::Class => Format::Class,
        _ if options.is_sly => Format::Sly,
        _ => Format::OneAtATime,
    };
    let rules = Rules {
        format,
        limit: save.data.miss_limit,
        alphabet: save.alphabet,
        level: Some(options.level),
        has_clues: chosen.has_clues,
    };
    save.start_game(&guessers, &chosen.words, &chosen.categories, rules);
    save.note_move(ui)?;
    Ok(Flow::Continue)
}

fn own_list(save: &Save, mode: Mode) -> Option<&FileName> {
    save.options(mode == Mode::Class).category.as_ref().filter(|name| !bank::is_built_in(name))
}

fn view_list(ui: &mut Ui, save: &mut Autosave, mode: Mode) -> UiResult {
    let Some(name) = own_list(&save.data, mode) else { return Ok(()) };
    save.used_words.refresh(ui);
    while let Err(refusal) = dealing::review(ui, &mut save.used_words, name, Show::Always) {
        if dealing::explain(ui, name, refusal)? != Next::Retry {
            return Ok(());
        }
    }
    Ok(())
}

fn ask(ui: &mut Ui, save: &Save, mode: Mode, selected: Choice) -> UiResult<Choice> {
    let (topic, title) = match mode {
        Mode::ComputerSets => (Topic::ComputersWords, text!("The computer sets the words")),
        Mode::Class => (Topic::ClassMode, text!("Class mode")),
        Mode::Alone => (Topic::ComputersWords, text!("Words for playing alone")),
    };
    ui.set_help(topic);
    let options = save.options(mode == Mode::Class);
    let is_class = mode == Mode::Class;
    let players = fmt::from_fn(|f| match (is_class, save.class.uses_roster, options.is_for_everyone) {
        // Translators: at most 13 columns.
        (true, true, _) | (false, _, true) => write_text!(f, "All {} of you", save.roster.len()),
        (true, false, _) => write_text!(f, "Teams"),
        (false, _, false) => write_text!(f, "Just you"),
    });
    let teams = if save.class.uses_roster { 0 } else { save.class.team_count() };
    let category = category_name(ui.machine().files(), options.category.as_ref());
    let sly = if options.is_sly { text!("ON") } else { text!("OFF") };
    let who = if is_class { text!("Teams, or players by name.") } else { text!("Play alone, or let everyone guess.") };
    let has_list = own_list(save, mode).is_some();
    let levels = if has_list { text!("In your list, rare letters last.") } else { text!("Who knows the words.") };
    let count = if is_class { text!("How many the room plays.") } else { text!("How many each player gets.") };

    let mut body = page::open(ui, title);
    let mut y = 0;
    let mut option = |is_shown: bool, choice: Choice, label: Text, value: &dyn Display, explanation: Text| {
        if is_shown {
            y += 2;
            // A category with a long name takes the explanation's place.
            if body.put(VALUE_COLUMN, y, Ink::Good, value) < EXPLANATION_COLUMN {
                let area = Rect::new(EXPLANATION_COLUMN, y, body.width() - EXPLANATION_COLUMN, 2);
                body.part(area).paragraph(0, Ink::Plain, explanation);
            }
        }
        (Button::new(label).at(0, y, BUTTON_WIDTH).preselected_if(choice == selected).only_if(is_shown), choice)
    };
    let command = |is_shown: bool, choice: Choice, label: Text, column: usize, row: usize| {
        let button = Button::new(label).at(column * EXPLANATION_COLUMN, COMMAND_ROW + 2 * row, COMMAND_WIDTH);
        (button.preselected_if(choice == selected).only_if(is_shown), choice)
    };
    let is_alone = mode == Mode::Alone;
    let choices = [
        // Translators: this button and the next five have at most 17 columns.
        option(!is_alone, Choice::Players, text!("<P> Players"), &players, who),
        option(is_class, Choice::Teams, text!("<T> Teams"), &teams, text!("They guess in turn, for points.")),
        option(true, Choice::Category, text!("<C> Category"), &category, text!("Ours, or a list of your own.")),
        option(true, Choice::Level, text!("<D> Difficulty"), &options.level.name(), levels),
        option(!is_alone, Choice::WordCount, text!("<W> Words"), &options.word_count, count),
        option(!is_alone && !is_class, Choice::Sly, text!("<S> Sly"), &sly, text!("It changes its word to dodge you.")),
        command(true, Choice::Start, text!("<Y> Start"), 0, 0),
        // Translators: at most 30 columns.
        command(is_class, Choice::TypeWords, text!("<K> Start, with words you type"), 0, 1),
        command(true, Choice::Picture, text!("<O> Picture and misses"), 1, 0),
        command(has_list, Choice::ViewList, text!("<V> View the list"), 1, 1),
        (if is_alone { Button::BACK } else { page::MAIN_MENU }, Choice::Back),
    ];
    // Translators: Y is the key of "<Y> Start".
    prompt::ask(ui, text!("Press a letter to change that line, and Y to start."), &choices)
}

fn category_name(files: &mut dyn Files, category: Option<&FileName>) -> ShownName {
    match category {
        Some(file) => list::title(files, file),
        None => crate::text::format(text!("Mixed")),
    }
}

fn change_category(ui: &mut Ui, catalog: &Catalog, category: &mut Option<FileName>) -> UiResult {
    // Mixed comes before the others.
    let category_at = |index: usize| index.checked_sub(1).map(|index| catalog.name(index));
    let name = |files: &mut dyn Files, index| category_name(files, category_at(index).as_ref());
    if let Some(index) = picker::pick(ui, text!("Category"), catalog.len() + 1, &name)? {
        *category = category_at(index);
    }
    Ok(())
}
