//! The list of a linked game's players, and the host's questions about who plays a seat.

use heapless::Vec;

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::{Holder, Roster};
use crate::games::monopoly::rules::{MAX_PLAYERS, PlayerId};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::input::ask_level;
use crate::machine::Key;
use crate::ui::{Button, Ink, Pane, UiResult, prompt};

const COLUMN_WIDTH: usize = 36;
const STATUS_COLUMN: usize = 17;

#[derive(Clone, Copy)]
pub(crate) enum SeatChange {
    Give(Holder),
    Remove,
}

#[derive(Clone, Copy)]
enum Choice {
    Change(SeatChange),
    Computer,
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
            Some(_) => (Ink::Plain, text!("computer")),
            None if roster.here.contains(seat) => (Ink::Good, text!("at this keyboard")),
            None if roster.vacant.contains(seat) => (Ink::Bad, text!("not connected")),
            None => (Ink::Good, text!("connected")),
        };
        body.put(x + STATUS_COLUMN, y, ink, status);
    }
}

/// Asks about one of the seats that the open window lists. Returns `None` on Esc.
pub(crate) fn ask_for_change(ui: &mut Ui) -> UiResult<Option<(PlayerId, SeatChange)>> {
    let Some(host) = ui.work.host() else { return Ok(None) };
    // Guests may take more seats meanwhile, but only the host removes any.
    let roster = host.roster().clone();
    let may_remove = host.may_add_or_remove();
    ui.set_help(Topic::LostLink);
    let mut seats = Vec::<_, { MAX_PLAYERS + 1 }>::from_array([(Button::BACK, None)]);
    let key = |seat: PlayerId| Key::Char(char::from(b'1' + seat.index() as u8));
    seats.extend(roster.seats().map(|seat| (Button::unlisted(key(seat)), Some(seat))));
    let Some(seat) = prompt::ask(ui, text!("Which player? Press the player's number."), &seats)? else {
        return Ok(None);
    };

    let choices = [
        (Button::new(text!("(T)his keyboard")), Choice::Change(SeatChange::Give(Holder::Here))),
        (Button::new(text!("(C)omputer")), Choice::Computer),
        (Button::new(text!("A (g)uest")), Choice::Change(SeatChange::Give(Holder::Vacant))),
        (Button::new(text!("(R)emove the seat")).only_if(may_remove), Choice::Change(SeatChange::Remove)),
        (Button::BACK, Choice::Back),
    ];
    Ok(match prompt::ask(ui, text!("Who should play for {}?", roster.name(seat)), &choices)? {
        Choice::Change(change) => Some((seat, change)),
        Choice::Computer => ask_level(ui)?.map(|level| (seat, SeatChange::Give(Holder::Computer(level)))),
        Choice::Back => None,
    })
}
