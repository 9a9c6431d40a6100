//! The title page: a key to the board's marks, the games on the disk, and the choice to resume one.

use heapless::Vec;

use super::new_game::NewGame;
use super::slots::{self, MAX_ROUND_SHOWN, Purpose};
use super::{backdrop, options};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HOTEL, Holding};
use crate::games::monopoly::save::line_of_play::LineOfPlay;
use crate::games::monopoly::save::preferences::{self, Preferences};
use crate::games::monopoly::save::{SaveIndex, Slot};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::{board, hall_of_fame};
use crate::games::monopoly::session::game::{Game, GameId};
use crate::games::shared;
use crate::games::shared::saving::{self, AfterFailure};
use crate::machine::{Key, Role};
use crate::storage::records::{self, SaveError};
use crate::storage::schedule::Change;
use crate::ui::{Button, Ink, Interrupt, Pane, Rect, Surface, UiResult, dialog, progress, prompt};

const LEGEND: Rect = Rect::new(8, 10, 64, 3);
const WINDOW: Rect = Rect::new(2, 14, 76, 10);
/// It is beside the question, because the row of answers is full.
const PLAY_COMPUTER: Rect = Rect::new(43, 6, 29, 1);
const MAX_LISTED: usize = 3;
const DATE_COLUMN: usize = 51;
const ADVICE_ROW: usize = MAX_LISTED + 1;

#[derive(Clone, Copy)]
enum Choice {
    ResumeNewest,
    Resume(Slot),
    ListSaves,
    NewGame,
    PlayComputer,
    Options,
    HallOfFame,
    Link(Role),
    Quit,
}

pub(crate) enum Start {
    /// The game is new or resumed, and is played at this keyboard.
    Here(LineOfPlay),
    Linked(Role),
}

/// Shows the title page. Any game that is chosen there is put in `game`.
#[inline(never)] // Holds an index of the saves.
pub(crate) fn choose_game(
    ui: &mut Ui,
    seed: Option<u64>,
    game: &mut Game,
    preferences: &mut Preferences,
) -> UiResult<Start> {
    draw_empty_page(ui);
    load_preferences(ui, preferences);
    let mut index = SaveIndex::new();
    slots::read_index(ui, &mut index);
    loop {
        draw(ui, &index, preferences);
        let mut slot_to_resume = None;
        match ask(ui, &index)? {
            Choice::ResumeNewest => {
                // The players may have just put in the disk that has their game.
                slots::read_index(ui, &mut index);
                draw(ui, &index, preferences);
                slot_to_resume = confirm_newest(ui, &index)?;
            }
            Choice::Resume(slot) => slot_to_resume = Some(slot),
            Choice::ListSaves => {
                slots::read_index(ui, &mut index);
                slot_to_resume = slots::pick(ui, &mut index, Purpose::Resume)?;
            }
            choice @ (Choice::NewGame | Choice::PlayComputer) => {
                let answers = match choice {
                    Choice::PlayComputer => NewGame::ask_for_one_person(ui, preferences)?,
                    _ => NewGame::ask(ui, preferences)?,
                };
                if let Some(new_game) = answers {
                    new_game.start(GameId { seed: shared::new_seed(ui, seed), serial: index.next_number() }, game);
                    return Ok(Start::Here(LineOfPlay::new(&index)));
                }
            }
            Choice::Options => edit_options(ui, preferences)?,
            Choice::HallOfFame => hall_of_fame::show(ui)?,
            Choice::Link(role) => return Ok(Start::Linked(role)),
            Choice::Quit => return Err(Interrupt::Quit),
        }
        if let Some(slot) = slot_to_resume
            && let Some(line) = resume(ui, &index, slot, game)?
        {
            return Ok(Start::Here(line));
        }
    }
}

pub(crate) fn load_preferences(ui: &mut Ui, preferences: &mut Preferences) {
    let mut loaded = Preferences::default();
    // Options that could not be saved stay as they are.
    if saving::load_or_warn(ui, preferences::FILE, &mut loaded).is_ok() {
        *preferences = loaded;
    }
}

fn ask(ui: &mut Ui, index: &SaveIndex) -> UiResult<Choice> {
    let has_game = index.newest().is_some();
    // Translators: at most 42 columns. Y and N are the keys of "(Y)es, resume" and "(N)o, new game".
    let resume_question = text!("Load a game in progress (Y/N)?");
    // Translators: at most 42 columns.
    let question = if has_game { resume_question } else { text!("Press Enter to play, or choose below.") };
    // Translators: give both the same key.
    let new_game = if has_game { text!("(N)o, new game") } else { text!("(N)ew game") };
    // Translators: at most 28 columns.
    let play_computer = Button::new(text!("(P)lay against the computer")).preselected_if(!has_game);
    let mut choices = Vec::<_, { 9 + Slot::COUNT }>::from_array([
        // Translators: this, "(N)o, new game" and the next three buttons share a row of 62 columns.
        (Button::new(text!("(Y)es, resume")).preselected().offered_if(has_game), Choice::ResumeNewest),
        (Button::new(new_game), Choice::NewGame),
        (Button::new(text!("(O)ptions")), Choice::Options),
        (Button::new(text!("(L)ist saves")), Choice::ListSaves),
        (Button::new(text!("(H)all of fame")), Choice::HallOfFame),
        (play_computer.at(PLAY_COMPUTER.x, PLAY_COMPUTER.y, PLAY_COMPUTER.width), Choice::PlayComputer),
        (Button::legend(Key::Escape, text!("Quit")), Choice::Quit),
        // Translators: this, "Join one", "Quit" and "Help" share 50 columns.
        (Button::legend(Key::Function(5), text!("Host a linked game")), Choice::Link(Role::Host)),
        (Button::legend(Key::Function(6), text!("Join one")), Choice::Link(Role::Guest)),
    ]);
    let resumable = Slot::all().filter(|&slot| index.unfinished(slot).is_some());
    choices
        .extend(resumable.map(|slot| (Button::undrawn(Key::Char(slot.key()), text!("Resume")), Choice::Resume(slot))));
    ui.set_help(Topic::StartingGame);
    prompt::ask(ui, question, &choices)
}

pub(crate) fn edit_options(ui: &mut Ui, preferences: &mut Preferences) -> UiResult {
    // Another window may have changed the options, or they may be on a disk that was put in after the game started.
    if *preferences == Preferences::default() || !ui.files().is_floppy() {
        load_preferences(ui, preferences);
    }
    let mut stored = *preferences;
    let result = options::edit(ui, preferences, |ui, preferences| {
        // Otherwise they are stored when the page is left, which also reports any failure.
        let files = ui.machine().files();
        let is_due = *preferences != stored && Change::Move.time_until_save(files.is_floppy(), None) == Some(0);
        if is_due && records::store(files, preferences::FILE, 1, preferences).is_ok() {
            stored = *preferences;
        }
    });
    while *preferences != stored
        && let Err(error) = records::store(ui.files(), preferences::FILE, 1, preferences)
        && saving::report_failure(ui, text!("Not saved"), preferences::FILE, error)? == AfterFailure::Retry
    {}
    result
}

fn draw_empty_page(ui: &mut Ui) {
    backdrop::draw(ui);
    draw_legend(&mut ui.pane(LEGEND, Surface::Paper));
    ui.window(WINDOW, Surface::Panel, text!("Saved games"));
}

fn draw(ui: &mut Ui, index: &SaveIndex, preferences: &Preferences) {
    draw_empty_page(ui);
    draw_games(&mut ui.body(), index);
    // Translators: {0} is a name such as "Turbo rules".
    ui.corner(Ink::Plain, text!("New games: {}", options::rules_name(&preferences.rules)));
}

fn draw_legend(legend: &mut Pane) {
    legend.clear();
    let bare = Holding { owner: None, buildings: 0, mortgaged: false };
    let examples = [
        // Translators: at most 8 columns.
        (3, Holding { buildings: 1, ..bare }, text!("House")),
        // Translators: at most 8 columns.
        (14, Holding { buildings: HOTEL, ..bare }, text!("Hotel")),
        // Translators: at most 14 columns.
        (26, Holding { mortgaged: true, ..bare }, text!("Mortgaged")),
    ];
    for (x, holding, meaning) in examples {
        let end = board::draw_marks(legend, x, 1, holding);
        legend.put(end + 1, 1, Ink::Plain, meaning);
    }
    let end = legend.on(Surface::Seat(0)).put(45, 1, Ink::Strong, english!(" A "));
    // Translators: at most 15 columns.
    legend.put(end + 1, 1, Ink::Plain, text!("Player's token"));
}

/// Lists the files that cannot be loaded, and then the unfinished games from the newest.
fn draw_games(body: &mut Pane, index: &SaveIndex) {
    let mut slots: Vec<Slot, { Slot::COUNT }> =
        Slot::all().filter(|&slot| index.unfinished(slot).is_some() || index.error(slot).is_some()).collect();
    if slots.is_empty() {
        // Translators: at most 72 columns.
        body.put(0, 1, Ink::Plain, text!("None yet. A game saves itself as you play."));
        return;
    }
    let priority = |slot: Slot| index.get(slot).map_or(u32::MAX, |summary| summary.record.number);
    for y in 0..MAX_LISTED {
        let Some(next) = (0..slots.len()).max_by_key(|&place| priority(slots[place])) else { break };
        draw_game(body, y, index, slots.remove(next));
    }
    if !slots.is_empty() {
        // Translators: {0} is a number of saved games.
        body.put(2, MAX_LISTED, Ink::Plain, text!("and {} more", slots.len()));
    }

    if index.newest().is_none() {
        body.put(0, ADVICE_ROW, Ink::Plain, text!("A file that cannot be loaded is left untouched."));
    } else if LineOfPlay::new(index).autosave.is_none() {
        body.put(
            0,
            ADVICE_ROW,
            Ink::Key,
            // Translators: at most 72 columns.
            text!("All four autosaves are used. A new game asks before it replaces one."),
        );
    } else {
        body.put(
            0,
            ADVICE_ROW,
            Ink::Plain,
            // Translators: at most 72 columns. Y is the key of "(Y)es, resume".
            text!("Y resumes the newest, and a number any other. A new game erases none."),
        );
    }
}

fn draw_game(body: &mut Pane, y: usize, index: &SaveIndex, slot: Slot) {
    let summary = match index.get(slot) {
        Ok(summary) => summary,
        Err(error) => {
            body.put(0, y, Ink::Bad, text!("{}: {error}.", slot.file()));
            return;
        }
    };
    let is_newest = index.newest() == Some(slot);
    let ink = if is_newest { Ink::Strong } else { Ink::Plain };
    let round = summary.round.min(MAX_ROUND_SHOWN);
    body.put(0, y, Ink::Key, slot.key());
    let players = &summary.players;
    let end = if slot.is_autosave() {
        // Translators: at most 20 columns besides the round and the players.
        body.put(2, y, ink, text!("autosave, round {round}: {players}"))
    } else {
        // Translators: at most 20 columns besides the round and the players.
        body.put(2, y, ink, text!("saved game, round {round}: {players}"))
    };
    if let Some(date) = summary.date {
        body.put(DATE_COLUMN.max(end + 1), y, Ink::Plain, date.day_only());
    }
    if is_newest {
        // Translators: it marks the newest game, in at most 9 columns.
        body.right(0, y, Ink::Good, text!("◄ newest"));
    }
}

/// Returns the newest game's slot. If some file cannot be loaded it asks first, because that one may be newer.
fn confirm_newest(ui: &mut Ui, index: &SaveIndex) -> UiResult<Option<Slot>> {
    let newest = index.newest();
    let Some((bad_slot, error)) = Slot::all().find_map(|slot| Some((slot, index.error(slot)?))) else {
        if newest.is_none() {
            // Translators: N is the key of "(N)ew game".
            ui.warn(text!("There is no game in progress. Press N to start one."));
        }
        return Ok(newest);
    };
    let Some(newest) = newest else {
        show_load_error(ui, bad_slot, error)?;
        return Ok(None);
    };
    let question = text!(
        "{} cannot be loaded: {error}. It is left untouched.\n\nResume the game in {} instead?",
        bad_slot.file(),
        newest.file()
    );
    let choices = [
        (Button::new(text!("(Y)es")).preselected(), Some(newest)),
        (Button::new(text!("(N)o")), None),
        (Button::BACK, None),
    ];
    dialog::ask(ui, text!("Not loaded"), question, &choices)
}

fn show_load_error(ui: &mut Ui, slot: Slot, error: SaveError) -> UiResult {
    dialog::notice(ui, text!("Not loaded"), text!("{} cannot be loaded: {error}. It is left untouched.", slot.file()))
}

/// Loads a game. If that fails it says why, and `game` may be partly overwritten.
pub(crate) fn resume(ui: &mut Ui, index: &SaveIndex, slot: Slot, game: &mut Game) -> UiResult<Option<LineOfPlay>> {
    let file = slot.file();
    progress::busy(ui, text!("Loading..."));
    let loaded = match ui.work.session.load(ui.console.files(), &file, game) {
        Ok(loaded) => loaded,
        Err(error) => return show_load_error(ui, slot, error).map(|()| None),
    };
    if loaded.used_fallback {
        let round = game.position().round();
        let notice = text!(
            "One of the two copies in {file} is damaged, so this is the other, from round {round}. \
             It may be one save older."
        );
        dialog::notice(ui, text!("An older copy"), notice)?;
    }
    let report = if slot.is_autosave() {
        text!("Resumed the autosave in {file}.")
    } else {
        text!("Resumed the saved game in {file}.")
    };
    ui.announce(report);
    Ok(Some(LineOfPlay::resumed(index, slot, &loaded)))
}
