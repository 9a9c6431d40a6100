//! The tunes of a game. They are short, and play while it waits.

use crate::games::monopoly::rules::{Event, Reason};
use crate::ui::{Note, tune};

pub(crate) const DICE: &[Note] = &tune([("G6", 2), ("D6", 2), ("F6", 2)]);
pub(crate) const VICTORY: &[Note] = &tune([("C5", 3), ("E5", 3), ("G5", 3), ("C6", 6), ("G5", 3), ("C6", 12)]);
/// The opening of Chopin's funeral march.
#[rustfmt::skip]
pub(crate) const DIRGE: &[Note] = &tune([
    ("Bb3", 12), ("Bb3", 9), ("Bb3", 3), ("Bb3", 12), ("Db4", 9), ("C4", 3), ("C4", 9), ("Bb3", 3), ("Bb3", 9), ("A3", 3), ("Bb3", 18),
]);

/// The tune for the most striking of some events.
pub(crate) fn of(events: &[Event]) -> Option<&'static [Note]> {
    const JAIL: &[Note] = &tune([("F4", 3), ("D4", 3), ("Ab3", 6)]);
    const RENT: &[Note] = &tune([("B5", 2), ("E6", 4)]);
    const BUILDING: &[Note] = &tune([("C4", 2), ("C4", 2), ("G4", 3)]);
    const CARD: &[Note] = &tune([("A5", 2), ("D6", 2), ("A5", 2)]);
    const PURCHASE: &[Note] = &tune([("E5", 2), ("A5", 3)]);
    let ranked = events.iter().filter_map(|event| match event {
        Event::Jailed { .. } | Event::TimeUp => Some((5, JAIL)),
        Event::Paid { reason: Reason::Rent(_), .. } => Some((4, RENT)),
        Event::Paid { reason: Reason::Built { .. }, .. } => Some((3, BUILDING)),
        Event::Drew { .. } => Some((2, CARD)),
        Event::Paid { reason: Reason::Purchase(_) | Reason::Auction(_), .. } => Some((1, PURCHASE)),
        _ => None,
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, tune)| tune)
}
