//! The games' end of the view in `web/view/`, for any machine whose screen is a browser.
//!
//! A machine's `wait` sends [`screen_message`] to the view, and passes each reply to [`Replies::key`] until one is a
//! key. Its `sound` sends [`sound_message`], and its `pasted` is [`Replies::pasted`]. Messages and replies are JSON
//! texts, which `web/view/messages.js` describes.

mod replies;
mod screen;
mod texts;

pub use replies::Replies;
pub use texts::PageTexts;

use serde::Serialize;

use crate::machine::{Frame, Limit, Prompt, Sound};
use screen::Screen;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Message {
    Screen(Box<Screen>),
    Tone(u16),
    Silence,
    Bell,
}

impl Message {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has no map")
    }
}

/// Returns all that the view needs for one wait. The same arguments give the same text.
pub fn screen_message(frame: &Frame, limit: Limit, prompt: &Prompt) -> String {
    Message::Screen(Box::new(Screen::new(frame, limit, prompt))).to_json()
}

pub fn sound_message(sound: Sound) -> String {
    let message = match sound {
        Sound::Tone { hertz } => Message::Tone(hertz),
        Sound::Silence => Message::Silence,
        Sound::Bell => Message::Bell,
    };
    message.to_json()
}
