//! Tokens, colors and the marks for buildings, which other screens show too.

use core::fmt::Display;

use crate::games::monopoly::rules::{Group, HOTEL, Holding, MAX_PLAYERS, PlayerId};
use crate::games::monopoly::session::game::{Name, Names};
use crate::text::cp858;
use crate::ui::{Ink, Pane, Surface};

pub(super) const WIDE_TOKEN_WIDTH: usize = 3;

/// Cuts a name short. This is faster than formatting it with a precision.
pub(super) fn first_characters(name: &str, count: usize) -> &str {
    // Indexing would add 1 KB of panic code to the PC's program.
    name.char_indices().nth(count).and_then(|(end, _)| name.get(..end)).unwrap_or(name)
}

/// Returns the color of a group's deeds.
pub(crate) fn band(group: Group) -> Surface {
    Surface::Band(group as u8)
}

/// Returns the color behind a player's token.
pub(crate) fn seat_surface(player: PlayerId) -> Surface {
    Surface::Seat(player.index() as u8)
}

/// Returns each seat's token: the first letter of the name that no earlier player has taken, or else the seat's number.
pub(super) fn tokens(names: &[Name]) -> [char; MAX_PLAYERS] {
    let mut tokens = ['?'; MAX_PLAYERS];
    for (seat, name) in names.iter().enumerate() {
        let mut letters =
            name.chars().map(cp858::capital).filter(|letter| letter.is_ascii_alphabetic() || !letter.is_ascii());
        let number = char::from(b'1' + seat as u8);
        tokens[seat] = letters.find(|letter| !tokens[..seat].contains(letter)).unwrap_or(number);
    }
    tokens
}

/// Returns one player's [token](tokens), which does not depend on the later seats.
pub(crate) fn token(names: &Names, player: PlayerId) -> char {
    tokens(names.get(..=player.index()).unwrap_or(names))[player.index()]
}

/// Draws a player's token with a text after it, and returns the column after that.
pub(crate) fn draw_player(
    pane: &mut Pane,
    x: usize,
    y: usize,
    names: &Names,
    player: PlayerId,
    text: impl Display,
) -> usize {
    let end = draw_wide_token(pane, x, y, player, token(names, player));
    pane.put(end + 1, y, Ink::Strong, text)
}

/// Draws a token with a space on each side, and returns the column after it.
pub(super) fn draw_wide_token(pane: &mut Pane, x: usize, y: usize, player: PlayerId, token: char) -> usize {
    pane.on(seat_surface(player)).glyphs(x, y, Ink::Strong, &[b' ', cp858::encode_lossy(token), b' '])
}

/// Draws a deed's buildings or its mortgage, in four columns at most, and returns the column after them.
pub(crate) fn draw_marks(pane: &mut Pane, x: usize, y: usize, holding: Holding) -> usize {
    if holding.mortgaged {
        // Translators: marks a mortgaged deed, in at most 3 columns.
        pane.put(x + 1, y, Ink::Inverse, text!("[M]"))
    } else if holding.buildings == HOTEL {
        pane.put(x, y, Ink::Bad, text!("▄█▄"))
    } else {
        let houses = usize::from(holding.buildings);
        pane.repeat(x, y, houses, Ink::Good, '■');
        x + houses
    }
}

/// Like [`draw_marks`], in one column: the number of houses, a block for a hotel, or M for a mortgage.
pub(super) fn draw_one_mark(pane: &mut Pane, x: usize, y: usize, holding: Holding) {
    if holding.mortgaged {
        // Translators: the letter of "[M]".
        pane.put(x, y, Ink::Inverse, text!(context: "mortgaged", "M"));
        return;
    }
    let (ink, mark) = match holding.buildings {
        HOTEL => (Ink::Bad, '█'),
        houses => (Ink::Good, char::from(b'0' + houses)),
    };
    pane.put(x, y, ink, mark);
}
