//! The lobby of a host on a network: the players, the link, and its QR code. A PC has none of this.

use qrcode::{Color, EcLevel, QrCode};

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::MAX_PLAYERS;
use crate::games::monopoly::screens::background::{Ui, links};
use crate::games::monopoly::screens::linked::players;
use crate::machine::{COLUMNS, Cell, Frame};
use crate::text::cp858;
use crate::ui::{Ink, Rect, Surface};

/// A screen of 24 rows leaves out row 0.
const PLAYERS: Rect = Rect::new(0, 1, COLUMNS - SQUARE.width - 1, SQUARE.height);
/// Each row holds two modules. The largest code that fits has 33, for a link of 78 characters.
const SQUARE: Rect = Rect::new(COLUMNS - 37, 1, 37, 19);
/// It has no border, so that a mouse selects only the text.
const TEXT: Rect = Rect::new(0, SQUARE.y + SQUARE.height, COLUMNS, 5);
/// A camera needs this many light modules around the code.
const MIN_MARGIN: usize = 2;

/// Opens the lobby's window, beside the invitation.
pub(super) fn draw(ui: &mut Ui) {
    let link = links(ui).invitation_link().to_owned();
    let text = links(ui).invitation().to_owned();
    ui.pane(Rect::SCREEN, Surface::Desktop).clear();
    let mut pane = ui.pane(TEXT, Surface::Desktop);
    let mut y = 0;
    for line in text.lines() {
        let is_for_copying = line == link || line.starts_with("game-night");
        // A long link takes two rows, and the last lines are the least needed.
        y = pane.paragraph_below(y, if is_for_copying { Ink::Key } else { Ink::Plain }, &line).unwrap_or(y);
    }
    match QrCode::with_error_correction_level(&link, EcLevel::L) {
        Ok(code) if code.width() + 2 * MIN_MARGIN <= SQUARE.width => draw_code(ui.machine().frame(), &code),
        _ => {
            let problem = text!("The link is too long for a square to scan. Choose a shorter code.");
            ui.pane(SQUARE, Surface::Desktop).paragraph(1, Ink::Plain, problem);
        }
    }
    ui.set_help(Topic::LinkedGames);
    ui.window(PLAYERS, Surface::Panel, text!("Hosting"));
    ui.allow_selecting();
    if let Some(linked) = &ui.work.link {
        players::draw(&mut ui.console.body(), 1, MAX_PLAYERS, linked.roster());
    }
}

/// It is black on white in every theme, for the camera's sake.
fn draw_code(frame: &mut Frame, code: &QrCode) {
    const BLACK_ON_WHITE: u8 = 0xF0;
    const WHITE_ON_BLACK: u8 = 0x0F;
    let margin = (SQUARE.width - code.width()) / 2;
    let inside = margin..margin + code.width();
    let is_dark = |x, y| inside.contains(&x) && inside.contains(&y) && code[(x - margin, y - margin)] == Color::Dark;
    for y in 0..SQUARE.height {
        for x in 0..SQUARE.width {
            // In many fonts, a full block leaves a gap between rows, and a background does not.
            let (character, attribute) = match (is_dark(x, 2 * y), is_dark(x, 2 * y + 1)) {
                (false, false) => (' ', BLACK_ON_WHITE),
                (true, false) => ('▀', BLACK_ON_WHITE),
                (false, true) => ('▄', BLACK_ON_WHITE),
                (true, true) => (' ', WHITE_ON_BLACK),
            };
            frame.cells[SQUARE.y + y][SQUARE.x + x] = Cell { glyph: cp858::encode_lossy(character), attribute };
        }
    }
}
