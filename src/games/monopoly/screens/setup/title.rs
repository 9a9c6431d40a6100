//! The title page: the legend, the games on the disk, and the choice to resume one.

use heapless::Vec;

use super::options;
use super::slots::{self, Purpose};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HOTEL, Holding};
use crate::games::monopoly::save::hall_of_fame::{self, HallOfFame};
use crate::games::monopoly::save::preferences::{self, Preferences};
use crate::games::monopoly::save::{SaveIndex, Slot};
use crate::games::monopoly::screens::results::statistics;
use crate::games::monopoly::screens::{board, setup};
use crate::games::monopoly::session::game::Game;
use crate::games::shared::saving::{self, SaveStatus};
use crate::machine::Key;
use crate::storage::records::{self, AutosaveFile, SaveError};
use crate::ui::{Button, Ink, Rect, Surface, Ui, dialog, prompt};

const WINDOW: Rect = Rect::new(2, 14, 76, 10);

const LISTED: usize = 3;

#[derive(Clone, Copy)]
enum Choice {
    Newest,
    Resume(Slot),
    List,
    New,
    Options,
    HallOfFame,
    Quit,
}

/// Says whether there is a game to play, which it leaves in `game`.
#[inline(never)] // Its frame must not stay on the stack for the whole game.
pub(crate) fn choose_game(
    ui: &mut Ui,
    seed: Option<u64>,
    save_status: &mut SaveStatus,
    game: &mut Game,
    preferences: &mut Preferences,
) -> bool {
    let (mut index, file) = (SaveIndex::new(), &mut AutosaveFile::new(preferences::FILE));
    saving::load_or_warn(ui, file, preferences);
    index.read(ui.files());
    loop {
        draw(ui, &index, preferences);
        let slot = match ask(ui, &index) {
            Choice::Newest => {
                // The disk may have been changed for one with the save on it.
                index.read(ui.files());
                draw(ui, &index, preferences);
                newest(ui, &index)
            }
            Choice::Resume(slot) => Some(slot),
            Choice::List => {
                index.read(ui.files());
                slots::pick(ui, &mut index, Purpose::Resume)
            }
            Choice::New if setup::new_game(ui, seed, index.next_number(), preferences, game) => return true,
            Choice::New => None,
            Choice::Options => {
                // They may be on a disk that has been put in since.
                if *preferences == Preferences::default() {
                    saving::load_or_warn(ui, file, preferences);
                }
                let before = *preferences;
                options::edit(ui, preferences);
                if *preferences != before {
                    saving::save_or_prompt(ui, save_status, file, preferences);
                }
                None
            }
            Choice::HallOfFame => {
                show_hall(ui);
                None
            }
            Choice::Quit => return false,
        };
        if slot.is_some_and(|slot| resume(ui, slot, game)) {
            return true;
        }
    }
}

#[inline(never)] // As for `choose_game`.
fn show_hall(ui: &mut Ui) {
    let hall = &mut HallOfFame::default();
    saving::load_or_warn(ui, &mut AutosaveFile::new(hall_of_fame::FILE), hall);
    statistics::draw_hall(ui, hall, None);
    prompt::any_key(ui, text!("Press any key to go back."));
}

fn ask(ui: &mut Ui, index: &SaveIndex) -> Choice {
    let mut choices = Vec::<_, 14>::from_array([
        (Button::new(text!("(Y)es, resume")), Choice::Newest),
        (Button::new(text!("(N)o, new game")), Choice::New),
        (Button::new(text!("(O)ptions")), Choice::Options),
        (Button::new(text!("(L)ist saves")), Choice::List),
        (Button::new(text!("(H)all of fame")), Choice::HallOfFame),
        (Button::legend(Key::Escape, text!("Quit")), Choice::Quit),
    ]);
    let listed = Slot::all().filter(|&slot| index.unfinished(slot).is_some());
    choices.extend(listed.map(|slot| (Button::unlisted(Key::Char(slot.key())), Choice::Resume(slot))));
    ui.set_help(Topic::StartingGame);
    prompt::ask(ui, text!("Load a game in progress from disk (Y/N)?"), &choices)
}

pub(crate) fn draw_backdrop(ui: &mut Ui) {
    let mut desk = ui.pane(Rect::SCREEN, Surface::Desktop);
    desk.clear();
    desk.center(1, Ink::Key, text!("T   U   R   B   O"));
    let mut plaque = desk.patch(Rect::new(8, 2, 64, 6), Surface::Warning);
    plaque.border(Ink::Frame);
    plaque.banner(1, Ink::Strong, "MONOPOLY");
    desk.center(8, Ink::Plain, text!("A tribute to the game by Richard Lovett"));
}

fn draw(ui: &mut Ui, index: &SaveIndex, preferences: &Preferences) {
    draw_backdrop(ui);
    let mut legend = ui.pane(Rect::new(8, 10, 64, 3), Surface::Paper);
    legend.clear();
    let marks = [(3, 1, false, text!("House")), (14, HOTEL, false, text!("Hotel")), (27, 0, true, text!("Mortgaged"))];
    for (x, buildings, mortgaged, meaning) in marks {
        let x = board::draw_marks(&mut legend, x, 1, Holding { owner: None, buildings, mortgaged });
        legend.put(x + 1, 1, Ink::Plain, meaning);
    }
    let x = legend.on(Surface::Seat(0)).put(45, 1, Ink::Strong, " A ");
    legend.put(x + 1, 1, Ink::Plain, text!("Player's token"));

    let mut body = ui.window(WINDOW, Surface::Panel, text!("Games on this disk"));
    let mut listed: Vec<Slot, 8> = Slot::all()
        .filter(|&slot| index.get(slot).map_or_else(|error| error != SaveError::NOT_FOUND, |summary| !summary.finished))
        .collect();
    let count = listed.len();
    for y in 0..count.min(LISTED) {
        let age = |&place: &usize| index.get(listed[place]).map_or(u32::MAX, |summary| summary.number);
        let slot = listed.remove((0..listed.len()).max_by_key(age).unwrap_or(0));
        let is_newest = index.newest() == Some(slot);
        match index.get(slot) {
            Err(error) => _ = body.put(0, y, Ink::Bad, text!("{}: {error}.", slot.file())),
            Ok(summary) => {
                let x = body.put(0, y, Ink::Key, slot.key());
                let x = body.put(
                    x + 1,
                    y,
                    if is_newest { Ink::Strong } else { Ink::Plain },
                    text!("{}, round {}: {}", slot.description(), summary.round.min(9999), summary.players),
                );
                summary.date.inspect(|date| _ = body.put(x.max(50) + 1, y, Ink::Plain, date.day_only()));
            }
        }
        if is_newest {
            body.right(0, y, Ink::Good, text!("◄ newest"));
        }
    }
    if count > LISTED {
        body.put(2, LISTED, Ink::Plain, text!("and {} more", count - LISTED));
    }
    let doomed = index.autosave_slot(None);
    if count == 0 {
        body.put(0, 1, Ink::Plain, text!("None yet. A game saves itself after every round."));
    } else if index.newest().is_none() {
        body.put(0, 4, Ink::Plain, text!("A file that cannot be loaded is left untouched."));
    } else if index.get(doomed).is_ok_and(|autosave| index.is_needed(autosave)) {
        body.put(0, 4, Ink::Key, text!("A new game will replace number {} after its first round.", doomed.key()));
    } else {
        body.put(0, 4, Ink::Plain, text!("Y resumes the newest, and a number any other. A new game loses none."));
    }
    ui.corner(Ink::Plain, text!("New games: {} rules", options::rules_name(&preferences.rules)));
}

/// The slot that Y resumes, once the players know of any that it cannot.
fn newest(ui: &mut Ui, index: &SaveIndex) -> Option<Slot> {
    let refused = Slot::all()
        .find_map(|slot| Some((slot, index.get(slot).err().filter(|&error| error != SaveError::NOT_FOUND)?)));
    match (refused, index.newest()) {
        (None, None) => ui.warn(text!("There is no game in progress on this disk. Press N to start one.")),
        (None, newest) => return newest,
        (Some((slot, error)), None) => refuse(ui, slot, error),
        (Some((slot, error)), Some(newest)) => {
            let text = text!(
                "{} cannot be loaded: {error}. It is left untouched.\n\nResume the {} in {} instead?",
                slot.file(),
                newest.description(),
                newest.file()
            );
            let choices = [
                (Button::new(text!("(Y)es")).preselected(), Some(newest)),
                (Button::new(text!("(N)o")), None),
                (Button::BACK, None),
            ];
            return dialog::ask(ui, text!("Not loaded"), text, &choices);
        }
    }
    None
}

fn refuse(ui: &mut Ui, slot: Slot, error: SaveError) {
    dialog::notice(ui, text!("Not loaded"), text!("{} cannot be loaded: {error}. It is left untouched.", slot.file()));
}

fn resume(ui: &mut Ui, slot: Slot, game: &mut Game) -> bool {
    let file = slot.file();
    let (loaded, round) = (records::load(ui.files(), &file, game), game.position().round());
    match loaded {
        Ok(source) => {
            if source.used_fallback {
                let text = text!(
                    "One of the two copies in {file} is damaged, so this is the other, from round {round}. \
                     It may be one save older."
                );
                dialog::notice(ui, text!("An older copy"), text);
            }
            ui.announce(text!("Resumed the {} in {file}.", slot.description()));
        }
        Err(error) => refuse(ui, slot, error),
    }
    loaded.is_ok()
}
