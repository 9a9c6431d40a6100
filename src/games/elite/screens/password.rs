//! The password page. It is a joke, and the help gives it away.

use crate::dos::far::Text;
use crate::games::elite::help_topics::Topic;
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui, dialog};

pub(super) const PASSWORD: &str = "mysticalninja";

const REFUSALS: [Text; 4] = [
    text!("The guard dog is not impressed."),
    text!("Three ninjas shake their heads. You cannot see them, of course."),
    text!("The door stays shut, but it admires your effort."),
    text!("Somewhere a very small alarm goes \"meep\"."),
];

/// Says whether it was given.
pub(super) fn ask(ui: &mut Ui) -> bool {
    ui.set_help(Topic::Password);
    let mut desk = ui.pane(Rect::SCREEN, Surface::Desktop);
    desk.clear();
    desk.banner(3, Ink::Good, "ELITE");
    desk.center(8, Ink::Frame, text!("5 P 3 @ K   G 3 N 3 R @ 7 0 R"));
    desk.center(22, Ink::Faint, text!("inspired by Devon Ireland's elite speak generator"));
    let welcome = text!("Only the truly elite may enter. Or anyone who presses F1 for a hint.");
    ui.window(Rect::new(13, 11, 54, 9), Surface::Panel, text!("Top secret")).paragraph(1, Ink::Plain, welcome);
    for refusal in REFUSALS.into_iter().cycle() {
        let field = &mut Field::new("", 24).secret();
        if !field.edit(
            ui,
            text!("Password:"),
            &[(Field::ACCEPT, true), (Button::legend(Key::Escape, text!("Exit")), false)],
        ) {
            break;
        }
        if field.text().trim().eq_ignore_ascii_case(PASSWORD) {
            return true;
        }
        dialog::notice(
            ui,
            text!("Wrong password"),
            text!("That is not the password. {refusal}\n\nTry again, or press F1 for a hint."),
        );
    }
    false
}
