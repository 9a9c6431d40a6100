//! Finds text that is covered before it has ever been shown. In a release build these functions do nothing.

use crate::machine::{Frame, Rect};

#[cfg(all(feature = "std", debug_assertions))]
pub(super) use checked::*;

#[cfg(not(all(feature = "std", debug_assertions)))]
pub(super) fn note_text(_: &Frame, _: Rect) {}

#[cfg(not(all(feature = "std", debug_assertions)))]
pub(super) fn forget() {}

#[cfg(not(all(feature = "std", debug_assertions)))]
pub(super) fn check_free(_: &Frame, _: Rect, _: &dyn core::fmt::Display) {}

#[cfg(all(feature = "std", debug_assertions))]
mod checked {
    use std::cell::RefCell;
    use std::fmt::Display;

    use super::{Frame, Rect};
    use crate::text::cp858;
    use crate::text::overflow::check_fit;

    thread_local! {
        /// The place and the glyphs of each text that has been drawn since the frame was last shown.
        static UNSHOWN: RefCell<Vec<(Rect, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
    }

    fn glyphs_in(frame: &Frame, row: Rect) -> impl Iterator<Item = u8> {
        frame.cells.get(row.y).into_iter().flatten().skip(row.x).take(row.width).map(|cell| cell.glyph)
    }

    /// Takes the part of a row in which a text has just been drawn.
    pub(in crate::ui) fn note_text(frame: &Frame, row: Rect) {
        UNSHOWN.with_borrow_mut(|texts| texts.push((row, glyphs_in(frame, row).collect())));
    }

    /// Lets all that has been drawn so far be covered.
    pub(in crate::ui) fn forget() {
        UNSHOWN.with_borrow_mut(Vec::clear);
    }

    /// Reports any text that has a letter or a digit in an area, which `cover` is about to take.
    pub(in crate::ui) fn check_free(frame: &Frame, area: Rect, cover: &dyn Display) {
        let is_letter = |glyph: &u8| cp858::decode(*glyph).is_alphanumeric();
        let is_covered = |(row, glyphs): &&(Rect, Vec<u8>)| {
            let is_hit = |(x, glyph)| area.contains((x, row.y)) && is_letter(glyph);
            // One with no word is part of a picture, and one that is no longer whole has been cleared away.
            (area.y..area.bottom()).contains(&row.y)
                && (row.x..).zip(glyphs).any(is_hit)
                && glyphs.windows(2).any(|pair| pair.iter().all(is_letter))
                && glyphs_in(frame, *row).eq(glyphs.iter().copied())
        };
        if let Some((_, glyphs)) = UNSHOWN.with_borrow(|texts| texts.iter().find(is_covered).cloned()) {
            let text = cp858::display(&glyphs).to_string();
            // Drawing a text again loses nothing.
            check_fit!(text == cover.to_string(), text, "is covered by \"{cover}\"");
        }
    }
}
