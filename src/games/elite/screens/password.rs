//! The password page. It is a joke, and the help gives it away.

use crate::dos::far::Text;
use crate::games::elite::help_topics::Topic;
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui, UiResult, dialog};

pub(super) const PASSWORD: &str = "mysticalninja";

const WINDOW: Rect = Rect::new(13, 11, 54, 9);
const FIELD_WIDTH: usize = 24;
const WRONG_PASSWORD_JOKES: [Text; 4] = [
    text!("The guard dog is not impressed."),
    text!("Three ninjas shake their heads. You cannot see them, of course."),
    text!("The door stays shut, but it admires your effort."),
    text!("Somewhere a very small alarm goes \"meep\"."),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Login {
    Accepted,
    Canceled,
}

/// Asks until the password is right, or the player gives up.
pub(super) fn ask(ui: &mut Ui) -> UiResult<Login> {
    ui.set_help(Topic::Password);
    let mut screen = ui.pane(Rect::SCREEN, Surface::Desktop);
    screen.clear();
    screen.banner(3, Ink::Good, "ELITE");
    screen.center(8, Ink::Frame, english!("5 P 3 @ K   G 3 N 3 R @ 7 0 R"));
    screen.center(22, Ink::Faint, text!("inspired by Devon Ireland's elite speak generator"));
    // Translators: the password is "mysticalninja" in every language, so its help page must keep the words MYSTICAL
    // and NINJA.
    let welcome = text!("Only the truly elite may enter. Or anyone who presses F1 for a hint.");
    ui.window(WINDOW, Surface::Panel, text!("Top secret")).paragraph(1, Ink::Plain, welcome);
    let choices = [(Field::ACCEPT, true), (Button::legend(Key::Escape, text!("Exit")), false)];
    for joke in WRONG_PASSWORD_JOKES.into_iter().cycle() {
        let mut field = Field::new(FIELD_WIDTH).secret();
        let is_entered = field.edit(ui, text!("Password:"), &choices)?;
        if !is_entered {
            break;
        }
        if field.text().trim().eq_ignore_ascii_case(PASSWORD) {
            return Ok(Login::Accepted);
        }
        let message = text!("That is not the password. {joke}\n\nTry again, or press F1 for a hint.");
        dialog::notice(ui, text!("Wrong password"), message)?;
    }
    Ok(Login::Canceled)
}
