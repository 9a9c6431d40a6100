//! The list of a linked game's players, and the host's questions about who plays a seat.

use core::fmt::Display;

use heapless::Vec;

use super::hosted_game;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::{Holder, Roster};
use crate::games::monopoly::rules::{MAX_PLAYERS, PlayerId};
use crate::games::monopoly::screens::background::{Ui, links};
use crate::games::monopoly::screens::input::ask_level;
use crate::machine::Key;
use crate::ui::{Button, Ink, Pane, UiResult, prompt};

const COLUMN_WIDTH: usize = 36;
const STATUS_COLUMN: usize = 17;

#[derive(Clone, Copy)]
enum Who {
    Seat(PlayerId),
    Watchers,
    Nobody,
}

#[derive(Clone, Copy)]
enum Choice {
    ThisKeyboard,
    Computer,
    Guest,
    RemoveSeat,
    RemoveGuest,
    Back,
}

/// Lists the seats from a row down, in columns of so many rows.
pub(crate) fn draw(body: &mut Pane, top: usize, rows: usize, roster: &Roster) {
    for seat in roster.seats() {
        let x = seat.index() / rows * COLUMN_WIDTH;
        let y = top + seat.index() % rows;
        body.put(x, y, Ink::Key, seat.index() + 1);
        body.put(x + 3, y, Ink::Strong, roster.name(seat));
        let (ink, status) = match roster.computers[seat.index()] {
            // Translators: this and the next four describe a seat, in at most 18 columns.
            _ if roster.asked_for.contains(seat) => (Ink::Key, text!("a guest wants it")),
            Some(_) => (Ink::Plain, text!("computer")),
            None if roster.here.contains(seat) => (Ink::Good, text!("at this keyboard")),
            None if roster.vacant.contains(seat) => (Ink::Bad, text!("not connected")),
            None => (Ink::Good, text!("connected")),
        };
        body.put(x + STATUS_COLUMN, y, ink, status);
    }
    if roster.watcher_count > 0 {
        body.put(0, top + rows, Ink::Plain, text!("Guests with no seat: {}", roster.watcher_count));
    }
}

/// Lets the host change who plays one of the seats that the open window lists, or remove a guest.
#[inline(never)] // Keeps the roster off the stack under other screens.
pub(crate) fn change(ui: &mut Ui) -> UiResult {
    // Guests may take more seats meanwhile, but only the host removes any.
    let Some(roster) = ui.work.host().map(|host| host.roster().clone()) else { return Ok(()) };
    ui.set_help(Topic::LostLink);
    let watchers = Button::letter_legend(text!("(W) Remove watchers"))
        .only_if_else_say(roster.watcher_count > 0, text!("Nobody is watching."));
    let mut choices =
        Vec::<_, { MAX_PLAYERS + 2 }>::from_array([(Button::BACK, Who::Nobody), (watchers, Who::Watchers)]);
    let key = |seat: PlayerId| Key::Char(char::from(b'1' + seat.index() as u8));
    choices.extend(roster.seats().map(|seat| (Button::unlisted(key(seat)), Who::Seat(seat))));
    match prompt::ask(ui, text!("Which player? Press the player's number."), &choices)? {
        Who::Seat(seat) => change_seat(ui, &roster, seat)?,
        Who::Watchers => {
            if confirm_removal(ui, text!("Remove everyone who has no seat for good (Y/N)?"))?
                && let Some((host, links)) = ui.work.host_with_links(&mut ui.console)
            {
                host.remove_watchers(links);
            }
        }
        Who::Nobody => return Ok(()),
    }
    ui.work.send_updates(&mut ui.console);
    hosted_game::remember(ui);
    Ok(())
}

fn change_seat(ui: &mut Ui, roster: &Roster, seat: PlayerId) -> UiResult {
    let Some(host) = ui.work.host() else { return Ok(()) };
    let has_owner = host.owners()[seat.index()] != 0;
    let may_remove_seat = host.may_add_or_remove();
    let guest = if roster.asked_for.contains(seat) { text!("(G)uest who asks") } else { text!("A (g)uest") };
    let choices = [
        (Button::new(text!("(T)his keyboard")), Choice::ThisKeyboard),
        (Button::new(text!("(C)omputer")), Choice::Computer),
        (Button::new(guest), Choice::Guest),
        (
            Button::new(text!("(R)emove the seat"))
                .only_if_else_say(may_remove_seat, text!("A game that has begun keeps its seats.")),
            Choice::RemoveSeat,
        ),
        (Button::BACK, Choice::Back),
        (
            Button::letter_legend(text!("(X) Remove this guest"))
                .only_if_else_say(has_owner, text!("No guest has had that seat.")),
            Choice::RemoveGuest,
        ),
    ];
    let choice = prompt::ask(ui, text!("Who should play for {}?", roster.name(seat)), &choices)?;
    let holder = match choice {
        Choice::ThisKeyboard => Some(Holder::Here),
        Choice::Computer => ask_level(ui)?.map(Holder::Computer),
        Choice::Guest => ui.work.host().map(|host| host.guest_for(seat)),
        Choice::RemoveGuest if !confirm_removal(ui, text!("Remove {} for good (Y/N)?", roster.name(seat)))? => None,
        Choice::RemoveSeat | Choice::RemoveGuest => {
            if let Some((host, links)) = ui.work.host_with_links(&mut ui.console) {
                if matches!(choice, Choice::RemoveGuest) {
                    host.remove_owner(links, seat);
                }
                if may_remove_seat {
                    host.remove_seat(seat);
                }
            }
            None
        }
        Choice::Back => None,
    };
    if let Some(holder) = holder {
        ui.work.hand_over(&mut ui.console, seat, holder);
    }
    Ok(())
}

fn confirm_removal(ui: &mut Ui, question: impl Display) -> UiResult<bool> {
    let warning = if links(ui).code().is_empty() { text!("") } else { text!("The code will change.") };
    prompt::confirm(ui, text!("{question} {warning}"))
}
