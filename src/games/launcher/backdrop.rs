//! The night sky and the skyline behind the menu.

use crate::machine::{COLUMNS, ROWS};
use crate::ui::{Ink, Rect, Surface, Ui};

/// Each star's column, row and character.
#[rustfmt::skip]
const STARS: [(u8, u8, char); 14] = [
    (3, 1, '·'), (21, 0, '*'), (34, 0, '·'), (47, 1, '·'), (62, 0, '·'), (76, 1, '*'), (2, 7, '*'),
    (9, 10, '·'), (4, 14, '·'), (10, 17, '*'), (71, 8, '·'), (77, 11, '·'), (70, 14, '*'), (75, 17, '·'),
];

/// Each digit is the number of floors in one column.
const SKYLINE: &[u8; COLUMNS] = b"22333332244442223333222444433222233332222444422233333222444422233332224444223332";

pub(super) fn draw(ui: &mut Ui) {
    let subtitle = if ui.machine().info().is_pc {
        text!("Three DOS classics on one floppy")
    } else {
        text!("Three classic games")
    };
    let mut sky = ui.pane(Rect::SCREEN, Surface::Desktop);
    sky.clear();
    for (x, y, star) in STARS {
        sky.put(x.into(), y.into(), Ink::Plain, star);
    }
    sky.banner(2, Ink::Key, "GAME NIGHT");
    sky.center(7, Ink::Frame, subtitle);

    let mut buildings = sky.on(Surface::Panel);
    for (x, digit) in SKYLINE.iter().enumerate() {
        for floor in 0..usize::from(digit - b'0') {
            // Any formula will do that scatters the lit windows.
            let is_lit = floor > 0 && (x * 7 + floor * 3) % 5 == 0;
            buildings.repeat(x, ROWS - 1 - floor, 1, Ink::Key, if is_lit { '■' } else { ' ' });
        }
    }
}
