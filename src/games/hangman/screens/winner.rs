//! The winner's moment: a name or a few words in large letters, with confetti.

use core::fmt::Display;

use heapless::{String, Vec};

use super::big_letters::{self, MAX_LINE_LENGTH};
use crate::games::hangman::name::Name;
use crate::games::hangman::word;
use crate::text;
use crate::text::overflow::check_fit;
use crate::ui::{Ink, Note, Pane, tune};

pub(super) const FANFARE: &[Note] = &tune([("G4", 3), ("C5", 3), ("E5", 3), ("G5", 6), ("E5", 3), ("G5", 9)]);

/// Fills a pane that has room for [`big_letters`].
pub(super) fn draw(pane: &mut Pane, text: &dyn Display, has_confetti: bool) {
    const CONFETTI: [(Ink, char); 5] =
        [(Ink::Key, '*'), (Ink::Good, 'o'), (Ink::Bad, '*'), (Ink::Frame, '+'), (Ink::Strong, '·')];
    /// These scatter the pieces evenly, in no visible order.
    const STEPS: (usize, usize) = (29, 7);

    let Some(codes) = big_codes(text) else {
        check_fit!(false, text, "cannot be written in large letters");
        return pane.center(pane.area().height / 2, Ink::Key, text);
    };
    if has_confetti {
        // The letters leave their top rows nearly empty, and the confetti falls there.
        let rows = pane.area().height / 3;
        for (index, &(ink, piece)) in CONFETTI.iter().cycle().take(rows * pane.width() / 7).enumerate() {
            pane.repeat((index * STEPS.0 + index * index / STEPS.1) % pane.width(), index % rows, 1, ink, piece);
        }
    }
    big_letters::draw(pane, &codes, &|_| if has_confetti { Ink::Key } else { Ink::Frame });
}

pub(super) fn fits(name: &Name) -> bool {
    big_codes(name).is_some()
}

/// Returns `None` if a text is too long for large letters, or has a character that they lack.
fn big_codes(text: &dyn Display) -> Option<Vec<u8, MAX_LINE_LENGTH>> {
    let mut codes = Vec::new();
    let text: String<{ Name::MAX_UTF8_LENGTH }> = text::format(text);
    for character in text.chars() {
        let digit = || Vec::from_slice(&[u8::try_from(character).ok().filter(u8::is_ascii_digit)?]).ok();
        codes.extend_from_slice(&word::codes_for(character).or_else(digit)?).ok()?;
    }
    Some(codes)
}
