//! The winner's moment: a name or a few words in large letters, with confetti.

use core::fmt::Display;

use heapless::{String, Vec};

use super::big_letters::{self, MAX_LINE_LENGTH};
use crate::games::hangman::name::Name;
use crate::games::hangman::word;
use crate::text;
use crate::ui::{Ink, Note, Pane, tune};

pub(super) const FANFARE: &[Note] = &tune([("G4", 3), ("C5", 3), ("E5", 3), ("G5", 6), ("E5", 3), ("G5", 9)]);

/// Fills a pane that has room for [`big_letters`]. A text that is too long for them becomes "WINNER!".
pub(super) fn draw(pane: &mut Pane, text: &dyn Display, has_confetti: bool) {
    const CONFETTI: [(Ink, char); 5] =
        [(Ink::Key, '*'), (Ink::Good, 'o'), (Ink::Bad, '*'), (Ink::Frame, '+'), (Ink::Strong, '·')];
    /// These scatter the pieces evenly, in no visible order.
    const STEPS: (usize, usize) = (29, 7);

    let mut codes = Vec::<u8, MAX_LINE_LENGTH>::new();
    let text: String<{ Name::MAX_UTF8_LENGTH }> = text::format(text);
    for character in text.chars() {
        let digit = || Vec::from_slice(&[u8::try_from(character).ok().filter(u8::is_ascii_digit)?]).ok();
        let letters = word::codes_for(character).or_else(digit);
        if letters.is_none_or(|letters| codes.extend_from_slice(&letters).is_err()) {
            codes = Vec::from_array(*b"WINNER!");
            break;
        }
    }
    if has_confetti {
        // The letters leave their top rows nearly empty, and the confetti falls there.
        let rows = pane.area().height / 3;
        for (index, &(ink, piece)) in CONFETTI.iter().cycle().take(rows * pane.width() / 7).enumerate() {
            pane.repeat((index * STEPS.0 + index * index / STEPS.1) % pane.width(), index % rows, 1, ink, piece);
        }
    }
    big_letters::draw(pane, &codes, &|_| if has_confetti { Ink::Key } else { Ink::Frame });
}
