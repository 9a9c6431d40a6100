//! Jokes that pop up, once each, when certain texts are translated.

use super::password::PASSWORD;
use crate::dos::far::Text;
use crate::text;
use crate::ui::{Ui, UiResult, dialog};

const MIN_CAPITALS_FOR_SHOUTING: usize = 12;
/// In bytes.
const MAX_PHRASE_SIZE: usize = 32;
const EXPERT_TRANSLATIONS: u32 = 100;

enum Trigger {
    Password,
    /// The text contains this, in either case.
    Phrase(Text),
    /// The text is all capitals, and ends with `!`.
    Shouting,
    /// Translating changed nothing, or this was translation number [`EXPERT_TRANSLATIONS`].
    Expert,
}

struct Surprise {
    trigger: Trigger,
    title: Text,
    joke: Text,
}

const SURPRISES: [Surprise; 6] = [
    Surprise {
        trigger: Trigger::Password,
        title: text!("Shh!"),
        joke: text!("You typed the secret password where anyone can read it. The ninjas have fainted."),
    },
    Surprise {
        trigger: Trigger::Shouting,
        title: text!("Ouch"),
        joke: text!("There is no need to shout. I am right here, inside the computer."),
    },
    Surprise {
        // Translators: typing this brings the next joke. Use at most 16 small letters and spaces.
        trigger: Trigger::Phrase(text!(context: "typed", "homework")),
        title: text!("A warning"),
        joke: text!("Teachers can read elite speak. They only pretend that they cannot."),
    },
    Surprise {
        // Translators: typing this brings the next joke. Use at most 16 small letters and spaces.
        trigger: Trigger::Phrase(text!(context: "typed", "pizza")),
        title: text!("Delivery"),
        joke: text!("Your pizza has been translated. It tastes the same, but it now has more numbers on it."),
    },
    Surprise {
        // Translators: typing this brings the next joke. Use at most 16 small letters and spaces.
        trigger: Trigger::Phrase(text!(context: "typed", "knock knock")),
        title: text!("Who's there?"),
        // Translators: a knock-knock joke. Make any short one that works in your language.
        joke: text!("Leet.\n\nLeet who?\n\nLeet me in, it's cold out here!"),
    },
    Surprise {
        trigger: Trigger::Expert,
        title: text!("Wow"),
        joke: text!("You are now so elite that there is nothing left for me to do."),
    },
];

/// Which surprises have been shown since the program started.
#[derive(Default)]
pub(super) struct Surprises {
    was_shown: [bool; SURPRISES.len()],
}

impl Surprises {
    /// Shows the first new surprise that a translation triggers, if there is one.
    pub(super) fn show_if_triggered(&mut self, ui: &mut Ui, text: &[u8], result: &[u8], translations: u32) -> UiResult {
        for (surprise, was_shown) in SURPRISES.iter().zip(&mut self.was_shown) {
            let is_triggered = match surprise.trigger {
                Trigger::Password => contains_ignoring_case(text, PASSWORD),
                Trigger::Phrase(phrase) => contains_ignoring_case(text, &text::format::<MAX_PHRASE_SIZE>(phrase)),
                Trigger::Shouting => is_shouting(text),
                Trigger::Expert => text == result || translations == EXPERT_TRANSLATIONS,
            };
            if is_triggered && !*was_shown {
                *was_shown = true;
                return dialog::notice(ui, surprise.title, surprise.joke);
            }
        }
        Ok(())
    }
}

fn contains_ignoring_case(text: &[u8], phrase: &str) -> bool {
    text.windows(phrase.len()).any(|window| window.eq_ignore_ascii_case(phrase.as_bytes()))
}

fn is_shouting(text: &[u8]) -> bool {
    text.ends_with(b"!")
        && !text.iter().any(u8::is_ascii_lowercase)
        && text.iter().filter(|code| code.is_ascii_uppercase()).count() >= MIN_CAPITALS_FOR_SHOUTING
}
