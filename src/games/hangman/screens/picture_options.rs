//! Choosing the picture, and how many misses are allowed.

use super::Ui;
use super::autosave::Autosave;
use super::{page, picture};
use crate::games::hangman::help_topics::Topic;
use crate::games::hangman::puzzle::{MissLimit, State};
use crate::games::hangman::save::Picture;
use crate::machine::Key;
use crate::ui::{Button, Ink, Rect, Surface, UiResult, prompt};

const BUTTON_WIDTH: usize = 26;
const SAMPLE: Rect = Rect::new(18, 6, picture::WIDTH, picture::HEIGHT);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Picture,
    Misses,
    Done,
}

pub(super) fn run(ui: &mut Ui, save: &mut Autosave) -> UiResult {
    ui.set_help(Topic::PictureAndMisses);
    let mut choice = Choice::Done;
    loop {
        save.note_move(ui)?;
        let limit = save.data.miss_limit.get();
        let (name, sample_misses, other) = match save.data.picture {
            Picture::Gallows => (text!("A gallows"), limit - 1, Picture::Snowman),
            Picture::Snowman => (text!("A snowman that melts"), 1, Picture::Gallows),
        };
        let mut body = page::open(ui, text!("Picture and misses"));
        body.put(BUTTON_WIDTH + 2, 1, Ink::Good, name);
        body.put(BUTTON_WIDTH + 2, 3, Ink::Good, limit);
        picture::draw(
            &mut body.patch(SAMPLE, Surface::Desktop),
            save.data.picture,
            sample_misses,
            limit,
            State::InProgress,
        );
        let button = |own, label, y| (Button::new(label).at(0, y, BUTTON_WIDTH).preselected_if(own == choice), own);
        let choices = [
            button(Choice::Picture, text!("<P> Picture"), 1),
            // Translators: at most 24 columns.
            button(Choice::Misses, text!("<M> Misses allowed"), 3),
            (Button::legend(Key::Escape, text!("Done")), Choice::Done),
        ];
        choice = prompt::ask(ui, text!("Press a letter to change that line."), &choices)?;
        match choice {
            Choice::Picture => save.data.picture = other,
            Choice::Misses => {
                let range = MissLimit::RANGE;
                let question = text!("How many misses lose a word ({}-{})?", range.start(), range.end());
                if let Some(limit) = page::ask_number(ui, &question, MissLimit::RANGE)?.and_then(MissLimit::new) {
                    save.data.miss_limit = limit;
                }
            }
            Choice::Done => return save.store(ui),
        }
    }
}
