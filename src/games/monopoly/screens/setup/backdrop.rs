//! The game's name, behind the title page and the questions for a new game.

use crate::games::monopoly::screens::background::Ui;
use crate::ui::{Ink, Rect, Surface};

const SIGN: Rect = Rect::new(8, 2, 64, 6);

pub(crate) fn draw(ui: &mut Ui) {
    let mut screen = ui.pane(Rect::SCREEN, Surface::Desktop);
    screen.clear();
    screen.center(SIGN.y - 1, Ink::Key, english!("T   U   R   B   O"));
    let mut sign = screen.patch(SIGN, Surface::Warning);
    sign.border(Ink::Frame);
    sign.banner(1, Ink::Strong, "MONOPOLY");
    screen.center(SIGN.bottom(), Ink::Plain, text!("A tribute to the game by Richard Lovett"));
}
