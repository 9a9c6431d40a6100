//! The password page. It is a joke, and the help gives it away.

use crate::machine::Key;
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui};

pub(super) const PASSWORD: &str = "mysticalninja";

const REFUSALS: [&str; 4] = [
    "The guard dog is not impressed.",
    "Three ninjas shake their heads. You cannot see them, of course.",
    "The door stays shut, but it admires your effort.",
    "Somewhere a very small alarm goes \"meep\".",
];

/// Says whether it was given.
pub(super) fn ask(ui: &mut Ui) -> bool {
    ui.help_topic = "The password";
    let mut desk = ui.pane(Rect::SCREEN, Surface::Desk);
    desk.clear();
    desk.banner(3, Ink::Good, "ELITE");
    desk.center(8, Ink::Frame, "5 P 3 @ K   G 3 N 3 R @ 7 0 R");
    desk.center(22, Ink::Faint, "inspired by Devon Ireland's elite speak generator");
    let welcome = "Only the truly elite may enter. Or anyone who presses F1 for a hint.";
    ui.window(Rect::new(13, 11, 54, 9), Surface::Panel, "Top secret").paragraph(1, Ink::Plain, welcome);
    for refusal in REFUSALS.into_iter().cycle() {
        let field = &mut Field::new("", 24).secret();
        if !ui.edit("Password:", field, &[(Field::ACCEPT, true), (Button::legend(Key::Escape, "Exit"), false)]) {
            break;
        }
        if field.text().trim().eq_ignore_ascii_case(PASSWORD) {
            return true;
        }
        ui.notice(
            "Wrong password",
            format_args!("That is not the password. {refusal}\n\nTry again, or press F1 for a hint."),
        );
    }
    false
}
