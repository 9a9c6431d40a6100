//! The page that scrolls back through the log.

use super::log;
use super::screen::Screen;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Rect, UiResult, prompt};

/// Opens this page.
pub(crate) const BUTTON: Button = Button::legend(Key::Function(3), text!("Log"));

const ROWS: usize = 14;
/// Fewer than a page's rows, because an event may take two.
const EVENTS_PER_PAGE_DOWN: usize = 12;

const CHOICES: [(Button, Key); 8] = [
    (Button::legend(Key::Up, text!("Scroll")), Key::Up),
    (Button::unlisted(Key::Down), Key::Down),
    (Button::legend(Key::PageUp, text!("Page")), Key::PageUp),
    (Button::undrawn(Key::PageDown, text!("Page")), Key::PageDown),
    (Button::shortcut(Key::Home, text!("Oldest")), Key::Home),
    (Button::shortcut(Key::End, text!("Newest")), Key::End),
    (Button::unlisted(Key::Enter), Key::Enter),
    (Button::BACK, Key::Escape),
];

/// Starts where an earlier call left `last_end`. It is `None` at the newest event.
pub(crate) fn show(screen: &mut Screen, game: &Game, last_end: &mut Option<usize>) -> UiResult {
    let count = screen.ui.work.session.log().len();
    // The page ends just before this event.
    let mut end = last_end.map_or(count, |end| end.min(count));
    let mut is_seeking_oldest = false;
    screen.ui.set_help(Topic::FollowingTheGame);
    loop {
        screen.page(game, text!("What has happened"));
        let events = screen.ui.work.session.log();
        let mut body = screen.ui.console.body();
        let mut pane = body.part(Rect::new(0, 0, body.width(), ROWS));
        let hidden = log::draw_events(&mut pane, game, &|index| events.get(index), count, end);
        // Events may take several rows, so how many fit on the first page is found by trying.
        is_seeking_oldest &= hidden > 0;
        if is_seeking_oldest {
            end -= hidden;
            continue;
        }
        *last_end = (end < count).then_some(end);
        let status = if hidden > 0 { text!("There is more above.") } else { text!("The log goes back no further.") };
        match prompt::ask_live(screen.ui, None, status, &CHOICES)? {
            Key::Up if hidden > 0 => end -= 1,
            Key::PageUp if hidden > 0 => end = hidden.max(ROWS).min(end - 1),
            Key::Up | Key::PageUp => {}
            Key::Down => end = count.min(end + 1),
            Key::PageDown => end = count.min(end + EVENTS_PER_PAGE_DOWN),
            Key::Home => {
                end = count.min(ROWS);
                is_seeking_oldest = true;
            }
            Key::End => end = count,
            _ => return Ok(()),
        }
    }
}
