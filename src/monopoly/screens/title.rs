//! The title page: the legend, the games on the disk, and the choice to resume one.

use heapless::Vec;

use super::{board, setup};
use crate::machine::Key;
use crate::monopoly::game::Game;
use crate::monopoly::rules::{HOTEL, Holding};
use crate::monopoly::save::{Shelf, Slot};
use crate::records::{self, Fault};
use crate::text;
use crate::ui::{Button, Ink, Rect, Surface, Ui};

const WINDOW: Rect = Rect::new(2, 14, 76, 10);

#[derive(Clone, Copy)]
enum Choice {
    Newest,
    Resume(Slot),
    New,
    Quit,
}

/// Leaves in `game` the one to play, or nothing if the players would rather not.
#[inline(never)] // Its frame must not stay on the stack for the whole game.
pub(super) fn choose_game(ui: &mut Ui, game: &mut Option<Game>) {
    let mut shelf = Shelf::read(ui.files());
    while game.is_none() {
        draw(ui, &shelf);
        match ask(ui, &shelf) {
            Choice::Newest => {
                // The disk may have been changed for one with the save on it.
                shelf = Shelf::read(ui.files());
                draw(ui, &shelf);
                if let Some(slot) = newest(ui, &shelf) {
                    resume(ui, slot, game);
                }
            }
            Choice::Resume(slot) => resume(ui, slot, game),
            Choice::New => setup::new_game(ui, shelf.next_number(), game),
            Choice::Quit => return,
        }
    }
}

fn ask(ui: &mut Ui, shelf: &Shelf) -> Choice {
    let mut choices = Vec::<_, 6>::from_array([
        (Button::new("(Y)es, resume"), Choice::Newest),
        (Button::new("(N)o, start a new game"), Choice::New),
        (Button::legend(Key::Escape, "Quit"), Choice::Quit),
    ]);
    let listed = Slot::ALL.into_iter().filter(|&slot| shelf.unfinished(slot).is_some());
    choices.extend(listed.map(|slot| (Button::unlisted(Key::Char(key_for(slot))), Choice::Resume(slot))));
    ui.help_topic = "Starting a game";
    ui.ask("Load a game in progress from disk (Y/N)?", &choices)
}

fn key_for(slot: Slot) -> char {
    char::from(b'1' + slot as u8)
}

pub(super) fn draw_backdrop(ui: &mut Ui) {
    let mut desk = ui.pane(Rect::SCREEN, Surface::Desk);
    desk.clear();
    desk.centre(1, Ink::Key, "T   U   R   B   O");
    let mut plaque = desk.patch(Rect::new(8, 2, 64, 6), Surface::Warning);
    plaque.border(Ink::Frame);
    plaque.banner(1, Ink::Strong, "MONOPOLY");
    desk.centre(8, Ink::Plain, "A tribute to the game by Richard Lovett");
}

fn draw(ui: &mut Ui, shelf: &Shelf) {
    draw_backdrop(ui);
    let mut legend = ui.pane(Rect::new(8, 10, 64, 3), Surface::Paper);
    legend.clear();
    let marks = [(3, 1, false, "House"), (14, HOTEL, false, "Hotel"), (27, 0, true, "Mortgaged")];
    for (x, buildings, mortgaged, meaning) in marks {
        let x = board::draw_marks(&mut legend, x, 1, Holding { owner: None, buildings, mortgaged });
        legend.put(x + 1, 1, Ink::Plain, meaning);
    }
    let x = legend.on(Surface::Seat(0)).put(45, 1, Ink::Strong, " A ");
    legend.put(x + 1, 1, Ink::Plain, "Player's token");

    let mut body = ui.window(WINDOW, Surface::Panel, "Games on this disk");
    let mut y = 0;
    for slot in Slot::ALL {
        match shelf.get(slot) {
            Err(Fault::MISSING) => continue,
            Err(fault) => _ = body.put(0, y, Ink::Bad, format_args!("{}: {fault}.", slot.file())),
            Ok(summary) if summary.finished => continue,
            Ok(summary) => {
                let is_newest = shelf.newest() == Some(slot);
                let names = text::format::<220>(text::list(summary.names.iter(), " and "));
                let line = format_args!("{}, round {}: {names:.34}", slot.description(), summary.round % 100_000);
                let x = body.put(0, y, Ink::Key, key_for(slot));
                body.put(x + 1, y, if is_newest { Ink::Strong } else { Ink::Plain }, line);
                if is_newest {
                    body.right(0, y, Ink::Good, "◄ newest");
                }
            }
        }
        y += 1;
    }
    let doomed = shelf.autosave_slot(None);
    if y == 0 {
        body.put(0, 1, Ink::Plain, "None yet. A game saves itself after every round.");
    } else if shelf.newest().is_none() {
        body.put(0, 4, Ink::Plain, "A file that cannot be loaded is left untouched.");
    } else if shelf.get(doomed).is_ok_and(|autosave| shelf.is_needed(autosave)) {
        body.put(
            0,
            4,
            Ink::Key,
            format_args!("A new game will replace number {} after its first round.", key_for(doomed)),
        );
    } else {
        body.put(0, 4, Ink::Plain, "Y resumes the newest, and a number any other. A new game loses none.");
    }
}

/// The slot that Y resumes, once the players know of any that it cannot.
fn newest(ui: &mut Ui, shelf: &Shelf) -> Option<Slot> {
    let refused = Slot::ALL
        .into_iter()
        .find_map(|slot| Some((slot, shelf.get(slot).err().filter(|&fault| fault != Fault::MISSING)?)));
    match (refused, shelf.newest()) {
        (None, None) => ui.hint("There is no game in progress on this disk. Press N to start one."),
        (None, newest) => return newest,
        (Some((slot, fault)), None) => refuse(ui, slot, fault),
        (Some((slot, fault)), Some(newest)) => {
            let text = format_args!(
                "{} cannot be loaded: {fault}. It is left untouched.\n\nResume the {} in {} instead?",
                slot.file(),
                newest.description(),
                newest.file()
            );
            let choices =
                [(Button::new("(Y)es").preselected(), Some(newest)), (Button::new("(N)o"), None), (Button::BACK, None)];
            return ui.dialog("Not loaded", text, &choices);
        }
    }
    None
}

fn refuse(ui: &mut Ui, slot: Slot, fault: Fault) {
    ui.notice("Not loaded", format_args!("{} cannot be loaded: {fault}. It is left untouched.", slot.file()));
}

fn resume(ui: &mut Ui, slot: Slot, game: &mut Option<Game>) {
    let loaded = records::load(ui.files(), slot.file(), game.get_or_insert_default());
    let (file, round) = (slot.file(), game.as_ref().map_or(0, |game| game.position().round()));
    match loaded {
        Ok(source) => {
            if source.fell_back {
                let text = format_args!(
                    "One of the two copies in {file} is damaged, so this is the other, from round {round}. \
                     It may be one save older."
                );
                ui.notice("An older copy", text);
            }
            ui.announce(format_args!("Resumed the {} in {file}.", slot.description()));
        }
        Err(fault) => {
            *game = None;
            refuse(ui, slot, fault);
        }
    }
}
