//! The tunes of a game. They play in the background, while it waits for a key.

use crate::games::monopoly::rules::{Event, Reason};
use crate::ui::{Note, tune};

pub(crate) const DICE: &[Note] = &tune([("G6", 2), ("D6", 2), ("F6", 2)]);
pub(crate) const VICTORY: &[Note] = &tune([("C5", 3), ("E5", 3), ("G5", 3), ("C6", 6), ("G5", 3), ("C6", 12)]);
/// The opening of Chopin's funeral march.
#[rustfmt::skip]
pub(crate) const DIRGE: &[Note] = &tune([
    ("Bb3", 12), ("Bb3", 9), ("Bb3", 3), ("Bb3", 12), ("Db4", 9), ("C4", 3), ("C4", 9), ("Bb3", 3), ("Bb3", 9), ("A3", 3), ("Bb3", 18),
]);

const JAIL: &[Note] = &tune([("F4", 3), ("D4", 3), ("Ab3", 6)]);
const RENT: &[Note] = &tune([("B5", 2), ("E6", 4)]);
const BUILDING: &[Note] = &tune([("C4", 2), ("C4", 2), ("G4", 3)]);
const CARD: &[Note] = &tune([("A5", 2), ("D6", 2), ("A5", 2)]);
const PURCHASE: &[Note] = &tune([("E5", 2), ("A5", 3)]);

/// Returns the tune for the most important of some events.
pub(crate) fn of(events: &[Event]) -> Option<&'static [Note]> {
    let ranked = events.iter().filter_map(|event| match event {
        Event::Jailed { .. } | Event::TimeUp => Some((1, JAIL)),
        Event::Paid { reason: Reason::Rent(_), .. } => Some((2, RENT)),
        Event::Paid { reason: Reason::Built { .. }, .. } => Some((3, BUILDING)),
        Event::Drew { .. } => Some((4, CARD)),
        Event::Paid { reason: Reason::Purchase(_) | Reason::Auction(_), .. } => Some((5, PURCHASE)),
        _ => None,
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, tune)| tune)
}
