//! Small boxes that pop up, once each, when a text deserves one.

use super::password::PASSWORD;
use crate::ui::{Ui, dialog};

#[derive(Default)]
pub(super) struct Surprises {
    sprung: [bool; 6],
}

impl Surprises {
    pub(super) fn spring(&mut self, ui: &mut Ui, text: &[u8], result: &[u8], translations: u32) {
        let says = |words: &str| text.windows(words.len()).any(|window| window.eq_ignore_ascii_case(words.as_bytes()));
        let capitals = text.iter().filter(|code| code.is_ascii_uppercase()).count();
        let is_shouted = capitals >= 12 && text.ends_with(b"!") && !text.iter().any(u8::is_ascii_lowercase);
        let surprises = [
            (
                says(PASSWORD),
                text!("Shh!"),
                text!("You typed the secret password where anyone can read it. The ninjas have fainted."),
            ),
            (is_shouted, text!("Ouch"), text!("There is no need to shout. I am right here, inside the computer.")),
            (
                says("homework"),
                text!("A warning"),
                text!("Teachers can read elite speak. They only pretend that they cannot."),
            ),
            (
                says("pizza"),
                text!("Delivery"),
                text!("Your pizza has been translated. It tastes the same, but it now has more numbers on it."),
            ),
            (
                says("knock knock"),
                text!("Who's there?"),
                text!("Leet.\n\nLeet who?\n\nLeet me in, it's cold out here!"),
            ),
            (
                text == result || translations == 100,
                text!("Wow"),
                text!("You are now so elite that there is nothing left for me to do."),
            ),
        ];
        for ((is_due, title, joke), sprung) in surprises.into_iter().zip(&mut self.sprung) {
            if is_due && !core::mem::replace(sprung, true) {
                return dialog::notice(ui, title, joke);
            }
        }
    }
}
