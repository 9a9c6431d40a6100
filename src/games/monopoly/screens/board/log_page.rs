//! The page that scrolls back through the log.

use super::log;
use super::screen::Screen;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::session::Session;
use crate::machine::Key;
use crate::ui::{Button, Rect, prompt};

/// Opens this page.
pub(crate) const BUTTON: Button = Button::legend(Key::Function(3), text!("Log"));

const ROWS: usize = 14;
/// Fewer than a page's rows, because an event may take two.
const EVENTS_PER_PAGE_DOWN: usize = 12;

#[derive(Clone, Copy)]
enum Choice {
    Up,
    Down,
    PageUp,
    PageDown,
    Oldest,
    Newest,
    Back,
}

const CHOICES: [(Button, Choice); 8] = [
    (Button::legend(Key::Up, text!("Scroll")), Choice::Up),
    (Button::unlisted(Key::Down), Choice::Down),
    (Button::legend(Key::PageUp, text!("Page")), Choice::PageUp),
    (Button::unlisted(Key::PageDown), Choice::PageDown),
    (Button::shortcut(Key::Home, text!("Oldest")), Choice::Oldest),
    (Button::shortcut(Key::End, text!("Newest")), Choice::Newest),
    (Button::unlisted(Key::Enter), Choice::Back),
    (Button::BACK, Choice::Back),
];

pub(crate) fn show(screen: &mut Screen, session: &Session) {
    show_from(screen, session, &mut None);
}

/// Starts where an earlier call left `last_end`. It is `None` at the newest event.
pub(crate) fn show_from(screen: &mut Screen, session: &Session, last_end: &mut Option<usize>) {
    let game = session.game();
    let events = session.log();
    // The page ends just before this event.
    let mut end = last_end.map_or(events.len(), |end| end.min(events.len()));
    let mut is_seeking_oldest = false;
    screen.ui.set_help(Topic::FollowingTheGame);
    loop {
        let mut body = screen.page(game, text!("What has happened"));
        let mut pane = body.part(Rect::new(0, 0, body.width(), ROWS));
        let hidden = log::draw_events(&mut pane, game, &|index| events.get(index), events.len(), end);
        // Events may take several rows, so how many fit on the first page is found by trying.
        is_seeking_oldest &= hidden > 0;
        if is_seeking_oldest {
            end -= hidden;
            continue;
        }
        *last_end = (end < events.len()).then_some(end);
        let status = if hidden > 0 { text!("There is more above.") } else { text!("The log goes back no further.") };
        match prompt::ask(screen.ui, status, &CHOICES) {
            Choice::Up if hidden > 0 => end -= 1,
            Choice::PageUp if hidden > 0 => end = hidden.max(ROWS).min(end - 1),
            Choice::Up | Choice::PageUp => {}
            Choice::Down => end = events.len().min(end + 1),
            Choice::PageDown => end = events.len().min(end + EVENTS_PER_PAGE_DOWN),
            Choice::Oldest => {
                end = events.len().min(ROWS);
                is_seeking_oldest = true;
            }
            Choice::Newest => end = events.len(),
            Choice::Back => return,
        }
    }
}
